"""Long tables of plain numbers, whose rows become exact points only when they are asked for.

To make a fraction of every cell, and then text of every fraction, takes longer than most jobs on
measured data do. Such a job may need only the text of most cells, or floats near them.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, overload

from shatter._exact.numbers import Point, show
from shatter._formula.scalars import read_number

if TYPE_CHECKING:
    from shatter._runtime.arrays import Floats

LONG = 1_000  # rows
# A cell that is certainly a number within the limits, and below 10^150.
PLAIN = r"[-+]?[0-9]{1,50}(?:\.[0-9]{0,50})?(?:[eE][-+]?[0-9]{1,2})?"
# One that `show` would write just so. A fraction can be shorter than a decimal only if that starts
# with many zeros, or if its digits are a multiple of 625.
DECIMALS = r"\.(?!0000)[0-9]+(?<!0)(?<![05]625|[16]875|[38]125|[49]375)"
SHOWN = rf"(?:-?[1-9][0-9]*(?:{DECIMALS})?|-?0{DECIMALS}|0)"


class PlainTable(Sequence[Point]):
    def __init__(self, rows: Sequence[Sequence[str | float]]) -> None:
        """The rows have one length. A cell is a `PLAIN` text, or a float below 10^150."""
        self.rows = rows
        self.points: list[Point | None] = [None] * len(rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Point]:
        return map(self.__getitem__, range(len(self.rows)))

    @overload
    def __getitem__(self, i: int) -> Point: ...
    @overload
    def __getitem__(self, i: slice) -> list[Point]: ...
    def __getitem__(self, i: int | slice) -> Point | list[Point]:
        if isinstance(i, slice):
            return [self[j] for j in range(len(self.rows))[i]]
        if (point := self.points[i]) is None:
            point = self.points[i] = tuple(map(read_number, self.rows[i]))
        return point

    def with_ones(self) -> "PlainTable":
        return PlainTable([[*row, 1] for row in self.rows])

    @cached_property
    def floats(self) -> "Floats":
        """The nearest to each number."""
        import numpy as np

        return np.array(self.rows, float)

    @cached_property
    def shown(self) -> list[list[str]]:
        """The same as `show_points` gives."""
        is_shown, rows = re.compile(f"{SHOWN}(?:,{SHOWN})*").fullmatch, []
        for row in self.rows:
            if not is_shown(",".join(texts := [*map(str, row)])):
                texts = [text if is_shown(text) else show(read_number(text)) for text in texts]
            rows.append(texts)
        return rows


def table_of_texts(rows: Sequence[Sequence[str]]) -> PlainTable | None:
    """None unless the table is long and plain. The rows have one length."""
    if len(rows) < LONG:
        return None
    is_plain = re.compile(f"{PLAIN}(?:,{PLAIN}){{{len(rows[0]) - 1}}}").fullmatch
    return PlainTable(rows) if all(map(is_plain, map(",".join, rows))) else None


def table_of_floats(array: "Floats") -> PlainTable | None:
    """Likewise. Below 2^53, a float that was made from an integer is that integer."""
    if len(array) < LONG or not array.size or not abs(array).max() < 2**53:
        return None
    table = PlainTable(array.tolist())
    table.floats = array
    return table
