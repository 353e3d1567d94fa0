"""Links that are meant for other people and devices, and this machine's addresses for them."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.http import HttpRequest
from django.utils.encoding import iri_to_uri

Address = IPv4Address | IPv6Address
EVERYWHERE = ("0.0.0.0", "::")
# Interfaces that lead only to this machine's own containers and virtual machines.
HOST_ONLY = ("cni", "docker", "lxcbr", "lxdbr", "podman", "vboxnet", "virbr", "vmnet")
# VPNs and bridges, which a phone in the room can seldom reach.
UNLIKELY = ("br-", "bridge", "ppp", "tailscale", "tap", "tun", "utun", "veth", "wg", "zt")


def in_url(host: str) -> str:
    """A host as a URL writes it."""
    return f"[{host}]" if ":" in host else host.lower()


def parse_address(text: str) -> Address | None:
    """The IP address that a host is, if it is one."""
    try:
        address = ip_address(text.strip("[]").partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_loopback(host: str) -> bool:
    """Whether a host means whichever machine it is typed on."""
    address = parse_address(host)
    return address.is_loopback or address.is_unspecified if address else host == "localhost"


def network_addresses(host: str) -> list[str]:
    """What other devices can type to reach a server that listens on every address, best first."""
    interfaces = psutil.net_if_stats()
    ranked = sorted(
        (name.startswith(UNLIKELY), address.is_link_local, address.version, name, address)
        for name, address in _interface_addresses(host)
        if name in interfaces and interfaces[name].isup and not name.startswith(HOST_ONLY)
        # A browser can't open a link-local IPv6 address.
        if not address.is_loopback and not (address.is_link_local and address.version == 6)
    )
    return [in_url(str(address)) for *_, address in ranked]


def own_names(host: str) -> list[str]:
    """The host names that mean this very machine, for a server that listens on `host`."""
    if host not in EVERYWHERE:
        return [in_url(host)]
    name = socket.gethostname().lower()
    addresses = [in_url(str(address)) for _, address in _interface_addresses(host)]
    return [in_url(host), *addresses, name, f"{name.partition('.')[0]}.local"]


def _interface_addresses(host: str) -> list[tuple[str, Address]]:
    """Each address that listening on `host` takes in, with its interface. `::` takes IPv4 too."""
    families = {"0.0.0.0": [socket.AF_INET], "::": [socket.AF_INET, socket.AF_INET6]}.get(host, [])
    return [
        (name, address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family in families and (address := parse_address(entry.address))
    ]


def link_for_others(request: HttpRequest, path: str) -> str:
    """The full address of a page, for an invitation, a QR code, a printed slip or a mail."""
    return (_origin_for_others(request) or _origin_asked(request)) + iri_to_uri(path)


def links_are_local(request: HttpRequest) -> bool:
    """Whether the site has no address that another device could open."""
    return _origin_for_others(request) is None


def origin_for_previews(request: HttpRequest) -> str:
    """The origin in a link preview. Its reader has reached the site, so none need be looked for."""
    return _public_origin(request) or _origin_asked(request)


def _public_origin(request: HttpRequest) -> str | None:
    """The origin that the operator has configured for others, if any."""
    public = [url for url in settings.PUBLIC_ORIGINS if not is_loopback(_host_of(url))]
    # The Host header is anyone's word, so it only picks among the configured origins.
    matching = [url for url in public if urlsplit(url).netloc == request.get_host()]
    return next(iter(matching or public), None)


def _origin_for_others(request: HttpRequest) -> str | None:
    """The origin that other devices are likeliest to reach, if there is any."""
    if public := _public_origin(request):
        return public
    asked = _origin_asked(request)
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
