"""The combinators that take one concept of each part, and among them unions and intersections."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from shatter._classes.base import Known
from shatter._classes.combinators._combinator import Combinator
from shatter._classes.notation import Given, Notation, require
from shatter._errors import InvalidInput
from shatter._exact.numbers import Points
from shatter._exact.plane import on_a_circle
from shatter._formula.trees import Join, Tree, for_each
from shatter._oracles.base import Oracle
from shatter._oracles.sharing import JoinedOracle

ARGUMENTS = ("C", "D", "...", "k")


class OneOfEach(Combinator):
    """The tree has one concept of each part, or k concepts of one."""

    @abstractmethod
    def put_together(self, parts: Sequence[Tree]) -> Tree: ...

    @property
    def expression(self) -> str:
        if len(self.parts) == 1:
            return f"{self.family.name}({self.parts[0].expression}, k=1)"
        return super().expression

    @property
    def definition(self) -> str:
        amount = f"{len(self.parts)} concepts" if len(self.distinct) == 1 else "one concept each"
        return f"the {self.family.name} of {amount} of {self.definitions()}"

    @cached_property
    def tree(self) -> Tree:
        return self.put_together(for_each(lambda part: part.tree, self.parts))

    @property
    def notation(self) -> Notation:
        sentence = {f"^the {self.family.name} of (.*)": r"[\1]", r"\) and \(": "), ("}
        return Notation(self.family.parameters, sentence)

    def fewest_written(self) -> int:
        return len(self.parts)

    def concept(self, given: Given) -> Tree:
        from shatter._classes.concepts import read_concept
        from shatter._input.parameters import items, unwrapped

        texts, most = items(unwrapped(given.text("concepts"))), len(self.parts)
        if not texts or not all(text[0] in "([{" for text in texts):
            raise InvalidInput("write concepts = [{...}, {...}], with one concept in each {...}")
        require(self.fewest_written() <= len(texts) <= most, f"it must join {most} concepts")
        found = [read_concept(part, text) for part, text in zip(self.parts, texts)]
        given.read["concepts"] = [parameters for _, parameters in found]
        return self.put_together([concept for concept, _ in found])

    def parameters(self, size: int) -> int:
        return sum(for_each(lambda part: max(1, part.parameters(size)), self.parts))


class Joined(OneOfEach):
    label: ClassVar[bool]  # the one that a single part can give a point

    def put_together(self, parts: Sequence[Tree]) -> Tree:
        return Join(parts, self.label)

    def fewest_written(self) -> int:
        """Copies of a class can repeat a concept."""
        return 1 if len(self.distinct) == 1 else len(self.parts)

    def on(self, points: Points) -> Oracle:
        return JoinedOracle(for_each(lambda part: part.on(points), self.parts), self.label)

    def known_from(self, each: Sequence[Known]) -> Known:
        known = super().known_from(each)
        can_decide = any(self.label in own.constant_labels for own in each)
        can_idle = [(not self.label) in own.constant_labels for own in each]
        constant = (self.label,) * can_decide + (not self.label,) * all(can_idle)
        known = known._replace(constant_labels=constant)
        if all(part.expression == "halfplanes" for part in self.distinct):
            most = 2 * len(self.parts) + 1
            return known._replace(example=lambda size: on_a_circle(size) if size <= most else None)
        # One part must be infinite, and the others able to stay out of its way or to copy it.
        for j, own in enumerate(() if self.domain.is_discrete else each):
            others_idle = all(can_idle[:j] + can_idle[j + 1 :])
            if own.why_infinite and (others_idle or len(self.distinct) == 1):
                return known._replace(why_infinite=own.why_infinite)
        return known
