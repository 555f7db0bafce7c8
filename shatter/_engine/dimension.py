"""The VC dimension, closed in on from both sides."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import factorial, inf
from random import Random

from shatter import _limits
from shatter._budget import OutOfTime, budget, has_deadline, tick
from shatter._classes.answers import Cover
from shatter._classes.base import ConceptClass
from shatter._engine import search
from shatter._engine.certificates import certify, realization
from shatter._engine.results import CITED, COMPUTED, OUT_OF_TIME, Json, VCResult
from shatter._engine.shattering import LISTED_ON_REQUEST, decide, described
from shatter._exact.numbers import Points, show_points

Records = Callable[[ConceptClass], Iterable[Points]]

NOTHING_FOUND = "no larger shattered set was found, which proves nothing"
SAMPLE = 8  # points that illustrate an infinite dimension
ORDERS = 5_040  # the most that are tried one by one
# With no timeout, a search stops after this many seconds, or candidates that are no better.
SEARCH_SECONDS = 20
PATIENCE = 3_000


def vc(
    cls: ConceptClass,
    records: Records,
    at_least: int | None = None,
    seed: int = 0,
    whole: bool = False,
) -> VCResult:
    """With `at_least`, stop at that many points. With `whole`, only the search stops there."""
    bounds = _Bounds(cls, at_least)
    try:
        tick()
        if why := cls.why_infinite():
            return _infinite(bounds, why)
        bounds.prove_upper()
        reachable = at_least is not None and at_least <= bounds.upper
        target = at_least if at_least is not None and reachable else bounds.upper
        at_hand = bounds.upper if whole else target
        bounds.construct(at_hand)
        if bounds.lower < at_hand:
            for points in sorted(records(cls), key=len, reverse=True):
                bounds.offer(points[: int(min(len(points), at_hand))])
        if bounds.lower < at_hand:
            bounds.try_every_order()
        if cls.searchable and (reachable or at_least is None):
            patient = has_deadline()
            with budget(None if patient else SEARCH_SECONDS):
                bounds.search(target, Random(seed), patient)
        reason = cls.why_no_example(bounds.lower + 1) or NOTHING_FOUND
    except OutOfTime:
        reason = OUT_OF_TIME
    result = bounds.result
    return replace(result, reason=reason if result._answer() is None else None)


def _infinite(bounds: "_Bounds", why: str) -> VCResult:
    size = bounds.result.at_least or SAMPLE
    _limits.problem_within(size, bounds.cls.parameters(size))
    bounds.construct(size)
    return replace(
        bounds.result,
        lower="inf",
        upper="inf",
        lower_evidence=CITED,
        upper_evidence=CITED,
        argument=why,
    )


class _Bounds:
    """The best that is proved so far, which is the answer if time runs out."""

    def __init__(self, cls: ConceptClass, at_least: int | None) -> None:
        self.cls = cls
        self.result = VCResult(**described(cls, []), at_least=at_least, lower_evidence=COMPUTED)
        self.proofs: Json = dict.fromkeys(("lower", "upper", "lower_proof", "upper_proof"))

    @property
    def lower(self) -> int:
        return len(self.result.points)

    @property
    def upper(self) -> float:
        return self.result.upper if isinstance(self.result.upper, int) else inf

    def prove_upper(self) -> None:
        if (bound := self.cls.upper_bound()) is not None:
            proofs = {**self.proofs, "upper": bound.value, "upper_proof": bound.proof}
            evidence, certificate = certify(self.cls, [], "vc", proofs)
            self.proofs = proofs
            self.result = replace(
                self.result,
                upper=bound.value,
                upper_evidence=evidence,
                argument=bound.argument,
                certificate=certificate,
            )

    def offer(self, points: Points, as_many: bool = False) -> bool:
        """Raise the lower bound, if these points are shattered and are more, or `as_many`."""
        if len(points) + as_many <= self.lower:
            return False
        outcome = decide(self.cls, points, listed=LISTED_ON_REQUEST)
        if not isinstance(outcome, Cover):
            return False
        shown = show_points(points)
        proofs = {**self.proofs, "lower": len(points), "lower_proof": realization(outcome)}
        evidence, certificate = certify(self.cls, shown, "vc", proofs)
        self.proofs = proofs
        self.result = replace(
            self.result,
            lower=len(points),
            lower_evidence=evidence,
            points=shown,
            certificate=certificate,
            nearest_miss=None,
        )
        return True

    def construct(self, most: float) -> None:
        if 8 < most < inf and has_deadline():
            self.construct(min(8, most // 2))  # something to show if time runs out
        for size in range(0 if most == inf else int(most), self.lower, -1):
            if (points := self.cls.example(size)) is not None and self.offer(points):
                return

    def try_every_order(self) -> None:
        while self.cls.ordinal and self.lower < self.upper:
            size = self.lower + 1
            if size > 7 or factorial(size) ** (self.cls.dim - 1) > ORDERS:
                return
            if (points := search.some_order_shattered(self.cls, size)) is None:
                self._exhausted(size)
            elif not self.offer(points):
                return

    def _exhausted(self, size: int) -> None:
        self.proofs |= {"upper": None, "upper_proof": None}
        self.result = replace(
            self.result,
            upper=size - 1,
            upper_evidence=COMPUTED,
            argument="Only the order of the coordinates matters, and ties never help. Each of the "
            f"{factorial(size) ** (self.cls.dim - 1):,} ways to order {size} points "
            "has an impossible labeling.",
            certificate=certify(self.cls, self.result.points, "vc", self.proofs)[1],
        )

    def search(self, target: float, random: Random, patient: bool) -> None:
        """One more point at a time, so that there is always a bound to report."""
        while self.lower < min(target, self.upper, LISTED_ON_REQUEST):
            size, best, since = self.lower + 1, -1, 0
            for score, grid in search.candidates(self.cls, size, random):
                since += 1
                if score == 2**size and self.offer(search.exact(grid)):
                    self.offer(search.tidied(self.cls, grid), as_many=True)
                    break
                if score > best:
                    best, since = score, 0
                    miss = {"points": show_points(search.exact(grid)), "count": score}
                    self.result = replace(self.result, nearest_miss=miss)
                if since > PATIENCE and not patient:
                    return
