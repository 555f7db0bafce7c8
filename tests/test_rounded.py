"""Fractions and residues stand in for irrational numbers, and never change an answer."""

import numpy as np
import pytest

import shatter

NEARLY_IN_LINE = "(0, 0) (1, sqrt(2)) (2, 2*sqrt(2) + 1e-30) (3, 1)"
IN_LINE = "(0, 0) (1, sqrt(2)) (2, 2*sqrt(2)) (3, 1)"


@pytest.mark.parametrize(
    ("cls", "points", "count"),
    [
        ("halfplanes", "regular_polygon(11)", 11 * 10 + 2),
        ("discs", "regular_polygon(11)", 11 * 10 + 2),
        ("ellipses", "regular_polygon(5)", 32),
        ("halfplanes", NEARLY_IN_LINE, 14),
        ("halfplanes", IN_LINE, 12),
    ],
)
def test_a_count_is_that_of_the_true_points(cls, points, count):
    assert shatter.count(cls, points).count == count


@pytest.mark.parametrize(("points", "is_realizable"), [(NEARLY_IN_LINE, True), (IN_LINE, False)])
def test_a_gap_finer_than_the_rounding_is_decided(points, is_realizable):
    result = shatter.realize("halfplanes", points, "+-+-")
    assert (bool(result), result.evidence) == (is_realizable, "certificate")


@pytest.mark.parametrize(
    ("cls", "points"), [("triangles", "regular_polygon(7)"), ("halfspaces", "regular_simplex(6)")]
)
def test_irrational_points_can_be_shattered_by_a_rational_witness(cls, points):
    result = shatter.check(cls, points)
    assert result.verdict == "shattered" and "(" not in str(result.certificate["proof"])


def test_many_small_integer_points_have_a_short_witness():
    points = np.random.default_rng(0).integers(-1000, 1001, (45, 44))
    (step,) = shatter.check("halfspaces", points).certificate["proof"]
    assert max(len(slope) for _, _, slope in step["slopes"]) < 20
