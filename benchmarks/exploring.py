"""How soon the explorer's answers follow a drag, in Chromium. Needs the dev extra."""

import sys
from math import cos, sin
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measures import cost, expect, row, table
from measuring import FAMILIES

POINTS = "(0,0) (6,1) (1,5) (5,6) (3,2) (-1,3)"
MOVES, PAUSE = 24, 100  # the cvxpy labelings between two moves
# From the pointer's event to the moment when a section has the answer for its new position.
STOPWATCH = """window.times = {labeling: [], labelings: []};
addEventListener("pointermove", (event) => window.moved = event.timeStamp, true);
for (const [name, list] of Object.entries(times)) {
    const section = document.querySelector(`.${name}`);
    new MutationObserver(() => {
        if (section.ariaBusy === "true") return;
        section.getBoundingClientRect(); // so that the layout counts
        list.push(performance.now() - moved);
    }).observe(section, {attributeFilter: ["aria-busy"]});
}"""


def followed(page, labeling):
    """The median seconds for one labeling and for the grid, as a point goes round the others."""
    x, y = page.centre(page.one(".board"))
    spiral = [(x + (30 + 7 * n) * cos(n), y + (30 + 7 * n) * sin(n)) for n in range(MOVES)]
    page.run(STOPWATCH)
    times = (
        page.stroke(page.marker(4), *spiral, pause=PAUSE * labeling).settle().run("return times")
    )
    expect(min(map(len, times.values())) > MOVES / 2, "an answer for most moves")
    return [median(times[name]) / 1000 for name in ("labeling", "labelings")]


def main(labeling):
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    from browsers import Page, launched, served

    table("Class", "One labeling", "The grid")
    with TemporaryDirectory() as folder, launched("chromium", folder) as driver:
        for cls in FAMILIES:
            points = (
                POINTS if cls != "torus_boxes" else "(0,0) (.6,.1) (.1,.5) (.5,.6) (.3,.2) (.9,.3)"
            )
            with served(cls, points) as link:
                page = Page(driver, folder).open(link).settle()
                row(f"`{cls}`", *(cost(time, labeling) for time in followed(page, labeling)))
