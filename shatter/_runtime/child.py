"""The other end of children.py: what runs in a child process, and how the two ends talk."""

import os
import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from pkgutil import resolve_name
from queue import SimpleQueue
from threading import Thread
from typing import IO

Send = Callable[[object], None]
Task = Callable[[Send], None]  # it sends its messages to the parent

HEADER = 8  # bytes, for the length of a message


def write(stream: IO[bytes], message: object) -> None:
    data = pickle.dumps(message)
    stream.write(len(data).to_bytes(HEADER, "big"))
    stream.write(data)
    stream.flush()


def pickles(stream: IO[bytes]) -> Iterator[bytes]:
    """Each message that arrives whole."""
    while size := int.from_bytes(stream.read(HEADER), "big"):
        if len(data := stream.read(size)) == size:
            yield data


def die_with_parent(lifeline: int) -> None:
    """The parent holds the other end of this pipe, and never writes to it. So however the parent
    ends, the pipe closes, and the system signals that. The handler is C's `_exit`, since one
    written in Python would wait for a solver to return.
    """
    import ctypes
    import fcntl

    libc = ctypes.CDLL(None)
    libc.signal(signal.SIGIO.value, libc._exit)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)
    with suppress(BlockingIOError):
        os.read(lifeline, 1)
        os._exit(0)  # the parent was gone already


def call(function: str, arguments: tuple[object, ...] | None, send: Send) -> None:
    """A task that sends a value and an error. With no arguments it only imports the function."""
    try:
        found = resolve_name(function)
        send((None if arguments is None else found(*arguments), None))
    except Exception as error:
        send((None, f"{type(error).__name__}: {error}"))


def main(lifeline: int | None) -> None:
    """Do each task that comes on standard input."""
    tasks: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        for task in pickles(requests):
            tasks.put(task)
        os._exit(0)  # the parent is gone, and Windows has no other way to say so

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if lifeline is not None:
        die_with_parent(lifeline)
    requests, messages = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for standard in (0, 1):  # what a library prints must not pass for a message
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    Thread(target=listen, daemon=True).start()
    while True:
        pickle.loads(tasks.get())(lambda message: write(messages, message))
