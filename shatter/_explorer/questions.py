"""What the page asks about a class and its points. Each function answers one kind of request."""

import json
import shlex
from contextlib import suppress
from functools import lru_cache
from math import inf

from shatter import _limits
from shatter._claims.shipped import records
from shatter._classes.base import ConceptClass
from shatter._classes.language import Expression
from shatter._dimensions import dimension
from shatter._errors import InvalidInput
from shatter._exact.numbers import Points, as_point, show, show_point, show_points
from shatter._explorer.requests import Request
from shatter._explorer.snapping import snapped
from shatter._input.labels import show_labels
from shatter._oracles.walk import walk
from shatter._pictures import views
from shatter._pictures.lines import in_the_plane
from shatter._pictures.scenes import Stage, is_drawable
from shatter._proofs.answers import Realized, Unknown
from shatter._proofs.evidence import Json
from shatter._proofs.phrases import numbered
from shatter._results import OUT_OF_TIME, Certified
from shatter._results.wording import bounds_in_words, points_in_words
from shatter._runtime.budget import OutOfTime, attempt, budget
from shatter._shattering import checking
from shatter._shattering.counting import tally

EXAMPLES = {1: [[-2], [1], [3]], 2: [[-2, -1], [3, -2], [2, 2], [-1, 3]]}
GLANCE = 0.5  # seconds, for what is only a courtesy
FIRST_BOUNDS = 1.5  # seconds


def opening(request: Request) -> Json:
    """A state of the page, from text. What the request leaves out is chosen."""
    expression, fields = request.expression(), request.fields
    cls, points = request.problem() if fields.get("points") else _example(expression, 2)
    labels = request.labels(len(points)) if fields.get("labels") else _realizable(cls, points)
    return {"cls": fields["cls"], "points": show_points(points), "labels": show_labels(labels)}


def another_class(request: Request) -> Json:
    """The points stay, if the class is defined on them."""
    expression, rows = request.expression(), request.field("points", list)
    dim = len(rows[0]) if rows and isinstance(rows[0], list) else 2
    with suppress(InvalidInput):
        if (expression.dim or expression.least or dim) == dim and request.problem():
            return opening(request)
    cls, points = _example(expression, dim)
    labels = show_labels(_realizable(cls, points))
    return {"cls": request.fields["cls"], "points": show_points(points), "labels": labels}


def _example(expression: Expression, dim: int) -> tuple[ConceptClass, Points]:
    cls = expression.in_dimension(expression.dim or expression.least or dim)
    corners = [[int(i == j) for j in range(cls.dim)] for i in range(-1, 3)]
    plain = [*map(as_point, EXAMPLES.get(cls.dim, corners))]
    return cls, [*dict.fromkeys(cls.domain.placed(plain))]


def _realizable(cls: ConceptClass, points: Points) -> list[bool]:
    """A labeling that has a concept to look at, and both labels if it can."""
    found: list[tuple[bool, ...]] = []
    with attempt(GLANCE):
        for labeling, answer in walk(cls.on(points)) if len({*points}) == len(points) else ():
            if isinstance(answer, Realized):
                found.append(labeling)
                if len({*labeling}) > 1:
                    break
    return [*found[-1]] if found else [True] * len(points)


def typed_points(request: Request) -> Json:
    return {"points": show_points(request.problem()[1])}


def layout(request: Request) -> Json:
    cls, points = request.problem()
    if not is_drawable(cls):
        return views.heading(cls)
    return views.heading(cls) | views.layout(Stage(cls, points, request.window(cls.dim)))


def labeling(request: Request) -> Json:
    cls, points = request.problem()
    labels = request.labels(len(points))
    if is_drawable(cls) and (window := request.window(cls.dim)):
        stage = Stage(cls, points, window, roomy_seconds=0)
        result, drawing = stage.scene(labels, is_hurried=bool(request.fields.get("hurried")))
        shown = views.labeling(result, stage.in_json(drawing))
    else:
        shown = views.labeling(checking.realize(cls, points, labels, literal=False), None)
    return shown | {"command": _check_command(cls, points, f"--labels={show_labels(labels)}")}


def grid(request: Request) -> Json:
    """Past the limit of a grid, the labelings are only counted."""
    cls, points = request.problem()
    size, bound = len(points), _vc_bound(cls)
    found: list[str] = []
    try:
        total = tally(cls, points, emit=found.extend if size <= _limits.PAGE_POINTS else None)
    except OutOfTime:
        total = Unknown(OUT_OF_TIME)
    rest = "unknown" if isinstance(total, Unknown) else "not realizable"
    verdicts = dict.fromkeys(
        views.every_labeling(size) if size <= _limits.PAGE_POINTS else (), rest
    )
    verdicts |= dict.fromkeys(found, "realizable")
    counts = (len(found), 2**size) if isinstance(total, Unknown) else (total.total,)
    shown = views.grid(size, counts, verdicts, bound)
    if isinstance(total, Unknown):
        shown["summary"] += f" The others are unknown: {total.reason}."
    return shown | {"command": _check_command(cls, points)}


@lru_cache(maxsize=32)
def _vc_bound(cls: ConceptClass) -> float:
    with budget(GLANCE):
        return dimension.first_bound(cls)


def snap(request: Request) -> Json:
    _, points = request.problem()
    moved, (x, y, reach) = request.field("moved", int), request.numbers("pointer", 3)
    if not (0 <= moved < len(points) and len(points[0]) == 2 and reach > 0):
        raise InvalidInput("only a point of the plane can be snapped")
    point, guide = snapped(points, moved, (x, y), reach) or (points[moved], None)
    note = ""
    if guide:
        shape = f"{'circle' if guide.centre else 'line'} through {numbered(guide.through)}"
        note = f"Point {moved + 1} is exactly on the {shape}."
    return {
        "moved": moved,
        "point": [*map(show, point)],
        "place": in_the_plane([point])[0],
        "through": guide.through if guide else [],
        "note": note,
    }


def vc(request: Request) -> Json:
    """A page first asks in a hurry, so that it has bounds to show while the search goes on."""
    cls, _ = request.problem()
    with budget(FIRST_BOUNDS if request.fields.get("hurried") else inf):
        result = dimension.vc(cls, records, None, 0)
    lines = [f"The VC dimension of {cls.expression} is {bounds_in_words(result)}."]
    if result.points:
        found = f"A set of {len(result.points)} is shattered: {points_in_words(result.points)}."
        lines += [f"{found} Evidence: {result.lower_evidence}."]
    if result.lower == "inf":
        lines += [f"Why it has no limit: {result.argument}"]
    elif isinstance(result.upper, int):
        why = f"{result.argument} Evidence: {result.upper_evidence}."
        lines += [f"No set of {result.upper + 1} is shattered. {why}"]
    return {
        "lines": lines + [f"The bounds do not meet: {result.reason}."] * bool(result.reason),
        "is_settled": result.lower == result.upper,
        "points": result.points if len(result.points) <= _limits.ANSWER_POINTS else [],
        "command": shlex.join(["shatter", "vc", cls.expression]),
        **_certificate(result),
    }


def certificate(request: Request) -> Json:
    """Of the labeling, if the request has one, and otherwise of the set."""
    cls, points = request.problem()
    if "labels" in request.fields:
        return _certificate(checking.realize(cls, points, request.labels(len(points)), False))
    return _certificate(checking.check(cls, points, keep=True))


def _certificate(result: Certified) -> Json:
    return {"certificate": result.certificate and json.dumps(result.certificate)}


def _check_command(cls: ConceptClass, points: Points, *options: str) -> str:
    text = " ".join(map(show_point, points)) if cls.dim > 1 else _on_the_line(points)
    return shlex.join(["shatter", "check", cls.expression, text, *options])


def _on_the_line(points: Points) -> str:
    return "{" + ", ".join(map(show_point, points)) + "}"
