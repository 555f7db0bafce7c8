"""Child processes, for work that ignores a deadline or keeps other threads waiting."""

import atexit
import os
import pickle
import signal
import sys
import time
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread
from typing import IO, Any, cast

from shatter._errors import InternalError
from shatter._runtime import child
from shatter._runtime.budget import tick

STARTING = 60.0  # seconds for a child to import what a task needs
TIDYING = 0.2  # seconds for an interrupted one to remove a half-written file
AHEAD = 16  # messages that may wait to be read
# Modules are wherever the parent would find them, even if it has changed its folder since.
HOME = str(Path(__file__).parents[2])
PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from {} import main; main({})"


class NoAnswer(Exception):
    """The child overran its time, or died. Never reaches a user."""


class _Inbox:
    """The messages from a child. A thread reads them, since Windows cannot wait on a pipe."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.waiting: SimpleQueue[bytes] = SimpleQueue()
        self.room = Semaphore(AHEAD)
        self.listener = Thread(target=self._listen, args=[stream], daemon=True)
        self.listener.start()

    def _listen(self, stream: IO[bytes]) -> None:
        with stream:
            for data in child.pickles(stream):
                self.room.acquire()
                self.waiting.put(data)
        self.waiting.put(b"")

    def receive(self, seconds: float) -> Any:
        """Raises Empty if none comes in time, and NoAnswer if none ever will."""
        if not (data := self.waiting.get(timeout=seconds)):
            raise NoAnswer
        self.room.release()
        return pickle.loads(data)

    def discard(self, seconds: float) -> None:
        """Read on until the child has ended, or for so long."""
        end = time.monotonic() + seconds
        with suppress(Empty):
            while self.listener.is_alive() and (left := end - time.monotonic()) > 0:
                if not self.waiting.get(timeout=left):
                    return
                self.room.release()


class Fork(_Inbox):
    """A copy of this process, for one task. That is quick, but safe only before any threads."""

    def __init__(self, task: child.Task) -> None:
        (listening, speaking), (lifeline, self.lifeline) = os.pipe(), os.pipe()
        self.pid = os.fork()
        if not self.pid:
            try:
                os.close(self.lifeline)
                child.die_with_parent(lifeline)
                if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                    signal.signal(signal.SIGINT, signal.SIG_DFL)
                task(partial(child.write, os.fdopen(speaking, "wb")))
            finally:
                os._exit(0)
        os.close(speaking)
        os.close(lifeline)
        super().__init__(os.fdopen(listening, "rb"))

    def end(self) -> None:
        with suppress(ProcessLookupError, ChildProcessError):  # if SIGCHLD is ignored
            os.kill(self.pid, signal.SIGINT)
            self.discard(TIDYING)
            os.kill(self.pid, signal.SIGKILL)
            os.waitpid(self.pid, 0)
        os.close(self.lifeline)

    release = end


class Child(_Inbox):
    """A new interpreter. It serves many tasks, and so keeps its imports and kernels."""

    def __init__(self) -> None:
        import subprocess

        if sys.platform == "emscripten":  # a browser has no processes
            raise ModuleNotFoundError(name="a solver")
        ends = os.pipe() if os.name == "posix" else ()
        self.lifeline = [os.fdopen(end, "wb") for end in ends[1:]]
        program = PROGRAM.format(child.__name__, ends[0] if ends else None)
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-I", "-c", program, *map(str, sys.path), HOME],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                pass_fds=ends[:1],
            )
        finally:
            for end in ends[:1]:
                os.close(end)
        self.tasks, self.owner = cast(IO[bytes], self.process.stdin), os.getpid()
        self.loaded: set[str] = set()
        super().__init__(cast(IO[bytes], self.process.stdout))

    def start(self, task: child.Task) -> None:
        with suppress(OSError):  # it has died, as `receive` will say
            child.write(self.tasks, task)

    def release(self) -> None:
        """Its task is done, so it can take another."""
        _idle.append(self)

    def end(self) -> None:
        if self.owner == os.getpid():
            self.process.kill()
            self.process.wait()
            self.discard(TIDYING)
            for stream in (self.tasks, *self.lifeline):
                with suppress(OSError):
                    stream.close()


_idle: list[Child] = []


@atexit.register
def _end_children() -> None:
    while _idle:
        _idle.pop().end()


def idle_child() -> Child:
    """One that is alive, and not a parent process's."""
    with suppress(IndexError):  # none is idle
        while True:
            found = _idle.pop()
            if found.owner == os.getpid() and found.process.poll() is None:
                return found
            found.end()
    return Child()


def in_a_child(function: str, *arguments: object, seconds: float = inf) -> Any:
    """Call the function, named as module:name. A child that is late, or is not waited for, is
    ended. Any other serves the next call.
    """
    tick()
    solver = idle_child()
    try:
        if function not in solver.loaded:
            try:
                _called(solver, function, None, STARTING)
            except NoAnswer:
                raise InternalError("the process for a solver did not start") from None
            solver.loaded.add(function)
        value = _called(solver, function, arguments, seconds)
    except BaseException:
        solver.end()
        raise
    solver.release()
    return value


def _called(
    solver: Child, function: str, arguments: tuple[object, ...] | None, seconds: float
) -> Any:
    solver.start(partial(child.call, function, arguments))
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        with suppress(Empty):
            value, error = solver.receive(0.05)
            if error:
                raise InternalError(f"a solver failed: {error}")
            return value
        tick()
    raise NoAnswer
