"""A class and points, read together: each can settle the other's dimension."""

import sys
from pathlib import Path

from shatter import _limits
from shatter._classes.base import ConceptClass
from shatter._classes.language import Expression, parse_class
from shatter._errors import InvalidInput, located
from shatter._exact.numbers import Points
from shatter._input.points import from_bits, read_labeled, read_points
from shatter._input.selection import EVERYTHING, Selection
from shatter._runtime.budget import untimed
from shatter._runtime.warnings import explaining


@untimed()
def read_class(cls: object, folder: Path | None = None) -> Expression:
    """An expression, a table of 0s and 1s, a NetworkX graph, or a class written in Python."""
    if isinstance(cls, Expression):  # which has been read already
        return cls
    if isinstance(cls, str):
        return parse_class(cls, folder)
    if isinstance(cls, list | tuple) or (hasattr(cls, "__array__") and not hasattr(cls, "realize")):
        from shatter._classes.discrete.finite import Finite
        from shatter._input.tables.incidence import table_of

        with located("class"):
            listed = Finite(table_of(cls), "array")
        return Expression("finite", 1, lambda dim: listed, has_names=True)
    if _is_networkx_graph(cls):
        from shatter._classes.discrete.neighborhoods import Neighborhoods
        from shatter._input.graphs.markup import graph_of

        with located("class"):
            graph = Neighborhoods(graph_of(cls), "graph")
        return Expression("neighborhoods", 1, lambda dim: graph, has_names=True)
    from shatter._classes.custom import custom_class

    return custom_class(cls)


def _is_networkx_graph(cls: object) -> bool:
    """Whoever has one has imported NetworkX."""
    networkx = sys.modules.get("networkx")
    return networkx is not None and isinstance(cls, networkx.Graph) and not hasattr(cls, "realize")


@untimed()
@explaining()
def read_problem(
    cls: object, points: object, folder: Path | None = None, selection: Selection = EVERYTHING
) -> tuple[ConceptClass, Points]:
    expression = read_class(cls, folder)
    if expression.has_names:
        from shatter._input.names import read_names

        if selection.is_given():
            raise InvalidInput("this class's points are names, so columns and drop do not apply")
        built = expression.in_dimension(None)
        exact = read_names(points, lambda name: built.domain.contains([name]), folder)
    else:
        points = from_bits(points) if expression.has_bits else points
        exact = read_points(points, expression.dim or expression.least, folder, selection)
        built = expression.in_dimension(len(exact[0]))
    _check(built, exact)
    return built, exact


@untimed()
@explaining()
def read_labeled_problem(
    cls: object, points: object, label: object, positive: object, selection: Selection
) -> tuple[ConceptClass, Points, list[bool], str | None]:
    """Also the labeling in the column `label`, and the value there that stands for positive."""
    from shatter._input.tables.columns import the_positive

    expression = read_class(cls)
    if expression.has_names:
        raise InvalidInput("label: this class's points are names, not rows of a table; use labels")
    exact, values = read_labeled(points, label, selection)
    chosen = the_positive(values, positive)
    _check(built := expression.in_dimension(len(exact[0])), exact)
    return built, exact, [value == chosen for value in values], chosen


def _check(cls: ConceptClass, points: Points) -> None:
    _limits.problem_within(len(points), cls.parameters(len(points)))
    if not cls.domain.has_names and cls.longest(1) > 1:  # most classes take no powers
        bits = max(x.height_bits() for point in points for x in point)
        _limits.powers_within(cls.longest(bits), len(points))
    cls.domain.check(points)
