"""How far a job may be moved from its caller, so that the caller can stop waiting for it."""

import sys
from contextvars import ContextVar
from typing import Literal

# A command owns its process and may fork it, which a library may not. WebAssembly has neither
# processes nor threads, so there a job stays in place, and ends at its next `tick`.
VENUE: ContextVar[Literal["command", "library", "in place"]] = ContextVar(
    "venue", default="in place" if sys.platform in ("emscripten", "wasi") else "library"
)
