"""The VC dimension, closed in on from both sides."""

from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import chain
from math import inf
from random import Random

from shatter import _limits
from shatter._classes.base import ConceptClass
from shatter._dimensions import inheritance
from shatter._dimensions.inheritance import Records
from shatter._dimensions.proved import Proved, Report
from shatter._dimensions.refuting import Refuter
from shatter._proofs.bounds import whole_domain
from shatter._proofs.evidence import CITED, COMPUTED, Bound, best
from shatter._results import OUT_OF_TIME, VCResult
from shatter._runtime.budget import OutOfTime, attempt, has_deadline, tick, time_left
from shatter._search import annealing, orders
from shatter._search.finite import set_system
from shatter._search.restarts import Restarts, recipe_for
from shatter._shattering.checking import LISTED_ON_REQUEST
from shatter._upper_bounds import parts, upper_bound

NOTHING_FOUND = "no larger shattered set was found, which proves nothing"
SAMPLE = 8  # points that illustrate an infinite dimension
QUICK_SWEEP, QUICK_DOMAIN = 9, 16  # points
# With no timeout, each of these steps stops after so many seconds.
SWEEP_SECONDS = 120
GLANCE_SECONDS = 3
SEARCH_SECONDS = 20
PROOF_SECONDS = 25  # with a timeout, a third of the time that is left
SOLVER_SECONDS = 8  # for each size; with a timeout, four times as many
EARLY_SHARE = 1 / 3  # of the time that is left, for a search that comes before the proofs
# These stop after so many in any case.
BRIEF_SOLVER_SECONDS = 2
BRIEF_PROOF_SECONDS = 3
PART_SECONDS = 8
SMALL = 7  # points; up to here, exact counts and z3 are tried before a kernel is loaded
# A search stops after so many candidates that are no better: twice briefly, then with no timeout.
GLANCE, BURST = 60, 300
PATIENCE = 3_000
MOST_REFUSED = 3  # sets that the compiled score takes for shattered


def vc(
    cls: ConceptClass,
    records: Records,
    at_least: int | None = None,
    seed: int = 0,
    whole: bool = False,
    report: Report | None = None,
) -> VCResult:
    """With `at_least`, stop at that many points. With `whole`, only the searches stop there.

    `report` gets the result so far, whenever that improves.
    """
    bounds = _Bounds(cls, at_least, records, report)
    known = bounds.known
    try:
        tick()
        if known.why_infinite:
            return _infinite(bounds, known.why_infinite)
        bounds.close_in(seed, whole)
        reason = known.why_no_example(bounds.lower + 1) or NOTHING_FOUND
    except OutOfTime:
        reason = OUT_OF_TIME
    result = bounds.result
    reason = "; ".join(filter(None, (bounds.refuter.given_up, reason)))
    return replace(result, reason=reason if result._answer() is None else None)


def first_bound(cls: ConceptClass) -> float:
    """The upper bound that takes no search, if there is one and time allows."""
    try:
        return bound.value if (bound := upper_bound(cls)) else inf
    except OutOfTime:
        return inf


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


class _Bounds(Proved):
    """The ways to close the gap. Each stops at a `target` number of points."""

    def __init__(
        self, cls: ConceptClass, at_least: int | None, records: Records, report: Report | None
    ) -> None:
        super().__init__(cls, at_least, report)
        self.known, self.patient, self.records = cls.known(), has_deadline(), records
        self.refuter = Refuter(self)
        self.misled = False  # by the compiled score

    def close_in(self, seed: int, whole: bool) -> None:
        at_least = self.result.at_least
        self.lower_upper(upper_bound(self.cls))
        reachable = at_least is not None and at_least <= self.upper
        target = at_least if at_least is not None and reachable else inf
        at_hand = inf if whole else target
        is_endless = at_hand == self.upper == inf and not self.known.is_searchable
        self.construct(SAMPLE if is_endless else min(at_hand, self.upper))
        if self.short_of(at_hand):
            hints = inheritance.recorded(self.cls, self.records)
            for points in sorted(hints, key=len, reverse=True):
                self.offer(points[: int(min(len(points), at_hand))])
        if whole or reachable or at_least is None:
            self.go_through_the_domain(at_hand)
        with self.at_most(SWEEP_SECONDS):
            self.go_along_the_line(at_hand)
        if self.known.is_searchable and (reachable or at_least is None):
            self.explore(target, seed, whole)
        elif whole and not reachable and self.refuter.finds_sets():
            self.refute_briefly(inf)
        with attempt(PROOF_SECONDS):
            self.refuter.replace_a_citation()

    def at_most(self, seconds: float, share: float = inf) -> AbstractContextManager[None]:
        """Give a step up after so many seconds, or with a timeout after a share of what is left."""
        return attempt(share * time_left() if self.patient else seconds)

    def construct(self, most: float) -> None:
        """A set with no compact proof may take long, so a small one is made sure of first."""
        sizes = range(0 if most == inf else int(min(most, _limits.POINTS)), self.lower, -1)
        if self.patient and QUICK_SWEEP < most < inf:
            self.construct(min(QUICK_SWEEP - 1, most // 2))
        for size in sizes:
            tick()
            if (points := self.known.example(size)) is None:
                continue
            if QUICK_SWEEP < size <= LISTED_ON_REQUEST and self.cls.on(points).settle() is None:
                self.construct(QUICK_SWEEP)
                with self.at_most(SWEEP_SECONDS):
                    if not self.offer(points):
                        continue
                return
            if self.offer(points):
                return

    def go_through_the_domain(self, target: float) -> None:
        """Branch and bound. It also takes the place of a citation, where that is quick."""
        domain = self.cls.domain.listed() or []
        cited = (
            target == inf and self.result.upper_evidence == CITED and len(domain) <= QUICK_DOMAIN
        )
        if not domain or not (self.short_of(target) or cited):
            return
        self.lower_upper(whole_domain(len(domain)))
        with self.at_most(inf if self.cls.domain.has_names else SEARCH_SECONDS):
            system = set_system(self.cls.on(domain))
            if system:  # each offer is verified against the whole table, so small sets are skipped
                self.offer([domain[i] for i in system.at_a_glance(min(target, self.upper))])
            while system and self.lower < min(target, len(domain)):
                if (found := system.shattered(size := self.lower + 1)) is None:
                    why = f"Branch and bound ruled out every {size} of the {len(domain):,} points."
                    self.lower_upper(Bound(self.lower, None, why, COMPUTED))
                if found is None or not self.offer([domain[i] for i in found]):
                    return

    def go_along_the_line(self, target: float) -> None:
        """If only the order of the points matters, one set of each size stands for all."""
        while self.short_of(target) and (size := self.lower + 1) <= LISTED_ON_REQUEST:
            if (found := orders.on_a_line(self.cls, size)) is None or isinstance(found, Bound):
                self.lower_upper(found)
                return
            if not self.offer(found):
                return

    def inherit(self, target: float, seed: int) -> None:
        """Settle the parts for a while. Their bounds give one, and their sets are worth a try."""
        own = inheritance.own_parts(self.cls)
        if not (own and self.short_of(target) and self.refuter.levels):
            return
        settled = {id(part): _Bounds(part, None, self.records, None) for part in own}
        for part in settled.values():
            with attempt(PART_SECONDS / len(own)):
                part.close_in(seed, whole=False)
        self.lower_upper(best(parts.bounds(self.cls, lambda part: settled[id(part)].bound)))
        sets = [settled[id(part)].points for part in self.cls.parts if id(part) in settled]
        with attempt(PART_SECONDS):
            for points in filter(None, (inheritance.carried(self.cls, points) for points in sets)):
                self.offer(points[: int(min(len(points), target))])
            for points in inheritance.side_by_side(self.cls, sets):
                if self.lower < len(points) <= target and not self.offer(points):
                    break

    def explore(self, target: float, seed: int, whole: bool) -> None:
        """Brief tries come first, for either side, and then the long ones.

        If the class can be compiled, a glance and z3 first get the small sizes, which then need
        no kernel. A short compiled search follows, because it is far likelier to succeed than z3.
        Where only a large set is asked for, it also comes before the SAT solver.
        """
        early = target if whole or target == inf else min(target, SMALL)
        if self.short_of(early) and self.refuter.finds_sets():
            with attempt(PART_SECONDS):
                self.refuter.from_below(early)
        self.inherit(target, seed)
        goal = min(target, LISTED_ON_REQUEST)
        compiled = self.short_of(goal) and recipe_for(self.cls, self.lower + 1) is not None
        small = min(target, SMALL) if compiled else target
        self.refute_briefly(early)
        share = EARLY_SHARE if self.short_of(target) and self.refuter.levels else inf
        with self.at_most(GLANCE_SECONDS, share):
            self.search(small, seed, GLANCE, compiled=False)
        if compiled and self.short_of(goal):
            self.ask_the_solver(small, BRIEF_SOLVER_SECONDS)
            if self.short_of(goal):
                self._restarts(self.lower + 1)  # compiling does not count against a step's time
            with self.at_most(GLANCE_SECONDS if target == inf else SWEEP_SECONDS, share):
                self.search(target, seed, BURST, compiled)
        self.prove(target)
        self.ask_the_solver(target, SOLVER_SECONDS * (4 if self.patient else 1))
        with self.at_most(SEARCH_SECONDS):
            self.search(target, seed, inf if self.patient else PATIENCE, compiled)

    def refute_briefly(self, target: float) -> None:
        if self.short_of(target):
            with attempt(BRIEF_PROOF_SECONDS):
                self.refuter.from_below(target)

    def prove(self, target: float) -> None:
        """A question about one size gets nearly all of this step's time."""
        if target < inf:
            self.refute_briefly(target)
        if not self.short_of(target):
            return
        seconds = time_left() / 3 if self.patient else PROOF_SECONDS
        if target < inf:
            with attempt(2 * seconds):
                self.refuter.settle(int(target))
            return
        with attempt(seconds):
            self.refuter.from_below(inf)
        with attempt(seconds / 2):
            self.refuter.from_above()

    def ask_the_solver(self, target: float, seconds: float) -> None:
        while self.short_of(target):
            from shatter._search import symbolic

            found = symbolic.settle(self.cls, self.lower + 1, seconds)
            if found is None or isinstance(found, Bound):
                self.lower_upper(found)
                return
            if not self.offer_tidied(found):
                return

    def search(self, target: float, seed: int, patience: float, compiled: bool) -> None:
        """One more point at a time, so that there is always a bound to report."""
        while self.short_of(min(target, LISTED_ON_REQUEST)):
            size = self.lower + 1
            if restarts := compiled and self._restarts(size):
                self._search_compiled(restarts, seed, patience)
            if not restarts or self.misled:
                self._search_exactly(size, seed, patience)
            if self.lower < size:
                return

    def _restarts(self, size: int) -> Restarts | None:
        recipe = None if self.misled else recipe_for(self.cls, size)
        return Restarts(self.cls, recipe, size, 1 << size) if recipe else None

    def _search_exactly(self, size: int, seed: int, patience: float) -> None:
        annealed, most, since = annealing.annealed(self.cls, size, Random(f"{seed} {size}")), -1, 0
        for score, points in chain(annealing.structured(self.cls, size), annealed):
            if score == 1 << size and self.offer_tidied(points):
                return
            most, since = (score, 0) if score > most else (most, since + 1)
            self.note_miss(score, points)
            if since > patience:
                return

    def _search_compiled(self, restarts: Restarts, seed: int, patience: float) -> None:
        """Estimates are never reported. If they keep proving too high, exact counts take over."""
        refused = 0
        for found in restarts.improving(seed, patience):
            if found.estimate == 1 << restarts.size:
                if self.offer(restarts.tidied(found)) or self.offer(found.points):
                    return
                if (refused := refused + 1) > MOST_REFUSED:
                    break
            elif found.estimate > self.nearest:
                self.note_miss(*annealing.scored(self.cls, restarts.tidied(found)))
        self.misled = refused > 0
