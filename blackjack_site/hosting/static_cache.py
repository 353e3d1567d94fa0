"""Answering for scripts and styles from memory, ahead of Django. A newcomer asks for dozens."""

import re
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, NamedTuple

from django.conf import settings

from blackjack_site.hosting.body_limit import LimitedFactory, LimitedRequest
from blackjack_site.hosting.proxies import Application, Scope
from tables.common.static_files import DIGEST_LENGTH, find_static, static_files

FOR_GOOD = "public, max-age=31536000, immutable"
ASK_AGAIN = "no-cache"
_ADDRESS = re.compile(
    rf"{re.escape(settings.STATIC_URL)}(?:(?P<digest>[0-9a-f]{{{DIGEST_LENGTH}}})/)?(?P<name>.+)"
)
_TAKES_GZIP = re.compile(rb"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))")


class StaticReply(NamedTuple):
    """A whole answer."""

    status: HTTPStatus
    headers: dict[str, str]
    body: bytes

    def __bytes__(self) -> bytes:
        """The answer as it is sent."""
        lines = "".join(f"{name}: {value}\r\n" for name, value in self.headers.items())
        return f"HTTP/1.1 {self.status} {self.status.phrase}\r\n{lines}\r\n".encode() + self.body


def static_reply(
    method: str, path: str, header: Callable[[bytes], bytes | None]
) -> StaticReply | None:
    """The answer to a request, if it is for a static file. `header` looks one of its headers up."""
    address = _ADDRESS.fullmatch(path) if method in ("GET", "HEAD") else None
    if not address or not (file := find_static(address["name"])):
        return None
    # Another digest is from a page of another release, as during an upgrade. That page gets this
    # release's file, which it must not keep under the other's name.
    is_current = address["digest"] == static_files().digest and not settings.DEBUG
    headers = {
        "Cache-Control": FOR_GOOD if is_current else ASK_AGAIN,
        # Weak, since it stands for the file whether or not it is compressed.
        "ETag": f'W/"{file.digest}"',
        "Vary": "Accept-Encoding",
    }
    if f'"{file.digest}"'.encode() in (header(b"if-none-match") or b""):
        return StaticReply(HTTPStatus.NOT_MODIFIED, headers, b"")
    body = file.body
    if _TAKES_GZIP.search(header(b"accept-encoding") or b""):
        body, headers["Content-Encoding"] = file.zipped, "gzip"
    headers["Content-Type"] = file.content_type
    headers["Content-Length"] = str(len(body))
    headers["X-Content-Type-Options"] = "nosniff"
    return StaticReply(HTTPStatus.OK, headers, body if method == "GET" else b"")


def with_static_files(pages: Application) -> Application:
    """An HTTP application that has the static files too, under any ASGI server."""

    async def answer(scope: Scope, receive: Any, send: Any) -> None:
        """Send a file, or pass the request on."""
        if reply := static_reply(scope["method"], scope["path"], dict(scope["headers"]).get):
            headers = [(name.encode(), value.encode()) for name, value in reply.headers.items()]
            await send({"type": "http.response.start", "status": reply.status, "headers": headers})
            await send({"type": "http.response.body", "body": reply.body})
        else:
            await pages(scope, receive, send)

    return answer


class StaticRequest(LimitedRequest):
    """The short cut of `serve`: a file goes out in one write, with no ASGI task."""

    def process(self) -> None:
        """Send a file, or leave the request to Daphne."""
        method, path = self.method.decode("latin1"), self.path.decode("latin1")
        if reply := static_reply(method, path, self.getHeader):
            self.startedWriting = True
            self.transport.write(bytes(reply))
            self.finish()
        else:
            super().process()


class StaticFactory(LimitedFactory):
    """Makes connections that take the short cut."""

    def __init__(self, server: Any) -> None:
        """Read the files now, while they are still those of the code that is running."""
        super().__init__(server)
        static_files()

    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        """Set up one connection."""
        protocol = super().buildProtocol(address)
        protocol.requestFactory = StaticRequest
        return protocol
