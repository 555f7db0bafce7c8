"""Small jobs, large sets and dimensions."""

import json
from fractions import Fraction
from functools import partial
from itertools import product
from math import pi, tan
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np
from measures import command, cost, expect, python, row, seconds, table

import shatter

DIMENSIONS = Path(__file__).parents[1] / "tests" / "cases" / "dimensions.json"
SMALL = {
    "halfplanes": (3, 2),
    "discs": (3, 2),
    "rectangles": (4, 2),
    "ellipses": (5, 2),
    "intervals": (2, 1),
}
FIGURES = ("halfplanes", "discs", "ellipses", "rectangles", "triangles")
LARGE = [
    *(f"{name}(dim=30)" for name in ("halfspaces", "balls", "boxes", "stumps", "ellipsoids")),
    "polynomials(degree=2, dim=30)",
    "either_sign(balls(dim=30))",
    "either_sign(unions_of_intervals(k=30))",
    "margin_halfspaces(margin=0.258, radius=1, dim=30)",
    "margin_halfspaces(margin=0.2678, radius=1, dim=30)",
]


def cold_start():
    """The two commands take turns, so that a change in the machine's load touches both."""
    ours = ["check", "halfplanes", "(0,0) (1,0) (0,1)"]
    ratio = median(command(*ours)[0] / python("-c", "import cvxpy")[0] for _ in range(11))
    row("cold `check halfplanes`, 3 points", f"{ratio:.2f} of `import cvxpy`")


def small_sets(labeling):
    random, ratios = np.random.default_rng(0), []
    for (cls, (vc, dim)), extra in product(SMALL.items(), (0, 1)):
        sets = random.standard_normal((200, vc + extra, dim))
        total, results = seconds(
            lambda c=cls, s=sets: [shatter.check(c, points) for points in s], 3
        )
        expect({result.evidence for result in results} == {"certificate"}, cls)
        ratios.append(2 ** (vc + extra) * labeling / (total / len(sets)))
    mean = geometric_mean(ratios)
    measured = f"{mean:.0f} times the baseline ({min(ratios):.0f} to {max(ratios):.0f})"
    row("`check`, random sets of VC and VC+1 points", measured)


def large_set(labeling):
    random = np.random.default_rng(0)
    kinds = {"points": [random.standard_normal((200, 199))]}
    kinds["integer points"] = [random.integers(-n, n + 1, (200, 199)) for n in (1, 9, 1000, 10**6)]
    for name, sets in kinds.items():
        times, results = zip(*(seconds(partial(shatter.check, "halfspaces", s)) for s in sets))
        expect(all(result and result.evidence == "certificate" for result in results), name)
        row(f"`check halfspaces`, 200 {name} in dimension 199", cost(max(times), labeling))


def near_regular(n):
    """Rational points of the unit circle, near the corners of a regular polygon."""
    halves = (Fraction(tan(pi * j / n)).limit_denominator(10**4) for j in range(n) if 2 * j != n)
    corners = [f"({(1 - t * t) / (1 + t * t)}, {2 * t / (1 + t * t)})" for t in halves]
    corners[n // 2 : n // 2] = ["(-1, 0)"] * (n % 2 == 0)
    return " ".join(corners)


def irrational_points():
    for name in "check", "count":
        ratios = {}
        for cls, n in product(FIGURES, (5, 7, 12)):
            ask = partial(getattr(shatter, name), cls, jobs=1)
            sets = f"regular_polygon({n})", near_regular(n)
            pairs = [[seconds(partial(ask, points))[0] for points in sets] for _ in range(5)]
            ratios[f"`{cls}` on {n}"] = median(exact / rational for exact, rational in pairs)
        worst = max(ratios, key=ratios.get)
        measured = f"{geometric_mean(ratios.values()):.1f} times as long"
        measured += f" (at most {ratios[worst]:.1f}, for {worst})"
        row(f"`{name}` on regular polygons, against rational points", measured)


def refusals(labeling):
    union = lifted = "rays"
    for _ in range(6):
        union, lifted = f"union({union}, k=100)", f'lifted({lifted}, "x^100")'
    certificate = {**shatter.check("rays", "3").certificate, "class": lifted}
    jobs = [partial(shatter.check, cls, "2, 3") for cls in (union, lifted)]

    def refused(job):
        try:
            job()
        except shatter.InvalidInput:
            return True
        return False

    jobs.append(partial(shatter.verify, certificate))
    times, outcomes = zip(*(seconds(partial(refused, job)) for job in jobs))
    expect(all(outcomes), "a refusal")
    row(
        "refusing six nested `union` or `lifted`, in `check` or `verify`",
        cost(max(times), labeling),
    )


def dimensions(labeling):
    cases = json.loads(DIMENSIONS.read_text("utf-8"))
    core, more = ([case["class"] for case in cases if case["core"] == y] for y in (True, False))
    for name, classes in (("core", core), ("large", LARGE), ("further", more)):
        times = {}
        for cls in classes:
            times[cls], result = seconds(lambda cls=cls: shatter.vc(cls, fresh=True))
            expect(result.lower == result.upper, cls)
        slowest = max(times, key=times.get)
        work = f"`vc`, slowest of {len(classes)} {name} classes: `{slowest}`"
        row(work, cost(times[slowest], labeling))


def main(labeling):
    table("Work", "Measured")
    cold_start()
    small_sets(labeling)
    large_set(labeling)
    irrational_points()
    refusals(labeling)
    dimensions(labeling)
