"""The rules that show a labeling to be impossible."""

from fractions import Fraction
from typing import NamedTuple

from ._classes import Branch, Definition
from ._formulas import NOWHERE, ONE, And, Atom, Formula, Or, Point, Row, Tick, semidefinite
from ._syntax import (
    Rejected,
    array,
    choice,
    common_denominator,
    fields,
    index,
    number,
    require,
    times,
    unexpected,
)

Fact = tuple[Formula, Point]


class Goal(NamedTuple):
    """To show: no parameters of the branch give these labels and meet these cases."""

    branch: Branch
    points: list[Point]
    labels: list[bool]
    cases: list[Fact]


def refute(
    cls: Definition, points: list[Point], labels: list[bool], proof: object, tick: Tick
) -> None:
    """No branch realizes `labels`.

    There is one goal for each branch. `cases` replaces a goal by one for each alternative of a
    disjunction that is known to hold, and every other rule closes a goal by a contradiction.
    """
    steps = array(proof)
    if len(steps) == 1 and choice(steps[0], "rule", ("repeat", *RULES)) == "repeat":
        check_repeat(fields(steps[0], "rule", "points")[1], points, labels)
        return
    # The open goals share `cases`: each keeps its first few, and adds at most one.
    cases: list[Fact] = []
    goals: list[tuple[Branch, int, list[Fact]]] = [(b, 0, []) for b in reversed(cls.branches)]
    for done, step in enumerate(steps):
        tick()
        require(goals, "the proof goes on after its last goal")
        require(len(goals) <= len(steps) - done, "the proof leaves some cases out")
        branch, kept, added = goals.pop()
        cases[kept:] = added
        goal = Goal(branch, points, labels, cases)
        if (rule := choice(step, "rule", RULES)) == "cases":
            formula, point = _fact(fields(step, "rule", "fact")[1], goal)
            if not isinstance(formula, Or):
                raise Rejected("cases: the fact is not a disjunction")
            goals += [(branch, len(cases), [(part, point)]) for part in reversed(formula.parts)]
        else:
            total, strict = _add(fields(step, "rule", "sum")[1], goal, tick)
            constant = total.pop(ONE, 0)
            contradiction = CONTRADICTIONS[rule](total, constant, strict, branch, tick)
            require(contradiction, f"{rule}: the sum is no contradiction")
    require(not goals, "the proof leaves some cases out")


def check_repeat(pair: object, points: list[Point], labels: list[bool]) -> None:
    """No concept of any branch gives one point two labels."""
    i, j = (index(n, len(points)) for n in array(pair, 2))
    require(points[i].coordinates == points[j].coordinates, "repeat: the points differ")
    require(labels[i] != labels[j], "repeat: the labels agree")


def _fact(reference: object, goal: Goal) -> Fact:
    """A point's condition, the side condition or a case; or a part of a conjunction in one."""
    match array(reference):
        case ["point", which, *path]:
            label = goal.labels[index(which, len(goal.points))]
            formula = goal.branch.positive if label else goal.branch.negative
            point = goal.points[which]
        case ["case", which, *path]:
            formula, point = goal.cases[index(which, len(goal.cases))]
        case ["where", *path]:
            formula, point = goal.branch.where, NOWHERE
        case _:
            raise unexpected(reference, "a reference to a fact")
    for part in path:
        if not isinstance(formula, And):
            raise Rejected("only the parts of a conjunction are facts")
        formula = formula.parts[index(part, len(formula.parts))]
    return formula, point


def _add(entries: object, goal: Goal, tick: Tick) -> tuple[Row, bool]:
    """A positive combination of true inequalities is true, and strict if one of them is."""
    rows, weights, strict = [], [], False
    for entry in array(entries):
        tick()
        multiplier, reference = array(entry, 2)
        atom, point = _fact(reference, goal)
        weight = number(multiplier)
        if not isinstance(atom, Atom) or weight <= 0:
            raise Rejected("a sum takes positive multiples of single inequalities")
        row, denominator = point.row(atom)
        if goal.branch.margin:
            row[ONE] = row.get(ONE, 0) - atom.sign * denominator
        else:
            strict = strict or atom.strict
        rows.append(row)
        weights.append(Fraction(atom.sign * weight.numerator, weight.denominator * denominator))
    scale = common_denominator(weights)
    total: Row = {}
    for row, factor in zip(rows, (times(weight, scale) for weight in weights)):
        tick()
        for parameter, coefficient in row.items():
            total[parameter] = total.get(parameter, 0) + factor * coefficient
    return {parameter: c for parameter, c in total.items() if c}, strict


def farkas(linear: Row, constant: int, strict: bool, branch: Branch, tick: Tick) -> bool:
    """The parameters cancel, and what remains is false."""
    return not linear and (constant < 0 or (constant == 0 and strict))


def semidefinite_sum(linear: Row, constant: int, strict: bool, branch: Branch, tick: Tick) -> bool:
    """The parameters leave -trace(MA), which is at most 0 for M semidefinite and A definite."""
    layout = branch.definite
    twice_m = [
        [-linear.get(n, 0) * (2 if i == j else 1) for j, n in enumerate(row)]
        for i, row in enumerate(layout)
    ]
    others = {n: linear[n] for n in linear.keys() - {n for row in layout for n in row}}
    return (
        bool(layout)
        and farkas(others, constant, strict, branch, tick)
        and semidefinite(twice_m, False, tick)
    )


def hull_distance(linear: Row, constant: int, strict: bool, branch: Branch, tick: Tick) -> bool:
    """The sum says v.w >= -constant > 0, but v.w <= |v| / margin by Cauchy-Schwarz."""
    return (
        bool(branch.margin)
        and branch.parameters - 1 not in linear
        and constant < 0
        and sum(v * v for v in linear.values()) < (constant * branch.margin) ** 2
    )


CONTRADICTIONS = {"farkas": farkas, "semidefinite": semidefinite_sum, "hull": hull_distance}
RULES = ("cases", *CONTRADICTIONS)
