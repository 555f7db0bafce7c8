"""The compiled counts against the plain recursion on Python's integers, and against theorems."""

import json
import os
import shutil
import subprocess
import sys
from itertools import combinations, permutations, product
from math import comb, factorial, prod
from pathlib import Path
from random import Random

import numpy as np
import pytest
from flint import fmpq, fmpq_mat
from hypothesis import given
from hypothesis import strategies as st

import shatter
from shatter._oracles.chambers import (
    chain_as_arrays,
    count_by_flats,
    count_in_chunks,
    count_plainly,
    count_traces,
    flats_above,
    is_loaded,
    normals_of,
    stabilizer_chain,
)

BOUND, PRIME, OVERFLOW = 2**31, 2**31 - 1, -1  # of the kernels' entries, residues and failures
THRESHOLD_FUNCTIONS = {4: 1_882, 5: 94_572, 6: 15_028_134, 7: 8_378_070_864}  # OEIS A000609


def cube(n):
    return [*product((0, 1), repeat=n)]


def normals(rows):
    return [*normals_of([[fmpq(int(x)) for x in row] for row in rows])]


def plainly(rows):
    return count_plainly(normals(rows))


def chain_of(rows):
    """The distinct normals, in a basis taken from among them, and their symmetries."""
    reduced, rank = fmpq_mat([*map(list, rows)]).transpose().rref()
    vectors = normals_of([*zip(*reduced.tolist()[:rank])])
    basis = [[*vectors].index(tuple(unit)) for unit in np.eye(rank, dtype=int)]
    return [*vectors], stabilizer_chain([*vectors.values()], basis, 10**6)


def by_flats(rows, chain=None):
    distinct, found = chain_of(rows)
    return count_by_flats(np.array(distinct), chain_as_arrays(chain or found))


@pytest.mark.parametrize("n", [6, 7])
def test_a_shuffled_affine_image_of_the_cube(n):
    random = Random(n)
    matrix = [[random.randint(-(10**12), 10**12) for _ in range(n + 1)] for _ in range(n + 1)]
    points = [[f"{np.dot([*p, 1], np.array(row, object))}/7" for row in matrix] for p in cube(n)]
    random.shuffle(points)
    assert shatter.count("halfspaces", points, timeout=100).count == THRESHOLD_FUNCTIONS[n]


def test_the_cube_without_its_symmetries():
    assert count_in_chunks(chain_of([(*p, 1) for p in cube(6)])[0]) == THRESHOLD_FUNCTIONS[6]
    assert is_loaded()  # so the kernel takes the small counts too
    assert all(shatter.count("halfspaces", cube(n)).count == THRESHOLD_FUNCTIONS[n] for n in (4, 5))


CROSS = [[sign * (i == j) for j in range(4)] for i in range(4) for sign in (1, -1)]


@pytest.mark.parametrize(
    ("points", "order"),
    [
        (cube(4), 2**4 * factorial(4)),
        (CROSS, 2**4 * factorial(4)),
        ([*product(range(3), range(3), range(2))], 16),
        ([p[:3] for p in permutations(range(4))], 48),
        ([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1), (2, 3, 7), (5, 11, 13)], 1),
    ],
)
def test_all_symmetries_are_found_and_the_count_by_flats_is_the_plain_one(points, order):
    rows = [(*point, 1) for point in points]
    assert prod(map(len, chain_of(rows)[1])) == order
    assert by_flats(rows) == plainly(rows)


@given(st.sets(st.tuples(*[st.integers(-1, 1)] * 4), min_size=1, max_size=4), st.integers(1, 5))
def test_orbits_of_points_with_all_or_some_of_their_symmetries(seeds, kept):
    points = {(*p[n:], *p[:n]) for p in seeds for n in range(4)} | {*map(tuple, CROSS)}
    rows = [(*point, 1) for point in sorted(points)]
    some = [level[:kept] for level in chain_of(rows)[1]]
    assert by_flats(rows) == by_flats(rows, some) == plainly(rows)


def test_equivalent_flats_are_pooled():
    distinct, chain = chain_of([(*point, 1) for point in cube(5)])
    above = flats_above(np.array(distinct), np.array([3]), chain_as_arrays(chain))
    assert (len(above), len(np.unique(above, axis=0))) == (31, 5)  # one for each distance


@pytest.mark.parametrize(
    ("cls", "points", "lift"),
    [
        ("balls", cube(5), lambda p: (*p, 1)),  # on the cube, |x|^2 is linear
        (
            "either_sign(balls)",
            [*product(range(3), repeat=3)],
            lambda p: (*p, int(np.dot(p, p)), 1),
        ),
        ("polynomials(2)", cube(4), lambda p: [a * b for a in (*p, 1) for b in (*p, 1)]),
        ("origin_halfspaces", [[k * x for x in p] for p in cube(5) for k in (1, 2)], tuple),
    ],
)
def test_lifted_classes_with_and_without_symmetry(cls, points, lift):
    rows = [lift(point) for point in points]
    assert by_flats(rows) == count_in_chunks(chain_of(rows)[0]) == shatter.count(cls, points).count


@pytest.mark.parametrize(("entry", "overflows"), [(BOUND - 1, False), (BOUND, True)])
def test_a_trace_just_below_and_just_above_the_bound(entry, overflows):
    """On the last hyperplane, the one before has the trace (entry, 1)."""
    normals = [(1, 0, 0), (0, 1, 0), (entry - 5, 1, 1), (-5, 0, 1)]
    assert (count_traces(normals, 3, modular=False) == [OVERFLOW]) == overflows
    assert count_in_chunks(normals) == plainly(normals)
    wider = np.array([*((*v, 0) for v in normals), (0, 0, 0, 1)])
    above = flats_above(wider, np.array([3]), chain_as_arrays([[[*range(5)]]]))
    assert len(above) == (0 if overflows else 4)


@pytest.mark.parametrize("reach", [2, 2**10, BOUND - 1, BOUND, PRIME**2, 2**70])
def test_machine_integers_agree_with_big_ones_across_the_overflow_bound(reach):
    random = Random(reach)
    points = [[0] * 4, *np.eye(4, dtype=int).tolist(), [reach] * 4, [reach, -reach, 1, 1]]
    points += [[random.randint(-r, r) for _ in range(4)] for r in [reach] * 8 + [1] * 5]
    rows = [(*point, 1) for point in points]
    expected = plainly(rows)
    assert count_in_chunks(chain_of(rows)[0], smallest=100) == expected
    assert shatter.count("halfspaces", points).count == expected


@pytest.mark.slow
def test_a_symmetric_set_that_overflows_is_counted_all_the_same():
    seeds = (1, 50_001, 0, 3), (70_003, 2, 9, 5), (7, 4, 60_007, 11)
    simplex = [(0, 0, 0, 0), *np.eye(4, dtype=int).tolist()]  # a basis that keeps entries small
    rows = [(*p, 1) for p in simplex + [p for seed in seeds for p in permutations(seed)]]
    assert by_flats(rows) is None
    expected = count_in_chunks(normals(rows))
    assert shatter.count("halfspaces", [row[:-1] for row in rows]).count == expected
    few = rows[:12] + rows[24:36]
    assert count_in_chunks(normals(few)) == plainly(few)


def test_a_determinant_that_is_a_multiple_of_the_prime_is_not_taken_for_zero():
    normals = [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 3 * PRIME), (2**40, 3, 5)]
    assert count_traces(normals, 3, modular=True)[0] < 6
    assert count_in_chunks(normals) == plainly(normals) == 22


def test_floats_in_general_position_give_covers_count():
    points = np.random.default_rng(0).standard_normal((45, 5))
    assert shatter.count("halfspaces", points).count == 2 * sum(comb(44, i) for i in range(6))


@pytest.mark.parametrize(
    "cls", ["margin_halfspaces(0.5)", "either_sign(ellipses)", "ellipses", "squares"]
)
def test_a_sweep_in_chunks_is_the_whole_sweep(cls, tmp_path):
    points = Random(0).sample([*combinations(range(7), 2)], 13)
    expected = len(shatter.count(cls, points, list=True).labelings)
    assert shatter.count(cls, points, checkpoint=tmp_path / "c").count == expected
    (chunks,) = json.loads((tmp_path / "c").read_text())["results"].values()
    assert sum(total for total, _ in chunks) == expected > chunks[0][0]


@pytest.mark.skipif(sys.platform != "linux", reason="uses the XDG folders")
@pytest.mark.slow
def test_a_compilation_is_announced_and_cached_and_needs_no_folder_to_write_in(tmp_path):
    """A file in place of a folder stops even root from writing there."""
    package = Path(shatter.__file__).parent
    shutil.copytree(package, tmp_path / "shatter", ignore=shutil.ignore_patterns("__pycache__"))
    for module in [*tmp_path.rglob("__init__.py")]:
        (blocked := module.parent / "__pycache__").write_text("")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("NUMBA", "PYTHONP"))}

    def compiles(cache):
        done = subprocess.run(
            [
                sys.executable,
                "-m",
                "shatter",
                "count",
                "halfplanes",
                "grid(4, 4)",
                "--list",
                "--json",
            ],
            env={**environment, "XDG_CACHE_HOME": str(cache)},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert json.loads(done.stdout)["count"] == 174, done.stderr
        return "compiling" in done.stderr

    assert [*map(compiles, (tmp_path / "cache", tmp_path / "cache", blocked))] == [
        True,
        False,
        True,
    ]
