"""The local server. It has one page and one WebSocket, and serves no file.

The engine runs in child processes, so that a request which overruns its time can be ended.
"""

import json
import logging
import secrets
import socket
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import cast
from urllib.parse import parse_qs, urlsplit

from websockets import CloseCode, ConnectionClosed, Request, Response
from websockets.sync.server import ServerConnection, serve

from shatter import _limits
from shatter._errors import InvalidInput
from shatter._explorer.desk import Desk
from shatter._explorer.setting import Setting
from shatter._pictures.page import page
from shatter._proofs.evidence import Json
from shatter._runtime.children import in_a_child
from shatter._runtime.supervision import GRACE

ADDRESS = "127.0.0.1"
WARMED = 2  # children: one for the labeling, and one for the grid
HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Cache-Control": "no-store",
    "X-Frame-Options": "DENY",
}
SILENT = logging.Logger("explorer", logging.CRITICAL)  # a browser may hang up at any time


class Server:
    def __init__(self, setting: Setting, port: int) -> None:
        self.page = page("served", "shatter explorer", setting.data, "connect-src 'self'")
        try:
            listening = socket.create_server((ADDRESS, port))
        except OSError as error:
            cause = (error.strerror or "").partition(" (")[0]
            raise InvalidInput(f"port {port}: {cause}; --port 0 takes a free one") from None
        self.setting, self.token = setting, secrets.token_urlsafe(24)
        port = listening.getsockname()[1]
        self.hosts = [f"{name}:{port}" for name in (ADDRESS, "localhost")]
        self.link = f"http://{self.hosts[0]}/?token={self.token}"
        self.sockets = serve(
            self._converse,
            sock=listening,
            process_request=self._admit,
            max_size=_limits.REQUEST_BYTES,
            compression=None,
            ping_interval=None,
            logger=SILENT,
        )
        self.desk = Desk(self._reply)
        for n in range(WARMED):
            self.desk.submit({"id": n, "ask": "grid", **setting.data["state"]}, lambda _: None)

    def _admit(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets a WebSocket in."""
        if not self._is_ours(request):
            return connection.respond(HTTPStatus.FORBIDDEN, "Use the link of shatter explore.\n")
        if urlsplit(request.path).path != "/":
            return connection.respond(HTTPStatus.NOT_FOUND, "There is only one page.\n")
        if "Upgrade" in request.headers:
            return None
        response = connection.respond(HTTPStatus.OK, self.page)
        del response.headers["Content-Type"]
        response.headers.update(HEADERS)
        return response

    def _is_ours(self, request: Request) -> bool:
        """Another site can reach this port by a name of its own, or by a script."""
        hosts, origins = map(request.headers.get_all, ("Host", "Origin"))
        token = parse_qs(urlsplit(request.path).query).get("token", [""])[0]
        return (
            hosts in [[host] for host in self.hosts]
            and origins in ([], [f"http://{hosts[0]}"])
            and secrets.compare_digest(token.encode(errors="replace"), self.token.encode())
        )

    def _converse(self, connection: ServerConnection) -> None:
        """What still runs for a page is cancelled when the page goes."""
        running: set[str] = set()

        def send(id: str, reply: Json) -> None:
            running.discard(id)
            with suppress(ConnectionClosed):
                connection.send(json.dumps([id, reply]))

        try:
            for text in connection:
                running.add(id := str((message := json.loads(text)).get("id")))
                self.desk.submit(message, partial(send, id))
        except (ValueError, AttributeError, RecursionError):
            connection.close(CloseCode.INVALID_DATA, "a request is a JSON object")
        finally:
            for id in [*running]:
                self.desk.cancel(id)

    def _reply(self, message: Json) -> Json:
        function, (_, seconds, exercises, _) = "shatter._explorer.answering:reply", self.setting
        found = in_a_child(function, message, seconds, exercises, seconds=seconds + GRACE)
        return cast(Json, found)
