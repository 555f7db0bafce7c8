"""The labelings of inequalities a_k(x) + t b_k(x) >= c_k that all hold, for any t and thresholds c.

For one t, each inequality holds at the points that come first in an order. That order changes only
where one point overtakes another, and each threshold can be raised until it meets a positive point.
So in a labeling that is new at t, some threshold meets a point that has just overtaken another.
"""

import numpy as np
from numpy.typing import NDArray

from shatter._runtime.arrays import Flags, Floats, Integers
from shatter._runtime.workers import kernel

Words = NDArray[np.uint32]

TINY = 1e-10  # beside numbers whose largest is 1
U = np.uint64  # an index of this type is not tested for a sign
START = -1e300  # a time before any overtaking


@kernel
def turning(a: Floats, b: Floats, out: Words, seen: Flags, room: Words) -> int:
    """Write the labelings, mark them as seen, and return their number.

    `a` and `b` have a row for each inequality and a column for each point. Entry [k, i] of `ahead`
    is the set of points that are not behind point i, by inequality k.
    """
    inequalities, size = a.shape
    ahead = np.empty((inequalities, size), np.int64)
    times = np.empty(inequalities * size * size)
    events = np.empty(len(times), np.int64)
    total = _overtakings(a, b, ahead, times, events)
    sets, is_listed = room[0], room[1]
    is_listed.fill(0)
    out[0], seen[0], count, done = 0, True, 1, 0
    for n in range(total):
        while done < total and not times[done] > times[n] + TINY * (1 + abs(times[n])):
            k, i, j = _unpacked(events[done])
            ahead[k, i] &= ~(1 << j)
            ahead[k, j] |= 1 << i
            done += 1
        k, i, _ = _unpacked(events[n])
        for at in range(_through(ahead, k, i, sets, is_listed)):
            bits = sets[U(at)]
            out[U(count)] = bits
            count += not seen[bits]
            seen[bits], is_listed[bits] = True, 0
    return count


@kernel
def _event(k: int, i: int, j: int) -> int:
    """By inequality k, point i overtakes point j. One number is quicker to sort than three."""
    return k << 16 | i << 8 | j


@kernel
def _unpacked(event: int) -> tuple[int, int, int]:
    return event >> 16, event >> 8 & 255, event & 255


@kernel
def _overtakings(a: Floats, b: Floats, ahead: Integers, times: Floats, events: Integers) -> int:
    """Fill `ahead` for t far to the left, write the events in order, and return their number."""
    inequalities, size = a.shape
    total = size
    for i in range(size):  # at the start every labeling is new, as if each point overtook itself
        times[i], events[i] = START, _event(0, i, i)
    for k in range(inequalities):
        for i in range(size):
            ahead[k, i] = 0
            for j in range(size):
                lead, gain = a[k, j] - a[k, i], b[k, i] - b[k, j]
                if gain > TINY or (gain >= -TINY and lead >= -TINY):
                    ahead[k, i] |= 1 << j
                if gain > TINY:
                    time, at = lead / gain, total
                    while times[U(at - 1)] > time:  # numba's own sort takes seconds to compile
                        times[U(at)], events[U(at)] = times[U(at - 1)], events[U(at - 1)]
                        at -= 1
                    times[at], events[at] = time, _event(k, i, j)
                    total += 1
    return int(total)


@kernel
def _through(ahead: Integers, k: int, i: int, sets: Words, is_listed: Words) -> int:
    """List the labelings that have the positive point i on the threshold of inequality k."""
    sets[0], count = ahead[k, i], 1
    is_listed[sets[0]] = 1
    for other in range(len(ahead)):
        before = count if other != k else 0
        for j in range(ahead.shape[1]):
            cut = ahead[other, j]
            for at in range(before if cut >> i & 1 else 0):
                bits = U(sets[U(at)] & cut)
                sets[U(count)] = bits
                count += not is_listed[bits]
                is_listed[bits] = 1
    return count
