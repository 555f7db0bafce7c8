"""Runs a page's requests side by side, so that any of them can be cancelled."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from shatter._explorer.answering import failure
from shatter._proofs.evidence import Json
from shatter._runtime.budget import helpers

AT_ONCE = 6


class Desk:
    def __init__(self, reply: Callable[[Json], Json]) -> None:
        self.reply, self.threads = reply, ThreadPoolExecutor(AT_ONCE)
        self.running: dict[str, ExitStack] = {}

    def submit(self, message: Json, send: Callable[[Json], object]) -> None:
        """A message has an `id`, and gets a reply; or it names one to `cancel`."""
        if "cancel" in message:
            return self.cancel(str(message["cancel"]))
        id, lifetime = str(message.get("id")), ExitStack()
        self.running[id], adopt = lifetime, lifetime.enter_context(helpers())

        def run() -> None:
            adopt()
            try:
                reply = self.reply(message)
            except Exception as error:
                reply = failure(error)
            self.running.pop(id, None)
            send(reply)

        self.threads.submit(run)
        return None

    def cancel(self, id: str) -> None:
        self.running.pop(id, ExitStack()).close()
