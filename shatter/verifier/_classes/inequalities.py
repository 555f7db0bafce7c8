"""The verifier's own definition of each class that is a system of inequalities.

On finitely many points, a definition realizes exactly the labelings that its class does.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement, pairwise
from math import comb

from .._building import combined, fits, formula, mapped
from .._core.arithmetic import Number, plus, times
from .._core.branches import Definition, Linear, Mapped, Sided
from .._core.budget import OBJECT, spend
from .._core.syntax import TooLarge, array, index, require
from .._core.trees import ONE, TRUE, And, Atom, Formula, Monomial, Or, Point, Term, negate
from .._expressions import MAX_DEGREE, Numbers
from .._rules.direct import Concept, Direct, are_distinct
from .._rules.quadratic import Definite, Margin
from .discrete import on_the_cube


def _one(dim: int, parameters: int, member: Formula, where: Formula = TRUE) -> Definition:
    return Definition(dim, (Linear(parameters, member, negate(member), where),))


def _combination(monomials: Iterable[Monomial]) -> Atom:
    return Atom(tuple((i, 1, monomial) for i, monomial in enumerate(monomials)))


def _between(axis: int, low: int, high: int) -> tuple[Atom, Atom]:
    """A coordinate is at least one parameter, and at most another."""
    x = (ONE, 1, (axis,))
    return Atom((x, (low, -1, ()))), Atom((x, (high, -1, ())), sign=-1)


def _minus_squared_norm(dim: int) -> tuple[Term, ...]:
    return tuple((ONE, -1, (i, i)) for i in range(dim))


def _affine(dim: int) -> Atom:
    return _combination([*((i,) for i in range(dim)), ()])


def halfspaces(dim: int) -> Definition:
    """w.x + b >= 0."""
    return _one(dim, dim + 1, _affine(dim))


def origin_halfspaces(dim: int) -> Definition:
    """w.x >= 0."""
    return _one(dim, dim, _combination((i,) for i in range(dim)))


def balls(dim: int) -> Definition:
    """w.x + b - |x|^2 >= 0: the ball about w/2 of squared radius b + |w/2|^2, or nothing."""
    return _one(dim, dim + 1, Atom(_affine(dim).terms + _minus_squared_norm(dim)))


def origin_balls(dim: int) -> Definition:
    """t - |x|^2 >= 0, where t >= 0."""
    t = _combination([()])
    return _one(dim, 1, Atom(t.terms + _minus_squared_norm(dim)), where=t)


def rays() -> Definition:
    return formula(1, "x >= a")


def unions_of_intervals(k: int | None = None, size: int = 0) -> Definition:
    """[a1, b1], ..., [ak, bk]: a negative point is in no interval, a positive one in no gap.

    A point in no gap lies in the first interval with x <= b, so these conditions give a union.
    Conversely a union meets them once it is merged, sorted, and padded with intervals that lie
    to the right of every point.
    """
    if k is None:  # no labeling has more runs of positive points
        return replace(unions_of_intervals(max(1, (size + 1) // 2)), sample_only=True)
    ends = [_between(0, i, i + 1) for i in range(0, fits(2 * k), 2)]
    no_gap = [Or((left[1], right[0])) for left, right in pairwise(ends)]
    no_interval = tuple(negate(And(pair)) for pair in ends)
    inside = And((ends[0][0], *no_gap, ends[-1][1]))
    return Definition(1, (Linear(2 * k, inside, And(no_interval)),))


def boxes(dim: int) -> Definition:
    """a_i <= x_i <= b_i for every i."""
    sides = [side for i in range(dim) for side in _between(i, 2 * i, 2 * i + 1)]
    return _one(dim, fits(2 * dim), And(tuple(sides)))


def stumps(dim: int) -> Definition:
    """x_i >= t, or x_i <= t, for one i."""
    sides = (side for i in range(dim) for side in _between(i, 0, 0))
    return Definition(dim, tuple(Linear(1, side, negate(side)) for side in sides))


def ellipsoids(dim: int) -> Definition:
    """w.x + b - x'Ax >= 0 with A positive definite.

    That is an ellipsoid, one point or nothing; a tiny or distant ellipsoid labels finitely many
    points as the last two do.
    """
    parameters = fits(comb(dim + 2, 2))
    pairs = combinations_with_replacement(range(dim), 2)
    entry = {pair: dim + 1 + n for n, pair in enumerate(pairs)}
    matrix = tuple(tuple(entry[min(i, j), max(i, j)] for j in range(dim)) for i in range(dim))
    quadratic = tuple((n, -1 if i == j else -2, (i, j)) for (i, j), n in entry.items())
    member = Atom(_affine(dim).terms + quadratic)
    return Definition(dim, (Definite(parameters, member, negate(member), layout=matrix),))


def polynomials(dim: int, numbers: Numbers, degree: int | None = None) -> Definition:
    """p(x) >= 0, with one parameter for each monomial, highest degree first."""
    if degree is None:
        return _of_any_degree(dim, numbers)
    if degree > MAX_DEGREE:
        raise TooLarge(f"the degree is above {MAX_DEGREE}")
    parameters = fits(comb(dim + degree, degree))
    spend(parameters * degree)
    sizes = range(degree, -1, -1)
    monomials = (m for size in sizes for m in combinations_with_replacement(range(dim), size))
    return _one(dim, parameters, _combination(monomials))


def _of_any_degree(dim: int, numbers: Numbers) -> Definition:
    def concept(value: object) -> Concept:
        """[[coefficient, [axis, ...]], ...]"""
        pairs = (array(term, 2) for term in array(value))
        terms = [(ONE, numbers.read(c), tuple(index(j, dim) for j in array(x))) for c, x in pairs]
        require(all(len(axes) <= MAX_DEGREE for _, _, axes in terms), "the degree is too high")
        table = Atom(tuple(terms)).table
        return lambda point: sum(point.terms(table)[0]) >= 0

    def shatters(points: list[Point]) -> bool:
        """A polynomial can take any values at distinct points."""
        return are_distinct(point.coordinates for point in points)

    return Definition(dim, (Direct(concept, shatters, lambda *sides: False),))


def margin_halfspaces(dim: int, margin: Number, radius: Number | None = None) -> Definition:
    """y(w.x + b) >= 1 with margin * |w| <= 1: divide by |w|. The constant labelings have w = 0."""
    require(margin > 0, "margin is not positive")
    require(radius is None or radius >= 0, "radius is not positive")
    terms = _affine(dim).terms
    above, below = Atom((*terms, (ONE, -1, ()))), Atom((*terms, (ONE, 1, ())), sign=-1)

    def in_the_ball(point: Point) -> bool:
        if radius is None:
            return True
        spend(len(point.numerators), point.bits, point.bits)
        reach = times(radius, point.denominator)
        return plus(times(reach, reach), -sum(x * x for x in point.numerators)) >= 0

    branch = Margin(dim + 1, above, below, margin=margin, radius=radius)
    return Definition(dim, (branch,), in_the_ball)


def conjunctions(dim: int) -> Definition:
    """A box cuts the corners of the cube as a conjunction of literals does, or holds none."""
    return replace(boxes(dim), domain=on_the_cube)


def convex_sets(size: int) -> Definition:
    """One half-plane for each of k points, to cut it off from the hull of the positive ones."""
    k = max(1, size)
    sides = (Atom(((3 * j, 1, (0,)), (3 * j + 1, 1, (1,)), (3 * j + 2, 1, ()))) for j in range(k))
    return replace(_one(2, fits(3 * k), And(tuple(sides))), sample_only=True)


def torus_boxes(dim: int) -> Definition:
    """An arc for each coordinate. Cut open at 0, an arc is an interval or all but one."""
    arc = combined("either_sign", (intervals(),))

    def along(axis: int) -> Definition:
        def image(point: Point) -> Point:
            spend(OBJECT, point.bits, point.bits)
            return Point.at([point.coordinates[axis] % 1])

        return mapped(dim, Mapped(arc, image, [{(dim,): 1}], [f"x{axis + 1} modulo 1"]))

    return along(0) if dim == 1 else combined("intersection", tuple(map(along, range(dim))))


def all_of(template: str, copies: int) -> str:
    """The conjunction of the template with # replaced by 1, 2, ..."""
    return " and ".join(template.replace("#", str(i + 1)) for i in range(fits(copies)))


def cubes(dim: int) -> Definition:
    """With s < 0 this is empty, as a cube far away is."""
    return formula(dim, all_of("a# <= x# <= a# + s", dim))


def orthants(dim: int) -> Definition:
    return formula(dim, all_of("x# <= a#", dim))


def annuli() -> Definition:
    """The middle term is the squared distance from (a/2, b/2), less a constant."""
    return formula(2, "low <= x^2 + y^2 - a*x - b*y <= high")


def rotated_rectangles() -> Definition:
    """The axes are (1, t) and (-t, 1). A quarter turn brings any pair of axes to that form."""
    return formula(2, "a <= x + t*y <= b and c <= y - t*x <= d")


def polygons(k: int) -> Definition:
    """k half-planes whose normals add up to zero, as those of a polygon do when scaled by the
    lengths of its sides. Conversely they cut out a polygon, or a strip, a half-plane or everything;
    a long triangle labels finitely many points as those do. That is so in any order of the sides.
    """
    require(k >= 3, "a polygon has three vertices or more")
    a, b = (" + ".join(f"{name}{i}" for i in range(1, fits(k))) for name in "ab")
    plain = formula(2, all_of("a#*x + b#*y <= c#", k - 1) + f" and ({a})*x + ({b})*y >= c")
    return Definition(2, (Sided(**vars(plain.branches[0])),))


intervals = partial(unions_of_intervals, 1)
halfplanes = partial(halfspaces, 2)
discs = circles = partial(balls, 2)
origin_discs = origin_circles = partial(origin_balls, 2)
rectangles = partial(boxes, 2)
ellipses = partial(ellipsoids, 2)
squares = partial(cubes, 2)
triangles = partial(polygons, 3)
arcs = partial(torus_boxes, 1)
