"""Classes whose concepts the certificate lists: tables and graphs."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import chain
from typing import cast

from ._core.branches import Definition
from ._core.budget import spend
from ._core.syntax import array, fields, index, labeling, require, unexpected
from ._core.trees import Point
from ._rules.direct import Concept, Direct

LookUp = Callable[[set[int]], Iterable[tuple[int, set[int]]]]  # the concepts that hold each point

BATCH = 10_000  # edges that are paid for at once


def _name(point: Point) -> str | None:
    """Beside a class of numbers, a small integer names the point that is written like it."""
    if point.name is not None:
        return point.name
    (x,) = point.coordinates
    small = isinstance(x, int | Fraction) and x.denominator == 1 and -(10**18) < x < 10**18
    return str(x) if small else None


def _listed(names: list[object], concepts: int, look_up: LookUp) -> Definition:
    """The concepts are numbered. Only the columns of the points in question are ever looked up."""
    place: dict[object, int] = {name: i for i, name in enumerate(names) if type(name) is str}
    require(len(place) == len(names), "a table's points are not distinct strings")
    waiting: set[int] = set()
    columns: dict[int, set[int]] = {}

    def domain(point: Point) -> bool:
        """Every point is put to this test first, so that one pass can find all their columns."""
        if _name(point) in place:
            waiting.add(place[_name(point)])
        return _name(point) in place

    def holders(point: Point) -> set[int]:
        if (i := place[_name(point)]) not in columns:
            columns.update(look_up(waiting | {i}))
            waiting.clear()
        return columns[i]

    def concept(value: object) -> Concept:
        n = index(value, concepts)
        return lambda point: n in holders(point)

    def shatters(points: list[Point]) -> bool:
        """A concept that holds none of the points gives the labeling 0."""
        if concepts < 1 << len(points):
            return False
        spend(concepts * (1 + len(points)))
        labelings = [0] * concepts
        for bit, point in enumerate(points):
            for n in holders(point):
                labelings[n] |= 1 << bit
        return len(set(labelings)) == 1 << len(points)

    def excludes(positive: list[Point], negative: list[Point]) -> bool:
        cited = map(holders, positive + negative)
        spend(sum(map(len, cited)) + concepts * (not positive))
        left = set(holders(positive[0]) if positive else range(concepts))
        return not left.intersection(*map(holders, positive)).difference(*map(holders, negative))

    return Definition(1, (Direct(concept, shatters, excludes),), domain, named=True)


def finite(table: object) -> Definition:
    """Each row is a concept."""
    names, rows = map(array, fields(table, "points", "rows"))
    if not rows:
        raise unexpected(rows, "a row or more")
    for row in rows:
        spend(1 + len(names) // 4)
        labeling(row, len(names))

    def look_up(points: set[int]) -> Iterator[tuple[int, set[int]]]:
        for i in points:
            spend(len(rows))
            yield i, {n for n, row in enumerate(cast(list[str], rows)) if row[i] == "+"}

    return _listed(names, len(rows), look_up)


def neighborhoods(graph: object) -> Definition:
    """A vertex, with those that it shares an edge with."""
    names, edges = map(array, fields(graph, "points", "edges"))

    def look_up(points: set[int]) -> Iterable[tuple[int, set[int]]]:
        """The neighborhoods that hold a vertex are those of its neighbors, and its own."""
        around = {i: {i} for i in points}
        for some in _batches(edges):
            for u, v in some:
                if u in around:
                    around[u].add(v)
                if v in around:
                    around[v].add(u)
        return around.items()

    for some in _batches(edges):
        pairs = set(map(type, some)) == {list} and set(map(len, some)) == {2}
        require(pairs, "an edge is not a list of 2")
        ends = [*chain.from_iterable(some)]
        require(set(map(type, ends)) == {int}, "an end of an edge is not an integer")
        index(min(ends), len(names))
        index(max(ends), len(names))
    return _listed(names, len(names), look_up)


def _batches(edges: list[object]) -> Iterator[list[list[int]]]:
    """The edges, as `neighborhoods` requires them to be."""
    for start in range(0, len(edges), BATCH):
        spend(min(BATCH, len(edges)))
        yield cast(list[list[int]], edges[start : start + BATCH])
