"""The explorer as static files, with shatter running in the browser on Pyodide."""

import io
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from shatter._errors import InvalidInput, MissingExtra
from shatter._explorer.setting import Setting
from shatter._grading.exercises import ProblemSet, released
from shatter._grading.platforms.copies import package_files
from shatter._pictures import packages
from shatter._pictures.page import page, source

# Wheels for the version of Pyodide in packages.py. All but flint read the catalog and exercises.
PLATFORM = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--only-binary=:all:")
WHEELS = ("python-flint==0.9.0", "pydantic>=2.7,<3", "tomli>=2,<3", "webencodings>=0.5")


def site_files(setting: Setting) -> dict[str, bytes]:
    """By their paths from the site's folder."""
    engine = _zipped(setting)
    files = dict(_runtime())
    start = {
        "wheels": [name for name in files if name.endswith(".whl")],
        "seconds": setting.seconds,
        "exercises": setting.exercises and "exercises/exercises.toml",
    }
    index = page("site", "shatter explorer", setting.data | {"start": start}, "worker-src 'self'")
    own = {"index.html": index.encode(), "worker.js": source("worker.js").encode()}
    return files | own | {"shatter.zip": engine}


def _zipped(setting: Setting) -> bytes:
    """Students can open this, so the exercises come without their answers."""
    files = dict(package_files())
    if setting.exercises:
        handed_out = released(ProblemSet(setting.exercises, None))
        files |= {f"exercises/{name}": data for name, data in handed_out}
    with ZipFile(archive := io.BytesIO(), "w") as zipped:
        for name, data in files.items():
            zipped.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return archive.getvalue()


def _runtime() -> Iterator[tuple[str, bytes]]:
    if not (find_spec("deno") and find_spec("pip")):
        raise MissingExtra(
            'a site needs Deno to fetch Pyodide: in a clone of shatter, pip install ".[explore]"'
        )
    with TemporaryDirectory() as scratch:
        download = [sys.executable, "-m", "pip", "download", *PLATFORM, "--dest", scratch, *WHEELS]
        try:
            packages.fetch(*packages.PYODIDE, Path(scratch))
            subprocess.run(download, check=True, capture_output=True, text=True)
        except (subprocess.SubprocessError, OSError) as error:
            cause = " ".join(str(getattr(error, "stderr", None) or error).split())[-300:]
            raise InvalidInput(
                f"site: Pyodide and its wheels could not be fetched: {cause}"
            ) from None
        for path in sorted(Path(scratch).iterdir()):
            yield f"python/{path.name}", path.read_bytes()
