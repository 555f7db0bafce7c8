"""The clauses which say that m points have some labelings: one copy of the sketch for each."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import product

from .._ballots import Ballot
from .._core.budget import OBJECT, spend
from .._core.trees import And, Atom, Formula
from .arrangements import Arrangement, Exclusion
from .cnf import FALSE, TRUE, Clauses
from .inequalities import Inequalities, at
from .sketches import EXACT, Choice, Cut, Flat, Gate, Join, Sketch, Vote, closed, comparisons, form
from .symmetries import Numbering

Literals = Sequence[int]  # one for each point
Excuses = tuple[int, ...]  # a requirement holds unless one of these literals is true


class Shattering:
    def __init__(self, sketch: Sketch, detail: str, size: int, clauses: Clauses) -> None:
        """It has variables for the arrangement, and as yet no clause."""
        self.sketch, self.clauses, self.concepts = sketch, clauses, 0
        self.arrangement = Arrangement(sketch, detail, size, clauses)
        self.orientations = clauses.variables  # the last of their variables
        self.numbering = Numbering(self.arrangement, sketch, detail)
        self.inequalities = Inequalities(self.numbering) if detail == EXACT else None

    def add_arrangement(self, assumed: Sequence[int]) -> None:
        for literal in assumed:
            self.clauses.add(literal)
        self.numbering.add_clauses()
        self.arrangement.add_axioms()

    def add_labeling(self, labels: Sequence[bool]) -> None:
        self.add_concept(self.sketch, [TRUE if label else FALSE for label in labels], ())

    def add_concept(self, sketch: Sketch, labels: Literals, excuses: Excuses) -> None:
        """Some concept of the sketch holds just the points whose literals are true."""
        spend(OBJECT + len(labels))
        match sketch:
            case Cut(family):
                self.add_set(self.arrangement.exclusions(family), labels, excuses)
            case Flat(space, label):
                zeros = labels if label else [-literal for literal in labels]
                self.add_set(self.arrangement.flat_exclusions(space), zeros, excuses)
            case Choice(parts):
                chosen = [self.clauses.variable() for _ in parts]
                self.clauses.add(*excuses, *chosen)
                for part, is_chosen in zip(parts, chosen):
                    self.add_concept(part, labels, (-is_chosen,))
            case Join():
                self._add_join(sketch, labels, excuses)
            case Vote():
                self._add_vote(sketch, labels, excuses)
            case Gate():
                self._add_gate(sketch, labels, excuses)

    def add_set(self, exclusions: list[Exclusion], held: Literals, excuses: Excuses) -> None:
        spend(OBJECT + len(exclusions))
        true, false = self.clauses.true, self.clauses.false
        surely_in = {i for i, literal in enumerate(held) if literal in true}
        surely_out = {i for i, literal in enumerate(held) if literal in false}
        for literal, inside, outside in exclusions:
            if surely_out.isdisjoint(inside) and surely_in.isdisjoint(outside):
                ways_out = [-held[i] for i in inside] + [held[i] for i in outside]
                self.clauses.add(*excuses, -literal, *ways_out)

    def _add_join(self, join: Join, labels: Literals, excuses: Excuses) -> None:
        """Parts with one form can swap their concepts, so those may as well be sorted."""
        clauses, sign = self.clauses, 1 if join.label else -1
        needed = [sign * label for label in labels]  # the points that some part must cover
        covers = [
            [FALSE if point in clauses.false else clauses.variable() for point in needed]
            for _ in join.parts
        ]
        for point, *by_parts in zip(needed, *covers):
            clauses.add(*excuses, -point, *by_parts)
            for by_part in by_parts:
                clauses.add(*excuses, point, -by_part)
        latest: dict[Hashable, Literals] = {}
        for part, cover in zip(join.parts, covers):
            clauses.not_before(latest.get(kind := form(part), ()), cover)
            latest[kind] = cover
            self.add_concept(part, [sign * literal for literal in cover], excuses)

    def _add_vote(self, vote: Vote, labels: Literals, excuses: Excuses) -> None:
        """Labels of some parts that settle a point's vote must settle it rightly. Parts with one
        form and one weight can swap their concepts.
        """
        sets = [[self.clauses.variable() for _ in labels] for _ in vote.parts]
        for label, *by_parts in zip(labels, *sets):
            for assumed, outcome in _settling(vote.ballot):
                others = (-n if y else n for n, y in zip(by_parts, assumed) if y is not None)
                self.clauses.add(*excuses, *others, label if outcome else -label)
        latest: dict[Hashable, Literals] = {}
        for part, weight, held in zip(vote.parts, vote.ballot.weights, sets):
            self.clauses.not_before(latest.get(kind := (weight, form(part)), ()), held)
            latest[kind] = held
            self.add_concept(part, held, excuses)

    def _add_gate(self, gate: Gate, labels: Literals, excuses: Excuses) -> None:
        """Each comparison holds on a set of its family, and the conditions read those sets."""
        self.concepts += 1
        concept, inequalities = self.concepts, self.inequalities
        variables: dict[tuple[Atom, int], int] = {}

        def holds(atom: Atom, i: int) -> int:
            if inequalities:
                return inequalities.literal(at(atom, i, concept), atom.strict)
            if (key := (closed(atom), i)) not in variables:
                variables[key] = self.clauses.variable()
            return -variables[key] if atom.strict else variables[key]

        self._require(gate.where, 0, holds, excuses)
        for i, label in enumerate(labels):
            self._require(gate.positive, i, holds, (*excuses, -label))
            self._require(gate.negative, i, holds, (*excuses, label))
        for atom, family in zip(comparisons(gate.positive, gate.negative), gate.families):
            held = [holds(atom, i) for i in range(len(labels))]
            self.add_set(self.arrangement.exclusions(family), held, excuses)

    def _require(
        self, formula: Formula, i: int, holds: Callable[[Atom, int], int], excuses: Excuses
    ) -> None:
        """The formula is true at point i. A new variable stands for each compound alternative."""
        if not self.clauses.true.isdisjoint(excuses):
            return
        if isinstance(formula, And):
            for part in formula.parts:
                self._require(part, i, holds, excuses)
            return
        alternatives = []
        for part in [formula] if isinstance(formula, Atom) else formula.parts:
            if isinstance(part, Atom):
                alternatives.append(holds(part, i))
            else:
                alternatives.append(self.clauses.variable())
                self._require(part, i, holds, (-alternatives[-1],))
        self.clauses.add(*excuses, *alternatives)


@cache
def _settling(ballot: Ballot) -> list[tuple[tuple[bool | None, ...], bool]]:
    """The least assumptions about the parts that leave one outcome, and that outcome."""
    found = []
    for assumed in product((None, True, False), repeat=len(ballot.weights)):
        places = (j for j, label in enumerate(assumed) if label is not None)
        fewer = ((*assumed[:j], None, *assumed[j + 1 :]) for j in places)
        outcome, *others = ballot.outcomes(assumed)
        if not others and all(len(ballot.outcomes(less)) > 1 for less in fewer):
            found.append((assumed, outcome))
    return found
