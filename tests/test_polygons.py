"""Refutations for polygons, in which one side stands for all that are not yet used."""

from random import Random

import pytest

import shatter


@pytest.mark.parametrize("k", [3, 6, 9])
def test_the_proof_for_alternating_corners_grows_with_the_square_of_the_sides(k):
    result = shatter.check(f"polygons({k})", f"regular_polygon({2 * k + 2})")
    assert (result.verdict, result.evidence) == ("not shattered", "certificate")
    assert result.labeling in ("+-" * (k + 1), "-+" * (k + 1))
    assert len(result.certificate["proof"]) <= (k + 1) ** 2


@pytest.mark.parametrize("cls", ["triangles", "polygons(4)", "complement(polygons(4))"])
def test_the_cases_agree_with_the_listing_by_directions(cls):
    points, random = [(t, t * t) for t in range(-5, 5)], Random(0)
    listed = set(shatter.count(cls, points, list=True).labelings)
    others = sorted({f"{n:010b}".translate({48: "-", 49: "+"}) for n in range(1024)} - listed)
    for labels in random.sample(sorted(listed), 8) + random.sample(others, min(8, len(others))):
        result = shatter.realize(cls, points, labels)
        assert (bool(result), result.evidence) == (labels in listed, "certificate")
