"""shatter.testing, and classes written in Python."""

import math
from fractions import Fraction
from itertools import combinations
from random import Random

import brute
import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import shatter
from shatter import testing


def area(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def sets(position):
    return testing.point_sets(st.integers(2, 9), 2, position, bound=2, max_denominator=3)


@given(sets("general"))
def test_general_position_gives_covers_count(points):
    assert all(area(*three) for three in combinations(points, 3))
    assert shatter.count("halfplanes", points).count == len(points) ** 2 - len(points) + 2


@given(sets("collinear"))
def test_collinear_points(points):
    assert len(set(points)) == len(points)
    assert not any(area(*three) for three in combinations(points, 3))


@given(sets("cocircular"))
def test_discs_cut_cocircular_points_into_arcs(points):
    assert shatter.count("discs", points).count == len(points) ** 2 - len(points) + 2


@given(sets("repeated"))
def test_repeated_points(points):
    assert len(set(points)) < len(points)
    testing.assert_not_shatters("polynomials(5)", points)


@pytest.mark.parametrize("position", ["any", "general", "collinear", "cocircular", "repeated"])
def test_sets_shrink_to_small_integers(position):
    strategy = testing.point_sets(4, 3, position, bound=1000, max_denominator=9)
    options = settings(max_examples=100, derandomize=False, phases=[Phase.generate, Phase.shrink])
    points = find(strategy, lambda points: points[0][0] != 0, settings=options, random=Random(0))
    assert all(type(x) is int and abs(x) <= 8 for point in points for x in point)


@pytest.mark.parametrize(
    ("cls", "dim", "vc", "decide"), [row for row in brute.CLASSES if "margin" not in row[0]]
)
@settings(max_examples=settings().max_examples // 3)
@given(data=st.data())
def test_a_concept_gives_realizable_labels(cls, dim, vc, decide, data):
    concept = data.draw(testing.concepts(shatter.count(cls, [[0] * dim]).expression, bound=2))
    points = data.draw(testing.point_sets(5, dim, bound=3))
    assert decide(points, [concept(point) for point in points])


@given(testing.concepts("discs"), testing.point_sets(1), testing.labelings(3))
def test_a_concept_is_what_its_parameters_say(concept, points, labels):
    centre, radius = (
        map(Fraction, concept.parameters["centre"]),
        Fraction(concept.parameters["radius"]),
    )
    assert concept(points[0]) == (sum((x - c) ** 2 for x, c in zip(points[0], centre)) <= radius**2)
    assert shatter.realize("discs", "(0,0) (1,0) (0,1)", labels)


def test_assertions_pass_on_truths():
    testing.assert_shatters("intervals", [1, 2])
    testing.assert_not_shatters("intervals", [1, 2, 3])
    testing.assert_vc("rectangles", 4)
    testing.assert_vc("unions_of_intervals", math.inf)


@pytest.mark.parametrize(
    ("assertion", "message"),
    [
        (
            lambda: testing.assert_shatters("rays", [1, 2]),
            r"does not shatter 1, 2: \+- is impossible",
        ),
        (lambda: testing.assert_not_shatters("rays", [7]), "rays shatters 7"),
        (lambda: testing.assert_not_shatters("rays", [1, 2], timeout=0), "may or may not"),
        (
            lambda: testing.assert_vc("either_sign(discs)", 3),
            r"is not 3; it is 4: it shatters \(0, 0\)",
        ),
        (lambda: testing.assert_vc("rays", "inf"), "it is 1: Rays are nested"),
        (lambda: testing.assert_vc("rays", 1, timeout=0), "not proved"),
    ],
)
def test_assertions_fail_with_the_counterexample(assertion, message):
    with pytest.raises(AssertionError, match=message):
        assertion()


def test_the_falsifier_shrinks_a_counterexample():
    found = testing.falsify("rectangles", testing.point_sets(3, position="general"), shattered=True)
    assert found
    assert not shatter.check("rectangles", found.counterexample)
    assert max(abs(x) for point in found.counterexample for x in point) <= 2
    assert "shatters" in str(testing.falsify("either_sign(discs)", 4, shattered=False))


def test_the_falsifier_stays_inside_the_domain():
    assert testing.falsify("margin_halfspaces(0.3, dim=2, radius=1)", 3, shattered=False)


@pytest.mark.parametrize(
    "call",
    [
        lambda: testing.point_sets(0),
        lambda: testing.point_sets(3, 1, "cocircular"),
        lambda: testing.point_sets(3, position="convex"),
        lambda: testing.concepts("margin_halfspaces(1, 2)"),
        lambda: testing.falsify("rays", 1, shattered=True, tries=0),
        lambda: testing.assert_conforms("discs"),
    ],
)
def test_bad_arguments_raise_our_own_error(call):
    with pytest.raises(shatter.InvalidInput):
        call()


def test_the_falsifier_says_that_finding_nothing_proves_nothing():
    nothing = testing.falsify("discs", 4, shattered=False, tries=20)
    assert nothing.counterexample is None
    with pytest.raises(shatter.Undecided, match="proves nothing"):
        bool(nothing)


class Quadrants:
    """x <= a and y <= b."""

    dim = 2

    def contains(self, concept, point):
        return concept is not None and all(x <= a for x, a in zip(point, concept))

    def realize(self, points, labels):
        inside = [point for point, label in zip(points, labels) if label]
        corner = tuple(map(max, zip(*inside))) or None
        if [self.contains(corner, point) for point in points] == list(labels):
            return shatter.Realized(corner)
        return shatter.Impossible("the tightest quadrant holds a negative point")


class Careless(Quadrants):
    def realize(self, points, labels):
        return shatter.Realized(max(points))


class Timid(Quadrants):
    def realize(self, points, labels):
        return super().realize(points, labels) if any(labels) else shatter.Impossible()


class Gloomy(Quadrants):
    def realize(self, points, labels):
        return shatter.Impossible()


class Unsure(Quadrants):
    def realize(self, points, labels):
        return super().realize(points, labels) if any(labels) else shatter.Unknown()


def test_a_python_class_is_never_marked_certificate():
    yes, no = shatter.check(Quadrants(), "(0,1) (1,0)"), shatter.check(Quadrants(), "(0,0) (1,1)")
    assert (yes.verdict, yes.evidence, yes.certificate) == ("shattered", "computed", None)
    assert (no.labeling, no.evidence, no.definition) == ("-+", "computed", "x <= a and y <= b.")
    assert shatter.realize(Quadrants(), "(0,1) (1,0)", "+-").evidence == "computed"
    assert shatter.count(Quadrants(), "grid(4,4)").count == 17
    bounds = shatter.vc(Quadrants())
    assert (bounds.lower, bounds.lower_evidence, bounds.upper) == (2, "computed", None)


def test_a_python_class_cannot_pass_off_a_wrong_witness_or_a_doubt():
    with pytest.raises(shatter.InvalidInput, match="wrong label"):
        shatter.check(Careless(), "(0,0) (1,1)")
    assert shatter.check(Unsure(), "(0,1) (1,0)").verdict == "unknown"
    assert shatter.check(Unsure(), "(0,0) (1,1)").verdict == "not shattered"
    assert shatter.count(Unsure(), "(0,1) (1,0)").count is None


def test_conformance():
    corners = st.tuples(st.integers(-3, 3), st.integers(-3, 3))
    testing.assert_conforms(Quadrants(), corners, tries=30)
    testing.assert_conforms(Unsure(), tries=10)
    with pytest.raises(AssertionError, match=r"for - on \(0, 0\), realize returns"):
        testing.assert_conforms(Careless())
    with pytest.raises(AssertionError, match="no concept for any labeling"):
        testing.assert_conforms(Gloomy())
    with pytest.raises(AssertionError, match=r"calls - on .* impossible, but"):
        testing.assert_conforms(Timid(), corners)


@pytest.mark.parametrize(
    ("cls", "points"),
    [
        ([[0, 1, 1], [1, 0, 1], [0, 0, 0]], ["0", 1, ["2"]]),
        ("union(parities(2), conjunctions)", [(0, 0), (0, 1), (1, 0), (1, 1)]),
        ("torus_boxes(2)", [(0.1, 0.2), (1.5, 0.9), (0.7, "sqrt(2)")]),
        ("sines", [1, 2, 3, 4]),
        ("triangles", [(0, 0), (2, 0), (1, 0), (1, 1)]),
    ],
)
@settings(max_examples=settings().max_examples // 3)
@given(data=st.data())
def test_concepts_of_classes_with_a_domain_of_their_own(cls, points, data):
    concept = data.draw(testing.concepts(cls, bound=2))
    assert shatter.realize(cls, points, [concept(point) for point in points])


def test_the_falsifier_keeps_to_a_finite_domain():
    assert testing.falsify([[0, 0], [0, 1], [1, 0], [1, 1]], 2, shattered=False).counterexample
    assert testing.falsify("parities(9)", 1, shattered=True).counterexample == [(0,) * 9]
