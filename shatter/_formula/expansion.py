"""From a parsed formula to inequalities. docs/certificates.md fixes the shape of the tree."""

import re
from collections.abc import Callable
from functools import lru_cache, reduce
from typing import NamedTuple

from shatter import _limits
from shatter._errors import LimitExceeded, located, quoted
from shatter._exact.numbers import ONE, ZERO
from shatter._formula.conditions import TRUE, Atom, Condition, Junction, atoms, negated
from shatter._formula.constants import real
from shatter._formula.decimals import within_digits
from shatter._formula.expressions import expect, parse_list, worked_out, written
from shatter._formula.polynomials import Polynomial, plus, single, value
from shatter._formula.roles import axis_of, check_name, check_sides, least_dimension
from shatter._formula.syntax import Node, at, fault, grouped, of_kind, outline
from shatter._formula.trees import Feature, FeatureMap, Formula, Space

TERM_BITS = 1_000  # a longer coefficient counts as several terms
INTEGER = r"(\w+) in Z(?: and |$)"


class _Choice(NamedTuple):
    """`first` where test >= 0, else `second`: the greater if `extreme` is 1, the lesser if -1."""

    test: "_Quantity"
    first: "_Quantity"
    second: "_Quantity"
    extreme: int

    def mapped(self, step: Callable[["_Quantity"], "_Quantity"], sign: int = 1) -> "_Choice":
        """After a step that keeps the order (1), reverses it (-1), or may do either (0)."""
        return _Choice(self.test, step(self.first), step(self.second), sign * self.extreme)


_Quantity = Polynomial | _Choice


class _Expander:
    """Multiplies out, and turns abs, min and max into cases."""

    def __init__(self, dim: int) -> None:
        self.space = Space(dim, [], [])
        self.parameters: dict[str, int] = {}
        self.features: dict[str, int] = {}
        self.terms = 0

    def _spend(self, terms: int) -> None:
        self.terms += terms + 1
        _limits.within(self.terms, _limits.FORMULA_TERMS, "terms, when this is multiplied out")

    def _junction(self, every: bool, *parts: Condition) -> Condition:
        flat: list[Condition] = []
        for part in parts:
            flat += part.parts if isinstance(part, Junction) and part.all == every else [part]
        joined = Junction(every, tuple(flat)) if len(parts) > 1 else parts[0]
        comparisons = len([*atoms(joined)])
        _limits.within(comparisons, _limits.FORMULA_COMPARISONS, "comparisons, when written out")
        return joined

    def _not(self, condition: Condition) -> Condition:
        self._spend(sum(len(atom.polynomial) for atom in atoms(condition)))
        return negated(condition)

    def _either(self, test: Condition, first: Condition, second: Condition) -> Condition:
        cases = self._junction(True, test, first), self._junction(True, self._not(test), second)
        return self._junction(False, *cases)

    def condition(self, node: Node) -> Condition:
        with at(node.column):
            if node.kind == "compare":
                sides = [self.quantity(part) for part in node.parts]
                return self._junction(True, *map(self._compared, sides, node.marks, sides[1:]))
            parts = [self.condition(part) for part in node.parts]
            if node.kind == "xor":
                return reduce(lambda a, b: self._either(a, self._not(b), b), parts)
            if node.kind == "not":
                return self._not(parts[0])
            return self._junction(node.kind == "and", *parts)

    def _compared(self, left: _Quantity, mark: str, right: _Quantity) -> Condition:
        """Everything is written with >= and not: a < b is not a - b >= 0."""
        if opposite := {"<": ">=", ">": "<=", "!=": "=="}.get(mark):
            return self._not(self._compared(left, opposite, right))
        pairs = {">=": [(left, right)], "<=": [(right, left)], "==": [(left, right), (right, left)]}
        parts = (self._at_least_zero(self._minus(a, b)) for a, b in pairs[mark])
        return self._junction(True, *parts)

    def _at_least_zero(self, quantity: _Quantity) -> Condition:
        if not isinstance(quantity, _Choice):
            self._spend(len(quantity))
            return Atom(quantity)
        first, second = self._at_least_zero(quantity.first), self._at_least_zero(quantity.second)
        if quantity.extreme:  # a max is at least zero if either is, and a min if both are
            return self._junction(quantity.extreme < 0, first, second)
        return self._either(self._at_least_zero(quantity.test), first, second)

    def quantity(self, node: Node) -> _Quantity:
        if node.kind == "number":
            return single(c=real(node.value))
        if node.kind == "name":
            return self._named(node.text)
        parts = [self.quantity(part) for part in node.parts]
        with at(node.column):
            if node.kind == "call":
                return self._extreme(node, parts)
            total = parts[0] if node.marks else self._minus({}, parts[0])
            for mark, part, source in zip(node.marks, parts[1:], node.parts[1:]):
                if mark == "^":
                    total = reduce(self._times, [single(), *[total] * int(real(source.value))])
                elif mark == "/":
                    total = self._times(total, single(c=1 / real(source.value)))
                else:
                    total = {"+": self._plus, "-": self._minus, "*": self._times}[mark](total, part)
            return total

    def _named(self, name: str) -> Polynomial:
        if (axis := axis_of(name)) is None:
            return single((self.parameters.setdefault(name, len(self.parameters)),))
        if name not in self.space.coordinates:
            self.space.coordinates.append(name)
            self.space.coordinates.sort(key=lambda known: axis_of(known) or 0)
        return single(axes=(axis,))

    def _extreme(self, node: Node, parts: list[_Quantity]) -> _Quantity:
        """Of the point alone it is a feature, and with a parameter in it, a choice."""
        if node.text == "abs":
            parts = [parts[0], self._minus({}, parts[0])]
        is_max = node.text != "min"
        fixed = [q for q in parts if not isinstance(q, _Choice) and not any(p for p, _ in q)]
        if len(fixed) == len(parts):
            if not any(axes for part in fixed for _, axes in part):  # the names have cancelled
                return single(c=(max if is_max else min)(value(q, (), ()) for q in fixed))
            place = self.features.setdefault(written(node), len(self.features))
            self.space.features[place : place + 1] = [Feature(is_max, fixed)]
            return single(axes=(self.space.dim + place,))
        best, *others = parts
        for other in others:
            lead = self._minus(best, other) if is_max else self._minus(other, best)
            best = _Choice(lead, best, other, 1 if is_max else -1)
        return best

    def _minus(self, left: _Quantity, right: _Quantity) -> _Quantity:
        return self._plus(left, self._times(right, single(c=-ONE)))

    def _plus(self, left: _Quantity, right: _Quantity) -> _Quantity:
        if isinstance(left, _Choice):
            return left.mapped(lambda case: self._plus(case, right))
        if isinstance(right, _Choice):
            return right.mapped(lambda case: self._plus(left, case))
        self._spend(len(right) + len(left) // 8)
        return plus(left, right)

    def _times(self, left: _Quantity, right: _Quantity) -> _Quantity:
        if isinstance(left, _Choice):
            return left.mapped(lambda case: self._times(case, right), _sign(right))
        if isinstance(right, _Choice):
            return right.mapped(lambda case: self._times(left, case), _sign(left))
        self._spend(len(left) * len(right))
        total: Polynomial = {}
        for (p, u), a in left.items():
            for (q, v), b in right.items():
                if len(p) + len(q) + len(u) + len(v) > _limits.DEGREE:
                    raise LimitExceeded(f"the degree is above {_limits.DEGREE}")
                key = tuple(sorted(p + q)), tuple(sorted(u + v))
                total[key] = c = total.get(key, ZERO) + a * b
                within_digits((bits := c.height_bits()) // 4)
                if bits > TERM_BITS:
                    self._spend(bits // TERM_BITS)
        return {key: c for key, c in total.items() if c}


def _sign(factor: _Quantity) -> int:
    """-1 for a negative constant, 1 for another constant, and 0 for anything else."""
    if isinstance(factor, _Choice) or factor.keys() - {((), ())}:
        return 0
    return -1 if any(c < 0 for c in factor.values()) else 1


class Source(NamedTuple):
    """A formula or a feature map that has been parsed, and may yet be given more coordinates."""

    text: str
    where: str | None
    least: int  # dimension
    periodic: tuple[Node, ...] = ()  # if it has sin, floor or mod: the formula and side conditions

    def expression(self, dim: int) -> str:
        where = "" if self.where is None else f', where="{self.where}"'
        return f'formula("{self.text}"{where}{"" if dim == self.least else f", dim={dim}"})'


def checked_formula(member: Node, sides: list[Node], integers: list[Node]) -> Source:
    """Refuses whatever `formula_in` would, at the column where it was typed."""
    with located("formula"):
        dim = least_dimension([member := expect(worked_out(member), True)])
        expander = _Expander(dim)
        expander.condition(member)
        if not expander.space.coordinates:
            indexed = "; x_i needs a sum or 'for all i', and stumps test any one coordinate"
            advice = indexed * any(name.startswith("x_") for name in expander.parameters)
            raise fault(1, f"there is no coordinate; those are x, y, z or x1, x2, ...{advice}")
    with located("where"):
        sides = [expect(worked_out(node), True) for node in sides]
        least_dimension([*sides, *integers])
        check_sides([*sides, *integers], set(expander.parameters))
        for node in sides:
            expander.condition(node)
    return Source(written(member), where_text(sides, integers), dim)


def where_text(sides: list[Node], integers: list[Node]) -> str | None:
    """The integers come first, where `formula_in` and the verifier look for them."""
    texts = [f"{name} in Z" for name in dict.fromkeys(node.text for node in integers)]
    if len(sides) == 1 and not texts:
        return written(sides[0])
    texts += [f"({written(s)})" if s.kind in ("or", "xor", "and") else written(s) for s in sides]
    return " and ".join(texts) or None


@lru_cache(maxsize=128)
def formula_in(dim: int, text: str, where: str | None = None) -> Formula:
    """The text is one that `checked_formula` wrote, or one of our own.

    >>> found = formula_in(1, "abs(x - a) <= r")
    >>> found.parameters, found.member.all, len(found.member.parts)
    (['a', 'r'], True, 2)
    """
    expander, rest = _Expander(dim), re.sub(INTEGER, "", where or "")
    member = expander.condition(parse_list(text)[0])
    side = expander.condition(parse_list(rest)[0]) if rest else TRUE
    integers = tuple(expander.parameters[name] for name in re.findall(INTEGER, where or ""))
    return Formula(expander.space, list(expander.parameters), member, side, integers=integers)


def parse_features(text: str) -> Source:
    with located("features"):
        if re.fullmatch(r" *\(\0*\) *", outline(grouped(text, "()"))) and "," in text:
            text = text.replace("(", " ", 1).rstrip()[:-1]  # (x, x^2) is a list too
        nodes = [expect(node, False) for node in parse_list(text)]
        for node in of_kind(nodes, "name"):
            if axis_of(node.text) is None:
                check_name(node)
                raise fault(node.column, f"{quoted(node.text)} is no coordinate, like x or x1")
        features_in(dim := least_dimension(nodes), text)  # to refuse now what is too large
        return Source(", ".join(map(written, nodes)), None, dim)


def features_in(dim: int, text: str) -> FeatureMap:
    expander = _Expander(dim)
    outputs = [expander.quantity(node) for node in parse_list(text)]
    return FeatureMap(expander.space, [q for q in outputs if not isinstance(q, _Choice)])
