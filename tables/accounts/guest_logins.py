"""A guest's login: kept alive by their visits, and made again from their key when it is lost."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest, HttpResponseBase

from tables.accounts import guests
from tables.accounts.models import Player, key_digest
from tables.accounts.visitors import PASSWORD_BACKEND, suspended_player

COOKIE_PREFIX = "guest_"
# Browsers keep no cookie for longer.
COOKIE_LIFE = timedelta(days=400)
_COOKIE_NAME = "guest_cookie"
_SESSION_KEY_LENGTH = 32


def guest_of(request: HttpRequest) -> Player | None:
    """The guest behind a request, if it is a guest's."""
    return request.user if isinstance(request.user, Player) and request.user.is_guest else None


def key_of(request: HttpRequest, guest: Player) -> str:
    """The key that a guest's browser holds, or else the one that it is about to be given."""
    if held := request.COOKIES.get(request.session.get(_COOKIE_NAME, "")):
        return held
    key = guests.issue_key(guest, session_key=request.session.session_key or "")
    if request.session.get(_COOKIE_NAME) != (name := _cookie_name(key_digest(key))):
        request.session[_COOKIE_NAME] = name
    return key


def drop_key(request: HttpRequest, response: HttpResponseBase, guest: Player) -> None:
    """Take a guest's key from this browser. A private link that was saved still works."""
    for digest in guest.guest_keys.values_list("digest", flat=True):
        if (name := _cookie_name(digest)) in request.COOKIES:
            response.delete_cookie(name)


def replace_key(request: HttpRequest) -> None:
    """Have this browser given a new key in place of the one that it holds."""
    request.session.pop(_COOKIE_NAME, None)


class GuestMiddleware:
    """Keeps a guest logged in, and counts their idle days from their last page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        """Wrap the rest of the site."""
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        """Note the visit, answer, and see that a guest's browser holds their key."""
        if request.user.is_anonymous:
            _log_in_by_key(request)
        before, old_cookie = guest_of(request), request.session.get(_COOKIE_NAME)
        if is_renewed := bool(before and guests.note_visit(before)):
            request.session.set_expiry(guests.LOGIN_SECONDS)
        neighbours_key = _unknown_session(request)
        response = self.get_response(request)
        if neighbours_key:
            _give_key(request, response, neighbours_key, renew=False)
        if response.status_code >= 500:
            return response
        guest = guest_of(request)
        cookie = guest and _give_key(request, response, key_of(request, guest), renew=is_renewed)
        # Someone who logs in as another player keeps the key, and is the guest again afterwards.
        if before and old_cookie and old_cookie != cookie and request.user.pk in (None, before.pk):
            response.delete_cookie(old_cookie)
            if guest is None:
                drop_key(request, response, before)
        return response


def _cookie_name(digest: str) -> str:
    """Cookies ignore the port, so each key has a name that no other site on the host will use."""
    return COOKIE_PREFIX + digest[:12]


def _give_key(request: HttpRequest, response: HttpResponseBase, key: str, *, renew: bool) -> str:
    """Set a key's cookie if it is missing or due, and return the cookie's name."""
    name = _cookie_name(key_digest(key))
    if renew or name not in request.COOKIES:
        is_secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(name, key, COOKIE_LIFE, secure=is_secure, httponly=True, samesite="Lax")
    return name


def _unknown_session(request: HttpRequest) -> str | None:
    """A session key that this site is about to replace, in a browser that holds no guest's key.

    It may be all that a guest has of another site on this host, until they visit that one again.
    """
    sent = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    is_unknown = len(sent) == _SESSION_KEY_LENGTH and request.session.session_key is None
    has_key = any(name.startswith(COOKIE_PREFIX) for name in request.COOKIES)
    return sent if is_unknown and not has_key else None


def _log_in_by_key(request: HttpRequest) -> None:
    """Give a browser that holds a guest's key, but no login, a new login as that guest."""
    # The migration that brought keys made one of each guest's session key.
    keys = [
        value
        for name, value in request.COOKIES.items()
        if name.startswith(COOKIE_PREFIX) or name == settings.SESSION_COOKIE_NAME
    ]
    found = guests.find_key(keys) if keys and not suspended_player(request) else None
    if found is None:
        return
    # `login` would also change the CSRF token, and so refuse the forms on pages that are open.
    request.session.cycle_key()
    request.session.update(
        {
            SESSION_KEY: str(found.player_id),
            BACKEND_SESSION_KEY: PASSWORD_BACKEND,
            HASH_SESSION_KEY: found.player.get_session_auth_hash(),
            _COOKIE_NAME: _cookie_name(found.digest),
        }
    )
    request.session.set_expiry(guests.LOGIN_SECONDS)
    if found.player.is_active:
        request.user = found.player
