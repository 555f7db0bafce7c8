"""Matrices and their elimination. For irrational entries, as much of fmpq_mat as oracles use."""

from collections.abc import Sequence
from typing import TypeAlias, cast

from flint import fmpq_mat

from shatter._exact.numbers import ZERO, Q, Vector, dot, minus
from shatter._runtime.budget import tick

Matrix: TypeAlias = "fmpq_mat | FieldMatrix"


def matrix(rows: Sequence[Vector]) -> fmpq_mat:
    """flint's matrix where the entries are rational, and otherwise one that acts like it."""
    try:
        return fmpq_mat(len(rows), len(rows[0]), [x for row in rows for x in row])
    except TypeError:
        return cast(fmpq_mat, FieldMatrix(rows))


def column(vector: Vector) -> fmpq_mat:
    try:
        return fmpq_mat(len(vector), 1, list(vector))
    except TypeError:
        return matrix([[x] for x in vector])


def square(size: int, entries: Vector) -> fmpq_mat:
    return matrix([entries[at : at + size] for at in range(0, size * size, size)])


def identity(size: int) -> fmpq_mat:
    return fmpq_mat(size, size, [int(i == j) for i in range(size) for j in range(size)])


def cleared(table: fmpq_mat) -> fmpq_mat:
    """A whole multiple of the matrix: the least with integer entries, if it is rational."""
    return fmpq_mat(table.numer_denom()[0]) if isinstance(table, fmpq_mat) else table


class FieldMatrix:
    def __init__(self, rows: Sequence[Vector]) -> None:
        self.rows = [[Q(x) if isinstance(x, int) else x for x in row] for row in rows]

    def tolist(self) -> list[list[Q]]:
        return [row[:] for row in self.rows]

    def entries(self) -> list[Q]:
        return [x for row in self.rows for x in row]

    def nrows(self) -> int:
        return len(self.rows)

    def __getitem__(self, place: tuple[int, int]) -> Q:
        return self.rows[place[0]][place[1]]

    def transpose(self) -> "FieldMatrix":
        return FieldMatrix(list(zip(*self.rows)))

    def __add__(self, other: Matrix) -> fmpq_mat:
        return matrix([[a + b for a, b in zip(u, v)] for u, v in zip(self.rows, other.tolist())])

    __radd__ = __add__

    def __neg__(self) -> fmpq_mat:
        return self * -1

    def __sub__(self, other: Matrix) -> fmpq_mat:
        return self + -other

    def __rsub__(self, other: Matrix) -> fmpq_mat:
        return -(self - other)

    def __mul__(self, other: "int | Q | Matrix") -> fmpq_mat:
        if not isinstance(other, fmpq_mat | FieldMatrix):
            return matrix([[x * other for x in row] for row in self.rows])
        columns, rows = other.transpose().tolist(), []
        for row in self.rows:
            tick()
            rows.append([dot(row, entries) for entries in columns])
        return matrix(rows)

    def __rmul__(self, other: int | Q | fmpq_mat) -> fmpq_mat:
        return FieldMatrix(other.tolist()) * self if isinstance(other, fmpq_mat) else self * other

    def __truediv__(self, other: Q) -> fmpq_mat:
        return self * (Q(1) / other)

    def rref(self) -> tuple[fmpq_mat, int]:
        rows, rank = self.tolist(), 0
        for j in range(len(rows[0])):
            tick()
            pivot = next((i for i in range(rank, len(rows)) if rows[i][j]), None)
            if pivot is not None:
                inverse = 1 / rows[pivot][j]
                top = [x * inverse for x in rows.pop(pivot)]
                rows = [minus(row, [row[j] * x for x in top]) if row[j] else row for row in rows]
                rows.insert(rank, top)
                rank += 1
        return matrix(rows), rank

    def inv(self) -> fmpq_mat:
        return solve(cast(fmpq_mat, self), identity(len(self.rows)))


def solve(left: fmpq_mat, right: fmpq_mat) -> fmpq_mat:
    """The X with left X = right. Raises ZeroDivisionError if the square `left` is singular."""
    if isinstance(left, fmpq_mat) and isinstance(right, fmpq_mat):
        return left.solve(right)
    size = left.nrows()
    rows = matrix([u + v for u, v in zip(left.tolist(), right.tolist())]).rref()[0].tolist()
    if not rows[-1][size - 1]:
        raise ZeroDivisionError
    return matrix([row[size:] for row in rows])


def echelon(rows: Sequence[Vector]) -> tuple[list[list[Q]], list[int]]:
    """The nonzero rows of the reduced echelon form, and their pivot columns."""
    tick()
    reduced, nonzero = matrix(rows).rref()
    top = reduced.tolist()[:nonzero]
    return top, [next(j for j, x in enumerate(row) if x) for row in top]


def solution(rows: Sequence[Vector], values: Vector) -> list[Q]:
    """Some x with rows . x = values, for a system that has one."""
    reduced, pivots = echelon([[*row, value] for row, value in zip(rows, values)])
    x = [ZERO] * len(rows[0])
    for row, pivot in zip(reduced, pivots):
        x[pivot] = row[-1]
    return x
