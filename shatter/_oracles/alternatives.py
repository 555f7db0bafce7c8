"""The oracles of a complement and of a choice, whose branches are their parts', in order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from shatter._oracles.base import Oracle
from shatter._oracles.chains import Chain, sets_as_bits
from shatter._oracles.solvers.programs import Program, Sieve
from shatter._oracles.walk import all_labelings
from shatter._proofs.answers import Anchored, Answer, Concept, Cover, Impossible, Realized
from shatter._proofs.evidence import weakest
from shatter._proofs.labels import Labels, flipped


def opposite(witness: Realized, shift: int = 0) -> Realized:
    """The witness of the opposite labels, for the complement."""
    slopes = {key: -slope for key, slope in witness.slopes.items()}
    return replace(witness, branch=witness.branch + shift, slopes=slopes)


class ComplementOracle(Oracle):
    def __init__(self, inner: Oracle) -> None:
        self.inner, self.points = inner, inner.points
        self.branches, self.symmetric = inner.branches, inner.symmetric

    def reworded(self, refutation: Impossible, labels: Labels) -> str:
        return f"with the labels swapped, {refutation.reason()}"

    def _refutation(self, found: Impossible) -> Impossible:
        labels = flipped(found.labels)
        return found._replace(labels=labels, reason=lambda: self.reworded(found, labels))

    def realize(self, labels: Labels) -> Answer:
        found = self.inner.realize(flipped(labels))
        return self._refutation(found) if isinstance(found, Impossible) else found

    def looked_up(self, labels: Labels) -> Realized | None:
        return self.inner.looked_up(flipped(labels))

    def label(self, witness: Realized, i: int) -> bool:
        return not self.inner.label(witness, i)

    def admits(self, witness: Realized) -> bool:
        return self.inner.admits(witness)

    def programs(self, labels: Labels) -> Iterable[Program]:
        return self.inner.programs(flipped(labels))

    def settle(self) -> Cover | Impossible | None:
        found = self.inner.settle()
        if not isinstance(found, Cover):
            return found and self._refutation(found)
        steps = iter(found.steps)

        def mirrored() -> list[int | Realized]:
            if isinstance(step := next(steps), Realized):
                return [opposite(step)]
            positive, negative = mirrored(), mirrored()
            return [step, *negative, *positive]

        return Cover(mirrored())

    def chains(self) -> list[Chain] | None:
        return (chains := self.inner.chains()) and [chain.complements() for chain in chains]

    def count(self) -> int | None:
        return self.inner.count()

    def labelings(self) -> Iterator[int] | None:
        found, everything = self.inner.labelings(), 2 ** len(self.points) - 1
        return found and (bits ^ everything for bits in found)

    def sieve(self) -> Sieve | None:
        from shatter._oracles.solvers.sieves import OppositeSieve

        return (inner := self.inner.sieve()) and OppositeSieve(inner)

    def present(self, labels: Labels, witness: Realized) -> Concept:
        outside = self.inner.present(flipped(labels), witness)
        return outside._replace(text=f"everything but {outside.text}")


class OneOfOracle(Oracle):
    def __init__(self, parts: Sequence[Oracle]) -> None:
        self.parts, self.points = parts, parts[0].points
        *self.starts, self.branches = accumulate((part.branches for part in parts), initial=0)
        self.symmetric = all(part.symmetric for part in parts)

    def _moved(self, witness: Realized, j: int) -> Realized:
        return replace(witness, branch=witness.branch + self.starts[j]) if j else witness

    def _home(self, witness: Realized) -> tuple[int, Realized]:
        """The part that a witness belongs to, and the witness as that part knows it."""
        j = max(j for j, start in enumerate(self.starts) if start <= witness.branch)
        return j, replace(witness, branch=witness.branch - self.starts[j]) if j else witness

    def looked_up(self, labels: Labels) -> Realized | None:
        each = ((j, part.looked_up(labels)) for j, part in enumerate(self.parts))
        return next((self._moved(witness, j) for j, witness in each if witness), None)

    def realize(self, labels: Labels) -> Answer:
        if witness := self.looked_up(labels):
            return witness
        refutations, unknown = [], None
        for j, part in enumerate(self.parts):
            answer = part.realize(labels)
            if isinstance(answer, Realized):
                return self._moved(answer, j)
            if isinstance(answer, Impossible):
                refutations.append(answer)
            else:
                unknown = answer
        return unknown or Impossible(
            {i: label for found in refutations for i, label in found.labels.items()},
            [step for found in refutations for step in found.steps],
            lambda: self.explain([found.reason() for found in refutations]),
            evidence=weakest(*(found.evidence for found in refutations)),
        )

    def explain(self, reasons: list[str]) -> str:
        if len(set(reasons)) == 1:
            return reasons[0]
        return "; ".join(f"in class {n}, {reason}" for n, reason in enumerate(reasons, 1))

    def label(self, witness: Realized, i: int) -> bool | None:
        j, own = self._home(witness)
        return self.parts[j].label(own, i)

    def admits(self, witness: Realized) -> bool:
        j, own = self._home(witness)
        return self.parts[j].admits(own)

    def programs(self, labels: Labels) -> Iterable[Program]:
        for part, start in zip(self.parts, self.starts):
            for program in part.programs(labels):
                yield program._replace(branch=program.branch + start)

    def settle(self) -> Cover | Impossible | None:
        for j, part in enumerate(self.parts):
            if isinstance(found := part.settle(), Cover):
                return Cover([s if isinstance(s, int) else self._moved(s, j) for s in found.steps])
        return None

    def chains(self) -> list[Chain] | None:
        found: list[Chain] = []
        for part in self.parts:
            if (some := part.chains()) is None:
                return None
            found += some
        return found

    def count(self) -> int | None:
        return self.parts[0].count() if len(self.parts) == 1 else super().count()

    def labelings(self) -> Iterator[int] | None:
        if chained := super().labelings():
            return chained
        found: set[int] = set()
        for part in self.parts:
            if (some := all_labelings(part)) is None:
                return None
            found.update(some)
        return iter(found)

    def tagged(self, j: int, concept: Concept) -> Concept:
        parameters = {"class": j + 1, "concept": concept.parameters}
        return concept._replace(text=f"class {j + 1}: {concept.text}", parameters=parameters)

    def present(self, labels: Labels, witness: Realized) -> Concept:
        j, own = self._home(witness)
        concept = self.tagged(j, self.parts[j].present(labels, own))
        return concept._replace(witness=self._moved(concept.witness, j))


class _Outside(ComplementOracle):
    def reworded(self, refutation: Impossible, labels: Labels) -> str:
        return refutation.reason()


class EitherSignOracle(OneOfOracle):
    def __init__(self, inner: Oracle) -> None:
        super().__init__([inner, _Outside(inner)])
        self.inner, self.symmetric = inner, True

    def explain(self, reasons: list[str]) -> str:
        one, other = reasons
        if one == other:
            return one
        return f"with the positive points inside, {one}; and with them outside, {other}"

    def tagged(self, j: int, concept: Concept) -> Concept:
        own = concept.parameters
        parameters = {"concept": own} if "sign" in own else own
        return concept._replace(parameters={"sign": "+-"[j], **parameters})

    def settle(self) -> Cover | Impossible | None:
        plain = self.inner.settle()
        if not isinstance(plain, Impossible):
            return plain
        found = self.inner.settle_signed()
        if isinstance(found, Anchored):
            halves = [found.witness, opposite(found.witness, self.inner.branches)]
            return Cover([found.point, *(halves if found.label else halves[::-1])])
        return self.refuted(found) if found else None

    def chains(self) -> list[Chain] | None:
        return (own := self.inner.chains()) and [*own, *(chain.complements() for chain in own)]

    def count(self) -> int | None:
        return self.inner.count_signed() or super().count()

    def labelings(self) -> Iterator[int] | None:
        if chains := self.chains():
            return sets_as_bits(chains)
        inner = self.inner.labelings()
        return inner and self._with_complements(inner)

    def _with_complements(self, labelings: Iterator[int]) -> Iterator[int]:
        size = len(self.points)
        for bits in labelings:
            yield bits
            if not self.inner.has_opposite(bits):
                yield bits ^ (2**size - 1)

    def sieve(self) -> Sieve | None:
        from shatter._oracles.solvers.sieves import EitherSieve

        return (inner := self.inner.sieve()) and EitherSieve(inner)
