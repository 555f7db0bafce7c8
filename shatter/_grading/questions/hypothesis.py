"""The question that asks for a concept, which is given by its parameters or as mathematics."""

import re
from contextlib import suppress
from functools import cached_property

from shatter import _limits
from shatter._classes.base import ConceptClass
from shatter._classes.concepts import read_concept
from shatter._classes.notation import NotInClass
from shatter._errors import InvalidInput, LimitExceeded, Undecided, quoted
from shatter._exact.numbers import Point, Points
from shatter._formula.trees import Tree, label
from shatter._grading.questions.base import Finding, Reading, Sketch, Solution
from shatter._grading.questions.on_points import OnPoints, decided
from shatter._input.answers import as_text, is_none
from shatter._input.labels import show_labels
from shatter._input.parameters import KEY
from shatter._input.remarks import SIDES, Cut, Subject
from shatter._proofs.phrases import numbered
from shatter._results import LabelingResult

COMPARES = re.compile(r"[<>≤≥∈∉∪∩×]|^[^=]*[xy]|[a-z]{3} .* [a-z]{3}")  # unlike parameters
# A condition on a coordinate, an interval, a word that reshapes a figure, or a negative label.
PART_OF_A_CONCEPT = (
    r"\b[xyz]\d? *(?:[<>≤≥∈∉]|is |between |from |in )|[<>≤≥]=? *[xyz]\d?\b|\[[^]]*\d|[∪∩∖]"
    r"|\b(?:shift|mov|rotat|scal|remov|exclud|extend|negat|invert)(?:e|ed|ing)?\b|\bwithout\b"
    r"|\b(?:label\w*|is|are|gets?)(?: as)? (?:-1?|0)(?![\d.])|\bnot included|\bcut off"
)
GIVEN_POINTS = r"(?:posi|nega)tive (?:points?|ones?|examples?)\b|(?<=all )positives"


def _not_in_class(fault: object) -> Finding:
    return Finding(False, f"That is not a concept of the class: {fault}.", "not-in-class")


class Hypothesis(OnPoints):
    mistakes = ("mislabeled", "opposite", "not-in-class", "one-exists")
    subject = Subject(bearing=f"(?!{GIVEN_POINTS})(?:{SIDES})|{PART_OF_A_CONCEPT}")

    def __init__(self, cls: ConceptClass, points: Points, labels: list[bool], seconds: float):
        self.asked = f"Give a concept that labels them {show_labels(labels)}."
        named = ", ".join(f"{name} = ..." for name in cls.notation.names)
        forms = [named] if cls.domain.has_names else ["a set", "a condition on the point", named]
        self.form = "; or ".join([*filter(None, forms), '"none"'])
        super().__init__(cls, points, labels, seconds)

    def read(self, text: str) -> Reading:
        is_a_set = text == "∅" and not any(self.labels) and self._own._answer()
        if is_none(text) and not is_a_set:
            return Reading("none", self._judge_none)
        try:
            return self._by_parameters(text)
        except InvalidInput as error:
            if isinstance(error, LimitExceeded) or self.cls.domain.has_names:
                raise
            return self._written(text, error)

    def _with_remarks(self, reading: Reading, cut: Cut) -> Reading:
        """Words can finish a concept in too many ways for us to call it wrong without them."""
        whole = super()._with_remarks(reading, cut)

        def judge() -> Finding:
            finding = whole.judge()
            if finding.right is False and cut.asides and reading.shown != "none":
                raise InvalidInput(
                    f"the remark {quoted(cut.asides[-1])} may be part of the concept"
                )
            return finding

        return whole._replace(judge=judge)

    def _by_parameters(self, text: str) -> Reading:
        try:
            concept, parameters = read_concept(self.cls, text)
        except NotInClass as fault:
            finding = _not_in_class(fault)
            return self._as_another(text) or Reading(text, lambda: finding)
        return Reading(as_text(parameters) or text, lambda: self._judge(concept))

    def _written(self, text: str, by_parameters: InvalidInput) -> Reading:
        """If this fails too, the complaint is that of the reading which the text resembles."""
        from shatter._grading.concepts.reading import bare, read_written

        try:
            written = read_written(self.cls, text)
        except InvalidInput as error:
            with suppress(InvalidInput):
                return self._by_parameters(bare(text, self.cls.dim))
            key = KEY.match(text.lstrip("{\"'"))
            names_one = key and key[1] in self.cls.notation.names
            raise by_parameters if names_one or not COMPARES.search(text) else error from None
        return Reading(written.in_words(self.cls) or text, lambda: self._judge_written(*written))

    def _as_another(self, text: str) -> Reading | None:
        """Three intervals are a union of two, if two of them touch."""
        from shatter._grading.concepts.matching import is_concept
        from shatter._grading.concepts.reading import read_written

        with suppress(InvalidInput):
            written = read_written(self.cls, text)
            if is_concept(self.cls, written.concept, self.points):
                return Reading(text, lambda: self._judge_written(*written))
        return None

    def _judge_written(self, concept: Tree, other: Tree) -> Finding:
        from shatter._grading.concepts.matching import is_concept

        with self.timed(), _limits.in_an_answer():
            unsure = [i for i, x in enumerate(self.points) if self._is_unsure(concept, other, x)]
            if unsure:
                raise Undecided(f"it does not say which label {numbered(unsure)} should get")
            if not (finding := self._judge(concept)).right:
                return finding
            if not decided(self._own):
                return _not_in_class("none gives the points these labels")
            if (is_one := is_concept(self.cls, concept, self.points)) is None:
                raise Undecided("it gives the right labels, but may not be a concept of the class")
        return finding if is_one else _not_in_class("none has that shape")

    def _is_unsure(self, concept: Tree, other: Tree, point: Point) -> bool:
        """Do two readings of the answer differ here? One may also be meant modulo 1."""
        turned = tuple(x - x.floor() for x in point) if self.cls.domain.is_periodic else point
        return not label(concept, point) == label(other, point) == label(concept, turned)

    @cached_property
    def _own(self) -> LabelingResult:
        return self.realized(self.labels)

    def _judge_none(self) -> Finding:
        if not decided(own := self._own):
            return Finding(True)
        spoiler = f"The labeling is realizable by {own.reason}."
        sketch = Sketch(self.cls, self.points, self.labels, own.witness)
        return Finding(False, "", "one-exists", spoiler, sketch)

    def _judge(self, concept: Tree) -> Finding:
        with self.timed(), _limits.in_an_answer():
            given = [label(concept, point) for point in self.points]
        if not (wrong := [i for i, y in enumerate(given) if y != self.labels[i]]):
            return Finding(True)
        sketch = Sketch(self.cls, self.points, self.labels, concept, wrong)
        if within := [i for i in wrong if given[i] is None]:
            others = [i for i in wrong if i not in within]
            also = f", and it is wrong on {numbered(others)}" if others else ""
            hint = f"Its margin leaves {numbered(within)} with no label{also}."
            return Finding(False, hint, "mislabeled", sketch=sketch)
        held = [bool(y) for y in given]
        hint = f"It labels the points {show_labels(held)}, and so is wrong on {numbered(wrong)}."
        mistake = "opposite" if len(wrong) == len(held) > 1 else "mislabeled"
        return Finding(False, hint, mistake, sketch=sketch)

    def solve(self) -> Solution:
        if (own := self._own)._answer() is None:
            return Solution(None, f"It is not known whether there is such a concept: {own.reason}.")
        if not own:
            return Solution("none", f"It is impossible, because {own.reason}.", own.evidence)
        return Solution(as_text(own.witness) or own.reason, f"That is {own.reason}.", own.evidence)
