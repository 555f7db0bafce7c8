"""From the text of a formula to the plain formula that it means in some dimension."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from shatter._errors import located, quoted
from shatter._formula.constants import FUNCTIONS
from shatter._formula.expansion import Source, checked_formula, parse_features, where_text
from shatter._formula.expressions import expect, worked_out, written
from shatter._formula.periodic import PERIODIC, with_numbers
from shatter._formula.printed import members
from shatter._formula.printed.clearing import SIGN, Clearing, classifier
from shatter._formula.printed.nodes import calls, compared, names, renamed
from shatter._formula.printed.parser import parse_printed
from shatter._formula.printed.spellings import is_latex
from shatter._formula.printed.vectors import Vectors, needs_a_dimension
from shatter._formula.roles import axis_of, check_sides, least_dimension
from shatter._formula.syntax import Node, counting_steps, fault, of_kind
from shatter._runtime.warnings import gathered, warn

BOLD = r"\\(mathbf|boldsymbol|bm|vec)\b"
PRINTED_FEATURES = r"\|\||[‖\\⟨]|\b(sum|norm|dot)"


class Printed(NamedTuple):
    """A formula that may still be waiting for its dimension."""

    text: str
    where: str | None
    of_subgraphs: bool  # is the text a function, whose value the last coordinate must not exceed?

    def least(self) -> int | None:
        """The dimension that it has by itself, if any. Refuses what no dimension can mend."""
        with gathered():  # warnings are for when it is built
            member, sides = self._parsed()
        named = 1 + max(axis_of(name) or 0 for name in ["x", *names(member)])
        is_open = needs_a_dimension([member, *sides]) or re.search(BOLD, self.text)
        if is_open or any(of_kind([member, *sides], "tuple")):
            return None
        with gathered():
            return self.source(named + self.of_subgraphs).least

    def _parsed(self) -> tuple[Node, list[Node]]:
        with located("formula"):
            member, *others = parse_printed(self.text)
            if others:
                advice = "not by a comma; those on the parameters alone go in where="
                raise fault(others[0].column, f"join conditions by and or or, {advice}")
            _check_letters(member, is_latex(self.text))
        with located("where"):
            return member, [] if self.where is None else members.shared(parse_printed(self.where))

    def source(self, dim: int) -> Source:
        with counting_steps():
            return self._written_out(dim)

    def _written_out(self, dim: int) -> Source:
        member, sides = self._parsed()
        with located("formula"):
            if dim <= self.of_subgraphs:
                raise _no_room_for_the_value()
            vectors = Vectors([member, *sides], dim - self.of_subgraphs)
            member = members.without_members(vectors.scalar(member))
            _warn_of_one_coordinate(member, vectors.dim)
            member = _below(member, dim) if self.of_subgraphs else classifier(member)
        is_periodic = any(found for node in (member, *sides) for found in calls(node, *PERIODIC))
        with located("where"):
            integers, sides = members.split_off_integers([*map(vectors.side, sides)])
            sides = [*map(members.without_members, sides)]
            sides = [*map((clearing := Clearing(only_signs=is_periodic)).condition, sides)]
            clearing.assume(sides)
        with located("formula"):
            member = clearing.condition(member)
        if is_periodic:
            return _periodic(member, sides, integers)
        return checked_formula(member, [*sides, *clearing.needed.values()], integers)


def _periodic(member: Node, sides: list[Node], integers: list[Node]) -> Source:
    """Its divisions stay as they are."""
    with located("formula"):
        dim = least_dimension([member])
        if all(axis_of(name) is None for name in names(member)):
            raise fault(1, "there is no coordinate; those are x, y, z or x1, x2, ...")
        checked = expect(with_numbers(member), True)
    with located("where"):
        for node in integers:
            raise fault(
                node.column, f"beside sin, floor or mod, write floor({node.text}) for an integer"
            )
        least_dimension(sides)
        check_sides(sides, {*names(member)})
        sides = [expect(with_numbers(side), True) for side in sides]
    return Source(written(checked), where_text(sides, []), dim, (checked, *sides))


def _check_letters(member: Node, is_typeset: bool) -> None:
    if member.marks == ("==",) and member.parts[0].text == "y" and member.parts[1].text in SIGN:
        raise fault(member.column, "y is the second coordinate, and no label; write just sign(...)")
    for node in of_kind([member], "name") if is_typeset else ():
        if re.match("[A-Za-z]{2}", node.text) and node.text not in ("inf", *FUNCTIONS):
            advice = "put a space between factors, and name a parameter by one letter"
            raise fault(node.column, f"in LaTeX, {quoted(node.text)} may be a product; {advice}")


def _warn_of_one_coordinate(member: Node, dim: int) -> None:
    """w*x and |x - c| are about the first coordinate, where a textbook means the whole point."""
    if dim == 1 or {name for name in names(member) if axis_of(name) is not None} != {"x"}:
        return
    sizes = [n for n in (*calls(member, "abs"), *of_kind([member], "power")) if "x" in names(n)]
    products = [node for node in of_kind([member], "product") if {"x"} < {*names(node)}]
    if sizes or products:
        spelling = "||x - c||" if sizes else "w.x"
        advice = f"for the whole point write {spelling}, and for the first coordinate write x1"
        warn(f"formula: x is just the first of {dim} coordinates here; {advice}")


def _no_room_for_the_value() -> Exception:
    return fault(1, "the points need one more coordinate than the function, for its value")


def _below(function: Node, dim: int) -> Node:
    """The last coordinate is at most the function of the others."""
    used = [name for name in names(function) if axis_of(name) is not None]
    if least_dimension([function]) >= dim:
        raise _no_room_for_the_value()
    if dim <= 3 and all(len(name) == 1 for name in used):
        return compared(Node("name", 1, "xyz"[dim - 1]), "<=", function)

    def numbered(node: Node) -> Node:
        return node if (axis := axis_of(node.text)) is None else node._replace(text=f"x{axis + 1}")

    return compared(Node("name", 1, f"x{dim}"), "<=", renamed(function, numbered))


def printed_features(text: str, dim: int) -> Source:
    """They may have norms and sums, if no root is left."""
    if not re.search(PRINTED_FEATURES, text):
        return parse_features(text)
    with located("features"), counting_steps():
        nodes: Sequence[Node] = parse_printed(text)
        nodes = nodes[0].parts if len(nodes) == 1 and nodes[0].kind == "tuple" else nodes
        plain = map(Clearing().with_roots_squared, map(Vectors(nodes, dim).scalar, nodes))
        text = ", ".join(written(worked_out(node)) for node in plain)
    return parse_features(text)
