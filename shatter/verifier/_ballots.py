"""Branches whose label is decided by a weighted vote of their parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ._core.branches import Composite
from ._core.budget import spend


class Ballot(NamedTuple):
    """A point is positive if the weights of the parts that hold it add up to an accepted total."""

    weights: tuple[int, ...]
    accepted: frozenset[int]

    def outcomes(self, labels: Sequence[bool | None]) -> set[bool]:
        """The labels that a point can get. None stands for a part that may go either way."""
        totals = {0}
        for weight, label in zip(self.weights, labels):
            spend(4 + len(totals))
            shares = (0, weight) if label is None else (weight * label,)
            totals = {total + share for total in totals for share in shares}
        return {total in self.accepted for total in totals}

    def opposite(self) -> "Ballot":
        return self._replace(accepted=frozenset(range(sum(self.weights) + 1)) - self.accepted)


def at_least(total: int, weights: Sequence[int]) -> Ballot:
    return Ballot(tuple(weights), frozenset(range(total, sum(weights) + 1)))


@dataclass(eq=False, repr=False, frozen=True)
class Voted(Composite):
    ballot: Ballot

    def outcome(self, labels: Sequence[bool]) -> bool:
        return True in self.ballot.outcomes(labels)
