"""The recursion of chambers.py in 64-bit integers.

Every stored entry is below 2^31 in size, so pivot * a - b * c is below 2^63. An entry that
would break this ends the call with OVERFLOW.
"""

from collections.abc import Sequence
from math import gcd

import numpy as np
from numpy.typing import NDArray

from shatter._solvers.workers import kernel

BOUND = 2**31
OVERFLOW = -1

Integers = NDArray[np.int64]


def fits(normals: Sequence[Sequence[int]]) -> bool:
    return all(abs(x) < BOUND for normal in normals for x in normal)


def count_in_machine_integers(normals: Sequence[Sequence[int]]) -> int:
    """For distinct normals that fit, and have fewer than 2^63 chambers by Cover's bound."""
    dim = len(normals[0])
    stack = np.zeros((dim + 1, len(normals), dim), np.int64)
    stack[dim] = normals
    return int(_count(stack, dim))


@kernel
def _units_first(normals: Integers, size: int, dim: int) -> int:
    units = 0
    for i in range(size):
        nonzero = 0
        for j in range(dim):
            nonzero += normals[i, j] != 0
        if nonzero == 1:
            for j in range(dim):
                normals[i, j], normals[units, j] = normals[units, j], normals[i, j]
            units += 1
    return units


@kernel
def _restrict(normals: Integers, onto: int, dim: int, out: Integers) -> int:
    """Write the distinct traces of the normals before `onto`, and return how many there are."""
    p = dim - 1
    while normals[onto, p] == 0:
        p -= 1
    size = 0
    for i in range(onto):
        divisor, last = 0, 0
        for j in range(dim - 1):
            source = j + (j >= p)
            x = normals[onto, p] * normals[i, source] - normals[i, p] * normals[onto, source]
            out[size, j] = x
            if x:
                last = x
                divisor = 1 if divisor == 1 else gcd(divisor, x)
        if last < 0:
            divisor = -divisor
        for j in range(dim - 1):
            if divisor != 1:
                out[size, j] //= divisor
            if abs(out[size, j]) >= BOUND:
                return OVERFLOW
        for earlier in range(size):
            j = 0
            while j < dim - 1 and out[earlier, j] == out[size, j]:
                j += 1
            if j == dim - 1:
                break
        else:
            size += 1
    return size


@kernel
def _count(stack: Integers, top: int) -> int:
    """stack[d] holds the arrangement of dimension d that is being split."""
    sizes, following = np.zeros(top + 1, np.int64), np.zeros(top + 1, np.int64)
    total, dim, size = 0, top, stack.shape[1]
    while True:
        if dim <= 2:
            total += max(1, 2 * size)
            dim += 1
        else:
            sizes[dim], following[dim] = size, _units_first(stack[dim], size, dim)
            total += 1 << int(following[dim])
        while dim <= top and following[dim] == sizes[dim]:
            dim += 1
        if dim > top:
            return total
        size = _restrict(stack[dim], following[dim], dim, stack[dim - 1])
        if size == OVERFLOW:
            return OVERFLOW
        following[dim] += 1
        dim -= 1
