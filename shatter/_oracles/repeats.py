"""Points that occur twice."""

from collections import Counter
from collections.abc import Iterable, Sequence

from shatter._exact.numbers import Points, all_rational
from shatter._input.plain import PlainTable
from shatter._proofs.answers import Impossible
from shatter._proofs.labels import Labels
from shatter._proofs.phrases import numbered


def first_occurrences(points: Points) -> list[int]:
    """For each point, the index of the first that equals it."""
    first: dict[object, int] = {}
    keys: Iterable[object] = points
    # Integers and text hash faster than fractions, but equal irrationals can read differently.
    if isinstance(points, PlainTable):
        keys = map(",".join, points.shown)
    elif all_rational(points):
        heads = [int(point[0].p) for point in points]  # which tell most measured points apart
        uses = Counter(heads)
        keys = (head if uses[head] == 1 else str(point) for head, point in zip(heads, points))
    return [first.setdefault(key, i) for i, key in enumerate(keys)]


def repeat(first: Sequence[int], labels: Labels | None) -> Impossible | None:
    """Two equal points with different labels, or with no labels yet."""
    seen: dict[int, int] = {}
    for j in range(len(first)) if labels is None else sorted(labels):
        i = seen.setdefault(first[j], j)
        if i != j and (labels is None or labels[i] != labels[j]):
            reason = f"{numbered([i, j])} are the same point, which cannot have two labels"
            used = {i: True, j: False} if labels is None else {i: labels[i], j: labels[j]}
            return Impossible(used, [{"rule": "repeat", "points": [i, j]}], reason.__str__, True)
    return None
