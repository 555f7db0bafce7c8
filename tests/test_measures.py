"""`measure`, against the definitions and against textbook values."""

import json
import subprocess
import sys
from fractions import Fraction
from functools import cache
from itertools import combinations, count, product
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_oracles import grids

import shatter


def subsets(size):
    return [s for k in range(size + 1) for s in combinations(range(size), k)]


def on(labeling, subset):
    return tuple(labeling[i] for i in subset)


def is_shattered(labelings, subset):
    return len({on(h, subset) for h in labelings}) == 2 ** len(subset)


@cache
def littlestone(labelings):
    size = len(min(labelings))
    sides = ([frozenset(h for h in labelings if h[i] == y) for y in "+-"] for i in range(size))
    return max((1 + min(map(littlestone, two)) for two in sides if all(two)), default=0)


def teaches(labelings, h, subset):
    return [g for g in labelings if on(g, subset) == on(h, subset)] == [h]


def teaching(labelings, h):
    return next(len(s) for s in subsets(len(h)) if teaches(labelings, h, s))


def check_tree(tree, depth, labelings):
    if not depth:
        assert tree in labelings
        return
    for y in "+-":
        check_tree(tree[y], depth - 1, [h for h in labelings if h[tree["point"] - 1] == y])


def check_all(result, labelings):
    m = len(result.points)
    assert (result.count, bool(result)) == (len(labelings), True)

    assert result.vc == max(len(s) for s in subsets(m) if is_shattered(labelings, s))
    assert len({*result.shattered}) == result.vc
    assert is_shattered(labelings, [n - 1 for n in result.shattered])

    assert result.littlestone == littlestone(frozenset(labelings))
    check_tree(result.mistake_tree, result.littlestone, labelings)

    assert result.teaching == max(teaching(labelings, h) for h in labelings)
    assert result.teaching == teaching(labelings, result.hardest) == len(result.teaching_set)
    assert teaches(labelings, result.hardest, [n - 1 for n in result.teaching_set])

    best = [
        max(sum(1 if a == b else -1 for a, b in zip(signs, h)) for h in labelings)
        for signs in product("+-", repeat=m)
    ]
    assert result.rademacher == str(Fraction(sum(best), m * 2**m))
    assert result.distances == [best.count(x) for x in range(m, min(best) - 1, -2)]
    assert result.rademacher_interval is None


def realizable(cls, points):
    """Each labeling is decided by itself, with no listing."""
    labelings = map("".join, product("+-", repeat=len(points)))
    return [labels for labels in labelings if shatter.realize(cls, points, labels)]


def as_table(folder, rows):
    names = [f"p{i}" for i in range(len(rows[0]))]
    lines = [names, *(["01"[y == "+"] for y in row] for row in rows)]
    (folder / "t.csv").write_text("\n".join(map(",".join, lines)))
    return f'finite("{(folder / "t.csv").as_posix()}")', names


@given(data=st.data(), size=st.integers(2, 7))
def test_any_table_has_the_measures_of_the_definitions(tmp_path_factory, data, size):
    row = st.text("+-", min_size=size, max_size=size)
    rows = data.draw(st.lists(row, min_size=data.draw(st.integers(1, 25)), max_size=50))
    check_all(shatter.measure(*as_table(tmp_path_factory.mktemp("t"), rows)), sorted({*rows}))


@pytest.mark.parametrize("cls", ["halfplanes", "rectangles", "either_sign(discs)"])
@given(points=st.lists(st.tuples(*[st.integers(-1, 1)] * 2), min_size=1, max_size=5))
def test_figures_have_the_measures_of_the_definitions_also_on_repeated_points(cls, points):
    check_all(shatter.measure(cls, points), realizable(cls, points))


LISTED = ["triangles", "polygons(4)", "convex_sets", "annuli", "rotated_rectangles"]
HARD = [
    [(t, t * t) for t in range(8)],  # an open fan of three sides is no triangle
    pytest.param(
        [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2), (2, 2)], marks=pytest.mark.slow
    ),
    [(0, 0), (1, 1), (2, 2), (5, 5)],
]


@pytest.mark.parametrize("cls", [*LISTED, "either_sign(annuli)"])
@given(points=grids(2, most=4, reach=2))
def test_listed_figures_have_the_labelings_that_are_realized(cls, points):
    assert sorted(shatter.count(cls, points, list=True).labelings) == realizable(cls, points)


@pytest.mark.parametrize("cls", LISTED)
@pytest.mark.parametrize("points", HARD)
def test_listed_figures_have_the_labelings_that_are_realized_on_hard_sets(cls, points):
    assert sorted(shatter.count(cls, points, list=True).labelings) == realizable(cls, points)


@pytest.mark.parametrize("k", range(1, 7))
def test_thresholds_have_the_littlestone_dimension_of_binary_search(k):
    result = shatter.measure("rays", [*range(2**k - 1)])
    assert (result.count, result.vc, result.littlestone, result.teaching) == (2**k, 1, k, min(k, 2))


@pytest.mark.parametrize("m", [3, 20])
def test_to_teach_the_empty_set_among_singletons_takes_every_point(tmp_path, m):
    rows = ["".join("-+"[i == j] for j in range(m)) for i in range(m + 1)]
    result = shatter.measure(*as_table(tmp_path, rows))
    assert (result.vc, result.littlestone, result.teaching, result.hardest) == (1, 1, m, "-" * m)


def test_shattered_points_have_the_largest_measures():
    result = shatter.measure("convex_sets", "regular_polygon(12)")
    assert (result.vc, result.littlestone, result.teaching, result.rademacher) == (12, 12, 12, "1")


def test_a_mistake_tree_can_be_far_deeper_than_those_on_both_sides_of_a_point(tmp_path):
    rows = ["-+"[signs.count("+") > 2] + "".join(signs) for signs in product("+-", repeat=5)]
    result = shatter.measure(*as_table(tmp_path, rows))
    check_all(result, rows)
    assert result.littlestone == 5


def test_parities_have_the_dimensions_of_their_vector_space():
    result = shatter.measure("parities", "boolean_cube(4)")
    assert (result.count, result.vc, result.littlestone, result.teaching) == (16, 4, 4, 4)


def test_a_graph_is_measured_on_its_vertices():
    import networkx

    check_all(shatter.measure(networkx.path_graph("abc"), "a, b, c"), ["++-", "+++", "-++"])


def mean_walk(m):
    return Fraction(sum(comb(m, k) * abs(m - 2 * k) for k in range(m + 1)), m * 2**m)


def test_two_constants_follow_the_signs_as_far_as_a_random_walk_goes():
    assert shatter.measure("rays", [0] * 24).rademacher == str(mean_walk(24))


@pytest.mark.parametrize("m", [25, 64])
def test_past_its_limit_the_complexity_is_a_seeded_estimate(m):
    result, again, other = (shatter.measure("rays", [0] * m, seed=seed) for seed in (0, 0, 1))
    low, high = result.rademacher_interval
    assert low < mean_walk(m) < high < low + 0.02
    assert (result.rademacher, result.confidence, bool(result)) == (None, 0.99, True)
    assert result == again != other


@pytest.mark.parametrize(
    ("cls", "points", "message"),
    [
        ("rays", [*range(65)], "points to measure"),
        ("unions_of_intervals", [*range(40)], "labelings to measure"),
        ('formula("x > a", where="a > 1 and a < 0")', "1, 2", "no labeling|where"),
    ],
)
def test_what_cannot_be_measured_is_refused(cls, points, message):
    with pytest.raises(shatter.InvalidInput, match=message):
        shatter.measure(cls, points)


class Thresholds:
    dim = 1

    def __init__(self, unsure=None):
        self.unsure = unsure

    def contains(self, a, point):
        return point[0] >= a

    def realize(self, points, labels):
        a = min((x for (x,), y in zip(points, labels) if y), default=1000)
        if a == self.unsure:
            return shatter.Unknown("no idea")
        fits = [self.contains(a, point) for point in points] == list(labels)
        return shatter.Realized(a) if fits else shatter.Impossible("not monotone")


def test_a_class_in_python_is_measured_past_the_points_that_any_class_allows():
    assert shatter.measure(Thresholds(), [*range(15)]).littlestone == 4


def test_one_unknown_labeling_leaves_every_measure_unknown():
    result = shatter.measure(Thresholds(unsure=2), "1, 2, 3")
    assert (result.count, result.vc, result.rademacher, result.evidence) == (None,) * 4
    with pytest.raises(shatter.Undecided, match="no idea"):
        bool(result)


def test_labelings_that_z3_rules_out_are_said_to_rest_on_it():
    result = shatter.measure('formula("(x - a)^2 <= 1")', "0, 1, 5")
    assert (result.count, result.evidence) == (5, "solver")


def test_a_timeout_at_any_moment_keeps_what_is_known(monkeypatch):
    keys = ("count", "vc", "rademacher", "teaching", "littlestone")
    whole, stages = shatter.measure("intervals", "1, 2, 3, 4"), set()
    for moments in count():
        with monkeypatch.context() as patch:
            patch.setattr("time.monotonic", count().__next__)
            result = shatter.measure("intervals", "1, 2, 3, 4", timeout=moments)
        known = [key for key in keys if getattr(result, key) is not None]
        assert all(getattr(result, key) == getattr(whole, key) for key in known)
        assert ("out of time" in result._repr_html_()) == (result != whole)
        stages.add(len(known))
        if result == whole:
            break
    assert stages == {*range(6)}


def test_the_command_has_the_keys_of_the_function(run, tmp_path):
    (tmp_path / "p.csv").write_text("x,weight\n1,7\n2,9\n4,8\n")
    code, out, _ = run("measure", "rays", tmp_path / "p.csv", "--drop", "weight", "--json")
    assert (code, json.loads(out)) == (0, shatter.measure("rays", "1, 2, 4").to_dict())
    late = [sys.executable, "-m", "shatter", "measure", "rays", "-1, 2", "--timeout", "0"]
    assert subprocess.run(late, capture_output=True).returncode == 3
    assert run("measure", "rays", "1, 2", "--sed", 1)[0] == 2


def test_a_margin_draws_a_warning():
    assert "margin" in shatter.measure("margin_halfspaces(0.5)", "grid(2,2)").warnings[0]
