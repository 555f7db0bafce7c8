"""Classes that users write as a formula."""

import re

from shatter._classes.base import Known, Supplied
from shatter._classes.constructions import corner
from shatter._classes.families import Family
from shatter._classes.figures import Figure, Values
from shatter._classes.notation import Given, Notation
from shatter._errors import InvalidInput
from shatter._exact.numbers import Points
from shatter._formula.conditions import atoms, closed_atoms
from shatter._formula.expansion import Source
from shatter._formula.polynomials import degree
from shatter._oracles.base import Oracle
from shatter._oracles.general import formula_oracle, general_oracle


class Written(Figure):
    """The points at which a formula is true, for some values of its parameters."""

    family = Family("the formula is true", ["its own"], arguments=("text", "where", "dim"))

    def __init__(self, source: Source, dim: int) -> None:
        self.source, self.where, self.dim = source, source.where, dim
        if source.where and formula_oracle(self.tree, []).refuted({}):
            raise InvalidInput(f"where: no parameters have {source.where}, so the class is empty")

    @property
    def expression(self) -> str:
        return self.source.expression(self.dim)

    @property
    def definition(self) -> str:
        return self.supplied.in_words(self.dim)

    @property
    def text(self) -> str:
        return self.source.text

    @property
    def supplied(self) -> Supplied:
        return Supplied(self.tree.space.coordinates, self.tree.parameters)

    @property
    def notation(self) -> Notation:
        return Notation(self.tree.parameters)

    def values(self, given: Given) -> Values:
        """The parameters w1, w2, ... of a vector may be given together, as w."""
        parts = self.tree.parameters
        vectors = {name[:-1].removesuffix("_") for name in parts if name.endswith("1")} - {*parts}
        values: Values = {}
        for name in sorted(vectors & given.left.keys()):
            own = [part for part in parts if re.fullmatch(f"{name}_?[0-9]+", part)]
            own.sort(key=lambda part: int(part[len(name) :].lstrip("_")))
            values |= zip(own, given.vector(name, len(own)))
        return values | {name: given.number(name) for name in parts if name not in values}

    def known(self) -> Known:
        """Many a single comparison shatters the unit vectors, and perhaps the origin too."""
        comparisons = [atom for atom in closed_atoms(self.tree.member) if degree(atom.polynomial)]
        sizes = (self.dim, self.dim + 1) if len(comparisons) == 1 and self.dim > 2 else ()

        def example(size: int) -> Points | None:
            return corner(self.dim)[-size:] if size in sizes else None

        return super().known()._replace(example=example)

    def longest(self, bits: int) -> int:
        return self.tree.space.longest((atom.polynomial for atom in atoms(self.tree.member)), bits)

    def on(self, points: Points) -> Oracle:
        return general_oracle(self.tree, points)
