"""The cost of a certified answer on separability and of srm, as ratios to the solvers alone."""

import tempfile
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

import numpy as np
from measures import expect, row, seconds, table
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

import shatter

POINTS, DIM = 10_000, 20
SELECTIONS = [
    ("degrees 1 to 5, the default", 2, {}),
    ("degrees 1 and 2", 20, {"max_degree": 2}),
    ("margins", 20, {"family": "margin", "radius": 5}),
]


def problems():
    """Points labeled by a hyperplane, and the same with 5% of the labels flipped."""
    random = np.random.default_rng(0)
    x = random.standard_normal((POINTS, DIM))
    y = np.where(x @ random.standard_normal(DIM) + 0.3 >= 0, 1, -1)
    return (x, y, True), (x, np.where(random.random(POINTS) < 0.05, -y, y), False)


def in_solves(ours, x, y, separable):
    """Our time as a multiple of linprog's. They take turns, so that any load touches both."""
    rows = -y[:, None] * np.c_[x, np.ones(POINTS)]
    ratios = []
    for _ in range(5):
        theirs, solved = seconds(
            lambda: linprog(np.zeros(DIM + 1), rows, -np.ones(POINTS), bounds=(None, None))
        )
        spent, result = seconds(ours)
        expect(solved.success == bool(result) == separable, "separability")
        expect(result.evidence == "certificate", "the evidence for separability")
        ratios.append(spent / theirs)
    return f"{median(ratios):.1f}"


def write(path, x, y):
    names = [f"x{j + 1}" for j in range(x.shape[1])]
    lines = (",".join([*map(repr, point), str(label)]) for point, label in zip(x.tolist(), y))
    path.write_text("\n".join([",".join([*names, "label"]), *lines]), "utf-8")


def separability(x, y, separable, path):
    write(path, x, y)
    from_array = in_solves(lambda: shatter.check("halfspaces", x, y), x, y, separable)
    from_file = in_solves(lambda: shatter.check("halfspaces", path, label="label"), x, y, separable)
    row("by a hyperplane" if separable else "the same, with 5% flipped", from_array, from_file)


def in_fits(ours):
    """Our time as a multiple of the part of it that scikit-learn spends in `fit`."""
    fit, fits, ratios = LogisticRegression.fit, [], []

    def timed(*arguments):
        start = time.perf_counter()
        model = fit(*arguments)
        fits.append(time.perf_counter() - start)
        return model

    with patch.object(LogisticRegression, "fit", timed):
        for _ in range(5):
            fits.clear()
            spent, result = seconds(ours)
            expect(result.choice is not None, "the choice of srm")
            ratios.append(spent / sum(fits))
    return f"{median(ratios):.2f}"


def selection(what, dim, options, path):
    """The points are labeled by a ball, with 5% of the labels flipped."""
    random = np.random.default_rng(0)
    x = random.uniform(-1, 1, (POINTS, dim))
    y = (((x**2).sum(axis=1) <= dim / 3) ^ (random.random(POINTS) < 0.05)).astype(int)
    write(path, x, y)
    from_array = in_fits(lambda: shatter.srm(x, y, **options))
    row(what, dim, from_array, in_fits(lambda: shatter.srm(path, "label", **options)))


def main(labeling):
    table("Labels", "From an array", "From a CSV file")
    with tempfile.TemporaryDirectory() as folder:
        for problem in problems():
            separability(*problem, Path(folder, "points.csv"))
        table("Classes", "Dimension", "From an array", "From a CSV file")
        for case in SELECTIONS:
            selection(*case, Path(folder, "points.csv"))
