"""And/or trees of inequalities that are linear in the parameters and polynomial in the point."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ._syntax import Number, common_denominator, times

Monomial = tuple[int, ...]  # the coordinates to multiply; () is 1
Term = tuple[int, int, Monomial]  # parameter, coefficient, monomial
Row = dict[int, int]  # parameter -> its coefficient at one point
Tick = Callable[[], None]  # called now and then, so that the caller can stop a long check

ONE = -1  # stands where a parameter would, in the terms that have none


@dataclass(frozen=True)
class Atom:
    """sign * (the sum of the terms) >= 0, or > 0 when strict."""

    terms: tuple[Term, ...]
    sign: int = 1
    strict: bool = False


@dataclass(frozen=True)
class And:
    parts: tuple["Formula", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Formula", ...]


Formula = Atom | And | Or


def negate(formula: Formula) -> Formula:
    if isinstance(formula, Atom):
        return Atom(formula.terms, -formula.sign, not formula.strict)
    parts = tuple(negate(part) for part in formula.parts)
    return Or(parts) if isinstance(formula, And) else And(parts)


def atoms(formula: Formula) -> list[Atom]:
    if isinstance(formula, Atom):
        return [formula]
    return [atom for part in formula.parts for atom in atoms(part)]


class Point:
    """A rational point, held as integers over one denominator."""

    def __init__(self, coordinates: Sequence[Number]) -> None:
        self.coordinates = tuple(coordinates)
        self.denominator = common_denominator(coordinates)
        self.numerators = [times(x, self.denominator) for x in coordinates]

    def row(self, atom: Atom) -> tuple[Row, int]:
        """The sum of the atom's terms at this point: integers, and their positive denominator."""
        degree = max([len(monomial) for _, _, monomial in atom.terms])
        row: Row = {}
        for parameter, value, monomial in atom.terms:
            for axis in monomial:
                value *= self.numerators[axis]
            if value:
                value *= self.denominator ** (degree - len(monomial))
                row[parameter] = row.get(parameter, 0) + value
        return row, self.denominator**degree


NOWHERE = Point(())  # for conditions on the parameters alone


def semidefinite(matrix: list[list[int]], strict: bool, tick: Tick) -> bool:
    """Is this symmetric matrix positive semidefinite (definite, when strict)?

    A positive, strictly dominant diagonal is enough (Gershgorin). Otherwise eliminate: past a
    positive pivot the Schur complement decides, and a zero pivot needs a zero row. Dividing by
    the pivot before is exact (Bareiss), and keeps the integers short.
    """
    if all(2 * row[i] > sum(map(abs, row)) for i, row in enumerate(matrix)):
        return True
    previous = 1
    while matrix:
        (pivot, *top), *rest = matrix
        if pivot < 0 or (pivot == 0 and (strict or any(top))):
            return False
        matrix = []
        for first, *row in rest:
            tick()
            if pivot:
                row = [(pivot * a - first * b) // previous for a, b in zip(row, top)]
            matrix.append(row)
        previous = pivot or previous
    return True
