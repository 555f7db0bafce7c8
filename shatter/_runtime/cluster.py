"""Chunks on Dask. The scheduler runs a chunk again if its worker dies."""

import asyncio
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from math import inf
from pathlib import Path
from typing import TypeVar, cast

from shatter._errors import InvalidInput, MissingExtra, quoted
from shatter._runtime.budget import progress, time_left

Result = TypeVar("Result")

CONNECTING = 10  # seconds


@cache
def _release() -> str:
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    return sha256(b"".join(path.read_bytes().replace(b"\r", b"") for path in files)).hexdigest()


def _run(release: str, chunk: bytes) -> object:
    if release != _release():
        raise InvalidInput("scheduler: a worker has another version of shatter; install this one")
    return pickle.loads(chunk)()


class Cluster:
    def __init__(self, address: object) -> None:
        if not isinstance(address, str) or not address.strip():
            raise InvalidInput(f"scheduler must be like tcp://host:8786, not {quoted(address)}")
        try:
            import distributed
        except ImportError:
            raise MissingExtra(
                'a scheduler needs Dask: in a clone of shatter, pip install ".[cluster]"'
            ) from None
        self.address, self.width, self.counted = address, 0, -inf
        try:
            seconds = max(1, min(CONNECTING, time_left()))
            self.client = distributed.Client(address, timeout=seconds, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError) as error:
            raise InvalidInput(f"scheduler: {quoted(address)} cannot be reached: {error}") from None

    def threads(self) -> int:
        """Workers come and go, so they are counted again every second."""
        if time.monotonic() > self.counted + 1:
            with self._asking():
                self.width = sum(self.client.nthreads().values())
            self.counted = time.monotonic()
        return max(1, self.width)

    def submit(self, chunk: Callable[[], Result]) -> Future[Result]:
        """Pickled here, so that Dask does not search its arguments for tasks."""
        data = pickle.dumps(chunk)
        with self._asking():
            future = self.client.submit(_run, _release(), data, pure=False)
        return cast(Future[Result], future)

    def result(self, future: Future[Result]) -> Result:
        while True:
            with suppress(TimeoutError), self._asking():
                return future.result(timeout=0.25)
            self.threads()
            progress("waiting for the cluster" if self.width else "waiting for a worker", None)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except (TimeoutError, asyncio.TimeoutError):
            raise TimeoutError from None
        except Exception as error:
            # What a closed client raises differs among the releases of Dask.
            is_lost = isinstance(error, OSError | CancelledError | KilledWorker | ImportError)
            if not is_lost and self.client.status == "running":
                raise
            raise InvalidInput(
                f"scheduler: the cluster at {quoted(self.address)} could not finish the job "
                f"({type(error).__name__}: {error}); check that it is running, with shatter on "
                "the scheduler and on every worker"
            ) from None

    def close(self) -> None:
        self.client.close(timeout=2)
