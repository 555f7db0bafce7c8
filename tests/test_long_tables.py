"""A long table stays text or floats where it can, and means what the same numbers do in a list."""

import json
from random import Random

import numpy as np
import pandas as pd
import pytest

import shatter
from shatter import verifier

SIZE = 1_200


def odd_decimals():
    """Many have last zeros, exponents, or a shorter fraction."""
    random = Random(0)
    for _ in range(2 * SIZE):
        digits = random.choice([1, 2, 5, 10]) ** random.randrange(12) * random.randrange(30)
        text, places = str(digits).zfill(15), random.randrange(15)
        decimal = f"{int(text[: 15 - places])}.{text[15 - places :]}".rstrip(".")
        yield random.choice(["", "-"]) + decimal + random.choice(["", "", "", "e-3", "E+2"])


def write(path, rows):
    path.write_text("x,y\n" + "\n".join(",".join(map(str, row)) for row in rows), "utf-8")
    return path


def test_every_source_shows_the_same_points_as_a_list(tmp_path):
    texts = np.array([*odd_decimals()]).reshape(-1, 2).tolist()
    floats = np.array(texts, float)
    wholes = np.arange(2 * SIZE).reshape(-1, 2) ** 2 % 1000 - 500
    sources = [(write(tmp_path / "a.csv", texts), texts), (pd.DataFrame(texts), texts)]
    for array in (floats, floats[:, 0], wholes, wholes + 2**60):
        sources += [(array, array.tolist()), (pd.DataFrame(array), array.tolist())]
    for source, listed in sources:
        ours, plainly = shatter.check("stumps", source), shatter.check("stumps", listed)
        assert (ours.points, ours.reason) == (plainly.points, plainly.reason)


@pytest.mark.parametrize("cell", ["nan", "1e2000", "", '"1,2,3"', "1_0"])
def test_a_bad_cell_in_a_long_table_is_placed(cell, tmp_path):
    rows = [[n + 0.5, cell if n == 700 else 1.5] for n in range(SIZE)]
    with pytest.raises(shatter.InvalidInput, match="line 702"):
        shatter.check("halfspaces", write(tmp_path / "a.csv", rows))


def clouds():
    random = np.random.default_rng(0)
    x = random.standard_normal((SIZE, 3))
    y = x @ [1, -2, 0.5] > 0.3
    grid = np.indices((11, 11, 11)).reshape(3, -1).T
    on_a_plane = grid @ [1, 2, -3] == 0
    return {
        "apart": (x, y, True),
        "one flipped": (x, y ^ (np.arange(SIZE) == abs(x).sum(axis=1).argmin()), False),
        "noisy": (x, y ^ (random.random(SIZE) < 0.05), False),
        "all positive": (x, y | True, True),
        "with a constant column": (np.c_[x, np.full(SIZE, 0.1)], y, True),
        "on unlike scales": (x * [1e-30, 1, 1e12], y, True),
        "with many ties": (grid, grid @ [1, 2, -3] >= 0, True),
        "tied across the labels": (
            grid,
            (grid @ [1, 2, -3] > 0) | on_a_plane & (grid[:, 0] % 2 > 0),
            False,
        ),
    }


@pytest.mark.parametrize("name", clouds())
def test_separability_is_certified(name):
    x, y, is_separable = clouds()[name]
    result = shatter.realize("halfspaces", x, y)
    assert (bool(result), result.evidence) == (is_separable, "certificate")


@pytest.mark.parametrize(("gap", "is_separable"), [("1", False), ("3", True)])
def test_a_gap_that_floats_cannot_see_decides(gap, is_separable, tmp_path):
    xs = [*range(-600, 0), f"0.5{'0' * 30}2", f"0.5{'0' * 30}{gap}", *range(1, 600)]
    path = write(tmp_path / "a.csv", [[x, 0] for x in xs])
    assert bool(shatter.realize("halfspaces", path, "-" * 601 + "+" * 600)) == is_separable


@pytest.mark.parametrize("cls", ["halfspaces", "complement(halfspaces)"])
def test_the_verifier_finds_one_wrong_point_among_many(cls):
    labels = ("-" * 600 + "+" * 600)[:: 1 if cls == "halfspaces" else -1]
    made = shatter.realize(cls, [[n - 599.5, 0.25] for n in range(SIZE)], labels).certificate
    made = json.loads(json.dumps(made))
    made["proof"][0]["parameters"] = ["3", "4", "-1"]  # the boundary is at x = 0
    for x, is_right in [("0", True), (f"-0.{'0' * 49}1", False), ("-1/3", False), ("1e1", False)]:
        made["points"][700][0] = x
        try:
            accepted = bool(verifier.verify(made))
        except verifier.Rejected:
            accepted = False
        assert accepted == is_right


def test_srm_on_a_long_table_keeps_what_floats_would_lose(tmp_path):
    random = Random(0)
    steps = [random.randrange(100) for _ in range(SIZE)]
    path = write(tmp_path / "a.csv", [[f"1.{step:030}", random.random()] for step in steps])
    result = shatter.srm(path, [step < 50 for step in steps], max_degree=1, folds=2)
    assert result.rows[0].training_error < 0.02


def test_srm_refuses_a_point_just_outside_the_ball(tmp_path):
    rows = [[3, f"4.{'0' * 30}1" if n == 700 else n % 5] for n in range(SIZE)]
    with pytest.raises(shatter.InvalidInput, match="point 701"):
        shatter.srm(write(tmp_path / "a.csv", rows), [0, 1] * 600, family="margin", radius=5)
