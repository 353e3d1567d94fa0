"""Who is behind a socket, and whether they are still logged in."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple, Protocol

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone

from tables.accounts.bots import TOKEN_PREFIX, presented_digest
from tables.accounts.models import Player
from tables.common.features import declared
from tables.common.hourly_limits import network_of
from tables.common.rows import Rows, marks
from tables.engine.errors import Cause, RefusalError

LOGINS_A_QUERY = 1000


class Tokens(Protocol):
    """What the module `tokens` of the feature that keeps bots answers."""

    def bot_for(self, digest: str) -> Player:
        """The bot whose token has this hash, or else `RefusalError` with why it may not act."""

    def note_use(self, bot: Player) -> None:
        """Record that a bot's token was presented."""

    def in_force(self, digests: Collection[str]) -> set[str]:
        """Those of some hashes that `bot_for` would take."""


def tokens() -> Tokens:
    """The tokens of every bot."""
    [module] = declared("tokens")
    return module


class Credentials(NamedTuple):
    """The keys of unexpired sessions, and each active player's password hash and login epoch."""

    session_keys: set[str]
    accounts: dict[int, tuple[str, int]]


def read_credentials(session_keys: Collection[str], player_ids: Collection[int]) -> Credentials:
    """What is still in force among these sessions and players. Give at least one of each."""
    rows = Rows()
    found = rows.query(
        f"SELECT 0, session_key, 0 FROM {Session._meta.db_table}"
        f" WHERE expire_date > %s AND session_key IN ({marks(len(session_keys))})"
        f" UNION ALL SELECT id, password, login_epoch FROM {Player._meta.db_table}"
        f" WHERE is_active AND id IN ({marks(len(player_ids))})",
        [rows.moment(timezone.now()), *session_keys, *player_ids],
    )
    return Credentials(
        {text for player_id, text, _ in found if not player_id},
        {player_id: (text, epoch) for player_id, text, epoch in found if player_id},
    )


@dataclass(frozen=True, slots=True)
class Login:
    """A session, with the password hash and login epoch that it was made under, or a token."""

    player_id: int
    session_key: str = field(default="", repr=False)
    password: str = field(default="", repr=False)
    epoch: int = 0
    token_digest: str = field(default="", repr=False)

    @property
    def is_bot(self) -> bool:
        """Whether it is a bot's token."""
        return bool(self.token_digest)

    def holds(self) -> bool:
        """Whether the session or the token is still good. Every command asks."""
        return not ended([self])


# Stands in for a login on a socket that may be opened with none. No player has its id.
VISITOR = Login(0)


def network_of_socket(scope: Mapping[str, Any]) -> str:
    """The network address that a socket's limits are counted for."""
    return network_of(scope["client"][0] if scope.get("client") else "")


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
    if not (isinstance(user, Player) and key):
        return None
    return Login(user.pk, key, user.password, user.login_epoch)


def token_of_socket(scope: Mapping[str, Any]) -> str:
    """The hash of the token that a socket presents, if any.

    A proxy may add a bearer token of its own to a browser's requests, and that is no bot's.
    """
    authorization = header(scope, b"authorization")
    is_ours = TOKEN_PREFIX in authorization or not header(scope, b"origin")
    return presented_digest(authorization) if is_ours else ""


def identify_bot(digest: str) -> Login:
    """The login that a token gives, or else `RefusalError`."""
    bot = tokens().bot_for(digest)
    tokens().note_use(bot)
    return Login(bot.pk, token_digest=digest)


def ended(logins: Collection[Login]) -> set[Login]:
    """Those of some logins whose session or token is gone, or whose account has changed."""
    over, unchecked = set(), iter(logins)
    while batch := list(islice(unchecked, LOGINS_A_QUERY)):
        if people := [login for login in batch if not login.is_bot]:
            over |= _ended_sessions(people)
        if bots := [login for login in batch if login.is_bot]:
            good = tokens().in_force([login.token_digest for login in bots])
            over |= {login for login in bots if login.token_digest not in good}
    return over


def _ended_sessions(logins: list[Login]) -> set[Login]:
    """Those of some people's logins that have ended."""
    keys, accounts = read_credentials(
        [login.session_key for login in logins], [login.player_id for login in logins]
    )
    return {
        login
        for login in logins
        if login.session_key not in keys
        or accounts.get(login.player_id) != (login.password, login.epoch)
    }


def why_ended(login: Login) -> RefusalError:
    """What to tell a player whose login has ended."""
    if login.is_bot:
        try:
            tokens().bot_for(login.token_digest)
        except RefusalError as refusal:
            return refusal
    if suspended := Player.objects.filter(pk=login.player_id, is_active=False).first():
        return RefusalError(suspended.suspension_notice, Cause.SUSPENDED)
    return RefusalError("You have been logged out. Log in again to go on.", Cause.LOGGED_OUT)
