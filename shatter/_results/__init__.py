"""What the public functions return. Attributes are the JSON keys; docs/reference.md lists them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pkgutil import resolve_name

from shatter._errors import Undecided
from shatter._proofs.evidence import Json

OUT_OF_TIME = "out of time"

ShownPoints = list[list[str]]


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class Result:
    """Results share one repr and one equality, since generating each its own slows every start.

    So does a dataclass with no docstring, which gets one from its signature.
    """

    warnings: list[str] = field(default_factory=list, repr=False, compare=False)
    _is_blank: bool = field(default=False, repr=False, compare=False)  # cut off with nothing known

    def to_dict(self) -> Json:
        """The object that --json prints. It has the key `warnings` if there are any."""
        keys = {f.name: _plain(getattr(self, f.name)) for f in fields(self) if f.compare}
        return keys | ({"warnings": self.warnings[:]} if self.warnings else {})

    def _compared(self) -> tuple[object, ...]:
        return tuple(getattr(self, f.name) for f in fields(self) if f.compare)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result) or type(other) is not type(self):
            return NotImplemented
        return self._compared() == other._compared()

    def __hash__(self) -> int:
        return hash(self._compared())

    def __repr__(self) -> str:
        shown = (f"{f.name}={getattr(self, f.name)!r}" for f in fields(self) if f.repr)
        return f"{type(self).__qualname__}({', '.join(shown)})"

    def _answer(self) -> bool | None:
        return True

    def _repr_html_(self) -> str | None:
        """For Jupyter, which asks the result itself, although reports are a higher layer."""
        if self._is_blank:
            return None
        html: str | None = resolve_name("shatter._report.notebook:shown")(self)
        return html

    def __bool__(self) -> bool:
        if (answer := self._answer()) is None:
            raise Undecided(
                f"the result is neither yes nor no: {getattr(self, 'reason', 'see its verdicts')}"
            )
        return answer


def all_of(results: Iterable[Result]) -> bool | None:
    """One no decides; failing that, one that is undecided."""
    answers = {result._answer() for result in results}
    return False if False in answers else None if None in answers else True


def _plain(value: object) -> object:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value.to_dict() if isinstance(value, Result) else value


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class AboutClass(Result):
    """An answer about a class, which it repeats as that was understood."""

    expression: str
    definition: str = field(repr=False)
    # The names that formulas in the class took in each role; None if it has no formula.
    coordinates: list[str] | None = field(default=None, repr=False)
    parameters: list[str] | None = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class AboutPoints(AboutClass):
    """An answer about a class on some points."""

    points: ShownPoints = field(repr=False)


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class Certified(AboutPoints):
    """An answer that may come with a proof for the verifier."""

    certificate: Json | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class CheckResult(Certified):
    """Does the class shatter the points?"""

    verdict: str
    evidence: str | None = None
    labeling: str | None = None
    reason: str

    def _answer(self) -> bool | None:
        return {"shattered": True, "not shattered": False}.get(self.verdict)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class LabelingResult(Certified):
    """Does some concept give the points these labels?"""

    verdict: str
    evidence: str | None = None
    labels: str
    positive: str | None = None  # the value that stands for +, in a column of labels
    witness: Json | None = None
    reason: str
    _cited: tuple[int, ...] = field(default=(), repr=False, compare=False)  # by a refutation

    def _answer(self) -> bool | None:
        return {"realizable": True, "not realizable": False}.get(self.verdict)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class CountResult(AboutPoints):
    """How many labelings of the points are realizable?"""

    count: int | None = None
    evidence: str | None = None
    labelings: list[str] | None = field(default=None, repr=False)
    reason: str | None = None

    def to_dict(self) -> Json:
        everything = super().to_dict()
        return {key: x for key, x in everything.items() if key != "labelings" or x is not None}

    def _answer(self) -> bool | None:
        return None if self.count is None else True


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class VCResult(Certified):
    """Bounds on the VC dimension. The points are shattered."""

    lower: int | str = 0
    upper: int | str | None = None
    lower_evidence: str | None = None
    upper_evidence: str | None = None
    at_least: int | None = None
    argument: str | None = field(default=None, repr=False)
    nearest_miss: Json | None = field(default=None, repr=False)
    reason: str | None = None

    def _span(self) -> tuple[float, float]:
        """The bounds as numbers; no upper bound is an infinite one."""
        return float(self.lower), float("inf" if self.upper is None else self.upper)

    def _answer(self) -> bool | None:
        if self.at_least is None:
            return True if self.lower == self.upper else None
        lower, upper = self._span()
        if lower >= self.at_least:
            return True
        return False if upper < self.at_least else None


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class GrowthRow(Result):
    """Bounds on the most labelings that m points have."""

    m: int
    lower: int
    upper: int
    upper_evidence: str = field(repr=False)
    argument: str = field(repr=False)
    total: int = field(repr=False)
    sauer: int | None = field(repr=False)
    points: ShownPoints = field(repr=False)

    def _answer(self) -> bool | None:
        return True if self.lower == self.upper else None


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class GrowthResult(AboutClass):
    """The growth function, with a row for each m."""

    rows: list[GrowthRow]
    break_point: int | None
    vc_lower: int | str
    vc_upper: int | str | None
    reason: str | None

    def _answer(self) -> bool | None:
        return None if self.reason else True


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class VerifyResult(Result):
    """Does a certificate prove its statement?"""

    valid: bool | None
    statement: str | None = None
    reason: str | None = None

    def _answer(self) -> bool | None:
        return self.valid


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ClaimResult(Result):
    """One claim, and what is true of it."""

    id: str
    verdict: str
    evidence: str | None
    expect: str
    statement: str
    truth: str
    note: str | None

    def _answer(self) -> bool | None:
        return None if self.verdict == "open" else self.verdict == self.expect


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ClaimsResult(Result):
    """Is every claim of a file as expected?"""

    claims: list[ClaimResult]

    def _answer(self) -> bool | None:
        return None if self._is_blank else all_of(self.claims)
