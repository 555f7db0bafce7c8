"""Rings between two circles with one centre."""

from collections.abc import Iterator
from itertools import combinations

from shatter._classes.base import Known
from shatter._classes.families import Family
from shatter._classes.figures import Figure, Values
from shatter._classes.notation import Given, length
from shatter._classes.plane._orders import Listed, Order, orders, runs
from shatter._exact.numbers import ZERO, Point, Points, Q, Vector, dot, minus, show, show_point
from shatter._exact.plane import cross
from shatter._exact.rounding import root_between
from shatter._oracles.base import Oracle
from shatter._oracles.formulas import FormulaOracle
from shatter._oracles.wording import Wording
from shatter._proofs.answers import Concept, Realized


class Annuli(Figure):
    """The formula's middle term is the squared distance from (a/2, b/2), less a constant."""

    family = Family(
        "inner <= |x - centre| <= outer",
        ["centre", "inner", "outer"],
        "8",
        "certificate",
        dim=2,
    )
    definition = "inner <= |x - centre| <= outer, with any centre"
    noun = "annulus"
    text = "low <= x^2 + y^2 - a*x - b*y <= high"

    def values(self, given: Given) -> Values:
        return _values(given.vector("centre", 2), length(given, "inner"), length(given, "outer"))

    def on(self, points: Points) -> Oracle:
        return AnnulusOracle(self.tree, points, Wording(self.noun, self.shown))

    def known(self) -> Known:
        return Known()

    def shown(self, values: Vector, inside: Points, outside: Points) -> Concept:
        _, a, b, _ = values
        centre = [a / 2, b / 2]
        held = [squared_distance(point, centre) for point in inside]
        others = [squared_distance(point, centre) for point in outside]
        nearest, farthest = min(held), max(held)
        within = max((d for d in others if d < nearest), default=None)
        beyond = min((d for d in others if d > farthest), default=None)
        inner = ZERO if within is None else root_between((within + nearest) / 2, nearest)
        outer = root_between(farthest, beyond)
        return Concept(
            Realized([*_values(centre, inner, outer).values()]),
            f"the annulus with centre {show_point(centre)} "
            f"and radii {show(inner)} and {show(outer)}",
            {"centre": [show(x) for x in centre], "inner": show(inner), "outer": show(outer)},
        )


class AnnulusOracle(Listed, FormulaOracle):
    def sets(self) -> set[int]:
        return runs(self._by_distance()) | {2 ** len(self.points) - 1}

    def _by_distance(self) -> Iterator[Order]:
        """The order changes only where the centre crosses the bisector of two points. So every
        order occurs just to one side of some bisector.
        """
        for p, q in combinations(self.points, 2):
            step = minus(q, p)
            # The squared distance from the middle, moved along the bisector, less a constant.
            scores = [
                (dot(minus(x, p), minus(x, q)), cross(step, x), dot(step, x)) for x in self.points
            ]
            for both_sides in orders(scores, [(a, b, -tie) for a, b, tie in scores]):
                yield from both_sides


def _values(centre: Vector, inner: Q, outer: Q) -> Values:
    shift = dot(centre, centre)
    return {
        "low": inner**2 - shift,
        "a": 2 * centre[0],
        "b": 2 * centre[1],
        "high": outer**2 - shift,
    }


def squared_distance(point: Point, centre: Vector) -> Q:
    offset = minus(point, centre)
    return dot(offset, offset)
