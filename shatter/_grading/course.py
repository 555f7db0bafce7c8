"""Grading a whole class, and handing out its sheets."""

import os
from pathlib import Path
from typing import overload

from shatter._errors import InvalidInput, quoted
from shatter._formula.decimals import folded
from shatter._grading.exercises import ProblemSet, released
from shatter._grading.marking import Marker, own_answer, summary, worked_solution
from shatter._grading.platforms.gradebook import Gradebook
from shatter._grading.reports import REVIEW, TABLES, file_names, pages, remove_stale_pages, tables
from shatter._grading.results import GradeResult, SolutionsResult
from shatter._grading.review import reviewed
from shatter._grading.rows import roster
from shatter._grading.sheets import sheet
from shatter._grading.submissions.reader import Reader
from shatter._input.options import limited
from shatter._results.unfinished import carrying
from shatter._runtime.budget import progress
from shatter._runtime.files import File, as_path, check_folder, write_folder
from shatter._runtime.warnings import warned


@overload
def grade(
    exercises: File, *, timeout: float | None = ..., jobs: int | None = ...
) -> SolutionsResult: ...
@overload
def grade(
    exercises: File,
    submissions: File,
    out: File | None = ...,
    *,
    gradebook: File | None = ...,
    assignment: str | None = ...,
    overrides: File | None = ...,
    self_check: bool = ...,
    timeout: float | None = ...,
    jobs: int | None = ...,
) -> GradeResult: ...
@warned
def grade(
    exercises: File,
    submissions: File | None = None,
    out: File | None = None,
    *,
    gradebook: File | None = None,
    assignment: str | None = None,
    overrides: File | None = None,
    self_check: bool = False,
    timeout: float | None = None,
    jobs: int | None = None,
) -> GradeResult | SolutionsResult:
    """Grade a table or a folder of submissions. Without them, solve the exercises.

    `overrides` is a table of the instructor's own scores, such as a filled review.csv.
    `timeout` is for each answer, so that a slow one takes nothing from the others.
    """
    with limited(None, jobs):
        problems = ProblemSet(exercises, timeout)
        if submissions is None:
            options = (out, gradebook, assignment, overrides)
            if self_check or any(option is not None for option in options):
                raise InvalidInput("the submissions are missing: give a CSV file or a folder")
            solutions = [*map(worked_solution, problems.exercises)]
            return SolutionsResult(title=problems.title, marks=problems.marks, exercises=solutions)
        if (gradebook is not None and out is None) or (assignment is not None and not gradebook):
            raise InvalidInput("--assignment needs --gradebook, and --gradebook needs --out")
        source = as_path("submissions", submissions)
        exported = None if gradebook is None else as_path("gradebook", gradebook)
        scores = None if overrides is None else as_path("overrides", overrides)
        folder = None if out is None else _folder(out, [problems.path, source, exported])
        if folder and scores:  # review.csv alone is read before it is written
            _folder(folder, [scores], tuple(name for name in TABLES if name != REVIEW))
        book = exported and Gradebook(exported, assignment or problems.title)
        final = not self_check or book is not None or scores is not None
        reader = Reader(problems)
        result = _graded(reader, source, Marker(problems, not self_check, final))
        if final:
            result = reviewed(problems, result, scores, folder)
        if book:
            result.warnings.extend(book.fill(result, reader.other_names))
        elif folder and (folder / "gradebook.csv").exists():
            result.warnings.append(f"{folder / 'gradebook.csv'} is from an earlier run")
        if folder:
            with carrying(result):
                remove_stale_pages(folder, result)
                write_folder(folder, tables(problems, result))
                write_folder(folder, pages(problems, result, spoilers=not self_check))
                write_folder(folder, [("gradebook.csv", book.encoded())] if book else [])
        return result


def _folder(out: object, inputs: list[Path | None], names: tuple[str, ...] = TABLES) -> Path:
    folder = as_path("out", out)
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise InvalidInput(f"{folder}: cannot be written: it is not a folder")
    check_folder(folder)
    for path in filter(None, inputs):
        if path.resolve() in [(folder / name).resolve() for name in names]:
            raise InvalidInput(f"{folder}: this would overwrite {path}; choose another folder")
        if folder.resolve().is_relative_to(path.resolve()):
            raise InvalidInput(f"{folder}: this lies among the submissions; choose another folder")
    return folder


def _graded(reader: Reader, source: Path, marker: Marker) -> GradeResult:
    problems, students = reader.problems, []
    submissions = reader.read(source)
    for exercise in problems.exercises if marker.spoilers else ():
        if (own := own_answer(exercise)) is not None and own._answer() is False:
            reader.warnings.append(
                f"the answer to {exercise.id} in {problems.path.name} is refuted, and is not used"
            )
    for n, one in enumerate(submissions):
        progress("grading", n / len(submissions))
        students.append(marker.student(one.student, one.variant or one.student, one.answers))
    return GradeResult(
        title=problems.title,
        marks=problems.marks,
        students=students,
        exercises=[summary(exercise, students) for exercise in problems.exercises],
        warnings=reader.warnings,
    )


def hand_out(problems: ProblemSet, students: File | None, out: File) -> list[str]:
    """Write what students need, and return the names of the files."""
    files = dict(released(problems))
    folder = _folder(out, [problems.path, *problems.files], tuple(files))
    if students is None:
        files["sheet.txt"] = sheet(problems, None).encode()
    else:
        names = roster(as_path("roster", students))
        for n, (student, name) in enumerate(zip(names, file_names(names))):
            progress("writing the sheets", n / len(names))
            if name != file_names([student])[0]:
                raise InvalidInput(f"{students}: student {quoted(folded(student))} is repeated")
            files[f"sheets/{name}.txt"] = sheet(problems, student).encode()
    write_folder(folder, files.items())
    return list(files)
