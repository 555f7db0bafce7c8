"""`vc` and `growth`, from the user's arguments to the result."""

from shatter import _limits
from shatter._classes.problem import read_class
from shatter._dimensions import dimension
from shatter._dimensions.inheritance import Records
from shatter._formula.scalars import whole_number
from shatter._input.options import read_seed
from shatter._proofs.evidence import Json
from shatter._results import GrowthResult, VCResult
from shatter._results.wording import bounds_in_words
from shatter._runtime.budget import so_far, tell
from shatter._runtime.files import destination
from shatter._shattering.jobs import shared_job


def vc(
    cls: object,
    records: Records,
    at_least: object,
    seed: object,
    scheduler: object,
    checkpoint: object,
) -> VCResult:
    wanted = None if at_least is None else whole_number("at_least", at_least, 0, 10**9)
    seed = read_seed(seed)
    kept = destination("checkpoint", checkpoint)
    built = read_class(cls).in_dimension(None)
    told: Json = {}

    def report(result: VCResult) -> None:
        """Only what has changed is handed over, since a certificate may be long."""
        fields = vars(result)
        tell({name: x for name, x in fields.items() if name not in told or told[name] is not x})
        told.update(fields)
        if result.lower or result.upper is not None:
            say("exactly " * (result.lower == result.upper) + bounds_in_words(result))

    with shared_job(scheduler, kept, "vc", built, [], seed), so_far() as say:
        return dimension.vc(built, records, wanted, seed, report=report)


def growth(cls: object, records: Records, most: object, seed: object) -> GrowthResult:
    from shatter._dimensions import growth

    most = whole_number("max", most, 1, _limits.GROWTH_POINTS)
    seed = read_seed(seed)
    return growth.growth(read_class(cls).in_dimension(None), most, records, seed, tell)
