"""A margin's labelings of a few points are counted all at once, and as exactly as by the sweep."""

import subprocess
import sys
from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest
from test_solvers import KINDS, exactly, listed, points_of_kind, random_points

import shatter
from shatter._oracles.solvers import IMPOSSIBLE, REALIZED, UNDECIDED, Splitting, count_half


def half(points, margin):
    return count_half([*map(tuple, exactly(points))], *exactly([[margin]])[0])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("size", "dim", "margin"), [(9, 3, "1/2"), (12, 4, "0.21"), (11, 5, "50")])
def test_the_count_is_that_of_the_listing(kind, size, dim, margin):
    cls, points = f"margin_halfspaces({margin})", points_of_kind(kind, size, dim)
    expected, found = len(listed(cls, points)), half(points, margin)
    assert 2 * found.realized <= expected <= 2 * (found.realized + len(found.undecided))
    assert shatter.count(cls, points).count == expected


def test_several_blocks_add_up():
    """Splitting a basis into p and q points leaves a gap of sqrt(1/p + 1/q)."""
    assert half(np.eye(17).tolist(), "0.28") == (sum(comb(17, p) for p in range(5)), [])


@pytest.mark.parametrize("excess", [0, Fraction(1, 10**30)])
def test_a_few_ties_are_left_to_exact_arithmetic(excess):
    """Of this square, the sides are exactly 1 apart. The other points are far from everything."""
    square = [[x, y, *[0] * 4] for x, y in product((0, 1), repeat=2)]
    points, margin = square + (100 * np.eye(6, dtype=int)[2:]).tolist(), Fraction(1, 2) + excess
    found, cls = half(points, margin), f"margin_halfspaces({margin})"
    assert found.undecided
    assert shatter.count(cls, points).count == len(listed(cls, points))
    assert (shatter.count(cls, points).count > 2 * found.realized) == (excess == 0)


@pytest.mark.parametrize("margin", ["1/3", "1/100"], ids=["many ties", "plainly shattered"])
def test_some_counts_are_left_to_other_methods(margin):
    assert half(np.eye(12).tolist(), margin) is None


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_the_gates_hold_against_garbage_proposals(kind):
    points = np.array([*product((-0.5, 0.5), repeat=3)])
    exact, bits = set(listed("margin_halfspaces(1/4)", points)), np.arange(256)
    truth = np.array([f"{n:08b}"[::-1].translate({48: "-", 49: "+"}) in exact for n in bits])
    splitting, random, seen = (
        Splitting(points @ points.T, 1 / 16, kind),
        np.random.default_rng(0),
        [],
    )
    values = [0, 1, -1, -0.3, 2, -1e-44, 3e38, -3e38, np.nan, -np.inf]
    for most in [*range(2, len(values) + 1)] * 10:
        with np.errstate(all="ignore"):
            verdicts = splitting.verdicts(
                bits, random.choice(values[:most], (8, 256)).astype(kind), 0
            )
        assert not (verdicts == np.where(truth, IMPOSSIBLE, REALIZED)).any()
        seen += verdicts.tolist()
    assert {*seen} == {IMPOSSIBLE, UNDECIDED, REALIZED}


@pytest.mark.parametrize(("kind", "near", "far"), [(np.float32, 1e-6, 1e-3), (float, 1e-15, 1e-9)])
def test_the_gates_decide_only_beyond_their_error_bound(kind, near, far):
    def verdict(excess):
        splitting = Splitting(np.array([[1.0, -1], [-1, 1]]), 1 + excess, kind)
        return splitting.verdicts(np.array([1]), np.full((2, 1), -1, kind), 0)[0]

    assert [*map(verdict, (-far, -near, near, far))] == [REALIZED, UNDECIDED, UNDECIDED, IMPOSSIBLE]


def test_no_kernel_is_loaded():
    call = f"shatter.count('margin_halfspaces(0.4)', {random_points(12, 12)})"
    script = f"import sys, shatter; print({call}.count < 2**12, 'numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"True", b"False"]
