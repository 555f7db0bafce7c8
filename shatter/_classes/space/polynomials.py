"""Signs of polynomials."""

import re
from collections.abc import Mapping
from functools import cached_property
from itertools import combinations_with_replacement, groupby, islice, pairwise
from math import comb

from flint import fmpq_poly

from shatter import _limits
from shatter._classes.base import ConceptClass, Known
from shatter._classes.constructions import in_a_row
from shatter._classes.families import Family, Named
from shatter._classes.notation import Given, Notation, require
from shatter._classes.space.halfspaces import AffineOracle
from shatter._errors import InvalidInput
from shatter._exact.counts import cover
from shatter._exact.linear import dependencies
from shatter._exact.numbers import ONE, ZERO, Point, Points, Q, Vector, as_point, show
from shatter._exact.rounding import primitive, simplest_between
from shatter._formula.conditions import Atom
from shatter._formula.polynomials import Monomial, Polynomial
from shatter._formula.trees import Formula, Opaque, Space, Tree, region
from shatter._oracles.base import Oracle
from shatter._oracles.linear import Weights
from shatter._oracles.wording import monomial_name
from shatter._proofs.answers import Answer, Concept, Cover, Realized, Stated, Unknown
from shatter._proofs.bounds import dimension_bound
from shatter._proofs.labels import Labels, sides, signs
from shatter._proofs.phrases import LISTED, axis_name, combination, counted, numbered
from shatter._proofs.steps import free
from shatter._runtime.budget import tick

ANY = -1  # in place of a degree
SPELLINGS = {r"^[fgpq]\([\w ,]+\) *=": "p =", r"(, positive where [fgpq]\(x\) *)?>= *0$": ""}


class Polynomials(Named):
    """p(x) >= 0, for a polynomial p of at most this degree.

    VC dimension C(dim + degree, degree), the number of monomials: the points with natural
    coordinates that add up to at most the degree can be given any values.
    """

    family = Family(
        "p(x) >= 0",
        ["coefficients"],
        "C(d + degree, d); without degree, infinite",
        "certificate; without degree, cited",
        arguments=("degree", "dim"),
    )

    def __init__(self, dim: int, degree: int = ANY) -> None:
        self.dim, self.degree = dim, degree

    def simplified(self) -> ConceptClass:
        return AnyDegree(self.dim) if self.degree == ANY else self

    @property
    def definition(self) -> str:
        return f"p(x) >= 0, for a polynomial p of degree at most {self.degree}"

    @property
    def notation(self) -> Notation:
        graph = {"^y *=": "p ="} if self.dim == 1 else {}
        return Notation(self.family.parameters, SPELLINGS | graph)

    @cached_property
    def monomials(self) -> list[Monomial]:
        degrees, axes = range(self.degree, -1, -1), range(self.dim)
        return [m for degree in degrees for m in combinations_with_replacement(axes, degree)]

    @cached_property
    def tree(self) -> Formula:
        """Each monomial has a parameter for its coefficient."""
        p: Polynomial = {((n,), monomial): ONE for n, monomial in enumerate(self.monomials)}
        return Formula(Space(self.dim, [], []), [f"c{n}" for n in range(len(p))], Atom(p))

    def concept(self, given: Given) -> Tree:
        terms = read_polynomial(given.text("coefficients"), self.dim)
        degree = max(map(len, terms), default=0)
        require(degree <= self.degree, f"its degree is {degree}, which is more than {self.degree}")
        given.read["coefficients"] = {
            "*".join(axis_name(j, self.dim) for j in axes) or "1": show(c)
            for axes, c in terms.items()
        }
        return self.with_terms(terms)

    def with_terms(self, terms: Mapping[Monomial, Q]) -> Formula:
        return region(self.dim, Atom({((), axes): c for axes, c in terms.items() if c}))

    def parameters(self, size: int) -> int:
        return comb(self.dim + self.degree, self.degree)

    def longest(self, bits: int) -> int:
        return bits * self.degree

    def on(self, points: Points) -> AffineOracle:
        return PolynomialOracle(self, points, [self._lift(point) for point in points])

    def _lift(self, point: Point) -> Vector:
        tick()
        values: dict[Monomial, Q] = {(): ONE}
        for monomial in self.monomials[-2::-1]:
            values[monomial] = values[monomial[:-1]] * point[monomial[-1]]
        return [values[monomial] for monomial in self.monomials]

    def known(self) -> Known:
        bound = dimension_bound(len(self.monomials), "A label is the sign of the polynomial")
        return Known(self._exponents, bound, signed_bound=bound)

    def _exponents(self, size: int) -> Points | None:
        if size > len(self.monomials):
            return None
        lowest = islice(reversed(self.monomials), size)
        return [as_point(monomial.count(i) for i in range(self.dim)) for monomial in lowest]


class AnyDegree(ConceptClass):
    """A witness has the least degree that will do."""

    definition = "p(x) >= 0, for a polynomial p of any degree"

    def __init__(self, dim: int) -> None:
        self.dim, self.highest = dim, Polynomials(dim, _limits.DEGREE)

    @property
    def expression(self) -> str:
        return f"polynomials(dim={self.dim})"

    @property
    def tree(self) -> Tree:
        return Opaque(with_sides=lambda sides: Polynomials(self.dim, 2 * sides).tree)

    @property
    def notation(self) -> Notation:
        return self.highest.notation

    def concept(self, given: Given) -> Tree:
        return self.highest.concept(given)

    def parameters(self, size: int) -> int:
        return max(1, min(size, _limits.DEGREE))

    def on(self, points: Points) -> Oracle:
        return _AnyDegreeOracle(points)

    def known(self) -> Known:
        return Known(
            lambda size: in_a_row(size, self.dim),
            why_infinite="A polynomial of degree m - 1 can take any values at m points of a line, "
            "by Lagrange's interpolation formula.",
        )


class _AnyDegreeOracle(Oracle):
    symmetric = True

    def __init__(self, points: Points) -> None:
        self.points, self.dim = points, len(points[0])

    def _fewest_roots(self, labels: Labels) -> int:
        """On the line, each change of label takes one."""
        row = sorted(labels, key=self.points.__getitem__) if self.dim == 1 else []
        return sum(labels[i] != labels[j] for i, j in pairwise(row))

    def realize(self, labels: Labels) -> Answer:
        for degree in range(self._fewest_roots(labels), _limits.DEGREE + 1):
            cls = Polynomials(self.dim, degree)
            if cls.parameters(0) > _limits.PARAMETERS:
                break
            if isinstance(found := (oracle := cls.on(self.points)).realize(labels), Realized):
                shown = oracle.present(labels, found)
                pairs = zip(shown.witness.parameters, cls.monomials)
                terms = [[str(c), [*axes]] for c, axes in pairs if c]
                return Stated((), body={"concept": terms}.copy, content=(oracle, shown))
        return Unknown("a polynomial for these labels would have too many coefficients")

    def label(self, witness: Realized, i: int) -> bool:
        oracle, shown = witness.content
        return bool(oracle.label(shown.witness, i))

    def settle(self) -> Cover:
        return free()

    def count(self) -> int:
        return 1 << len(self.points)

    def present(self, labels: Labels, witness: Realized) -> Concept:
        return Concept(witness, *witness.content[1][1:])


def read_polynomial(text: str, dim: int) -> dict[Monomial, Q]:
    """{x^2: 1, 1: -4}, or the polynomial itself."""
    from shatter._formula.expansion import features_in, parse_features
    from shatter._input.parameters import items, unwrapped, with_decimal_points

    if re.search("[:=]", text) or not unwrapped(text):
        pairs = [re.split("[:=]", term, maxsplit=1) for term in items(unwrapped(text))]
        text = " + ".join("*".join(f"({part})" for part in pair) for pair in pairs) or "0"
    text = with_decimal_points(text) if re.search("[xyz]", text) else text
    unwritten_product = r"(?<=[)xyz])(?=[(xyz])|(?<=x\d)(?=[(x])"
    try:
        source = parse_features(re.sub(unwritten_product, "*", text.replace("_", "")))
    except InvalidInput as error:
        raise InvalidInput(str(error).replace("features", "coefficients", 1)) from None
    space, outputs = features_in(max(dim, source.least), source.text)
    if len(outputs) != 1 or space.features or source.least > dim:
        raise InvalidInput("write the polynomial itself, like coefficients = x^2 - 2*x + 1")
    return {axes: c for (_, axes), c in outputs[0].items()}


class PolynomialOracle(AffineOracle):
    def __init__(self, cls: Polynomials, points: Points, rows: list[Vector]) -> None:
        super().__init__(points, rows)
        self.cls = cls

    def explain(self, weights: Weights) -> str:
        degree = self.cls.degree
        if self.cls.dim == 1 and degree:
            order = sorted(weights, key=self.points.__getitem__)
            return (
                f"the labels alternate along {numbered(order)}, which takes {degree + 1} sign "
                f"changes, and a polynomial of degree {degree} has at most "
                f"{counted(degree, 'root')}"
            )
        positive, negative = sides(signs(weights))
        if len(weights) > LISTED or any(w.height_bits() > 30 for w in weights.values()):
            left, right = (
                f"a weighted mean of p at {numbered(positive)}",
                f"one at {numbered(negative)}",
            )
        else:
            left, right = (
                combination((abs(weights[i]), f"p(point {i + 1})") for i in side)
                for side in (positive, negative)
            )
        return (
            f"for every p of degree at most {degree}, {left} equals {right}, "
            "so the second cannot be negative unless the first is"
        )

    def solve(self, labels: Labels) -> list[Q] | Weights:
        """On the line, each change of label takes one root. With too many changes, the dependency
        among degree + 2 points alternates as their labels do.
        """
        if self.cls.dim > 1 or not labels:
            return super().solve(labels)
        row = sorted(labels, key=self.points.__getitem__)
        used = [next(run) for _, run in groupby(row, labels.__getitem__)][: self.cls.degree + 2]
        if len(used) < self.cls.degree + 2:
            return [*self._through_gaps(labels)]
        weights = dict(zip(used, next(dependencies([self.rows[i] for i in used]))))
        return {i: abs(weights[i]) * (1 if labels[i] else -1) for i in sorted(used)}

    def count(self) -> int | None:
        if self.cls.dim > 1:
            return super().count()
        return cover(len(self.points), self.cls.degree + 1)

    def count_signed(self) -> int | None:
        return self.count()

    def _through_gaps(self, labels: Labels) -> Vector:
        """One simple root for each change of sign: on the line, or where there is none."""
        ordered = sorted((self.points[i][0], label) for i, label in labels.items())
        product = fmpq_poly([1 if ordered[-1][1] else -1])
        for (left, a), (right, b) in pairwise(ordered):
            if a != b:
                product *= fmpq_poly([-simplest_between(left, right), 1])
        coefficients = primitive(product.coeffs()[::-1])
        return [ZERO] * (len(self.cls.monomials) - len(coefficients)) + coefficients

    def present(self, labels: Labels, witness: Realized) -> Concept:
        if self.cls.dim == 1 or len(set(labels.values())) == 1:
            small = self._through_gaps(labels)
        else:
            small = self.small_witness(labels, witness)
        terms = [
            (c, monomial_name(m, self.cls.dim)) for c, m in zip(small, self.cls.monomials) if c
        ]
        parameters = {"coefficients": {name or "1": show(c) for c, name in terms}}
        return Concept(Realized(small), f"{combination(terms)} >= 0", parameters)
