"""Variables for how m points lie, and the axioms that all real points meet.

In a space of rank r, any r points have an *orientation*: the sign of the determinant of the basis
at those points. In rank 2 it says which of two points comes first, and in rank 3 whether three turn
left. Each axiom says that some numbers add up to zero, so that they cannot all have one sign.

For equations, other variables say which points are linearly independent. They need no axiom.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, permutations, product
from math import comb
from typing import NamedTuple

from .._core.budget import OBJECT, spend
from .._core.syntax import TooLarge
from .cnf import FALSE, MAX_CLAUSES, TRUE, Clauses
from .sketches import FINE, Flat, Sketch, families, leaves
from .spaces import Family, Space, balls, family_of

Points = tuple[int, ...]
MAX_SPACES, MAX_RANK = 64, 7


class Exclusion(NamedTuple):
    """If the literal is true, no set of some family holds all of `inside` and none of `outside`."""

    literal: int
    inside: Points
    outside: Points


class Arrangement:
    """The variables are numbered space by space, from the lowest rank."""

    def __init__(self, sketch: Sketch, detail: str, size: int, clauses: Clauses) -> None:
        self.size, self.clauses = size, clauses
        self.families = [*dict.fromkeys(families(sketch))]
        used = dict.fromkeys(space for f in self.families for space in (f.base, f.whole))
        flat = dict.fromkeys(leaf.space for leaf in leaves(sketch) if isinstance(leaf, Flat))
        if len(used) + len(flat) > MAX_SPACES:
            raise TooLarge(f"the comparisons lie in more than {MAX_SPACES} spaces")
        if max(map(len, (*used, *flat)), default=0) > MAX_RANK:
            raise TooLarge(f"the points have orientations of a rank above {MAX_RANK}")
        curved = used if detail == FINE else ()
        self.balls = [found for space in curved if (found := balls(space, clauses.tick))]
        used |= dict.fromkeys(family.base for family in self.balls)
        self.spaces = sorted((space for space in used if len(space) > 1), key=len)
        if sum(comb(size, len(space)) for space in (*self.spaces, *flat)) > MAX_CLAUSES // 100:
            raise TooLarge("the points have too many orientations")
        spend(OBJECT * sum(comb(size, len(space)) for space in self.spaces))
        self.variables = {
            space: {points: clauses.variable() for points in combinations(range(size), len(space))}
            for space in self.spaces
        }
        self.independent = {space: self._independence(len(space)) for space in flat}
        self.exclusions = cache(self._exclusions)
        self.flat_exclusions = cache(self._flat_exclusions)
        self._partitions = cache(self._radon_partitions)

    def _independence(self, rank: int) -> dict[Points, int]:
        """One point is independent, since the constant 1 is in the space."""
        spend(2 * sum(comb(self.size, n) for n in range(rank + 1)))
        sets = (some for n in range(1, rank + 1) for some in combinations(range(self.size), n))
        return {some: self.clauses.variable() if some[1:] else TRUE for some in sets}

    def orientation(self, space: Space) -> Callable[[Points], int]:
        """The literal that says that the determinant at these points is positive."""
        variables = self.variables.get(space)

        @cache
        def positive(points: Points) -> int:
            swaps = sum(a > b for a, b in combinations(points, 2))
            return (-1) ** swaps * variables[tuple(sorted(points))] if variables else TRUE

        return positive

    def add_axioms(self) -> None:
        for space in self.spaces:
            for _, weights in self._dependences(space):
                # The constant 1 is in the space, so the weights add up to zero.
                self.clauses.add(*weights)
                self.clauses.add(*(-weight for weight in weights))
            positive = self.orientation(space)
            for fixed, four in self._choices(len(space) - 2, 4):
                self._three_terms(positive, fixed, four)
        for base, whole in permutations(self.spaces, 2):
            if len(whole) == len(base) + 1:
                self._link(base, whole)
        for family in self.balls:
            for literal, inside, _ in self.exclusions(family):
                if len(inside) == 1:  # a ball can hold any one point alone
                    self.clauses.add(-literal)

    def _choices(self, some: int, others: int) -> Iterator[tuple[Points, Points]]:
        """None in rank 2, where the weights alone make an order transitive."""
        for fixed in combinations(range(self.size), some) if some else ():
            for rest in combinations([i for i in range(self.size) if i not in fixed], others):
                yield fixed, rest

    def _three_terms(self, positive: Callable[[Points], int], fixed: Points, four: Points) -> None:
        """[ab][cd] + [ca][bd] + [ad][bc] = 0, where [ab] is the determinant at the fixed points, a
        and b (Grassmann and Pluecker).
        """
        a, b, c, d = four
        pairs = ((a, b), (c, d)), ((c, a), (b, d)), ((a, d), (b, c))
        terms = [[positive(fixed + pair) for pair in factors] for factors in pairs]
        for sign in 1, -1:
            ways = [[(-u, -sign * v), (u, sign * v)] for u, v in terms]  # for a term to have it
            for first, second, third in product(*ways):
                self.clauses.add(*first, *second, *third)

    def _link(self, base: Space, whole: Space) -> None:
        """Write the points as vectors in a basis of `base` and one more function, and add the
        vector (0, ..., 0, 1). A determinant that ends in it is an orientation in `base`.
        """
        found = (family_of(base, dict(f), self.clauses.tick) for f in whole)
        if not (sign := next((family.sign for family in found if family.whole == whole), 0)):
            return
        below, above, vertical = self.orientation(base), self.orientation(whole), self.size

        def positive(points: Points) -> int:
            return below(points[:-1]) if points[-1] == vertical else sign * above(points)

        for fixed, three in self._choices(len(whole) - 2, 3):
            self._three_terms(positive, fixed, (*three, vertical))

    def _dependences(self, space: Space) -> Iterator[tuple[Points, list[int]]]:
        """Any rank + 1 points, with a literal for each that says that its weight is positive.

        The weights are the cofactors of the last column, in the determinant of the basis followed
        by any function f. So that determinant is the weighted sum of the values of f.
        """
        positive, rank = self.orientation(space), len(space)
        for points in combinations(range(self.size), rank + 1):
            minors = (positive(points[:k] + points[k + 1 :]) for k in range(rank + 1))
            yield points, [(-1) ** (rank - k) * minor for k, minor in enumerate(minors)]

    def _radon_partitions(self, space: Space) -> list[Exclusion]:
        """The literal says that the weights are negative `inside` and positive `outside`."""
        found = []
        for points, weights in self._dependences(space):
            spend(OBJECT << len(points))
            for signs in [*product((-1, 1), repeat=len(points))][1:-1]:
                literal = self.clauses.all_of(s * weight for s, weight in zip(signs, weights))
                found.append(Exclusion(literal, *(_with(points, signs, s) for s in (-1, 1))))
        return [exclusion for exclusion in found if exclusion.literal != FALSE]

    def _exclusions(self, family: Family) -> list[Exclusion]:
        """A function that is positive where the weights are negative, and negative elsewhere, has a
        negative weighted sum. But for a half-space that sum is zero, and otherwise its sign is
        given by the orientation of the points in the whole space.
        """
        partitions = self._partitions(family.base)
        if not family.sign:
            return [
                Exclusion(literal, *sides)
                for literal, inside, outside in partitions
                for sides in ((inside, outside), (outside, inside))
            ]
        positive, found = self.orientation(family.whole), []
        for literal, inside, outside in partitions:
            sum_is_positive = family.sign * positive(tuple(sorted(inside + outside)))
            found += [
                Exclusion(self.clauses.all_of([literal, sum_is_positive]), inside, outside),
                Exclusion(self.clauses.all_of([literal, -sum_is_positive]), outside, inside),
            ]
        return [exclusion for exclusion in found if exclusion.literal != FALSE]

    def _flat_exclusions(self, space: Space) -> list[Exclusion]:
        """A function that is zero at some points is zero at each point that depends on them. All
        points depend on as many independent ones as the rank.
        """
        independent, found = self.independent[space], []
        for points, literal in independent.items():
            spend(4 * self.size)
            for other in (i for i in range(self.size) if i not in points):
                still = independent.get(tuple(sorted((*points, other))), FALSE)
                found.append(Exclusion(self.clauses.all_of([literal, -still]), points, (other,)))
        return found


def _with(points: Points, signs: Sequence[int], sign: int) -> Points:
    return tuple(i for i, own in zip(points, signs) if own == sign)
