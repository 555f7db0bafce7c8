"""Irrational numbers, as polynomials in one real number a.

The certificate pins a down as a root of an integer polynomial p, in an interval where p changes
sign. Nothing rests on p being irreducible: a remainder of 0 means zero at any root, and any other
sign is only given once an interval around the value leaves zero out.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import count, pairwise
from math import gcd
from operator import add, mul
from typing import cast

from ._core.arithmetic import Number, bits, cleared, longest, plus, ratio, rational, times
from ._core.budget import OBJECT, spend
from ._core.syntax import TooLarge, array, fields, index, require

MAX_DEGREE = 64
MAX_ORDER = 1_000

Ratios = tuple[tuple[int, int], ...]
Interval = tuple[Fraction, Fraction]


def read_field(description: object) -> "Field":
    keys = ("polynomial", "between", "roots", "cosine")
    polynomial, between, roots, cosine = fields(description, *keys)
    given = [ratio(c) for c in array(polynomial)]
    if len(given) > MAX_DEGREE + 1:
        raise TooLarge(f"the field has a degree above {MAX_DEGREE}")
    p = tuple(top for top, bottom in given if bottom == 1)
    require(len(p) == len(given) > 1 and p[-1] == 1, "field: the polynomial is not monic and whole")
    low, high = (Fraction(rational(end)) for end in array(between, 2))
    order, value = array(cosine, 2)
    elements = [tuple(map(ratio, array(x, len(p) - 1))) for x in (value, *array(roots))]
    return _checked(p, (low, high), index(order, MAX_ORDER + 1), *elements)


class Field:
    """Q(a), with the elements that the certificate offers for its roots and cosines."""

    def __init__(
        self, p: Sequence[int], between: Interval, order: int, cosine: Ratios, *roots: Ratios
    ) -> None:
        self.p, self.degree, self.between = p, len(p) - 1, between
        low, high = between
        crosses = low < high and self._p_at(low) * self._p_at(high) < 0
        require(crosses, "field: the polynomial does not change sign in the interval")
        self.remainders = self._remainders()
        self.bits = max(longest(column) for column in self.remainders)
        self.interval, self.powers = cache(self._interval), cache(self._powers)
        self.roots = [self._given(root) for root in roots]
        self.cosines = self._cosines(order, self._given(cosine))

    def _p_at(self, x: Fraction) -> Fraction:
        length = self.degree * bits(x) + longest(self.p)
        spend(2 + self.degree // 8, length, length)
        total, scale = 0, 1
        for c in reversed(self.p):
            total, scale = total * x.numerator + c * scale, scale * x.denominator
        return Fraction(total * x.denominator, scale)

    def _remainders(self) -> list[tuple[int, ...]]:
        """For each j below the degree, the coefficient of a^j in 1, a, a^2, ... modulo p."""
        powers = [[1] + [0] * (self.degree - 1)]
        for _ in range(2 * self.degree - 2):
            *lower, lead = powers[-1]
            spend(self.degree, lead.bit_length(), longest(self.p))
            powers.append([c - lead * d for c, d in zip([0, *lower], self.p)])
        return [*zip(*powers)]

    def _given(self, coefficients: Ratios) -> Number:
        top, bottom = cleared(coefficients)
        return self.element(cast(list[int], top), bottom)

    def _cosines(self, n: int, c: Number) -> list[Number]:
        """cos(2 pi j / n) for each j < n, given that c is the first after 1.

        With |c| <= 1, c = cos t and the recurrence gives cos jt. If cos nt = 1, each is the cosine
        of a multiple of 2 pi / n. There are n // 2 + 1 of those, so if that many fall strictly,
        they are all of them, in order.
        """
        values: list[Number] = [1, c]
        while len(values) <= n:
            values.append(plus(times(2 * c, values[-1]), -values[-2]))
        falling = all(a > b for a, b in pairwise(values[: n // 2 + 1]))
        require(n and -1 <= c <= 1 and values[n] == 1 and falling, "field: the cosine is wrong")
        return values[:n]

    def cosine(self, share: Fraction) -> Number:
        """cos(share * pi)."""
        j = share * len(self.cosines) / 2
        require(j.denominator == 1, "the field lacks a cosine")
        return self.cosines[j.numerator % len(self.cosines)]

    def root(self, x: Number, k: int) -> Number:
        """The square root or the cube root."""
        each = ((r, times(times(r, r), r if k == 3 else 1)) for r in self.roots)
        found = next((r for r, power in each if power == x and (k == 3 or r >= 0)), None)
        require(found is not None, "the field lacks a root")
        return found or 0

    def element(self, top: Sequence[int], bottom: int) -> Number:
        """(top[0] + top[1] a + ...) / bottom, with as many coefficients as the degree."""
        if bottom > 1:
            spend(len(top), bottom.bit_length(), max(map(int.bit_length, top)))
            common = gcd(bottom, *top)
            top, bottom = [c // common for c in top], bottom // common
        if any(top[1:]):
            return Algebraic(self, top, bottom)
        return top[0] if bottom == 1 else Fraction(top[0], bottom)

    def combination(self, shares: Sequence[tuple[int, int]], values: Sequence[Number]) -> Number:
        """The sum of each share, which is a numerator and a denominator, times its value."""
        weights, bottom = cleared([(n, d * x.denominator) for (n, d), x in zip(shares, values)])
        spend(len(values) * (OBJECT + self.degree), longest(weights), longest(values))
        columns = zip(*map(self.coefficients, values))
        return self.element([sum(map(mul, weights, column)) for column in columns], bottom)

    def coefficients(self, x: Number) -> Sequence[int]:
        """Of its numerator."""
        if isinstance(x, Algebraic):
            return x.top
        return [cast(int, x.numerator)] + [0] * (self.degree - 1)

    def _interval(self, precision: int) -> Interval:
        """It is at most 2^-precision wide. Each lies within those before, so all hold one a.

        Cut at the middle, and closely on both sides of where the chord is zero. Each cut keeps a
        part in which p changes sign.
        """
        low, high = self.interval(precision // 2) if precision > 64 else self.between
        while (width := high - low) * 2**precision > 1:
            left, right = self._p_at(low), self._p_at(high)
            spend(10 * OBJECT)
            spend(10, bits(left), bits(right))
            steps = 2 ** (3 * max(2, (width.denominator // width.numerator).bit_length()) // 2)
            chord = (low + width * left / (left - right)) * steps // 1
            for cut in (Fraction(chord - 1, steps), Fraction(chord + 2, steps), low + width / 2):
                if low < cut < high:
                    same = self._p_at(cut).numerator * left.numerator > 0
                    low, high = (cut, high) if same else (low, cut)
        return low, high

    def _powers(self, precision: int) -> tuple[list[int], list[int]]:
        """For each j, the middle and the radius of an interval around a^j 2^(precision + 1)."""
        low, high = self.interval(precision)
        a = (low * 2**precision // 1, high * 2**precision // 1 + 1)
        powers = [(2**precision, 2**precision)]
        for _ in range(self.degree - 1):
            spend(4, longest(powers[-1]), longest(a))
            ends = [x * y >> precision for x in powers[-1] for y in a]
            powers.append((min(ends), max(ends) + 1))
        return [x + y for x, y in powers], [y - x for x, y in powers]


_checked = lru_cache(maxsize=16)(Field)  # many certificates in a row have one field


class Algebraic:
    """(top[0] + top[1] a + ...) / denominator, in lowest terms."""

    __slots__ = ("bits", "denominator", "field", "top")

    def __init__(self, field: Field, top: Sequence[int], denominator: int) -> None:
        self.field, self.top, self.denominator = field, top, denominator
        self.bits = max(map(int.bit_length, top)) + denominator.bit_length()

    @property
    def numerator(self) -> "Algebraic":
        return self if self.denominator == 1 else Algebraic(self.field, self.top, 1)

    def bit_length(self) -> int:
        return self.bits

    def __add__(self, other: Number) -> Number:
        if type(other) is int and not other:
            return self
        top, own, its = self.field.coefficients(other), self.denominator, other.denominator
        if own == its == 1:
            spend(OBJECT + len(top), self.bits)
            return self.field.element([*map(add, self.top, top)], own)
        spend(OBJECT + len(top), self.bits + bits(other), own.bit_length() + its.bit_length())
        return self.field.element([a * its + b * own for a, b in zip(self.top, top)], own * its)

    def __mul__(self, other: Number) -> Number:
        field, bottom = self.field, self.denominator * other.denominator
        if not isinstance(other, Algebraic):
            if (factor := cast(int, other.numerator)) == 1 == other.denominator:
                return self
            spend(OBJECT + field.degree, self.bits, bits(other))
            return field.element([c * factor for c in self.top], bottom)
        spend(OBJECT + field.degree**2, self.bits + field.bits, other.bits + field.bits)
        padded, backwards = [0] * (field.degree - 1) + [*self.top], other.top[::-1]
        product = [sum(map(mul, padded[k:], backwards)) for k in range(len(padded))]
        return field.element([sum(map(mul, product, r)) for r in field.remainders], bottom)

    def __rtruediv__(self, other: Number) -> Number:
        """Euclid's algorithm on p and this element, with each remainder as a multiple of it."""
        field = self.field
        r, s = list(map(Fraction, field.p)), _trimmed(list(map(Fraction, self.top)))
        times_r: Number = 0  # r = times_r * self, modulo p
        times_s: Number = self.denominator
        while len(s) > 1:
            while len(r) >= len(s):
                length = longest(r) + longest(s)
                spend(OBJECT * len(s))
                spend(len(s), length, length)
                share, shift = r[-1] / s[-1], len(r) - len(s)
                r = r[:shift] + [a - share * b for a, b in zip(r[shift:-1], s)]
                power = field.element([int(j == shift) for j in range(field.degree)], 1)
                times_r = plus(times_r, times(-share * power, times_s))
            require(_trimmed(r), "field: a divisor shares a root with the polynomial")
            r, s, times_r, times_s = s, _trimmed(r), times_s, times_r
        return times(times(other, times_s), 1 / s[0])

    def sign(self) -> int:
        """If p has factors, this may be zero after all. Then the budget ends the search."""
        for doublings in count():
            spend(OBJECT + self.field.degree, self.bits, 64 << doublings)
            middles, radii = self.field.powers(64 << doublings)
            middle = sum(map(mul, self.top, middles))
            if abs(middle) > sum(map(mul, map(abs, self.top), radii)):
                break
        return 1 if middle > 0 else -1

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Number:
        return self * -1

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def __pow__(self, exponent: int) -> Number:
        return self * self ** (exponent - 1) if exponent else 1

    def __abs__(self) -> Number:
        return self * self.sign()

    def __bool__(self) -> bool:
        return self.sign() != 0

    def _compared(self, other: Number) -> Number:
        """A rational number with the sign of the difference."""
        difference = self if type(other) is int and not other else self - other
        return difference.sign() if isinstance(difference, Algebraic) else difference

    def __lt__(self, other: Number) -> bool:
        return self._compared(other) < 0

    def __le__(self, other: Number) -> bool:
        return self._compared(other) <= 0

    def __gt__(self, other: Number) -> bool:
        return self._compared(other) > 0

    def __ge__(self, other: Number) -> bool:
        return self._compared(other) >= 0

    def __mod__(self, period: int) -> Number:
        """Find the multiples of the period on either side by bisection."""
        low, high = -period, period
        while not low <= self < high:
            low, high = 2 * low, 2 * high
        while high - low > period:
            middle = (low + high) // 2
            low, high = (low, middle) if self < middle else (middle, high)
        return self - low

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | Fraction | Algebraic) and not self - other

    def __hash__(self) -> int:
        return hash((*self.top, self.denominator))


def _trimmed(coefficients: list[Fraction]) -> list[Fraction]:
    """Without zeros at the top."""
    return coefficients[: max((j + 1 for j, c in enumerate(coefficients) if c), default=0)]
