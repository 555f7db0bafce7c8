"""What a file of data holds: text that has yet to be split, or else an array or columns.

Every reader of tables opens its file here, and so takes workbooks and compressed files too.
"""

import io
import json
import re
from importlib import import_module
from pathlib import Path

from shatter import _limits
from shatter._errors import InvalidInput, LimitExceeded
from shatter._formula.decimals import MISSING, composed
from shatter._input.tables.datasets import PARQUET, dataset_in, parquet
from shatter._runtime.files import check_lines, read_bytes, text_of

# A spreadsheet's #N/A or #### is a faulty value, and no comment. A Markdown fence is one.
COMMENT = re.compile(rf"^[ \t]*((?!{MISSING}|#+[,;\t])#.*|```\w*$)", re.IGNORECASE | re.MULTILINE)
# How a compressed file starts, by the module that reads it.
COMPRESSED = {"gzip": rb"\x1f\x8b", "bz2": rb"BZh[1-9]1AY&SY", "lzma": rb"\xfd7zXZ\x00"}
COMPRESSED_SUFFIX = re.compile(r"\.(gz|bz2|xz)$", re.IGNORECASE)
ZIP, OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"


class Text(str):
    """The text of a file, as opposed to a string that it holds as JSON."""


def suffix_of(path: str | Path) -> str:
    """The suffix of what `read_data` gives.

    >>> suffix_of("a.TSV.gz"), suffix_of("a.xlsx")
    ('.tsv', '.csv')
    """
    suffix = Path(COMPRESSED_SUFFIX.sub("", str(path))).suffix.lower()
    return ".csv" if suffix in (".xlsx", ".xlsm") else suffix


def read_data(path: str | Path, limit: int = _limits.FILE_BYTES, strict: bool = True) -> bytes:
    """The file's bytes, decompressed, with a workbook turned into CSV. The content decides.

    Unless it is `strict`, a workbook's formula without a value spoils only its own cell.
    """
    data = _decompressed(read_bytes(path, limit), limit)
    if data.startswith(OLD_OFFICE):
        raise InvalidInput("this is an old or a locked workbook; save it as .xlsx or CSV")
    if data.startswith(ZIP):
        from shatter._input.tables.workbooks import workbook_text

        return workbook_text(data, min(limit, _limits.FILE_BYTES), strict).encode(errors="replace")
    return data


def read_data_text(path: str | Path, limit: int = _limits.FILE_BYTES) -> str:
    return text_of(read_data(path, limit))


def _decompressed(data: bytes, limit: int) -> bytes:
    module = next((name for name, start in COMPRESSED.items() if re.match(start, data)), None)
    if module is None:
        return data
    try:
        with import_module(module).open(io.BytesIO(data)) as file:
            unpacked: bytes = file.read(limit + 1)
    except Exception as error:  # each module has errors of its own
        raise InvalidInput(f"this compressed file is damaged: {error}") from None
    _limits.within(len(unpacked), limit, "bytes, unpacked")
    return unpacked


def read_source(path: str | Path, separators: int, counted_as: str) -> Text | object:
    """The suffix decides. Text may have so many `separators`, which bounds the work on it."""
    suffix = suffix_of(path)
    if suffix == ".npy":
        return _parse_array(read_data(path))
    if (data := read_data(path)).startswith(PARQUET) and data.endswith(PARQUET):
        return parquet(data)
    if suffix == ".parquet":
        raise InvalidInput("this is not a whole Parquet file")
    text = text_of(data)
    _limits.within(sum(map(text.count, ",;\t")), separators, counted_as)
    if dataset := dataset_in(text, suffix):
        return dataset
    return parse_json(text) if suffix == ".json" else Text(text)


def uncommented(text: str, lines: int = _limits.LINES) -> str:
    """The text without comments or invisible marks, and with plain line ends."""
    check_lines(text, lines)
    text = composed(text).replace("\r\n", "\n").replace("\r", "\n")
    return COMMENT.sub("", text) if "#" in text or "`" in text else text


def _parse_array(data: bytes) -> object:
    import numpy as np

    try:
        return np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)
    except Exception as error:  # numpy reports a damaged header in many ways
        raise InvalidInput(f"this is not a .npy array of numbers: {error}") from None


def parse_json(text: str) -> object:
    """A list of points, or an object with one under "points", as results and certificates are."""
    try:
        value = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except ValueError as error:
        raise InvalidInput(f"this is not JSON: {error}") from None
    except RecursionError:
        raise LimitExceeded(f"brackets are nested more than {_limits.NESTING} deep") from None
    return value["points"] if isinstance(value, dict) and "points" in value else value
