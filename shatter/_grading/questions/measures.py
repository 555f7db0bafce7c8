"""The questions about a class on given points that `measure` answers."""

import re
from abc import abstractmethod
from decimal import Decimal
from functools import cached_property
from pkgutil import resolve_name
from typing import ClassVar, NamedTuple

from shatter import _limits
from shatter._classes.base import ConceptClass
from shatter._errors import InvalidInput, Undecided
from shatter._exact.numbers import Points, Q, show
from shatter._formula.closed_forms import evaluated, letters
from shatter._formula.scalars import parse_number
from shatter._formula.syntax import Node
from shatter._grading.answers.values import read_quantity
from shatter._grading.questions.base import Finding, Reading, Solution
from shatter._grading.questions.on_points import OnPoints
from shatter._input.remarks import Subject
from shatter._measures.restriction import restricted
from shatter._proofs.answers import Unknown
from shatter._proofs.evidence import Json
from shatter._proofs.phrases import counted
from shatter._results import OUT_OF_TIME
from shatter._results.measures import distances_in_words, lesson_in_words, paths
from shatter._runtime.budget import OutOfTime

SHOWN_DEPTH = 4
ABOUT = r" ?(?:≈|~|\\approx|\b(?:[Aa]bout|[Aa]pprox(?:imately|\.)?|[Rr]oughly) ) ?(?=[\d.])"
OTHERS = r"\bvc|littlestone|ldim|teaching|rademacher"


class Number(NamedTuple):
    """`step` is the unit of the last decimal that was written, and 0 if there was none."""

    value: Q
    step: Q
    digits: int  # that are significant, if it is one decimal and nothing else

    def is_rounded_from(self, exact: Q) -> bool:
        """To the nearest; or by cutting it off, if two digits or more are left."""
        is_cut = self.digits > 1 and 0 <= exact - self.value < self.step
        return is_cut or 2 * abs(exact - self.value) <= self.step


def _decimals(form: Node) -> list[Decimal]:
    if form.kind == "number":
        return [Decimal(form.text)] if re.search("[.eE]", form.text) else []
    return [found for part in form.parts for found in _decimals(part)]


def _number(form: Node) -> Number:
    if letters(form):
        raise InvalidInput("it has letters; work the number out")
    value, written = evaluated(form, {}), [found.as_tuple() for found in _decimals(form)]
    steps = [Q(10) ** int(one.exponent) for one in written if int(one.exponent) < 0]
    digits = len(written[0].digits) if steps and form.kind == "number" else 0
    return Number(value, max(steps, default=Q(0)), digits)


class Measure(OnPoints):
    mistakes = ("too-low", "too-high")
    telling = True
    form = "a whole number"
    key: ClassVar[str]  # of the value, in the result of `measure`
    noun: ClassVar[str]

    def __init__(self, cls: ConceptClass, points: Points, labels: list[bool], seconds: float):
        _limits.within(len(points), _limits.MEASURED_POINTS, "points to measure")
        super().__init__(cls, points, labels, seconds)

    @abstractmethod
    def why(self, found: Json) -> str: ...

    @cached_property
    def solved(self) -> Solution | Unknown:
        """Once for all students, even if it stays unknown."""
        try:
            with self.timed():
                listed = restricted(self.cls, self.points)
                # Loaded only now, since a site can do without numpy for every other kind.
                found = resolve_name(f"shatter._measures.questions:{self.key}_keys")(listed)
        except (OutOfTime, Undecided, InvalidInput) as error:
            return Unknown(str(error) or OUT_OF_TIME)
        has = f"The class has {counted(len(listed.labelings), 'labeling')} of these points."
        return Solution(str(found[self.key]), f"{has} {self.why(found)}", listed.evidence)

    def solve(self) -> Solution:
        if isinstance(self.solved, Unknown):
            return Solution(None, f"It could not be solved: {self.solved.reason}.")
        return self.solved

    def read(self, text: str) -> Reading:
        if isinstance(forms := read_quantity(text), float):
            return Reading("infinite", lambda: self._wrong("too-high"))
        # The working comes before a decimal that it was rounded to.
        finest, *others = sorted(map(_number, forms), key=lambda n: (n.digits > 0, n.step))
        if not all(other.is_rounded_from(finest.value) for other in others):
            raise InvalidInput("the sides of its = differ")
        return Reading(show(finest.value), lambda: self.judge(finest, self._truth()))

    def _truth(self) -> Q:
        if isinstance(self.solved, Unknown):
            raise Undecided(self.solved.reason)
        return parse_number(str(self.solved.answer))

    def judge(self, given: Number, truth: Q) -> Finding:
        if given.value == truth:
            return Finding(True)
        return self._wrong("too-low" if given.value < truth else "too-high")

    def _wrong(self, mistake: str) -> Finding:
        answer, reason, _ = self.solve()
        return Finding(False, "", mistake, f"{self.noun} is {answer}. {reason}" if answer else "")


class Littlestone(Measure):
    key, noun = "littlestone", "The Littlestone dimension"
    asked = "What is the Littlestone dimension of the class, restricted to these points?"
    subject = Subject(r"littlestone(?: dimension)?|l-?dim(?: ?\(\w+\))?", rf"^(the )?({OTHERS})")

    def why(self, found: Json) -> str:
        if not (depth := found["littlestone"]):
            return "So no point gets both labels."
        shown = "; ".join(" ".join(steps) for steps, _ in paths(found["mistake_tree"], SHOWN_DEPTH))
        verb = "are" if depth <= SHOWN_DEPTH else "start with"
        return (
            f"A deepest complete mistake tree has depth {depth}. With each point given by its "
            f"place in the list, its paths {verb} {shown}."
        )


class Teaching(Measure):
    key, noun = "teaching", "The teaching dimension"
    asked = "What is the teaching dimension of the class, restricted to these points?"
    subject = Subject(r"teaching dimension|\btd(?:im)?\b(?: ?\(\w+\))?", rf"^(the )?({OTHERS})")

    def why(self, found: Json) -> str:
        lesson = lesson_in_words(found["hardest"], found["teaching_set"])
        return f"With each point given by its place in the list, {lesson}."


class Rademacher(Measure):
    key, noun = "rademacher", "The Rademacher complexity"
    asked = (
        "What is the empirical Rademacher complexity of the class on these m points? It is the "
        "mean, over all signs s_i = ±1, of the largest (s_1 h_1 + ... + s_m h_m) / m for a "
        "labeling with h_i = ±1. No absolute value is taken."
    )
    form = "a fraction, or a decimal with two significant digits or more"
    subject = Subject(r"(?:empirical )?rademacher(?: complexity)?", rf"^(the )?({OTHERS})")

    def __init__(self, cls: ConceptClass, points: Points, labels: list[bool], seconds: float):
        _limits.within(len(points), _limits.RADEMACHER_POINTS, "points for an exact complexity")
        super().__init__(cls, points, labels, seconds)

    def why(self, found: Json) -> str:
        correlation = f"Signs at distance d from a labeling give 1 - 2d/{len(self.points)}."
        return f"{correlation} Sorted {distances_in_words(found['distances'])}."

    def understood(self, text: str) -> Reading:
        """An answer may say that it is rounded, as 0.666..., 2/3 (0.67) and 2/3 ≈ 0.67 do."""
        text = re.sub(r"(\.\d+) ?(?:\.\.\.|…|\\l?dots)", r"\1", text)
        text = re.sub(rf"(?<=[\d)}}$]),? \((?:{ABOUT}|= ?)?(\d*[.,/]\d+)\)", r" = \1", text)
        text = re.sub(rf"(?:(?<=[\d)}}])|(?<=\bR)),?{ABOUT}", " = ", text)
        return super().understood(re.sub(ABOUT, " ", text))

    def judge(self, given: Number, truth: Q) -> Finding:
        if given.value != truth and given.is_rounded_from(truth) and given.digits > 1:
            return Finding(True, f"It is {self.solve().answer}, rounded.")
        # One digit says too little, and rounding on the way may shift the last of more.
        is_near = given.digits != 1 and abs(given.value - truth) < given.step
        if given.value != truth and (is_near or given.is_rounded_from(truth)):
            return Finding(None, "It may be rounded too roughly; give a fraction, or more digits.")
        return super().judge(given, truth)
