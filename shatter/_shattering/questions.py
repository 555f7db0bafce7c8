"""`check`, `realize` and `count`, from the user's arguments to the result."""

from collections.abc import Callable
from dataclasses import replace

from shatter._classes.base import ConceptClass
from shatter._classes.problem import read_labeled_problem, read_problem
from shatter._errors import InvalidInput, quoted
from shatter._input.labels import read_labels
from shatter._input.selection import Selection
from shatter._results import CheckResult, CountResult, LabelingResult
from shatter._runtime.files import destination
from shatter._shattering import checking


def check(
    cls: object, points: object, keep: bool, oracle: object, selection: Selection
) -> CheckResult:
    """With `keep`, a certificate is made even if it is long."""
    built, exact = read_problem(cls, points, None, selection)
    return checking.check(built, exact, is_literal(oracle, built), keep)


def realize(
    cls: object,
    points: object,
    labels: object,
    oracle: object,
    label: object,
    positive: object,
    selection: Selection,
) -> LabelingResult:
    if label is None and positive is not None:
        raise InvalidInput("positive is a value in the column of labels; name that with label")
    if (labels is None) == (label is None):
        raise InvalidInput("give either labels, such as +-+, or label, the column that holds them")
    if label is None:
        built, exact = read_problem(cls, points, None, selection)
        labeling, plus = read_labels(labels, len(exact)), None
    else:
        built, exact, labeling, plus = read_labeled_problem(cls, points, label, positive, selection)
    result = checking.realize(built, exact, labeling, is_literal(oracle, built))
    return replace(result, positive=plus)


def count(
    cls: object,
    points: object,
    listed: bool | Callable[[list[str]], None],
    oracle: object,
    scheduler: object,
    checkpoint: object,
    selection: Selection,
) -> CountResult:
    """`listed` says whether to keep the labelings, or is a function to hand them to instead."""
    from shatter._shattering import counting
    from shatter._shattering.jobs import shared_job

    path = destination("checkpoint", checkpoint, points)
    built, exact = read_problem(cls, points, None, selection)
    literal = is_literal(oracle, built)
    if (listed or literal) and (path or scheduler is not None):
        raise InvalidInput("--list and --oracle cvxpy take no scheduler and no checkpoint")
    if listed is True:
        labelings: list[str] = []
        result = counting.count(built, exact, literal, labelings.extend)
        return replace(result, labelings=labelings)
    with shared_job(scheduler, path, "count", built, exact):
        return counting.count(built, exact, literal, listed or None)


def is_literal(oracle: object, cls: ConceptClass | None) -> bool:
    """Whether the user asks for a convex program for each labeling."""
    if oracle not in ("exact", "cvxpy"):
        raise InvalidInput(f"oracle: {quoted(oracle)} is unknown; use exact or cvxpy")
    has_programs = cls is None or cls.supplied.is_certified or cls.domain.has_names
    if oracle == "cvxpy" and not has_programs:
        raise InvalidInput("oracle: cvxpy has no program for a class written in Python")
    return oracle == "cvxpy"
