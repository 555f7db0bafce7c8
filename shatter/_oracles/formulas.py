"""Oracles for a formula on fixed points."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from shatter._exact.numbers import ZERO, Points, Q, Vector, largest, show
from shatter._exact.rounding import nearest_integer, precisions
from shatter._formula.conditions import (
    TRUE,
    Atom,
    Condition,
    atoms,
    coefficients,
    holds,
    negated,
)
from shatter._formula.polynomials import Monomial, at_point
from shatter._formula.trees import Formula
from shatter._oracles.alternatives import ComplementOracle
from shatter._oracles.base import Oracle
from shatter._oracles.gaps import top_sets
from shatter._oracles.linear import LinearOracle, Weights
from shatter._oracles.solvers import cases as search
from shatter._oracles.wording import ONLY_CONCEPT, Wording
from shatter._proofs.answers import Answer, Concept, Impossible, Realized, Unknown
from shatter._proofs.labels import Labels, sides, signs
from shatter._proofs.phrases import numbered
from shatter._runtime.budget import tick

LISTED_POINTS = 10  # up to here, labelings may be listed as sets of bits
MANY_POINTS = 40  # for each unknown; with more, a labeling is decided on some of them
FIRST_POINTS = 20
SCALES = [*takewhile(lambda scale: scale <= 10**9, precisions())]  # that a witness is rounded to


class FormulaOracle(Oracle):
    """The points come with their features. Each product of parameters is an unknown of its own
    here, so for a formula that has any, only the refutations are final.
    """

    has_like_sides = False  # does the verifier's rule `sides` apply?

    def __init__(self, formula: Formula, points: Points, wording: Wording | None = None) -> None:
        self.formula, self.points, self.wording = formula, points, wording
        self.conditions = {True: formula.member, False: negated(formula.member)}
        self.unknowns: dict[Monomial, int] = {(n,): n for n in range(len(formula.parameters))}
        for atom in (*atoms(formula.member), *atoms(formula.where)):
            for product in (p for p, _ in atom.polynomial if p):
                self.unknowns.setdefault(product, len(self.unknowns))
        self.side = search.Fact(self._tree(formula.where, ()), ("where",))
        self.premises: dict[tuple[int, bool], search.Fact] = {}
        self.trouble: Counter[int] = Counter()

    def _tree(self, condition: Condition, point: Vector) -> search.Tree:
        if not isinstance(condition, Atom):
            parts = [self._tree(part, point) for part in condition.parts]
            return search.Group(condition.all, parts)
        size, terms = len(self.unknowns), at_point(condition.polynomial, point)
        row = {self.unknowns.get(product, size): c for product, c in terms.items()}
        return search.Inequality(row, condition.strict, size)

    def _premise(self, i: int, label: bool) -> search.Fact:
        if (i, label) not in self.premises:
            tree = self._tree(self.conditions[label], self.points[i])
            self.premises[i, label] = search.Fact(tree, ("point", i))
        return self.premises[i, label]

    def realize(self, labels: Labels) -> Answer:
        """Few of many points matter. So some are decided, and then more of those that the witness
        gets wrong.
        """
        if len(labels) <= MANY_POINTS * (len(self.unknowns) + 1):
            return self.decided(labels)
        some: dict[int, bool] = {}
        wrong = [*labels]
        while wrong:
            step = max(1, len(wrong) // max(FIRST_POINTS, len(some) // 2))
            some |= {i: labels[i] for i in wrong[::step]}
            found = self.decided(some)
            wrong = self._mislabeled(labels, found) if isinstance(found, Realized) else []
        if isinstance(found, Unknown) or (isinstance(found, Impossible) and not found.steps):
            whole = self._by_cases(labels)  # all the points may give the proof that these lack
            return whole if isinstance(whole, Impossible) else found
        return found

    def decided(self, labels: Labels) -> Answer:
        """All at once."""
        return self._by_cases(labels)

    def _mislabeled(self, labels: Labels, witness: Realized) -> list[int]:
        wrong = []
        for i, label in labels.items():
            tick()
            if self.label(witness, i) != label:
                wrong.append(i)
        return wrong

    def _by_cases(self, labels: Labels) -> Realized | Impossible:
        premises = [self.side, *(self._premise(i, label) for i, label in labels.items())]
        found = search.decide(premises, len(self.unknowns), self.trouble, self.has_like_sides)
        if isinstance(found, list):
            return Realized(found[: len(self.formula.parameters)])
        used = {i: label for i, label in labels.items() if ("point", i) in found.uses}
        return Impossible(used, [*search.steps(found)], lambda: self.explain(used))

    def explain(self, labels: Labels) -> str:
        inside, outside = sides(labels)
        if self.wording and inside and outside:
            holding = f"every {self.wording.noun} that holds {numbered(inside)}"
            return f"{holding} also holds {numbered(outside, 'or')}"
        wishes = (("true", inside), ("false", outside))
        demands = " and ".join(f"{truth} at {numbered(side)}" for truth, side in wishes if side)
        return f"no values of the parameters make the formula {demands}"

    def label(self, witness: Realized, i: int) -> bool:
        return holds(self.formula.member, witness.parameters, self.points[i])

    def admits(self, witness: Realized) -> bool:
        return self.formula.allows(witness.parameters)

    def fits(self, labels: Labels, parameters: Vector) -> bool:
        witness = Realized(parameters)
        return self.admits(witness) and all(self.label(witness, i) == y for i, y in labels.items())

    def labelings(self) -> Iterator[int] | None:
        """Thresholds with parameters of their own vary independently."""
        wanted = len(self.points) <= LISTED_POINTS and has_own_thresholds(self.formula)
        return iter(self._sets(self.formula.member)) if wanted else None

    def _sets(self, condition: Condition) -> set[int]:
        tick()
        if isinstance(condition, Atom):
            return top_sets([score(condition, point) for point in self.points])
        found = {2 ** len(self.points) - 1 if condition.all else 0}
        for sets in map(self._sets, condition.parts):
            found = {a & b if condition.all else a | b for a in found for b in sets}
        return found

    def simplified(self, labels: Labels, parameters: Vector) -> list[Q]:
        """Round all the parameters together, as they are or rescaled; then each by itself."""
        top = largest(parameters)
        together = (
            [nearest_integer(x * scale / before) / after for x in parameters]
            for scale in SCALES
            for before, after in ((1, scale), (top, 1))
        )
        best = next((c for c in together if self.fits(labels, c)), list(parameters))
        for n in [*range(len(best))] * 2 if len(best) * len(labels) <= 2_000 else ():
            for simpler in _simpler(best[n]):
                if self.fits(labels, [*best[:n], simpler, *best[n + 1 :]]):
                    best[n] = simpler
                    break
        return best

    def present(self, labels: Labels, witness: Realized) -> Concept:
        inside, outside = ([self.points[i] for i in side] for side in sides(labels))
        if self.wording and not inside and (distant := self._distant(outside)):
            return distant
        values = self.simplified(labels, witness.parameters)
        if self.wording:
            return self.wording.shown(values, inside, outside)
        named = dict(zip(self.formula.parameters, map(show, values)))
        text = ", ".join(f"{name} = {value}" for name, value in named.items())
        return Concept(Realized(values), text or ONLY_CONCEPT, named)

    def _distant(self, outside: Points) -> Concept | None:
        """A formula can be empty where no figure is, so show one that holds a far point instead."""
        below = Q((-largest(x for point in outside for x in point)).floor() - 1)
        wider = type(self)(self.formula, [(below,) * len(outside[0]), *outside], self.wording)
        labels = {i: i == 0 for i in range(len(wider.points))}
        found = wider.realize(labels)
        return wider.present(labels, found) if isinstance(found, Realized) else None


def has_own_thresholds(formula: Formula) -> bool:
    """Is comparison n a threshold on a score, set by parameter n alone?"""
    own = [[key for key in atom.polynomial if key[0]] for atom in atoms(formula.member)]
    expected = [[((n,), ())] for n in range(len(formula.parameters))]
    return own == expected and formula.where == TRUE and not formula.integers


def score(atom: Atom, point: Vector) -> Q:
    """What such a comparison holds against its threshold."""
    return at_point(atom.polynomial, point).get((), ZERO)


def _simpler(x: Q) -> list[Q]:
    nearby = (Q(end, s) for s in SCALES for end in ((x * s).floor(), (x * s).ceil()))
    return [other for other in (ZERO, *nearby) if other.height_bits() < x.height_bits()]


class InequalityOracle(LinearOracle):
    """A formula that is one closed inequality, linear in its parameters, with no side condition."""

    def __init__(self, general: FormulaOracle, atom: Atom) -> None:
        self.general, names = general, range(len(general.formula.parameters))
        values = [at_point(atom.polynomial, point) for point in general.points]
        offsets = [terms.get((), ZERO) for terms in values]
        rows = [[terms.get((n,), ZERO) for n in names] for terms in values]
        super().__init__(general.points, rows, offsets if any(offsets) else None)
        self.has_constant = any(p and f.keys() == {()} for p, f in coefficients(atom).items())
        self.symmetric = self.has_constant and not self.offsets

    def explain(self, weights: Weights) -> str:
        return self.general.explain(signs(weights))

    def settle_signed(self) -> None:
        return None

    def present(self, labels: Labels, witness: Realized) -> Concept:
        return self.general.present(labels, Realized(self.centred(labels, witness)))


class StrictOracle(ComplementOracle):
    """f > 0 is the complement of -f >= 0, and has the same proofs."""

    def __init__(self, general: FormulaOracle, closed: Oracle) -> None:
        super().__init__(closed)
        self.general = general

    def reworded(self, refutation: Impossible, labels: Labels) -> str:
        return self.general.explain(labels)

    def present(self, labels: Labels, witness: Realized) -> Concept:
        return self.general.present(labels, witness)
