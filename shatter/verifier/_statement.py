"""Reads the top level of a certificate, and holds its proofs to that statement."""

import json
from math import inf
from typing import cast

from ._class_reader import CLASS_STEPS, read_class
from ._core.branches import Definition
from ._core.budget import OBJECT, Budget, Tick, spend
from ._core.goals import Points, Run
from ._core.refutations import refute
from ._core.syntax import Rejected, TooLarge, array, choice, fields, labeling, require, unexpected
from ._core.trees import Point
from ._core.witnesses import realize
from ._decimals import LONG, DecimalPoint, are_decimals
from ._expressions import Numbers
from ._fields import read_field
from ._rules import REALIZING, REFUTING

FORMAT = 1
COMMON = ("format", "kind", "class", "points")


def verify(certificate: object, tick: Tick = lambda: None) -> str:
    """Return the statement that `certificate` proves, in words, or raise Rejected."""
    if not isinstance(certificate, dict):
        raise unexpected(certificate, "a JSON object")
    try:
        with Budget(tick, lambda: _length(certificate), CLASS_STEPS) as budget:
            return _verify(dict(certificate), budget)
    except RecursionError:
        raise TooLarge("an expression is nested too deeply") from None


def _length(certificate: object) -> int:
    try:
        return len(json.dumps(certificate, separators=(",", ":")))
    except (TypeError, ValueError) as error:
        raise Rejected(f"not JSON: {error}") from None


def _verify(top: dict[str, object], budget: Budget) -> str:
    version = top.get("format")
    if type(version) is not int or version != FORMAT:
        raise unexpected(version, f"format {FORMAT}")
    check = KINDS[choice(top, "kind", KINDS)]
    numbers = Numbers(read_field(top.pop("field")) if "field" in top else None)
    run = Run(numbers.read, numbers.whole, REALIZING, REFUTING)

    expression, rows = top.get("class"), [array(row) for row in array(top.get("points"))]
    if not isinstance(expression, str):
        raise unexpected(expression, "a class")
    dims = set(map(len, rows))
    require(len(dims) <= 1 and 0 not in dims, "the points do not share a dimension")
    tables = top.pop("tables", {})
    cls = read_class(expression, max(dims, default=None), len(rows), numbers, tables)
    budget.ceiling = inf
    points = {}
    for i, row in enumerate(rows):
        spend(OBJECT + len(row))
        points[i] = _point(row, cls, run, len(rows) >= LONG)
        require(cls.domain(points[i]), "a point lies outside the domain")

    sample = " ".join([f"({', '.join(map(str, row))})" for row in rows[:13]])
    if len(points) > 12 or len(sample) > 300 or not sample.isprintable():
        sample = f"the certificate's {len(points)} points"
    subject = f"{expression}, as the certificate lists it," if tables else expression
    return f"{subject} {check(top, cls, points, sample or 'the empty set', run)}"


def _point(row: list[object], cls: Definition, run: Run, is_among_many: bool) -> Point:
    if cls.named:
        require(isinstance(row[0], str), "a point's name is not a string")
        return Point((), name=str(row[0]))
    if is_among_many and are_decimals(row):
        return DecimalPoint(cast(list[str], row))
    return Point(*run.numbers(row))


def _check(top: object, cls: Definition, points: Points, sample: str, run: Run) -> str:
    if choice(top, "verdict", ("shattered", "not shattered")) == "shattered":
        realize(cls, points, {}, fields(top, *COMMON, "verdict", "proof")[-1], run)
        return f"shatters {sample}"
    *_, labels, proof = fields(top, *COMMON, "verdict", "labeling", "proof")
    refute(cls, points, dict(enumerate(labeling(labels, len(points)))), proof, run)
    return f"does not shatter {sample}: the labeling {labels} is impossible"


def _labeling(top: object, cls: Definition, points: Points, sample: str, run: Run) -> str:
    *_, labels, proof = fields(top, *COMMON, "verdict", "labels", "proof")
    signs = dict(enumerate(labeling(labels, len(points))))
    if choice(top, "verdict", ("realizable", "not realizable")) == "realizable":
        realize(cls, points, signs, proof, run)
        return f"realizes the labeling {labels} of {sample}"
    refute(cls, points, signs, proof, run)
    return f"does not realize the labeling {labels} of {sample}"


def _vc(top: object, cls: Definition, points: Points, sample: str, run: Run) -> str:
    keys = ("lower", "upper", "lower_proof", "upper_proof")
    lower, upper, lower_proof, upper_proof = fields(top, *COMMON, *keys)[-4:]
    proved = []
    if lower is None:
        require(not points and lower_proof is None, "points or a proof come with no lower bound")
    else:
        require(type(lower) is int and lower == len(points), "lower is not the number of points")
        realize(cls, points, {}, lower_proof, run)
        proved.append(f"at least {lower}")
    if upper is None:
        require(upper_proof is None and proved, "the certificate states no bound for its proofs")
    else:
        from ._rules.bounds import upper_bound  # which most certificates do without

        bound = upper_bound(cls, upper_proof, run)
        require(type(upper) is int and upper == bound, "upper is not the bound that its rule gives")
        require(bound >= len(points), "the bounds contradict each other")
        proved.append(f"at most {upper}")
    bounds = lower if lower == upper else " and ".join(proved)
    return f"has VC dimension {bounds}" + (f"; it shatters {sample}" if points else "")


KINDS = {"check": _check, "labeling": _labeling, "vc": _vc}
