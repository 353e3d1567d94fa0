"""Who is really asking, over which scheme and by what name, behind a proxy or on a network."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port

from tables.common.links import in_url, own_names, parse_address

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


def allowing_own_hosts(application: Application) -> Application:
    """An application whose pages and sockets answer to whatever the machine is called by now."""

    async def admit(scope: Scope, receive: Any, send: Any) -> None:
        """Pass one connection on."""
        host, _ = split_domain_port(",".join(_values(scope, b"host")))
        if host not in settings.ALLOWED_HOSTS and _is_own(host, scope):
            settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]
        await application(scope, receive, send)

    return admit


def _is_own(host: str, scope: Scope) -> bool:
    """Whether a host is this machine. DNS is never asked, since any domain can point here."""
    reached = in_url(str(parse_address(scope["server"][0])))
    return host == reached or host in own_names(settings.LISTEN_HOST)
