"""Tables of numbers as spreadsheets save them, with one point in each row."""

import re
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from itertools import islice

from shatter import _limits
from shatter._errors import InvalidInput, located, quoted
from shatter._exact.numbers import Points
from shatter._formula.scalars import parse_number
from shatter._input.plain import table_of_texts
from shatter._input.selection import EVERYTHING, Column, Selection
from shatter._input.tables import delimiters
from shatter._input.tables.columns import chosen_columns, column_index, label_value
from shatter._input.tables.coordinates import (
    coordinate_columns,
    in_axis_order,
    refuse_text,
)
from shatter._input.tables.headings import VALUE, heading_and_points, with_corner
from shatter._input.tables.reader import Row, check_width, lines_of, margin, split_rows
from shatter._input.tables.totals import note_column_numbers, note_doubtful_rows, without_totals

GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
Place = Callable[[int, int], str]  # names a cell, by the indices of its row and its column


def parse_table(
    text: str, dim: int | None, label: Column | None = None, selection: Selection = EVERYTHING
) -> tuple[Points, list[str]]:
    """The points, and the value of each in the column of labels, if there is one.

    `dim` is the class's dimension, if any. It only decides what "0,5" under one heading is.

    >>> parse_table("Survey\\n\\nx;y\\n0,5;1\\n2;-3\\n", None)
    ([(1/2, 1), (2, -3)], [])
    >>> parse_table("x;kind\\n0,5;cat\\n2;dog\\n", None, "kind")
    ([(1/2,), (2,)], ['cat', 'dog'])
    """
    delimiter, heading, rows = _split(_lines(text), dim, label, selection)
    names = heading.cells if heading else []
    width = len(names) or len(rows[0].cells)
    own = None if label is None else column_index(label, names or [""] * width)

    def row_place(n: int) -> str:
        return f"line {rows[n].line}" if own is None else f"row {n + 1} (line {rows[n].line})"

    def place(n: int, j: int) -> str:
        name = f" ({quoted(names[j])})" if names and own is not None else ""
        return f"{row_place(n)}, column {j + 1}{name}"

    rows = rows[: without_totals([row.cells for row in rows], own, row_place)]
    _check_widths(heading, rows)
    columns, cells = _columns(heading, rows, own, selection), [row.cells for row in rows]
    refuse_text(names, cells, columns, selection, place)
    points = _points(rows, columns, delimiter, place)
    note_doubtful_rows(cells, columns, row_place)
    if not heading and own is None:
        note_column_numbers(cells, row_place)
    return points, [] if own is None else _labels(rows, own, place)


def _split(
    lines: list[str], dim: int | None, label: Column | None, selection: Selection
) -> tuple[str, Row | None, list[Row]]:
    """The delimiter, the row of headings if there is one, and the rows below it."""
    delimiter = delimiters.by_numbers(lines) if label is None else delimiters.by_last_lines(lines)
    rows = with_corner(_rows(lines, delimiter), lines, delimiter, label, selection)
    heading, rows = heading_and_points(rows, label, selection, spaced=delimiter == " ")
    is_all_numbers = label is None and not selection.is_given()
    if is_all_numbers and delimiter == "," and heading and _has_decimal_commas(heading, rows, dim):
        delimiter = ";"
        heading, rows = heading_and_points(_rows(lines, delimiter), None, selection, spaced=False)
    if not rows:
        raise InvalidInput("there is no row of numbers")
    if label is None and heading and len(heading.cells) == 1 < len(rows[0].cells):
        heading = None  # it is a title
    if not is_all_numbers and delimiter != " ":
        # A row that ends early has empty cells, which are reported by name or are not wanted.
        models = [heading] if heading else rows if selection.is_given() else rows[:2]
        width = max(len(row.cells) for row in models)
        for row in rows:
            row.cells.extend([""] * (width - len(row.cells)))
    return delimiter, heading, rows


def _columns(
    heading: Row | None, rows: list[Row], own: int | None, selection: Selection
) -> list[int]:
    """Those of the coordinates. An empty margin on the left has none."""
    names, cells = heading.cells if heading else [], [row.cells for row in rows]
    offered = chosen_columns(selection, names or [""] * len(cells[0]), own)
    if selection.columns:
        return offered
    start = margin([heading, *rows] if heading and own is not None else rows)
    if not (offered := [j for j in offered if j >= start]):
        raise InvalidInput("there is no column of numbers beside the labels")
    with located(f"line {heading.line}") if heading else nullcontext():
        return in_axis_order(coordinate_columns(names, cells, offered, selection), names)


def _labels(rows: list[Row], own: int, place: Place) -> list[str]:
    values = []
    for n, row in enumerate(rows):
        try:
            values.append(label_value(row.cells[own]))
        except InvalidInput as error:
            raise type(error)(f"{place(n, own)}: {error}") from None
    return values


def _lines(text: str) -> list[str]:
    lines = lines_of(text)
    _limits.within(max(map(len, lines), default=0), _limits.LINE_LENGTH, "characters in a line")
    return lines


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    return list(islice(split_rows(lines, delimiter, _limits.COLUMNS), 2 * _limits.POINTS))


def _check_widths(heading: Row | None, rows: list[Row]) -> None:
    _limits.sample_within(len(rows), 1)
    for row in rows:
        check_width(row, rows[0], "be one whole point")
    if heading and (named := len(heading.cells)) != (width := len(rows[0].cells)):
        hint = "; with decimal commas, separate the columns by semicolons" * (named < width)
        hint += ", and if the first column names the rows, give --drop 1" * (named + 1 == width)
        raise InvalidInput(
            f"line {heading.line} names {named} columns, but line {rows[0].line} ends at "
            f"column {width}{hint}"
        )


def _has_decimal_commas(heading: Row, rows: list[Row], dim: int | None) -> bool:
    """Is this one column, whose numbers were split at their commas?"""
    if len(heading.cells) > 1:
        return False
    pairs = [",".join(row.cells) for row in rows if len(row.cells) > 1]
    if not pairs or heading.is_apart_from(rows[0]):
        return False
    if not all(re.fullmatch(r"[-+]?[0-9]+,[0-9]+", pair) for pair in pairs):
        return False
    if dim is None:
        raise InvalidInput(
            f"line {rows[0].line}: under the one heading {quoted(heading.cells[0])}, "
            f"{quoted(pairs[0])} may be two numbers or one with a decimal comma; "
            "give the class a dim, or each column a heading"
        )
    return dim == 1


def _check_commas(rows: list[Row], columns: Sequence[int], delimiter: str) -> None:
    """A comma within a value is a decimal comma, unless it could be grouping digits."""
    cells = [(row.line, cell) for row in rows for j in columns if "," in (cell := row.cells[j])]
    if not (with_comma := [(line, cell) for line, cell in cells if VALUE.fullmatch(cell)]):
        return
    line, cell = with_comma[0]
    with_point = next((row.cells[j] for row in rows for j in columns if "." in row.cells[j]), None)
    if with_point:
        raise InvalidInput(
            f"line {line}: {quoted(cell)} has a comma and {quoted(with_point)} a point; "
            "use one decimal mark, and do not group digits"
        )
    if delimiter != ";" and all(GROUPED.fullmatch(cell) for _, cell in with_comma):
        raise InvalidInput(
            f"line {line}: the comma in {quoted(cell)} may mark decimals or thousands; "
            "use a decimal point, or leave the comma out"
        )


def _points(rows: list[Row], columns: Sequence[int], delimiter: str, place: Place) -> Points:
    _limits.sample_within(len(rows), len(columns))
    if table := table_of_texts([[*map(row.cells.__getitem__, columns)] for row in rows]):
        return table
    if any("," in "".join(row.cells) for row in rows):
        _check_commas(rows, columns, delimiter)
    points = []
    for n, row in enumerate(rows):
        point = []
        for j in columns:
            try:
                if not (cell := row.cells[j]):
                    raise InvalidInput("the cell is empty")
                if "," in cell and cell.count(",") == 1 and VALUE.fullmatch(cell):
                    cell = cell.replace(",", ".")
                point.append(parse_number(cell))
            except InvalidInput as error:
                raise type(error)(f"{place(n, j)}: {error}") from None
        points.append(tuple(point))
    return points
