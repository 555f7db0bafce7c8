"""The seeded search for shattered sets. It only proposes: what it finds is certified afterwards."""

from collections.abc import Iterator
from itertools import count, islice, permutations, product
from math import exp
from random import Random

from shatter._budget import progress, tick
from shatter._classes.answers import Impossible, Labels, Unknown
from shatter._classes.base import ConceptClass
from shatter._engine.counting import tally
from shatter._engine.shattering import decide
from shatter._exact.numbers import Points, as_point

Grid = list[list[int]]


def exact(grid: Grid) -> Points:
    return [as_point(row) for row in grid]


def _is_shattered(cls: ConceptClass, grid: Grid) -> bool:
    return not isinstance(decide(cls, exact(grid)), Impossible | Unknown)


def _structured(size: int, dim: int) -> Iterator[Grid]:
    """A simplex, a cross-polytope, the moment curve and the corners of a cube, where they fit."""
    axes = [[sign * (i == j) for j in range(dim)] for sign in (1, -1) for i in range(dim)]
    yield from (grid[:size] for grid in ([[0] * dim, *axes], axes) if len(grid) >= size)
    yield [[(t - size // 2) ** (j + 1) for j in range(dim)] for t in range(size)]
    if size <= 2**dim:
        yield [list(corner) for corner in islice(product((0, 1), repeat=dim), size)]


def candidates(cls: ConceptClass, size: int, random: Random) -> Iterator[tuple[int, Grid]]:
    """Point sets with their numbers of labelings, without end: structured ones, then annealing.

    Every labeling is counted. A set can lack so few that a sample would not notice.
    """

    def score(grid: Grid) -> int:
        total = tally(cls, exact(grid))
        progress(f"searching for {size} points", None)
        return 0 if isinstance(total, Unknown) else total

    for grid in _structured(size, cls.dim):
        yield score(grid), grid
    for restart in count():
        reach, steps = size << restart % 4, 40 * size * cls.dim
        grid = [[random.randint(-reach, reach) for _ in range(cls.dim)] for _ in range(size)]
        current = score(grid)
        yield current, grid
        for step in range(steps):
            moved = [row[:] for row in grid]
            row, axis = random.choice(moved), random.randrange(cls.dim)
            near = row[axis] + random.choice((-2, -1, 1, 2))
            row[axis] = near if random.random() < 0.3 else random.randint(-reach, reach)
            value = score(moved)
            yield value, moved
            temperature = (0.3 + (2**size - current) / 30) * (1 - step / steps)
            if value >= current or random.random() < exp((value - current) / temperature):
                grid, current = moved, value


def tidied(cls: ConceptClass, grid: Grid) -> Points:
    """Move a shattered set to small coordinates, for as long as it stays shattered."""
    columns = [sorted({row[j] for row in grid}) for j in range(cls.dim)]
    ranks = [[column.index(x) for x, column in zip(row, columns)] for row in grid]
    centred = [[x - column[len(column) // 2] for x, column in zip(row, columns)] for row in grid]
    grid = next((other for other in (ranks, centred) if _is_shattered(cls, other)), grid)
    improved = True
    while improved:
        improved = False
        for row, j in product(grid, range(cls.dim)):
            old = row[j]
            for smaller in sorted({0, int(old / 2), old - (old > 0) + (old < 0)} - {old}, key=abs):
                row[j] = smaller
                if _is_shattered(cls, grid):
                    improved = True
                    break
                row[j] = old
    return exact(sorted(grid))


def some_order_shattered(cls: ConceptClass, size: int) -> Points | None:
    """Try every way to order `size` points along the axes, for a class that sees nothing else.

    Ties add nothing: a closed box can be widened until no point lies on its boundary, and then
    the points can be moved apart.
    """
    obstacles: list[Labels] = []
    for others in product(permutations(range(size)), repeat=cls.dim - 1):
        tick()
        points = [as_point(row) for row in zip(range(size), *others)]
        oracle = cls.on(points)
        recent = (
            n
            for n, labels in enumerate(obstacles[:8])
            if isinstance(oracle.realize(labels), Impossible)
        )
        if (n := next(recent, None)) is not None:
            obstacles.insert(0, obstacles.pop(n))
        elif isinstance(outcome := decide(cls, points), Impossible):
            obstacles.insert(0, outcome.labels)
        else:
            return points
    return None
