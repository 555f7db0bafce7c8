"""What is drawn, read back from the figure's own shapes."""

import json
from fractions import Fraction
from itertools import combinations, pairwise, product
from math import dist
from xml.etree import ElementTree

import brute
import numpy as np
import pytest
from families import EVERY_CLASS, built, sample
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.path import Path

import shatter
from shatter import _cli
from shatter._classes import concept_of, read_problem
from shatter._formula import label
from shatter._pictures import Stage, figure, staged

XOR = "(0,0) (1,1) (1,0) (0,1)"
NONLINEAR = [
    'formula("(x - a)^2 + (y - b)^2 > r")',
    'formula("(x - a)*(y - b) > 0")',
    'formula("(x - a)^2 + max(x, y)^2 <= r^2")',
]
DRAWN = [
    *((cls, dim) for cls, dim, _, _ in brute.CLASSES if dim <= 2 and "(" in cls),
    *(
        (cls, built(cls).dim)
        for cls in EVERY_CLASS + NONLINEAR
        if not built(cls).domain.is_discrete
    ),
]


def holds(rings, point):
    """By the even-odd rule, so that a hole is outside."""
    return sum(Path([*ring, ring[0]], closed=True).contains_point(point) for ring in rings) % 2 == 1


def size_of(stage):
    return np.subtract(stage.window.high, stage.window.low)


def rings_of(stage, labels):
    return stage.scene([y == "+" for y in labels]).drawing.region.rings


def panels(result):
    return figure(result, result.expression).axes


def around(xy, steps, dim):
    """The point and its neighbors, exactly."""
    shifts = product(*((-step, 0, step) for step in steps[:dim]))
    return [tuple(fmpq(*(x + d).as_integer_ratio()) for x, d in zip(xy, s)) for s in shifts]


@pytest.mark.parametrize(("cls", "dim"), DRAWN)
@settings(max_examples=settings().max_examples // 5)
@given(random=st.randoms(use_true_random=True))
def test_a_drawn_concept_holds_exactly_the_positive_points(cls, dim, random):
    points = sample(cls, random, 4, dim)
    labels = random.choice(sorted(shatter.count(cls, points, list=True).labelings))
    stage = Stage(*read_problem(cls, points))
    scene = stage.scene([y == "+" for y in labels])
    rings = scene.drawing.region.rings
    for (x, y), sign in zip(stage.places, labels):  # sin(0) puts an edge right through a point
        assert (sign == "+") in {holds(rings, (x + step, y)) for step in (-1e-12, 1e-12)}
    concept, size = concept_of(stage.cls, scene.result.witness), size_of(stage)
    assert [label(concept, point) for point in stage.points] == [y == "+" for y in labels]
    witness = scene.result.witness  # a part of it that is one point is drawn with some width
    dots = witness.get("members", [witness["a"]] if witness.get("a", 0) == witness.get("b") else [])
    dots = [witness["a"]] if "x = a" in cls else dots  # and so is a line
    for _ in range(12):
        x, y = stage.window.low + size * [random.uniform(0.05, 0.95), random.uniform(0.05, 0.95)]
        place = (x, y if dim == 2 else 0.0)
        near = {label(concept, point) for point in around(place, size / 100, dim)}
        is_by_a_dot = any(abs(float(Fraction(dot)) - x) < size[0] / 100 for dot in dots)
        if near in ({True}, {False}) and not is_by_a_dot:
            assert {holds(rings, place)} == near


@pytest.mark.parametrize(
    ("cls", "points", "labels"),
    [
        (NONLINEAR[0], "(0,0) (1,0) (0,1)", "-++"),
        (NONLINEAR[1], "(0,0) (1,0) (0,1)", "-+-"),
        ('formula("a < x < b")', "0, 1, 2", "-+-"),
        ("complement(rectangles)", "(0,0) (1,0) (0,1)", "-++"),
        ("complement(intervals)", "0, 1, 2", "+-+"),
    ],
)
def test_a_strict_or_complemented_boundary_keeps_clear_of_the_markers(cls, points, labels):
    stage = Stage(*read_problem(cls, points))
    region = rings_of(stage, labels)
    for xy, y in zip(stage.places, labels):
        places = around(xy, size_of(stage) / 40, stage.cls.dim)
        assert {holds(region, [*map(float, place), 0][:2]) for place in places} == {y == "+"}


@pytest.mark.parametrize(("text", "is_held"), [("x = a", True), ("x != a", False)])
def test_a_concept_with_no_length_is_seen_and_so_is_the_gap_in_its_complement(text, is_held):
    stage = Stage(*read_problem(f'formula("{text}")', "0, 1"))
    region = rings_of(stage, "+-" if is_held else "-+")
    near, far = ((distance, 0.1) for distance in (0.0005, 0.02))
    assert (holds(region, near), holds(region, far)) == (is_held, not is_held)


def test_a_disc_far_from_the_origin_is_drawn_as_one_near_it():
    areas = []
    for shift in (0, 10**8):
        stage = Stage(*read_problem("discs", [(shift + x, shift + y) for x, y in [(0, 0), (4, 3)]]))
        (ring,) = stage.drawing({"centre": [str(shift)] * 2, "radius": "1"}).region.rings
        areas.append(np.ptp(ring, axis=0))
    assert areas[1] == pytest.approx(areas[0], abs=1e-4)


def test_the_figure_has_the_shape_and_the_markers_of_each_labeling():
    result = shatter.check("discs", "(0,0) (4,0) (1,3)")
    for axes in panels(result):
        labels = axes.get_title().replace("\u2212", "-").split()
        positive, negative, _ = axes.collections
        assert [len(c.get_offsets()) for c in (positive, negative)] == [*map(labels.count, "+-")]
        assert len(positive.get_paths()[0]) != len(negative.get_paths()[0])
        for markers, inside in ((positive, True), (negative, False)):
            for point in markers.get_offsets():
                assert (
                    holds([r for p in axes.patches for r in p.get_path().to_polygons()], point)
                    == inside
                )


def test_a_disc_is_drawn_round_and_clear_of_the_points():
    stage = Stage(*read_problem("discs", "(0,0) (4,0) (0,4)"))
    scene = stage.scene([True, False, False])
    centre, radius = (
        [*map(float, map(Fraction, np.ravel(x)))] for x in scene.result.witness.values()
    )
    edge = [*filter(stage.window.shows, scene.drawing.region.rings[0])]
    assert np.hypot(*(np.array(edge) - centre).T) == pytest.approx(radius[0], abs=0.03)
    assert min(np.hypot(*(np.array(edge) - point).T).min() for point in stage.places) > 0.2


@pytest.mark.parametrize(
    ("cls", "points", "labels", "lines"),
    [
        ("halfplanes", XOR, "++--", [[(0, 0), (1, 1)], [(0, 1), (1, 0)]]),
        (
            "discs",
            "(0,0) (4,0) (0,4) (1,1) (9,9)",
            "+++--",
            [[(0, 0), (4, 0), (0, 4), (0, 0)], [(1, 1)]],
        ),
        ("rectangles", "(0,0) (4,4) (1,3)", "++-", [[(0, 0), (4, 0), (4, 4), (0, 4), (0, 0)]]),
        (
            "margin_halfspaces(0.6)",
            "(0,0) (4,0) (1,1)",
            "++-",
            [[(0, 0), (4, 0)], [(1, 1)], [(1, 0), (1, 1)]],
        ),
        (
            "complement(squares)",
            "(0,0) (4,4) (1,3)",
            "--+",
            [[(0, 0), (4, 0), (4, 4), (0, 4), (0, 0)]],
        ),
        ("rays", "1, 2", "+-", []),
    ],
)
def test_an_impossible_labeling_shows_its_reason(cls, points, labels, lines):
    (axes,) = panels(result := shatter.realize(cls, points, labels))
    drawn = [[*map(tuple, line.get_xydata())] for line in axes.lines][len(result.points[0]) == 1 :]
    assert (drawn, list(axes.patches)) == (lines, [])
    assert "impossible" in axes.get_title()
    assert result.reason.startswith(axes.get_xlabel().replace("\n", " "))


def test_a_shape_that_the_window_cuts_has_no_outline_along_the_frame():
    stage = Stage(*read_problem("triangles", "(0,0) (1,0) (0,1)"))
    drawing = stage.drawing({"vertices": [["-1/10", "-1/10"], ["50", "-1/10"], ["-1/10", "50"]]})
    (ring,) = drawing.region.rings
    middles = [np.mean(side, axis=0) for side in pairwise([*ring, ring[0]])]
    assert sum(map(stage.window.shows, middles)) == 2
    assert "goes on beyond" in stage.notes_on(drawing)[0]
    small = stage.drawing({"vertices": [["0", "0"], ["1", "0"], ["0", "1"]]})
    assert (len(small.region.rings[0]), stage.notes_on(small)) == (3, [])


def test_a_sliver_is_drawn_along_its_whole_length():
    stage = Stage(*read_problem('formula("y = a*x + b")', "(0,0) (3,1) (0,3)"))
    rings = rings_of(stage, "++-")
    assert all(holds(rings, (x, x / 3)) for x in np.linspace(0, 3, 50))
    assert not holds(rings, (1.5, 0.52))


def test_a_concept_that_is_too_fine_to_draw_says_so():
    stage = Stage(*read_problem('formula("sin(a*x) > 0")', "1, 2"))
    notes = [stage.notes_on(stage.drawing({"a": a})) for a in ("9", "90000")]
    assert ["finer detail" in " ".join(some) for some in notes] == [False, True]


@pytest.mark.parametrize(
    ("cls", "points"),
    [
        ("intervals", "1, 2, 3, 4, 100"),
        ("sines", ", ".join(str(2**n) for n in range(10))),
        ("discs", "(0,0) (0,0) (0.01,0) (9,9) (9,9.1) (4,4)"),
    ],
)
def test_close_points_get_markers_of_their_own(cls, points):
    stage = Stage(*read_problem(cls, points))
    spots = [*map(stage.window.in_pixels, stage.markers)]
    assert min(dist(a, b) for a, b in combinations(spots, 2)) >= 30
    assert all(map(stage.window.shows, stage.markers))
    assert stage.markers[-1] == stage.places[-1]


def test_a_plot_has_axes_and_says_when_it_is_stretched():
    for points, is_stretched in (("(0,0) (100,1)", True), ("(0,0) (100,50)", False)):
        drawn = figure(shatter.check("discs", points), "discs")
        assert any("stretched" in text.get_text() for text in drawn.texts) == is_stretched
        assert "100" in [text.get_text() for text in drawn.axes[0].get_xticklabels()]
        assert [text.get_text() for text in drawn.axes[0].texts] == ["P1", "P2"]


@pytest.mark.parametrize(
    ("cls", "concept", "place"),
    [
        ("discs", {"centre": ["300", "0"], "radius": "3"}, (300, 0)),
        ("discs", {"centre": ["0", "0"], "radius": "1000"}, (1000, 0)),
        ("halfplanes", {"w": ["1", "0"], "b": "-5000"}, (5000, 0)),
    ],
)
def test_the_window_of_feedback_reaches_a_concept_far_from_the_points(cls, concept, place):
    stage, drawing = staged(*read_problem(cls, "(0,0) (1,1)"), [True, False], concept, [0])
    assert stage.window.shows(place) and drawing.region.has_boundary


def test_an_empty_concept_is_not_sought_from_afar():
    problem = read_problem("intervals", "1, 2, 3")
    stage, drawing = staged(*problem, [True] * 3, {"a": "3", "b": "2"}, [0])
    assert (stage.window, drawing.region.rings) == (Stage(*problem).window, [])


def test_a_mistake_within_the_margin_gets_a_picture(tmp_path):
    (tmp_path / "e.toml").write_text(
        '[[exercise]]\nid = "q1"\nkind = "hypothesis"\nclass = "margin_halfspaces(1)"\n'
        'points = "(0,0) (4,0)"\nlabels = "+-"'
    )
    (tmp_path / "ann.txt").write_text("q1: w = (-1, 0), b = 0.5")
    shatter.grade(tmp_path / "e.toml", tmp_path / "ann.txt", tmp_path / "out")
    page = (tmp_path / "out/feedback/ann.html").read_text()
    assert "Its margin leaves point 1 with no label" in page
    assert (page.count('class="line" data-role="margin"'), page.count('r="20"')) == (2, 1)
    assert "Give a concept that labels them +-" in (tmp_path / "out/summary.html").read_text()


def test_past_64_panels_the_impossible_ones_come_first():
    result = shatter.check("unions_of_intervals(3)", "1 2 3 4 5 6 7")
    grid = figure(result, result.expression)
    titles = [axes.get_title() for axes in grid.axes]
    assert (len(set(titles)), ["impossible" in title for title in titles]) == (
        64,
        [True] + [False] * 63,
    )
    assert "64 labelings are left out" in grid.get_suptitle().replace("\n", " ")


def test_a_repeated_point_comes_first_too():
    stage = Stage(*read_problem("intervals", "1 2 3 4 5 6 1"))
    assert all(labels[0] != labels[6] for labels in stage.labelings(64))


def test_the_growth_curve_has_its_three_lines():
    (axes,) = panels(shatter.growth("intervals", 4))
    values = {
        line.get_label(): np.round(2 ** np.array(line.get_ydata())).tolist() for line in axes.lines
    }
    assert values["growth function"] == values["Sauer's bound"] == [2, 4, 7, 11]
    assert values["$2^m$"] == [2, 4, 8, 16]


@pytest.mark.parametrize(
    ("arguments", "name", "start"),
    [
        (["check", "rays", "1, 2"], "a.PNG", b"\x89PNG"),
        (["vc", "intervals"], "a.pdf", b"%PDF"),
        (["growth", "boxes(3)", "--max", "2"], "a.svg", b"<?xml"),
    ],
)
def test_the_commands_write_each_kind_of_file(arguments, name, start, tmp_path, capsys):
    assert _cli.run([*arguments, "--plot", str(tmp_path / name), "--json"]) in (0, 1)
    assert json.loads(capsys.readouterr().out)["expression"]
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (lambda: shatter.check("rays", "1", plot="a.jpg"), "must end in .png, .svg or .pdf"),
        (lambda: shatter.check("rays", "1", plot="no/a.png"), "folder does not exist"),
        (lambda: shatter.check("rays", "1", certificate="a", html="./a"), "the same name"),
        (lambda: shatter.check(plot="a.png"), "need a class and points"),
        (lambda: shatter.check("halfspaces", "basis(3)", plot="a.png"), "has dimension 3"),
        (lambda: shatter.vc([[0, 1]], html="a.html"), "has named points"),
        (lambda: shatter.check("rays", range(15), plot="a.png"), "--labels: the limit is 14"),
        (lambda: shatter.check("rays", range(11), plot="a.png", html="a.html"), "limit is 10"),
        (lambda: shatter.check("rays", "1, 1e400", plot="a.png"), "too large or too close"),
        (
            lambda: shatter.check("rays", f"1, 1.{'0' * 30}1", plot="a.png"),
            "too large or too close",
        ),
    ],
)
def test_what_cannot_be_drawn_is_refused_and_writes_nothing(job, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(shatter.InvalidInput, match=message):
        job()
    assert not list(tmp_path.iterdir())


def test_a_result_with_nothing_to_draw_keeps_its_exit_code(tmp_path, capsys):
    assert _cli.run(["vc", 'formula("x > 0")', "--plot", str(tmp_path / "a.png")]) == 0
    assert "has no picture" in capsys.readouterr().err
    assert shatter.check("rays", "1", html=tmp_path / "a.html", timeout=0).verdict == "unknown"
    assert not list(tmp_path.iterdir())


class Dollars:
    r"""Costs $\frac{1$."""

    dim = 1

    def realize(self, points, labels):
        return shatter.Impossible(r"$\frac{1$ <b>") if any(labels) else shatter.Realized("none")

    def contains(self, concept, point):
        return False


def test_a_users_text_stays_text_in_a_plot_and_in_a_notebook(tmp_path):
    result = shatter.check(Dollars(), "1", plot=tmp_path / "a.svg")
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    html = result._repr_html_()
    assert ("&lt;b&gt;" in html, "<img" in html) == (True, False)


def test_results_display_themselves():
    drawn = [shatter.vc("rays"), shatter.realize("rays", "1", "+"), shatter.growth("rays", 2)]
    told = [shatter.count("rays", "1"), shatter.vc("boxes(3)"), shatter.check([[0], [1]], "0")]
    for result in drawn + told:
        html = result._repr_html_()
        assert ("class:" in html, "data:image/png" in html) == (
            True,
            any(result is r for r in drawn),
        )
    assert drawn[2].rows[0]._repr_html_() is None
