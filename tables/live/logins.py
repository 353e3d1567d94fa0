"""Who is behind a socket, and whether they are still logged in."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone

from tables.models import Player
from tables.models.rows import Rows


@dataclass(frozen=True, slots=True)
class Login:
    """A session, with the password hash that it was made under."""

    player_id: int
    session_key: str = field(repr=False)
    password: str = field(repr=False)

    def holds(self) -> bool:
        """Whether the stored data still bears this login out. Every command asks."""
        found = Rows().query(
            f"SELECT password FROM {Player._meta.db_table} WHERE id = %s AND is_active AND EXISTS"
            f" (SELECT 1 FROM {Session._meta.db_table} WHERE session_key = %s)",
            [self.player_id, self.session_key],
        )
        return found == [(self.password,)]


def header(scope: Mapping[str, Any], name: bytes) -> str:
    """A header of the request that opened a socket."""
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def is_our_origin(scope: Mapping[str, Any]) -> bool:
    """Whether a page of this very site opened the socket: same scheme, host and port."""
    origin, host = header(scope, b"origin"), header(scope, b"host")
    if origin in settings.PUBLIC_ORIGINS:
        return True
    listed = any(url.partition("://")[2] == host for url in settings.PUBLIC_ORIGINS)
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return allowed and not listed and origin == f"http://{host}"


def identify(cookies: str) -> Login | None:
    """The login that a Cookie header carries, if any."""
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
    user, key = get_user(request), request.session.session_key
    return Login(user.pk, key, user.password) if isinstance(user, Player) and key else None


def ended(logins: Collection[Login]) -> set[Login]:
    """Those of many logins that no longer hold, or have expired."""
    players = Player.objects.filter(pk__in={login.player_id for login in logins}, is_active=True)
    passwords = dict(players.values_list("pk", "password"))
    sessions = Session.objects.filter(pk__in={login.session_key for login in logins})
    keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    return {
        login
        for login in logins
        if login.session_key not in keys or passwords.get(login.player_id) != login.password
    }
