"""How labelings are shown to be realizable."""

from functools import reduce
from operator import mul

from .arithmetic import Number, over_one, times
from .branches import Definition, Linear, Witness
from .budget import spend
from .goals import Cases, Goal, Labels, Points, Run, close
from .syntax import Rejected, array, choice, entry, fields, index, member, require
from .trees import NOWHERE, ONE, And, Atom, Formula, Point

# The sum of an atom's terms at a point, as a function of the labels: its constant, its slope in the
# point's own label, and the sum of its absolute slopes in the others.
Value = tuple[Number, Number, Number]
Seen = dict[int, Value]


def realize(cls: Definition, points: Points, labels: Labels, proof: object, run: Run) -> None:
    """Every labeling with these labels is realizable. `label` splits a goal into its two halves."""
    cases = Cases(labels)
    goal = Goal(points, cases.assumed, {}, run, {})
    for step in cases.steps(proof, "the proof leaves some labelings out"):
        if (rule := choice(step, "rule", ("label", *run.realizing))) == "label":
            point = member(fields(step, "rule", "point")[1], points)
            require(point not in goal.labels, "label: that point has a label already")
            cases.split(point, (True, False))
        else:
            branch = cls.branches[index(entry(step, "branch"), len(cls.branches))]
            close(branch, goal, step, rule, run.realizing, "rule", "branch")


def check_witness(branch: Linear, goal: Goal, constants: object, slopes: object) -> None:
    """For each labeling y of the goal, the parameters at y realize y.

    At one point each inequality is affine in y, so its least value is known exactly once the
    point's own label is fixed. If the point's condition holds with every inequality at its
    least, it holds for every y, because and/or trees are monotone.
    """
    witness = read_witness(branch, goal, constants, slopes)
    require(_holds(branch.where, witness, NOWHERE, ONE, 1, {}), "witness: a side condition fails")
    for i, point in goal.points.items():
        seen: Seen = {}
        for label in [goal.labels[i]] if i in goal.labels else [True, False]:
            condition = branch.positive if label else branch.negative
            if not _holds(condition, witness, point, i, 1 if label else -1, seen):
                raise Rejected(f"witness: the point at index {i} can get the wrong label")
    branch.check_parameters(witness)


def read_witness(branch: Linear, goal: Goal, constants: object, slopes: object) -> Witness:
    given, triples = array(constants, branch.parameters), [array(t, 3) for t in array(slopes)]
    if branch.products:
        require(not triples, "witness: slopes need a class that is linear")
        values = [*map(goal.run.number, given)]
        values += [reduce(times, [values[n] for n in factors]) for factors, _ in branch.products]
        whole, scale = over_one(values)
    else:
        whole, scale = goal.run.numbers(given + [slope for _, _, slope in triples])
    moving: dict[int, dict[int, Number]] = {}
    for (parameter, which, _), slope in zip(triples, whole[len(given) :]):
        own, i = moving.setdefault(index(parameter, len(given)), {}), member(which, goal.points)
        require(i not in goal.labels, "witness: a slope on a label that is not free")
        require(i not in own, "witness: a slope is given twice")
        own[i] = slope
    unknowns = [*range(len(given)), *(unknown for _, unknown in branch.products)]
    bits = max([x.numerator.bit_length() for x in (*whole, scale)])
    return Witness(dict(zip(unknowns, whole)) | {ONE: scale}, moving, bits)


def _holds(formula: Formula, witness: Witness, point: Point, i: int, y: int, seen: Seen) -> bool:
    """Is the formula true at point i, if that has the label y, whatever the other labels are?"""
    if not isinstance(formula, Atom):
        spend(4)
        decisive = not isinstance(formula, And)  # the value with which one part settles it
        for part in formula.parts:
            if _holds(part, witness, point, i, y, seen) == decisive:
                return decisive
        return not decisive
    if (key := id(formula.terms)) not in seen:  # an atom and its negation share their terms
        seen[key] = _value(formula, witness, point, i)
    constant, own, others = seen[key]
    least = formula.sign * (constant + own * y) - others
    return least > 0 if formula.strict else least >= 0


def _value(atom: Atom, witness: Witness, point: Point, i: int) -> Value:
    table = atom.table
    terms, length = point.terms(table, witness.bits)
    terms = [*terms] if witness.slopes else terms
    constant = sum(map(mul, terms, map(witness.constants.__getitem__, table.parameters)))
    if not witness.slopes:
        return constant, 0, 0
    swings: dict[int, Number] = {}
    for n, term in zip(table.parameters, terms):
        if n in witness.slopes and term:
            spend(len(witness.slopes[n]), length, witness.bits)
            for j, slope in witness.slopes[n].items():
                swings[j] = swings.get(j, 0) + term * slope
    return constant, swings.pop(i, 0), sum(map(abs, swings.values()))
