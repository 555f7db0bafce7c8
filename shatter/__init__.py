"""An exact verifier for shattering and VC dimension.

The names in `__all__` here, and in `shatter.grading`, `shatter.testing` and `shatter.verifier`, are
the public interface. They load at first use, so that importing the verifier imports nothing else.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shatter._api import (
        bound,
        check,
        class_of,
        count,
        growth,
        measure,
        realize,
        srm,
        vc,
        verify,
    )
    from shatter._classes.custom import ConceptClass, Impossible, Realized, Unknown
    from shatter._errors import InvalidInput, ShatterError, Undecided
    from shatter._explorer.notebook import explore
    from shatter._grading.course import grade

__all__ = [
    "ConceptClass",
    "Impossible",
    "InvalidInput",
    "Realized",
    "ShatterError",
    "Undecided",
    "Unknown",
    "bound",
    "check",
    "class_of",
    "count",
    "explore",
    "grade",
    "growth",
    "measure",
    "realize",
    "srm",
    "vc",
    "verify",
]
_HOMES = ("_errors", "_classes.custom", "_api", "_grading.course", "_explorer.notebook")


def __getattr__(name: str) -> object:
    if name in ("grading", "testing", "verifier"):
        return import_module(f"shatter.{name}")
    if name not in __all__:
        raise AttributeError(f"module 'shatter' has no attribute {name!r}")
    homes = (import_module(f"shatter.{home}") for home in _HOMES)
    globals()[name] = value = next(getattr(home, name) for home in homes if hasattr(home, name))
    return value


def __dir__() -> list[str]:
    return __all__
