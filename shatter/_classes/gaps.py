"""Simple thresholds between the positive and the negative points."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product

from shatter._classes.answers import Labels
from shatter._exact.numbers import Q, Vector, as_point, roundings, simplest

Scores = Vector | Mapping[int, Q]


def gap(scores: Scores, labels: Labels) -> tuple[Q | None, Q | None]:
    """The highest negative score and the lowest positive one."""
    return (
        max((scores[i] for i, label in labels.items() if not label), default=None),
        min((scores[i] for i, label in labels.items() if label), default=None),
    )


def above(low: Q | None, high: Q | None) -> Q:
    """The simplest t with low < t <= high."""
    return -simplest(None if high is None else -high, None if low is None else -low)


def threshold(scores: Scores, labels: Labels) -> Q | None:
    """The simplest t such that exactly the positive points score t or more, if there is one."""
    low, high = gap(scores, labels)
    return None if low is not None and high is not None and low >= high else above(low, high)


def directions(known: Vector, points: int) -> Iterator[Vector]:
    """Small integer vectors to try in place of one that is known to work, which comes last."""
    if len(known) <= 3 and points <= 1000:
        yield from _small_vectors(len(known))
    yield from roundings(known)


@cache
def _small_vectors(dim: int) -> list[Vector]:
    vectors = product((0, 1, -1, 2, -2, 3, -3), repeat=dim)
    return [as_point(v) for v in sorted(vectors, key=lambda v: sum(map(abs, v))) if any(v)]
