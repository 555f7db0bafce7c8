"""Dot products, norms and sums over an index, written out for one dimension.

A name is a vector if it stands where only a vector can. The parts of w are w1, w2, ..., and the
vector x is the whole point.
"""

import re
from collections.abc import Sequence
from functools import reduce

from shatter import _limits
from shatter._errors import InvalidInput
from shatter._formula.printed.nodes import (
    call,
    chain,
    names,
    negative,
    number,
    power,
    renamed,
    times,
    total,
    with_parts,
)
from shatter._formula.roles import axis_of, check_name
from shatter._formula.syntax import Node, at, fault, of_kind, visit

DIMENSION = ("d", "n", "D", "N")  # as the last value of an index
LONGEST_SUM = 2_000  # terms, of all sums together


def needs_a_dimension(nodes: Sequence[Node]) -> bool:
    """A norm needs none, since it is an absolute value on the line."""
    has_dot = any("." in node.marks for node in of_kind(nodes, "product"))
    is_open = (node.parts[3:] and not names(node.parts[3]) for node in of_kind(nodes, "series"))
    has_dot |= any(node.parts[1].kind in ("power", "cartesian") for node in of_kind(nodes, "in"))
    return (
        has_dot or not all(is_open) or any(n.text in ("dot", "∀") for n in of_kind(nodes, "call"))
    )


def _is_expanded(node: Node) -> bool:
    """Will it be a sum that nobody put in brackets?"""
    return (
        node.kind == "series"
        or node.text in ("dot", "norm")
        or "." in node.marks
        or "·" in node.marks
    )


def _part(name: str, index: object) -> str:
    return f"{name}_{index}" if name[-1].isdigit() else f"{name}{index}"


class Vectors:
    def __init__(self, nodes: Sequence[Node], dim: int) -> None:
        self.dim, self.terms = dim, 0
        self.vectors: set[str] = set()
        self.indexed: set[str] = set()  # names that a sum has given a number
        self.has_other_axes = any(axis_of(name) is not None for name in {*names(*nodes)} - {"x"})
        self.is_sure, known = False, None
        while known != self.vectors:  # each round may show more names to be vectors
            known = {*self.vectors}
            for node in nodes:
                self.scalar(node)
            self.terms = 0
        self.is_sure = True

    def scalar(self, node: Node) -> Node:
        """The same quantity or condition, with no vector and no sum left."""
        kind, column, text, parts = node[:4]
        if kind == "name":
            return self._name(node)
        if kind == "tuple":
            raise fault(column, "a vector needs a dot product, as in (1, 2).x, or a norm")
        if kind == "series":
            return self.scalar(total(self._terms(node)))
        if kind == "call" and text == "∀":
            return self.scalar(chain("and", "and", self._terms(node)))
        if kind == "product":
            node = self._dotted(node)
            return with_parts(node, self.scalar) if node.kind == kind else self.scalar(node)
        if kind == "sum" and any(map(_is_expanded, parts)):
            terms = map(self.scalar, parts)
            return total(
                negative(u) if mark == "-" else u for mark, u in zip(["+", *node.marks], terms)
            )
        if kind == "in":
            return self._member(node)
        if kind == "call" and text == "dot":
            if len(parts) != 2:
                raise fault(column, "a dot product is of two vectors, as in <w, x>")
            return total(map(times, *map(self.vector, parts)))
        if kind == "call" and text == "norm":
            return self._norm(*parts)
        return with_parts(node, self.scalar)

    def side(self, node: Node) -> Node:
        """A side condition on w_i is on every part of w."""
        bound = (part for one in of_kind([node], "series", "call") for part in names(one))
        free = {name for name in {*names(node)} - {*bound} if _the_index(Node("name", 1, name))}
        if any(name.partition("_")[0] in self.vectors | self.indexed for name in free):
            node = call("∀", node)
        return self.scalar(node)

    def _name(self, node: Node) -> Node:
        name = node.text
        if self.is_sure and name in self.vectors:
            what = "the whole point" if name == "x" else "a vector"
            advice = f"{name}.{'w' if name == 'x' else 'x'}, ||{name}|| or {_part(name, 1)}"
            raise fault(node.column, f"{name} is {what} here, and no number; write {advice}")
        if self.is_sure and name in ("y", "z") and "x" in self.vectors:
            advice = "write x1, x2, ... for its coordinates, or |x| for the size of just the first"
            raise fault(node.column, f"x is the whole point here, so {name} is unclear; {advice}")
        base, _, index = name.rpartition("_")
        is_a_part = index.isdecimal() and base in self.vectors | self.indexed
        return node._replace(text=_part(base, index)) if is_a_part else node

    def _is_vector(self, node: Node) -> bool:
        visit()
        if node.kind == "name":
            return node.text in self.vectors or (node.text == "x" and self.dim > 1)
        if node.kind == "product":
            node = self._dotted(node)
        is_linear = node.kind in ("sum", "minus", "product")
        return node.kind == "tuple" or (is_linear and any(map(self._is_vector, node.parts)))

    def _dotted(self, node: Node) -> Node:
        """With a call for each dot product. u·v is one if it cannot be a product of numbers."""
        parts, marks = [node.parts[0]], list[str]()
        for mark, part in zip(node.marks, node.parts[1:]):
            if mark == "." or (mark == "·" and self._is_dot_product(parts[-1], part)):
                parts[-1] = call("dot", parts[-1], part)
            else:
                parts, marks = [*parts, part], [*marks, mark.replace("·", "*")]
        return node._replace(parts=(*parts,), marks=(*marks,)) if marks else parts[0]

    def _is_dot_product(self, *pair: Node) -> bool:
        are_vectors = [*map(self._is_vector, pair)]
        if all(are_vectors) and "x" not in names(*pair):
            return True
        is_whole = "x" in self.vectors or not self.has_other_axes
        return is_whole and any(are_vectors) and all(map(names, pair))

    def vector(self, node: Node) -> list[Node]:
        visit(self.dim)
        kind, column, text, parts = node[:4]
        if kind == "name":
            check_name(node)
            if text != "x" and axis_of(text) is not None:
                raise fault(
                    column, f"{text} is a coordinate; call a vector w or c, and the point x"
                )
            self.vectors.add(text)
            return [node._replace(text=_part(text, j + 1)) for j in range(self.dim)]
        if kind == "tuple" and len(parts) == self.dim:
            return [*map(self.scalar, parts)]
        if kind == "minus":
            return [*map(negative, self.vector(parts[0]))]
        if kind == "sum":
            return [node._replace(parts=row) for row in zip(*map(self.vector, parts))]
        if kind == "product" and (scaled := self._scaled(self._dotted(node))):
            return scaled
        raise fault(column, f"expected a vector of {self.dim} numbers, like x - c or 2*w")

    def _scaled(self, node: Node) -> list[Node] | None:
        """One factor is the vector."""
        if node.kind != "product":
            return None
        factors = [n for n, mark in enumerate(["*", *node.marks]) if mark == "*"]
        found = [n for n in factors if self._is_vector(node.parts[n])]
        found = found or [n for n in factors if names(node.parts[n])]
        if len(found) != 1:
            return None
        each = [
            self.vector(part) if n in found else [self.scalar(part)] * self.dim
            for n, part in enumerate(node.parts)
        ]
        return [node._replace(parts=row) for row in zip(*each)]

    def _norm(self, node: Node, *kind: Node) -> Node:
        p = " ".join(part.text for part in kind) or "2"
        if p not in ("1", "2", "inf", "infinity"):
            raise fault(node.column, "the norms are ||u||, ||u||_1 and ||u||_inf")
        if not self._is_vector(node):
            return call("abs", self.scalar(node))
        parts = self.vector(node)
        sizes = [call("abs", part) for part in parts]
        if p == "1" or not parts[1:]:
            return total(sizes)
        return call("sqrt", total(power(u, 2) for u in parts)) if p == "2" else call("max", *sizes)

    def _member(self, node: Node) -> Node:
        """A vector lies in a power of a set if each of its parts lies in the set."""
        member, collection = node.parts
        if collection.kind == "cartesian":
            if len(parts := self.vector(member)) != len(collection.parts):
                raise fault(collection.column, f"a vector has {self.dim} parts here")
            pairs = zip(parts, map(self.scalar, collection.parts))
            return chain("and", "and", (node._replace(parts=pair) for pair in pairs))
        if collection.kind != "power":
            return with_parts(node, self.scalar)
        base, exponent = collection.parts
        if exponent.text not in (*DIMENSION, str(self.dim)):
            raise fault(exponent.column, f"a vector has {self.dim} parts here")
        each = [node._replace(parts=(part, self.scalar(base))) for part in self.vector(member)]
        return chain("and", "and", each)

    def _terms(self, node: Node) -> list[Node]:
        term, *heading = node.parts
        index = heading[0].text if heading else _the_index(term)
        with at(node.column):
            if len(heading) not in (0, 1, 3) or not re.fullmatch("[a-w]", index):
                raise InvalidInput("write a sum like sum_i w_i*x_i or sum_{i=1}^{3} a_i*x^i")
            if not any(index in _indices(name) or name == index for name in names(term)):
                raise InvalidInput(f"the term has no {index}; write it like w_{index}*x_{index}")
            runs_over_axes = f"x_{index}" in names(term) or any(
                name.removesuffix(f"_{index}") in self.vectors | self.indexed
                for name in names(term)
            )
            limits = [limit.text for limit in heading[1:]] or ["1", "d"]
            limits[1] = str(self.dim) if limits[1] in DIMENSION and runs_over_axes else limits[1]
            if not all(re.fullmatch("[0-9]{1,9}", limit) for limit in limits):
                raise InvalidInput("this sum needs whole numbers as limits, as in sum_{i=0}^{3}")
            if not (values := range(int(limits[0]), int(limits[1]) + 1)):
                raise InvalidInput("this sum has no terms")
            self.terms += len(values)
            _limits.within(self.terms, LONGEST_SUM, "terms in sums")
        return [self._at(term, index, n) for n in values]

    def _at(self, term: Node, index: str, value: int) -> Node:
        """w_i becomes w1. w_ij becomes w_1_j or w_i_2, and in the end w1_2."""

        def numbered(node: Node) -> Node:
            if node.text == index:
                return number(value, node.column)
            if index not in (indices := _indices(node.text)):
                return node
            filled = [str(value) if i == index else i for i in indices]
            self.indexed.add(base := node.text.partition("_")[0])
            is_done = all(map(str.isdecimal, filled))
            return node._replace(text=reduce(_part if is_done else "{}_{}".format, filled, base))

        return renamed(term, numbered)


def _indices(name: str) -> list[str]:
    """
    >>> _indices("w_ij"), _indices("w_12_j"), _indices("a_max")
    (['i', 'j'], ['12', 'j'], [])
    """
    pieces = name.split("_")[1:]
    is_indexed = all(re.fullmatch("[a-z]{1,2}|[0-9]+", piece) for piece in pieces)
    return re.findall("[a-z]|[0-9]+", " ".join(pieces)) if is_indexed else []


def _the_index(term: Node) -> str:
    """Of a sum that names none."""
    found = {index for name in names(term) for index in _indices(name) if index.isalpha()}
    return found.pop() if len(found) == 1 else ""
