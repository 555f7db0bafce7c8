"""Proves or refutes claims, and says what is true instead."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from typing import NamedTuple

from shatter._claims.schema import Claim
from shatter._claims.shipped import records
from shatter._dimensions.dimension import SAMPLE, first_bound, vc
from shatter._exact.numbers import show_points
from shatter._proofs.evidence import CERTIFICATE, weakest
from shatter._proofs.phrases import counted
from shatter._results import ClaimResult
from shatter._results.wording import bounds_in_words, points_in_words, reason_in_words
from shatter._shattering.checking import check
from shatter._shattering.counting import count

LARGEST_SAMPLE = 200  # beyond this, the citation alone answers for an infinite dimension


class _Finding(NamedTuple):
    holds: bool | None
    evidence: str | None
    truth: str


_Part = tuple[str, Callable[[], _Finding]]  # of a claim: its words, and how to decide it


def judged(claim: Claim, literal: bool) -> ClaimResult:
    return _result(claim, [decide() for _, decide in _parts(claim, literal)])


def unreached(claim: Claim) -> ClaimResult:
    return _result(claim, [_Finding(None, None, "the job ended before this was decided")])


def _result(claim: Claim, findings: list[_Finding]) -> ClaimResult:
    """A claim with several keys claims them all."""
    false = [finding for finding in findings if finding.holds is False]
    undecided = [finding for finding in findings if finding.holds is None]
    deciding = false[:1] or undecided or findings
    return ClaimResult(
        id=claim.entry.id,
        verdict="refuted" if false else "open" if undecided else "proved",
        evidence=weakest(*(finding.evidence for finding in deciding)),
        expect=claim.entry.expect,
        statement=f"{claim.cls.expression} {' and '.join(words for words, _ in _parts(claim))}",
        truth="; ".join(dict.fromkeys(finding.truth for finding in deciding)),
        note=claim.entry.note,
    )


def _parts(claim: Claim, literal: bool = False) -> Iterator[_Part]:
    entry, sample = claim.entry, points_in_words(show_points(claim.points))
    if entry.shattered is not None:
        verb = "shatters" if entry.shattered else "does not shatter"
        yield f"{verb} {sample}", partial(_shattered, claim, literal)
    if entry.count is not None:
        words = f"realizes {counted(entry.count, 'labeling')} of {sample}"
        yield words, partial(_counted, claim, literal)
    if entry.vc is not None:
        words = f"has VC dimension {'infinity' if entry.vc == 'inf' else entry.vc}"
        yield words, partial(_between, claim, float(entry.vc), float(entry.vc))
    if entry.at_least is not None:
        words = f"has VC dimension at least {entry.at_least}"
        yield words, partial(_between, claim, entry.at_least, None)
    if entry.at_most is not None:
        words = f"has VC dimension at most {entry.at_most}"
        yield words, partial(_between, claim, None, entry.at_most)


def _shattered(claim: Claim, literal: bool) -> _Finding:
    result = check(claim.cls, claim.points, literal)
    answer = result._answer()
    holds = None if answer is None else answer == claim.entry.shattered
    return _Finding(holds, result.evidence, reason_in_words(result))


def _counted(claim: Claim, literal: bool) -> _Finding:
    total = count(claim.cls, claim.points, literal)
    holds = None if total.count is None else total.count == claim.entry.count
    return _Finding(holds, total.evidence, total.reason or f"the count is {total.count:,}")


def _between(claim: Claim, low: float | None, high: float | None) -> _Finding:
    """Is the VC dimension from `low` to `high`? None is an end that is not claimed."""
    deciding = high + 1 if high is not None else low or 1  # a set of this size would settle it
    if claim.cls.known().why_infinite:
        size = SAMPLE if deciding == inf else int(min(deciding, LARGEST_SAMPLE))
    elif deciding == inf:
        size = 1
    elif low == high == first_bound(claim.cls):  # no larger set exists, so the claimed size will do
        size = int(deciding) - 1
    else:
        size = int(deciding)
    result = vc(claim.cls, records, size, whole=True)
    lower, upper = result._span()
    # The sample of an infinite class has passed the verifier too.
    sampled = lower == inf and len(result.points) >= deciding
    from_below = CERTIFICATE if sampled else result.lower_evidence
    truth = f"the VC dimension is {bounds_in_words(result)}"

    if high is not None and lower > high:
        shattered = points_in_words(result.points)
        return _Finding(False, from_below, f"{truth}: it shatters {shattered}")
    if low is not None and upper < low:
        return _Finding(False, result.upper_evidence, f"{truth}. {result.argument}")
    low_is_open = low is not None and lower < low
    high_is_open = high is not None and (result.upper is None or upper > high)
    if low_is_open or high_is_open:
        so_far = f"{truth}: {result.reason}" if result.reason else truth
        return _Finding(None, None, so_far)
    sides = ((low, from_below), (high, result.upper_evidence))
    evidence = weakest(*(proof for claimed, proof in sides if claimed is not None))
    return _Finding(True, evidence, truth)
