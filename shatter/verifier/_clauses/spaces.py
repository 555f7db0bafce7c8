"""Linear spaces of polynomials in the point, and the families of sets that their signs cut out."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from .._core.arithmetic import Number, plus, times
from .._core.budget import OBJECT, Tick, spend
from .._core.syntax import TooLarge
from .._core.trees import Function, Monomial

# The reduced echelon basis, by rising greatest monomial, so that equal spaces are equal tuples.
# It starts with the constant 1. Its length is the *rank*: 2 for an order, and 3 for a plane.
Space = tuple[tuple[tuple[Monomial, Number], ...], ...]

MAX_RANK = 64
CONSTANTS: Space = ((((), 1),),)


def added(f: Function, g: Function, factor: Number) -> Function:
    """f + factor * g."""
    spend(OBJECT + len(f))
    total = dict(f)
    add_to(total, g, factor)
    return total


def add_to(total: Function, g: Function, factor: Number) -> None:
    spend(OBJECT * len(g))
    for monomial, c in g.items():
        total[monomial] = plus(total.get(monomial, 0), times(factor, c))
        if not total[monomial]:
            del total[monomial]


def echelon(functions: Iterable[Function], tick: Tick) -> dict[Monomial, Function]:
    """A basis, by greatest monomials. Each function is cancelled against the earlier ones."""
    basis: dict[Monomial, Function] = {}
    for f in functions:
        while f and (top := max(f)) in basis:
            tick()
            f = added(f, basis[top], Fraction(-1) / basis[top][top] * f[top])
        if f:
            basis[max(f)] = f
    return basis


def span(functions: Iterable[Function], tick: Tick) -> Space:
    """Of the functions and the constants."""
    basis = echelon([{(): 1}, *functions], tick)
    if len(basis) > MAX_RANK:
        raise TooLarge(f"a comparison has more than {MAX_RANK} independent functions")
    reduced: dict[Monomial, Function] = {}
    for top in sorted(basis):
        f = added({}, basis[top], Fraction(1) / basis[top][top])
        for lower, g in reduced.items():
            f = added(f, g, -f.get(lower, 0))
        reduced[top] = f
    return tuple(tuple(sorted(f.items())) for f in reduced.values())


class Family(NamedTuple):
    """The sets {w + g >= 0}, for one function g and any w in the space `base`.

    With g in that space they are its half-spaces, and `sign` is 0. Otherwise `whole` is the space
    with g added. On any points, the determinant of the basis of `base` followed by g is then a
    positive multiple of `sign` times the determinant of the basis of `whole`.
    """

    base: Space
    whole: Space
    sign: int

    def complements(self) -> "Family":
        return self._replace(sign=-self.sign)


def family_of(base: Space, g: Function, tick: Tick) -> Family:
    """Both bases are triangular in the same greatest monomials. So the sign is that of the new
    function's leading coefficient, and of the moves that take it to its place.
    """
    *_, (top, rest) = (basis := echelon([*map(dict, base), g], tick)).items()
    if len(basis) == len(base):
        return Family(base, base, 0)
    moves = sum(other > top for other in basis)
    return Family(base, span(basis.values(), tick), (1 if rest[top] > 0 else -1) * (-1) ** moves)


def balls(whole: Space, tick: Tick) -> Family | None:
    """If the space is that of some coordinates and a positive sum of their squares, the family of
    the sets on which that sum is at most an affine function. Those are balls.
    """
    base = tuple(f for f in whole if len(f) == 1 and len(f[0][0]) < 2)
    others = [dict(f) for f in whole if f not in base]
    squares = {2 * monomial for ((monomial, _),) in base[1:]}
    if (
        len(others) != 1
        or others[0].keys() != squares
        or not all(c > 0 for c in others[0].values())
    ):
        return None
    return family_of(base, others[0], tick).complements()
