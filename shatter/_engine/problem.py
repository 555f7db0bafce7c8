"""A class and points, read together: each can settle the other's dimension."""

from pathlib import Path

from shatter import _limits
from shatter._classes.base import ConceptClass
from shatter._classes.language import Expression, parse_class
from shatter._exact.numbers import Points
from shatter._reading.points import read_points


def read_class(cls: object) -> Expression:
    if isinstance(cls, str):
        return parse_class(cls)
    from shatter._classes.custom import custom_class

    return custom_class(cls)


def read_problem(
    cls: object, points: object, folder: Path | None = None
) -> tuple[ConceptClass, Points]:
    expression = read_class(cls)
    exact = read_points(points, expression.dim, folder)
    built = expression.in_dimension(len(exact[0]))
    _limits.problem_within(len(exact), built.parameters(len(exact)))
    built.check_domain(exact)
    return built, exact
