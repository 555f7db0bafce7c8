"""Bounds on a VC dimension, with the certificate that grows along with them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any

from shatter._classes.base import ConceptClass
from shatter._exact.numbers import Points, show_points
from shatter._proofs.answers import Cover
from shatter._proofs.evidence import COMPUTED, Bound, Json, best
from shatter._results import VCResult
from shatter._search import annealing
from shatter._search.tidying import tidied
from shatter._shattering.certificates import certify
from shatter._shattering.checking import LISTED_ON_REQUEST, decide, described

Report = Callable[[VCResult], None]


class Proved:
    """The best that is proved so far, which is the answer if time runs out."""

    def __init__(self, cls: ConceptClass, at_least: int | None, report: Report | None) -> None:
        self.cls, self.report = cls, report
        self.result = VCResult(**described(cls, []), at_least=at_least, lower_evidence=COMPUTED)
        self.points: Points = []  # that are shattered
        self.bound: Bound | None = None
        self.proofs: Json = dict.fromkeys(("lower", "upper", "lower_proof", "upper_proof"))
        self._update()

    def _update(self, **changes: Any) -> None:
        self.result = replace(self.result, **changes)
        if self.report:
            self.report(self.result)

    @property
    def lower(self) -> int:
        return len(self.points)

    @property
    def upper(self) -> float:
        return inf if self.bound is None else self.bound.value

    @property
    def nearest(self) -> int:
        """The most labelings that the search has seen on one more point."""
        return int((self.result.nearest_miss or {"count": -1})["count"])

    def note_miss(self, count: int, points: Points) -> None:
        if count > self.nearest:
            miss = {"points": show_points(points), "count": count}
            self._update(nearest_miss=miss)

    def short_of(self, target: float) -> bool:
        return self.lower < min(target, self.upper)

    def _certified(self, points: list[list[str]], changes: Json) -> tuple[str, Json | None]:
        proofs = self.proofs | changes
        stated = proofs["lower"] is not None or proofs["upper"] is not None
        found = certify(self.cls, points, "vc", proofs) if stated else (COMPUTED, None)
        self.proofs = proofs
        return found

    def lower_upper(self, bound: Bound | None) -> None:
        """Take a bound that is smaller, or as small with better evidence."""
        if bound is None or best([self.bound, bound]) is self.bound:
            return
        changes = {"upper": bound.value if bound.proof else None, "upper_proof": bound.proof}
        evidence, certificate = bound.evidence, self.result.certificate
        if self.proofs | changes != self.proofs:
            evidence, certificate = self._certified(self.result.points, changes)
        self.bound = bound
        self._update(
            upper=bound.value,
            upper_evidence=evidence if bound.proof else bound.evidence,
            argument=bound.argument,
            nearest_miss=self.result.nearest_miss if self.lower < bound.value else None,
            certificate=certificate,
        )

    def offer(self, points: Points, as_many: bool = False) -> bool:
        """Raise the lower bound, if these points are shattered and are more, or `as_many`."""
        if len(points) + as_many <= self.lower:
            return False
        if len(points) > LISTED_ON_REQUEST:
            outcome: object = self.cls.on(points).settle()
        else:
            outcome = decide(self.cls, points, listed=LISTED_ON_REQUEST)
        if not isinstance(outcome, Cover):
            return False
        shown = show_points(points)
        changes = {"lower": len(points), "lower_proof": outcome.proof()}
        evidence, certificate = self._certified(shown, changes)
        self.points = points
        self._update(
            lower=len(points),
            lower_evidence=evidence,
            points=shown,
            certificate=certificate,
            nearest_miss=None,
        )
        return True

    def offer_tidied(self, points: Points) -> bool:
        """Tidying on exact counts takes time, so the set is first made sure of as it is."""
        if shattered := self.offer(points):
            is_as_good = partial(annealing.is_shattered, self.cls)
            self.offer(tidied(points, self.cls.domain.is_periodic, is_as_good), as_many=True)
        return shattered
