"""Which column a heading or a number means; the values of labels, and which is positive."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from numbers import Number

from shatter import _limits
from shatter._errors import InvalidInput, located, quoted
from shatter._exact.numbers import show
from shatter._formula.decimals import MISSING, NOT_FINITE, NUMBER, composed, plain
from shatter._formula.scalars import parse_number
from shatter._input.nested import items
from shatter._input.selection import Column, Selection

# "none" is a fair name for a kind, so it is no missing label.
NO_LABEL = re.compile(rf"(?!none$)({MISSING}|{NOT_FINITE.pattern}|<na>|nat|\?*)", re.IGNORECASE)
YES = ("+", "1", "true", "t", "yes", "y", "positive", "pos", "inside", "in")
NO = ("-", "0", "-1", "false", "f", "no", "n", "negative", "neg", "outside", "out")
NOT_A_COORDINATE = re.compile(
    r"(.*[_ ])?(id|idx|index|labels?|class|target|name)|point|row|no\.?|#|unnamed: \d+|"
)
SHOWN_NAMES = 12


def columns_named(name: str, names: Sequence[str]) -> list[int]:
    """Case and spacing count only where they tell two columns apart."""

    def loosely(text: str) -> list[str]:
        return text.casefold().replace("_", " ").split()

    exact = [j for j, other in enumerate(names) if other == name]
    return exact or [j for j, other in enumerate(names) if loosely(other) == loosely(name) != []]


def column_index(label: Column, names: Sequence[str]) -> int:
    if isinstance(label, int):
        if not 1 <= abs(label) <= len(names):
            raise InvalidInput(
                f"there is no column {label}; count from 1 to {len(names)}, or from -1 at the end"
            )
        return label - 1 if label > 0 else len(names) + label
    if not (found := columns_named(label, names)):
        raise no_such_column(label, names)
    if len(found) > 1:
        raise InvalidInput(
            f"columns {found[0] + 1} and {found[1] + 1} are both headed {quoted(label)}; "
            "rename one, or give the column's number"
        )
    return found[0]


def chosen_columns(selection: Selection, names: Sequence[str], label: int | None) -> list[int]:
    """The indices of the columns that are left. One without a heading has the name ""."""
    dropped = _indices("drop", selection.drop, names)
    if label in dropped:
        raise InvalidInput("drop: this is the column of labels, which is never a coordinate")
    wanted = _indices("columns", selection.columns, names) or range(len(names))
    left = [j for j in wanted if j != label and j not in dropped]
    if selection.is_given() and not left:
        raise InvalidInput("columns and drop leave no column for the coordinates")
    return left


def _indices(key: str, columns: Sequence[Column], names: Sequence[str]) -> list[int]:
    with located(key):
        found = [column_index(column, names) for column in columns]
        if len(set(found)) < len(found):
            raise InvalidInput("a column is given twice")
    return found


def no_such_column(name: str, names: Sequence[str]) -> InvalidInput:
    if not any(names):
        hint = "without a row of headings, give the column's number, or -1 for the last"
    elif close := get_close_matches(name[:100], [other[:100] for other in names], 1):
        hint = f"did you mean {quoted(close[0])}? The headings are {_listed(names)}"
    else:
        hint = f"they are {_listed(names)}"
    return InvalidInput(f"no column is headed {quoted(name)}; {hint}")


def _listed(names: Sequence[str]) -> str:
    more = f", ... ({len(names):,} in all)" if len(names) > SHOWN_NAMES else ""
    return ", ".join(map(quoted, names[:SHOWN_NAMES])) + more


def label_value(value: object) -> str:
    """One spelling for each value.

    >>> [label_value(value) for value in (" setosa", "+1", "1,0", 1.0, True, "TRUE")]
    ['setosa', '1', '1', '1', 'true', 'true']
    """
    kind: type = type(value)
    if not _is_scalar(kind):
        raise InvalidInput(f"{quoted(value)} is no label; use words or numbers")
    return _spelled("" if value is None else str(value))


@lru_cache(maxsize=256)
def _is_scalar(kind: type) -> bool:
    from_a_library = kind.__module__.startswith(("numpy", "pandas"))
    return (from_a_library and not hasattr(kind, "__len__")) or issubclass(
        kind, str | Number | None
    )


@lru_cache(maxsize=256)
def _spelled(text: str) -> str:
    if re.search(r"\n|\s#\s", text.strip()):
        unclosed = "runs over several lines; is a quote never closed?"
        cause = unclosed if "\n" in text else "has a # comment"
        raise InvalidInput(f"the label {quoted(text)} {cause}")
    text = " ".join(composed(plain(text)).split())
    if NO_LABEL.fullmatch(text):
        raise InvalidInput("the label is missing" + f" ({quoted(text)})" * bool(text))
    if re.fullmatch(r"[-+]?[0-9]+([.,][0-9]*)?([eE][-+]?[0-9]{1,2})?", text):
        return show(parse_number(text.replace(",", ".")))
    return text.lower() if text.lower() in ("true", "false") else text


def label_values(labels: object, size: int) -> list[str]:
    """The values, given apart from the `size` points."""
    if (values := items(labels, _limits.POINTS, "labels")) is None:
        raise InvalidInput(
            f"label: expected a column, or a value for each point, not {quoted(labels)}"
        )
    if len(values) != size:
        raise InvalidInput(f"label: {len(values)} values for {size} points; give one per point")
    spelled: list[str] = []
    try:
        for value in values:
            spelled.append(label_value(value))
    except InvalidInput as error:
        raise type(error)(f"label {len(spelled) + 1}: {error}") from None
    return spelled


def distinct(values: Sequence[str]) -> list[str]:
    """Numbers by size, then words. Of two that mean no and yes, yes comes last."""

    def order(value: str) -> tuple[int, float, str]:
        is_number = (match := NUMBER.fullmatch(value)) and not match[2]
        return (0, float(value), value) if is_number else (1, 0, value)

    found = sorted(set(values), key=order)
    if len(found) == 2 and found[0].lower() in YES and found[1].lower() in NO:
        found.reverse()
    spellings: dict[str, str] = {}
    for value in found if len(found) > 2 else ():
        word = value.casefold().rstrip(".")
        is_code = len(word) <= 2 and word != "no"  # AA and Aa can well be different kinds
        if not is_code and (other := spellings.setdefault(word, value)) != value:
            raise InvalidInput(
                f"the labels {quoted(other)} (row {values.index(other) + 1}) and {quoted(value)} "
                f"(row {values.index(value) + 1}) may be one; spell them alike, or further apart"
            )
    return found


def the_positive(values: Sequence[str], positive: object) -> str | None:
    """The value that stands for +. All the others stand for -, and None says that all do."""
    found = distinct(values)
    if positive is not None:
        with located("positive"):
            wanted = label_value(positive)
        if len(matches := columns_named(wanted, found)) != 1:
            raise InvalidInput(f"positive: no label is {quoted(wanted)}; they are {_listed(found)}")
        return found[matches[0]]
    if len(found) == 1 and found[0].lower() in NO:
        return None
    if len(found) == 2 or (len(found) == 1 and found[0].lower() in YES):
        return found[-1]
    raise InvalidInput(
        f"the labels are {_listed(found)}; say with --positive which one stands for +"
    )
