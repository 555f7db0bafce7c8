"""What the page asks about an exercise file. As in a self-check, no solution is given away."""

import json
import re
from functools import cache

from shatter._errors import InvalidInput, Undecided, quoted
from shatter._exact.numbers import show_points
from shatter._explorer.requests import Request
from shatter._grading.exercises import Exercise, ProblemSet
from shatter._grading.marking import Marker
from shatter._grading.questions.base import Question, Sketch
from shatter._grading.questions.on_points import ImpossibleLabeling, OnPoints, ShatteredSet
from shatter._grading.reports import number
from shatter._input.labels import show_labels
from shatter._pictures import views
from shatter._pictures.scenes import Stage, is_drawable
from shatter._pictures.stills import staged
from shatter._proofs.evidence import Json
from shatter._runtime.budget import OutOfTime

NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|\0-\x1f]')


@cache
def _read(path: str) -> ProblemSet:
    return ProblemSet(path, None)


def _problems(request: Request) -> tuple[ProblemSet, str]:
    if request.exercises is None:
        raise InvalidInput("this page was started without exercises")
    problems, student = _read(request.exercises), request.field("student", str).strip()
    if problems.varies and not student:
        raise InvalidInput("each student has their own points here, so type your name first")
    return problems, student


def _exercise(request: Request) -> tuple[ProblemSet, Exercise, str]:
    (problems, student), id = _problems(request), request.field("exercise", str)
    if id not in problems.ids:
        raise InvalidInput(f"there is no exercise {quoted(id)}")
    return problems, problems.exercises[problems.ids.index(id)], student


def listed(problems: ProblemSet) -> Json:
    return {"title": problems.title, "ids": problems.ids}


def exercise(request: Request) -> Json:
    _, asked, student = _exercise(request)
    try:
        board = _board(asked.question_for(student))
    except OutOfTime:
        raise Undecided("your points could not be made in time") from None
    marks = f"{asked.marks} mark{'s' * (asked.marks != 1)}"
    return {"prompt": f"({marks}) {asked.prompt(student)}", **board}


def _board(question: Question) -> Json:
    """What the board starts with, and which part of it `gives` the answer."""
    if not isinstance(question, ShatteredSet | OnPoints) or question.cls.domain.has_names:
        return {"state": None, "gives": None}
    cls = question.cls
    if isinstance(question, ShatteredSet):
        state: Json = {"cls": cls.expression, "points": [], "labels": ""}
        framed = views.layout(Stage(cls, [])) if is_drawable(cls) else {}
        return {"state": state, "gives": "points", "layout": views.heading(cls) | framed}
    labels = show_labels(question.labels) or "+" * len(question.points)
    state = {"cls": cls.expression, "points": show_points(question.points), "labels": labels}
    return {"state": state, "gives": "labels" if isinstance(question, ImpossibleLabeling) else None}


def mark(request: Request) -> Json:
    problems, asked, student = _exercise(request)
    result = Marker(problems, spoilers=False).answer(asked, student, request.field("answer", str))
    score = "No marks yet" if result.score is None else f"{number(result.score)} of {asked.marks}"
    return {
        "verdict": f"{score}.",
        "feedback": result.feedback,
        "sketch": result._sketch and _sketch(result._sketch),
    }


def _sketch(sketch: Sketch) -> Json | None:
    if not (found := staged(*sketch)):
        return None
    stage, drawing = found
    return {
        "points": show_points(sketch.points),
        "labels": show_labels(sketch.labels),
        "window": views.layout(stage)["window"],
        "drawing": stage.in_json(drawing),
    }


def sheet(request: Request) -> Json:
    """In JSON, so that `grade` reads each answer just as the self-check did."""
    (problems, student), answers = _problems(request), request.field("answers", dict)
    if not student:
        raise InvalidInput("type your name first, since it names the sheet")
    about = {"student": student} | ({"variant": student} if problems.varies else {})
    filled = {id: str(answers.get(id, "")) for id in problems.ids}
    text = json.dumps(about | filled, indent=2)
    # `grade` names a student after their file, so as much of the name is kept as can be.
    return {"name": f"{NOT_IN_A_FILE_NAME.sub('_', student)}.json", "text": text + "\n"}
