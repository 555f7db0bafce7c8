"""A class as plain data, from which a kernel lists its labelings of any points.

A recipe has two halves. *Columns* hold a number for each point, and are computed from the
coordinates. *Families* are sets of labelings: those of a block of inequalities, or a combination of
earlier families. Both are known by their index, and equal ones are made once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from math import comb
from typing import NamedTuple, TypeVar

from flint import fmpz_poly

Item = TypeVar("Item")

ZEROS, ONES, FIRST_AXIS = range(3)  # the given columns; the computed ones follow the last axis
SUM, PRODUCT, GREATER, LESSER, MODULO_ONE = range(5)  # ways to compute a column
CELLS, COMPLEMENTS, ONE_OF, UNIONS, TURNING = range(5)  # ways to make a family
ALWAYS = -1  # an input to a gate that is true at every point


class NoRecipe(Exception):
    """The class cannot be compiled. Never reaches a user."""


class Column(NamedTuple):
    """An operation on column `left` and `factor` times column `right`."""

    operation: int
    left: int
    right: int
    factor: float = 1.0


class Inequality(NamedTuple):
    """terms[0] + terms[1] t1 + terms[2] t2 + ... >= 0, for columns `terms` and parameters t."""

    strict: bool
    varies: bool  # from point to point
    terms: tuple[int, ...]


class Gate(NamedTuple):
    """And, or else or. Its inputs count the inequalities of its block first, and then the gates."""

    both: bool
    left: int
    right: int


class Family(NamedTuple):
    """CELLS has inequalities that share parameters. Its last gate gives the label, and the gate
    before that the side condition; with no gates, its one inequality gives the label.

    TURNING has inequalities in one parameter, which must all hold. In each, a free threshold takes
    the place of 0.
    """

    kind: int
    parts: tuple[int, ...] = ()
    inequalities: tuple[Inequality, ...] = ()
    gates: tuple[Gate, ...] = ()

    @property
    def parameters(self) -> int:
        return len(self.inequalities[0].terms) - 1 if self.inequalities else 0

    def hyperplanes(self, size: int) -> int:
        return sum(size if inequality.varies else 1 for inequality in self.inequalities)

    def bases(self, size: int) -> tuple[int, int]:
        """Bounds on the rank of the hyperplanes and on their number of bases. No inequality gives
        a basis more of them than it has parameters.
        """
        ways = fmpz_poly([1])  # coefficient n counts the ways to choose n hyperplanes
        for _, varies, terms in self.inequalities:
            rows, used = size if varies else 1, sum(term != ZEROS for term in terms[1:])
            own = fmpz_poly([comb(rows, n) for n in range(used + 1)])
            ways = ways.mul_low(own, self.parameters + 1)
        return ways.degree(), int(ways.leading_coefficient())


def _place(items: list[Item], item: Item) -> int:
    if item not in items:
        items.append(item)
    return items.index(item)


@dataclass
class Recipe:
    dim: int
    columns: list[Column] = field(default_factory=list)
    families: list[Family] = field(default_factory=list)
    whole: int = 0  # the family of the class itself

    @property
    def axes(self) -> range:
        return range(FIRST_AXIS, FIRST_AXIS + self.dim)

    def column(self, operation: int, left: int, right: int, factor: float = 1.0) -> int:
        if (operation, left, factor) in ((SUM, ZEROS, 1), (PRODUCT, ONES, 1)):
            return right
        return self.axes.stop + _place(self.columns, Column(operation, left, right, factor))

    def polynomial(self, terms: Sequence[tuple[float, Sequence[int]]]) -> int:
        """The column of a sum of terms, each a coefficient and the columns that it multiplies."""
        total = ZEROS
        for c, factors in terms:
            monomial = reduce(partial(self.column, PRODUCT), factors, ONES)
            total = self.column(SUM, total, monomial, c)
        return total

    def cells(self, inequalities: Sequence[Inequality], gates: Sequence[Gate]) -> int:
        return _place(self.families, Family(CELLS, (), tuple(inequalities), tuple(gates)))

    def turning(self, terms: Sequence[tuple[int, ...]]) -> int:
        inequalities = tuple(Inequality(False, True, pair) for pair in terms)
        return _place(self.families, Family(TURNING, (), inequalities))

    def complements(self, part: int) -> int:
        if self.families[part].kind == COMPLEMENTS:
            return self.families[part].parts[0]
        return _place(self.families, Family(COMPLEMENTS, (part,)))

    def one_of(self, parts: Sequence[int]) -> int:
        if not parts:
            raise NoRecipe
        return _place(self.families, Family(ONE_OF, tuple(parts))) if parts[1:] else parts[0]

    def joined(self, parts: Sequence[int], label: bool) -> int:
        """Unions if one part can give a point the label +, and intersections if the label -."""
        if len(parts) == 1:
            return parts[0]
        if not label:
            return self.complements(self.joined([*map(self.complements, parts)], True))
        return _place(self.families, Family(UNIONS, tuple(sorted(parts))))

    def work(self, size: int) -> int:
        """Roughly the nanoseconds that one score takes. Unlike a clock, it is the same anywhere."""
        total = 2_000 + 50 * self.dim + 2 * len(self.columns) * size + (2 << size)
        for family in self.families:
            if family.kind == CELLS:
                rows, (rank, bases) = family.hyperplanes(size), family.bases(size)
                total += bases * ((rank + 5) * rows + (3 + 4 * len(family.gates) << rank))
            elif family.kind == TURNING:
                events = len(family.inequalities) * comb(size, 2)
                sets = min((size // 3 + 1) ** (len(family.inequalities) - 1), 1 << size)
                total += events * (events // 2 + 6 * sets)
            elif family.kind == UNIONS:
                total += (len(set(family.parts)) + 1) * size << size >> 3
        return total
