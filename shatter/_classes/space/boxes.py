"""Axis-parallel boxes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from shatter._classes.base import Known
from shatter._classes.constructions import basis, first
from shatter._classes.families import Family
from shatter._classes.figures import Figure, over_axes
from shatter._classes.line.unions_of_intervals import UnionOracle, known_of_intervals
from shatter._exact.numbers import ONE, Points, Q, Vector, show, show_point
from shatter._formula.trees import Tree
from shatter._oracles.base import Oracle
from shatter._oracles.corners import count_boxes
from shatter._oracles.gaps import above, top_sets
from shatter._oracles.linear import signed
from shatter._oracles.solvers.programs import Program, Sieve
from shatter._proofs.answers import Concept, Cover, Impossible, Realized
from shatter._proofs.evidence import Bound
from shatter._proofs.labels import Labels, sides
from shatter._proofs.phrases import numbered
from shatter._proofs.steps import cases, clash
from shatter._runtime.budget import tick

LISTED_POINTS = 12  # up to here, labelings are listed as intersections of one set for each side


class Boxes(Figure):
    """lower_i <= x_i <= upper_i for every i.

    VC dimension 2 dim: a point can be cut off from the rest only if it is the one extreme
    towards some side. See Blumer, Ehrenfeucht, Haussler and Warmuth, JACM 36(4), 1989.
    """

    family = Family("lower <= x <= upper", ["lower", "upper"], "2d", "certificate")
    definition = "lower_i <= x_i <= upper_i for every coordinate i"

    @property
    def text(self) -> str:
        return over_axes("lower# <= x# <= upper#", self.dim)

    def parameters(self, size: int) -> int:
        return 2 * self.dim

    def on(self, points: Points) -> Oracle:
        return BoxOracle(points)

    def known(self) -> Known:
        faces = 2 * self.dim
        bound = Bound(
            faces,
            {"rule": "intersection"},
            f"A box has {faces} sides. Among {faces + 1} points, pick one that is extreme towards "
            "each side. Some point is not picked, and any box that holds the others holds it too.",
        )
        signed = known_of_intervals(self.on, 1) if self.dim == 1 else Known()
        return Known(
            example=lambda size: first([*basis(self.dim), *basis(self.dim, -1)], size),
            bound=bound,
            signed_example=signed.signed_example,
            signed_bound=signed.signed_bound,
        )


def box_around(points: Points) -> Tree:
    ends = [end(axis) for axis in zip(*points) for end in (min, max)]
    return Boxes(len(points[0])).tree.at(ends)


class BoxOracle(Oracle):
    """Side 2i is the lower one along axis i, and side 2i + 1 the upper. A point's depth is its
    coordinate, negated for an upper side, so that every side says: depth >= some limit.
    """

    def __init__(self, points: Points) -> None:
        self.points = points
        self.depths = [signed(axis, lower) for axis in zip(*points) for lower in (True, False)]

    def _tightest(self, inside: Sequence[int]) -> list[Q]:
        if inside:
            return [min([depth[i] for i in inside]) for depth in self.depths]
        return _alternated([Q(max(self.depths[0]).floor() + 1)] * len(self.depths))

    def _excluding(self, limits: Vector, i: int) -> int | None:
        """The first side that leaves point i out."""
        return next((s for s, depth in enumerate(self.depths) if depth[i] < limits[s]), None)

    def realize(self, labels: Labels) -> Realized | Impossible:
        positive, negative = sides(labels)
        limits = self._tightest(positive)  # every candidate contains this box
        for i in negative:
            if self._excluding(limits, i) is None:
                return self._refutation(i, positive)
        return Realized(_alternated(limits))

    def _refutation(self, trapped: int, others: Sequence[int]) -> Impossible:
        around = sorted({min(others, key=depth.__getitem__) for depth in self.depths})
        blockers = [{i for i in around if d[i] <= d[trapped]} for d in self.depths]
        for i in around[::-1]:
            if {i} not in blockers:
                around.remove(i)
                blockers = [side - {i} for side in blockers]
        steps = [clash(["case", 0], ["point", min(side), s]) for s, side in enumerate(blockers)]
        shape = {2: "interval", 4: "rectangle"}.get(len(self.depths), "box")
        return Impossible(
            {**dict.fromkeys(around, True), trapped: False},
            [cases(["point", trapped]), *steps],
            lambda: f"{numbered([trapped])} lies in the smallest {shape} around {numbered(around)}",
            irreducible=True,
        )

    def label(self, witness: Realized, i: int) -> bool:
        return self._excluding(_alternated(witness.parameters), i) is None

    def programs(self, labels: Labels) -> Iterable[Program]:
        """Each negative point must pass the side where it lies farthest out."""
        tightest, every = self._tightest(sides(labels)[0]), range(len(self.depths))
        rows = []
        for i, label in labels.items():
            farthest = min(every, key=lambda s: self.depths[s][i] - tightest[s])
            for s in every if label else [farthest]:
                row = _alternated([Q(-(n == s)) for n in every])
                rows.append(signed([*row, self.depths[s][i]], label))
        return [Program(rows)]

    def settle(self) -> Cover | Impossible | None:
        """Each point needs a side of its own, which moves in to the next point to drop it."""
        indices = range(min(len(self.points), len(self.depths) + 1))
        if len(indices) == 1:
            return None
        limits, slopes, served = [], {}, set()
        for s, depth in enumerate(self.depths):
            tick()
            outer, inner = sorted(indices, key=depth.__getitem__)[:2]
            half = (depth[inner] - depth[outer]) / 2
            limits.append(depth[outer] + half)
            if half:
                slopes[s, outer] = half if s % 2 else -half
                served.add(outer)
        for trapped in indices:
            if trapped not in served:
                return self._refutation(trapped, [i for i in indices if i != trapped])
        return Cover([Realized(_alternated(limits), slopes=slopes)])

    def _as_intervals(self) -> UnionOracle | None:
        return UnionOracle(self.points, 1) if len(self.depths) == 2 else None

    def count(self) -> int | None:
        line = self._as_intervals()
        return line.count() if line else count_boxes(self.depths[::2], two_sided=True)

    def labelings(self) -> Iterator[int] | None:
        if line := self._as_intervals():
            return line.labelings()
        return iter(self._listed) if len(self.points) <= LISTED_POINTS else None

    @cached_property
    def _listed(self) -> set[int]:
        found = {2 ** len(self.points) - 1}
        for depth in self.depths:
            tick()
            cuts = top_sets(depth)
            found = {bits & side for bits in found for side in cuts}
        return found

    def has_opposite(self, bits: int) -> bool:
        if len(self.points) > LISTED_POINTS:
            return super().has_opposite(bits)
        return bits ^ (2 ** len(self.points) - 1) in self._listed

    def sieve(self) -> Sieve:
        from shatter._oracles.solvers.sieves import BoxSieve

        return BoxSieve(self.depths)

    def present(self, labels: Labels, witness: Realized) -> Concept:
        positive, negative = sides(labels)
        limits = self._tightest(positive)
        floors = [limit - ONE for limit in limits]
        for i in negative:
            s = self._excluding(limits, i) or 0
            floors[s] = max(floors[s], self.depths[s][i])
        ends = _alternated([above(floor, limit) for floor, limit in zip(floors, limits)])
        lower, upper = ends[::2], ends[1::2]
        return Concept(
            Realized(ends),
            f"the {'rectangle' if len(lower) == 2 else 'box'} with corners {show_point(lower)} "
            f"and {show_point(upper)}",
            {"lower": [show(x) for x in lower], "upper": [show(x) for x in upper]},
        )


def _alternated(values: Vector) -> list[Q]:
    """Limits on depth as ends of the box, and back."""
    return [-x if s % 2 else x for s, x in enumerate(values)]
