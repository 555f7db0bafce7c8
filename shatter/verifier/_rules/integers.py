"""Branches some of whose parameters must be integers. Other rules take them to be real."""

from dataclasses import dataclass, replace

from .._core.branches import Definition, Linear, Witness
from .._core.budget import spend
from .._core.goals import Goal
from .._core.refutations import refute
from .._core.syntax import array, member, require
from .._core.trees import ONE, And, Atom


@dataclass(eq=False, repr=False, frozen=True)
class Integral(Linear):
    integers: tuple[int, ...] = ()

    def check_parameters(self, witness: Witness) -> None:
        """A whole constant and whole slopes give a whole number, whatever the labels are."""
        scale, values = witness.constants[ONE], []
        for n in self.integers:
            values += [witness.constants[n], *witness.slopes.get(n, {}).values()]
        spend(len(values), witness.bits, witness.bits)
        is_whole = all(type(c) is int and type(scale) is int and not c % scale for c in values)
        require(is_whole, "witness: a parameter is no integer")


def integer(branch: Integral, goal: Goal, parameter: object, floor: object, proofs: object) -> None:
    """An integer is at most k or at least k + 1. Each proof has one of those after `where`."""
    spend(len(branch.integers))
    n, k = member(parameter, dict.fromkeys(branch.integers)), goal.run.number(floor)
    require(type(k) is int, "integer: the floor is no integer")
    cuts = Atom(((n, -1, ()), (ONE, k, ()))), Atom(((n, 1, ()), (ONE, -k - 1, ())))
    for cut, proof in zip(cuts, array(proofs, 2)):
        narrower = Definition(0, (replace(branch, where=And((branch.where, cut))),))
        refute(narrower, goal.points, goal.labels, proof, goal.run)
