"""How the time and the memory of commands grow, when a job is ten times its usual size."""

import json
import tempfile
from pathlib import Path

import numpy as np
from measures import command, cost, expect, python, row, table

# A command and a class; the dimension, and the usual number of points; and what is positive.
ON_POINTS = [
    ("count", "rays", 1, 5_000, None),
    ("count", "intervals", 1, 5_000, None),
    ("count", "stumps", 2, 5_000, None),
    ("count", "one_of(stumps, origin_balls)", 2, 5_000, None),
    ("count", 'lifted(rays, "x + y")', 2, 5_000, None),
    ("count", "orthants", 2, 5_000, None),
    ("count", "rectangles", 2, 50, None),
    ("count", "halfplanes", 2, 100, None),
    ("measure", "stumps", 2, 6, None),
    ("check", "discs", 2, 5_000, None),
    ("check", "rectangles", 2, 5_000, lambda x: abs(x).max(axis=1) < 1),
    ("check", "orthants", 100, 100, lambda x: x.max(axis=1) < 2.5),
    ("check", "polygons(4)", 2, 1_000, lambda x: abs(x).sum(axis=1) < 1),
    ("check", "annuli", 2, 2_000, lambda x: abs((x**2).sum(axis=1) - 2) < 1),
    ("srm", None, 2, 5_000, lambda x: (x**2).sum(axis=1) < 1),
]
# A command with a place for a size, and the usual size.
BY_SIZE = [
    (["vc", "stumps(dim={})"], 50),
    (["vc", "boxes(dim={})"], 30),
    (["vc", "unions_of_intervals(k={})"], 30),
    (["growth", "halfplanes", "--max", "{}"], 12),
    (["bound", "sauer", "--vc", "{}", "--samples", "100000"], 50),
]


def decided(*arguments):
    """A command that may answer "no"."""
    script = "import sys; from shatter._cli import run; sys.exit(run(sys.argv[1:]) > 1)"
    return python("-c", script, *arguments)


def compare(job, size, usual, tenfold, labeling):
    costs = (cost(time, labeling, megabytes) for time, megabytes, _ in (usual, tenfold))
    row(job, f"{size:,}", *costs)


def on_points(name, cls, dim, size, is_positive, folder):
    x = np.random.default_rng(0).standard_normal((size, dim))
    headings, options = [f"x{j + 1}" for j in range(dim)], []
    if is_positive:
        x, headings, options = np.c_[x, is_positive(x)], [*headings, "kind"], ["--label", "kind"]
    path = folder / "points.csv"
    np.savetxt(path, x, "%.6f", ",", header=",".join(headings), comments="")
    if name == "check":
        options += ["--certificate", folder / f"{size}.json"]
    measured = decided(name, *filter(None, [cls]), path, *options, "--json")
    result = json.loads(measured[2])
    expect(result.get("evidence", "certificate") in ("certificate", "computed"), f"{name} {cls}")
    return measured


def main(labeling):
    table("Command", "Usual size", "At that size", "At ten times that")
    with tempfile.TemporaryDirectory() as name_of_folder:
        folder = Path(name_of_folder)
        for name, cls, dim, size, is_positive in ON_POINTS:
            runs = [on_points(name, cls, dim, n, is_positive, folder) for n in (size, 10 * size)]
            job = f"`{' '.join(filter(None, [name, cls]))}`" + " with labels" * bool(is_positive)
            compare(job + f", in dimension {dim}" * (dim > 2), size, *runs, labeling)
        runs = [command("verify", folder / f"{n}.json") for n in (5_000, 50_000)]
        compare("`verify`, of the proof for rectangles", 5_000, *runs, labeling)
    for words, size in BY_SIZE:
        runs = [command(*(word.format(n) for word in words)) for n in (size, 10 * size)]
        compare(f"`{' '.join(words).format('N')}`", size, *runs, labeling)

    table("Command", "Measured")
    words = "check", "polygons(k=6)", "regular_polygon(14)"
    time, megabytes, output = decided(*words, "--json")
    result = json.loads(output)
    expect((result["verdict"], result["evidence"]) == ("not shattered", "certificate"), "polygons")
    row(f"`{' '.join(words)}`", cost(time, labeling, megabytes))
