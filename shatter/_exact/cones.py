"""The nearest point of a finitely generated cone, exactly (Lawson and Hanson's active sets).

This one solver decides linear feasibility, the distance between two convex hulls, and the steps
of the semidefinite search. A float solver can only suggest where it starts.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from shatter._exact.linear import Rows, transposed
from shatter._exact.matrices import cleared, column, echelon, matrix, solve
from shatter._exact.numbers import ZERO, Q, Vector
from shatter._runtime.budget import tick

Key = TypeVar("Key", bound=Hashable)


@dataclass(eq=False, repr=False)
class Projection(Generic[Key]):
    """target = sum(weights * generators) + residual, with independent generators."""

    weights: dict[Key, Q]
    residual: list[Q]


def least_squares(target: Vector, generators: Mapping[Key, Vector]) -> Projection[Key]:
    """Project onto the span of the generators."""
    if not generators:
        return Projection({}, list(target))
    tick()
    rows, goal = matrix(list(generators.values())), column(target)
    columns = rows.transpose()
    try:
        weights = solve(rows * columns, rows * goal)
    except ZeroDivisionError:
        keys = list(generators)
        basis = [keys[j] for j in echelon(transposed(list(generators.values())))[1]]
        return least_squares(target, {key: generators[key] for key in basis})
    return Projection(
        dict(zip(generators, weights.entries())), (goal - columns * weights).entries()
    )


def project(
    target: Vector,
    improving: Callable[[list[Q]], tuple[Key, Vector] | None],
    start: Mapping[Key, Vector],
) -> Projection[Key]:
    """Project onto a cone, given a function that finds a generator at an acute angle to a vector.

    Each round shortens the residual, so no set of generators comes back and the loop ends.
    """
    active = dict(start)
    best = least_squares(target, active)
    while any(weight <= 0 for weight in best.weights.values()):
        best = least_squares(target, {k: active[k] for k, w in best.weights.items() if w > 0})
    while any(best.residual) and (found := improving(best.residual)):
        key, active[key] = found
        weights = {**best.weights, key: ZERO}
        while True:
            best = least_squares(target, {k: active[k] for k in weights})
            steps = [weights[k] / (weights[k] - w) for k, w in best.weights.items() if w <= 0]
            if not steps:
                break
            step = min(steps)  # towards the new weights, as far as the cone allows
            moved = {k: w + step * (best.weights[k] - w) for k, w in weights.items()}
            weights = {k: w for k, w in moved.items() if w > 0}
    return best


def project_on_rows(target: Vector, rows: Rows, start: Iterable[int] = ()) -> Projection[int]:
    """Project onto the cone of `rows`, which are best of about one length."""
    table = matrix(rows) if rows else None

    def improving(residual: list[Q]) -> tuple[int, Vector] | None:
        if table is None:
            return None
        angles = (table * cleared(column(residual))).entries()
        i = max(range(len(angles)), key=angles.__getitem__)
        return (i, rows[i]) if angles[i] > 0 else None

    return project(target, improving, {i: rows[i] for i in start})
