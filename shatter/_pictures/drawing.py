"""The picture and the page that go with a result."""

from matplotlib.figure import Figure

from shatter import _limits
from shatter._classes.problem import read_problem
from shatter._learning.results import SRMResult
from shatter._pictures import page, plots
from shatter._pictures.risks import risks
from shatter._pictures.scenes import Stage
from shatter._proofs.phrases import counted
from shatter._results import CheckResult, GrowthResult, LabelingResult, VCResult
from shatter._results.wording import bounds_in_words

OnPoints = CheckResult | LabelingResult | VCResult

PANELS = 64


def _staged(result: OnPoints, cls: object, most: int, what: str) -> tuple[Stage, str]:
    """Part of a shattered set is shattered too, so `vc` shows as much as fits."""
    if not isinstance(result, VCResult):
        _limits.within(len(result.points), most, f"points for {what}")
        verdict = "the labeling is " if isinstance(result, LabelingResult) else "the set is "
        summary = verdict + result.verdict
    else:
        summary = f"the VC dimension is {bounds_in_words(result)}"
        summary += f"; {most} of the shattered points are shown" * (len(result.points) > most)
    return Stage(*read_problem(cls, result.points[:most])), summary


def figure(result: OnPoints | GrowthResult | SRMResult, cls: object) -> Figure:
    if isinstance(result, SRMResult):
        return risks(result)
    if isinstance(result, GrowthResult):
        return plots.curve(result)
    if isinstance(result, LabelingResult):
        stage, summary = _staged(result, cls, _limits.PANEL_POINTS, "a picture")
        return plots.grid(stage, [stage.scene([y == "+" for y in result.labels])], summary)
    stage, summary = _staged(result, cls, _limits.GRID_POINTS, "a grid; draw one with --labels")
    if (left := 2 ** len(stage.points) - PANELS) > 0:
        order = "impossible labelings come first, and " * (result._answer() is False)
        summary += f"; {order}{counted(left, 'labeling')} are left out"
    return plots.grid(stage, [*stage.scenes(stage.labelings(PANELS))], summary)


def html(result: OnPoints, cls: object) -> str:
    stage, summary = _staged(result, cls, _limits.PAGE_POINTS, "a page")
    if isinstance(result, LabelingResult):
        summary = summary.replace("labeling", f"labeling {result.labels}")
    return page.stored(stage, summary, getattr(result, "labels", None))
