"""Decision trees. A small class is a choice among its shapes. A large one only has witnesses."""

from .._ballots import Ballot, Voted
from .._building import combined, constants, formula
from .._core.arithmetic import bits
from .._core.branches import Definition
from .._core.budget import OBJECT, spend
from .._core.syntax import array, index, labeling, require
from .._core.trees import Point
from .._expressions import Numbers
from .._rules.direct import Concept, Direct, are_distinct, changes_more_than

IF_THEN_ELSE = Ballot((4, 2, 1), frozenset({0b110, 0b111, 0b001, 0b011}))
DEEPEST = 100  # of a witness


def trees(
    dim: int, numbers: Numbers, leaves: int | None = None, depth: int | None = None
) -> Definition:
    require((leaves or depth) and (depth or 0) <= DEEPEST, "trees has no size, or too large a one")
    most = leaves or 1 << (depth or 0)
    most, deepest = _fitted(most, depth or most)
    if most <= 8:
        return _shapes(dim, most, deepest)
    return _large(dim, most, min(deepest, DEEPEST), numbers)


def _fitted(leaves: int, depth: int) -> tuple[int, int]:
    """Each limit as low as the other allows."""
    return min(leaves, 1 << min(depth, leaves.bit_length())), min(depth, leaves - 1)


def _shapes(dim: int, leaves: int, depth: int) -> Definition:
    """A test that all points pass can grow any smaller tree into one of the greatest size. With
    either sign for the root's test, its first side may be the smaller.
    """
    if leaves == 1:
        return constants(dim)
    test = combined("one_of", tuple(formula(dim, f"x{j + 1} <= t") for j in range(dim)))
    signed = combined("either_sign", (test,))
    if leaves == 2:
        return signed
    branches = []
    for fewer in range(max(1, leaves - (1 << depth - 1)), leaves // 2 + 1):
        sizes = _fitted(fewer, depth - 1), _fitted(leaves - fewer, depth - 1)
        sides = (_shapes(dim, *size) for size in sizes)
        branches.append(Voted((test if sizes[0] == sizes[1] else signed, *sides), IF_THEN_ELSE))
    return Definition(dim, tuple(branches))


def _large(dim: int, leaves: int, depth: int, numbers: Numbers) -> Definition:
    def node(value: object, depth: int) -> tuple[Concept, int]:
        """A sign, or [axis, threshold, at or below it, above it]. Also its number of leaves."""
        spend(OBJECT)
        if isinstance(value, str):
            (label,) = labeling(value, 1)
            return (lambda point: label), 1
        require(depth, "the tree is too deep")
        axis, threshold, *sides = array(value, 4)
        j, t = index(axis, dim), numbers.read(threshold)
        (below, some), (above, others) = (node(side, depth - 1) for side in sides)

        def holds(point: Point) -> bool:
            spend(OBJECT, point.bits, bits(t))
            return (below if point.coordinates[j] <= t else above)(point)

        return holds, some + others

    def concept(value: object) -> Concept:
        holds, size = node(value, depth)
        require(size <= leaves, "the tree has too many leaves")
        return holds

    def shatters(points: list[Point]) -> bool:
        """Halving them along the first axis gives each a leaf of its own."""
        return len(points) <= leaves and are_distinct(point.coordinates[:1] for point in points)

    return Definition(dim, (Direct(concept, shatters, changes_more_than(leaves - 1)),))
