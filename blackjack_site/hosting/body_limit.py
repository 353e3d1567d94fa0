"""Refusing a large request body as it arrives. Django sees one only once Twisted has all of it."""

import logging
from functools import cache
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.template.loader import render_to_string

# No page takes a file, and the longest form is far below this. docs/nginx.conf has the same limit.
BODY_BYTES = 1024 * 1024
# Closing on a client that is still sending would reset the connection before it read the answer.
LINGER_SECONDS = 5
log = logging.getLogger(__name__)


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Answers 413 as soon as its body is known to pass the limit."""

    is_refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        """Judge by Content-Length, before any of the body is read."""
        super().gotLength(length)
        if length and length > BODY_BYTES:
            # Twisted would go on to invite the body with 100 Continue.
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        """Judge by the bytes received, since a chunked body states no length."""
        if self.is_refused:
            return
        if self.content.tell() + len(data) > BODY_BYTES:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        """Pass a whole request on, unless its last bytes took it over the limit."""
        # Django parses forms itself, and unlike Twisted it does so off the event loop.
        self._parsePOSTFormSubmission = False
        if not self.is_refused:
            super().requestReceived(*request_line)

    def _refuse(self) -> None:
        """Answer, throw away whatever else arrives, and soon hang up."""
        self.is_refused = True
        log.info("%s 413: the body is over %d bytes.", self.client.host, BODY_BYTES)
        self.channel.dataReceived = lambda data: None
        self.transport.write(_refusal())
        self.transport.loseWriteConnection()
        self.transport.reactor.callLater(LINGER_SECONDS, self.transport.abortConnection)


class LimitedFactory(HTTPFactory):  # type: ignore[misc]
    """Makes connections whose requests are limited."""

    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        """Set up one connection."""
        protocol = super().buildProtocol(address)
        protocol.requestFactory = LimitedRequest
        return protocol


@cache
def _refusal() -> bytes:
    """The whole 413 response."""
    page = render_to_string("413.html", {"limit": BODY_BYTES}).encode()
    head = (
        "HTTP/1.1 413 Content Too Large\r\n"
        "Content-Type: text/html; charset=utf-8\r\n"
        f"Content-Length: {len(page)}\r\n"
        "Cache-Control: no-store\r\n"
        "Connection: close\r\n\r\n"
    )
    return head.encode() + page
