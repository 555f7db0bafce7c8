"""The rules that bound a VC dimension from above. docs/upper-bounds.md has the full proofs."""

from collections.abc import Callable
from itertools import count
from math import comb

from .._clauses.sketches import coefficients
from .._clauses.spaces import echelon
from .._core.arithmetic import Number
from .._core.branches import MAX_PARAMETERS, Branch, Composite, Definition, Linear
from .._core.budget import OBJECT, spend
from .._core.goals import Run
from .._core.refutations import refute
from .._core.syntax import Rejected, array, choice, fields, index, labeling, require
from .._core.trees import ONE, And, Atom, Formula, Monomial, Or, Point, atoms, negate
from .clausal import clauses
from .integers import Integral
from .quadratic import Definite, simplex
from .shapes import arcs, cubes, cut, extremes, halfplanes, rectangles

MAX_SIZE = 1_000_000  # points, in a bound by counting


def upper_bound(cls: Definition, proof: object, run: Run) -> int:
    """The bound that `proof` gives for the class."""
    require(not cls.sample_only, "no rule bounds any number of intervals or half-planes")
    check, keys = RULES[choice(proof, "rule", RULES)]
    return check(cls, run, *fields(proof, "rule", *keys)[1:])


def _one_formula(cls: Definition, rule: str) -> Formula:
    require(len(cls.branches) == 1, f"{rule}: the class has several branches")
    return cls.branches[0].formula()


def _inequality(formula: Formula) -> Atom:
    if not isinstance(formula, Atom):
        raise Rejected("the rule needs concepts given by one inequality")
    return formula


def _score(formula: Formula) -> frozenset[tuple[Monomial, Number]]:
    """The g of an inequality g(x) >= t or g(x) > t, where t does not depend on x."""
    atom = _inequality(formula)
    require(all(n == ONE or not m for n, _, m in atom.terms), "the concepts are not nested")
    return frozenset(coefficients(atom).get(ONE, {}).items())


def _free(atom: Atom) -> int:
    return len(echelon((f for n, f in coefficients(atom).items() if n != ONE), spend))


def dimension(cls: Definition, run: Run) -> int:
    """The signs of an affine family of functions of dimension k shatter at most k points.

    On k + 1 points some weighted sum of the values does not depend on the parameters, and the
    signs of the weights, or their opposites, are an impossible labeling. If the family is linear,
    a positive trace or linear form in the parameters can be scaled to 1, which uses up one
    dimension. Several branches lie in the linear span of all their coefficients and the constant
    1, in which a small shift turns > into >=.
    """
    members = [_inequality(branch.formula()) for branch in cls.branches]
    families = [coefficients(atom) for atom in members]
    if len(families) > 1 or not isinstance(branch := cls.branches[0], Linear):
        functions = (f for family in families for f in family.values())
        return len(echelon([{(): 1}, *functions], spend))
    bound = _free(members[0])
    if ONE in families[0]:
        return bound
    if isinstance(branch, Definite):
        return bound - 1
    for side in branch.where.parts if isinstance(branch.where, And) else [branch.where]:
        if isinstance(side, Atom) and side.strict and ONE not in coefficients(side):
            marked = tuple((n, c, (-1,)) for n, c, _ in side.terms)  # a value of its own
            bound = min(bound, _free(Atom(members[0].terms + marked)) - 1)
    return max(0, bound)


def zeros(cls: Definition, run: Run) -> int:
    """The zero sets of an affine family of dimension k shatter at most k points. Of k + 1 linear
    equations that can hold together, one follows from the others, and so cannot fail alone.
    """
    member = _one_formula(cls, "zeros")
    member = negate(member) if isinstance(member, Or) else member
    sides = [_inequality(part) for part in member.parts] if isinstance(member, And) else []
    require(len(sides) == 2 and not any(f.strict for f in sides), "zeros: there is no equation")
    opposite = coefficients(sides[0]) == coefficients(_inequality(negate(sides[1])))
    require(opposite, "zeros: there is no equation")
    return _free(sides[0])


def intersection(cls: Definition, run: Run) -> int:
    """An intersection of k nested families shatters at most k points, and so does a union.

    To drop one point and keep the rest, some family must score it strictly lowest, and each
    family has at most one such point.
    """
    member = _one_formula(cls, "intersection")
    return len({_score(p) for p in (member.parts if isinstance(member, And | Or) else [member])})


def chains(cls: Definition, run: Run) -> int:
    """Each nested family picks at most one subset of each size, so c of them shatter m points
    only if C(m, m // 2) <= c.
    """
    families = len({_score(branch.formula()) for branch in cls.branches})
    return next(m for m in count(1) if comb(m, m // 2) > families) - 1


def _only_compares(branch: Branch) -> bool:
    spend(OBJECT)
    if isinstance(branch, Composite):
        spend(len(branch.parts))
        distinct = {id(part): part for part in branch.parts}.values()
        return all(_only_compares(b) for part in distinct for b in part.branches)
    if not isinstance(branch, Linear) or isinstance(branch, Integral):
        return False
    return all(map(_compares, atoms(And((branch.positive, branch.negative, branch.where)))))


def _compares(atom: Atom) -> bool:
    """Is it a multiple of u - v, where each of those is x or a parameter?"""
    if len(atom.terms) != 2:
        return False
    plain = all((n, m) == (ONE, (0,)) or (n >= 0 and not m) for n, _, m in atom.terms)
    return plain and not sum(c for _, c, _ in atom.terms)


def order(cls: Definition, run: Run, size: object, labels: object, proof: object) -> int:
    """If every inequality compares two of x and the parameters, any m distinct points of the line
    behave like 1, ..., m: an increasing bijection moves the points and the parameters together.
    """
    ordinal = cls.dim == 1 and all(map(_only_compares, cls.branches))
    require(ordinal, "order: more than the order on a line matters")
    m = index(size, MAX_PARAMETERS + 3)
    require(m, "order: there are no points")
    spend(OBJECT * m)
    points = {i: Point([i + 1]) for i in range(m)}
    refute(cls, points, dict(enumerate(labeling(labels, m))), proof, run)
    return m - 1


def signs(cls: Definition, run: Run, proof: object) -> int:
    """If C shatters at most v points, it realizes fewer than half the labelings of 2v + 2 points
    (Sauer's lemma), so its complements cannot supply the rest.
    """
    require(cls.made_by == "either_sign", "signs: the class is not either_sign of another")
    return 2 * upper_bound(cls.parts[0], proof, run) + 1


def _sauer(m: int, v: int) -> int:
    total = term = 1
    spend(3 * min(m, v), min(m, v * m.bit_length()))
    for i in range(min(m, v)):
        total += (term := term * (m - i) // (i + 1))
    return total


def _product(counts: list[int], m: int) -> int:
    """Or 2^m, if that is less."""
    total = 1
    for factor in counts:
        spend(1, total.bit_length(), factor.bit_length())
        if (total := total * factor).bit_length() > m:
            return 1 << m
    return total


def parts(cls: Definition, run: Run, size: object, proofs: object) -> int:
    """Sauer's lemma bounds the labelings of each part on m points. A labeling of `one_of` comes
    from one part, and any other combinator's from one labeling of each part.
    """
    require(cls.made_by not in ("", "either_sign"), "parts: the class is not made of others")
    m, distinct = index(size, MAX_SIZE + 1), {id(part): part for part in cls.parts}
    counts = {
        key: _sauer(m, upper_bound(part, proof, run))
        for (key, part), proof in zip(distinct.items(), array(proofs, len(distinct)))
    }
    each = [counts[id(part)] for part in cls.parts]
    total = sum(each) if cls.made_by == "one_of" else _product(each, m)
    require(total < 2**m, "parts: there may be enough labelings")
    return m - 1


def patterns(cls: Definition, run: Run, size: object) -> int:
    """A labeling is fixed by which inequalities hold at which points. By `dimension` and Sauer's
    lemma that can happen in few ways: taking each inequality by itself, or all at once.
    """
    member, m = _one_formula(cls, "patterns"), index(size, MAX_SIZE + 1)
    spend(OBJECT * sum(len(atom.terms) for atom in atoms(member)))
    closed = (_inequality(negate(atom)) if atom.strict else atom for atom in atoms(member))
    distinct = {frozenset((n, atom.sign * c, x) for n, c, x in atom.terms) for atom in closed}
    unknowns = {n for terms in distinct for n, _, _ in terms} - {ONE}
    apart = _product([_sauer(m, _free(Atom(tuple(terms)))) for terms in distinct], m)
    together = _sauer(m * len(distinct), len(unknowns))
    require(min(apart, together) < 2**m, "patterns: there may be enough labelings")
    return m - 1


# Each rule, with the keys of its proof.
RULES: dict[str, tuple[Callable[..., int], tuple[str, ...]]] = {
    "dimension": (dimension, ()),
    "zeros": (zeros, ()),
    "intersection": (intersection, ()),
    "chains": (chains, ()),
    "simplex": (simplex, ()),
    "order": (order, ("size", "labeling", "proof")),
    "signs": (signs, ("proof",)),
    "parts": (parts, ("size", "proofs")),
    "patterns": (patterns, ("size",)),
    "halfplanes": (halfplanes, ()),
    "extremes": (extremes, ()),
    "cut": (cut, ()),
    "arcs": (arcs, ()),
    "rectangles": (rectangles, ()),
    "cubes": (cubes, ()),
    "clauses": (clauses, ("sketch", "size", "proof")),
}
