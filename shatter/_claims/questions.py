"""`check` of a claims file, and `verify`: is what someone has written down true?"""

import os

from shatter import _limits, verifier
from shatter._classes.problem import read_class
from shatter._errors import InvalidInput, LimitExceeded, located
from shatter._results import OUT_OF_TIME, ClaimsResult, VerifyResult
from shatter._results.unfinished import Entries
from shatter._runtime.budget import OutOfTime, tell, tick
from shatter._runtime.files import STANDARD_INPUT, read_bytes
from shatter._shattering.questions import is_literal


def check(path: object, oracle: object, *needing_points: object) -> ClaimsResult:
    """With no path, the catalog. `needing_points` are the options that make no sense here."""
    from shatter._claims import audit, schema, shipped

    if any(option is not None for option in needing_points):
        raise InvalidInput("labels, certificates and pictures need a class and points")
    claims = shipped.catalog() if path is None else schema.read_claims(_claims_file(path))
    literal = is_literal(oracle, None)
    results = [*map(audit.unreached, claims)]
    tell({"claims": results[:]})
    for n, claim in enumerate(claims):
        results[n] = audit.judged(claim, literal)
        tell({"claims": Entries({n: results[n]})})
    return ClaimsResult(claims=results)


def _claims_file(path: object) -> str:
    """What is no file must be a class, whose points were forgotten."""
    if isinstance(path, os.PathLike):
        return str(os.fspath(path))
    if isinstance(path, str) and (
        path.lower().endswith(".toml") or path == STANDARD_INPUT or os.path.exists(path)
    ):
        return path
    name = read_class(path).name
    raise InvalidInput(
        f'points are missing: write check {name} "...", or ask `shatter vc` about the class'
    )


def verify(certificate: object) -> VerifyResult:
    try:
        if isinstance(certificate, str | os.PathLike):
            with located(name := os.fspath(certificate)):
                certificate = verifier.load(read_bytes(name, _limits.CERTIFICATE_BYTES))
        return VerifyResult(valid=True, statement=verifier.verify(certificate, tick))
    except verifier.TooLarge as error:
        raise LimitExceeded(f"the certificate is past a limit: {error}") from None
    except verifier.Rejected as error:
        return VerifyResult(valid=False, reason=str(error))
    except OutOfTime:
        return VerifyResult(valid=None, reason=OUT_OF_TIME)
