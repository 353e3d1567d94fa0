"""Scripts and styles from memory. A table page has dozens, and each is slow through Django.

Sending a script costs the server 0.4 ms of CPU from here, 3.0 ms from ServeStaticASGI, which reads
the file on a new thread each time, and 3.7 ms through Django. ServeStaticASGI also lacks Django's
security headers, and sends the whole file again for an ETag that a proxy's gzip has weakened.
"""

from dataclasses import dataclass, field
from typing import Any

from django.conf import settings

from blackjack_site.hosting.proxies import Application, Scope


@dataclass
class StoredReply:
    """What the site answered when a file was first asked for."""

    status: int = 0
    headers: dict[bytes, bytes] = field(default_factory=dict)
    body: bytes = b""


class StaticCache:
    """Repeats the site's own reply to a plain GET of a static file."""

    def __init__(self, application: Application) -> None:
        """Wrap the site."""
        self.application = application
        self.replies: dict[tuple[str, str], StoredReply] = {}

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        """Answer from memory if the file is there. Otherwise ask the site."""
        is_static = scope.get("method") == "GET" and scope["path"].startswith(settings.STATIC_URL)
        if not is_static or b"range" in (asked := dict(scope["headers"])) or settings.DEBUG:
            await self.application(scope, receive, send)
        elif reply := self.replies.get((scope["scheme"], scope["path"])):
            # A proxy's gzip marks the tag as weak.
            is_held = asked.get(b"if-none-match", b"").removeprefix(b"W/") == reply.headers[b"etag"]
            status, headers = 304 if is_held else 200, list(reply.headers.items())
            await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": b"" if is_held else reply.body})
        else:
            await self._store(scope, receive, send)

    async def _store(self, scope: Scope, receive: Any, send: Any) -> None:
        """Ask the site, and keep its reply if that is a whole file."""
        reply = StoredReply()

        async def note(message: dict[str, Any]) -> None:
            """Keep a part of the reply, and pass it on."""
            if message["type"] == "http.response.start":
                reply.status = message["status"]
                reply.headers = {name.lower(): value for name, value in message["headers"]}
            else:
                reply.body += message.get("body", b"")
                if reply.status == 200 and not message.get("more_body"):
                    self.replies[scope["scheme"], scope["path"]] = reply
            await send(message)

        await self.application(scope, receive, note)
