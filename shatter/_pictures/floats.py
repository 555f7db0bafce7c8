"""A periodic formula on a piece of a picture, in floats."""

from collections.abc import Callable, Sequence
from functools import reduce
from math import pi

from shatter._exact.numbers import as_float
from shatter._formula.constants import real
from shatter._formula.roles import axis_of
from shatter._formula.syntax import Node
from shatter._pictures.forms import Form, constant, minus, opposite, plus, reciprocal, sine, times
from shatter._pictures.pieces import Piece

# In pixels. A closed boundary moves out by this much and an open one in, so that a concept with no
# area can be seen, and so can the gap that its complement leaves.
SHIFT = 0.8


def at_least(piece: Piece, a: Form, b: Form) -> bool:
    return piece.sign(minus(a, b), SHIFT)


def extreme(piece: Piece, forms: Sequence[Form], is_greatest: bool) -> Form:
    return reduce(lambda a, b: a if piece.sign(minus(a, b)) == is_greatest else b, forms)


def _over(a: Form, b: Form) -> Form:
    return times(a, reciprocal(b))


COMPARISONS: dict[str, Callable[[Piece, Form, Form], bool]] = {
    ">=": at_least,
    "<=": lambda piece, a, b: at_least(piece, b, a),
    ">": lambda piece, a, b: not at_least(piece, b, a),
    "<": lambda piece, a, b: not at_least(piece, a, b),
    "==": lambda piece, a, b: at_least(piece, a, b) and at_least(piece, b, a),
    "!=": lambda piece, a, b: not (at_least(piece, a, b) and at_least(piece, b, a)),
}
OPERATIONS: dict[str, Callable[[Form, Form], Form]] = {
    "+": plus,
    "-": minus,
    "*": times,
    "/": _over,
    "^": lambda a, n: reduce(times, [a] * round(n[0]), constant(1)),
}
FUNCTIONS: dict[str, Callable[..., Form]] = {
    "minus": lambda piece, a: opposite(a),
    "sin": lambda piece, a: sine(a),
    "cos": lambda piece, a: sine(a, pi / 2),
    "floor": lambda piece, a: constant(piece.floor(a)),
    "ceil": lambda piece, a: constant(-piece.floor(opposite(a))),
    "mod": lambda piece, a, b: plus(a, b, -piece.floor(_over(a, b))),
    "abs": lambda piece, a: extreme(piece, [a, opposite(a)], is_greatest=True),
    "max": lambda piece, *forms: extreme(piece, forms, is_greatest=True),
    "min": lambda piece, *forms: extreme(piece, forms, is_greatest=False),
}


def is_met(node: Node, piece: Piece, x: Sequence[Form]) -> bool:
    if node.kind == "compare":
        sides = [_value(part, piece, x) for part in node.parts]
        return all(COMPARISONS[m](piece, a, b) for m, a, b in zip(node.marks, sides, sides[1:]))
    parts = (is_met(part, piece, x) for part in node.parts)
    return not any(parts) if node.kind == "not" else (all if node.kind == "and" else any)(parts)


def _value(node: Node, piece: Piece, x: Sequence[Form]) -> Form:
    if node.kind == "number":
        return constant(as_float(real(node.value)))
    if node.kind == "name":
        return constant(pi) if (axis := axis_of(node.text)) is None else x[axis]
    total, *others = (_value(part, piece, x) for part in node.parts)
    if function := FUNCTIONS.get(node.text or node.kind):
        return function(piece, total, *others)
    for mark, other in zip(node.marks or [node.text] * len(others), others):
        total = OPERATIONS[mark](total, other)
    return total
