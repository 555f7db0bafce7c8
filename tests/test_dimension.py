"""VC dimensions, from both sides."""

import json
from fractions import Fraction
from itertools import product
from math import comb
from pathlib import Path

import brute
import pytest
from test_testing import Quadrants

import shatter
from shatter._classes import read_problem

ROWS = json.loads((Path(__file__).parent / "cases" / "dimensions.json").read_text("utf-8"))
OUT_OF_REACH = 99  # points; past the upper bound, so that nothing is searched for


def proved(cls):
    result = shatter.vc(cls, fresh=True)
    assert result.lower == result.upper == len(result.points)
    assert result.lower_evidence == result.upper_evidence == "certificate"
    return result.lower


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["class"])
def test_known_dimensions(row, tmp_path):
    result = shatter.vc(row["class"], certificate=tmp_path / "c.json")
    assert result.lower == result.upper == row["vc"]
    assert shatter.verify(tmp_path / "c.json")
    assert shatter.check(row["class"], result.points)
    stated = json.loads((tmp_path / "c.json").read_text())
    assert stated["lower"] == len(result.points)
    assert stated["upper"] == (row["vc"] if result.upper_evidence == "certificate" else None)


@pytest.mark.parametrize("d", [1, 2, 3, 4, 7, pytest.param(30, marks=pytest.mark.slow)])
def test_the_textbook_formulas(d):
    expected = {
        f"halfspaces({d})": d + 1,
        f"origin_halfspaces({d})": d,
        f"balls({d})": d + 1,
        f"origin_balls({d})": 1,
        f"boxes({d})": 2 * d,
        f"ellipsoids({d})": d * (d + 3) // 2,
        f"polynomials(2, {d})": comb(d + 2, 2),
        f"polynomials({d}, 1)": d + 1,
        f"polynomials(0, {d})": 1,
        f"unions_of_intervals({d})": 2 * d,
        f"margin_halfspaces(5, {d})": d + 1,
        f"either_sign(balls({d}))": d + 2,
        f"either_sign(origin_balls({d}))": 2,
        f"either_sign(halfspaces({d}))": d + 1,
        f"either_sign(origin_halfspaces({d}))": d + 1,
        f"either_sign(unions_of_intervals({d}))": 2 * d + 1,
        f"either_sign(either_sign(ellipsoids({min(d, 7)})))": comb(min(d, 7) + 2, 2),
    }
    assert {cls: proved(cls) for cls in expected} == expected


def test_stumps_step_up_at_half_the_central_binomial_coefficients():
    steps = {1: 2, 2: 3, 3: 4, 4: 4, 5: 5, 9: 5, 10: 6, 17: 6, 18: 7, 34: 7, 35: 8, 62: 8, 63: 9}
    assert {d: proved(f"stumps({d})") for d in steps} == steps
    assert (proved("either_sign(stumps(5))"), proved("either_sign(boxes(1))")) == (5, 3)


@pytest.mark.parametrize("n", [*range(2, 17), pytest.param(24, marks=pytest.mark.slow)])
def test_margins_step_down_at_the_simplex_bound(n):
    squared = n * n / ((n - 1) ** 2 * (n + 1)) if n % 2 else 1 / (n - 1)
    for factor, expected in [(1 - 1e-9, n), (1 + 1e-9, n - 1)]:
        assert (
            proved(f"margin_halfspaces({7 * squared**0.5 * factor}, dim=30, radius=7)") == expected
        )


def test_a_large_odd_set_near_the_simplex_bound_is_left_open_with_the_reason():
    result = shatter.vc("margin_halfspaces(0.2237, dim=20, radius=1)")
    assert (result.lower, result.upper) == (20, 21)
    assert "only up to 20 points" in result.reason


@pytest.mark.parametrize(
    ("cls", "vc", "evidence"),
    [
        ("complement(ellipses)", 5, "certificate"),
        ("union(intervals, k=30)", 60, "certificate"),
        ("union(boxes(1), k=3)", 6, "certificate"),
        ("intersection(rays, complement(intervals))", 3, "certificate"),
        ("one_of(rays, complement(rays))", 2, "certificate"),
        ("one_of(discs, complement(discs), halfplanes)", 4, "certificate"),
        ('lifted(intervals, "x^2 + y^2")', 2, "certificate"),
        ('lifted(halfspaces, "x1^2, sqrt(2)*x1*x2, x2^2")', 4, "certificate"),
        ("union(halfplanes, k=3)", 7, "certificate"),
        ("intersection(orthants(2), k=2)", 2, "certificate"),
        ('intersection(orthants(2), formula("x + y >= c"))', 3, "certificate"),
        ("union(sines, k=2)", "inf", "cited"),
        ("either_sign(boolean_functions(5))", 32, "computed"),
        ('either_sign(lifted(intervals, "x^2 + y^2"))', 3, "certificate"),
        ("union(sines, rays)", "inf", "cited"),
        ("complement(one_of(discs, convex_sets))", "inf", "cited"),
    ],
)
def test_dimensions_through_combinators(cls, vc, evidence):
    result = shatter.vc(cls, fresh=True)
    assert (result.lower, result.upper, result.upper_evidence) == (vc, vc, evidence)


@pytest.mark.parametrize("row", brute.CLASSES, ids=brute.NAMES)
def test_a_class_gives_the_constant_labels_that_it_says_it_does(row):
    """An infinite union rests on that."""
    cls, points = read_problem(row[0], list(product((-1, 0, 1), repeat=row[1])))
    for label in cls.known().constant_labels:
        assert shatter.realize(row[0], points, [label] * len(points))


def test_a_shattered_domain_is_its_own_bound():
    assert shatter.vc("monotone_functions(1)").argument.startswith("Branch and bound")
    assert shatter.vc("conjunctions(1)").upper_evidence == "computed"


def test_a_part_that_cannot_stay_out_of_the_way_makes_no_infinite_union():
    result = shatter.vc('union(sines, formula("x = x"))', at_least=0)
    assert (result.lower, result.upper) == (0, None)


def test_every_combination_of_finite_classes_has_a_finite_bound():
    cls = 'one_of(union(ellipses, triangles, annuli), lifted(union(stumps, k=4), "x*y, x, y^3"))'
    assert 0 < shatter.vc(cls, at_least=0).upper < 300


@pytest.mark.parametrize(("radius", "edge"), [("100", "80"), ("1", "0.8")])
def test_a_margin_set_has_coordinates_to_draw(radius, edge):
    points = shatter.vc(f"margin_halfspaces({Fraction(radius) * 7 / 10}, 2, {radius})").points
    assert [x for x, _ in points] == [edge, f"-{edge}", "0"]


def test_at_least():
    assert len(shatter.vc("boxes(5)", at_least=7).points) == 7
    assert not shatter.vc("boxes(5)", at_least=11)
    sample = shatter.vc("unions_of_intervals", at_least=40)
    assert (sample.lower, sample.lower_evidence, len(sample.points)) == ("inf", "cited", 40)
    assert shatter.verify(sample.certificate).statement.startswith(
        "unions_of_intervals has VC dimension at least 40"
    )


def test_the_search_is_seeded_and_tidy():
    runs = [
        shatter.vc("either_sign(boxes(3))", at_least=7, seed=seed, fresh=True) for seed in (1, 1, 2)
    ]
    assert runs[0].points == runs[1].points
    for run in runs:
        assert (run.lower, run.lower_evidence) == (7, "certificate")
        assert all(abs(int(x)) <= 7 for point in run.points for x in point)


@pytest.mark.parametrize(
    ("cls", "size"),
    [
        ("one_of(discs, complement(discs))", 4),
        ("one_of(ellipses, complement(ellipses))", 6),
        ('lifted(stumps(3), "x, y, z")', 4),
    ],
)
def test_the_search_alone_finds_the_textbook_sets(cls, size):
    assert shatter.vc(cls, at_least=OUT_OF_REACH, fresh=True).lower < size
    result = shatter.vc(cls, fresh=True)
    assert result.lower == result.upper == size
    assert all(Fraction(x).denominator == 1 for point in result.points for x in point)


def test_fresh_does_without_the_catalog():
    assert shatter.vc("union(discs, k=2)", at_least=OUT_OF_REACH).lower == 8
    assert shatter.vc("union(discs, k=2)", at_least=OUT_OF_REACH, fresh=True).lower == 3


def test_a_fruitless_search_proves_nothing_and_reports_its_nearest_miss():
    result = shatter.vc(Quadrants(), at_least=3)
    assert (result.lower, result.upper) == (2, None)
    miss = result.nearest_miss
    assert shatter.count(Quadrants(), miss["points"]).count == miss["count"] < 8
    with pytest.raises(shatter.Undecided, match="proves nothing"):
        bool(result)
