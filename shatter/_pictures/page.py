"""The front end as one page, and that page with its answers built in, for `--html`."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from html import escape

from shatter._dimensions.dimension import first_bound
from shatter._exact.numbers import show_points
from shatter._pictures import views
from shatter._pictures.front_end import WEB, library_file
from shatter._pictures.scenes import Stage
from shatter._proofs.evidence import Json

IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";\n', re.MULTILINE)
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<main class="shatter page"></main>
<script type="application/json">{data}</script>
<script type="module">{script}</script>
</html>
"""


def source(name: str) -> str:
    return (WEB / name).read_text("utf-8")


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """Each after those that it imports, and without its imports."""
    text = source(f"{name}.js")
    for needed in IMPORT.findall(text):
        if needed not in found:
            _modules(needed, found)
    found[name] = IMPORT.sub("", text)
    return found


def script(entry: str) -> str:
    """One module that needs no other file. web/globals.d.ts declares the two constants."""
    library = library_file().read_text("utf-8")
    return "\n".join(
        [
            f"const JXG = ((exports, module, define) => {{{library}\nreturn exports.JXG;}})({{}});",
            f"const MARKUP = {_inert(source('explorer.html'))};",
            *_modules(entry, {}).values(),
        ]
    )


def _inert(value: object) -> str:
    """JSON that cannot end the script which holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def page(entry: str, title: str, data: Json, allowed: str = "") -> str:
    """Only its own script runs, and it loads nothing but what is `allowed`."""
    code = script(entry)
    digest = b64encode(sha256(code.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
        f"img-src data: blob:; {allowed}"
    )
    style = source("explorer.css")
    return PAGE.format(
        policy=policy, title=escape(title), style=style, data=_inert(data), script=code
    )


def stored(stage: Stage, summary: str, start: str | None) -> str:
    """Without a `start`, it opens on a labeling that has a concept to look at."""
    size, labelings = len(stage.points), {}
    for result, drawing in stage.scenes(stage.labelings(2**size)):
        labelings[result.labels] = views.labeling(result, stage.in_json(drawing))
    verdicts = {labels: shown["verdict"] for labels, shown in labelings.items()}
    realized = [labels for labels in verdicts if verdicts[labels] == "realizable"]
    counts = len(realized), 2**size - [*verdicts.values()].count("not realizable")
    start = start or min(realized or verdicts, key=lambda y: abs(2 * y.count("+") - size))
    data = {
        "state": {
            "cls": stage.cls.expression,
            "points": show_points(stage.points),
            "labels": start,
        },
        "summary": f"{summary[0].upper()}{summary[1:]}.",
        "layout": views.heading(stage.cls) | views.layout(stage),
        "grid": views.grid(size, counts, verdicts, first_bound(stage.cls)),
        "labelings": labelings,
    }
    return page("stored", stage.cls.expression, data)
