"""Affine arithmetic: a quantity over a small box, as a linear function and a bound on the rest.

The form (c, u, v, slack) says that the quantity is within `slack` of c + u·s + v·t, where s and t
run from -1 to 1 across the box. Forms are plain tuples, since a picture makes thousands.
"""

from collections.abc import Sequence
from math import inf, pi, sin

Form = tuple[float, float, float, float]


def constant(c: float) -> Form:
    return c, 0.0, 0.0, 0.0


def plus(a: Form, b: Form, factor: float = 1.0) -> Form:
    """a + factor·b."""
    slack = a[3] + abs(factor) * b[3]
    return a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2], slack


def weighted(forms: Sequence[Form], weights: Sequence[float]) -> Form:
    c = u = v = slack = 0.0
    for (d, p, q, other), weight in zip(forms, weights):
        c, u, v = c + weight * d, u + weight * p, v + weight * q
        slack += abs(weight) * other
    return c, u, v, slack


def minus(a: Form, b: Form) -> Form:
    return plus(a, b, -1.0)


def opposite(a: Form) -> Form:
    return -a[0], -a[1], -a[2], a[3]


def times(a: Form, b: Form) -> Form:
    """s² and t² lie within 1/2 of 1/2, and s·t within 1 of 0.

    >>> times((3, 1, 0, 0), (3, 1, 0, 0))
    (9.5, 6, 0, 0.5)
    """
    (c, u, v, slack), (d, p, q, other) = a, b
    rest = (abs(u * p) + abs(v * q)) / 2 + abs(u * q + v * p)
    if slack or other:
        rest += slack * (abs(d) + abs(p) + abs(q) + other) + other * (abs(c) + abs(u) + abs(v))
    return c * d + (u * p + v * q) / 2, c * p + d * u, c * q + d * v, rest


def _radius(a: Form) -> float:
    return abs(a[1]) + abs(a[2]) + a[3]


def reciprocal(a: Form) -> Form:
    (c, u, v, slack), radius = a, _radius(a)
    if not abs(c) > radius:
        return 1 / c if c else 0.0, 0.0, 0.0, inf
    return 1 / c, -u / c / c, -v / c / c, (slack + radius * radius / (abs(c) - radius)) / c / c


def sine(a: Form, phase: float = 0.0) -> Form:
    (c, u, v, slack), radius = a, _radius(a)
    if not abs(c) < inf:
        raise OverflowError
    if radius > 1.5:
        return sin(c + phase), 0.0, 0.0, 2.0
    slope = sin(c + phase + pi / 2)
    return sin(c + phase), slope * u, slope * v, abs(slope) * slack + radius * radius / 2
