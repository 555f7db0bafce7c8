"""Points from any source: text, a named set, a file, nested sequences or an array."""

import io
import json
import os
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from shatter import _limits
from shatter._errors import InvalidInput, LimitExceeded, quoted
from shatter._exact.numbers import Point
from shatter._reading.files import STANDARD_INPUT, read_bytes, read_text
from shatter._reading.named import CALL, named_set
from shatter._reading.scalars import NOT_FINITE, located, plain, read_number
from shatter._reading.typed import parse_points

SUFFIXES = (".csv", ".tsv", ".json", ".npy", ".txt", ".dat")


def read_points(source: object, dim: int | None, folder: Path | None = None) -> list[Point]:
    """`dim` is the class's dimension, if it has one. A relative path starts from `folder`."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _is_path(source)):
        name = os.fspath(source)
        path = folder / name if folder else name
        with located("standard input" if path == STANDARD_INPUT else name):
            return _checked(_from_file(path, dim))
    with located("points"):
        if not isinstance(source, str):
            return _checked(_from_nested(source))
        call = CALL.fullmatch(source)
        return _checked(named_set(*call.groups()) if call else parse_points(source, dim))


def _is_path(text: str) -> bool:
    """Decided by the text alone, so that no stray file changes what typed points mean."""
    if text == STANDARD_INPUT or (text.lower().endswith(SUFFIXES) and "\0" not in text):
        return True
    looks_like_path = re.fullmatch(r"(\.{0,2}[/\\]|[^\W\d])[^,;()\[\]{}\n\0]*", text)
    return bool(looks_like_path) and not NOT_FINITE.fullmatch(text.partition(" ")[0])


def _checked(points: list[Point]) -> list[Point]:
    if not points:
        raise InvalidInput('there are no points; write them like "(0,0) (1,0)"')
    for n, point in enumerate(points, 1):
        if not point:
            raise InvalidInput(f"point {n} has no coordinates")
        if len(point) != len(points[0]):
            raise InvalidInput(
                f"point {n} has dimension {len(point)}, but point 1 has dimension {len(points[0])}"
            )
    _limits.sample_within(len(points), len(points[0]))
    return points


def _from_file(path: str | Path, dim: int | None) -> list[Point]:
    suffix = Path(path).suffix.lower()
    if suffix == ".npy":
        return _from_nested(_array(read_bytes(path)))
    text = read_text(path)
    if suffix == ".json" or (suffix not in (".csv", ".tsv") and re.match(r'[\s\[{]+"', text)):
        return _from_nested(_json(text))
    if re.match(r"[\s(\[{]*[(\[{]\s*[-+.0-9]", plain(text[:1000])):
        return parse_points(text, dim)
    from shatter._reading.tables import parse_table

    return parse_table(text, dim)


def _array(data: bytes) -> object:
    import numpy as np

    try:
        return np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)
    except Exception as error:  # numpy reports a damaged header in many ways
        raise InvalidInput(f"this is not a .npy array of numbers: {error}") from None


def _json(text: str) -> object:
    """A list of points, or an object with one under "points", as results and certificates are."""
    try:
        value = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except ValueError as error:
        raise InvalidInput(f"this is not JSON: {error}") from None
    except RecursionError:
        raise LimitExceeded(f"brackets are nested more than {_limits.NESTING} deep") from None
    return value["points"] if isinstance(value, dict) and "points" in value else value


def _items(value: Any, limit: int, what: str) -> list[Any] | None:
    """The entries of a sequence or an array, or None for anything else."""
    if not isinstance(value, list | tuple):
        if hasattr(value, "__array__") and not hasattr(value, "flags"):
            value = value.__array__()  # a data frame would yield its column names
        value = getattr(value, "A", value)  # a numpy matrix would yield matrices without end
        scalar = isinstance(value, str | bytes | Mapping) or getattr(value, "ndim", 1) == 0
        if scalar or not isinstance(value, Iterable):
            return None
    items = list(islice(value, limit + 1))
    _limits.within(len(items), limit, what)
    return items


def _from_nested(source: object) -> list[Point]:
    rows = _items(source, _limits.POINTS, "points")
    if rows is None:
        raise InvalidInput(
            f"expected a list of points, like [[0, 0], [1, 0]], not {quoted(source)}"
        )
    points = []
    for n, row in enumerate(rows, 1):
        point = []
        try:
            values = _items(row, _limits.DIMENSION, "coordinates in a point")
            _limits.sample_within(len(rows), len(values or ()))
            for value in [row] if values is None else values:
                point.append(read_number(value))
        except InvalidInput as error:
            raise type(error)(f"point {n}, coordinate {len(point) + 1}: {error}") from None
        points.append(tuple(point))
    return points
