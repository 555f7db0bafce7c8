"""Formulas with sin, cos, floor, ceil or mod, evaluated on their syntax trees in ball arithmetic.

A quantity's `weight` and `drift` show when a formula is periodic, as docs/certificates.md explains.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from flint import arb, ctx

from shatter._errors import InvalidInput
from shatter._exact.numbers import ONE, ZERO, Point, Q, Vector, is_rational
from shatter._formula.constants import Angle, real
from shatter._formula.expressions import CONNECTIVES, expect, worked_out
from shatter._formula.roles import axis_of
from shatter._formula.syntax import Node, at, of_kind

PERIODIC = ("sin", "cos", "floor", "ceil", "mod")
SIGNS = {"<": "-", "<=": "-0", "==": "0", "!=": "-+", ">=": "0+", ">": "+"}
Exact = tuple[Q, int]  # a fraction times a power of pi
NONE: Exact = ZERO, 0


class Unsettled(Exception):
    """A comparison is too close to call, or a divisor may be zero. Never reaches a user."""


class NotPeriodic(Exception):
    """Not with these weights and this period. Never reaches a user."""


def with_numbers(node: Node) -> Node:
    """The tree, once it is checked, with its fractions worked out and pi as a name."""
    kind, column, text, parts = node[:4]
    with at(column):
        if kind == "pi":
            return Node("name", column, "pi")
        is_plain = not any(of_kind([node], "name", "pi", "call", "compare"))
        if is_plain and not isinstance(value := worked_out(node).value, Angle):
            if is_rational(value):
                return Node("number", column, value=value)
            raise InvalidInput("beside sin, floor or mod, a constant is a fraction or pi")
        sizes = {"mod": [2], "min": range(2, 101), "max": range(2, 101)}.get(text, [1])
        if kind == "call" and (
            text not in (*PERIODIC, "abs", "min", "max") or len(parts) not in sizes
        ):
            usage = "sin(u), cos(u), floor(u), ceil(u), mod(u, v), abs(u), min(u, v) and max(u, v)"
            raise InvalidInput(f"a periodic formula can use {usage}")
        if kind in ("xor", "degrees"):
            raise InvalidInput("beside sin, floor or mod, use and, or and not, and pi for angles")
        parts = tuple(expect(with_numbers(part), kind in CONNECTIVES) for part in parts)
        if kind == "power" and not (parts[1].kind == "number" and parts[1].value in range(100)):
            raise InvalidInput("a power must be a whole number from 0 to 99")
        return node._replace(parts=parts)


def longest(node: Node, bits: int) -> int:
    """About how many bits a value in the tree can have, if those of its names have so many."""
    if not node.parts:
        return bits if node.kind == "name" else real(node.value).height_bits()
    lengths = [longest(part, bits) for part in node.parts]
    if node.kind == "power":
        return lengths[0] * max(1, int(real(node.parts[1].value)))
    return sum(lengths) if node.kind == "product" or node.text == "mod" else max(lengths)


class Value(NamedTuple):
    ball: arb
    exact: Exact | None = None
    weight: int = 0
    drift: Exact = NONE

    def fraction(self) -> Q | None:
        return self.exact[0] if self.exact and not self.exact[1] else None


def exactly(x: Q, weight: int = 0) -> Value:
    return Value(arb(x), (x, 0), weight)


def _need(is_periodic: object) -> None:
    if not is_periodic:
        raise NotPeriodic


def _sum(a: Exact | None, b: Exact | None) -> Exact | None:
    if NONE in (a, b):
        return a if b == NONE else b
    if a is None or b is None or a[1] != b[1]:
        return None
    return (a[0] + b[0], a[1]) if a[0] + b[0] else NONE


def _product(a: Exact | None, b: Exact | None) -> Exact | None:
    return NONE if NONE in (a, b) else a and b and (a[0] * b[0], a[1] + b[1])


def _made(ball: arb, exact: Exact | None, weight: int, drift: Exact | None) -> Value:
    _need(drift)
    return Value(arb(exact[0]) if exact and not exact[1] else ball, exact, weight, drift or NONE)


def _weight(a: Value, b: Value) -> int:
    _need(a.weight == b.weight or NONE in (a.exact, b.exact))
    return b.weight if a.exact == NONE else a.weight


def _plus(a: Value, b: Value) -> Value:
    return _made(a.ball + b.ball, _sum(a.exact, b.exact), _weight(a, b), _sum(a.drift, b.drift))


def _times(a: Value, b: Value) -> Value:
    drift = _sum(_product(a.drift, b.exact), _product(b.drift, a.exact))
    return _made(a.ball * b.ball, _product(a.exact, b.exact), a.weight + b.weight, drift)


def _opposite(a: Value) -> Value:
    return _times(a, exactly(-ONE))


def _minus(a: Value, b: Value) -> Value:
    return _plus(a, _opposite(b))


def _over(a: Value, b: Value) -> Value:
    _need(b.drift == NONE)
    if b.ball.contains(0):
        raise Unsettled
    return _times(a, Value(1 / b.ball, b.exact and (1 / b.exact[0], -b.exact[1]), -b.weight))


def _floor(a: Value) -> Value:
    _need(not _weight(a, exactly(ONE)) and not a.drift[1] and a.drift[0].q == 1)
    whole = a.ball.floor().unique_fmpz() if (x := a.fraction()) is None else x.floor()
    if whole is None:
        raise Unsettled
    return Value(arb(whole), (Q(whole), 0) if a.drift == NONE else None, 0, a.drift)


def _sine(a: Value) -> Value:
    """It is never more exact than the verifier's."""
    is_turns = a.drift == NONE or (a.drift[1] == 1 and (a.drift[0] / 2).q == 1)
    _need(is_turns and not _weight(a, exactly(ONE)))
    return a if a.exact == NONE else Value(a.ball.mid().sin() + arb(0, a.ball.rad() + 2.0**-50))


def _greater(a: Value, b: Value) -> Value:
    _need(a.drift == b.drift == NONE)
    return Value(a.ball.max(b.ball), None, _weight(a, b))


def _pi(share: Q = ONE) -> Value:
    return Value(arb.pi() * arb(share), (share, 1))


OPERATIONS = {"+": _plus, "-": _minus, "*": _times, "/": _over}


def value(node: Node, names: Mapping[str, Value]) -> Value:
    if node.kind == "name":
        return _pi() if node.text == "pi" else names[node.text]
    if node.kind == "number":
        return exactly(real(node.value))
    first, *others = (value(part, names) for part in node.parts)
    match node.text or node.kind:
        case "minus":
            return _opposite(first)
        case "power":
            return reduce(_times, [first] * int(real(node.parts[1].value)), exactly(ONE))
        case "sin" | "cos":
            return _sine(first if node.text == "sin" else _plus(first, _pi(Q(1, 2))))
        case "floor" | "ceil":
            return _floor(first) if node.text == "floor" else _opposite(_floor(_opposite(first)))
        case "mod":
            return _minus(first, _times(others[0], _floor(_over(first, others[0]))))
        case "abs" | "max":
            return reduce(_greater, others or [_opposite(first)], first)
        case "min":
            return _opposite(reduce(_greater, map(_opposite, [first, *others])))
    for mark, other in zip(node.marks, others):
        first = OPERATIONS[mark](first, other)
    return first


def holds(node: Node, names: Mapping[str, Value]) -> bool:
    """Every comparison must be settled, even one that does not matter."""
    if node.kind == "compare":
        sides = [value(part, names) for part in node.parts]
        each = [*map(_compared, sides, node.marks, sides[1:])]
    else:
        each = [holds(part, names) for part in node.parts]
    return any(each) if node.kind == "or" else all(each) != (node.kind == "not")


def _compared(left: Value, mark: str, right: Value) -> bool:
    ball, exact, _, drift = _minus(left, right)
    _need(drift == NONE)
    if not (exact == NONE or ball > 0 or ball < 0 or ball.is_zero()):
        raise Unsettled
    return ("+" if ball > 0 else "-" if ball < 0 else "0") in SIGNS[mark]


class Waves:
    """A periodic formula, with its side conditions."""

    def __init__(self, member: Node, sides: Sequence[Node], dim: int) -> None:
        self.member, self.sides, self.dim = member, sides, dim
        names = dict.fromkeys(node.text for node in of_kind([member, *sides], "name"))
        self.axes = {name: axis for name in names if (axis := axis_of(name)) is not None}
        self.parameters = [name for name in names if name not in self.axes and name != "pi"]

    def label(self, values: Sequence[Value], x: Sequence[Value]) -> bool | None:
        """None if the values break a side condition."""
        names = dict(zip(self.parameters, values)) | {name: x[j] for name, j in self.axes.items()}
        is_allowed = all(holds(side, names) for side in self.sides)
        return holds(self.member, names) if is_allowed else None

    def at(self, values: Vector, point: Point) -> bool | None:
        """None also if the label cannot be settled."""
        bits = max(x.height_bits() for x in (*values, *point))
        with suppress(Unsettled), ctx.workprec(100 + 4 * bits):
            return self.label([*map(exactly, values)], [*map(exactly, point)])
        return None
