"""From a tree to a recipe for the search. Parts that share no parameter are listed apart."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial, reduce

from shatter._exact.numbers import Q, nearly
from shatter._formula.conditions import (
    TRUE,
    Atom,
    Condition,
    Junction,
    atoms,
    closed_atoms,
    coefficients,
    conjuncts,
)
from shatter._formula.polynomials import Monomial, Polynomial
from shatter._formula.trees import (
    Choice,
    Formula,
    Image,
    Join,
    Modulo,
    Outside,
    Space,
    Tree,
    distinct,
)
from shatter._search.recipes import (
    ALWAYS,
    GREATER,
    LESSER,
    MODULO_ONE,
    ZEROS,
    Gate,
    Inequality,
    NoRecipe,
    Recipe,
)

Axes = Sequence[int]  # the column of each coordinate

MOST_TERMS = 2_000  # beyond this, a kernel would be no use
WIDEST = 500  # bits in a coefficient, which must fit a float


def family_of(recipe: Recipe, tree: Tree, axes: Axes) -> int:
    """Add the tree's labelings to the recipe. Raises NoRecipe if there is no way."""
    match tree:
        case Formula() if tree.is_complete and not (tree.margin or tree.integers):
            return _formula(recipe, tree, axes)
        case Outside(inner):
            return recipe.complements(family_of(recipe, inner, axes))
        case Choice(options):
            return recipe.one_of([family_of(recipe, option, axes) for option in options])
        case Join(parts, label):
            families = {id(part): family_of(recipe, part, axes) for part in distinct(parts)}
            return recipe.joined([families[id(part)] for part in parts], label)
        case Image(features, inner):
            wider = _extended(recipe, features.space, axes)
            outputs = [_column_of(recipe, output, wider) for output in features.outputs]
            return family_of(recipe, inner, outputs)
        case Modulo(axis, inner):
            return family_of(recipe, inner, [recipe.column(MODULO_ONE, axes[axis], ZEROS)])
    raise NoRecipe


def _extended(recipe: Recipe, space: Space, axes: Axes) -> Axes:
    """The coordinates, and then the features."""
    columns = [*axes[: space.dim]]
    for greatest, parts in space.features:
        extreme = partial(recipe.column, GREATER if greatest else LESSER)
        columns.append(reduce(extreme, [_column_of(recipe, part, columns) for part in parts]))
    return columns


def _column_of(recipe: Recipe, polynomial: Polynomial, axes: Axes) -> int:
    """The values of a polynomial that has no parameters."""
    return _column(recipe, {x: c for (_, x), c in polynomial.items()}, axes)


def _column(recipe: Recipe, terms: dict[Monomial, Q], axes: Axes) -> int:
    if len(recipe.columns) > MOST_TERMS or any(c.height_bits() > WIDEST for c in terms.values()):
        raise NoRecipe
    rounded = {x: float(nearly(c, 30)) for x, c in terms.items()}
    return recipe.polynomial([(c, [axes[j] for j in x]) for x, c in rounded.items()])


def _formula(recipe: Recipe, formula: Formula, axes: Axes) -> int:
    if sum(len(atom.polynomial) for atom in atoms(formula.member)) > MOST_TERMS:
        raise NoRecipe
    everything = [*atoms(formula.member), *atoms(formula.where)]
    member = _absorbed(formula.member, everything)
    is_plain = everything and formula._replace(member=member).is_linear()
    if not is_plain or _has_equation(everything):
        raise NoRecipe
    sides = conjuncts(formula.where)
    return _family(recipe, member, sides, _extended(recipe, formula.space, axes))


def _has_equation(everything: list[Atom]) -> bool:
    """The kernel visits open sets of parameters, in which no equation holds."""
    closed = [atom.polynomial for atom in closed_atoms(Junction(True, tuple(everything)))]
    return any({key: -c for key, c in f.items()} in closed for f in closed)


def _absorbed(condition: Condition, everything: list[Atom]) -> Condition:
    """A parameter that occurs once, and beside no coordinate, can stand for all such terms of its
    inequality. So (x - a)^2 <= r becomes linear. If it occurs as r^2, this may add concepts.
    """
    if isinstance(condition, Junction):
        return Junction(condition.all, tuple(_absorbed(p, everything) for p in condition.parts))
    terms = condition.polynomial
    if any(len(p) > 1 for p, _ in terms):
        for p in (p for p, x in terms if len(set(p)) == 1 and not x):
            if sum(p[0] in q for atom in everything for q, _ in atom.polynomial) == 1:
                kept = {key: c for key, c in terms.items() if key[1]}
                return condition._replace(polynomial={**kept, (p[:1], ()): terms[p, ()]})
    return condition


def _parameters(conditions: Iterable[Condition]) -> set[int]:
    return {n for c in conditions for atom in atoms(c) for p, _ in atom.polynomial for n in p}


def _groups(conditions: Sequence[Condition]) -> list[list[int]]:
    """The places of the conditions, in groups that have no parameter in common."""
    groups: list[tuple[set[int], list[int]]] = []  # parameters, and the conditions that use them
    for n, condition in enumerate(conditions):
        names, places = _parameters([condition]), [n]
        for linked in [group for group in groups if group[0] & names]:
            groups.remove(linked)
            names, places = names | linked[0], places + linked[1]
        groups.append((names, places))
    return [sorted(places) for _, places in groups]


def _family(recipe: Recipe, member: Condition, sides: Sequence[Condition], axes: Axes) -> int:
    """Each group of parts, with its own side conditions, is a family of its own."""
    if isinstance(member, Atom):
        return _block(recipe, member, sides, axes)
    conditions, size, families = [*member.parts, *sides], len(member.parts), []
    for places in _groups(conditions):
        parts = [conditions[n] for n in places if n < size]
        own = [conditions[n] for n in places if n >= size]
        if len(parts) == 1:
            families.append(_family(recipe, parts[0], own, axes))
        elif parts:
            linked = Junction(member.all, tuple(parts))
            turning = None if own else _turning(recipe, linked, axes)
            families.append(_block(recipe, linked, own, axes) if turning is None else turning)
    return recipe.joined(families, not member.all)


def _turning(recipe: Recipe, member: Junction, axes: Axes) -> int | None:
    """For inequalities that share one parameter, and each have one more as a threshold."""
    uses = Counter(n for part in member.parts for n in _parameters([part]))
    shared, sign = uses.most_common(1)[0][0], 1 if member.all else -1
    polynomials = []
    for part in member.parts:
        if not isinstance(part, Atom) or len(own := _parameters([part]) - {shared}) != 1:
            return None
        terms, threshold = coefficients(part), own.pop()
        if uses[threshold] > 1 or terms[(threshold,)].keys() != {()}:
            return None
        pair = terms.get((), {}), terms.get((shared,), {})
        polynomials.append([{x: sign * c for x, c in f.items()} for f in pair])
    family = recipe.turning([tuple(_column(recipe, f, axes) for f in pair) for pair in polynomials])
    return family if member.all else recipe.complements(family)


def _block(recipe: Recipe, member: Condition, sides: Sequence[Condition], axes: Axes) -> int:
    """Where only the ratios of the parameters matter, the first may as well be 1 or -1, which
    saves a dimension. That leaves the one concept whose parameters are all 0.
    """
    where = Junction(True, tuple(sides))
    found = [*atoms(member), *atoms(where)]
    names, gates = sorted(_parameters(found)), _gates(member, where)

    def cells(free: Sequence[int], fixed: Monomial = (), value: int = 1) -> int:
        inequalities = []
        for atom in found:
            terms = coefficients(atom)
            offset = {x: value * c for x, c in terms.get(fixed, {}).items()}
            polynomials = [offset, *(terms.get((n,), {}) for n in free)]
            columns = tuple(_column(recipe, polynomial, axes) for polynomial in polynomials)
            varies = any(x for _, x in atom.polynomial)
            inequalities.append(Inequality(atom.strict, varies, columns))
        return recipe.cells(inequalities, gates)

    is_homogeneous = all(p for atom in found for p, _ in atom.polynomial)
    if not (names and is_homogeneous):
        return cells(names)
    first, rest = (names[0],), names[1:]
    half = cells(rest, first)
    if not gates and any(f.keys() == {()} for f in coefficients(found[0]).values()):
        return recipe.one_of([half, recipe.complements(half)])  # no point need lie on the boundary
    return recipe.one_of([half, cells(rest, first, -1), cells([])])


def _gates(member: Condition, where: Junction) -> list[Gate]:
    if isinstance(member, Atom) and where == TRUE:
        return []
    size = len([*atoms(member), *atoms(where)])
    gates: list[Gate] = []
    inputs = iter(range(size))

    def gate(both: bool, left: int, right: int) -> int:
        gates.append(Gate(both, left, right))
        return size + len(gates) - 1

    def wire(condition: Condition) -> int:
        if isinstance(condition, Atom):
            return next(inputs)
        return reduce(partial(gate, condition.all), [*map(wire, condition.parts)])

    label = wire(member)
    side = wire(where) if where.parts else ALWAYS
    return [*gates, Gate(True, side, side), Gate(True, label, label)]
