import asyncio

import pytest
from django.core.exceptions import DisallowedHost

from blackjack_site.hosting.proxies import allowing_own_hosts
from tables.common import links
from tables.realtime.logins import is_our_origin


@pytest.fixture
def is_answered(rf, settings):
    """Whether a socket and a page are let in under a host."""
    settings.ALLOWED_HOSTS, settings.LISTEN_HOST = ["localhost"], "0.0.0.0"

    async def nothing(*connection):
        pass

    def ask(host, reached="127.0.0.1"):
        headers = [(b"host", host.encode()), (b"origin", f"http://{host}".encode())]
        scope = {"headers": headers, "server": [reached, 8000]}
        asyncio.run(allowing_own_hosts(nothing)(scope, None, None))
        try:
            return [is_our_origin(scope), bool(rf.get("/", headers={"Host": host}).get_host())]
        except DisallowedHost:
            return [is_our_origin(scope), False]

    return ask


def test_an_address_is_answered_from_the_moment_that_the_machine_has_it(is_answered, monkeypatch):
    assert is_answered("192.0.2.7:8000") == [False, False]
    gained = [("wlan0", links.parse_address("192.0.2.7"))]
    monkeypatch.setattr(links, "_interface_addresses", lambda host: gained)
    assert is_answered("192.0.2.7:8000") == [True, True]
    assert is_answered("192.0.2.8:8000", reached="::ffff:192.0.2.8") == [True, True]


@pytest.mark.parametrize("host", ["rebound.example", "192.0.2.7.example", "192.0.2.9", "*", ""])
def test_a_name_that_merely_points_here_is_not_answered(is_answered, host):
    assert is_answered(host, reached="192.0.2.7") == [False, False]
