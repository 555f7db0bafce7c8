"""Formulas with sin, cos, floor, ceil or mod. They have witnesses, and no refutations."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from .._core.arithmetic import bits, rational
from .._core.branches import Definition
from .._core.budget import OBJECT, spend
from .._core.goals import Goal
from .._core.syntax import array, index, require
from .._core.trees import Point
from .._expressions import axis_of
from .._intervals import FUNCTIONS, WORD, Evaluator, Value, exactly, parsed
from .direct import Concept, Direct

RESERVED = ("pi", "and", "or", "not")
PERIODIC = r"\b(sin|cos)\((?![0-9*]*pi/[0-9]+\))|\b(floor|ceil|mod)\("


@dataclass(eq=False, repr=False, frozen=True)
class Periodic(Direct):
    parameters: int
    holds: Callable[[Sequence[Value], Sequence[Value]], bool]  # for parameters and coordinates


def periodic(dim: int, text: str, where: str | None) -> Definition:
    """The parameters are numbered as they first occur. The points are rational."""
    member, side = parsed(text), parsed(where or "0 == 0")
    words = dict.fromkeys(WORD.findall(f"{text} {where or ''}"))
    names = [w for w in words if not w[0].isdigit() and w not in (*FUNCTIONS, *RESERVED)]
    axes = {name: axis for name in names if (axis := axis_of(name)) is not None}
    parameters = [name for name in names if name not in axes]
    require(axes and max(axes.values()) < dim, "the points lack a coordinate")

    def holds(values: Sequence[Value], x: Sequence[Value]) -> bool:
        named = dict(zip(parameters, values))
        require(Evaluator({"": exactly(0), **named}).holds(side), "a side condition fails")
        return Evaluator(named | {name: x[j] for name, j in axes.items()}).holds(member)

    def concept(value: object) -> Concept:
        values = [exactly(rational(x)) for x in array(value, len(parameters))]
        return lambda point: holds(values, _exact(point))

    def is_rational(point: Point) -> bool:
        return all(isinstance(x, int | Fraction) for x in point.coordinates)

    branch = Periodic(concept, lambda points: False, lambda *sides: False, len(parameters), holds)
    return Definition(dim, (branch,), is_rational)


def _exact(point: Point) -> list[Value]:
    spend(OBJECT * len(point.numerators), point.bits)
    return [exactly(x) for x in point.coordinates if isinstance(x, int | Fraction)]


def windows(
    branch: Periodic, goal: Goal, given: object, scaling: object, period: object, ends: object
) -> None:
    """The points are shattered, if they differ on just one axis and grow fast enough along it.

    Fix all parameters but one, t > 0. The weights show that a label depends only on the number
    u = x * t^power, and the drifts that it has a period in u. One window of u is positive
    throughout, and another is negative. As u goes through a window for one point, it goes through a
    period and a window more for the next. So that can get either label, in a smaller range of t.
    """
    (parameter, axis, power), (multiple, has_pi) = array(scaling, 3), array(period, 2)
    require(power in (1, -1) and type(power) is int, "windows: the power is not 1 or -1")
    values = [exactly(rational(x)) for x in array(given, branch.parameters)]
    values[index(parameter, len(values))] = exactly(1, weight=-1 if power == 1 else 1)
    points = [_exact(point) for point in goal.points.values()]
    j = index(axis, len(points[0]) if points else 0)
    drift = Fraction(rational(multiple)), index(has_pi, 2)
    require(len({(*x[:j], *x[j + 1 :]) for x in points}) == 1, "windows: the points are in no row")
    widths = []
    for label, pair in zip((True, False), array(ends, 2)):
        low, high = (Fraction(rational(end)) for end in array(pair, 2))
        x = [*points[0][:j], Value(low, high, None, 1, drift), *points[0][j + 1 :]]
        require(low < high and branch.holds(values, x) == label, "windows: a label is wrong")
        widths.append(high - low)
    longest, sizes = drift[0] * Fraction(22, 7) ** drift[1], sorted(x[j].low for x in points)
    length = max(map(bits, (*sizes, *widths, longest)))
    spend(OBJECT * len(sizes), length, length)
    is_spread = all(b * min(widths) >= a * (longest + max(widths)) for a, b in pairwise(sizes))
    require(longest > 0 and sizes[0] > 0 and is_spread, "windows: the points are too close")
