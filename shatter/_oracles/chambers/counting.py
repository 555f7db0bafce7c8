"""The number of chambers of hyperplanes through the origin, by deletion and restriction.

Adding a hyperplane cuts as many chambers as the earlier ones make within it. A hyperplane is
held as its normal: coprime integers, the last nonzero one positive, so that equal hyperplanes
have equal normals. Any u coordinate hyperplanes make 2^u chambers, so those are never branched on.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import comb, gcd
from typing import cast

from shatter._exact.counts import cover
from shatter._exact.linear import Rows, transposed
from shatter._exact.matrices import echelon
from shatter._exact.numbers import ONE, Q, Vector, all_rational
from shatter._exact.rounding import primitive
from shatter._runtime.budget import progress
from shatter._runtime.chunks import in_order

Normal = tuple[int, ...]
Distinct = Callable[[Iterable[list[int]]], list[Normal]]

WORTH_COMPILING = 2_000_000  # chambers, by Cover's bound; fewer take about a second here
# The chambers in one chunk, by the same bound. A job has at least CHUNKS that are not tiny.
SMALL_CHUNK, LARGE_CHUNK, CHUNKS = 100_000, 20_000_000, 32


def count_chambers(rows: Rows) -> int:
    """The rows are the normals.

    >>> from shatter._exact.numbers import as_point
    >>> count_chambers([as_point(row) for row in [(1, 0), (0, 1), (1, 1), (-2, -2)]])
    6
    """
    if not any(map(any, rows)):
        return 1
    # A basis taken from the rows themselves gives the most coordinate hyperplanes.
    coordinates = transposed(echelon(transposed(rows))[0])
    if not all_rational(coordinates):
        return _count_irrational(coordinates)
    vectors = normals_of(coordinates)
    normals = [*vectors]
    if (work := _work(normals)) >= WORTH_COMPILING:
        from shatter._oracles.chambers.chamber_kernel import load
        from shatter._oracles.chambers.flats import count_by_symmetry

        load()
        return count_by_symmetry(vectors, work) or count_in_chunks(normals)
    kernels = sys.modules.get("shatter._oracles.chambers.chamber_kernel")
    if kernels and kernels.is_loaded() and _most(normals) < LARGE_CHUNK:
        return _count_compiled(normals)
    return count_plainly(normals)


def normals_of(rows: Rows) -> dict[Normal, Vector]:
    """Each distinct hyperplane, with one of the rational rows that give it."""
    return {_distinct([[int(x.p) for x in primitive(row)]])[0]: row for row in rows if any(row)}


def _distinct(vectors: Iterable[list[int]]) -> list[Normal]:
    normals: dict[Normal, None] = {}
    for vector in vectors:
        if divisor := gcd(*vector):
            if next(x for x in reversed(vector) if x) < 0:
                divisor = -divisor
            normals[tuple([x // divisor for x in vector])] = None
    return list(normals)


def _count_irrational(coordinates: Rows) -> int:
    """An axis that only one normal uses doubles the count, and Cover's count bounds the rest. A
    count modulo a prime is never too high, so if it reaches that bound, it is right.
    """
    from shatter._exact.algebraic import residues

    lone = sum(sum(map(bool, axis)) == 1 for axis in zip(*coordinates))
    most = cover(len(coordinates) - lone, len(coordinates[0]) - lone) << lone
    with suppress(ZeroDivisionError):
        rows, prime = residues(coordinates)
        distinct = partial(_distinct_modulo, prime)
        if count_plainly(distinct(rows), distinct) == most:
            return most
    return count_plainly(_distinct_irrational(coordinates), _distinct_irrational)


def _distinct_modulo(prime: int, vectors: Iterable[list[int]]) -> list[Normal]:
    normals: dict[Normal, None] = {}
    for vector in vectors:
        if last := next((x for x in reversed(vector) if x % prime), 0):
            inverse = pow(last, -1, prime)
            normals[tuple([x * inverse % prime for x in vector])] = None
    return list(normals)


def _distinct_irrational(vectors: Iterable[Sequence[int | Q]]) -> list[Normal]:
    """These have no common divisor, so each is scaled to end in 1."""
    normals: dict[tuple[Q, ...], None] = {}
    for vector in filter(any, vectors):
        inverse = ONE / next(x for x in reversed(vector) if x)
        normals[tuple([x * inverse for x in vector])] = None
    return cast(list[Normal], list(normals))  # the recursion only multiplies and subtracts


def _most(normals: list[Normal]) -> int:
    """Cover's count for general position, which no arrangement exceeds."""
    return cover(len(normals), len(normals[0])) if normals else 1


def _work(normals: list[Normal]) -> int:
    """About how much there is to do: few hyperplanes beyond a basis are easy in any dimension."""
    dim = len(normals[0])
    return min(_most(normals), comb(max(len(normals), dim), dim) * dim * dim)


def _split(normals: list[Normal]) -> tuple[int, list[Normal], int]:
    """Some of the chambers; the normals in a new order; and the first whose trace has the rest."""
    if not normals or len(normals[0]) <= 2:
        return max(1, 2 * len(normals)), normals, len(normals)
    units = [v for v in normals if v.count(0) == len(v) - 1]
    return 2 ** len(units), units + [v for v in normals if v.count(0) < len(v) - 1], len(units)


def _trace(normals: list[Normal], n: int, distinct: Distinct = _distinct) -> list[Normal]:
    """The arrangement that the earlier hyperplanes make within hyperplane n."""
    onto = normals[n]
    p = max(j for j, x in enumerate(onto) if x)
    pivot, kept = onto[p], [j for j in range(len(onto)) if j != p]
    return distinct([pivot * v[j] - v[p] * onto[j] for j in kept] for v in normals[:n])


def _depth_first(pending: list[Iterator[list[Normal]]]) -> Iterator[list[Normal]]:
    """Arrangements from the top of a stack, on which the caller puts their traces as it goes."""
    while pending:
        if (arrangement := next(pending[-1], None)) is None:
            pending.pop()
        else:
            yield arrangement


def _traces(normals: list[Normal], first: int, distinct: Distinct) -> Iterator[list[Normal]]:
    return (_trace(normals, n, distinct) for n in range(first, len(normals)))


def count_plainly(normals: list[Normal], distinct: Distinct = _distinct) -> int:
    """On Python's numbers, which never overflow and need no compiler."""
    total, pending = 0, [iter([normals])]
    for arrangement in _depth_first(pending):
        progress("counting", None)
        chambers, ordered, first = _split(arrangement)
        total += chambers
        pending.append(_traces(ordered, first, distinct))
    return total


def _count_compiled(normals: list[Normal]) -> int:
    chambers, ordered, first = _split(normals)
    return chambers + _count_traces(ordered, first)


def _count_traces(normals: list[Normal], first: int) -> int:
    """One chunk. What overflows is tried modulo a prime, and failing that is split further.

    Only general position reaches Cover's count, and a determinant that is not zero modulo a prime
    is not zero. So that count, found modulo a prime, is proved. Any other proves nothing.
    """
    from shatter._oracles.chambers.chamber_kernel import OVERFLOW, count_traces

    progress("counting", None)
    if first == len(normals):
        return 0
    counts = dict(enumerate(count_traces(normals, first, modular=False), first))
    if left := [j for j, chambers in counts.items() if chambers == OVERFLOW]:
        residual = dict(enumerate(count_traces(normals, left[0], modular=True), left[0]))
        for j in left:
            general = j and residual[j] == cover(j, len(normals[0]) - 1)
            counts[j] = residual[j] if general else _count_compiled(_trace(normals, j))
    return sum(counts.values())


def count_in_chunks(normals: list[Normal], smallest: int = SMALL_CHUNK) -> int:
    everything = _most(normals)
    piece = min(max(everything // CHUNKS, smallest), LARGE_CHUNK)
    direct = planned = 0  # chambers that need no chunk; a bound on those in the chunks so far

    def chunks() -> Iterator[Callable[[], int]]:
        """Runs of small traces go to the kernel, and a large trace is split in its turn."""
        nonlocal direct, planned
        pending = [iter([normals])]
        for arrangement in _depth_first(pending):
            chambers, ordered, first = _split(arrangement)
            direct, end, load = direct + chambers, first, 0
            while end < len(ordered) and (most := cover(end or 1, len(ordered[0]) - 1)) <= piece:
                end, load = end + 1, load + most
                if load > piece // 2:
                    yield partial(_count_traces, ordered[:end], first)
                    first, planned, load = end, planned + load, 0
            if first < end:
                yield partial(_count_traces, ordered[:end], first)
            progress("counting", planned / everything)
            pending.append(_traces(ordered, end, _distinct))

    return sum(in_order(f"traces {normals}", chunks())) + direct
