"""The oracle of formulas that are orthants in some scores of the point."""

from functools import cached_property

from shatter._exact.numbers import ZERO, Q
from shatter._exact.rounding import simplest_between
from shatter._formula.conditions import Atom, atoms, conjuncts
from shatter._formula.trees import Formula
from shatter._oracles.corners import count_boxes
from shatter._oracles.formulas import FormulaOracle, has_own_thresholds, score
from shatter._proofs.answers import Cover, Impossible, Realized
from shatter._proofs.labels import Labels, sides
from shatter._proofs.steps import cases, clash
from shatter._runtime.budget import tick


def is_orthant(formula: Formula) -> bool:
    """Must several comparisons all hold, each a threshold with a parameter of its own?"""
    parts = conjuncts(formula.member)
    are_plain = len(parts) > 1 and all(isinstance(part, Atom) for part in parts)
    return are_plain and has_own_thresholds(formula)


class OrthantOracle(FormulaOracle):
    """Side n keeps the points whose score n is above a threshold, which parameter n sets."""

    @cached_property
    def _sides(self) -> list[Atom]:
        return [*atoms(self.formula.member)]

    @cached_property
    def _scores(self) -> list[list[Q]]:
        return [self._scored(side, len(self.points)) for side in self._sides]

    def _scored(self, side: Atom, size: int) -> list[Q]:
        tick()
        return [score(side, point) for point in self.points[:size]]

    def _parameter(self, n: int, threshold: Q) -> Q:
        return -threshold / self._sides[n].polynomial[(n,), ()]

    def realize(self, labels: Labels) -> Realized | Impossible:
        """Each side moves in as far as the positive points allow."""
        (positive, left), values, lowest = sides(labels), [], []
        for n, scores in enumerate(self._scores):
            tick()
            if positive:
                lowest.append(min(positive, key=scores.__getitem__))
            high = scores[lowest[-1]] if positive else max(scores, default=ZERO) + 1
            low = max((scores[i] for i in left if scores[i] < high), default=high - 2)
            values.append(self._parameter(n, simplest_between(low, high)))
            left = [i for i in left if scores[i] >= high]
        if not left:
            return Realized(values)
        used = {**dict.fromkeys(lowest, True), left[0]: False}
        steps = [clash(["case", 0], ["point", i, n]) for n, i in enumerate(lowest)]
        return Impossible(used, [cases(["point", left[0]]), *steps], lambda: self.explain(used))

    def settle(self) -> Cover | Impossible | None:
        """As for a box, each point needs a side that can move in to drop it alone."""
        if len(self.points) < 2:
            return None
        indices = range(min(len(self.points), len(self._sides) + 1))
        values: list[Q] = []
        slopes: dict[tuple[int, int], Q] = {}
        for n, side in enumerate(self._sides):
            scores = self._scored(side, len(indices))
            outer, inner = sorted(indices, key=scores.__getitem__)[:2]
            third = (scores[inner] - scores[outer]) / 3
            values.append(self._parameter(n, scores[outer] - (not third)))
            slopes |= {(n, outer): self._parameter(n, -third)} if third else {}
        for trapped in sorted(set(indices) - {i for _, i in slopes}):
            return self.refuted({i: i != trapped for i in indices})
        return Cover([Realized(values, slopes=slopes)])

    def count(self) -> int | None:
        return count_boxes([[-x for x in scores] for scores in self._scores], two_sided=False)
