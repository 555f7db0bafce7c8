"""Formulas in disjunctive normal form, with a limit on their terms."""

import re
from itertools import islice

from shatter import _limits
from shatter._classes.base import Known
from shatter._classes.combinators.union import Union
from shatter._classes.constructions import basis, first
from shatter._classes.discrete._cube import corners
from shatter._classes.discrete._literals import all_met, read_literal
from shatter._classes.discrete.conjunctions import JOINT, Conjunctions
from shatter._classes.families import Family
from shatter._classes.notation import Given, Notation, require
from shatter._exact.numbers import Points
from shatter._formula.trees import Join, Tree
from shatter._oracles.base import Oracle
from shatter._oracles.sharing import JoinedOracle
from shatter._proofs.answers import Concept, Realized
from shatter._proofs.phrases import counted

NEVER = "x1 and not x1"  # as a conjunction that holds no point is shown
SIDE_BY_SIDE = r"(?<=[\d']) *(?=[¬~!]?x)"  # as in x1x2


class DNF(Union):
    family = Family(
        "an or of conjunctions",
        ["terms"],
        "found by search",
        arguments=("terms", "dim"),
        required="terms",
    )
    notation = Notation(family.parameters, {"^never true$": "[]", "always true": "()"})
    has_bits = True

    def __init__(self, dim: int, terms: int) -> None:
        super().__init__([Conjunctions(dim)] * terms)

    @property
    def expression(self) -> str:
        return f"dnf(terms={len(self.parts)}, dim={self.dim})"

    @property
    def definition(self) -> str:
        return f"an or of at most {counted(len(self.parts), 'conjunction')} on {{0,1}}^dim"

    def concept(self, given: Given) -> Tree:
        """[[x1, not x2], [x3]], or x1 and not x2 or x3."""
        from shatter._input.parameters import items, unwrapped

        text = re.sub(SIDE_BY_SIDE, "∧", given.text("terms"))
        listed = items(unwrapped(text)) if text[0] == "[" else items(text, r"[∨|+]|(?i:\bor\b)")
        terms = [[read_literal(x, self.dim) for x in items(unwrapped(t), JOINT)] for t in listed]
        given.read["terms"] = [[*map(str, term)] for term in terms]
        require(len(terms) <= len(self.parts), f"it has {len(terms)} terms")
        return Join([all_met(self.dim, term) for term in terms], True)

    def on(self, points: Points) -> Oracle:
        return _TermOracle([self.parts[0].on(points)] * len(self.parts), True)

    def known(self) -> Known:
        return super().known()._replace(example=self._example)

    def _example(self, size: int) -> Points | None:
        """The first bits number a group for each term, which a conjunction of the rest shatters."""
        if size > _limits.LISTED_ON_REQUEST:  # a union has no compact proof
            return None
        bits = min(self.dim, (len(self.parts) - 1).bit_length())
        rest = [tuple(1 - x for x in point) for point in basis(self.dim - bits)] or [()]
        grouped = ((*group, *point) for group in corners(bits, len(self.parts)) for point in rest)
        return first([*islice(grouped, size)], size)


class _TermOracle(JoinedOracle):
    def shown(self, concepts: list[Concept], witness: Realized) -> Concept:
        terms = {c.text: c.parameters["literals"] for c in concepts}
        terms.pop(NEVER, None)
        text = " or ".join(f"({term})" if len(own) > 1 else term for term, own in terms.items())
        return Concept(witness, text or "never true", {"terms": [*terms.values()]})
