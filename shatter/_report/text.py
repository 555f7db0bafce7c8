"""The answer to one question, in a few lines: what was asked, then what is true and why."""

from contextlib import suppress
from itertools import product

from shatter._api import realize
from shatter._errors import InvalidInput, printable, quoted
from shatter._proofs.evidence import CERTIFICATE, CITED, COMPUTED, SOLVER
from shatter._proofs.phrases import counted
from shatter._results import (
    AboutClass,
    AboutPoints,
    CheckResult,
    CountResult,
    LabelingResult,
    ShownPoints,
    VCResult,
    VerifyResult,
)
from shatter._results.wording import (
    bounds_in_words,
    point_in_words,
    reason_in_words,
    total_in_words,
)

MEANING = {
    CERTIFICATE: "the independent verifier accepted the proof",
    COMPUTED: "decided exhaustively and exactly, with no short proof",
    SOLVER: "z3 found no solution, and is trusted",
    CITED: "a published theorem",
}
WIDTH = 100
SHOWN_POINTS = 64
SHOWN_CHARACTERS = 6_000
TABLED_POINTS = 4  # a shattered set this small gets a witness for each labeling


def line(name: str, text: str) -> str:
    return f"{name + ':':<9} {text}"


def paragraph(name: str, text: str) -> list[str]:
    from textwrap import wrap

    return wrap(
        line(name, text),
        WIDTH,
        subsequent_indent=" " * 10,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _points(points: ShownPoints) -> list[str]:
    """Numbered, because the explanations go by number."""
    texts = [f"{n}: {point_in_words(point)}" for n, point in enumerate(points[:SHOWN_POINTS], 1)]
    if len(texts) < len(points) or sum(map(len, texts)) > SHOWN_CHARACTERS:
        texts = [text if len(text) <= 80 else text[:76] + " ..." for text in texts[:3]]
        whole = f"{counted(len(points), 'point')} in dimension {len(points[0])}"
        texts.append(f"... {whole}; --json has all")
    rows = ["   ".join(texts)] if sum(len(text) + 3 for text in texts) <= 90 else texts
    return [line("points", rows[0]), *(" " * 10 + row for row in rows[1:])]


def heading(result: AboutClass) -> str:
    return line("class", printable(f"{result.expression}: {result.definition}"))


def question_lines(result: AboutPoints) -> list[str]:
    return [heading(result), *(_points(result.points) if result.points else [])]


def evidence_lines(evidence: str | None) -> list[str]:
    return [line("evidence", f"{evidence} ({MEANING[evidence]})")] if evidence else []


def check_text(result: CheckResult) -> list[str]:
    lines = [*question_lines(result), f"{result.verdict}: {reason_in_words(result)}"]
    if result.verdict == "shattered" and len(result.points) <= TABLED_POINTS:
        with suppress(InvalidInput):  # a class given as an object has no expression to read
            for labels in map("".join, product("+-", repeat=len(result.points))):
                concept = realize(result.expression, result.points, labels).reason
                lines.append(f"  {labels}  {concept}")
    return lines + evidence_lines(result.evidence)


def labeling_text(result: LabelingResult) -> list[str]:
    link = {"realizable": " by", "not realizable": ", because"}.get(result.verdict, ":")
    verdict = f"{result.verdict}{link} {result.reason}"
    labels = result.labels
    if len(labels) > WIDTH - 10:
        labels = f"{labels[:40]}... {labels.count('+'):,} positive, {labels.count('-'):,} negative"
    if result.positive is not None:
        labels += f"; + is {quoted(result.positive)}"
    return [
        *question_lines(result),
        line("labels", labels),
        verdict,
        *evidence_lines(result.evidence),
    ]


def count_text(result: CountResult) -> list[str]:
    if result.count is None:
        return [*question_lines(result), f"unknown: {result.reason}"]
    total = total_in_words(len(result.points))
    verdict = line("count", f"{result.count} of {total} labelings are realizable")
    return [*question_lines(result), verdict, *evidence_lines(result.evidence)]


def vc_text(result: VCResult) -> list[str]:
    verdict = f"the VC dimension is {bounds_in_words(result)}"
    if result.at_least is not None:
        answer = {True: "yes", False: "no", None: "unknown"}[result._answer()]
        verdict = f"at least {result.at_least}? {answer}: {verdict}"
    lines = [heading(result), verdict]
    if result.lower == "inf":
        lines += paragraph("why", f"{result.argument} [{CITED}]")
        claim = line("sample", f"these points are shattered [{CERTIFICATE}]")
    else:
        because = f"as these points are shattered [{result.lower_evidence}]"
        claim = line("lower", f"{result.lower}, {because}")
    if result.points:
        lines += [claim, *_points(result.points)]
    if isinstance(result.upper, int):
        lines += paragraph("upper", f"{result.upper}. {result.argument} [{result.upper_evidence}]")
    if result.reason:
        lines += [line("open", result.reason)]
    if miss := result.nearest_miss:
        share = f"{miss['count']} of {2 ** len(miss['points'])}"
        lines += [line("nearest", f"{share} labelings, on these points"), *_points(miss["points"])]
    return lines


def verify_text(result: VerifyResult) -> list[str]:
    word = {True: "valid", False: "rejected", None: "unknown"}[result.valid]
    return [f"{word}: {result.statement or result.reason}"]
