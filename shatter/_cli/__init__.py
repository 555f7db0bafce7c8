"""The command line: how the process starts, fails and ends."""

import gc
import os
import signal
import sys
from typing import NoReturn

from shatter._errors import InternalError, ShatterError, printable

BAD_INPUT, FAULT, INTERRUPTED = 2, 4, 130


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
    # A normal exit would tear every module down, and wait for a kernel that ran out of time.
    os._exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    import click

    from shatter._cli import exploring, grading
    from shatter._cli.commands import app

    for command in (exploring.explore, grading.grade, grading.sheet, grading.gradescope):
        app.add_command(command)
    try:
        code: int = app.main(arguments, "shatter", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except click.Abort:
        return INTERRUPTED
    except Exception as error:
        # Files are handled where they are opened, so an OSError comes from the output.
        is_fault = isinstance(error, InternalError) or not isinstance(error, ShatterError | OSError)
        cause = f"a fault in shatter: {type(error).__name__}: " if is_fault else ""
        print(printable(f"error: {cause}{error}"), file=sys.stderr)
        return FAULT if is_fault else BAD_INPUT
    return code
