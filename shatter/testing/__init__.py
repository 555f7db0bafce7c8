"""Assertions, Hypothesis strategies and a falsifier, for your own test suite.

The assertions need nothing more. The rest needs Hypothesis, and loads at first use.
docs/testing.md is the guide.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from shatter._errors import MissingExtra
from shatter.testing._assertions import assert_not_shatters, assert_shatters, assert_vc

if TYPE_CHECKING:
    from shatter.testing._conformance import assert_conforms
    from shatter.testing._falsifier import falsify
    from shatter.testing._strategies import concepts, labelings, point_sets

__all__ = [
    "assert_conforms",
    "assert_not_shatters",
    "assert_shatters",
    "assert_vc",
    "concepts",
    "falsify",
    "labelings",
    "point_sets",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'shatter.testing' has no attribute {name!r}")
    if find_spec("hypothesis") is None:
        raise MissingExtra(f"shatter.testing.{name} needs Hypothesis: pip install hypothesis")
    home = {"assert_conforms": "_conformance", "falsify": "_falsifier"}.get(name, "_strategies")
    return getattr(import_module(f"shatter.testing.{home}"), name)
