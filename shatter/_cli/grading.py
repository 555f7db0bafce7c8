"""The commands for a course."""

import json
from typing import TYPE_CHECKING, Any

import click

from shatter._cli.commands import jobs_option, json_option
from shatter._cli.display import progress_bar
from shatter._cli.running import finish, running
from shatter._cli.streams import say
from shatter._errors import InvalidInput
from shatter._runtime.warnings import gathered

if TYPE_CHECKING:
    from shatter._grading.exercises import ProblemSet

exercises_argument = click.argument("exercises", metavar="EXERCISES.toml")
timeout_option = click.option(
    "--timeout", type=float, metavar="SECONDS", help="For each answer; by default 20."
)


@click.command()
@exercises_argument
@click.argument("submissions", required=False)
@click.option("--out", metavar="DIR", help="Write grades, feedback and review.csv here.")
@click.option("--gradebook", metavar="FILE", help="Fill in this export from Canvas or Moodle.")
@click.option("--assignment", metavar="NAME", help="Its column; by default the exercises' title.")
@click.option("--overrides", metavar="FILE", help="Your own scores: a filled review.csv.")
@click.option("--self-check", is_flag=True, help="Give feedback, but no solutions.")
@timeout_option
@jobs_option
@json_option
def grade(as_json: bool, **arguments: Any) -> int:
    """Grade submissions. Without them, print the worked solutions.

    SUBMISSIONS is a CSV file with a student column, a folder with a file for each student, or one
    student's file.
    """
    from shatter._grading import course

    with running(as_json):
        result = course.grade(**arguments)
    for warning in result.warnings if arguments["submissions"] else ():
        say(f"warning: {warning}")
    return finish(result, as_json)


@click.command()
@exercises_argument
@click.option("--student", metavar="NAME", help="Print this student's own sheet.")
@click.option("--roster", metavar="FILE", help="A CSV file with a student column; needs --out.")
@click.option("--out", metavar="DIR", help="Write the sheets, and the exercises without answers.")
@timeout_option
@json_option
def sheet(
    exercises: str,
    student: str | None,
    roster: str | None,
    out: str | None,
    timeout: float | None,
    as_json: bool,
) -> int:
    """Write the questions as a file to fill in."""
    from shatter._grading import course, sheets

    if (roster is not None and out is None) or (student is not None and out is not None):
        raise InvalidInput("--student prints one sheet; --roster writes many, and needs --out")
    problems = _problems(exercises, timeout)
    if out is None:
        text = sheets.sheet(problems, student)
        print(json.dumps({"sheet": text}) if as_json else text.removesuffix("\n"))
    else:
        with progress_bar():
            names = course.hand_out(problems, roster, out)
        print(json.dumps({"files": names}) if as_json else f"wrote {len(names)} files in {out}")
    return 0


@click.command()
@exercises_argument
@click.option("--out", default="autograder.zip", metavar="FILE", help="By default autograder.zip.")
@timeout_option
@json_option
def gradescope(exercises: str, out: str, timeout: float | None, as_json: bool) -> int:
    """Build an autograder for Gradescope."""
    from shatter._grading.platforms.gradescope import autograder
    from shatter._grading.reports import number
    from shatter._runtime.files import destination, write_whole

    problems = _problems(exercises, timeout)
    if path := destination("out", out, exercises, *problems.files):
        write_whole(path, autograder(problems, timeout))
    marks = float(problems.marks)
    text = f"wrote {out}; give the autograder {number(marks)} points"
    print(json.dumps({"file": out, "marks": marks}) if as_json else text)
    return 0


def _problems(exercises: str, timeout: float | None) -> "ProblemSet":
    """The instructor should hear of a doubtful file before the students get its points."""
    from shatter._grading.exercises import ProblemSet

    with gathered() as warnings:
        problems = ProblemSet(exercises, timeout)
    for warning in warnings:
        say(f"warning: {warning}")
    return problems
