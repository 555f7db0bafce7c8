"""From the text of an answer to its status, score and feedback. Nothing in an answer can raise."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from functools import cache
from typing import get_args

from shatter import _limits
from shatter._errors import InvalidInput, LimitExceeded, Undecided, missing, printable
from shatter._formula.decimals import plain
from shatter._grading.exercises import Exercise, ProblemSet
from shatter._grading.questions.base import MISTAKES, Finding, Question, Solution
from shatter._grading.results import AnswerResult, SolutionResult, Status, StudentResult
from shatter._proofs.evidence import Json
from shatter._results import OUT_OF_TIME
from shatter._runtime.budget import OutOfTime

# What a spreadsheet leaves of an answer such as +-+- that it took for a formula.
SPOILED = re.compile(r"#(NAME\?|ERROR!|VALUE!|REF!|DIV/0!|NUM!|N/A)|Err:\d{3}")
VERDICTS = {
    "correct": "Correct.",
    "partial": "Not correct, but it earns part of the marks.",
    "wrong": "Not correct.",
    "needs review": "This needs review.",
}
COMMON = 3  # answers that the summary quotes for a mistake

Given = str | AnswerResult  # the text of an answer, or else why there is none to read


def unscored(status: Status, reason: str, text: str = "") -> AnswerResult:
    """For an answer that could not be judged, or in place of one that could not even be found."""
    score = None if status == "needs review" else 0.0
    return AnswerResult(status=status, score=score, feedback=printable(reason), answer=text)


def _status_and_score(exercise: Exercise, finding: Finding) -> tuple[Status, float | None]:
    if finding.right is None:
        return "needs review", None
    if finding.right:
        return "correct", float(exercise.marks)
    earned = Decimal(finding.share.numerator) / finding.share.denominator
    share = max(earned, exercise.partial.get(finding.mistake or "", 0))
    return "partial" if share else "wrong", float(share * exercise.marks)


def marked(exercise: Exercise, question: Question, text: str, spoilers: bool) -> AnswerResult:
    text = text.strip()
    shown = text[: question.room] + "..." * (len(text) > question.room)
    if not plain(text).strip():
        return unscored("blank", "No answer was given.", shown)
    if SPOILED.fullmatch(text):
        reason = "A spreadsheet put its own error in place of the answer."
        return unscored("needs review", reason, shown)
    reading = None
    try:
        with question.timed(), _limits.in_an_answer():
            reading = question.understood(text)
        finding = reading.judge()
    except (OutOfTime, Undecided) as error:
        finding = Finding(None, f"It could not be decided: {str(error) or OUT_OF_TIME}.")
    except InvalidInput as error:
        if reading is None or not isinstance(error, LimitExceeded):
            reason = f"This could not be read: {error}. Answer with {question.form}."
            return unscored("unreadable", reason, shown)
        finding = Finding(None, f"It could not be decided: {error}.")
    except ModuleNotFoundError as error:
        finding = Finding(None, f"It could not be decided: {missing(error)}.")
    except Exception as error:  # one answer must not stop the grading of the others
        finding = Finding(None, f"A fault in shatter: {type(error).__name__}: {error}.")
    status, score = _status_and_score(exercise, finding)
    read_as = f"Read as: {reading.shown}." if reading else ""
    sentences = (read_as, VERDICTS[status], finding.hint, finding.spoiler * spoilers)
    return AnswerResult(
        status=status,
        score=score,
        feedback=printable(" ".join(part.strip() for part in sentences if part)),
        answer=shown,
        read=reading and reading.shown,
        mistake=finding.mistake if spoilers or not question.telling else None,
        _sketch=finding.sketch if spoilers or finding.hint else None,
    )


class Marker:
    """The same text gets the same marks, and is judged once.

    Marks are `final` when an instructor grades. The student cannot try again then, so whatever is
    unreadable goes to a person.
    """

    def __init__(self, problems: ProblemSet, spoilers: bool, final: bool = False) -> None:
        self.problems, self.spoilers, self.final = problems, spoilers, final
        self.remembered = cache(marked)

    def answer(self, exercise: Exercise, variant: str | None, text: Given) -> AnswerResult:
        try:
            question = exercise.question_for(variant)
        except OutOfTime:
            text = text if isinstance(text, str) else ""
            reason = f"This student's points could not be made: {OUT_OF_TIME}."
            return unscored("needs review", reason, text[: _limits.ANSWER_LENGTH])
        mark = marked if exercise.varies else self.remembered  # a variant is one student's alone
        result = mark(exercise, question, text, self.spoilers) if isinstance(text, str) else text
        if self.final and result.status == "unreadable":
            result = replace(result, status="needs review", score=None)
        return replace(result, _question=question)

    def student(self, name: str, variant: str | None, texts: Mapping[str, Given]) -> StudentResult:
        exercises = self.problems.exercises
        answers = {e.id: self.answer(e, variant, texts.get(e.id, "")) for e in exercises}
        return totalled(name, answers, exercises)


def totalled(
    name: str, answers: dict[str, AnswerResult], exercises: list[Exercise]
) -> StudentResult:
    return StudentResult(
        student=name,
        score=float(sum(Decimal(str(answer.score or 0)) for answer in answers.values())),
        pending=float(sum(e.marks for e in exercises if answers[e.id].score is None)),
        answers=answers,
    )


def solved(question: Question) -> Solution:
    try:
        return question.solve()
    except (OutOfTime, LimitExceeded) as error:
        return Solution(None, f"It could not be solved: {str(error) or OUT_OF_TIME}.")


def own_answer(exercise: Exercise) -> AnswerResult | None:
    """The instructor's `answer`, marked like any other."""
    text = exercise.answer
    return None if text is None else marked(exercise, exercise.question, text, spoilers=True)


def worked_solution(exercise: Exercise) -> SolutionResult:
    solution, own = solved(exercise.question), own_answer(exercise)
    verdicts = {True: "proved", False: "refuted", None: "open"}
    return SolutionResult(
        id=exercise.id,
        marks=float(exercise.marks),
        question=exercise.wording(exercise.question),
        solution=solution.answer,
        reason=solution.reason,
        evidence=solution.evidence,
        checked=exercise.question.checked_for(),
        answer=exercise.answer,
        verdict=None if own is None else verdicts[own._answer()],
        feedback=None if own is None else own.feedback,
    )


def summary(exercise: Exercise, students: list[StudentResult]) -> Json:
    """How the class did, with its mistakes from the most common down."""
    answers = [student.answers[exercise.id] for student in students]
    statuses = Counter(answer.status for answer in answers)
    mistakes = Counter(sorted(answer.mistake for answer in answers if answer.mistake))

    def described(mistake: str, count: int) -> Json:
        texts = Counter(answer.read or "" for answer in answers if answer.mistake == mistake)
        common = [text for text, _ in texts.most_common(COMMON)]
        return {"mistake": mistake, "count": count, "meaning": MISTAKES[mistake], "answers": common}

    scores = [answer.score for answer in answers if answer.score is not None]
    return {
        "id": exercise.id,
        "marks": float(exercise.marks),
        "mean": round(sum(scores) / len(scores), 4) if scores else None,
        "statuses": {status: statuses[status] for status in get_args(Status)},
        "overridden": sum(answer.overridden for answer in answers),
        "mistakes": [described(mistake, count) for mistake, count in mistakes.most_common()],
    }
