"""Tables. Every cell is plain text: a user's words are never markup or control codes."""

from collections import Counter

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from shatter._classes.language import EITHER_SIGN, FAMILIES
from shatter._classes.phrases import counted
from shatter._engine.results import ClaimsResult, Json
from shatter._errors import printable

WIDTH_IN_A_FILE = 110


def _table(headings: list[str], rows: list[list[Text]]) -> list[str]:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*row)
    console = Console()
    if not console.is_terminal:
        console.width = WIDTH_IN_A_FILE
    with console.capture() as captured:
        console.print(table)
    return [line.rstrip() for line in captured.get().splitlines()]


def claims_text(result: ClaimsResult) -> list[str]:
    rows = []
    for claim in result.claims:
        answer = claim._answer()
        verdict = claim.verdict + (f"\n(expected {claim.expect})" if answer is False else "")
        details = Text(claim.statement)
        if claim.verdict != "proved":
            details.append(
                f"\n{'In fact' if claim.verdict == 'refuted' else 'So far'}: {claim.truth}"
            )
        if claim.note:
            details.append(f"\n{printable(' '.join(claim.note.split()))}", style="dim")
        colour = {True: "green", False: "bold red", None: "yellow"}[answer]
        rows.append(
            [Text(printable(claim.id)), Text(verdict, colour), Text(claim.evidence or ""), details]
        )
    verdicts = Counter(claim.verdict for claim in result.claims)
    surprises = sum(claim._answer() is False for claim in result.claims)
    summary = (
        f"{counted(len(result.claims), 'claim')}: {verdicts['proved']} proved, "
        f"{verdicts['refuted']} refuted, {verdicts['open']} open; {surprises} not as expected"
    )
    return [*_table(["id", "verdict", "evidence", "claim"], rows), "", summary]


def classes() -> list[Json]:
    rows = [
        {
            "name": name,
            "arguments": list(family.arguments),
            "planar": list(family.planar),
            "concept": family.concept,
            "parameters": list(family.witness),
        }
        for name, family in FAMILIES.items()
    ]
    concept = "a concept of C, or its complement"
    return [
        *rows,
        {
            "name": EITHER_SIGN,
            "arguments": ["C"],
            "planar": [],
            "concept": concept,
            "parameters": ["sign"],
        },
    ]


def classes_text() -> list[str]:
    rows = [
        [
            row["name"] + (f"({', '.join(row['arguments'])})" if row["arguments"] else ""),
            ", ".join(row["planar"]),
            row["concept"],
            ", ".join(row["parameters"]),
        ]
        for row in classes()
    ]
    return [
        *_table(
            ["class", "in the plane", "concept", "parameters"], [[*map(Text, row)] for row in rows]
        ),
        "",
        "Concepts are closed, and positive inside. Leave dim out where the points give it.",
    ]
