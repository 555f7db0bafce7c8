"""From a page's message to its reply. A server, a notebook and a browser all call this."""

from pkgutil import resolve_name

from shatter._classes.language import Expression
from shatter._errors import InternalError, InvalidInput, ShatterError, missing, printable, quoted
from shatter._explorer.requests import Request
from shatter._proofs.evidence import Json
from shatter._results import OUT_OF_TIME
from shatter._runtime.budget import OutOfTime, budget
from shatter._runtime.children import NoAnswer

# Exercises load only when they are asked for.
ASKS = {
    "questions": "opening another_class typed_points layout labeling grid snap vc certificate",
    "exercises": "exercise mark sheet",
}
HOMES = {ask: home for home, asks in ASKS.items() for ask in asks.split()}


def reply(
    message: Json, seconds: float, exercises: str | None, own: Expression | None = None
) -> Json:
    """Whatever goes wrong is a reply too, with the key `error`."""
    request = Request(message, exercises, own)
    try:
        if (ask := request.field("ask", str)) not in HOMES:
            raise InvalidInput(f"{quoted(ask)} is no request")
        answer = resolve_name(f"shatter._explorer.{HOMES[ask]}:{ask}")
        with budget(seconds):
            found: Json = answer(request)
            return found
    except Exception as error:
        return failure(error)


def failure(error: Exception) -> Json:
    if isinstance(error, OutOfTime | NoAnswer):
        return {"error": f"unknown: {OUT_OF_TIME}"}
    if isinstance(error, ModuleNotFoundError):
        return {"error": missing(error)}
    is_fault = isinstance(error, InternalError) or not isinstance(error, ShatterError)
    cause = f"a fault in shatter: {type(error).__name__}: " * is_fault
    return {"error": printable(f"{cause}{error}")}
