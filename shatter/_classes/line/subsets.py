"""Sets of a few points of the line."""

from collections.abc import Mapping
from typing import Any

from shatter import _limits
from shatter._classes.base import Known
from shatter._classes.cases import Cased, Words, leaf
from shatter._classes.constructions import in_a_row
from shatter._classes.families import Family
from shatter._classes.notation import Given, require
from shatter._exact.counts import sauer
from shatter._exact.numbers import ONE, Points, Vector, show
from shatter._formula.conditions import Junction, halfspace
from shatter._formula.trees import Join, Tree, region
from shatter._oracles.base import Oracle
from shatter._oracles.general import general_oracle
from shatter._oracles.sharing import JoinedOracle
from shatter._proofs.bounds import sauer_bound
from shatter._proofs.evidence import Json
from shatter._proofs.phrases import counted


def just(numbers: Vector) -> Tree:
    """The concept that holds these points of the line, and no others."""
    each = (Junction(True, (halfspace([ONE], -a), halfspace([-ONE], a))) for a in numbers)
    return region(1, Junction(False, tuple(each)))


class Subsets(Cased):
    """VC dimension k: no k + 1 points are all positive."""

    family = Family(
        "at most k points", ["members"], "k", "any", arguments=("k",), required="k", dim=1
    )

    @classmethod
    def check_arguments(cls, values: Mapping[str, Any]) -> None:
        _limits.within(values["k"], _limits.PARTS, "points in a subset")

    def __init__(self, dim: int, k: int) -> None:
        self.dim, self.k, self.noun = dim, k, f"set of at most {counted(k, 'point')}"

    @property
    def definition(self) -> str:
        return f"a {self.noun} of the line"

    def cases(self) -> list[Tree]:
        """A point that is not needed can lie far away."""
        return [Join([leaf(1, "x == a")] * self.k, True)]

    def oracles(self, points: Points) -> list[Oracle]:
        return [_SubsetOracle([general_oracle(leaf(1, "x == a"), points)] * self.k, True)]

    def worded(self, case: int, found: Json, inside: Points, outside: Points) -> Words:
        members = [show(x) for (x,) in sorted({*inside})]
        return f"{{{', '.join(members)}}}", {"members": members}

    def concept(self, given: Given) -> Tree:
        members = given.numbers("members")
        require(len({*members}) <= self.k, f"it has {len({*members})} points")
        return just(members)

    def parameters(self, size: int) -> int:
        return self.k

    def known(self) -> Known:
        return Known(
            lambda size: in_a_row(size) if size <= min(self.k, _limits.LISTED_ON_REQUEST) else None,
            growth=lambda m: sauer_bound(m, self.k),
            constant_labels=(False,),
        )


class _SubsetOracle(JoinedOracle):
    def count(self) -> int:
        return sauer(len(self.points), len(self.parts))
