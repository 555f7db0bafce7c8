"""Floats and kernels may cost time, but never change an answer."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb
from random import Random
from unittest import mock

import brute
import cvxpy
import numpy as np
import pytest
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st
from test_oracles import COUNTS, every_class, grids

import shatter
from shatter._classes import read_problem
from shatter._oracles import solvers
from shatter._oracles.solvers import IMPOSSIBLE, REALIZED, UNDECIDED
from shatter._proofs import Realized

SMALL = [row for row in COUNTS if row["count"] <= 64]


def random_points(size, dim, seed=0, reach=None):
    random = Random(seed)
    draw = (lambda: random.randint(-reach, reach)) if reach else (lambda: random.gauss(0, 1))
    return [[draw() for _ in range(dim)] for _ in range(size)]


@pytest.mark.parametrize("row", SMALL, ids=lambda row: row["name"])
def test_the_literal_method_gets_the_known_counts(row):
    assert shatter.count(row["class"], row["points"], oracle="cvxpy").count == row["count"]
    result = shatter.check(row["class"], row["points"], oracle="cvxpy")
    assert bool(result) == (row["count"] == 2 ** len(result.points))
    assert result.evidence == "certificate"


def spy(owner, method):
    return mock.patch.object(owner, method, autospec=True, side_effect=getattr(owner, method))


def unknowns(problem):
    """The parameters; the other variable is the slack."""
    return next(variable for variable in problem.variables() if variable.ndim)


@pytest.mark.parametrize(("cls", "dim", "vc", "decide"), brute.WITH_PROGRAMS)
def test_cvxpy_proposes_every_witness_that_has_room(cls, dim, vc, decide, monkeypatch):
    points = [point[:dim] for point in [(1, 4, 2), (7, 9, 3), (12, 5, 11)]]
    solve, with_room = cvxpy.Problem.solve, []

    def recording(problem, **options):
        if solve(problem, **options) > 1e-6:
            with_room.append([*map(Fraction, unknowns(problem).value)])

    monkeypatch.setattr(cvxpy.Problem, "solve", recording)
    realizable = brute.labelings(decide, points)
    for labels in map("".join, product("+-", repeat=3)):
        with_room.clear()
        shatter.realize(cls, points, labels, oracle="cvxpy")
        assert bool(with_room) == (labels in realizable)
    # A proposal that passes the exact gate is the witness in the certificate.
    while not (result := shatter.check(cls, points, oracle="cvxpy")):
        points.pop()
    witnesses = [step for step in result.certificate["proof"] if step["rule"] == "witness"]
    assert len(witnesses) == 2 ** len(points)
    assert all([*map(Fraction, step["parameters"])] in with_room for step in witnesses)


@every_class
@settings(max_examples=settings().max_examples // 3)
@given(data=st.data(), seed=st.integers(0, 99))
def test_lying_solvers_change_no_verdict(cls, dim, vc, decide, data, seed):
    points, random = data.draw(grids(dim, most=4)), np.random.default_rng(seed)

    def lie(problem, **options):
        x = unknowns(problem)
        x.value = random.integers(-3, 4, x.shape) / 2 if random.integers(2) else None

    with mock.patch.object(cvxpy.Problem, "solve", lie):
        found = shatter.count(cls, points, list=True, oracle="cvxpy").labelings
        verdict = bool(shatter.check(cls, points, oracle="cvxpy"))
    assert set(found) == brute.labelings(decide, points)
    assert verdict == (len(found) == 2 ** len(points))


@pytest.mark.parametrize(
    ("cls", "decide"),
    [
        ("halfspaces", brute.halfspaces),
        ("origin_halfspaces", brute.origin_halfspaces),
        ("either_sign(balls)", brute.either_sign(brute.balls)),
        ("margin_halfspaces(1/2)", brute.margins(Fraction(1, 2))),
    ],
)
@settings(max_examples=5)
@given(points=grids(2, most=4, unique=True), seed=st.integers(0, 99))
def test_a_lying_head_start_changes_no_verdict(cls, decide, points, seed):
    """Zeros change no labeling, but make the problem large enough to be started in floats."""
    padded, random = [[*point, *[0] * 150] for point in points], np.random.default_rng(seed)

    def lie(columns, target, **options):
        return random.uniform(-1, 2, columns.shape[1]), 0.0

    with mock.patch("scipy.optimize.nnls", side_effect=lie) as liar:
        found = brute.labelings(lambda _, labels: shatter.realize(cls, padded, labels), points)
    assert found == brute.labelings(decide, points)
    assert liar.called or len(points) == 1


KINDS = ["random", "grid", "nearly a grid, far away"]


def points_of_kind(kind, size, dim):
    if kind == "random":
        return [[Fraction(str(x)) for x in point] for point in random_points(size, dim)]
    points = Random(0).sample([*filter(any, product(range(-2, 3), repeat=dim))], size)
    if kind == "grid":
        return points
    noise = random_points(size, dim, seed=1, reach=1)
    return [[10**6 + x + Fraction(e, 10**15) for x, e in zip(*p)] for p in zip(points, noise)]


def listed(cls, points):
    return shatter.count(cls, points, list=True).labelings


@pytest.mark.parametrize(
    ("cls", "size", "dim", "walked"),
    [
        ("halfspaces", 11, 3, 9),
        ("origin_halfspaces", 13, 3, 9),
        ("balls", 13, 2, 9),
        ("ellipsoids", 11, 2, 8),
        pytest.param("ellipsoids", 10, 3, 7, marks=pytest.mark.slow),
        ("polynomials(degree=2)", 11, 2, 8),
        ("either_sign(balls)", 13, 2, 9),
        ("either_sign(origin_halfspaces)", 19, 2, 9),
        pytest.param("either_sign(ellipsoids)", 11, 2, 8, marks=pytest.mark.slow),
    ],
)
@pytest.mark.parametrize("kind", KINDS)
def test_the_compiled_sweep_lists_what_the_exact_one_does(cls, size, dim, walked, kind):
    """So many points go to the kernels, and the first or last few of them do not."""
    points = points_of_kind(kind, size, dim)
    with spy(ThreadPoolExecutor, "submit") as kernels:
        parts = [slice(walked), slice(-walked, None)]
        exact = [set(listed(cls, points[part])) for part in parts]
        assert not kernels.called
        found = listed(cls, points)
        assert kernels.called
    assert [{labels[part] for labels in found} for part in parts] == exact
    assert len(found) == len(set(found))
    if "ellipsoids" not in cls:  # the others are counted another way, as chambers
        assert len(found) == shatter.count(cls, points).count


@pytest.mark.parametrize("kind", KINDS)
def test_the_compiled_sweep_lists_the_labelings_that_keep_a_margin(kind):
    cls, points, exact = "margin_halfspaces(margin=1/2)", points_of_kind(kind, 11, 4), [""]
    for size in range(1, 12):
        longer = (labels + sign for labels in exact for sign in "+-")
        exact = [labels for labels in longer if shatter.realize(cls, points[:size], labels)]
    with spy(ThreadPoolExecutor, "submit") as kernels:
        assert sorted(listed(cls, points)) == sorted(exact)
    assert kernels.called


def exactly(rows):
    return [[fmpq(*Fraction(x).as_integer_ratio()) for x in row] for row in rows]


def cone(lift, *positive):
    return lambda points: solvers.ConeSieve(exactly([*map(lift, points), *positive]), len(points))


def quadratics(point):
    return [a * b for a, b in combinations_with_replacement((*point, 1), 2)]


def ellipsoids(points):
    """The parameters are the lower triangle of A, then b and c, in c + b.x - x'Ax >= 0."""
    axes = range(len(points[0]))
    pairs = [(i, j) for i in axes for j in range(i + 1)]
    rows = [[*(-x[i] * x[j] * (2 - (i == j)) for i, j in pairs), *x, 1] for x in points]
    layout = [[pairs.index((max(i, j), min(i, j))) for j in axes] for i in axes]
    return solvers.DefiniteSieve(exactly(rows), layout)


def boxes(points):
    return solvers.BoxSieve([[sign * x for x in axis] for axis in zip(*points) for sign in (1, -1)])


def margins(margin):
    return lambda points: solvers.MarginSieve(exactly(points), *exactly([[margin]])[0])


PROPOSING = [
    ("halfspaces", 3, cone(lambda p: (*p, 1))),
    ("origin_halfspaces", 3, cone(tuple)),
    ("balls", 2, cone(lambda p: (-(p[0] ** 2) - p[1] ** 2, *p, 1), (1, 0, 0, 0))),
    ("ellipsoids", 2, ellipsoids),
    ("ellipsoids", 3, ellipsoids),
    ("polynomials(degree=2)", 2, cone(quadratics)),
    ("margin_halfspaces(margin=1/2)", 4, margins("1/2")),
]


def decided(sieve, size, spoil=lambda states, depth: None):
    """The verdict on each labeling that the sieve decides, when given one point at a time."""
    labels = np.array([*product((1, -1), repeat=size)], np.int8)
    states = np.zeros((len(labels), sieve.width))
    for depth in range(1, size + 1):
        spoil(states, depth)
        verdicts = sieve(labels[:, :depth].copy(), states)
    texts = map("".join, product("+-", repeat=size))
    return [(text, verdict) for text, verdict in zip(texts, verdicts) if verdict != UNDECIDED]


def assert_right(verdicts, cls, points):
    exact = set(listed(cls, points))
    assert verdicts == [(text, REALIZED if text in exact else IMPOSSIBLE) for text, _ in verdicts]


@pytest.mark.parametrize(
    ("cls", "dim", "sieve"),
    [
        *PROPOSING,
        ("boxes", 3, boxes),
        ("either_sign(boxes)", 2, lambda points: solvers.EitherSieve(boxes(points))),
    ],
)
@pytest.mark.parametrize("kind", KINDS)
def test_each_verdict_of_a_sieve_is_the_exact_one(cls, dim, sieve, kind):
    points = points_of_kind(kind, size := 10 if "boxes" in cls else 7, dim)
    assert_right(verdicts := decided(sieve(points), size), cls, points)
    assert len(verdicts) > 0.9 * 2**size or kind != "random"
    assert len(verdicts) == 2**size or "boxes" not in cls


@pytest.mark.parametrize(("cls", "dim", "sieve"), PROPOSING)
def test_the_gates_hold_against_garbage_proposals(cls, dim, sieve):
    """A state is both the first proposal that a gate sees and the start of the next."""
    random = np.random.default_rng(0)

    def garbage(states, depth):
        rows, n = len(states), states.shape[1] // 3 - 1
        states[:] = random.choice([0.0, 1.0, 0.3, 1e-300, 1e300, np.nan], states.shape)
        states[:, :n], states[:, n] = random.integers(-1, 2, (rows, n)), n + 1
        states[:, n + 1 : 2 * n + 2] = random.integers(0, depth, (rows, n + 1))

    points = sorted(set(map(tuple, random_points(6, dim, reach=1))))
    rounds = [decided(sieve(points), len(points), garbage) for _ in range(20)]
    assert_right([pair for verdicts in rounds for pair in verdicts], cls, points)
    assert any(rounds)


@pytest.mark.parametrize(("excess", "verdict"), [(-1e-9, REALIZED), (1e-9, IMPOSSIBLE)])
def test_the_margin_gate_decides_only_beyond_its_error_bound(excess, verdict):
    def sieve_says(margin):
        sieve = margins(margin)([(-1, 0), (1, 0)])
        return sieve(np.array([[1, -1]], np.int8), np.zeros((1, sieve.width)))[0]

    assert sieve_says(1 + excess) == verdict
    assert sieve_says(1 + Fraction(int(np.sign(excess)), 10**17)) == UNDECIDED


@pytest.mark.parametrize("direction", [(1, 0), (0.96, 0.28), (0.6, 0.8), (-1, 0), (0, 0)])
def test_a_direction_from_the_margin_kernel_is_adopted_only_if_it_keeps_the_margin(direction):
    cls, points = "margin_halfspaces(1/2)", "(0,0) (2,0) (0,1) (2,1) (1,0)"
    concepts, exact = read_problem(cls, points)
    oracle, realized = concepts.on(exact), set()
    for text in map("".join, product("+-", repeat=len(exact))):
        labels = {i: y == "+" for i, y in enumerate(text)}
        if isinstance(answer := oracle.adopt(labels, direction), Realized):
            assert oracle.admits(answer)
            assert {i: oracle.label(answer, i) for i in labels} == labels
            realized.add(text)
    assert realized == set(listed(cls, points))


def test_a_good_direction_from_the_margin_kernel_is_kept():
    """The widest gap is along (1, 0), so a witness along (4, 1) can only come from the notes."""
    concepts, exact = read_problem("margin_halfspaces(1/2)", "(0,0) (2,0)")
    w1, w2, _ = concepts.on(exact).adopt({0: False, 1: True}, (1.0, 0.25)).parameters
    assert w1 == 4 * w2 > 0


def test_margin_ties_are_counted_exactly_on_any_number_of_threads():
    # Splitting the basis into p and q points leaves a gap of sqrt(1/p + 1/q): 1 for 2 and 2,
    # and for 12 points 2/3 with p = 3.
    expected = 2 * sum(comb(12, p) for p in range(4))
    for jobs in (1, 3):
        assert shatter.count("margin_halfspaces(1/3)", "basis(12)", jobs=jobs).count == expected
    over = shatter.count("margin_halfspaces(0.33333333333333333334)", "basis(12)")
    assert over.count == expected - 2 * comb(12, 3)


def test_a_margin_is_strained_most_by_an_even_split():
    assert shatter.check("margin_halfspaces(0.32)", "basis(10)").labeling.count("+") in (4, 5, 6)


def swept(size):
    return shatter.check(f"union(orthants, k={size})", [(i, -i) for i in range(size)])


def test_a_sweep_is_certified_while_its_witnesses_can_be_listed():
    result = swept(10)
    assert (result.verdict, result.evidence) == ("shattered", "certificate")
    assert len(result.certificate["proof"]) == 2 * 2**10 - 1


@pytest.mark.slow
def test_a_longer_sweep_is_only_computed():
    result = swept(15)
    assert (result.verdict, result.evidence, result.certificate) == ("shattered", "computed", None)


def test_random_points_give_covers_count():
    expected = 2 * sum(comb(24, i) for i in range(4))
    assert shatter.count("halfspaces", random_points(25, 3)).count == expected
    assert (
        len(set(shatter.count("halfspaces", random_points(25, 3), list=True).labelings)) == expected
    )


@pytest.mark.parametrize("cls", ["halfspaces", "balls", "margin_halfspaces(1e-9)"])
def test_many_dimensions_take_one_short_proof(cls):
    points = [[x + 10**6 for x in point] for point in random_points(61, 59)]
    shattered = shatter.check(cls, points[:60])
    assert (bool(shattered), len(shattered.certificate["proof"])) == (True, 1)
    obstacle = shatter.check(cls, points)
    assert (bool(obstacle), obstacle.evidence) == (False, "certificate")


def test_large_samples_are_separated_or_refuted():
    points = random_points(600, 8)
    labels = [x + y > 0.1 for x, y, *_ in points]
    assert shatter.realize("halfspaces", points, labels).evidence == "certificate"
    assert shatter.realize("halfspaces", points, labels)
    assert not shatter.realize("halfspaces", points, [i % 2 for i in range(600)])
