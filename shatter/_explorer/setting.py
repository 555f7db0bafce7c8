"""What the page opens with, from the arguments of the command or the function."""

from typing import NamedTuple

from shatter import _limits
from shatter._classes.families import all_families
from shatter._classes.language import Expression
from shatter._classes.problem import read_class, read_problem
from shatter._errors import InvalidInput
from shatter._exact.numbers import show_points
from shatter._explorer.questions import opening
from shatter._explorer.requests import Request
from shatter._input.labels import read_labels, show_labels
from shatter._input.options import read_timeout
from shatter._proofs.evidence import Json
from shatter._runtime.files import as_path

SECONDS = 30  # for each request, unless a timeout is given
# To pick from, beside each family of the line or the plane that needs no argument.
PICKS = (
    "origin_halfspaces(dim=2)",
    "margin_halfspaces(margin=1, dim=2)",
    "stumps(dim=2)",
    "orthants(dim=2)",
    "polynomials(degree=2, dim=2)",
    "polygons(k=4)",
    "unions_of_intervals(k=2)",
    "either_sign(discs)",
    "union(rectangles, k=2)",
    "trees(depth=2, dim=2)",
    'formula("y <= a*x^2 + b*x + c")',
)


class Setting(NamedTuple):
    data: Json  # for the page
    seconds: float
    exercises: str | None
    own: Expression | None  # a class written in Python


def read_setting(
    cls: object, points: object, labels: object, exercises: object, timeout: object
) -> Setting:
    """Only these arguments may name files."""
    cls = "halfplanes" if cls is None else cls
    expression = read_class(cls)
    own = None if isinstance(cls, str) else expression
    fields: Json = {"cls": own.name if own else cls}
    Request(fields, None, own).expression()
    if points is not None:
        exact = read_problem(expression, points)[1]
        _limits.within(len(exact), _limits.ANSWER_POINTS, "points")
        fields["points"] = show_points(exact)
        if labels is not None:
            fields["labels"] = show_labels(read_labels(labels, len(exact)))
    elif labels is not None:
        raise InvalidInput("labels need points")
    data: Json = {"state": opening(Request(fields, None, own)), "classes": _picks()}
    path = None if exercises is None else str(as_path("exercises", exercises))
    if path:
        from shatter._explorer.exercises import listed
        from shatter._grading.exercises import ProblemSet

        data["exercises"] = listed(ProblemSet(path, None))
    seconds = read_timeout(timeout)
    return Setting(data, SECONDS if seconds is None else seconds, path, own)


def _picks() -> list[str]:
    families = all_families()
    planar = [family.planar[0] for family in families if family.planar]
    own = [family.name for family in families if family.dim in (1, 2) and not family.arguments]
    return [*planar, *own, *PICKS]
