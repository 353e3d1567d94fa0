"""Keeping ALLOWED_HOSTS up with the machine's addresses, which change while the server runs."""

from typing import Any

from django.conf import settings
from django.http.request import split_domain_port

from blackjack_site.hosting.proxies import Application, Scope
from tables.live.logins import header
from tables.services.addresses import in_url, own_names, parse_address


def allowing_own_hosts(application: Application) -> Application:
    """An application whose pages and sockets answer to whatever the machine is called by now."""

    async def admit(scope: Scope, receive: Any, send: Any) -> None:
        """Pass one connection on."""
        host, _ = split_domain_port(header(scope, b"host"))
        if host not in settings.ALLOWED_HOSTS and _is_own(host, scope):
            settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]
        await application(scope, receive, send)

    return admit


def _is_own(host: str, scope: Scope) -> bool:
    """Whether a host is this machine. DNS is never asked, since any domain can point here."""
    reached = in_url(str(parse_address(scope["server"][0])))
    return host == reached or host in own_names(settings.LISTEN_HOST)
