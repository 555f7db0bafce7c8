"""A deadline may fall at any moment of any job. The answer is then undecided, and never wrong.

The clock is made to jump at its n-th reading. SHATTER_EXAMPLES=3000 tries many more moments.
"""

import json
import os
import time
from functools import partial
from random import Random

import pytest

import shatter
from shatter._runtime import time_left

TIMEOUT = 50
MOMENTS = int(os.environ.get("SHATTER_EXAMPLES", "30")) // 10
XOR = "(0,0) (1,1) (1,0) (0,1)"
ROWS = [[x, y] for x in range(5) for y in range(5)]


class Clock:
    """It jumps to the deadline of the whole job, or only to that of the step that is running."""

    def __init__(self, moment, ends_job):
        self.moment, self.ends_job = moment, ends_job
        self.readings, self.ahead = 0, 0.0

    def __call__(self):
        self.readings += 1
        if self.readings == self.moment:
            self.ahead = TIMEOUT if self.ends_job else max(0, min(time_left(), TIMEOUT))
        return time.perf_counter() + self.ahead


def cut_short(job, most=MOMENTS):
    """The whole result, and the results at moments all through the job."""

    def at(moment, ends_job):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("time.monotonic", clock := Clock(moment, ends_job))
            return job(timeout=TIMEOUT), clock.readings

    at(0, False)  # which fills the caches
    whole, readings = at(0, False)
    random, share = Random(0), max(1, readings / most)
    moments = {1 + int((n + random.random()) * share) for n in range(min(most, readings))}
    results = [at(moment, ends)[0] for moment in sorted({2, *moments}) for ends in (True, False)]
    assert comparable(at(0, False)[0]) == comparable(whole)  # nothing half-made was kept
    assert not any(result._is_blank for result in results)  # each job met its deadline itself
    return whole, results


def comparable(result):
    """A search may find other points, since its steps are timed."""
    found = json.loads(json.dumps(result.to_dict()))
    for part in (found, *found.get("rows", ())):
        part.pop("points", None)
    return found


def is_undecided(result):
    try:
        bool(result)
    except shatter.Undecided:
        return True
    return False


def agrees(part, whole, *keys):
    return all(getattr(part, key) in (None, "unknown", "open", getattr(whole, key)) for key in keys)


@pytest.mark.parametrize(
    ("job", "keys"),
    [
        (partial(shatter.check, "halfplanes", XOR), ["verdict"]),
        (partial(shatter.check, "ellipses", "regular_polygon(5)"), ["verdict"]),
        (partial(shatter.check, "union(discs, k=2)", XOR), ["verdict"]),
        (partial(shatter.realize, "squares", XOR, "++--"), ["verdict"]),
        (partial(shatter.realize, "sines", "1, 2, 3", "+-+"), ["verdict"]),
        (partial(shatter.count, "halfspaces", "boolean_cube(3)"), ["count"]),
        (partial(shatter.count, "discs", XOR, list=True), ["count"]),
        (partial(shatter.measure, "intervals", "1, 2, 3"), ["count", "vc", "teaching"]),
        (partial(shatter.bound, "sauer", cls="rectangles", samples=6), ["value"]),
        (partial(shatter.srm, ROWS, [x > y for x, y in ROWS], max_degree=1, folds=2), ["choice"]),
        (lambda timeout: shatter.verify(CERTIFICATE, timeout=timeout), ["valid"]),
    ],
)
def test_an_answer_is_right_or_undecided(job, keys):
    whole, results = cut_short(job)
    assert not is_undecided(whole) and any(map(is_undecided, results))
    for result in results:
        assert agrees(result, whole, *keys)
        assert is_undecided(result) or bool(result) == bool(whole)


CERTIFICATE = shatter.vc("discs").certificate


@pytest.mark.parametrize(
    ("cls", "dimension"),
    [
        ("halfplanes", 3),
        ("union(intervals, k=2)", 4),
        ("either_sign(rays)", 2),
        ([[0, 0, 1], [0, 1, 0], [1, 0, 0], [1, 1, 0]], 2),
        ("convex_sets", "inf"),
    ],
)
def test_bounds_on_a_dimension_hold_and_keep_their_certificate(cls, dimension):
    whole, results = cut_short(partial(shatter.vc, cls, at_least=4 if dimension == "inf" else None))
    assert whole.lower == dimension and any(map(is_undecided, results))
    for result in results:
        assert float(result.lower) <= float(dimension) <= float(result.upper or "inf")
        assert is_undecided(result) == bool(result.reason)
        if result.points:
            assert result.certificate["lower"] == len(result.points)
            assert shatter.verify(result.certificate)


@pytest.mark.parametrize(
    ("cls", "counts"),
    [
        ("halfplanes", [2, 4, 8, 14, 22]),
        ("triangles", [2, 4, 8]),
        ("either_sign(rays)", [2, 4, 6, 8]),
        ("conjunctions(2)", [2, 4, 7, 10]),
    ],
)
def test_every_row_of_a_growth_function_has_bounds_that_hold(cls, counts):
    most = 200 if cls == "halfplanes" else MOMENTS  # which is quick enough for every moment
    whole, results = cut_short(partial(shatter.growth, cls, len(counts)), most)
    assert [row.lower for row in whole.rows] == counts and any(map(is_undecided, results))
    for result in results:
        assert len(result.rows) == len(counts)
        assert all(row.lower <= count <= row.upper for row, count in zip(result.rows, counts))
        assert agrees(result, whole, "break_point")


def test_a_claim_is_decided_rightly_or_left_open(tmp_path):
    (path := tmp_path / "claims.toml").write_text(
        f"""claim = [
            {{id = "a", class = "halfplanes", points = "{XOR}", shattered = false, count = 14}},
            {{id = "b", class = "discs", vc = 4, expect = "refuted"}},
            {{id = "c", class = "intervals", at_least = 2, at_most = 2}},
        ]"""
    )
    whole, results = cut_short(partial(shatter.check, path))
    assert whole and any(map(is_undecided, results))
    for result in results:
        assert len(result.claims) == 3
        assert all(map(agrees, result.claims, whole.claims, ["verdict"] * 3))


PLANE = f'class = "halfplanes"\npoints = "{XOR}"'
LINE = 'class = "intervals"\npoints = "1, 2, 3"'


@pytest.mark.parametrize(
    ("kind", "keys", "answers"),
    [
        ("vc-dimension", 'class = "halfspaces"\nrange = [1, 2]', ["d + 1", "d + 2"]),
        ("break-point", 'class = "intervals"', ["3", "2"]),
        ("growth", 'class = "intervals"\nrange = [1, 4]', ["m(m + 1)/2 + 1", "2^m"]),
        ("growth", 'class = "halfplanes"\nm = 4', ["14", "16"]),
        ("is-shattered", f"{PLANE}\nvary = true", ["no", "yes"]),
        ("shattered-set", 'class = "intervals"\nsize = 3', ["none", "1, 2, 3"]),
        ("impossible-labeling", PLANE, ["++--", "+---", "none"]),
        ("hypothesis", f'{LINE}\nlabels = "-++"', ["2 <= x <= 3", "a = 1, b = 3", "none"]),
        ("shattering-proof", 'class = "rays"\nsize = 1', ["1; +: x >= 0; -: x >= 2", "none"]),
        ("littlestone", LINE, ["2", "3"]),
        ("teaching", LINE, ["3", "1"]),
        ("rademacher", LINE, ["11/12", "1/2"]),
        ("sample-size", 'bound = "sauer"\nclass = "discs"\nsamples = 5', ["26", "32"]),
        ("choice", 'asks = "vc-dimension"\nclass = "discs"\noptions = ["3", "4"]', ["A", "B"]),
    ],
)
def test_a_student_gets_the_right_marks_or_a_review(kind, keys, answers, tmp_path):
    (path := tmp_path / "e.toml").write_text(f'[[exercise]]\nid = "q"\nkind = "{kind}"\n{keys}')
    rows = [f's{n},"{answer}"' for n, answer in enumerate(answers)]
    (table := tmp_path / "s.csv").write_text("\n".join(["student,q", *rows]))
    whole, results = cut_short(partial(shatter.grade, path, table))
    truths = [student.answers["q"].status for student in whole.students]
    assert truths[:2] == ["correct", "wrong"]
    for result in results:
        for student, truth in zip(result.students, truths):
            assert student.answers["q"].status in (truth, "needs review")
            assert "fault" not in student.answers["q"].feedback

    whole, results = cut_short(partial(shatter.grade, path))
    assert whole.exercises[0].solution
    for result in results:
        assert agrees(result.exercises[0], whole.exercises[0], "solution")
