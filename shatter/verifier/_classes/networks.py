"""Networks with one hidden layer. A small class is a choice among systems of inequalities."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations_with_replacement, product
from operator import mul

from .._ballots import Ballot, Voted, at_least
from .._building import combined, fits, formula
from .._core.arithmetic import Number, plus, times
from .._core.branches import Definition
from .._core.budget import OBJECT, spend
from .._core.syntax import array, require
from .._core.trees import Point
from .._expressions import Numbers
from .._rules.direct import Concept, Direct, are_distinct, changes_more_than
from .inequalities import halfspaces


def networks(dim: int, hidden: int, numbers: Numbers, activation: str = "threshold") -> Definition:
    """v * max(0, u) is max(0, |v| u) or its negative, so only the number of each sign matters."""
    require(activation in ("threshold", "relu"), "the activation is unknown")
    if hidden > 4:
        return _large(dim, hidden, activation == "relu", numbers)
    if activation == "threshold":
        unit = halfspaces(dim)
        return Definition(dim, tuple(Voted((unit,) * len(b.weights), b) for b in _ballots(hidden)))
    fits(hidden * (dim + 1) + 1)
    inputs = [" + ".join(f"w{j}_{i + 1}*x{i + 1}" for i in range(dim)) for j in range(hidden)]
    sums = (
        "".join(f" {'+-'[j < negative]} max(0, {u} + b{j})" for j, u in enumerate(inputs))
        for negative in range(hidden + 1)
    )
    return combined("one_of", tuple(formula(dim, f"c{terms} >= 0") for terms in sums))


def _ballots(hidden: int) -> Iterator[Ballot]:
    """Each threshold function in which every unit matters, once. On finitely many points the
    complement of a half-space is one too, so the weights may be positive and sorted. With at most
    four units, the weights 1, 2 and 3 give all such functions: there are 1,882 with any signs.
    """
    seen = set()
    for units in range(1, hidden + 1):
        for weights in combinations_with_replacement((1, 2, 3), units):
            totals = [sum(map(mul, weights, on)) for on in product((0, 1), repeat=units)]
            spend(sum(weights) * len(totals) * 2)
            for least in range(1, sum(weights) + 1):
                table = tuple(total >= least for total in totals)
                if table not in seen and table[: len(table) // 2] != table[len(table) // 2 :]:
                    seen.add(table)
                    yield at_least(least, weights)


def _large(dim: int, hidden: int, is_relu: bool, numbers: Numbers) -> Definition:
    # Along a line the sum has hidden + 1 pieces, which are constant or else linear.
    changes = hidden + is_relu

    def concept(value: object) -> Concept:
        """[c, [[v, b, w1, w2, ...], ...]]"""
        constant, rows = array(value, 2)
        require(len(array(rows)) <= hidden, "the network has too many units")
        c = numbers.read(constant)
        units = [[*map(numbers.read, array(row, dim + 2))] for row in array(rows)]

        def holds(point: Point) -> bool:
            total: Number = c
            for v, b, *w in units:
                spend(OBJECT * len(w))
                if (u := reduce(plus, map(times, w, point.coordinates), b)) >= 0:
                    total = plus(total, times(v, u) if is_relu else v)
            return total >= 0

        return holds

    def is_in_a_group(point: Point) -> bool:
        j, *rest = point.coordinates
        is_a_group = type(j) is int and 1 <= j <= hidden and rest[:1] == [j * j]
        return is_a_group and [x for x in rest[1:] if x] in ([], [1])

    def shatters(points: list[Point]) -> bool:
        """Along a suitable direction, a unit can supply each change of label. Three ReLUs or more
        also supply a first slope, and so one more. Or else each point is (j, j^2), and then 0 or a
        unit vector. Unit j takes -(x1 - j)^2, which is linear there and at most -1 in the other
        groups, and adds 1/2 at the positive points and -1/2 at the negative ones of its own.
        """
        have_room = len(points) <= changes + 1 or all(map(is_in_a_group, points))
        return have_room and are_distinct(point.coordinates for point in points)

    return Definition(dim, (Direct(concept, shatters, changes_more_than(changes)),))
