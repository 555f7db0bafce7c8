"""What every kind of question does: it reads an answer, judges it, and can be solved."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from fractions import Fraction
from typing import ClassVar, NamedTuple

from shatter import _limits
from shatter._classes.base import ConceptClass
from shatter._errors import InvalidInput, LimitExceeded, quoted
from shatter._exact.numbers import Points
from shatter._formula.trees import Tree
from shatter._input.answers import cleaned
from shatter._input.remarks import Cut, Subject, cuts
from shatter._proofs.evidence import Json
from shatter._results import ShownPoints
from shatter._results.wording import points_in_words
from shatter._runtime.budget import budget

# Each mistake, as the summary words it. The names are the keys of `partial` in an exercise file.
MISTAKES = {
    "break-point": "gave the break point for the VC dimension",
    "vc-dimension": "gave the VC dimension for the break point",
    "all-labelings": "counted all 2^m labelings",
    "sauer-bound": "gave Sauer's bound for the count",
    "off-by-one": "missed by one",
    "too-low": "gave too small a value",
    "too-high": "gave too large a value",
    "wrong-verdict": "gave the opposite verdict",
    "too-small": "gave a shattered set that is too small",
    "not-shattered": "gave a set that is not shattered",
    "outside-domain": "gave a point outside the domain",
    "realizable": "gave a labeling that is realizable",
    "opposite": "had every label the other way round",
    "mislabeled": "gave a concept that mislabels a point",
    "not-in-class": "gave a concept that is not in the class",
    "one-exists": "said that there is none",
    "incomplete": "did not realize every labeling",
    "not-rounded-up": "did not round up",
    "wrong-option": "chose an option that is wrong",
    "missed-option": "left out an option that is right",
}


class Sketch(NamedTuple):
    """Labeled points, with a concept or else with the reason why there is none."""

    cls: ConceptClass
    points: Points
    labels: Sequence[bool]
    concept: Json | Tree | None = None  # by its parameters, or as it was written
    wrong: Sequence[int] = ()  # the points that the concept mislabels


class Finding(NamedTuple):
    right: bool | None  # None if it could not be decided
    hint: str = ""  # about the student's own answer
    mistake: str | None = None
    spoiler: str = ""  # which gives the solution away
    sketch: Sketch | None = None
    share: Fraction = Fraction(0)  # of the marks, which its right parts earn


class Reading(NamedTuple):
    shown: str  # the answer, as it was understood
    judge: Callable[[], Finding]  # which may raise Undecided, with the reason


class Solution(NamedTuple):
    answer: str | None  # as a student could type it; None if it could not be found
    reason: str
    evidence: str | None = None


class Question(ABC):
    mistakes: tuple[str, ...]
    # Does the very name of a mistake give the solution away?
    telling: ClassVar[bool] = False
    subject = Subject()  # by which remarks are told from the answer
    room = _limits.ANSWER_LENGTH  # characters for an answer
    text: str
    form: str  # how to write an answer
    seconds: float

    def timed(self) -> AbstractContextManager[object]:
        """Each step has its own time, so that no answer uses up what another needs."""
        return budget(self.seconds)

    def understood(self, text: str) -> Reading:
        """The longest answer in the text that can be read, where the rest is harmless remarks."""
        errors = []
        for cut in cuts(cleaned(text), self.subject):
            try:
                reading = self.read(cut.answer)
            except LimitExceeded:
                raise
            except InvalidInput as error:
                errors.append(error)
            else:
                return self._with_remarks(reading, cut)
        raise errors[0]

    def _with_remarks(self, reading: Reading, cut: Cut) -> Reading:
        """Where remarks give an answer too, it must be the same one, or else as right as it."""
        others = {}
        for remark in (*cut.repeats, *cut.asides):
            with suppress(InvalidInput):
                others[remark] = self.read(remark)
        for remark in (remark for remark in cut.repeats if remark not in others):
            raise InvalidInput(f"the remark {quoted(remark)} may change the answer")

        def judge() -> Finding:
            finding = reading.judge()
            if cut.may_add and not finding.right:
                raise InvalidInput(f"what follows {quoted(cut.answer)} may be part of the answer")
            for remark, other in others.items():
                is_same = {*other.shown.split(" = ")} & {*reading.shown.split(" = ")}
                if not (is_same or (finding.right and other.judge().right)):
                    raise InvalidInput(f"it says both {quoted(cut.answer)} and {quoted(remark)}")
            return finding

        return Reading(reading.shown, judge)

    @abstractmethod
    def read(self, text: str) -> Reading:
        """An answer with no remarks. Raises InvalidInput with the reason why it is unreadable."""

    @abstractmethod
    def solve(self) -> Solution: ...

    def checked_for(self) -> str | None:
        """Such as "k = 1 to 6", if an answer is only compared with the truth in those cases."""
        return None


def about(cls: ConceptClass) -> str:
    return f"The class is {cls.expression}: {cls.definition}."


def the_points(points: ShownPoints, room: int = 200) -> str:
    """For the middle of a sentence, where a bare 1, 2 would read as numbers."""
    text = points_in_words(points, room)
    return text if " points in " in text else f"the point{'s' * (len(points) > 1)} {text}"
