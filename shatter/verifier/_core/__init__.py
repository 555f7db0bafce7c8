"""The core of the verifier.

Read in this order: syntax, budget, arithmetic, trees, branches, goals, witnesses, refutations.
"""
