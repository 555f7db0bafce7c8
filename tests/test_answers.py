"""Each kind of exercise, with answers as students type them."""

import subprocess
import sys
from decimal import Decimal
from functools import cache
from itertools import chain, product

import pytest
import tomli_w
from families import NAMES, families_among
from hypothesis import given, settings
from hypothesis import strategies as st

import shatter
from shatter.grading import assert_correct

XOR = "(0,0) (1,1) (1,0) (0,1)"
INNER = "(0,0) (4,0) (0,4) (1,1)"


class Exercise:
    """A file with one exercise, beside a table and a graph."""

    def __init__(self, folder, kind, cls, timeout=None, **keys):
        self.path, self.timeout = folder / "e.toml", timeout
        self.entry = {"id": "q", "kind": kind, **({"class": cls} if cls else {}), **keys}
        self.path.write_text(tomli_w.dumps({"exercise": [self.entry]}), "utf-8")
        (folder / "t.csv").write_text("model,a,b\nm1,1,0\nm2,1,0\nm3,0,1\nm4,0,0\nm5,1,1\n")
        (folder / "g.txt").write_text("a b\nb c\n")

    def marks(self, texts, self_check=False):
        """Each text is the answer of one student."""
        table = self.path.with_name("submissions.csv")
        with table.open("w", encoding="utf-8", newline="") as file:
            file.write("student,q\n")
            file.writelines(f's{n},"{in_quotes(text)}"\n' for n, text in enumerate(texts))
        result = shatter.grade(self.path, table, self_check=self_check, timeout=self.timeout)
        assert len(result.students) == len(texts)
        return [student.answers["q"] for student in result.students]

    def mark(self, text, self_check=False):
        return self.marks([text], self_check)[0]

    def solved(self):
        return shatter.grade(self.path, timeout=self.timeout).exercises[0]


def in_quotes(text):
    return text.replace('"', '""')


@pytest.fixture(scope="module")
def exercise(tmp_path_factory):
    return lambda *arguments, **keys: Exercise(tmp_path_factory.mktemp("q"), *arguments, **keys)


def offered(path, document, after):
    """The names that an error lists, when the exercise file has one that is unknown."""
    path.write_text(tomli_w.dumps(document), "utf-8")
    with pytest.raises(shatter.InvalidInput, match=after) as error:
        shatter.grade(path)
    return set(str(error.value).partition(after)[2].split(", "))


HOSTILE = [
    "9**9**9**9",
    "9^9^9^m",
    "(" * 10**6,
    "(" * 1900,
    r"\frac" * 300,
    "{" * 900 + "$",
    "-" * 1900 + "1",
    "99999!",
    "sqrt(1e400 + sqrt(1e400 + sqrt(3)))",
    "1e999999999",
    "__import__('os').system('true')",
    "\x00\x01\x02",
    "<script>alert(1)</script>",
    r"\input{exercises.toml}",
    "t.csv",
    "-",
]

# Each group is an exercise, and then its answers by status or mistake.
GRADED = [
    ("vc-dimension", "rectangles", {}, {
        "correct": ["4", "VC = 4", " $4$ ", "4.", "4.0", "four", "2d", r"d_{\text{VC}} = 4", "４",
                    "\u200b4\ufeff", "The VC dimension is 4, because five points fail", "**4**",
                    r"\boxed{4}", "Answer: 4", "VCdim(H)=4", "2 * 2 = 4", "4 points", "'4", "4,0"],
        "break-point": ["5", "2d+1"],
        "too-low": ["3", "−4", "3.5"],
        "too-high": ["6", r"\infty", "infinite", "∞", "4.5"],
        "unreadable": ["3 or 4", "VC >= 4", "at least 4", "VC != 4", "it is not 4", "4 5", "2k",
                       "VC = 3, VC = 4", "2 + 2 = 5", "1/0", "none", "3, 4", *HOSTILE],
        "blank": ["", " \n", "\u200b"],
        "needs review": ["#NAME?"],
    }),
    ("vc-dimension", "halfspaces", {}, {
        "correct": ["d+1", "1 + d", "n + 1", "$D+1$", r"\frac{2d+2}{2}"],
        "break-point": ["d+2"],
        "too-low": ["d", "min(d + 1, 5)"],
        "too-high": ["3", "2^d", "d + 1 + binom(d, 8)"],
        "unreadable": ["x + 1"],
    }),
    ("vc-dimension", "unions_of_intervals(k)", {}, {"correct": ["2k", "2·k"], "too-low": ["k+1"]}),
    ("vc-dimension", "unions_of_intervals(k=3)", {}, {"correct": ["2k", "6"]}),
    ("vc-dimension", "union(intervals, k=n)", {}, {"correct": ["2n", "2k"]}),
    ("vc-dimension", "polygons(k)", {"range": [3, 5]}, {"correct": ["2k+1"]}),
    ("vc-dimension", "polynomials(degree=p, dim=1)", {}, {"correct": ["p+1", "d+1"]}),
    ("vc-dimension", "polynomials(degree=k)", {}, {"correct": ["C(d+k, k)"], "too-low": ["dk+1"]}),
    ("vc-dimension", "ellipsoids", {"range": [1, 3]}, {"correct": ["d(d+3)/2"]}),
    ("vc-dimension", "sines", {}, {"correct": [r"$\infty$", "Infinite", "inf"], "too-low": ["9"]}),
    ("break-point", "halfplanes", {}, {
        "correct": ["4", "k = 4"], "vc-dimension": ["3"], "too-high": ["5", "none"],
    }),
    ("break-point", "convex_sets", {}, {
        "correct": ["none", "None.", "no break point", "There is no break point", "∞"],
        "too-low": ["4"],
        "unreadable": ["none or 4"],
    }),
    ("growth", "intervals", {}, {
        "correct": [r"\binom{m+1}{2}+1", "m(m+1)/2 + 1", "N(N+1)/2+1", "½n² + ½n + 1",
                    r"m_{\mathcal{H}}(N) = \frac{1}{2}N^2 + \frac12 N + 1", "C(m,2) + m + 1",
                    r"{m+1 \choose 2} + 1", r"\sum_{i=0}^{2} \binom{m}{i}", "mC2 + m + 1",
                    "m!/(2!(m-2)!) + m + 1", "(m**2+m+2)/2", r"\Pi(m)=\frac{m(m+1)}{2}+1"],
        "off-by-one": ["m(m+1)/2"],
        "all-labelings": ["2^m"],
        "too-low": ["2m", "m+1"],
        "too-high": ["m^2 - m + 2", "m(m+1)/2 + 1 + binom(m, 15)", "inf"],
        "unreadable": ["m+1 choose 2 + 1", "O(m^2)", "m(m+1)/2 + 1 = 2^m", r"2\frac12"],
    }),
    ("growth", "halfplanes", {"m": 5}, {
        "correct": ["22", "m^2 - m + 2"], "sauer-bound": ["26"], "all-labelings": ["32"],
    }),
    ("growth", "convex_sets", {}, {"correct": ["2^m", "2^{N}"]}),
    ("is-shattered", "halfplanes", {"points": XOR}, {
        "correct": ["no", "No.", "N", "FALSE", "not shattered", "No, the diagonals cross.",
                    "They can't be shattered", "it is not", "0", "No (XOR)"],
        "wrong-verdict": ["yes", "True", "shattered", "Yes, because I drew it"],
        "unreadable": ["yes or no", "no, yes", "no idea", "not sure", "0.5", "maybe", *HOSTILE],
    }),
    ("shattered-set", "halfplanes", {"size": 3}, {
        "correct": ["$(1,3),(2,1),(0,0)$", r"\{(0,0), (\frac{1}{2}, \sqrt{3}), (−1, 0)\}",
                    "A=(0,0), B=(1,0) and C=(0,1)", "[[0,0],[1,0],[0,1]]", "regular_polygon(3)",
                    r"\left(0,0\right)\,(1,0)\;(\frac{1+\sqrt5}{2},-\frac{\sqrt2}{2})",
                    r"\begin{pmatrix}0\\0\end{pmatrix}, (1,0), (0,1)", "(0,0)\n(1,0)\n(0,1e-9)"],
        "too-small": ["(0,0) (1,0)", "(0,0)"],
        "not-shattered": ["(0,0) (1,1) (2,2)", "(0,0) (0,0) (1,0)", XOR],
        "one-exists": ["none"],
        "unreadable": ["(0,0) (0.1) (1,0)", "(0,0,0) (1,0,0)", "1, 2, 3", "grid(300,300)",
                       "(0,0) (1,0) (0,pi)", "{}", *HOSTILE],
    }),
    ("shattered-set", "intervals", {"size": 2}, {
        "correct": [r"\{\frac{1}{2}, \sqrt{3}\}", "−1, 1", "(1, 2)", "1 and 2", "x1 = 1, x2 = 2"],
    }),
    ("shattered-set", "rectangles", {"size": 2}, {"correct": ["(1,0) (0,1) (-1,0)"]}),
    ("shattered-set", "discs", {"size": 4}, {"correct": ["none", "No such set exists."]}),
    ("shattered-set", "conjunctions(dim=2)", {"size": 2}, {
        "correct": ["01 10", "(0,1) (1,0)"], "outside-domain": ["(0,2) (1,0)"],
    }),
    ("shattered-set", 'finite("t.csv")', {"size": 2}, {
        "correct": ["a, b", "{b, a}"], "outside-domain": ["a, z", "t.csv", "-"],
    }),
    ("impossible-labeling", "halfplanes", {"points": XOR}, {
        "correct": ["++--", "--++", "1 1 0 0", "(1, 1, −1, −1)", "$(+,+,-,-)$", "'++--", "y = 1100",
                    "[True, True, False, False]"],
        "realizable": ["+-+-"],
        "one-exists": ["none"],
        "unreadable": ["+-+", "1 0 -1 1", *HOSTILE],
    }),
    ("impossible-labeling", "discs", {"points": INNER}, {"opposite": ["---+"]}),
    ("impossible-labeling", "intervals", {"points": "1, 2"}, {"correct": ["none"]}),
    ("hypothesis", "intervals", {"points": "0, 1, 2, 3", "labels": "-++-"}, {
        "correct": ["a = 0.5, b = 2.5", "b=2; a=1", r"$a=\frac12, b=\sqrt5$", "a: 1 and b: 2",
                    '{"a": "1", "b": "2"}', "a=1 b=2", "a = 0,5, b = 2,5"],
        "mislabeled": ["a = 0, b = 2", "a = 1, b = 1.9999999999999999999999", "a = 2, b = 1"],
        "one-exists": ["none"],
        "unreadable": ["a = 1", "a = 1, b = 2, c = 3", "a = 1, a = 0, b = 2", "1, 2",
                       "a = 1,000, b = 2", *HOSTILE, *(f"a = {x}, b = 2" for x in HOSTILE)],
    }),
    ("hypothesis", "halfplanes", {"points": "(0,0) (2,0)", "labels": "-+"}, {
        "correct": ["w = (1, 0), b = -2", "w1 = 1, w2 = 0, b = -1", "w_1=1, w_2=0, bias=−1"],
        "opposite": ["w = (-1, 0), b = 1"],
    }),
    ("hypothesis", "halfplanes", {"points": XOR, "labels": "++--"}, {"correct": ["none"]}),
    ("hypothesis", "margin_halfspaces(1)", {"points": "(0,0) (2,0)", "labels": "-+"}, {
        "correct": ["w = (3, 0), b = -3"],
        "mislabeled": ["w = (3, 0), b = -2.9"],
        "not-in-class": ["w = (0, 0), b = 1"],
    }),
    ("hypothesis", "ellipses", {"points": "(0,0) (0,2)", "labels": "++"}, {
        "correct": ["center = (0,0), A = [[1, 0], [0, 1/4]]"],
        "not-in-class": ["centre = (0,0), A = [[1, 0], [0, -1]]", "c = (0,0), A = [[1,0],[0,0]]"],
    }),
    ("hypothesis", "triangles", {"points": "(1,1) (5,5)", "labels": "+-"}, {
        "correct": ["vertices = (0,0) (0,2) (2,0)", "(0,0), (1,0), (2,0), (0,2)", "(0,0) (1,1)"],
        "not-in-class": ["(0,0) (2,0) (2,2) (0,2)", "(0,0) (4,0) (1,1) (0,4)"],
    }),
    ("hypothesis", "rotated_rectangles", {"points": "(1,1)", "labels": "+"}, {
        "correct": ["(1,0) (2,1) (1,2) (0,1)"],
        "not-in-class": ["(0,0) (2,0) (3,2) (1,2)", "(0,0) (2,0) (0,2)"],
    }),
    ("hypothesis", "unions_of_intervals(k=2)", {"points": "1,2,3", "labels": "+-+"}, {
        "correct": [r"[0, 1] \cup [3, 4]", "intervals = [[1,1],[3,3]]"],
        "not-in-class": ["[0,1] [3,4] [5,6]"],
    }),
    ("hypothesis", "polynomials(degree=2)", {"points": "-2,0,2", "labels": "+-+"}, {
        "correct": ["p = x^2 - 1", "coefficients = {x^2: 1, 1: -1}", "x² − 4"],
        "not-in-class": ["x^4 - 1"],
        "unreadable": ["(1, 0, -1)", "abs(x) - 1", "y - 1"],
    }),
    ("hypothesis", "sines", {"points": "1, 2", "labels": "+-"}, {
        "correct": ["omega = 2", r"\omega = \frac{3\pi}{4}", "3.14159265358979323846264338327950"],
        "mislabeled": ["omega = pi"],
        "opposite": ["omega = 3.14159265358979323846264338327951"],
    }),
    ("hypothesis", 'formula("x >= a", where="a > 0")', {"points": "1", "labels": "+"}, {
        "correct": ["a = 1"], "not-in-class": ["a = 0"],
    }),
    ("hypothesis", "union(discs, k=2)", {"points": "(0,0) (2,0) (4,0)", "labels": "+-+"}, {
        "correct": ["[{c = (0,0), r = 1}, {c = (4,0), r = 1}]"],
        "not-in-class": ["[{c=(0,0), r=1}, {c=(4,0), r=1}, {c=(9,0), r=1}]"],
    }),
    ("hypothesis", 'finite("t.csv")', {"points": "a, b", "labels": "+-"}, {
        "correct": ["row = 1", "row = 2", "m2"], "opposite": ["row = 3"], "unreadable": ["row = 6"],
    }),
    ("vc-dimension", "halfplanes", {}, {
        "correct": ["3 (d+1)", "d+1 (3)", "3!", "3 (three)", "VC dimension 3", "VC dim. = 3",
                    "3. No 4 points can be shattered.", "d + 1, where d is the dimension"],
        "too-high": ["2 (d+1)"],
        "unreadable": ["The break point is 3", "at most: 3", "upper bound is 3", "3. Or maybe 4"],
    }),
    ("vc-dimension", "boxes", {}, {"too-low": ["min(2d, 12)"], "correct": ["floor(sqrt(4d^2+1))"]}),
    ("break-point", "intervals", {}, {"correct": ["k* = 3"], "unreadable": ["VC = 3"]}),
    ("growth", "rays", {}, {"correct": ["m + 1 for m>=1", "N+1 for all N"]}),
    ("is-shattered", "discs", {"points": "(0,0)"}, {
        "correct": ["Shattered: Y", "Yes they are", "T", "The points are shattered by discs"],
        "wrong-verdict": ["Shattered: N", "shattered = False", "Shattered? No", "No it is not"],
        "unreadable": ["Shattered: never", "Yes, it's not shattered"],
    }),
    ("shattered-set", "rays", {"size": 2}, {
        "too-small": [r"$2 \sqrt{3}$"],
        "correct": ["None. The VC dimension is 1.", "not possible", "none, no ray or line does",
                    "No such set of 2 points exists"],
        "unreadable": ["there is no way to know", "none, or maybe 1, 2"],
    }),
    ("shattered-set", "rectangles", {"size": 4}, {
        "correct": [r"$(\pm 1, 0), (0, \pm 1)$",
                    "(±1,0),(0,±1)", "The points are A(1,0) B(0,1) C(-1,0) D(0,-1)",
                    "1,0; 0,1; -1,0; 0,-1", "- (1,0)^T\n- (0,1)^T\n- (-1,0)^T\n- (0,-1)^T",
                    "np.array([[1,0],[0,1],[-1,0],[0,-1]])"],
        "unreadable": ["(x=1,y=0),(y=1,x=0),(x=-1,y=0),(y=-1,x=0)"],
    }),
    ("impossible-labeling", "intervals", {"points": "1, 2, 3"}, {
        "correct": ["T F T", "1:+, 2:-, 3:+", "x1=+, x2=-, x3=+", "+-+ is impossible",
                    "+-+ (middle one negative)"],
        "realizable": ["1:+, 3:-, 2:+"],
    }),
    ("hypothesis", "intervals", {"points": "1, 2, 3", "labels": "-+-"}, {
        "correct": ["[1.5,2.5]", "1.5 ≤ x ≤ 2.5", "(a,b) = (1.5,2.5)", "(1, 3)"],
    }),
    ("hypothesis", "unions_of_intervals(2)", {"points": "1, 2, 3", "labels": "+-+"}, {
        "correct": ["concepts=[{a=1,b=1},{a=3,b=3}]", "[(0, 1), (3, 4)]", "(0,2)∪(2,4)"],
    }),
    ("hypothesis", "polynomials(2)", {"points": "1, 2, 3", "labels": "+-+"}, {
        "correct": ["p(x) = (x-1.5)(x-2.5)", "x_1^2-4x_1+3.5 >= 0"],
    }),
    ("hypothesis", "ellipses", {"points": "(0,0) (1,0)", "labels": "+-"}, {
        "correct": [r"c=[0, 0]^T, A=\begin{pmatrix}4&0\\0&4\end{pmatrix}"],
    }),
    ("hypothesis", "stumps", {"points": "(0,0) (1,0)", "labels": "-+"}, {"correct": ["x1 >= .5"]}),
    ("hypothesis", "discs", {"points": "(0,0)", "labels": "-"}, {"correct": ["empty"]}),
    ("hypothesis", "triangles", {"points": "(0,0)", "labels": "+"}, {
        "correct": ["A=(0,0), B=(1,0), C=(0,1)"],
    }),
    ("hypothesis", "conjunctions", {"points": "100 110 000", "labels": "+--"}, {
        "correct": ["x1 ∧ x2'", "x1 AND NOT x2", "x₁ ∧ ¬x₂", r"x_1 \land \bar{x_2}"],
        "unreadable": ["x1 xor not x2"], "mislabeled": [r"x_1 \cup x_2"],
    }),
    ("hypothesis", "parities", {"points": "100 110 010", "labels": "+-+"}, {
        "correct": [r"x_1 \oplus x_2", "x1 + x2"], "opposite": ["x1 and x2"],
    }),
    ("hypothesis", "strips", {"points": "(0,0) (1,0) (2,0)", "labels": "-+-"}, {
        "correct": ["w = (1, 0), c = 1, d = 1", "w1 = 2, w2 = 1, c = 1, d = 3.9"],
        "mislabeled": ["w = (1, 0), c = 0, d = 1", "w = (1, 0), c = 1, d = 2"],
        "not-in-class": ["w = (0, 0), c = -1, d = 1"],
        "one-exists": ["none"],
        "unreadable": ["w = (1, 0), c = 1"],
    }),
    ("hypothesis", "strips", {"points": "(0,0) (1,0) (2,0)", "labels": "+-+"}, {
        "correct": ["none"],
    }),
    ("vc-dimension", "triangles", {}, {
        "correct": ["8 is impossible. So VC = 7", "I think it's 7 (points on a circle)",
                    "7—put the points on a circle", "VC ≥ 7 and VC < 8 ⇒ VC = 7", "VC-dim: 7",
                    "The VC dimension for triangles is 7", "VC = 7, break point = 8",
                    "It should be 7", "7 ✓", "7 points are shattered and 8 cannot, therefore 7",
                    "7 because 7 points on a circle can be shattered and 8 points cannot"],
        "too-low": ["6 because a triangle has 6 parameters", "3, one for each vertex"],
        "unreadable": ["7. Wait, actually 9", "7. I now believe 9", "7. No, 9.", "7\n9", "7 (+1)",
                       "7 because of the circle. So VC = 9", "7 because the VC dimension is 9",
                       "7 (at least)", "8 is impossible", "It can't be 7", "9. Final answer: 7",
                       "7, plus the centre", "7, could be more", "7 (the break point)", "7. Nine.",
                       "7, and with the centre point it is 8"],
    }),
    ("break-point", "halfplanes", {}, {
        "correct": ["k = d_vc + 1 = 4", "4. The VC dimension is 3.", "VC = 3, so k = 4",
                    "The break point is 4, as m_H(4) = 14 < 16.", "4 is the smallest break point"],
        "unreadable": ["VC dimension is 4", "4. k = 5"],
    }),
    ("growth", "convex_sets", {"m": 11}, {
        "correct": ["2 048", "2,048", "2{,}048", r"2\,048", "2^11 = 2 048", "2048, i.e. 2^11"],
        "unreadable": ["2.048", "20 48", "(2048,0)", "2048, i.e. 2^10"],
    }),
    ("growth", "intervals", {}, {
        "correct": ["0,5m^2 + 0,5m + 1", "m(m+1)/2 + 1 (the +1 is for the empty set)",
                    "m(m+1)/2 + 1: pick 2 of the m+1 gaps, plus the all-negative labeling"],
        "unreadable": ["m(m+1)/2 (plus 1 for the empty set)", "m(m+1)/2, and the empty set",
                       "m(m+1)/2 because of the gaps, plus 1", "m(m+1)/2 (+ the empty one)",
                       "m(m+1)/2, and there is also the empty set", "2^m for m >= 3"],
    }),
    ("is-shattered", "intervals", {"points": "1, 2, 3"}, {
        "correct": ["Nope, you can't get 1 and 3 without 2.", "No, the labeling 1, 0, 1 fails",
                    "Intervals can't shatter them.", "+-+ is impossible, so no", "No (+-+)"],
        "unreadable": ["No. Yes.", "No because they are shattered", "Yes. It is not shattered",
                       "I thought yes at first, but no."],
    }),
    ("impossible-labeling", "halfplanes", {"points": XOR}, {
        "correct": ["+ + - - because the diagonals cross",
                    "(0,1): -, (0,0): +, (1,0): -, (1,1): +", "+ + — —", "--++ (XOR)", "TTFF",
                    r"(0,0)\mapsto 1, (1,0)\mapsto 0, (0,1)\mapsto 0, (1,1)\mapsto 1",
                    "+: (0,0), (1,1); -: (1,0), (0,1)", "{(0,0), (1,1)}", "pos, pos, neg, neg",
                    "((0,0),+), ((1,0),-), ((0,1),-), ((1,1),+)", "A: +, B: +, C: -, D: -",
                    "Label (0,0) and (1,1) with +, and the other two with -", "++-- can't be done",
                    "points 1 and 2 positive, 3 and 4 negative"],
        "realizable": ["(0,0):+, (1,0):+, (0,1):-, (1,1):-"],
        "one-exists": ["All 16 labelings can be realized", "there isn't one"],
        "unreadable": ["11", "++--, +", "++--, +-", "pos, pos, neg, neg, pos", "-\n+\n+\n-\n-",
                       "(0,0):+, (1,1):+", "(0,0):+, (1,0):-, (0,1):-, (1,1):+, (2,2):-",
                       "(0,0):+, (1,0):-, (0,1):-, (1,1):+, (1,1):-", "++-- is realizable"],
    }),
    ("impossible-labeling", "intervals", {"points": "-1, 0, 1"}, {
        "correct": ["-1: +, 0: -, 1: +", "-1 -> 1, 0 -> 0, 1 -> 1", "positive: {-1, 1}",
                    "middle negative, outer ones positive", "h(-1)=1, h(0)=0, h(1)=1"],
    }),
    ("impossible-labeling", "intervals", {"points": "3, 1, 2"}, {"unreadable": ["1:+, 2:-, 3:+"]}),
    ("shattered-set", "halfplanes", {"size": 3}, {
        "correct": ["(0,0), (2,0), (1, sqrt3)", "A(0|0), B(1|0), C(0|1)", "the origin and e1, e2",
                    "(0;0), (1;0), (0,5; 1)", "{(0,0),(1,0),(0,1)} is shattered",
                    "Any three non-collinear points, e.g. (0,0), (1,0), (0,1)."],
        "one-exists": ["3 points can't be shattered by halfplanes"],
        "unreadable": ["(0,0), (1,0), (1, foo3)", "(0,0), (1,0). The third is (0,1)",
                       "(0,0), (1,0), and any point that is not on that line", "see my drawing",
                       "(0,0), (1,0), and a third, e.g. (0,1)", "(0,0), (1,0), apex",
                       "(0,0) (1,0) (0,1) is not shattered", "4 points can't be shattered"],
    }),
    ("shattered-set", "unions_of_intervals(k=2)", {"size": 4}, {
        "correct": [r"\{1,\dots,4\}", "0,5; 1,5; 2,5; 3,5", "1, 2, 3, 4 (all 16 labelings work)"],
    }),
    ("shattered-set", 'finite("t.csv")', {"size": 2}, {
        "correct": ["a and b", "a, b because each labeling has a row"], "unreadable": ["no idea"],
    }),
    ("choice", "rectangles", {"asks": "vc-dimension", "options": ["3", "4", 5]}, {
        "correct": ["B", "b", "(b)", "4", "four", "B) 4", "B (4)", "option B", "VC = 4", "b.",
                    "B, because 5 points fail", "The answer is B"],
        "break-point": ["C", "5"],
        "too-low": ["A"],
        "wrong-option": ["A, B", "3, 4", "AB"],
        "missed-option": ["none"],
        "unreadable": ["D", "7", "A) 4", "A or B", "B. C is also right", "B, 7", *HOSTILE],
    }),
    ("choice", "halfplanes", {"asks": "shattered-set", "size": 3, "options": [
        "(0,0), (1,1), (2,2)", "(0,0), (1,0), (0,1)", "(0,0), (2,0), (0,1)", "None of the above",
    ]}, {
        "correct": ["B and C", "c; b", "BC", "(0,0), (1,0), (0,1), (0,0), (2,0), (0,1)"],
        "missed-option": ["B", "(0, 0) (1, 0) (0, 1)"],
        "wrong-option": ["D", "none of the above", "none"],
        "not-shattered": ["A"],
    }),
    ("choice", "halfspaces", {"asks": "vc-dimension", "options": ["d", "2d", "2^d", "d + 1"]}, {
        "correct": ["D", "d+1", "(d)"], "too-low": ["A"], "unreadable": ["d"],
    }),
    ("choice", "discs", {"asks": "vc-dimension", "options": ["1", "2", "None of these"]}, {
        "correct": ["C", "None of these"],
    }),
    # (ln 1000 + ln 20) / 0.1 = 99.03...
    ("sample-size", None,
     {"bound": "finite-samples", "size": 1000, "epsilon": 0.1, "delta": 0.05}, {
        "correct": ["100", "m >= 100", "at least 100 samples", "ceil(99.03) = 100", "99.03 → 100",
                    "m ≥ (ln 1000 + ln 20)/0.1 ≈ 99.03, so m = 100", "100 (rounded up from 99.03)",
                    "100 samples suffice"],
        "not-rounded-up": ["99", "99.03"],
        "too-low": ["98"],
        "too-high": ["101", "not PAC learnable"],
        "unreadable": ["99 or 100", "m", "m > 99", *HOSTILE],
    }),
    # 320 log2(130) = 2247.1...
    ("sample-size", "rectangles",
     {"bound": "vc-samples", "epsilon": 0.1, "delta": 0.05, "tolerance": 0.01}, {
        "correct": ["2248", "2 248", "2226", "2270"], "too-low": ["2225"], "too-high": ["2271"],
    }),
    ("sample-size", "sines", {"bound": "vc-samples", "epsilon": 0.1, "delta": 0.05}, {
        "correct": ["infinite", "not PAC learnable"], "too-low": ["1000"],
    }),
    ("shattering-proof", "intervals", {"size": 2}, {
        "correct": ["1, 2\n++: [1, 2]\n+-: [0, 1.5]\n-+: 1.5 <= x <= 3\n--: [5, 6]",
                    "{1, 2}; 00: a = 5, b = 6; 01: [2, 3]; 10: [0, 1]; 11: [0, 3]",
                    "Points: 1 and 2\n(+,+) -> [1, 2]\n(+,-) -> [0, 1]\n(-,+) -> [2, 3]\n"
                    "(-,-) -> [5, 6]\nSo the set is shattered."],
        "too-small": ["1\n+: [0, 2]\n-: [3, 4]"],
        "incomplete": ["1, 2", "1, 2\n++: [5, 6]", "1, 1\n+-: none"],
        "one-exists": ["none"],
        "unreadable": ["1, 2\n++: [1, 2]\n+-: see my drawing", "1, 2\n+++: [1, 2]", "++: [1, 2]",
                       "1, 2\n++: [1, 2]\nThe others follow by symmetry.", "1, 2\n--: none",
                       "1, 2\n++: [1, 2]\n++: [5, 6]", "1, 2, since all labelings work", *HOSTILE],
    }),
    ("shattering-proof", "intervals", {"size": 3}, {"correct": ["none"]}),
    ("littlestone", "rays", {"points": "1, 2, 3, 4, 5, 6, 7"}, {
        "correct": ["3", "three", "Ldim(H) = 3", "The Littlestone dimension is 3.",
                    "3, by binary search", "3, since the VC dimension is only a lower bound"],
        "too-low": ["1", "2.9"],
        "too-high": ["7", "infinite"],
        "unreadable": ["at least 3", "m + 1", "3 or 4", "2 = 3", "The VC dimension is 3", *HOSTILE],
    }),
    ("teaching", "intervals", {"points": "1, 2, 3, 4, 5"}, {
        "correct": ["5", "TD = 5", "5 points", "The teaching dimension is five"],
        "too-low": ["4"],
        "unreadable": ["The Littlestone dimension is 5"],
    }),
    ("rademacher", "rays", {"points": "1, 2, 3"}, {
        "correct": ["2/3", r"\frac{2}{3}", "16/24", "0.67", "0.667", ".66", "0,67", "0.666...",
                    "2/3 = 0.67", "2/3 ≈ 0.7", r"$\frac{2}{3} \approx 0.667$", "about 0.67",
                    "R ≈ 0.67", "(4*1 + 4/3)/8", "0.6666666666666666", "2/3 (about 0.67)",
                    "The Rademacher complexity is approximately 0.67", "2/3 (0.67)",
                    "2/3, about 0.67", r"$\frac{2}{3}$ (0.67)", "0.67 (2/3)"],
        "needs review": ["0.7", "(4 + 4*0.33)/8", "(4 + 4*0.33)/8 = 0.665"],
        "too-low": ["1/3", "0.5", "0.6", "0.65", "0", "0.660"],
        "too-high": ["1", "67/100", "0.68", "0.670"],
        "unreadable": ["2/3 = 0.5", "2/m", "67%", *HOSTILE],
    }),
    ("choice", "rays", {"asks": "rademacher", "points": "1, 2, 3",
                        "options": ["1/3", "0.67", "1"]}, {
        "correct": ["B", "0.67"],
        "too-low": ["A"],
    }),
]  # fmt: skip
CASES = [
    pytest.param(group, expected, text, id=f"{cls}-{text[:40]!a}")
    for group, (_, cls, _, answers) in enumerate(GRADED)
    for expected, texts in answers.items()
    for text in texts
]


@pytest.fixture(scope="module")
def graded(exercise):
    """The result of each answer in a group, and the mistakes that its exercise knows."""

    @cache
    def together(group):
        kind, cls, keys, answers = GRADED[group]
        one, texts = exercise(kind, cls, **keys), [*chain(*answers.values())]
        faulty = {"exercise": [{**one.entry, "partial": {"?": 0}}]}
        mistakes = offered(one.path.with_name("faulty.toml"), faulty, "none of the mistakes ")
        return dict(zip(texts, one.marks(texts))), mistakes

    return together


@pytest.mark.parametrize(("group", "expected", "text"), CASES)
def test_status_or_mistake(graded, group, expected, text):
    results, mistakes = graded(group)
    result = results[text]
    if expected == "unreadable":  # which an instructor reviews
        assert result.feedback.startswith("This could not be read"), result.feedback
        expected = "needs review"
    assert (result.mistake or result.status) == expected, result.feedback
    assert result.score == {"correct": 1, "needs review": None}.get(expected, 0)
    assert result.mistake in (None, *mistakes)
    assert result.read is None or result.feedback.startswith(f"Read as: {result.read}.")


def test_every_kind_and_every_mistake_has_a_case(tmp_path):
    path, entry = tmp_path / "e.toml", {"id": "q", "kind": "?", "class": "rays"}
    kinds = offered(path, {"exercise": [entry]}, "the kinds are ")
    mistakes = offered(path, {"partial": {"?": 0}}, "none of the mistakes ")
    assert {kind for kind, *_ in GRADED} == kinds
    assert {expected for *_, answers in GRADED for expected in answers} >= mistakes


@pytest.mark.parametrize(
    ("kind", "cls", "keys", "text", "shown", "held_back"),
    [
        ("vc-dimension", "discs", {}, "4", "Not correct", "is the break point"),
        ("growth", "intervals", {}, "2m", "first fails at m = 3", "function is 7"),
        ("is-shattered", "discs", {"points": INNER}, "yes", "Not correct", "+++- is impossible"),
        ("shattered-set", "discs", {"size": 3}, "(0,0) (1,1) (2,2)", "+-+ is impossible", None),
        ("shattered-set", "discs", {"size": 3}, "(0,0) (0.1) (2,2)", "point 2 has 1", None),
        ("shattered-set", "discs", {"size": 3}, "(0,0)", "too small: 3 points are needed", None),
        ("shattered-set", "discs", {"size": 3}, "none", "Not correct", "shatters the points ("),
        ("impossible-labeling", "rays", {"points": "1,2"}, "-+", "by x >= 2", "opposite"),
        ("hypothesis", "rays", {"points": "1,2", "labels": "-+"}, "1", "wrong on point 1", None),
        ("hypothesis", "rays", {"points": "1,2", "labels": "-+"}, "none", "Not correct", "x >= 2"),
    ],
)  # fmt: skip
def test_feedback_names_the_mistake_and_a_self_check_holds_the_solution_back(
    exercise, kind, cls, keys, text, shown, held_back
):
    full, checked = (exercise(kind, cls, **keys).mark(text, y) for y in (False, True))
    assert shown in checked.feedback and full.feedback.startswith(checked.feedback)
    if held_back:
        assert held_back in full.feedback and held_back not in str(checked.to_dict())


def test_partial_credit_is_the_share_that_the_file_sets(exercise):
    one = exercise("vc-dimension", "discs", marks=3, partial={"break-point": Decimal("0.1")})
    scores = [(r.status, r.score) for r in one.marks("345")]
    assert scores == [("correct", 3), ("partial", 0.3), ("wrong", 0)]


@pytest.mark.parametrize(
    ("kind", "keys", "text"),
    [
        ("vc-dimension", {}, "3"),
        ("break-point", {}, "4"),
        ("growth", {"m": 5}, "26"),
        ("growth", {}, "m + 1"),
        ("is-shattered", {"points": XOR}, "no"),
        ("shattered-set", {"size": 4}, XOR),
        ("shattered-set", {"size": 4}, "none"),
        ("impossible-labeling", {"points": XOR}, "++--"),
        ("hypothesis", {"points": XOR, "labels": "++--"}, "none"),
    ],
)
def test_with_no_time_an_answer_needs_review_and_is_not_zero(exercise, kind, keys, text):
    one = exercise(kind, "discs", timeout=0, **keys)
    result = one.mark(text)
    assert (result.status, result.score, one.solved().solution) == ("needs review", None, None)


def test_between_bounds_that_do_not_meet_an_answer_needs_review(exercise):
    one = exercise("vc-dimension", "rotated_rectangles", timeout=2)
    assert [result.status for result in one.marks(["2", "8", "10"])] == [
        "wrong",
        "needs review",
        "wrong",
    ]


def test_a_fault_in_one_answer_needs_review(exercise, monkeypatch):
    monkeypatch.setattr("shatter.verifier.verify", lambda *_: 1 / 0)
    result = exercise("shattered-set", "discs", size=3).mark(XOR)
    assert (result.status, "ZeroDivisionError" in result.feedback) == ("needs review", True)


@pytest.mark.parametrize(
    ("kind", "cls", "solution"),
    [("growth", "halfplanes", "m^2 - m + 2"), ("break-point", "boxes(dim=n)", "2*n + 1")],
)
def test_a_worked_formula(exercise, kind, cls, solution):
    assert exercise(kind, cls).solved().solution == solution


def test_a_formula_that_fails_only_at_first_is_pointed_out(exercise):
    reason = exercise("vc-dimension", "conjunctions").solved().reason
    assert "d fails in the first case alone" in reason


def test_a_short_labeling_is_put_down_to_a_spreadsheet(exercise):
    assert (
        "spreadsheet" in exercise("impossible-labeling", "discs", points=XOR).mark("110").feedback
    )


def test_a_proof_earns_marks_in_proportion(exercise):
    one = exercise("shattering-proof", "halfplanes", size=3, marks=4)
    lines = ["(0,0) (1,0) (0,1)", "+++: x >= -1", "-+-: x >= 1", "--+: y >= 1", "+-+: x >= 1"]
    result = one.mark("\n".join([*lines, lines[1]]))
    assert (result.status, result.score) == ("partial", 4 * 3 / 8)
    assert "The line for +-+ fails. It labels the points -+-" in result.feedback
    assert "no line for ++-, +--, -++ and ---" in result.feedback


def test_a_line_that_cannot_be_judged_makes_a_proof_need_review(exercise):
    one = exercise("shattering-proof", "halfplanes", size=1)
    result = one.mark("(0,0)\n+: sign(x)\n-: x >= 1")
    assert (result.status, result.score) == ("needs review", None)


def test_a_choice_gives_the_partial_credit_of_what_it_asks(exercise):
    keys = {"asks": "vc-dimension", "options": [3, 4], "partial": {"break-point": 0.5}}
    assert [r.score for r in exercise("choice", "discs", **keys).marks("AB")] == [1, 0.5]


def test_a_choice_may_vary_its_points(exercise):
    keys = {"asks": "is-shattered", "points": XOR, "vary": True, "options": ["yes", "no"]}
    assert [r.score for r in exercise("choice", "discs", **keys).marks("BAB")] == [1, 0, 1]


@pytest.mark.parametrize(
    ("kind", "keys", "message"),
    [
        ("choice", {"options": [1, 2]}, "needs asks"),
        ("choice", {"asks": "choice", "options": [1, 2]}, "asks: unknown kind"),
        ("choice", {"asks": "growth", "options": [1]}, "2 to 26 answers"),
        ("choice", {"asks": "vc-dimension", "options": [1, "1"]}, "two are the same"),
        ("choice", {"asks": "vc-dimension", "options": [1, "many"]}, "options: 'many'"),
        ("choice", {"asks": "impossible-labeling", "points": XOR, "vary": True,
                    "options": ["++--", "++++"]}, "another student's points"),
        ("vc-dimension", {"options": [1, 2]}, "takes no options"),
        ("sample-size", {"bound": "vc-samples", "delta": 0.1}, ": epsilon is missing"),
        ("sample-size", {"bound": "vc-confidence", "delta": 0.1, "samples": 99}, "no whole number"),
        ("shattering-proof", {"size": 9}, "the limit is 8"),
    ],
)  # fmt: skip
def test_a_faulty_exercise_is_refused(exercise, kind, keys, message):
    with pytest.raises(shatter.InvalidInput, match=message):
        exercise(kind, "discs", **keys).solved()


def test_a_formula_is_said_to_be_checked_and_not_proved(exercise):
    one = exercise("vc-dimension", "unions_of_intervals(k)", answer="2k")
    assert one.mark("2k").feedback.endswith("It was checked for k = 1 to 6.")
    assert (one.solved().verdict, one.solved().checked) == ("proved", "k = 1 to 6")
    command = [sys.executable, "-m", "shatter", "grade", one.path]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "2k is checked for k = 1 to 6" in printed and "proved" not in printed


GRID = st.lists(st.tuples(*[st.integers(-2, 2)] * 2), min_size=1, max_size=5).map(str)
FLAT = st.sampled_from(["halfplanes", "discs", "rectangles", "stumps(dim=2)", "triangles"])
SIZED = st.sampled_from(["rays", "intervals", "arcs", "sines", "parities(2)", 'finite("t.csv")'])
OPEN = st.sampled_from(["boxes", "unions_of_intervals(k)", "polynomials(degree=k)", "conjunctions"])
SHARE = st.sampled_from(["0.5", "0.1", "1/300"])


def asking(kinds, classes, **keys):
    return st.tuples(st.sampled_from(kinds.split()), classes, st.fixed_dictionaries(keys))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    asking("vc-dimension break-point", FLAT | SIZED | OPEN)
    | asking("growth", SIZED.filter(lambda cls: "(" not in cls) | st.just("halfplanes"))
    | asking("growth", FLAT, m=st.integers(1, 4))
    | asking("is-shattered impossible-labeling", FLAT, points=GRID)
    | asking("shattered-set shattering-proof", FLAT | SIZED, size=st.integers(1, 3))
    | asking("sample-size", FLAT, bound=st.just("vc-samples"), epsilon=SHARE, delta=SHARE)
    | asking(
        "choice",
        FLAT,
        asks=st.just("vc-dimension"),
        options=st.lists(st.sampled_from(["2", "3", "4", "2d", "d + 1"]), min_size=2, unique=True),
    )
)
def test_a_worked_solution_is_accepted_as_an_answer(exercise, asked):
    kind, cls, keys = asked
    one = exercise(kind, cls, **keys)
    result = one.mark(one.solved().solution)
    assert result.status == "correct", result.feedback


def test_a_solution_that_is_a_table_is_accepted(exercise):
    one = exercise("vc-dimension", "conjunctions")
    assert one.solved().solution.startswith("2 at d = 1; 2 at d = 2; 3 at d = 3")
    assert one.mark(one.solved().solution).status == "correct"


LINE, PLANE, CUBE = "-0.7, 0.2, 1.4, 3", "(0,0.1) (3,1.3) (1.2,2.5) (1.4,1)", "011 101 110 111"
CONCEPTS = {
    LINE: [
        *("rays", "intervals", "unions_of_intervals(k=2)", "arcs", "sines", "polynomials(3)"),
        *('formula("abs(x - c) <= r", where="r >= 1")', 'lifted(halfplanes, "x, x^2")'),
        *("either_sign(one_of(rays, intervals))", "complement(either_sign(rays))"),
        *("either_sign(complement(either_sign(rays)))", "intersection(intervals, arcs)"),
        *("subsets(2)", "polynomials", 'networks(2, activation="relu")', "majority(rays, k=3)"),
    ],
    PLANE: [
        *("halfplanes", "origin_halfspaces", "discs", "origin_discs", "rectangles", "stumps"),
        *("ellipses", "polynomials(2)", "margin_halfspaces(0.3)", "squares", "orthants"),
        *("polygons(4)", "triangles", "rotated_rectangles", "annuli", "convex_sets"),
        *("strips", "torus_boxes", "union(discs, k=2)", "one_of(stumps, discs)"),
        *("trees(3)", "networks(2)", "nearest_neighbor(3)", 'translates("(0,0) (9,0) (0,9)")'),
        *("xor(stumps, k=2)", 'subgraphs("a*x + b")', "dual(intervals)", 'formula("w.x > b")'),
    ],
    CUBE: [
        *("conjunctions", "parities", "decision_lists", "monotone_functions", "boolean_functions"),
        *("monotone_conjunctions", "dnf(2)", "symmetric_functions"),
    ],
    "a, b": ['finite("t.csv")', 'neighborhoods("g.txt")'],
}


def test_concepts_of_every_class_are_tried():
    assert families_among(cls for group in CONCEPTS.values() for cls in group) == NAMES


@pytest.mark.parametrize(("cls", "points"), [(c, p) for p in CONCEPTS for c in CONCEPTS[p]])
def test_a_certified_witness_typed_as_an_answer_gives_its_labels(
    exercise, cls, points, monkeypatch
):
    """So does the worked solution, and then the feedback's echo of that."""
    monkeypatch.chdir(exercise("is-shattered", cls, points=points).path.parent)
    labelings = product((1, 0), repeat=len(shatter.count(cls, points).points))
    results = [shatter.realize(cls, points, labels) for labels in labelings]
    assert sum(map(bool, results)) > 1
    for result in filter(None, results):
        one = exercise("hypothesis", cls, points=points, labels=result.labels)
        assert_correct(one.path, "q", result.witness)
        typed = one.mark(one.solved().solution)
        assert (typed.status, one.mark(typed.read).status) == ("correct", "correct")


WORDS = r"\frac \sqrt \binom \sum _ m d a b w none cos pi ⌊ ½ ∞"
PIECES = st.sampled_from([*"0123(),=+-/^{}[]$! .:", *WORDS.split()])


@given(st.lists(PIECES, max_size=12).map("".join))
def test_no_text_is_a_fault(exercise, text):
    for kind, cls, keys in {group[:2]: group[:3] for group in GRADED}.values():
        if "range" not in keys and not str(cls).endswith("k)"):
            assert exercise(kind, cls, **keys).mark(text, True).score is not None
