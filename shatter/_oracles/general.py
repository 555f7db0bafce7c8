"""The oracle that any tree has. A class with a faster one must agree with it."""

from functools import partial

from shatter._exact.numbers import Points
from shatter._formula.conditions import TRUE, Atom, negated
from shatter._formula.trees import (
    Choice,
    Formula,
    Image,
    Join,
    Modulo,
    Outside,
    Tree,
    Vote,
    for_each,
)
from shatter._oracles.alternatives import ComplementOracle, EitherSignOracle, OneOfOracle
from shatter._oracles.base import Oracle
from shatter._oracles.formulas import FormulaOracle, InequalityOracle, StrictOracle
from shatter._oracles.images import ImageOracle
from shatter._oracles.orthants import OrthantOracle, is_orthant
from shatter._oracles.sharing import JoinedOracle
from shatter._oracles.voting import VoteOracle
from shatter._oracles.wording import Wording


def general_oracle(tree: Tree, points: Points, wording: Wording | None = None) -> Oracle:
    match tree:
        case Formula(space) if space.features:
            return ImageOracle(points, space.extended, partial(formula_oracle, tree))
        case Formula():
            return formula_oracle(tree, points, wording)
        case Outside(inner):
            return ComplementOracle(general_oracle(inner, points))
        case Choice(options, of_sign) if of_sign:
            return EitherSignOracle(general_oracle(options[0], points))
        case Choice(options):
            return OneOfOracle([general_oracle(option, points) for option in options])
        case Join(parts, label):
            return JoinedOracle(for_each(partial(general_oracle, points=points), parts), label)
        case Vote(parts, ballot):
            return VoteOracle(for_each(partial(general_oracle, points=points), parts), ballot)
        case Image(features, inner):
            return ImageOracle(points, features.image, partial(general_oracle, inner))
        case Modulo(_, inner):
            return ImageOracle(points, tree.image, partial(general_oracle, inner))
    raise TypeError("a class with no tree must bring an oracle of its own")


def formula_oracle(formula: Formula, points: Points, wording: Wording | None = None) -> Oracle:
    """The points come with their features."""
    if formula.integers:
        from shatter._oracles.integers import IntegerOracle

        return IntegerOracle(formula, points, partial(formula_oracle, points=points))
    if not formula.is_linear():
        from shatter._oracles.nonlinear import NonlinearOracle

        return NonlinearOracle(formula, points, wording)
    if is_orthant(formula):
        return OrthantOracle(formula, points, wording)
    by_cases, member = FormulaOracle(formula, points, wording), formula.member
    if not isinstance(member, Atom) or formula.where != TRUE or not (formula.parameters and points):
        return by_cases
    if not member.strict:
        return InequalityOracle(by_cases, member)
    return StrictOracle(by_cases, formula_oracle(formula._replace(member=negated(member)), points))
