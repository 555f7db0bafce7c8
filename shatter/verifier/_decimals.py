"""Points of a long table, which stay decimals for as long as no rule needs their numerators."""

import re
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal, Inexact, localcontext
from operator import mul
from typing import cast

from ._core.arithmetic import Number
from ._core.branches import Linear, Witness
from ._core.budget import SHORT, spend
from ._core.goals import Goal, Points
from ._core.trees import Atom, Point, negate
from ._core.witnesses import check_witness, read_witness

LONG = 1_000  # points
DECIMALS = re.compile(r"{0}(?: {0})*".format(r"-?[0-9]{1,50}(?:\.[0-9]{1,50}|)"))
DECIMAL_BITS = 340  # more than those of 100 digits
EXACT = Context(MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[Inexact])  # it never rounds


def are_decimals(values: list[object]) -> bool:
    try:
        text = " ".join(cast(list[str], values))
    except TypeError:
        return False
    return bool(DECIMALS.fullmatch(text)) and text.count(" ") == len(values) - 1


def over_a_power_of_ten(decimals: list[str]) -> tuple[list[Number], int]:
    if "." not in "".join(decimals):
        return [*map(int, decimals)], 1
    parts = [decimal.partition(".") for decimal in decimals]
    places = max([len(after) for _, _, after in parts])
    return [int(before + after.ljust(places, "0")) for before, _, after in parts], 10**places


class DecimalPoint(Point):
    def __init__(self, decimals: list[str]) -> None:
        self.decimals = decimals

    def __getattr__(self, name: str) -> object:
        """Python calls this for an attribute that is not set yet."""
        spend(4 * len(self.decimals))
        super().__init__(*over_a_power_of_ten(self.decimals))
        return object.__getattribute__(self, name)


def witness(branch: Linear, goal: Goal, constants: object, slopes: object) -> None:
    """The core's rule, on the points that are not plainly right. If the class is one inequality, a
    point that lies strictly on the side of its label is right, whether that is strict or not.
    """
    atom = branch.positive
    if len(goal.labels) >= LONG and isinstance(atom, Atom) and branch.negative == negate(atom):
        signs = _signs(atom, read_witness(branch, goal, constants, slopes), goal.points)
        right = {
            i for i, y in goal.labels.items() if signs.get(i) == (atom.sign if y else -atom.sign)
        }
        goal = goal._replace(points={i: p for i, p in goal.points.items() if i not in right})
    check_witness(branch, goal, constants, slopes)


def _signs(atom: Atom, witness: Witness, points: Points) -> dict[int, int]:
    """The sign of the sum of the atom's terms at each `DecimalPoint`, if that sum is w.x + b with
    short integers w and b.
    """
    rows = {i: point.decimals for i, point in points.items() if isinstance(point, DecimalPoint)}
    if not rows or witness.slopes or len(atom.table.factors) != 1:
        return {}
    table, bits = atom.table, atom.table.bits + witness.bits
    spend(len(table.parameters), table.bits, witness.bits)
    weights: list[Number] = [0] * (max(map(len, rows.values())) + 1)  # the last is b
    for n, c, axis in zip(table.parameters, table.coefficients, table.factors[0]):
        weights[axis] += c * witness.constants[n]
    if bits > SHORT or not all(type(weight) is int for weight in weights):
        return {}
    (*w, b), signs = map(Decimal, cast(list[int], weights)), {}
    with localcontext(EXACT):
        for i, row in rows.items():
            spend(2 * len(row), DECIMAL_BITS, bits)
            total = sum(map(mul, map(Decimal, row), w), b)
            signs[i] = (total > 0) - (total < 0)
    return signs
