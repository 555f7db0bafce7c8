"""The outline of a region, found by cutting a rectangle into convex pieces of one label each.

A test learns about a piece only by asking for signs. A sign that changes within the piece cuts it:
along the line where it changes, if that is nearly straight, and otherwise in half. So corners are
sharp, curves cost little, and nothing thin is missed. All lengths are in pixels.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from itertools import pairwise
from math import dist, floor, hypot
from typing import NamedTuple

from shatter._pictures.forms import Form
from shatter._runtime.budget import tick

Place = tuple[float, float]
Ring = list[Place]  # with the region on its left
Line = tuple[float, float, float]  # a·x + b·y + c = 0
Corner = tuple[float, float, Line]  # with the line of the side that starts there
Box = tuple[float, float, float, float]  # the middle, half the width and half the height

STRAIGHT = 0.5  # how far a curve may be from the line that stands for it
TOUCHING = 1e-6
MOST_PIECES = 20_000  # past which each is labeled as it is
MOST_UNRESOLVED = 100  # a few pieces stay so wherever two curves meet


class _Cut(Exception):
    def __init__(self, line: Line, is_halving: bool) -> None:
        self.line, self.is_halving = line, is_halving


class Piece:
    """A convex polygon, counterclockwise, and the box around it that its forms refer to."""

    def __init__(self, corners: list[Corner], box: Box | None, dim: int) -> None:
        if box is None:
            xs, ys, _ = zip(*corners)
            width, height = (max(xs) - min(xs)) / 2, (max(ys) - min(ys)) / 2
            box = min(xs) + width, min(ys) + height, width + TOUCHING, height + TOUCHING
        self.corners, self.box, self.dim = corners, box, dim
        self.is_last = self.is_unresolved = False

    def sign(self, form: Form, shift: float = 0.0) -> bool:
        """Is the quantity at least 0, once its line of zeros has moved outwards by `shift`?"""
        (c, u, v, slack), (x, y, width, height) = form, self.box
        a, b = u / width, v / height
        slope = hypot(a, b)
        c += shift * slope
        if abs(c) > abs(u) + abs(v) + slack:
            return c > 0
        c -= a * x + b * y
        values = [a * x + b * y + c for x, y, _ in self.corners]
        low, high = min(values), max(values)
        if not (low > slack or high < -slack or slack <= STRAIGHT * slope):
            self._halve()
        if min(-low, high) > TOUCHING * slope and not self.is_last:
            raise _Cut((a / slope, b / slope, c / slope), is_halving=False)
        return low + high >= 0

    def _halve(self) -> None:
        x, y, width, height = self.box
        is_wide = self.dim == 1 or width >= height
        if (width if is_wide else height) > STRAIGHT and not self.is_last:
            raise _Cut((1.0, 0.0, -x) if is_wide else (0.0, 1.0, -y), is_halving=True)
        self.is_unresolved = True

    def floor(self, form: Form) -> int:
        (c, u, v, slack), (x, y, width, height) = form, self.box
        values = [c + u * (s - x) / width + v * (t - y) / height for s, t, _ in self.corners]
        whole = floor((min(values) + max(values)) / 2)
        if hypot(u / width, v / height) > 1:  # it steps more than once in a pixel
            self._halve()
        else:
            self.sign((c - whole, u, v, slack))
            self.sign((c - whole - 1, u, v, slack))
        return whole

    def parts(self, line: Line, is_halving: bool) -> list["Piece"]:
        """Both parts of a cut along a curve keep the box, and so agree on where the curve is."""
        (a, b, c), corners = line, self.corners
        values = [a * x + b * y + c for x, y, _ in corners]
        sides: tuple[list[Corner], list[Corner]] = [], []
        for n, here in enumerate(values):
            corner, before = corners[n], values[n - 1]
            if (before < 0) != (here < 0):
                (x, y, edge), share = corners[n - 1], before / (before - here)
                x, y = x + share * (corner[0] - x), y + share * (corner[1] - y)
                sides[before < 0].append((x, y, line))
                sides[here < 0].append((x, y, edge))
            sides[here < 0].append(corner)
        return [Piece(side, None if is_halving else self.box, self.dim) for side in sides if side]


class Outline(NamedTuple):
    rings: list[Ring]
    has_boundary: bool  # or has the whole rectangle one label?
    is_coarse: bool  # does the region have detail that is finer than a pixel?


def outline(
    holds: Callable[[Piece], bool], width: float, height: float, dim: int, is_glance: bool
) -> Outline:
    """Within the rectangle that reaches so far from the origin, both ways.

    A glance ends as soon as both labels are seen, and only tells whether there is a boundary.
    """
    corners: list[Corner] = [
        (-width, -height, (0, 1, height)),
        (width, -height, (1, 0, -width)),
        (width, height, (0, 1, -height)),
        (-width, height, (1, 0, width)),
    ]
    waiting, tried, unresolved = deque([Piece(corners, None, dim)]), 0, 0
    labeled: tuple[list[Piece], list[Piece]] = [], []
    while waiting and not (is_glance and all(labeled)):
        tick()
        piece, tried = waiting.popleft(), tried + 1
        piece.is_last = tried > MOST_PIECES
        try:
            labeled[holds(piece)].append(piece)
            unresolved += piece.is_unresolved
        except _Cut as cut:
            waiting += piece.parts(cut.line, cut.is_halving)
    is_coarse = unresolved > MOST_UNRESOLVED or tried > MOST_PIECES
    return Outline([*_rings(_edges(labeled[True]))], all(labeled), is_coarse)


def _edges(pieces: list[Piece]) -> Iterator[tuple[Place, Place]]:
    """Where two pieces meet, their sides run opposite ways, and cancel."""
    ends: dict[Line, list[tuple[float, int, Place]]] = defaultdict(list)
    for piece in pieces:
        for (x, y, line), (u, v, _) in pairwise([*piece.corners, piece.corners[0]]):
            a, b, _ = line
            ends[line] += (a * y - b * x, 1, (x, y)), (a * v - b * u, -1, (u, v))
    for on_a_line in ends.values():
        forwards = 0
        for (_, step, here), (_, _, there) in pairwise(sorted(on_a_line)):
            forwards += step
            if forwards:
                yield (here, there) if forwards > 0 else (there, here)


def _rings(edges: Iterator[tuple[Place, Place]]) -> Iterator[Ring]:
    leaving: dict[Place, list[Place]] = defaultdict(list)
    for start, end in edges:
        if (start := _rounded(start)) != (end := _rounded(end)):
            leaving[start].append(end)
    for here in [*leaving]:
        ring: Ring = []
        while leaving[here]:
            here = leaving[here].pop()
            if not ring or dist(here, ring[-1]) > STRAIGHT:
                ring.append(here)
        if len(ring) > 2:
            yield ring


def _rounded(place: Place) -> Place:
    """One corner, worked out in two ways, should come out the same."""
    return floor(place[0] * 4096 + 0.4321) / 4096, floor(place[1] * 4096 + 0.4321) / 4096
