"""The verifier's clauses hold of all real points, and a refutation of them proves nothing else."""

import json
import subprocess
import sys
from fractions import Fraction
from itertools import combinations, permutations, product
from math import prod
from operator import mul
from pathlib import Path
from random import Random
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.solvers import Minisat22
from test_search import chunks_run_by, elsewhere
from test_verifier import REMOVED, accepts, changed, upper_only

import shatter
from shatter import _limits, verifier
from shatter._classes import read_problem
from shatter._upper_bounds import levels, sketched
from shatter._upper_bounds.clausal import Allowed, Attempt
from shatter.verifier._clauses import Clauses, Shattering

ROWS = json.loads((Path(__file__).parent / "cases" / "combined.json").read_text("utf-8"))
LINEAR = [  # in the points and the parameters together
    "x = a or y = b",
    "x != a and y < b",
    "x >= a xor y >= b",
    "x >= 0 or y > a",
    "a < x <= a + 1",
    "x >= a and y >= a",
    "x - y > a or 2*y + x <= b",
    "abs(x - a) + abs(y - b) <= r",
    "a <= x <= a + s and b < y < b + s",
]
CURVED = ["x^2 + y^2 != a*x + b*y + c", "y = a*x + b and x > c", "a*x = y or b*y != 1"]
CURVED += [
    "y = a*x + b",
    "y >= a*x^2 + b",
    "x*y > a",
    "a*x + y >= b",
    "x^2 + 2*y^2 > a*x + b*y + c",
]
POLYNOMIAL = [
    *("rectangles", "stumps(2)", "orthants(2)", "halfplanes", "origin_halfspaces(2)", "discs"),
    *("origin_discs", "strips", 'lifted(orthants(2), "x + y, x - y")', 'lifted(rays, "-y")'),
    *('lifted(intervals, "x^2 + y^2")', 'lifted(halfplanes, "x^2, y")'),
    *(f'formula("{text}", dim=2)' for text in LINEAR + CURVED),
]
ORDINAL = ["rectangles", "orthants(2)", "stumps(2)", 'lifted(arcs, "y")', "torus_boxes(2)"]
ORDINAL += ["trees(leaves=3, dim=2)", "trees(depth=2, dim=2)"]
ORDINAL += [f'formula("{text}", dim=2)' for text in (*LINEAR[:3], "x >= a", "abs(x) <= a")]


def combinations_of(names):
    one = st.sampled_from(names)
    one |= st.builds("{}({})".format, st.sampled_from(["complement", "either_sign"]), one)
    joins = st.sampled_from(["union", "intersection", "xor", "majority"])
    two = st.builds("{}({}, {})".format, joins | st.just("one_of"), one, one)
    return one | two | st.builds("{}({}, k=2)".format, joins, one)


def degenerate(dim=2, least=4, most=5):
    """On so small a grid, most sets have ties, and many are collinear or cocircular."""
    point = st.tuples(*[st.integers(-1, 2)] * dim)
    return st.lists(point, min_size=least, max_size=most, unique=True)


def claims(cls, points):
    """For each sketch of the class, its variables on that many points, and as yet no clause."""
    built = read_problem(cls, points)[0]
    for detail, _ in levels(built):
        yield Shattering(sketched(built, detail), detail, len(points), Clauses(lambda: None))


def realized(cls, points):
    """The labelings that have a witness which the verifier accepted."""
    every = product((True, False), repeat=len(points))
    found = {labels: shatter.realize(cls, points, labels) for labels in every}
    return {labels: result.certificate for labels, result in found.items() if result}


def satisfiable(claim, facts=()):
    with Minisat22(bootstrap_with=[[1], *map(list, claim.clauses.listed)]) as solver:
        return solver.solve(facts)


def determinant(rows):
    if not rows:
        return 1
    minors = ([row[1:] for row in rows[:i] + rows[i + 1 :]] for i in range(len(rows)))
    return sum((-1) ** i * rows[i][0] * determinant(minor) for i, minor in enumerate(minors))


def values(space, point):
    return [sum(c * prod(point[j] for j in monomial) for monomial, c in f) for f in space]


def orientations(claim, points):
    """The true literals. For orientations, the points are first nudged into general position."""
    random = Random(0)
    nudged = [[x + Fraction(random.randrange(10**6), 10**18) for x in point] for point in points]
    for space, variables in claim.arrangement.variables.items():
        rows = [values(space, point) for point in nudged]
        for some, variable in variables.items():
            yield variable if determinant([rows[i] for i in some]) > 0 else -variable
    for space, variables in claim.arrangement.independent.items():
        rows = [values(space, point) for point in points]
        for some, variable in variables.items():
            gram = [[sum(map(mul, rows[i], rows[j])) for j in some] for i in some]
            yield variable if determinant(gram) else -variable


def check_the_axioms(cls, points):
    labelings = realized(cls, points)
    for claim in claims(cls, points):
        if not claim.inequalities:
            claim.arrangement.add_axioms()
            for labels in labelings:
                claim.add_labeling(labels)
            assert satisfiable(claim, [*orientations(claim, points)])


@settings(max_examples=3 * settings().max_examples)
@given(combinations_of(POLYNOMIAL), degenerate())
def test_real_points_with_their_labelings_meet_the_axioms(cls, points):
    check_the_axioms(cls, points)


@pytest.mark.parametrize("cls", ["balls", "union(halfspaces, orthants)", "margin_halfspaces(0.4)"])
@settings(max_examples=4)
@given(points=degenerate(dim=3, least=6, most=6))
def test_so_do_points_in_space(cls, points):
    check_the_axioms(cls, points)


@pytest.mark.parametrize("cls", ["halfplanes", "discs", "rectangles", 'formula("y >= a*x^2 + b")'])
def test_in_general_position_the_clauses_allow_just_the_real_labelings(cls):
    points = [(1, 0), (3, 7), (-4, 2), (9, 5), (2, 4)]
    labelings = realized(cls, points)
    for labels in product((True, False), repeat=len(points)):
        claim = [claim for claim in claims(cls, points) if not claim.inequalities][-1]
        claim.add_labeling(labels)
        assert satisfiable(claim, [*orientations(claim, points)]) == (labels in labelings)


@settings(max_examples=3 * settings().max_examples)
@given(combinations_of(ORDINAL) | combinations_of(POLYNOMIAL), degenerate(least=5, most=6))
def test_some_numbering_of_real_points_meets_the_symmetry_clauses(cls, points):
    """The solver chooses which real point gets which number."""
    points = [(Fraction(x, 3), Fraction(y, 4)) for x, y in points]
    labelings, places = shatter.count(cls, points, list=True).labelings, range(len(points))
    for claim in claims(cls, points):
        clauses = claim.clauses
        is_numbered = [[clauses.variable() for _ in places] for _ in places]
        for line in *is_numbered, *zip(*is_numbered):
            clauses.add(*line)
            for a, b in combinations(line, 2):
                clauses.add(-a, -b)
        claim.add_arrangement([])
        for signs in labelings:
            labels = [clauses.variable() for _ in places]
            for i, j in product(places, places):
                clauses.add(-is_numbered[i][j], labels[j] if signs[i] == "+" else -labels[j])
            claim.add_concept(claim.sketch, labels, ())
        assert satisfiable(claim)


def true_inequalities(claim, points, witnesses):
    def value(unknown):
        if not unknown:
            return 1
        is_parameter, which, *rest = unknown
        return witnesses[which - 1][rest[0]] if is_parameter else points[which][rest[0]]

    for literal, form in claim.inequalities.closed.items():
        yield literal if sum(c * value(u) for u, c in form.items()) >= 0 else -literal


@given(st.sampled_from(LINEAR), degenerate(most=4), st.randoms(use_true_random=False))
def test_real_points_and_witnesses_meet_the_inequalities_and_every_lemma(text, points, random):
    cls = f'formula("{text}", dim=2)'
    found = realized(cls, points)
    witnesses = [[*map(Fraction, one["proof"][0]["parameters"])] for one in found.values()]

    def holds_when_numbered(order):
        claim = [*claims(cls, points)][-1]
        claim.add_arrangement([])
        for labels in found:
            claim.add_labeling([labels[i] for i in order])
        for _ in range(20):
            some = random.choices([*claim.inequalities.closed], k=2)
            terms = [[random.randint(1, 2), random.choice((n, -n))] for n in some]
            claim.inequalities.add_lemma(terms, Fraction)
        facts = true_inequalities(claim, [points[i] for i in order], witnesses)
        return satisfiable(claim, [*facts])

    assert any(map(holds_when_numbered, permutations(range(len(points)))))


@given(combinations_of(ORDINAL) | combinations_of(POLYNOMIAL), degenerate(least=6, most=6))
def test_no_size_is_ruled_out_that_is_shattered(cls, points):
    subsets = (some for size in range(5, 0, -1) for some in combinations(points, size))
    shattered = next((some for some in subsets if shatter.check(cls, some)), None)
    if shattered:
        built = read_problem(cls, shattered)[0]
        for detail, _ in levels(built):
            outcome = Attempt(built, len(shattered), detail).finish(may_split=False)
            assert outcome is None or isinstance(outcome, Allowed)


def test_ties_can_shatter_what_no_order_does():
    cls = 'formula("x = a or y = b")'
    assert shatter.check(cls, "(0,0) (0,1) (1,2)")
    assert not any(shatter.check(cls, [*enumerate(ys)]) for ys in permutations(range(3)))
    result = shatter.vc(cls, fresh=True)
    assert (result.lower, result.upper, result.upper_evidence) == (3, 3, "certificate")


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["class"])
def test_combined_classes_are_settled(row):
    result = shatter.vc(row["class"])
    assert (result.lower, result.upper) == (row["vc"], row["vc"])
    assert result.lower_evidence == "certificate"
    assert result.upper_evidence == "certificate" or row["upper_evidence"] == "any"


@pytest.mark.parametrize(
    ("cls", "vc"),
    [
        ("either_sign(boxes(dim=4))", 9),
        pytest.param("either_sign(triangles)", 8, marks=pytest.mark.slow),
        ("either_sign(squares)", 4),
        ('formula("abs(x - a) + abs(y - b) <= 1")', 3),
        ('union(formula("a <= x <= a + 1"), k=2)', 4),
        ('union(formula("y = a*x + b"), k=2)', 5),
        pytest.param('formula("a*x + b*y >= c xor d*x + e*y >= f")', 6, marks=pytest.mark.slow),
        ('lifted(torus_boxes(2), "x + y, x - y")', 6),
    ],
)
def test_other_classes_of_the_same_kinds_are_settled(cls, vc):
    result = shatter.vc(cls)
    assert (result.lower, result.upper) == (vc, vc)
    assert result.lower_evidence == result.upper_evidence == "certificate"


def test_either_sign_keeps_the_set_of_its_part():
    assert shatter.vc("either_sign(union(discs, k=3))", at_least=12, timeout=60).lower == 12


ORDERS, ORDER_TYPES = "either_sign(rectangles)", "one_of(halfplanes, discs)"
ARITHMETIC = 'formula("a <= x <= a + 1 and y >= b")'
every_kind = pytest.mark.parametrize("cls", [ORDERS, ORDER_TYPES, ARITHMETIC])
AXIOMS, STEPS = (("upper_proof", "proof", 0, key) for key in ("axioms", "steps"))


def refutation(cls):
    certificate = upper_only(shatter.vc(cls).certificate)
    assert accepts(certificate)
    (case,) = certificate["upper_proof"]["proof"]
    return certificate, case["axioms"], case["steps"]


@every_kind
def test_a_dropped_or_changed_step_is_rejected(cls):
    certificate, _, steps = refutation(cls)
    for n, step in enumerate(steps):
        number, *rest = step.split()
        literals, hints = rest[: rest.index("0")], rest[rest.index("0") + 1 : -1]
        wrong = [(literals, hints[:-1]), (literals, [*hints[:-1], number])]
        if literals:
            wrong.append(([str(-int(literal)) for literal in literals], hints))
        lines = [" ".join([number, *new, "0", *cited, "0"]) for new, cited in wrong]
        for line in REMOVED, *lines:
            assert not accepts(changed(certificate, (*STEPS, n), line))


@every_kind
def test_a_proof_fails_without_its_axioms(cls):
    certificate, axioms, _ = refutation(cls)
    trivial = [a.replace("-", "+") if isinstance(a, str) else a for a in axioms]
    for others in [], trivial, axioms[1:], axioms[:-1], axioms[::-1]:
        assert others == axioms or not accepts(changed(certificate, AXIOMS, others))


def test_a_lemma_is_worked_out_and_never_believed():
    certificate, axioms, _ = refutation(ARITHMETIC)
    last = len(axioms) - 1
    (weight, literal), *rest = axioms[last]
    wrong = [rest, [[weight, -literal], *rest], [[f"2*{weight}", literal], *rest]]
    for lemma in *wrong, [[f"-{weight}", literal], *rest], [["1", 10**6]], [["1", True]]:
        assert not accepts(changed(certificate, (*AXIOMS, last), lemma))
    assert not accepts(changed(certificate, ("upper_proof", "sketch"), "fine"))


@pytest.mark.parametrize(
    ("cls", "richer"),
    [
        (ORDERS, ["either_sign(boxes(dim=3))", "torus_boxes(dim=2)", "union(rectangles, k=2)"]),
        (ORDER_TYPES, ["either_sign(discs)", "halfspaces(dim=3)", "one_of(halfplanes, ellipses)"]),
        (ARITHMETIC, ['formula("a <= x <= c and y >= b")', "sines", "convex_sets"]),
    ],
)
def test_a_proof_does_not_carry_over_to_a_false_statement(cls, richer):
    certificate, axioms, _ = refutation(cls)
    for other in richer:
        assert not accepts({**certificate, "class": other}), other
    lowered = {**certificate, "upper": certificate["upper"] - 1}
    assert not accepts(lowered)
    fewer = changed(lowered, ("upper_proof", "size"), certificate["upper"])
    shorter = [axiom[:-1] if isinstance(axiom, str) else axiom for axiom in axioms]
    assert not accepts(changed(fewer, AXIOMS, shorter))


def test_a_claim_about_too_many_clauses_is_past_a_limit():
    certificate = {**refutation(ORDERS)[0], "class": "union(ellipses, k=2)", "upper": 31}
    with pytest.raises(verifier.TooLarge):
        verifier.verify(changed(certificate, ("upper_proof", "size"), 32))


TWO_RECTANGLES = "union(rectangles, k=2)"


@pytest.fixture
def short_cases():
    with mock.patch.object(Attempt, "CONFLICTS", 4_000):
        yield


@pytest.mark.usefixtures("short_cases")
def test_a_long_proof_runs_in_chunks_and_resumes(tmp_path):
    with chunks_run_by(elsewhere) as chunks:
        result = shatter.vc(TWO_RECTANGLES, checkpoint=tmp_path / "c", jobs=2)
    assert (result.upper, result.upper_evidence, len(chunks) > 3) == (10, "certificate", True)
    assert shatter.vc(TWO_RECTANGLES, jobs=1).certificate == result.certificate
    with chunks_run_by(elsewhere) as chunks:
        assert shatter.vc(TWO_RECTANGLES, checkpoint=tmp_path / "c") == result
    assert not chunks

    certificate, path = upper_only(result.certificate), ("upper_proof", "proof")
    proof = certificate["upper_proof"]["proof"]
    for n in range(len(proof)):
        assert not accepts(changed(certificate, (*path, n), REMOVED))
    for variable in 1, proof[1]["variable"], 10**6:
        assert not accepts(changed(certificate, (*path, 0, "variable"), variable))


@pytest.mark.slow
def test_a_proof_past_the_size_limit_is_undecided(monkeypatch):
    monkeypatch.setattr(_limits, "PROOF_BYTES", 1000)
    result = shatter.vc(TWO_RECTANGLES, timeout=6)
    assert (result.lower, result.upper > 10) == (10, True)
    with pytest.raises(shatter.Undecided, match="was given up: it passed 1,000 bytes"):
        bool(result)


def test_the_sat_solver_is_loaded_only_when_needed():
    program = (
        "import subprocess, sys, shatter; subprocess.Popen = None;"
        "assert all(shatter.vc(cls) for cls in ('discs', 'triangles', 'squares'));"
        "assert 'pysat' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
