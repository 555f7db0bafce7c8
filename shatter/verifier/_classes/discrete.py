"""The classes that bring their own tests: sines, and Boolean functions on corners of the cube."""

from fractions import Fraction
from functools import reduce
from itertools import pairwise, permutations
from operator import or_, xor

from .._core.arithmetic import rational, times
from .._core.branches import Definition
from .._core.budget import spend
from .._core.syntax import array, index, labeling
from .._core.trees import Point
from .._rules.direct import Concept, Direct


def sines() -> Definition:
    """sin(pi t x) >= 0, which says that t x lies in [0, 1] modulo 2."""

    def concept(value: object) -> Concept:
        t = rational(value)
        return lambda point: times(t, point.coordinates[0]) % 2 <= 1

    def shatters(points: list[Point]) -> bool:
        """The label of x alternates over the open cells of t between multiples of 1/|x|. Each cell
        holds two neighbouring cells of a point that is twice, or three times or more, as far out.
        """
        sizes = sorted(abs(point.coordinates[0]) for point in points)
        return 0 not in sizes and all(b == 2 * a or b >= 3 * a for a, b in pairwise(sizes))

    def excludes(positive: list[Point], negative: list[Point]) -> bool:
        return any(point.coordinates == (0,) for point in negative)

    def domain(point: Point) -> bool:
        return isinstance(point.coordinates[0], int | Fraction)

    return Definition(1, (Direct(concept, shatters, excludes),), domain)


def on_the_cube(point: Point) -> bool:
    spend(len(point.numerators))
    return all(x in (0, 1) for x in point.coordinates)


def _bits(point: Point) -> int:
    spend(len(point.numerators))
    return sum(1 << i for i, x in enumerate(point.coordinates) if x)


def _corner(value: object, dim: int) -> int:
    return sum(1 << i for i, sign in enumerate(labeling(value, dim)) if sign)


def parities(dim: int) -> Definition:
    """The sum of some coordinates is odd."""

    def concept(value: object) -> Concept:
        chosen = _corner(value, dim)
        return lambda point: (chosen & _bits(point)).bit_count() % 2 == 1

    def shatters(points: list[Point]) -> bool:
        """Independent equations modulo 2 can all be met."""
        basis: list[int] = []
        for vector in map(_bits, points):
            spend(len(basis), dim)
            for other in basis:
                vector = min(vector, vector ^ other)
            if not vector:
                return False
            basis.append(vector)
        return True

    def excludes(positive: list[Point], negative: list[Point]) -> bool:
        """Points that add up to zero have an even number of positive ones among them."""
        total = reduce(xor, map(_bits, positive + negative), 0)
        return not total and len(positive) % 2 == 1

    return Definition(dim, (Direct(concept, shatters, excludes),), on_the_cube)


def monotone_functions(dim: int) -> Definition:
    """A point is positive if it is at or above one of some corners."""

    def concept(value: object) -> Concept:
        corners = [_corner(corner, dim) for corner in array(value)]

        def holds(point: Point) -> bool:
            spend(len(corners), dim)
            return 0 in map((~_bits(point)).__and__, corners)

        return holds

    def shatters(points: list[Point]) -> bool:
        """If no point is below another, the positive ones serve as the corners."""
        spend(len(points) ** 2, dim)
        return all(low & high != low for low, high in permutations(map(_bits, points), 2))

    def excludes(positive: list[Point], negative: list[Point]) -> bool:
        return len(positive) == len(negative) == 1 and not _bits(*positive) & ~_bits(*negative)

    return Definition(dim, (Direct(concept, shatters, excludes),), on_the_cube)


def boolean_functions(dim: int) -> Definition:
    """Any set of corners."""

    def concept(value: object) -> Concept:
        corners = {_corner(corner, dim) for corner in array(value)}
        return lambda point: _bits(point) in corners

    def shatters(points: list[Point]) -> bool:
        return len(set(map(_bits, points))) == len(points)

    return Definition(dim, (Direct(concept, shatters, lambda *sides: False),), on_the_cube)


def decision_lists(dim: int) -> Definition:
    """The first rule "if x_i = bit" that applies gives the label; a last label is the default."""

    def concept(value: object) -> Concept:
        tests, signs = array(value, 2)
        *labels, default = labeling(signs, len(array(tests)) + 1)
        pairs = (array(test, 2) for test in array(tests))
        rules = [(index(i, dim), index(bit, 2)) for i, bit in pairs]

        def holds(point: Point) -> bool:
            spend(len(rules))
            x = point.coordinates
            return next((y for (i, bit), y in zip(rules, labels) if x[i] == bit), default)

        return holds

    def literals(point: Point) -> int:
        return _bits(point) << dim | _bits(point) ^ ((1 << dim) - 1)

    def met(points: list[Point]) -> int:
        return reduce(or_, map(literals, points), 0)

    def shatters(points: list[Point]) -> bool:
        """A point that alone meets some literal can get either label from the first rule."""
        left = [literals(point) for point in points]
        while left:
            spend(len(left), 2 * dim)
            once = twice = 0
            for own in left:
                once, twice = once | own, twice | once & own
            if once == twice:
                return False
            left = [own for own in left if not own & ~twice]
        return True

    def excludes(positive: list[Point], negative: list[Point]) -> bool:
        """The first rule that applies to any of these points applies to some of each label."""
        return bool(positive) and met(positive) == met(negative)

    return Definition(dim, (Direct(concept, shatters, excludes),), on_the_cube)
