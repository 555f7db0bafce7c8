"""Irrational numbers, held exactly.

An `Algebraic` stands wherever a `Q` does: it has the same arithmetic, order and rounding, and a
result that is rational is a `Q` again. Only numerators and denominators are missing.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import islice
from typing import TypeAlias, cast

from flint import arb, ctx, fmpq_mat, fmpq_poly, fmpz, nmod, nmod_poly

from shatter._exact.fields import FIRST_BITS, Field, Radical, generated, joined, with_roots
from shatter._exact.matrices import FieldMatrix, solution
from shatter._exact.numbers import ZERO, Point, Points, Q, Vector, is_rational, show
from shatter._exact.rounding import rational_root
from shatter._exact.spelling import spelled, square_part

Rational: TypeAlias = int | fmpz | Q
Real: TypeAlias = "Rational | Algebraic"


class Algebraic:
    __slots__ = ("_around", "_text", "element", "field")

    def __init__(self, field: Field, element: fmpq_poly, text: str | None = None) -> None:
        self.field, self.element, self._text = field, element, text
        self._around: arb | None = None

    def _with(self, other: "Algebraic") -> tuple[Field, fmpq_poly, fmpq_poly]:
        """Both numbers in one field."""
        if other.field is self.field:
            return self.field, self.element, other.element
        field = joined(self.field, other.field)
        return field, element_in(field, self), element_in(field, other)

    def __add__(self, other: Real) -> Q:
        if not isinstance(other, Algebraic):
            return cast(Q, Algebraic(self.field, self.element + other) if other else self)
        field, a, b = self._with(other)
        return _number(field, a + b)

    def __sub__(self, other: Real) -> Q:
        if not isinstance(other, Algebraic):
            return self + -other
        field, a, b = self._with(other)
        return _number(field, a - b)

    def __rsub__(self, other: Rational) -> Q:
        return cast(Q, Algebraic(self.field, other - self.element))

    def __mul__(self, other: "Real | fmpq_mat | FieldMatrix") -> Q:
        if isinstance(other, Algebraic):
            field, a, b = self._with(other)
            return _number(field, a * b % field.modulus)
        if isinstance(other, Rational):
            return cast(Q, Algebraic(self.field, self.element * other)) if other else ZERO
        return cast(Q, FieldMatrix(other.tolist()) * cast(Q, self))  # in truth a matrix

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Q) -> Q:
        return self * (Q(1) / other)

    def __rtruediv__(self, other: Rational) -> Q:
        _, inverse, _ = self.element.xgcd(self.field.modulus)
        return Algebraic(self.field, inverse) * other

    def __pow__(self, exponent: int) -> Q:
        if exponent < 0:
            return (1 / self) ** -exponent
        if exponent < 2:
            return cast(Q, self) if exponent else Q(1)
        half = self ** (exponent // 2)
        return self * (half * half) if exponent % 2 else half * half

    def __neg__(self) -> "Algebraic":
        opposite = Algebraic(self.field, -self.element)
        opposite._around = None if self._around is None else self._around.neg(exact=True)
        return opposite

    def __abs__(self) -> "Algebraic":
        return self if self > 0 else -self

    def around(self) -> arb:
        """A ball around the number, which settles nearly every comparison."""
        if self._around is None:
            self._around = self.field.ball(self.element, FIRST_BITS)
        return self._around

    def _balls(self) -> Iterator[arb]:
        yield self.around()
        yield from islice(self.field.balls(self.element), 1, None)

    def _compared(self, other: Real) -> int:
        """Balls compare as true only if all the numbers in them do."""
        own, its = self.around(), other.around() if isinstance(other, Algebraic) else other
        if own > its or own < its:
            return 1 if own > its else -1
        difference: Real = self - other
        if not isinstance(difference, Algebraic):
            return int(difference > 0) - int(difference < 0)
        return 1 if difference.ball(1) > 0 else -1

    def __lt__(self, other: Real) -> bool:
        return self._compared(other) < 0

    def __le__(self, other: Real) -> bool:
        return self._compared(other) <= 0

    def __gt__(self, other: Real) -> bool:
        return self._compared(other) > 0

    def __ge__(self, other: Real) -> bool:
        return self._compared(other) >= 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Algebraic):
            return False
        _, a, b = self._with(other)
        return a == b

    def __hash__(self) -> int:
        return hash(self.floor(64))  # the same in every field that holds the number

    def ball(self, bits: int) -> arb:
        """A ball around the number, with so many bits of relative accuracy."""
        return next(b for b in self._balls() if b.is_finite() and b.rel_accuracy_bits() > bits)

    def near(self, bits: int) -> Q:
        """A fraction with a relative error below 2^(1 - bits)."""
        mantissa, exponent = map(int, self.ball(bits + 2).mid().man_exp())
        spare = max(0, mantissa.bit_length() - bits - 3)
        return Q(2) ** (exponent + spare) * (mantissa >> spare)

    def floor(self, shift: int = 0) -> fmpz:
        """Of the number times 2^shift."""
        for ball in self._balls():
            if ball.is_finite():
                with ctx.workprec(ball.bits() + FIRST_BITS):
                    if (whole := (ball * (1 << shift)).floor().unique_fmpz()) is not None:
                        break
        return cast(fmpz, whole)

    def ceil(self) -> fmpz:
        return self.floor() + 1

    def height_bits(self) -> int:
        return sum(c.height_bits() for c in self.element.coeffs())

    def in_one_field(self, points: Points) -> list[Point]:
        """The same points, which now compute together quickly, and still read as they did."""
        field = field_of(x for point in points for x in point)

        def moved(x: Q) -> Q:
            if is_rational(x) or cast(Algebraic, x).field is field:
                return x
            return cast(Q, Algebraic(field, element_in(field, x), str(x)))

        return [tuple(map(moved, point)) for point in points]

    def __repr__(self) -> str:
        self._text = self._text or spelled(self.element, self.field)
        return self._text


def _number(field: Field, element: fmpq_poly) -> Q:
    return element[0] if element.degree() < 1 else cast(Q, Algebraic(field, element))


def field_of(numbers: Iterable[object]) -> Field:
    fields = dict.fromkeys(x.field for x in numbers if isinstance(x, Algebraic))
    return reduce(joined, fields, generated(1))


def element_in(field: Field, x: Real) -> fmpq_poly:
    return field.embedded(x.element, x.field) if isinstance(x, Algebraic) else fmpq_poly([x])


def residues(rows: Sequence[Vector]) -> tuple[list[list[int]], int]:
    """The numbers modulo a prime, and that prime. Raises ZeroDivisionError if it divides one of
    their denominators.
    """
    field = field_of(x for row in rows for x in row)
    a, prime = field.residue, field.residue.modulus()

    def reduced(x: Q) -> int:
        element = element_in(field, x)
        return int(nmod_poly(element.numer(), prime)(a) / nmod(element.denom(), prime))

    return [[*map(reduced, row)] for row in rows], prime


@lru_cache(maxsize=1024)
def cosine(share: Q) -> Q:
    """cos(share * pi).

    >>> cosine(Q(1, 3)), cosine(Q(5, 6)), cosine(Q(4, 7))
    (1/2, -sqrt(3)/2, -cos(3*pi/7))
    """
    turn = share / 2
    field = generated(int(turn.q))
    return _number(field, field.cosines[int(turn.p % turn.q)] / 2)


def sine(share: Q) -> Q:
    return cosine(Q(1, 2) - share)


def root(x: Q, index: int = 2) -> Q:
    """The square root of a number that is not negative, or a cube root.

    >>> root(Q(3, 4)), root(3 + 2 * root(Q(2))) - 1, root(Q(-2), 3) ** 2
    (sqrt(3)/2, sqrt(2), cbrt(2)*cbrt(2))
    """
    if x <= 0:
        return -root(-x, index) if x else x
    factor = Q(1)
    if isinstance(x, Q) and index == 2:
        if (exact := rational_root(x)) is not None:
            return exact
        square = square_part(x.p * x.q)  # sqrt(p / q) = sqrt(p q) / q
        factor, x = Q(square, x.q), Q(x.p * x.q // square**2)
    home = field_of([x])
    name = "sqrt" if index == 2 else "cbrt"
    radical = Radical(f"{name}({show(x)})", index, home, element_in(home, x))
    field = with_roots(home.order, (*{**home.radicals, radical: None},))
    value = _number(field, field.radicals[radical])
    if field.degree == home.degree:  # the root lay in its radicand's field all along
        value = _pulled_back(value, field, home)
    return value * factor


def _pulled_back(x: Q, field: Field, home: Field) -> Q:
    powers = (field.embedded(fmpq_poly([0] * j + [1]), home) for j in range(home.degree))
    rows = [*zip(*map(field.coefficients, powers))]
    return _number(home, fmpq_poly(solution(rows, field.coefficients(element_in(field, x)))))
