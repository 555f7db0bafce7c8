"""The rules that bound a VC dimension from above. docs/upper-bounds.md has the full proofs."""

from fractions import Fraction
from itertools import count
from math import comb, floor

from ._classes import MAX_PARAMETERS, Branch, Definition
from ._formulas import ONE, And, Atom, Formula, Monomial, Point, Tick, atoms, negate
from ._refute import refute
from ._syntax import Rejected, TooLarge, choice, fields, index, labeling, require

Polynomial = frozenset[tuple[int, Monomial]]


def upper_bound(cls: Definition, proof: object, tick: Tick) -> int:
    """The bound that `proof` gives for the class."""
    require(not cls.sample_only, "no rule bounds unions of any number of intervals")
    rule = choice(proof, "rule", (*SHAPES, "order", "signs"))
    if rule == "order":
        _, size, labels, refutation = fields(proof, "rule", "size", "labeling", "proof")
        return order(cls, size, labels, refutation, tick)
    if rule == "signs":
        return signs(cls, fields(proof, "rule", "proof")[1], tick)
    fields(proof, "rule")
    return SHAPES[rule](cls)


def _member(branch: Branch) -> Formula:
    require(branch.negative == negate(branch.positive), "the class is not given by one formula")
    return branch.positive


def _inequality(formula: Formula) -> Atom:
    if not isinstance(formula, Atom):
        raise Rejected("the rule needs concepts given by one inequality")
    return formula


def _coefficients(atom: Atom) -> dict[int, Polynomial]:
    """The polynomial in x that multiplies each parameter."""
    terms: dict[int, list[tuple[int, Monomial]]] = {}
    for parameter, coefficient, monomial in atom.terms:
        terms.setdefault(parameter, []).append((atom.sign * coefficient, monomial))
    return {parameter: frozenset(polynomial) for parameter, polynomial in terms.items()}


def _score(formula: Formula) -> Polynomial:
    """The g of an inequality g(x) >= t or g(x) > t, where t does not depend on x."""
    atom = _inequality(formula)
    require(all(n == ONE or not m for n, _, m in atom.terms), "the concepts are not nested")
    return _coefficients(atom).get(ONE, frozenset())


def dimension(cls: Definition) -> int:
    """The signs of an affine family of functions with k free parameters shatter at most k points.

    On k + 1 points some weighted sum of the values does not depend on the parameters, and the
    signs of the weights, or their opposites, are an impossible labeling. A definite matrix can be
    scaled to trace 1, which uses up one parameter. Several branches lie in the linear span of all
    their coefficients and the constant 1, in which a small shift turns > into >=.
    """
    families = [_coefficients(_inequality(_member(branch))) for branch in cls.branches]
    if len(families) == 1:
        can_scale = bool(cls.branches[0].definite) and ONE not in families[0]
        return len(families[0].keys() - {ONE}) - can_scale
    spanning = [frozenset({(1, ())}), *(p for family in families for p in family.values())]
    return len({frozenset({p, frozenset((-c, m) for c, m in p)}) for p in spanning})


def intersection(cls: Definition) -> int:
    """An intersection of k nested families shatters at most k points.

    To drop one point and keep the rest, some family must score it strictly lowest, and each
    family has at most one such point.
    """
    require(len(cls.branches) == 1, "intersection: the class has several branches")
    member = _member(cls.branches[0])
    return len({_score(part) for part in (member.parts if isinstance(member, And) else [member])})


def chains(cls: Definition) -> int:
    """Each nested family picks at most one subset of each size, so c of them shatter m points
    only if C(m, m // 2) <= c.
    """
    families = len({_score(_member(branch)) for branch in cls.branches})
    return next(m for m in count(1) if comb(m, m // 2) > families) - 1


def simplex(cls: Definition) -> int:
    """n points of a ball are shattered with a margin only if (margin / radius)^2 is at most
    1 / (n - 1) for even n, and n^2 / ((n - 1)^2 (n + 1)) for odd n.

    Average the squared distance between the two centroids over the balanced labelings.
    """
    margin = cls.branches[0].margin
    if not margin or cls.radius is None:
        raise Rejected("simplex: the class needs a margin and a radius")
    if cls.radius > 10**9 * margin:
        raise TooLarge("the radius is more than 10^9 margins")
    n = max(2, floor(Fraction(cls.radius**2, margin**2)))  # no smaller n fails
    while margin**2 <= cls.radius**2 * (
        Fraction(n * n, (n - 1) ** 2 * (n + 1)) if n % 2 else Fraction(1, n - 1)
    ):
        n += 1
    return n - 1


def order(cls: Definition, size: object, labels: object, proof: object, tick: Tick) -> int:
    """If every inequality compares x with one parameter, any m distinct points of the line
    behave like 1, ..., m: an increasing bijection moves the points and the parameters together.
    """
    for branch in cls.branches:
        comparisons = all(
            [term[1:] for term in atom.terms] == [(1, (0,)), (-1, ())]
            and atom.terms[0][0] == ONE != atom.terms[1][0]
            for atom in atoms(And((branch.positive, branch.negative)))
        )
        require(cls.dim == 1 and comparisons, "order: more than the order on a line matters")
        require(not atoms(branch.where), "order: the class has a side condition")
    m = index(size, MAX_PARAMETERS + 3)
    refute(cls, [Point([x + 1]) for x in range(m)], labeling(labels, m), proof, tick)
    return m - 1


def signs(cls: Definition, proof: object, tick: Tick) -> int:
    """If C shatters at most v points, it realizes fewer than half the labelings of 2v + 2 points
    (Sauer's lemma), so its complements cannot supply the rest.
    """
    if cls.unsigned is None:
        raise Rejected("signs: the class is not either_sign of another")
    return 2 * upper_bound(cls.unsigned, proof, tick) + 1


SHAPES = {
    "dimension": dimension,
    "intersection": intersection,
    "chains": chains,
    "simplex": simplex,
}
