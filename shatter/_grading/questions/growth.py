"""The question about the growth function."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from shatter._claims.shipped import records
from shatter._dimensions.dimension import first_bound
from shatter._dimensions.growth import growth
from shatter._dimensions.labelings import most_labelings
from shatter._errors import InvalidInput, quoted
from shatter._exact.counts import sauer
from shatter._grading.questions.base import about, the_points
from shatter._grading.questions.parametric import Parametric
from shatter._grading.questions.quantities import FURTHER, Case, Count, Quantity, Span
from shatter._input.remarks import Subject
from shatter._proofs.evidence import COMPUTED, weakest
from shatter._proofs.phrases import counted, listing
from shatter._results import GrowthResult
from shatter._runtime.budget import OutOfTime

POINTS = 10  # the least number of m that are tried


def _no_more(argument: str) -> str:
    if argument == "2^m":
        return "That is all the labelings there are."
    if argument in ("every order", "every set"):
        return f"No set has more, as a trial of {argument} shows."
    return f"No set has more, by this bound: {argument}."


class Growth(Quantity):
    mistakes = ("all-labelings", "sauer-bound", "off-by-one", "too-low", "too-high")
    noun = "the growth function"
    subject = Subject("growth function|(?:maximum|greatest) (?:number of \\w+)?", "")

    def __init__(
        self, cls: Parametric, m: int | None, ends: Sequence[int] | None, seconds: float
    ) -> None:
        if cls.free:
            raise InvalidInput(f"class: give {listing([*cls.free.values()])} a value, as in dim=2")
        if m and ends:
            raise InvalidInput("give m or range, not both")
        self.parametric, self.m, self.ends, self.seconds = cls, m, ends, seconds
        self.cls, self.is_formula = cls.first, m is None
        points = "m points" if m is None else counted(m, "point")
        asked = f"the greatest number of labelings that it gives any {points}"
        self.text = f"{about(self.cls)} What is {asked}?"
        self.form = "a formula in m" if self.is_formula else "a number"

    def meaning(self, letter: str) -> str | int:
        if letter in ("m", "M", "n", "N"):
            return "m"
        with suppress(InvalidInput):
            return self.parametric.meaning(letter)
        raise InvalidInput(f"the letter {quoted(letter)} stands for nothing here; use m")

    @cached_property
    def cases(self) -> list[Case]:
        """By default, far enough past the break point that 2^m is told from the truth."""
        if self.m:
            return [{"m": self.m}]
        first, last = self.ends or (1, POINTS)
        with self.timed():
            if not self.ends and (most := first_bound(self.cls)) < 2 * POINTS:
                last = max(POINTS, int(most) + 4)
        return [{"m": m} for m in range(first, last + 1)]

    @cached_property
    def _table(self) -> GrowthResult:
        with self.timed():
            return growth(self.cls, self.cases[-1]["m"], records, 0)

    def span(self, case: Case) -> Span:
        row = self._table.rows[case["m"] - 1]
        why_lower = f"That many labelings are realizable on {the_points(row.points)}."
        why_lower *= bool(row.points)
        evidence = weakest(row.upper_evidence, COMPUTED)
        return Span(row.lower, row.upper, why_lower, _no_more(row.argument), evidence)

    @cached_property
    def further(self) -> list[tuple[Case, Span]]:
        found, last, why_lower = [], self._table.rows[-1], "More points never have fewer."
        with self.timed(), suppress(OutOfTime):
            for m in range(last.m + 1, last.m + FURTHER) if self.is_formula else ():
                bound = most_labelings(self.cls, m)
                span = Span(last.lower, bound.value, why_lower, _no_more(bound.argument))
                found.append(({"m": m}, span))
        return found

    def confusions(self, case: Case) -> Iterator[tuple[str, Count, str]]:
        m, truth, dimension = case["m"], self.span(case).lower, self._table.vc_upper
        yield "all-labelings", 1 << m, "counts every labeling, realizable or not."
        if isinstance(dimension, int):
            yield "sauer-bound", sauer(m, dimension), "is Sauer's bound, which is not reached."
        yield "off-by-one", truth - 1, "is one too few; is a constant labeling left out?"
        yield "off-by-one", truth + 1, "is one too many; is a labeling counted twice?"
