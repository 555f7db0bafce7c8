"""Makes definitions from formulas and from other definitions."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from ._ballots import Ballot, Voted, at_least
from ._core.branches import MAX_PARAMETERS, Branch, Definition, Joined, Linear, Mapped
from ._core.budget import OBJECT, spend
from ._core.syntax import Rejected, TooLarge, require
from ._core.trees import TRUE, Formula, Point, atoms, negate
from ._expressions import Numbers, Polynomial, Reader, evaluated
from ._rules.integers import Integral
from ._rules.quadratic import Margin


def fits(parameters: int) -> int:
    """Also pays for a definition that has a few inequalities for each."""
    if parameters > MAX_PARAMETERS:
        raise TooLarge(f"the class has more than {MAX_PARAMETERS} parameters")
    spend(2 * OBJECT * parameters)
    return parameters


def written(dim: int, text: str, where: str | None, numbers: Numbers) -> Definition:
    """`where` may start with some parameters that are integers: n in Z and ..."""
    reader, integers = Reader(numbers, dim), []
    while where is not None and (declared := re.match(r"(\w+) in Z( and |$)", where)):
        spend(len(where))
        integers.append(declared[1])
        where = where[declared.end() :] if declared[2] else None
    member = reader.whole(text, reader.condition)
    side = TRUE if where is None else reader.whole(where, reader.condition)
    if not (isinstance(member, Formula) and isinstance(side, Formula)):
        raise Rejected("a comparison is missing")
    axes = [monomial for atom in atoms(side) for _, _, monomial in atom.terms]
    require(not any(axes), "the side condition has a coordinate")
    parameters, products = fits(len(reader.names)), tuple(reader.products.items())
    branch = Linear(parameters, member, negate(member), side, products)
    if integers:
        require(reader.names.keys() >= {*integers}, "an integer is no parameter")
        numbered = tuple(reader.names[name] for name in integers)
        branch = Integral(parameters, member, negate(member), side, products, numbered)
    plain = Definition(dim + len(reader.features), (branch,))
    if not reader.features:
        return plain
    return lifted(plain, reader, [{((), (axis,)): 1} for axis in range(plain.dim)])


@lru_cache(maxsize=64)
def formula(dim: int, text: str, where: str | None = None) -> Definition:
    return written(dim, text, where, Numbers())


def constants(dim: int) -> Definition:
    """No point, and every point."""
    return Definition(dim, (Linear(0, negate(TRUE), TRUE), Linear(0, TRUE, negate(TRUE))))


def combined(name: str, parts: tuple[Definition, ...]) -> Definition:
    """complement, either_sign, one_of, union, intersection, majority or xor."""
    first = parts[0]
    require(len(parts) == 1 or name not in ("complement", "either_sign"), f"{name} takes one class")
    require(all(part.dim == first.dim for part in parts), "the classes do not give one dimension")
    if name == first.made_by == "either_sign":
        return first
    branches: tuple[Branch, ...]
    if name in ("union", "intersection"):
        branches = (Joined(parts, name == "union"),)
    elif name == "majority":
        branches = (Voted(parts, at_least(len(parts) // 2 + 1, [1] * len(parts))),)
    elif name == "xor":
        odd = frozenset(range(1, len(parts) + 1, 2))
        branches = (Voted(parts, Ballot((1,) * len(parts), odd)),)
    else:
        spend(2 * OBJECT * sum(len(part.branches) for part in parts))
        branches = tuple(branch for part in parts for branch in part.branches)
    if name in ("complement", "either_sign"):
        complements = tuple(branch.complement() for branch in branches)
        branches = branches + complements if name == "either_sign" else complements
    distinct = {id(part): part for part in parts}.values()

    def domain(point: Point) -> bool:
        spend(4 * len(distinct))
        return all(part.domain(point) for part in distinct)

    cls = Definition(first.dim, branches, domain)
    return _made_of(replace(cls, named=all(part.named for part in parts)), name, parts)


def lifted(inner: Definition, reader: Reader, outputs: Sequence[Polynomial]) -> Definition:
    """`outputs` have no parameters, and were read by `reader`."""

    def image(point: Point) -> Point:
        x = reader.extended(point)
        return Point.at([evaluated(output, x) for output in outputs])

    functions = [{axes: c for (_, axes), c in output.items()} for output in outputs]
    return mapped(reader.dim, Mapped(inner, image, functions, [*reader.features]))


def mapped(dim: int, branch: Mapped) -> Definition:
    cls = Definition(dim, (branch,), lambda point: branch.inner.domain(branch.image(point)))
    return _made_of(cls, "lifted", (branch.inner,))


def _made_of(cls: Definition, name: str, parts: tuple[Definition, ...]) -> Definition:
    spend(5 * OBJECT)
    margins = any(isinstance(part.branches[0], Margin) for part in parts)
    require(not margins, "a combinator takes sets of concepts, not a margin")
    sample_only = any(part.sample_only for part in parts)
    return replace(cls, sample_only=sample_only, made_by=name, parts=parts)
