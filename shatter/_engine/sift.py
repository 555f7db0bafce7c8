"""The compiled sweep: the same tree as walk.py, in batches, with the oracle behind a sieve."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np

from shatter._budget import progress, threads, tick
from shatter._classes.answers import Impossible, Realized
from shatter._classes.base import Oracle
from shatter._solvers.cone_kernel import Floats
from shatter._solvers.gate_kernels import Signs, refute_known
from shatter._solvers.programs import IMPOSSIBLE, REALIZED, UNDECIDED, Sieve
from shatter._solvers.workers import awaited, workers

STACK_BYTES = 100_000_000  # at most one batch waits at each depth
BATCH = 16_384
REMEMBERED = 2_000  # refutations for each point


@dataclass(frozen=True)
class Batch:
    """Labelings of the first few points, as rows of +1 and -1."""

    labels: Signs
    notes: Floats
    verdicts: Signs

    def labeling(self, row: int) -> dict[int, bool]:
        return dict(enumerate((self.labels[row] > 0).tolist()))


def sift(oracle: Oracle, sieve: Sieve, halve: bool) -> Iterator[Batch]:
    """Each labeling with no impossible proper prefix; with `halve`, those that start with +.

    A verdict stays UNDECIDED only where the exact oracle cannot tell either.
    """
    size, done = len(oracle.points), 0.0
    rows = max(8, min(BATCH, STACK_BYTES // (size * (size + 8 * sieve.width))))
    first = np.array([[1]] if halve else [[1], [-1]], np.int8)
    stack = [(first, np.zeros((len(first), sieve.width)))]
    known: dict[int, deque[list[int]]] = defaultdict(lambda: deque(maxlen=REMEMBERED))
    with workers() as pool:
        while stack:
            progress("sweeping the labelings", done * (1 + halve))
            labels, notes = stack.pop()
            depth, share = labels.shape[1], max(128, -(-len(labels) // (2 * threads())))
            parts = [
                pool.submit(sieve, labels[at : at + share], notes[at : at + share])
                for at in range(0, len(labels), share)
            ]
            batch = Batch(labels, notes, np.concatenate([awaited(part) for part in parts]))
            _decide_the_rest(oracle, batch, known[depth])
            yield batch
            alive = np.flatnonzero(batch.verdicts != IMPOSSIBLE) if depth < size else np.arange(0)
            done += (len(labels) - len(alive)) * 0.5**depth
            for at in reversed(range(0, len(alive), rows // 2)):
                parents = alive[at : at + rows // 2].repeat(2)
                signs = np.resize(np.array([1, -1], np.int8), len(parents))
                stack.append((np.column_stack([labels[parents], signs]), notes[parents]))


def _decide_the_rest(oracle: Oracle, batch: Batch, known: deque[list[int]]) -> None:
    def apply(refutations: deque[list[int]]) -> None:
        starts = np.array([*accumulate(map(len, refutations), initial=0)], np.int64)
        refute_known(
            starts, np.array([*chain(*refutations)], np.int64), batch.labels, batch.verdicts
        )

    if known and UNDECIDED in batch.verdicts:
        apply(known)
    for row in np.flatnonzero(batch.verdicts == UNDECIDED).tolist():
        if batch.verdicts[row] == UNDECIDED:
            tick()
            answer = oracle.realize(batch.labeling(row))
            if isinstance(answer, Realized):
                batch.verdicts[row] = REALIZED
            elif isinstance(answer, Impossible):
                batch.verdicts[row] = IMPOSSIBLE
                if len(answer.labels) < batch.labels.shape[1]:
                    known.appendleft([i + 1 if y else -i - 1 for i, y in answer.labels.items()])
                    apply(deque([known[0]]))
