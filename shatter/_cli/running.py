"""How a command runs: under a progress bar, and on to its output and exit code."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from shatter._cli.display import progress_bar
from shatter._cli.streams import INTERRUPTED, say
from shatter._errors import quoted
from shatter._pictures.requests import has_picture
from shatter._report.words import in_words
from shatter._results import Certified, Result, VCResult
from shatter._results.unfinished import carried
from shatter._runtime.budget import setting
from shatter._runtime.venues import VENUE

EXIT_CODES = {True: 0, False: 1, None: 3}


@contextmanager
def running(as_json: bool, bar: bool = True) -> Iterator[None]:
    """If the block fails once there is a result, that is printed all the same."""
    context = click.get_current_context()
    try:
        with setting(VENUE, "command" if context.obj else VENUE.get()), progress_bar(bar):
            yield
    except (Exception, KeyboardInterrupt) as error:
        is_interrupt = isinstance(error, KeyboardInterrupt)
        if (result := carried(error)) is not None:
            finish(result, as_json)
            if is_interrupt:
                _note_missing(result, context.params, interrupted=True)
        if is_interrupt:
            context.exit(INTERRUPTED)
        raise


def answer(ask: Callable[..., Result], options: dict[str, Any]) -> int:
    """Call a public function with the options that were given, and print its result."""
    given = {name: value for name, value in options.items() if value is not None}
    with running(as_json := given.pop("as_json")):
        result = ask(**given)
    code = finish(result, as_json)
    _note_missing(result, given)
    return code


def finish(result: Result, as_json: bool) -> int:
    with _any_number_of_digits():
        text = json.dumps(result.to_dict()) if as_json else "\n".join(in_words(result) or ())
    print(text, flush=True)
    return EXIT_CODES[result._answer()]


@contextmanager
def _any_number_of_digits() -> Iterator[None]:
    """A count can be 2^100000, and Python from 3.10.7 on refuses to write so long an integer."""
    most = getattr(sys, "get_int_max_str_digits", int)()
    if most:
        sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        if most:
            sys.set_int_max_str_digits(most)


def _note_missing(result: Result, options: dict[str, Any], interrupted: bool = False) -> None:
    """Say what was asked for, and is not in the files."""
    for path in filter(None, map(options.get, ("plot", "html"))):
        if interrupted or result._is_blank or not has_picture(result):
            cause = "the job was interrupted" if interrupted else "this result has no picture"
            say(f"note: {quoted(path)} was not written: {cause}")
    if isinstance(result, Certified) and (path := options.get("certificate")):
        if result.certificate is None:
            say(f"note: {quoted(path)} was not written: this result has no certificate")
        elif isinstance(result, VCResult):
            for claim in _uncertified(result, result.certificate):
                say(f"note: {quoted(path)} leaves out {claim}")


def _uncertified(result: VCResult, certificate: dict[str, Any]) -> Iterator[str]:
    if result.lower == "inf":
        yield "that the dimension is infinite, which is cited; it proves the sample"
        return
    bounds = {
        "lower": (result.lower or None, result.lower_evidence),
        "upper": (result.upper, result.upper_evidence),
    }
    for side, (value, evidence) in bounds.items():
        if value not in (None, certificate[side]):
            yield f"the {side} bound {value} [{evidence}], which has no proof for the verifier"
