"""Short input that multiplies out is refused before the work, by the engine and by the verifier."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import shatter
from shatter import _limits, verifier
from shatter.verifier._core import Budget


def nested(pattern, times, core):
    for _ in range(times):
        core = pattern.replace("#", core)
    return core


def formula(text):
    return f'formula("{text}")'


COPIES = [nested(f"{name}(#, k=100)", 5, "rays") for name in ("union", "intersection", "majority")]
COPIES += [nested("xor(#, k=100)", 5, "rays"), f"dual({COPIES[0]})"]
POWERS = [
    nested('lifted(#, "x^100")', 6, "rays"),
    nested('lifted(#, "x^100")', 3, "polynomials(degree=100)"),
    formula(nested("abs(#)^100", 6, "x") + " > a"),
    formula(nested("(#)^99", 6, "x") + " > sin(a)"),
]
SIGNS = nested("either_sign(one_of(#))", 9, "stumps(dim=1000)")


@pytest.mark.parametrize(
    ("cls", "complaint"),
    [
        *((cls, "too many parameters") for cls in COPIES),
        *((cls, "digits in a number") for cls in POWERS),
        (f'subgraphs("{nested("abs(#)^100", 6, "x")} + a")', "digits in a number"),
        (f"dual({POWERS[2]})", "digits in a number"),
        (SIGNS, "too many parts"),
    ],
)
def test_a_class_that_multiplies_out_is_refused(cls, complaint):
    with pytest.raises(shatter.InvalidInput, match=complaint):
        shatter.vc(cls.replace("degree=100", "degree=100, dim=1"))


def test_powers_are_measured_at_the_points():
    twice = nested('lifted(#, "x^100")', 2, "rays")
    assert shatter.realize(twice, "2, 3", "-+").evidence == "certificate"
    with pytest.raises(shatter.InvalidInput, match="digits in a number"):
        shatter.check(twice, "1e100, 3")
    with pytest.raises(shatter.InvalidInput, match="digits in all"):
        shatter.check(twice, [2**60] * 3000)


@pytest.mark.parametrize("text", [nested("((#)*x).x", 8, "w.x"), nested("sqrt(a + #)", 12, "b")])
def test_a_formula_that_grows_as_it_is_written_out_is_refused(text, monkeypatch):
    monkeypatch.setattr(_limits, "FORMULA_STEPS", 20_000)
    with pytest.raises(shatter.InvalidInput, match="too many steps"):
        shatter.vc(f'formula("{text} > x1", dim=50)')


def test_nested_products_are_read():
    assert shatter.check(formula(nested("(#)/3", 18, "x") + " > a"), "1").verdict == "shattered"


def about_labels(cls, points, proof, **more):
    top = {"format": 1, "kind": "labeling", "class": cls, "points": [[x] for x in points]}
    return {**top, "verdict": "realizable", "labels": "+" * len(points), "proof": proof, **more}


def bounding(cls, proof):
    top = {"format": 1, "kind": "vc", "class": cls, "points": [], "upper": 1}
    return {**top, "lower": None, "lower_proof": None, "upper_proof": proof}


def by_parts(times):
    step = '{"rule": "parts", "size": 1000000, "proofs": [#]}'
    proof = json.loads(nested(step, times, '{"rule": "dimension"}'))
    return bounding(nested("union(#, k=100)", times, "rays"), proof)


CONCEPT = [{"rule": "concept", "branch": 0, "concept": ["1"]}]
ORDER = {"rule": "order", "size": 2, "labeling": "+-", "proof": []}


@pytest.mark.parametrize(
    "certificate",
    [
        *(about_labels(cls, ["3"], CONCEPT) for cls in POWERS[:2] + POWERS[3:]),
        about_labels(POWERS[2], ["3"], []),
        by_parts(2),
        by_parts(5),
        bounding(nested("either_sign(one_of(#))", 30, "stumps(dim=1000)"), ORDER),
        bounding(nested("either_sign(union(#, k=2))", 30, "rays"), ORDER),
        bounding(formula(" xor ".join(["x > a"] * 60)), ORDER),
        bounding(formula("(x + a + b + c + d + 1)^100 > 0"), ORDER),
        bounding(formula(nested("(#)^100", 6, "3") + "*x > a"), ORDER),
    ],
)
def test_a_certificate_that_multiplies_out_is_past_the_budget(certificate, monkeypatch):
    monkeypatch.setattr(Budget, "STEPS", 200_000)
    monkeypatch.setattr(Budget, "PER_BYTE", 100)
    with pytest.raises(verifier.TooLarge, match="steps of arithmetic"):
        verifier.verify(certificate)


def test_the_budget_grows_with_the_certificate(monkeypatch):
    certificate = shatter.check("halfspaces", "basis(30)").certificate
    monkeypatch.setattr(Budget, "STEPS", 100)
    assert "shatters" in verifier.verify(certificate)
    monkeypatch.setattr(Budget, "PER_BYTE", 0)
    monkeypatch.setattr(Budget, "PER_TICK", 0)
    with pytest.raises(verifier.TooLarge):
        verifier.verify(certificate)


def test_two_spellings_of_one_number_are_not_two_points(monkeypatch):
    """At a = sqrt(2), a root of (a^2 - 2)(a^2 - 8), these roots agree. At sqrt(8) they do not."""
    field = {
        "polynomial": ["16", "0", "-10", "0", "1"],
        "between": ["1.4", "1.5"],
        "roots": [["0", "7/6", "0", "-1/12"], ["0", "3", "0", "-1/2"]],
        "cosine": [1, ["1", "0", "0", "0"]],
    }
    monkeypatch.setattr(Budget, "STEPS", 0)
    monkeypatch.setattr(Budget, "PER_BYTE", 500)
    proof = [{"rule": "free", "branch": 0}]
    apart = about_labels("polynomials", ["sqrt(2)", "sqrt(8)"], proof, field=field)
    assert "realizes" in verifier.verify(apart)
    with pytest.raises(verifier.Rejected):
        verifier.verify({**apart, "points": [["sqrt(2)"], ["sqrt(8)/2"]], "labels": "+-"})


TERMS = ["7", "1/3", "sqrt(2)", "3*sqrt(2)/4", "cos(pi/5)", "2*sqrt(2)*sin(3*pi/10)", "sqrt(5)/2"]
LATER = st.tuples(st.sampled_from([" + ", " - "]), st.sampled_from(TERMS)).map("".join)


@given(st.sampled_from(["", "-"]), st.sampled_from(TERMS), st.lists(LATER, max_size=3))
def test_the_verifier_reads_a_plain_sum_as_it_reads_any_expression(sign, first, later):
    text = sign + first + "".join(later)
    field = shatter.check("rays", "sqrt(2), cos(pi/5), sqrt(5), sin(pi/20)").certificate["field"]
    proof = [{"rule": "repeat", "points": [0, 1]}]
    twice = about_labels("rays", [text, f"({text})"], proof, field=field)
    assert "does not" in verifier.verify({**twice, "verdict": "not realizable", "labels": "+-"})


def test_a_subgraph_needs_a_coordinate_for_its_function():
    with pytest.raises(shatter.InvalidInput, match="one more coordinate"):
        shatter.check('subgraphs("<w, x>")', "2")


def test_only_a_root_that_is_new_takes_a_full_field_past_its_limit():
    full = nested("sqrt(1 + #)", 6, "1000")
    assert shatter.count("rays", f"{full}, sqrt(1001)/sqrt(4004)").count == 3
    assert shatter.count("rays", f"{full}, sqrt(1002 + 2*sqrt(1001))").count == 3
    with pytest.raises(shatter.InvalidInput, match="degree above 64"):
        shatter.count("rays", f"{full}, sqrt(101)")
