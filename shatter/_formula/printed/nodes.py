"""Small steps on syntax trees whose constants are not yet worked out."""

from collections.abc import Callable, Iterable, Iterator

from shatter._formula.syntax import Node, of_kind, visit

Truth = Node | bool  # a condition, which may have turned out to be constant


def number(value: int, column: int) -> Node:
    size = Node("number", column, str(abs(value)))
    return size if value >= 0 else negative(size)


def negative(node: Node) -> Node:
    return node.parts[0] if node.kind == "minus" else Node("minus", node.column, parts=(node,))


def call(name: str, *arguments: Node) -> Node:
    return Node("call", arguments[0].column, name, arguments)


def chain(kind: str, mark: str, parts: Iterable[Node]) -> Node:
    """A part of the same kind is merged in where that changes nothing."""
    first, *others = parts
    if not others:
        return first
    flat, marks = [first], list[str]()
    if first.kind == kind and kind not in ("power", "compare"):
        flat, marks = [*first.parts], [*first.marks]
    for part in others:
        visit()
        is_merged = part.kind == kind and mark in ("+", "*", "and", "or")
        flat += part.parts if is_merged else [part]
        marks += [mark, *(part.marks if is_merged else ())]
    return Node(kind, first.column, "", tuple(flat), tuple(marks))


def total(terms: Iterable[Node]) -> Node:
    """a + -b is written a - b."""
    first, *others = terms
    for term in others:
        is_negative = term.kind == "minus"
        first = chain("sum", "+-"[is_negative], [first, negative(term) if is_negative else term])
    return first


def times(*factors: Node) -> Node:
    return chain("product", "*", [node for node in factors if node.text != "1"] or factors[:1])


def power(base: Node, exponent: int) -> Node:
    return base if exponent == 1 else chain("power", "^", [base, number(exponent, base.column)])


def compared(left: Node, mark: str, right: Node) -> Node:
    return chain("compare", mark, [left, right])


def joined(word: str, parts: Iterable[Truth]) -> Truth:
    """By "and" or by "or"."""
    decisive, kept = word == "or", []
    for part in parts:
        if part is decisive:
            return decisive
        kept += [part] if isinstance(part, Node) else []
    return chain(word, word, kept) if kept else not decisive


def as_node(truth: Truth, column: int) -> Node:
    if isinstance(truth, Node):
        return truth
    return compared(number(0, column), "<=" if truth else "<", number(0, column))


def names(*nodes: Node) -> list[str]:
    return [node.text for node in of_kind(nodes, "name")]


def calls(node: Node, *functions: str) -> Iterator[Node]:
    """Those that are no constants."""
    return (found for found in of_kind([node], "call") if found.text in functions and names(found))


def with_parts(node: Node, change: Callable[[Node], Node]) -> Node:
    visit()
    return node._replace(parts=tuple(map(change, node.parts)))


def renamed(node: Node, change: Callable[[Node], Node]) -> Node:
    return change(node) if node.kind == "name" else with_parts(node, lambda p: renamed(p, change))


def replaced(node: Node, old: Node, new: Node) -> Node:
    return new if node == old else with_parts(node, lambda part: replaced(part, old, new))


def conjuncts(node: Node) -> Iterator[Node]:
    for part in node.parts if node.kind == "and" else ():
        yield from conjuncts(part)
    if node.kind != "and":
        yield node
