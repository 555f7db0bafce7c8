"""Answers that are a number, a formula, or yes or no."""

import re
from math import inf

from shatter._errors import InvalidInput, quoted
from shatter._formula.closed_forms import parse_form
from shatter._formula.syntax import Node
from shatter._input.answers import unlabeled
from shatter._input.parameters import with_decimal_points

NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
INFINITE = re.compile(
    r"\+? ?(∞|inf|infinite(ly many)?|infinity|infty|oo|unbounded|not finite)( VC[ -]dim\w*)?",
    re.IGNORECASE,
)
UNITS = re.compile(
    r"( (distinct|different|possible|training))?"
    r" (points?|labell?ings|dichotomies|subsets|patterns|samples|examples)$"
    r"|(?<!\d{3})(?<=\d)!+$"
)
SPOKEN = {" plus ": " + ", " minus ": " - ", " times ": " * ", " squared": "^2", " x ": " * "}
GROUPED = re.compile(r"[1-9][0-9]{0,2}([, '])[0-9]{3}(\1[0-9]{3})*")

_THEM = r"(it|they|them|[SXC]|(the|this|these|those)( \w+)? (set|points)( [SXC])?)"
_CLASS = r"(it|we|you|H|(the|this) class|[a-z-]+s)"
_BY = r"( by (the |a |an )?(?!no)[\w-]+( (?!or|and|no)[\w-]+){0,2})?"
_SHATTERED = rf"(shattered|shatterable){_BY}"
_NOT = r"((is|are|can|does|do) ?)?(not|n?'t)"
YES = re.compile(
    rf"[yt1✓]|yes|yep|yeah|sure|true"
    rf"|(yes )?(({_THEM}('s|'re| is| are| can be) |can be )?{_SHATTERED}"
    rf"|{_THEM} (is|are|does|can)|{_CLASS} (can |does )?shatters? {_THEM})",
    re.IGNORECASE,
)
NO = re.compile(
    rf"[nf0✗]|no|nope|false|I don't think so"
    rf"|(no )?(({_THEM}('s|'re)? )?{_NOT}( be)?( {_SHATTERED})?"
    rf"|{_CLASS} {_NOT} shatter {_THEM})",
    re.IGNORECASE,
)


def _plain_numbers(side: str) -> str:
    """2 048 is a whole number, and the 0,5 of 0,5 m^2 is a half. But 3,4 may be two answers."""
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", side):
        raise InvalidInput(f"the point in {quoted(side)} may group digits or start the decimals")
    if grouped := GROUPED.fullmatch(side):
        return side.replace(grouped[1], "")
    has_arguments = re.search(r"[A-Za-z]{2} ?\(|C ?\(", side)
    is_a_pair = re.search(r"^[1-9]\d*,[1-9]\d*$|[(\[{]-?\d+,\d+[)\]}]", side)
    if has_arguments or is_a_pair:
        return side
    return with_decimal_points(side)


def read_quantity(text: str) -> list[Node] | float:
    """Infinity, or formulas that are said to be equal.

    >>> [form.kind for form in read_quantity("m_H(N) = 2N + 1 = 7")], read_quantity("VC = ∞")
    (['sum', 'number'], inf)
    """
    text = UNITS.sub("", unlabeled(re.sub(r"^[Aa]ll (?=\d)", "", text)))
    if INFINITE.fullmatch(text):
        return inf
    if re.search("[<>≤≥≠]|!=|bound|at (most|least)", text):
        raise InvalidInput("this is a bound; give the value itself")
    if added := re.search(r" \(\+.*", text):
        raise InvalidInput(f"{quoted(added[0].strip())} may be a term or a factor")
    for n, word in enumerate(NUMBERS):
        text = re.sub(rf"(?i)\b{word}\b", str(n), text)
    for words, sign in SPOKEN.items():
        text = text.replace(words, sign)
    sides = re.split(r"=(?![^({]*[)}])", text, maxsplit=5)
    return [parse_form(_plain_numbers(side.strip())) for side in sides]


def read_yes_or_no(text: str) -> bool:
    text = re.sub(r"(?i)^(is it |are they )?shattered ?[:=?] *(?=.)", "", text).rstrip("!")
    if not (YES.fullmatch(text) or NO.fullmatch(text)):
        raise InvalidInput("it is not a plain yes or no")
    return not NO.fullmatch(text)
