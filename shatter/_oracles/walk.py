"""The exact sweep: label the points one at a time, and ask the oracle as seldom as possible."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import islice

from shatter._oracles.base import Oracle
from shatter._proofs.answers import Answer, Impossible, Realized, Unknown
from shatter._proofs.evidence import SOLVER
from shatter._runtime.budget import progress

Prefix = tuple[bool, ...]

BOTH: Sequence[Prefix] = ((True,), (False,))  # labels of the first point
REMEMBERED = 64  # refutations for each point; scanning more costs what they save
MOST_LISTED = 2_000_000  # labelings that are held at once
MOST_BITS = 4_000_000_000  # in all of them


def walk(oracle: Oracle, starts: Sequence[Prefix] = BOTH) -> Iterator[tuple[Prefix, Answer]]:
    """From `starts` on, each whole labeling that is not impossible, and each prefix that first is.

    A witness serves on for as long as it happens to label the next point as wanted. Alternating
    labels come first, because they are the likeliest to fail.
    """
    size, done = len(oracle.points), 0.0
    known: dict[int, deque[Impossible]] = defaultdict(lambda: deque(maxlen=REMEMBERED))
    # What waits shares the one prefix: it keeps so many labels, and adds its own.
    prefix: list[bool] = []
    stack: list[tuple[int, Prefix, Answer | None]] = [(0, start, None) for start in starts[::-1]]
    while stack:
        progress("sweeping the labelings", done)
        kept, added, answer = stack.pop()
        prefix[kept:] = added
        last = len(prefix) - 1
        if not (isinstance(answer, Realized) and oracle.label(answer, last) == prefix[last]):
            for answer in known[last]:
                if all(prefix[i] == label for i, label in answer.labels.items()):
                    break
            else:
                answer = oracle.realize(dict(enumerate(prefix)))
                if isinstance(answer, Impossible) and len(answer.labels) <= last:
                    known[last].appendleft(answer)
        if isinstance(answer, Impossible) or len(prefix) == size:
            done += 0.5 ** len(prefix)
            yield tuple(prefix), answer
        else:
            stack += [(last + 1, (label,), answer) for label in (prefix[last], not prefix[last])]


def most_listed(points: int) -> int:
    return min(MOST_LISTED, MOST_BITS // max(1, points))


def all_labelings(oracle: Oracle) -> list[int] | None:
    """With bit i set where point i is positive. None if they are too many, or rest on a solver."""
    most = most_listed(len(oracle.points))
    if (listed := oracle.labelings()) is not None:
        found = list(islice(listed, most + 1))
        return found if len(found) <= most else None
    found = []
    for labeling, answer in walk(oracle):
        if isinstance(answer, Realized):
            found.append(sum(1 << i for i, label in enumerate(labeling) if label))
        elif isinstance(answer, Unknown) or answer.evidence == SOLVER:
            return None
        if len(found) > most:
            return None
    return found
