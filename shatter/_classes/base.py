"""What a concept class is.

A class states its meaning once, as a `tree`. Its concepts, their regions, an oracle, upper bounds
and a recipe for the search all follow from that. `on` and `known` only offer short cuts.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from shatter._classes.domains import Domain
from shatter._classes.notation import Given, Notation
from shatter._exact.numbers import Points
from shatter._formula.trees import Formula, Tree, distinct
from shatter._oracles.base import Oracle
from shatter._proofs.evidence import Bound, Json
from shatter._proofs.phrases import listing

Construction = Callable[[int], Points | None]  # so many points that should be shattered


def _nothing(size: int) -> None:
    return None


class Known(NamedTuple):
    """What is known of a class beyond its definition. Any of it may be left out."""

    example: Construction = _nothing
    bound: Bound | None = None  # on the VC dimension; no other is then looked for
    signed_example: Construction | None = None  # for either_sign of the class, if it is another
    signed_bound: Bound | None = None
    why_no_example: Callable[[int], str | None] = _nothing  # though the bound allows one
    why_infinite: str | None = None  # the construction and its source
    concepts: int | None = None  # a bound on their number
    growth: Callable[[int], Bound] | None = None  # a bound on the labelings of so many points
    constant_labels: tuple[bool, ...] = (True, False)  # that it gives any whole set
    is_searchable: bool = True  # could a search on a grid beat the example?
    has_unit: bool = False  # does the scale of the points matter?
    has_origin: bool = False  # are the concepts tied to the origin?


class Supplied(NamedTuple):
    """What a user put into a class, which results and certificates must repeat."""

    coordinates: Sequence[str] = ()  # the names that formulas took in each role
    parameters: Sequence[str] = ()
    tables: Callable[[], Json] = dict  # what a certificate lists in place of files
    is_certified: bool = True  # can the verifier define the class?

    def in_words(self, dim: int) -> str:
        coordinates, parameters = self.coordinates, self.parameters
        unused = f" (of {dim})" * (len(coordinates) < dim)
        return (
            f"coordinate{'s' * (len(coordinates) > 1)} {listing(coordinates)}{unused}; "
            f"parameter{'s' * (len(parameters) != 1)} {listing(parameters or ['none'])}"
        )


class ConceptClass(ABC):
    """A class in a known dimension."""

    dim: int
    parts: Sequence["ConceptClass"] = ()  # the classes that it is made of

    @property
    @abstractmethod
    def expression(self) -> str:
        """The name by which the verifier knows it."""

    @property
    @abstractmethod
    def definition(self) -> str:
        """The concepts, in words."""

    @property
    @abstractmethod
    def tree(self) -> Tree:
        """The concepts, in formulas."""

    @property
    def domain(self) -> Domain:
        return Domain()

    @property
    def supplied(self) -> Supplied:
        return Supplied()

    @property
    @abstractmethod
    def notation(self) -> Notation:
        """How a concept is written."""

    @abstractmethod
    def concept(self, given: Given) -> Tree:
        """The concept with these parameters. Raises NotInClass if they describe something else."""

    @abstractmethod
    def parameters(self, size: int) -> int:
        """How many parameters a concept has, on `size` points."""

    def longest(self, bits: int) -> int:
        """About how many bits the powers of a point can have, if its coordinates have so many.

        It is found without working out any power. A class with a high degree of its own says so.
        """
        return max(part.longest(bits) for part in distinct(self.parts)) if self.parts else bits

    @abstractmethod
    def on(self, points: Points) -> Oracle:
        """The tree's general oracle, or a faster one that agrees with it."""

    def known(self) -> Known:
        return Known()


def has_margin(cls: ConceptClass) -> bool:
    """Then a concept leaves some points with no label, and the class is no family of sets."""
    return isinstance(cls.tree, Formula) and cls.tree.margin > 0
