"""The names under which a server can be reached, for a site with no public address."""

import socket
from ipaddress import ip_address

import psutil

EVERYWHERE = {"0.0.0.0": socket.AF_INET, "::": socket.AF_INET6}


def in_url(host: str) -> str:
    """A host as a URL writes it."""
    return f"[{host}]" if ":" in host else host.lower()


def network_addresses(host: str) -> list[str]:
    """What other machines can type to reach a server that listens on every address."""
    found = [
        ip_address(address.address)
        for interface in psutil.net_if_addrs().values()
        for address in interface
        if address.family == EVERYWHERE.get(host)
    ]
    return [in_url(str(one)) for one in found if not one.is_loopback and not one.is_link_local]


def own_names(host: str) -> list[str]:
    """The host names that mean this very machine, for a server that listens on `host`."""
    if host not in EVERYWHERE:
        return [in_url(host)]
    name = socket.gethostname().lower()
    return [in_url(host), *network_addresses(host), name, f"{name.partition('.')[0]}.local"]
