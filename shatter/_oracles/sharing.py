"""The oracle of a union. An intersection is the same with the labels swapped.

Every part must leave the negative points out, and the positive points are shared among the parts.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from shatter._oracles.base import Oracle
from shatter._oracles.parts import PartsOracle
from shatter._oracles.walk import most_listed
from shatter._proofs.answers import Answer, Impossible, Realized, Stated, Unknown
from shatter._proofs.evidence import Json, weakest
from shatter._proofs.labels import Labels, as_bits, from_bits, sides
from shatter._proofs.phrases import mentioned
from shatter._runtime.budget import tick

TABLED_POINTS = 20  # up to here, a sweep first lists each part's labelings
MOST_PAIRS = 100_000_000


class _Split(NamedTuple):
    """No part can hold `point`, given who holds the points in `uses`."""

    uses: frozenset[int]
    point: int
    cases: dict[int, "_Split | _Failure"]


class _Failure(NamedTuple):
    uses: frozenset[int]
    part: int
    refutation: Impossible


class JoinedOracle(PartsOracle):
    def __init__(self, parts: Sequence[Oracle], label: bool) -> None:
        super().__init__(parts, "union" if label else "intersection")
        self.holds, self.alike = label, len(parts) > 1 and parts[0] is parts[1]

    @property
    def idle(self) -> bool:
        return not self.holds

    def label(self, witness: Realized, i: int) -> bool:
        given = (part.label(own, i) for part, own in zip(self.parts, witness.content))
        return (self.holds in given) == self.holds

    def realize(self, labels: Labels) -> Answer:
        if witness := self.looked_up(labels):
            return witness
        shared = {i: y for i, y in labels.items() if y != self.holds}
        needed = [i for i in labels if i not in shared]
        witnesses = []
        for j in range(len(self.parts)):
            if isinstance(answer := self.asked(j, shared), Impossible):
                return self._refutation(_Failure(frozenset(), j, answer))
            if isinstance(answer, Unknown):
                return answer
            witnesses.append(answer)
        try:
            found = self._shared(shared, needed, {}, witnesses)
        except RecursionError:
            return Unknown("the search among the parts went too deep")
        if isinstance(found, _Split | _Failure):
            return self._refutation(found)
        return found if isinstance(found, Unknown) else self.witness(found)

    def _options(self, held: dict[int, int]) -> range:
        """Copies of one class are taken up in order."""
        fresh = max(held.values(), default=-1) + 2 if self.alike else len(self.parts)
        return range(min(fresh, len(self.parts)))

    def _shared(
        self, shared: Labels, needed: list[int], held: dict[int, int], witnesses: list[Realized]
    ) -> list[Realized] | _Split | _Failure | Unknown:
        whole = Stated((), content=witnesses)
        missed = (i for i in needed if i not in held and self.label(whole, i) != self.holds)
        if (point := next(missed, None)) is None:
            return witnesses
        cases, unknown = {}, None
        for j in self._options(held):
            own = [point, *(i for i in held if held[i] == j)]
            answer = self.asked(j, {**shared, **dict.fromkeys(own, self.holds)})
            found: list[Realized] | _Split | _Failure | Unknown
            if isinstance(answer, Realized):
                changed = [*witnesses[:j], answer, *witnesses[j + 1 :]]
                found = self._shared(shared, needed, {**held, point: j}, changed)
            elif isinstance(answer, Impossible):
                found = _Failure(frozenset(answer.labels.keys() - shared.keys()), j, answer)
            else:
                found = answer
            if isinstance(found, Unknown):
                unknown = found
            elif isinstance(found, list) or point not in found.uses:
                return found
            else:
                cases[j] = found
        needed.insert(0, needed.pop(needed.index(point)))  # a point that failed may fail again
        uses = frozenset().union(*(case.uses for case in cases.values())) - {point}
        return unknown or _Split(uses, point, cases)

    def _refutation(self, root: _Split | _Failure) -> Impossible:
        steps: list[Json] = []
        failures: list[Impossible] = []
        used: dict[int, bool] = {}

        def write(node: _Split | _Failure, order: list[int]) -> None:
            """The proof leaves out the steps that did not matter, so it takes up copies of one
            class in an order of its own.
            """
            if isinstance(node, _Failure):
                part = order.index(node.part) if node.part in order else node.part
                steps.append({"rule": "part", "part": part, "proof": node.refutation.steps})
                failures.append(node.refutation)
                used.update(node.refutation.labels)
                return
            steps.append({"rule": "holder", "point": node.point})
            fresh = [j for j in node.cases if j not in order][:1]
            for j in [*order, *fresh]:
                write(node.cases[j], order if j in order else [*order, j])

        write(root, [] if self.alike else [*range(len(self.parts))])
        return Impossible(
            used,
            [{"rule": "parts", "proof": steps}],
            lambda: self.explain(used, failures),
            evidence=weakest(*(failure.evidence for failure in failures)),
        )

    def explain(self, labels: Labels, failures: list[Impossible]) -> str:
        reasons = {failure.reason() for failure in failures[:20]}
        if len(reasons) == 1 and len(failures) <= 20:
            return reasons.pop()
        own, others = sides(labels) if self.holds else sides(labels)[::-1]
        verb, fault = ("held", "holds") if self.holds else ("left out", "leaves out")
        price = f" unless one {fault} {mentioned(self.points, others, 'or')} too" if others else ""
        return (
            f"{mentioned(self.points, own)} cannot {'all ' * (len(own) > 1)}be {verb} by the "
            f"{len(self.parts)} concepts{price}; for example, {failures[0].reason()}"
        )

    @cached_property
    def _table(self) -> list[dict[int, tuple[int, int]]] | None:
        """For the first few parts: each joined labeling, from an earlier one and the part's own."""
        start = 0 if self.holds else 2 ** len(self.points) - 1
        levels: list[dict[int, tuple[int, int]]] = [{start: (start, start)}]
        for own in self.labelings_of_each():
            if own is None or len(own) * len(levels[-1]) > MOST_PAIRS:
                return None
            level: dict[int, tuple[int, int]] = {}
            for old in levels[-1]:
                tick()
                joined = map(old.__or__ if self.holds else old.__and__, own)
                level |= {bits: (old, new) for bits, new in zip(joined, own) if bits not in level}
                if len(level) > most_listed(len(self.points)):
                    return None
                if len(level) == 1 << len(self.points):
                    break
            levels.append(level)
        return levels[1:]

    def looked_up(self, labels: Labels) -> Realized | None:
        bits = as_bits(labels)
        if not (levels := vars(self).get("_table")) or bits not in levels[-1]:
            return None
        witnesses = []
        for j in reversed(range(len(self.parts))):
            bits, own = levels[j][bits]
            witnesses.append(self.asked(j, from_bits(own, len(self.points))))
        found = [witness for witness in witnesses[::-1] if isinstance(witness, Realized)]
        return self.witness(found) if len(found) == len(self.parts) else None

    def labelings(self) -> Iterator[int] | None:
        return None if self._table is None else iter(self._table[-1])

    def has_opposite(self, bits: int) -> bool:
        return bits ^ (2 ** len(self.points) - 1) in (self._table or [{}])[-1]

    def settle(self) -> Impossible | None:
        size = len(self.points)
        if size > TABLED_POINTS or self._table is None:
            return None
        for bits in range(2**size):
            if bits not in self._table[-1]:
                return self.refuted(from_bits(bits, size))
        return None
