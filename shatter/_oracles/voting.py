"""The oracle of a vote. At a point that gets the wrong label, try each label for the next part."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from shatter._formula.votes import Ballot, Layer
from shatter._oracles.base import Oracle
from shatter._oracles.parts import REMEMBERED, PartsOracle
from shatter._oracles.walk import most_listed
from shatter._proofs.answers import Answer, Impossible, Realized, Unknown
from shatter._proofs.evidence import CERTIFICATE, Json, weakest
from shatter._proofs.labels import Labels, as_bits, from_bits
from shatter._proofs.phrases import wished
from shatter._runtime.budget import tick

MOST_PAIRS = 20_000_000
TABLED_POINTS = 14
Place = tuple[int, int]  # a point and a part
Masks = tuple[int, ...]  # for each state of the diagram, the points that are in it


class _Refuted(NamedTuple):
    """No concepts give the labels, once those at the places in `uses` are as assumed."""

    uses: frozenset[Place]
    points: frozenset[int]
    steps: list[Json]
    evidence: str = CERTIFICATE


class VoteOracle(PartsOracle):
    def __init__(self, parts: Sequence[Oracle], ballot: Ballot, name: str = "vote") -> None:
        super().__init__(parts, name)
        self.ballot, self.diagram = ballot, ballot.diagram()
        self._labels: dict[int, tuple[Realized, dict[int, bool]]] = {}  # by the witness's id

    def _holds(self, part: Oracle, witness: Realized, i: int) -> bool:
        """The search asks this again and again."""
        if len(self._labels) > REMEMBERED:
            self._labels.clear()
        _, labels = self._labels.setdefault(id(witness), (witness, {}))
        if i not in labels:
            labels[i] = bool(part.label(witness, i))
        return labels[i]

    def _outcome(self, witnesses: Sequence[Realized], i: int) -> bool:
        state = 0
        for part, witness, layer in zip(self.parts, witnesses, self.diagram):
            no, yes = layer[state]
            state = yes if no == yes or self._holds(part, witness, i) else no
        return bool(state)

    def label(self, witness: Realized, i: int) -> bool:
        return self._outcome(witness.content, i)

    def realize(self, labels: Labels) -> Answer:
        if witness := self.looked_up(labels):
            return witness
        starts = [self.asked(j, {}) for j in range(len(self.parts))]
        witnesses = [start for start in starts if isinstance(start, Realized)]
        if len(witnesses) < len(starts):
            return Unknown("a part could not be decided")
        try:
            found = self._search(labels, [*labels], [{} for _ in self.parts], witnesses)
        except RecursionError:
            return Unknown("the search among the parts went too deep")
        if not isinstance(found, _Refuted):
            return found if isinstance(found, Unknown) else self.witness(found)
        used = {i: labels[i] for i in sorted(found.points)}
        reason = f"no {self.name} of such concepts {wished(self.points, used)}"
        steps = [{"rule": "vote", "proof": found.steps}]
        return Impossible(used, steps, reason.__str__, evidence=found.evidence)

    def _open(self, assumed: list[Labels], i: int) -> int | bool:
        """The first part whose label at point i matters and is not assumed. Or else the outcome."""
        state = 0
        for j, layer in enumerate(self.diagram):
            no, yes = layer[state]
            if no != yes and i not in assumed[j]:
                return j
            state = yes if assumed[j].get(i) else no
        return bool(state)

    def _search(
        self, labels: Labels, order: list[int], assumed: list[Labels], witnesses: list[Realized]
    ) -> list[Realized] | _Refuted | Unknown:
        """The witnesses give the labels that are assumed. The points are tried in `order`."""
        tick()
        i = next((i for i in order if self._outcome(witnesses, i) != labels[i]), None)
        if i is None:
            return witnesses
        order.insert(0, order.pop(order.index(i)))  # a point that failed may fail again
        j, cases = self._open(assumed, i), {}
        present = bool(self.parts[j].label(witnesses[j], i))
        for label in present, not present:
            further = [{**own, i: label} if n == j else own for n, own in enumerate(assumed)]
            found: list[Realized] | _Refuted | Unknown
            if self._open(further, i) is (not labels[i]):
                uses = frozenset((i, n) for n, own in enumerate(further) if i in own)
                found = _Refuted(uses, frozenset([i]), [{"rule": "outvoted", "point": i}])
            else:
                answer = witnesses[j] if label == present else self.asked(j, further[j])
                if isinstance(answer, Realized):
                    changed = [*witnesses[:j], answer, *witnesses[j + 1 :]]
                    found = self._search(labels, order, further, changed)
                else:
                    found = answer if isinstance(answer, Unknown) else _by_a_part(j, answer)
            if isinstance(found, list):
                return found
            if isinstance(found, _Refuted) and (i, j) not in found.uses:
                return found  # it serves for both labels
            cases[label] = found
        return _either_way((i, j), cases[True], cases[False])

    @cached_property
    def _table(self) -> list[dict[Masks, tuple[Masks, int]]] | None:
        """All the points run through the diagram together. For each part, where they can be after
        it, with where they were before and the part's own labeling.
        """
        start = ((1 << len(self.points)) - 1,)
        levels: list[dict[Masks, tuple[Masks, int]]] = [{start: (start, 0)}]
        for own, layer in zip(self.labelings_of_each(), self.diagram):
            if own is None or len(own) * len(levels[-1]) > MOST_PAIRS:
                return None
            level: dict[Masks, tuple[Masks, int]] = {}
            for masks in levels[-1]:
                tick()
                level |= {after: (masks, bits) for after, bits in _moved(masks, layer, own)}
                if len(level) > most_listed(len(self.points)):
                    return None
            levels.append(level)
        return levels[1:]

    def looked_up(self, labels: Labels) -> Realized | None:
        size, bits = len(self.points), as_bits(labels)
        masks: Masks = bits ^ ((1 << size) - 1), bits
        if not (levels := vars(self).get("_table")) or masks not in levels[-1]:
            return None
        answers = []
        for j in reversed(range(len(self.parts))):
            masks, own = levels[j][masks]
            answers.append(self.asked(j, from_bits(own, size)))
        witnesses = [answer for answer in answers[::-1] if isinstance(answer, Realized)]
        return self.witness(witnesses) if len(witnesses) == len(answers) else None

    def labelings(self) -> Iterator[int] | None:
        return None if self._table is None else (masks[1] for masks in self._table[-1])

    def settle(self) -> None:
        """The sweep that follows looks its witnesses up."""
        if len(self.points) <= TABLED_POINTS:
            self.labelings()


def _by_a_part(j: int, found: Impossible) -> _Refuted:
    step = {"rule": "part", "part": j, "proof": found.steps}
    uses = frozenset((i, j) for i in found.labels)
    return _Refuted(uses, frozenset(found.labels), [step], found.evidence)


def _either_way(
    place: Place, yes: _Refuted | Unknown, no: _Refuted | Unknown
) -> _Refuted | Unknown:
    if isinstance(yes, Unknown) or isinstance(no, Unknown):
        return yes if isinstance(yes, Unknown) else no
    return _Refuted(
        (yes.uses | no.uses) - {place},
        yes.points | no.points,
        [{"rule": "label", "point": place[0], "part": place[1]}, *yes.steps, *no.steps],
        weakest(yes.evidence, no.evidence),
    )


def _moved(masks: Masks, layer: Layer, labelings: list[int]) -> Iterator[tuple[Masks, int]]:
    """Where the points are after each labeling of the next part, and that labeling."""
    states = 1 + max(1, *map(max, layer))
    heeded = sum(mask for mask, (no, yes) in zip(masks, layer) if no != yes)
    for bits in {bits & heeded: bits for bits in labelings}.values():
        following = [0] * states
        for mask, (no, yes) in zip(masks, layer):
            following[no] |= mask & ~bits
            following[yes] |= mask & bits
        yield tuple(following), bits
