"""The site against real mail servers, PgBouncer, and PostgreSQL at each kind of address."""

import ssl
from contextlib import closing
from smtplib import SMTPDataError
from unittest.mock import patch
from urllib.parse import quote

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.management import CommandError, call_command

from tests.helpers.sockets import Socket
from tests.hosting.sites import CLEAN
from tests.programs import PgBouncer, certificate_in
from tests.server import free_port

LOCK_TIMEOUT = "from django.db import connection as c; print(c.cursor().execute('SHOW lock_timeout').fetchone()[0])"  # noqa: E501


class Mailbox:
    def __init__(self):
        self.letters = []

    def log_in(self, server, session, envelope, mechanism, login):
        is_known = (login.login, login.password) == (b"me@club.example", b"p/ss")
        return AuthResult(success=is_known, handled=False)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        cipher = server.transport.get_extra_info("cipher")
        self.letters.append((envelope.rcpt_tos, bool(session.authenticated), bool(cipher)))
        return "250 OK"


@pytest.mark.filterwarnings("ignore::DeprecationWarning:aiosmtpd")
@pytest.mark.parametrize("scheme", ["smtps", "smtp+ssl", "smtp+tls"])
def test_mail_goes_over_tls_with_a_login(site, tmp_path, scheme):
    certificate, key = certificate_in(tmp_path)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    mailbox, port = Mailbox(), free_port()
    how = {"tls_context" if scheme == "smtp+tls" else "ssl_context": tls}
    server = Controller(
        mailbox, "127.0.0.1", port, authenticator=mailbox.log_in, auth_require_tls=False, **how
    )
    server.start()
    try:
        url = f"{scheme}://me%40club.example:p%2Fss@127.0.0.1:{port}"
        site.do("sendtestemail", "ann@club.example", EMAIL_URL=url, SSL_CERT_FILE=str(certificate))
    finally:
        server.stop()
    assert mailbox.letters == [(["ann@club.example"], True, True)]


def test_a_test_mail_that_goes_nowhere_says_why(settings):
    with pytest.raises(CommandError, match="EMAIL_URL is not set"):
        call_command("sendtestemail", "ann@club.example")
    settings.MAIL_CONFIGURED = True
    with (
        patch("django.core.mail.EmailMessage.send", side_effect=SMTPDataError(554, "No relay")),
        pytest.raises(CommandError, match=r"No relay.*Check EMAIL_URL"),
    ):
        call_command("sendtestemail", "ann@club.example")


def test_postgresql_is_found_among_several_hosts_and_by_its_socket(site, postgres):
    name, port = postgres.new_database().rpartition("/")[2], postgres.port
    folder = quote(str(postgres.folder), safe="")
    for url, timeout in {
        f"postgres://blackjack@127.0.0.1:{free_port()},127.0.0.1:{port}/{name}": "5s",
        f"postgresql://blackjack@{folder}:{port}/{name}": "5s",
        f"postgres:///{name}?host={folder}&port={port}&user=blackjack"
        "&options=-c%20lock_timeout%3D9s": "9s",
    }.items():
        assert (
            site.do("shell", "--no-imports", "-c", LOCK_TIMEOUT, DATABASE_URL=url).strip()
            == timeout
        )


def test_a_round_is_played_through_pgbouncer_in_session_mode(site, postgres):
    with PgBouncer(postgres.new_database()) as bouncer:
        site.env["DATABASE_URL"] = bouncer.url
        site.pattern = None
        [guest] = site.seat(("strip", 1))
        server = site.server().start()
        with closing(Socket(server, guest.code, session=guest.session)) as table:
            assert table.play("bet").you["in_round"]
        assert "REDIS_URL" in site.refusal("serve", "--port", 0), "the claim holds through it"
        assert site.do("shell", "--no-imports", "-c", LOCK_TIMEOUT).strip() == "5s"
        assert CLEAN in site.do("audit")
        server.stop()
