"""Writes proofs in the format of docs/certificates.md, and submits them to the verifier."""

from shatter import verifier
from shatter._budget import progress, tick
from shatter._classes.answers import Cover, Json, Realized
from shatter._classes.base import ConceptClass
from shatter._engine.results import CERTIFICATE, COMPUTED, ShownPoints
from shatter._errors import InternalError, LimitExceeded

FORMAT = 1


def realization(cover: Cover) -> list[Json]:
    return [
        _witness(step) if isinstance(step, Realized) else {"rule": "label", "point": step}
        for step in cover.steps
    ]


def _witness(witness: Realized) -> Json:
    tick()
    return {
        "rule": "witness",
        "branch": witness.branch,
        "parameters": [str(x) for x in witness.parameters],
        "slopes": [[n, i, str(slope)] for (n, i), slope in witness.slopes.items()],
    }


def certify(
    cls: ConceptClass, points: ShownPoints, kind: str, body: Json
) -> tuple[str, Json | None]:
    """The evidence and the certificate. This is the only place that awards "certificate"."""
    if not cls.certified:
        return COMPUTED, None
    certificate = {
        "format": FORMAT,
        "kind": kind,
        "class": cls.expression,
        "points": points,
        **body,
    }
    progress("verifying", None)
    try:
        verifier.verify(certificate, tick)
    except verifier.TooLarge as error:
        raise LimitExceeded(f"the proof is past the verifier's limits: {error}") from None
    except verifier.Rejected as error:
        raise InternalError(f"the verifier rejected our own certificate: {error}") from None
    return CERTIFICATE, certificate
