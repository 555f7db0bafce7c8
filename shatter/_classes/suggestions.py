"""The class that someone most likely meant by a name that shatter does not know."""

import re

from shatter._classes.families import PLANAR, family_names

# What courses call some classes.
NEAREST = {
    r"thresholds?|threshold_functions?|half_?lines?": "rays on the line, and stumps beyond it",
    r"perceptrons?|linear\w*|hyperplanes?|ltfs?|svms?|logistic\w*": "halfspaces",
    r"lines?": 'halfplanes, or for the points on a line formula("y = a*x + b")',
    r"homogeneous\w*": "origin_halfspaces",
    r"disjunctions": "complement(conjunctions)",
    r"monomials": "conjunctions",
    r"(k_?)?(clause_)?cnfs?": "complement(dnf(terms=2))",
    r"k_?term_dnfs?": "dnf(terms=2)",
    r"decision_?stumps?": "stumps",
    r"decision_?trees?": "trees(depth=2)",
    r"neural\w*|mlps?|nets?|relus?": 'networks(hidden=2, activation="relu")',
    r"(k|1|one)?_?nn|k_nearest\w*": "nearest_neighbor, if the number of prototypes is limited",
    r"singletons?": "subsets(k=1)",
    r"spheres?": "balls",
    r"axis\w*|hyper_?rectangles?": "rectangles in the plane, and boxes beyond it",
}


def suggestion(name: str) -> str:
    """A sentence, or nothing.

    >>> suggestion("Linear classifiers"), suggestion("disks")
    ('those are halfspaces. ', 'did you mean discs? ')
    """
    from difflib import get_close_matches

    if any(mark in name for mark in "<>"):
        return 'write a formula like formula("x >= a"). '
    plain = re.sub("[- ]", "_", name.lower()[:50])
    for names, nearest in NEAREST.items():
        if re.fullmatch(names, plain):
            return f"those are {nearest}. "
    close = get_close_matches(plain, [*family_names(), *PLANAR], 1)
    return f"did you mean {close[0]}? " if close else ""
