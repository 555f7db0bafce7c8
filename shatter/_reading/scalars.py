"""One exact number, from text or from a Python value."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from math import isfinite
from numbers import Integral, Rational

from flint import fmpz

from shatter import _limits
from shatter._errors import InvalidInput, LimitExceeded, quoted
from shatter._exact.numbers import Q

# Minus signs and dashes, the fraction slash, odd spaces, and full-width forms.
PLAIN = str.maketrans(
    dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014\ufe63", "-")
    | dict.fromkeys("\u2044\u2215", "/")
    | dict.fromkeys("\u00a0\u2009\u202f\u3000", " ")
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
)
INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")

_DECIMAL = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
NUMBER = re.compile(rf"([-+]?{_DECIMAL})(?: */ *([-+]?{_DECIMAL}))?")
NOT_FINITE = re.compile(r"[-+]?(s?nan|inf|infinity|∞)", re.IGNORECASE)
_TOO_LONG = fmpz(10) ** (_limits.DIGITS + _limits.EXPONENT)


def plain(text: str) -> str:
    return text if text.isascii() else INVISIBLE.sub("", text).translate(PLAIN)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the place before the message of any bad input met inside."""
    try:
        yield
    except InvalidInput as error:
        raise type(error)(f"{place}: {error}") from None


def parse_number(text: str) -> Q:
    """An integer, a decimal or a fraction.

    >>> [parse_number(text) for text in ("0.1", "-1/3", "2.5e-3")]
    [1/10, -1/3, 1/400]
    """
    match = NUMBER.fullmatch(plain(text).strip())
    if match is None:
        if NOT_FINITE.fullmatch(plain(text).strip()):
            raise InvalidInput(f"{quoted(text)} is not a finite number")
        raise InvalidInput(f"{quoted(text)} is not a number; write it like 2, -0.5, 1/3 or 1e-9")
    if match[2] is None:
        return _decimal(match[1])
    if not (denominator := _decimal(match[2])):
        raise InvalidInput(f"{quoted(text)} divides by zero")
    return _decimal(match[1]) / denominator


def _decimal(text: str) -> Q:
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, decimals = mantissa.lstrip("+").partition(".")
    if len(whole.lstrip("-")) + len(decimals) > _limits.DIGITS:
        raise LimitExceeded(f"{quoted(text)} has more than {_limits.DIGITS:,} digits")
    if len(exponent) > 20 or abs(power := int(exponent or 0)) > _limits.EXPONENT:
        raise LimitExceeded(f"the exponent of {quoted(text)} is beyond +-{_limits.EXPONENT:,}")
    digits, power = fmpz(whole + decimals), power - len(decimals)
    return Q(digits * fmpz(10) ** power) if power >= 0 else Q(digits, fmpz(10) ** -power)


def read_number(value: object) -> Q:
    """A float means the shortest decimal of its own width, so 0.1 is one tenth."""
    if isinstance(value, float):
        text = float.__repr__(value)
        return Q(*Decimal(text).as_integer_ratio()) if isfinite(value) else parse_number(text)
    if isinstance(value, str | Decimal):
        return parse_number(str(value))
    if isinstance(value, Q):
        return value
    if isinstance(value, Rational) and type(value).__name__ != "timedelta64":
        exact = Q(int(value.numerator), int(value.denominator))
        if max(abs(exact.p), exact.q) > _TOO_LONG:
            raise LimitExceeded(
                f"a number has more than {_limits.DIGITS + _limits.EXPONENT:,} digits"
            )
        return exact
    if type(value).__module__ == "numpy":
        import numpy as np

        if isinstance(value, np.floating):
            return parse_number(np.format_float_scientific(value, unique=True))
        if isinstance(value, np.bool_):
            return Q(int(value))
    raise InvalidInput(f"{quoted(value)} is not a number")


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        raise InvalidInput(f"{name} must be a whole number from {least:,} to {most:,}")
    return int(value)
