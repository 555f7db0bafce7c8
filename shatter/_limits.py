"""The limits on input, which docs/input.md lists."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from shatter._errors import LimitExceeded

DIGITS = 1_000
EXPONENT = 1_000
NESTING = 20
POINTS = 100_000
DIMENSION = 1_000
COLUMNS = 1_010  # with room for some that are no coordinates
COORDINATES = 2_000_000
PARAMETERS = 2_000
POINTS_TIMES_PARAMETERS = 4_000_000
DEGREE = 100
EXPRESSION_LENGTH = 5_000
FIELD_DEGREE = 64
FORMULA_COMPARISONS = 4_000
FORMULA_TERMS = 100_000
FORMULA_STEPS = 1_000_000  # in writing out its vectors, sums, sets, signs, fractions and roots
POWER_DIGITS = 300_000  # once powers and feature maps are worked out at a point
POWER_DIGITS_IN_ALL = 500_000_000
PARTS = 100
CLASS_SIZE = 250_000  # coordinates and parameters of all its parts, with each sign as a part
LISTED_ON_REQUEST = 18  # points whose labelings can each have a witness in a certificate
GROWTH_POINTS = 200
MEASURED_POINTS = 64  # so that a labeling is one machine word
MEASURED_LABELINGS = 20_000
RADEMACHER_POINTS = 24  # past which it is estimated
TABLE_CELLS = 20_000_000
VERTICES = 4_000_000
EDGES = 10_000_000
GRAPH_BYTES = 256_000_000
MARKUP_LENGTH = 64_000_000  # of a file that NetworkX reads
GRAPH6_LENGTH = 1_000_000
PANEL_POINTS = 1_000
GRID_POINTS = 14
PAGE_POINTS = 10
REQUEST_BYTES = 1_000_000
LINES = 1_000_000
LINE_LENGTH = 2_000_000
SEPARATORS = 6_000_000
FILE_BYTES = 64_000_000
CERTIFICATE_BYTES = 256_000_000
PROOF_BYTES = 200_000_000  # of an upper bound, which leaves room for the lower one
CHECKPOINT_BYTES = 4_000_000_000
LITERAL_POINTS = 24
JOBS = 1_024
ANSWER_LENGTH = 2_000
PROOF_LENGTH = 50_000
PROOF_POINTS = 8
ANSWER_POINTS = 200
ANSWER_DEGREE = 16
ANSWER_RADICAND_DIGITS = 20
SHEET_BYTES = 4_000_000
SHEET_LINES = 10_000
SHEET_ROWS = 1_048_576  # of a workbook
TABLE_LINES = 10_000_000
SUBMISSION_COLUMNS = 20_000
STUDENTS = 100_000
EXERCISES = 200
BOUND_DIGITS = 4_000
LABEL_VALUES = 50
FEATURES = 20_000_000


def within(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise LimitExceeded(f"too many {what}: the limit is {limit:,}")


def sample_within(points: int, dim: int) -> None:
    within(points, POINTS, "points")
    within(dim, DIMENSION, "coordinates in a point")
    within(points * dim, COORDINATES, "coordinates in all")


def problem_within(points: int, parameters: int) -> None:
    within(parameters, PARAMETERS, "parameters in a concept on this many points")
    within(points * parameters, POINTS_TIMES_PARAMETERS, "points times parameters")


def powers_within(bits: int, points: int) -> None:
    digits, what = bits * 3 // 10, "once the powers are worked out"
    within(digits, POWER_DIGITS, f"digits in a number, {what}")
    within(digits * points, POWER_DIGITS_IN_ALL, f"digits in all, {what}")


_in_an_answer = ContextVar("in an answer", default=False)


@contextmanager
def in_an_answer() -> Iterator[None]:
    token = _in_an_answer.set(True)
    try:
        yield
    finally:
        _in_an_answer.reset(token)


def roots_within(degree: int, bits: int) -> None:
    """Many roots, or roots of long numbers, lead to calls into flint that no deadline can end."""
    if _in_an_answer.get():
        within(degree, ANSWER_DEGREE, "roots for an answer, by the degree of their field")
        within(bits * 3 // 10, ANSWER_RADICAND_DIGITS, "digits under a root")
