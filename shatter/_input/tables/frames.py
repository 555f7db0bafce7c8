"""Points from a table that is already in cells: a data frame, an array, records or columns."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, cast

from shatter import _limits
from shatter._errors import InvalidInput, quoted
from shatter._exact.numbers import Points
from shatter._input.nested import from_nested, items
from shatter._input.plain import LONG, PlainTable, table_of_floats, table_of_texts
from shatter._input.selection import Column, Selection
from shatter._input.tables.columns import chosen_columns, column_index, label_values
from shatter._input.tables.coordinates import coordinate_columns, in_axis_order, refuse_text
from shatter._input.tables.datasets import Dataset
from shatter._input.tables.totals import note_doubtful_rows, without_totals
from shatter._runtime.warnings import warn


def column_names(table: object) -> list[object]:
    """Of a data frame, or a dict of columns. Anything else has none."""
    if isinstance(table, Mapping):
        return [*table]
    return [*getattr(table, "column_names", getattr(table, "columns", ()))]


def points_of(table: object, selection: Selection) -> Points:
    is_records = isinstance(table, list) and table and isinstance(table[0], Mapping)
    if selection.is_given() or is_records or _has_columns(table):
        return split_labels(table, None, selection)[0]
    points = _plain_array(table) or from_nested(table)
    rows = points.rows if isinstance(points, PlainTable) else points
    if rows and len(set(map(len, rows))) == 1:  # for the warnings alone
        columns = coordinate_columns([], rows, [*range(len(rows[0]))], selection)
        note_doubtful_rows(rows, columns, _place)
    return points


def _plain_array(table: Any) -> PlainTable | None:
    """Narrower floats have shorter decimals, and a masked array has gaps, so neither is plain."""
    if type(table).__name__ != "ndarray" or table.ndim not in (1, 2) or len(table) < LONG:
        return None
    if table.size > _limits.COORDINATES or (table.dtype.char != "d" and table.dtype.kind != "i"):
        return None
    return table_of_floats(table.reshape(len(table), table.size // len(table)).astype(float))


def _plain_cells(rows: list[list[Any]]) -> PlainTable | None:
    if len(rows) < LONG or not rows[0]:
        return None
    kinds = {kind.__name__ for kind in {*map(type, chain.from_iterable(rows))}}
    if kinds == {"str"}:
        return table_of_texts(rows)
    if not kinds <= {"float", "float64", "int", "int64"}:
        return None
    import numpy as np

    return _plain_array(np.array(rows))  # an array of objects, if some integer is very long


def split_labels(
    table: object, label: Column | None, selection: Selection
) -> tuple[Points, list[str]]:
    """The points, and the value of each in the column of labels, if there is one."""
    names, rows = _names_and_rows(table)
    for n, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InvalidInput(f"row {n} has {len(row)} columns, but row 1 has {len(rows[0])}")
    headings = names or [""] * len(rows[0])
    own = _label_index(table, label, headings)
    selection = selection._replace(
        columns=tuple(_by_name(column, names) for column in selection.columns),
        drop=tuple(_by_name(column, names) for column in selection.drop),
    )
    rows = rows[: without_totals(rows, own, _place)]
    is_dataset = isinstance(table, Dataset)
    offered, refuses = chosen_columns(selection, headings, own), is_dataset or label is not None
    columns = coordinate_columns(names, rows, offered, selection, refuses)
    if is_dataset and not selection.columns:
        columns = in_axis_order(columns, names)
    refuse_text(names, rows, columns, selection, lambda n, j: f"{_place(n)}, column {j + 1}")
    kept = [[row[j] for j in columns] for row in rows]
    points = _plain_cells(kept) or from_nested(kept, [names[j] for j in columns if names])
    note_doubtful_rows(rows, columns, _place)
    if label is None or own is None:
        return points, []
    return points, label_values([row[own] for row in rows], len(rows))


def _place(n: int) -> str:
    return f"row {n + 1}"


def _has_columns(table: object) -> bool:
    if isinstance(table, Mapping):
        return bool(table) and all(hasattr(c, "__len__") for c in table.values())
    names = column_names(table) if hasattr(table, "shape") else []
    return 0 < len(names) == len(set(names))


def _by_name(column: Column, names: Sequence[str]) -> Column:
    """Here the names are known to be headings, even if they are numbers."""
    return str(column) if str(column) in names else column


def _label_index(table: object, label: Column | None, names: Sequence[str]) -> int | None:
    if not (isinstance(table, Dataset) and table.has_labels_first):
        return None if label is None else column_index(_by_name(label, names), names)
    if label is None:
        warn("the labels of this libsvm file are left out; --label 1 takes them")
    elif label != -1 and column_index(label, names) != 0:
        raise InvalidInput("the labels of a libsvm file are its first column; give --label 1")
    return 0


def _names_and_rows(table: object) -> tuple[list[str], list[list[object]]]:
    """Of a data frame, a dict of columns, a list of records, or nested sequences."""
    names = column_names(table)
    if len(set(names)) < len(names):
        raise InvalidInput("two columns have the same name; rename one")
    if names:
        _limits.within(len(names), _limits.COLUMNS, "columns")
        by_name = cast(Mapping[object, object], table)  # which is all that a data frame is here
        columns = [items(by_name[name], _limits.POINTS, "points") or [] for name in names]
        if len(set(map(len, columns))) > 1:
            raise InvalidInput("the columns differ in length")
        if not (table := [*zip(*columns)]):
            raise InvalidInput("there are no points; each column must be a list of their values")
    if not (rows := items(table, _limits.POINTS, "points")):
        raise InvalidInput(f"expected a table with one point in each row, not {quoted(table)}")
    if isinstance(first := rows[0], Mapping):
        names = [*first]
        for n, row in enumerate(rows, 1):
            if not isinstance(row, Mapping) or row.keys() != first.keys():
                raise InvalidInput(f"row {n} does not have the keys of row 1")
            rows[n - 1] = [row[name] for name in names]
    cells = [items(row, _limits.COLUMNS, "columns") or [row] for row in rows]
    return [*map(str, names)], cells
