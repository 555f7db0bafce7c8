"""How many sets of points boxes or orthants cut out, without listing them.

Each set but the empty one has one smallest box, in which every side touches a point of the set.
So those boxes are counted. Their sides are tried one axis after another, and for the last axis
there is a product formula. The distinct values on that axis are *levels*, and sets of them bits.
"""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from shatter._exact.numbers import Vector
from shatter._runtime.budget import progress, tick

Ranks = tuple[int, ...]  # a point's place among the distinct values of each axis
Side = tuple[int, int]  # an axis, and the rank at which the side lies

MOST_SIDES = 8  # with more, most labelings have a box of their own, and a sweep is as quick


def count_boxes(axes: Sequence[Vector], two_sided: bool) -> int | None:
    """For two axes or more. A box that is not `two_sided` has only its upper sides.

    >>> count_boxes([[0, 1, 2], [0, 2, 1]], True), count_boxes([[0, 1, 2], [0, 2, 1]], False)
    (8, 5)
    """
    if len(axes) < 2 or len(axes) * (1 + two_sided) > MOST_SIDES:
        return None
    return 1 + _tight_boxes([*zip(*map(_ranks, axes))], 0, [], two_sided)


def _ranks(values: Vector) -> list[int]:
    tick()
    ranks, order = [0] * len(values), sorted(range(len(values)), key=values.__getitem__)
    for rank, (_, tied) in enumerate(groupby(order, values.__getitem__)):
        for i in tied:
            ranks[i] = rank
    return ranks


def _tight_boxes(points: list[Ranks], axis: int, sides: list[Side], two_sided: bool) -> int:
    """Those with these sides on the earlier axes. The points lie within those sides."""
    along, total = itemgetter(axis), 0
    slices = [[*tied] for _, tied in groupby(sorted(points, key=along), along)]
    for start in range(len(slices)) if two_sided else [0]:
        progress("counting", None)
        fixed = [*sides, (axis, slices[start][0][axis])] if two_sided else sides
        inside: list[Ranks] = []
        levels, touched = 0, [0] * len(fixed)  # of the points inside; of those on each side
        for added in slices[start:]:
            tick()
            inside += added
            on_top = 0
            for point in added:
                on_top |= (level := 1 << point[-1])
                for n, (j, rank) in enumerate(fixed):
                    if point[j] == rank:
                        touched[n] |= level
            levels |= on_top
            if not all(touched):
                continue
            if axis + 2 < len(added[0]):
                total += _tight_boxes(inside, axis + 1, [*fixed, (axis, added[0][axis])], two_sided)
            else:
                total += _spans(levels, [*touched, on_top], two_sided)
    return total


def _spans(levels: int, touched: list[int], two_sided: bool) -> int:
    """The runs of levels that hold one of each set in `touched`.

    A run that starts no later than all of their first levels must reach the last of those. The
    runs that start later are counted in the same way, on the levels that are left.
    """
    total = 0
    while all(touched):
        firsts = [(bits & -bits).bit_length() for bits in touched]
        ends = (levels >> max(firsts) - 1).bit_count()
        if not two_sided:
            return ends
        passed = min(firsts)
        total += (levels.bit_count() - (levels >> passed).bit_count()) * ends
        levels, touched = levels >> passed, [bits >> passed for bits in touched]
    return total
