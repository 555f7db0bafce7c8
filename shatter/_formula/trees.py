"""What a class means: a tree whose leaves are formulas in coordinates and named parameters.

Each leaf has parameters of its own. A *concept* is a tree with no parameter and no choice left in
it, and `label` says which points it holds.
"""

from collections.abc import Callable, Iterable, Sequence
from math import prod
from typing import NamedTuple, TypeVar

from shatter._exact.numbers import ZERO, Point, Q, Vector, dot
from shatter._formula.conditions import (
    TRUE,
    Condition,
    Junction,
    atoms,
    holds,
    negated,
    substituted,
)
from shatter._formula.polynomials import Polynomial, affine, value
from shatter._formula.syntax import Node
from shatter._formula.votes import Ballot


class Feature(NamedTuple):
    """An abs, min or max of the point alone. It counts as one more coordinate."""

    greatest: bool
    parts: list[Polynomial]


class Space(NamedTuple):
    dim: int
    coordinates: list[str]  # as they were named
    features: list[Feature]

    def extended(self, point: Point) -> Point:
        x = list(point)
        for greatest, parts in self.features:
            x.append((max if greatest else min)(value(part, (), x) for part in parts))
        return tuple(x)

    def longest(self, polynomials: Iterable[Polynomial], bits: int) -> int:
        """About how many bits a feature or a term can have, at a point with so many."""
        lengths = [bits] * self.dim

        def of(some: Iterable[Polynomial]) -> int:
            terms = ((c, axes) for polynomial in some for (_, axes), c in polynomial.items())
            each = (c.height_bits() - 1 + sum(lengths[j] for j in axes) for c, axes in terms)
            return max(each, default=0)

        for feature in self.features:
            lengths.append(of(feature.parts))
        return max(of(polynomials), *lengths)


class FeatureMap(NamedTuple):
    space: Space
    outputs: list[Polynomial]

    def image(self, point: Point) -> Point:
        x = self.space.extended(point)
        return tuple(value(output, (), x) for output in self.outputs)


class Formula(NamedTuple):
    """The points that satisfy `member`, for any values of the parameters that satisfy `where`."""

    space: Space
    parameters: list[str]
    member: Condition
    where: Condition = TRUE
    margin: Q = ZERO  # a point so near the boundary of one affine inequality gets no label
    is_complete: bool = True  # or does the class have a side condition that `where` leaves out?
    admits: Callable[[Vector], bool] | None = None  # if some values give no concept of the class
    integers: Sequence[int] = ()  # the parameters that must be whole numbers

    def is_linear(self) -> bool:
        """In the parameters, on fixed points."""
        everything = atoms(Junction(True, (self.member, self.where)))
        return all(len(p) < 2 for atom in everything for p, _ in atom.polynomial)

    def allows(self, values: Vector) -> bool:
        are_whole = all(values[n] == values[n].floor() for n in self.integers)
        return are_whole and holds(self.where, values, ())

    def at(self, values: Vector) -> "Formula":
        """The concept that has these values for the parameters."""
        member = substituted(self.member, values)
        return self._replace(parameters=[], member=member, where=TRUE, integers=())


class Outside(NamedTuple):
    """The complements of the concepts of `inner`."""

    inner: "Tree"


class Choice(NamedTuple):
    """A concept of any one of the options."""

    options: Sequence["Tree"]
    of_sign: bool = False  # are the options a tree and its outside?


class Join(NamedTuple):
    """One concept of each part. A point has `label` if some part gives it that, and otherwise the
    other label: True makes a union, and False an intersection.
    """

    parts: Sequence["Tree"]
    label: bool


class Vote(NamedTuple):
    """One concept of each part, and a ballot that turns their labels into one."""

    parts: Sequence["Tree"]
    ballot: Ballot


class Image(NamedTuple):
    """A point has the label that `inner` gives its features."""

    features: FeatureMap
    inner: "Tree"


class Modulo(NamedTuple):
    """A point has the label that `inner`, on the line, gives one of its coordinates modulo 1."""

    axis: int
    inner: "Tree"

    def image(self, point: Point) -> Point:
        return (point[self.axis] - point[self.axis].floor(),)


class Opaque(NamedTuple):
    """A class or a concept that no formula describes."""

    holds: Callable[[Point], bool] | None = None  # for a concept
    likeness: "Tree | None" = None  # a concept that looks the same in a picture
    is_ordinal: bool = False  # does only the order of the points matter?
    syntax: Node | None = None  # or its formula, in the coordinates alone, to be drawn in floats
    with_sides: "Callable[[int], Tree] | None" = None  # its concepts that have so many, or some


Tree = Formula | Outside | Choice | Join | Vote | Image | Modulo | Opaque
Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def region(dim: int, member: Condition) -> Formula:
    """The concept of a condition that has no parameters."""
    return Formula(Space(dim, [], []), [], member)


def linear_map(w: Vector) -> FeatureMap:
    """The one feature w.x."""
    return FeatureMap(Space(len(w), [], []), [affine(w)])


def either_sign(tree: Tree) -> Choice:
    return Choice((tree, Outside(tree)), of_sign=True)


def distinct(parts: Iterable[Item]) -> list[Item]:
    """The copies that `k=` makes are one object, which needs working on only once."""
    return list({id(part): part for part in parts}.values())


def for_each(work: Callable[[Item], Outcome], parts: Sequence[Item]) -> list[Outcome]:
    """The outcome for each part. Copies share one."""
    done = {id(part): work(part) for part in distinct(parts)}
    return [done[id(part)] for part in parts]


def combined(tree: Tree, counts: Sequence[int]) -> int:
    """From counts for the parts, one for the whole. A choice takes one, and others one of each."""
    return sum(counts) if isinstance(tree, Choice) else prod(counts)


def label(concept: Tree, point: Point) -> bool | None:
    """Does the concept hold the point? None is no label, as within a margin."""
    match concept:
        case Formula() if concept.margin and _is_within_margin(concept, point):
            return None
        case Formula(space, _, member):
            return holds(member, (), space.extended(point))
        case Outside(inner):
            return not label(inner, point)
        case Join(parts, decisive):
            is_decided = any(label(part, point) == decisive for part in parts)
            return decisive if is_decided else not decisive
        case Vote(parts, ballot):
            return ballot.outcome([label(part, point) for part in parts])
        case Image(features, inner):
            return label(inner, features.image(point))
        case Modulo(_, inner):
            return label(inner, concept.image(point))
        case Opaque(test) if test:
            return test(point)
    raise TypeError("this tree is a class, and not one concept")


def _is_within_margin(concept: Formula, point: Point) -> bool:
    (atom,) = atoms(concept.member)
    normal = [c for (_, axes), c in atom.polynomial.items() if axes]
    return value(atom.polynomial, (), point) ** 2 < concept.margin**2 * dot(normal, normal)


def branches(tree: Tree) -> list[Condition]:
    """One condition on the point for each choice in the tree, if it is only a choice among formulas
    in the plain coordinates. Otherwise none.
    """
    match tree:
        case Formula(space, _, member) if not space.features:
            return [member]
        case Outside(inner):
            return [negated(member) for member in branches(inner)]
        case Choice(options):
            found = [branches(option) for option in options]
            return [member for members in found for member in members] if all(found) else []
    return []
