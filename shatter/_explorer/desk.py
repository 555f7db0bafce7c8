"""Runs a page's requests side by side, so that any of them can be cancelled."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack

from shatter._explorer.answering import failure
from shatter._proofs.evidence import Json
from shatter._results import OUT_OF_TIME
from shatter._runtime.budget import OutOfTime, helpers
from shatter._runtime.children import NoAnswer

AT_ONCE = 6


class Desk:
    """A message has an `id`, or names one to `cancel`."""

    def __init__(self, reply: Callable[[Json], Json]) -> None:
        self.reply, self.threads = reply, ThreadPoolExecutor(AT_ONCE)
        self.running: dict[str, ExitStack] = {}

    def submit(self, message: Json) -> Future[Json]:
        if "cancel" in message:
            self.running.pop(str(message["cancel"]), ExitStack()).close()
            (done := Future[Json]()).set_result({})
            return done
        id, lifetime = str(message.get("id")), ExitStack()
        self.running[id], adopt = lifetime, lifetime.enter_context(helpers())

        def run() -> Json:
            adopt()
            try:
                return self.reply(message)
            except (OutOfTime, NoAnswer):
                return failure(f"unknown: {OUT_OF_TIME}")
            finally:
                self.running.pop(id, None)

        return self.threads.submit(run)
