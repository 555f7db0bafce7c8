"""Assertions that fail with the counterexample. An undecided question fails too."""

from shatter._api import Class, check, vc
from shatter._errors import InvalidInput, quoted
from shatter._results.wording import (
    ROOM_IN_A_FAILURE,
    bounds_in_words,
    points_in_words,
    reason_in_words,
)


def assert_shatters(cls: Class, points: object, *, timeout: float | None = None) -> None:
    """Fail with an impossible labeling, unless the class shatters the points.

    >>> assert_shatters("intervals", "1, 2, 3")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    AssertionError: intervals does not shatter 1, 2, 3: +-+ is impossible, because point 2 ...
    """
    __tracebackhide__ = True
    _assert_verdict(cls, points, "shattered", timeout)


def assert_not_shatters(cls: Class, points: object, *, timeout: float | None = None) -> None:
    __tracebackhide__ = True
    _assert_verdict(cls, points, "not shattered", timeout)


def _assert_verdict(cls: Class, points: object, verdict: str, timeout: float | None) -> None:
    __tracebackhide__ = True
    result = check(cls, points, timeout=timeout)
    if result.verdict != verdict:
        verb = {"shattered": "shatters", "unknown": "may or may not shatter"}
        raise AssertionError(
            f"{result.expression or cls} {verb.get(result.verdict, 'does not shatter')} "
            f"{points_in_words(result.points, ROOM_IN_A_FAILURE)}: {reason_in_words(result)}"
        )


def assert_vc(cls: Class, d: float | str, *, timeout: float | None = None) -> None:
    """Both bounds are proved to be `d`, which is a whole number, "inf" or `math.inf`."""
    __tracebackhide__ = True
    if isinstance(d, str) and d != "inf":
        raise InvalidInput(f'd must be a number or "inf", not {quoted(d)}')
    result = vc(cls, timeout=timeout)
    lower, upper = result._span()
    if lower == upper == float(d):
        return
    if lower > float(d):
        why = f"it shatters {points_in_words(result.points, ROOM_IN_A_FAILURE)}"
    else:
        why = f"{result.argument if upper < float(d) else result.reason}"
    claim = f"is not proved to be {d}" if lower <= float(d) <= upper else f"is not {d}"
    raise AssertionError(
        f"the VC dimension of {result.expression or cls} {claim}; "
        f"it is {bounds_in_words(result)}: {why}"
    )
