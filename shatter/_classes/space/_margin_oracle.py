"""The oracle of half-spaces with a margin, which measures the distance between two hulls."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count

from flint import fmpq_mat

from shatter._classes.space.halfspaces import affine_text
from shatter._exact.counts import cover
from shatter._exact.definite import is_semidefinite
from shatter._exact.linear import first_dependency, least_dominance, sign_inverse
from shatter._exact.matrices import column, identity, matrix
from shatter._exact.numbers import ONE, ZERO, Points, Q, Vector, dot, largest, mean, minus, show
from shatter._exact.quadratic import ENUMERATED, largest_on_signs
from shatter._exact.rounding import (
    magnitude,
    nearest_integer,
    primitive,
    rational_root,
    root_below,
    simplest,
)
from shatter._oracles.base import Oracle
from shatter._oracles.gaps import directions, gap
from shatter._oracles.linear import Weights, signed, sparse
from shatter._oracles.solvers.programs import Program, Sieve
from shatter._oracles.solvers.proposals import closest_points
from shatter._proofs.answers import Concept, Cover, Impossible, Realized
from shatter._proofs.labels import Labels, from_bits, sides, signs
from shatter._proofs.phrases import hull, hulls_meet, numbered
from shatter._proofs.steps import weighted

WORTH_A_GUESS = 14  # points, beyond which a likely obstacle is tried before all the labelings
TRIED_POINTS = range(8, 21)  # fewer do not pay for importing numpy, and more are swept in chunks
TRIED_FOR_EACH = 16  # labelings, for each that half-spaces can realize


def _shortest_normals(centred: fmpq_mat, shares: fmpq_mat) -> tuple[fmpq_mat, fmpq_mat]:
    """The matrix that takes labels to the shortest w: with few digits, and with many."""
    gram = centred * centred.transpose()
    gram += shares * magnitude(largest(gram.entries()))  # which makes it invertible
    inverse = matrix(sign_inverse(gram.tolist(), accuracy=2**60))
    long = centred.transpose() * inverse / (gram * inverse)[0, 0]
    unit = magnitude(largest(long.entries())) / 2**30
    return matrix([[nearest_integer(x / unit) * unit for x in row] for row in long.tolist()]), long


class MarginOracle(Oracle):
    """A witness has y_i (w.x_i + b) >= 1 and margin * |w| <= 1, which needs no square root."""

    symmetric = True

    def __init__(self, points: Points, margin: Q) -> None:
        self.points, self.margin = points, margin

    def realize(self, labels: Labels) -> Realized | Impossible:
        positive, negative = sides(labels)
        if not positive or not negative:
            return Realized([ZERO] * len(self.points[0]) + [ONE if positive else -ONE])
        weights, between = closest_points(self.points, positive, negative)
        squared = dot(between, between)
        if squared < 4 * self.margin**2:
            whole = dict(zip(weights, primitive(list(weights.values()))))
            steps = [weighted("hull", whole)]
            return Impossible(signs(whole), steps, lambda: self._explain(whole, squared))
        # The closest points score `squared` apart along the line between them.
        low = dot(between, self.points[max(weights, key=weights.__getitem__)]) - squared
        return Realized([*(2 * x / squared for x in between), -2 * low / squared - 1])

    def _explain(self, weights: Weights, squared: Q) -> str:
        positive, negative = sides(signs(weights))
        needed = f"the margin needs a gap of {show(2 * self.margin)}"
        if not squared:
            return f"{hulls_meet(positive, negative)}, and {needed}"
        if (root := rational_root(squared)) is not None and root.height_bits() < 60:
            distance = f"only {show(root)}"
        else:
            scales = (10**n for n in count(2))
            bounds = (root_below(squared, scale) + Q(1, scale) for scale in scales)
            distance = f"less than {show(next(x for x in bounds if x <= 2 * self.margin))}"
        if len(weights) == 2:
            return f"{numbered(sorted(weights))} are {distance} apart, and {needed}"
        return f"{hull(positive)} is {distance} away from {hull(negative)}, and {needed}"

    def label(self, witness: Realized, i: int) -> bool | None:
        value = dot(self.points[i], witness.parameters) + witness.parameters[-1]
        return None if abs(value) < 1 else value > 0

    def admits(self, witness: Realized) -> bool:
        w = witness.parameters[:-1]
        return dot(w, w) * self.margin**2 <= 1

    def adopt(self, labels: Labels, notes: Sequence[float]) -> Realized | Impossible:
        guess = notes[: len(self.points[0])]
        top = max(map(abs, guess)) or 1.0
        w = [Q(round(x / top * 2**24)) for x in guess]
        high, low = gap((self._table * column(w)).entries(), *sides(labels))
        if low is not None and high is not None and low > high:
            witness = Realized([x / (low - high) for x in (*(2 * x for x in w), -low - high)])
            if self.admits(witness):
                return witness
        return self.realize(labels)

    @cached_property
    def _table(self) -> fmpq_mat:
        return matrix(self.points)

    def programs(self, labels: Labels) -> Iterable[Program]:
        rows = [[*signed([*self.points[i], ONE], y), -ONE] for i, y in labels.items()]
        return [Program(rows, length=1 / self.margin)]

    @cached_property
    def _dependency(self) -> list[Q] | None:
        return first_dependency([[*point, ONE] for point in self.points[: len(self.points[0]) + 2]])

    @cached_property
    def _interpolant(self) -> Realized | Impossible | Labels:
        """The shortest w that gives every point exactly its label as a value is linear in the
        labels. Return it if it is short enough for them all, else the labels that strain it most.
        """
        size, centre = len(self.points), mean(self.points)
        centred = matrix([minus(point, centre) for point in self.points])
        shares = matrix([[Q(1, size)] * size] * size)
        for w in _shortest_normals(centred, shares):
            least = least_dominance(centred * w + shares)
            squares, limit = w.transpose() * w, (least / self.margin) ** 2
            fits = least > 0 and is_semidefinite(identity(size) * (limit / size) - squares)
            if not fits and WORTH_A_GUESS < size <= ENUMERATED:
                guess = dict(enumerate(largest_on_signs(squares, enumerated=0)[1]))
                if refutation := self.refuted(guess):
                    return refutation
            if not fits:
                value, hardest = largest_on_signs(squares)
                fits = least > 0 and size <= ENUMERATED and value <= limit
            if fits:
                b = (matrix([[Q(1, size)] * size]) - matrix([centre]) * w).entries()
                rows = [*w.tolist(), b]
                slopes = {
                    (n, i): x / least for n, row in enumerate(rows) for i, x in enumerate(row) if x
                }
                return Realized([ZERO] * len(rows), slopes=slopes)
            if least > Q(999, 1000) and value > limit * Q(101, 100):
                break  # more digits will not help
        return dict(enumerate(hardest))

    def has_affine_witness(self) -> bool:
        return self._dependency is None and isinstance(self._interpolant, Realized)

    def settle(self) -> Cover | Impossible | None:
        found = signs(sparse(self._dependency)) if self._dependency else self._interpolant
        if isinstance(found, Realized):
            return Cover([found])
        return found if isinstance(found, Impossible) else self.refuted(found)

    def count(self) -> int | None:
        """With too few points for a sweep to rule out most labelings early, try them all."""
        size, dim = len(self.points), len(self.points[0])
        if size not in TRIED_POINTS or 2**size > TRIED_FOR_EACH * cover(size, dim + 1):
            return None
        from shatter._oracles.solvers.splitting import count_half

        if (half := count_half(self.points, self.margin)) is None:
            return None
        rest = (self.realize(from_bits(bits, size)) for bits in half.undecided)
        return 2 * (half.realized + sum(isinstance(answer, Realized) for answer in rest))

    def sieve(self) -> Sieve:
        from shatter._oracles.solvers.sieves import MarginSieve

        return MarginSieve(self.points, self.margin)

    def present(self, labels: Labels, witness: Realized) -> Concept:
        w: Vector = []
        for w in directions(witness.parameters[:-1], len(labels)):
            w = w if any(w) else [ONE, *w[1:]]
            inside, outside = ([dot(w, self.points[i]) for i in side] for side in sides(labels))
            reach = self.margin * sum(map(abs, w), ZERO)  # at least margin * |w|
            low = max(outside) if outside else min(inside) - 2 * reach - 2
            high = min(inside) if inside else low + 2 * reach + 2
            needed = self.margin**2 * dot(w, w)
            if high > low and (high - low) ** 2 >= 4 * needed:
                break
        middle = (low + high) / 2
        near_the_middle = simplest((3 * low + high) / 4, (low + 3 * high) / 4)
        for t in (nearest_integer(middle), near_the_middle, middle):
            if (room := min(high - t, t - low)) > 0 and room**2 >= needed:
                break
        return Concept(
            Realized([x / room for x in (*w, -t)]),
            f"{affine_text(w, -t)} >= 0, with every point at least {show(self.margin)} from the "
            "boundary",
            {"w": [show(x) for x in w], "b": show(-t)},
        )
