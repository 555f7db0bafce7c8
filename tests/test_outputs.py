"""Every output is tried before the job, and the result outlasts whatever happens to a file."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import shatter

FULL = "/dev/full"
with_a_full_disk = pytest.mark.skipif(not os.path.exists(FULL), reason=f"there is no {FULL}")
# Each would be refused for its class, if its job were begun.
JOBS = [
    ["check", "nothing", "1", "--certificate"],
    ["check", "nothing", "1", "--labels", "+", "--certificate"],
    ["check", "nothing", "1", "--html"],
    ["vc", "nothing", "--certificate"],
    ["vc", "nothing", "--checkpoint"],
    ["count", "nothing", "1", "--checkpoint"],
    ["growth", "nothing", "--max", 2, "--plot"],
    ["srm", "nothing.csv", "--label", "y", "--plot"],
]


def no_space(path, data):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize("job", JOBS, ids=lambda job: f"{job[0]} {job[-1]}")
@pytest.mark.parametrize("fault", ["full", "read-only", "too long", "a circle"])
def test_an_output_that_cannot_be_written_is_refused_first(job, fault, run, tmp_path, monkeypatch):
    path = tmp_path / ("a" * (300 if fault == "too long" else 1) + ".png")
    if fault == "full":
        monkeypatch.setattr(Path, "write_bytes", no_space)
    elif fault == "read-only":
        path.touch()
        monkeypatch.setattr(os, "access", lambda *_: False)  # since root may write anything
    elif fault == "a circle":
        path.symlink_to(path)
    before = sorted(tmp_path.iterdir())
    code, out, err = run(*job, path)
    assert (code, out, "cannot be written" in err) == (2, "", True)
    assert sorted(tmp_path.iterdir()) == before


@with_a_full_disk
@pytest.mark.parametrize("job", [["check", "rays", "1, 2"], ["vc", "rays"]], ids=lambda job: job[0])
@pytest.mark.parametrize("options", [("--certificate", "--html"), ("--html", "--certificate")])
def test_a_full_disk_loses_neither_the_result_nor_the_other_file(job, options, run, tmp_path):
    code, out, err = run(*job, "--json", options[0], FULL, options[1], tmp_path / "other")
    assert (code, json.loads(out)) == (2, json.loads(run(*job, "--json")[1]))
    assert "No space left" in err and (tmp_path / "other").stat().st_size


@with_a_full_disk
def test_in_python_the_error_has_the_result_and_names_each_failure():
    with pytest.raises(shatter.InvalidInput, match=r"No space left.*limit is 10") as caught:
        shatter.check("rays", range(11), certificate=FULL, html=os.devnull)
    assert shatter.verify(caught.value.result.certificate)


@with_a_full_disk
def test_full_standard_streams_are_never_a_no():
    with open(FULL, "w") as full:
        line = [sys.executable, "-m", "shatter", "check", "rays", "1, 2"]
        assert subprocess.run(line, stdout=full, stderr=full).returncode == 2


def test_a_job_outlasts_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "replace", no_space)
    result = shatter.count("halfspaces", "boolean_cube(3)", checkpoint=tmp_path / "c")
    assert (result.count, len(result.warnings), [*tmp_path.iterdir()]) == (104, 1, [])
    assert "No space left" in result.warnings[0]


def test_a_checkpoint_is_no_device():
    with pytest.raises(shatter.InvalidInput, match="must be a file"):
        shatter.count("rays", "1", checkpoint=os.devnull)


@pytest.mark.parametrize(
    ("arguments", "note"),
    [
        (["discs"], None),
        (["convex_sets", "--at-least", 3], "leaves out that the dimension is infinite"),
        (["union(discs, k=5)", "--at-least", 2], "leaves out the upper bound 20 [cited]"),
    ],
)
def test_a_note_says_what_a_certificate_leaves_out(arguments, note, run, tmp_path):
    code, _, err = run("vc", *arguments, "--certificate", tmp_path / "c.json")
    assert code == 0 and (note in err if note else not err)


@pytest.mark.parametrize("name", ["review.csv", "grades.csv"])
def test_grades_are_printed_whatever_happens_to_their_folder(name, run, tmp_path, monkeypatch):
    (tmp_path / "e.toml").write_text('exercise = [{id="q", kind="break-point", class="rays"}]')
    (tmp_path / "s.csv").write_text("student,q\nann,2\n")
    job = "grade", tmp_path / "e.toml", tmp_path / "s.csv", "--json", "--out"
    (tmp_path / "out" / name).mkdir(parents=True)
    code, out, err = run(*job, tmp_path / "out")
    assert (code, json.loads(out)["students"][0]["score"], name in err) == (2, 1, True)
    monkeypatch.setattr(Path, "write_bytes", no_space)  # which is noticed before any grading
    assert run(*job, tmp_path / "new" / "out")[:2] == (2, "")
