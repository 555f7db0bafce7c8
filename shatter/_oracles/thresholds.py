"""The oracle of classes that compare one score with a threshold."""

from abc import abstractmethod
from collections.abc import Iterable
from itertools import product

from shatter._exact.numbers import Points, Q, Vector
from shatter._oracles.base import Oracle
from shatter._oracles.chains import Chain, top_chain
from shatter._oracles.gaps import threshold
from shatter._oracles.linear import signed
from shatter._oracles.solvers.programs import Program
from shatter._proofs.answers import Impossible, Realized
from shatter._proofs.labels import Labels, sides
from shatter._proofs.steps import clash
from shatter._runtime.budget import tick

Pair = tuple[int, int]  # a positive point, and a negative one that scores no less

FEW = 20  # points, whose pairs are worth remembering


class ThresholdOracle(Oracle):
    """Branch j holds the points with scores[j] >= directions[j] * t, where t is its parameter."""

    def __init__(self, points: Points, scores: list[Vector], directions: list[int]) -> None:
        self.points, self.scores, self.directions = points, scores, directions
        self.branches = len(scores)
        self.ahead: dict[Pair, int] = {}  # as bits, the branches in which the first scores more

    @abstractmethod
    def explain(self, pairs: list[Pair]) -> str:
        """Why no branch works, given the pair that stops each."""

    def realize(self, labels: Labels) -> Realized | Impossible:
        positive, negative = sides(labels)
        for branch in self._worth_trying(positive, negative):
            if (t := threshold(self.scores[branch], positive, negative)) is not None:
                return Realized([t * self.directions[branch]], branch)
        pairs = [
            (min(positive, key=s.__getitem__), max(negative, key=s.__getitem__))
            for s in self.scores
        ]
        used = {i: labels[i] for pair in pairs for i in pair}
        steps = [clash(["point", p], ["point", n]) for p, n in pairs]
        return Impossible(used, steps, lambda: self.explain(pairs), irreducible=len(pairs) == 1)

    def _worth_trying(self, positive: list[int], negative: list[int]) -> Iterable[int]:
        """A sweep asks about the same pairs again and again, and so tries all branches at once."""
        if len(self.points) > FEW:
            return range(self.branches)
        fitting = (1 << self.branches) - 1
        for p, n in product(positive, negative):
            if (p, n) not in self.ahead:
                tick()
                self.ahead[p, n] = sum(1 << j for j, s in enumerate(self.scores) if s[p] > s[n])
            fitting &= self.ahead[p, n]
        return [(fitting & -fitting).bit_length() - 1] if fitting else []

    def label(self, witness: Realized, i: int) -> bool:
        branch = witness.branch
        return self.scores[branch][i] >= witness.parameters[0] * self.directions[branch]

    def programs(self, labels: Labels) -> Iterable[Program]:
        for branch, (scores, direction) in enumerate(zip(self.scores, self.directions)):
            rows = [signed([Q(-direction), scores[i]], y) for i, y in labels.items()]
            yield Program(rows, branch)

    def chains(self) -> list[Chain]:
        return [*map(top_chain, self.scores)]
