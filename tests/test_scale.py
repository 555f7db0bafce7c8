"""Counts on many points: their values, and that their memory grows with the points alone."""

import json
import tracemalloc
from itertools import product
from math import comb
from random import Random

import pytest

import shatter
from shatter import _cli
from shatter._oracles import without_repeats


def on_a_grid(seed, size, dim, width=4):
    random = Random(seed)
    return [tuple(random.randrange(width) - 1 for _ in range(dim)) for _ in range(size)]


def shown(held):
    return "".join("+" if is_held else "-" for is_held in held)


def tops(scores):
    return {shown(s >= t for s in scores) for t in [*scores, max(scores) + 1]}


def opposites(labelings):
    return {text.translate(str.maketrans("+-", "-+")) for text in labelings}


def either(labelings):
    return labelings | opposites(labelings)


def stumps(points):
    return either(set().union(*map(tops, zip(*points))))


def balls(points):
    norms = [sum(x * x for x in point) for point in points]
    return {shown(norm <= r for norm in norms) for r in [0, *norms]}


def sums(points):
    return tops([x + y for x, y, _ in points])


CHAINED = {
    "stumps": stumps,
    "either_sign(stumps)": stumps,
    "origin_balls": balls,
    "complement(origin_balls)": lambda points: opposites(balls(points)),
    "either_sign(origin_balls)": lambda points: either(balls(points)),
    'lifted(rays, "x + y", dim=3)': sums,
    'one_of(stumps, origin_balls, lifted(rays, "x + y", dim=3))': lambda points: (
        stumps(points) | balls(points) | sums(points)
    ),
}


@pytest.mark.parametrize("cls", CHAINED)
@pytest.mark.parametrize("modulus", [None, 2], ids=["", "equal sums"])
def test_chains_give_each_labeling_once(cls, modulus, monkeypatch):
    if modulus:
        monkeypatch.setitem(without_repeats.__globals__, "MODULUS", modulus)
    for size in range(1, 25, 2):
        points = on_a_grid(size, size, 3)
        expected = CHAINED[cls](points)
        assert sorted(shatter.count(cls, points, list=True).labelings) == sorted(expected)
        assert shatter.count(cls, points).count == len(expected)


def test_equal_images_share_their_labels_in_a_listing():
    points = on_a_grid(0, 9, 2)
    scores = [x + y for x, y in points]
    expected = {shown(a <= s <= b for s in scores) for a, b in product(scores, repeat=2)}
    listed = shatter.count('lifted(intervals, "x + y")', points, list=True).labelings
    assert sorted(listed) == sorted(expected)


def boxed(points, signs):
    """Every intersection of one top set for each side."""
    found = {frozenset(points)}
    for j, sign in product(range(len(points[0])), signs):
        cuts = [{p for p in points if sign * p[j] >= sign * q[j]} for q in points]
        found = {held & cut for held in found for cut in [*cuts, set()]}
    return len(found)


@pytest.mark.parametrize(
    ("cls", "dim", "signs"),
    [
        ("orthants", 2, [-1]),
        ("orthants", 3, [-1]),
        ("orthants", 5, [-1]),
        ('formula("x > a and 2*b + y >= 0")', 2, [1]),
        ('formula("a <= x < b and c < y <= d")', 2, [1, -1]),
        ("boxes", 2, [1, -1]),
        ("boxes", 3, [1, -1]),
    ],
)
def test_tight_boxes_are_as_many_as_the_labelings(cls, dim, signs):
    for size, width in product([1, 2, 7, 12], [2, 4, 50]):
        points = on_a_grid(size, size, dim, width)
        assert shatter.count(cls, points).count == boxed(points, signs)


def test_orthants_on_a_falling_line_are_intervals():
    assert shatter.count("orthants", [(t, -t) for t in range(3000)]).count == comb(3001, 2) + 1


@pytest.mark.parametrize("cls", ["orthants", 'formula("x > a and 2*b + y >= 0 and z < c")'])
def test_each_labeling_by_an_orthant_has_a_proof(cls):
    points = on_a_grid(1, 5, 3)
    listed = shatter.count(cls, points, list=True).labelings
    for labels in map(shown, product([True, False], repeat=5)):
        result = shatter.realize(cls, points, labels)
        assert (bool(result), result.evidence) == (labels in listed, "certificate")


def test_an_orthant_in_many_dimensions_traps_a_point_below_the_others():
    corners = [[int(i == j) for j in range(150)] for i in range(150)]
    result = shatter.realize("orthants", [*corners, [1] * 150], "+" * 150 + "-")
    assert (result.verdict, result.evidence) == ("not realizable", "certificate")


def test_counting_stumps_takes_less_memory_than_their_labelings_would():
    points = on_a_grid(0, 4000, 2, 10**9)
    assert shatter.count("stumps", "(0,0)").count == 2  # which loads the modules
    tracemalloc.start()
    try:
        count = shatter.count("stumps", points).count
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < count * len(points) / 8


def test_symmetric_functions_are_counted_without_a_listing():
    staircase = [[int(j < ones) for j in range(40)] for ones in range(41)]
    assert shatter.count("symmetric_functions", [*staircase, [0] * 39 + [1]]).count == 2**41


def test_stumps_shatter_twelve_points_in_dimension_500():
    result = shatter.vc("stumps(dim=500)")
    assert (result.lower, result.upper, result.lower_evidence) == (12, 12, "certificate")


DISCS = 'formula("(x - a)^2 + (y - b)^2 <= r^2")'


@pytest.mark.parametrize("cls", ["squares", "strips", "triangles", "annuli", DISCS])
def test_one_point_among_many_can_spoil_a_labeling(cls):
    points = [*product(range(-10, 11), repeat=2)]
    is_held = {
        "squares": lambda x, y: max(abs(x), abs(y)) <= 6,
        "strips": lambda x, y: abs(x + 2 * y) <= 9,
        "triangles": lambda x, y: min(x, y) >= -5 and x + y <= 9,
        "annuli": lambda x, y: 9 <= (x - 6) ** 2 + y**2 <= 64,
        DISCS: lambda x, y: (x - 1) ** 2 + y**2 <= 50,
    }[cls]
    for left_out, verdict in [(None, "realizable"), ((1, 1), "not realizable")]:
        result = shatter.realize(cls, points, [is_held(*p) and p != left_out for p in points])
        assert (result.verdict, result.evidence) == (verdict, "certificate")


def test_rectangles_and_subsets_are_counted_without_a_sweep():
    assert (
        shatter.count("rectangles", [*product(range(40), repeat=2)]).count == comb(41, 2) ** 2 + 1
    )
    assert shatter.count("subsets(2)", [*range(500)]).count == comb(501, 2) + 1


@pytest.mark.parametrize(("degree", "verdict"), [(38, "not realizable"), (39, "realizable")])
def test_a_polynomial_needs_a_root_for_each_change_of_label(degree, verdict):
    result = shatter.realize(f"polynomials({degree})", [n**3 for n in range(80)], "++--" * 20)
    assert (result.verdict, result.evidence) == (verdict, "certificate")


def test_a_count_with_thousands_of_digits_is_printed(tmp_path, capsys):
    (path := tmp_path / "a.csv").write_text("\n".join(map(str, range(15_000))), "utf-8")
    assert _cli.run(["count", "polynomials", str(path), "--json"]) == 0
    digits = json.loads(capsys.readouterr().out, parse_int=str)["count"]
    assert (len(digits), int(digits[-20:])) == (4516, 2**15_000 % 10**20)
