"""The compiled score of inequalities that share one parameter, such as a rectangle's angle."""

from random import Random

import pytest
from test_search import drawn, estimator

import shatter
from shatter._classes import read_problem
from shatter._search import Restarts, recipe_for


@pytest.mark.parametrize(("reach", "unit"), [(1, 1), (2, 1), (3, 7), (20_000, 8_191)])
def test_rotated_rectangles_are_scored_exactly_despite_ties(reach, unit):
    """Small grids have equal points, three on a line, and pairs at a right angle."""
    random = Random(reach)
    for size in [*range(1, 10)] * 3:
        points = drawn(random, 2, size, reach, unit)
        expected = shatter.count("rotated_rectangles", points).count
        assert estimator("rotated_rectangles", points) == expected


@pytest.mark.parametrize(
    "text",
    [
        "a <= x + t*y < b",
        "y + t*x^2 < a or x - t > 2*b or t*y + c > 0",
        "a <= t*x <= b and y >= c",
        "x + t*y >= a and x*t*y <= b or y > c",
        "x + t*y >= a*x^2 and y - t*x >= b",  # a is no threshold
        "x + t*y >= a and y - t*x >= a",  # nor here
        "x + t*y >= a and y >= t*x",  # the second has none
    ],
)
def test_a_formula_with_one_shared_parameter_is_scored_by_its_count(text):
    cls, points = f'formula("{text}")', drawn(Random(text), 2, 6, 20_000, 8_191)
    assert estimator(cls, points) == shatter.count(cls, points).count


def test_unions_of_rotated_rectangles_are_compiled():
    cls, points = "union(rotated_rectangles, k=2)", drawn(Random(0), 2, 10, 4, 1)
    assert estimator(cls, points) == shatter.count(cls, points).count < 2**10
    assert recipe_for(read_problem(cls, points)[0], 16) is not None


def test_the_search_finds_far_more_labelings_than_a_regular_octagon_has():
    cls = read_problem("rotated_rectangles", "(0,0)")[0]
    search = Restarts(cls, recipe_for(cls, 8), 8, enough=240)
    found = next(f for f in search.improving(0, patience=3_000) if f.estimate >= 240)
    assert shatter.count("rotated_rectangles", found.points).count == found.estimate
