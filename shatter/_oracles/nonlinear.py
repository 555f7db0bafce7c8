"""Formulas with products of parameters. z3 proposes the witnesses, and they are checked exactly."""

from collections.abc import Iterator
from itertools import islice, product

from shatter import _limits
from shatter._exact.algebraic import root
from shatter._exact.numbers import Q, Vector, all_rational, nearly
from shatter._exact.rounding import nearest_integer, precisions
from shatter._formula.conditions import Atom, Condition, Junction, atoms, conjuncts
from shatter._formula.polynomials import Polynomial, at_point, value
from shatter._oracles.formulas import FormulaOracle
from shatter._oracles.solvers.smt import UNSATISFIABLE, Root, Script
from shatter._proofs.answers import Answer, Impossible, Realized, Unknown
from shatter._proofs.evidence import SOLVER
from shatter._proofs.labels import Labels
from shatter._runtime.budget import has_deadline, tick

SECONDS = 10  # for one labeling; with a timeout, up to PATIENT_SECONDS of it
PATIENT_SECONDS = 600


class NonlinearOracle(FormulaOracle):
    def decided(self, labels: Labels) -> Answer:
        relaxed = super().decided(labels)
        if not isinstance(relaxed, Realized) or self.fits(labels, relaxed.parameters):
            return relaxed
        if witness := self._completed(labels, relaxed.parameters):
            return witness
        if not all_rational(self.points[i] for i in labels):  # z3 is far faster on fractions
            rough = self._solved(labels, inside=True, rounded=True)
            for parameters in () if isinstance(rough, str) else self._rational(rough):
                if self.fits(labels, parameters):
                    return Realized(parameters)
        found = self._solved(labels, inside=False)
        if found == UNSATISFIABLE:
            return Impossible(dict(labels), [], lambda: self.explain(labels), evidence=SOLVER)
        if isinstance(found, str):
            return Unknown("z3 could not decide a labeling in its time")
        for parameters in self._candidates(labels, found):
            if self.fits(labels, parameters):
                return Realized(parameters)
        return Unknown("z3 proposed a witness with numbers that cannot be held exactly")

    def fits(self, labels: Labels, parameters: Vector) -> bool:
        """These are only proposals, so those whose products would be too long are passed over."""
        tick()
        lengths = [x.height_bits() for x in parameters]
        terms = (term for atom in atoms(self.formula.member) for term in atom.polynomial)
        bits = max((sum(lengths[n] for n in factors) for factors, _ in terms), default=0)
        return bits * 3 // 10 <= _limits.POWER_DIGITS and super().fits(labels, parameters)

    def _completed(self, labels: Labels, relaxed: Vector) -> Realized | None:
        """The parameters beside a coordinate, such as a centre, may be right already. z3 is quick
        to find the others, such as a radius.
        """
        terms = (term for atom in atoms(self.formula.member) for term in atom.polynomial)
        fixed = {n: relaxed[n] for factors, axes in terms if axes for n in factors}
        found = self._solved(labels, True, fixed=fixed) if 0 < len(fixed) < len(relaxed) else ""
        candidates = () if isinstance(found, str) else self._rational(found)
        return next((Realized(values) for values in candidates if self.fits(labels, values)), None)

    def _solved(
        self, labels: Labels, inside: bool, rounded: bool = False, fixed: dict[int, Q] | None = None
    ) -> list[Q | Root] | str:
        """With `inside`, the points keep off the boundary, so that a witness survives rounding."""
        script = Script()
        names = [script.variable() for _ in self.formula.parameters]
        script.require(script.condition(self.formula.where, names, ()))
        for n, x in (fixed or {}).items():
            script.require(f"(= {names[n]} {script.number(x)})")
        for i, label in labels.items():
            point = [nearly(x, 30) for x in self.points[i]] if rounded else self.points[i]
            script.require(script.condition(_at(self.conditions[label], point, inside), names, ()))
        seconds = 1 if inside else PATIENT_SECONDS if has_deadline() else SECONDS
        return script.solve(names, seconds)

    def _candidates(self, labels: Labels, found: list[Q | Root]) -> Iterator[Vector]:
        yield from self._rational(found)
        if not isinstance(inside := self._solved(labels, inside=True), str):
            yield from self._rational(inside)
        if all(not isinstance(x, Root) or len(x.polynomial) == 3 for x in found):
            yield [_quadratic(x) if isinstance(x, Root) else x for x in found]

    def _rational(self, found: list[Q | Root]) -> Iterator[Vector]:
        yield (near := [x.near if isinstance(x, Root) else x for x in found])
        sides = conjuncts(self.formula.where)
        closed = [side.polynomial for side in sides if isinstance(side, Atom) and not side.strict]
        equations = [f for f in closed if {key: -c for key, c in f.items()} in closed]
        for scale in islice(precisions(), 27):
            rounded = [nearest_integer(x * scale) / scale for x in near]
            for equation in equations:
                rounded = _onto(equation, rounded)
            yield rounded


def _at(condition: Condition, point: Vector, strict: bool) -> Condition:
    if isinstance(condition, Junction):
        return Junction(condition.all, tuple(_at(part, point, strict) for part in condition.parts))
    terms: Polynomial = {(p, ()): c for p, c in at_point(condition.polynomial, point).items()}
    return Atom(terms, condition.strict or (strict and any(p for p, _ in terms)))


def _quadratic(x: Root) -> Q:
    c, b, a = x.polynomial
    middle, half = -b / (2 * a), root(b * b - 4 * a * c) / abs(2 * a)
    return middle + half if x.near > middle else middle - half


def _onto(equation: Polynomial, near: list[Q]) -> list[Q]:
    """A rational point of a quadric such as a^2 + b^2 = 1: where the line to `near`, from a small
    point of the quadric, meets it again.
    """
    used = sorted({n for factors, _ in equation for n in factors})
    for corner in product((-1, 1, 0), repeat=len(used)) if len(used) <= 4 else ():
        base = [Q(corner[used.index(n)]) if n in used else x for n, x in enumerate(near)]
        if not value(equation, base, ()):
            ahead, behind = (
                value(equation, [b + t * (x - b) for b, x in zip(base, near)], ()) for t in (1, -1)
            )
            if ahead + behind and behind != ahead:
                t = (behind - ahead) / (ahead + behind)
                return [b + t * (x - b) for b, x in zip(base, near)] if t > Q(1, 2) else near
    return near
