"""The VC dimension, for someone who is watching the bounds close in."""

from shatter._classes.base import ConceptClass
from shatter._dimensions import dimension
from shatter._dimensions.inheritance import Records
from shatter._results import VCResult
from shatter._results.wording import bounds_in_words
from shatter._runtime.budget import so_far, tell


def vc(cls: ConceptClass, records: Records, at_least: int | None, seed: int) -> VCResult:
    """The watcher hears of each better bound, as in "so far: at least 7 and at most 9", and the
    taker gets the fields of the result so far.
    """

    def report(result: VCResult) -> None:
        tell(vars(result))
        if result.lower or result.upper is not None:
            say("exactly " * (result.lower == result.upper) + bounds_in_words(result))

    with so_far() as say:
        return dimension.vc(cls, records, at_least, seed, report=report)
