"""The files that grading writes. Students' text stays text, in a page and in a spreadsheet."""

import csv
import html
import io
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

from shatter._errors import InvalidInput
from shatter._formula.decimals import folded
from shatter._grading.exercises import ProblemSet
from shatter._grading.marking import solved
from shatter._grading.questions.base import Sketch
from shatter._grading.results import GradeResult, Place
from shatter._proofs.evidence import Json
from shatter._runtime.budget import progress

REVIEW = "review.csv"
TABLES = ("grades.csv", "feedback.csv", "summary.html", "gradebook.csv", REVIEW)
FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")  # how one starts, in a spreadsheet
PAGE_HEAD = re.compile(r'<bdi>(.*)</bdi></h1>\s*<p id="score">')  # of a page of feedback
PLAIN_NAME = re.compile(
    r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[a-z0-9][a-z0-9_.@-]{0,80}", re.I | re.A
)


def number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def file_names(students: Iterable[str]) -> list[str]:
    """Safe on any system, and distinct. A student's does not depend on who else there is."""
    names, seen = [], Counter[str]()
    for student in students:
        name = student
        if not PLAIN_NAME.fullmatch(name):
            digest = sha256(folded(student).encode()).hexdigest()[:8]
            stem = re.sub(r"[^a-z0-9]+", "-", folded(student)).strip("-")[:40]
            name = f"{stem}~{digest}" if stem else digest
        seen[name.lower()] += 1
        names.append(name + f"~{seen[name.lower()]}" * (seen[name.lower()] > 1))
    return names


def _cell(value: str | float | None) -> str:
    """A spreadsheet runs a cell that starts with = + - or @, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return "needs review" if value is None else number(value)
    return "'" + value if FORMULA.match(value) else value


def unprotected(cell: str) -> str:
    """Some spreadsheets save the apostrophe with the text, and some drop it."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell


def as_written(answer: str) -> str:
    """An apostrophe also keeps a spreadsheet from showing 0110 as 110, or 1/2 as a date."""
    return "'" + answer if re.fullmatch(r"0\d+|\d+([-/]\d+)+", answer) else answer


def csv_table(
    heading: Iterable[str], rows: Iterable[Iterable[str | float | None]], encoding: str = "utf-8"
) -> bytes:
    """Quotes everywhere, so that no other guess at the delimiter can start a cell inside one."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_cell, row) for row in (heading, *rows))
    return text.getvalue().encode(encoding, errors="replace")


def groups(result: GradeResult, also: Container[Place] = ()) -> list[list[Place]]:
    """The answers that need review, by exercise. Equal answers to one question go together."""
    listed: list[list[Place]] = []
    for id in (exercise["id"] for exercise in result.exercises):
        equal: dict[object, list[Place]] = {}
        for n, student in enumerate(result.students):
            answer = student.answers[id]
            if answer.score is None or (n, id) in also:
                question = answer._question and answer._question.text
                # Files that could not be read have no words, and are not equal for that.
                words = " ".join(answer.answer.split()) or (folded(student.student), answer.status)
                equal.setdefault((question, words), []).append((n, id))
        listed += sorted(equal.values(), key=len, reverse=True)
    return listed


def tables(problems: ProblemSet, result: GradeResult) -> Iterator[tuple[str, bytes]]:
    students = result.students
    grades = (
        [s.student, s.score, s.pending, *(a.score for a in s.answers.values())] for s in students
    )
    yield "grades.csv", csv_table(["student", "score", "pending", *problems.ids], grades)
    heading = ["student", "exercise", "answer", "status", "score", "mistake", "feedback"]
    answers = (
        [
            s.student,
            key,
            a.answer,
            a.status,
            a.score,
            a.mistake or "",
            a.feedback,
            "yes" * a.overridden,
        ]
        for s in students
        for key, a in s.answers.items()
    )
    yield "feedback.csv", csv_table([*heading, "overridden"], answers)


def _unbroken(text: str) -> str:
    """As HTML in which no line breaks within a labeling."""
    return re.sub(r"[-+]{2,20}", r'<span class="labels">\g<0></span>', html.escape(text))


def pages(problems: ProblemSet, result: GradeResult, spoilers: bool) -> Iterator[tuple[str, bytes]]:
    from jinja2 import Environment, PackageLoader

    drawings: dict[int, Json | None] = {}  # answers with the same text share one sketch

    def drawn(sketch: Sketch) -> Json | None:
        from shatter._pictures.stills import staged, still

        if id(sketch) not in drawings:
            found = staged(*sketch)
            drawings[id(sketch)] = found and still(*found, sketch.labels)
        return drawings[id(sketch)]

    templates = Environment(loader=PackageLoader("shatter._grading"), autoescape=True)
    templates.filters.update(unbroken=_unbroken, number=number, drawn=drawn, solved=cache(solved))
    summary, feedback = map(templates.get_template, ("summary.html", "feedback.html"))
    named = list(zip(result.students, file_names(s.student for s in result.students)))
    page = summary.render(result=result, problems=problems, pages=named, groups=groups(result))
    yield "summary.html", page.encode(errors="replace")
    for n, (student, name) in enumerate(named):
        progress("writing the feedback", n / len(named))
        page = feedback.render(result=result, problems=problems, student=student, spoilers=spoilers)
        yield f"feedback/{name}.html", page.encode(errors="replace")


def remove_stale_pages(folder: Path, result: GradeResult) -> None:
    """Those of students who are no longer graded. Every other file is left alone."""
    current = set(file_names(student.student for student in result.students))
    for path in sorted(folder.glob("feedback/*.html")):
        try:
            if path.stem not in current and _is_a_page_of_ours(path):
                path.unlink()
        except OSError as error:
            raise InvalidInput(f"{path}: cannot be removed: {error.strerror}") from None


def _is_a_page_of_ours(path: Path) -> bool:
    """It begins as ours do, and has the name that we give its student's page. A copy has not."""
    if path.is_symlink() or not path.is_file():
        return False
    with path.open(encoding="utf-8", errors="replace") as file:
        head = PAGE_HEAD.search(file.read(20_000))
    if head is None:
        return False
    (name,) = file_names([html.unescape(head[1])])
    return bool(re.fullmatch(rf"{re.escape(name)}(~\d+)?", path.stem))
