"""Exact linear algebra on lists of rows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf

from flint import arb_mat, ctx, fmpq_mat, nmod_mat

from shatter._exact.matrices import cleared, echelon, identity, matrix
from shatter._exact.numbers import ZERO, Q, Vector, all_rational, dot, largest, nearly
from shatter._exact.rounding import magnitude, primitive
from shatter._runtime.budget import tick

Rows = Sequence[Vector]

SHORT_INVERSE_BITS = 3_000
SMALL_INVERSE = 40  # rows


def transposed(rows: Rows) -> list[Vector]:
    return list(zip(*rows))


def dependencies(rows: Rows) -> Iterator[list[Q]]:
    """A basis of the weights that sum the rows to zero.

    Each is a circuit: no proper part of the rows that it uses is dependent.
    """
    reduced, pivots = echelon(transposed(rows))
    for free in sorted(set(range(len(rows))) - set(pivots)):
        weights = [ZERO] * len(rows)
        weights[free] = Q(1)
        for row, pivot in zip(reduced, pivots):
            weights[pivot] = -row[free]
        yield primitive(weights)


def first_dependency(rows: Rows) -> list[Q] | None:
    """A circuit among the first rows, or None if the rows are independent."""
    head = rows[: len(rows[0]) + 1]
    if len(head) <= len(head[0]) and rank(head) == len(head):
        return None
    return next(dependencies(head))


def rank(rows: Rows) -> int:
    if not all_rational(rows):
        from shatter._exact.algebraic import residues

        with suppress(ZeroDivisionError):  # the rank modulo a prime is never too high
            if nmod_mat(*residues(rows)).rank() == len(rows):
                return len(rows)
        return len(echelon(rows)[1])
    return matrix([primitive(row) for row in rows]).numer_denom()[0].rank()


def sign_inverse(rows: Rows, accuracy: int = 1) -> list[list[Q]]:
    """A matrix W, for independent rows, such that y_i (rows W y)_i >= 1 for all signs y.

    The exact inverse will do, but its entries can be irrational or have thousands of digits. Then
    an approximate inverse is rounded, at rising precision, until the exact product has a dominant
    diagonal.
    `accuracy` makes that rounding so many times finer.
    """
    size, width = len(rows), len(rows[0])
    used = list(range(size))
    if size < width and rank([row[:size] for row in rows]) < size:
        used = echelon(rows)[1]
    square = matrix([[row[j] for j in used] for row in rows])
    bits, exact_bits = 64 + accuracy.bit_length(), _inverse_bits(square)
    while exact_bits > 4 * bits:
        if (inverse := _rounded_inverse(square, bits, accuracy)) is not None:
            break
        bits *= 2
    else:
        inverse = cleared(square.inv())
    placed = dict(zip(used, inverse.tolist()))
    return [placed.get(j, [ZERO] * size) for j in range(width)]


def _inverse_bits(square: fmpq_mat) -> float:
    """About the length of the exact inverse's entries, or 0 if it is not worth rounding."""
    if not isinstance(square, fmpq_mat):
        return inf
    entries = square.entries()
    most = square.nrows() * max(x.height_bits() for x in entries)
    if most > SHORT_INVERSE_BITS:
        return most
    if square.nrows() <= SMALL_INVERSE:
        return 0
    is_sparse = 10 * sum(map(bool, entries)) < len(entries)  # then the exact one is quick to find
    return 0 if is_sparse else square.det().height_bits()


def _rounded_inverse(square: fmpq_mat, bits: int, accuracy: int) -> fmpq_mat | None:
    tick()
    size = square.nrows()
    near = fmpq_mat(size, size, [nearly(x, bits) for x in square.entries()])
    scale = 8 * accuracy * size * size * max(magnitude(largest(near.entries())), Q(1))
    with ctx.workprec(bits):
        guess = arb_mat(near).solve(arb_mat(identity(size) * scale), True, algorithm="approx")
        if not all(x.is_finite() for x in guess.entries()):
            return None
        rounded = [x.mid().floor().unique_fmpz() or 0 for x in guess.entries()]
    inverse = fmpq_mat(size, size, rounded)
    return inverse if least_dominance(square * inverse) >= 1 else None


def least_dominance(square: fmpq_mat) -> Q:
    """The least value of y_i (square y)_i over all signs y and all i."""
    rows = square.tolist()
    return min(row[i] + abs(row[i]) - sum(map(abs, row), ZERO) for i, row in enumerate(rows))


def whitened(rows: Rows, sample: int) -> list[Vector]:
    """The same rows in a basis whose columns are orthogonal on the first `sample` rows.

    The change is exact, and leaves data that floats handle well however the original was
    shifted or stretched. A column that depends on those before it is dropped.
    """
    done: list[tuple[Vector, Q]] = []
    for new in transposed(rows):
        tick()
        for old, norm in done:
            if norm:
                share = dot(new[:sample], old) / norm
                new = [a - share * b for a, b in zip(new, old)]
        if any(new):
            top = largest(new[:sample])
            new = [x / top for x in new]
            done.append((new, dot(new[:sample], new)))
    return transposed([values for values, _ in done])
