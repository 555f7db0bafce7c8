"""The upper bound whose proof refutes clauses. docs/clauses.md has the argument."""

from .._clauses.cnf import Clauses, replay
from .._clauses.shattering import Shattering
from .._clauses.sketches import DETAILS, sketch_of
from .._core.branches import Definition
from .._core.budget import spend
from .._core.goals import Cases, Run
from .._core.syntax import array, choice, fields, index, labeling, require, unexpected

MAX_SIZE = 32  # points


def clauses(cls: Definition, run: Run, detail: object, size: object, proof: object) -> int:
    """A shattered set would satisfy the clauses for any labelings, in one of the cases.

    `split` divides a goal by one orientation, and `lrat` closes a goal by refuting the clauses
    for some labelings, with the orientations that it assumes.
    """
    if not isinstance(detail, str) or detail not in DETAILS:
        raise unexpected(detail, f"one of: {', '.join(DETAILS)}")
    m, sketch = index(size, MAX_SIZE + 1), sketch_of(cls, detail, spend)
    require(m, "there are no points")
    cases: Cases[int] = Cases({})
    for step in cases.steps(proof, "the proof leaves some cases out"):
        claim = Shattering(sketch, detail, m, Clauses(spend))
        if choice(step, "rule", ("split", "lrat")) == "split":
            variable = index(fields(step, "rule", "variable")[1], claim.orientations + 1)
            require(variable > 1 and variable not in cases.assumed, "split: no open orientation")
            cases.split(variable, (variable, -variable))
            continue
        _, axioms, steps = fields(step, "rule", "axioms", "steps")
        claim.add_arrangement([*cases.assumed.values()])
        for axiom in array(axioms):
            if claim.inequalities and isinstance(axiom, list):
                claim.inequalities.add_lemma(axiom, run.number)
            else:
                claim.add_labeling(labeling(axiom, m))
        replay(claim.clauses.listed, steps)
    return m - 1
