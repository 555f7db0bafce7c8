"""The lines that explain a picture: the edges of a margin, and what makes a labeling impossible."""

from collections.abc import Mapping, Sequence
from math import hypot
from typing import NamedTuple

from shatter._classes.space.boxes import box_around
from shatter._exact.numbers import ZERO, Points, Q, Vector, as_float, dot
from shatter._exact.plane import hull_vertices
from shatter._formula.conditions import Atom, atoms, conjuncts
from shatter._formula.trees import Formula, Outside, Tree, label
from shatter._oracles.solvers.proposals import closest_points
from shatter._pictures.pieces import Place
from shatter._proofs.labels import Labels, sides


class Line(NamedTuple):
    role: str  # "+" or "-" for the hull of points of that label; "gap"; or "margin"
    vertices: list[Place]


def in_the_plane(points: Sequence[Vector]) -> list[Place]:
    return [(as_float(point[0]), as_float(point[1]) if point[1:] else 0.0) for point in points]


def margin_lines(concept: Tree, middle: Place, reach: float) -> list[Line]:
    """Each runs for `reach` both ways from its point nearest to `middle`."""
    if not isinstance(concept, Formula) or not concept.margin:
        return []
    (atom,) = atoms(concept.member)
    w1, w2, b = (as_float(atom.polynomial.get(((), axes), ZERO)) for axes in ((0,), (1,), ()))
    (x, y), (w1, w2, b) = middle, (c / hypot(w1, w2) for c in (w1, w2, b))
    steps = (side * as_float(concept.margin) - (w1 * x + w2 * y + b) for side in (1, -1))
    return [
        Line("margin", [(x + step * w1 - t * w2, y + step * w2 + t * w1) for t in (-reach, reach)])
        for step in steps
    ]


def obstacle_lines(tree: Tree, points: Points, cited: Labels) -> list[Line]:
    """The box that traps a point; or the two hulls, where they meet or are too near."""
    positive, negative = sides(cited)
    if not positive or not negative:
        return []
    flat = [(*point, ZERO)[:2] for point in points]
    inside, outside = ([flat[i] for i in side] for side in (positive, negative))
    if _is_box(tree) and _traps(inside, outside):
        return [_box("+", inside)]
    if isinstance(tree, Outside) and _is_box(tree.inner) and _traps(outside, inside):
        return [_box("-", outside)]
    hulls = [_hull("+", inside), _hull("-", outside)]
    weights, between = closest_points(flat, positive, negative)
    if isinstance(tree, Formula) and tree.margin:
        ends = [_blend(flat, weights, side) for side in (positive, negative)]
        return [*hulls, Line("gap", in_the_plane(ends))]
    return [] if any(between) else hulls


def _is_box(tree: Tree) -> bool:
    """Does each comparison limit one coordinate of the plane, with all of them to be met?"""
    if not isinstance(tree, Formula) or tree.space.dim != 2 or tree.space.features:
        return False
    for part in conjuncts(tree.member):
        if not isinstance(part, Atom):
            return False
        if {axes for _, axes in part.polynomial if axes} not in ({(0,)}, {(1,)}):
            return False
    return True


def _traps(around: Points, others: Points) -> bool:
    box = box_around(around)
    return any(label(box, point) for point in others)


def _box(role: str, points: Points) -> Line:
    (left, right), (bottom, top) = ((min(x), max(x)) for x in zip(*in_the_plane(points)))
    return Line(role, [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)])


def _hull(role: str, points: Points) -> Line:
    hull = hull_vertices(points)
    return Line(role, in_the_plane([*hull, hull[0]] if len(hull) > 2 else hull))


def _blend(points: Points, weights: Mapping[int, Q], side: Sequence[int]) -> Vector:
    shares = [abs(weights.get(i, ZERO)) for i in side]
    return [dot(shares, axis) for axis in zip(*(points[i] for i in side))]
