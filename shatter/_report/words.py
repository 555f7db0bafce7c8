"""Which text goes with which result. Each loads at first use, since tables need rich."""

from pkgutil import resolve_name

from shatter._results import OUT_OF_TIME, Result

TEXTS = {
    "CheckResult": "text:check_text",
    "LabelingResult": "text:labeling_text",
    "CountResult": "text:count_text",
    "MeasureResult": "measures:measure_text",
    "VCResult": "text:vc_text",
    "VerifyResult": "text:verify_text",
    "ClaimsResult": "tables:claims_text",
    "GrowthResult": "tables:growth_text",
    "GradeResult": "grading:grade_text",
    "SolutionsResult": "grading:solutions_text",
    "BoundResult": "learning:bound_text",
    "SRMResult": "learning:srm_text",
}


def in_words(result: Result) -> list[str] | None:
    """None for a row of another result."""
    home = TEXTS.get(type(result).__name__)
    if home is None:
        return None
    if result._is_blank:
        return [f"unknown: {getattr(result, 'reason', OUT_OF_TIME)}"]
    lines = [*resolve_name(f"shatter._report.{home}")(result)]
    on_standard_error = type(result).__name__ == "GradeResult"  # which may have hundreds
    return lines if on_standard_error else lines + [f"warning:  {w}" for w in result.warnings]
