"""Moves a point onto a line through two others, or onto a circle through three, exactly.

Floats choose the line or the circle. The point that is put on it is a simple exact one.
"""

from collections.abc import Iterator
from itertools import combinations
from math import dist, hypot
from typing import NamedTuple

from shatter._exact.numbers import Point, Points, Q, Vector, as_float, dot, from_float, minus
from shatter._exact.plane import cross
from shatter._exact.rounding import simplest_between
from shatter._pictures.lines import in_the_plane
from shatter._pictures.pieces import Place

NEAREST = 8  # points that may span a guide, since triples grow quickly


class Guide(NamedTuple):
    through: tuple[int, ...]
    centre: Point | None  # of a circle
    foot: Place  # its place nearest to the pointer


def snapped(points: Points, moved: int, pointer: Place, reach: float) -> tuple[Point, Guide] | None:
    """The moved point is on the grid, near the pointer. If that is on a guide too, it stays."""
    near = [g for g in _guides(points, moved, pointer) if dist(g.foot, pointer) <= reach]
    if not near:
        return None
    guide = min(near, key=lambda g: (not _is_on(g, points, points[moved]), dist(g.foot, pointer)))
    if _is_on(guide, points, points[moved]):
        return points[moved], guide
    ends, foot = [points[i] for i in guide.through], [*map(from_float, guide.foot)]
    if guide.centre is None:
        return _on_the_line(ends[0], ends[1], foot, reach / 2), guide
    farthest = max(ends, key=lambda end: _length(minus(end, foot)))
    return _on_the_circle(guide.centre, farthest, foot, reach / 2), guide


def _guides(points: Points, moved: int, pointer: Place) -> Iterator[Guide]:
    places, here = in_the_plane(points), [*map(from_float, pointer)]
    distinct = {points[i]: i for i in reversed(range(len(points))) if i != moved}.values()
    others = sorted(sorted(distinct, key=lambda i: dist(places[i], pointer))[:NEAREST])
    for i, j in combinations(others, 2):
        along = minus(points[j], points[i])
        foot = _stepped(points[i], along, dot(minus(here, points[i]), along) / dot(along, along))
        yield Guide((i, j), None, in_the_plane([foot])[0])
    for i, j, k in combinations(others, 3):
        centre = _centre(points[i], points[j], points[k])
        if centre and any(outwards := minus(here, centre)):
            share = from_float(_length(minus(points[i], centre)) / _length(outwards))
            yield Guide((i, j, k), centre, in_the_plane([_stepped(centre, outwards, share)])[0])


def _centre(a: Point, b: Point, c: Point) -> Point | None:
    u, v = minus(b, a), minus(c, a)
    if not (area := 2 * cross(u, v)):
        return None
    uu, vv = dot(u, u), dot(v, v)
    return _stepped(a, [v[1] * uu - u[1] * vv, u[0] * vv - v[0] * uu], 1 / area)


def _is_on(guide: Guide, points: Points, point: Point) -> bool:
    a, b, *_ = (points[i] for i in guide.through)
    if guide.centre is None:
        return not cross(minus(b, a), minus(point, a))
    u, v = minus(a, guide.centre), minus(point, guide.centre)
    return bool(dot(u, u) == dot(v, v))


def _on_the_line(a: Point, b: Point, foot: Vector, within: float) -> Point:
    along = minus(b, a)
    share = dot(minus(foot, a), along) / dot(along, along)
    return _stepped(a, along, _simple(share, within / _length(along)))


def _on_the_circle(centre: Point, a: Point, foot: Vector, within: float) -> Point:
    """A chord from a with a rational slope ends in a point as simple as a and the centre."""
    chord, radius = minus(foot, a), minus(centre, a)
    longer = max(chord, key=abs)
    along = [_simple(x / longer, within / 2 / _length(radius)) for x in chord]
    return _stepped(a, along, 2 * dot(radius, along) / dot(along, along))


def _simple(x: Q, within: float) -> Q:
    return simplest_between(x - from_float(within), x + from_float(within))


def _stepped(start: Vector, along: Vector, share: Q) -> Point:
    return tuple(x + share * step for x, step in zip(start, along))


def _length(vector: Vector) -> float:
    return hypot(*map(as_float, vector))
