"""The page in a notebook, on anywidget."""

import anywidget
import traitlets

from shatter._explorer.answering import reply
from shatter._explorer.desk import Desk
from shatter._explorer.setting import Setting
from shatter._pictures.page import script, source
from shatter._proofs.evidence import Json


class Explorer(anywidget.AnyWidget):  # type: ignore[misc]
    """`cls`, `points` and `labels` follow the page, and can be passed to any other function."""

    _esm, _css = script("widget"), source("explorer.css")
    _data = traitlets.Dict().tag(sync=True)
    _state = traitlets.Dict().tag(sync=True)

    def __init__(self, setting: Setting) -> None:
        super().__init__(_data=setting.data, _state=setting.data["state"])
        self._desk = Desk(lambda message: reply(message, *setting[1:]))
        self.on_msg(self._received)

    def _received(self, _: object, message: Json, __: object) -> None:
        """Threads do the work, so that the kernel is free to hear of a cancellation."""
        self._desk.submit(message, lambda reply: self.send([message["id"], reply]))

    @property
    def cls(self) -> str:
        return str(self._state["cls"])

    @property
    def points(self) -> list[list[str]]:
        """Exact, as in a result."""
        return [[*point] for point in self._state["points"]]

    @property
    def labels(self) -> str:
        return str(self._state["labels"])
