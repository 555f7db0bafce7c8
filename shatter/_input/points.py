"""Points from any source: text, a named set, a file, nested sequences or an array."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from shatter import _limits
from shatter._errors import InvalidInput, quoted
from shatter._exact.numbers import Points, together
from shatter._formula.decimals import NOT_FINITE
from shatter._input.named import CALL, named_set
from shatter._input.nested import from_nested
from shatter._input.plain import PlainTable
from shatter._input.selection import EVERYTHING, Selection, read_column
from shatter._input.typed import parse_points
from shatter._runtime.files import STANDARD_INPUT
from shatter._runtime.warnings import reading

SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".dat", ".data", ".json", ".npy", ".xlsx"),
    *(".parquet", ".arff", ".libsvm", ".svm", ".svmlight", ".gz", ".bz2", ".xz"),
)


def read_points(
    source: object, dim: int | None, folder: Path | None = None, selection: Selection = EVERYTHING
) -> Points:
    """`dim` is the class's dimension, if it has one. A relative path starts from `folder`."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _is_path(source)):
        from shatter._input.formats import from_file

        name = os.fspath(source)
        path = folder / name if folder else name
        with reading("standard input" if path == STANDARD_INPUT else name):
            return _checked(from_file(path, dim, selection))
    with reading("points"):
        if isinstance(source, str):
            source = typed_points(source, dim)
            if not selection.is_given():
                return source
        if _is_written_out(source) and not selection.is_given():
            return _checked(from_nested(source))
        from shatter._input.tables.frames import points_of

        return _checked(points_of(source, selection))


def typed_points(text: str, dim: int | None) -> Points:
    """A named set, or a list of points. It is never the name of a file."""
    call = CALL.fullmatch(text)
    return _checked(named_set(*call.groups()) if call else parse_points(text, dim))


def read_labeled(source: object, label: object, selection: Selection) -> tuple[Points, list[str]]:
    """Points, and a value for each. `label` names or numbers their column, or holds the values."""
    from shatter._input.formats import labeled_from_file
    from shatter._input.tables.columns import label_values
    from shatter._input.tables.frames import split_labels

    if (column := read_column(label)) is None:
        points = read_points(source, None, None, selection)
        return points, label_values(label, len(points))
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _is_path(source)):
        name = os.fspath(source)
        with reading("standard input" if name == STANDARD_INPUT else name):
            points, values = labeled_from_file(name, column, selection)
            return _checked(points), values
    if isinstance(source, str):
        raise InvalidInput(
            f"label names a column, but {quoted(source)} is no file; for typed points use labels"
        )
    with reading("points"):
        points, values = split_labels(source, column, selection)
        return _checked(points), values


def _is_written_out(source: object) -> bool:
    """A list of points says what each coordinate is. A table may have other columns."""
    return isinstance(source, list | tuple) and not (source and isinstance(source[0], Mapping))


def from_bits(source: object) -> object:
    """Corners of the cube that are typed as 110 101, as lists. Anything else stays as it is."""
    words = re.findall(r"[^\s,;{}]+", source) if isinstance(source, str) else []
    are_bits = words and all(re.fullmatch("[01]{2,}", word) for word in words)
    return [*map(list, words)] if are_bits else source


def _is_path(text: str) -> bool:
    """Decided by the text alone, so that no stray file changes what typed points mean."""
    if text == STANDARD_INPUT or (text.lower().endswith(SUFFIXES) and "\0" not in text):
        return True
    looks_like_path = re.fullmatch(r"(\.{0,2}[/\\]|[^\W\d])[^,;()\[\]{}\n\0]*", text)
    is_number = NOT_FINITE.fullmatch(text.partition(" ")[0]) or re.match(r"(pi|π)\b(?![._-])", text)
    return bool(looks_like_path) and not is_number


def _checked(points: Points) -> Points:
    if isinstance(points, PlainTable):  # whose rows are rational, and of one length
        _limits.sample_within(len(points), len(points[0]))
        return points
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
    return together(points)
