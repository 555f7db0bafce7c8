"""The upper bounds for classes whose sketches have a well-known shape, however they are written."""

from fractions import Fraction

from .._clauses.sketches import (
    COARSE,
    EXACT,
    FINE,
    Choice,
    Cut,
    Gate,
    Join,
    Sketch,
    families,
    sketch_of,
)
from .._clauses.spaces import CONSTANTS, added, echelon
from .._core.branches import Definition
from .._core.budget import Tick, spend
from .._core.goals import Run
from .._core.syntax import Rejected, require
from .._core.trees import And, Atom, Function, negate


def _sides(sketch: Sketch, label: bool) -> int | None:
    """The k for which each concept is a union of k sets, or with `label` False an intersection."""
    if not isinstance(sketch, Join | Choice):
        return 1 if isinstance(sketch, Cut) else None
    each = [k for part in sketch.parts if (k := _sides(part, label)) is not None]
    if len(each) < len(sketch.parts):
        return None
    if isinstance(sketch, Choice):
        return max(each)
    return sum(each) if sketch.label == label else None


def polytopes(sketch: Sketch, tick: Tick) -> tuple[int, int]:
    """The k and d for which the concepts, or else their complements, are intersections of k
    half-spaces in d dimensions. The coordinates may be any functions of the point.
    """
    counts = [k for label in (True, False) if (k := _sides(sketch, label)) is not None]
    require(counts, "the concepts are no unions or intersections of half-spaces")
    functions = (dict(f) for family in families(sketch) for f in family.whole)
    return min(counts), len(echelon(functions, tick)) - 1


def halfplanes(cls: Definition, run: Run) -> int:
    """Intersections of k half-planes shatter at most 2k + 1 points, and so do unions.

    A shattered set is in convex position. Let 2k + 2 such points alternate. A half-plane that keeps
    all the positive ones drops at most one of the k + 1 others.
    """
    k, dim = polytopes(sketch_of(cls, COARSE, spend), spend)
    require(dim <= 2, "halfplanes: the comparisons need more than two coordinates")
    return 2 * k + 1


def score_count(sketch: Sketch) -> int:
    """If the concepts, or else their complements, are intersections of thresholds on scores."""
    is_plain = any(_sides(sketch, label) is not None for label in (True, False))
    scores = {family for family in families(sketch) if family.whole != CONSTANTS}
    require(is_plain and all(f.base == CONSTANTS for f in scores), "extremes: it is no box")
    return len(scores)


def extremes(cls: Definition, run: Run) -> int:
    """As for `intersection`: a point that is dropped alone has the least of some score."""
    return max(1, score_count(sketch_of(cls, COARSE, spend)))


def cut_rank(sketch: Sketch) -> int:
    if not isinstance(sketch, Cut):
        raise Rejected("cut: the concepts are not cut out by one comparison")
    return len(sketch.family.base)


def cut(cls: Definition, run: Run) -> int:
    """As for `dimension`: the sets {w + g >= 0} shatter no more points than w has dimensions."""
    return cut_rank(sketch_of(cls, FINE, spend))


def _is_arc(sketch: Sketch) -> bool:
    """Is each set an interval in one order, or all but one?"""
    if isinstance(sketch, Choice):
        return all(map(_is_arc, sketch.parts))
    ends = sketch.parts if isinstance(sketch, Join) else (sketch,)
    return all(isinstance(end, Cut) and len(end.family.whole) == 2 for end in ends)


def arc_count(sketch: Sketch) -> int:
    """The k for which the concepts are unions or intersections of k arcs, in k orders."""
    if not isinstance(sketch, Join) or not all(map(_is_arc, sketch.parts)):
        raise Rejected("arcs: the concepts are no unions or intersections of arcs")
    axes = ({family.whole for family in families(part)} for part in sketch.parts)
    require(all(len(own) == 1 for own in axes), "arcs: a part sees more than one order")
    return len(sketch.parts)


def arcs(cls: Definition, run: Run) -> int:
    """Unions of k >= 2 arcs shatter at most 2k^2 points, and so do intersections.

    Join the points that are neighbors around one of the k circles. That graph is connected, with
    degrees up to 2k. On more than 2k + 1 points it has 2k colours (Brooks, 1941). An arc that holds
    points of just one colour holds only one, so there are at most k of each colour.
    """
    return 2 * arc_count(sketch_of(cls, COARSE, spend)) ** 2


def rectangle_count(sketch: Sketch) -> int:
    """The k for which the concepts, or else their complements, are unions of k rectangles."""
    if not isinstance(sketch, Join) or None in (_sides(p, not sketch.label) for p in sketch.parts):
        raise Rejected("rectangles: the concepts are no unions of intersections")
    axes = {family.whole for family in families(sketch)}
    require([*map(len, axes)] == [2, 2], "rectangles: the sides do not lie along two axes")
    return len(sketch.parts)


def rectangles(cls: Definition, run: Run) -> int:
    """Unions of k rectangles shatter at most (2k)^2 points.

    Among more, some 2k + 1 form a rising or a falling chain (Erdos and Szekeres, 1935). A rectangle
    holds an interval of that chain, so alternating labels take k + 1 rectangles.
    """
    return (2 * rectangle_count(sketch_of(cls, COARSE, spend))) ** 2


def cube_axes(gate: Sketch) -> int:
    """The d for which the concepts, or else their complements, are cubes in d scores. Each score
    lies between two ends, and the widths are all positive multiples of one form in the parameters.
    """
    if not isinstance(gate, Gate) or gate.negative != negate(gate.positive):
        raise Rejected("cubes: the class is not given by one formula")
    box = gate.positive if isinstance(gate.positive, And) else gate.negative
    sides = [part for part in box.parts if isinstance(part, Atom)] if isinstance(box, And) else []
    require(box == And(tuple(sides)), "cubes: the concepts are no boxes")
    ends: dict[frozenset[object], list[Function]] = {}
    for side in sides:
        score = {m: side.sign * c for n, c, m in side.terms if m}
        require(score and side.strict == sides[0].strict, "cubes: the sides are not alike")
        whole = {(n, *m): side.sign * c for n, c, m in side.terms}
        leading = score[max(score)]
        axis = _unit(added({}, score, leading))  # the same for a score and its negative
        ends.setdefault(axis, []).append(added({}, whole, Fraction(1) / abs(leading)))
    require(all(len(pair) == 2 for pair in ends.values()), "cubes: a score has not two ends")
    widths = [added(low, high, 1) for low, high in ends.values()]
    is_constant = all(len(key) == 1 for width in widths for key in width)  # over the points
    require(is_constant and len({*map(_unit, widths)}) == 1, "cubes: the widths are not alike")
    return len(ends)


def _unit(f: Function) -> frozenset[object]:
    """It is the same for two functions just if one is a positive multiple of the other."""
    return frozenset(added({}, f, Fraction(1) / abs(f[max(f)])).items() if f else ())


def cubes(cls: Definition, run: Run) -> int:
    """Cubes in d dimensions shatter at most (3d + 1)/2 points (Despres, 2014).

    Move the points until none are tied. Each is extreme towards one of the 2d sides. Suppose that
    two axes each have two extremes that are extreme nowhere else. Then no cube drops just the
    narrower pair. So at most d + 1 points are extreme only once, and the others at least twice.
    """
    return (3 * cube_axes(sketch_of(cls, EXACT, spend)) + 1) // 2
