"""How a job runs: its deadline and threads, its chunks and checkpoints, and its files."""

from shatter._runtime.budget import OutOfTime
from shatter._runtime.venues import VENUE

__all__ = ["VENUE", "OutOfTime"]
