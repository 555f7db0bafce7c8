"""The catalog that comes with shatter."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from shatter._classes.base import ConceptClass
from shatter._errors import InternalError
from shatter._exact.numbers import Points

if TYPE_CHECKING:
    from shatter._claims.schema import Claim


def catalog_files() -> list[Path]:
    """A wheel has the files beside this module; a checkout has them at its top level."""
    here = Path(__file__).resolve().parent
    for folder in (here / "catalog", here.parents[1] / "catalog"):
        if paths := sorted(folder.glob("*.toml")):
            return paths
    raise InternalError("this installation has no catalog")


@cache
def catalog() -> "list[Claim]":
    from shatter._claims.schema import read_claims  # pydantic is slow to import

    return [claim for path in catalog_files() for claim in read_claims(path)]


def records(cls: ConceptClass) -> list[Points]:
    """The sets that the catalog says this class shatters. They are hints, and are proved anew."""
    return [
        claim.points
        for claim in catalog()
        if cls.supplied.is_certified
        and claim.cls.expression == cls.expression
        and (claim.entry.shattered, claim.entry.expect) == (True, "proved")
    ]


def no_records(cls: ConceptClass) -> list[Points]:
    return []
