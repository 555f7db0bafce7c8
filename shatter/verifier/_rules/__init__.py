"""Every rule that closes a goal, by its name. Each further family of rules is one module here."""

from .._ballots import Voted
from .._core.branches import Composite, Joined, Linear, Mapped
from .._core.goals import Rule
from .._core.refutations import farkas
from .._decimals import witness
from . import combinators, direct, integers, periodic, quadratic, votes

REALIZING = {
    "witness": Rule(witness, Linear, ("parameters", "slopes")),
    "parts": Rule(combinators.realize_parts, Composite, ("parts",)),
    "image": Rule(combinators.realize_image, Mapped, ("proof",)),
    "concept": Rule(direct.concept, direct.Direct, ("concept",)),
    "windows": Rule(
        periodic.windows, periodic.Periodic, ("parameters", "scaling", "period", "ends")
    ),
    "free": Rule(direct.free, direct.Direct, ()),
}
REFUTING = {
    "image": Rule(combinators.refute_image, Mapped, ("proof",)),
    "parts": Rule(combinators.refute_parts, Joined, ("proof",)),
    "vote": Rule(votes.refute_vote, Voted, ("proof",)),
    "obstacle": Rule(direct.obstacle, direct.Direct, ("points",)),
    "integer": Rule(integers.integer, integers.Integral, ("parameter", "floor", "proofs")),
    "farkas": Rule(farkas, Linear, ("sum",)),
    "semidefinite": Rule(quadratic.semidefinite, Linear, ("sum",)),
    "hull": Rule(quadratic.hull, Linear, ("sum",)),
}
