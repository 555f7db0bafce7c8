"""Exact data, scaled and rounded as the kernels in gate_kernels.py require."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from shatter._exact.linear import Rows
from shatter._exact.numbers import ZERO, Points, Q, Vector, as_float, largest, mean, minus
from shatter._solvers.cone_kernel import Floats
from shatter._solvers.gate_kernels import Signs, sieve_boxes, sieve_cones, sieve_margins
from shatter._solvers.programs import Sieve
from shatter._solvers.proposals import CONSTANT_WEIGHT


def _floats(rows: Rows) -> Floats:
    return np.array([[as_float(x) for x in row] for row in rows])


class ConeSieve:
    """Signs of row . parameters on the first `size` rows; the other rows must be positive."""

    def __init__(self, rows: Rows, size: int, layout: Sequence[Sequence[int]] = ()) -> None:
        ordered = [(row, largest(row)) for row in (*rows[size:], *rows[:size])]
        self.rows = _floats([[x / top for x in row] for row, top in ordered])
        self.fixed, self.width = len(rows) - size, 3 * len(rows[0]) + 3
        self.layout = np.array(layout, np.int64).reshape(len(layout), len(layout))

    def __call__(self, labels: Signs, states: Floats) -> Signs:
        out = np.empty(len(labels), np.int8)
        sieve_cones(self.rows, self.fixed, self.layout, labels, states, out)
        return out


class DefiniteSieve(ConeSieve):
    """The same, where some parameters form a positive definite matrix A.

    Rows that ask for v'Av > 0 in a fan of directions v steer the proposals there, and every
    definite A satisfies them, so a refutation may use them too.
    """

    def __init__(self, rows: Rows, layout: Sequence[Sequence[int]]) -> None:
        dim = len(layout)
        steps = [(a, b) for a in range(1, 5) for b in range(-4, 5) if np.gcd(a, b) == 1 and b]
        fan = [{i: 1} for i in range(dim)] + [
            {i: a, j: b}
            for i, j in combinations(range(dim), 2)
            for a, b in (steps if dim <= 3 else [(1, 1), (1, -1)])
        ]

        def row(v: dict[int, int]) -> Vector:
            entries = [ZERO] * len(rows[0])
            for i in v:
                for j in v:
                    entries[layout[i][j]] += v[i] * v[j]
            return entries

        super().__init__([*rows, *map(row, fan)], len(rows), layout)


class MarginSieve:
    def __init__(self, points: Points, margin: Q) -> None:
        centre = mean(points)
        centred = [minus(point, centre) for point in points]
        scale = largest(x for row in centred for x in row)
        self.rows = _floats([[*(x / scale for x in row), Q(CONSTANT_WEIGHT)] for row in centred])
        # No two scaled points are 4 * dim apart, so any larger margin has the same labelings.
        self.margin = as_float(min(margin / scale, Q(2 * len(centre))))
        self.width = 3 * len(centre) + 6

    def __call__(self, labels: Signs, states: Floats) -> Signs:
        out = np.empty(len(labels), np.int8)
        sieve_margins(self.rows, self.margin, labels, states, out)
        return out


class BoxSieve:
    def __init__(self, depths: Sequence[Vector]) -> None:
        ranks = []
        for depth in depths:
            rank = {x: r + 1 for r, x in enumerate(sorted(set(depth), reverse=True))}
            ranks.append([rank[x] for x in depth])
        self.ranks, self.width = np.array(ranks, np.int64).T.copy(), len(depths) + 1

    def __call__(self, labels: Signs, states: Floats) -> Signs:
        out = np.empty(len(labels), np.int8)
        sieve_boxes(self.ranks, labels, states, out)
        return out


class EitherSieve:
    """The better of a sieve's verdicts on the labels and on their opposites."""

    def __init__(self, inner: Sieve) -> None:
        self.inner, self.width = inner, 2 * inner.width

    def __call__(self, labels: Signs, states: Floats) -> Signs:
        both = np.stack([labels, -labels], axis=1).reshape(2 * len(labels), -1)
        verdicts = self.inner(both, states.reshape(len(both), -1))
        return np.maximum(verdicts[::2], verdicts[1::2])
