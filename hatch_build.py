"""Puts JSXGraph into the package as it is built. The repository holds no copy of it."""

from pathlib import Path
from runpy import run_path
from subprocess import SubprocessError

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PICTURES = Path(__file__).parent / "shatter" / "_pictures"
PACKAGES = run_path(str(PICTURES / "packages.py"))
FOLDER = PICTURES / "web" / "fetched"
RECEIPT = FOLDER / PACKAGES["JSXGRAPH"][0]  # an empty file, named after the version that is there


class Hook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return [] if RECEIPT.exists() else ["deno>=2.5"]

    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        """Everything but the pages works without it, so a failure here stops no install."""
        if not RECEIPT.exists():
            try:
                PACKAGES["fetch"](*PACKAGES["JSXGRAPH"], FOLDER)
                RECEIPT.touch()
            except (SubprocessError, OSError) as error:
                self.app.display_warning(f"JSXGraph could not be fetched for the pages: {error}")
