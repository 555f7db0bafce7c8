"""The region of a concept: its tree, turned into a test of the pieces of a window."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from shatter._exact.numbers import ONE, ZERO, Q, as_float, from_float, largest, nearly
from shatter._exact.rounding import magnitude
from shatter._formula.conditions import Condition, Junction
from shatter._formula.polynomials import Monomial, Polynomial
from shatter._formula.trees import Formula, Image, Join, Modulo, Opaque, Outside, Space, Tree, Vote
from shatter._pictures.floats import SHIFT, extreme, is_met
from shatter._pictures.forms import Form, constant, plus, times, weighted
from shatter._pictures.pieces import Outline, Piece, Place, Ring, outline
from shatter._pictures.windows import Window

Test = Callable[[Piece], bool]

BEYOND = 8  # pixels that are traced outside the window, so that no cut is outlined like a side
PATCH = (0.4, 0), (0, 0.4), (-0.4, 0), (0, -0.4)
BAND = 22  # half the height of a concept on the line


class Quantity(NamedTuple):
    """Its exact value in the middle of the window, and in floats how it departs from that. So
    points far from the origin lose no precision.
    """

    middle: Q
    departure: Callable[[Piece], Form]

    def less(self, base: Q) -> Callable[[Piece], Form]:
        offset, departure = constant(as_float(self.middle - base)), self.departure
        return lambda piece: plus(departure(piece), offset)


def region(concept: Tree, window: Window, is_glance: bool = False) -> Outline:
    (x, y), (across, up), (width, height) = window.middle, window.pixel, window.size
    coordinates = [
        Quantity(from_float(x), lambda p: (p.box[0] * across, p.box[2] * across, 0.0, 0.0)),
        Quantity(from_float(y), lambda p: (p.box[1] * up, 0.0, p.box[3] * up, 0.0)),
    ]
    tall = height / 2 + BEYOND if window.dim == 2 else BAND
    holds = _test(concept, coordinates[: window.dim])
    found = outline(holds, width / 2 + BEYOND, tall, window.dim, is_glance)
    rings = [[(x + s * across, y + t * up) for s, t in ring] for ring in found.rings]
    return found._replace(rings=rings)


def pinned(found: Outline, window: Window, labeled: Iterable[tuple[Place, bool]]) -> Outline:
    """A point within a pixel of the boundary may be traced on its wrong side, and gets a patch."""
    rings, (across, up) = [*found.rings], window.pixel
    for (x, y), is_inside in labeled:
        if _encloses(rings, x, y) != is_inside:
            patch = [(x + s * across, y + t * up) for s, t in PATCH]
            rings.append(patch if is_inside else patch[::-1])
    return found._replace(rings=rings)


def _encloses(rings: Sequence[Ring], x: float, y: float) -> bool:
    """Do they cross the ray to the right an odd number of times?"""
    sides = (side for ring in rings for side in pairwise([*ring, ring[0]]))
    crossing = ((a, b) for a, b in sides if (a[1] > y) != (b[1] > y))
    return sum(x < s + (u - s) * (y - t) / (v - t) for (s, t), (u, v) in crossing) % 2 == 1


def _test(concept: Tree, x: Sequence[Quantity]) -> Test:
    match concept:
        case Formula(space, _, member):
            return _condition(member, _extended(space, x))
        case Outside(inner):
            return _negated(_test(inner, x))
        case Join(parts, is_union):
            return _joined([_test(part, x) for part in parts], is_union)
        case Vote(parts, ballot):
            tests = [_test(part, x) for part in parts]
            return lambda piece: ballot.outcome([test(piece) for test in tests])
        case Image(features, inner):
            wider = _extended(features.space, x)
            return _test(inner, [_polynomial(output, wider) for output in features.outputs])
        case Modulo(axis, inner):
            turns = x[axis].less(Q(x[axis].middle.floor()))
            return _test(inner, [Quantity(ZERO, lambda piece: _fraction(piece, turns(piece)))])
        case Opaque(_, likeness) if likeness:
            return _test(likeness, x)
        case Opaque(syntax=syntax) if syntax:
            whole = [quantity.less(ZERO) for quantity in x]
            return lambda piece: is_met(syntax, piece, [value(piece) for value in whole])
    raise TypeError("this tree has no region")


def _fraction(piece: Piece, form: Form) -> Form:
    return plus(form, constant(-piece.floor(form)))


def _negated(test: Test) -> Test:
    return lambda piece: not test(piece)


def _joined(tests: Sequence[Test], is_union: bool) -> Test:
    return lambda piece: (any if is_union else all)(test(piece) for test in tests)


def _condition(condition: Condition, x: Sequence[Quantity]) -> Test:
    if isinstance(condition, Junction):
        return _joined([_condition(part, x) for part in condition.parts], not condition.all)
    # f > 0 is the negation of -f >= 0. An inequality may also be scaled, to fit floats.
    scale = magnitude(largest(condition.polynomial.values())) * (-1 if condition.strict else 1)
    value = _polynomial(condition.polynomial, x, scale).less(ZERO)
    return lambda piece: piece.sign(value(piece), SHIFT) != condition.strict


def _polynomial(terms: Polynomial, x: Sequence[Quantity], scale: Q = ONE) -> Quantity:
    """Multiplied out exactly, as a polynomial in the departures."""
    about: dict[Monomial, Q] = defaultdict(Q)
    for (_, axes), c in terms.items():
        term: dict[Monomial, Q] = {(): nearly(c) / nearly(scale)}
        for j in axes:
            before, term = term, defaultdict(Q)
            for monomial, value in before.items():
                term[monomial] += value * x[j].middle
                term[(*monomial, j)] += value
        for monomial, value in term.items():
            about[monomial] += value
    middle = about.pop((), ZERO)
    monomials = sorted(about, key=len)
    factors = [x[m[0]].departure for m in monomials if len(m) == 1]
    # Each longer monomial is the product of two that come before it.
    place = {monomial: n for n, monomial in enumerate(monomials)}
    pairs = [(place[m[:-1]], place[m[-1:]]) for m in monomials[len(factors) :]]
    weights = [as_float(about[monomial]) for monomial in monomials]

    def departure(piece: Piece) -> Form:
        forms = [factor(piece) for factor in factors]
        for first, last in pairs:
            forms.append(times(forms[first], forms[last]))
        return weighted(forms, weights)

    return Quantity(middle, departure)


def _extended(space: Space, x: Sequence[Quantity]) -> Sequence[Quantity]:
    for is_greatest, parts in space.features:
        x = [*x, _extreme([_polynomial(part, x) for part in parts], is_greatest)]
    return x


def _extreme(parts: Sequence[Quantity], is_greatest: bool) -> Quantity:
    middle = (max if is_greatest else min)(part.middle for part in parts)
    rests = [part.less(middle) for part in parts]
    return Quantity(middle, lambda p: extreme(p, [rest(p) for rest in rests], is_greatest))
