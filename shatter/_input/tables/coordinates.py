"""Which columns of a table are coordinates.

A column that numbers the rows tells every point from every other, so as a coordinate it can make
any labeling realizable. It is left out where its heading and its values both say what it is.
Where it could be data, it stays. A warning tells of either.
"""

import re
import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import median_low

from shatter._errors import InvalidInput, quoted
from shatter._exact.numbers import is_rational
from shatter._formula.scalars import read_number
from shatter._input.selection import Selection
from shatter._input.tables.columns import NOT_A_COORDINATE
from shatter._runtime.warnings import warn

Cells = Sequence[object]

# These three match the `_words` of a heading. What pandas and R call the rows' own labels:
ROW_LABELS = re.compile(r"|unnamed( \d+)+|row ?(names?|labels?|id)|index|idx|index level \d+")
IDENTIFIER = re.compile(r"(.+ )?(id|uuid)|id .+")
COUNTER = re.compile(r"(s|sl|sr|serial|row) ?(no|nr|num|number)|no|nr|obs|point|level 0")
# And what may be an identifier, or else data.
SUSPECT = re.compile(r".*id|(.+ )?(no|nr|num|number|code|key|case|record|sample|subject|#)")
NAMELESS = re.compile(r"(v|x|col|column|field|var|att|attr)?( ?\d+)*")

FEWEST = 3  # rows; any two numbers may count by chance
MANY = 10  # rows; so many do not rise by chance
LONG = 1_000
SAMPLE = 10  # rows and columns that show how large a table's values are


def coordinate_columns(
    names: Sequence[str],
    rows: Sequence[Cells],
    offered: list[int],
    selection: Selection,
    refuses: bool = True,
) -> list[int]:
    """Those of the `offered` columns that are coordinates. `names` is empty without headings.

    If it `refuses`, a heading such as "label" is an error, and otherwise it gets a warning.
    """
    if selection.columns:
        return offered
    kept: list[int] = []
    for j in offered:
        name = names[j] if names else ""
        is_alone = not kept and j == offered[-1]
        is_misheaded = bool(names and NOT_A_COORDINATE.fullmatch(name.lower()))
        may_go = (is_misheaded and refuses) or not selection.keeps_old_reading()
        if names and may_go and not is_alone and names_rows(name, rows, j, is_first=not kept):
            warn(f"{_called(j, name)} names or numbers the rows, so it is left out")
            continue
        if is_misheaded and refuses and len(names) > 1 and (kept or _has_company(names, j)):
            cause = (
                f"{quoted(name)} does not look like a coordinate" if name else "it has no heading"
            )
            raise InvalidInput(
                f"{_called(j, name)} is in doubt: {cause}; {_advice(j, name, selection)}"
            )
        if not is_alone and (is_misheaded or _may_number_rows(name, rows, j, not kept, offered)):
            warn(
                f"{_called(j, name)} is read as a coordinate, but it may only number or name the "
                f"rows; {_advice(j, name, selection)}"
            )
        kept.append(j)
    return kept


def refuse_text(
    names: Sequence[str],
    rows: Sequence[Cells],
    columns: list[int],
    selection: Selection,
    place: Callable[[int, int], str],
) -> None:
    """A column without any number is more likely unwanted than faulty."""
    for j in columns if len(rows) > 1 and len(columns) > 1 else ():
        if is_text(rows, j):
            remedy = _advice(j, names[j] if names else "", selection)
            cause = f"{quoted(rows[0][j])} is not a number, nor is any below it"
            raise InvalidInput(f"{place(0, j)}: {cause}; {remedy}")


def in_axis_order(columns: list[int], names: Sequence[str]) -> list[int]:
    """Columns headed x, y and z are taken in that order."""
    if names and sorted(names[j].lower() for j in columns) == list("xyz"[: len(columns)]):
        return sorted(columns, key=lambda j: names[j].lower())
    return columns


def _advice(j: int, name: str, selection: Selection) -> str:
    column = name if re.fullmatch(r"[^\W\d][\w .:]{0,40}", name) else str(j + 1)
    if selection.is_stored:
        return (
            f'leave it out with drop = "{column}" (like --drop), or list the coordinates in columns'
        )
    return f"leave it out with --drop {shlex.quote(column)}, or list the coordinates with --columns"


def _called(j: int, name: str) -> str:
    return f"column {j + 1}, headed {quoted(name)}," if name else f"column {j + 1}"


def _has_company(names: Sequence[str], j: int) -> bool:
    """A table's only column is its coordinate, whatever it is called."""
    return any(name for other, name in enumerate(names) if other != j)


def _words(name: str) -> str:
    """
    >>> [_words(name) for name in ("PassengerId", "Unnamed: 0.1", "row.names", "GRID")]
    ['passenger id', 'unnamed 0 1', 'row names', 'grid']
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def _whole(cell: object) -> int | None:
    """The cell's value, if it is one of 0, 1, 2, ..."""
    if isinstance(cell, str) and cell.isdecimal() and len(cell) < 50:
        return int(cell)
    try:
        value = read_number(re.sub(r",0+$", "", cell) if isinstance(cell, str) else cell)
    except InvalidInput:
        return None
    return int(value.p) if is_rational(value) and value.q == 1 and value >= 0 else None


def _whole_numbers(rows: Sequence[Cells], j: int) -> list[int]:
    """Empty, unless the column has nothing else."""
    numbers = []
    for row in rows:
        if (number := _whole(row[j])) is None:
            return []
        numbers.append(number)
    return numbers


def counts(rows: Sequence[Cells], j: int) -> bool:
    """Is each value one more than the last?"""
    first = _whole(rows[0][j])
    return first is not None and all(_whole(row[j]) == n for n, row in enumerate(rows, first))


def is_text(rows: Sequence[Cells], j: int) -> bool:
    """Is no cell of the column a number, or empty?"""
    for row in rows:
        if not isinstance(cell := row[j], str) or not cell:
            return False
        try:
            read_number(cell.replace(",", "."))
        except InvalidInput:
            continue
        return False
    return True


def names_rows(name: str, rows: Sequence[Cells], j: int, is_first: bool) -> bool:
    """Is it certain that the column is no coordinate?"""
    words = _words(name)
    is_row_labels = bool(ROW_LABELS.fullmatch(words)) and (is_first or bool(words))
    if is_row_labels or (IDENTIFIER.fullmatch(words) and len(rows) >= FEWEST):
        return len(set(_whole_numbers(rows, j))) == len(rows) or is_text(rows, j)
    if words in ("name", "point") and is_text(rows, j):
        return True
    is_counter = COUNTER.fullmatch(words) or words == "#"
    return bool(is_counter) and len(rows) >= FEWEST and counts(rows, j)


def _may_number_rows(
    name: str, rows: Sequence[Cells], j: int, is_first: bool, offered: list[int]
) -> bool:
    if not name and _whole(rows[0][j]) is None:  # then only whole numbers raise a doubt
        return False
    words, size = _words(name), len(rows)
    if words and (ROW_LABELS.fullmatch(words) or {"id", "uuid"}.intersection(words.split())):
        return True
    if size >= (FEWEST if is_first else FEWEST + 1) and counts(rows, j):
        return True
    is_suspect = SUSPECT.fullmatch(words) or COUNTER.fullmatch(words)
    is_from_r = re.fullmatch(r"X(\.\d+)?|\.\.\.\d+", name) and len(offered) > 2  # row names, reread
    is_long = (_whole(rows[0][j]) or 0) >= 10 * LONG
    if size < FEWEST or not (is_first or is_suspect or is_from_r or is_long):
        return False
    numbers = _whole_numbers(rows, j)
    if 4 * len(set(numbers)) < 3 * size:  # published tables do repeat an identifier now and then
        return False
    if is_suspect or is_from_r:
        return True
    others = [other for other in offered if other != j]
    if not is_first:
        is_one_length = max(numbers) < 10 * min(numbers)
        return is_one_length and _is_serial(numbers) and _stands_out(numbers, rows, others)
    is_nameless = bool(NAMELESS.fullmatch(words)) and words != "x"
    is_shuffled = sorted(numbers) in ([*range(size)], [*range(1, size + 1)]) and size > FEWEST
    fewest_rising = FEWEST + 1 if is_nameless and len(offered) > 2 else MANY
    is_filtered = size >= fewest_rising and all(a < b for a, b in pairwise(numbers))
    if is_shuffled or is_filtered:
        return True
    if is_nameless and _is_serial(numbers) and _dwarfs(numbers, rows, others, 5):
        return True  # as the row numbers of a sample do
    return words not in ("x", "y", "z") and _stands_out(numbers, rows, others)


def _is_serial(numbers: list[int]) -> bool:
    """Identifiers differ, and are not all round as prices are."""
    return len(set(numbers)) == len(numbers) and any(number % 5 for number in numbers)


def _dwarfs(numbers: list[int], rows: Sequence[Cells], others: list[int], factor: int) -> bool:
    """Is the middle number so many times a middling value of the other columns?"""
    sizes = []
    for cell in (row[j] for row in rows[:SAMPLE] for j in others[:SAMPLE]):
        with suppress(ValueError):
            sizes.append(abs(float(str(cell).replace(",", "."))))
    return bool(sizes) and median_low(numbers) >= factor * max(2, median_low(sizes))


def _stands_out(numbers: list[int], rows: Sequence[Cells], others: list[int]) -> bool:
    """Are these long whole numbers, in a table that has other kinds of value too?"""
    has_others = any((_whole(rows[0][j]) or 0) < LONG // 10 for j in others)
    return median_low(numbers) >= LONG and (has_others or _dwarfs(numbers, rows, others, 100))
