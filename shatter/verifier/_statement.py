"""Reads the top level of a certificate, and holds its proofs to that statement."""

from ._bounds import upper_bound
from ._classes import Definition, define
from ._formulas import Point, Tick
from ._realize import realize
from ._refute import refute
from ._syntax import array, choice, fields, labeling, number, require, unexpected

FORMAT = 1
COMMON = ("format", "kind", "class", "points")


def verify(certificate: object, tick: Tick = lambda: None) -> str:
    """Return the statement that `certificate` proves, in words, or raise Rejected."""
    if not isinstance(certificate, dict):
        raise unexpected(certificate, "a JSON object")
    version = certificate.get("format")
    if type(version) is not int or version != FORMAT:
        raise unexpected(version, f"format {FORMAT}")
    check = KINDS[choice(certificate, "kind", KINDS)]

    expression = certificate.get("class")
    if not isinstance(expression, str):
        raise unexpected(expression, "a class")
    points = []
    for row in array(certificate.get("points")):
        tick()
        points.append(Point([number(x) for x in array(row)]))
    dims = {len(point.coordinates) for point in points}
    require(len(dims) <= 1 and 0 not in dims, "the points do not share a dimension")
    cls = define(expression, max(dims, default=None), len(points))
    if cls.radius is not None:
        inside = (sum(x * x for x in point.coordinates) <= cls.radius**2 for point in points)
        require(all(inside), "a point lies outside the domain")

    sample = " ".join(f"({', '.join(row)})" for row in certificate["points"][:13])
    if len(points) > 12 or len(sample) > 300:
        sample = f"the certificate's {len(points)} points"
    return f"{expression} {check(certificate, cls, points, sample or 'the empty set', tick)}"


def _check(top: object, cls: Definition, points: list[Point], sample: str, tick: Tick) -> str:
    if choice(top, "verdict", ("shattered", "not shattered")) == "shattered":
        realize(cls, points, {}, fields(top, *COMMON, "verdict", "proof")[-1], tick)
        return f"shatters {sample}"
    *_, labels, proof = fields(top, *COMMON, "verdict", "labeling", "proof")
    refute(cls, points, labeling(labels, len(points)), proof, tick)
    return f"does not shatter {sample}: the labeling {labels} is impossible"


def _labeling(top: object, cls: Definition, points: list[Point], sample: str, tick: Tick) -> str:
    *_, labels, proof = fields(top, *COMMON, "verdict", "labels", "proof")
    signs = labeling(labels, len(points))
    if choice(top, "verdict", ("realizable", "not realizable")) == "realizable":
        realize(cls, points, dict(enumerate(signs)), proof, tick)
        return f"realizes the labeling {labels} of {sample}"
    refute(cls, points, signs, proof, tick)
    return f"does not realize the labeling {labels} of {sample}"


def _vc(top: object, cls: Definition, points: list[Point], sample: str, tick: Tick) -> str:
    keys = ("lower", "upper", "lower_proof", "upper_proof")
    lower, upper, lower_proof, upper_proof = fields(top, *COMMON, *keys)[-4:]
    proved = []
    if lower is None:
        require(not points and lower_proof is None, "points or a proof come with no lower bound")
    else:
        require(type(lower) is int and lower == len(points), "lower is not the number of points")
        realize(cls, points, {}, lower_proof, tick)
        proved.append(f"at least {lower}")
    if upper is None:
        require(upper_proof is None and proved, "the certificate states no bound for its proofs")
    else:
        bound = upper_bound(cls, upper_proof, tick)
        require(type(upper) is int and upper == bound, "upper is not the bound that its rule gives")
        proved.append(f"at most {upper}")
    bounds = lower if lower == upper else " and ".join(proved)
    return f"has VC dimension {bounds}" + (f"; it shatters {sample}" if points else "")


KINDS = {"check": _check, "labeling": _labeling, "vc": _vc}
