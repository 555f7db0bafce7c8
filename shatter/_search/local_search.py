"""Moves points about so as to gain labelings, as `score` in score_kernels.py counts them.

Each labeling has a weight, and a move is kept if it does not add much to the weight of those that
are missing. A labeling that stays missing grows heavier until it is worth giving up others for. So
the search leaves a local optimum by itself, and there is no cooling schedule to fit to a class.
"""

from collections.abc import Sequence
from typing import NamedTuple, SupportsFloat

import numpy as np

from shatter._runtime.arrays import Floats, Integers
from shatter._runtime.budget import tick
from shatter._runtime.workers import awaited, kernel, workers
from shatter._search.recipes import Recipe
from shatter._search.score_kernels import Tables, U, score, tables_for

Grid = list[list[int]]

SPREAD, REACH = 1_000, 16_000  # of the first points, and of all; in steps of the grid
SHORTEST = -5  # a step is between 2 to this power and 1 times the distance to another point
LEAPS = 0.1  # the share of moves that go beside another point, or trade places with it
TEMPERATURE = 0.3
PERIOD, FADING = 100, 0.97  # every so many moves, weights fade, and the missing ones gain 1


class Walk(NamedTuple):
    """With `ordinal`, each axis of the grid holds an order of the points: 0, 1, 2, ..."""

    recipe: Recipe
    size: int
    ordinal: bool
    enough: int  # labelings


class Estimator:
    """The compiled score of one set at a time."""

    def __init__(self, walk: Walk) -> None:
        self.tables = tables_for(walk.recipe, walk.size)
        with workers() as pool:  # both kernels compile off the main thread
            _, grid = awaited(pool.submit(walked, walk, 0, 1, 1.0, None))
            awaited(pool.submit(self, grid))

    def __call__(self, points: Sequence[Sequence[SupportsFloat]]) -> int:
        tick()
        try:
            grid = np.array([[*map(float, point)] for point in points])
        except OverflowError:
            return 0
        return score(self.tables, grid, 1.0)


def walked(walk: Walk, seed: int, moves: int, unit: float, start: Grid | None) -> tuple[int, Grid]:
    """The best score on the way from `start`, or from random points, and its grid."""
    recipe, size, ordinal, enough = walk
    random, dim = np.random.default_rng(seed), recipe.dim
    if start is not None:
        grid = np.array(start, np.float64)
    elif ordinal:
        grid = random.random((size, dim)).argsort(0).argsort(0).astype(np.float64)
    else:
        grid = np.rint(random.normal(0, SPREAD, (size, dim)))
    point, axis = random.integers(size, size=moves), random.integers(dim, size=moves)
    other = (point + random.integers(1, max(2, size), moves)) % size
    choices = np.column_stack([point, other, axis, random.random(moves) < LEAPS])
    steps = random.normal(size=(moves, dim)) * 2 ** random.uniform(SHORTEST, 0, (moves, 1))
    allowances = random.exponential(TEMPERATURE, moves)
    grids, weights = np.array([grid, grid, grid]), np.ones((2, 1 << size))
    tables = tables_for(recipe, size)
    most = _make_moves(tables, grids, weights, choices, steps, allowances, unit, ordinal, enough)
    return most, grids[-1].astype(np.int64).tolist()


@kernel
def _make_moves(
    tables: Tables,
    grids: Floats,
    weights: Floats,
    choices: Integers,
    steps: Floats,
    allowances: Floats,
    unit: float,
    ordinal: bool,
    enough: int,
) -> int:
    """The grids are the current one, a trial, and the last of the best. Beneath the weights is a 1
    for each labeling that the current grid lacks.
    """
    found, weight, lacks = tables.labelings[-1], weights[0], weights[1]
    current, trial, best = grids[0], grids[1], grids[2]
    most, held = 0, -1.0  # the weight of the current grid's labelings
    for n in range(len(steps)):
        _copy(current, trial)
        if n and not _moved(trial, choices[n], steps[n], ordinal):
            continue
        count, total = score(tables, trial, unit), 0.0
        if count >= most:
            most = count
            _copy(trial, best)
            if count >= enough:
                break
        for k in range(count):
            total += weight[found[U(k)]]
        if total >= held - allowances[n]:
            held = total
            _copy(trial, current)
            lacks.fill(1)
            for k in range(count):
                lacks[found[U(k)]] = 0
        if n % PERIOD == PERIOD - 1:
            held = 0.0
            for k in range(len(weight)):
                weight[k] = 1 + (weight[k] - 1) * FADING + lacks[k]
                held += weight[k] * (1 - lacks[k])
    return most


@kernel
def _moved(grid: Floats, choice: Integers, step: Floats, ordinal: bool) -> bool:
    """Move one point with respect to another. Is it still within reach?

    Steps follow the distance between the two, because good sets have clusters at several scales.
    """
    i, other, axis, leap = choice[0], choice[1], choice[2], choice[3]
    if ordinal:
        old, new = grid[i, axis], grid[other, axis]
        for k in range(0 if leap else len(grid)):  # those in between make room
            if min(old, new) <= grid[k, axis] <= max(old, new):
                grid[k, axis] += 1 if new < old else -1
        if leap:
            grid[other, axis] = old
        grid[i, axis] = new
        return True
    distance, within = 1.0, True
    for j in range(len(step)):
        distance = max(distance, abs(grid[i, j] - grid[other, j]))
    for j in range(len(step)):
        grid[i, j] = grid[other if leap else i, j] + np.rint(step[j] * distance)
        within &= abs(grid[i, j]) <= REACH
    return within


@kernel
def _copy(source: Floats, target: Floats) -> None:
    """An assignment to a slice takes seconds to compile."""
    for i in range(source.shape[0]):
        for j in range(source.shape[1]):
            target[i, j] = source[i, j]
