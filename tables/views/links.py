"""Links that are meant for other people and devices."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.encoding import iri_to_uri

from tables.services.addresses import in_url, is_loopback, network_addresses, parse_address


def link_for_others(request: HttpRequest, path: str) -> str:
    """The full address of a page, for an invitation, a QR code, a printed slip or a mail."""
    return (_origin_for_others(request) or _origin_asked(request)) + iri_to_uri(path)


def links_are_local(request: HttpRequest) -> bool:
    """Whether the site has no address that another device could open."""
    return _origin_for_others(request) is None


def _origin_for_others(request: HttpRequest) -> str | None:
    """The origin that other devices are likeliest to reach, if there is any."""
    asked = _origin_asked(request)
    if public := [url for url in settings.PUBLIC_ORIGINS if not is_loopback(_host_of(url))]:
        # The Host header is anyone's word, so it only picks among the configured origins.
        matching = [url for url in public if urlsplit(url).netloc == request.get_host()]
        return str((matching or public)[0])
    host = _host_of(asked)
    is_shareable = not is_loopback(host)
    # A name that works on the server itself may be known only to its own hosts file.
    if not _is_from_this_machine(request) or (is_shareable and parse_address(host)):
        return asked if is_shareable else None
    return _network_origin(request)


def _network_origin(request: HttpRequest) -> str | None:
    """The server's own address on its network, if it listens there."""
    reached = str(parse_address(request.META["SERVER_NAME"]))
    hosts = network_addresses(settings.LISTEN_HOST) if is_loopback(reached) else [in_url(reached)]
    return f"http://{hosts[0]}:{request.get_port()}".removesuffix(":80") if hosts else None


def _is_from_this_machine(request: HttpRequest) -> bool:
    """Whether the browser runs on the server. Behind a container's port mapping it does not."""
    server = parse_address(request.META.get("SERVER_NAME", ""))
    client = parse_address(request.META.get("REMOTE_ADDR", ""))
    return bool(server and client and (client.is_loopback or client == server))


def _origin_asked(request: HttpRequest) -> str:
    """The origin that the browser is on."""
    return f"{request.scheme}://{request.get_host()}"


def _host_of(origin: str) -> str:
    """An origin's name or address."""
    return (urlsplit(origin).hostname or "").removesuffix(".")
