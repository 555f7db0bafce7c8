"""The commands. Each calls one public function, and prints its result."""

import json
import re
import sys
from collections.abc import Callable
from difflib import get_close_matches
from typing import Annotated, Any, NoReturn

import typer

from shatter import _api
from shatter._cli.display import progress_bar
from shatter._engine.results import Certified, ClaimsResult, LabelingResult, Result
from shatter._errors import InvalidInput, quoted
from shatter._report import text

YES, NO, UNDECIDED = 0, 1, 3

app = typer.Typer(
    help="Exact, certified answers about shattering and VC dimension.\n\n"
    "Exit codes: 0 yes, 1 no, 2 bad input, 3 undecided, 4 a fault in shatter.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
# Points such as "-1, 0" start like options.
TAKES_POINTS = {"ignore_unknown_options": True, "allow_extra_args": True}

CLASS_HELP = "Such as halfplanes, boxes(dim=3) or either_sign(discs); see `shatter classes`."
POINTS_HELP = (
    'Such as "(0,0) (1,0)", grid(3,3), a CSV, TSV, JSON or .npy file, or - for standard input.'
)
Class = Annotated[str, typer.Argument(metavar="CLASS", help=CLASS_HELP)]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Timeout = Annotated[float | None, typer.Option(metavar="SECONDS", help="Then answer unknown.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", help="Threads; by default one per core.")]
Oracle = Annotated[
    str, typer.Option(metavar="exact|cvxpy", help="cvxpy proposes with one program per labeling.")
]
Certificate = Annotated[str | None, typer.Option(metavar="FILE", help="Write the proof here.")]


def _refuse_strays(context: typer.Context, *arguments: str | None) -> None:
    for word in (*arguments, *context.args):
        if (
            word
            and re.match(r"--?[A-Za-z]", word)
            and not word.lower().startswith(("-inf", "-nan"))
        ):
            options = [name for param in context.command.params for name in param.opts]
            close = get_close_matches(word.partition("=")[0], options, 1)
            hint = f"did you mean {close[0]}?" if close else "--help lists them"
            raise InvalidInput(f"unknown option {quoted(word)}; {hint}")
    if context.args:
        raise InvalidInput(
            f"unexpected argument {quoted(context.args[0])}; put all the points in one pair of quotes"
        )


def _finish(result: Result, as_json: bool, lines: Callable[[Any], list[str]]) -> NoReturn:
    print(json.dumps(result.to_dict()) if as_json else "\n".join(lines(result)))
    _exit(result)


def _exit(result: Result) -> NoReturn:
    raise typer.Exit({True: YES, False: NO, None: UNDECIDED}[result._answer()])


def _note_missing(result: Result, path: str | None) -> None:
    if path is not None and isinstance(result, Certified) and result.certificate is None:
        print(
            f"note: {quoted(path)} was not written: this result has no certificate", file=sys.stderr
        )


@app.command(context_settings=TAKES_POINTS)
def check(
    context: typer.Context,
    cls: Annotated[
        str | None, typer.Argument(metavar="[CLASS|CLAIMS.toml]", help=CLASS_HELP)
    ] = None,
    points: Annotated[str | None, typer.Argument(metavar="[POINTS]", help=POINTS_HELP)] = None,
    labels: Annotated[
        str | None, typer.Option(metavar="L", help="Decide one labeling: +-+, 101 or 1,-1,1.")
    ] = None,
    certificate: Certificate = None,
    oracle: Oracle = "exact",
    timeout: Timeout = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Is a set shattered? Or audit a file of claims; with no argument, the catalog."""
    _refuse_strays(context, cls, points)
    call: Callable[..., Result] = _api.check
    with progress_bar():
        result = call(cls, points, labels, certificate, oracle, timeout=timeout, jobs=jobs)
    _note_missing(result, certificate)
    if isinstance(result, ClaimsResult) and not as_json:
        from shatter._report.tables import print_claims

        print_claims(result)
        _exit(result)
    _finish(
        result,
        as_json,
        text.labeling_text if isinstance(result, LabelingResult) else text.check_text,
    )


@app.command(context_settings=TAKES_POINTS)
def count(
    context: typer.Context,
    cls: Class,
    points: Annotated[str, typer.Argument(metavar="POINTS", help=POINTS_HELP)],
    listed: Annotated[bool, typer.Option("--list", help="Print each as it is found.")] = False,
    oracle: Oracle = "exact",
    timeout: Timeout = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """How many labelings are realizable?"""
    _refuse_strays(context, cls, points)
    started = False

    def emit(labelings: list[str]) -> None:
        nonlocal started
        if labelings and as_json:
            sys.stdout.write((", " if started else '{"labelings": [') + json.dumps(labelings)[1:-1])
            started = True
        elif labelings:
            print("\n".join(labelings), flush=True)

    with progress_bar(not (listed and sys.stdout.isatty())):
        result = _api.stream(cls, points, emit if listed else None, oracle, timeout, jobs)
    if listed and as_json:
        print(("" if started else '{"labelings": [') + "], " + json.dumps(result.to_dict())[1:])
        _exit(result)
    _finish(result, as_json, text.count_text)


@app.command()
def vc(
    cls: Class,
    at_least: Annotated[int | None, typer.Option(metavar="K", help="Look for K points.")] = None,
    certificate: Certificate = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Seeds the search.")] = 0,
    fresh: Annotated[bool, typer.Option("--fresh", help="Ignore the catalog's sets.")] = False,
    timeout: Timeout = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Find a largest shattered set, and prove that none is larger."""
    with progress_bar():
        result = _api.vc(cls, at_least, certificate, seed, fresh, timeout=timeout, jobs=jobs)
    _note_missing(result, certificate)
    _finish(result, as_json, text.vc_text)


@app.command()
def verify(
    certificate: Annotated[str, typer.Argument(metavar="CERTIFICATE.json")],
    timeout: Timeout = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The verifier uses one.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check a certificate with the independent verifier."""
    _finish(_api.verify(certificate, timeout=timeout), as_json, text.verify_text)


@app.command()
def classes(as_json: AsJson = False) -> None:
    """List the concept classes."""
    from shatter._report import tables

    if as_json:
        print(json.dumps({"classes": tables.classes()}))
    else:
        tables.print_classes()
