"""A class, redrawn as a Boolean combination of sets that are each cut out by one comparison.

A sketch has every labeling that its class has, and one of three levels of detail:

- A *fine* sketch lets each comparison or equation choose its set by itself, from a whole family.
- A *coarse* one also widens each family beyond the thresholds to all half-spaces of its space, and
  takes an equation for two comparisons.
- An *exact* one remembers how the comparisons share their parameters.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from .._ballots import Ballot, Voted
from .._core.branches import Branch, Definition, Joined, Linear, Mapped
from .._core.budget import OBJECT, Tick, spend
from .._core.syntax import Rejected, TooLarge
from .._core.trees import ONE, TRUE, And, Atom, Formula, Function, atoms, negate
from .spaces import CONSTANTS, Family, Space, add_to, family_of, span

COARSE, FINE, EXACT = DETAILS = "coarse", "fine", "exact"
MAX_CONDITIONS = 20_000  # comparisons and junctions, in all
MAX_VOTERS = 7
MAX_TERMS = 200  # of a comparison, once the feature maps are put in


@dataclass(frozen=True)
class Cut:
    """Any one set of a family."""

    family: Family


@dataclass(frozen=True)
class Flat:
    """A point has `label` exactly where some one function of the space is zero."""

    space: Space
    label: bool


@dataclass(frozen=True)
class Gate:
    """The conditions of a linear branch, with the family of each of their `comparisons`."""

    positive: Formula
    negative: Formula
    where: Formula
    families: tuple[Family, ...]


@dataclass(frozen=True)
class Join:
    """One concept of each part. A point has `label` exactly if some part gives it that."""

    parts: tuple["Sketch", ...]
    label: bool


@dataclass(frozen=True)
class Choice:
    """A concept of any one of the parts."""

    parts: tuple["Sketch", ...]


@dataclass(frozen=True)
class Vote:
    """One concept of each part, and a ballot that turns their labels into one."""

    parts: tuple["Sketch", ...]
    ballot: Ballot


Compound = Join | Choice | Vote
Sketch = Cut | Flat | Gate | Compound


CONSTANT = Cut(Family(CONSTANTS, CONSTANTS, 0))  # a comparison that ignores the point


def closed(atom: Atom) -> Atom:
    """The atom, or its negation if it is strict: f > 0 is false exactly when -f >= 0."""
    spend(OBJECT * (1 + len(atom.terms)))
    sign = -atom.sign if atom.strict else atom.sign
    return Atom(tuple((n, sign * c, monomial) for n, c, monomial in atom.terms))


def comparisons(*conditions: Formula) -> list[Atom]:
    return [*dict.fromkeys(map(closed, atoms(And(conditions))))]


def leaves(sketch: Sketch) -> Iterator[Cut | Flat | Gate]:
    spend(OBJECT)
    if isinstance(sketch, Compound):
        for part in sketch.parts:
            yield from leaves(part)
    else:
        yield sketch


def families(sketch: Sketch) -> Iterator[Family]:
    """One for each comparison that a concept may use."""
    for leaf in leaves(sketch):
        if not isinstance(leaf, Flat):
            yield from [leaf.family] if isinstance(leaf, Cut) else leaf.families


def form(sketch: Sketch, reversing: Space | None = None) -> Hashable:
    """The sketch without the order of its parts, so equal forms have the same concepts."""
    spend(OBJECT)
    if isinstance(sketch, Join | Choice):
        parts = frozenset(Counter(form(part, reversing) for part in sketch.parts).items())
        return sketch.label if isinstance(sketch, Join) else None, parts
    if isinstance(sketch, Vote):
        voters = zip(sketch.ballot.weights, (form(part, reversing) for part in sketch.parts))
        return sketch.ballot.accepted, frozenset(Counter(voters).items())
    if isinstance(sketch, Flat):
        return sketch
    each = tuple(f.complements() if f.whole == reversing else f for f in families(sketch))
    return Cut(*each) if isinstance(sketch, Cut) else replace(sketch, families=each)


def _join(parts: Sequence[Sketch], label: bool) -> Sketch:
    flat: list[Sketch] = []
    for part in parts:
        flat += part.parts if isinstance(part, Join) and part.label == label else [part]
    if any(isinstance(part, Cut) and part != CONSTANT for part in flat):
        flat = [part for part in flat if part != CONSTANT]  # any other cut can be constant too
    return flat[0] if len(flat) == 1 else Join(tuple(flat), label)


def _times(f: Function, g: Function) -> Function:
    if len(f) * len(g) > MAX_TERMS**2 or any(len(monomial) > MAX_TERMS for monomial in f):
        raise TooLarge("a comparison has too many terms")
    total: Function = {}
    for u, a in f.items():
        add_to(total, {tuple(sorted(u + v)): b for v, b in g.items()}, a)
    return total


def _substituted(f: Function, x: Sequence[Function], tick: Tick) -> Function:
    total: Function = {}
    for monomial, c in f.items():
        tick()
        add_to(total, reduce(_times, (x[axis] for axis in monomial), {(): 1}), c)
        if len(total) > MAX_TERMS:
            raise TooLarge("a comparison has too many terms")
    return total


def coefficients(atom: Atom) -> dict[int, Function]:
    """The polynomial in the point that multiplies each parameter."""
    spend(OBJECT + 4 * len(atom.terms))
    found: dict[int, Function] = {}
    for parameter, coefficient, monomial in atom.terms:
        found.setdefault(parameter, {})[monomial] = atom.sign * coefficient
    return found


def _equations(parts: Sequence[Formula], strict: bool) -> dict[Formula, Atom]:
    """The pairs f >= 0 and -f >= 0, or if `strict` the pairs f > 0 and -f > 0."""
    seen: dict[Atom, Atom] = {}
    pairs: dict[Formula, Atom] = {}
    for part in parts:
        if isinstance(part, Atom) and part.strict == strict:
            if first := seen.get(closed(Atom(part.terms, -part.sign, strict))):
                pairs[first] = part
            seen[closed(part)] = part
    return pairs


class _Sketcher:
    """Writes every comparison in the same coordinates. A feature that is no polynomial becomes one
    more coordinate, which is taken to be free.
    """

    def __init__(self, dim: int, detail: str, tick: Tick) -> None:
        self.dim, self.detail, self.tick, self.conditions = dim, detail, tick, 0
        self.features: dict[Hashable, int] = {}

    def of_class(self, cls: Definition, x: Sequence[Function], flipped: bool) -> Sketch:
        parts = tuple(self._of_branch(branch, x, flipped) for branch in cls.branches)
        return parts[0] if len(parts) == 1 else Choice(parts)

    def _of_branch(self, branch: Branch, x: Sequence[Function], flipped: bool) -> Sketch:
        flipped ^= branch.flipped
        if isinstance(branch, Joined):
            parts = [self.of_class(part, x, flipped) for part in branch.parts]
            return _join(parts, branch.label != flipped)
        if isinstance(branch, Voted):
            if len(branch.parts) > MAX_VOTERS:
                raise TooLarge(f"a vote has more than {MAX_VOTERS} parts")
            voters = tuple(self.of_class(part, x, False) for part in branch.parts)
            return Vote(voters, branch.ballot.opposite() if flipped else branch.ballot)
        if isinstance(branch, Mapped):
            spend(len(x) + len(branch.outputs))
            extended = [*x, *(self._feature(name, x) for name in branch.features)]
            images = [_substituted(output, extended, self.tick) for output in branch.outputs]
            return self.of_class(branch.inner, images, flipped)
        if not isinstance(branch, Linear):
            raise Rejected("the class is not made of comparisons")
        positive, negative = self._in(x, branch.positive), self._in(x, branch.negative)
        if flipped:
            positive, negative = negative, positive
        if self.detail == EXACT:
            return self._gate(positive, negative, self._in(x, branch.where))
        is_one_formula = negative == negate(positive)
        return self._apart(positive) if is_one_formula else self._gate(positive, negative, TRUE)

    def _feature(self, name: str, x: Sequence[Function]) -> Function:
        spend(OBJECT * sum(map(len, x)))
        key = name, tuple(frozenset(f.items()) for f in x)
        return {(self.features.setdefault(key, self.dim + len(self.features)),): 1}

    def _in(self, x: Sequence[Function], formula: Formula) -> Formula:
        """The formula, with the functions x for its coordinates."""
        self.tick()
        self.conditions += 1
        if self.conditions > MAX_CONDITIONS:
            raise TooLarge("the class has too many comparisons")
        if not isinstance(formula, Atom):
            parts = tuple(self._in(x, part) for part in formula.parts)
            return parts[0] if len(parts) == 1 else type(formula)(parts)
        each = sorted(coefficients(Atom(formula.terms)).items())
        put_in = ((n, _substituted(f, x, self.tick)) for n, f in each)
        terms = ((n, c, m) for n, f in put_in for m, c in sorted(f.items()))
        return Atom(tuple(terms), formula.sign, formula.strict)

    def _apart(self, member: Formula) -> Sketch:
        """Parts that have no comparison in common are joined as classes of their own."""
        if isinstance(member, Atom):
            return Cut(self._family(member))
        if sum(len(comparisons(part)) for part in member.parts) > len(comparisons(member)):
            return self._gate(member, negate(member), TRUE)
        is_and = isinstance(member, And)
        parts: list[Sketch] = []
        equations = _equations(member.parts, strict=not is_and) if self.detail == FINE else {}
        second_halves = {*equations.values()}
        for part in member.parts:
            if part in equations:
                parts.append(Flat(self._family(equations[part]).whole, is_and))
            elif part not in second_halves:
                parts.append(self._apart(part))
        return _join(parts, not is_and)

    def _gate(self, positive: Formula, negative: Formula, where: Formula) -> Gate:
        each = tuple(map(self._family, comparisons(positive, negative)))
        return Gate(positive, negative, where, each)

    def _family(self, atom: Atom) -> Family:
        """On finitely many points, f > 0 holds where f - e >= 0 does, for a small e."""
        functions = coefficients(atom)
        fixed = functions.pop(ONE, {})
        family = family_of(span(functions.values(), self.tick), fixed, self.tick)
        if self.detail == EXACT and family.base != CONSTANTS:
            raise Rejected("an exact sketch has no parameter that multiplies a coordinate")
        is_widened = self.detail == COARSE and family.base != CONSTANTS
        return Family(family.whole, family.whole, 0) if is_widened else family


def sketch_of(cls: Definition, detail: str, tick: Tick) -> Sketch:
    x: list[Function] = [{(axis,): 1} for axis in range(cls.dim)]
    return _Sketcher(cls.dim, detail, tick).of_class(cls, x, False)
