"""Many labeled points and a hyperplane, in floats: which few points decide the matter?"""

import numpy as np

from shatter._exact.numbers import Q, Vector, as_float, from_float, largest
from shatter._input.plain import PlainTable
from shatter._oracles.solvers.proposals import SAMPLED_ROWS, likely_weights
from shatter._proofs.labels import Labels
from shatter._runtime.arrays import Floats, Integers
from shatter._runtime.budget import tick

ROUNDS = 100
ADDED_ROWS = 4  # in a round, for each column
NO_MARGIN = 1e-8
# A sum of at most 1,000 products of rounded numbers is off by less than this share of their sizes,
ROUNDING = 1e-12
UNDERFLOW = 1e-150  # and by less than this where a factor is too small for a float


class Cloud:
    """The labeled points. Each coordinate is the float nearest to a number below 10^150."""

    def __init__(self, table: PlainTable, labels: Labels) -> None:
        self.labels, self.indices = labels, np.array([*labels])
        self.x, self.y = table.floats_of([*labels]), np.where([*labels.values()], 1.0, -1.0)

    def _chosen(self, rows: Integers) -> Labels:
        return {i: self.labels[i] for i in self.indices[np.sort(rows)].tolist()}

    def proposal(self) -> list[Q] | Labels:
        """A normal that seems to separate the points, or else some that seem to admit none.

        A sample is solved first, and then its closest points together with the worst of the others.
        """
        centred = self.x - self.x.mean(axis=0)
        spreads = np.maximum(abs(centred).max(axis=0), UNDERFLOW)
        rows = np.c_[centred / spreads * self.y[:, None], self.y, np.ones(len(self.y))]
        size, width = rows.shape
        some = np.arange(0, size, max(1, size // (SAMPLED_ROWS * width)))
        for _ in range(ROUNDS):
            tick()
            if not len(weights := np.array(likely_weights(rows[some]))):
                break
            normal, some = weights @ rows[some, :-1], some[weights > 0]
            if normal @ normal < NO_MARGIN**2:
                break
            margins = rows[:, :-1] @ normal
            if margins.min() > normal @ normal / 2:  # about half of the sample's own margin
                return [*map(from_float, (normal[:-1] / spreads).tolist())]
            some = np.union1d(some, margins.argsort()[: ADDED_ROWS * width])
        return self._chosen(some)

    def nearest(self, w: Vector, amount: int) -> Labels:
        """About the lowest positive points along w, and the highest negative ones."""
        scores = self.y * (self.x @ _scaled(w))
        sides = (np.flatnonzero(self.y == sign) for sign in (1, -1))
        return self._chosen(np.concatenate([s[scores[s].argsort()[: amount // 2]] for s in sides]))

    def extremes(self, w: Vector) -> Labels:
        """Points among which, for certain, are the lowest positive and the highest negative one."""
        near = _scaled(w)
        scores, errors = self.y * (self.x @ near), ROUNDING * (abs(self.x) @ abs(near)) + UNDERFLOW
        ceilings = [(scores + errors)[self.y == sign].min(initial=np.inf) for sign in (1, -1)]
        return self._chosen(np.flatnonzero(scores - errors <= np.where(self.y > 0, *ceilings)))


def _scaled(w: Vector) -> Floats:
    top = largest(w)
    return np.array([as_float(x / top) for x in w])
