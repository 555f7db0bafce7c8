"""Exact numbers: integers, fractions, and any irrationals that act like them."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import lcm
from typing import Protocol, Union

from .budget import OBJECT, spend
from .syntax import TooLarge, require, unexpected

Number = Union[int, Fraction, "Irrational"]
Whole = Union[int, "Irrational"]  # a number whose denominator is 1
Ratio = tuple[Whole, int]  # over a positive denominator, and not always in lowest terms

MAX_DIGITS = 200_000
NUMBER = re.compile(r"(-?[0-9]+)(?:/([0-9]+)|\.([0-9]+))?")


class Irrational(Protocol):
    """What the rules ask of any other number. It pays for its own arithmetic."""

    denominator: int

    @property
    def numerator(self) -> "Irrational": ...
    def bit_length(self) -> int: ...
    def __hash__(self) -> int: ...
    def __add__(self, other: Number) -> Number: ...
    def __radd__(self, other: Number) -> Number: ...
    def __sub__(self, other: Number) -> Number: ...
    def __rsub__(self, other: Number) -> Number: ...
    def __mul__(self, other: Number) -> Number: ...
    def __rmul__(self, other: Number) -> Number: ...
    def __rtruediv__(self, other: Number) -> Number: ...
    def __mod__(self, period: int) -> Number: ...
    def __pow__(self, exponent: int) -> Number: ...
    def __neg__(self) -> Number: ...
    def __abs__(self) -> Number: ...
    def __lt__(self, other: Number) -> bool: ...
    def __le__(self, other: Number) -> bool: ...
    def __gt__(self, other: Number) -> bool: ...
    def __ge__(self, other: Number) -> bool: ...


def ratio(value: object) -> tuple[int, int]:
    """An integer, a fraction or a decimal, written as a string."""
    match = NUMBER.fullmatch(value) if isinstance(value, str) else None
    if match is None:
        raise unexpected(value, 'an exact number such as "-3", "1/3" or "0.1"')
    whole, denominator, decimals = match.groups("")
    if denominator:
        require(denominator.strip("0"), "a denominator is zero")
        return _integer(whole), _integer(denominator)
    return _integer(whole + decimals), 10 ** len(decimals)


def _integer(digits: str) -> int:
    if len(digits) < 600:  # int() refuses long strings
        return int(digits)
    if len(digits) > MAX_DIGITS:
        raise TooLarge(f"a number has more than {MAX_DIGITS:,} digits")
    spend(1, 4 * len(digits), 4 * len(digits))
    return int(Decimal(digits))


def rational(value: object) -> int | Fraction:
    top, bottom = ratio(value)
    spend(OBJECT)
    return top if str(value).lstrip("-").isdigit() else Fraction(top, bottom)


def bits(x: Number) -> int:
    return x.numerator.bit_length() + x.denominator.bit_length()


def longest(numbers: Iterable[Number]) -> int:
    return max(map(bits, numbers), default=0)


def plus(a: Number, b: Number) -> Number:
    """A sum that is paid for. Fractions are added by multiplying."""
    spend(2, bits(a) + bits(b), a.denominator.bit_length() + b.denominator.bit_length())
    return a + b


def times(a: Number, b: Number) -> Number:
    """A product that is paid for."""
    spend(2, bits(a), bits(b))
    return a * b


def cleared(ratios: Sequence[Ratio]) -> tuple[list[Number], int]:
    """The numerators, once they are all over one denominator; and that denominator."""
    denominators, common = {bottom for _, bottom in ratios}, 1
    for bottom in denominators - {1}:
        spend(3, common.bit_length(), bottom.bit_length())  # here, and for its quotient
        common = lcm(common, bottom)
    if common == 1:
        return [top for top, _ in ratios], 1
    spend(len(ratios), common.bit_length(), max([top.bit_length() for top, _ in ratios]))
    return [top * (common // bottom) for top, bottom in ratios], common


def over_one(numbers: Iterable[Number]) -> tuple[list[Number], int]:
    """`cleared`, for numbers that have been worked out."""
    return cleared([(x.numerator, x.denominator) for x in numbers])
