"""The core of the verifier.

Read in this order: syntax, budget, arithmetic, trees, branches, goals, witnesses, refutations.
"""

from .budget import Budget

__all__ = ["Budget"]
