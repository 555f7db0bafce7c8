"""Makes --timeout hold even inside one long call into a library, which no thread can interrupt."""

import os
import select
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

GRACE = 1.5  # seconds for the job to notice the deadline itself, and give its fuller answer
UNDECIDED = 3


@contextmanager
def hard_deadline(timeout: float | None, last_words: str) -> Iterator[Callable[[], None]]:
    """Go on in a child process. If the block overruns, the parent prints `last_words` instead.

    The block is given a function that calls the parent off, for when it starts to print.
    """
    if timeout is None or not 0 <= timeout < 10**8 or not hasattr(os, "fork"):
        yield lambda: None
        return
    listening, speaking = os.pipe()
    if child := os.fork():
        os.close(speaking)
        _supervise(child, listening, timeout + GRACE, last_words)
    with open(speaking, "wb") as line:
        yield line.close


def _supervise(child: int, listening: int, seconds: float, last_words: str) -> NoReturn:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: os.kill(child, received))
    if select.select([listening], [], [], seconds)[0]:
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        os._exit(code if code >= 0 else 128 - code)
    os.kill(child, signal.SIGINT)  # lets a half-written file be removed
    select.select([listening], [], [], 0.2)
    os.kill(child, signal.SIGKILL)
    print(last_words)
    sys.stdout.flush()
    os._exit(UNDECIDED)
