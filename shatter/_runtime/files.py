"""Bytes in and out."""

import errno
import os
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from threading import current_thread, main_thread

from shatter import _limits
from shatter._errors import InvalidInput, quoted
from shatter._runtime.budget import setting

File = str | os.PathLike[str]

STANDARD_INPUT = "-"

_opened: ContextVar[list[Path]] = ContextVar("opened")


@contextmanager
def files_read() -> Iterator[list[Path]]:
    """A list that gathers the files which the block reads."""
    paths: list[Path] = []
    with setting(_opened, paths):
        yield paths


def read_bytes(path: str | Path, limit: int = _limits.FILE_BYTES) -> bytes:
    _opened.get([]).append(Path(path))
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        else:
            _limits.within(os.stat(path).st_size, limit, "bytes")
            with open(path, "rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise InvalidInput(f"cannot be read: {error.strerror}") from None
    _limits.within(len(data), limit, "bytes")
    return data


def decoded(data: bytes, errors: str = "replace") -> str:
    """UTF-8, or what a byte-order mark says. Other bytes spoil a heading, or fail as a number."""
    import webencodings

    return str(webencodings.decode(data, "utf-8", errors)[0])


def text_of(data: bytes, errors: str = "replace") -> str:
    if "\0" in (text := decoded(data, errors)):
        raise InvalidInput("this is not a text file; save it as CSV or text, in UTF-8")
    return text


def read_text(path: str | Path, limit: int = _limits.FILE_BYTES) -> str:
    return text_of(read_bytes(path, limit))


def check_lines(text: str, limit: int) -> None:
    _limits.within(max(text.count("\r"), text.count("\n")), limit, "lines")


def as_path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or value == "" or "\0" in os.fspath(value):
        raise InvalidInput(f"{name} must be a path, not {quoted(value)}")
    return Path(value)


def destination(name: str, wanted: object, *inputs: object) -> Path | None:
    """A file to be written, if one is wanted. Fails before a long job rather than after it."""
    if wanted is None:
        return None
    if not isinstance(wanted, str | os.PathLike) or wanted in ("", "-") or "\0" in str(wanted):
        raise InvalidInput(f"{name} must be the path of a file, not {quoted(wanted)}")
    path = Path(wanted)
    if os.path.isdir(path) or not os.path.isdir(path.parent):
        cause = "it is a folder" if os.path.isdir(path) else "its folder does not exist"
        raise InvalidInput(f"{path}: cannot be written: {cause}")
    for source in inputs if os.path.isfile(path) else ():
        if isinstance(source, str | Path) and os.path.isfile(source) and path.samefile(source):
            raise InvalidInput(f"{path}: this would overwrite the input; choose another name")
    with _writing(path):
        _try_out(path)
    return path


def check_folder(folder: Path) -> None:
    """Fail now if `write_folder` would. This leaves nothing behind."""
    with _writing(folder):
        there = next(path for path in (folder, *folder.absolute().parents) if _exists(path))
        _try_out(there / os.urandom(8).hex())


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InvalidInput(f"{path}: cannot be written: {error.strerror}") from None


def _exists(path: Path) -> bool:
    """A name that is too long, or a link that leads in a circle, raises an error."""
    try:
        return bool(path.stat())
    except FileNotFoundError:
        return False


def _is_a_stream(path: Path) -> bool:
    """A device or a pipe, which cannot be replaced, and notices being opened."""
    return _exists(path) and not path.is_file()


def _try_out(path: Path) -> None:
    """Permissions do not show that a disk is full or read-only, so a draft is written."""
    if _exists(path) and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    if not _is_a_stream(path):
        with _drafted(path.resolve(), b"?"):
            pass


def write_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Each file whole, by its path from the folder. Other files there are left alone."""
    for name, data in files:
        with _writing(folder):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, data)


@contextmanager
def interruptible() -> Iterator[None]:
    """Where Ctrl-C would kill the process outright, let it unwind instead."""
    deadly = signal.getsignal(signal.SIGINT) is signal.SIG_DFL and current_thread() is main_thread()
    if deadly:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        if deadly:
            signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def _drafted(target: Path, data: bytes) -> Iterator[Path]:
    """A file beside the target, which does not outlast the block."""
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    with interruptible():
        try:
            draft.write_bytes(data)
            yield draft
        finally:
            draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    """Afterwards the file holds all of `data`, or is as it was."""
    with _writing(path):
        if _is_a_stream(path):
            path.write_bytes(data)
        else:
            with _drafted(target := path.resolve(), data) as draft:
                draft.replace(target)
