"""Is a set shattered? Is one labeling realizable?"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import TypeVar

from shatter import _limits
from shatter._classes.base import ConceptClass
from shatter._errors import InternalError
from shatter._exact.numbers import Points, show_points
from shatter._input.labels import show_labels
from shatter._input.plain import PlainTable
from shatter._oracles.base import Oracle
from shatter._oracles.repeats import first_occurrences, repeat
from shatter._oracles.solvers.programs import IMPOSSIBLE, UNDECIDED
from shatter._oracles.walk import BOTH, Prefix, walk
from shatter._proofs.answers import Answer, Cover, Impossible, Realized, Unknown
from shatter._proofs.evidence import CERTIFICATE, COMPUTED, Json
from shatter._results import OUT_OF_TIME, CheckResult, LabelingResult
from shatter._results.wording import total_in_words
from shatter._runtime.budget import OutOfTime, tick
from shatter._shattering.certificates import certify
from shatter._shattering.literal import realize_literally, walk_literally

# A sweep's certificate has a witness for each labeling, so it is made only for this many points,
LISTED_POINTS = 14
LISTED_ON_REQUEST = _limits.LISTED_ON_REQUEST  # or this many if it was asked for.
WALKED_POINTS = 9  # beyond this, a sieve pays for its import
GLANCE = 32  # labelings that are walked first: most obstacles show before any kernel is needed
WORTH_REDUCING = 30  # points in a refutation


class Exhausted:
    """Every labeling was realized, and the witnesses were too many to keep."""


Outcome = Cover | Impossible | Unknown | Exhausted
Decided = TypeVar("Decided", CheckResult, LabelingResult)


def about_class(cls: ConceptClass) -> Json:
    about: Json = {"expression": cls.expression, "definition": cls.definition}
    if (supplied := cls.supplied).coordinates:
        about |= {"coordinates": [*supplied.coordinates], "parameters": [*supplied.parameters]}
    return about


def described(cls: ConceptClass, points: Points) -> Json:
    shown = points.shown if isinstance(points, PlainTable) else show_points(points)
    return {**about_class(cls), "points": shown}


def check(
    cls: ConceptClass, points: Points, literal: bool = False, keep: bool = False
) -> CheckResult:
    result = partial(CheckResult, **described(cls, points))
    try:
        outcome = decide(cls, points, literal, LISTED_ON_REQUEST if keep else LISTED_POINTS)
        if isinstance(outcome, Unknown):
            return result(verdict="unknown", reason=outcome.reason)
        if isinstance(outcome, Impossible):
            labeling = show_labels(outcome.labels.get(i, False) for i in range(len(points)))
            no = partial(result, labeling=labeling, reason=outcome.reason())
            body = {"verdict": "not shattered", "labeling": labeling, "proof": outcome.steps}
            return _backed(cls, no, outcome.evidence, "check", body)
        yes = partial(result, reason=f"all {total_in_words(len(points))} labelings are realizable")
        if isinstance(outcome, Exhausted):
            return yes(verdict="shattered", evidence=COMPUTED)
        body = {"verdict": "shattered", "proof": outcome.proof()}
        return _backed(cls, yes, CERTIFICATE, "check", body)
    except OutOfTime:
        return result(verdict="unknown", reason=OUT_OF_TIME)


def realize(
    cls: ConceptClass, points: Points, labeling: Sequence[bool], literal: bool
) -> LabelingResult:
    labels, shown = dict(enumerate(labeling)), show_labels(labeling)
    result = partial(LabelingResult, **described(cls, points), labels=shown)
    try:
        tick()
        answer: Answer | None = repeat(first_occurrences(points), labels)
        if answer is None:
            oracle = cls.on(points)
            answer = realize_literally(oracle, labels) if literal else oracle.realize(labels)
            answer = _reduced(oracle, answer) if isinstance(answer, Impossible) else answer
        if isinstance(answer, Unknown):
            return result(verdict="unknown", reason=answer.reason)
        if isinstance(answer, Impossible):
            no = partial(result, reason=answer.reason(), _cited=(*answer.labels,))
            body = {"verdict": "not realizable", "labels": shown, "proof": answer.steps}
            return _backed(cls, no, answer.evidence, "labeling", body)
        concept = oracle.present(labels, answer)
        yes = partial(result, reason=concept.text, witness=concept.parameters)
        body = {"verdict": "realizable", "labels": shown, "proof": [concept.witness.step()]}
        return _backed(cls, yes, CERTIFICATE, "labeling", body)
    except OutOfTime:
        return result(verdict="unknown", reason=OUT_OF_TIME)


def _backed(
    cls: ConceptClass, result: "partial[Decided]", evidence: str, kind: str, body: Json
) -> Decided:
    """The result with its evidence, and with a certificate if the proof is for the verifier."""
    certificate = None
    if evidence == CERTIFICATE:
        evidence, certificate = certify(cls, result.keywords["points"], kind, body)
    return result(verdict=body["verdict"], evidence=evidence, certificate=certificate)


def decide(cls: ConceptClass, points: Points, literal: bool = False, listed: int = 0) -> Outcome:
    """A sweep keeps its witnesses if there are at most `listed` points."""
    tick()
    if twice := repeat(first_occurrences(points), None):
        return twice
    oracle, keep = cls.on(points), len(points) <= listed
    if literal:
        outcome = _gathered(walk_literally(oracle), keep)
    else:
        outcome = oracle.settle() or _gathered(_sweep(oracle, keep), keep)
    return _reduced(oracle, outcome) if isinstance(outcome, Impossible) else outcome


def _reduced(oracle: Oracle, refutation: Impossible) -> Impossible:
    """Drop each point that the impossibility does not need."""
    for i in sorted(refutation.labels, reverse=True):
        if refutation.irreducible or not 1 < len(refutation.labels) <= WORTH_REDUCING:
            break
        if i in refutation.labels:
            tick()
            smaller = oracle.realize({j: y for j, y in refutation.labels.items() if j != i})
            if isinstance(smaller, Impossible) and (
                smaller.evidence == CERTIFICATE or refutation.evidence != CERTIFICATE
            ):
                refutation = smaller
    return refutation


def _sweep(oracle: Oracle, keep: bool) -> Iterator[tuple[Prefix, Answer]]:
    """With a sieve, only the labelings that it does not pass; with `keep`, the others too."""
    walked, size = walk(oracle), len(oracle.points)
    yield from islice(walked, GLANCE)
    if size <= WALKED_POINTS or (sieve := oracle.sieve()) is None:
        yield from walked
        return
    from shatter._shattering.sift import sift

    for batch in sift(oracle, sieve, BOTH[:1] if oracle.symmetric and not keep else BOTH):
        wanted = batch.verdicts == IMPOSSIBLE
        if batch.labels.shape[1] == size:
            wanted |= keep | (batch.verdicts == UNDECIDED)
        for row in wanted.nonzero()[0].tolist():
            tick()
            labels = batch.labeling(row)
            answer = oracle.adopt(labels, batch.notes[row].tolist())
            if isinstance(answer, Realized) and batch.verdicts[row] == IMPOSSIBLE:
                raise InternalError("a kernel refused a labeling that has a witness")
            yield tuple(labels.values()), answer


def _gathered(answers: Iterable[tuple[Prefix, Answer]], keep: bool) -> Outcome:
    witnesses: dict[Prefix, Realized] = {}
    unknown = None
    for labeling, answer in answers:
        if isinstance(answer, Impossible):
            return answer
        if isinstance(answer, Unknown):
            unknown = answer
        elif keep:
            witnesses[labeling] = answer

    def tree(prefix: Prefix) -> list[int | Realized]:
        if prefix in witnesses:
            return [witnesses[prefix]]
        return [len(prefix), *tree((*prefix, True)), *tree((*prefix, False))]

    return unknown or (Cover(tree(())) if keep else Exhausted())
