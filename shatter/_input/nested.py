"""Points from nested sequences and arrays."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, cast

from shatter import _limits
from shatter._errors import InvalidInput, quoted
from shatter._exact.numbers import Point
from shatter._formula.scalars import read_number


def _holds_python_numbers(value: object) -> bool:
    """Is it a plain array that turns into lists with no loss, far faster than it is iterated?"""
    array: Any = value
    is_plain = type(array).__name__ == "ndarray" and array.ndim > 0
    return is_plain and array.size <= _limits.COORDINATES and array.dtype.char in "dlq"


def items(value: object, limit: int, what: str) -> list[object] | None:
    """The entries of a sequence or an array, or None for anything else."""
    if _holds_python_numbers(value):
        value = cast(Any, value)[: limit + 1].tolist()
    if not isinstance(value, (list, tuple)):
        if hasattr(value, "__array__") and not hasattr(value, "strides"):
            value = value.__array__()  # a data frame would yield its column names
        value = getattr(value, "A", value)  # a numpy matrix would yield matrices without end
        scalar = isinstance(value, str | bytes | Mapping) or getattr(value, "ndim", 1) == 0
        if scalar or not isinstance(value, Iterable):
            return None
    found = list(islice(value, limit + 1))
    _limits.within(len(found), limit, what)
    return found


def from_nested(source: object, names: Sequence[str] = ()) -> list[Point]:
    """`names` are those of the coordinates, for messages."""
    rows = items(source, _limits.POINTS, "points")
    if rows is None:
        raise InvalidInput(
            f"expected a list of points, like [[0, 0], [1, 0]], not {quoted(source)}"
        )
    points = []
    for n, row in enumerate(rows, 1):
        point = []
        try:
            values = items(row, _limits.DIMENSION, "coordinates in a point")
            _limits.within(len(rows) * len(values or ()), _limits.COORDINATES, "coordinates in all")
            for value in [row] if values is None else values:
                point.append(read_number(value))
        except InvalidInput as error:
            name = f" ({quoted(names[len(point)])})" if names else ""
            raise type(error)(f"point {n}, coordinate {len(point) + 1}{name}: {error}") from None
        points.append(tuple(point))
    return points
