"""The time, threads and progress display of the running job.

Long loops call `tick`, which raises OutOfTime past the deadline. The engine turns that into the
verdict "unknown".
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from math import inf
from threading import Event
from typing import Any, Generic, NamedTuple, TypeVar

Value = TypeVar("Value")
Watcher = Callable[[str, float | None], None]  # what is going on, and the share that is done
Taker = Callable[[Any], None]  # of the parts of an answer, as they become known
COMPILING = "compiling kernels; they are kept for later runs"
SO_FAR = "so far: "  # starts a text with what is proved. After a "; " comes what is going on


class OutOfTime(Exception):
    """The deadline has passed. Never reaches a user."""


class _Budget(NamedTuple):
    deadline: float = inf
    jobs: int | None = None
    watcher: Watcher | None = None
    taker: Taker | None = None
    called_off: Event | None = None


_UNLIMITED = _Budget()
_current = ContextVar("budget", default=_UNLIMITED)


class setting(Generic[Value]):
    """The variable has this value within the block. A class is entered faster than a generator."""

    def __init__(self, variable: ContextVar[Value], value: Value) -> None:
        self.variable, self.value = variable, value

    def __enter__(self) -> Value:
        self.token = self.variable.set(self.value)
        return self.value

    def __exit__(self, *error: object) -> None:
        self.variable.reset(self.token)


def budget(
    timeout: float | None = None,
    jobs: int | None = None,
    watcher: Watcher | None = None,
    taker: Taker | None = None,
) -> AbstractContextManager[object]:
    """Run a job within these limits and those of any job around it."""
    outer = _current.get()
    deadline = min(outer.deadline, inf if timeout is None else time.monotonic() + timeout)
    hooks = watcher or outer.watcher, taker or outer.taker
    return setting(_current, _Budget(deadline, jobs or outer.jobs, *hooks, outer.called_off))


@contextmanager
def untimed() -> Iterator[None]:
    """For reading, which the limits bound, and which has no partial answer to give."""
    now = _current.get()
    with setting(_current, now if now.deadline == inf else now._replace(deadline=inf)):
        yield


@contextmanager
def helpers() -> Iterator[Callable[[], object]]:
    """What another thread calls to share the job's deadline. Its time also ends with the block."""
    shared = _Budget(_current.get().deadline, jobs=1, called_off=(called_off := Event()))
    try:
        yield lambda: _current.set(shared)
    finally:
        called_off.set()


def tick() -> None:
    now = _current.get()
    if time.monotonic() >= now.deadline or (now.called_off and now.called_off.is_set()):
        raise OutOfTime


def progress(task: str, done: float | None) -> None:
    tick()
    watch(task, done)


def watch(task: str, done: float | None) -> None:
    """As `progress`, even past the deadline."""
    if watcher := _current.get().watcher:
        watcher(task, done)


@contextmanager
def so_far() -> Iterator[Callable[[str], None]]:
    """What the block calls to say what is proved. The watcher hears that at once, and again before
    each text of progress.
    """
    watcher, proved = _current.get().watcher or (lambda task, done: None), ""

    def say(text: str) -> None:
        nonlocal proved
        if proved != SO_FAR + text:
            watcher(proved := SO_FAR + text, None)

    with budget(watcher=lambda task, done: watcher(f"{proved}; {task}" if proved else task, done)):
        yield say


def tell(part: object) -> None:
    """Hand over a part of the answer, which then outlasts the job if that is cut off."""
    if taker := _current.get().taker:
        taker(part)


def time_left() -> float:
    return _current.get().deadline - time.monotonic()


@contextmanager
def attempt(seconds: float) -> Iterator[None]:
    """Give the block up after so long, and go on. The deadline itself still ends the job."""
    try:
        with budget(seconds):
            yield
    except OutOfTime:
        tick()


def has_deadline() -> bool:
    return _current.get().deadline < inf


def threads() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return _current.get().jobs or usable or 1
