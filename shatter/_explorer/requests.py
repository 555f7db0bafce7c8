"""Reads what a page sends. None of it is trusted, and none of it can name a file."""

from functools import cache, lru_cache
from math import isfinite
from pathlib import Path
from typing import NoReturn, TypeVar, cast

from shatter import _limits
from shatter._classes.base import ConceptClass
from shatter._classes.language import Expression
from shatter._classes.problem import read_class, read_problem
from shatter._errors import InvalidInput, quoted
from shatter._exact.numbers import Points
from shatter._input.labels import read_labels
from shatter._pictures.scenes import FARTHEST
from shatter._pictures.windows import Window
from shatter._proofs.evidence import Json

Value = TypeVar("Value")


class _NoFolder:
    """Every reader finds a file as `folder / name`."""

    def __truediv__(self, name: str) -> NoReturn:
        raise InvalidInput(f"{quoted(name)} looks like a file, and the page opens no files")


NO_FILES = cast(Path, _NoFolder())


@lru_cache(maxsize=32)
def _expression(text: str) -> Expression:
    expression = read_class(text, NO_FILES)
    return expression._replace(build=cache(expression.build))


class Request:
    """`own` is a class that came from Python, and `exercises` a file. No message can set either."""

    def __init__(self, fields: Json, exercises: str | None, own: Expression | None) -> None:
        self.fields, self.exercises, self.own = fields, exercises, own

    def field(self, name: str, kind: type[Value]) -> Value:
        if not isinstance(value := self.fields.get(name), kind):
            raise InvalidInput(f"the request needs {name}, of type {kind.__name__}")
        return value

    def numbers(self, name: str, amount: int) -> list[float]:
        values = self.field(name, list)
        if len(values) != amount or not all(map(_is_a_coordinate, values)):
            raise InvalidInput(f"{name} must be {amount} numbers that can be drawn")
        return [*map(float, values)]

    def expression(self) -> Expression:
        text = self.field("cls", str)
        expression = self.own if self.own and text == self.own.name else _expression(text)
        if expression.has_names:
            raise InvalidInput(f"the points of {expression.name} are names, which cannot be moved")
        return expression

    def problem(self) -> tuple[ConceptClass, Points]:
        """The points are text, or rows of text."""
        given = self.fields.get("points")
        if not isinstance(given, str):
            _limits.within(
                len(given := self.field("points", list)), _limits.ANSWER_POINTS, "points"
            )
            if not all(isinstance(row, list) for row in given):
                raise InvalidInput("each point must be a list of coordinates")
        cls, points = read_problem(self.expression(), given, NO_FILES)
        _limits.within(len(points), _limits.ANSWER_POINTS, "points")
        return cls, points

    def labels(self, size: int) -> list[bool]:
        return read_labels(self.field("labels", str), size)

    def window(self, dim: int) -> Window | None:
        if self.fields.get("window") is None:
            return None
        left, bottom, right, top = self.numbers("window", 4)
        if not min(right - left, top - bottom) > 1 / FARTHEST:
            raise InvalidInput("the window is empty")
        return Window(dim, (left, bottom), (right, top))


def _is_a_coordinate(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 100 * FARTHEST and isfinite(value)
