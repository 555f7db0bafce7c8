"""Convex polygons."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations

from shatter import _limits
from shatter._classes.base import Known
from shatter._classes.families import Family
from shatter._classes.figures import Figure, over_axes
from shatter._classes.notation import Given, require
from shatter._classes.plane._enclosing import enclosed_sets
from shatter._classes.plane._hulls import hull_region, read_hull, with_vertices
from shatter._classes.plane._orders import Listed
from shatter._classes.plane._tilting import flat, resting, tilting
from shatter._errors import InvalidInput
from shatter._exact.numbers import ONE, ZERO, Points, Q, Vector, dot, largest
from shatter._exact.plane import cross, hull_vertices, on_a_circle
from shatter._exact.rounding import nearest_integer, precisions, simplest
from shatter._formula.trees import Formula, Tree
from shatter._oracles.base import Oracle
from shatter._oracles.formulas import FormulaOracle
from shatter._oracles.wording import Wording
from shatter._proofs.answers import Concept, Cover, Impossible, Realized


class Polygons(Figure):
    """Convex polygons with at most k vertices. VC dimension 2k + 1.

    They are k half-planes whose normals add up to zero, which keeps the system linear.
    """

    family = Family(
        "convex, with at most k vertices",
        ["vertices"],
        "2k + 1",
        "certificate",
        arguments=("k",),
        required="k",
        least=3,
        dim=2,
    )

    def __init__(self, dim: int, k: int = 3) -> None:
        self.dim, self.k = dim, k

    @classmethod
    def check_arguments(cls, values: Mapping[str, Q | int]) -> None:
        if not 3 <= values.get("k", 3) <= _limits.PARTS:
            raise InvalidInput(f"k: a polygon has from 3 to {_limits.PARTS} vertices")

    @property
    def expression(self) -> str:
        return "triangles" if self.k == 3 else super().expression

    @property
    def noun(self) -> str:
        return "triangle" if self.k == 3 else f"convex polygon with at most {self.k} vertices"

    @property
    def definition(self) -> str:
        return f"a {self.noun}"

    @property
    def text(self) -> str:
        a, b = (over_axes(name, self.k - 1, " + ") for name in ("a#", "b#"))
        return f"{over_axes('a#*x + b#*y <= c#', self.k - 1)} and ({a})*x + ({b})*y >= c"

    @cached_property
    def tree(self) -> Formula:
        """With all its normals parallel, the formula has no bound and is no polygon."""
        return super().tree._replace(admits=lambda values: not _are_parallel(_normals(values)))

    def concept(self, given: Given) -> Tree:
        hull = read_hull(given)
        require(len(hull) <= self.k, f"it has more than {self.k} vertices")
        return hull_region(hull)

    def on(self, points: Points) -> Oracle:
        return PolygonOracle(self.tree, points, Wording(self.noun, self.shown))

    def shown(self, values: Vector, inside: Points, outside: Points) -> Concept:
        """Round the normals ever more finely, until sides close to the points drop all others."""
        given = _normals(values)
        attempts = (_pushed_up(_rounded(given, scale), inside, outside) for scale in precisions())
        sides = next(filter(None, attempts))
        vertices = _vertices(sides)
        noun = "polygon" if len(vertices) > 3 else "triangle"
        return Concept(Realized(flat(sides)), *with_vertices(noun, vertices))

    def known(self) -> Known:
        return Known(example=lambda size: on_a_circle(size) if size <= 2 * self.k + 1 else None)


def _normals(values: Vector) -> list[Vector]:
    """All but the last, which follows from them."""
    return [values[n : n + 2] for n in range(0, len(values) - 1, 3)]


def _are_parallel(normals: Sequence[Vector]) -> bool:
    return not any(cross(u, v) for u, v in combinations(normals, 2))


def _rounded(given: Sequence[Vector], scale: int) -> list[list[Q]]:
    """Integer normals, with one tilted if they are all parallel, and the last that they imply."""
    top = largest(x for normal in given for x in normal)
    normals = [[nearest_integer(x * scale / top) for x in normal] for normal in given]
    for j, axis in ((0, 0), (1, 1), (1, 0)):
        normals[j][axis] += _are_parallel(normals)
    return [*normals, [-sum(column, ZERO) for column in zip(*normals)]]


def _pushed_up(normals: Sequence[Vector], inside: Points, outside: Points) -> list[Vector] | None:
    """Sides (a, b, c) just past the points inside, if they leave out all the others."""
    sides: list[Vector] = []
    for normal in normals:
        reach = max(dot(normal, point) for point in inside)
        heights = (dot(normal, point) for point in outside)
        nearest = min((height for height in heights if height > reach), default=None)
        room = 2 if nearest is None else nearest - reach
        sides.append([*normal, simplest(reach + ONE * room / 9, nearest)])
        outside = [point for point in outside if dot(normal, point) <= reach]
    return None if outside or _are_parallel(normals) else sides


def _vertices(sides: Sequence[Vector]) -> Points:
    crossings = [
        ((u[2] * v[1] - v[2] * u[1]) / area, (v[2] * u[0] - u[2] * v[0]) / area)
        for u, v in combinations(sides, 2)
        if (area := cross(u, v))
    ]
    return hull_vertices(p for p in crossings if all(dot(side, p) <= side[2] for side in sides))


class PolygonOracle(Listed, FormulaOracle):
    has_like_sides = True

    @property
    def k(self) -> int:
        return (len(self.formula.parameters) + 2) // 3

    def sets(self) -> set[int]:
        return enclosed_sets(self.points, self.k)

    def settle(self) -> Cover | Impossible | None:
        """Around a convex polygon, pair the points off from the first positive one. Each pair has a
        side through it, which tilts to give the two any labels.
        """
        k, size = self.k, len(self.points)
        head = self.points[: 2 * k + 2]
        ring = [head.index(vertex) for vertex in hull_vertices(head)]
        if len(ring) < len(head):
            inner = min(set(range(len(head))) - set(ring))
            return self.refuted({i: i != inner for i in range(len(head))})
        if size > 2 * k + 1:
            return self._alternating(ring)
        steps: list[int | Realized] = []
        for n, i in enumerate(ring):
            witness = tilting(self.points, ring[n:] + ring[:n], k, ring[:n]) if size > 6 else None
            if witness is None:
                return None
            steps += [i, witness]
        return Cover([*steps, Realized(flat([(ZERO, ZERO, -ONE)] * k))])

    def _alternating(self, ring: list[int]) -> Impossible | None:
        """The refutation needs each positive point, since the other k span a polygon. It needs a
        negative one if the rest pair off on k sides.
        """
        found = self.refuted({i: n % 2 == 0 for n, i in enumerate(ring)})
        others = (ring[n + 1 :] + ring[:n] for n in range(1, len(ring), 2))
        needs_all = all(resting(self.points, rest, self.k) for rest in others)
        return found and found._replace(irreducible=needs_all)
