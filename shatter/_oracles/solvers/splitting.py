"""Counts the labelings that keep a margin by trying them all, many at a time, with numpy alone.

For the labels y, the widest margin is 1 / |w| for the shortest w whose values v = w.x + b have
y v >= 1. Douglas and Rachford's splitting reflects v in that condition, and then in a ridge
regression on the points. The regression is one matrix for all labelings, and a few steps settle
most of them.

The steps only propose, and two gates decide. With u the unit of rounding, each entry of their Gram
matrix is within 2u of an exact number of size at most 1. A float sum of n products of those with a
vector c is then within (n + 3) u |c|_1 of the exact sum, in any order. The gates allow
16 (n + 8) u, which also covers underflow and the few roundings in each final comparison. A NaN
fails every comparison.

Arrays have a row for each point and a column for each labeling. Bit i is the label of point i.
"""

from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from shatter._exact.matrices import matrix
from shatter._exact.numbers import ONE, Points, Q, as_float, largest, mean, minus
from shatter._oracles.solvers.programs import IMPOSSIBLE, REALIZED, UNDECIDED
from shatter._runtime.arrays import Flags, Floats, Integers
from shatter._runtime.budget import progress

Reals = NDArray[np.floating[Any]]

BLOCK = 16_384  # labelings
LARGEST_PRODUCT = 2**18  # multiplications; OpenBLAS gives more to threads, which stall when busy
RIDGE = 16  # times the square of the margin
DAMPING = 0.9  # whole steps can go round in circles
HEAVIEST = 1e30  # weight, so that no sum of them overflows
ROUNDS = (4, 4, 8, 16, 32, 64, 128, 256)  # the steps before each visit to the gates
LONGEST_ROUND = 4 * BLOCK  # in steps of one labeling
MOST_LEFT = 32  # undecided in a block; with more, a sweep is quicker


class Count(NamedTuple):
    realized: int
    undecided: list[int]


def count_half(points: Points, margin: Q) -> Count | None:
    """The labelings whose last point is negative. None if too many stay undecided, as with ties,
    or if the points are so far apart that one compact proof will show them shattered.
    """
    centre = mean(points)
    centred = matrix([minus(point, centre) for point in points])
    products = centred * centred.transpose()
    scale = largest(products.entries())
    gram = np.array([[as_float(x / scale) for x in row] for row in products.tolist()])
    # The scaled points lie in the unit ball, so all margins above 1 have the same labelings.
    squared_margin = as_float(min(margin * margin / scale, 2 * ONE))
    if np.linalg.eigvalsh(gram)[1] > 1.01 * len(points) * squared_margin + 1e-9:
        return None
    rough, fine = (Splitting(gram, squared_margin, kind) for kind in (np.float32, np.float64))
    labelings, realized = 2 ** (len(points) - 1), 0
    undecided: list[int] = []
    for first in range(0, labelings, BLOCK):
        progress("sweeping the labelings", first / labelings)
        block = _count_block(np.arange(first, min(first + BLOCK, labelings)), rough, fine)
        if len(block.undecided) > MOST_LEFT:
            return None
        realized += block.realized
        undecided += block.undecided
    return Count(realized, undecided)


def _count_block(bits: Integers, rough: "Splitting", fine: "Splitting") -> Count:
    size, realized = len(rough.gram), 0
    states, width = np.full((size, len(bits)), -1, np.float32), LARGEST_PRODUCT // size**2
    for n, steps in enumerate(ROUNDS):
        if not 0 < steps * len(bits) <= LONGEST_ROUND:
            break
        decide = fine.verdicts if n else rough.verdicts
        parts = [slice(at, at + width) for at in range(0, len(bits), width)]
        with np.errstate(all="ignore"):
            verdicts = np.concatenate([decide(bits[p], states[:, p], steps) for p in parts])
        realized += int(np.count_nonzero(verdicts == REALIZED))
        left = np.flatnonzero(verdicts == UNDECIDED)
        bits, states = bits[left], states.take(left, 1).astype(np.float64)
    return Count(realized, bits.tolist())


class Splitting:
    """The steps and the gates, in floats of one kind."""

    def __init__(self, gram: Floats, squared_margin: float, kind: DTypeLike) -> None:
        size = len(gram)
        self.gram, self.squared_margin = gram.astype(kind), squared_margin
        self.error = 8 * (size + 8) * float(np.finfo(self.gram.dtype).eps)
        ridge = max(RIDGE * squared_margin, 1e-9) * np.eye(size)
        regression = np.linalg.solve(gram + ridge, gram) + 1 / size
        self.reflection = (2 * regression - np.eye(size)).astype(kind)
        self.inverse = np.linalg.pinv(gram, self.error, hermitian=True).astype(kind)
        self.places = 1 << np.arange(size, dtype=np.int32)[:, None]

    def verdicts(self, bits: Integers, states: Reals, steps: int) -> Integers:
        """Move the states on. A positive entry proposes y v - 1, and another a weight in a hull."""
        is_positive = bits.astype(np.int32) & self.places > 0
        signs, excess = 2 * is_positive.astype(self.gram.dtype) - 1, states.copy()
        for _ in range(steps):
            reflected = self.reflection @ (signs * (1 + abs(excess)))
            excess += DAMPING * (signs * reflected - 1 - excess)
        states[:] = excess
        above = np.maximum(excess, 0)
        is_wide = self._keeps_margin(signs, signs * (1 + above))
        is_close = self._has_close_hulls(is_positive, np.minimum(above - excess, HEAVIEST))
        return np.where(is_wide, REALIZED, np.where(is_close, IMPOSSIBLE, UNDECIDED))

    def _keeps_margin(self, signs: Reals, values: Reals) -> Flags:
        """The witness that comes nearest to the values has w = sum c_i x_i, so |w|^2 = c'Gc."""
        c, b = self.inverse @ values, values.sum(0) / len(values)
        scores, size = self.gram @ c, abs(c).sum(0) + abs(b) + 1
        least = (signs * (scores + b)).min(0) - self.error * size
        squared_length = (c * scores).sum(0) + self.error * size**2
        return cast(Flags, least > np.sqrt(self.squared_margin * squared_length))

    def _has_close_hulls(self, is_positive: Flags, weights: Reals) -> Flags:
        """Scaled to add up to 1 on each side, weights >= 0 give a point of each convex hull."""
        positive = weights * is_positive
        negative = weights - positive
        c = positive / positive.sum(0) - negative / negative.sum(0)
        squared_distance = (c * (self.gram @ c)).sum(0) + 4 * self.error
        return cast(Flags, squared_distance < 4 * self.squared_margin)
