"""The grid of labelings and the growth curve, in matplotlib. Text is never read as mathematics."""

import io
from collections.abc import Sequence
from math import ceil, log2, sqrt
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import FuncFormatter, MaxNLocator

from shatter._errors import printable
from shatter._pictures.scenes import Scene, Stage
from shatter._pictures.windows import NAMED_POINTS
from shatter._results import GrowthResult

BLUE, ORANGE, RED, GREY = "#0072b2", "#d55e00", "#b2182b", "#666666"
MARKERS = {"+": ("o", BLUE, "positive"), "-": ("X", ORANGE, "negative")}
LINES: dict[str, dict[str, Any]] = {
    "+": {"color": BLUE},
    "-": {"color": ORANGE, "linestyle": "--"},
    "gap": {"color": RED, "linewidth": 3},
    "margin": {"color": GREY, "linestyle": ":", "linewidth": 1},
}
PANEL, CAPTION, HEADING, MARGIN, NOTE = 2.7, 1.25, 0.8, 0.45, 0.2  # inches


def _text(text: str, width: int, lines: int) -> str:
    return fill(printable(text), width, max_lines=lines, placeholder=" ...")


def grid(stage: Stage, scenes: Sequence[Scene], summary: str) -> Figure:
    columns = min(
        len(scenes), 4 if len(scenes) <= 16 else 8, 1 << ceil(log2(sqrt(2 * len(scenes))))
    )
    rows, size = ceil(len(scenes) / columns), PANEL * (2 if len(scenes) == 1 else 1)
    wide = size - MARGIN - 0.1
    tall = wide * stage.window.size[1] / stage.window.size[0]
    notes = stage.notes() + stage.notes_on(*(scene.drawing for scene in scenes))
    width, height = columns * size, rows * (tall + CAPTION) + HEADING + NOTE * len(notes)
    figure = Figure((width, height))
    for n, scene in enumerate(scenes):
        row, column = divmod(n, columns)
        left = column * size + MARGIN
        bottom = height - HEADING - 0.25 - row * (tall + CAPTION) - tall
        axes = figure.add_axes((left / width, bottom / height, wide / width, tall / height))
        _frame(axes, stage, int(11 * wide))
        _shapes(axes, scene, len(stage.places) <= NAMED_POINTS)
        _points(axes, stage, scene)
        _words(axes, scene, int(15 * wide))
    title = _text(f"{stage.cls.expression}: {summary}", int(9.5 * width), 2)
    figure.suptitle(title, y=1 - 0.1 / height, fontsize=13, parse_math=False)
    figure.text(0.5, 0.08 / height, "\n".join(notes), ha="center", va="bottom", size=9)
    handles, names = figure.axes[0].get_legend_handles_labels()
    place = 0.5, 1 - 0.66 / height, 0, 0
    figure.legend(handles, names, loc="center", bbox_to_anchor=place, ncols=2, frameon=False)
    return figure


def _frame(axes: Axes, stage: Stage, letters: int) -> None:
    window = stage.window
    axes.set_xticks(*zip(*window.ticks(0, letters)))
    axes.set_yticks(*zip(*window.ticks(1, letters)) if window.dim == 2 else [[]])
    axes.tick_params(labelsize=8, length=2, pad=1, colors=GREY)
    axes.set(xlim=(window.low[0], window.high[0]), ylim=(window.low[1], window.high[1]))
    if window.dim == 1:
        axes.axhline(0, color=GREY, linewidth=0.6)


def _shapes(axes: Axes, scene: Scene, has_few_points: bool) -> None:
    region, lines, _ = scene.drawing
    if region and region.rings:
        rings = (Path([*ring, ring[0]], closed=True) for ring in region.rings)
        shape = Path.make_compound_path(*rings)
        axes.add_artist(PathPatch(shape, facecolor=BLUE + "33", edgecolor=BLUE, linewidth=0.8))
    for line in lines:
        axes.plot(*zip(*line.vertices), zorder=2 if has_few_points else 4, **LINES[line.role])


def _points(axes: Axes, stage: Stage, scene: Scene) -> None:
    markers, ringed = np.array(stage.markers), [*scene.drawing.ringed]
    few = len(markers) <= NAMED_POINTS
    for place, marker in zip(stage.places, stage.markers):
        if place != marker:
            axes.plot(*zip(place, marker), ".-", color="black", lw=0.5, ms=3, markevery=[0])
    for sign, (shape, colour, name) in MARKERS.items():
        x, y = markers[[label == sign for label in scene.result.labels]].T
        axes.scatter(x, y, 50 if few else 9, colour, marker=shape, lw=0, zorder=3, label=name)
    x, y = markers[ringed].T
    axes.scatter(x, y, 150, "none", edgecolors=RED, linewidths=0.8, zorder=4)
    for i in range(len(markers)) if few else ringed:
        axes.annotate(
            f"P{i + 1}", markers[i], (0, 7), "data", "offset points", ha="center", size=8, zorder=5
        )


def _words(axes: Axes, scene: Scene, letters: int) -> None:
    result = scene.result
    verdict = {"not realizable": "impossible", "unknown": "unknown"}.get(result.verdict, "")
    axes.spines[:].set(color=RED if verdict else GREY, linewidth=1.8 if verdict else 0.6)
    labels = " ".join(result.labels.replace("-", "\u2212")) * (len(result.labels) <= NAMED_POINTS)
    axes.set_title(
        f"{labels}  {verdict}".strip(), fontsize=11, pad=3, color=RED if verdict else "black"
    )
    axes.set_xlabel(_text(result.reason, letters, 5), fontsize=8.5, labelpad=2, parse_math=False)


def curve(result: GrowthResult) -> Figure:
    """The values can be past any float, so their logarithms are drawn."""
    figure = Figure((6.4, 4.4), layout="constrained")
    axes, ms = figure.add_subplot(), [row.m for row in result.rows]
    lower, upper = (
        [log2(getattr(row, side)) for row in result.rows] for side in ("lower", "upper")
    )
    sauer = [log2(row.sauer) for row in result.rows if row.sauer]
    axes.plot(ms, ms, ":", color=GREY, label="$2^m$")
    if sauer:
        axes.plot(ms, sauer, "--", color=ORANGE, label="Sauer's bound")
    if lower != upper:
        axes.plot(ms, upper, "v", color=BLUE, fillstyle="none", label="upper bound")
        axes.fill_between(ms, lower, upper, color=BLUE + "33", linewidth=0)
    name = "growth function" if lower == upper else "most found"
    axes.plot(ms, lower, "o-", color=BLUE, markersize=5 if len(ms) < 40 else 2, label=name)
    if result.break_point and result.break_point <= ms[-1]:
        axes.axvline(result.break_point, color=RED, linewidth=0.8, label="break point")
    axes.set(
        xlabel="points, m",
        ylabel="labelings",
        ylim=(0, min(ms[-1], 1.5 * max(sauer or upper) + 1) + 0.5),
    )
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    powers = FuncFormatter(lambda n, _: f"{2**n:,.0f}" if n <= 20 else f"$2^{{{n:.0f}}}$")
    axes.yaxis.set_major_formatter(powers)
    axes.set_title(_text(result.expression, 70, 2), parse_math=False)
    axes.legend(loc="lower right")
    return figure


def encoded(figure: Figure, kind: str) -> bytes:
    figure.savefig(data := io.BytesIO(), format=kind, dpi=110)
    return data.getvalue()
