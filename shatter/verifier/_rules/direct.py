"""The rules for a class that is no system of inequalities, and brings its own tests."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

from .._core.arithmetic import Number
from .._core.branches import Branch
from .._core.budget import OBJECT, spend
from .._core.goals import Goal
from .._core.syntax import array, member, require
from .._core.trees import Point

Concept = Callable[[Point], bool]


@dataclass(eq=False, repr=False, frozen=True)
class Direct(Branch):
    """A class given by three tests, of which the last two need only be sufficient."""

    concept: Callable[[object], Concept]  # reads a concept
    shatters: Callable[[list[Point]], bool]
    excludes: Callable[[list[Point], list[Point]], bool]  # these positive and negative points


def are_distinct(points: Iterable[tuple[Number, ...]]) -> bool:
    """By their order, since a field whose polynomial has factors can spell a number in two ways."""
    return all(a < b for a, b in pairwise(sorted(points)))


def changes_more_than(most: int) -> Callable[[list[Point], list[Point]], bool]:
    """The test for a class whose concepts change their label at most so often, on the line."""

    def excludes(positive: list[Point], negative: list[Point]) -> bool:
        sides = (positive, True), (negative, False)
        row = sorted((point.coordinates, label) for side, label in sides for point in side)
        changes = sum(a[1] != b[1] for a, b in pairwise(row))
        return changes > most and len(row[0][0]) == 1

    return excludes


def _paid(points: Iterable[Point]) -> list[Point]:
    """Enough for a test to sort the points. One that does more pays for that."""
    listed = [*points]
    for point in listed:
        spend(2 * OBJECT + 2 * len(point.numerators), point.bits, point.bits)
    return listed


def concept(branch: Direct, goal: Goal, description: object) -> None:
    holds = branch.concept(description)
    given = {i: holds(point) for i, point in zip(goal.points, _paid(goal.points.values()))}
    require(given == goal.labels, "concept: a point gets the wrong label")


def free(branch: Direct, goal: Goal) -> None:
    require(branch.shatters(_paid(goal.points.values())), "free: the points do not pass the test")


def obstacle(branch: Direct, goal: Goal, indices: object) -> None:
    cited = [member(i, goal.labels) for i in array(indices)]
    positive = _paid(goal.points[i] for i in cited if goal.labels[i])
    negative = _paid(goal.points[i] for i in cited if not goal.labels[i])
    require(branch.excludes(positive, negative), "obstacle: the points do not pass the test")
