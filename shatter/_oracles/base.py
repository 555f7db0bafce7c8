"""What may be asked of a class on fixed points. Only the abstract methods are required; the rest
are short cuts, and callers sweep the labelings where they return None.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from shatter._exact.numbers import Points
from shatter._oracles.chains import Chain, count_sets, sets_as_bits
from shatter._oracles.solvers.columns import Columns
from shatter._oracles.solvers.programs import Program, Sieve
from shatter._proofs.answers import Anchored, Answer, Concept, Cover, Impossible, Realized
from shatter._proofs.labels import Labels, from_bits


class Oracle(ABC):
    """A class on fixed points. The engine never gives equal points different labels."""

    points: Points
    branches = 1
    symmetric = False  # is a labeling realizable whenever its opposite is?

    @abstractmethod
    def realize(self, labels: Labels) -> Answer:
        """Decide the labels of some of the points, exactly."""

    @abstractmethod
    def label(self, witness: Realized, i: int) -> bool | None:
        """The label that a witness gives point i; None if it gives neither, as within a margin."""

    @abstractmethod
    def present(self, labels: Labels, witness: Realized) -> Concept:
        """A witness for the same labels that is fit to be shown."""

    def refuted(self, labels: Labels) -> Impossible | None:
        """For `settle`: the refutation of labels that are likely to have one."""
        answer = self.realize(labels)
        return answer if isinstance(answer, Impossible) else None

    def looked_up(self, labels: Labels) -> Realized | None:
        """A witness that is at hand, since all labelings have been listed."""
        return None

    def admits(self, witness: Realized) -> bool:
        """Do these proposed parameters meet the class's side conditions?"""
        return True

    def adopt(self, labels: Labels, notes: Sequence[float]) -> Answer:
        """`realize`, given the notes that this oracle's sieve made on the same labels."""
        return self.realize(labels)

    def programs(self, labels: Labels) -> Iterable[Program]:
        """Convex programs, one of which is feasible if the labels are realizable."""
        return ()

    def settle(self) -> Cover | Impossible | None:
        """One compact proof for or against shattering."""
        return None

    def settle_signed(self) -> Anchored | Labels | None:
        """For either_sign, where `settle` fails: half of the labelings, or a likely obstacle."""
        return None

    def chains(self) -> list[Chain] | None:
        """Chains of sets, which together are the realizable labelings."""
        return None

    def count(self) -> int | None:
        return count_sets(chains) if (chains := self.chains()) else None

    def count_signed(self) -> int | None:
        return None

    def labelings(self) -> Iterator[int] | None:
        """Each realizable labeling once, with bit i set where point i is positive."""
        return sets_as_bits(chains) if (chains := self.chains()) else None

    def has_opposite(self, bits: int) -> bool:
        """Is the opposite of one of `labelings` realizable too?"""
        return isinstance(self.realize(from_bits(~bits, len(self.points))), Realized)

    def sieve(self) -> Sieve | None:
        return None

    def columns(self) -> Columns | None:
        """For each point, the concepts that hold it."""
        return None
