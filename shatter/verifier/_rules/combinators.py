"""The rules that hand a goal on to the classes that a branch is made of."""

from .._core.branches import Composite, Joined, Mapped
from .._core.budget import spend
from .._core.goals import Cases, Goal
from .._core.refutations import refute
from .._core.syntax import array, choice, fields, index, labeling, member, require
from .._core.witnesses import realize


def realize_image(branch: Mapped, goal: Goal, proof: object) -> None:
    images = {i: branch.image(point) for i, point in goal.points.items()}
    realize(branch.inner, images, goal.labels, proof, goal.run)


def refute_image(branch: Mapped, goal: Goal, proof: object) -> None:
    images = {i: branch.image(goal.points[i]) for i in goal.labels}
    refute(branch.inner, images, goal.labels, proof, goal.run)


def realize_parts(branch: Composite, goal: Goal, entries: object) -> None:
    """Each part realizes a labeling, and those combine to the goal's one labeling. An entry that
    was accepted for the same part and the same points is not checked again.
    """
    each = []
    for part, entry in zip(branch.parts, array(entries, len(branch.parts))):
        spend(2 * len(goal.points))
        signs, proof = array(entry, 2)
        labels = dict(zip(goal.points, labeling(signs, len(goal.points))))
        known = goal.accepted.get(key := (id(part), signs))
        if known is None or known != proof or repr(known) != repr(proof):  # in Python, 0 == False
            realize(part, goal.points, labels, proof, goal.run)
            goal.accepted[key] = proof
        each.append(labels.values())
    given = dict(zip(goal.points, map(branch.outcome, zip(*each))))
    require(given == goal.labels, "parts: a point gets the wrong label")


def refute_parts(branch: Joined, goal: Goal, proof: object) -> None:
    """In a union every part leaves the negative points out, and some part holds each positive one.
    An intersection is the same with the labels swapped.

    `holder` splits a goal by the part that holds a point. Copies of one class that hold nothing
    yet are interchangeable, so the first stands for them all. `part` closes a goal by refuting
    what one part would have to do.
    """
    shared = {i: label for i, label in goal.labels.items() if label != branch.label}
    cases: Cases[int] = Cases({})
    holders = cases.assumed  # point -> part
    complaint = "the proof has too few cases, or too many"
    for step in cases.steps(proof, complaint, complaint):
        spend(len(goal.labels) + len(branch.parts))
        if choice(step, "rule", ("holder", "part")) == "holder":
            point = member(fields(step, "rule", "point")[1], goal.labels)
            require(point not in shared and point not in holders, "holder: that point needs none")
            busy = set(holders.values())
            idle = [j for j in range(len(branch.parts)) if j not in busy]
            first_copies = {id(branch.parts[j]): j for j in reversed(idle)}
            cases.split(point, sorted({*busy, *first_copies.values()}))
        else:
            _, which, inner = fields(step, "rule", "part", "proof")
            part = branch.parts[index(which, len(branch.parts))]
            own = {i: branch.label for i, j in holders.items() if j == which}
            refute(part, goal.points, shared | own, inner, goal.run)
