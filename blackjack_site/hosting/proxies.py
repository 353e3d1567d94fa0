"""Who is really asking, and over which scheme, when a proxy stands in front."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

from tables.services.addresses import parse_address

Scope = dict[str, Any]
Application = Callable[[Any, Any, Any], Awaitable[None]]


def behind_proxies(application: Application) -> Application:
    """An application whose pages and sockets see the player's own address and scheme."""

    async def forward(scope: Scope, receive: Any, send: Any) -> None:
        """Pass one connection on."""
        await application(as_sent(scope), receive, send)

    return forward


def as_sent(scope: Scope) -> Scope:
    """A connection's scope as it was before the trusted proxies handled it."""
    address, port = scope["client"]
    # Daphne speaks no TLS here, so a request for an https origin came through something that does.
    secure = settings.HTTPS_ONLY and any(
        f"https://{host}".removesuffix(":443") in settings.PUBLIC_ORIGINS
        for host in _values(scope, b"host")
    )
    if _is_trusted(address) and (schemes := _values(scope, b"x-forwarded-proto")):
        secure = schemes[-1] in ("https", "wss")
    # Each proxy adds its caller on the right. All before the first stranger is the stranger's word.
    callers = _values(scope, b"x-forwarded-for")
    while callers and _is_trusted(address) and (caller := parse_address(callers.pop())):
        address = str(caller)
    scheme = ("http" if scope["type"] == "http" else "ws") + ("s" if secure else "")
    # Daphne takes the root path from a header that anyone can send.
    return {**scope, "client": [address, port], "scheme": scheme, "root_path": ""}


def _values(scope: Scope, header: bytes) -> list[str]:
    """The items of a header that may be repeated or hold a list."""
    lines = [value.decode("latin1") for name, value in scope["headers"] if name == header]
    return [item.strip().lower() for line in lines for item in line.split(",")]


def _is_trusted(text: str) -> bool:
    """Whether an address is one of the operator's proxies."""
    address = parse_address(text)
    return address is not None and any(address in proxy for proxy in settings.TRUSTED_PROXIES)
