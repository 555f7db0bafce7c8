"""The oracle for one inequality, row(x) . parameters + offset(x) >= 0, with free parameters."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from shatter._exact.linear import (
    Rows,
    dependencies,
    first_dependency,
    rank,
    sign_inverse,
    whitened,
)
from shatter._exact.matrices import solution
from shatter._exact.numbers import ONE, ZERO, Points, Q, Vector, dot, largest
from shatter._exact.rounding import primitive
from shatter._oracles.base import Oracle
from shatter._oracles.chambers.counting import count_chambers
from shatter._oracles.solvers.programs import Program, Sieve
from shatter._oracles.solvers.proposals import solve_or_refute
from shatter._proofs.answers import Anchored, Cover, Impossible, Realized
from shatter._proofs.labels import Labels, signs
from shatter._proofs.steps import weighted
from shatter._runtime.budget import tick

Weights = dict[int, Q]  # positive on the positive points, negative on the negative ones

WORTH_CENTRING = 2_000  # entries
FEW_POINTS = 10  # whose labelings are listed from their circuits


class LinearOracle(Oracle):
    # Is a parameter a free constant term? Then every witness can be made strict.
    has_constant = True

    def __init__(self, points: Points, rows: Rows, offsets: Vector | None = None) -> None:
        self.points, self.rows, self.offsets = points, rows, offsets

    @abstractmethod
    def explain(self, weights: Weights) -> str:
        """Why weights that add the rows up to zero rule out the labeling by their signs."""

    def realize(self, labels: Labels) -> Realized | Impossible:
        found = self.solve(labels)
        return self._refutation(found) if isinstance(found, dict) else Realized(found)

    def solve(self, labels: Labels) -> list[Q] | Weights:
        """Parameters that give the labels, or a minimal obstacle."""
        indices = list(labels)
        strict = [self.has_constant or not label for label in labels.values()]
        found = solve_or_refute(self._system(labels), strict + [True] * bool(self.offsets))
        if isinstance(found, list):
            return self._dehomogenized(found)
        weights = {
            indices[j]: weight if labels[indices[j]] else -weight
            for j, weight in found.items()
            if j < len(indices)
        }
        blended = self.has_constant and self.offsets and len(indices) not in found
        return self._circuit(weights) if blended else weights

    def _circuit(self, weights: Weights) -> Weights:
        """Weights that also cancel the offsets may blend two circuits, one of which will do."""
        other = dict(zip(weights, next(dependencies([self.rows[i] for i in weights]))))
        if all(other.values()):
            return weights
        ratios = [other[i] / w for i, w in weights.items()]
        ends = (
            {i: max(ratios) * w - other[i] for i, w in weights.items()},
            {i: other[i] - min(ratios) * w for i, w in weights.items()},
        )
        best = min(ends, key=self._constant)
        return {i: w for i, w in zip(best, primitive(list(best.values()))) if w}

    def _constant(self, weights: Weights) -> Q:
        """The weighted sum of the values, which the labels would force above zero."""
        return sum((w * self._offset(i) for i, w in weights.items()), ZERO)

    def centred(self, labels: Labels, witness: Realized) -> Vector:
        """Parameters well inside the feasible cone, so that they survive coarse rounding."""
        extra = bool(self.offsets)
        entries = (len(labels) + extra) * (len(self.rows[0]) + extra)
        if not self.has_constant or entries > WORTH_CENTRING:
            return witness.parameters
        system = self._system(labels)
        even = whitened(system, len(labels))
        found = solve_or_refute(even, [True] * len(even))
        if isinstance(found, dict):
            return witness.parameters
        return self._dehomogenized(solution(system, [dot(row, found) for row in even]))

    def _homogeneous(self, i: int) -> Vector:
        return [*self.rows[i], self.offsets[i]] if self.offsets else self.rows[i]

    def _scale_row(self) -> list[Vector]:
        """With offsets there is one more unknown, which multiplies them and must be positive."""
        return [[ZERO] * len(self.rows[0]) + [ONE]] if self.offsets else []

    def _system(self, labels: Labels) -> list[Vector]:
        rows = [signed(self._homogeneous(i), label) for i, label in labels.items()]
        return rows + self._scale_row()

    def _dehomogenized(self, found: list[Q]) -> list[Q]:
        return [x / found[-1] for x in found[:-1]] if self.offsets else found

    def _refutation(self, weights: Weights) -> Impossible:
        steps = [weighted("farkas", weights)]
        return Impossible(signs(weights), steps, lambda: self.explain(weights), irreducible=True)

    def _offset(self, i: int) -> Q:
        return self.offsets[i] if self.offsets else ZERO

    def label(self, witness: Realized, i: int) -> bool:
        return dot(self.rows[i], witness.parameters) + self._offset(i) >= 0

    def programs(self, labels: Labels) -> Iterable[Program]:
        return [Program([signed([*self.rows[i], self._offset(i)], y) for i, y in labels.items()])]

    def settle(self) -> Cover | Impossible:
        """Independent rows take any values, and dependent ones tie the signs together (Radon)."""
        dependency = first_dependency(self.rows)
        if dependency is None:
            scale = Q(largest(self.offsets or ()).floor() + 1) if self.offsets else ONE
            slopes = inverse_slopes(self.rows, range(len(self.rows)), scale)
            return Cover([Realized([ZERO] * len(self.rows[0]), slopes=slopes)])
        weights = sparse(dependency)
        constant = self._constant(weights)
        if constant > 0 or (constant == 0 and min(weights.values()) > 0):
            weights = {i: -w for i, w in weights.items()}
        return self._refutation(weights)

    def settle_signed(self) -> Anchored | Labels | None:
        extra = self.offsets or [ONE] * len(self.rows)
        if dependency := first_dependency([[*row, x] for row, x in zip(self.rows, extra)]):
            return signs(sparse(dependency))
        circuit = sparse(first_dependency(self.rows) or ())
        pivot = max(circuit)
        rest = [i for i in range(len(self.rows)) if i != pivot]
        if not rest:
            return None
        rows = [self.rows[i] for i in rest]
        boundary = Realized(
            solution(rows, [-self._offset(i) for i in rest]), slopes=inverse_slopes(rows, rest, ONE)
        )
        return anchored(boundary, pivot, self.rows[pivot], self._offset(pivot)) or signs(circuit)

    def count(self) -> int | None:
        """Strict witnesses are the chambers of the rows' hyperplanes."""
        everything = dict.fromkeys(range(len(self.rows)), True)
        if self.offsets:
            return count_chambers(self._system(everything)) // 2 if self.has_constant else None
        if self.has_constant:
            return count_chambers(self.rows)
        # A witness can be pushed off every boundary only if one direction raises all the values.
        rows = [row for row in self.rows if any(row)]
        if not rows or isinstance(solve_or_refute(rows, [True] * len(rows)), list):
            return count_chambers(rows)
        return None

    def labelings(self) -> Iterator[int] | None:
        """A labeling is impossible exactly if it has the signs of a circuit, a minimal dependency,
        whose weighted sum it would force above its constant.
        """
        size = len(self.rows)
        if size > FEW_POINTS or not self.has_constant:
            return None
        obstacles = set()
        for some in combinations(range(size), rank(self.rows) + 1):
            tick()
            weights = dict(zip(some, first_dependency([self.rows[i] for i in some]) or ()))
            plus, minus = (sum(1 << i for i in some if s * weights[i] > 0) for s in (1, -1))
            constant = self._constant(weights)
            obstacles |= {(plus | minus, plus)} if constant <= 0 else set()
            obstacles |= {(plus | minus, minus)} if constant >= 0 else set()
        return (y for y in range(2**size) if all(y & on != held for on, held in obstacles))

    def count_signed(self) -> int | None:
        if not self.has_constant:
            return None
        return count_chambers([self._homogeneous(i) for i in range(len(self.rows))])

    def sieve(self) -> Sieve:
        from shatter._oracles.solvers.sieves import ConeSieve

        size = len(self.rows)
        return ConeSieve(whitened(self._system(dict.fromkeys(range(size), True)), size), size)


def signed(row: Vector, label: bool) -> Vector:
    return row if label else [-x for x in row]


def sparse(vector: Vector) -> Weights:
    """The nonzero entries, oriented so that the first is positive."""
    entries = {i: x for i, x in enumerate(vector) if x}
    return entries if entries[min(entries)] > 0 else {i: -x for i, x in entries.items()}


def inverse_slopes(rows: Rows, indices: Sequence[int], scale: Q) -> dict[tuple[int, int], Q]:
    """Slopes under which each row's value has the sign of its label, and size `scale` or more."""
    inverse = sign_inverse(rows)
    return {(n, i): x * scale for n, row in enumerate(inverse) for i, x in zip(indices, row) if x}


def anchored(boundary: Realized, pivot: int, row: Vector, offset: Q) -> Anchored | None:
    """Shrink the slopes of a witness whose concept has the free points on its boundary, until
    they cannot move the boundary across the pivot.
    """
    value = dot(row, boundary.parameters) + offset
    swings: dict[int, Q] = {}
    for (n, i), slope in boundary.slopes.items():
        swings[i] = swings.get(i, ZERO) + row[n] * slope
    swing = sum(map(abs, swings.values()), ZERO)
    if swing and not value:
        return None
    divisor = (swing / abs(value)).floor() + 1 if swing else 1
    slopes: Mapping[tuple[int, int], Q] = {k: x / divisor for k, x in boundary.slopes.items()}
    return Anchored(pivot, value >= 0, Realized(boundary.parameters, slopes=slopes))
