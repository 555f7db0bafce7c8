"""The local server. It has one page and one place to ask, and serves no file.

The engine runs in child processes, so that a request which overruns its time can be ended.
"""

import json
import secrets
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import cast
from urllib.parse import parse_qs, urlsplit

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


class Server(ThreadingHTTPServer):
    def __init__(self, setting: Setting, port: int) -> None:
        self.page = page("served", "shatter explorer", setting.data, "connect-src 'self'").encode()
        try:
            super().__init__((ADDRESS, port), _Handler)
        except OSError as error:
            raise InvalidInput(
                f"port {port}: {error.strerror}; --port 0 takes a free one"
            ) from None
        self.setting, self.token = setting, secrets.token_urlsafe(24)
        self.hosts = {f"{name}:{self.server_port}" for name in (ADDRESS, "localhost")}
        self.link = f"http://{ADDRESS}:{self.server_port}/?token={self.token}"
        self.desk = Desk(self._reply)
        for n in range(WARMED):
            self.desk.submit({"id": n, "ask": "layout", **setting.data["state"]})

    def _reply(self, message: Json) -> Json:
        function, (_, seconds, exercises, _) = "shatter._explorer.answering:reply", self.setting
        found = in_a_child(function, message, seconds, exercises, seconds=seconds + GRACE)
        return cast(Json, found)

    def handle_error(self, *_: object) -> None:
        """A browser may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 20  # seconds that a connection may stay silent

    def do_GET(self) -> None:
        if self._is_allowed():
            self._send("text/html", self.server.page)

    def do_POST(self) -> None:
        if not self._is_allowed():
            return None
        length = self.headers.get("Content-Length", "")
        if not (length.isascii() and length.isdecimal()):
            return self.send_error(HTTPStatus.LENGTH_REQUIRED)
        if len(length) > 9 or int(length) > _limits.REQUEST_BYTES:
            return self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        try:
            message = json.loads(self.rfile.read(int(length)))
        except (ValueError, RecursionError):
            message = None
        if not isinstance(message, dict):
            return self.send_error(HTTPStatus.BAD_REQUEST, explain="A request is a JSON object")
        try:
            reply = self.server.desk.submit(message).result()
        except Exception as error:
            return self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, explain=str(error))
        return self._send("application/json", json.dumps(reply).encode())

    def _is_allowed(self) -> bool:
        """Another site can reach this port by a name of its own, or through a form."""
        host, address = self.headers.get("Host"), urlsplit(self.path)
        token = parse_qs(address.query).get("token", [""])[0]
        is_ours = host in self.server.hosts and self.headers.get("Origin") in (
            None,
            f"http://{host}",
        )
        if not (is_ours and secrets.compare_digest(token.encode(), self.server.token.encode())):
            self.send_error(
                HTTPStatus.FORBIDDEN, explain="Use the link that shatter explore printed"
            )
        elif address.path != "/":
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            return True
        return False

    def _send(self, kind: str, body: bytes) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("X-Frame-Options", "DENY")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """A log would hold the token."""
