"""Clauses, and refutations of them in the LRAT format.

A variable is a positive integer, and a literal is a variable or its negative.
"""

import re
from collections.abc import Iterable, Sequence

from .._core.budget import OBJECT, Tick, spend
from .._core.syntax import Rejected, TooLarge, array, require, unexpected

Clause = tuple[int, ...]

TRUE, FALSE = 1, -1  # variable 1 is always true
MAX_CLAUSES = 4_000_000  # that are offered, whether or not they are kept
BATCH = 256  # clauses that are paid for at once
STEP = re.compile(r"([1-9][0-9]{0,8})((?: -?[1-9][0-9]{0,8})*) 0((?: [1-9][0-9]{0,8})*) 0")


class Clauses:
    """A list of clauses. Each is simplified by the one-literal clauses that came before it."""

    def __init__(self, tick: Tick) -> None:
        self.tick, self.variables, self.offered = tick, TRUE, 0
        self.listed: list[Clause] = []
        self.true, self.false = {TRUE}, {FALSE}

    def variable(self) -> int:
        self.variables += 1
        return self.variables

    def add(self, *literals: int) -> None:
        """At least one of the literals is true."""
        self.offered += 1
        if not self.offered % BATCH:
            spend(BATCH * 5)
            self.tick()
            if self.offered > MAX_CLAUSES:
                raise TooLarge(f"the proof is about more than {MAX_CLAUSES:,} clauses")
        if not self.true.isdisjoint(literals):
            return
        clause = tuple({literal: None for literal in literals if literal not in self.false})
        if len(clause) == 1:
            self.true.add(clause[0])
            self.false.add(-clause[0])
        self.listed.append(clause)

    def all_of(self, literals: Iterable[int]) -> int:
        """A literal that is true exactly when all of these are."""
        unsettled = [literal for literal in literals if literal not in self.true]
        if not self.false.isdisjoint(unsettled):
            return FALSE
        if len(unsettled) < 2:
            return unsettled[0] if unsettled else TRUE
        every = self.variable()
        self.add(every, *(-literal for literal in unsettled))
        for literal in unsettled:
            self.add(-every, literal)
        return every

    def not_before(self, first: Sequence[int], second: Sequence[int]) -> None:
        """Where the two lists first differ, `first` is true."""
        equal_so_far = TRUE
        for a, b in zip(first, second):
            self.add(-equal_so_far, a, -b)
            if a != b:
                still_equal = self.variable()
                self.add(-equal_so_far, a, still_equal)
                self.add(-equal_so_far, -b, still_equal)
                equal_so_far = still_equal


def replay(given: list[Clause], steps: object) -> None:
    """The clauses cannot all be true, since the steps derive the empty clause from them.

    A step is its number, a new clause, 0, the numbers of some earlier clauses, and 0. Suppose that
    the new clause is false. Then each cited clause in turn has one literal left, which must be
    true, until the last has none. So the new clause follows.
    """
    clauses = [(TRUE,), *given]  # the first takes the place of the number 0
    new: Clause = (TRUE,)
    for step in array(steps):
        if not isinstance(step, str) or not (parts := STEP.fullmatch(step)):
            raise unexpected(step, "a line of LRAT")
        require(int(parts[1]) == len(clauses), "a step does not have the next number")
        new, hints = tuple(map(int, parts[2].split())), [*map(int, parts[3].split())]
        require(hints and max(hints) < len(clauses), "a step does not cite earlier clauses")
        spend(OBJECT + len(new) + sum([len(clauses[hint]) for hint in hints]))
        false = set(new)
        for hint in hints[:-1]:
            left = [literal for literal in clauses[hint] if literal not in false]
            if len(left) != 1:
                raise Rejected(f"step {len(clauses)}: clause {hint} has not just one literal left")
            false.add(-left[0])
        require(false.issuperset(clauses[hints[-1]]), "a step ends in no contradiction")
        clauses.append(new)
    require(not new, "the steps do not end in the empty clause")
