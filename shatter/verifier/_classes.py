"""The verifier's own definition of each class, and the reader of class expressions.

A class is a list of branches. A branch realizes a labeling when some values of its parameters
satisfy `where`, and `positive` or `negative` at each point. On finitely many points the branches
together realize exactly the labelings that the class does.
"""

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations_with_replacement, pairwise
from math import comb

from ._formulas import ONE, And, Atom, Formula, Monomial, Or, negate
from ._syntax import Number, Rejected, TooLarge, number, require, unexpected

MAX_PARAMETERS = 2000
MAX_DEGREE = 100
TRUE = And(())


@dataclass(frozen=True)
class Branch:
    parameters: int
    positive: Formula
    negative: Formula
    where: Formula = TRUE
    # Parameters, laid out as a symmetric matrix that must be positive definite.
    definite: tuple[tuple[int, ...], ...] = ()
    # With a margin, each inequality must hold by 1 or more, and all parameters but the last
    # form a vector w with margin * |w| <= 1.
    margin: Number = 0


@dataclass(frozen=True)
class Definition:
    dim: int
    branches: tuple[Branch, ...]
    radius: Number | None = None  # of the ball that the points must lie in
    unsigned: "Definition | None" = None  # C, when this is either_sign(C)
    sample_only: bool = False  # the branches stand for the class on the given points alone


def _branch(parameters: int, member: Formula, where: Formula = TRUE) -> Branch:
    return Branch(parameters, member, negate(member), where)


def _combination(monomials: Iterable[Monomial]) -> Atom:
    return Atom(tuple((i, 1, monomial) for i, monomial in enumerate(monomials)))


def _at_least(axis: int, parameter: int) -> Atom:
    return Atom(((ONE, 1, (axis,)), (parameter, -1, ())))


def _at_most(axis: int, parameter: int) -> Atom:
    return replace(_at_least(axis, parameter), sign=-1)


def _minus_squared_norm(dim: int) -> tuple[tuple[int, int, Monomial], ...]:
    return tuple((ONE, -1, (i, i)) for i in range(dim))


def _affine(dim: int) -> Atom:
    return _combination([*((i,) for i in range(dim)), ()])


def _fits(parameters: int) -> int:
    if parameters > MAX_PARAMETERS:
        raise TooLarge(f"the class has more than {MAX_PARAMETERS} parameters")
    return parameters


def halfspaces(dim: int) -> list[Branch]:
    """w.x + b >= 0."""
    return [_branch(dim + 1, _affine(dim))]


def origin_halfspaces(dim: int) -> list[Branch]:
    """w.x >= 0."""
    return [_branch(dim, _combination((i,) for i in range(dim)))]


def balls(dim: int) -> list[Branch]:
    """w.x + b - |x|^2 >= 0: the ball about w/2 of squared radius b + |w/2|^2, or nothing."""
    return [_branch(dim + 1, Atom(_affine(dim).terms + _minus_squared_norm(dim)))]


def origin_balls(dim: int) -> list[Branch]:
    """t - |x|^2 >= 0, where t >= 0."""
    t = _combination([()])
    return [_branch(1, Atom(t.terms + _minus_squared_norm(dim)), where=t)]


def rays(dim: int) -> list[Branch]:
    """x >= a."""
    require(dim == 1, "rays lie on the line")
    return [_branch(1, _at_least(0, 0))]


def unions_of_intervals(dim: int, k: int) -> list[Branch]:
    """[a1, b1], ..., [ak, bk]: a negative point is in no interval, a positive one in no gap.

    A point in no gap lies in the first interval with x <= b, so these conditions give a union.
    Conversely a union meets them once it is merged, sorted, and padded with intervals that lie
    to the right of every point.
    """
    require(dim == 1, "intervals lie on the line")
    ends = [(_at_least(0, i), _at_most(0, i + 1)) for i in range(0, _fits(2 * k), 2)]
    no_gap = [Or((left[1], right[0])) for left, right in pairwise(ends)]
    no_interval = tuple(negate(And(pair)) for pair in ends)
    return [Branch(2 * k, And((ends[0][0], *no_gap, ends[-1][1])), And(no_interval))]


def intervals(dim: int) -> list[Branch]:
    """a <= x <= b."""
    return unions_of_intervals(dim, 1)


def boxes(dim: int) -> list[Branch]:
    """a_i <= x_i <= b_i for every i."""
    sides = [side for i in range(dim) for side in (_at_least(i, 2 * i), _at_most(i, 2 * i + 1))]
    return [_branch(_fits(2 * dim), And(tuple(sides)))]


def stumps(dim: int) -> list[Branch]:
    """x_i >= t, or x_i <= t, for one i."""
    return [_branch(1, side(i, 0)) for i in range(dim) for side in (_at_least, _at_most)]


def ellipsoids(dim: int) -> list[Branch]:
    """w.x + b - x'Ax >= 0 with A positive definite.

    That is an ellipsoid, one point or nothing; a tiny or distant ellipsoid labels finitely many
    points as the last two do.
    """
    parameters = _fits(comb(dim + 2, 2))
    pairs = combinations_with_replacement(range(dim), 2)
    entry = {pair: dim + 1 + n for n, pair in enumerate(pairs)}
    matrix = tuple(tuple(entry[min(i, j), max(i, j)] for j in range(dim)) for i in range(dim))
    quadratic = tuple((n, -1 if i == j else -2, (i, j)) for (i, j), n in entry.items())
    return [replace(_branch(parameters, Atom(_affine(dim).terms + quadratic)), definite=matrix)]


def polynomials(dim: int, degree: int) -> list[Branch]:
    """p(x) >= 0, with one parameter for each monomial, highest degree first."""
    if degree > MAX_DEGREE:
        raise TooLarge(f"the degree is above {MAX_DEGREE}")
    parameters = _fits(comb(dim + degree, degree))
    sizes = range(degree, -1, -1)
    monomials = (m for size in sizes for m in combinations_with_replacement(range(dim), size))
    return [_branch(parameters, _combination(monomials))]


def margin_halfspaces(dim: int, margin: Number) -> list[Branch]:
    """y(w.x + b) >= 1 with margin * |w| <= 1: divide by |w|. The constant labelings have w = 0."""
    return [replace(halfspaces(dim)[0], margin=margin)]


# Each name, with its branches and its arguments besides dim.
FAMILIES: dict[str, tuple[Callable[..., list[Branch]], set[str]]] = {
    "halfspaces": (halfspaces, set()),
    "origin_halfspaces": (origin_halfspaces, set()),
    "balls": (balls, set()),
    "origin_balls": (origin_balls, set()),
    "rays": (rays, set()),
    "intervals": (intervals, set()),
    "unions_of_intervals": (unions_of_intervals, {"k"}),
    "boxes": (boxes, set()),
    "stumps": (stumps, set()),
    "ellipsoids": (ellipsoids, set()),
    "polynomials": (polynomials, {"degree"}),
    "margin_halfspaces": (margin_halfspaces, {"margin"}),
}
PLANAR = {
    "halfplanes": "halfspaces",
    "discs": "balls",
    "circles": "balls",
    "origin_discs": "origin_balls",
    "origin_circles": "origin_balls",
    "rectangles": "boxes",
    "ellipses": "ellipsoids",
}
ON_THE_LINE = {"rays", "intervals", "unions_of_intervals"}


def either_sign(inner: Definition) -> Definition:
    """The complement of a concept swaps the conditions on positive and negative points."""
    require(not inner.branches[0].margin, "either_sign takes a set of concepts, not a margin")
    if inner.unsigned:
        return inner
    swapped = (replace(b, positive=b.negative, negative=b.positive) for b in inner.branches)
    return replace(inner, branches=(*inner.branches, *swapped), unsigned=inner)


@lru_cache(maxsize=64)
def define(expression: str, dim: int | None, size: int) -> Definition:
    """The class that `expression` names, for `size` points with `dim` coordinates each."""
    # No comments, strings or look-alike letters: a reader and this parser see the same class.
    legal = set("abcdefghijklmnopqrstuvwxyz_0123456789()=,./ ")
    if len(expression) > 10_000 or expression.count("(") > 32 or not legal.issuperset(expression):
        raise unexpected(expression, "a class")
    try:
        return _define(ast.parse(expression, mode="eval").body, expression, dim, size)
    except (SyntaxError, RecursionError, MemoryError):
        raise unexpected(expression, "a class") from None


def _define(node: ast.expr, text: str, dim: int | None, size: int) -> Definition:
    call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
    name = call.func.id if isinstance(call.func, ast.Name) else ""
    if name == "either_sign" and len(call.args) == 1 and not call.keywords:
        return either_sign(_define(call.args[0], text, dim, size))
    if call.args or PLANAR.get(name, name) not in FAMILIES:
        raise unexpected(text, "a known class with named arguments")
    given = {
        str(word.arg): number(text[word.value.col_offset : word.value.end_col_offset])
        for word in call.keywords
    }
    require(len(given) == len(call.keywords), "the class repeats an argument")
    for key, value in given.items():
        require(key in ("margin", "radius") or type(value) is int, f"{key} is not an integer")
        require(value > 0 or key in ("degree", "radius"), f"{key} is not positive")

    own = 2 if name in PLANAR else 1 if name in ON_THE_LINE else None
    dims = {int(d) for d in (dim, own, given.pop("dim", None)) if d is not None}
    require(len(dims) == 1, "the class and the points do not give one dimension")
    dim = _fits(dims.pop())
    radius = given.pop("radius", None) if name == "margin_halfspaces" else None
    sample_only = name == "unions_of_intervals" and not given
    if sample_only:
        given["k"] = max(1, (size + 1) // 2)  # no labeling has more runs of positive points
    branches, arguments = FAMILIES[PLANAR.get(name, name)]
    if given.keys() != arguments:
        raise Rejected(f"{name} has the wrong arguments")
    return Definition(dim, tuple(branches(dim, **given)), radius, sample_only=sample_only)
