"""The part of the line or the plane that a picture shows, with its axes and its markers' places."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import product
from math import ceil, dist, floor, log10
from statistics import fmean
from typing import NamedTuple

from shatter._pictures.pieces import Place

WIDTH = 600  # pixels, at which regions are traced
CROWDED, APART = 30, 46  # pixels between two markers: too few, and enough
NAMED_POINTS = 20  # more get small markers with no names


class Window(NamedTuple):
    dim: int
    low: Place
    high: Place

    @property
    def size(self) -> Place:
        return WIDTH, WIDTH if self.dim == 2 else WIDTH * 0.4

    @property
    def middle(self) -> Place:
        return (self.low[0] + self.high[0]) / 2, (self.low[1] + self.high[1]) / 2

    @property
    def pixel(self) -> Place:
        """Its width and its height."""
        across, up = (high - low for low, high in zip(self.low, self.high))
        return across / self.size[0], up / self.size[1]

    def is_stretched(self) -> bool:
        return self.dim == 2 and max(self.pixel) > 1.02 * min(self.pixel)

    def shows(self, place: Place) -> bool:
        return all(low <= x <= high for low, x, high in zip(self.low, place, self.high))

    def in_pixels(self, place: Place) -> Place:
        """From the top left corner."""
        across, up = self.pixel
        return (place[0] - self.low[0]) / across, (self.high[1] - place[1]) / up

    def widened(self, factor: float, about: Place | None = None) -> "Window":
        (x, y), (left, bottom) = self.middle, self.low
        return _about(self.dim, about or (x, y), ((x - left) * factor, (y - bottom) * factor))

    def ticks(self, axis: int, letters: int) -> list[tuple[float, str]]:
        """Round values, as many as fit with so many letters along the axis.

        >>> Window(2, (-0.1, 0), (0.7, 1)).ticks(0, 30)
        [(0.0, '0'), (0.2, '0.2'), (0.4, '0.4'), (0.6, '0.6')]
        """
        low, high = Decimal(self.low[axis]), Decimal(self.high[axis])
        unit = Decimal(10) ** (floor(log10(high - low)) - 1)
        for step in (unit * n for n in (1, 2, 5, 10, 20, 50, 100)):
            values = [float(n * step) for n in range(ceil(low / step), floor(high / step) + 1)]
            found = [(value, f"{value:.14g}".replace("-", "\u2212")) for value in values]
            if len(found) <= 7 and sum(len(text) + 3 for _, text in found) <= letters:
                break
        return found

    def markers(self, places: Sequence[Place]) -> list[Place]:
        """Where to mark each point. A crowd fans out, to be joined to its places by thin lines."""
        if len(places) > NAMED_POINTS:
            return [*places]
        spots, (across, up) = [*map(self.in_pixels, places)], self.pixel
        taken, markers = spots[:], [*places]
        for i, spot in enumerate(spots):
            crowd = [other for other in spots if dist(spot, other) < CROWDED]
            if len(crowd) > 1 and (free := self._free(self._fanned(spot, crowd), taken)):
                taken.append(free)
                markers[i] = self.low[0] + free[0] * across, self.high[1] - free[1] * up
        return markers

    def _fanned(self, spot: Place, crowd: Sequence[Place]) -> Place:
        x, y = map(fmean, zip(*crowd))
        scale = APART * len(crowd) / 2.5 / (max(dist((x, y), other) for other in crowd) or 1)
        return x + (spot[0] - x) * scale, y + (spot[1] - y) * scale - APART * (self.dim == 1)

    def _free(self, wanted: Place, taken: Sequence[Place]) -> Place | None:
        (x, y), (width, height), step = wanted, self.size, APART / 2
        near = [(x + s * step, y + t * step) for s, t in product(range(-12, 13), repeat=2)]
        for spot in sorted(near, key=lambda spot: dist(spot, wanted)):
            is_inside = step < spot[0] < width - 2 * step and 2 * step < spot[1] < height - step
            if is_inside and all(dist(spot, other) >= APART - 1 for other in taken):
                return spot
        return None


def around(dim: int, places: Sequence[Place], room: float) -> Window:
    """A window `room` times as wide as the places are spread. One place counts as 4 wide.

    >>> around(2, [(0, 1)], 1.5)[1:]
    ((-3.0, -2.0), (3.0, 4.0))
    """
    lows, highs = ([extreme(axis) for axis in zip(*places)] for extreme in (min, max))
    across, up = (high - low for low, high in zip(lows, highs))
    if dim == 1 or not min(across, up) or max(across, up) < 20 * min(across, up):
        # Circles stay round, unless that would squeeze the points into a line.
        across = up = max(max(across, up) or 4.0, max(map(abs, lows + highs)) * 1e-9)
    middle = (lows[0] + highs[0]) / 2, (lows[1] + highs[1]) / 2
    return _about(dim, middle, (across * room / 2, up * room / 2))


def _about(dim: int, middle: Place, half: Place) -> Window:
    (x, y), (across, up) = middle, half
    bottom, top = (y - up, y + up) if dim == 2 else (-1.0, 1.0)
    return Window(dim, (x - across, bottom), (x + across, top))
