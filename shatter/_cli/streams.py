"""What a command says beside its result: on standard error, and by its exit code."""

import sys
from contextlib import suppress

BAD_INPUT, FAULT, INTERRUPTED = 2, 4, 130


def say(remark: str) -> None:
    """A remark that cannot be written must change neither the result nor the exit code."""
    with suppress(OSError):
        print(remark, file=sys.stderr, flush=True)
