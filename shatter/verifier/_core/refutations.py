"""How a labeling is shown to be impossible."""

from typing import NamedTuple

from .arithmetic import Number, cleared
from .branches import Definition, Linear, Sided
from .budget import spend
from .goals import Cases, Fact, Goal, Labels, Points, Run, close
from .syntax import Rejected, array, choice, entry, fields, index, member, require, unexpected
from .trees import NOWHERE, ONE, And, Atom, Or


class Sum(NamedTuple):
    """linear . parameters + constant >= 0, or > 0 when strict."""

    linear: dict[int, Number]
    constant: Number
    strict: bool

    def is_false(self) -> bool:
        return not self.linear and (self.constant <= 0 if self.strict else self.constant < 0)


def refute(cls: Definition, points: Points, labels: Labels, proof: object, run: Run) -> None:
    """No branch realizes `labels`. There is one goal for each branch, and `cases` splits a goal by
    the alternatives of a disjunction that is known to hold.
    """
    steps = array(proof)
    if len(steps) == 1 and entry(steps[0], "rule") == "repeat":
        check_repeat(fields(steps[0], "rule", "points")[1], points, labels)
        return
    cases: Cases[Fact] = Cases({}, len(cls.branches))
    goal = Goal(points, labels, cases.assumed, run, {})
    rules = ("cases", "sides", "repeat", *run.refuting)
    for step in cases.steps(steps, "the proof leaves some cases out"):
        branch = cls.branches[cases.root]
        rule = choice(step, "rule", rules)
        if rule == "cases" and isinstance(branch, Linear):
            formula, point = _fact(fields(step, "rule", "fact")[1], branch, goal)
            if not isinstance(formula, Or):
                raise Rejected("cases: the fact is not a disjunction")
            cases.split(len(goal.cases), [(part, point) for part in formula.parts])
        elif rule == "sides" and isinstance(branch, Sided):
            cases.split(len(goal.cases), first_sides(step, branch, goal))
        else:
            close(branch, goal, step, rule, run.refuting, "rule")


def first_sides(step: object, branch: Sided, goal: Goal) -> list[Fact]:
    """Some side drops the point. If it comes after the side `last`, exchange the two. That keeps
    the labels, and the cases too, which speak only of sides before `last`.
    """
    _, reference, last = fields(step, "rule", "fact", "last")
    formula, point = _fact(reference, branch, goal)
    if not isinstance(formula, Or):
        raise Rejected("sides: the fact is not a disjunction")
    sides = formula.parts[: index(last, len(formula.parts)) + 1]
    spend(len(sides) + len(goal.cases))
    before = {*map(id, sides[:-1])}
    are_before = all(id(side) in before for side, _ in goal.cases.values())
    require(are_before, "sides: a case speaks of the last side, or of a later one")
    return [(side, point) for side in sides]


def check_repeat(pair: object, points: Points, labels: Labels) -> None:
    """No concept of any branch gives one point two labels."""
    i, j = (member(n, labels) for n in array(pair, 2))
    spend(len(points[i].numerators), points[i].bits)
    same = points[i].coordinates == points[j].coordinates and points[i].name == points[j].name
    require(same, "repeat: the points differ")
    require(labels[i] != labels[j], "repeat: the labels agree")


def _fact(reference: object, branch: Linear, goal: Goal) -> Fact:
    """A point's condition, the side condition or a case; or a part of a conjunction in one."""
    match array(reference):
        case ["point", which, *path]:
            i = member(which, goal.labels)
            formula, point = branch.positive if goal.labels[i] else branch.negative, goal.points[i]
        case ["case", which, *path]:
            formula, point = goal.cases[index(which, len(goal.cases))]
        case ["where", *path]:
            formula, point = branch.where, NOWHERE
        case _:
            raise unexpected(reference, "a reference to a fact")
    for part in path:
        if not isinstance(formula, And):
            raise Rejected("only the parts of a conjunction are facts")
        formula = formula.parts[index(part, len(formula.parts))]
    return formula, point


def add(branch: Linear, goal: Goal, entries: object) -> Sum:
    """A positive combination of true inequalities is true, and strict if one of them is."""
    pairs = [array(pair, 2) for pair in array(entries)]
    multipliers, _ = goal.run.numbers([multiplier for multiplier, _ in pairs])
    cited, ratios, strict = [], [], False
    for multiplier, (_, reference) in zip(multipliers, pairs):
        atom, point = _fact(reference, branch, goal)
        if not isinstance(atom, Atom) or multiplier <= 0:
            raise Rejected("a sum takes positive multiples of single inequalities")
        cited.append((atom.table, point))
        ratios.append(((atom.sign * multiplier).numerator, point.scale(atom.table)))
        strict = strict or atom.strict
    total: dict[int, Number] = {}
    for (table, point), weight in zip(cited, cleared(ratios)[0]):
        values, _ = point.terms(table, weight.numerator.bit_length())
        for parameter, value in zip(table.parameters, values):
            total[parameter] = total.get(parameter, 0) + weight * value
    constant = total.pop(ONE, 0)
    return Sum({parameter: c for parameter, c in total.items() if c}, constant, strict)


def farkas(branch: Linear, goal: Goal, entries: object) -> None:
    """The parameters cancel, and what remains is false."""
    require(add(branch, goal, entries).is_false(), "farkas: the sum is no contradiction")
