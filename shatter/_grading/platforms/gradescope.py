"""The Gradescope autograder: the zip file that is uploaded, and the program that runs there."""

import io
import json
import sys
from collections.abc import Iterator
from importlib.metadata import requires
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from shatter._formula.decimals import folded
from shatter._grading.exercises import Exercise, ProblemSet, released
from shatter._grading.marking import Marker, solved, unscored
from shatter._grading.platforms.copies import package_files
from shatter._grading.results import AnswerResult, StudentResult
from shatter._grading.submissions.files import files_in
from shatter._grading.submissions.reader import Reader
from shatter._proofs.evidence import Json
from shatter._runtime.files import write_folder

SCRIPTS = ("setup.sh", "run_autograder")


def _contents(problems: ProblemSet, timeout: float | None) -> Iterator[tuple[str, bytes]]:
    for name in SCRIPTS:
        yield name, (Path(__file__).parents[1] / "templates" / name).read_bytes()
    needed = [line for line in requires("shatter-vc") or () if "extra ==" not in line]
    yield "requirements.txt", "".join(f"{line}\n" for line in needed).encode()
    yield "settings.json", json.dumps({"timeout": timeout}).encode()
    yield from ((f"exercises/{name}", data) for name, data in released(problems))
    yield from ((f"package/{name}", data) for name, data in package_files())


def autograder(problems: ProblemSet, timeout: float | None) -> bytes:
    with ZipFile(archive := io.BytesIO(), "w") as zipped:
        for name, data in _contents(problems, timeout):
            entry = ZipInfo(name)
            entry.create_system = 3  # Unix, so that the permissions count
            entry.external_attr = (0o100755 if name in SCRIPTS else 0o100644) << 16
            zipped.writestr(entry, data, ZIP_DEFLATED)
    return archive.getvalue()


def _own_variant(root: Path, claimed: str) -> str:
    """A sheet may name any member of the group that handed it in, but nobody else."""
    path = root / "submission_metadata.json"
    users = json.loads(path.read_bytes()).get("users", []) if path.exists() else []
    names = [str(user[key]) for user in users for key in ("email", "sid") if user.get(key)]
    if claimed and (not names or folded(claimed) in map(folded, names)):
        return claimed
    return names[0] if names else ""


def _test(exercise: Exercise, answer: AnswerResult) -> Json:
    """An answer that needs review has no score."""
    wording = exercise.wording(answer._question) if answer._question else ""
    test: Json = {"name": f"{exercise.id}: {answer.status}"}
    if answer.score is not None:
        passed = "passed" if answer.status == "correct" else "failed"
        test |= {"score": answer.score, "max_score": float(exercise.marks), "status": passed}
    return test | {"output": f"{wording}\n\n{answer.feedback}"}


def _solutions(student: StudentResult) -> Iterator[str]:
    for id, answer in student.answers.items():
        if answer._question and answer.status != "correct":
            solution = solved(answer._question)
            yield f"{id}: {solution.answer or 'not known'}\n{solution.reason}"


def results(root: Path) -> tuple[Json, str]:
    """The feedback, which shows at once, and the solutions, which show with the published grades.

    These go to standard output, because a test that shows late would hide the total until then.
    """
    timeout = json.loads((root / "source/settings.json").read_bytes())["timeout"]
    problems = ProblemSet(root / "source/exercises/exercises.toml", timeout)
    reader = Reader(problems)
    one = reader.student("you", files_in(root / "submission"))
    variant = _own_variant(root, claimed := one.variant)
    if claimed and claimed != variant:
        fault = unscored(
            "needs review", f"The sheet has the points of {claimed}, not of {variant}."
        )
        one.answers |= {e.id: fault for e in problems.exercises if e.varies}
    student = Marker(problems, spoilers=False).student("you", variant, one.answers)
    notes = [warning.removeprefix("student 'you': ") for warning in reader.warnings]
    if problems.varies:
        notes.append(f"Graded on the points of {variant or 'nobody in particular'}.")
    if student.pending:
        notes.append("An answer needs review: the score does not yet include its marks.")
    tests = [_test(exercise, student.answers[exercise.id]) for exercise in problems.exercises]
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    feedback = {"score": student.score, "output": "\n".join(notes), **formats, "tests": tests}
    return feedback | {"stdout_visibility": "after_published"}, "\n\n".join(_solutions(student))


if __name__ == "__main__":
    root = Path(sys.argv[1])
    feedback, solutions = results(root)
    write_folder(root, [("results/results.json", json.dumps(feedback).encode())])
    sys.stdout.buffer.write(f"{solutions}\n".encode(errors="replace"))
