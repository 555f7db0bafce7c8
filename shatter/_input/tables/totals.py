"""Rows that only look like points: totals under a table, and the column numbers above it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from math import isclose, isnan, nan

from shatter._errors import quoted
from shatter._runtime.warnings import warn

Cells = Sequence[object]
Place = Callable[[int], str]  # names a row, by its index

TOTAL = re.compile(r"(grand |sub-? ?|column )?totals?\b.*|.* total", re.IGNORECASE)
MEAN = re.compile(r"(mean|average|avg):?", re.IGNORECASE)
SUMMARY = re.compile(rf"{TOTAL.pattern}|{MEAN.pattern}|(sums?|all|overall|Σ):?", re.IGNORECASE)
MOST_SUMMARIES = 3
ROUNDING = 0.005  # a total is often shown with fewer digits than it has


def without_totals(rows: Sequence[Cells], label: int | None, place: Place) -> int:
    """The number of rows above any that certainly sum them up. Rows may differ in length."""
    size = len(rows)
    while size > max(2, len(rows) - MOST_SUMMARIES) and _summary_in(rows[size - 1]) is not None:
        size -= 1
    for n in reversed(range(size, len(rows))):
        j = _summary_in(rows[n]) or 0
        is_among_numbers = j != label and not isnan(_float(rows[0], j))
        # Between "low" and "high", "average" is a fair label, and its point may well be the mean.
        may_be_a_label = j == label and size + 1 == len(rows) and MEAN.fullmatch(str(rows[n][j]))
        if may_be_a_label or not (is_among_numbers or _sums_up(rows[n], rows[:size])):
            size = n + 1
            break
    for n in range(size, len(rows)):
        word = rows[n][_summary_in(rows[n]) or 0]
        warn(f"{place(n)}, {quoted(word)}, sums up the rows above it, so it is left out")
    return size


def note_doubtful_rows(rows: Sequence[Cells], columns: Sequence[int], place: Place) -> None:
    """Warn of rows that are read as points, although they may be none."""
    last = len(rows) - 1
    doubtful = [last] if _is_sum_of_the_rest(rows, columns) else []
    for j in set(range(len(rows[0]))).difference(columns):
        column = [str(row[j]) for row in rows]
        rare = {word for word, times in Counter(column).items() if times <= max(1, last // 4)}
        doubtful += [n for n, word in enumerate(column) if word in rare and TOTAL.fullmatch(word)]
        doubtful += (
            [last] if column.count(column[-1]) == 1 and SUMMARY.fullmatch(column[-1]) else []
        )
    if doubtful:
        warn(f"{place(min(doubtful))} is read as a point, but it may be a total; if so, delete it")


def note_column_numbers(rows: Sequence[Cells], place: Place) -> None:
    """pandas heads columns that have no names 0, 1, 2, ..., which is a fair point too."""
    width = len(rows[0])
    if width > 1 and len(rows) > 1 and list(rows[0]) == [*map(str, range(width))]:
        is_unlike_the_rest = any("." in str(cell) for row in rows[1:10] for cell in row)
        if width > 2 or is_unlike_the_rest:
            warn(
                f"{place(0)} is read as a point, but it may only number the columns; "
                "if so, delete it, or put words in it"
            )


def _summary_in(row: Cells) -> int | None:
    """The column of a word such as "Total"."""
    words = (j for j, cell in enumerate(row) if isinstance(cell, str) and SUMMARY.fullmatch(cell))
    return next(words, None)


def _float(row: Cells, j: int) -> float:
    """NaN for anything but a plain number. Floats decide only what a row is, never its value."""
    try:
        return cell if type(cell := row[j]) is float else float(str(cell).replace(",", "."))
    except (ValueError, IndexError):
        return nan


def _sums_up(row: Cells, above: Sequence[Cells]) -> bool:
    """Is each of its numbers the sum of its column, or each the mean?"""
    numbers = {j: x for j in range(len(row)) if not isnan(x := _float(row, j))}
    sums = {j: sum(_float(other, j) for other in above) for j in numbers}
    return any(
        all(isclose(x, sums[j] / share, rel_tol=ROUNDING) for j, x in numbers.items())
        for share in (1, len(above))
    )


def _is_sum_of_the_rest(rows: Sequence[Cells], columns: Sequence[int]) -> bool:
    """Sums of few terms happen by chance: (1, 1) is that of a square's other corners."""
    fewest = 2 if len(columns) > 1 else 3
    for j in columns:
        if len(rows) <= 3 or isnan(last := _float(rows[-1], j)):
            return False
        terms = [x for row in rows[:-1] if (x := _float(row, j))]
        if len(terms) < fewest or not isclose(sum(terms), last):
            return False
    return bool(columns)
