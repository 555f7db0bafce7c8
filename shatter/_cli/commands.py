"""The commands. Each calls one public function, prints its result, and returns the exit code."""

import json
import re
import sys
from collections.abc import Callable
from functools import partial

import click

from shatter import _api
from shatter._cli.running import EXIT_CODES, answer, finish, running
from shatter._errors import InvalidInput, hint, quoted
from shatter._input.selection import read_selection
from shatter._results import CountResult
from shatter._results.unfinished import answered
from shatter._runtime.budget import tell
from shatter._runtime.warnings import warned
from shatter._shattering import questions

Command = Callable[..., int]

# Points such as "-1, 0" start like options.
TAKES_POINTS = {"ignore_unknown_options": True, "allow_extra_args": True}
CLASS_HELP = "CLASS is like halfplanes or 'boxes(dim=3)'; `shatter classes` lists them."
POINTS_HELP = (
    f"{CLASS_HELP} POINTS is like '(0,0) (1,0)' or 'grid(3,3)', or a file such as a CSV or .xlsx, "
    "or - for standard input."
)
BOUNDS_HELP = f"""\b
vc-confidence   --vc --samples --delta    true error minus training error
vc-confidence   --vc --epsilon --delta    samples that bring that to epsilon
finite-samples  --size --epsilon --delta  samples for a consistent learner
vc-samples      --vc --epsilon --delta    the same, from the VC dimension
sauer           --vc --samples            the most labelings of m points
cover           --dim --samples           the labelings by half-spaces
margin          --radius --margin --dim   the most points shattered

{CLASS_HELP}"""

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
timeout_option = click.option(
    "--timeout", type=float, metavar="SECONDS", help="Then answer unknown."
)
jobs_option = click.option(
    "--jobs", type=int, metavar="N", help="Threads; by default one per core."
)
certificate_option = click.option("--certificate", metavar="FILE", help="Write the proof here.")
seed_option = click.option("--seed", type=int, default=0, metavar="N", help="Seeds the search.")
plot_option = click.option("--plot", metavar="FILE", help="Draw the answer, as PNG, SVG or PDF.")
html_option = click.option("--html", metavar="FILE", help="Write a page of labelings to click.")
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, like tcp://host:8786."
)
checkpoint_option = click.option(
    "--checkpoint", metavar="FILE", help="Keep the progress here, and resume from it."
)
oracle_option = click.option(
    "--oracle",
    default="exact",
    metavar="exact|cvxpy",
    help="cvxpy solves a program for each labeling.",
)


def column_options(command: Command) -> Command:
    """Either may be repeated, so that a second --drop does not undo the first."""
    helps = {"--drop": "Leave these columns out.", "--columns": "Take just these, in this order."}
    for name, text in helps.items():
        joined = click.option(name, metavar="A,B", multiple=True, callback=_joined, help=text)
        command = joined(command)
    return command


def _joined(_: click.Context, __: click.Parameter, lists: tuple[str, ...]) -> str | None:
    return ",".join(lists) if lists else None


def long_job_options(command: Command) -> Command:
    return timeout_option(jobs_option(scheduler_option(checkpoint_option(json_option(command)))))


def job_options(command: Command) -> Command:
    return timeout_option(jobs_option(json_option(command)))


@click.group()
@click.version_option(package_name="shatter-vc")
def app() -> None:
    """Exact, certified answers about shattering and VC dimension.

    Exit codes: 0 yes, 1 no, 2 bad input, 3 undecided, 4 a fault in shatter.
    """


def refuse_strays() -> None:
    context = click.get_current_context()
    for word in (context.params["cls"], context.params["points"], *context.args):
        if word and re.match(r"--?(?!inf|nan)[a-z]", word, re.IGNORECASE):
            options = [name for param in context.command.params for name in param.opts]
            advice = hint(word.partition("=")[0], [*options, "--help"], "--help lists them")
            raise InvalidInput(f"unknown option {quoted(word)}; {advice}")
    if context.args:
        raise InvalidInput(
            f"unexpected argument {quoted(context.args[0])}; put the points in one pair of quotes"
        )


@app.command(context_settings=TAKES_POINTS, epilog=POINTS_HELP)
@click.argument("cls", required=False, metavar="[CLASS POINTS | CLAIMS.toml]")
@click.argument("points", required=False, metavar="")
@click.option("--labels", metavar="L", help="Decide one labeling: +-+, 101 or 1,-1,1.")
@click.option("--label", metavar="COLUMN", help="Or take it from this column, by name or number.")
@click.option("--positive", metavar="VALUE", help="The value in that column that stands for +.")
@column_options
@certificate_option
@plot_option
@html_option
@oracle_option
@job_options
def check(**options: object) -> int:
    """Is a set shattered? Or audit claims; by default, the catalog's."""
    refuse_strays()
    return answer(_api.check, options)


@app.command(context_settings=TAKES_POINTS, epilog=POINTS_HELP)
@click.argument("cls", metavar="CLASS")
@click.argument("points")
@click.option("--list", "listed", is_flag=True, help="Print each labeling as it is found.")
@column_options
@oracle_option
@long_job_options
def count(
    listed: bool, as_json: bool, timeout: float | None, jobs: int | None, **options: object
) -> int:
    """How many labelings are realizable?"""
    refuse_strays()
    selection = read_selection(options.pop("columns"), options.pop("drop"))
    opening = '{"labelings": ['  # held back, so that bad input prints nothing here

    def emit(labelings: list[str]) -> None:
        nonlocal opening
        if labelings and as_json:
            sys.stdout.write((opening or ", ") + json.dumps(labelings)[1:-1])
            opening = ""
        elif labelings:
            print("\n".join(labelings), flush=True)

    job = partial(questions.count, listed=tell if listed else False, selection=selection, **options)
    with running(as_json, bar=not (listed and sys.stdout.isatty())):
        result = warned(answered)(CountResult, job, timeout, jobs, taker=emit)
    if listed and as_json:
        print(f"{opening}], {json.dumps(result.to_dict())[1:]}")
        return EXIT_CODES[result._answer()]
    return finish(result, as_json)


@app.command(context_settings=TAKES_POINTS, epilog=POINTS_HELP)
@click.argument("cls", metavar="CLASS")
@click.argument("points")
@click.option("--seed", type=int, metavar="N", help="Seeds an estimate, where one is needed.")
@column_options
@job_options
def measure(**options: object) -> int:
    """VC, Littlestone, teaching and Rademacher, on given points."""
    refuse_strays()
    return answer(_api.measure, options)


@app.command(epilog=CLASS_HELP)
@click.argument("cls", metavar="CLASS")
@click.option("--at-least", type=int, metavar="K", help="Look for K shattered points.")
@certificate_option
@plot_option
@html_option
@seed_option
@click.option("--fresh", is_flag=True, help="Do without the catalog's record sets.")
@long_job_options
def vc(**options: object) -> int:
    """Find a largest shattered set, and prove that none is larger."""
    return answer(_api.vc, options)


@app.command(epilog=CLASS_HELP)
@click.argument("cls", metavar="CLASS")
@click.option("--max", type=int, required=True, metavar="M", help="The most points.")
@plot_option
@seed_option
@job_options
def growth(**options: object) -> int:
    """How many labelings can m points have, for each m?"""
    return answer(_api.growth, options)


@app.command()
@click.argument("certificate", metavar="CERTIFICATE.json")
@job_options
def verify(**options: object) -> int:
    """Check a certificate with the independent verifier."""
    return answer(_api.verify, options)


@app.command()
@json_option
def classes(as_json: bool) -> int:
    """List the concept classes."""
    from shatter._report import tables

    print(json.dumps({"classes": tables.classes()}) if as_json else tables.classes_text())
    return 0


@app.command(epilog=BOUNDS_HELP)
@click.argument("name")
@click.option("--class", "cls", metavar="CLASS", help="Stands for --vc or --size.")
@click.option("--vc", metavar="H", help="The VC dimension, or inf.")
@click.option("--size", metavar="N", help="The number of concepts, like 973 or 2^(2^30).")
@click.option("--samples", metavar="M", help="The number of points.")
@click.option("--epsilon", metavar="E", help="The error to allow.")
@click.option("--delta", metavar="D", help="The chance that the bound may fail.")
@click.option("--dim", metavar="D", help="The dimension of the space.")
@click.option("--radius", metavar="R", help="Of a ball that holds the points.")
@click.option("--margin", metavar="RHO", help="Half the gap.")
@job_options
def bound(**options: object) -> int:
    """How much data is enough? Evaluate a bound, by NAME."""
    return answer(_api.bound, options)


@app.command(epilog="DATA is a table with one point in each row, or - for standard input.")
@click.argument("data", metavar="DATA.csv")
@click.option("--label", required=True, metavar="COLUMN", help="The labels, by name or number.")
@click.option("--positive", metavar="VALUE", help="Tell only this label from the rest.")
@column_options
@click.option("--family", metavar="polynomials|margin", help="By default, polynomials.")
@click.option("--max-degree", type=int, metavar="K", help="Of the polynomials; by default 5.")
@click.option("--radius", metavar="R", help="For margins: a bound on |x|, known beforehand.")
@click.option("--margins", metavar="LIST", help="By default R/2, R/4, ..., R/32.")
@click.option(
    "--learner", metavar="NAME", help="logistic (the default), perceptron, hinge or squared-hinge."
)
@click.option("--delta", metavar="D", help="The chance that any bound fails; by default 0.05.")
@click.option("--folds", type=int, metavar="K", help="Of the cross-validation; by default 5.")
@click.option("--holdout", metavar="SHARE", help="Keep this share of the rows as a test set.")
@click.option("--seed", type=int, metavar="N", help="Seeds the splits and the learner.")
@plot_option
@job_options
def srm(**options: object) -> int:
    """Which class fits the data? Structural risk minimization."""
    return answer(_api.srm, options)
