"""An element of a number field, written with roots and cosines as a person would type it."""

from functools import lru_cache
from typing import NamedTuple

from flint import fmpq, fmpq_mat, fmpq_poly, fmpz

from shatter._exact.fields import Field, Radical


class _Term(NamedTuple):
    """sqrt(square) times the other factors."""

    value: fmpq_poly
    square: fmpz
    factors: tuple[str, ...] = ()

    def text(self) -> str:
        return "*".join([f"sqrt({self.square})"] * (self.square != 1) + list(self.factors))


def square_part(n: fmpz) -> fmpz:
    """A large r whose square divides n. It need not be the largest, as n is not fully factored."""
    root = fmpz(1)
    for factor, power in n.factor_smooth(15, 0):
        root *= factor.isqrt() ** power if factor.is_square() else factor ** (power // 2)
    return root


def _angle(share: fmpq) -> str:
    return f"{'' if share.p == 1 else f'{share.p}*'}pi/{share.q}"


def _cosines(field: Field) -> list[_Term]:
    """Those of the acute angles, simplest first. Quadratic ones are better known as roots."""
    roots = [
        _Term(times * field.cosines[field.order // n] + plus, fmpz(square))
        for square, n, times, plus in ((2, 8, 1, 0), (3, 12, 1, 0), (5, 5, 2, 1))
        if field.order % n == 0
    ]
    found = []
    for j in range(1, (field.order + 1) // 2):
        share, value = fmpq(2 * j, field.order), field.cosines[j] / 2
        if 2 * share > 1:
            share, value = 1 - share, -value
        rest = fmpq(1, 2) - share
        name, angle = ("sin", rest) if rest.q < share.q else ("cos", share)
        if value.degree() > 0:
            found.append((angle.q, angle.p, _Term(value, fmpz(1), (f"{name}({_angle(angle)})",))))
    return roots + [term for *_, term in sorted(found, key=lambda entry: entry[:2])]


def _times(term: _Term, radical: Radical, field: Field) -> _Term:
    value = term.value * field.radicals[radical] % field.modulus
    if radical.index > 2 or radical.radicand.degree() > 0:
        return _Term(value, term.square, (*term.factors, radical.text))
    whole = radical.radicand[0].p
    common = whole.gcd(term.square)
    return _Term(value / common, term.square * whole // common**2, term.factors)


def _independent(terms: list[_Term], field: Field) -> list[_Term]:
    reduced, rank = fmpq_mat([field.coefficients(term.value) for term in terms]).transpose().rref()
    return [terms[next(j for j, x in enumerate(row) if x)] for row in reduced.tolist()[:rank]]


def _direction(element: fmpq_poly) -> tuple[int, ...]:
    """The same for two irrational elements exactly when one is p + q times the other."""
    monic = element.right_shift(1) / element.leading_coefficient()
    return tuple(map(int, monic.numer().coeffs()))


@lru_cache(maxsize=256)
def _vocabulary(field: Field) -> tuple[dict[tuple[int, ...], _Term], list[_Term], fmpq_mat]:
    """The terms that have a name of their own; a basis; and the change to that basis."""
    one = _Term(fmpq_poly([1]), fmpz(1))
    named = _cosines(field)
    basis = _independent([one, *named], field)
    for radical in field.radicals:
        named.append(_times(one, radical, field))
        for _ in range(radical.index - 1):
            basis = _independent(basis + [_times(t, radical, field) for t in basis], field)
    change = fmpq_mat([field.coefficients(term.value) for term in basis]).inv()
    return {_direction(t.value): t for t in named[::-1] if t.value.degree() > 0}, basis, change


def spelled(element: fmpq_poly, field: Field) -> str:
    """The text of an irrational element."""
    named, basis, change = _vocabulary(field)
    if term := named.get(_direction(element)):
        share = element.leading_coefficient() / term.value.leading_coefficient()
        parts = [(element[0] - share * term.value[0], ""), (share, term.text())]
    else:
        shares = (fmpq_mat([field.coefficients(element)]) * change).entries()
        parts = [(share, term.text()) for share, term in zip(shares, basis)]
    text = " ".join(_signed(share, name) for share, name in parts if share)
    return text[0].strip("+") + text[2:]


def _signed(share: fmpq, name: str) -> str:
    """Like "- 3*sqrt(2)/4" or "+ 1/2"."""
    numerator = f"{abs(share.p)}*{name}".removeprefix("1*") if name else str(abs(share.p))
    return f"{'-' if share < 0 else '+'} {numerator}/{share.q}".removesuffix("/1")
