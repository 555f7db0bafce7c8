"""The questions about a set of points, which is the instructor's or the student's own."""

import re
from functools import cached_property
from typing import cast

from shatter._claims.shipped import records
from shatter._classes.base import ConceptClass
from shatter._dimensions.dimension import vc
from shatter._errors import InvalidInput, Undecided
from shatter._exact.numbers import Points, show_points
from shatter._formula.trees import Outside
from shatter._grading.answers.labelings import read_labeling
from shatter._grading.answers.point_sets import read_named_set, read_set
from shatter._grading.answers.values import NUMBERS, read_yes_or_no
from shatter._grading.questions.base import (
    Finding,
    Question,
    Reading,
    Sketch,
    Solution,
    about,
    the_points,
)
from shatter._input.answers import as_text, is_none
from shatter._input.labels import show_labels
from shatter._input.remarks import Subject
from shatter._proofs.phrases import counted
from shatter._results import CheckResult, LabelingResult, VCResult
from shatter._results.wording import points_in_words, reason_in_words
from shatter._shattering.checking import check, realize

ROOM = 100_000  # characters for points, which a question must give in full

A_POINT = r"[(\[][^()]*[,;|].*?[)\]]|origin|\be_?\d"
A_NUMBER = r"(?<!is )(?<![\d.])(?<![<>] )-?\d[\d./]*(?! ?[<>^]| of)"
A_SET = (
    rf"(?:any |an? )?(?:(?:\d+|{'|'.join(NUMBERS)}) )?(?:non-?collinear |distinct |following "
    r"|shattered |regular |unit |right |equilateral |standard )*(?:points?|set|vertices|corners"
    r"|triangle|tetrahedron|simplex|diamond|square|pentagon|hexagon)(?: of| with| at)?"
)
IS_SHATTERED = "works?|will do|(?:is|are|can be) shattered|forms?|is a shattered"
A_LABELING = r"(?:impossible |alternating |xor )*(?:labell?ing|dichotomy|pattern)|labels|xor"
A_LABEL = r"(?<![-+])[+-] (?:means|for)|^(?:pos|neg|true|false|reali[sz]able|possible)\w*$"
IS_IMPOSSIBLE = (
    r"is (?:impossible|not|unreali[sz]able|an impossible)|isn't|fails"
    r"|(?:can ?not|can't)(?: be done)?|(?:would )?(?:needs?|requires?)|does(?:n't| not) work"
)
ALL_ARE_REALIZED = re.compile(
    r"(all|every|each)( of)?( the)?( (\d+|2\^\d+|four|eight))?( possible)?"
    r"( labell?ings?| dichotom(y|ies)| of them)? (works?|(is|are|can be) (possible"
    r"|reali[sz](ed|able)|achiev(ed|able)|obtained))"
    r"|(it|they|(the|this|these) (set|points))('s| is| are| can be) shattered|shattered"
    r"|no (labell?ing|dichotomy) is impossible",
    re.IGNORECASE,
)


def _in_words(points: Points) -> str:
    return points_in_words(show_points(points), ROOM)


def decided(result: CheckResult | LabelingResult | VCResult) -> bool:
    if (answer := result._answer()) is None:
        raise Undecided(result.reason)
    return answer


def _missed(cls: ConceptClass, points: Points, result: CheckResult) -> Sketch:
    return Sketch(cls, points, [y == "+" for y in result.labeling or ""])


class ShatteredSet(Question):
    mistakes: tuple[str, ...] = ("too-small", "not-shattered", "outside-domain", "one-exists")

    def __init__(self, cls: ConceptClass, size: int, seconds: float) -> None:
        self.cls, self.size, self.seconds = cls, size, seconds
        self.text = f"{about(cls)} Give {counted(size, 'point')} that it shatters."
        self.subject = Subject(A_SET, A_POINT if cls.dim > 1 else A_NUMBER, IS_SHATTERED)
        example = "(" + ", ".join(["0"] * cls.dim) + ")" if cls.dim > 1 else "1/2"
        points = "names" if cls.domain.has_names else f"points like {example}"
        self.form = f'{points}, with commas between, or "none"'

    def read(self, text: str) -> Reading:
        domain = self.cls.domain
        if self._is_denied(text) and not (domain.has_names and domain.contains([text])):
            return Reading("none", self._judge_none)
        points = self.points_in(text)
        return Reading(_in_words(points), lambda: self._judge(points))

    def points_in(self, text: str) -> Points:
        domain, dim = self.cls.domain, self.cls.dim
        if domain.has_names:
            names = read_named_set(text, lambda name: domain.contains([name]))
            points = cast(Points, [*zip(names)])
        else:
            points = read_set(text, dim, bits=domain.is_discrete and dim > 1)
        if not points:
            raise InvalidInput("there are no points")
        return points

    def _is_denied(self, text: str) -> bool:
        """Does it say that no set of this size is shattered?"""
        size = "|".join([str(self.size), *NUMBERS[self.size : self.size + 1]])
        points = f"(set of )?({size})( points|-point set)"
        these = rf"(any |a )?({points}|(such )?set( of size ({size}))?)"
        denials = (
            rf"no|no {these}( exists?)?|(you|we|one) (can ?not|can't)"
            rf"|there (is|are) no {these}( (that|which) (is|are|can be) shattered)?"
            rf"|(no {these} (is|are|can be)|{these} (can ?not|can't) be) shattered( by [\w-]+)?"
            rf"|([\w-]+ (can ?not|can't)|(it is )?(impossible|not possible) to) shatter {these}"
        )
        return is_none(text) or bool(re.fullmatch(denials, text, re.IGNORECASE))

    @cached_property
    def _found(self) -> VCResult:
        with self.timed():
            return vc(self.cls, records, self.size)

    def _judge_none(self) -> Finding:
        if not decided(self._found):
            return Finding(True)
        spoiler = f"The class shatters {the_points(self._found.points[: self.size], ROOM)}."
        return Finding(False, "", "one-exists", spoiler)

    def _judge(self, points: Points) -> Finding:
        with self.timed():
            try:
                self.cls.domain.check(points)
            except InvalidInput as error:
                return Finding(
                    False, f"The class is not defined on this set: {error}.", "outside-domain"
                )
            result = check(self.cls, points)
        if not decided(result):
            hint = f"These points are not shattered: {reason_in_words(result)}."
            return Finding(False, hint, "not-shattered", sketch=_missed(self.cls, points, result))
        if (size := len(points)) < self.size:
            hint = f"This set is shattered, but too small: {self.size} points are needed."
            return Finding(False, hint, "too-small")
        spare = " That is more points than were needed." * (size > self.size)
        return Finding(True, f"These points are shattered: {result.reason}.{spare}")

    def solve(self) -> Solution:
        found = self._found
        if found._answer() is None:
            return Solution(None, f"It is not known whether there is such a set: {found.reason}.")
        if not found:
            return Solution("none", found.argument or "", found.upper_evidence)
        points = points_in_words(found.points[: self.size], ROOM)
        return Solution(points, "Every labeling of these is realizable.", found.lower_evidence)


class OnPoints(Question):
    asked: str  # the last sentence of the text

    def __init__(self, cls: ConceptClass, points: Points, labels: list[bool], seconds: float):
        self.cls, self.points, self.labels, self.seconds = cls, points, labels, seconds
        self.text = f"{about(cls)} The points are, in order: {_in_words(points)}. {self.asked}"

    @cached_property
    def checked(self) -> CheckResult:
        with self.timed():
            return check(self.cls, self.points)

    def realized(self, labels: list[bool]) -> LabelingResult:
        with self.timed():
            return realize(self.cls, self.points, labels, literal=False)

    def solution(self, if_shattered: str, otherwise: str | None) -> Solution:
        answer = {True: if_shattered, False: otherwise, None: None}[self.checked._answer()]
        reason = reason_in_words(self.checked)
        return Solution(answer, f"{reason[0].upper()}{reason[1:]}.", self.checked.evidence)


class IsShattered(OnPoints):
    mistakes = ("wrong-verdict",)
    asked = "Are they shattered?"
    form = "yes or no"
    subject = Subject("", "")

    def read(self, text: str) -> Reading:
        said = read_yes_or_no(text)
        return Reading(as_text(said), lambda: self._judge(said))

    def _judge(self, said: bool) -> Finding:
        if said == decided(self.checked):
            return Finding(True)
        spoiler = f"They are {self.checked.verdict}: {reason_in_words(self.checked)}."
        sketch = _missed(self.cls, self.points, self.checked) if said else None
        return Finding(False, "", "wrong-verdict", spoiler, sketch)

    def solve(self) -> Solution:
        return self.solution("yes", "no")


class ImpossibleLabeling(OnPoints):
    mistakes = ("realizable", "opposite", "one-exists")
    telling = True
    subject = Subject(A_LABELING, A_LABEL, IS_IMPOSSIBLE)
    asked = "Give a labeling of them that no concept realizes."
    form = 'a + or a - for each point, or "none"'

    def read(self, text: str) -> Reading:
        if is_none(text) or ALL_ARE_REALIZED.fullmatch(text):
            return Reading("none", self._judge_none)
        labels = read_labeling(text, self.points)
        return Reading(show_labels(labels), lambda: self._judge(labels))

    def _judge_none(self) -> Finding:
        if decided(self.checked):
            return Finding(True)
        sketch = _missed(self.cls, self.points, self.checked)
        spoiler = f"The labeling {reason_in_words(self.checked)}."
        return Finding(False, "", "one-exists", spoiler, sketch)

    def _judge(self, labels: list[bool]) -> Finding:
        if not decided(result := self.realized(labels)):
            return Finding(True, f"It is impossible, because {result.reason}.")
        hint = f"That labeling is realizable by {result.reason}."
        sketch = Sketch(self.cls, self.points, labels, result.witness)
        if self.realized([not y for y in labels])._answer() is False:
            side = "outside" if isinstance(self.cls.tree, Outside) else "inside"
            spoiler = f"Its opposite is impossible: concepts are positive {side}."
            return Finding(False, hint, "opposite", spoiler, sketch)
        return Finding(False, hint, "realizable", sketch=sketch)

    def solve(self) -> Solution:
        return self.solution("none", self.checked.labeling)
