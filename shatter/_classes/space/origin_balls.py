"""Closed balls about the origin."""

from collections.abc import Iterable

from shatter._classes.base import Known
from shatter._classes.constructions import first
from shatter._classes.families import Family
from shatter._classes.figures import Figure, Values, sum_over_axes
from shatter._classes.notation import Given, length
from shatter._classes.space.balls import ball_word
from shatter._exact.numbers import ONE, ZERO, Points, as_point, dot, show
from shatter._exact.rounding import root_between
from shatter._oracles.base import Oracle
from shatter._oracles.chains import Chain, top_chain
from shatter._oracles.gaps import gap
from shatter._oracles.solvers.programs import Program
from shatter._oracles.thresholds import Pair, ThresholdOracle
from shatter._proofs.answers import Concept, Impossible, Realized
from shatter._proofs.bounds import dimension_bound
from shatter._proofs.evidence import Bound
from shatter._proofs.labels import Labels, sides
from shatter._proofs.phrases import numbered
from shatter._proofs.steps import clash


class OriginBalls(Figure):
    """|x| <= radius with radius >= 0. VC dimension 1: the concepts are nested."""

    family = Family("|x| <= radius", ["radius"], "1", "certificate")
    definition = "|x| <= radius, with radius >= 0, so the origin is always positive"

    @property
    def text(self) -> str:
        return f"{sum_over_axes('x#^2', self.dim)} <= radius^2"

    def values(self, given: Given) -> Values:
        return {"radius": length(given, "radius")}

    def parameters(self, size: int) -> int:
        return 1

    def on(self, points: Points) -> Oracle:
        return OriginBallOracle(points, [[-dot(point, point) for point in points]], [-1])

    def known(self) -> Known:
        nested = "The concepts are nested: none keeps the farther of two points without the other."
        on_an_axis = [as_point([r] + [0] * (self.dim - 1)) for r in (1, 2)]
        return Known(
            example=lambda size: first(on_an_axis[:1], size),
            bound=Bound(1, {"rule": "chains"}, nested),
            signed_example=lambda size: first(on_an_axis, size),
            signed_bound=dimension_bound(2, "With either sign, a label is the sign of a|x|^2 + b"),
            constant_labels=(True,),
            has_origin=True,
        )


class OriginBallOracle(ThresholdOracle):
    """The parameter is the squared radius."""

    def realize(self, labels: Labels) -> Realized | Impossible:
        for i in sides(labels)[1]:
            if not self.scores[0][i]:
                reason = f"{numbered([i])} is the origin, which every concept holds"
                steps = [clash(["point", i], ["where"])]
                return Impossible({i: False}, steps, reason.__str__, irreducible=True)
        return super().realize(labels)

    def admits(self, witness: Realized) -> bool:
        return witness.parameters[0] >= 0

    def programs(self, labels: Labels) -> Iterable[Program]:
        return [Program([*program.rows, [ONE, ZERO]]) for program in super().programs(labels)]

    def chains(self) -> list[Chain]:
        """No concept drops the origin."""
        order, sizes = top_chain(self.scores[0])
        return [Chain(order, sizes if all(self.scores[0]) else sizes[1:])]

    def explain(self, pairs: list[Pair]) -> str:
        ((p, n),) = pairs
        return f"{numbered([n])} is at least as close to the origin as {numbered([p])}"

    def present(self, labels: Labels, witness: Realized) -> Concept:
        near, far = gap(self.scores[0], *sides(labels))
        radius = root_between(-(far or ZERO), None if near is None else -near)
        text = f"the {ball_word(len(self.points[0]))} about the origin with radius {show(radius)}"
        return Concept(Realized([radius * radius]), text, {"radius": show(radius)})
