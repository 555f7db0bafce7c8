"""Lists the labelings that a recipe gives some points, as bits. Floats make this an estimate."""

from typing import NamedTuple

import numpy as np

from shatter._runtime.arrays import Flags, Floats, Integers
from shatter._runtime.workers import kernel
from shatter._search.recipes import (
    ALWAYS,
    CELLS,
    FIRST_AXIS,
    GREATER,
    LESSER,
    ONE_OF,
    ONES,
    PRODUCT,
    SUM,
    TURNING,
    UNIONS,
    Gate,
    Recipe,
)
from shatter._search.turning_kernel import Words, turning

TINY = 1e-10  # beside rows and columns whose largest entry is 1
U = np.uint64  # an index of this type is not tested for a sign
BASIS, TIGHT = range(2)  # rows of the stack
# The entries of a family. Its parts, planes and gates run up to those of the next row.
KIND, PARAMETERS, PARTS, PLANES, GATES = range(5)
# Those of a hyperplane: its inequality, its point, the labels that it sets, and its first term.
WIRE, STRICT, POINT, BITS, TERMS = range(5)
PAIR_COST = 4  # beside one step of a sum over subsets
MOST_WAYS = 2**32 - 1  # that a word can count


class Tables(NamedTuple):
    """A recipe as arrays, for one number of points, with room to work in."""

    operations: Integers  # for each computed column: the operation, left and right
    factors: Floats
    families: Integers
    parts: Integers
    planes: Integers
    gates: Integers
    columns: Floats
    labelings: Words  # a row for each family
    counts: Integers
    seen: Flags  # for each labeling; all false between families
    sums: Words  # rows with an entry for each labeling
    tableaux: Floats  # the hyperplanes, after each step of an elimination
    stack: Integers
    wires: Integers  # for each inequality and gate, the points where it holds


def tables_for(recipe: Recipe, size: int) -> Tables:
    width = max(family.parameters for family in recipe.families) + 1
    rows = max(family.hyperplanes(size) for family in recipe.families)
    families = []
    planes: list[list[int]] = []
    parts: list[int] = []
    gates: list[Gate] = []
    for family in recipe.families[: recipe.whole + 1]:
        families.append([family.kind, family.parameters, len(parts), len(planes), len(gates)])
        parts += family.parts
        gates += family.gates
        for wire, (strict, varies, terms) in enumerate(family.inequalities):
            places = [(i, 1 << i) for i in range(size)] if varies else [(0, (1 << size) - 1)]
            padding = [0] * (width - len(terms))
            planes += [[wire, strict, point, bits, *terms, *padding] for point, bits in places]
    columns = np.zeros((recipe.axes.stop + len(recipe.columns), size))
    columns[ONES] = 1
    return Tables(
        operations=np.array([column[:3] for column in recipe.columns], np.int64).reshape(-1, 3),
        factors=np.array([column.factor for column in recipe.columns], np.float64),
        families=np.array([*families, [0, 0, len(parts), len(planes), len(gates)]], np.int64),
        parts=np.array(parts, np.int64),
        planes=np.array(planes, np.int64),
        gates=np.array(gates, np.int64).reshape(-1, 3),
        columns=columns,
        labelings=np.empty((len(families), (1 << size) + 1), np.uint32),
        counts=np.zeros(len(families), np.int64),
        seen=np.zeros(1 << size, np.bool_),
        sums=np.zeros((3, 1 << size), np.uint32),
        tableaux=np.zeros((width, width, rows)),
        stack=np.zeros((2, rows + 1), np.int64),
        wires=np.zeros(rows + len(gates) + 1, np.int64),
    )


@kernel
def score(tables: Tables, grid: Floats, unit: float) -> int:
    """The number of labelings of the points grid * unit. They are left in the last family's row."""
    columns, labelings, counts, seen = tables.columns, tables.labelings, tables.counts, tables.seen
    size, dim = grid.shape
    for i in range(size):
        for j in range(dim):
            columns[FIRST_AXIS + j, i] = grid[i, j] * unit
    for n in range(len(tables.factors)):
        operation, factor = tables.operations[n, 0], tables.factors[n]
        for i in range(size):
            a, b = columns[tables.operations[n, 1], i], factor * columns[tables.operations[n, 2], i]
            if operation in (SUM, PRODUCT):
                a = a + b if operation == SUM else a * b
            elif operation in (GREATER, LESSER):
                a = a if (a > b) == (operation == GREATER) else b
            else:
                a -= np.floor(a)
            columns[FIRST_AXIS + dim + n, i] = a
    for n in range(len(counts)):
        kind, count = tables.families[n, KIND], 0
        if kind == CELLS:
            count = _cells(tables, n)
        elif kind == TURNING:
            count = _turning(tables, n)
        elif kind == UNIONS:
            count = _unions(tables, n)
        else:
            flip = 0 if kind == ONE_OF else len(seen) - 1
            for at in range(tables.families[n, PARTS], tables.families[n + 1, PARTS]):
                part = tables.parts[at]
                for k in range(counts[part]):
                    bits = U(labelings[part, U(k)] ^ flip)
                    labelings[n, U(count)] = bits
                    count += not seen[bits]
                    seen[bits] = True
        for k in range(count):
            seen[labelings[n, U(k)]] = False
        counts[n] = count
    return int(counts[-1])


@kernel
def _cells(tables: Tables, n: int) -> int:
    """Each inequality at each point is a hyperplane among the parameters, and these cut out cells.
    Move the walls of a cell slightly inwards, and it has a vertex. So every cell is met by going to
    where the hyperplanes of some basis cross, and stepping to either side of each of them.

    Entry [depth, 1 + j, r] of the tableaux is the coefficient in row r of the value of the basis'
    row j, if j < depth, and else of a parameter that is still free. Entry [depth, 0, r] is its
    constant term.
    """
    t, stack, wires, seen = tables.tableaux, tables.stack, tables.wires, tables.seen
    family, following, out = tables.families[n], tables.families[n + 1], tables.labelings[n]
    planes = tables.planes[family[PLANES] : following[PLANES]]
    gates = tables.gates[family[GATES] : following[GATES]]
    rows, width, everything = len(planes), family[PARAMETERS] + 1, len(seen) - 1
    inputs = planes[rows - 1, WIRE] + 1
    label = inputs + len(gates) - 1  # the last wire
    _fill(t[0], planes, tables.columns, width)
    wires[ALWAYS] = everything
    count, depth, row, rank, first = 0, 0, 0, width - 1, True
    while True:
        while depth < rank and row < rows:  # extend the basis by the next independent row
            if _eliminated(t, depth, row, rows, width):
                stack[BASIS, U(depth)] = row
                depth += 1
            row += 1
        if first:  # a greedy basis is as large as any
            rank, first = depth, False
        if depth == rank:
            tight = 0  # rows through the vertex; the others have one side all around it
            for k in range(inputs):
                wires[U(k)] = 0
            for r in range(rows):
                value = t[U(depth), 0, U(r)]
                wires[U(planes[U(r), WIRE])] |= planes[U(r), BITS] * (value > TINY)
                stack[TIGHT, U(tight)] = r
                tight += abs(value) <= TINY
            for sides in range(1 << rank):
                if tight == rank:  # a Gray code: one side changes
                    if sides:
                        j = 0
                        while not sides >> j & 1:
                            j += 1
                        r = stack[BASIS, U(j)]
                        wires[U(planes[U(r), WIRE])] ^= planes[U(r), BITS]
                else:  # more rows meet here, and take their sides from those of the basis
                    for k in range(tight):
                        r, value = stack[TIGHT, k], 0.0
                        for j in range(rank):
                            value += t[depth, j + 1, r] * (2 * (sides >> j & 1) - 1)
                        wires[planes[r, WIRE]] &= ~planes[r, BITS]
                        if value > (TINY if planes[r, STRICT] else -TINY):
                            wires[planes[r, WIRE]] |= planes[r, BITS]
                for k in range(len(gates)):
                    left, right = wires[gates[k, 1]], wires[gates[k, 2]]
                    wires[U(inputs + k)] = left & right if gates[k, 0] else left | right
                if len(gates) == 0 or wires[U(label - 1)]:  # the side condition holds
                    bits = U(wires[U(label)])
                    out[U(count)] = bits
                    count += not seen[bits]
                    seen[bits] = True
        if depth == 0:
            return count
        # Go back, and replace the last row of the basis by a later one.
        depth -= 1
        row = stack[BASIS, depth] + 1


@kernel
def _eliminated(t: Floats, depth: int, row: int, rows: int, width: int) -> bool:
    """Write the next tableau, in which the value of this row takes the place of the free parameter
    with the largest coefficient there. False if it has none: the row depends on the basis.
    """
    old, new, pivot = U(depth), U(depth + 1), U(depth + 1)
    for j in range(depth + 2, width):
        if abs(t[old, U(j), U(row)]) > abs(t[old, pivot, U(row)]):
            pivot = U(j)
    if not abs(t[old, pivot, U(row)]) > TINY:
        return False
    inverse = 1 / t[old, pivot, U(row)]
    for j in range(width):
        source = pivot if j == new else new if j == pivot else U(j)  # the two trade places
        ratio = 1 - inverse if j == new else t[old, source, U(row)] * inverse
        for r in range(rows):
            t[new, U(j), U(r)] = t[old, source, U(r)] - ratio * t[old, pivot, U(r)]
    return True


@kernel
def _fill(tableau: Floats, planes: Integers, columns: Floats, width: int) -> None:
    """Scaling a row, or a parameter, changes no labeling."""
    for j in range(width):
        top = 1e-300
        for r in range(len(planes)):
            tableau[j, r] = columns[planes[r, TERMS + j], planes[r, POINT]]
            top = max(top, abs(tableau[j, r]))
        for r in range(len(planes)):
            tableau[j, r] /= top
    for r in range(len(planes)):
        top = 1e-300
        for j in range(width):
            top = max(top, abs(tableau[j, r]))
        for j in range(width):
            tableau[j, r] /= top


@kernel
def _turning(tables: Tables, n: int) -> int:
    """Scaling all the constant terms, or all the coefficients of t, changes no labeling."""
    planes = tables.planes[tables.families[n, PLANES] : tables.families[n + 1, PLANES]]
    terms = np.empty((2, planes[-1, WIRE] + 1, tables.columns.shape[1]))
    for j in range(2):
        top = 1e-300
        for r in range(len(planes)):
            top = max(top, abs(tables.columns[planes[r, TERMS + j], planes[r, POINT]]))
        for r in range(len(planes)):
            value = tables.columns[planes[r, TERMS + j], planes[r, POINT]]
            terms[j, planes[r, WIRE], planes[r, POINT]] = value / top
    return turning(terms[0], terms[1], tables.labelings[n], tables.seen, tables.sums)


@kernel
def _unions(tables: Tables, n: int) -> int:
    """Short lists are joined pair by pair. For the rest, count the members of each part that lie
    within each set. The product counts the choices whose union lies within it, and inclusion and
    exclusion leave those whose union is that set.

    Words wrap around, which leaves that last count right so long as it fits. It is at most `ways`,
    the number of all choices. Past MOST_WAYS, the unions so far are taken as one part; and two
    parts have at most 3^size ways to give a set, which fits up to 20 points.
    """
    labelings, counts, seen = tables.labelings, tables.counts, tables.seen
    out, product, own, spare = labelings[n], tables.sums[0], tables.sums[1], tables.sums[2]
    size = tables.columns.shape[1]
    parts = tables.parts[tables.families[n, PARTS] : tables.families[n + 1, PARTS]]
    so_far, count, at = labelings[parts[0]], counts[parts[0]], 1
    while at < len(parts):
        part = parts[at]
        if count * counts[part] <= size * len(seen) // PAIR_COST:
            for k in range(count):
                spare[k] = so_far[k]
                seen[so_far[k]] = False
            before, count, members = count, 0, labelings[part]
            for k in range(before):
                for other in range(counts[part]):
                    bits = spare[U(k)] | members[U(other)]
                    out[U(count)] = bits
                    count += not seen[bits]
                    seen[bits] = True
            at += 1
        else:
            seen.fill(False)
            _within(so_far, count, own, spare, size)
            for k in range(len(seen)):
                product[k] = own[k]
            ways, first = count, at
            while at < len(parts) and (at == first or ways * counts[parts[at]] <= MOST_WAYS):
                part = parts[at]
                if part != parts[at - 1] or (at == first and at > 1):
                    _within(labelings[part], counts[part], own, spare, size)
                for k in range(len(seen)):
                    product[k] *= own[k]
                ways *= counts[part]
                at += 1
            _subset_sums(product, spare, size, np.int64(-1))
            count = 0
            for k in range(len(seen)):
                out[U(count)] = k
                count += product[k] != 0
        so_far = out
    return int(count)


@kernel
def _within(members: Words, count: int, sums: Words, spare: Words, size: int) -> None:
    sums.fill(0)
    for k in range(count):
        sums[members[U(k)]] = 1
    _subset_sums(sums, spare, size, np.int64(1))


@kernel
def _subset_sums(sums: Words, spare: Words, size: int, sign: np.int64) -> None:
    """Give each set the sum over its subsets, or with sign -1 undo that. Each pass deals with the
    lowest bit and rotates it to the top, so that the loops are long enough to vectorize.
    """
    half, factor = len(sums) // 2, np.uint32(sign)
    source, target = sums, spare
    for _ in range(size):
        upper = target[half:]
        for k in range(half):
            without = source[U(2 * k)]
            target[k] = without
            upper[k] = source[U(2 * k + 1)] + factor * without
        source, target = target, source
    if size % 2:
        for k in range(len(sums)):
            sums[k] = spare[k]
