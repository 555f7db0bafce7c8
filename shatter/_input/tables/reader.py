"""The one reader of tables: from lines of text to rows of cells."""

import _csv
import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import module_from_spec
from typing import NamedTuple

from shatter import _limits
from shatter._errors import InvalidInput

# The csv module refuses very long cells, by a limit that the whole process shares. A student may
# write one, and must stop nobody else's grading. A second instance of the parser has its own limit.
_roomy = module_from_spec(_csv.__spec__)
_roomy.__loader__.exec_module(_roomy)  # type: ignore[union-attr]
_roomy.field_size_limit(_limits.FILE_BYTES)


class Row(NamedTuple):
    line: int
    cells: list[str]
    broken: bool = False  # by a stray quote, so that the cells are only a guess

    def is_apart_from(self, below: "Row") -> bool:
        """Is there an empty line between the two?"""
        return self.line + 1 < below.line

    def is_continued_by(self, below: "Row") -> bool:
        return self.line + 1 == below.line and len(self.cells) == len(below.cells)


def lines_of(text: str) -> list[str]:
    """Each with its own kind of line end. The parser of Python 3.10 would stop at a NUL."""
    return list(io.StringIO(text.replace("\0", "\ufffd"), newline=""))


def split_rows(lines: Iterable[str], delimiter: str, widest: int, above: int = 0) -> Iterator[Row]:
    """The rows of data: without padding, empty rows, or empty cells at the end of a row.

    `above` is the number of lines that the file has before these.
    """
    for line, padded in _padded_rows(lines, delimiter, above):
        cells = [*map(str.strip, padded)]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            _limits.within(len(cells), widest, "columns")
            yield Row(line, cells)


def _padded_rows(
    lines: Iterable[str], delimiter: str, above: int
) -> Iterator[tuple[int, list[str]]]:
    """Each with the number of its last line. Short lines without quotes need no parser."""
    longest, can_look_ahead = csv.field_size_limit(), isinstance(lines, list) and delimiter != " "
    if can_look_ahead and all('"' not in line and len(line) <= longest for line in lines):
        yield from enumerate((line.split(delimiter) for line in lines), above + 1)
        return
    source = (line.strip() + "\n" for line in lines) if delimiter == " " else lines
    parser = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    try:
        for padded in parser:
            yield above + parser.line_num, padded
    except csv.Error as error:
        raise InvalidInput(f"line {above + parser.line_num}: {error}") from None


def records(lines: list[str], delimiter: str, start: int = 0, trim: bool = True) -> Iterator[Row]:
    """Every row from lines[start] on, with all its cells. A stray quote spoils no other row."""
    while start < len(lines):
        above, rest = start, map(lines.__getitem__, range(start, len(lines)))
        parser = _roomy.reader(rest, delimiter=delimiter, skipinitialspace=trim, strict=True)
        try:
            for cells in parser:
                yield Row(start + 1, cells)
                start = above + parser.line_num
        except _roomy.Error:
            yield Row(start + 1, lines[start].replace('"', "").split(delimiter), broken=True)
            start += 1


def margin(rows: Iterable[Row]) -> int:
    """The number of empty columns on the left."""
    starts = (0 if r.cells[0] else next(j for j, c in enumerate(r.cells) if c) for r in rows)
    return min(starts, default=0)


def counts_rows(rows: Sequence[Row], column: int = 0) -> bool:
    """Does the column count the rows, from 0 or from 1?"""
    return any(
        all(row.cells[column] == str(n) for n, row in enumerate(rows, first)) for first in (0, 1)
    )


def check_width(row: Row, model: Row, rule: str) -> None:
    if len(row.cells) != len(model.cells):
        raise InvalidInput(
            f"line {row.line} ends at column {len(row.cells)}, but line {model.line} at column "
            f"{len(model.cells)}; every row must {rule}"
        )
