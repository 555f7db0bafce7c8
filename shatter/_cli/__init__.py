"""The command line: how the process starts, fails and ends."""

import gc
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from shatter._cli.streams import BAD_INPUT, FAULT, INTERRUPTED, say
from shatter._errors import InternalError, ShatterError, printable


def main() -> NoReturn:
    # Python's own handler would wait for a long call into flint or a compiler to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "SIGPIPE"):  # so that `| head` ends a listing quietly
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if sys.stdout is None or sys.stderr is None:
        sys.exit(BAD_INPUT)  # a closed stream: there is nowhere to answer
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    gc.set_threshold(100_000)  # imports and exact arithmetic make many objects, and few cycles
    code = run(sys.argv[1:], owns_process=True)
    if code == INTERRUPTED and os.name == "posix":  # only so does a shell's loop stop too
        signal.raise_signal(signal.SIGINT)
    # A normal exit would tear every module down, and wait for a kernel that ran out of time.
    os._exit(code)


def run(arguments: list[str], owns_process: bool = False) -> int:
    import click

    from shatter._cli import exploring, grading
    from shatter._cli.commands import app

    for command in (exploring.explore, grading.grade, grading.sheet, grading.gradescope):
        app.add_command(command)
    try:
        code: int = app.main(
            arguments, "shatter", standalone_mode=False, windows_expand_args=False, obj=owns_process
        )
        sys.stdout.flush()
    except click.ClickException as error:
        with suppress(OSError):
            error.show()
        return BAD_INPUT
    except click.Abort:
        return INTERRUPTED
    except Exception as error:
        is_fault = isinstance(error, InternalError) or not isinstance(error, ShatterError | OSError)
        cause = f"a fault in shatter: {type(error).__name__}: " if is_fault else ""
        if isinstance(error, OSError):  # files are handled where they are opened
            cause = "the output cannot be written: "
        say(printable(f"error: {cause}{error}"))
        return FAULT if is_fault else BAD_INPUT
    return code
