"""The one budget for arithmetic. Every rule pays for its work before it does that work.

A short text can describe a huge number or a huge tree, so the work that a certificate may cause is
tied to its length. A *step* is about one product of two short integers.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cached_property
from math import inf

from .syntax import TooLarge

Tick = Callable[[], None]  # called now and then, so that the caller can stop a long check

SHORT = 256  # bits. Longer numbers are multiplied piece by piece, as at school.
OBJECT = 20  # steps, to make or to read a node, a term or a fraction

_current: ContextVar["Budget | None"] = ContextVar("budget", default=None)


class Budget:
    """Within its `with` block, `spend` draws on it. Outside any, work is free."""

    STEPS = 20_000_000  # for any certificate
    PER_BYTE = 10_000
    PER_TICK = 10_000

    def __init__(self, tick: Tick, measure: Callable[[], int], ceiling: float = inf) -> None:
        """`measure` counts the certificate's bytes. No length lifts the `ceiling`."""
        self.tick, self.measure, self.ceiling = tick, measure, ceiling
        self.spent = self.next_review = 0

    def __enter__(self) -> "Budget":
        self.token = _current.set(self)
        return self

    def __exit__(self, *error: object) -> None:
        _current.reset(self.token)

    @cached_property
    def allowed(self) -> int:
        return self.STEPS + self.PER_BYTE * self.measure()

    def review(self) -> None:
        self.tick()
        if self.spent > self.STEPS and self.spent > (limit := min(self.allowed, self.ceiling)):
            raise TooLarge(f"checking it takes more than {limit:,} steps of arithmetic")
        self.next_review = self.spent + self.PER_TICK


def spend(operations: int = OBJECT, bits: int = 0, other_bits: int = 0) -> None:
    """Pay for so many operations, each on two numbers of these lengths."""
    if budget := _current.get():
        budget.spent += operations * (1 + bits // SHORT) * (1 + other_bits // SHORT)
        if budget.spent >= budget.next_review:
            budget.review()
