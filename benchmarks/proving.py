"""Dimensions of combined classes, proved from both sides, and the wait where they stay open."""

import json
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from measures import command, cost, expect, row, seconds, table

import shatter

CASES = Path(__file__).parents[1] / "tests" / "cases" / "combined.json"
RECORDS = [
    ("either_sign(boxes(dim=4))", 9),
    ("union(halfspaces(dim=3), k=2)", 8),
    ("annuli", 8),
    ("trees(depth=2, dim=2)", 8),
    ("trees(leaves=4, dim=2)", 8),
    ("trees(leaves=3, dim=3)", 7),
]
OPEN = ["rotated_rectangles", "torus_boxes(dim=3)", "union(triangles, k=2)", "union(discs, k=5)"]
SLOW_CALL = " ".join(str(Random(n).random()) for n in range(102))


def interrupted(cls, path):
    """The time until `vc` shows a shattered size, and then from Ctrl-C until it has ended."""
    line = [sys.executable, "-m", "shatter", "vc", cls, "--json", "--certificate", path]
    start = time.perf_counter()
    with subprocess.Popen(
        line,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(text for text in process.stderr if re.match("so far: at least [1-9]", text))
        first = time.perf_counter() - start
        process.send_signal(signal.SIGINT)
        ending, (output, _) = seconds(process.communicate)
    lower = json.loads(output)["lower"]
    expect(shatter.verify(path) and json.loads(path.read_text())["lower"] == lower, cls)
    return first, ending


def open_dimensions(labeling):
    table("Class", "First bounds", "From Ctrl-C to the result and its certificate")
    with tempfile.TemporaryDirectory() as folder:
        for cls in OPEN:
            waits = interrupted(cls, Path(folder) / "c.json")
            row(f"`{cls}`", *(cost(wait, labeling) for wait in waits))


def timeouts():
    table("With `timeout=1`, in Python", "Time, as a share of the timeout")
    for name, job in {
        "a search, which notices it": lambda: shatter.vc(OPEN[2], timeout=1),
        "one long call into flint": lambda: shatter.check("polynomials(100)", SLOW_CALL, timeout=1),
    }.items():
        taken, result = seconds(job)
        expect(result.reason.endswith("out of time"), name)
        row(name, f"{taken:.1f}")


def main(labeling):
    settled_dimensions(labeling)
    open_dimensions(labeling)
    timeouts()


def settled_dimensions(labeling):
    table("Class", "Dimension", "Upper bound", "`vc`", "Certificate")
    cases = [(case["class"], case["vc"]) for case in json.loads(CASES.read_text("utf-8"))]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "c.json"
        for cls, vc in cases + RECORDS:
            taken, megabytes, output = command("vc", cls, "--json", "--certificate", path)
            result, proof = json.loads(output), json.loads(path.read_text())["upper_proof"]
            expect(result["lower"] == result["upper"] == vc, cls)
            rule = f"`{proof['rule']}`" if proof else result["upper_evidence"]
            size = f"{path.stat().st_size / 1000:,.0f} kB"
            row(f"`{cls}`", vc, rule, cost(taken, labeling, megabytes), size)
