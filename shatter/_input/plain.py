"""Long tables of plain numbers, whose rows become exact points only when they are asked for.

To make a fraction of every cell, and then text of every fraction, takes longer than most jobs on
measured data do. Such a job may need only the text of most cells, or floats near them.
"""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, overload

from shatter._exact.numbers import Point, show
from shatter._formula.scalars import read_number

if TYPE_CHECKING:
    from shatter._runtime.arrays import Floats

LONG = 1_000  # rows
# A cell that is certainly a number within the limits, and below 10^150.
PLAIN = r"-?(?:0|[1-9][0-9]{0,49})(?:\.[0-9]{1,50}|)(?:[eE][-+]?[0-9]{1,2}|)"
ODD_ENDING = re.compile(r",(?:(?<=0,)|(?<=[16]25,|[38]75,))")


class Lazy(Sequence[Point]):
    """Points that are made when they are first asked for."""

    def __init__(self, size: int) -> None:
        self._made: list[Point | None] = [None] * size

    @abstractmethod
    def make(self, i: int) -> Point: ...

    def __len__(self) -> int:
        return len(self._made)

    def __iter__(self) -> Iterator[Point]:
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, i: int) -> Point: ...
    @overload
    def __getitem__(self, i: slice) -> list[Point]: ...
    def __getitem__(self, i: int | slice) -> Point | list[Point]:
        if isinstance(i, slice):
            return [self[j] for j in range(len(self))[i]]
        if (point := self._made[i]) is None:
            point = self._made[i] = self.make(i)
        return point


class PlainTable(Lazy):
    def __init__(self, rows: Sequence[list[Any]]) -> None:
        """The rows have one length. The cells are all `PLAIN` texts, or all floats below 10^150."""
        super().__init__(len(rows))
        self.rows = rows

    def make(self, i: int) -> Point:
        return tuple(map(read_number, self.rows[i]))

    @cached_property
    def floats(self) -> "Floats":
        """The nearest to each number."""
        return _as_floats(self.rows)

    def floats_of(self, indices: list[int]) -> "Floats":
        """Of these rows. For a small share of them, the others are not converted."""
        if 2 * len(indices) < len(self) and "floats" not in vars(self):
            return _as_floats([self.rows[i] for i in indices])
        return self.floats[indices]

    @cached_property
    def shown(self) -> list[list[str]]:
        """The same as `show_points` gives."""
        rows = []
        for row in self.rows:
            texts = row if isinstance(row[0], str) else [*map(repr, row)]
            if not _are_shown(",".join(texts)):
                texts = [text if _are_shown(text) else show(read_number(text)) for text in texts]
            rows.append(texts)
        return rows


def _as_floats(rows: Sequence[list[Any]]) -> "Floats":
    import numpy as np

    return np.fromiter(map(float, chain.from_iterable(rows)), float).reshape(len(rows), -1)


def _are_shown(cells: str) -> bool:
    """Is it certain that `show` writes these plain cells just so?

    It drops exponents and last zeros. It prefers a fraction only to a decimal that starts with four
    zeros, or whose digits are a multiple of 125: any other keeps too long a denominator.
    """
    if "e" in cells or "E" in cells or ".0000" in cells:
        return False
    return not ODD_ENDING.search(cells + ",")


def table_of_texts(rows: Sequence[list[str]]) -> PlainTable | None:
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
