"""What a class is to the verifier: a list of branches, whose labelings together are the class's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .arithmetic import Number
from .syntax import Rejected
from .trees import TRUE, Formula, Function, Monomial, Point, negate

MAX_PARAMETERS = 2000


class Witness(NamedTuple):
    """Parameter n is constants[n] + the sum of slopes[n][i] * y_i, where the label y_i is +1 or -1.
    All are times a positive scale that makes them whole, and that scale is the constant of ONE.
    """

    constants: dict[int, Number]
    slopes: dict[int, dict[int, Number]]  # of the parameters that have any
    bits: int  # of the longest number


@dataclass(eq=False, repr=False, frozen=True, kw_only=True)
class Branch:
    """A way to label points. A family of rules may add a kind of its own."""

    flipped: bool = False  # it stands for the opposite labelings

    def complement(self) -> "Branch":
        return replace(self, flipped=not self.flipped)

    def formula(self) -> Formula:
        """One tree whose concepts give every labeling of the branch."""
        raise Rejected("the class is not given by one formula")


@dataclass(eq=False, repr=False, frozen=True)
class Linear(Branch):
    """Realizes a labeling when some parameters satisfy `where`, and `positive` or `negative` at
    each point.
    """

    parameters: int
    positive: Formula
    negative: Formula
    where: Formula = TRUE
    # Unknowns that stand for products of parameters. A witness must respect that. The other rules
    # take them to be free, which only adds labelings.
    products: tuple[tuple[Monomial, int], ...] = ()

    def complement(self) -> Branch:
        return replace(self, positive=self.negative, negative=self.positive)  # never flipped

    def formula(self) -> Formula:
        return self.positive if self.negative == negate(self.positive) else super().formula()

    def check_parameters(self, witness: Witness) -> None:
        """A subclass may ask more of the parameters than a tree can say."""


class Sided(Linear):
    """A point is inside if it meets one inequality for each side. Every permutation of a concept's
    sides is a concept too.
    """


@dataclass(eq=False, repr=False, frozen=True)
class Definition:
    dim: int
    branches: tuple[Branch, ...]
    domain: Callable[[Point], bool] = lambda point: True
    sample_only: bool = False  # the branches stand for the class on the given points alone
    named: bool = False  # points are names, and not numbers
    # The combinator that made it, and from what.
    made_by: str = ""
    parts: tuple["Definition", ...] = ()


@dataclass(eq=False, repr=False, frozen=True)
class Mapped(Branch):
    """The labels that `inner` gives to the images of the points."""

    inner: Definition
    image: Callable[[Point], Point]
    # The same map, as polynomials in the coordinates and then some other functions of the point.
    # Those are known by name alone.
    outputs: Sequence[Function]
    features: Sequence[str]


@dataclass(eq=False, repr=False, frozen=True)
class Composite(Branch):
    """One concept of each part."""

    parts: tuple[Definition, ...]

    def outcome(self, labels: Sequence[bool]) -> bool:
        """The label of a point to which the parts give these."""
        raise NotImplementedError


@dataclass(eq=False, repr=False, frozen=True)
class Joined(Composite):
    label: bool  # that one part alone can give: True makes a union, and False an intersection

    def outcome(self, labels: Sequence[bool]) -> bool:
        return (self.label in labels) == self.label
