"""This machine's network addresses, read afresh each time since a laptop's come and go."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import psutil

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
