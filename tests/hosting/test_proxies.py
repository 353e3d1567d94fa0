from ipaddress import ip_network

import pytest

from blackjack_site.hosting.proxies import as_sent

PROXY, INNER, PLAYER, FORGED = "127.0.0.1", "192.0.2.9", "203.0.113.7", "198.51.100.1"


def seen(peer, kind="http", **headers):
    pairs = [(name.replace("_", "-").encode(), text.encode()) for name, text in headers.items()]
    scope = as_sent({"type": kind, "client": [peer, 1], "headers": pairs, "root_path": "/forged"})
    assert scope["root_path"] == ""
    return scope["client"][0], scope["scheme"]


def test_with_no_proxy_configured_the_headers_count_for_nothing():
    assert seen(PROXY, x_forwarded_for=FORGED, x_forwarded_proto="https") == (PROXY, "http")


@pytest.mark.parametrize(
    ("peer", "callers", "address"),
    [
        (PROXY, PLAYER, PLAYER),
        (PROXY, f"{FORGED}, {PLAYER}", PLAYER),
        (PROXY, f"{FORGED}, {PLAYER}, {INNER}", PLAYER),
        (PROXY, f"{INNER}, {PLAYER}", PLAYER),
        (f"::ffff:{PROXY}", "2001:DB8::1", "2001:db8::1"),
        (PROXY, f"{FORGED}, nonsense", PROXY),
        (PLAYER, FORGED, PLAYER),
    ],
)
def test_the_player_is_the_first_stranger_from_the_right(settings, peer, callers, address):
    settings.TRUSTED_PROXIES = [ip_network(PROXY), ip_network("192.0.2.0/24")]
    assert seen(peer, x_forwarded_for=callers)[0] == address


def test_only_a_trusted_proxy_sets_the_scheme(settings):
    settings.TRUSTED_PROXIES = [ip_network(PROXY)]
    assert seen(PROXY, "websocket", x_forwarded_proto="https")[1] == "wss"
    assert seen(PROXY, x_forwarded_proto="https, http")[1] == "http"
    assert seen(PLAYER, x_forwarded_proto="https")[1] == "http"


def test_an_https_site_behind_an_unnamed_proxy_does_not_redirect_for_ever(settings):
    settings.HTTPS_ONLY, settings.PUBLIC_ORIGINS = True, ["https://club.example"]
    assert seen(PROXY, host="club.example")[1] == "https"
    assert seen(PROXY, host="localhost:8000")[1] == "http"
