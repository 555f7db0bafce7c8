"""`vc` and `growth`, from the user's arguments to the result."""

from shatter import _limits
from shatter._classes.problem import read_class
from shatter._dimensions import live
from shatter._dimensions.inheritance import Records
from shatter._formula.scalars import whole_number
from shatter._input.options import read_seed
from shatter._results import GrowthResult, VCResult
from shatter._runtime.budget import tell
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
    with shared_job(scheduler, kept, "vc", built, [], seed):
        return live.vc(built, records, wanted, seed)


def growth(cls: object, records: Records, most: object, seed: object) -> GrowthResult:
    from shatter._dimensions import growth

    most = whole_number("max", most, 1, _limits.GROWTH_POINTS)
    seed = read_seed(seed)
    return growth.growth(read_class(cls).in_dimension(None), most, records, seed, tell)
