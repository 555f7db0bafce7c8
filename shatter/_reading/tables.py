"""Tables of numbers as spreadsheets save them, with one point in each row."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from shatter import _limits
from shatter._errors import InvalidInput, quoted
from shatter._exact.numbers import Point
from shatter._reading.scalars import NOT_FINITE, parse_number, plain

# A cell that was meant as a value, even if it is a faulty one, must never pass for a heading.
MISSING = r"#?n/?a|null|none|#[^\s!?]{1,9}[!?]"
VALUE = re.compile(
    rf"[-+(\[$€£\ufffd'.,/ ]*\d[-+\d.,/e%)\] ]*|{NOT_FINITE.pattern}|{MISSING}", re.IGNORECASE
)
COMMENT = re.compile(rf"(?!\s*(?:{MISSING})|#[,;\t])\s*#", re.IGNORECASE)
GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
NOT_COORDINATES = {"id", "index", "label", "class", "name", "point", "row", "no", "no.", "#"}


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]

    def has_values(self) -> bool:
        return any(VALUE.fullmatch(cell) for cell in self.cells)


def parse_table(text: str, dim: int | None) -> list[Point]:
    """`dim` is the class's dimension, if any. It only decides what "0,5" under one heading is.

    >>> parse_table("Survey\\n\\nx;y\\n0,5;1\\n2;-3\\n", None)
    [(1/2, 1), (2, -3)]
    """
    _limits.within(text.count("\n"), 10 * _limits.POINTS, "lines")
    lines = ["\n" if COMMENT.match(line) else line for line in io.StringIO(plain(text), None)]
    delimiter = _delimiter(lines)
    heading, rows = _split(_rows(lines, delimiter))
    if delimiter == "," and heading and _one_column_of_decimals(heading, rows, dim):
        delimiter = ";"
        heading, rows = _split(_rows(lines, delimiter))
    if not rows:
        raise InvalidInput("there is no row of numbers")
    columns = _columns(heading, rows)
    _limits.sample_within(len(rows), len(columns))
    _check_commas(rows, delimiter)
    return [_point(row, columns) for row in rows]


def _delimiter(lines: list[str]) -> str:
    """Only rows of values decide; a title may hold any punctuation."""
    bare = (re.sub(r'"[^"]*"', "0", line).strip(" \n") for line in lines)
    values = list(islice((line for line in bare if re.search(r"[0-9]", line)), 1000))
    sample = [line for line in values if not re.search(r"[^\W\deE]", line)] or values[-1:]
    for delimiter in "\t;|":
        if any(delimiter in line.strip() for line in sample) or (
            sample and all(delimiter in line for line in sample)
        ):
            return delimiter
    spaced = any(re.search(r"[0-9] +[-+.0-9]", line) for line in sample)
    return " " if spaced and not any("," in line for line in sample) else ","


def _rows(lines: list[str], delimiter: str) -> Iterator[_Row]:
    source = (line.strip() for line in lines) if delimiter == " " else lines
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            stripped = [cell.strip() for cell in cells]
            while stripped and not stripped[-1]:
                stripped.pop()
            if stripped:
                _limits.within(len(stripped), _limits.DIMENSION + 1, "columns")
                yield _Row(reader.line_num, stripped)
    except csv.Error as error:
        raise InvalidInput(f"line {reader.line_num}: {error}") from None


def _split(rows: Iterator[_Row]) -> tuple[_Row | None, list[_Row]]:
    """The last row of words above the values, and the values.

    A row of both is a faulty point, unless a row of words follows it: then it is part of a title.
    """
    heading = None
    mixed: list[_Row] = []
    for row in rows:
        if not (row.has_values() or _is_faulty_point(row, heading)):
            heading, mixed = row, []
            continue
        mixed.append(row)
        if len(mixed) > 10 or all(VALUE.fullmatch(cell) for cell in row.cells if cell):
            break
    values = list(islice(chain(mixed, rows), _limits.POINTS + 2))
    if heading is None and len(values) > 1 and _is_numbering(values[0].cells):
        return values[0], values[1:]
    return heading, values


def _is_faulty_point(row: _Row, above: _Row | None) -> bool:
    """Cells such as "2 cm" or "about 0.5" are no heading."""
    follows = above is not None and (above.line + 1, len(above.cells)) == (row.line, len(row.cells))
    number = r"(?<!\w)\d" if follows else r"^[-+.]?\d[\d.,]* ?\w{1,2}$"
    return all(re.search(number, cell) for cell in row.cells)


def _is_numbering(cells: list[str]) -> bool:
    """The heading ",0,1" that pandas writes above unnamed columns."""
    return cells == ["", *map(str, range(len(cells) - 1))]


def _one_column_of_decimals(heading: _Row, rows: list[_Row], dim: int | None) -> bool:
    pairs = [row.cells for row in rows if len(row.cells) > 1]
    if len(heading.cells) > 1 or not pairs or heading.line + 1 < rows[0].line:
        return False
    if not all(re.fullmatch(r"[-+]?[0-9]+,[0-9]+", ",".join(cells)) for cells in pairs):
        return False
    if dim is None:
        raise InvalidInput(
            f"line {rows[0].line}: under the one heading {quoted(heading.cells[0])}, "
            f"{quoted(','.join(pairs[0]))} may be two numbers or one with a decimal comma; "
            "give the class a dim, or each column a heading"
        )
    return dim == 1


def _columns(heading: _Row | None, rows: list[_Row]) -> Sequence[int]:
    """Which columns hold coordinates: all but an empty margin, and an unnamed row counter."""
    width = len(rows[0].cells)
    for row in rows:
        if len(row.cells) != width:
            raise InvalidInput(
                f"line {row.line} ends at column {len(row.cells)}, but line {rows[0].line} at "
                f"column {width}; every row must be one whole point"
            )
    start = min(next(j for j, cell in enumerate(row.cells) if cell) for row in rows)
    names = [cell.lower() for cell in heading.cells] if heading else []
    if heading is None or (
        len(names) != width and (len(names) == 1 or (len(names) > width and " " in "".join(names)))
    ):
        return range(start, width)  # there is at most a title
    if len(names) != width:
        hint = "; with decimal commas, separate the columns by semicolons" * (len(names) < width)
        raise InvalidInput(
            f"line {heading.line} names {len(names)} columns, but line {rows[0].line} ends at "
            f"column {width}{hint}"
        )
    counters = ([str(n + base) for n in range(len(rows))] for base in (0, 1))
    if not names[start] and [row.cells[start] for row in rows] in counters:
        start += 1
    for j in range(start, width):
        if not names[j] or names[j] in NOT_COORDINATES:
            raise InvalidInput(
                f"line {heading.line}: column {j + 1}, headed {quoted(heading.cells[j])}, does not "
                "look like a coordinate; remove it, or give it another name if it is one"
            )
    if sorted(names[start:]) == list("xyz"[: width - start]):
        return sorted(range(start, width), key=names.__getitem__)
    return range(start, width)


def _check_commas(rows: list[_Row], delimiter: str) -> None:
    """A comma within a value is a decimal comma, unless it could be grouping digits."""
    cells = [(row.line, cell) for row in rows for cell in row.cells if "," in cell]
    if not cells:
        return
    line, cell = cells[0]
    point = next((c for row in rows for c in row.cells if "." in c), None)
    if point is not None:
        raise InvalidInput(
            f"line {line}: {quoted(cell)} has a comma and {quoted(point)} a point; "
            "use one decimal mark, and do not group digits"
        )
    if delimiter != ";" and all(GROUPED.fullmatch(cell) for _, cell in cells):
        raise InvalidInput(
            f"line {line}: the comma in {quoted(cell)} may mark decimals or thousands; "
            "use a decimal point, or leave the comma out"
        )


def _point(row: _Row, columns: Sequence[int]) -> Point:
    point = []
    for j in columns:
        try:
            if not (cell := row.cells[j]):
                raise InvalidInput("the cell is empty")
            point.append(
                parse_number(
                    cell.replace(",", ".")
                    if cell.count(",") == 1 and VALUE.fullmatch(cell)
                    else cell
                )
            )
        except InvalidInput as error:
            raise type(error)(f"line {row.line}, column {j + 1}: {error}") from None
    return tuple(point)
