"""The one syntax tree, and the first step of all reading: matching the brackets.

`grouped` makes a tree of the brackets in a text. A list, such as points or arguments, is one level
of that tree cut into `pieces`. Arithmetic is the same pieces, joined by the rules of grammar.py.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple

from shatter import _limits
from shatter._errors import InvalidInput, LimitExceeded
from shatter._exact.numbers import ZERO
from shatter._runtime.budget import setting

if TYPE_CHECKING:
    from shatter._formula.constants import Constant

CLOSING = {"(": ")", "[": "]", "{": "}", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉", "⟦": "⟧", "": ""}
# Text in quotes has no escapes, so that a Windows path can be typed as it is.
QUOTED = r""""[^"]*"|'[^']*'|[“”„][^“”]*[“”]|[‘’][^‘’]*[‘’]"""


class Node(NamedTuple):
    """A word, a group in brackets, or an operation. grammar.py lists the operations."""

    kind: str
    column: int
    text: str = ""  # a word, the inside of a group, or the name of a function
    parts: tuple["Node", ...] = ()  # the groups within a group, or the operands
    marks: tuple[str, ...] = ()  # a group's two brackets, or the operators between the operands
    value: "Constant" = ZERO  # of a number, once it has been worked out


_steps: ContextVar[list[int] | None] = ContextVar("steps", default=None)


def counting_steps() -> AbstractContextManager[object]:
    """For a block that rewrites a tree. A node may be used in many places, which costs nothing
    until something goes through them all. So each visit to a node is counted.
    """
    return setting(_steps, [0])


def visit(nodes: int = 1) -> None:
    if steps := _steps.get():
        steps[0] += nodes
        _limits.within(steps[0], _limits.FORMULA_STEPS, "steps to write this out")


def of_kind(roots: Iterable[Node], *kinds: str) -> Iterator[Node]:
    """The nodes of these kinds, at any depth, from left to right."""
    ahead = [*roots][::-1]
    while ahead:
        visit()
        if (node := ahead.pop()).kind in kinds:
            yield node
        ahead += node.parts[::-1]


def fault(column: int, message: str) -> InvalidInput:
    return InvalidInput(f"column {column}: {message}")


@contextmanager
def at(column: int) -> Iterator[None]:
    """Give the column to any bad input that has none yet."""
    try:
        yield
    except InvalidInput as error:
        if re.match(r"(\w+: )?column \d", str(error)):
            raise
        raise type(error)(f"column {column}: {error}") from None


def grouped(text: str, brackets: str, column: int = 1, quotes: bool = False) -> Node:
    """The whole text as a group, whose own brackets are "". It starts at `column`.

    Any closing bracket closes a group, as in [1, 3). One too many closes the whole, which ends
    there, and the end of the text closes all. Whoever reads a group must check its two brackets.

    >>> [(group.text, group.marks) for group in grouped("(0, 1] U [2, (3)", "()[]").parts]
    [('0, 1', ('(', ']')), ('2, (3)', ('[', ''))]
    """
    opened: list[tuple[int, list[Node]]] = [(0, [])]  # where each inside starts, and its groups

    def close(end: int) -> Node:
        start, parts = opened.pop()
        marks = text[start - 1 : start], text[end : end + 1]
        group = Node("group", column + start - 1, text[start:end], (*parts,), marks)
        if opened:
            opened[-1][1].append(group)
        return group

    for n, mark in enumerate(re.finditer(f"{QUOTED}|" * quotes + f"[{re.escape(brackets)}]", text)):
        if len(mark[0]) > 1:  # text in quotes is a group with none within it
            opened.append((mark.start() + 1, []))
            close(mark.end() - 1)
        elif mark[0] in CLOSING:
            if len(opened) > _limits.NESTING:
                cause = f"brackets are nested more than {_limits.NESTING} deep"
                raise LimitExceeded(f"column {column + mark.start()}: {cause}")
            _limits.within(n // 2, _limits.COORDINATES + _limits.POINTS, "brackets")
            opened.append((mark.end(), []))
        else:
            group = close(mark.start())
            if not opened:
                return group
    while opened:
        group = close(len(text))
    return group


def outline(group: Node) -> str:
    """The inside of a group, with NULs in place of all that is in brackets within it."""
    kept, end = [], 0
    for part in group.parts:
        start = part.column - group.column
        kept += [group.text[end:start], "\0" * len(part.text)]
        end = start + len(part.text)
    return "".join(kept) + group.text[end:]


def pieces(group: Node, pattern: re.Pattern[str]) -> Iterator[Node]:
    """What the pattern finds in the outline. The alternative that finds a piece names its kind."""
    inner = {part.column: part for part in group.parts}
    for match in pattern.finditer(outline(group)):
        start, end = match.span()
        kind, column = match.lastgroup or "word", group.column + 1 + start
        yield inner[column] if kind == "group" else Node(kind, column, group.text[start:end])


def split(group: Node, separator: str) -> Iterator[Node]:
    """What stands between the separators that are outside all brackets."""
    cuts = [cut.span() for cut in re.finditer(separator, outline(group))]
    start = 0
    for end, following in [*cuts, (len(group.text), 0)]:
        yield Node("word", group.column + 1 + start, group.text[start:end])
        start = following
