"""Strict readers for the values in a certificate. Each returns a checked value or rejects."""

import json
import reprlib
from collections.abc import Container, Iterable


class Rejected(Exception):
    """The certificate is malformed, or does not prove its statement."""


class TooLarge(Rejected):
    """The certificate is past a limit, so it was not judged."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if x.bit_length() < 100 else "a huge integer"  # repr() refuses the longest


def unexpected(value: object, wanted: str) -> Rejected:
    return Rejected(f"expected {wanted}, found {_Brief().repr(value)}")


def load(data: bytes) -> object:
    """Parse JSON. A repeated key could show a reader one statement and prove another."""

    def unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
        require(len(dict(pairs)) == len(pairs), "an object repeats a key")
        return dict(pairs)

    try:
        return json.loads(data, object_pairs_hook=unique)
    except (ValueError, RecursionError) as error:
        raise Rejected(f"not JSON: {error}") from None


def fields(value: object, *keys: str) -> list[object]:
    """The values of an object that has exactly these keys."""
    if not isinstance(value, dict) or value.keys() != {*keys}:
        found = list(value) if isinstance(value, dict) else value
        raise unexpected(found, f"an object with the keys {', '.join(keys)}")
    return [*map(value.__getitem__, keys)]


def entry(value: object, key: str) -> object:
    return value.get(key) if isinstance(value, dict) else None


def choice(value: object, key: str, options: Iterable[str]) -> str:
    """The word under `key`, which decides what else the object holds."""
    word = entry(value, key)
    if not isinstance(word, str) or word not in options:
        raise unexpected(word, f"an object whose {key} is one of: {', '.join(options)}")
    return word


def array(value: object, length: int | None = None) -> list[object]:
    if not isinstance(value, list) or length not in (None, len(value)):
        raise unexpected(value, "a list" if length is None else f"a list of {length}")
    return value


def index(value: object, stop: int) -> int:
    # Python would take True for 1, and quietly wrap a negative index.
    if type(value) is not int or not 0 <= value < stop:
        raise unexpected(value, f"an integer from 0 to {stop - 1}")
    return value


def member(value: object, among: Container[int]) -> int:
    if type(value) is not int or value not in among:
        raise unexpected(value, "an integer: the index of a point that is in question")
    return value


def labeling(value: object, length: int) -> list[bool]:
    if not isinstance(value, str) or len(value) != length or value.strip("+-"):
        raise unexpected(value, f"a string of {length} signs")
    return [sign == "+" for sign in value]
