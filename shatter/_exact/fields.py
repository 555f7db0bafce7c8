"""Real number fields Q(a), built from one cosine and any square and cube roots.

An element is a polynomial in a, reduced by the minimal polynomial of a, so it is zero exactly
when that polynomial is. Its sign comes from ball arithmetic, at a precision that rises until the
ball leaves zero out.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import count, islice
from math import lcm, prod

from flint import arb, arb_poly, ctx, fmpq, fmpq_mat, fmpq_poly, fmpz, fmpz_poly, nmod, nmod_poly

from shatter import _limits
from shatter._errors import LimitExceeded
from shatter._runtime.budget import tick

X = fmpq_poly([0, 1])
FIRST_BITS = 128  # of precision, before it is doubled


@dataclass(frozen=True)
class Radical:
    """The positive `index`-th root of a positive element of `home`. Its text identifies it."""

    text: str
    index: int = field(compare=False)
    home: "Field" = field(compare=False)
    radicand: fmpq_poly = field(compare=False)


@dataclass(eq=False)
class Field:
    """Holds c = 2 cos(2 pi / order) and some radicals. The generator a is an algebraic integer:
    the sum of c and of the radicals, each times its weight.
    """

    order: int
    modulus: fmpq_poly
    cosine: fmpq_poly
    radicals: Mapping[Radical, fmpq_poly]
    weights: Mapping[Radical | None, fmpz]  # None stands for c
    _balls: dict[int, arb] = field(default_factory=dict)

    @property
    def degree(self) -> int:
        return self.modulus.degree()

    @cached_property
    def cosines(self) -> list[fmpq_poly]:
        """2 cos(2 pi j / order), for j from 0 to the order."""
        values = [fmpq_poly([2]), self.cosine]
        while len(values) <= self.order:
            values.append((values[-1] * self.cosine - values[-2]) % self.modulus)
        return values

    def residues(self) -> Iterator[nmod]:
        """Simple roots of the modulus, modulo primes of the form 6n + 1. Putting one for a keeps
        sums and products.
        """
        for p in count(6 * 10**8 + 1, 6):
            if fmpz(p).is_prime():
                roots = nmod_poly(self.modulus.numer(), p).roots()
                yield from [root for root, times in roots if times == 1][:1]

    @cached_property
    def residue(self) -> nmod:
        return next(self.residues())

    def coefficients(self, element: fmpq_poly) -> list[fmpq]:
        return [element[j] for j in range(self.degree)]

    def ball(self, element: fmpq_poly, bits: int) -> arb:
        if bits not in self._balls:
            self._balls[bits] = _generator(self.order, self.weights, bits)
        with ctx.workprec(bits):
            value: arb = arb_poly(element.numer())(self._balls[bits]) / element.denom()
        return value

    def balls(self, element: fmpq_poly) -> Iterator[arb]:
        """Ever smaller balls around the element."""
        for doublings in count():
            yield self.ball(element, FIRST_BITS << doublings)
            tick()

    def isolating(self) -> tuple[fmpq, fmpq]:
        """An interval that holds the generator, and no other root of its polynomial."""
        for ball in self.balls(X):
            if ball.is_finite():
                middle, radius = exactly(ball.mid()), exactly(ball.rad())
                unit = fmpq(1, 1 << max(1, (radius.q.bit_length() - radius.p.bit_length()) // 2))
                low = ((middle - radius) / unit).floor() * unit - unit
                high = ((middle + radius) / unit).ceil() * unit + unit
                with ctx.workprec(unit.q.bit_length() * 2):
                    slope = arb_poly(self.modulus.derivative().numer())(arb(low).union(arb(high)))
                if not slope.contains(0):
                    break
        return low, high

    def covers(self, other: "Field") -> bool:
        return self.order % other.order == 0 and other.radicals.keys() <= self.radicals.keys()

    def embedded(self, element: fmpq_poly, home: "Field") -> fmpq_poly:
        """An element of a field that this one covers."""
        return element if home is self else _composed(element, _image(home, self), self.modulus)


def exactly(binary: arb) -> fmpq:
    mantissa, exponent = binary.man_exp()
    return fmpq(2) ** int(exponent) * mantissa


def _generator(order: int, weights: Mapping[Radical | None, fmpz], bits: int) -> arb:
    with ctx.workprec(bits):
        total = arb(0)
        for radical, weight in weights.items():
            if radical is None:
                total += 2 * weight * arb.cos_pi_fmpq(fmpq(2, order))
            else:  # a ball that reaches below zero has no root, and a finer one is tried
                total += weight * radical.home.ball(radical.radicand, bits).root(radical.index)
        return total


def _composed(outer: fmpq_poly, inner: fmpq_poly, modulus: fmpq_poly) -> fmpq_poly:
    total = fmpq_poly()
    for coefficient in reversed(outer.coeffs()):
        total = (total * inner + coefficient) % modulus
    return total


@lru_cache(maxsize=1024)
def _image(home: Field, larger: Field) -> fmpq_poly:
    cosine = larger.cosines[larger.order // home.order]
    parts = ((cosine if r is None else larger.radicals[r]) * w for r, w in home.weights.items())
    return sum(parts, fmpq_poly())


def _too_large() -> LimitExceeded:
    return LimitExceeded(
        "these irrational numbers cannot be held exactly together: they need a number field of "
        f"degree above {_limits.FIELD_DEGREE}; use fewer different roots, or simpler angles"
    )


@lru_cache(maxsize=1024)
def generated(order: int, radicals: tuple[Radical, ...] = ()) -> Field:
    """Each radical comes after those that its radicand needs.

    >>> generated(7).modulus
    x^3 + x^2 + (-2)*x + (-1)
    """
    if radicals:
        return _adjoined(generated(order, radicals[:-1]), radicals[-1])
    most = 2 * _limits.FIELD_DEGREE
    if order > most**2 or fmpz(order).euler_phi() > most:
        raise _too_large()
    modulus = fmpq_poly(fmpz_poly.cos_minpoly(order))
    return Field(order, modulus, X % modulus, {}, {None: fmpz(1)})


def joined(first: Field, second: Field) -> Field:
    if first.covers(second):
        return first
    if second.covers(first):
        return second
    radicals = (*{**first.radicals, **second.radicals},)
    if len(radicals) > _limits.FIELD_DEGREE:
        raise _too_large()
    return with_roots(lcm(first.order, second.order), radicals)


def with_roots(order: int, radicals: tuple[Radical, ...]) -> Field:
    """`generated`, but the limits on an answer hold whatever is in its cache."""
    if radicals:
        bits = max(sum(c.height_bits() for c in r.radicand.coeffs()) for r in radicals)
        _limits.roots_within(generated(order).degree * prod(r.index for r in radicals), bits)
    return generated(order, radicals)


def _adjoined(base: Field, radical: Radical) -> Field:
    """Work in base[t] / (t^k - radicand), which is a product of fields. For all but finitely many
    s, the powers of g = t + s a span it. Then a and t are polynomials in g, and the factor of
    g's polynomial that vanishes at the real values picks the field that is meant.
    """
    radicand, k = base.embedded(radical.radicand, radical.home), radical.index
    scale, size = radical.radicand.denom(), base.degree * k  # scale * t is an algebraic integer
    if size > _limits.FIELD_DEGREE and not _may_be_a_power(base, radicand, k):
        raise _too_large()
    zero, one, a = fmpq_poly(), fmpq_poly([1]), X % base.modulus

    def in_t(*coefficients: fmpq_poly) -> list[fmpq_poly]:
        return [*coefficients] + [zero] * (k - len(coefficients))

    def times_g(element: list[fmpq_poly], shift: int) -> list[fmpq_poly]:
        times_t = [element[-1] * radicand, *element[:-1]]
        return [(scale * u + shift * a * v) % base.modulus for u, v in zip(times_t, element)]

    def as_columns(elements: list[list[fmpq_poly]]) -> fmpq_mat:
        rows = [[c for part in element for c in base.coefficients(part)] for element in elements]
        return fmpq_mat(rows).transpose()

    for shift in count():
        tick()
        powers = [in_t(one)]
        for _ in range(size):
            powers.append(times_g(powers[-1], shift))
        wanted = [powers.pop(), in_t(a), in_t(zero, one)]
        with suppress(ZeroDivisionError):  # the powers of this g do not span
            solved = as_columns(powers).solve(as_columns(wanted))
            break
    top, old, root = (fmpq_poly(row) for row in solved.transpose().tolist())  # g^size, a and t
    weights = {**{r: shift * w for r, w in base.weights.items()}, radical: scale}
    modulus = _vanishing_factor(X**size - top, base.order, weights)
    if modulus.degree() > _limits.FIELD_DEGREE:
        raise _too_large()
    old %= modulus
    radicals = {r: _composed(value, old, modulus) for r, value in base.radicals.items()}
    radicals[radical] = root % modulus
    return Field(base.order, modulus, _composed(base.cosine, old, modulus), radicals, weights)


def _may_be_a_power(base: Field, element: fmpq_poly, k: int) -> bool:
    """A k-th power is one modulo any prime. Any other number's root multiplies the degree by k."""
    whole = element.numer() * element.denom() ** (k - 1)  # the element times a k-th power
    values = (nmod_poly(whole, a.modulus())(a) for a in islice(base.residues(), 12))
    return all(int(x ** ((x.modulus() - 1) // k)) <= 1 for x in values)  # by Euler


def _vanishing_factor(
    polynomial: fmpq_poly, order: int, weights: Mapping[Radical | None, fmpz]
) -> fmpq_poly:
    factors, bits = [factor for factor, _ in polynomial.factor()[1]], FIRST_BITS
    while len(factors) > 1:
        tick()
        value = _generator(order, weights, bits)
        with ctx.workprec(bits):
            factors = [f for f in factors if arb_poly(f.numer())(value).contains(0)]
        bits *= 2
    return factors[0] / factors[0].leading_coefficient()
