"""And/or trees of inequalities that are linear in the parameters and polynomial in the point."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest
from operator import mul
from typing import NamedTuple

from .arithmetic import Number, longest, over_one
from .budget import OBJECT, spend

Monomial = tuple[int, ...]  # the coordinates to multiply; () is 1
Term = tuple[int, Number, Monomial]  # parameter, coefficient, monomial
Function = dict[Monomial, Number]  # a polynomial in the point

ONE = -1  # stands where a parameter would, in the terms that have none


class Table(NamedTuple):
    """The terms of an atom, column by column, so that a point is quickly put in."""

    parameters: list[int]
    coefficients: list[Number]  # whole, over the denominator
    denominator: int
    bits: int  # of the longest of those
    factors: list[Monomial]  # each term's first factor, its second, ...; -1 where it has none


@dataclass(frozen=True)
class Atom:
    """sign * (the sum of the terms) >= 0, or > 0 when strict."""

    terms: tuple[Term, ...]
    sign: int = 1
    strict: bool = False

    @cached_property
    def table(self) -> Table:
        monomials = [monomial for _, _, monomial in self.terms]
        spend(OBJECT + len(monomials) * (4 + max(map(len, monomials), default=0)))
        whole, denominator = over_one(c for _, c, _ in self.terms)
        parameters, factors = [n for n, _, _ in self.terms], zip_longest(*monomials, fillvalue=-1)
        return Table(parameters, whole, denominator, longest([*whole, denominator]), [*factors])


@dataclass(frozen=True)
class And:
    parts: tuple["Formula", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Formula", ...]


Formula = Atom | And | Or
TRUE = And(())


def negate(formula: Formula) -> Formula:
    spend(2 * OBJECT)
    if isinstance(formula, Atom):
        return Atom(formula.terms, -formula.sign, not formula.strict)
    parts = tuple(map(negate, formula.parts))
    return Or(parts) if isinstance(formula, And) else And(parts)


def atoms(formula: Formula) -> list[Atom]:
    spend(OBJECT)
    if isinstance(formula, Atom):
        return [formula]
    return [atom for part in formula.parts for atom in atoms(part)]


class Point:
    """A point, held as whole numbers over one denominator. A table's point has only a name."""

    def __init__(self, numerators: Sequence[Number], denominator: int = 1, name: str | None = None):
        self.numerators, self.denominator, self.name = numerators, denominator, name
        self.homogeneous = [*numerators, denominator]
        self.bits = max([n.numerator.bit_length() for n in self.homogeneous])

    @classmethod
    def at(cls, coordinates: Sequence[Number]) -> "Point":
        return cls(*over_one(coordinates))

    @cached_property
    def coordinates(self) -> tuple[Number, ...]:
        """Most rules never ask for these fractions."""
        spend(OBJECT * len(self.numerators))
        spend(len(self.numerators), self.bits, self.denominator.bit_length())
        unit = 1 if self.denominator == 1 else Fraction(1, self.denominator)
        return tuple(unit * n for n in self.numerators)

    def terms(self, table: Table, then_times: int = 0) -> tuple[Iterable[Number], int]:
        """Each term at this point, without its parameter, times the point's `scale`; and a bound
        on their bits. This also pays for multiplying each by a number of `then_times` bits.
        """
        degree = len(table.factors)
        length = table.bits + degree * self.bits
        spend(OBJECT + len(table.parameters) * (1 + degree), length, self.bits + then_times)
        values: Iterable[Number] = table.coefficients
        for axes in table.factors:
            values = map(mul, values, map(self.homogeneous.__getitem__, axes))
        return values, length

    def scale(self, table: Table) -> int:
        """The positive number that makes the terms whole."""
        spend(1, table.bits + len(table.factors) * self.bits, len(table.factors) * self.bits)
        scale: int = table.denominator * self.denominator ** len(table.factors)
        return scale


NOWHERE = Point(())  # for conditions on the parameters alone
