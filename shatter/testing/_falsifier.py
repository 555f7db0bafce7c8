"""Looks for a small counterexample to a claim about all the sets of some kind."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from hypothesis import HealthCheck, Phase, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from shatter._api import Class, check
from shatter._classes.custom import read_class
from shatter._engine.results import CheckResult
from shatter._engine.wording import points_in_words
from shatter._errors import Undecided
from shatter.testing._strategies import point_sets

Example = TypeVar("Example")


@dataclass(frozen=True)
class Falsification:
    """`counterexample` is the shrunk set, and `result` its `check`; or both are None."""

    counterexample: Any
    result: CheckResult | None
    message: str

    def __str__(self) -> str:
        return self.message

    def __bool__(self) -> bool:
        """True if the claim was refuted. Finding nothing is not a "no", so that raises."""
        if self.result is None:
            raise Undecided(self.message)
        return True


def smallest(
    examples: st.SearchStrategy[Example], fails: Callable[[Example], bool], tries: int, seed: int
) -> Example | None:
    options = settings(
        max_examples=tries,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
    )
    try:
        return find(examples, fails, settings=options, random=Random(seed))
    except NoSuchExample:
        return None


def falsify(
    cls: Class,
    sets: st.SearchStrategy[Any] | int,
    *,
    shattered: bool,
    tries: int = 1000,
    seed: int = 0,
) -> Falsification:
    """Test the claim that every one of `sets` is shattered, or with `shattered=False` that none is.

    `sets` is a strategy for point sets, or a number m for any m points.

    >>> print(falsify("rays", 1, shattered=False))
    false: rays shatters 0
    """
    if isinstance(sets, int):
        dim = read_class(cls).in_dimension(None).dim
        sets = point_sets(sets, dim)
    wanted = "not shattered" if shattered else "shattered"
    verdicts: list[str] = []

    def refutes(points: Any) -> bool:
        verdicts.append(check(cls, points).verdict)
        return verdicts[-1] == wanted

    if (points := smallest(sets, refutes, tries, seed)) is None:
        undecided = f" ({verdicts.count('unknown')} undecided)" if "unknown" in verdicts else ""
        message = f"no counterexample among {len(verdicts)} sets{undecided}, which proves nothing"
        return Falsification(None, None, message)
    result = check(cls, points)
    sample = points_in_words(result.points, 2_000)
    why = f"does not shatter {sample}: {result.labeling} is impossible, because {result.reason}"
    return Falsification(
        points, result, f"false: {result.expression} {why if shattered else f'shatters {sample}'}"
    )
