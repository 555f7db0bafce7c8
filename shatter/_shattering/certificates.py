"""Writes certificates in the format of docs/certificates.md, and submits them to the verifier."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from shatter import verifier
from shatter._classes.base import ConceptClass
from shatter._errors import InternalError, InvalidInput, LimitExceeded
from shatter._formula.scalars import parse_number
from shatter._proofs.evidence import CERTIFICATE, COMPUTED, Json
from shatter._results import ShownPoints
from shatter._runtime.budget import progress, tick
from shatter.verifier._class_reader import CLASS_STEPS, read_class
from shatter.verifier._core.branches import Definition
from shatter.verifier._core.budget import Budget
from shatter.verifier._core.syntax import require
from shatter.verifier._expressions import Numbers
from shatter.verifier._fields import read_field

FORMAT = 1
_written = json.JSONEncoder(check_circular=False).encode
IRRATIONAL = re.compile(r"(?:sqrt|cbrt|cos|sin)\(")
BRACKET = re.compile(r'[()"]')


def certify(
    cls: ConceptClass, points: ShownPoints, kind: str, body: Json
) -> tuple[str, Json | None]:
    """The evidence and the certificate. This is the only place that awards "certificate"."""
    if not cls.supplied.is_certified:
        return COMPUTED, None
    certificate = {
        "format": FORMAT,
        "kind": kind,
        "class": cls.expression,
        "points": points,
        **body,
    }
    with_calls = [point for point in points if "(" in "".join(point)]
    text = "" if cls.domain.has_names else _written({**certificate, "points": with_calls})
    try:
        if field := _field(text):
            certificate["field"] = field
    except LimitExceeded:  # the witnesses, each checked exactly, share no field within the limit
        return COMPUTED, None
    if tables := cls.supplied.tables():
        certificate["tables"] = tables
    progress("verifying", None)
    try:
        verifier.verify(certificate, tick)
    except verifier.TooLarge as error:
        raise LimitExceeded(f"the proof is past the verifier's limits: {error}") from None
    except verifier.Rejected as error:
        raise InternalError(f"the verifier rejected our own certificate: {error}") from None
    return CERTIFICATE, certificate


def defined(cls: ConceptClass) -> Definition:
    """The verifier's definition. Raises Rejected if that needs more than the class's name."""
    require(cls.supplied.is_certified, "the class is written in Python")
    try:
        stated = _field(cls.expression)
    except LimitExceeded as error:
        raise verifier.TooLarge(str(error)) from None
    with Budget(tick, cls.expression.__len__, CLASS_STEPS):
        numbers = Numbers(read_field(stated) if stated else None)
        definition = read_class(cls.expression, None, 0, numbers, {})
    require(not definition.sample_only, "the definition depends on the number of points")
    return definition


def _calls(text: str) -> Iterator[str]:
    for start in IRRATIONAL.finditer(text):
        depth = 0
        for bracket in BRACKET.finditer(text, start.start()):
            depth += 1 if bracket[0] == "(" else -1
            if not depth:
                yield text[start.start() : bracket.end()]
                break


def _field(text: str) -> Json | None:
    """One field for every root and cosine that the text names, if it names any."""
    if "(" not in text or not (calls := (*dict.fromkeys(_calls(text)),)):
        return None
    return json.loads(_field_of_calls(calls))  # type: ignore[no-any-return]


@lru_cache(maxsize=16)
def _field_of_calls(calls: tuple[str, ...]) -> str:
    """As text, so that no two certificates share a list."""
    values = {}
    for call in calls:
        try:
            values[call] = parse_number(call)
        except LimitExceeded:
            raise
        except InvalidInput:  # a part of a file's name, or the sine of a parameter
            continue
    if not values:
        return "null"
    from shatter._exact.algebraic import element_in, field_of

    field = field_of(values.values())
    roots = (element_in(field, x) for call, x in values.items() if call[2:4] == "rt")
    description = {
        "polynomial": [str(c) for c in field.modulus.coeffs()],
        "between": [str(end) for end in field.isolating()],
        "roots": [[str(c) for c in field.coefficients(root)] for root in roots],
        "cosine": [field.order, [str(c / 2) for c in field.coefficients(field.cosine)]],
    }
    return json.dumps(description)
