import socket
from types import SimpleNamespace

import psutil
import pytest
from django.template.loader import render_to_string

from tables.common.links import link_for_others, links_are_local
from tables.common.templatetags import wrapping

LAPTOP = {
    "lo": ["127.0.0.1", "::1"],
    "docker0": ["172.17.0.1"],
    "eth0": ["10.0.0.9"],
    "tun0": ["10.8.0.2"],
    "wlan0": ["fe80::5%wlan0", "fd00::5", "192.168.1.5"],
}
UNPLUGGED = "eth0"
HERE, LAN, PHONE = "127.0.0.1", "192.168.1.5", "192.168.1.77"


@pytest.fixture
def interfaces(monkeypatch):
    present = dict(LAPTOP)

    def entry(address):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return SimpleNamespace(family=family, address=address)

    monkeypatch.setattr(
        psutil, "net_if_addrs", lambda: {name: map(entry, present[name]) for name in present}
    )
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != UNPLUGGED) for n in present}
    )
    return present


@pytest.fixture
def ask(rf, settings, interfaces):
    settings.ALLOWED_HOSTS = ["*"]

    def request(listening, host, client=HERE, reached=HERE):
        settings.LISTEN_HOST = listening
        ends = {"REMOTE_ADDR": client, "SERVER_NAME": reached, "SERVER_PORT": "8000"}
        return rf.get("/", headers={"Host": host}, **ends)

    return request


@pytest.mark.parametrize(
    ("visit", "expected"),
    [
        (("0.0.0.0", "127.0.0.1:8000"), f"{LAN}:8000"),
        (("0.0.0.0", "0.0.0.0:8000"), f"{LAN}:8000"),
        (("::", "[::1]:8000", "::1", "::1"), f"{LAN}:8000"),
        (("0.0.0.0", "localhost:9000"), f"{LAN}:8000"),
        (("0.0.0.0", "laptop:8000", HERE, "127.0.1.1"), f"{LAN}:8000"),
        (("laptop", "laptop:8000", LAN, LAN), f"{LAN}:8000"),
        (("0.0.0.0", "10.8.0.2:8000", "10.8.0.2", "10.8.0.2"), "10.8.0.2:8000"),
        (("0.0.0.0", "laptop.local:8000", PHONE, LAN), "laptop.local:8000"),
    ],
)
def test_a_link_has_an_address_that_others_can_open(ask, visit, expected):
    request = ask(*visit)
    assert link_for_others(request, "/players/zoë/") == f"http://{expected}/players/zo%C3%AB/"
    assert not links_are_local(request)


def test_a_public_origin_comes_before_any_address(ask, settings):
    settings.PUBLIC_ORIGINS = ["http://localhost:8000", "https://a.example", "https://b.example"]
    for host, expected in {"localhost:8000": "a", f"{LAN}:8000": "a", "b.example": "b"}.items():
        assert link_for_others(ask("0.0.0.0", host), "/") == f"https://{expected}.example/"


@pytest.mark.parametrize(
    "visit",
    [(HERE, "localhost:8000"), ("0.0.0.0", "localhost:8000", "172.17.0.1", "172.17.0.2")],
    ids=["on loopback", "in a container"],
)
def test_a_page_says_when_no_other_device_could_open_its_link(ask, visit):
    request = ask(*visit)
    assert link_for_others(request, "/daily/") == "http://localhost:8000/daily/"
    assert "only on this computer" in render_to_string("common/copy_link.html", request=request)


def test_links_follow_the_machine_from_no_network_to_a_new_one(ask, interfaces):
    request = ask("0.0.0.0", "127.0.0.1:8000")
    for name in ("tun0", "wlan0"):
        del interfaces[name]
    assert links_are_local(request)
    interfaces["wlan0"] = ["10.1.2.3"]
    assert link_for_others(request, "/") == "http://10.1.2.3:8000/"
    assert "only on this computer" not in render_to_string("common/copy_link.html", request=request)


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("192.168.1.5:8000/tournaments", "192.168.1.5:8000<wbr>/tournaments"),
        ("http://[fd00::5]/accounts/login/", "http://[fd00::5]<wbr>/accounts/login/"),
        ("<b>/<i>", "&lt;b&gt;<wbr>/&lt;i&gt;"),
    ],
)
def test_an_address_wraps_before_its_path(address, shown):
    assert wrapping(address) == shown
