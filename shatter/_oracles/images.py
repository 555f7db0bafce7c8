"""The oracle of a class that looks only at the images of the points under some map."""

from collections.abc import Callable, Iterator
from operator import itemgetter

from shatter._exact.numbers import Point, Points, together
from shatter._oracles.base import Oracle
from shatter._oracles.chains import Chain
from shatter._oracles.repeats import first_occurrences, repeat
from shatter._oracles.solvers.programs import Sieve
from shatter._proofs.answers import Answer, Concept, Cover, Impossible, Realized, Stated
from shatter._proofs.labels import Labels


class ImageOracle(Oracle):
    """Distinct points can have one image, which the inner oracle does not expect."""

    def __init__(
        self,
        points: Points,
        image: Callable[[Point], Point],
        on: Callable[[Points], Oracle],
        where: str = "",
        legend: str = "",
    ) -> None:
        """`where` goes before a reason, and `legend` after a concept."""
        self.points, self.on, self.where, self.legend = points, on, where, legend
        images = together([image(point) for point in points])
        self.images, self.inner, self.first = images, on(images), first_occurrences(images)
        self.kept = sorted(set(self.first))
        self.symmetric = self.inner.symmetric

    def _witness(self, inner: Realized | Cover) -> Stated:
        cover = inner if isinstance(inner, Cover) else Cover([inner])
        return Stated((), rule="image", body=lambda: {"proof": cover.proof()}, content=inner)

    def _refutation(self, found: Impossible) -> Impossible:
        steps = [{"rule": "image", "proof": found.steps}]
        return found._replace(steps=steps, reason=lambda: self.where + found.reason())

    def realize(self, labels: Labels) -> Answer:
        clash = repeat(self.first, labels) if len(self.kept) < len(self.first) else None
        found = clash or self.inner.realize(labels)
        if isinstance(found, Realized):
            return self._witness(found)
        return self._refutation(found) if isinstance(found, Impossible) else found

    def label(self, witness: Realized, i: int) -> bool | None:
        return self.inner.label(witness.content, i)

    def settle(self) -> Cover | Impossible | None:
        found = repeat(self.first, None) or self.inner.settle()
        if isinstance(found, Cover):
            return Cover([self._witness(found)])
        return found and self._refutation(found)

    def _distinct(self) -> Oracle:
        all_kept = len(self.kept) == len(self.first)
        return self.inner if all_kept else self.on([self.images[i] for i in self.kept])

    def chains(self) -> list[Chain] | None:
        """Equal images are tied in every chain."""
        return self.inner.chains()

    def count(self) -> int | None:
        return self._distinct().count()

    def count_signed(self) -> int | None:
        return self._distinct().count_signed()

    def labelings(self) -> Iterator[int] | None:
        found = self._distinct().labelings()
        if found is None or len(self.kept) == len(self.first):
            return found
        place = {i: n for n, i in enumerate(self.kept)}
        digits = itemgetter(*(-1 - place[i] for i in reversed(self.first)))
        return (int("".join(digits(f"{bits:0{len(place)}b}")), 2) for bits in found)

    def sieve(self) -> Sieve | None:
        return self.inner.sieve() if len(self.kept) == len(self.first) else None

    def present(self, labels: Labels, witness: Realized) -> Concept:
        inner, text, parameters = self.inner.present(labels, witness.content)
        return Concept(self._witness(inner), text + self.legend, parameters)
