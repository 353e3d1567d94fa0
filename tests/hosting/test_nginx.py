"""The example in docs/, with only its ports, host name and certificate changed."""

import http.client
import json
import re
import ssl
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from websockets.sync.client import connect

from tests.helpers.sockets import handshake
from tests.hosting.sites import PASSWORD, fetch
from tests.programs import Program, certificate_in, find_program
from tests.server import ROOT, free_port

PLAYER_ADDRESS = "127.0.0.2"
AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include blackjack.conf;
}
"""


class Nginx(Program):
    def __init__(self, upstream_port):
        self.program = find_program("nginx")
        super().__init__()
        self.url, self.tls_port = f"http://127.0.0.1:{self.port}", free_port()
        self.origin = f"https://127.0.0.1:{self.tls_port}"
        self.tls = ssl.create_default_context(cafile=certificate_in(self.folder)[0])
        example = (ROOT / "docs" / "nginx.conf").read_text()
        for old, new in {
            "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
            "listen 80;": f"listen 127.0.0.1:{self.port};",
            "listen 443 ": f"listen 127.0.0.1:{self.tls_port} ",
            "/etc/letsencrypt/live/blackjack.example.org": str(self.folder),
        }.items():
            assert old in example
            example = example.replace(old, new)
        (self.folder / "blackjack.conf").write_text(example)
        (self.folder / "nginx.conf").write_text(AROUND)

    def command(self):
        return [self.program, "-e", "stderr", "-p", self.folder, "-c", self.folder / "nginx.conf"]

    def fetch(self, path, body=None, **headers):
        connection = http.client.HTTPSConnection(
            "127.0.0.1", self.tls_port, context=self.tls, source_address=(PLAYER_ADDRESS, 0)
        )
        return fetch(connection, path, method="POST" if body else "GET", body=body, **headers)


def test_a_player_logs_in_and_bets_through_nginx_over_tls(site):
    [guest] = site.seat(("strip", 1))
    server = site.server(BLACKJACK_PROXIES="127.0.0.1")
    with Nginx(server.port) as nginx:
        server.env["BLACKJACK_URL"] = nginx.origin
        server.start()
        assert fetch(nginx, "/rules/").headers["Location"] == "https://blackjack.example.org/rules/"
        assert nginx.fetch("/healthz").status == 200
        for path in ("/static/tables/css/site.css", "/static/tables/js/table.js"):
            zipped = nginx.fetch(path, Accept_Encoding="gzip")
            assert zipped.headers["Content-Encoding"] == "gzip"
            tag = zipped.headers["ETag"]
            assert nginx.fetch(path, Accept_Encoding="gzip", If_None_Match=tag).status == 304

        forged = {"X_Forwarded_For": "198.51.100.1", "X_Forwarded_Proto": "http"}
        page = nginx.fetch("/accounts/login/", **forged)
        assert page.status == 200
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert nginx.origin.replace("https", "wss") in page.headers["Content-Security-Policy"]
        assert f"{PLAYER_ADDRESS} GET /accounts/login/ 200" in server.log

        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        answer = nginx.fetch(
            "/accounts/login/",
            urlencode({"username": guest.name, "password": PASSWORD, "csrfmiddlewaretoken": token}),
            Cookie=page.headers["Set-Cookie"].partition(";")[0],
            Origin=nginx.origin,
            Content_Type="application/x-www-form-urlencoded",
        )
        session = SimpleCookie("; ".join(answer.headers.get_all("Set-Cookie")))["sessionid"]
        assert session["secure"]

        arguments = handshake(nginx.origin, f"/ws/tables/{guest.code}/", session.value)
        with connect(**arguments, ssl=nginx.tls) as socket:
            messages = map(json.loads, iter(lambda: socket.recv(20), None))
            tables = (message for message in messages if message["type"] == "table")
            turn = next(tables)["you"]["turn"]
            socket.send(json.dumps({"type": "bet", "turn": turn, "seed": "seed"}))
            assert next(tables)["you"]["in_round"]

        server.stop()
        assert nginx.fetch("/accounts/reset/MQ/SECRET/").status == 502
        assert "SECRET" not in nginx.log
