"""The rule that refutes a vote, by cases on the labels that its parts give."""

from .._ballots import Voted
from .._core.budget import spend
from .._core.goals import Cases, Goal
from .._core.refutations import refute
from .._core.syntax import choice, fields, index, member, require


def refute_vote(branch: Voted, goal: Goal, proof: object) -> None:
    """`label` splits a goal by whether one part holds one point. `part` closes a goal by refuting
    the labels that it assumes of one part, and `outvoted` if those at one point settle the vote the
    wrong way.
    """
    cases: Cases[bool] = Cases({})
    size = len(branch.parts)  # the assumption about point i and part j has the key i * size + j
    for step in cases.steps(proof, "the proof leaves some cases out"):
        rule = choice(step, "rule", ("label", "part", "outvoted"))
        if rule == "label":
            _, point, part = fields(step, "rule", "point", "part")
            key = member(point, goal.labels) * size + index(part, size)
            require(key not in cases.assumed, "label: that part has a label there already")
            cases.split(key, (True, False))
        elif rule == "part":
            _, part, inner = fields(step, "rule", "part", "proof")
            j = index(part, size)
            spend(len(cases.assumed))
            own = {key // size: label for key, label in cases.assumed.items() if key % size == j}
            refute(branch.parts[j], goal.points, own, inner, goal.run)
        else:
            i = member(fields(step, "rule", "point")[1], goal.labels)
            assumed = [cases.assumed.get(i * size + j) for j in range(size)]
            is_open = goal.labels[i] in branch.ballot.outcomes(assumed)
            require(not is_open, "outvoted: the point can still get its label")
