"""The command line: how the process starts, fails and ends."""

import os
import signal
import sys
import threading
from typing import NoReturn

from shatter._errors import InternalError, ShatterError, printable

BAD_INPUT, FAULT, BROKEN_PIPE = 2, 4, 141


def main() -> NoReturn:
    # Python's own handler would wait for a long call into flint or a compiler to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    code = run(sys.argv[1:])
    if threading.active_count() > 1 or code == BROKEN_PIPE:
        os._exit(code)  # wait neither for a kernel that ran out of time, nor for a closed pipe
    sys.exit(code)


def run(arguments: list[str]) -> int:
    from shatter._cli.commands import app

    try:
        try:
            app(arguments, prog_name="shatter")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 0
    except BrokenPipeError:
        return BROKEN_PIPE
    except Exception as error:
        if isinstance(error, ShatterError) and not isinstance(error, InternalError):
            print(f"error: {printable(str(error))}", file=sys.stderr)
            return BAD_INPUT
        fault = printable(f"{type(error).__name__}: {error}")
        print(f"error: a fault in shatter, not in your input: {fault}", file=sys.stderr)
        return FAULT
    return 0
