"""Runs the examples in the README and in docs/, each page in a folder of its own.

A block with a title is saved as that file. `console` and `pycon` blocks must print what they show,
where "..." stands for anything. `python` blocks are run as tests.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from families import FAMILIES, ROWS

import shatter
from shatter import _limits

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
RUNNABLE = [
    page for page in PAGES if re.search("```(console|pycon|python)", page.read_text("utf-8"))
]


def shell(command):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "PYTHONPATH": str(ROOT)}
    return subprocess.run(command, shell=True, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, title, body in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(body, "utf-8")
        elif language == "console":
            for example in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                command, _, shown = example.partition("\n")
                done = shell(command)
                printed = done.stdout + re.sub(r"(?m)^so far: .*\n", "", done.stderr)
                assert doctest.OutputChecker().check_output(shown, printed, LOOSELY), printed
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), 0)
            assert (
                not doctest.DocTestRunner(optionflags=LOOSELY).run(test, clear_globs=False).failed
            )
            names = test.globs
        elif language == "python":
            Path("test_example.py").write_text(body, "utf-8")
            done = shell("python -m pytest -q --hypothesis-seed=0 test_example.py")
            assert done.returncode == 0, done.stdout


def test_links_lead_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text("utf-8")):
            text = (page.parent / file).read_text("utf-8", "replace")
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in text.lower(), (page, anchor)


def test_the_internals_show_the_two_files_of_strips_whole():
    page = (ROOT / "docs" / "internals.md").read_text("utf-8")
    for file in ("_classes/plane/strips.py", "verifier/_classes/strips.py"):
        assert (ROOT / "shatter" / file).read_text("utf-8") in page


def test_the_readme_indexes_every_page_once():
    index = (ROOT / "README.md").read_text("utf-8").partition("## Documentation")[2]
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", index, re.MULTILINE)
    assert sorted(listed) == sorted(page.name for page in ROOT.glob("docs/*.md"))


def test_the_page_of_classes_has_the_rows_of_the_command():
    page = (ROOT / "docs" / "classes.md").read_text("utf-8")
    lines = [line for line in page.partition("## How far")[0].splitlines() if line[:3] == "| `"]
    cells = [
        [c.strip().replace("\\|", "|") for c in re.split(r"(?<!\\)\|", line)[1:-1]]
        for line in lines
    ]
    expected = [
        [
            f"`{row['name']}({', '.join(row['arguments'])})`".replace("()", ""),
            ", ".join(f"`{alias}`" for alias in row["planar"]),
            *(row[key] for key in ("concept", "vc", "evidence")),
        ]
        for row in ROWS
    ]
    assert cells == expected
    assert f"{len(FAMILIES)} families" in (ROOT / "README.md").read_text("utf-8")


# Each stated dimension, at d = 2, k = 4, degree 3 and margin 1.
STATED = {
    "d": 2,
    "d + 1": 3,
    "2d": 4,
    "2^d": 4,
    "d(d + 3)/2": 5,
    "(3d + 1) // 2": 3,
    "2k + 1": 9,
    "C(d + degree, d); without degree, infinite": 10,
    "k": 4,
    "C(d, d // 2)": 2,
    "the last m with C(m, m // 2) <= 2d": 3,
    "2k; without k, infinite": 8,
    "d + 1, or less in a ball": 3,
    "d, and 2 for d = 1": 2,
    "6 in the plane": 6,
    "infinite": "inf",
}


WITH_A_VALUE = [family for family in FAMILIES if not family["vc"].startswith("found")]


@pytest.mark.parametrize("family", WITH_A_VALUE, ids=lambda family: family["name"])
def test_the_stated_dimension_and_evidence_are_what_vc_finds(family):
    values = {"dim": 2, "k": 4, "degree": 3, "margin": 1, "vertices": '"(0,0) (2,0) (0,1)"'}
    given = ", ".join(f"{key}={values[key]}" for key in family["arguments"] if key in values)
    ends = [STATED.get(end) or int(end) for end in family["vc"].split(" to ")]
    result = shatter.vc(f"{family['name']}({given})", at_least=ends[0] if ends[1:] else None)
    assert (result.lower, result.upper) == (ends[0], ends[-1])
    assert family["evidence"].startswith((result.upper_evidence, "any"))


def test_every_limit_is_stated():
    limits = (ROOT / "docs" / "input.md").read_text("utf-8")
    for name, value in vars(_limits).items():
        if name.isupper():
            assert (f"{value // 10**6} MB" if name.endswith("BYTES") else f"{value:,}") in limits
