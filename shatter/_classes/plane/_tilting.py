"""One witness for many labelings of a convex polygon's vertices, by polygons with k sides.

A side is (a, b, c), for a x + b y <= c, and the normals (a, b) must add up to zero.
"""

from collections.abc import Sequence

from shatter._exact.cones import project_on_rows
from shatter._exact.numbers import (
    ONE,
    ZERO,
    Points,
    Q,
    Vector,
    all_rational,
    dot,
    largest,
    minus,
    nearly,
)
from shatter._exact.plane import cross
from shatter._exact.rounding import magnitude
from shatter._proofs.answers import Realized
from shatter._runtime.budget import tick

BITS = 40  # of a rounded coordinate


def flat(sides: Sequence[Vector]) -> list[Q]:
    """The parameters of the formula, in which the last normal follows from the others."""
    return [*(x for side in sides[:-1] for x in side), -sides[-1][2]]


def _room(side: Vector, point: Vector) -> Q:
    return side[2] - dot(side, point)


def _tilt(point: Vector, partner: Vector) -> Vector:
    """A change to a side that gives the point room 1, and none to a partner that is elsewhere."""
    along = minus(partner, point)
    normal = [x / (dot(along, along) or 1) for x in along]
    return [*normal, dot(normal, point) + 1]


def resting(points: Points, ring: list[int], k: int) -> list[Vector] | None:
    """A side through each pair after the first point. A last point alone has one along its
    neighbors.
    """
    normals, ends = [], [*ring, ring[0]]
    for n in range(1, len(ring), 2):
        x, y = minus(points[ends[n + 1]], points[ends[n - (n + 1 == len(ring))]])
        normals.append([y, -x])
    rest = [-sum(column, ZERO) for column in zip(*normals)]
    found = project_on_rows(rest, normals if len(normals) == k else [])
    sides: list[Vector] = []
    for j, normal in enumerate(normals):
        scaled = [x * (1 + found.weights.get(j, ZERO)) for x in normal]
        sides.append([*scaled, dot(scaled, points[ring[2 * j + 1]])])
    if len(sides) == k:
        return None if any(found.residual) else sides
    spare = [*rest, max(dot(rest, point) for point in points) + 1]
    return [*sides, spare, *[[ZERO, ZERO, ONE]] * (k - 1 - len(sides))]


def tilting(points: Points, ring: list[int], k: int, negative: Sequence[int]) -> Realized | None:
    """For the labelings of seven points or more, anticlockwise in `ring`, whose first is positive.

    A witness for rounded points serves irrational ones too, if the rounding cannot use up its room.
    """
    rough = [(nearly(x, BITS), nearly(y, BITS)) for x, y in points]
    if not all_rational(points) and (room := _least_room(rough, ring, k)) > 0:
        witness = _tilted(rough, ring, k, negative)
        error = 2 * largest(x for point in rough for x in point) / 2**BITS
        if (
            witness
            and error * sum(map(abs, [*witness.parameters, *witness.slopes.values()])) < room
        ):
            return witness
    return _tilted(points, ring, k, negative)


def _least_room(points: Points, ring: list[int], k: int) -> Q:
    """That `_tilted` leaves a point: 1 at its own side, and at another no less than at rest."""
    sides = resting(points, ring, k) or ()
    pairs = (
        (j, i) for j in range(len(sides)) for i in ring if i not in ring[2 * j + 1 : 2 * j + 3]
    )
    return min(ONE, min((_room(sides[j], points[i]) for j, i in pairs), default=ZERO))


def _tilted(points: Points, ring: list[int], k: int, negative: Sequence[int]) -> Realized | None:
    """A point's label tilts its side about its partner. Two other sides are rescaled, which moves
    neither, so that the normals still add up to zero.
    """
    if (sides := resting(points, ring, k)) is None:
        return None
    u, v = 0, next(j for j in (1, 2) if cross(sides[0], sides[j]))  # two that are not parallel
    area = cross(sides[u], sides[v])
    tilts, scale = {}, ONE
    for n, i in enumerate(ring[1:]):
        tick()
        j = n // 2
        pair = ring[2 * j + 1 : 2 * j + 3]  # the points on side j
        tilt = _tilt(points[i], points[pair[-1] if i == pair[0] else pair[0]])
        shares = {u: cross(sides[v], tilt) / area, v: cross(tilt, sides[u]) / area}
        changes = [[x * shares.get(m, ZERO) for x in side] for m, side in enumerate(sides)]
        changes[j] = [a + b for a, b in zip(changes[j], tilt)]
        tilts[i] = flat(changes)
        others = (points[m] for m in ring if m not in pair)
        reach = max(abs(_room(tilt, point)) / _room(sides[j], point) for point in others)
        scale += 2 * magnitude(1 + reach + abs(shares[u]) + abs(shares[v]))
    values = [x * scale for x in flat(sides)]
    for i in negative:
        values = minus(values, tilts.pop(i))
    return Realized(values, slopes={(n, i): x for i in tilts for n, x in enumerate(tilts[i]) if x})
