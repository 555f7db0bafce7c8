"""Reads numbers with roots and cosines, formulas, and feature maps. docs/certificates.md says
which tree a formula becomes, since proofs refer to its parts by position.
"""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple, TypeVar, cast

from ._core.arithmetic import NUMBER, Number, Ratio, cleared, plus, ratio, rational, times
from ._core.budget import OBJECT, spend
from ._core.syntax import Rejected, TooLarge, require, unexpected
from ._core.trees import ONE, And, Atom, Formula, Monomial, Or, Point, negate
from ._decimals import are_decimals, over_a_power_of_ten
from ._fields import Field

MAX_DEGREE = 100
NAME = r"[A-Za-zΑ-Ωα-ω][A-Za-zΑ-Ωα-ω0-9_]*"
ANGLE = re.compile(r"(cos|sin)\((?:([0-9]{1,4})\*)?pi/([1-9][0-9]{0,3})\)")
TOKEN = re.compile(rf"{ANGLE.pattern}|[0-9]+(?:\.[0-9]+)?|{NAME}|[<>=!]=|[^ ]")
RESERVED = ("pi", "and", "or", "not", "xor", "abs", "min", "max", "sqrt", "cbrt", "cos", "sin")
NO_CONSTANT = re.compile(rf"[<>=]|\b(?!(?:{'|'.join(RESERVED)})\b){NAME}")
# Most numbers have one of two plain forms, which need no Reader: short decimals, with spaces
# between them, or a sum of terms like 3*sqrt(2)*cos(pi/5)/4.
CALLS = r"{0}(?:\*{0})*".format(r"(?:sqrt|cbrt|cos|sin)\([0-9*pi/]{1,50}\)")
SUM = re.compile(r"-?{0}(?: [-+] {0})*".format(rf"(?:(?:[0-9]+\*)?{CALLS}|[0-9]+)(?:/[0-9]+)?"))
TERM = re.compile(rf"(-?) ?(?=\w)([0-9]*)\*?({CALLS})?(?:/([0-9]+))?")

Polynomial = dict[tuple[Monomial, Monomial], Number]  # by the parameters and the coordinates


class Choice(NamedTuple):
    """`first` where test >= 0, else `second`. With `extreme` 1 that is the greater of the two, and
    with -1 the lesser.
    """

    test: "Quantity"
    first: "Quantity"
    second: "Quantity"
    extreme: int


Quantity = Polynomial | Choice
Value = Quantity | Formula  # brackets may hold either
Operation = Callable[[Value, Value], Quantity]
Read = TypeVar("Read")


class Numbers(NamedTuple):
    """Reads the numbers of one certificate, in their field if they are not all rational."""

    field: Field | None = None

    def read(self, value: object) -> Number:
        if self.field is None or not isinstance(value, str) or NUMBER.fullmatch(value):
            return rational(value)
        if not SUM.fullmatch(value):
            return _worked_out(self, value)
        shares, values = [], []
        for sign, top, name, bottom in TERM.findall(value):
            shares.append(ratio(f"{sign}{top or 1}/{bottom or 1}"))
            values.append(_named(self, name) if name else 1)
        return self.field.combination(shares, values)

    def whole(self, values: list[object]) -> tuple[list[Number], int]:
        """The numerators, once they are all over one denominator; and that denominator."""
        spend(4 * len(values))
        if are_decimals(values):
            return over_a_power_of_ten(cast(list[str], values))
        return cleared([*map(self._ratio if self.field else ratio, values)])

    def _ratio(self, value: object) -> Ratio:
        x = self.read(value)
        return x.numerator, x.denominator


def _worked_out(numbers: Numbers, text: str) -> Number:
    require(text == text.strip(), "a number has spaces around it")
    if NO_CONSTANT.search(text):
        raise Rejected("expected a constant, found a name or a comparison")
    reader = Reader(numbers, 0)
    return _constant(reader.whole(text, reader.sum))


_named = lru_cache(maxsize=1024)(_worked_out)  # a certificate names few roots and cosines


def _constant(value: Value) -> Number:
    if not isinstance(value, dict) or value.keys() - {((), ())}:
        raise Rejected("expected a constant, found a name or a comparison")
    return value.get(((), ()), 0)


def _truth(value: Value) -> Formula:
    if not isinstance(value, Formula):
        raise Rejected("a quantity is not true or false")
    return value


def _polynomial(c: Number, parameters: Monomial = (), axes: Monomial = ()) -> Polynomial:
    return {(parameters, axes): c} if c else {}


def evaluated(value: Quantity, x: Sequence[Number]) -> Number:
    """A quantity without parameters, at a point."""
    if isinstance(value, Choice):
        first, second = evaluated(value.first, x), evaluated(value.second, x)
        return first if value.extreme * plus(first, -second) >= 0 else second
    spend(OBJECT * (1 + len(value)))
    terms = (reduce(times, [x[axis] for axis in axes], c) for (_, axes), c in value.items())
    return reduce(plus, terms, cast(Number, 0))


class Reader:
    """Parameters are numbered as they first occur. An abs, min or max without parameters becomes a
    *feature*: one more coordinate, after the first `dim`.
    """

    def __init__(self, numbers: Numbers, dim: int) -> None:
        self.numbers, self.dim = numbers, dim
        self.names: dict[str, int] = {}
        self.products: dict[Monomial, int] = {}  # of parameters, each counted as one more unknown
        self.features: dict[str, Quantity] = {}  # by their text
        self.tokens: list[str] = []

    def whole(self, text: str, rule: Callable[[], Read]) -> Read:
        spend(4 * len(text))
        self.tokens = [*(match[0] for match in TOKEN.finditer(text)), ""][::-1]
        value = rule()
        if self.tokens != [""]:
            raise unexpected(self.tokens[-1], "the end of the expression")
        return value

    def extended(self, point: Point) -> list[Number]:
        spend(len(point.numerators))
        x = list(point.coordinates)
        for feature in self.features.values():
            x.append(evaluated(feature, x))
        return x

    def _take(self, *words: str) -> str:
        return self.tokens.pop() if self.tokens[-1] in words else ""

    def _chain(self, word: str, rule: Callable[[], Read]) -> list[Read]:
        parts = [rule()]
        while self._take(word):
            parts.append(rule())
        return parts

    def _join(self, kind: type[And] | type[Or], *parts: Value) -> Value:
        if len(parts) == 1:
            return parts[0]
        flat: list[Formula] = []
        for part in map(_truth, parts):
            flat += part.parts if isinstance(part, kind) else [part]
        spend(OBJECT + len(flat))
        return kind(tuple(flat))

    def _not(self, value: Value) -> Value:
        return negate(_truth(value))

    def _either(self, test: Value, first: Value, second: Value) -> Value:
        if_so, if_not = self._join(And, test, first), self._join(And, self._not(test), second)
        return self._join(Or, if_so, if_not)

    def condition(self) -> Value:
        return self._join(Or, *self._chain("or", self._exclusive))

    def _exclusive(self) -> Value:
        parts = self._chain("xor", lambda: self._join(And, *self._chain("and", self._comparison)))
        return reduce(lambda a, b: self._either(a, self._not(b), b), parts)

    def _comparison(self) -> Value:
        if self._take("not"):
            return self._not(self._comparison())
        left, parts = self.sum(), []
        while mark := self._take("<", "<=", "==", "!=", ">=", ">"):
            right = self.sum()
            at_least, at_most = self._at_least(left, right), self._at_least(right, left)
            one_sided = {">=": at_least, "<": at_least, "<=": at_most, ">": at_most}
            closed = one_sided[mark] if mark in one_sided else self._join(And, at_least, at_most)
            parts.append(self._not(closed) if mark in ("<", ">", "!=") else closed)
            left = right
        return self._join(And, *parts) if parts else left

    def _at_least(self, left: Value, right: Value) -> Value:
        value = self._minus(left, right)
        if not isinstance(value, Choice):
            return Atom(tuple((self._unknown(p), c, axes) for (p, axes), c in value.items()))
        first, second = self._at_least(value.first, {}), self._at_least(value.second, {})
        if value.extreme:
            return self._join(Or if value.extreme > 0 else And, first, second)
        return self._either(self._at_least(value.test, {}), first, second)

    def _unknown(self, parameters: Monomial) -> int:
        if len(parameters) > 1:
            return self.products.setdefault(parameters, ONE - 1 - len(self.products))
        return parameters[0] if parameters else ONE

    def quantities(self) -> list[Quantity]:
        return [self._plus(value, {}) for value in self._chain(",", self.sum)]

    def sum(self) -> Value:
        total = self._product()
        while mark := self._take("+", "-"):
            total = (self._plus if mark == "+" else self._minus)(total, self._product())
        return total

    def _product(self) -> Value:
        total = self._power()
        while mark := self._take("*", "/"):
            factor = self._power()
            if mark == "/":
                divisor = _constant(factor)
                require(divisor, "a divisor is zero")
                factor = _polynomial(Fraction(1) / divisor)
            total = self._times(total, factor)
        return total

    def _power(self) -> Value:
        if self._take("-"):
            return self._minus({}, self._power())
        base = self._primary()
        if not self._take("^"):
            return base
        exponent = _constant(self._power())
        if not isinstance(exponent, int | Fraction) or exponent not in range(MAX_DEGREE + 1):
            raise Rejected("a power is not a small whole number")
        return reduce(self._times, [_polynomial(1), *[base] * int(exponent)])

    def _primary(self) -> Value:
        require(self.tokens[-1], "the expression ends too soon")
        word, field = self.tokens.pop(), self.numbers.field
        if word == "(":
            return self._closed(self.condition())
        if word in ("abs", "min", "max") and self._take("("):
            spend(len(self.tokens) // 16 + len(self.features))
            rest = self.tokens[:]
            parts = self._closed(self.quantities())
            return self._extreme(word, parts, " ".join([word, *rest[len(self.tokens) :]]))
        if field and word in ("sqrt", "cbrt") and self._take("("):
            radicand = _constant(self._closed(self.sum()))
            return _polynomial(field.root(radicand, 2 if word == "sqrt" else 3))
        if field and (angle := ANGLE.fullmatch(word)):
            share = Fraction(int(angle[2] or 1), int(angle[3]))
            return _polynomial(field.cosine(share if angle[1] == "cos" else Fraction(1, 2) - share))
        if word in RESERVED or not re.fullmatch(NAME, word):
            return _polynomial(rational(word))
        if (axis := axis_of(word)) is None:
            return _polynomial(1, parameters=(self.names.setdefault(word, len(self.names)),))
        require(axis < self.dim, "the points lack a coordinate")
        return _polynomial(1, axes=(axis,))

    def _closed(self, value: Read) -> Read:
        require(self._take(")"), "a bracket is not closed")
        return value

    def _extreme(self, name: str, parts: list[Quantity], text: str) -> Quantity:
        require((len(parts) == 1) == (name == "abs"), f"{name} has the wrong number of arguments")
        value, *others = [parts[0], self._minus({}, parts[0])] if name == "abs" else parts
        for other in others:
            test = self._minus(other, value) if name == "min" else self._minus(value, other)
            value = Choice(test, value, other, -1 if name == "min" else 1)
        if any(isinstance(part, Choice) or any(p for p, _ in part) for part in parts):
            return value
        if not any(axes for part in parts if isinstance(part, dict) for _, axes in part):
            return _polynomial(evaluated(value, ()))
        self.features.setdefault(text, value)
        return _polynomial(1, axes=(self.dim + [*self.features].index(text),))

    def _minus(self, left: Value, right: Value) -> Quantity:
        return self._plus(left, self._times(right, _polynomial(-1)))

    def _plus(self, left: Value, right: Value) -> Quantity:
        if not (isinstance(left, dict) and isinstance(right, dict)):
            return self._distributed(self._plus, left, right)
        spend(OBJECT + len(left) // 2 + 4 * len(right))
        total = dict(left)
        for key, c in right.items():
            total[key] = plus(total[key], c) if key in total else c
            if not total[key]:
                del total[key]
        return total

    def _times(self, left: Value, right: Value) -> Quantity:
        if not (isinstance(left, dict) and isinstance(right, dict)):
            split = self._distributed(self._times, left, right)
            factor = right if isinstance(left, Choice) else left
            if not isinstance(factor, dict) or factor.keys() - {((), ())}:
                return split._replace(extreme=0)
            return split._replace(extreme=split.extreme * (-1 if _constant(factor) < 0 else 1))
        spend(OBJECT * (1 + len(left) * len(right)))
        total: Polynomial = {}
        for (p, u), a in left.items():
            for (q, v), b in right.items():
                if len(p + q + u + v) > MAX_DEGREE:
                    raise TooLarge(f"the formula has a degree above {MAX_DEGREE}")
                key = tuple(sorted(p + q)), tuple(sorted(u + v))
                total[key] = plus(total[key], times(a, b)) if key in total else times(a, b)
        return {key: c for key, c in total.items() if c}

    def _distributed(self, operation: Operation, left: Value, right: Value) -> Choice:
        spend(OBJECT)
        if isinstance(left, Choice):
            first, second = operation(left.first, right), operation(left.second, right)
            return left._replace(first=first, second=second)
        if isinstance(right, Choice):
            first, second = operation(left, right.first), operation(left, right.second)
            return right._replace(first=first, second=second)
        raise Rejected("a truth is no quantity")


def axis_of(name: str) -> int | None:
    if re.fullmatch("x[1-9][0-9]{0,5}", name):
        return int(name[1:]) - 1
    return "xyz".index(name) if name in ("x", "y", "z") else None


def dimension_of(text: str) -> int:
    """The last coordinate that the text names, or 1."""
    return max(axis_of(name) or 0 for name in ["x", *re.findall(NAME, text)]) + 1
