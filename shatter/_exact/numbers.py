"""Exact numbers: vectors of them, and how they are shown.

A number is a `Q`, or else an irrational that acts like one (algebraic.py). That module is loaded
only when one is read.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Protocol, cast

from flint import fmpq, fmpz

Q = fmpq
Vector = Sequence[Q]
Point = tuple[Q, ...]
Points = Sequence[Point]

ZERO, ONE = Q(0), Q(1)


class Irrational(Protocol):
    """What an irrational can do beyond acting like a `Q`."""

    def near(self, bits: int) -> Q: ...
    def in_one_field(self, points: Points) -> list[Point]: ...


def is_rational(x: Q) -> bool:
    return type(x) is Q


def all_rational(rows: Iterable[Vector]) -> bool:
    return all(type(x) is Q for row in rows for x in row)


def together(points: Points) -> list[Point]:
    """The same points, with any irrationals among them in one field."""
    irrationals = [cast(Irrational, x) for point in points for x in point if type(x) is not Q]
    return irrationals[0].in_one_field(points) if irrationals else [*points]


def nearly(x: Q, bits: int = 128) -> Q:
    """x itself if it is rational, and otherwise a fraction with a relative error below 2^-bits."""
    return x if type(x) is Q else cast(Irrational, x).near(bits + 1)


def show(x: Q) -> str:
    """The exact value: a decimal if it has one that is about as short as the fraction.

    >>> [show(x) for x in (Q(3), Q(-1, 10), Q(1, 3), Q(1, 1024))]
    ['3', '-0.1', '1/3', '1/1024']
    """
    if type(x) is not Q:
        return str(x)
    # Python's integers print faster than flint's, but refuse to print long ones.
    p, q = (int(x.p), int(x.q)) if x.height_bits() < 500 else cast("tuple[int, int]", (x.p, x.q))
    if q == 1:
        return str(p)
    below, places, factor = _denominator(q)
    fraction = f"{p!s}/{below}"
    if not places:
        return fraction
    digits = str(abs(p) * factor).zfill(places + 1)
    decimal = f"{'-' if p < 0 else ''}{digits[:-places]}.{digits[-places:]}"
    return decimal if len(decimal) <= len(fraction) + 2 else fraction


@lru_cache(maxsize=1024, typed=True)  # a table of decimals has few denominators
def _denominator(q: int) -> tuple[str, int, int]:
    """Its digits; the least n such that it divides 10^n, or else 0; and the quotient."""
    factor, inexact = divmod(fmpz(10) ** q.bit_length(), q)
    digits = str(factor)
    zeros = len(digits) - len(digits.rstrip("0"))
    places = 0 if inexact else q.bit_length() - zeros
    return str(q), places, type(q)(factor // fmpz(10) ** zeros)


def show_point(point: Vector) -> str:
    return show(point[0]) if len(point) == 1 else f"({', '.join(map(show, point))})"


def show_points(points: Points) -> list[list[str]]:
    return [[*map(show, point)] for point in points]


def as_point(values: Iterable[int]) -> Point:
    return tuple(Q(value) for value in values)


def as_fraction(x: Q) -> Fraction:
    return Fraction(int(x.p), int(x.q))


def as_float(x: Q) -> float:
    """The nearest float, or for an irrational that of a fraction far nearer than any float.

    Raises OverflowError if there is none.
    """
    x = nearly(x)
    return int(x.p) / int(x.q)


def from_float(x: float) -> Q:
    """The binary value of a finite float that a solver proposed."""
    return Q(*x.as_integer_ratio())


def dot(u: Vector, v: Vector) -> Q:
    return sum([a * b for a, b in zip(u, v)], ZERO)


def minus(u: Vector, v: Vector) -> list[Q]:
    return [a - b for a, b in zip(u, v)]


def largest(values: Iterable[Q]) -> Q:
    """The greatest absolute value, or 1 if all are zero: a safe number to divide by."""
    return max(map(abs, values), default=ZERO) or ONE


def mean(points: Sequence[Vector]) -> list[Q]:
    return [sum(column, ZERO) / len(points) for column in zip(*points)]
