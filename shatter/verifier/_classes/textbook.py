"""Classes that are a short step from others."""

from dataclasses import replace
from itertools import pairwise

from .._building import combined, fits, formula, mapped, written
from .._core.arithmetic import longest
from .._core.branches import Definition, Mapped
from .._core.budget import OBJECT, spend
from .._core.syntax import require
from .._core.trees import Function, Point
from .._expressions import Numbers
from .discrete import on_the_cube
from .inequalities import all_of, conjunctions, unions_of_intervals


def dnf(dim: int, terms: int) -> Definition:
    return combined("union", (conjunctions(dim),) * fits(terms))


def monotone_conjunctions(dim: int) -> Definition:
    """A variable is in the conjunction if its threshold is positive."""
    plain = formula(dim, all_of("x# >= a#", dim), where=all_of("a# <= 1", dim))
    return replace(plain, domain=on_the_cube)


def symmetric_functions(dim: int) -> Definition:
    """Any set of the numbers from 0 to dim is a union of dim // 2 + 1 intervals."""

    def ones(point: Point) -> Point:
        spend(len(point.numerators), point.bits)
        return Point([sum(point.numerators)], point.denominator)

    total: Function = {(axis,): 1 for axis in range(dim)}
    plain = mapped(dim, Mapped(unions_of_intervals(dim // 2 + 1), ones, [total], []))
    return replace(plain, domain=on_the_cube)


def subsets(k: int) -> Definition:
    """A point that is not needed can lie far away."""
    return combined("union", (formula(1, "x == a"),) * fits(k))


def translates(vertices: str, numbers: Numbers) -> Definition:
    """The corners go anticlockwise, and a point of the polygon is to the left of each side."""
    corners = [corner.split(", ") for corner in vertices[1:-1].split(") (")]
    require(fits(len(corners)) >= 3 and {*map(len, corners)} == {2}, "the corners are no pairs")
    exact = [[*map(numbers.read, corner)] for corner in corners]
    length = 2 * longest(x for corner in exact for x in corner)
    for (a, b), (x, y) in pairwise([*exact, exact[0]]):
        spend(4 * OBJECT * len(exact), length, length)
        left = sum((y - b) * (u - a) < (x - a) * (v - b) for u, v in exact)
        require(left == len(exact) - 2, "the corners do not go round a convex polygon")
    sides = (
        f"(({y}) - ({b}))*(x - s - ({a})) <= (({x}) - ({a}))*(y - t - ({b}))"
        for (a, b), (x, y) in pairwise([*corners, corners[0]])
    )
    return written(2, " and ".join(sides), None, numbers)
