"""Classes that users write as a formula with sin, cos, floor, ceil or mod."""

from functools import cached_property

from shatter._classes.base import ConceptClass, Known, Supplied
from shatter._classes.domains import Fractions
from shatter._classes.notation import Given, Notation
from shatter._errors import InvalidInput, Undecided
from shatter._exact.numbers import Point, Points, all_rational, show_point
from shatter._formula.expansion import Source
from shatter._formula.periodic import Waves, longest
from shatter._formula.printed.nodes import renamed
from shatter._formula.syntax import Node
from shatter._formula.trees import Opaque, Tree
from shatter._oracles.base import Oracle
from shatter._oracles.periodic import PeriodicOracle, Windows, windows_of

MOST_BITS = 3_000  # of a coordinate, so that it can be typed again


class Periodic(ConceptClass):
    tree = Opaque()
    domain = Fractions("point {number} is irrational, and periodic formulas take fractions only")

    def __init__(self, source: Source, dim: int) -> None:
        self.source, self.dim = source, dim
        self.waves = Waves(source.periodic[0], source.periodic[1:], dim)

    @property
    def expression(self) -> str:
        return self.source.expression(self.dim)

    @property
    def definition(self) -> str:
        return self.supplied.in_words(self.dim)

    @property
    def supplied(self) -> Supplied:
        return Supplied(
            sorted(self.waves.axes, key=self.waves.axes.__getitem__), self.waves.parameters
        )

    @property
    def notation(self) -> Notation:
        return Notation(self.waves.parameters)

    def concept(self, given: Given) -> Tree:
        values = [*map(given.number, self.waves.parameters)]
        if not all_rational([values]):
            raise InvalidInput("the parameters of a periodic formula must be fractions")

        def holds(point: Point) -> bool:
            if (label := self.waves.at(values, point)) is None:
                raise Undecided(
                    f"its label at {show_point(point)} is undefined, or too close to call"
                )
            return label

        numbers = dict(zip(self.waves.parameters, values))

        def filled_in(name: Node) -> Node:
            return Node("number", 1, value=numbers[name.text]) if name.text in numbers else name

        return Opaque(holds, syntax=renamed(self.waves.member, filled_in))

    def parameters(self, size: int) -> int:
        return max(1, len(self.waves.parameters))

    def longest(self, bits: int) -> int:
        return max(longest(node, bits) for node in self.source.periodic)

    @cached_property
    def windows(self) -> Windows | None:
        return windows_of(self.waves)

    def on(self, points: Points) -> Oracle:
        return PeriodicOracle(self.waves, self.windows, points)

    def known(self) -> Known:
        if not (windows := self.windows):
            return Known(constant_labels=(), has_unit=True)
        ratio = windows.ratio()
        most = MOST_BITS // ratio.height_bits()
        why = (
            f"points that grow by the factor {ratio} are shattered in any number, so there is no "
            f"upper bound; --at-least certifies up to {most:,}"
        )
        return Known(
            lambda size: [windows.point(ratio**n) for n in range(size)] if size <= most else None,
            why_no_example=lambda size: why,
            is_searchable=False,
        )
