"""The verifier accepts what is proved, rejects what is not, and never crashes."""

import ast
import copy
import json
import shutil
import subprocess
import sys
import tracemalloc
from fractions import Fraction
from pathlib import Path

import brute
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_oracles import every_class, grids

import shatter
from shatter import verifier

FOLDER = Path(verifier.__file__).parent
SQUARE, TRIANGLE = "(0,0) (1,1) (1,0) (0,1)", "(0,0) (3,0) (0,4)"

# At least one certificate for each rule.
MAKERS = {
    "witness": lambda: shatter.realize("origin_discs", "(1,0) (0,2)", "+-"),
    "affine": lambda: shatter.check("halfplanes", TRIANGLE),
    "definite": lambda: shatter.check("ellipses", "(5,0) (3,4) (-4,3) (0,-5) (-3,-4)"),
    "short": lambda: shatter.check("margin_halfspaces(1.2)", TRIANGLE),
    "label": lambda: shatter.check("either_sign(intervals)", "1, 2, 3"),
    "farkas": lambda: shatter.check("halfplanes", SQUARE),
    "where": lambda: shatter.realize("origin_discs", "(0,0)", "-"),
    "cases": lambda: shatter.check("unions_of_intervals(2)", "1, 2, 3, 4, 5"),
    "sides": lambda: shatter.check("triangles", [(t, t * t) for t in range(8)]),
    "repeat": lambda: shatter.check("discs", "(1,2) (1,2)"),
    "semidefinite": lambda: shatter.check("ellipses", "(-2,4) (-1,1) (0,0) (1,1) (2,4)"),
    "hull": lambda: shatter.check("margin_halfspaces(1.3)", TRIANGLE),
    "dimension": lambda: shatter.vc("discs"),
    "intersection": lambda: shatter.vc("rectangles"),
    "chains": lambda: shatter.vc("stumps(2)"),
    "simplex": lambda: shatter.vc("margin_halfspaces(0.76, 2, 1)"),
    "order": lambda: shatter.vc("intervals"),
    "signs": lambda: shatter.vc("either_sign(boxes(3))", at_least=2),
    "products": lambda: shatter.realize('formula("(x - a)^2 <= r^2")', "1, 3", "+-"),
    "shared": lambda: shatter.realize("union(rays, intervals)", "1, 2, 3", "+-+"),
    "holder": lambda: shatter.check("union(boxes(1), k=2)", "1, 2, 3, 4, 5"),
    "image": lambda: shatter.check('lifted(rays, "x^2")', "1, -1"),
    "concept": lambda: shatter.realize("decision_lists", "(0,0) (0,1) (1,1)", "+-+"),
    "free": lambda: shatter.check("complement(sines)", "1, 2, 6"),
    "obstacle": lambda: shatter.check("parities", "(0,1) (1,0) (1,1)"),
    "field": lambda: shatter.check("halfplanes", "(0,0) (1,sqrt(2)) (sqrt(2),2)"),
    "table": lambda: shatter.realize([[0, 1], [1, 1]], "0, 1", "-+"),
    "parts": lambda: shatter.vc("union(balls(3), k=2)", at_least=0),
    "patterns": lambda: shatter.vc('formula("a*x + b*y >= c xor d*x + e*y >= f")', at_least=0),
    "halfplanes": lambda: shatter.vc("strips", at_least=0),
    "arcs": lambda: shatter.vc("torus_boxes(3)", at_least=0),
    "rectangles": lambda: shatter.vc("union(rectangles, k=3)", at_least=0),
    "vote": lambda: shatter.check("xor(rays, k=2)", "1, 2, 3"),
    "voted": lambda: shatter.realize("trees(leaves=3)", "1, 2, 3", "+-+"),
    "integer": lambda: shatter.realize('formula("x >= n", where="n in Z")', "0.2, 0.5", "-+"),
    "windows": lambda: shatter.check('formula("sin(w*x) > 0")', "1, 20"),
    "tree": lambda: shatter.realize("trees(leaves=9)", "1, 2, 3", "+-+"),
    "network": lambda: shatter.realize("networks(hidden=5)", "1, 2, 3", "+-+"),
    "polynomial": lambda: shatter.realize("polynomials", "1, 2, 3", "+-+"),
    "extremes": lambda: shatter.vc('intersection(orthants(2), lifted(rays, "x + y"))', at_least=0),
    "cut": lambda: shatter.vc('formula("||x|| <= r", dim=2)', at_least=0),
    "cubes": lambda: shatter.vc("cubes(3)", at_least=0),
    "clauses": lambda: shatter.vc('formula("x >= a xor y >= b")'),
}
every_rule = pytest.mark.parametrize("rule", MAKERS)


def made(rule):
    return json.loads(json.dumps(MAKERS[rule]().certificate))


def paths(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


REMOVED = object()


def changed(certificate, path, value):
    root = {"": copy.deepcopy(certificate)}
    *way, last = ("", *path)
    parent = root
    for key in way:
        parent = parent[key]
    if value is REMOVED:
        del parent[last]
    else:
        parent[last] = value
    return root.get("")


def accepts(certificate):
    try:
        verifier.verify(certificate)
    except verifier.Rejected:
        return False
    return True


@every_rule
def test_a_field_of_the_wrong_kind_is_rejected(rule):
    certificate = made(rule)
    assert accepts(certificate)
    junk = [
        None,
        True,
        1.0,
        -1,
        10**5000,
        "",
        "nan",
        "1/0",
        "1e3",
        " 1",
        "٣",
        {},
        [[[]]],
        {"rule": []},
    ]
    for path, old in paths(certificate):
        if path[:1] == ("tables",) and "points" in path[:-1]:
            continue  # any string names a point
        for value in junk + ([{**old, "extra": 0}] if isinstance(old, dict) else []):
            assert value is old or not accepts(changed(certificate, path, value)), path
        if path and isinstance(path[-1], str):
            assert not accepts(changed(certificate, path, REMOVED)), path


@every_rule
def test_a_missing_or_extra_step_is_rejected(rule):
    certificate = made(rule)
    for path, steps in paths(certificate):
        if path and str(path[-1]).endswith("proof") and isinstance(steps, list):
            for n in range(len(steps)):
                assert not accepts(changed(certificate, (*path, n), REMOVED))
            assert not accepts(changed(certificate, path, steps + steps[-1:]))


@pytest.mark.parametrize(
    ("rule", "path", "value", "complaint"),
    [
        ("witness", ("proof", 0, "parameters", 0), "4", "wrong label"),
        ("witness", ("proof", 0, "parameters", 0), "-1", "side condition"),
        ("witness", ("proof", 0, "slopes"), [[0, 0, "0"]], "not free"),
        ("witness", ("proof", 0, "branch"), 1, "integer from 0 to 0"),
        ("witness", ("labels",), "++", "wrong label"),
        ("witness", ("verdict",), "not realizable", "rule is one of"),
        ("affine", ("proof", 0, "slopes"), [[0, 0, "1"]] * 2, "twice"),
        ("affine", ("points", 2), ["6", "0"], "wrong label"),
        ("affine", ("points", 2), ["6"], "share a dimension"),
        ("affine", ("class",), "halfspaces(dim=3)", "one dimension"),
        ("affine", ("class",), "halfplanes # discs", "a class"),
        ("affine", ("class",), "halfspaces(dim=2, dim=2)", "repeats"),
        ("affine", ("class",), "halfspaces(2)", "named arguments"),
        ("affine", ("class",), "halfspaces(dim=2.0)", "not an integer"),
        ("affine", ("class",), "halfspaces(k=1)", "wrong arguments"),
        ("affine", ("class",), "polygons", "wrong arguments"),
        ("affine", ("class",), "convex_sets(size=1)", "wrong arguments"),
        ("affine", ("class",), "triangles(k=4)", "wrong arguments"),
        ("affine", ("class",), "halfplanes(dim=3)", "one dimension"),
        ("affine", ("class",), "halfspaces(", "a class"),
        ("affine", ("class",), "rays(dim=2)", "one dimension"),
        ("affine", ("class",), "either_sign(margin_halfspaces(margin=1))", "not a margin"),
        ("affine", ("format",), 2, "format 1"),
        ("definite", ("proof", 0, "parameters"), ["0"] * 6, "not positive definite"),
        ("short", ("class",), "margin_halfspaces(margin=1.200000000001)", "margin is too small"),
        ("short", ("class",), "margin_halfspaces(margin=0)", "not positive"),
        ("short", ("class",), "margin_halfspaces(margin=1, radius=3.9)", "outside the domain"),
        ("label", ("proof", 0, "point"), 1, "not free"),
        ("label", ("proof", 1), {"rule": "label", "point": 0}, "has a label already"),
        ("label", ("class",), "intervals", "integer from 0 to 0"),
        ("farkas", ("labeling",), "+-+-", "no contradiction"),
        ("farkas", ("points", 3), ["0", "-1"], "no contradiction"),
        ("farkas", ("proof", 0, "sum"), [], "no contradiction"),
        ("farkas", ("proof", 0, "sum", 0, 0), "2", "no contradiction"),
        ("farkas", ("proof", 0, "sum", 0, 0), "-1", "positive multiples"),
        ("farkas", ("proof", 0, "sum", 0, 0), "0", "positive multiples"),
        ("farkas", ("proof", 0, "sum", 0, 1), ["point", 0, 0], "parts of a conjunction"),
        ("farkas", ("proof", 0, "sum", 0, 1), ["case", 0], "an integer"),
        ("farkas", ("proof", 0, "rule"), "semidefinite", "no contradiction"),
        ("farkas", ("proof", 0, "rule"), "hull", "no contradiction"),
        ("farkas", ("class",), "polynomials(degree=2)", "no contradiction"),
        ("farkas", ("class",), "either_sign(halfplanes)", "leaves some cases out"),
        ("where", ("points", 0), ["0", "1/1000"], "no contradiction"),
        ("cases", ("proof", 0, "fact"), ["point", 0, 0], "not a disjunction"),
        ("cases", ("proof", 1, "sum", 1, 1), ["point", 1, 0], "single inequalities"),
        ("cases", ("proof", 1, "sum", 1, 1), ["point", 1, 0, 0], "parts of a conjunction"),
        ("cases", ("class",), "unions_of_intervals(k=3)", "single inequalities"),
        ("cases", ("points", 4), ["3.5"], "no contradiction"),
        ("sides", ("proof", 0, "fact"), ["where"], "not a disjunction"),
        ("sides", ("proof", 0, "last"), 3, "integer from 0 to 2"),
        ("sides", ("proof", 1, "last"), 0, "a case speaks of the last side"),
        ("sides", ("class",), 'formula("a*x + b*y <= c and x <= d")', "not for that branch"),
        ("repeat", ("points", 1), ["1", "3"], "points differ"),
        ("repeat", ("labeling",), "++", "labels agree"),
        ("repeat", ("proof", 0, "points"), [0, 0], "labels agree"),
        ("semidefinite", ("labeling",), "-+-+-", "no contradiction"),
        ("semidefinite", ("points", 2), ["0", "0.000001"], "no contradiction"),
        ("semidefinite", ("proof", 0, "rule"), "farkas", "no contradiction"),
        ("hull", ("class",), "margin_halfspaces(margin=1.2)", "no contradiction"),
        ("hull", ("proof", 0, "sum"), [["1", ["point", 0]]], "no contradiction"),
        ("hull", ("proof", 0, "rule"), "farkas", "no contradiction"),
        ("dimension", ("lower",), 4, "number of points"),
        ("dimension", ("upper_proof", "rule"), "chains", "not nested"),
        ("dimension", ("upper_proof", "rule"), "simplex", "needs a margin"),
        ("intersection", ("upper_proof", "rule"), "dimension", "one inequality"),
        ("chains", ("upper_proof", "rule"), "intersection", "several branches"),
        ("order", ("upper_proof", "labeling"), "++-", "not a disjunction"),
        ("products", ("proof", 0, "parameters"), ["1", "2"], "wrong label"),
        ("products", ("class",), 'formula("(x - a)^2 <= r^2", where="x > 0")', "has a coordinate"),
        ("products", ("class",), 'formula("(y - a)^2 <= r^2")', "one dimension"),
        ("products", ("class",), 'formula("x - a + r")', "comparison is missing"),
        ("products", ("class",), 'formula("(x < a) + r > 0")', "no quantity"),
        ("products", ("class",), 'formula("x < a and r")', "not true or false"),
        ("products", ("class",), 'formula("x/a < r")', "a constant"),
        ("products", ("class",), 'formula("x^-1 < a + r")', "small whole number"),
        ("products", ("class",), 'formula("x < a + r)")', "end of the expression"),
        ("products", ("class",), 'formula("x < sqrt(2)*a + r")', "exact number"),
        ("shared", ("class",), "intersection(rays, intervals)", "parts: a point gets the wrong"),
        (
            "shared",
            ("class",),
            "complement(union(rays, intervals))",
            "parts: a point gets the wrong",
        ),
        ("shared", ("class",), "one_of(rays, intervals)", "not for that branch"),
        ("shared", ("proof", 0, "parts", 0, 0), "+++", "witness: the point"),
        ("holder", ("class",), "union(boxes, k=3)", "too few cases|point that is in question"),
        ("holder", ("class",), "union(boxes, boxes)", "too few cases"),
        ("holder", ("class",), "intersection(boxes, k=2)", "needs none"),
        ("image", ("class",), 'lifted(rays, "x^3")', "points differ"),
        ("image", ("class",), 'lifted(rays, "x^2 + a")', "no parameters"),
        ("concept", ("labels",), "+--", "wrong label"),
        ("concept", ("points", 0, 0), "2", "outside the domain"),
        ("free", ("points", 2), ["5"], "do not pass the test"),
        ("free", ("points", 0), ["0"], "do not pass the test"),
        ("obstacle", ("labeling",), "++-", "do not pass the test"),
        ("obstacle", ("class",), "monotone_functions", "do not pass the test"),
        ("obstacle", ("class",), "decision_lists", "do not pass the test"),
        ("obstacle", ("class",), "boolean_functions", "do not pass the test"),
        ("field", ("points", 2), ["sqrt(2)", "2.0000000001"], "no contradiction"),
        ("field", ("points", 1), ["1", "(1 < 2)"], "a constant"),
        ("field", ("points", 1), ["1", "sqrt(3)"], "lacks a root"),
        ("field", ("points", 1), ["1", "cos(pi/4)"], "lacks a cosine"),
        ("table", ("points", 0), ["2"], "outside the domain"),
        ("table", ("tables", 'finite("array")', "points"), ["0", "0"], "not distinct"),
        ("table", ("tables", 'finite("other")'), {}, "not used"),
        ("parts", ("upper_proof", "size"), 21, "enough labelings"),
        ("parts", ("class",), "union(balls(dim=3), k=3)", "enough labelings"),
        ("parts", ("class",), "union(convex_sets, k=2)", "no rule bounds"),
        ("parts", ("class",), "either_sign(discs)", "not made of others"),
        ("patterns", ("upper_proof", "size"), 14, "enough labelings"),
        ("patterns", ("class",), "polygons(k=8)", "enough labelings"),
    ],
)
def test_a_wrong_value_is_rejected_for_its_own_reason(rule, path, value, complaint):
    with pytest.raises(verifier.Rejected, match=complaint):
        verifier.verify(changed(made(rule), path, value))


def upper_only(certificate):
    return {**certificate, "points": [], "lower": None, "lower_proof": None}


@pytest.mark.parametrize(
    ("rule", "cls", "richer"),
    [
        ("dimension", "halfplanes", ["halfspaces(dim=3)", "ellipses", "rectangles"]),
        ("dimension", "discs", ["either_sign(discs)", "balls(dim=3)"]),
        ("dimension", "ellipses", ["either_sign(ellipses)", "polynomials(degree=2, dim=2)"]),
        ("dimension", "origin_halfspaces(2)", ["either_sign(origin_halfspaces(dim=2))"]),
        ("dimension", "either_sign(rays)", ["either_sign(intervals)"]),
        ("intersection", "rectangles", ["boxes(dim=3)", "either_sign(rectangles)", "ellipses"]),
        ("chains", "stumps(2)", ["stumps(dim=3)", "rectangles"]),
        ("chains", "origin_discs", ["either_sign(origin_discs)", "discs"]),
        ("chains", "rays", ["either_sign(rays)", "halfspaces(dim=1)", "intervals"]),
        (
            "simplex",
            "margin_halfspaces(0.76, 2, 1)",
            [f"margin_halfspaces(dim=2, {x})" for x in ("margin=3/4, radius=1", "margin=0.76")],
        ),
        (
            "order",
            "intervals",
            ["either_sign(intervals)", "unions_of_intervals(k=2)", "rectangles"],
        ),
        (
            "order",
            "unions_of_intervals(2)",
            ["unions_of_intervals", "polynomials(degree=4, dim=1)"],
        ),
        (
            "dimension",
            'formula("a*x + b*y + c > 0", where="c > 0")',
            [f'formula("a*x + b*y + c > 0", where="{w}")' for w in ("c > -1", "c > 0 or c < 0")]
            + [
                'formula("a*x + b*y + c > x^2", where="c > 0")',
                'formula("a*x + b*y + c > 0", where="d > 0")',
            ],
        ),
        (
            "zeros",
            'formula("a*x + b = y")',
            [
                f'formula("{t}")'
                for t in ("y <= a*x + b <= y + 1", "a*x + b = y or x = c", "a*x + b >= c*y")
            ],
        ),
        (
            "order",
            "intervals",
            [f'formula("a <= {x} <= b")' for x in ("x^2", "abs(x)", "2*x")] + ["arcs"],
        ),
        (
            "halfplanes",
            "union(halfplanes, k=2)",
            [
                "union(halfplanes, k=3)",
                "union(discs, k=2)",
                "either_sign(union(halfplanes, k=2))",
                'formula("a*x + b*y >= c xor d*x + e*y >= f")',
                'formula("y >= a*x + b or y >= c*x^2 + d")',
            ],
        ),
        (
            "extremes",
            'intersection(orthants(2), lifted(rays, "x + y"))',
            ["intersection(rectangles, k=2)", "union(orthants(dim=2), k=2)", "triangles"],
        ),
        (
            "cut",
            'formula("||x|| <= r", dim=2)',
            ["discs", "either_sign(origin_discs)", "intervals"],
        ),
        (
            "arcs",
            "torus_boxes(3)",
            [
                "torus_boxes(dim=4)",
                "either_sign(torus_boxes(dim=3))",
                "union(rectangles, k=3)",
                "union(strips, k=3)",
                "union(stumps(dim=50), k=3)",
                "intersection(unions_of_intervals(k=9), k=3)",
            ],
        ),
        (
            "rectangles",
            "union(rectangles, k=3)",
            [
                "union(rectangles, k=4)",
                "union(boxes(dim=3), k=3)",
                "union(complement(rectangles), k=3)",
                "union(either_sign(rectangles), k=3)",
                "union(strips, k=3)",
            ],
        ),
        (
            "cubes",
            "squares",
            ["rectangles", "cubes(dim=3)", "either_sign(squares)", "union(squares, k=2)"]
            + [
                f'formula("{t}")'
                for t in (
                    "a <= x <= a + s and b <= y <= b + t",
                    "a <= x <= a + s and b <= y <= b - s",
                    "a <= x <= a + s and b <= y <= b + s + 1",
                    "a <= x <= a + s or b <= y <= b + s",
                )
            ],
        ),
        ("signs", "either_sign(boxes(3))", ["either_sign(boxes(dim=7))", "boxes(dim=7)"]),
    ],
)
def test_an_upper_bound_cannot_be_lowered_or_moved_to_a_richer_class(rule, cls, richer):
    certificate = upper_only(shatter.vc(cls, at_least=1).certificate)
    assert certificate["upper_proof"]["rule"] == rule
    assert verifier.verify(certificate).endswith(f"at most {certificate['upper']}")
    assert not accepts({**certificate, "upper": certificate["upper"] - 1})
    for other in richer:
        assert not accepts({**certificate, "class": other}), other


def test_a_certificate_with_no_bound_proves_nothing():
    assert not accepts({**upper_only(made("dimension")), "upper": None, "upper_proof": None})


@every_class
@settings(max_examples=settings().max_examples // 3)
@given(data=st.data())
def test_a_proof_moved_to_other_points_or_labels_passes_only_if_true(cls, dim, vc, decide, data):
    points = data.draw(grids(dim, most=4))
    labels = data.draw(st.lists(st.booleans(), min_size=len(points), max_size=len(points)))
    one, whole = shatter.realize(cls, points, labels), shatter.check(cls, points)
    for i in range(len(points)):
        other = [y ^ (j == i) for j, y in enumerate(labels)]
        if accepts({**one.certificate, "labels": "".join("+-"[not y] for y in other)}):
            assert decide(points, other) == bool(one)
        for step in (-1, Fraction(1, 2), 2):
            moved = [(x + step * (j == i), *rest) for j, (x, *rest) in enumerate(points)]
            shown = [[str(x) for x in point] for point in moved]
            if "cubes" in cls or "squares" in cls:  # their decider takes integers
                moved = [tuple(int(2 * x) for x in point) for point in moved]
            if accepts({**one.certificate, "points": shown}):
                assert decide(moved, labels) == bool(one)
            if accepts({**whole.certificate, "points": shown}):
                assert (len(brute.labelings(decide, moved)) == 2 ** len(points)) == bool(whole)


def about_ellipsoids(points, labels, verdict, step):
    top = {"format": 1, "kind": "labeling", "class": "ellipsoids(dim=3)", "verdict": verdict}
    shown = [[str(x) for x in point] for point in points]
    return {**top, "points": shown, "labels": labels, "proof": [step]}


def witness_with(matrix):
    """On no points, a witness needs nothing but a positive definite matrix."""
    triangle = [str(x) for i, row in enumerate(matrix) for x in row[i:]]
    step = {"rule": "witness", "branch": 0, "parameters": ["0"] * 4 + triangle, "slopes": []}
    return about_ellipsoids([], "", "realizable", step)


def refutation_with(matrix):
    """A sum that leaves -2 trace(MA) > 0. M is a combination of the matrices vv', and v and -v
    together cancel w. The origin cancels b, and with both labels it makes the sum strict.
    """
    weights = {(1, 1, 0): matrix[0][1], (1, 0, 1): matrix[0][2], (0, 1, 1): matrix[1][2]}
    for i, row in enumerate(matrix):
        weights[tuple(int(i == j) for j in range(3))] = 2 * row[i] - sum(row)
    terms = [([sign * x for x in v], c) for v, c in weights.items() for sign in (1, -1)]
    terms += [([0, 0, 0], c) for c in (-2 * sum(weights.values()), 1, -1)]
    labels = "".join("+" if c > 0 else "-" for _, c in terms)
    total = [[str(abs(c)), ["point", i]] for i, (_, c) in enumerate(terms) if c]
    step = {"rule": "semidefinite", "sum": total}
    return about_ellipsoids([v for v, _ in terms], labels, "not realizable", step)


@given(st.lists(st.integers(-2, 2), min_size=9, max_size=9), st.integers(0, 3), st.integers(-1, 1))
def test_semidefinite_agrees_with_all_principal_minors(entries, rank, shift):
    rows = [entries[3 * n : 3 * n + 3] for n in range(rank)]
    (a, b, c), (_, d, e), (_, _, f) = matrix = [
        [sum(row[i] * row[j] for row in rows) + shift * (i == j == 1) for j in range(3)]
        for i in range(3)
    ]
    whole = a * d * f + 2 * b * c * e - a * e * e - d * c * c - f * b * b
    least = min(a, d, f, a * d - b * b, a * f - c * c, d * f - e * e, whole)
    assert accepts(refutation_with(matrix)) == (least >= 0)
    assert accepts(witness_with(matrix)) == (least > 0)


@pytest.mark.parametrize(
    "data",
    [b"", b"[" * 100_000, b"\xff\xfe\x00", b"NaN", b'{"format": 1, "format": 1}', b"9" * 10**5],
)
def test_a_malformed_file_is_rejected(data, tmp_path):
    (tmp_path / "c.json").write_bytes(data)
    assert shatter.verify(tmp_path / "c.json").valid is False


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("points", 0, 0), "1" * 300_000),
        (("class",), "polynomials(degree=99999999999)"),
        (("class",), "polynomials(degree=100)"),
    ],
    ids=["digits", "degree", "parameters"],
)
def test_a_certificate_past_a_limit_is_refused_and_not_judged(path, value):
    with pytest.raises(shatter.InvalidInput, match="past a limit"):
        shatter.verify(changed(made("affine"), path, value))


@pytest.mark.parametrize(
    ("cls", "points", "verdict", "steps"),
    [
        (
            "boxes",
            [["0"] * 300],
            {"labeling": "-"},
            [{"rule": "cases", "fact": ["point", 0]}] * 300,
        ),
        ("rays", [["0"]] * 2000, {}, [{"rule": "label", "point": i} for i in range(2000)]),
    ],
    ids=["cases", "label"],
)
def test_a_deep_unfinished_proof_takes_little_memory(cls, points, verdict, steps):
    top = {"format": 1, "kind": "check", "class": cls, "points": points, "proof": steps}
    tracemalloc.start()
    accepted = accepts({**top, **verdict, "verdict": "not shattered" if verdict else "shattered"})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (accepted, peak < 10_000_000) == (False, True)


def test_an_astronomical_simplex_bound_is_past_a_limit():
    cls = f"margin_halfspaces(margin=0.{'0' * 2500}1, dim=2, radius=1)"
    with pytest.raises(shatter.InvalidInput, match="past a limit"):
        shatter.verify({**upper_only(made("simplex")), "class": cls, "upper": 10**5002 + 1})


def test_the_verifier_imports_the_standard_library_only():
    for file in FOLDER.rglob("*.py"):
        depth = len(file.relative_to(FOLDER).parts)
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                assert {alias.name for alias in node.names} <= sys.stdlib_module_names
            elif isinstance(node, ast.ImportFrom):
                assert node.level <= depth
                assert node.level or node.module.split(".")[0] in sys.stdlib_module_names


def test_the_core_is_short_and_imports_nothing_from_the_rest():
    texts = [file.read_text("utf-8") for file in FOLDER.glob("_core/*.py")]
    assert 0 < sum(text.count("\n") for text in texts) < 800
    nodes = [node for text in texts for node in ast.walk(ast.parse(text))]
    assert all(node.level <= 1 for node in nodes if isinstance(node, ast.ImportFrom))


def test_one_new_file_adds_a_class(tmp_path):
    classes = shutil.copytree(FOLDER, tmp_path / "verifier") / "_classes"
    certificate = shatter.check('formula("c <= w1*x + w2*y <= d")', TRIANGLE).certificate
    (tmp_path / "c.json").write_text(json.dumps({**certificate, "class": "slabs"}))
    command = [sys.executable, "-m", "verifier", "c.json"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 1

    text = (classes / "strips.py").read_text().replace("strips", "slabs")
    (classes / "slabs.py").write_text(text.replace(', where="w1 != 0 or w2 != 0"', ""))
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0


def test_a_copy_of_the_verifier_runs_alone(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "verifier")
    for certificate, code in [
        (made("farkas"), 0),
        (changed(made("farkas"), ("labeling",), "++++"), 1),
    ]:
        (tmp_path / "c.json").write_text(json.dumps(certificate))
        command = [sys.executable, "-S", "-O", "-m", "verifier", "c.json"]
        assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == code


def test_stored_certificates_of_format_1_still_verify():
    stored = (Path(__file__).parent / "cases" / "certificates-1.jsonl").read_text().splitlines()
    assert len(stored) >= 111
    for line in stored:
        assert shatter.verify(json.loads(line)).valid


@pytest.mark.parametrize("size", [5, 21])
def test_a_margin_that_fails_only_for_mixed_labelings_is_rejected(size):
    """w = y - mean(y) is zero for constant labels. Beyond 20 labels the verifier tries none."""
    certificate = shatter.check("margin_halfspaces(0.01)", f"basis({size})").certificate
    assert not accepts({**certificate, "class": "margin_halfspaces(margin=0.5)"})


def test_a_part_that_was_accepted_does_not_vouch_for_another_proof_of_its_labeling():
    certificate = json.loads(json.dumps(shatter.check("union(discs, k=2)", "basis(2)").certificate))
    entries = [entry for step in certificate["proof"] for entry in step.get("parts", ())]
    repeated = [e for n, e in enumerate(entries) if e in entries[:n] and e[0] != "++"][-1]
    repeated[1][0]["parameters"] = ["0", "0", "9"]  # this disc holds both points
    with pytest.raises(verifier.Rejected, match="wrong label"):
        verifier.verify(certificate)


@pytest.mark.parametrize(
    ("points", "labels", "realizable"),
    [
        ("(0,0) (1,0) (2,0)", "-+-", True),
        ("(0,0) (1,0) (2,0)", "+-+", False),
        ("(0,0) (4,0) (0,4) (1,1)", "+++-", False),
        (SQUARE, "++--", True),
    ],
)
def test_strips_take_the_proofs_of_their_formula(points, labels, realizable):
    cls = 'formula("c <= w1*x + w2*y <= d", where="w1 != 0 or w2 != 0")'
    certificate = {**shatter.realize(cls, points, labels).certificate, "class": "strips"}
    assert verifier.verify(certificate).startswith("strips realizes") == realizable
    assert not accepts({**certificate, "class": "strips(k=1)"})


def test_a_strip_has_a_direction():
    certificate = {**shatter.realize("annuli", "(0,0)", "+").certificate, "class": "strips"}
    with pytest.raises(verifier.Rejected, match="side condition"):
        verifier.verify(changed(certificate, ("proof", 0, "parameters"), ["0"] * 4))


@pytest.mark.parametrize("name", ["os", "discrete", "__init__", "on_the_cube", "lifted", "_one"])
def test_only_a_definition_is_found_by_its_name(name):
    with pytest.raises(verifier.Rejected, match="a known class"):
        verifier.verify({**made("farkas"), "class": name})
