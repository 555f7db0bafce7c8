"""Half-spaces."""

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import islice
from typing import TYPE_CHECKING

from shatter._classes.base import Known
from shatter._classes.constructions import corner, first
from shatter._classes.families import Family
from shatter._classes.figures import Figure, sum_over_axes
from shatter._exact.matrices import column, matrix
from shatter._exact.numbers import ONE, ZERO, Point, Points, Q, Vector, show
from shatter._exact.rounding import primitive
from shatter._input.plain import Lazy, PlainTable
from shatter._oracles.gaps import directions, threshold
from shatter._oracles.linear import LinearOracle, Weights
from shatter._proofs.answers import Concept, Realized
from shatter._proofs.bounds import dimension_bound
from shatter._proofs.evidence import Bound
from shatter._proofs.labels import Labels, sides, signs
from shatter._proofs.phrases import axis_name, combination, hulls_meet

if TYPE_CHECKING:
    from shatter._oracles.solvers.separating import Cloud

FEW = 200  # points, on which several witnesses are compared for the shortest
MANY = 1_000  # points, and ten for each parameter, of which floats pick those that matter
SAMPLE = 10  # one in so many is tried first


class Halfspaces(Figure):
    """w.x + b >= 0, for any w and b.

    VC dimension dim + 1: a set is shattered exactly when it is affinely independent (Radon).
    """

    family = Family("w.x + b >= 0", ["w", "b"], "d + 1", "certificate")
    definition = "w.x + b >= 0, for any w and b"

    @property
    def text(self) -> str:
        return f"{sum_over_axes('w#*x#', self.dim)} + b >= 0"

    def parameters(self, size: int) -> int:
        return self.dim + 1

    def on(self, points: Points) -> LinearOracle:
        if isinstance(points, PlainTable):
            return _TableOracle(points)
        return HalfspaceOracle(points, [[*point, ONE] for point in points])

    def known(self) -> Known:
        bound = affine_bound(self.dim)
        return Known(lambda size: first(corner(self.dim), size), bound, signed_bound=bound)


def affine_bound(dim: int) -> Bound:
    return dimension_bound(dim + 1, "A label is the sign of w.x + b")


def affine_text(w: Vector, b: Q) -> str:
    return combination([*((x, axis_name(i, len(w))) for i, x in enumerate(w)), (b, "")])


def _length(vector: Vector) -> int:
    heights = [x.height_bits() for x in vector if x]
    return sum(heights)


class AffineOracle(LinearOracle):
    """Rows that end in 1, and no offsets."""

    symmetric = True

    def small_witness(self, labels: Labels, witness: Realized) -> Vector:
        known = self.centred(labels, witness)
        candidates: Iterable[Vector] = directions(known[:-1], len(labels))
        if len(labels) <= FEW:
            return min(islice(self._fits(candidates, labels), 4), key=_length)
        # A direction that is too coarse nearly always fails on the points next to the boundary.
        values = (matrix([self.rows[i] for i in labels]) * column(primitive(known))).entries()
        nearest = nsmallest(FEW, zip(map(abs, values), labels))
        hard = {i: labels[i] for _, i in nearest}
        return next(self._fits((fit[:-1] for fit in self._fits(candidates, hard)), labels))

    def _fits(self, candidates: Iterable[Vector], labels: Labels) -> Iterator[Vector]:
        """Those of the directions that some constant term completes, with that term."""
        rows, both = matrix([self.rows[i] for i in labels]), sides(labels)
        for w in candidates:
            scores = dict(zip(labels, (rows * column([*w, ZERO])).entries()))
            if (t := threshold(scores, *both)) is not None:
                yield [*w, -t]


class HalfspaceOracle(AffineOracle):
    def explain(self, weights: Weights) -> str:
        flat = {1: "threshold", 2: "line", 3: "plane"}.get(len(self.points[0]), "hyperplane")
        return f"{hulls_meet(*sides(signs(weights)))}, so no {flat} separates them"

    def present(self, labels: Labels, witness: Realized) -> Concept:
        *w, b = self.small_witness(labels, witness)
        parameters = {"w": [show(x) for x in w], "b": show(b)}
        return Concept(Realized([*w, b]), f"{affine_text(w, b)} >= 0", parameters)


class _WithOnes(Lazy):
    def __init__(self, points: Points) -> None:
        super().__init__(len(points))
        self.points = points

    def make(self, i: int) -> Point:
        return (*self.points[i], ONE)


class _TableOracle(HalfspaceOracle):
    """On a long table, only the points near the boundary are read exactly."""

    def __init__(self, table: PlainTable) -> None:
        super().__init__(table, _WithOnes(table))
        self.table = table

    def _are_many(self, labels: Labels) -> bool:
        return len(labels) >= max(MANY, 10 * len(self.rows[0]))

    def _completed(self, w: Vector, cloud: "Cloud") -> Vector | None:
        return next(self._fits([w], cloud.extremes(w)), None)

    def solve(self, labels: Labels) -> list[Q] | Weights:
        """Noisy data contradicts itself within a sample, and then needs no more floats."""
        if not self._are_many(labels):
            return super().solve(labels)
        from shatter._oracles.solvers.separating import Cloud

        proposal = Cloud(self.table, dict(islice(labels.items(), 0, None, SAMPLE))).proposal()
        if isinstance(proposal, list):
            proposal = (cloud := Cloud(self.table, labels)).proposal()
        if isinstance(proposal, list):
            parameters = self._completed(proposal, cloud)
            return [*parameters] if parameters else super().solve(labels)
        found = super().solve(proposal)
        return found if isinstance(found, dict) else super().solve(labels)

    def small_witness(self, labels: Labels, witness: Realized) -> Vector:
        if not self._are_many(labels):
            return super().small_witness(labels, witness)
        from shatter._oracles.solvers.separating import Cloud

        known, cloud = witness.parameters[:-1], Cloud(self.table, labels)
        fits = self._fits(directions(known, len(labels)), cloud.nearest(known, FEW))
        return next(filter(None, (self._completed(fit[:-1], cloud) for fit in fits)))
