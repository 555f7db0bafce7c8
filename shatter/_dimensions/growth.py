"""The growth function: the most labelings that any m points have, from both sides."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, count
from math import comb, inf
from random import Random

from shatter._classes.base import ConceptClass
from shatter._dimensions.dimension import first_bound, vc
from shatter._dimensions.inheritance import Records
from shatter._dimensions.labelings import by_every_order, most_labelings
from shatter._exact.counts import sauer
from shatter._exact.numbers import Points, show_points
from shatter._proofs.bounds import sauer_bound
from shatter._proofs.evidence import COMPUTED, Bound, Json, best
from shatter._results import OUT_OF_TIME, GrowthResult, GrowthRow, VCResult
from shatter._results.unfinished import Entries
from shatter._runtime.budget import OutOfTime, Taker, attempt, budget, has_deadline, tick, time_left
from shatter._search import annealing, orders
from shatter._search.finite import SetSystem, set_system
from shatter._search.restarts import Restarts, recipe_for
from shatter._shattering.checking import about_class

MOST_SUBSETS = 200_000  # of a finite domain, that are tried one by one
# A row's search stops after so many seconds (with a timeout, four times as many), or candidates
# that are no better.
ROW_SECONDS = 3
PATIENCE = 300
EXHAUSTING_SECONDS = 60  # with no timeout, for going through all sets, or for a first count
SMALL_SETS = 12  # points; up to here, small coordinates are tried first
UNMET = "where the bounds differ, no better set was found, which proves nothing"


def growth(
    cls: ConceptClass, most: int, records: Records, seed: int, tell: Taker = lambda _: None
) -> GrowthResult:
    """Each row starts from the one before, so that all have bounds if time runs out."""
    with budget(time_left() / 2):
        dimension = vc(cls, records, int(min(most, first_bound(cls))), seed, whole=True)
    state, reason = _Row(cls, dimension, seed), UNMET
    rows: list[GrowthRow] = []
    for m in range(1, most + 1):
        try:
            state.advance(m, time_left() / min(3, most + 1 - m))
        except OutOfTime:
            reason = OUT_OF_TIME
        rows.append(state.row(m))
        tell({**_conclusions(cls, dimension, rows), "rows": Entries({m - 1: rows[-1]})})
    is_settled = all(row.lower == row.upper for row in rows)
    conclusions = _conclusions(cls, dimension, rows)
    return GrowthResult(**conclusions, rows=rows, reason=None if is_settled else reason)


def _conclusions(cls: ConceptClass, dimension: VCResult, rows: list[GrowthRow]) -> Json:
    lower = max(len(dimension.points), sum(row.lower == row.total for row in rows))
    broken = dimension.upper == lower or any(r.upper < r.total for r in rows[lower : lower + 1])
    return about_class(cls) | {
        "vc_lower": "inf" if dimension.lower == "inf" else lower,
        "vc_upper": lower if broken else dimension.upper,
        "break_point": lower + 1 if broken else None,
    }


class _Row:
    """The bounds for the latest m."""

    def __init__(self, cls: ConceptClass, dimension: VCResult, seed: int) -> None:
        self.cls, self.dimension, self.random = cls, dimension, Random(seed)
        self.seconds, self.domain = ROW_SECONDS * (4 if has_deadline() else 1), cls.domain.listed()
        self.lower, self.upper = 1, Bound(1, None, "", COMPUTED)
        self.seed, self.is_slow = seed, False  # did exact counts use up a row's time?
        self.points: Points = []
        self.shown: list[list[str]] = []

    def row(self, m: int) -> GrowthRow:
        v = self.dimension.upper
        return GrowthRow(
            m=m,
            lower=self.lower,
            upper=self.upper.value,
            upper_evidence=self.upper.evidence,
            argument=self.upper.argument,
            total=1 << m,
            sauer=sauer(m, v) if isinstance(v, int) else None,
            points=self.shown,
        )

    def _cap(self, bound: Bound) -> None:
        self.upper = best([self.upper, bound]) or bound

    def _offer(self, total: int, points: Points) -> None:
        if (total, len(points)) > (self.lower, len(self.shown)):
            self.lower, self.points, self.shown = total, points, show_points(points)

    def advance(self, m: int, share: float) -> None:
        """One more point loses no labeling, and at most doubles them. Of the time that is left, the
        slow steps get only a `share`, so that the later rows get a count too.
        """
        why = "2^m" if self.upper.value == 1 << m - 1 else f"twice the bound for {m - 1}"
        self.upper = self.upper._replace(value=2 * self.upper.value, argument=why)
        if m <= len(self.dimension.points):
            self.lower, self.shown = 1 << m, self.dimension.points[:m]
            return
        if isinstance(self.dimension.upper, int):
            self._cap(sauer_bound(m, self.dimension.upper))
        tick()
        self._cap(most_labelings(self.cls, m))
        sets, slow = self._sets(m), share if share < inf else EXHAUSTING_SECONDS
        with attempt(slow):
            if found := orders.best_order(self.cls, m, self.upper.value) or self._best_subset(m):
                self._offer(*found)
                why = "every set" if self.domain else "every order"
                self._cap(Bound(found[0], None, why, COMPUTED))
                return
        with attempt(slow):
            self._offer(*next(sets))
        if self.cls.parts and self.lower < self.upper.value:
            with attempt(slow):
                self._cap(most_labelings(self.cls, m, by_every_order))
        recipe = recipe_for(self.cls, m)
        if not (recipe and self.is_slow):
            self.is_slow = True
            with attempt(min(share, self.seconds)):
                self._search_exactly(sets)
                self.is_slow = False
        if recipe and self.is_slow and self.lower < self.upper.value:
            with attempt(slow):
                restarts = Restarts(self.cls, recipe, m, self.upper.value)
                with budget(self.seconds):
                    self._search_compiled(restarts)

    def _search_exactly(self, sets: Iterator[annealing.Scored]) -> None:
        since = 0
        while self.lower < self.upper.value and since < PATIENCE and (found := next(sets, None)):
            total, points = found
            since = 0 if total > self.lower else since + 1
            self._offer(total, points)

    def _search_compiled(self, restarts: Restarts) -> None:
        for found in restarts.improving(self.seed, PATIENCE):
            if found.estimate > self.lower:
                self._offer(*annealing.scored(self.cls, restarts.tidied(found)))
            if self.lower == self.upper.value:
                return

    @cached_property
    def _system(self) -> SetSystem | None:
        return set_system(self.cls.on(self.domain)) if self.domain else None

    def _best_subset(self, m: int) -> annealing.Scored | None:
        domain = self.domain or []
        size = min(m, len(domain))
        if comb(len(domain), size) > MOST_SUBSETS or self._system is None:
            return None
        most: annealing.Scored = 0, []
        for indices in combinations(range(len(domain)), size):
            tick()
            if (total := self._system.labelings(indices)) > most[0]:
                most = total, [domain[i] for i in indices]
            if total == self.upper.value:
                break
        return most

    def _drawn(self, size: int, reach: int) -> Points:
        if self.domain:
            return self.random.sample(self.domain, min(size, len(self.domain)))
        axes = range(self.cls.dim)
        grid = [[self.random.randint(-reach, reach) for _ in axes] for _ in range(size)]
        return annealing.placed(self.cls, grid)

    def _sets(self, m: int) -> Iterator[annealing.Scored]:
        """Sets in general position, which meet the bound where a theorem gives it; structured sets;
        the best so far with one point added or changed; and then annealing.
        """
        if m <= SMALL_SETS:
            yield annealing.scored(self.cls, self._drawn(m, reach=m))
        yield annealing.scored(self.cls, self._drawn(m, reach=100 * m * m))
        if not self.cls.domain.is_discrete:
            yield from annealing.structured(self.cls, m)
        for n in count() if self.cls.domain.is_discrete else range(20):
            kept = self.random.sample(self.points, min(len(self.points), m - 1))
            yield annealing.scored(self.cls, [*kept, *self._drawn(m - len(kept), m << n % 10)])
        yield from annealing.annealed(self.cls, m, self.random)
