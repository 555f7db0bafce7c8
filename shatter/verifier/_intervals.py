"""Evaluates a formula with sin, cos, floor, ceil or mod, in intervals of fractions.

Beside its interval, a quantity has two numbers that show when a formula is periodic. If one
coordinate and one parameter are scaled by powers of any s > 0, it is scaled by s to its `weight`.
If that coordinate grows by a period, it grows by its `drift`. What has no such numbers is rejected.
"""

import ast
import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, reduce
from math import floor
from typing import NamedTuple

from ._core.arithmetic import longest, rational
from ._core.budget import OBJECT, spend
from ._core.syntax import Rejected, require

FUNCTIONS = ("sin", "cos", "floor", "ceil", "mod", "abs", "min", "max")
WORD = re.compile(r"[0-9]+(?:\.[0-9]+)?|[^\W\d]\w*")
Exact = tuple[Fraction, int]  # a fraction times a power of pi
NONE: Exact = Fraction(0), 0


class Value(NamedTuple):
    low: Fraction
    high: Fraction
    exact: Exact | None = None
    weight: int = 0
    drift: Exact = NONE

    def is_zero(self) -> bool:
        return self.exact == NONE


def exactly(x: Fraction | int, weight: int = 0) -> Value:
    return Value(Fraction(x), Fraction(x), (Fraction(x), 0), weight)


@cache
def pi(bits: int) -> Value:
    """16 atan(1/5) - 4 atan(1/239), by Machin. Each term is rounded down by less than 1."""
    one, terms = 1 << bits, bits // 4 + 1

    def arctangent(n: int) -> int:
        return sum((-1) ** k * (one // (n ** (2 * k + 1) * (2 * k + 1))) for k in range(terms))

    near, error = 16 * arctangent(5) - 4 * arctangent(239), 20 * (terms + 1)
    return Value(Fraction(near - error, one), Fraction(near + error, one), (Fraction(1), 1))


def _sum(a: Exact | None, b: Exact | None) -> Exact | None:
    if a is None or b is None or NONE in (a, b):
        return b if a == NONE else a if b == NONE else None
    return ((a[0] + b[0], a[1]) if a[0] + b[0] else NONE) if a[1] == b[1] else None


def _product(a: Exact | None, b: Exact | None) -> Exact | None:
    return NONE if NONE in (a, b) else a and b and (a[0] * b[0], a[1] + b[1])


def _weight(a: Value, b: Value) -> int:
    require(a.weight == b.weight or a.is_zero() or b.is_zero(), "the terms scale differently")
    return b.weight if a.is_zero() else a.weight


def _made(ends: list[Fraction], exact: Exact | None, weight: int, drift: Exact | None) -> Value:
    if drift is None:
        raise Rejected("the formula is not periodic")
    ends = [exact[0]] if exact and not exact[1] else ends
    return Value(min(ends), max(ends), exact, weight, drift)


def _pay(a: Value, b: Value) -> None:
    """For one operation, with the comparisons of its ends."""
    length = longest([x for v in (a, b) for x in (v.low, v.high, v.drift[0], (v.exact or NONE)[0])])
    spend(10 * OBJECT)
    spend(30, length, length)


def plus(a: Value, b: Value) -> Value:
    _pay(a, b)
    ends = [a.low + b.low, a.high + b.high]
    return _made(ends, _sum(a.exact, b.exact), _weight(a, b), _sum(a.drift, b.drift))


def times(a: Value, b: Value) -> Value:
    _pay(a, b)
    ends = [x * y for x in a[:2] for y in b[:2]]
    drift = _sum(_product(a.drift, b.exact), _product(b.drift, a.exact))
    return _made(ends, _product(a.exact, b.exact), a.weight + b.weight, drift)


def minus(a: Value, b: Value) -> Value:
    return plus(a, times(b, exactly(-1)))


def _over(a: Value, b: Value) -> Value:
    require(b.low * b.high > 0 and b.drift == NONE, "a divisor may be zero, or is not periodic")
    exact = b.exact and (1 / b.exact[0], -b.exact[1])
    return times(a, Value(1 / b.high, 1 / b.low, exact, -b.weight))


def _floor(a: Value) -> Value:
    require(
        not _weight(a, exactly(1)) and a.drift == (Fraction(floor(a.drift[0])), 0),
        "floor: no period",
    )
    low, high = Fraction(floor(a.low)), Fraction(floor(a.high))
    return Value(low, high, (low, 0) if low == high and a.drift == NONE else None, 0, a.drift)


def _sine(a: Value, bits: int) -> Value:
    """Whole turns are taken off. The sine changes no faster than its argument, and 40 terms of its
    series are within 2^-100 of it on [-8, 8].
    """
    is_turns = a.drift in (NONE, (2 * floor(a.drift[0] / 2), 1))
    require(is_turns and not _weight(a, exactly(1)), "sin: no period")
    if a.is_zero():
        return a
    whole = exactly(2 * floor(a.low / (2 * pi(bits).low)))
    low, high, *_ = minus(Value(a.low, a.high), times(whole, pi(bits)))
    middle = Fraction(floor((low + high) * 2**63), 2**64)
    require(abs(middle) <= 8, "sin: the argument is too large or too uncertain")
    spend(200 * OBJECT)
    total = term = middle
    for k in range(1, 40):
        total += (term := -term * middle**2 / (2 * k * (2 * k + 1)))
    near, error = Fraction(floor(total * 2**64), 2**64), high - middle + Fraction(1, 2**62)
    return Value(near - error, near + error)


def _greater(a: Value, b: Value) -> Value:
    _pay(a, b)
    require(a.drift == b.drift == NONE, "max: no period")
    return Value(max(a.low, b.low), max(a.high, b.high), None, _weight(a, b))


def parsed(text: str) -> ast.expr:
    """Python's parser reads the text, with each number and name as a string. Nothing is run."""
    require(re.fullmatch(r"[\w .,()<>=!*/^+-]*", text), "the formula has a stray character")
    kept = (*FUNCTIONS, "and", "or", "not")
    quoted = WORD.sub(lambda word: word[0] if word[0] in kept else repr(word[0]), text)
    require(not re.search("' *'", quoted), "an operator is missing")
    spend(OBJECT * len(text))
    try:
        return ast.parse(quoted.replace("^", "**"), mode="eval").body
    except (SyntaxError, MemoryError, ValueError):
        raise Rejected("the formula cannot be read") from None


class Evaluator:
    def __init__(self, names: Mapping[str, Value]) -> None:
        length = longest(value.high for value in names.values())
        spend(OBJECT * len(names), length, length)
        largest = max(abs(floor(value.high)).bit_length() for value in names.values())
        self.names, self.bits = names, 256 * (2 + min(largest, 4_000) // 64)

    def holds(self, node: ast.expr) -> bool:
        """Every comparison must come out the same throughout its interval."""
        match node:
            case ast.BoolOp(connective, parts):
                return (all if isinstance(connective, ast.And) else any)([*map(self.holds, parts)])
            case ast.UnaryOp(ast.Not(), part):
                return not self.holds(part)
            case ast.Compare(first, marks, others):
                sides = [*map(self.value, [first, *others])]
                return all([*map(_compared, sides, marks, sides[1:])])
        raise Rejected("a comparison is missing")

    def value(self, node: ast.expr) -> Value:
        spend(OBJECT)
        match node:
            case ast.Constant(str(word)):
                named = pi(self.bits) if word == "pi" else self.names.get(word)
                return named or exactly(rational(word))
            case ast.UnaryOp(ast.USub(), part):
                return minus(exactly(0), self.value(part))
            case ast.BinOp(base, ast.Pow(), ast.Constant(str(n))) if re.fullmatch("[0-9]{1,2}", n):
                return reduce(times, [self.value(base)] * int(n), exactly(1))
            case ast.BinOp(left, mark, right) if type(mark) in OPERATIONS:
                return OPERATIONS[type(mark)](self.value(left), self.value(right))
            case ast.Call(ast.Name(name), arguments, []):
                return self._called(name, [*map(self.value, arguments)])
        raise Rejected("the formula cannot be read")

    def _called(self, name: str, arguments: list[Value]) -> Value:
        opposites = [minus(exactly(0), a) for a in arguments]
        match name, arguments:
            case "sin", [a]:
                return _sine(a, self.bits)
            case "cos", [a]:
                return _sine(plus(a, times(pi(self.bits), exactly(Fraction(1, 2)))), self.bits)
            case "floor", [a]:
                return _floor(a)
            case "ceil", [_]:
                return minus(exactly(0), _floor(*opposites))
            case "mod", [a, b]:
                return minus(a, times(b, _floor(_over(a, b))))
            case "abs", [a]:
                return _greater(a, *opposites)
            case "max", [_, _, *_]:
                return reduce(_greater, arguments)
            case "min", [_, _, *_]:
                return minus(exactly(0), reduce(_greater, opposites))
        raise Rejected(f"{name} has the wrong number of arguments")


OPERATIONS = {ast.Add: plus, ast.Sub: minus, ast.Mult: times, ast.Div: _over}
SIGNS = {ast.Lt: "-", ast.LtE: "-0", ast.Eq: "0", ast.NotEq: "-+", ast.GtE: "0+", ast.Gt: "+"}


def _compared(left: Value, mark: ast.cmpop, right: Value) -> bool:
    low, high, _, _, drift = minus(left, right)
    signs = "-" * (low < 0) + "0" * (low <= 0 <= high) + "+" * (high > 0)
    outcomes = {sign in SIGNS.get(type(mark), "") for sign in signs}
    require(drift == NONE and len(outcomes) == 1, "a comparison is undecided, or is not periodic")
    return outcomes.pop()
