"""Class expressions, such as `either_sign(discs)`. They are parsed, and never evaluated."""

import ast
import warnings
from collections.abc import Callable
from difflib import get_close_matches
from functools import lru_cache
from pkgutil import resolve_name
from typing import NamedTuple

from shatter import _limits
from shatter._classes.base import ConceptClass
from shatter._errors import InvalidInput, LimitExceeded, quoted
from shatter._exact.numbers import Q, show
from shatter._reading.scalars import located, parse_number, plain


class Family(NamedTuple):
    home: str  # module:class, imported at first use because start-up time matters
    arguments: tuple[str, ...]  # a family without dim lies on the line
    concept: str
    witness: tuple[str, ...]  # the names of a concept's parameters
    planar: tuple[str, ...] = ()

    def build(self, **arguments: int | Q) -> ConceptClass:
        cls: ConceptClass = resolve_name(f"shatter._classes.{self.home}")(**arguments)
        return cls


FAMILIES = {
    "halfspaces": Family(
        "halfspaces:Halfspaces", ("dim",), "w.x + b >= 0", ("w", "b"), ("halfplanes",)
    ),
    "origin_halfspaces": Family("halfspaces:OriginHalfspaces", ("dim",), "w.x >= 0", ("w",)),
    "balls": Family(
        "balls:Balls",
        ("dim",),
        "|x - centre| <= radius, or empty",
        ("centre", "radius"),
        ("discs", "circles"),
    ),
    "origin_balls": Family(
        "thresholds:OriginBalls",
        ("dim",),
        "|x| <= radius",
        ("radius",),
        ("origin_discs", "origin_circles"),
    ),
    "rays": Family("thresholds:Rays", (), "x >= a", ("a",)),
    "intervals": Family("intervals:Intervals", (), "a <= x <= b", ("a", "b")),
    "unions_of_intervals": Family(
        "intervals:UnionsOfIntervals",
        ("k",),
        "at most k intervals; without k, any number",
        ("intervals",),
    ),
    "boxes": Family(
        "boxes:Boxes", ("dim",), "lower <= x <= upper", ("lower", "upper"), ("rectangles",)
    ),
    "stumps": Family("thresholds:Stumps", ("dim",), "x_i >= t or x_i <= t", ("i", "side", "t")),
    "ellipsoids": Family(
        "ellipsoids:Ellipsoids",
        ("dim",),
        "(x - centre)' A (x - centre) <= 1",
        ("centre", "A"),
        ("ellipses",),
    ),
    "polynomials": Family(
        "polynomials:Polynomials", ("degree", "dim"), "p(x) >= 0", ("coefficients",)
    ),
    "margin_halfspaces": Family(
        "margins:MarginHalfspaces",
        ("margin", "dim", "radius"),
        "y (w.x + b) >= margin |w|",
        ("w", "b"),
    ),
}
PLANAR = {alias: name for name, family in FAMILIES.items() for alias in family.planar}
EITHER_SIGN = "either_sign"
REQUIRED = ("degree", "margin")
COUNTS = {"dim": _limits.DIMENSION, "k": _limits.PARAMETERS // 2, "degree": _limits.DEGREE}


class Expression(NamedTuple):
    """A class that may still be waiting for its dimension."""

    name: str
    dim: int | None
    build: Callable[[int], ConceptClass]

    def in_dimension(self, dim: int | None) -> ConceptClass:
        """`dim` is that of the points, if there are any."""
        if dim is None and self.dim is None:
            raise InvalidInput(f"class: {self.name} needs a dimension here; add one, such as dim=2")
        if dim is not None and self.dim not in (None, dim):
            hint = "; put each point in parentheses, like (1, 2)" if dim == 1 else ""
            if self.dim == 1:
                hint = "; type 1, 2, 3 without parentheses, or save one number in each row"
            raise InvalidInput(
                f"the class {self.name} has dimension {self.dim}, "
                f"but the points have dimension {dim}{hint}"
            )
        cls = self.build(dim or self.dim or 0)
        _limits.within(cls.parameters(0), _limits.PARAMETERS, f"parameters in {cls.expression}")
        return cls


@lru_cache(maxsize=256)
def parse_class(text: str) -> Expression:
    """Read an expression.

    >>> parse_class("either_sign(circles)").in_dimension(None).expression
    'either_sign(discs)'
    """
    with located("class"):
        _limits.within(len(text), _limits.EXPRESSION_LENGTH, "characters")
        if text.count("(") > _limits.NESTING:
            raise LimitExceeded(f"brackets are nested more than {_limits.NESTING} deep")
        source = " ".join(plain(text).split())
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(source, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if "(" not in source:
                raise _unknown(source) from None
            column = getattr(error, "offset", 0) or len(source)
            raise InvalidInput(
                f"{quoted(source)} cannot be read at column {column}; write it like boxes(dim=3)"
            ) from None
        return _expression(tree, source)


def _unknown(name: str) -> InvalidInput:
    close = get_close_matches(name.lower()[:50], [*FAMILIES, *PLANAR, EITHER_SIGN], 1)
    hint = f"did you mean {close[0]}? " if close else ""
    return InvalidInput(f"unknown class {quoted(name)}; {hint}`shatter classes` lists them all")


def _expression(node: ast.expr, source: str) -> Expression:
    call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
    name = ast.get_source_segment(source, call.func) or ""
    if name == EITHER_SIGN:
        if len(call.args) != 1 or call.keywords:
            raise InvalidInput("either_sign takes one class, as in either_sign(discs)")
        inner = _expression(call.args[0], source)
        if inner.name == "margin_halfspaces":
            raise InvalidInput(
                "either_sign needs a set of concepts, which margin_halfspaces is not"
            )
        return Expression(inner.name, inner.dim, lambda dim: _either_sign(inner.build(dim)))
    if (family := FAMILIES.get(PLANAR.get(name, name))) is None:
        raise _unknown(name)

    values = _arguments(name, family.arguments, call, source)
    own = 2 if name in PLANAR else None if "dim" in family.arguments else 1
    given = values.pop("dim", own)
    if own is not None and given != own:
        instead = f"; use {PLANAR[name]}(dim={given})" if name in PLANAR else ""
        raise InvalidInput(f"{name} has dimension {own}, not {given}{instead}")
    dim = given if isinstance(given, int) else None
    return Expression(name, dim, lambda dim: family.build(dim=dim, **values))


def _either_sign(inner: ConceptClass) -> ConceptClass:
    from shatter._classes.either_sign import EitherSign

    return inner if isinstance(inner, EitherSign) else EitherSign(inner)


def _arguments(
    name: str, known: tuple[str, ...], call: ast.Call, source: str
) -> dict[str, int | Q]:
    usage = f"{name}({', '.join(known)})" if known else name
    if len(call.args) > len(known):
        raise InvalidInput(f"too many arguments; write {usage}")
    values: dict[str, int | Q] = {}
    for key, node in [*zip(known, call.args), *((w.arg or "**", w.value) for w in call.keywords)]:
        if key not in (*known, "dim"):
            raise InvalidInput(f"{name} has no argument {quoted(key)}; write {usage}")
        if key in values:
            raise InvalidInput(f"{key} is given twice")
        with located(key):
            values[key] = _value(key, parse_number(ast.get_source_segment(source, node) or ""))
    for key in known:
        if key in REQUIRED and key not in values:
            raise InvalidInput(f"{name} needs a {key}, as in {name}({key}=2)")
    return values


def _value(key: str, value: Q) -> int | Q:
    if value < 0 or (value == 0 and key not in ("degree", "radius")):
        raise InvalidInput(f"{quoted(show(value))} is not positive")
    if key not in COUNTS:
        return value
    if value.q != 1:
        raise InvalidInput(f"{quoted(show(value))} is not a whole number")
    if value > COUNTS[key]:
        raise LimitExceeded(f"the limit is {COUNTS[key]:,}")
    return int(value.p)
