"""The one family of exceptions."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class ShatterError(Exception):
    """The base of every error that shatter raises."""


class InvalidInput(ShatterError, ValueError):
    """An argument or a file cannot be used. The message names the place and the cause."""


class LimitExceeded(InvalidInput):
    """The input is past one of the limits in docs/input.md."""


class Undecided(ShatterError):
    """A yes or no was asked of a result that has neither."""


class MissingExtra(ShatterError, ImportError):
    """An optional dependency is not installed."""


class InternalError(ShatterError):
    """A fault in shatter, such as a proof that its own verifier rejects."""


def quoted(value: object) -> str:
    """A user's value, cut short and with control characters escaped, for a message."""
    if not isinstance(value, str | bytes | float | bool | None):
        return f"a value of type {type(value).__name__}"
    text = repr(value[:100] if isinstance(value, str | bytes) else value)
    return text if len(text) <= 60 else text[:56] + "..." + text[0]


def hint(word: str, known: Iterable[str], otherwise: str) -> str:
    """What to try in place of an unknown word."""
    from difflib import get_close_matches

    close = get_close_matches(word[:50], known, 1)
    return f"did you mean {close[0]}?" if close else otherwise


def missing(error: ModuleNotFoundError) -> str:
    """In a browser, shatter runs without most of its libraries."""
    library = (error.name or "a library").partition(".")[0]
    return f"this needs {library}, which is missing here; an installed shatter has it"


def printable(text: str) -> str:
    """Text that cannot move a terminal's cursor or start a new line."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the place before the message of any bad input met inside."""
    try:
        yield
    except InvalidInput as error:
        raise type(error)(f"{place}: {error}") from None
