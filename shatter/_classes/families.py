"""The classes by name. A family is the module of its name in one of the folders below.

It is imported at first use, because start-up time matters. Modules that start with an underscore
hold what families share.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any, ClassVar, NamedTuple

from shatter._classes.base import ConceptClass
from shatter._classes.notation import Notation
from shatter._exact.numbers import ONE, Q, show

FOLDERS = ("line", "plane", "space", "discrete", "learned", "combinators", "derived")
# Other names for a family in the plane. Results use the first.
PLANAR = {
    "halfplanes": "halfspaces",
    "discs": "balls",
    "circles": "balls",
    "origin_discs": "origin_balls",
    "origin_circles": "origin_balls",
    "rectangles": "boxes",
    "ellipses": "ellipsoids",
    "squares": "cubes",
}
# The order of `shatter classes`. Families that are not named here stand at the *.
ORDER = (
    "halfspaces origin_halfspaces balls origin_balls rays intervals unions_of_intervals boxes "
    "stumps ellipsoids polynomials margin_halfspaces cubes orthants polygons triangles "
    "rotated_rectangles annuli convex_sets arcs torus_boxes sines conjunctions parities "
    "decision_lists monotone_functions boolean_functions monotone_conjunctions dnf "
    "symmetric_functions * trees networks nearest_neighbor finite neighborhoods formula subgraphs "
    "lifted dual either_sign complement one_of union intersection majority xor"
)
_LOADED: dict[str, type["Named"]] = {}


class Family(NamedTuple):
    """What a family takes, and what `shatter classes` says of it."""

    concept: str
    parameters: Sequence[str]  # of a concept, as people write one
    vc: str = "found by rule or search"  # in d = dim
    evidence: str = "any"  # for the upper bound
    arguments: tuple[str, ...] = ("dim",)
    required: str | None = None  # an argument that has no default
    least: int = 1  # the smallest value of its k
    dim: int | None = None  # if it has but one, which is then no argument
    combines: bool = True  # can it be a part of another class?
    name: str = ""  # that of its module

    @property
    def planar(self) -> list[str]:
        return _aliases(self.name)


@cache
def _aliases(family: str) -> list[str]:
    return [alias for alias, name in PLANAR.items() if name == family]


class Named(ConceptClass):
    """A class that an expression can name. It has an attribute for each of its arguments."""

    family: ClassVar[Family]
    has_bits: ClassVar[bool] = False  # are its points corners of the cube?

    def __init_subclass__(cls) -> None:
        if family := vars(cls).get("family"):
            name = cls.__module__.rpartition(".")[2]
            arguments = tuple(key for key in family.arguments if key != "dim" or not family.dim)
            cls.family = family._replace(name=name, arguments=arguments)
            _LOADED[name] = cls

    def __init__(self, dim: int) -> None:
        self.dim = dim

    @classmethod
    def check_arguments(cls, values: Mapping[str, Any]) -> None:
        """Raise InvalidInput for values that no dimension can mend."""

    def simplified(self) -> ConceptClass:
        """The same concepts, as a class that more is known of."""
        return self

    def united(self, parts: Sequence[ConceptClass]) -> ConceptClass | None:
        """The unions of these classes' concepts, if this family has a member for them."""
        return None

    @property
    def expression(self) -> str:
        family = self.family
        if self.dim == 2 and family.planar:
            return family.planar[0]
        values = {key: getattr(self, key) for key in family.arguments}
        given = [f"{key}={_shown(value)}" for key, value in values.items() if value is not None]
        return f"{family.name}({', '.join(given)})" if given else family.name

    @property
    def definition(self) -> str:
        return self.family.concept

    @property
    def notation(self) -> Notation:
        return Notation(self.family.parameters)


def _shown(value: Q | int | str) -> str:
    return f'"{value}"' if isinstance(value, str) else show(ONE * value)


@cache
def _homes() -> dict[str, str]:
    here = Path(__file__).parent
    return {
        module.name: f"{__package__}.{folder}.{module.name}"
        for folder in FOLDERS
        for module in iter_modules([str(here / folder)])
        if not module.name.startswith("_")
    }


def family_names() -> list[str]:
    order = ORDER.split()
    return sorted(_homes(), key=lambda name: order.index(name if name in order else "*"))


def class_named(name: str) -> type[Named] | None:
    name = PLANAR.get(name, name)
    if name in _homes():
        import_module(_homes()[name])
    return _LOADED.get(name)


def all_families() -> list[Family]:
    return [kind.family for name in family_names() if (kind := class_named(name))]
