"""Random classes, formulas, points and certificates, each tried under caps on time and memory.

`python tests/fuzzing.py KIND SEED CASES` prints each case that crashes or passes a cap, and then
how often each outcome occurred. KIND is `questions` or `certificates`.

The texts favor what multiplies out: one pattern, nested in itself. The limits on work are lowered
here, so that a refusal is quick, and work that no limit counts stands out.
"""

import json
import resource
import signal
import sys
import traceback
from collections import Counter
from pathlib import Path
from random import Random

import shatter
from shatter import _limits, verifier
from shatter._runtime import within
from shatter.verifier._core import Budget

SECONDS = 3  # of CPU time, for one case
BYTES = 4 * 2**30  # of address space, which the numerical libraries take much of
STORED = Path(__file__).parent / "cases" / "certificates-1.jsonl"

# In a pattern, # stands for a part of the same kind, and a capital after $ for one of another.
NUMBERS = ["0", "1", "2", "3", "-1", "0.5", "1/3", "7", "99", "100", "1000", "9" * 60]
CONSTANTS = [
    *("(#)^100", "(#)^2", "(#)*(#)", "# + #", "# - #", "1/(#)", "-(#)", "2^(#)", "(#)^(1/2)"),
    *("sqrt(#)", "sqrt(1 + #)", "cbrt(#)", "cos(pi/$N)", "sin($N*pi/7)", "abs(#)", "max(#, #)"),
]
QUANTITIES = [
    *("# + #", "# - #", "(#)*(#)", "(#)^2", "(#)^100", "(# + 1)^9", "(#)/3", "$C*(#)", "-(#)"),
    *("abs(#)", "abs(#)^100", "max(#, #)", "min(#, a, #)", "max(#, b*x)*c"),
]
PRINTED = [
    *("1/(#)", "(#)/(a + 1)", "sqrt(#)", "sign(#)", "((#)*x).w", "||x - (#)*c||", "<w, x>*(#)"),
    *("sum_{i=1}^{$N} a_i*(#)", "sum_i w_i*x_i*(#)", "||x||_1*(#)", "(#, #).x", "|#|"),
]
PERIODIC = ["sin(#)", "cos(a*(#))", "floor(#)", "mod(#, #)", "(#)^99", "(#)*(#)", "# + #"]
CONDITIONS = ["# and #", "# or #", "(#) xor (#)", "(#) xor x > a", "not (#)"]
COMPARISONS = ["$Q <= $Q", "$Q > a*x", "$Q == $Q", "a < $Q <= b", "$Q != 0"]
FAMILIES = [
    *("rays", "intervals", "arcs", "sines", "halfspaces", "balls", "boxes", "stumps", "cubes"),
    *("halfplanes", "ellipses", "triangles", "parities", "dnf(terms=$N)", "subsets(k=$N)"),
    *("polynomials(degree=$N)", "unions_of_intervals(k=$N)", "trees(leaves=$N)", "polygons(k=$N)"),
    *("networks(hidden=$N)", "nearest_neighbor(prototypes=$N)", "margin_halfspaces(margin=$C)"),
    *("stumps(dim=$N)", "torus_boxes", "decision_lists", "polynomials"),
    *['formula("$F")'] * 12,
    *('formula("$F", where="a > $C")', 'formula("$F", dim=$N)', 'subgraphs("$Q")'),
]
CLASSES = [
    *(f"{name}(#, k=$N)" for name in ("union", "intersection", "majority", "xor")),
    *("union(#, k=100)", "xor(#, k=2)", "union(#, #)", "one_of(#, #)", "majority(#, #, #)"),
    *("complement(#)", "either_sign(#)", "either_sign(one_of(#))", "either_sign(union(#, k=2))"),
    *('lifted(#, "x^100")', 'lifted(#, "$L")', 'lifted(#, "$L, $L")', "dual(#)"),
]
STRAYS = [*"()[]{}\"',;=^*/|._-+\\#\0\n é√π²∑", "1e999", "nan", "dim=", "k=0", " in ", "..."]
JUNK = [None, True, -1, 0, 1, 2, 31, 2001, 10**6, 1.5, "", "+-", "1/0", [], {}, [[]], "9" * 5000]


class Writer:
    def __init__(self, random):
        self.random = random

    def filled(self, pattern, part=lambda: ""):
        first, *pieces = pattern.replace("#", "$#").split("$")
        kinds = {"#": part, "N": self.count, "C": self.constant, "Q": self.quantity}
        kinds |= {"F": self.condition, "L": self.feature}
        return first + "".join(kinds[piece[0]]() + piece[1:] for piece in pieces)

    def grown(self, leaves, patterns, depth):
        """A random tree, or else one pattern many times within itself."""
        choice = self.random.choice
        if not depth or self.random.random() < 0.35:
            return self.filled(choice(leaves))
        pattern = choice(patterns)
        if pattern.count("#") > 1 or self.random.random() < 0.7:
            return self.filled(pattern, lambda: self.grown(leaves, patterns, depth - 1))
        text = self.grown(leaves, patterns, depth - 1)
        for _ in range(choice([2, 3, 5, 6, 9, 18])):
            text = self.filled(pattern, text.__str__)
        return text

    def count(self):
        return self.random.choice(["1", "2", "2", "3", "3", "5", "20", "100", "1000"])

    def constant(self):
        return self.grown(NUMBERS, CONSTANTS, self.random.choice([0, 0, 1, 2]))

    def feature(self):
        return self.grown(["x", "x", "y", "2"], QUANTITIES[:12], 2)

    def quantity(self):
        patterns = QUANTITIES + self.random.choice([[], [], PRINTED, PERIODIC * 2])
        return self.grown(["x", "x", "y", "a", "b", "$C"], patterns, 2)

    def condition(self):
        return self.grown(COMPARISONS, CONDITIONS, self.random.choice([0, 1, 2]))

    def cls(self):
        return self.spoiled(self.grown(FAMILIES, CLASSES, 2))

    def points(self, dim):
        if self.random.random() < 0.1:
            named = ["regular_polygon($N)", "basis($N)", "grid(2, $N)", "regular_simplex($N)"]
            return self.filled(self.random.choice(named).replace("$N", str(dim + 1)))
        point = f"({', '.join(['$C'] * dim)})"
        return self.spoiled(self.filled(" ".join([point] * self.random.randint(1, 3))))

    def spoiled(self, text):
        """Now and then, with a slip of the hand."""
        while self.random.random() < 0.15:
            at = self.random.randrange(len(text) + 1)
            stray = self.random.choice(["", text[at // 2 : at], self.random.choice(STRAYS)])
            text = text[:at] + stray + text[at + self.random.randrange(3) :]
        return text


def questions(random):
    writer = Writer(random)
    cls = writer.cls()
    dim = 2 if any(word in cls for word in ("y ", "y)", "plane", "ellip", "angle", "gons")) else 1
    points = writer.points(dim)

    def ask():
        try:
            with within(0.05):  # in this process, where the caps hold
                return shatter.check(cls, points, jobs=1).verdict
        except shatter.InvalidInput as error:
            return type(error).__name__

    return (cls, points), ask


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def with_bound(writer, certificate):
    """A claim about a random class, with upper bounds within upper bounds."""
    choice = writer.random.choice
    sizes = [3, 8, 32, 2000, 10**6]
    rules = ("dimension", "zeros", "intersection", "chains", "halfplanes", "cut", "arcs", "cubes")
    proof = choice(
        [
            {"rule": choice(rules)},
            {"rule": "patterns", "size": choice(sizes)},
            {"rule": "order", "size": 3, "labeling": "+-+", "proof": []},
            {
                "rule": "clauses",
                "sketch": choice(["coarse", "fine", "exact"]),
                "size": choice(sizes),
            }
            | {"proof": [{"rule": "lrat", "axioms": ["+-+"], "steps": []}]},
        ]
    )
    cls = writer.filled(choice(FAMILIES)).replace("halfspaces", "halfspaces(dim=1000)")
    for _ in range(choice([0, 0, 1, 2, 5])):
        pattern = choice(CLASSES[:-1])
        cls = writer.filled(pattern, cls.__str__)
        if pattern.startswith("either_sign"):
            proof = {"rule": "signs", "proof": proof}
        elif writer.random.random() < 0.8:
            proof = {"rule": "parts", "size": choice(sizes), "proofs": [proof] * pattern.count("#")}
    field = {"field": certificate["field"]} if "field" in certificate else {}
    nothing = {"points": [], "lower": None, "lower_proof": None, **field}
    return {"format": 1, "kind": "vc", "class": cls, "upper": 2, "upper_proof": proof, **nothing}


def certificates(random, stored=STORED.read_text("utf-8").splitlines()):  # noqa: B008
    writer, certificate = Writer(random), json.loads(random.choice(stored))
    way = random.random()
    if way < 0.3:
        certificate = with_bound(writer, certificate)
    elif way < 0.5:
        certificate["class"] = writer.cls()
    elif way < 0.6:
        certificate["class"] = writer.grown([certificate["class"]], CLASSES, 2)
    for _ in range(random.randint(way >= 0.6, 2 * (way >= 0.6))):
        everywhere = [*places(certificate)]
        (parent, key), (other, its) = random.choice(everywhere), random.choice(everywhere)
        old = parent[key]
        like = writer.constant() if isinstance(old, str) else old * 2 if type(old) is list else 1
        parent[key] = json.loads(
            json.dumps(random.choice([like, like, random.choice(JUNK), other[its]]))
        )
    text = json.dumps(certificate)
    text = writer.spoiled(text) if random.random() < 0.3 else text

    def verify():
        try:
            verifier.verify(verifier.load(text.encode()))
        except verifier.Rejected as error:
            return type(error).__name__
        return "valid"

    return text, verify


class TooSlow(BaseException):
    pass


def too_slow(*_):
    raise TooSlow


def main(kind, seed, cases):
    Budget.STEPS, Budget.PER_BYTE = 300_000, 100
    _limits.FORMULA_TERMS, _limits.FORMULA_STEPS = 5_000, 30_000
    resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    signal.signal(signal.SIGVTALRM, too_slow)
    outcomes = Counter()
    for n in range(int(seed), int(seed) + int(cases)):
        case, attempt = {"questions": questions, "certificates": certificates}[kind](Random(n))
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
        try:
            outcomes[attempt()] += 1
        except (Exception, TooSlow):
            outcomes["failed"] += 1
            print(f"seed {n}: {str(case)[:600]}\n{traceback.format_exc(-6)}", flush=True)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(json.dumps(outcomes))


if __name__ == "__main__":
    main(*sys.argv[1:])
