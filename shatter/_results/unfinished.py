"""A job's result, even if the job is cut off: by its deadline, by Ctrl-C or by a full disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import MISSING, fields
from functools import partial
from typing import TypeVar, get_origin

from shatter._input.options import limited
from shatter._proofs.evidence import Json
from shatter._results import OUT_OF_TIME, Result
from shatter._runtime.budget import OutOfTime, Taker, budget, tell
from shatter._runtime.files import STANDARD_INPUT
from shatter._runtime.venues import VENUE

INTERRUPTED = "interrupted"

Kind = TypeVar("Kind", bound=Result)


def answered(
    kind: type[Kind],
    job: "partial[Kind]",
    timeout: object,
    jobs: object,
    *,
    tells: bool = False,
    taker: Taker | None = None,
) -> Kind:
    """The job's result, or else what it told before it was cut off.

    A job that `tells` hands over fields of its result as it goes, and `Entries` of those that
    are lists. A command stands by such a job even with no timeout, so that Ctrl-C acts at once.
    A `taker` gets what the job tells instead.
    """
    known, venue = _Known(), VENUE.get()
    is_held = timeout is not None or (tells and venue == "command")
    try:
        with limited(timeout, jobs), budget(taker=taker or known.take):
            if venue == "in place" or not is_held:
                return job()
            from shatter._runtime.supervision import supervised

            may_fork, may_travel = venue == "command", timeout is not None and _may_travel(job)
            if not tells:
                return supervised(job, may_fork, may_travel)
            last = supervised(partial(_without_repeats, job), may_fork, may_travel)
            return kind(**_restored(last, known.fields))
    except OutOfTime as error:
        return known.result(kind, str(error) or OUT_OF_TIME)
    except KeyboardInterrupt:
        if not known.fields:
            raise
        with carrying(known.result(kind, INTERRUPTED)):
            raise


def _may_travel(job: "partial[Kind]") -> bool:
    """Would the arguments mean the same in another interpreter? A class written in Python has a
    state, Dask has its settings, and a stream such as /dev/stdin is the process's own.
    """
    arguments = [*job.args, *job.keywords.values()]
    texts = [str(x) for x in arguments if isinstance(x, str | os.PathLike)]
    return not (
        any(hasattr(x, "realize") for x in arguments)
        or job.keywords.get("scheduler") is not None
        or any(text == STANDARD_INPUT or "/dev/" in text or "/proc/" in text for text in texts)
    )


def _without_repeats(job: "partial[Kind]") -> Json:
    """The fields of the result. No object goes to the caller twice, since a certificate can hold a
    graph with millions of edges.
    """
    caller = copy_context()
    told: Json = {}

    def pass_on(changes: Json) -> None:
        caller.run(tell, _shortened(changes, told))
        told.update(changes)

    with budget(taker=pass_on):
        return _shortened(vars(job()), told)


def _shortened(new: Json, old: Json) -> Json:
    """With ... in place of each value that is the same object as before."""
    short = {**new}
    for key in new.keys() & old.keys():
        if new[key] is old[key]:
            short[key] = ...
        elif type(new[key]) is type(old[key]) is dict:
            short[key] = _shortened(new[key], old[key])
    return short


def _restored(short: Json, old: Json) -> Json:
    new = {**short}
    for key in short.keys() & old.keys():
        if short[key] is ...:
            new[key] = old[key]
        elif type(short[key]) is type(old[key]) is dict:
            new[key] = _restored(short[key], old[key])
    return new


class Entries(dict[int, Result]):
    """Some entries of a list, by their places. One past the end is appended."""


class _Known:
    def __init__(self) -> None:
        self.fields: Json = {}

    def take(self, changes: Json) -> None:
        merged = _restored(changes, self.fields)
        for name, value in changes.items():
            if isinstance(value, Entries):
                merged[name] = listed = self.fields.get(name, [])
                for place, entry in value.items():
                    listed[place : place + 1] = [entry]
        self.fields |= merged  # in one step, so that no bound is parted from its certificate

    def result(self, kind: type[Kind], reason: str) -> Kind:
        """A field that is not known is empty."""
        given = self.fields | {"verdict": "unknown", "reason": reason, "_is_blank": not self.fields}
        values: Json = {}
        for field in fields(kind):
            if field.name in given:
                values[field.name] = given[field.name]
            elif field.default is field.default_factory is MISSING:
                values[field.name] = [] if get_origin(field.type) is list else None
        result = kind(**values)
        is_decided = "reason" in values and result._answer() is not None  # by what was known
        return kind(**values | {"reason": None}) if is_decided else result


@contextmanager
def carrying(result: Result) -> Iterator[None]:
    """Whatever the block raises has the result as an attribute, so that the work is not lost."""
    try:
        yield
    except BaseException as error:
        vars(error)["result"] = result
        raise


def carried(error: BaseException) -> Result | None:
    return getattr(error, "result", None)
