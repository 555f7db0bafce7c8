"""The options that every long job takes."""

from contextlib import AbstractContextManager
from numbers import Real

from shatter import _limits
from shatter._errors import InvalidInput
from shatter._formula.scalars import whole_number
from shatter._runtime.budget import budget


def read_timeout(timeout: object) -> float | None:
    if timeout is not None and not (isinstance(timeout, Real) and float(timeout) >= 0):
        raise InvalidInput("timeout must be a number of seconds, zero or more")
    return None if timeout is None else float(timeout)


def limited(timeout: object, jobs: object) -> AbstractContextManager[object]:
    return budget(
        read_timeout(timeout),
        None if jobs is None else whole_number("jobs", jobs, 1, _limits.JOBS),
    )


def read_seed(seed: object) -> int:
    return whole_number("seed", seed, -(2**64), 2**64)
