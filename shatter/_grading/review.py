"""review.csv: what an instructor has yet to decide, and the record of what they have decided.

The file is read before it is rewritten, so its scores last from one run to the next. Whatever it
holds that the new file will not is first saved in a copy.
"""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import count
from pathlib import Path

from shatter._errors import located, printable
from shatter._formula.decimals import folded
from shatter._grading.exercises import ProblemSet
from shatter._grading.marking import summary, totalled
from shatter._grading.overrides import COLUMNS, NotOverrides, Override, Overrides, check_of
from shatter._grading.reports import REVIEW, as_written, csv_table, groups, number
from shatter._grading.results import AnswerResult, GradeResult, Place, Status
from shatter._proofs.phrases import counted
from shatter._results.unfinished import carrying
from shatter._runtime.files import read_bytes, write_folder
from shatter._runtime.warnings import gathered, warn


def reviewed(
    problems: ProblemSet, result: GradeResult, given: Path | None, folder: Path | None
) -> GradeResult:
    """The result with the instructor's scores. With a folder, its review.csv is renewed too."""
    with gathered() as sentences:
        review = Review(problems, result, given, folder)
        applied = review.applied()
        if folder:
            with carrying(applied):
                review.write(folder)
    return replace(applied, warnings=result.warnings + sentences)


class Review:
    def __init__(
        self, problems: ProblemSet, result: GradeResult, given: Path | None, folder: Path | None
    ) -> None:
        """The `given` table is added to the folder's own, and wins where they differ."""
        self.problems, self.result = problems, result
        self.overrides: dict[Place, Override] = {}
        self.needs_copy = False
        table = Overrides(given, result, strict=True) if given else None
        if table:
            self.overrides = table.found
        if folder and (record := folder / REVIEW).is_file():
            if table and given and given.exists() and given.samefile(record):
                self.needs_copy = not table.is_whole
            else:
                self._recall(record)

    def _recall(self, record: Path) -> None:
        try:
            earlier = Overrides(record, self.result, strict=False)
        except NotOverrides as error:
            warn(f"{error}, so it is not used")
            self.needs_copy = True
            return
        self.needs_copy, kept = not earlier.is_whole, 0
        for place, old in earlier.found.items():
            new = self.overrides.get(place, old._replace(score=None))
            if new.score is None and old.score is not None:
                new, kept = old._replace(comment=new.comment), kept + 1
            if old.score not in (None, new.score) or old.comment not in ("", new.comment):
                self.needs_copy = True
            self.overrides[place] = new
        if kept:
            warn(f"{record} has {counted(kept, 'score')} of yours, used again in this run")

    def applied(self) -> GradeResult:
        """The result, with the instructor's scores in place of shatter's."""
        if not self.overrides:
            return self.result
        exercises, students = self.problems.exercises, []
        for n, student in enumerate(self.result.students):
            answers = {
                e.id: _overridden(student.answers[e.id], self.overrides.get((n, e.id)), e.marks)
                for e in exercises
            }
            students.append(totalled(student.student, answers, exercises))
        summaries = [summary(exercise, students) for exercise in exercises]
        return replace(self.result, students=students, exercises=summaries)

    def write(self, folder: Path) -> None:
        if self.needs_copy:
            names = (f"review-{n}.csv" for n in count(1))
            name = next(name for name in names if not (folder / name).exists())
            with located(str(folder / REVIEW)):
                old = read_bytes(folder / REVIEW)
            write_folder(folder, [(name, old)])
            warn(f"{folder / REVIEW} held more than the new one does, and is kept as {name}")
        # Without a byte-order mark, Excel does not take the file for UTF-8.
        write_folder(folder, [(REVIEW, csv_table(COLUMNS, self._rows(), "utf-8-sig"))])

    def _rows(self) -> Iterator[list[str | float]]:
        """Open groups come first. The reasons are shatter's own, whatever has been decided."""
        students = self.result.students
        marks = {exercise.id: float(exercise.marks) for exercise in self.problems.exercises}
        listed = groups(self.result, also=self.overrides)
        listed.sort(key=lambda group: not any(map(self._is_open, group)))
        for group, places in enumerate(listed, 1):
            seen = set()  # a student who handed in the same answer twice gets one row
            for n, id in places:
                name, answer = students[n].student, students[n].answers[id]
                if folded(name) in seen:
                    continue
                seen.add(folded(name))
                given = self.overrides.get((n, id), Override(None, "", "", 0))
                question = answer._question.text if answer._question else ""
                yield [
                    *(group, name, id, as_written(answer.answer), marks[id]),
                    *(given.typed, given.comment, answer.feedback, question),
                    check_of(name, id, answer),
                ]

    def _is_open(self, place: Place) -> bool:
        n, id = place
        is_decided = place in self.overrides and self.overrides[place].score is not None
        return self.result.students[n].answers[id].score is None and not is_decided


def _overridden(answer: AnswerResult, override: Override | None, marks: Decimal) -> AnswerResult:
    if override is None or override.score is None:
        return answer
    score = float(override.score)
    status: Status = "correct" if score == float(marks) else "partial" if score else "wrong"
    if answer.status == "blank" and not score:
        status = "blank"
    sentences = [f"Your instructor gave this {number(score)} of {number(float(marks))}."]
    sentences += override.comment.split()
    # An explanation of a mistake still helps, unless the instructor found none.
    is_explained = answer.status in ("partial", "wrong") and status != "correct"
    if is_explained:
        sentences.append(f"(The automatic feedback was: {answer.feedback})")
    return replace(
        answer,
        status=status,
        score=score,
        feedback=printable(" ".join(sentences)),
        mistake=answer.mistake if is_explained else None,
        overridden=True,
        _sketch=answer._sketch if is_explained else None,
    )
