"""Class expressions, such as `either_sign(discs)`. They are parsed, and never evaluated."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from shatter import _limits
from shatter._classes.base import ConceptClass
from shatter._classes.families import PLANAR, Named, class_named
from shatter._classes.suggestions import suggestion
from shatter._errors import InvalidInput, LimitExceeded, located, quoted
from shatter._exact.numbers import Q, is_rational, show
from shatter._formula.calls import Argument, Call, at, parse_call
from shatter._formula.scalars import parse_number
from shatter._formula.trees import distinct
from shatter._runtime.budget import untimed
from shatter._runtime.warnings import reading

COUNTS = {"dim": _limits.DIMENSION, "k": _limits.PARAMETERS // 2, "degree": _limits.DEGREE}
COUNTS |= {"terms": _limits.PARTS, "prototypes": 20, "hidden": 4_096, "depth": 20, "leaves": 2**20}
SMALL_POINT = 8  # bits; a class that is past a limit for such a point is of no use
TEXTS = ("activation", "vertices")


class Expression(NamedTuple):
    """A class that may still be waiting for its dimension."""

    name: str
    dim: int | None
    build: Callable[[int], ConceptClass]
    least: int | None = None  # the last coordinate that a formula in it names
    has_names: bool = False
    has_bits: bool = False  # are its points corners of the cube?
    combines: bool = True  # can it be a part of another class?

    @untimed()
    def in_dimension(self, dim: int | None) -> ConceptClass:
        """`dim` is that of the points, if there are any."""
        if not (dim := dim or self.dim or self.least):
            raise InvalidInput(f"class: {self.name} needs a dimension here; add one, such as dim=2")
        if self.dim not in (None, dim) or dim < (self.least or 0):
            own = self.dim or self.least
            hint = "; put each point in parentheses, like (1, 2)" if dim == 1 else ""
            if own == 1:
                hint = "; type 1, 2, 3 without parentheses, or save one number in each row"
            raise InvalidInput(
                f"the class {self.name} has dimension {own}, "
                f"but the points have dimension {dim}{hint}"
            )
        cls = self.build(dim)
        _limits.within(cls.parameters(0), _limits.PARAMETERS, f"parameters in {self.name}")
        _limits.within(_size(cls), _limits.CLASS_SIZE, f"parts in {self.name}, by their size")
        _limits.powers_within(cls.longest(SMALL_POINT), 1)
        return cls


def _size(cls: ConceptClass) -> int:
    """The copies of a part are worked on once, but each either_sign doubles the work."""
    return sum(map(_size, distinct(cls.parts))) if cls.parts else cls.dim + cls.parameters(0)


@lru_cache(maxsize=256)
def parse_class(text: str, folder: Path | None = None) -> Expression:
    """Read an expression. The files that it names are read, from `folder`, when it is built.

    >>> parse_class("either_sign(circles)").in_dimension(None).expression
    'either_sign(discs)'
    """
    with located("class"):
        with at(_limits.EXPRESSION_LENGTH + 1):
            _limits.within(len(text), _limits.EXPRESSION_LENGTH, "characters")
        return _expression(Argument(None, text, 1), folder)


def _expression(source: Argument, folder: Path | None) -> Expression:
    """What a family takes says how its arguments are read."""
    call = parse_call(source)
    with at(call.column):
        kind = _kind(call.name)
        arguments = kind.family.arguments
        if "text" in arguments:
            return _written(call, kind, _bound(call, arguments))
        if "features" in arguments:
            return _lifted(call, kind, _bound(call, arguments), folder)
        if call.name == "dual":
            return _dual(call, kind, folder)
        if "C" in arguments:
            return _combinator(call, kind, folder)
        if "file" in arguments:
            return _listed(call, kind, _bound(call, arguments), folder)
        return _named(call, kind, _bound(call, arguments))


def _kind(name: str) -> type[Named]:
    if kind := class_named(name):
        return kind
    raise InvalidInput(
        f"unknown class {quoted(name)}; {suggestion(name)}`shatter classes` lists them all"
    )


def _built(kind: Callable[..., Named], *values: object, **named: object) -> ConceptClass:
    return kind(*values, **named).simplified()


def _usage(name: str) -> str:
    known = _kind(name).family.arguments
    return f"{name}({', '.join(known)})" if known else name


def _bound(call: Call, known: tuple[str, ...]) -> dict[str, Argument]:
    given: dict[str, Argument] = {}
    for n, argument in enumerate(call.arguments):
        with at(argument.column):
            if argument.key is None and (n >= len(known) or call.arguments[n - bool(n)].key):
                raise InvalidInput(f"too many arguments; write {_usage(call.name)}")
            key = argument.key or known[n]
            if key not in (*known, "dim") or (key == "dim" and "file" in known):
                raise InvalidInput(
                    f"{call.name} has no argument {quoted(key)}; write {_usage(call.name)}"
                )
            if given.setdefault(key, argument) is not argument:
                raise InvalidInput(f"{key} is given twice")
    return given


def _required(call: Call, given: dict[str, Argument], key: str) -> Argument:
    if key not in given:
        wanted = key if key.endswith(("s", "n")) and key != "margin" else f"a {key}"
        raise InvalidInput(f"{call.name} needs {wanted}; write {_usage(call.name)}")
    return given[key]


def _number(key: str, argument: Argument) -> Q:
    with at(argument.column), located(key):
        value = parse_number(argument.text)
        if value < 0 or (value == 0 and key not in ("degree", "radius")):
            raise InvalidInput(f"{quoted(show(value))} is not positive")
        return value


def _count(key: str, argument: Argument) -> int:
    value = _number(key, argument)
    with at(argument.column), located(key):
        if not is_rational(value) or value.q != 1:
            raise InvalidInput(f"{quoted(show(value))} is not a whole number")
        if value > COUNTS[key]:
            raise LimitExceeded(f"the limit is {COUNTS[key]:,}")
        return int(value.p)


def _value(key: str, argument: Argument) -> Q | int | str:
    if key in TEXTS:
        return argument.text
    return _count(key, argument) if key in COUNTS else _number(key, argument)


def _named(call: Call, kind: type[Named], given: dict[str, Argument]) -> Expression:
    name, family = call.name, kind.family
    values = {key: _value(key, argument) for key, argument in given.items()}
    if family.required:
        _required(call, given, family.required)
    kind.check_arguments(values)
    own = 2 if name in PLANAR else family.dim
    dim = int(values.pop("dim")) if "dim" in values else own
    if own is not None and dim != own:
        instead = f"; use {family.name}(dim={dim})" if name in PLANAR else ""
        raise InvalidInput(f"{name} has dimension {own}, not {dim}{instead}")
    build = partial(_built, kind, **values)
    return Expression(name, dim, build, has_bits=kind.has_bits, combines=family.combines)


def _listed(
    call: Call, kind: type[Named], given: dict[str, Argument], folder: Path | None
) -> Expression:
    """The other arguments say how the file is read."""
    file = _required(call, given, "file").text
    options = {key: argument.text for key, argument in given.items() if key != "file"}

    def build(dim: int) -> ConceptClass:
        with reading(file):
            return _built(kind, (folder or Path()) / file, file, **options)

    return Expression(kind.family.name, 1, build, has_names=True)


def _part(argument: Argument, folder: Path | None, name: str) -> Expression:
    part = _expression(argument, folder)
    if not part.combines:
        raise InvalidInput(f"{name} needs a set of concepts, which {part.name} is not")
    return part


def _given_dimension(given: dict[str, Argument], least: int | None) -> int | None:
    dim = _count("dim", given["dim"]) if "dim" in given else None
    if dim is not None and dim < (least or 0):
        raise InvalidInput(f"the text names coordinate {least}, but dim is {dim}")
    return dim


def _written(call: Call, kind: type[Named], given: dict[str, Argument]) -> Expression:
    from shatter._formula.printed.reading import Printed

    where = given["where"].text if "where" in given else None
    printed = Printed(_required(call, given, "text").text, where, call.name == "subgraphs")

    def build(dim: int) -> ConceptClass:
        with located("class"):
            source = printed.source(dim)
            if source.least > dim:
                raise InvalidInput(f"the text names coordinate {source.least}, but dim is {dim}")
        if source.periodic:
            from shatter._classes.combinators._periodic import Periodic

            return Periodic(source, dim)
        return _built(kind, source, dim)

    least = printed.least()
    return Expression(call.name, _given_dimension(given, least), build, least)


def _lifted(
    call: Call, kind: type[Named], given: dict[str, Argument], folder: Path | None
) -> Expression:
    from shatter._formula.expansion import features_in
    from shatter._formula.printed.reading import printed_features

    source = printed_features(text := _required(call, given, "features").text, 1)
    part = _part(_required(call, given, "C"), folder, call.name)
    amount = len(features_in(source.least, source.text).outputs)
    if part.dim not in (None, amount) or amount < (part.least or 0):
        raise InvalidInput(f"{part.name} needs {part.dim or part.least} features, not {amount}")
    return Expression(
        call.name,
        _given_dimension(given, source.least),
        lambda dim: _built(kind, part.in_dimension(amount), printed_features(text, dim), dim),
        source.least,
    )


def _dual(call: Call, kind: type[Named], folder: Path | None) -> Expression:
    """Its points are the concepts of its part, so the part is built first."""
    part = _part(_required(call, _bound(call, ("C",)), "C"), folder, call.name)
    if any(argument.key == "dim" for argument in call.arguments):
        raise InvalidInput("give the dimension to the part, as in dual(halfspaces(dim=2))")
    if part.has_names or part.has_bits:
        return Expression(call.name, 1, lambda _: _built(kind, part.in_dimension(None)), None, True)
    dual = _built(kind, part.in_dimension(None))
    return Expression(call.name, dual.dim, lambda _: dual)


def _combinator(call: Call, kind: type[Named], folder: Path | None) -> Expression:
    name, family = call.name, kind.family
    keys = ("k",) if "k" in family.arguments else ()
    classes = [argument for argument in call.arguments if argument.key is None]
    options = [argument for argument in call.arguments if argument.key]
    if keys and len(classes) == 2 and classes[1].text.strip().isdecimal():
        options.append(classes.pop()._replace(key="k"))
    given = _bound(call._replace(arguments=options), keys)
    values = {key: _count(key, argument) for key, argument in given.items()}
    parts = [_part(argument, folder, name) for argument in classes]
    if len(family.arguments) == 1 and len(parts) != 1:
        raise InvalidInput(f"{name} takes one class, as in {name}(discs)")
    if not parts or (keys and (len(parts) == 1) != ("k" in values)):
        copies = f" or {name}(discs, k=2)" if keys else ""
        raise InvalidInput(f"write {name}(discs, rectangles){copies}")
    copies_of_each = values.get("k", 1)
    _limits.within(len(parts) * copies_of_each, _limits.PARTS, "classes to combine")
    dims = {dim for dim in (values.get("dim"), *(part.dim for part in parts)) if dim}
    least = max(part.least or 0 for part in parts)
    if len(dims) > 1 or min(dims, default=least) < least:
        found = " and ".join(map(str, sorted(dims if len(dims) > 1 else {*dims, least})))
        raise InvalidInput(f"{name} needs classes of one dimension, but these have {found}")
    return Expression(
        parts[0].name if name == "either_sign" else name,
        max(dims, default=None),
        lambda dim: _built(kind, [part.build(dim) for part in parts] * copies_of_each),
        least or None,
        all(part.has_names for part in parts),
        any(part.has_bits for part in parts),
    )
