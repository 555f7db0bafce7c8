"""The public functions. Each hands its question to the package that answers it.

A package is imported when it is first asked, so that a short command starts quickly.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeAlias, overload

from shatter._claims.shipped import no_records, records
from shatter._errors import InvalidInput
from shatter._input.selection import read_selection
from shatter._pictures.outputs import Outputs
from shatter._results import (
    CheckResult,
    ClaimsResult,
    CountResult,
    GrowthResult,
    LabelingResult,
    VCResult,
    VerifyResult,
)
from shatter._results.unfinished import answered
from shatter._runtime.files import File
from shatter._runtime.warnings import warned
from shatter._shattering import questions as shattering

if TYPE_CHECKING:
    from fractions import Fraction

    from numpy.typing import ArrayLike

    from shatter._classes.custom import ConceptClass
    from shatter._learning.results import BoundResult, SRMResult
    from shatter._results.measures import MeasureResult

Class: TypeAlias = "str | ConceptClass | ArrayLike"
Columns: TypeAlias = str | int | Sequence[str | int] | None
Number: TypeAlias = "float | str | Fraction"


@overload
def check(
    cls: File | None = None,
    *,
    oracle: str = ...,
    timeout: float | None = ...,
    jobs: int | None = ...,
) -> ClaimsResult: ...
@overload
def check(
    cls: Class,
    points: object,
    labels: None = None,
    certificate: File | None = ...,
    oracle: str = ...,
    *,
    columns: Columns = ...,
    drop: Columns = ...,
    plot: File | None = ...,
    html: File | None = ...,
    timeout: float | None = ...,
    jobs: int | None = ...,
) -> CheckResult: ...
@overload
def check(
    cls: Class,
    points: object,
    labels: object = ...,
    certificate: File | None = ...,
    oracle: str = ...,
    *,
    label: str | int | None = ...,
    positive: object = ...,
    columns: Columns = ...,
    drop: Columns = ...,
    plot: File | None = ...,
    html: File | None = ...,
    timeout: float | None = ...,
    jobs: int | None = ...,
) -> LabelingResult: ...
@warned
def check(
    cls: "Class | File | None" = None,
    points: object = None,
    labels: object = None,
    certificate: File | None = None,
    oracle: str = "exact",
    *,
    label: str | int | None = None,
    positive: object = None,
    columns: Columns = None,
    drop: Columns = None,
    plot: File | None = None,
    html: File | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
) -> CheckResult | LabelingResult | ClaimsResult:
    """Does the class shatter the points? With `labels` or `label`, as `realize`.

    `columns` lists the coordinates of a table, and `drop` the columns that are none.

    Given only the path of a claims file, or nothing for the catalog, prove or refute each claim.

    >>> result = check("halfplanes", [(0, 0), (1, 1), (1, 0), (0, 1)])
    >>> bool(result), result.labeling, result.evidence
    (False, '++--', 'certificate')
    """
    selection = read_selection(columns, drop)
    if points is None:
        if selection.is_given():
            raise InvalidInput("columns and drop need a class and points; a claim has them as keys")
        from shatter._claims import questions as claims

        job = partial(claims.check, cls, oracle, labels, label, positive, certificate, plot, html)
        return answered(ClaimsResult, job, timeout, jobs, tells=True)
    outputs = Outputs(cls, certificate, plot, html, points)
    if labels is None and label is None and positive is None:
        whole = partial(shattering.check, cls, points, certificate is not None, oracle, selection)
        return outputs.written(answered(CheckResult, whole, timeout, jobs))
    one = partial(shattering.realize, cls, points, labels, oracle, label, positive, selection)
    return outputs.written(answered(LabelingResult, one, timeout, jobs))


@warned
def realize(
    cls: Class,
    points: object,
    labels: object = None,
    certificate: File | None = None,
    oracle: str = "exact",
    *,
    label: str | int | None = None,
    positive: object = None,
    columns: Columns = None,
    drop: Columns = None,
    plot: File | None = None,
    html: File | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
) -> LabelingResult:
    """Does some concept give the points these labels?

    In place of `labels`, `label` names their column in a table of points, and `positive` the
    value there that stands for +.

    >>> realize("intervals", "1, 2, 3", "-++").witness
    {'a': '2', 'b': '3'}
    """
    selection = read_selection(columns, drop)
    outputs = Outputs(cls, certificate, plot, html, points)
    job = partial(shattering.realize, cls, points, labels, oracle, label, positive, selection)
    return outputs.written(answered(LabelingResult, job, timeout, jobs))


@warned
def count(
    cls: Class,
    points: object,
    list: bool = False,
    oracle: str = "exact",
    *,
    columns: Columns = None,
    drop: Columns = None,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: File | None = None,
) -> CountResult:
    """How many labelings of the points are realizable? With `list`, which?

    >>> count("halfspaces", "boolean_cube(3)").count
    104
    """
    selection = read_selection(columns, drop)
    job = partial(shattering.count, cls, points, bool(list), oracle, selection=selection)
    shared = partial(job, scheduler=scheduler, checkpoint=checkpoint)
    return answered(CountResult, shared, timeout, jobs)


@warned
def measure(
    cls: Class,
    points: object,
    seed: int = 0,
    *,
    columns: Columns = None,
    drop: Columns = None,
    timeout: float | None = None,
    jobs: int | None = None,
) -> "MeasureResult":
    """The count, dimensions and Rademacher complexity of the class, restricted to the points.

    `seed` matters only where the points are so many that the complexity is estimated.

    >>> result = measure("rays", "1, 2, 3")
    >>> result.count, result.vc, result.littlestone, result.teaching, result.rademacher
    (4, 1, 2, 2, '2/3')
    """
    from shatter._measures import questions as measures
    from shatter._results.measures import MeasureResult

    job = partial(measures.measure, cls, points, seed, read_selection(columns, drop))
    return answered(MeasureResult, job, timeout, jobs)


@warned
def vc(
    cls: Class,
    at_least: int | None = None,
    certificate: File | None = None,
    seed: int = 0,
    fresh: bool = False,
    *,
    plot: File | None = None,
    html: File | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: File | None = None,
) -> VCResult:
    """The VC dimension, or the best bounds on it. With `at_least`, is it that large?

    >>> result = vc("either_sign(discs)")
    >>> result.lower, result.upper
    (4, 4)
    """
    from shatter._dimensions import questions as dimensions

    outputs = Outputs(cls, certificate, plot, html, checkpoint)
    outputs.check_drawable()
    job = partial(dimensions.vc, cls, no_records if fresh else records, at_least, seed)
    shared = partial(job, scheduler=scheduler, checkpoint=checkpoint)
    with outputs.kept_at_an_interrupt():
        result = answered(VCResult, shared, timeout, jobs, tells=True)
    return outputs.written(result)


@warned
def growth(
    cls: Class,
    max: int,
    seed: int = 0,
    *,
    plot: File | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
) -> GrowthResult:
    """For each m up to `max`, the most labelings that any m points have, or bounds on that.

    >>> [row.lower for row in growth("halfplanes", 5).rows]
    [2, 4, 8, 14, 22]
    """
    from shatter._dimensions import questions as dimensions

    outputs = Outputs(cls, None, plot, None)
    job = partial(dimensions.growth, cls, records, max, seed)
    return outputs.written(answered(GrowthResult, job, timeout, jobs, tells=True))


def verify(
    certificate: File | Mapping[str, object],
    *,
    timeout: float | None = None,
    jobs: int | None = None,
) -> VerifyResult:
    """Check a certificate, given as a path or as parsed JSON, with the independent verifier.

    >>> verify(check("rays", "1, 2").certificate).statement
    'rays does not shatter (1) (2): the labeling +- is impossible'
    """
    from shatter._claims import questions as claims

    return answered(VerifyResult, partial(claims.verify, certificate), timeout, jobs)


@warned
def bound(
    name: str,
    *,
    cls: "Class | None" = None,
    vc: "Number | None" = None,
    size: "Number | None" = None,
    samples: "Number | None" = None,
    epsilon: "Number | None" = None,
    delta: "Number | None" = None,
    dim: "Number | None" = None,
    radius: "Number | None" = None,
    margin: "Number | None" = None,
    timeout: float | None = None,
    jobs: int | None = None,
) -> "BoundResult":
    """Evaluate vc-confidence, finite-samples, vc-samples, sauer, cover or margin.

    `cls` stands for `vc` or `size`, by its proved upper bound.

    >>> bound("sauer", cls="rectangles", samples=6).value
    57
    """
    from shatter._learning import bounds
    from shatter._learning.results import BoundResult

    options = {"vc": vc, "size": size, "samples": samples, "epsilon": epsilon, "delta": delta}
    options |= {"dim": dim, "radius": radius, "margin": margin}
    return answered(BoundResult, partial(bounds.bound, name, cls, options, records), timeout, jobs)


def class_of(model: object, *, dim: int | None = None) -> str:
    """The expression for the class that a scikit-learn model's settings allow.

    A fitted model knows its dimension. For another, give `dim`, or let the points supply it.
    """
    from shatter._learning import models

    return models.class_of(model, dim)


@warned
def srm(
    data: object,
    label: object,
    *,
    positive: object = None,
    columns: Columns = None,
    drop: Columns = None,
    family: str = "polynomials",
    max_degree: int | None = None,
    radius: "Number | None" = None,
    margins: "str | Sequence[Number] | None" = None,
    learner: str = "logistic",
    delta: Number = 0.05,
    folds: int = 5,
    holdout: Number = 0,
    seed: int = 0,
    plot: File | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
) -> "SRMResult":
    """Fit nested classes, and choose the one with the least bound on the true error.

    `label` names or numbers a column of `data`, or holds a value for each point.
    """
    from shatter._learning import selection
    from shatter._learning.results import SRMResult
    from shatter._learning.settings import Settings

    settings = Settings(family, max_degree, radius, margins, learner, delta, folds, holdout, seed)
    outputs = Outputs(None, None, plot, None, data)
    job = partial(selection.srm, data, label, positive, read_selection(columns, drop), settings)
    return outputs.written(answered(SRMResult, job, timeout, jobs))
