"""And/or trees of linear inequalities, decided exactly, with a tree of cases as the refutation.

Solve the inequalities that must hold. If the solution breaks a disjunction, try each alternative
in turn. A refutation that never uses its alternative serves for them all, which keeps both the
search and the proof small.
"""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, cast

from shatter._exact.cones import Projection, project_on_rows
from shatter._exact.numbers import ONE, ZERO, Q, all_rational, largest, nearly
from shatter._exact.rounding import magnitude, primitive
from shatter._proofs.evidence import Json
from shatter._proofs.steps import contradiction
from shatter._runtime.budget import tick


class Inequality:
    """terms . (unknowns, 1) >= 0, or > 0 when strict."""

    def __init__(self, terms: dict[int, Q], strict: bool, unknowns: int) -> None:
        self.scale, self.strict = 1 / magnitude(largest(terms.values())), strict
        self.terms = [(n, c * self.scale) for n, c in terms.items()]
        self.generator = [ZERO] * (unknowns + 1) + [Q(strict)]
        for n, c in self.terms:
            self.generator[n] = c
        # Irrational terms are slow to solve with, so fractions near them are tried first.
        self.near = self.generator
        if not all_rational([self.generator]):
            self.near = [*(nearly(c, 40) for c in self.generator[:-1]), ONE]


class Group(NamedTuple):
    all: bool
    parts: Sequence["Inequality | Group"]


Tree = Inequality | Group


class _Case:
    """An alternative that is being assumed."""


Key = tuple[str | int, ...]
Origin = Key | _Case


class Fact(NamedTuple):
    """`origin` is a premise's key or a case, and `path` leads through its conjunctions."""

    tree: Tree
    origin: Origin
    path: tuple[int, ...] = ()


class Refutation(NamedTuple):
    """Weighted facts that add up to a falsehood, or a disjunction with each alternative refuted."""

    uses: frozenset[Origin]
    facts: list[Fact]
    weights: Sequence[Q] = ()
    cases: Sequence[tuple[_Case, "Refutation"]] = ()


Outcome = list[Q] | Refutation
_Call: TypeAlias = Generator["_Call", Outcome, Outcome]


def decide(
    premises: Iterable[Fact], unknowns: int, trouble: Counter[int], alike: bool = False
) -> Outcome:
    """Values for the unknowns, or a refutation. `trouble` counts how often each disjunction has
    failed, over many calls, so that the likeliest to fail is split first.

    With `alike`, alternative n of every disjunction speaks of side n of a figure, whose sides can
    be exchanged. The first side that no case speaks of then stands for all the later ones.
    """
    search = _Search(unknowns, trouble, alike)
    calls, outcome = [search.assuming(list(premises), [])], None
    while calls:  # the cases can lie deeper than Python's stack
        try:
            calls.append(calls[-1].send(outcome))  # type: ignore[arg-type]
            outcome = None
        except StopIteration as finished:
            calls.pop()
            outcome = finished.value
    return outcome  # type: ignore[return-value]


def _shortfall(tree: Tree, x: Sequence[Q]) -> Q | None:
    """How far the values are from meeting the tree; None if they do."""
    if isinstance(tree, Inequality):
        slack = sum([c * x[n] for n, c in tree.terms], ZERO)
        return None if slack > 0 or not (slack or tree.strict) else -slack
    gaps = []
    for part in tree.parts:
        if (gap := _shortfall(part, x)) is not None:
            gaps.append(gap)
        elif not tree.all:
            return None
    if not tree.all:
        return min(gaps, default=ZERO)  # a disjunction of nothing is false
    return sum(gaps, ZERO) if gaps else None


class _Search:
    def __init__(self, unknowns: int, trouble: Counter[int], alike: bool) -> None:
        # The constant is one more unknown, which must be positive.
        self.units = [Fact(Inequality({unknowns: ONE}, True, unknowns), ())]
        self.choices: list[Fact] = []
        self.split: set[int] = set()
        self.target, self.trouble = [ZERO] * (unknowns + 1) + [ONE], trouble
        self.alike, self.busy = alike, 0  # the cases speak of the first so many sides

    def assuming(self, facts: list[Fact], start: list[int]) -> _Call:
        tick()
        units, choices = len(self.units), len(self.choices)
        for fact in facts:
            if isinstance(fact.tree, Inequality):
                self.units.append(fact)
            elif fact.tree.all:
                parts = enumerate(fact.tree.parts)
                facts += [Fact(part, fact.origin, (*fact.path, n)) for n, part in parts]
            else:
                self.choices.append(fact)
        outcome = yield from self._solved(start)
        del self.units[units:], self.choices[choices:]
        return outcome

    def _projected(self, rows: list[Inequality], start: list[int]) -> Projection[int]:
        found = project_on_rows(self.target, [row.near for row in rows], start)
        rounded = [row for row in rows if row.near is not row.generator]
        x = [-value for value in found.residual]
        if not rounded or (any(x) and all(_shortfall(row, x) is None for row in rounded)):
            return found
        return project_on_rows(self.target, [row.generator for row in rows], found.weights)

    def _solved(self, start: list[int]) -> _Call:
        rows = cast(list[Inequality], [unit.tree for unit in self.units])
        found = self._projected(rows, start)
        if not any(found.residual):
            used = [self.units[j] for j in found.weights if j]
            weights = [w * rows[j].scale for j, w in found.weights.items() if j]
            return Refutation(frozenset(u.origin for u in used), used, primitive(weights))
        x = [value / found.residual[-2] for value in found.residual[:-1]]
        unsplit = (choice for choice in self.choices if id(choice) not in self.split)
        ranked = sorted(unsplit, key=lambda choice: -self.trouble[id(choice.tree)])
        broken = next((c for c in ranked if _shortfall(c.tree, x) is not None), None)
        if broken is None:
            return x[:-1]
        return (yield from self._by_cases(broken, x, list(found.weights)))

    def _by_cases(self, broken: Fact, x: list[Q], start: list[int]) -> _Call:
        """Assume each alternative in turn, from the one that x comes nearest to meeting."""
        parts = cast(Group, broken.tree).parts
        cases, uses, busy = {}, {broken.origin}, self.busy
        if self.alike:
            parts = parts[: busy + 1]
        for n in sorted(range(len(parts)), key=lambda n: _shortfall(parts[n], x) or ZERO):
            case, self.busy = _Case(), max(busy, n + 1)
            self.split.add(id(broken))
            outcome = yield self.assuming([Fact(parts[n], case)], start)
            self.split.remove(id(broken))
            self.busy = busy
            if not isinstance(outcome, Refutation) or case not in outcome.uses:
                return outcome
            cases[n] = case, outcome
            uses |= outcome.uses - {case}
        self.trouble[id(broken.tree)] += 1
        return Refutation(frozenset(uses), [broken], cases=[cases[n] for n in sorted(cases)])


def steps(refutation: Refutation) -> Iterator[Json]:
    """As a certificate has them. A premise is referred to by its key, a tuple."""
    depths: dict[_Case, int] = {}

    def reference(fact: Fact) -> list[str | int]:
        head = ("case", depths[fact.origin]) if isinstance(fact.origin, _Case) else fact.origin
        return [*head, *fact.path]

    pending = [(refutation, 0)]
    while pending:
        node, depth = pending.pop()
        facts = [reference(fact) for fact in node.facts]
        if node.weights:
            yield contradiction("farkas", zip(node.weights, facts))
        elif len(node.cases) < len(cast(Group, node.facts[0].tree).parts):
            yield {"rule": "sides", "fact": facts[0], "last": len(node.cases) - 1}
        else:
            yield {"rule": "cases", "fact": facts[0]}
        for case, rest in reversed(node.cases):
            depths[case] = depth
            pending.append((rest, depth + 1))
