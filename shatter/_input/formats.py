"""Points from a file: an array, JSON, typed text or a table."""

import re
from pathlib import Path

from shatter import _limits
from shatter._errors import InvalidInput
from shatter._exact.numbers import Points
from shatter._formula.decimals import composed, plain
from shatter._input.selection import Column, Selection
from shatter._input.tables.columns import columns_named
from shatter._input.tables.frames import points_of, split_labels
from shatter._input.tables.numbers import parse_table
from shatter._input.tables.sources import Text, parse_json, read_source, suffix_of, uncommented
from shatter._input.typed import parse_points

# How a file starts: as JSON, with a point in brackets, or with a cell such as (1+sqrt(5))/2.
JSON_START = re.compile(r'\s*[\[{][\s\[{]*"')
POINT_START = re.compile(r"\s*[(\[{][\s(\[{]*([-+.0-9√]|(sqrt|cbrt|cos|sin|tan)\()")
CELL_START = re.compile(r"\s*\([^,;\n]*\)[*/^]")


def from_file(path: str | Path, dim: int | None, selection: Selection) -> Points:
    source = read_source(path, _limits.SEPARATORS, "separators")
    if not isinstance(source, Text):
        return points_of(source, selection)
    tabular = suffix_of(path) in (".csv", ".tsv")
    if not tabular and JSON_START.match(source):
        return points_of(parse_json(source), selection)
    text = uncommented(_with_headings(plain(source), [*selection.columns, *selection.drop]))
    if POINT_START.match(text) and not (tabular and CELL_START.match(text)):
        typed = parse_points(text, dim)
        return points_of(typed, selection) if selection.is_given() else typed
    points, _ = parse_table(text, dim, None, selection)
    is_one_row = "\n" not in text.strip() and len(points[0]) > 1
    if tabular or selection.is_given() or not is_one_row or dim not in (None, 1):
        return points
    if dim is None:
        raise InvalidInput(
            "one row of numbers may be one point, or points on the line; "
            "put each point in parentheses, or give the class a dim"
        )
    return parse_points(text, dim)


def labeled_from_file(
    path: str | Path, label: Column, selection: Selection
) -> tuple[Points, list[str]]:
    """The points, and the value of each in the column of labels."""
    source = read_source(path, _limits.SEPARATORS, "separators")
    if not isinstance(source, Text):
        return split_labels(source, label, selection)
    text = _with_headings(plain(source), [label, *selection.columns, *selection.drop])
    return parse_table(uncommented(text), None, label, selection)


def _with_headings(text: str, columns: list[Column]) -> str:
    """numpy.savetxt writes the headings as the last comment above the numbers."""
    name, text = (
        next((column for column in columns if isinstance(column, str)), None),
        composed(text),
    )
    top = re.match(r"(?:#[^\r\n]*[\r\n]+)*(#)([^\r\n]*)[\r\n]+([^#][^\r\n]*)", text)
    if top and name:
        comment, first_row = (re.split(r'[\s,;|"]+', line) for line in top.group(2, 3))
        only_in_comment = columns_named(name, comment) and not columns_named(name, first_row)
        if only_in_comment and re.search(r"(?<![\w.])[0-9]", top[3]):
            text = text[: top.start(1)] + text[top.end(1) :]
    return text
