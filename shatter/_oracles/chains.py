"""Labelings that come in chains: each holds the first few points of one of some orders.

A chain on m points takes m numbers to state, where its sets would take m^2 bits.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from shatter._exact.numbers import Vector
from shatter._runtime.budget import tick

MODULUS = 10**18 + 3  # a prime


class Chain(NamedTuple):
    """The sets order[:size], for each of the rising sizes."""

    order: list[int]
    sizes: list[int]

    def complements(self) -> "Chain":
        return Chain(self.order[::-1], [len(self.order) - size for size in self.sizes[::-1]])


def top_chain(scores: Vector) -> Chain:
    """The sets of points that a threshold can keep.

    >>> top_chain([5, 7, 5])
    Chain(order=[1, 0, 2], sizes=[0, 1, 3])
    """
    tick()
    order = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    drops = (size for size, (i, j) in enumerate(pairwise(order), 1) if scores[i] != scores[j])
    return Chain(order, [0, *drops, len(order)] if order else [0])


def without_repeats(chains: Sequence[Chain]) -> list[Chain]:
    """Each set stays only in the first chain that has it.

    Equal sets have equal sums of the points' scattered weights, so only those are compared.
    """
    weights = [pow(3, i, MODULUS) for i in range(len(chains[0].order))]
    having: dict[int, list[int]] = defaultdict(list)
    for n, chain in enumerate(chains):
        for size in chain.sizes:
            having[size].append(n)
    agreed: dict[tuple[int, int], int] = {}  # the last size at which two chains had the same set

    def agree(m: int, n: int, size: int) -> bool:
        new = slice(agreed.get((m, n), 0), size)
        if is_same := {*chains[m].order[new]} == {*chains[n].order[new]}:
            agreed[m, n] = size
        return is_same

    kept, sums = [Chain(chain.order, []) for chain in chains], [0] * len(chains)
    for size in range(len(weights) + 1):
        tick()
        if size:
            sums = [total + weights[chain.order[size - 1]] for total, chain in zip(sums, chains)]
        by_sum: dict[int, list[int]] = defaultdict(list)
        for n in having.pop(size, ()):
            if not any(agree(m, n, size) for m in by_sum[sums[n]]):
                by_sum[sums[n]].append(n)
                kept[n].sizes.append(size)
    return kept


def count_sets(chains: Sequence[Chain]) -> int:
    return sum(len(chain.sizes) for chain in without_repeats(chains))


def sets_as_bits(chains: Sequence[Chain]) -> Iterator[int]:
    for order, sizes in without_repeats(chains):
        wanted = set(sizes)
        for size, bits in enumerate(accumulate((1 << i for i in order), initial=0)):
            tick()
            if size in wanted:
                yield bits
