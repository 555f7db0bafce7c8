"""Formula classes: against named classes, against Python's own arithmetic, and their parser."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from itertools import product
from multiprocessing import get_context
from unittest import mock

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from test_oracles import grids

import shatter
from shatter import testing

XOR = "(0,0) (1,1) (1,0) (0,1)"
DISC = 'formula("(x-a)^2 + (y-b)^2 <= r^2")'
TWINS = [
    ("halfplanes", 2, 'formula("a*x + b*y + c >= 0")'),
    ("halfplanes", 2, 'formula("a*x + b*y > c")'),
    ("halfplanes", 2, 'formula("a*x + b*y >= c", where="a^2 + b^2 = 1")'),
    ("origin_halfspaces", 3, 'formula("w1*x1 + w2*x2 + w3*x3 >= 0")'),
    ("complement(origin_halfspaces)", 2, 'formula("a*x < b*y")'),
    ("discs", 2, 'formula("x^2 + y^2 <= a*x + b*y + c")'),
    ("discs", 2, DISC),
    ("origin_discs", 2, 'formula("x² + y² ≤ t", where="t >= 0")'),
    ("origin_discs", 2, 'formula("x^2 + y^2 <= r^2")'),
    ("rays", 1, 'formula("not x < a")'),
    ("intervals", 1, 'formula("|x - c| <= r")'),
    ("intervals", 1, 'formula("x >= a xor x > b")'),
    ("unions_of_intervals(2)", 1, 'formula("a <= x <= b or c <= x <= d")'),
    ("rectangles", 2, 'formula("a <= x <= b and c <= y <= d")'),
    ("rectangles", 2, 'formula("min(x - a, b - x, y - c, d - y) >= 0")'),
    ("stumps", 2, 'either_sign(one_of(formula("x >= t"), formula("y >= t")))'),
    ("squares", 2, 'formula("max(abs(x - a), abs(y - b)) <= r")'),
    ("orthants", 2, 'intersection(formula("x <= a"), formula("y <= a"))'),
    ("polynomials(2)", 1, 'formula("a*x^2 + b*x + c >= 0")'),
    ("annuli", 2, 'formula("abs(x^2 + y^2 + a*x + b*y + c) <= w")'),
    ("triangles", 2, 'formula("a*x+b*y < p and c*x+d*y < q and (a+c)*x + (b+d)*y > r")'),
    ("intersection(halfplanes, k=2)", 2, 'formula("not (a*x+b*y > c or d*x+e*y > f)")'),
    ('lifted(halfspaces, "abs(x), max(x, y)")', 2, 'formula("a*abs(x) + b*max(x, y) >= c")'),
]


@pytest.mark.parametrize(("named", "dim", "written"), TWINS, ids=[twin[2] for twin in TWINS])
@settings(max_examples=settings().max_examples // 2)
@given(data=st.data())
def test_a_named_class_and_its_formula_agree(named, dim, written, data):
    points = data.draw(grids(dim))
    truth = shatter.count(named, points, list=True).labelings
    assert sorted(shatter.count(written, points, list=True).labelings) == sorted(truth)
    assert shatter.count(written, points).count == len(truth)
    result = shatter.check(written, points)
    assert bool(result) == (len(truth) == 2 ** len(points))
    assert result.labeling not in truth
    assert result.evidence == "certificate" or "^2 <= r^2" in written or "where" in written


def trees(leaves, unary, binary, size):
    """Pairs of a formula's text and the function that Python makes of it."""

    def grown(parts):
        def joined(rule, *children):
            text, function = rule
            return (
                text.format(*(child[0] for child in children)),
                lambda names: function(*(child[1](names) for child in children)),
            )

        return st.builds(joined, st.sampled_from(unary), parts) | st.builds(
            joined, st.sampled_from(binary), parts, parts
        )

    return st.recursive(leaves, grown, max_leaves=size)


def term(text):
    sign, *factors = text.split("*")

    def value(names):
        total = Fraction(sign)
        for factor in factors:
            total *= names[factor]
        return total

    return text, value


TERMS = ["1*x", "1*y", "1*a", "1*b", "2", "-1/2", "1*a*x", "-1*b*y", "1*x*y"]
QUANTITIES = trees(
    st.sampled_from(TERMS).map(term),
    [("abs({})", abs), ("-({})", lambda u: -u), ("({})/-2", lambda u: u / -2)],
    [
        ("({} + {})", lambda u, v: u + v),
        ("({} - {})", lambda u, v: u - v),
        ("min({}, {})", min),
        ("max({}, {})", max),
    ],
    3,
)
COMPARISONS = st.builds(
    lambda left, mark, right, scaled: (
        f"{'y*' * scaled}({left[0]}) {mark[0]} {right[0]} + x",
        lambda names: mark[1](left[1](names) * names["y"] ** scaled - right[1](names) - names["x"]),
    ),
    QUANTITIES,
    st.sampled_from(
        [
            ("<", lambda d: d < 0),
            ("<=", lambda d: d <= 0),
            ("=", lambda d: d == 0),
            ("!=", lambda d: d != 0),
            (">=", lambda d: d >= 0),
            (">", lambda d: d > 0),
        ]
    ),
    QUANTITIES,
    st.booleans(),
)
FORMULAS = trees(
    COMPARISONS,
    [("not ({})", lambda p: not p)],
    [
        ("({}) and ({})", lambda p, q: p and q),
        ("({}) or ({})", lambda p, q: p or q),
        ("({}) xor ({})", lambda p, q: p != q),
    ],
    3,
)


def labels_of(function, parameters, points):
    return "".join("-+"[function({**parameters, "x": x, "y": y})] for x, y in points)


@settings(max_examples=4 * settings().max_examples)
@given(FORMULAS, grids(2, most=3))
def test_any_linear_formula_is_certified_both_ways(formula, points):
    text, function = formula
    cls, halves = f'formula("{text}", dim=2)', [Fraction(n, 2) for n in range(-6, 7)]
    seen = {labels_of(function, {"a": a, "b": b}, points) for a, b in product(halves, repeat=2)}
    listed = shatter.count(cls, points, list=True).labelings
    for labels in map("".join, product("+-", repeat=len(points))):
        result = shatter.realize(cls, points, labels)
        assert (bool(result), result.evidence) == (labels in listed, "certificate")
        if result:
            values = {"a": 0, "b": 0} | {name: Fraction(x) for name, x in result.witness.items()}
            assert labels_of(function, values, points) == labels
        else:
            assert labels not in seen
    again = shatter.check(result.expression, points)
    assert (again.expression, bool(again)) == (result.expression, len(listed) == 2 ** len(points))
    bounds = shatter.vc(cls, at_least=0)
    assert bounds.upper_evidence in ("certificate", "cited")
    assert not again or len(points) <= bounds.upper


def test_the_result_says_which_names_were_taken_for_what():
    result = shatter.check('formula("θ*x2 + lambda >= x1", where="θ > 0")', "(0,1) (1,1)")
    assert (result.coordinates, result.parameters) == (["x1", "x2"], ["θ", "lambda"])
    assert result.definition == "coordinates x1 and x2; parameters θ and lambda"
    assert "(of 2)" in shatter.check('formula("x >= a")', "(0,1)").definition
    assert shatter.check("discs", "(0,1)").parameters is None


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2x + 3(y - a) ≥ 1/2", "2*x + 3*(y - a) >= 0.5"),
        ("-x^2 <= -a**2", "-x^2 <= -a^2"),
        ("(-x)^2 <= 2^-1*a/3", "(-x)^2 <= 0.5*a/3"),
        ("x - (a - 1) < x/sqrt(2)", "x - (a - 1) < x/sqrt(2)"),
        ("x>a or x<b and not x=c xor x>d", "x > a or ((x < b and not x == c) xor x > d)"),
        ("x₁ \u2212 a₁ ≠ cos(2π/3)", "x1 - a1 != -0.5"),
    ],
)
def test_a_formula_is_shown_as_it_was_read(typed, read):
    assert shatter.count(f'formula("{typed}")', [[1] * (1 + ("y" in typed))]).expression == (
        f'formula("{read}")'
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('"x0 >= a"', "column 1: 'x0' looks like a slip; coordinates are x1"),
        ('"1 <= ax + b"', r"column 6: 'ax' looks like a slip; write a\*x"),
        ('"w1x1 >= xy"', r"write w1\*x1"),
        ('"x*y >= xy"', r"write x\*y"),
        ('"theta_1x >= 0"', r"write theta_1\*x"),
        ('"x in [a, b, c]"', "write an interval like"),
        ('"round(x) = a"', "write floor"),
        ('"X >= a"', "write x"),
        ('"X_1 >= a"', "write x1"),
        ('"x1 <= x <= x2"', "column 7: x1 and x are both coordinates"),
        ('"a <= x <= inf"', "it would be a parameter"),
        ('"x >= pi"', "column 6: pi, outside cos, sin and tan, cannot be held exactly"),
        ('"tan(a*x) >= 0"', "column 1: tan takes only a constant"),
        ('"exp(x) >= a"', "cannot be held exactly"),
        ('"sqrt(x) >= a"', "square both sides"),
        ('"a/x >= 1"', "column 3: this divides by a coordinate"),
        ('"x/(1-1) >= a"', "divides by zero"),
        ('"x^a >= 1"', "column 3: a power must be a whole number"),
        ('"a b >= x"', "column 3: an operator such as . is missing"),
        ('"1/2x >= a"', "column 4: an operator"),
        ('"a(x + 1) >= 1"', r"write a\*\(...\)"),
        ('"x + a"', "expected a comparison"),
        ('"(x > a) + 1 > 0"', "expected a quantity"),
        ('"x >= a and"', "column 11: the text ends"),
        ('"x >= a, y >= b"', "column 9: join conditions"),
        ('"a >= b"', "no coordinate"),
        ('"\u0445 >= a"', "column 1: expected a number or a name"),
        ("\"__import__('os') > x\"", "column 1"),
        ('"x >= a", where="x > 0"', "where: column 1: x is a coordinate"),
        ('"x >= a", where="A > 0"', "no parameter 'A'"),
        ('"x >= a", where="a > 1 and a < 0"', "the class is empty"),
        ('"x >= a", where="a^2 < 0"', "the class is empty"),
        ('"z >= a", dim=2', "names coordinate 3"),
        ('"y >= a"', "has dimension 2, but the points have dimension 1"),
        ('"(x + a + b + c + d)^100 > 0"', "too many terms"),
        ('"((x^100)^100)^100 > a"', "degree is above 100"),
        ('"x > 9^9^9^9"', "digits"),
        pytest.param(f'"{" xor ".join(["x > a"] * 40)}"', "too many comparisons", id="xor"),
        pytest.param(f'"{"+".join(["abs(x - a)"] * 40)} < 1"', "too many terms", id="abs"),
        pytest.param(f'"{"-" * 3000}x > a"', "nested", id="signs"),
    ],
)
def test_a_faulty_formula_is_refused_with_the_place_and_a_hint(text, message):
    with pytest.raises(shatter.InvalidInput, match=message):
        shatter.check(f"formula({text})", "1, 2")


WORDS = (
    "x y x1 a b 1 2.5 1e9 pi ( ) , + - * / ^ < <= = != | √ ² and or not xor abs( min( sqrt( cos("
)
SOUP = st.lists(st.sampled_from([*WORDS.split(), " "]), max_size=14).map(" ".join)
NAMES = 'union( one_of( lifted( formula( complement( discs rays boxes( dim= k= 2 , ) "x" "x>a" \' "'


@settings(max_examples=10 * settings().max_examples)
@given(
    SOUP | st.text(max_size=8), st.lists(st.sampled_from(NAMES.split()), max_size=9).map("".join)
)
@example("x >= a", "union(rays,k=2)")
def test_any_text_gives_a_value_or_an_error_with_its_column(soup, expression):
    soup = soup.replace('"', "")
    for cls in (f'formula("{soup}")', f'lifted(halfspaces, "{soup}")', expression, soup):
        try:
            assert shatter.vc(cls, at_least=0).expression
        except shatter.InvalidInput as error:
            assert "column" in str(error) or "needs a dimension" in str(error)
    try:
        assert shatter.count("rays", f"[{soup} * sqrt(2)]").count
    except shatter.InvalidInput as error:
        assert "column" in str(error) or "point" in str(error)


def test_only_what_z3_alone_refutes_is_marked_solver():
    unit = 'formula("(x-a)^2 + (y-b)^2 <= 1")'
    far = shatter.check(unit, "(0,0) (2,0.001)")
    assert (far.labeling, far.evidence, far.certificate) == ("++", "solver", None)
    assert shatter.count(unit, "(0,0) (2,0.001)").evidence == "solver"
    assert shatter.count(f"union({unit}, k=2)", "(0,0) (3,0) (6,0)").evidence == "solver"
    assert shatter.realize(unit, "(0,0) (2,0)", "++").witness == {"a": "1", "b": "0"}
    assert shatter.check(DISC, XOR).evidence == "certificate"


def test_an_irrational_witness_is_exact_or_the_answer_is_unknown():
    result = shatter.realize('formula("a^2 = x")', "2, 3", "+-")
    assert (result.witness["a"].lstrip("-"), result.evidence) == ("sqrt(2)", "certificate")
    result = shatter.realize('formula("a^5 + a = x")', "3", "+")
    assert (result.verdict, "cannot be held exactly" in result.reason) == ("unknown", True)


def in_a_new_process(job, *arguments):
    """There, shatter has no process for z3 that is left from an earlier test."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def ask_a_stopped_solver():
    question, solvers, popen = ('formula("x^2 <= r^2")', "0", "-"), [], subprocess.Popen

    def start(*arguments, **options):
        solvers.append(popen(*arguments, **options))
        return solvers[-1]

    with mock.patch("subprocess.Popen", start):
        assert shatter.realize(*question).evidence == "solver"
        (stuck := solvers[-1]).send_signal(signal.SIGSTOP)
        assert shatter.realize(*question).verdict == "unknown"
        assert stuck.poll() == -signal.SIGKILL
        assert shatter.realize(*question).evidence == "solver"
        solvers[-1].send_signal(signal.SIGSTOP)
        assert shatter.realize(*question, timeout=0.2).reason == "out of time"


@pytest.mark.skipif(os.name != "posix", reason="stops a process with a POSIX signal")
def test_features_may_stand_in_brackets():
    result = shatter.count('lifted(halfplanes, "(x, x^2)")', "0 1 2 3")
    assert (result.expression, result.count) == ('lifted(halfplanes, "x, x^2")', 14)


@pytest.mark.slow
def test_a_solver_that_ignores_its_time_limit_is_ended():
    in_a_new_process(ask_a_stopped_solver)


LYING_Z3 = """
from unittest.mock import Mock

sat, set_param, Context, Real, Solver = "sat", Mock(), Mock(), Mock(), Mock()
is_algebraic_value = Mock(return_value=False)
Solver().check.return_value = sat
Solver().model().eval().as_string.return_value = "7"
"""


def ask_the_solver_in(folder):
    sys.path.insert(0, str(folder))
    return shatter.realize('formula("(x-a)^2 + (y-b)^2 <= 1")', "(0,0) (3,0)", "++").verdict


def test_a_lying_solver_cannot_make_a_witness(tmp_path):
    (tmp_path / "z3.py").write_text(LYING_Z3)
    assert in_a_new_process(ask_the_solver_in, tmp_path) == "unknown"


@pytest.mark.parametrize(
    ("cls", "vc", "evidence"),
    [
        ('formula("abs(x - a) <= 1")', 2, "certificate"),
        ('formula("x = a or x = b")', 2, "certificate"),
        ('formula("x >= 0")', 0, "certificate"),
        ('formula("x >= a or y >= b or z >= c")', 3, "certificate"),
        ('formula("a <= abs(x) <= b")', 2, "certificate"),
        ('formula("(x-a)*(x-b)*(x-c) >= 0")', 3, "certificate"),
        ('formula("a <= y - w*x <= b")', 5, "certificate"),
        ('formula("x >= a xor y >= b")', 3, "certificate"),
        ('formula("a <= x <= a + 0.001 or x >= a + 0.002")', 3, "certificate"),
        ('either_sign(formula("a*x >= y"))', 2, "solver"),
        ('formula("(x-a)^2 + (y-b)^2 = r^2")', 3, "certificate"),
        ('formula("a*x + b*y + c*z != d")', 4, "certificate"),
        ('either_sign(formula("a <= x^2 + y^2 <= b"))', 3, "certificate"),
        ('formula("a <= x <= b or y >= c")', 3, "certificate"),
        ('formula("a <= x <= b + 0*c")', 2, "certificate"),
        ('formula("x >= a + abs(y - y)", where="a >= max(0*a, 1)")', 1, "certificate"),
        (DISC, 3, "certificate"),
    ],
)
def test_dimensions_of_formulas(cls, vc, evidence):
    result = shatter.vc(cls, fresh=True)
    assert (result.lower, result.upper, result.upper_evidence) == (vc, vc, evidence)
    assert not vc or shatter.check(cls, result.points)


def test_every_formula_gets_a_finite_bound():
    few_parameters = 'formula("(x - a)^30 + (y - a*b)^20*x <= b^9*y^7 or x*a^3 > y^4")'
    result = shatter.vc(few_parameters, at_least=0)
    assert (result.upper_evidence, "Warren" in result.argument) == ("cited", True)
    assert result.upper < 40


def test_a_wide_box_written_as_a_formula_has_a_compact_proof():
    sides = " and ".join(f"a{i} < x{i} <= b{i}" for i in range(1, 21))
    cross = [[sign * (i == j) for j in range(20)] for i in range(20) for sign in (1, -1)]
    testing.assert_shatters(f'formula("{sides}")', cross)
    testing.assert_not_shatters(f'formula("{sides}")', [*cross, [0] * 20])
