"""One labeling as a picture that needs no script, for a page of feedback."""

from collections.abc import Sequence
from contextlib import suppress

from shatter._classes.base import ConceptClass
from shatter._classes.concepts import concept_of
from shatter._errors import InvalidInput
from shatter._exact.numbers import Points
from shatter._formula.trees import Tree
from shatter._pictures.pieces import Place
from shatter._pictures.regions import region
from shatter._pictures.scenes import Drawing, Stage
from shatter._pictures.windows import Window
from shatter._proofs.evidence import Json
from shatter._runtime.budget import attempt

SECONDS = 5
DOUBLINGS = 30  # of the window, in search of a concept's boundary
LETTERS, LETTER_WIDTH = 36, 16  # along an axis; in pixels


def staged(
    cls: ConceptClass,
    points: Points,
    labels: Sequence[bool],
    concept: Json | Tree | None,
    wrong: Sequence[int],
) -> tuple[Stage, Drawing] | None:
    """If it can be drawn at once. Without a concept, the labeling is impossible."""
    with suppress(InvalidInput, OverflowError), attempt(SECONDS):
        stage = Stage(cls, points)
        if concept is None:
            return stage, stage.scene(labels).drawing
        stage = _wide_enough(stage, concept)
        return stage, stage.drawing(concept)._replace(ringed=wrong)
    return None


def _wide_enough(stage: Stage, concept: Json | Tree) -> Stage:
    """A student's concept may lie far from the points, or all around them."""
    if not stage.has_regions or stage.is_periodic:
        return stage
    tree = concept_of(stage.cls, concept) if isinstance(concept, dict) else concept

    def shows_a_boundary(window: Window) -> bool:
        return region(tree, window, is_glance=True).has_boundary

    if shows_a_boundary(stage.window):
        return stage
    for doublings in range(1, DOUBLINGS):
        window = stage.window.widened(2**doublings)
        if (found := region(tree, window)).has_boundary:
            # From afar, an empty concept such as 3 <= x <= 2 looks like a point.
            closer = (window.widened(1 / 64, at) for ring in found.rings for at in ring[:8])
            is_far = any(map(shows_a_boundary, closer))
            return Stage(stage.cls, stage.points, window.widened(1.4)) if is_far else stage
    return stage


def still(stage: Stage, drawing: Drawing, labels: Sequence[bool]) -> Json:
    """What the template of a picture needs, in pixels."""
    window = stage.window

    def spot(place: Place) -> Place:
        x, y = window.in_pixels(place)
        return round(x, 1), round(y, 1)

    def path(places: Sequence[Place]) -> str:
        return "M" + "L".join("{} {}".format(*spot(place)) for place in places)

    rings = drawing.region.rings if drawing.region else []
    up = window.ticks(1, LETTERS) if window.dim == 2 else []
    return {
        "dim": window.dim,
        "size": window.size,
        "left": LETTER_WIDTH * max([2, *(len(text) + 1 for _, text in up)]),
        "across": [(spot((x, 0))[0], text) for x, text in window.ticks(0, LETTERS)],
        "up": [(spot((0, y))[1], text) for y, text in up],
        "region": "".join(path(ring) + "Z" for ring in rings),
        "lines": [(line.role, path(line.vertices)) for line in drawing.lines],
        "points": [
            (spot(place), spot(marker), labels[i], i in drawing.ringed)
            for i, (place, marker) in enumerate(zip(stage.places, stage.markers))
        ],
        "notes": [*_legend(drawing), *stage.notes(), *stage.notes_on(drawing)],
    }


def _legend(drawing: Drawing) -> list[str]:
    shape, lines, ringed = drawing
    sentences = {
        "The concept is shaded.": shape and shape.rings,
        "The concept holds nothing here, so nothing is shaded.": shape and not shape.rings,
        "The margin lies between the dotted lines.": any(line.role == "margin" for line in lines),
        "Rings mark the points at fault.": ringed,
    }
    return [sentence for sentence, applies in sentences.items() if applies]
