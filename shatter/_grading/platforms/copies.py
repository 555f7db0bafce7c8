"""shatter's own files, for a place where it is not installed."""

from collections.abc import Iterator
from pathlib import Path

from shatter._claims.shipped import catalog_files

LEFT_OUT = {"__pycache__", "catalog", "web"}  # the catalog may lie elsewhere, and is added by name


def package_files() -> Iterator[tuple[str, bytes]]:
    package = Path(__file__).parents[2]
    for path in sorted(package.rglob("*")):
        parts = path.relative_to(package).parts
        if path.is_file() and not LEFT_OUT & {*parts}:
            yield "/".join(["shatter", *parts]), path.read_bytes()
    for path in sorted(catalog_files()[0].parent.iterdir()):
        if path.is_file():
            yield f"shatter/_claims/catalog/{path.name}", path.read_bytes()
