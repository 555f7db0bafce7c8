"""The question that asks for a shattered set, with a concept for each of its labelings."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from shatter import _limits
from shatter._classes.base import ConceptClass
from shatter._errors import InvalidInput, Undecided, located
from shatter._exact.numbers import Points
from shatter._formula.decimals import plain
from shatter._grading.questions.base import Finding, Reading, Solution, about
from shatter._grading.questions.hypothesis import Hypothesis
from shatter._grading.questions.on_points import ShatteredSet
from shatter._input.answers import cleaned
from shatter._input.labels import read_labels, show_labels
from shatter._proofs.phrases import counted, listing

LABEL = r"(?:[-+]?1|[-+](?!1)|0)"
# A labeling and its colon, at the start of a line or after a semicolon.
LABELING = re.compile(
    r"(?:^|\n|;|[,.](?= +[-+]{2}))[ \t]*(?:[*•] |\d+[.)] |- (?=[-+01]{2}|\())?[$`]?"
    rf"(?P<labels>[(\[]?{LABEL}(?:,? ?{LABEL})*[)\]]?)[$`]?"
    r" *(?::|→|=>|(?<= )->)"
)
BY_ANALOGY = re.compile(r"(?i)symmetr|similar|likewise|analog|\b(same|rest|others?|etc)\b|\.\.\.")
MOST_SHOWN = 4  # faulty lines, in the feedback

Line = tuple[str, Reading]  # a labeling, and the concept that is given for it


def _labelings(size: int) -> Iterator[str]:
    return map(show_labels, product((True, False), repeat=size))


class ShatteringProof(ShatteredSet):
    mistakes = ("too-small", "outside-domain", "incomplete", "one-exists")
    room = _limits.PROOF_LENGTH

    def __init__(self, cls: ConceptClass, size: int, seconds: float) -> None:
        _limits.within(size, _limits.PROOF_POINTS, "points in a shattering proof")
        super().__init__(cls, size, seconds)
        self.text = (
            f"{about(cls)} Give {counted(size, 'point')} that it shatters, "
            "and a concept for each labeling of them."
        )
        line = f"{('+-' * size)[:size]}: CONCEPT"
        self.form = f'the points, and then a line like "{line}" for each labeling, or "none"'

    def understood(self, text: str) -> Reading:
        _limits.within(len(text), self.room, "characters in a shattering proof")
        head, *pieces = LABELING.split(plain(text))
        if not pieces:
            return self._without_lines(text)
        if not head.strip():
            raise InvalidInput("the points should come first")
        with located("the points"):
            shown = super().understood(re.sub(r"\n[A-Za-z ]+:\s*$", "", head)).shown
            points = self.points_in(shown)
        _limits.within(len(points), _limits.PROOF_POINTS, "points in a shattering proof")
        try:
            self.cls.domain.check(points)
        except InvalidInput:
            return Reading(shown, lambda: self._judge(points))
        lines = [self._line(points, *line) for line in zip(pieces[::2], pieces[1::2])]
        is_complete = len({labeling for labeling, _ in lines}) == 2 ** len(points)
        has_more = BY_ANALOGY.search(text) or any("\n" in line.strip() for line in pieces[1::2])
        if has_more and not is_complete:
            raise InvalidInput("some labelings have no line, but other words may speak of them")
        shown += "".join(f"; {labeling}: {reading.shown}" for labeling, reading in lines)
        return Reading(shown, lambda: self._judge_lines(points, lines))

    def _without_lines(self, text: str) -> Reading:
        """Words after the points may be a proof of another form, which a person should see."""
        reading = super().understood(text)
        if reading.shown == "none":
            return reading
        points = self.points_in(cleaned(text))
        return Reading(reading.shown, lambda: self._judge_lines(points, []))

    def _line(self, points: Points, labeling: str, concept: str) -> Line:
        with located(f"the line for {labeling}"):
            labels = read_labels(labeling, len(points))
            reading = Hypothesis(self.cls, points, labels, self.seconds).understood(concept)
            if reading.shown != "none":
                return show_labels(labels), reading
            if not any(labels):
                raise InvalidInput('"none" may mean no concept, or the empty one')
        return show_labels(labels), Reading("none", lambda: Finding(False, "It gives no concept."))

    def _judge_lines(self, points: Points, lines: Sequence[Line]) -> Finding:
        if len(points) < self.size:
            return Finding(False, f"It is too small: {self.size} points are needed.", "too-small")
        found: dict[str, Finding] = {}
        for labeling, reading in lines:
            try:
                finding = reading.judge()
            except Undecided as error:
                raise Undecided(f"in the line for {labeling}, {error}") from None
            if finding.right is None:
                return Finding(None, f"The line for {labeling} is in doubt. {finding.hint}")
            if found.setdefault(labeling, finding).right != finding.right:
                raise InvalidInput(f"there are two lines for {labeling}, and only one is right")
        right, total = sum(bool(finding.right) for finding in found.values()), 2 ** len(points)
        if right == total:
            return Finding(True, f"All {total} labelings are realized.")
        hints = [f"It realizes {right} of the {total} labelings."]
        hints += [
            f"The line for {y} fails. {one.hint}" for y, one in found.items() if not one.right
        ][:MOST_SHOWN]
        if missing := [labeling for labeling in _labelings(len(points)) if labeling not in found]:
            others = [counted(len(missing) - MOST_SHOWN, "other")] * (len(missing) > MOST_SHOWN)
            hints.append(f"There is no line for {listing(missing[:MOST_SHOWN] + others)}.")
        return Finding(False, " ".join(hints), "incomplete", share=Fraction(right, total))

    def _judge_none(self) -> Finding:
        finding = super()._judge_none()
        return finding if finding.right else finding._replace(spoiler="There is such a set.")

    def solve(self) -> Solution:
        solution = super().solve()
        if solution.answer is None or solution.answer == "none":
            return solution
        points, lines = self.points_in(solution.answer), [solution.answer]
        for labeling in _labelings(self.size):
            labels = read_labels(labeling, self.size)
            concept = Hypothesis(self.cls, points, labels, self.seconds).solve()
            if concept.answer is None:
                return concept
            lines.append(f"{labeling}: {concept.answer}")
        return solution._replace(answer="; ".join(lines))
