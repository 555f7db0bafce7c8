"""A class together with the complements of its concepts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from shatter._classes.answers import (
    Anchored,
    Answer,
    Bound,
    Concept,
    Cover,
    Impossible,
    Labels,
    Realized,
    flipped,
)
from shatter._classes.base import ConceptClass, Oracle
from shatter._exact.numbers import Points
from shatter._solvers.programs import Program, Sieve


class EitherSign(ConceptClass):
    """The concepts of `inner`, and their complements."""

    def __init__(self, inner: ConceptClass) -> None:
        self.inner, self.dim, self.ordinal = inner, inner.dim, inner.ordinal

    @property
    def expression(self) -> str:
        return f"either_sign({self.inner.expression})"

    @property
    def definition(self) -> str:
        return f"{self.inner.definition}; or the complement of such a set"

    def parameters(self, size: int) -> int:
        return self.inner.parameters(size)

    def on(self, points: Points) -> Oracle:
        return EitherSignOracle(self.inner.on(points), points)

    def example(self, size: int) -> Points | None:
        return self.inner.signed_example(size)

    def upper_bound(self) -> Bound | None:
        return self.inner.signed_bound(self)

    def why_infinite(self) -> str | None:
        return self.inner.why_infinite()


@dataclass
class EitherSignOracle(Oracle):
    """The branches of the complements follow those of the inner class."""

    inner: Oracle
    points: Points
    symmetric = True

    def _complement(self, witness: Realized) -> Realized:
        """The witness of the opposite labels."""
        branch = (witness.branch + self.inner.branches) % (2 * self.inner.branches)
        return Realized(witness.parameters, branch, {k: -x for k, x in witness.slopes.items()})

    def _is_complement(self, witness: Realized) -> bool:
        return witness.branch >= self.inner.branches

    def realize(self, labels: Labels) -> Answer:
        inside = self.inner.realize(labels)
        if isinstance(inside, Realized):
            return inside
        outside = self.inner.realize(flipped(labels))
        if isinstance(outside, Realized):
            return self._complement(outside)
        if not isinstance(inside, Impossible):
            return inside
        if not isinstance(outside, Impossible):
            return outside

        def reason() -> str:
            one, other = inside.reason(), outside.reason()
            if one == other:
                return one
            return f"with the positive points inside, {one}; and with them outside, {other}"

        used = {**inside.labels, **flipped(outside.labels)}
        return Impossible(used, [*inside.steps, *outside.steps], reason)

    def label(self, witness: Realized, i: int) -> bool | None:
        if self._is_complement(witness):
            return not self.inner.label(self._complement(witness), i)
        return self.inner.label(witness, i)

    def admits(self, witness: Realized) -> bool:
        return self.inner.admits(witness)

    def programs(self, labels: Labels) -> Iterable[Program]:
        yield from self.inner.programs(labels)
        for program in self.inner.programs(flipped(labels)):
            yield program._replace(branch=program.branch + self.inner.branches)

    def settle(self) -> Cover | Impossible | None:
        plain = self.inner.settle()
        if not isinstance(plain, Impossible):
            return plain
        found = self.inner.settle_signed()
        if isinstance(found, Anchored):
            halves = [found.witness, self._complement(found.witness)]
            return Cover([found.point, *(halves if found.label else halves[::-1])])
        answer = self.realize(found) if found else None
        return answer if isinstance(answer, Impossible) else None

    def count(self) -> int | None:
        return self.inner.count_signed()

    def labelings(self) -> Iterator[int] | None:
        inner = self.inner.labelings()
        return None if inner is None else self._with_complements(inner)

    def _with_complements(self, labelings: Iterator[int]) -> Iterator[int]:
        size = len(self.points)
        for bits in labelings:
            yield bits
            if not self.inner.has_opposite(bits):
                yield bits ^ (2**size - 1)

    def sieve(self) -> Sieve | None:
        from shatter._solvers.sieves import EitherSieve

        inner = self.inner.sieve()
        return None if inner is None else EitherSieve(inner)

    def present(self, labels: Labels, witness: Realized) -> Concept:
        if not self._is_complement(witness):
            inside = self.inner.present(labels, witness)
            return inside._replace(parameters={"sign": "+", **inside.parameters})
        outside = self.inner.present(flipped(labels), self._complement(witness))
        return Concept(
            self._complement(outside.witness),
            f"everything but {outside.text}",
            {"sign": "-", **outside.parameters},
        )
