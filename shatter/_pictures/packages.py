"""Other people's JavaScript, from its npm packages. Deno comes from pip, so nobody needs Node.

The build runs this file before shatter is installed, so it imports nothing of shatter.
"""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

JSXGRAPH = "jsxgraph@1.14.4", ("distrib/jsxgraphcore.js", "distrib/index.d.ts", "LICENSE.MIT")
PYODIDE = (
    "pyodide@314.0.8",
    (
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "pyodide-lock.json",
        "python_stdlib.zip",
    ),
)
SETTINGS = {"DENO_TLS_CA_STORE": "system,mozilla", "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
SECONDS = 300


def fetch(package: str, files: tuple[str, ...], folder: Path) -> None:
    """Copy these files of the package. Deno checks its digest, and runs none of its scripts."""
    # pip puts a build's own requirements on the PATH, and an extra's beside the interpreter.
    places = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    deno = shutil.which("deno", path=places) or "deno"
    with TemporaryDirectory() as scratch:
        name, _, version = package.partition("@")
        Path(scratch, "package.json").write_text(json.dumps({"dependencies": {name: version}}))
        subprocess.run(
            [deno, "install"],
            cwd=scratch,
            env=SETTINGS | os.environ | {"DENO_DIR": os.path.join(scratch, "cache")},
            check=True,
            capture_output=True,
            text=True,
            timeout=SECONDS,
        )
        folder.mkdir(parents=True, exist_ok=True)
        for file in files:
            shutil.copy(Path(scratch, "node_modules", name, file), folder)
