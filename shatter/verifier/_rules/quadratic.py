"""The rules for parameters that must form a positive definite matrix, or leave a margin."""

from dataclasses import dataclass
from fractions import Fraction
from operator import mul

from .._core.arithmetic import Number, bits, longest
from .._core.branches import Definition, Linear, Witness
from .._core.budget import OBJECT, spend
from .._core.goals import Goal, Run
from .._core.refutations import add
from .._core.syntax import Rejected, TooLarge, require
from .._core.trees import ONE, Formula

MAX_ENUMERATED = 20


def _is_semidefinite(matrix: list[list[Number]], strict: bool) -> bool:
    """Is this symmetric matrix positive semidefinite (definite, when strict)?

    A positive, strictly dominant diagonal is enough (Gershgorin). Otherwise eliminate: past a
    positive pivot the Schur complement decides, and a zero pivot needs a zero row. Dividing by
    the pivot before is exact (Bareiss), and keeps the integers short.
    """
    spend(4 * len(matrix) ** 2)
    if all(2 * row[i] > sum(map(abs, row)) for i, row in enumerate(matrix)):
        return True
    previous: Number = 1
    whole = all(type(x) is int for row in matrix for x in row)
    while matrix:
        (pivot, *top), *rest = matrix
        if pivot < 0 or (pivot == 0 and (strict or any(top))):
            return False
        matrix, share, length = [], Fraction(1) / previous, longest([pivot, *top])
        for first, *row in rest:
            spend(4 * len(row), max(length, longest([first, *row])), length + bits(first))
            if pivot:
                row = [pivot * a - first * b for a, b in zip(row, top)]
                row = [x // previous if whole else x * share for x in row]  # type: ignore[operator]
            matrix.append(row)
        previous = pivot or previous
    return True


@dataclass(eq=False, repr=False, frozen=True, kw_only=True)
class Definite(Linear):
    layout: tuple[tuple[int, ...], ...]  # the parameters that are the entries of the matrix A

    def check_parameters(self, witness: Witness) -> None:
        """A(y) = (A(0) - D) + (D + A(y) - A(0)), where the diagonal matrix D holds the sum of the
        absolute slopes in each row. The second part has a dominant diagonal, so it is semidefinite.
        """
        matrix = [[witness.constants[n] for n in row] for row in self.layout]
        for j, row in enumerate(self.layout):
            matrix[j][j] -= sum(abs(c) for n in row for c in witness.slopes.get(n, {}).values())
        definite = _is_semidefinite(matrix, True)
        require(definite, "witness: the matrix is not positive definite")


def semidefinite(branch: Linear, goal: Goal, entries: object) -> None:
    """A false sum stays false with -trace(MA) added, for M semidefinite and A definite."""
    total = add(branch, goal, entries)
    layout = branch.layout if isinstance(branch, Definite) else ()
    twice_m = [
        [-total.linear.get(n, 0) * (2 if i == j else 1) for j, n in enumerate(row)]
        for i, row in enumerate(layout)
    ]
    others = total.linear.keys() - {n for row in layout for n in row}
    rest = total._replace(linear={n: total.linear[n] for n in others})
    false = layout and rest.is_false() and _is_semidefinite(twice_m, False)
    require(false, "semidefinite: the sum is no contradiction")


@dataclass(eq=False, repr=False, frozen=True, kw_only=True)
class Margin(Linear):
    """All parameters but the last form a vector w with margin * |w| <= 1."""

    margin: Number
    radius: Number | None  # of the ball that is the domain

    def formula(self) -> Formula:
        return self.positive  # a negative point fails it, with room to spare

    def check_parameters(self, witness: Witness) -> None:
        """|w(y)|^2 = y'Gy, where y has entries of size 1 (the constant among them) and G is the
        Gram matrix of their coefficients.
        """
        axes = range(self.parameters - 1)
        w = [{ONE: witness.constants[n]} | witness.slopes.get(n, {}) for n in axes]
        used = sorted({i for value in w for i, c in value.items() if c})
        length = witness.bits + bits(self.margin)
        spend((1 + len(used)) ** 2 * (1 + len(w)) // 2, length, length)
        columns = [[value.get(i, 0) for value in w] for i in used]
        weight, gram = self.margin.numerator**2, []
        for u in columns:
            spend(len(columns))
            gram.append([weight * sum(map(mul, u, v)) for v in columns])
        limit = (witness.constants[ONE] * self.margin.denominator) ** 2
        require(_never_above(limit, gram), "witness: the margin is too small")


def _never_above(limit: Number, gram: list[list[Number]]) -> bool:
    """Is y'Gy <= limit for all n signs y? It is if (limit/n) I - G is positive semidefinite.
    Failing that, with few signs, try every y, one flip at a time.
    """
    n = len(gram)
    rest = [[limit * (i == j) - n * g for j, g in enumerate(row)] for i, row in enumerate(gram)]
    if _is_semidefinite(rest, False):
        return True
    if n > MAX_ENUMERATED:
        return False
    y, products = [1] * n, [sum(row) for row in gram]
    value, length = sum(products), longest(products)
    for flip in range(1, 2 ** (n - 1)):  # y and -y agree, so the last entry stays put
        if value > limit:
            return False
        spend(n, length)
        i = (flip & -flip).bit_length() - 1
        value += 4 * (gram[i][i] - y[i] * products[i])
        y[i] = -y[i]
        products = [p + 2 * y[i] * g for p, g in zip(products, gram[i])]
    return value <= limit


def hull(branch: Linear, goal: Goal, entries: object) -> None:
    """The sum says v.w >= -constant > 0, but v.w <= |v| / margin by Cauchy-Schwarz."""
    v, constant, _ = add(branch, goal, entries)
    length = longest([constant, *v.values()]) + bits(getattr(branch, "margin", 0))
    spend(len(v) + 2, length, length)
    false = (
        isinstance(branch, Margin)
        and branch.parameters - 1 not in v
        and constant < 0
        and sum(x * x for x in v.values()) < (constant * branch.margin) ** 2
    )
    require(false, "hull: the sum is no contradiction")


def simplex(cls: Definition, run: Run) -> int:
    """n points of a ball are shattered with a margin only if (margin / radius)^2 is at most
    1 / (n - 1) for even n, and n^2 / ((n - 1)^2 (n + 1)) for odd n.

    Average the squared distance between the two centroids over the balanced labelings.
    """
    branch = cls.branches[0]
    if not isinstance(branch, Margin) or branch.radius is None:
        raise Rejected("simplex: the class needs a margin and a radius")
    length = 2 * (bits(branch.radius) + bits(branch.margin))
    spend(5 * OBJECT, length, length)
    if branch.radius > 10**9 * branch.margin:
        raise TooLarge("the radius is more than 10^9 margins")
    margin_squared, radius_squared, n = branch.margin**2, branch.radius**2, 2
    for bit in range(60, -1, -1):  # no n below (radius / margin)^2 fails
        n += 2**bit * ((n + 2**bit) * margin_squared <= radius_squared)
    while margin_squared <= radius_squared * (
        Fraction(n * n, (n - 1) ** 2 * (n + 1)) if n % 2 else Fraction(1, n - 1)
    ):
        n += 1
    return n - 1
