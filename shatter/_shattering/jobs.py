"""The cluster and the checkpoint of a long job about a class."""

import copyreg
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import cast

from shatter._classes.base import ConceptClass
from shatter._exact.numbers import Points, show_points
from shatter._formula.scalars import parse_number
from shatter._runtime.budget import setting
from shatter._runtime.chunks import CHECKPOINT, CLUSTER


@contextmanager
def shared_job(
    scheduler: object,
    path: Path | None,
    command: str,
    cls: ConceptClass,
    points: Points,
    seed: int = 0,
) -> Iterator[None]:
    """Within the block, chunks run at this scheduler, and their results are kept at this path."""
    checkpoint = None
    if path is not None:
        from shatter._runtime.checkpoints import Checkpoint, JsonValue

        question: dict[str, JsonValue] = {
            "command": command,
            "class": cls.expression,
            "tables": cls.supplied.tables(),
            "points": show_points(points),
            "seed": seed,
        }
        checkpoint = Checkpoint(path, question)
    with ExitStack() as stack:
        if scheduler is not None:
            from shatter._exact.algebraic import Algebraic
            from shatter._runtime.cluster import Cluster

            # An irrational number travels as its text.
            copyreg.pickle(cast(type, Algebraic), lambda x: (parse_number, (str(x),)))
            cluster = stack.enter_context(closing(Cluster(scheduler)))
            stack.enter_context(setting(CLUSTER, cluster))
        if checkpoint:
            checkpoint.save()
            stack.callback(checkpoint.save)
            stack.enter_context(setting(CHECKPOINT, checkpoint))
        yield
