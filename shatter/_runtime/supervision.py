"""Makes a deadline hold, even inside one long call into a library or into a user's class.

The job runs elsewhere, and the caller only waits for its messages. A job that overruns is ended.
Only a process can be ended inside flint, which lets no other thread run.
"""

import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from math import inf
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from shatter._errors import InternalError
from shatter._runtime.budget import SO_FAR, OutOfTime, budget, tell, threads, time_left, watch
from shatter._runtime.child import Send, Task
from shatter._runtime.children import STARTING, Child, Fork, NoAnswer, idle_child
from shatter._runtime.files import interruptible
from shatter._runtime.warnings import gathered, warn

Value = TypeVar("Value")

GRACE = 1.5  # seconds for the job to notice the deadline itself, and give its fuller answer
INTERVAL = 0.05  # seconds between two reports of progress, unless more is proved
DIED = "the job's process was ended, perhaps for lack of memory"


def supervised(job: Callable[[], Value], may_fork: bool, may_travel: bool) -> Value:
    """The job's value, or OutOfTime. It keeps the budget, whose clock starts when the job does.

    The job goes to a copy of this process if it `may_fork`. Failing that, it is pickled for another
    interpreter if it `may_travel`. Failing that, it gets a thread.
    """
    seconds, called = time_left(), time.monotonic()
    task = partial(_served, job, seconds, threads(), os.getpid())
    with interruptible():
        runner: Fork | Child | _Thread | None
        if may_fork and hasattr(os, "fork"):
            runner = Fork(task)
        else:
            runner = (_in_another_interpreter(task) if may_travel else None) or _Thread(task)
        try:
            grace = max(GRACE / 3, GRACE - (time.monotonic() - called))  # less the time to start
            value, error = _awaited(runner, seconds + grace)
        except BaseException:
            runner.end()
            raise
        runner.release()
    if error is not None:
        raise error
    return value  # type: ignore[no-any-return]


def _awaited(runner: "Fork | Child | _Thread", seconds: float) -> Any:
    """Only waiting uses the seconds up. So a slow reader of a listing cannot cut off its end."""
    progress = None
    while seconds > 0:
        start = time.monotonic()
        try:
            kind, content = runner.receive(INTERVAL)
        except Empty:
            kind, content = "progress", progress  # again, so that a display stays alive
        except NoAnswer:
            raise OutOfTime(DIED) from None
        seconds -= time.monotonic() - start
        match kind:
            case "progress" if content:
                watch(*(progress := content))
            case "part":
                tell(content)
            case "warning":
                warn(content)
            case "end":
                return content
    raise OutOfTime


def _served(job: Callable[[], object], seconds: float, jobs: int, caller: int, send: Send) -> None:
    """Do the job, and send on all that it has to say."""
    proved, due = "", -inf

    def send_progress(task: str, done: float | None) -> None:
        nonlocal proved, due
        said = task.partition("; ")[0] if task.startswith(SO_FAR) else proved
        if said != proved or time.monotonic() >= due:
            proved, due = said, time.monotonic() + INTERVAL
            send(("progress", (task, done)))

    def send_with_warnings(kind: str, content: object) -> None:
        for sentence in sentences:
            send(("warning", sentence))
        send((kind, content))

    with gathered() as sentences:
        try:
            with budget(seconds, jobs, send_progress, partial(send_with_warnings, "part")):
                value = job()
            send_with_warnings("end", (value, None))
        except BaseException as error:
            send(("end", (None, error if os.getpid() == caller else _portable(error))))


def _portable(error: BaseException) -> BaseException:
    """A bare copy, since an error or its causes may not survive being pickled."""
    try:
        copy: BaseException = pickle.loads(pickle.dumps(type(error)(*error.args)))
    except Exception:
        return InternalError(f"{type(error).__name__}: {error}")
    return copy


def _in_another_interpreter(task: Task) -> Child | None:
    """None if there can be none, or if the task holds what only this one knows."""
    if getattr(sys, "frozen", False):  # then the executable is some application
        return None
    try:
        moved = partial(_moved, pickle.dumps(task), os.getcwd(), {**os.environ})
        child = idle_child()
    except Exception:  # an object can refuse to be pickled in any way
        return None
    try:
        child.start(moved)
        if child.receive(STARTING):
            return child
        child.release()
    except BaseException as error:
        child.end()
        if not isinstance(error, Empty | NoAnswer):
            raise
    return None


def _moved(pickled: bytes, folder: str, environment: dict[str, str], send: Send) -> None:
    """Do a task in the caller's surroundings, after saying whether that is possible."""
    try:
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        task = pickle.loads(pickled)
    except Exception:
        send(False)
        return
    send(True)
    task(send)
    os.chdir(os.sep)  # Windows cannot delete a folder that a process is in


class _Thread:
    def __init__(self, task: Task) -> None:
        self.messages: SimpleQueue[object] = SimpleQueue()
        context = copy_context()
        self.thread = Thread(target=context.run, args=[task, self.messages.put], daemon=True)
        self.thread.start()

    def receive(self, seconds: float) -> Any:
        return self.messages.get(timeout=seconds)

    def release(self) -> None:
        self.thread.join()

    def end(self) -> None:
        """As Ctrl-C would, this stops it at its next line of Python. Nobody waits for that."""
        import ctypes

        if self.thread.is_alive():
            with suppress(AttributeError):  # only CPython can
                stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
                stop(ctypes.c_ulong(self.thread.ident or 0), ctypes.py_object(SystemExit))
