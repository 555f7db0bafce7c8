"""The question that asks for the value of a bound, such as a number of samples."""

import re
from collections.abc import Mapping
from functools import cached_property
from math import inf

from shatter._claims.shipped import records
from shatter._classes.language import Expression
from shatter._dimensions.dimension import vc
from shatter._errors import InvalidInput, Undecided
from shatter._exact.numbers import Q, show
from shatter._formula.closed_forms import evaluated, letters
from shatter._grading.answers.values import read_quantity
from shatter._grading.questions.base import Finding, Question, Reading, Solution, about
from shatter._input.remarks import Subject
from shatter._learning.bounds import bound
from shatter._learning.results import BoundResult
from shatter._proofs.evidence import COMPUTED, weakest
from shatter._proofs.phrases import listing

AT_LEAST = re.compile(r"^((we|you) )?(needs? )?(at least |about |≈ ?|[mnN] ?(>=|≥) ?)?")
ARROW = r" *(?:-+>|→) *"
ROUNDED = re.compile(rf"^(\d+\.\d+)(?:{ARROW}|,? so )(?=\d+$)")  # 99.03 → 100
NO_NUMBER = re.compile(r"(it is )?not (PAC[ -])?learnable", re.IGNORECASE)


class SampleSize(Question):
    mistakes = ("not-rounded-up", "too-low", "too-high")
    telling = True
    form = "a whole number"
    subject = Subject(
        "sample (?:size|complexity)|number of samples",
        r"^round(?:ed|ing)? down",
        "(?:samples |examples )?(?:suffices?|(?:are|is) (?:enough|needed|sufficient))",
    )

    def __init__(
        self,
        name: str,
        family: Expression | None,
        options: Mapping[str, object],
        tolerance: Q,
        seconds: float,
    ) -> None:
        self.cls = cls = family.in_dimension(None) if family else None
        self.name, self.options = name, options
        self.tolerance, self.seconds = tolerance, seconds
        try:
            stated = bound(name, family, options, records)
        except InvalidInput as error:  # which names the command's options, not the file's keys
            raise type(error)(str(error).replace("--", "")) from None
        if isinstance(stated.value, float):
            raise InvalidInput("this bound is no whole number; give epsilon in place of samples")
        self.stated = stated
        given = [f"{letter} = {value}" for letter, value in stated.given.items()]
        if cls and "N" not in stated.given:
            given = ["h its VC dimension", *(one for one in given if not one.startswith("h"))]
        self.text = (
            f"{about(cls) if cls else ''} What is the bound {stated.name}, which is "
            f"{stated.formula}, with {listing(given)}?"
        ).strip()

    @cached_property
    def result(self) -> BoundResult:
        """`bound` takes any upper bound on the dimension, but the question means the true one."""
        if self.cls is None or "N" in self.stated.given:
            return self.stated
        with self.timed():
            found = vc(self.cls, records)
        if found.lower != found.upper:
            raise Undecided("the VC dimension of the class is not settled")
        if str(found.upper) == self.stated.given.get("h") or not found.upper:
            return self.stated
        return bound(self.name, None, {**self.options, "vc": found.upper}, records)

    def understood(self, text: str) -> Reading:
        return super().understood(re.sub(ARROW, " so ", ROUNDED.sub(r"ceil(\1) = ", text)))

    def read(self, text: str) -> Reading:
        forms = inf if NO_NUMBER.fullmatch(text) else read_quantity(AT_LEAST.sub("", text))
        if isinstance(forms, float):
            return Reading("infinite", lambda: self._judge(None))
        if any(map(letters, forms)):
            raise InvalidInput("it has letters; work the number out")
        value, *others = (evaluated(form, {}) for form in forms)
        if any(other != value for other in others):
            raise InvalidInput("the sides of its = differ")
        return Reading(show(value), lambda: self._judge(value))

    def _judge(self, given: Q | None) -> Finding:
        """None is infinity."""
        value, spoiler = self.result.value, f"The bound is {self.solve().answer}."
        if not isinstance(value, int):
            return Finding(True) if given is None else Finding(False, "", "too-low", spoiler)
        if given is not None and abs(given - value) <= self.tolerance * value:
            return Finding(True, "It is within the tolerance." * (given != value))
        if given is None or given > value:
            return Finding(False, "", "too-high", spoiler)
        if given >= value - 1:
            return Finding(
                False, "", "not-rounded-up", f"{spoiler} A number of samples is rounded up."
            )
        return Finding(False, "", "too-low", spoiler)

    def solve(self) -> Solution:
        try:
            result = self.result
        except Undecided as error:
            return Solution(None, f"It is not known, because {error}.")
        given = listing([f"{letter} = {value}" for letter, value in result.given.items()])
        answer = "infinite" if result.value == "inf" else str(result.value)
        evidence = weakest(self.stated.evidence or COMPUTED, COMPUTED)
        return Solution(
            answer, f"Here {given}. {result.reason[0].upper()}{result.reason[1:]}.", evidence
        )
