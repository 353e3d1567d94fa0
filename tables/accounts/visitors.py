"""Who is behind a request, and what they may read."""

from django.contrib import messages
from django.contrib.auth import SESSION_KEY, login
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.http import HttpRequest

from tables.accounts import guests
from tables.accounts.models import Player, SiteSettings
from tables.common import hourly_limits
from tables.engine.errors import Cause, RefusalError

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


def player_of(request: HttpRequest) -> Player:
    """The player behind a view that requires a login."""
    assert isinstance(request.user, Player)
    return request.user


def player_or_guest(request: HttpRequest) -> Player:
    """The player behind a POST. A visitor becomes a guest, under a generated name.

    It raises `RefusalError` if no guest can be admitted.
    """
    if isinstance(request.user, Player):
        return request.user
    if request.method != "POST":
        raise RefusalError("Log in first.", Cause.LOGGED_OUT)
    if suspended := suspended_player(request):
        raise RefusalError(suspended.suspension_notice, Cause.SUSPENDED)
    guest = guests.new_guest()
    with transaction.atomic():
        guests.admit(guest, address=network(request))
        login(request, guest, PASSWORD_BACKEND)
    request.session.set_expiry(guests.LOGIN_SECONDS)
    return guest


def suspended_player(request: HttpRequest) -> Player | None:
    """The player whose login this browser held until they were suspended."""
    if request.user.is_authenticated or SESSION_KEY not in request.session:
        return None
    return Player.objects.filter(pk=request.session[SESSION_KEY], is_active=False).first()


def network(request: HttpRequest) -> str:
    """The network address that a request's limits are counted for."""
    return hourly_limits.network_of(request.META.get("REMOTE_ADDR") or "")


def answers_for(reader: Player | AnonymousUser, player: Player) -> bool:
    """Whether a player is the reader, or one of the reader's bots."""
    return reader.is_authenticated and reader.pk in (player.pk, player.owner_id)


def may_study(reader: Player | AnonymousUser, player: Player) -> bool:
    """Whether the reader may see and export a player's history, and their page if it is private."""
    return answers_for(reader, player) or (reader.is_staff and reader.has_perm("tables.view_play"))


def may_open_any_round(reader: Player | AnonymousUser) -> bool:
    """Whether the reader may replay rounds that they had no part in, with every seat named."""
    return reader.is_staff and reader.has_perm("tables.view_roundrecord")


def may_replay(reader: Player | AnonymousUser, player: Player) -> bool:
    """Whether the reader may open the replays of a player's rounds."""
    return answers_for(reader, player) or may_open_any_round(reader)


def admitted(request: HttpRequest) -> Player | None:
    """The player behind a POST, as a new guest if need be. None means that they must log in."""
    try:
        return player_or_guest(request)
    except RefusalError as refusal:
        # The login page itself tells a suspended player, and a private site needs no excuse.
        if SiteSettings.current().admits_guests and not suspended_player(request):
            messages.error(request, str(refusal))
        return None
