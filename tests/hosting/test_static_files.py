"""Scripts and styles from real servers: which may be kept for good, and which must be asked for."""

import re
import socket
import sys
from urllib.parse import urljoin

import pytest

from tests.hosting.sites import fetch
from tests.server import ROOT, is_listening, wait_until

FOR_GOOD = "public, max-age=31536000, immutable"
STYLE = "tables/css/site.css"
COMMANDS = {
    "serve": "manage.py serve --port {}",
    "daphne": "-m daphne -v0 -p {} blackjack_site.asgi:application",
    "runserver": "manage.py runserver --noreload {}",
}


def started(server, command):
    server.command = lambda: [sys.executable, *COMMANDS[command].format(server.port).split()]
    server.launch()
    wait_until(lambda: server.process.poll() is not None or is_listening(server.port), 90)
    return server


def style_address(server):
    return re.search(rf'"(/static/[^"]*{STYLE})"', fetch(server, "/rules/").text)[1]


@pytest.fixture
def editable(site, tmp_path):
    """A file that the site serves in place of one of its scripts."""
    script = tmp_path / "static/tables/js/page.js"
    script.parent.mkdir(parents=True)
    script.write_text("first")
    (tmp_path / "editable.py").write_text(
        f"from tests.server_settings import *\nSTATICFILES_DIRS = [{str(tmp_path / 'static')!r}]"
    )
    site.prepare().env |= {"DJANGO_SETTINGS_MODULE": "editable", "PYTHONPATH": str(tmp_path)}
    return script


@pytest.mark.parametrize("command", ["serve", "daphne"])
def test_a_file_is_kept_for_good_under_its_digest_and_asked_for_again_without(site, command):
    server = started(site.prepare().server(), command)
    path, text = style_address(server), (ROOT / "tables/static" / STYLE).read_text()
    for address, keeping in ((path, FOR_GOOD), (f"/static/{STYLE}", "no-cache")):
        style = fetch(server, f"{address}?any=query")
        assert (style.text, style.headers["Cache-Control"]) == (text, keeping)
        assert style.headers["Content-Type"] == "text/css; charset=utf-8"
        assert style.headers["X-Content-Type-Options"] == "nosniff"
        held = fetch(server, address, If_None_Match=f'"older", {style.headers["ETag"]}')
        assert (held.status, held.headers["Cache-Control"]) == (304, keeping)
        assert fetch(server, address, If_None_Match='"older"').text == text

    for taken, sent in (("br, gzip", "gzip"), ("gzip;q=0.5", "gzip"), ("gzip;q=0, br", None)):
        style = fetch(server, path, Accept_Encoding=taken)
        assert (style.text, style.headers["Content-Encoding"]) == (text, sent)
        assert style.headers["Vary"] == "Accept-Encoding"

    icon = fetch(server, urljoin(path, "../../admin/img/icon-yes.svg"))
    assert (icon.headers["Content-Type"], icon.headers["Cache-Control"]) == (
        "image/svg+xml",
        FOR_GOOD,
    )
    for wrong in (f"{path}x", f"{path}/../../../../models.py", "/static/tables/", "/static/%FF"):
        missing = fetch(server, wrong)
        assert missing.status == 404
        assert "no-store" in missing.headers["Cache-Control"]
    assert fetch(server, path, method="POST").status == 404


def test_one_connection_carries_files_and_pages_in_the_order_asked(site):
    server = site.prepare().server().start()
    path, body = style_address(server), (ROOT / "tables/static" / STYLE).read_bytes()
    asked = [f"HEAD {path}", f"GET {path}", "GET /none/", f"GET {path}"]
    lines = "\r\n".join(f"{line} HTTP/1.1\r\nHost: localhost\r\n" for line in asked)
    with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
        connection.sendall(f"{lines}Connection: close\r\n\r\n".encode())
        replies = connection.makefile("rb").read()
    assert re.findall(rb"HTTP/1.1 (\d+)", replies) == [b"200", b"200", b"404", b"200"]
    assert replies.count(f"Content-Length: {len(body)}\r\n".encode()) == 3
    assert replies.count(body) == 2


def test_no_address_is_kept_for_good_with_the_content_of_another_release(site, editable):
    def script_address(server):
        return urljoin(style_address(server), "../js/page.js")

    def served(server, address):
        script = fetch(server, address)
        return script.text, script.headers["Cache-Control"]

    with site.server() as same:
        old_address = script_address(same)
    with site.server() as old:
        editable.write_text("second")
        assert script_address(old) == old_address
        assert served(old, old_address) == ("first", FOR_GOOD)
        other_folder = site.folder.with_name("other")
        with site.server(BLACKJACK_DATA_DIR=str(other_folder)) as new:
            new_address = script_address(new)
            assert served(new, new_address) == ("second", FOR_GOOD)
            assert served(new, old_address) == ("second", "no-cache")
            assert served(old, new_address) == ("first", "no-cache")
            tag = fetch(old, new_address).headers["ETag"]
            assert fetch(new, new_address, If_None_Match=tag).text == "second"


def test_a_developer_gets_each_edit_without_a_restart(site, editable):
    server = started(site.server(), "runserver")
    address = urljoin(style_address(server), "../js/page.js")
    script = fetch(server, address)
    assert (script.text, script.headers["Cache-Control"]) == ("first", "no-cache")
    editable.write_text("second")
    assert fetch(server, address, If_None_Match=script.headers["ETag"]).text == "second"


def test_no_source_names_a_static_file_without_its_digest():
    sources = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("tables/static/**/*.*")]
    assert len(sources) > 100
    assert [path for path in sources if b"/static/" in path.read_bytes()] == []
