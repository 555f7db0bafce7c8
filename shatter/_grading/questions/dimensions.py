"""The questions about the VC dimension and the break point."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from math import inf

from shatter._claims.shipped import records
from shatter._dimensions.dimension import first_bound, vc
from shatter._errors import InvalidInput
from shatter._grading.questions.base import about
from shatter._grading.questions.parametric import Parametric
from shatter._grading.questions.quantities import FURTHER, Answer, Case, Count, Quantity, Span
from shatter._input.answers import is_none
from shatter._input.remarks import Subject
from shatter._proofs.evidence import weakest
from shatter._proofs.phrases import counted, listing
from shatter._results.wording import points_in_words

SIZES = 6  # values of one letter that are tried; of several letters, half as many
VC = r"(?:vc[ -]?(?:dim(?:ension|\.)?)?|d_?vc)(?: ?\(\w+\))?"
GROWTH = r"\w+\([\dmN]+\) ?="  # as in m_H(4) = 14
BREAK = r"(?:smallest |first |least |minimum )?break ?-?point"


class Dimension(Quantity):
    mistakes: tuple[str, ...] = ("break-point", "too-low", "too-high")
    noun, other, offset = "the VC dimension", f"break|{GROWTH}", 0
    subject = Subject(
        rf"{VC}(?: of (?:the class|H|[a-z-]+s))?", f"^(the |a )?{BREAK}$", f"is the (?i:{VC})"
    )

    def __init__(self, cls: Parametric, ends: Sequence[int] | None, seconds: float) -> None:
        if ends and not cls.free:
            raise InvalidInput("range is for a class with a letter in it, such as boxes(dim=d)")
        self.parametric, self.ends, self.seconds = cls, ends, seconds
        self.is_formula = bool(cls.free)
        *_, self.last = map(cls.at, self.cases)  # all are built, so that a bad one fails now
        self.spans: dict[tuple[int, ...], Span] = {}
        intro = f"The class is {cls.expression}." if cls.free else about(self.last)
        self.text = f"{intro} What is its {self.noun.removeprefix('the ')}?"
        finite = f"a formula in {listing([*cls.free])}" if cls.free else "a number"
        self.form = f'{finite}, or "{self.infinite}"'

    @cached_property
    def cases(self) -> list[Case]:
        least = self.parametric.least
        amount = SIZES if len(least) == 1 else SIZES // 2
        ends = [self.ends or (first, first + amount - 1) for first in least.values()]
        ranges = [range(first, last + 1) for first, last in ends]
        return [dict(zip(least, values)) for values in product(*ranges)]

    def quick_bound_is_tight(self) -> bool:
        with self.timed():
            quick = first_bound(self.last) + self.offset
        return self.span(self.cases[-1]).lower == quick

    def span(self, case: Case) -> Span:
        if (n := tuple(case.values())) not in self.spans:
            with self.timed():
                found = vc(self.parametric.at(case), records)
            lower, upper = (x if x == inf else int(x) + self.offset for x in found._span())
            shatters = f"The class shatters {counted(len(found.points), 'point')}"
            why_lower = f"{shatters}: {points_in_words(found.points)}." * bool(found.points)
            why = found.argument or ""
            evidence = weakest(found.lower_evidence, found.upper_evidence)
            reasons = (why, "") if lower == inf else (why_lower, why)
            self.spans[n] = Span(lower, upper, *reasons, evidence)
        return self.spans[n]

    @cached_property
    def further(self) -> list[tuple[Case, Span]]:
        found = []
        with self.timed(), suppress(InvalidInput):  # past the limits of the class
            for step in range(1, FURTHER if len(self.parametric.free) == 1 else 0):
                case = {letter: value + step for letter, value in self.cases[-1].items()}
                if (upper := first_bound(self.parametric.at(case))) < inf:
                    found.append((case, Span(0, int(upper) + self.offset)))
        return found

    def confusions(self, case: Case) -> Iterator[tuple[str, Count, str]]:
        words = "is the break point, the least size at which no set is shattered."
        yield "break-point", self.span(case).lower + 1, words


class BreakPoint(Dimension):
    mistakes = ("vc-dimension", "too-low", "too-high")
    noun, other, offset = "the smallest break point", f"vc|d_?vc|{GROWTH}", 1
    subject = Subject(rf"{BREAK}(?: k\b)?|\bk\*?(?= ?=)", f"^(the )?{VC}$", f"is (?:the|a) {BREAK}")
    infinite = "none"

    def parsed(self, text: str) -> Answer:
        text = re.sub(rf"(?i)^(k\*? ?= ?)?{VC} ?\+ ?1 ?= ?| ?= ?{VC} ?\+ ?1$", "", text)
        return inf if is_none(text) else super().parsed(text)

    def confusions(self, case: Case) -> Iterator[tuple[str, Count, str]]:
        words = "is the VC dimension, the size of the largest set that is shattered."
        yield "vc-dimension", self.span(case).lower - 1, words
