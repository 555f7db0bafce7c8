"""Reads a class expression, in the one form that results show it."""

import re
from dataclasses import replace
from functools import lru_cache

from ._building import combined, fits, lifted, written
from ._classes import FAMILIES
from ._core.branches import Definition
from ._core.budget import spend
from ._core.syntax import Rejected, require, unexpected
from ._expressions import Numbers, Reader, dimension_of
from ._rules.periodic import PERIODIC, periodic
from ._tables import finite, neighborhoods

MAX_NESTING = 64
CLASS_STEPS = 200_000_000  # at most, in a certificate of any length: a class stays in memory
OF_COPIES = ("union", "intersection", "majority", "xor")  # which may take k
COMBINATORS = ("complement", "either_sign", "one_of", *OF_COPIES)
LISTED = {"finite": finite, "neighborhoods": neighborhoods}


def read_class(
    text: str, dim: int | None, size: int, numbers: Numbers, tables: object
) -> Definition:
    """For a certificate that has `size` points of dimension `dim`, and lists `tables`."""
    if not isinstance(tables, dict):
        raise unexpected(tables, "an object of tables")
    if not tables:
        return _without_tables(text, dim, size, numbers)
    classes = _Classes(numbers, size, tables)
    cls = classes.define(text, dim)
    require(classes.listed.keys() == tables.keys(), "a table is not used")
    return cls


@lru_cache(maxsize=16)  # many certificates in a row are about one class
def _without_tables(text: str, dim: int | None, size: int, numbers: Numbers) -> Definition:
    return _Classes(numbers, size, {}).define(text, dim)


def _split(text: str) -> tuple[str, list[str], dict[str, str]]:
    """A name, its arguments by position, and those by name."""
    while re.fullmatch(r" *\(.*\) *", text):
        spend(len(text))
        text = text.strip()[1:-1]
    if not (call := re.fullmatch(r" *([a-z_]+) *(?:\((.*)\) *)?", text)):
        raise unexpected(text, "a class")
    arguments: list[list[str]] = [[]]
    depth = 0
    for token in re.findall(r'"[^"]*"|.', call[2] or ""):
        depth += (token == "(") - (token == ")")
        if not 0 <= depth <= MAX_NESTING:
            raise unexpected(text, "a class")
        if token == "," and not depth:
            arguments.append([])
        else:
            arguments[-1].append(token)
    words = ("".join(tokens).rstrip() for tokens in arguments)
    pairs = [re.fullmatch(r" *(?:([a-z]+) *=)? *(.*)", word) for word in words]
    plain = [pair[2] for pair in pairs if pair and pair[2] and not pair[1]]
    named = [(pair[1], pair[2]) for pair in pairs if pair and pair[1]]
    require(len(dict(named)) == len(named), "the class repeats an argument")
    return call[1], plain, dict(named)


def _string(text: str) -> str:
    if not re.fullmatch(r'"[^"]*"', text):
        raise unexpected(text, "text in double quotes")
    return text[1:-1]


class _Classes:
    def __init__(self, numbers: Numbers, size: int, tables: dict[object, object]) -> None:
        self.numbers, self.size, self.tables = numbers, size, tables
        self.listed: dict[str, Definition] = {}  # the tables that have been read

    def define(self, text: str, dim: int | None) -> Definition:
        """`dim` is that of the points, if there are any."""
        if len(text) > 100_000 or not text.isprintable():
            raise unexpected(text, "a class")
        spend(2 * len(text))
        name, plain, named = _split(text)
        if name in COMBINATORS:
            parts = tuple(self.define(part, dim) for part in plain)
            if name in OF_COPIES and len(parts) == 1 and "k" in named:
                parts *= fits(self._count("k", named.pop("k")))
            require(parts and not named, f"{name} has the wrong arguments")
            return combined(name, parts)
        if name in LISTED and len(plain) == 1 and set(named) <= {"format", "header"}:
            require(dim in (None, 1), "the class and the points do not give one dimension")
            # How the file was read only tells one listed table from another.
            options = "".join(f", {option}={value}" for option, value in named.items())
            if (key := f'{name}("{_string(plain[0])}"{options})') not in self.listed:
                self.listed[key] = LISTED[name](self.tables.get(key))
            return replace(self.listed[key])
        if (name, len(plain)) in (("formula", 1), ("lifted", 2)):
            source = _string(plain[-1])
            dim = self._dimension(named, dim, None if "dim" in named else dimension_of(source))
            where = _string(named.pop("where")) if name == "formula" and "where" in named else None
            require(not named, f"{name} has the wrong arguments")
            if name == "formula" and re.search(PERIODIC, f"{source} {where}"):
                return periodic(dim, source, where)
            if name == "formula":
                return written(dim, source, where, self.numbers)
            return self._lifted(plain[0], source, dim)
        if plain or name not in FAMILIES:
            raise unexpected(text, "a known class with named arguments")
        return self._family(name, dim, named)

    def _count(self, key: str, text: str) -> int:
        value = self.numbers.read(text)
        if type(value) is not int:
            raise Rejected(f"{key} is not an integer")
        require(value > 0 or (value == 0 and key == "degree"), f"{key} is not positive")
        return value

    def _dimension(self, named: dict[str, str], *others: int | None) -> int:
        dims = {d for d in others if d is not None}
        dims |= {self._count("dim", named.pop("dim"))} if "dim" in named else set()
        require(len(dims) == 1, "the class and the points do not give one dimension")
        return fits(dims.pop())

    def _family(self, name: str, dim: int | None, named: dict[str, str]) -> Definition:
        build, wanted = FAMILIES[name]
        offered = {"size": self.size, "numbers": self.numbers}
        given: dict[str, object] = {key: offered[key] for key in offered if key in wanted}
        if "dim" in wanted:
            given["dim"] = self._dimension(named, dim)
        for key in [key for key in named if key in wanted and key not in given]:
            kind, text = wanted[key].annotation, named.pop(key)
            if kind in (int, int | None):
                given[key] = self._count(key, text)
            else:
                given[key] = _string(text) if kind is str else self.numbers.read(text)
        missing = [key for key, p in wanted.items() if key not in given and p.default is p.empty]
        require(named.keys() <= {"dim"} and not missing, f"{name} has the wrong arguments")
        cls = replace(build(**given))  # a new object: only the copies from k= are the same part
        self._dimension(named, dim, cls.dim)
        return cls

    def _lifted(self, inner: str, source: str, dim: int) -> Definition:
        reader = Reader(self.numbers, dim)
        features = reader.whole(source, reader.quantities)
        outputs = [feature for feature in features if isinstance(feature, dict)]
        require(not reader.names and outputs == features, "a feature map has no parameters")
        return lifted(self.define(inner, len(outputs)), reader, outputs)
