"""The progress bar, on standard error.

Without a terminal there are plain lines instead, for a compilation and for better bounds.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from shatter._cli.streams import say
from shatter._runtime.budget import COMPILING, SO_FAR, budget

if TYPE_CHECKING:
    from rich.progress import Progress

DELAY = 0.7  # seconds; most jobs end before they would show a bar, and never import one
INTERVAL = 0.1


@contextmanager
def progress_bar(wanted: bool = True) -> Iterator[None]:
    bar: Progress | None = None
    due = time.monotonic() + DELAY
    shown, said = wanted and sys.stderr.isatty(), set()

    def say_once(line: str) -> None:
        if line not in said:
            said.add(line)
            say(line)

    def plain(task: str, _: float | None) -> None:
        if task.startswith(SO_FAR) and time.monotonic() >= due:
            say_once(task.partition("; ")[0])
        if task.endswith(COMPILING):
            say_once(f"note: {COMPILING}")

    def watch(task: str, done: float | None) -> None:
        nonlocal bar, due
        if time.monotonic() < due:
            return
        due = time.monotonic() + INTERVAL
        if bar is None:
            bar = _started(task)
        bar.tasks[0].total = None if done is None else 1
        bar.update(bar.task_ids[0], description=task, completed=done or 0)

    try:
        with budget(watcher=watch if shown else plain):
            yield
    finally:
        if bar is not None:
            bar.stop()


def _started(task: str) -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = "{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task(task)
    bar.start()
    bar.console.show_cursor()  # Ctrl-C ends the process before it could be shown again
    return bar
