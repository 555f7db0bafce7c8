"""Counts: the cubes, the margin sweep, and two threads against one.

The 9-cube takes minutes, and is counted only if the variable NINE_CUBE is set.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from hashlib import sha256
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from measures import command, cost, expect, row, seconds, table

import shatter

CUBES = {4: 1_882, 5: 94_572, 6: 15_028_134, 7: 8_378_070_864, 8: 17_561_539_552_946}
CUBES[9] = 144_130_531_453_121_108
MARGIN = "margin_halfspaces(0.525)"  # which realizes about half the labelings of these points
POINTS = np.random.default_rng(0).standard_normal((18, 18))
MORE_POINTS = np.random.default_rng(0).standard_normal((24, 6))  # too many to try every labeling
SAGE = """
import itertools, time, passagemath_polyhedra
from sage.geometry.hyperplane_arrangement.arrangement import HyperplaneArrangements
from sage.rings.rational_field import QQ
planes = [[0, 1, *corner] for corner in itertools.product((0, 1), repeat=4)]
arrangement, start = HyperplaneArrangements(QQ, tuple("abcde"))(planes), time.perf_counter()
print(arrangement.n_regions(), time.perf_counter() - start)
"""


def cube(n, jobs=None):
    found = shatter.count("halfspaces", f"boolean_cube({n})", jobs=jobs).count
    expect(found == CUBES[n], f"the {n}-cube")
    return found


def plain_cube(n, jobs):
    """The same hyperplanes from vectors of many lengths, among which no symmetry is found."""
    corners = enumerate(product((0, 1), repeat=n))
    points = [[x * (i if sum(p) > 1 else 1) for x in (*p, 1)] for i, p in corners]
    found = shatter.count("origin_halfspaces", points, jobs=jobs).count
    expect(found == CUBES[n], f"the {n}-cube")
    return found


def against_sage():
    """The cell that compares the 4-cube with SageMath."""
    peer = os.environ.get("SAGE_PYTHON", sys.executable)
    done = subprocess.run([peer, "-c", SAGE], capture_output=True, text=True)
    if done.returncode:
        return "not measured: SageMath is not installed"
    count, theirs = map(float, done.stdout.split())
    expect(count == CUBES[4], "SageMath's count")
    ratio = theirs / seconds(partial(cube, 4), 101)[0]
    return f"{ratio:,.0f} times SageMath"


def cube_command(n, labeling):
    time, megabytes, out = command("count", "halfspaces", f"boolean_cube({n})", "--json")
    expect(json.loads(out)["count"] == CUBES[n], f"the {n}-cube")
    row(f"the {n}-cube, as a command", f"{CUBES[n]:,}", cost(time, labeling, megabytes))


def margin_command(labeling):
    with TemporaryDirectory() as folder:
        np.save(path := Path(folder, "points.npy"), POINTS)
        runs = sorted(command("count", MARGIN, path, "--json") for _ in range(7))
    time, megabytes, out = runs[len(runs) // 2]
    expect(
        json.loads(out)["count"] == len(shatter.count(MARGIN, POINTS, list=True).labelings), MARGIN
    )
    ratio = 2**18 * labeling / time
    count = f"{json.loads(out)['count']:,} of 262,144"
    measured = f"{ratio:,.0f} times the baseline, and {megabytes:.0f} MB"
    row("the margin sweep, as a command", count, measured)


def hashing(jobs, data=bytes(50_000_000)):
    """Work that shares nothing, to show what a second core gives on this machine just now."""
    with ThreadPoolExecutor(jobs) as pool:
        return [*pool.map(lambda _: sha256(data).digest(), range(16))]


def two_threads(work, job, pairs=15):
    ratios = []
    for _ in range(pairs):
        (one, first), (two, second) = (seconds(partial(job, jobs=jobs)) for jobs in (1, 2))
        expect(first == second, work)
        ratios.append(one / two)
    row(work, f"{median(ratios):.2f}")


def main(labeling):
    margin = partial(shatter.count, "margin_halfspaces(0.05)", MORE_POINTS)
    cube(6), margin()  # which loads the kernels, and fills their cache
    table("Work", "Count", "Measured")
    row("half-spaces on the 4-cube", f"{CUBES[4]:,}", against_sage())
    for n, repeats in ((5, 5), (6, 5), (7, 5), (8, 1)):
        time, count = seconds(partial(cube, n), repeats)
        row(f"the {n}-cube", f"{count:,}", cost(time, labeling))
    for n in (7, 9) if os.environ.get("NINE_CUBE") else (7,):
        cube_command(n, labeling)
    margin_command(labeling)
    table("Work", "Speed-up from a second thread")
    two_threads("SHA-256, which shows what the machine gives", hashing)
    two_threads("the 6-cube", partial(cube, 6))
    two_threads("the 6-cube, with symmetry turned off", partial(plain_cube, 6))
    two_threads("the 8-cube", partial(cube, 8), pairs=5)
    two_threads("a margin sweep of 24 points", margin)
