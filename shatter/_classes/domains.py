"""The points that a class is defined on."""

from collections.abc import Sequence
from functools import cached_property

from shatter._errors import InvalidInput
from shatter._exact.numbers import Point, Points, Q


class Domain:
    """All points with real coordinates. Subclasses have fewer, or take some to be the same."""

    is_discrete = False  # are some rational points left out?
    has_names = False  # are the points names, rather than numbers?
    is_periodic = False  # are coordinates taken modulo 1?

    def contains(self, point: Sequence[object]) -> bool:
        return True

    def refusal(self, number: int, point: Point) -> str:
        """Why the point with this number is not in the domain."""
        return f"point {number} lies outside the domain"

    def check(self, points: Points) -> None:
        if type(self) is Domain:  # so the rows of a long table can stay unread
            return
        for i, point in enumerate(points):
            if not self.contains(point):
                raise InvalidInput(self.refusal(i + 1, point))

    def listed(self) -> Points | None:
        """All the points, if there are few enough."""
        return None

    def placed(self, points: Points) -> Points:
        """Points of the domain that stand for these small integer ones."""
        if not (listed := self.listed()):
            return points
        codes = (sum(int(x) << j for j, x in enumerate(point)) for point in points)
        return [listed[code % len(listed)] for code in codes]


class Fractions(Domain):
    """The rational points."""

    def __init__(self, complaint: str) -> None:
        """The complaint may have a place for the point's {number}."""
        self.complaint = complaint

    def contains(self, point: Sequence[object]) -> bool:
        return all(isinstance(x, Q) for x in point)

    def refusal(self, number: int, point: Point) -> str:
        return self.complaint.format(number=number)


class Common(Domain):
    """The points that several domains share."""

    def __init__(self, parts: Sequence[Domain]) -> None:
        self.parts = parts
        self.is_discrete = any(part.is_discrete for part in parts)
        self.has_names = all(part.has_names for part in parts)
        self.is_periodic = all(part.is_periodic for part in parts)

    def contains(self, point: Sequence[object]) -> bool:
        return all(part.contains(point) for part in self.parts)

    def check(self, points: Points) -> None:
        for part in self.parts:
            part.check(points)

    def listed(self) -> Points | None:
        return self._listed

    @cached_property
    def _listed(self) -> Points | None:
        lists = [points for part in self.parts if (points := part.listed()) is not None]
        if not lists:
            return None
        from shatter._input.names import as_numbers

        shortest = min(lists, key=len)
        candidates = shortest if self.has_names else as_numbers(shortest)
        return [point for point in candidates if self.contains(point)]

    def placed(self, points: Points) -> Points:
        special = [part for part in self.parts if self.is_periodic or part.is_discrete]
        if special and self.listed() is None:
            return special[0].placed(points)
        return super().placed(points)
