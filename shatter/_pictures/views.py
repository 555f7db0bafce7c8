"""What the front end is told of points, of one labeling and of them all, live or beforehand."""

from collections.abc import Collection, Mapping
from itertools import product
from math import inf

from shatter._classes.base import ConceptClass
from shatter._exact.counts import sauer
from shatter._pictures.scenes import Stage
from shatter._proofs.evidence import Json
from shatter._proofs.phrases import counted
from shatter._results import LabelingResult
from shatter._results.wording import total_in_words

LINKS = {"realizable": " by", "not realizable": ", because"}


def layout(stage: Stage) -> Json:
    return {
        "window": [*stage.window.low, *stage.window.high],
        "places": stage.places,
        "markers": stage.markers,
        "note": " ".join(stage.notes()),
    }


def labeling(result: LabelingResult, drawing: Json | None) -> Json:
    return {
        "verdict": result.verdict,
        "claim": f"{result.labels} is {result.verdict}{LINKS.get(result.verdict, ':')}",
        "reason": f"{result.reason}.",
        "evidence": result.evidence,
        "drawing": drawing,
    }


def every_labeling(size: int) -> list[str]:
    return [*map("".join, product("+-", repeat=size))]


def grid(
    size: int, counts: Collection[int], verdicts: Mapping[str, str], vc_bound: float = inf
) -> Json:
    """`counts` has the count; or if that is not known, the least that it can be and the most."""
    total, (least, most) = 2**size, (min(counts), max(counts))
    amount = f"{least:,}" if least == most else f"At least {least:,}"
    so = "" if least < total <= most else f", so the set is {'not ' * (most < total)}shattered"
    verb = "is" if least == 1 else "are"
    summary = f"{amount} of the {total_in_words(size)} labelings {verb} realizable{so}."
    bound = ""
    if vc_bound < inf:
        bound = (
            f"Sauer's bound for {counted(size, 'point')} is {sauer(size, int(vc_bound)):,}, "
            f"since the VC dimension is at most {vc_bound}."
        )
    return {"summary": summary, "sauer": bound, "verdicts": verdicts}


def heading(cls: ConceptClass) -> Json:
    return {"expression": cls.expression, "definition": cls.definition, "dim": cls.dim}
