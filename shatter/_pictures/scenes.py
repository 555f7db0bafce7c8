"""What one labeling looks like, as plain shapes: the same for a plot and for a page."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from math import dist, floor, log10
from typing import NamedTuple

from shatter._classes.base import ConceptClass
from shatter._classes.concepts import concept_of
from shatter._errors import InvalidInput, Undecided
from shatter._exact.numbers import Points, from_float, minus
from shatter._exact.rounding import magnitude
from shatter._formula.trees import Tree, label
from shatter._oracles.repeats import first_occurrences, repeat
from shatter._oracles.walk import walk
from shatter._pictures.lines import Line, in_the_plane, margin_lines, obstacle_lines
from shatter._pictures.pieces import Outline, Place
from shatter._pictures.regions import BAND, pinned, region
from shatter._pictures.windows import Window, around
from shatter._proofs.answers import Concept, Cover, Impossible, Realized
from shatter._proofs.evidence import Json
from shatter._proofs.labels import Labels
from shatter._results import LabelingResult
from shatter._runtime.budget import attempt, progress
from shatter._shattering.checking import realize

ROOMY_SIZE = 100  # points times parameters
ROOMY_SECONDS, FURTHER_SECONDS = 3.0, 0.1  # to look for roomy concepts: at first, and per scene
FARTHEST = 10**100
STRETCHED = "The axes have different scales, so circles and right angles look stretched."
CROWDED = "A thin line leads from a crowded point to its marker."
CUT = "Where shading reaches the frame, the concept goes on beyond it."
COARSE = "The concept has finer detail than the shading can show."


class Drawing(NamedTuple):
    region: Outline | None = None
    lines: Sequence[Line] = ()
    ringed: Sequence[int] = ()  # the points that an impossibility rests on, or that are at fault


class Scene(NamedTuple):
    result: LabelingResult
    drawing: Drawing


def is_drawable(cls: ConceptClass) -> bool:
    return not cls.domain.has_names and cls.dim <= 2


def check_drawable(cls: ConceptClass) -> None:
    if not is_drawable(cls):
        kind = "has named points" if cls.domain.has_names else f"has dimension {cls.dim}"
        raise InvalidInput(f"pictures show the line or the plane, and {cls.expression} {kind}")


class Stage:
    """Points in a window: by default one that is a little wider than they are."""

    def __init__(
        self,
        cls: ConceptClass,
        points: Points,
        window: Window | None = None,
        roomy_seconds: float = ROOMY_SECONDS,
    ) -> None:
        check_drawable(cls)
        self.cls, self.points = cls, points
        self.is_periodic, self.spare_seconds = cls.domain.is_periodic, roomy_seconds
        # Concepts on a finite domain have no region, and those written in Python no formula.
        self.has_regions = cls.supplied.is_certified and not cls.domain.is_discrete
        self.placed = (
            [tuple(x - x.floor() for x in p) for p in points] if self.is_periodic else points
        )
        are_near = all(abs(x) <= FARTHEST for point in self.placed for x in point)
        self.places = in_the_plane(self.placed) if are_near else []
        if len({*self.places}) < len({*self.placed}):
            raise InvalidInput("the points are too large or too close together to be drawn")
        self.window = window or self._window()

    def _window(self) -> Window:
        if self.is_periodic:
            return around(self.cls.dim, [(0.0, 0.0), (1.0, 1.0)], 1.2)
        has_origin = self.cls.known().has_origin or not self.places
        return around(self.cls.dim, self.places + [(0.0, 0.0)] * has_origin, 1.6)

    @cached_property
    def markers(self) -> list[Place]:
        return self.window.markers(self.places)

    def notes(self) -> list[str]:
        """What a reader could take amiss."""
        notes = {STRETCHED: self.window.is_stretched(), CROWDED: self.markers != self.places}
        return [note for note, applies in notes.items() if applies]

    def notes_on(self, *drawings: Drawing) -> list[str]:
        regions = [one.region for one in drawings if one.region]
        places = (place for one in regions for ring in one.rings for place in ring)
        notes = {
            CUT: not all(map(self.window.shows, places)),
            COARSE: any(one.is_coarse for one in regions),
        }
        return [note for note, applies in notes.items() if applies]

    def in_json(self, drawing: Drawing) -> Json:
        """For a page, with no more digits than can be seen."""
        across, up = (1 - floor(log10(side)) for side in self.window.pixel)

        def rounded(places: Sequence[Place]) -> list[Place]:
            return [(round(x, across), round(y, up)) for x, y in places]

        return {
            "region": [*map(rounded, drawing.region.rings if drawing.region else [])],
            "lines": [(line.role, rounded(line.vertices)) for line in drawing.lines],
            "ringed": [*drawing.ringed],
            "note": " ".join(self.notes_on(drawing)),
        }

    def scene(self, labeling: Sequence[bool], is_hurried: bool = False) -> Scene:
        result = realize(self.cls, self.points, labeling, literal=False)
        if result.witness is None:
            cited = {i: labeling[i] for i in result._cited}
            lines = obstacle_lines(self.cls.tree, self.placed, cited)
            return Scene(result, Drawing(None, lines, sorted(cited)))
        witness = result.witness
        if self.has_regions and not is_hurried and (roomy := self._roomy(witness, labeling)):
            witness = roomy.parameters
            result = replace(result, witness=witness, reason=roomy.text)
        return Scene(result, self.drawing(witness, labeling))

    def drawing(self, witness: Json | Tree, labeling: Sequence[bool] = ()) -> Drawing:
        """Of a concept, which is known to give the points this labeling if there is one."""
        if not self.has_regions:
            return Drawing()
        concept = concept_of(self.cls, witness) if isinstance(witness, dict) else witness
        window = self.window
        reach = dist(window.low, window.high) if window.dim == 2 else BAND * window.pixel[1]
        try:
            shape = pinned(region(concept, window), window, zip(self.places, labeling))
            return Drawing(shape, margin_lines(concept, window.middle, reach))
        except OverflowError:
            raise InvalidInput("a concept's numbers are too large to be drawn") from None

    def _roomy(self, witness: Json, labeling: Sequence[bool]) -> Concept | None:
        """The simplest concept often touches a point. One that also labels the points' surroundings
        is easier to read, and takes its place where it is quickly found.
        """
        if len(labeling) * self.cls.parameters(0) > ROOMY_SIZE:
            return None
        concept, start, found = concept_of(self.cls, witness), time.monotonic(), None
        self.spare_seconds += FURTHER_SECONDS
        with attempt(self.spare_seconds), suppress(Undecided):
            for share in (16, 64):
                points, labels = self._surroundings(labeling, share)
                if all(label(concept, points[i]) in (y, None) for i, y in labels.items()):
                    break
                if found := self._realized(points, labels):
                    break
        self.spare_seconds -= time.monotonic() - start
        return found

    def _surroundings(self, labeling: Sequence[bool], share: int) -> tuple[Points, Labels]:
        """Each point, and with its label the corners of a small part of the window around it."""
        sides = [*zip(self.window.low, self.window.high)][: self.cls.dim]
        spans = [magnitude(from_float(high - low)) for low, high in sides]
        steps = [*product(*((span / share, -span / share) for span in spans))]
        corners = [tuple(minus(point, step)) for point in self.points for step in steps]
        ys = [y for y in labeling for _ in steps]
        return [*corners, *self.points], dict(enumerate([*ys, *labeling]))

    def _realized(self, points: Points, labels: Labels) -> Concept | None:
        if repeat(first_occurrences(points), labels):
            return None
        oracle = self.cls.on(points)
        found = oracle.realize(labels)
        return oracle.present(labels, found) if isinstance(found, Realized) else None

    def labelings(self, most: int) -> list[tuple[bool, ...]]:
        """All of them if they are few; otherwise the impossible ones first."""
        size = len(self.points)
        every = product((True, False), repeat=size)
        if 2**size <= most:
            return list(every)
        chosen = dict.fromkeys(islice(self._impossible(), most))
        while len(chosen) < most:
            chosen[next(every)] = None
        return list(chosen)

    def _impossible(self) -> Iterator[tuple[bool, ...]]:
        size, first = len(self.points), first_occurrences(self.points)
        if len(set(first)) < size:
            every = product((True, False), repeat=size)
            yield from (y for y in every if repeat(first, dict(enumerate(y))))
        elif not isinstance((oracle := self.cls.on(self.points)).settle(), Cover):
            for prefix, answer in walk(oracle):
                if isinstance(answer, Impossible):
                    yield from (
                        (*prefix, *y) for y in product((True, False), repeat=size - len(prefix))
                    )

    def scenes(self, labelings: Sequence[Sequence[bool]]) -> Iterator[Scene]:
        for n, labeling in enumerate(labelings):
            progress("drawing", n / len(labelings))
            yield self.scene(labeling)
