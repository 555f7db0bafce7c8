"""A proof is a list of steps. Each splits the next open goal into cases, or closes it by a rule."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from .arithmetic import Number
from .branches import Branch
from .budget import OBJECT, spend
from .syntax import Rejected, array, fields, require
from .trees import Formula, Point

Points = dict[int, Point]  # by their indices
Labels = dict[int, bool]  # of some of the points
Fact = tuple[Formula, Point]  # the formula holds at the point
Value = TypeVar("Value")


class Rule(NamedTuple):
    """`check` takes a branch of this kind, the goal, and the step's values for these keys."""

    check: Callable[..., None]
    kind: type[Branch]
    keys: tuple[str, ...]


class Run(NamedTuple):
    """One verification: its readers of numbers, and the rules that close goals."""

    number: Callable[[object], Number]
    numbers: Callable[[list[object]], tuple[list[Number], int]]  # whole, over one denominator
    realizing: Mapping[str, Rule]
    refuting: Mapping[str, Rule]


class Goal(NamedTuple):
    """To realize: every labeling of the points that has these labels. To refute: that some concept
    gives these labels and meets these cases.
    """

    points: Points
    labels: Labels
    cases: dict[int, Fact]
    run: Run
    accepted: dict[object, object]  # what rules have checked so far, on these same points


class Cases(Generic[Value]):
    """A stack of open goals, which together cover all that is left to prove. They share one
    dictionary of assumptions: each keeps its first few entries, and adds at most one.
    """

    def __init__(self, assumed: dict[int, Value], roots: int = 1) -> None:
        """Start with `roots` goals. `root` says from which of them the current goal descends."""
        spend(len(assumed) + roots)
        self.assumed, self.root = dict(assumed), 0
        self.open: list[tuple[int, int, dict[int, Value]]]
        self.open = [(root, len(assumed), {}) for root in reversed(range(roots))]

    def split(self, key: int, alternatives: Sequence[Value]) -> None:
        """Replace the current goal by one for each value of a key that it leaves open."""
        spend(len(alternatives))
        kept = len(self.assumed)
        self.open += [(self.root, kept, {key: value}) for value in reversed(alternatives)]

    def steps(self, proof: object, short: str, long: str = "") -> Iterator[object]:
        """Each step, with its goal made current. The complaints are for a proof's length."""
        steps = array(proof)
        for done, step in enumerate(steps):
            spend(OBJECT)
            if not 0 < len(self.open) <= len(steps) - done:
                raise Rejected(
                    short if self.open else long or "the proof goes on after its last goal"
                )
            self.root, kept, added = self.open.pop()
            while len(self.assumed) > kept:
                self.assumed.popitem()
            self.assumed |= added
            yield step
        require(not self.open, short)


def close(
    branch: Branch, goal: Goal, step: object, name: str, rules: Mapping[str, Rule], *known: str
) -> None:
    """Apply the rule of this name. The caller has read the keys `known`."""
    if branch.flipped:
        spend(len(goal.labels))
        goal = goal._replace(labels={i: not label for i, label in goal.labels.items()})
    rule = rules.get(name)
    if rule is None or not isinstance(branch, rule.kind):
        raise Rejected(f"{name}: the rule is not for that branch")
    rule.check(branch, goal, *fields(step, *known, *rule.keys)[len(known) :])
