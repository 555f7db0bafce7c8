"""How a job runs: its deadline and threads, its chunks and checkpoints, and its files."""

from shatter._runtime.budget import OutOfTime, time_left
from shatter._runtime.budget import budget as within  # `budget` is the module
from shatter._runtime.venues import VENUE

__all__ = ["VENUE", "OutOfTime", "time_left", "within"]
