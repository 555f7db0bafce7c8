"""Linear feasibility and hull distance: exact answers, with a float head start on large inputs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from shatter._exact.cones import project, project_on_rows
from shatter._exact.linear import Rows, dependencies
from shatter._exact.matrices import column, matrix
from shatter._exact.numbers import (
    ONE,
    ZERO,
    Points,
    Q,
    Vector,
    all_rational,
    as_float,
    dot,
    largest,
    minus,
    nearly,
)
from shatter._exact.rounding import magnitude, primitive

if TYPE_CHECKING:
    from shatter._runtime.arrays import Floats

WORTH_FLOATS = 20_000  # rows * columns^2; below this, importing scipy costs more than it saves
SAMPLED_ROWS = 25  # for each column
ROUNDED_BITS = 40
CONSTANT_WEIGHT = 30  # makes a constant term nearly free beside coordinates of size 1


def likely_weights(generators: "Sequence[Sequence[float]] | Floats") -> Sequence[float]:
    """About the weights of the point of the cone that is nearest to (0, ..., 0, 1)."""
    import numpy as np
    from scipy.optimize import nnls

    columns = np.array(generators).T
    target = np.eye(1, len(columns), len(columns) - 1)[0]
    try:
        return list(nnls(columns, target, maxiter=20 * len(columns) + 100)[0])
    except (RuntimeError, ValueError):
        return []


def solve_or_refute(rows: Rows, strict: Sequence[bool]) -> list[Q] | dict[int, Q]:
    """Motzkin's alternative for the system row . x >= 0, or > 0 where strict.

    Returns a solution as a list, or as a dict the positive weights that add the rows, a strict
    one among them, up to zero. No proper part of those rows is infeasible.

    >>> solve_or_refute([[Q(1)], [Q(-2)]], [False, True])
    {0: 2, 1: 1}
    """
    # Noisy data contradicts itself within a small part, and a refutation needs no other rows.
    if (step := len(rows) // (SAMPLED_ROWS * len(rows[0]) + 100)) >= 4:
        part = solve_or_refute(rows[::step], strict[::step])
        if isinstance(part, dict):
            return {i * step: weight for i, weight in part.items()}
    if not all_rational(rows) and (answer := _from_rounded(rows, strict)) is not None:
        return answer
    scales = [1 / magnitude(largest(row)) for row in rows]
    generators = [
        [*(x * scale for x in row), ONE if flag else ZERO]
        for row, scale, flag in zip(rows, scales, strict)
    ]
    start = []
    if len(rows) * len(rows[0]) ** 2 >= WORTH_FLOATS:
        rough = float if all_rational(generators) else as_float  # flint's own is much faster
        guess = likely_weights([[*map(rough, row)] for row in generators])
        start = [i for i, weight in enumerate(guess) if weight > 0]
    found = project_on_rows([ZERO] * len(rows[0]) + [ONE], generators, start)
    if any(found.residual):
        return [-x for x in found.residual[:-1]]
    used = sorted(found.weights)
    return dict(zip(used, primitive([found.weights[i] * scales[i] for i in used])))


def _from_rounded(rows: Rows, strict: Sequence[bool]) -> list[Q] | dict[int, Q] | None:
    """What rounded rows suggest for irrational ones, if it passes an exact test."""
    rough = [[nearly(x, ROUNDED_BITS) for x in row] for row in rows]
    found = solve_or_refute(rough, strict)
    if isinstance(found, dict):
        suspects = [*found]
    else:
        exact = (dot(row, found) for row in rows)
        if all(x > 0 if flag else x >= 0 for x, flag in zip(exact, strict)):
            return found
        # Rounding has opened a gap. The rows that leave the least room are the ones that close it.
        room = [dot(row, found) / magnitude(largest(row)) for row in rough]
        least = min((x for x, flag in zip(room, strict) if flag), default=ZERO)
        suspects = [i for i, x in enumerate(room) if x <= least]
    for weights in dependencies([rows[i] for i in suspects]):
        used = {i: w for i, w in zip(suspects, weights) if w}
        if min(used.values()) > 0 and any(strict[i] for i in used):
            return used
    return None


def closest_points(
    points: Points, positive: Sequence[int], negative: Sequence[int]
) -> tuple[dict[int, Q], Vector]:
    """The closest points p and q of two convex hulls: their weights (negated for q), and p - q.

    The differences of the hulls form the hull of the differences p_i - q_j. Its point nearest to
    zero lies along the projection of (0, ..., 0, 1) on the cone of the vectors (p_i - q_j, 1).
    """
    inside, outside = (matrix([points[i] for i in side]) for side in (positive, negative))

    def generator(pair: tuple[int, int]) -> Vector:
        return [*minus(points[pair[0]], points[pair[1]]), ONE]

    def improving(residual: list[Q]) -> tuple[tuple[int, int], Vector] | None:
        along = column(residual[:-1])
        high, i = max(zip((inside * along).entries(), positive))
        low, j = min(zip((outside * along).entries(), negative))
        return ((i, j), generator((i, j))) if high - low + residual[-1] > 0 else None

    dim = len(points[0])
    large = (len(positive) + len(negative)) * dim**2 >= WORTH_FLOATS // 20
    start = _likely_pairs(points, positive, negative) if large else []
    found = project([ZERO] * dim + [ONE], improving, {pair: generator(pair) for pair in start})
    total = sum(found.weights.values(), ZERO)
    weights: dict[int, Q] = {}
    for (i, j), weight in found.weights.items():
        weights[i] = weights.get(i, ZERO) + weight / total
        weights[j] = weights.get(j, ZERO) - weight / total
    return weights, [-x / total for x in found.residual[:-1]]


def _likely_pairs(
    points: Points, positive: Sequence[int], negative: Sequence[int]
) -> list[tuple[int, int]]:
    """Pairs that carry the float solution: lay the weights of each side end to end."""
    order = [*positive, *negative]
    shifted = [minus(points[i], points[order[0]]) for i in order]
    scale = largest(x for row in shifted for x in row)
    signs = [1.0] * len(positive) + [-1.0] * len(negative)
    generators = [
        [*(y * as_float(x / scale) for x in row), y * CONSTANT_WEIGHT, 1.0]
        for row, y in zip(shifted, signs)
    ]
    weights = {i: w for i, w in zip(order, likely_weights(generators)) if w > 0}
    left, right = [i for i in positive if i in weights], [j for j in negative if j in weights]
    pairs = []
    while left and right:
        pairs.append((left[-1], right[-1]))
        spent, other = (left, right) if weights[left[-1]] < weights[right[-1]] else (right, left)
        weights[other[-1]] -= weights[spent.pop()]
    return pairs
