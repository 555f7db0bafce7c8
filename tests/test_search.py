"""The compiled search: its scores against exact counts, and what it finds against the verifier."""

import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import count
from math import comb
from random import Random
from unittest import mock

import pytest
from families import built

import shatter
from shatter._classes import read_problem
from shatter._search import Restarts, recipe_for

# With a dimension and a number of points that leaves some labelings out.
COMPILED = [
    ("halfplanes", 2, 6),
    ("halfspaces", 5, 3),  # more parameters than points
    ("discs", 2, 6),
    ("boxes", 3, 9),
    ("stumps", 3, 6),
    ("either_sign(origin_discs)", 2, 5),
    ("polynomials(degree=3)", 1, 7),
    ("unions_of_intervals(k=2)", 1, 7),
    ("torus_boxes", 3, 9),
    ("squares", 2, 5),
    ("annuli", 2, 6),
    ("rotated_rectangles", 2, 5),
    ("triangles", 2, 4),
    ("union(discs, k=2)", 2, 7),
    ("union(rectangles, k=3)", 2, 11),
    ("union(rectangles, halfplanes, origin_discs)", 2, 8),
    ("intersection(origin_halfspaces, k=2)", 2, 6),
    ("intersection(one_of(discs, rectangles), complement(halfplanes))", 2, 7),
    ('lifted(discs, "abs(x) - y, min(x*y, 3, sqrt(2)*x)")', 2, 6),
    ('lifted(arcs, "x + y/3")', 2, 6),
    ('formula("a <= x <= a+1 or x >= a+2")', 1, 6),
    ('formula("w1*x + w2*y + b > 0", where="b > 0")', 2, 6),
    ('formula("x >= a and y >= b or x + y < c", where="a <= b or a >= 1")', 2, 6),
    ('formula("abs(x - a) + abs(y - b) <= r")', 2, 4),
    ('formula("(x >= a xor y >= b) and x*y > -1")', 2, 6),
]


def estimator(text, points):
    cls, exact = read_problem(text, points)
    size = len(exact)
    return Restarts(cls, recipe_for(cls, size), size, 2**size).estimate(exact)


def drawn(random, dim, size, reach, unit):
    return [[f"{random.randint(-reach, reach)}/{unit}" for _ in range(dim)] for _ in range(size)]


@pytest.mark.parametrize(("cls", "dim", "size"), COMPILED)
def test_a_score_is_the_count_in_general_position_and_never_more(cls, dim, size):
    random = Random(cls)
    generic, tied = drawn(random, dim, size, 20_000, 8_191), drawn(random, dim, size, 3, 4)
    assert estimator(cls, generic) == shatter.count(cls, generic).count
    assert 0 < estimator(cls, tied) <= shatter.count(cls, tied).count


@pytest.mark.parametrize("cls", ["halfplanes", "discs", "rectangles", "union(halfplanes, k=2)"])
def test_points_on_lines_and_circles_cost_an_open_class_nothing(cls):
    assert estimator(cls, "grid(3, 3)") == shatter.count(cls, "grid(3, 3)").count


@pytest.mark.parametrize("radius", ["r", "r^2"])
def test_a_free_radius_makes_a_circle_linear(radius):
    points = drawn(Random(0), 2, 7, 1_000, 1)
    found = estimator(f'formula("(x - a)^2 + (y - b)^2 <= {radius}")', points)
    assert found == sum(comb(7, n) for n in range(4))


@pytest.mark.parametrize(
    "cls",
    [
        "ellipses",
        "union(discs, convex_sets)",
        "union(conjunctions, parities)",
        "polygons(k=6)",
        'formula("(x - a)^2 + (y - b)^2 <= 1")',
        'formula("x = a or y >= b")',
        'formula("x*a >= 10^400 * y")',
    ],
)
def test_what_cannot_be_compiled_is_left_to_exact_counts(cls):
    assert recipe_for(read_problem(cls, "(0,1)")[0], 8) is None


@pytest.mark.parametrize("k", [31, 32, 33, 64])
def test_unions_are_exact_on_both_sides_of_the_word_size(k):
    """The one labeling comes about in 2^k ways, which from k = 32 on is 0 in a word."""
    assert estimator(f'union(formula("x >= 0"){", rays" * k})', "1") == 1


def test_a_point_set_too_large_for_floats_scores_nothing():
    assert estimator("halfplanes", "(0,0) (1,1e400)") == 0


@contextmanager
def chunks_run_by(worker):
    """Chunks are the partials that go to threads. Gives the list of those that did."""
    submit, chunks = ThreadPoolExecutor.submit, []

    def handing_over(pool, work, *arguments):
        if not isinstance(work, partial):
            return submit(pool, work, *arguments)
        chunks.append(work)
        return submit(pool, worker, work)

    with mock.patch.object(ThreadPoolExecutor, "submit", handing_over):
        yield chunks


def elsewhere(chunk):
    return json.loads(json.dumps(pickle.loads(pickle.dumps(chunk))()))


def test_a_chunk_is_plain_data_and_gives_the_same_anywhere(tmp_path):
    def rounds(seed, jobs):
        """The results of the chunks, by the name of their round."""
        options = {"seed": seed, "jobs": jobs, "checkpoint": (path := tmp_path / "checkpoint")}
        result = shatter.vc("union(rectangles, k=2)", at_least=10, fresh=True, **options)
        assert (result.lower, result.lower_evidence) == (10, "certificate")
        assert all(len(x) <= 6 for point in result.points for x in point)
        results = json.loads(path.read_text())["results"]
        path.unlink()
        return results

    alone, reseeded = rounds(1, jobs=1), rounds(2, jobs=1)
    assert alone == rounds(1, jobs=3)
    assert [*alone.values()] != [*reseeded.values()]
    with chunks_run_by(elsewhere) as chunks:
        assert alone == rounds(1, jobs=1)
    assert chunks
    assert len(alone) > 1 and alone.keys().isdisjoint(reseeded)


@pytest.mark.parametrize(
    ("cls", "size"),
    [
        ("union(discs, k=2)", 8),
        ("union(rectangles, k=2)", 10),
        ("intersection(halfspaces(3), k=2)", 8),
        ("torus_boxes(3)", 9),
        ('formula("a <= x <= a + 1/20 or x >= a + 1/10")', 3),
    ],
)
def test_the_search_finds_certified_sets_with_short_coordinates(cls, size):
    search = Restarts(built(cls), recipe_for(built(cls), size), size, 2**size)
    found = next(f for f in search.improving(size, patience=3_000) if f.estimate == 2**size)
    result = shatter.check(cls, [[*map(str, point)] for point in search.tidied(found)])
    assert (result.verdict, result.evidence) == ("shattered", "certificate")
    assert len(result.points) == size
    assert all(len(x) <= 6 for point in result.points for x in point)


@pytest.mark.slow
def test_a_score_that_is_too_high_changes_no_answer():
    """The catalog has 11 points, and every walk claims all the labelings of 12."""
    cls = "torus_boxes(dim=3)"
    estimator(cls, "(0,0,0) (0.5,0.5,0.5)")  # which loads the kernels

    def boastful(chunk):
        return found if isinstance(found := chunk(), dict) else (2**12, found[1])

    with chunks_run_by(boastful) as chunks:
        result = shatter.vc(cls, at_least=12, timeout=8)
    assert chunks
    assert result.lower == 11
    assert result.nearest_miss["count"] == shatter.count(cls, result.nearest_miss["points"]).count


def test_growth_turns_to_the_kernel_when_exact_counts_are_too_slow():
    """Exact counts look at the clock all the time, and here each look takes 4 ms."""
    turned = 'formula("a <= x + y <= b and c <= x - y <= d")'  # for which no orders are tried
    best = shatter.growth("rectangles", 6).rows[-1].upper  # of every order
    clock = count(step=0.004).__next__
    with mock.patch("time.monotonic", clock), chunks_run_by(elsewhere) as chunks:
        row = shatter.growth(turned, 6).rows[-1]
    assert chunks
    assert row.lower == shatter.count(turned, row.points).count == best


def test_small_searches_load_no_kernel():
    program = (
        "import sys, shatter;"
        "assert shatter.vc('either_sign(boxes(3))', at_least=7, fresh=True);"
        "assert shatter.vc('formula(\"abs(x-a) + abs(y-b) <= r\")', fresh=True).upper == 3;"
        "assert shatter.vc('union(discs, k=2)', at_least=8);"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
