"""A class after a feature map."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, cast

from shatter._classes.base import ConceptClass, Known, Supplied
from shatter._classes.domains import Domain
from shatter._classes.families import Family, Named
from shatter._classes.notation import Given, Notation
from shatter._errors import InvalidInput
from shatter._exact.numbers import Point, Points
from shatter._formula.trees import FeatureMap, Image, Tree
from shatter._oracles.base import Oracle
from shatter._oracles.images import ImageOracle
from shatter._proofs.phrases import axis_name

if TYPE_CHECKING:
    from shatter._formula.expansion import Source

AFTER_THE_MAP = "after the feature map, "


class Preimage(Domain):
    """The points whose features lie in another domain."""

    def __init__(self, features: FeatureMap, inner: Domain) -> None:
        self.features, self.inner, self.is_discrete = features, inner, inner.is_discrete

    def contains(self, point: Sequence[object]) -> bool:
        return self.inner.contains(self.features.image(cast(Point, point)))

    def check(self, points: Points) -> None:
        try:
            self.inner.check([self.features.image(point) for point in points])
        except InvalidInput as error:
            raise InvalidInput(f"{AFTER_THE_MAP}{error}") from None


class Lifted(Named):
    """A point has the label that `inner` gives its features."""

    family = Family(
        "the features lie in a concept of C",
        ["C's"],
        "at most C's",
        arguments=("C", "features", "dim"),
    )

    def __init__(self, inner: ConceptClass, source: "Source", dim: int) -> None:
        from shatter._formula.expansion import features_in

        self.inner, self.parts, self.source, self.dim = inner, [inner], source, dim
        self.features = features_in(dim, source.text)

    @property
    def expression(self) -> str:
        dim = "" if self.dim == self.source.least else f", dim={self.dim}"
        return f'lifted({self.inner.expression}, "{self.source.text}"{dim})'

    @property
    def definition(self) -> str:
        return f"the point ({self.source.text}) lies in [{self.inner.definition}]"

    @cached_property
    def tree(self) -> Tree:
        return Image(self.features, self.inner.tree)

    @property
    def domain(self) -> Domain:
        return Preimage(self.features, self.inner.domain)

    @property
    def supplied(self) -> Supplied:
        return self.inner.supplied._replace(coordinates=self.features.space.coordinates)

    @property
    def notation(self) -> Notation:
        return Notation(self.inner.notation.names)

    def concept(self, given: Given) -> Tree:
        return Image(self.features, self.inner.concept(given))

    def parameters(self, size: int) -> int:
        return self.inner.parameters(size)

    def longest(self, bits: int) -> int:
        features = self.features.space.longest(self.features.outputs, bits)
        return max(features, self.inner.longest(features))

    def on(self, points: Points) -> Oracle:
        axes = ", ".join(axis_name(j, self.inner.dim) for j in range(self.inner.dim))
        legend = f", with ({axes}) standing for ({self.source.text})"
        return ImageOracle(points, self.features.image, self.inner.on, AFTER_THE_MAP, legend)

    def known(self) -> Known:
        inner = self.inner.known()
        return Known(
            constant_labels=inner.constant_labels, has_unit=True, has_origin=inner.has_origin
        )
