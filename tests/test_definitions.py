"""One battery for every class: each short cut must agree with what follows from the tree.

The families come from `shatter classes`, so a new one is tested as soon as its module exists.
"""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from families import EVERY_CLASS, NAMES, built, families_among, sample
from hypothesis import given, settings
from hypothesis import strategies as st

import shatter
from shatter._classes import concept_of, read_problem
from shatter._dimensions import most_labelings
from shatter._formula import Formula, label
from shatter._oracles import general_oracle
from shatter._proofs import Realized
from shatter._search import Restarts, is_ordinal, recipe_for
from shatter._upper_bounds import PROVERS, upper_bound

WITH_NO_TREE = ("sines", "convex_sets", "unions_of_intervals()", "polynomials(dim=")
WITH_NO_TREE += ("leaves=9", "hidden=5")
WITH_A_TREE = [cls for cls in EVERY_CLASS if not any(name in cls for name in WITH_NO_TREE)]
few = settings(max_examples=settings().max_examples // 5)


def signs(labeling):
    return "".join("-+"[y] for y in labeling)


def by_the_tree(cls, points):
    concepts, exact = read_problem(cls, points)
    oracle = general_oracle(concepts.tree, exact)
    return {
        signs(labeling)
        for labeling in product((True, False), repeat=len(exact))
        if isinstance(oracle.realize(dict(enumerate(labeling))), Realized)
    }


@pytest.mark.parametrize("cls", ["monotone_functions(dim=2)", "boolean_functions(dim=2)"])
def test_a_tree_with_constant_parts_lists_its_labelings(cls):
    concepts, exact = read_problem(cls, "00 01 10 11")
    listed = general_oracle(concepts.tree, exact).labelings()
    assert len({*listed}) == shatter.count(cls, "00 01 10 11").count


def has_a_wider_tree(cls):
    """The tree of ellipsoids leaves their side condition out, and its oracle ignores a margin."""
    return "ellipsoids" in cls or "margin" in cls


@pytest.mark.parametrize("cls", WITH_A_TREE)
@few
@given(random=st.randoms(use_true_random=True))
def test_closed_forms_and_special_oracles_agree_with_the_general_oracle(cls, random):
    points = sample(cls, random, random.randint(3, 5))
    general, listed = by_the_tree(cls, points), shatter.count(cls, points, list=True).labelings
    assert set(listed) <= general if has_a_wider_tree(cls) else set(listed) == general
    assert shatter.count(cls, points).count == len(listed) == len(set(listed))
    assert bool(shatter.check(cls, points)) == (len(listed) == 2 ** len(points))


@pytest.mark.parametrize("cls", EVERY_CLASS)
@settings(max_examples=2)
@given(random=st.randoms(use_true_random=True))
def test_the_verifier_agrees_on_each_labeling_and_each_witness_is_a_concept(cls, random):
    points = sample(cls, random, 4)
    concepts, exact = read_problem(cls, points)
    listed = shatter.count(cls, points, list=True).labelings
    for labeling in product((True, False), repeat=len(points)):
        result = shatter.realize(cls, points, signs(labeling))
        assert bool(result) == (signs(labeling) in listed)
        if result or "sines" not in cls:  # which are refuted by going through a period
            assert shatter.verify(result.certificate)
        if result:
            concept = concept_of(concepts, result.witness)
            assert tuple(label(concept, point) for point in exact) == labeling


@pytest.mark.parametrize("cls", WITH_A_TREE)
def test_a_construction_is_shattered_and_no_prover_contradicts_it(cls):
    concepts = built(cls)
    known, bound = concepts.known(), upper_bound(concepts)
    examples = [points for size in range(1, bound.value + 2) if (points := known.example(size))]
    largest = max(map(len, examples), default=0)
    general = [found for prover in PROVERS for found in prover.bounds(concepts, upper_bound)]
    assert all(found.value >= largest for found in [bound, *general])
    if examples and known.bound and known.bound.evidence != "computed":
        assert known.bound.value == largest
    for points in [points for points in examples if len(points) <= 5][-1:]:
        typed = [[str(x) for x in point] for point in points]
        assert len(by_the_tree(cls, typed)) == 2 ** len(points)


@pytest.mark.parametrize("cls", EVERY_CLASS)
@few
@given(random=st.randoms(use_true_random=True))
def test_what_a_class_knows_of_its_labelings_is_true(cls, random):
    points, concepts = sample(cls, random, 5), built(cls)
    known, listed = concepts.known(), shatter.count(cls, points, list=True).labelings
    assert {signs([y] * len(points)) for y in known.constant_labels} <= set(listed)
    assert len(listed) <= most_labelings(concepts, len(points)).value
    if is_ordinal(concepts):
        # Cubing keeps the order on the line, and also within one turn of a circle.
        turn = 1 if concepts.domain.is_periodic else 0
        bent = [[(x % turn if turn else x) ** 3 for x in point] for point in points]
        assert set(shatter.count(cls, bent, list=True).labelings) == set(listed)


@pytest.mark.parametrize("cls", [cls for cls in WITH_A_TREE if recipe_for(built(cls), 4)])
def test_a_recipe_scores_points_in_general_position_as_the_general_oracle_counts_them(cls):
    random, axes = Random(cls), range(built(cls).dim)
    points = [[Fraction(random.randint(-20_000, 20_000), 8_191) for _ in axes] for _ in range(4)]
    concepts, exact = read_problem(cls, points)
    estimate = Restarts(concepts, recipe_for(concepts, 4), 4, 16).estimate
    assert estimate(exact) == len(by_the_tree(cls, points))


def test_the_battery_has_every_family_and_combinator():
    files = {"finite", "neighborhoods"}  # which test_finite.py holds to brute force
    assert families_among(EVERY_CLASS) | files == NAMES


def test_strips_have_nothing_but_their_definition():
    strips = built("strips")
    assert isinstance(strips.tree, Formula)
    assert (strips.known().bound, strips.known().example(3)) == (None, None)
    result = shatter.vc("strips", fresh=True)
    assert (result.lower, result.upper, result.lower_evidence) == (5, 5, "certificate")


@pytest.mark.parametrize(
    ("points", "labels", "reason"),
    [
        ("(0,0) (1,0) (2,0)", "+-+", "every strip that holds points 1 and 3 also holds point 2"),
        ("(0,0) (1,0) (2,0)", "-+-", "1 <= x <= 1"),
    ],
)
def test_a_strip_is_described_in_words_that_come_from_its_tree(points, labels, reason):
    assert shatter.realize("strips", points, labels).reason == reason
