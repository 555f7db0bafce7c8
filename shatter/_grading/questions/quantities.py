"""What the questions have in common whose answer is a number or a formula.

A formula is compared with proved values, case by case. Past those cases it must still keep
within the bounds that take no search.
"""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from math import inf
from typing import NamedTuple

from flint import fmpq_poly

from shatter import _limits
from shatter._errors import InvalidInput
from shatter._exact.numbers import Q, show
from shatter._formula.closed_forms import evaluated, letters, written_form
from shatter._formula.syntax import Node
from shatter._grading.answers.values import read_quantity
from shatter._grading.questions.base import Finding, Question, Reading, Solution
from shatter._grading.questions.parametric import Parametric
from shatter._proofs.evidence import weakest
from shatter._proofs.phrases import combination

Case = dict[str, int]  # a value for each letter
Count = int | float  # a whole number, or infinity
Answer = list[Node] | float  # formulas that are said to be equal, or infinity
Value = Q | float | None  # a student's: None where the formula has none

TABLE = re.compile(r"\w+ at \w+ = ")  # of values, as a worked solution may be
FURTHER = 20  # values past those, for the quick bounds


class Span(NamedTuple):
    lower: Count
    upper: Count
    why_lower: str = ""
    why_upper: str = ""
    evidence: str | None = None

    @property
    def is_settled(self) -> bool:
        return self.lower == self.upper

    def __str__(self) -> str:
        if self.is_settled:
            return _shown(self.lower)
        return f"at least {self.lower}" + f" and at most {self.upper}" * (self.upper < inf)


def _shown(value: Value | int) -> str:
    return "infinite" if value == inf else show(value) if isinstance(value, Q) else str(value)


def _as_count(value: Value) -> Count | None:
    if value is None or isinstance(value, float):
        return value
    return int(value.floor()) if value == value.floor() else None


def _in_words(case: Case) -> str:
    return ", ".join(f"{letter} = {value}" for letter, value in case.items())


def _ranges(cases: Sequence[Case]) -> str:
    """Such as "k = 1 to 6"."""
    ends = {x: sorted({case[x] for case in cases}) for x in cases[0]}
    return " and ".join(f"{x} = {n[0]}" + f" to {n[-1]}" * (len(n) > 1) for x, n in ends.items())


def _guesses(names: Sequence[str]) -> list[str]:
    """The usual formulas that are no polynomials in one letter."""
    if len(names) == 1:
        return [f"2^{names[0]}"]
    x, y = names[:2]
    return [f"binom({x} + {y}, {y})", f"{x}*{y}", f"2*{x}*{y}", f"{x}*{y} + 1"]


def _fitted(cases: Sequence[Case], spans: Sequence[Span]) -> str | None:
    """A polynomial in the one letter that gives these values, with two of them to spare."""
    (letter, *others), values = cases[0], [span.lower for span in spans]
    if others or inf in values:
        return "infinite" if {*values} == {inf} else None
    total, term, steps = fmpq_poly(0), fmpq_poly(1), [int(value) for value in values]
    for n, case in enumerate(cases):  # Newton's forward differences
        total += term * steps[0]
        term *= fmpq_poly([-case[letter], 1]) / (n + 1)
        steps = [b - a for a, b in pairwise(steps)]
    names = ["", letter, *(f"{letter}^{n}" for n in range(2, len(cases)))]
    fits = total.degree() < len(cases) - 2
    return combination([*zip(total.coeffs(), names)][::-1]) if fits else None


class Quantity(Question):
    telling = True
    noun: str
    other = ""  # the name of the quantity that it is mixed up with
    infinite = "infinite"  # how to say that it has no finite value
    is_formula: bool
    parametric: Parametric

    @property
    @abstractmethod
    def cases(self) -> list[Case]: ...

    @property
    @abstractmethod
    def further(self) -> list[tuple[Case, Span]]:
        """Later cases, each with the bounds that take no search."""

    @abstractmethod
    def span(self, case: Case) -> Span:
        """What a search proves in this case."""

    def quick_bound_is_tight(self) -> bool:
        """Is the upper bound of a further case likely to be the value?"""
        return False

    def meaning(self, letter: str) -> str | int:
        return self.parametric.meaning(letter)

    @abstractmethod
    def confusions(self, case: Case) -> Iterator[tuple[str, Count, str]]:
        """Named mistakes: the value that each gives in this case, and the words for it."""

    def parsed(self, text: str) -> Answer:
        if self.other and re.match(rf"(?i)(the )?({self.other})", text):
            raise InvalidInput(f"it names something other than {self.noun}")
        return self._restated(text) or read_quantity(text)

    def read(self, text: str) -> Reading:
        if self.is_formula and TABLE.match(text) and text.split() == self._table_alone():
            return Reading(text, lambda: Finding(True, f"It was checked for {self.checked_for()}."))
        if isinstance(forms := self.parsed(text), float):
            return Reading(self.infinite, lambda: self._judge(inf))
        for form in forms:
            for letter in sorted(letters(form)):
                self.meaning(letter)
            if not letters(form):
                evaluated(form, {})  # to say why it has no value
        return Reading(" = ".join(map(written_form, forms)), lambda: self._judge(forms))

    def _restated(self, text: str) -> list[Node] | None:
        """3 (d + 1) is no product where the bracket says the same again."""
        if not (parts := re.fullmatch(r"(.*[\w)]) +\((.+)\)", text)):
            return None
        with suppress(InvalidInput):
            forms = read_quantity(f"{parts[1]} = {parts[2]}")
            values = [self._value(forms, case) for case in self.cases]
            if isinstance(forms, list) and None not in values:
                return forms
        return None

    def _value(self, forms: Answer, case: Case) -> Value:
        if isinstance(forms, float):
            return forms
        found = set()
        for form in forms:
            meanings = {letter: self.meaning(letter) for letter in letters(form)}
            values = {x: case[y] if isinstance(y, str) else y for x, y in meanings.items()}
            with self.timed(), _limits.in_an_answer(), suppress(InvalidInput):
                found.add(evaluated(form, values))
        if len(found) > 1:
            raise InvalidInput(f"the sides of its = differ{f' at {_in_words(case)}' * bool(case)}")
        return found.pop() if found else None

    def _judge(self, answer: Answer) -> Finding:
        values = [self._value(answer, case) for case in self.cases]
        # A formula may lack a value in the first cases, as m!/(2!(m - 2)!) does.
        start = next((n for n, x in enumerate(values[: len(values) // 2]) if x is not None), 0)
        searched = self.cases[start:]
        for case, value in zip(searched, values[start:]):
            if finding := self._contradicted(value, case, self.span(case)):
                return self._named(finding, values)
        checked = f"It was checked for {_ranges(searched)}."
        for case, quick in self.further:
            value = self._value(answer, case)
            if finding := self._contradicted(value, case, quick):
                return finding
            if _as_count(value) != quick.upper and self.quick_bound_is_tight():  # worth a search
                if finding := self._contradicted(value, case, self.span(case)):
                    return finding
                searched.append(case)
                break
        for case in searched:
            if not (span := self.span(case)).is_settled:
                where = f"at {_in_words(case)}, " * self.is_formula
                spoiler = f"All that is proved is that {where}{self.noun} is {span}."
                return Finding(None, "No proof for it or against it was found.", None, spoiler)
        return Finding(True, checked * self.is_formula)

    def _contradicted(self, value: Value, case: Case, span: Span) -> Finding | None:
        whole = _as_count(value)
        if whole is not None and span.lower <= whole <= span.upper:
            return None
        if value is None:
            return Finding(False, f"It has no value at {_in_words(case)}.", "too-low")
        low = not isinstance(value, float) and (span.lower == inf or value < int(span.lower))
        mistake, why = ("too-low", span.why_lower) if low else ("too-high", span.why_upper)
        has_none = span.lower == inf and self.infinite == "none"
        truth = f"there is no break point. {why}" if has_none else f"{self.noun} is {span}. {why}"
        if not self.is_formula:
            return Finding(False, "", mistake, truth[0].upper() + truth[1:])
        hint = f"It first fails at {_in_words(case)}."
        return Finding(False, hint, mistake, f"There your answer is {_shown(value)}, but {truth}")

    def _named(self, finding: Finding, values: list[Value]) -> Finding:
        """Is it the same known mistake in every case that is settled?"""
        named = [
            {name: words for name, y, words in self.confusions(case) if _as_count(value) == y}
            for case, value in zip(self.cases, values)
            if self.span(case).is_settled
        ]
        for name, words in named[-1].items() if named else ():
            if all(name in others for others in named):
                spoiler = f"{finding.spoiler} Your answer {words}"
                return finding._replace(mistake=name, spoiler=spoiler)
        return finding

    def solve(self) -> Solution:
        spans = [self.span(case) for case in self.cases]
        settled = all(span.is_settled for span in spans)
        evidence = weakest(*(span.evidence for span in spans))
        if not self.is_formula:
            reason = f"{spans[0].why_lower} {spans[0].why_upper}".strip()
            if not settled:
                return Solution(None, f"It is {spans[0]}. {reason}")
            return Solution(self._spelled(spans[0]), reason, evidence)
        table = "; ".join(f"{span} at {_in_words(case)}" for case, span in zip(self.cases, spans))
        if not settled:
            return Solution(None, f"It is {table}. Give a range where all is settled.")
        reason = f"It is {table}."
        for formula in filter(None, [_fitted(self.cases, spans), *_guesses([*self.cases[0]])]):
            if self._judge(read_quantity(formula)).right is not False:
                return Solution(formula, reason, evidence)
        reason = "Any formula that gives these values is right."
        if len(spans) > 3 and (later := _fitted(self.cases[1:], spans[1:])):
            reason += f" {later} fails in the first case alone, which a range can leave out."
        return Solution(table, reason, evidence)

    def _table_alone(self) -> list[str]:
        """The words of the worked solution, which is a table where no formula was found."""
        return (self.solve().answer or "").split()

    def checked_for(self) -> str | None:
        return _ranges(self.cases) if self.is_formula else None

    def _spelled(self, span: Span) -> str:
        return self.infinite if span.lower == inf else str(span)
