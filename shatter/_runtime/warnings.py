"""Warnings: what a reader had to say about a file, carried to the result that rests on it.

A reader calls `warn`. A public function is `warned`, so that its result gets the sentences.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import ParamSpec, Protocol, TypeVar

from shatter._errors import InvalidInput, located, printable
from shatter._runtime.budget import setting


class _HasWarnings(Protocol):
    @property
    def warnings(self) -> list[str]: ...


Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
Answer = TypeVar("Answer", bound=_HasWarnings)

_sentences: ContextVar[list[str]] = ContextVar("warnings")


def warn(sentence: str) -> None:
    """A file may be read several times for one result, but each thing is said once."""
    said, sentence = _sentences.get([]), printable(sentence)
    if not any(earlier.endswith(sentence) for earlier in said):
        said.append(sentence)


def gathered() -> setting[list[str]]:
    """A list that takes the warnings of the block. They go no further."""
    return setting(_sentences, [])


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Put the place before every error and every warning of the block."""
    with located(place), gathered() as sentences:
        yield
    for sentence in sentences:
        warn(f"{place}: {sentence}")


@contextmanager
def explaining() -> Iterator[None]:
    """An error in the block tells of its warnings, since they may well be the cause."""
    with gathered() as sentences:
        try:
            yield
        except InvalidInput as error:
            raise type(error)(". Note: ".join([str(error), *sentences[:3]])) from None
    for sentence in sentences:
        warn(sentence)


def warned(question: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """The function's result lists the warnings that were raised on the way to it."""

    @wraps(question)
    def asked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        with gathered() as sentences:
            result = question(*args, **kwargs)
        result.warnings[:0] = sentences
        return result

    return asked


def cached(parse: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Keep the last two parses, and raise their warnings again each time that one is used."""

    @lru_cache(maxsize=2)
    def kept(*args: Arguments.args, **kwargs: Arguments.kwargs) -> tuple[Value, list[str]]:
        with gathered() as sentences:
            return parse(*args, **kwargs), sentences

    @wraps(parse)
    def parsed(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        value, sentences = kept(*args, **kwargs)  # type: ignore[arg-type]
        for sentence in sentences:
            warn(sentence)
        return value

    return parsed
