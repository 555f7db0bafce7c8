"""One exact number, from text or from a Python value."""

import re
from decimal import Decimal
from numbers import Integral, Rational

from shatter._errors import InvalidInput, located, quoted
from shatter._exact.numbers import Q
from shatter._formula.decimals import NOT_FINITE, NUMBER, decimal, plain, within_digits

# What sets an expression apart from a range 1-2, an accountant's (3), or a recurring 0.1(6).
ARITHMETIC = re.compile(r"[√π^*²³·×]|pi\b|[a-z]\(")
SHORT_DECIMAL = re.compile(r"(-?[0-9]{1,50})(?:\.([0-9]{1,50}))?")
TENS = [10**places for places in range(51)]


def parse_number(text: str) -> Q:
    """An integer, a decimal, a fraction, or an expression with roots and cosines.

    >>> [parse_number(text) for text in ("0.1", "-1/3", "2.5e-3", "1/sqrt(2)")]
    [1/10, -1/3, 1/400, sqrt(2)/2]
    """
    if short := SHORT_DECIMAL.fullmatch(text):  # as nearly every cell of a large table is
        whole, decimals = short.groups("")
        return Q(int(whole + decimals), TENS[len(decimals)])
    match = NUMBER.fullmatch(plain(text).strip())
    if match is None:
        if NOT_FINITE.fullmatch(plain(text).strip()):
            raise InvalidInput(f"{quoted(text)} is not a finite number")
        if not ARITHMETIC.search(text):
            raise InvalidInput(
                f"{quoted(text)} is not a number; write it like 2, -0.5, 1/3, 1e-9 or sqrt(3)/2"
            )
        from shatter._formula.expressions import parse_constant

        with located(f"in {quoted(text)}"):
            return parse_constant(text)
    if match[2] is None:
        return decimal(match[1])
    if not (denominator := decimal(match[2])):
        raise InvalidInput(f"{quoted(text)} divides by zero")
    return decimal(match[1]) / denominator


def read_number(value: object) -> Q:
    """A float means the shortest decimal of its own width, so 0.1 is one tenth."""
    if isinstance(value, float):
        whole, point, decimals = (text := float.__repr__(value)).partition(".")
        if point and "e" not in decimals:
            return Q(int(whole + decimals), TENS[len(decimals)])
        return parse_number(text)
    if isinstance(value, str | Decimal):
        return parse_number(str(value))
    if isinstance(value, Q):
        return value
    if isinstance(value, Rational) and type(value).__name__ != "timedelta64":
        exact = Q(int(value.numerator), int(value.denominator))
        within_digits(exact.height_bits())
        return exact
    if type(value).__module__ == "numpy":
        import numpy as np

        if isinstance(value, np.floating):
            return parse_number(np.format_float_scientific(value, unique=True))
        if isinstance(value, np.bool_):
            return Q(int(value))
    raise InvalidInput(f"{quoted(value)} is not a number")


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    raise InvalidInput(f"{name} must be a whole number from {least:,} to {most:,}")
