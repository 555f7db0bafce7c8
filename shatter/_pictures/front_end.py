"""Where the files of the front end are."""

from pathlib import Path

from shatter._errors import MissingExtra

WEB = Path(__file__).with_name("web")


def library_file() -> Path:
    """JSXGraph, which the build puts there."""
    if not (path := WEB / "fetched" / "jsxgraphcore.js").exists():
        raise MissingExtra(
            "pages need JSXGraph, which could not be fetched when shatter was built: in a clone, "
            "with access to npm's packages, run pip install -v . again, which shows any cause"
        )
    return path
