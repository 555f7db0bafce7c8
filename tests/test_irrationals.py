"""Irrational points and parameters are exact, in the engine and in the verifier."""

import math
from fractions import Fraction

import brute
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_oracles import grids
from test_verifier import accepts, changed

import shatter

ATOMS = {
    "sqrt(2)": math.sqrt(2),
    "sqrt(3)": math.sqrt(3),
    "√6": math.sqrt(6),
    "cbrt(2)": 2 ** (1 / 3),
    "sqrt(2 - sqrt(2))": math.sqrt(2 - math.sqrt(2)),
    "cos(2*pi/7)": math.cos(math.tau / 7),
    "sin(-pi/12)": math.sin(-math.pi / 12),
    "tan(3*pi/5)": math.tan(3 * math.pi / 5),
    "cos(45°)": math.sqrt(0.5),
    "3^(-1/4)": 3**-0.25,
}


@given(st.sampled_from([*ATOMS]), st.sampled_from([*ATOMS]), st.integers(-3, 3))
def test_a_number_has_its_value_and_reads_back_as_itself(first, second, n):
    text = f"({first} + {n})/({second} - 2) + {first}*{second}"
    ((shown,),) = shatter.count("rays", [text]).points
    u, v = ATOMS[first], ATOMS[second]
    value = (u + n) / (v - 2) + u * v
    assert "same point" in shatter.check("rays", [text, shown]).reason
    within = abs(value) * 1e-9 + 1e-12
    between = shatter.realize("intervals", [value - within, text, value + within], "+-+")
    assert between.verdict == "not realizable"
    for shift, verdict in ((-1e-9, "realizable"), (1e-9, "not realizable")):
        result = shatter.realize("rays", [text, value + shift], "+-")
        assert (result.verdict, result.evidence) == (verdict, "certificate")


@pytest.mark.parametrize(
    "pair",
    [
        ("sqrt(3 + 2*sqrt(2))", "1 + sqrt(2)"),
        ("cos(pi/12)", "(sqrt(6) + sqrt(2))/4"),
        ("sqrt(2 - sqrt(2))/2", "sin(pi/8)"),
        ("cos(2*pi/7) + cos(4*pi/7) + cos(6*pi/7)", "-1/2"),
        ("cbrt(2 + sqrt(5))", "(1 + sqrt(5))/2"),
        ("cbrt(8)", "sqrt(4)"),
    ],
)
def test_equal_numbers_are_one_point(pair):
    result = shatter.check("intervals", ", ".join(pair))
    assert ("same point" in result.reason, result.evidence) == (True, "certificate")


def test_nothing_is_rounded():
    assert shatter.count("halfplanes", "(0,0) (1,√2) (√2,2)").count == 6
    assert shatter.count("halfplanes", [(0, 0), (1, math.sqrt(2)), (math.sqrt(2), 2)]).count == 8
    near = Fraction(math.isqrt(2 * 10**1600), 10**800)
    assert shatter.realize("rays", ["sqrt(2)", near], "+-").evidence == "certificate"
    assert not shatter.realize("rays", ["sqrt(2)", near], "-+")


@pytest.mark.parametrize(
    ("n", "margin"),
    [(2, "1"), (3, "3/4"), (4, "1/sqrt(3)"), (5, "5/(4*sqrt(6))"), (10, "1/3")],
)
def test_the_regular_simplex_is_shattered_at_the_simplex_bound_and_no_more(n, margin):
    at, above = (f"margin_halfspaces({margin}{more}, {n - 1}, 1)" for more in ("", "*(1 + 1e-30)"))
    assert shatter.check(at, f"regular_simplex({n})").verdict == "shattered"
    assert shatter.check(above, f"regular_simplex({n})").verdict == "not shattered"
    for cls, vc in ((at, n), (above, n - 1)):
        result = shatter.vc(cls)
        assert (result.lower, result.upper, result.lower_evidence) == (vc, vc, "certificate")


@pytest.mark.parametrize("n", [1, 2, 3, 4, 5, 7, 12, 17])
def test_a_regular_polygon_lies_on_one_circle(n):
    points = f"regular_polygon({n})"
    assert shatter.count("discs", points).count == n * (n - 1) + 2
    assert shatter.count("origin_discs", points).count == 2
    assert shatter.count("halfplanes", points).points[0] == ["1", "0"]


@pytest.mark.parametrize(
    ("cls", "dim", "vc", "decide"), brute.PLAIN, ids=brute.NAMES[: len(brute.PLAIN)]
)
@settings(max_examples=5)
@given(data=st.data())
def test_an_irrational_scale_changes_no_labeling(cls, dim, vc, decide, data):
    for cls, decide in ((cls, decide), (f"either_sign({cls})", brute.either_sign(decide))):  # noqa: B020
        agrees(cls, data.draw(grids(dim, most=4)), lambda *p: [f"{x}*cbrt(2)" for x in p], decide)


def turned(x, y):
    return f"{x}*cos(pi/5) - {y}*sin(pi/5) + sqrt(5)", f"{x}*sin(pi/5) + {y}*cos(pi/5)"


@pytest.mark.parametrize(
    ("cls", "decide"),
    [
        ("halfplanes", brute.halfspaces),
        ("either_sign(discs)", brute.either_sign(brute.balls)),
        ("ellipses", brute.ellipses),
        ("margin_halfspaces(1/2)", brute.margins(Fraction(1, 2))),
        ("annuli", brute.annuli),
        ("rotated_rectangles", brute.rotated_rectangles),
        ("convex_sets", brute.convex_sets),
        ("intersection(halfplanes, k=2)", brute.intersection(brute.halfspaces, brute.halfspaces)),
        ('formula("(x-a)^2 + (y-b)^2 <= r")', brute.balls),
    ],
)
@settings(max_examples=5)
@given(points=grids(2))
def test_an_irrational_turn_changes_no_labeling(cls, decide, points):
    agrees(cls, points, turned, decide)


def agrees(cls, points, image, decide):
    truth, moved = brute.labelings(decide, points), [image(*point) for point in points]
    assert set(shatter.count(cls, moved, list=True).labelings) == truth
    assert shatter.count(cls, moved).count == len(truth)
    result = shatter.check(cls, moved)
    assert (bool(result), result.evidence) == (len(truth) == 2 ** len(points), "certificate")
    for labels in sorted(truth)[::3]:
        assert shatter.realize(cls, moved, labels).evidence == "certificate"


@given(st.sampled_from([*ATOMS]), st.integers(-2, 2))
def test_a_formula_may_divide_by_an_irrational(atom, n):
    cls = f'formula("x/({atom}^2 + {atom} + {n}/7) = 1")'.replace(atom, f"({atom})")
    point = f"({atom})^2 + {atom} + {n}/7"
    assert shatter.realize(cls, [point, 0], "+-").evidence == "certificate"
    assert shatter.realize(cls, [point, 0], "+-")


def test_the_kernel_map_of_degree_two():
    features = 'lifted(halfspaces, "x1^2, sqrt(2)*x1*x2, x2^2")'
    assert (
        shatter.realize(features, "(1,1) (-1,-1) (1,-1) (-1,1)", "++--").evidence == "certificate"
    )
    assert shatter.realize(features, "(1,1) (-1,-1)", "+-").verdict == "not realizable"


def test_irrationals_in_files(tmp_path):
    expected = [["1/2 + sqrt(5)/2", "-0.5"], ["cos(2*pi/7)", "sqrt(2)"]]
    for name, text in [
        ("a.csv", "x,y\n(1+sqrt(5))/2,-1/2\ncos(2*pi/7),√2\n"),
        ("b.csv", "(1+sqrt(5))/2;-0,5\ncos(2*pi/7);sqrt(2)\n"),
        ("c.txt", "((1 + sqrt(5))/2, -0.5)\n(cos(2*pi/7), sqrt(2))\n"),
        ("d.txt", "1/2+sqrt(5)/2 -0.5\ncos(2*pi/7) sqrt(2)\n"),
        ("e.json", '[["(1+sqrt(5))/2", -0.5], ["cos(2*pi/7)", "2^0.5"]]'),
    ]:
        (tmp_path / name).write_text(text, "utf-8")
        assert shatter.count("discs", tmp_path / name).points == expected


@pytest.mark.parametrize(
    ("cls", "points", "message"),
    [
        ("rays", "pi", "cannot be held exactly"),
        ("rays", "1, 2*pi", "column 4: .*cannot be held exactly"),
        ("rays", "cos(1)", "no fraction of pi cannot be held exactly"),
        ("rays", "log(2)", "cannot be held exactly"),
        ("rays", "2^(1/5)", "cannot be held exactly"),
        ("rays", "2^sqrt(2)", "cannot be held exactly"),
        ("rays", "sqrt(1 - sqrt(2))", "not real"),
        ("rays", "tan(pi/2)", "divides by zero"),
        ("rays", "cos(pi/1000000007)", "degree above 64"),
        ("rays", " ".join(f"sqrt({p})" for p in (2, 3, 5, 7, 11, 13, 17)), "degree above 64"),
        ("discs", "regular_polygon(67)", "degree above 64"),
        ("discs", "regular_simplex(1)", "2 or more"),
        ("margin_halfspaces(pi/4)", "1", "cannot be held exactly"),
        ("boxes(sqrt(2))", "1", "not a whole number"),
        ("sines", "1, sqrt(2)", "point 2 is irrational"),
    ],
)
def test_what_cannot_be_held_exactly_is_refused(cls, points, message):
    with pytest.raises(shatter.InvalidInput, match=message):
        shatter.check(cls, points)


def test_a_field_cannot_misname_its_numbers():
    roots = shatter.realize("rays", "sqrt(2), 1", "+-").certificate
    assert roots["field"]["polynomial"] == ["-2", "0", "1"]
    cosines = shatter.realize("rays", "cos(2*pi/7), -1", "+-").certificate
    assert accepts(roots) and accepts(cosines)
    for certificate, path, value in [
        (roots, ("between",), ["-2", "-1"]),  # the other root
        (roots, ("between",), ["2", "3"]),
        (roots, ("polynomial",), ["-3", "0", "1"]),
        (roots, ("polynomial",), ["-4", "0", "2"]),
        (roots, ("roots",), [["0", "-1"]]),
        (roots, ("cosine",), [4, ["1", "0"]]),
        (cosines, ("between",), ["-1", "0"]),  # 2 cos(4 pi / 7)
        (cosines, ("cosine",), [7, ["1", "0", "0"]]),
        (cosines, ("cosine",), [1, ["1", "0", "0"]]),
        (cosines, ("cosine",), [0, ["1", "0", "0"]]),
    ]:
        assert not accepts(changed(certificate, ("field", *path), value)), (path, value)


def test_a_reducible_polynomial_cannot_pass_zero_off_as_positive():
    """At a = sqrt(2), a root of (a^2 - 2)(a^2 - 3), the element a^2 - 2 is zero in disguise."""
    certificate = shatter.realize("rays", "sqrt(2), 1", "+-").certificate
    field = {
        "polynomial": ["6", "0", "-5", "0", "1"],
        "between": ["1.4", "1.5"],
        "roots": [["0", "1", "0", "0"]],
        "cosine": [1, ["1", "0", "0", "0"]],
    }
    with pytest.raises(shatter.InvalidInput, match="steps of arithmetic"):
        shatter.verify({**certificate, "field": field})
