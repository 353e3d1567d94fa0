"""A guest's life: admitted with no password, seen on each visit, and signed up."""

import secrets
from datetime import timedelta
from itertools import count

from django.db import IntegrityError, transaction
from django.utils import timezone

from tables.engine.errors import Cause, RefusalError
from tables.models import Player
from tables.models.player import NAME_TAKEN
from tables.models.site import SiteSettings
from tables.services import accounts, seating

IDLE_DAYS = 30
VISITS_NOTED_EVERY = timedelta(hours=1)
# A program that plays as a guest may keep only the session, so that outlasts them too.
LOGIN_SECONDS = int(timedelta(days=IDLE_DAYS + 7).total_seconds())
NO_GUESTS = "This site doesn't admit guests. Log in to play."


def new_guest() -> Player:
    """An unsaved guest with a free name. It only reads, so call it before any transaction."""
    if not SiteSettings.current().admits_guests:
        raise RefusalError(NO_GUESTS, Cause.ACCOUNT_NEEDED)
    guest = Player(username=_free_name(), is_guest=True, last_login=timezone.now())
    guest.set_unusable_password()
    return guest


def admit(guest: Player, *, address: str) -> None:
    """Store a new guest, who counts against their address's limit on sign-ups."""
    try:
        accounts.store(guest, address=address)
    except RefusalError as refusal:
        if refusal.code is not Cause.NAME_TAKEN:
            raise
        # Another visitor drew the same number at the same moment.
        guest.username = _free_name()
        accounts.store(guest, address=address)


def sign_up(guest: Player, *, account: Player) -> None:
    """Give a guest the name, hashed password and zone of an unsaved account. All else stays."""
    fields = ["username", "password", "time_zone"]
    try:
        with transaction.atomic():
            stored = Player.objects.select_for_update(no_key=True).filter(pk=guest.pk).first()
            if not (stored and stored.is_guest):
                raise RefusalError("You have already signed up, in another tab.", Cause.STALE)
            for field in fields:
                setattr(stored, field, getattr(account, field))
            stored.is_guest = False
            stored.save(update_fields=[*fields, "name_key", "is_guest"])
            stored.guest_keys.all().delete()
    except IntegrityError:
        raise RefusalError(NAME_TAKEN, Cause.NAME_TAKEN) from None
    guest.refresh_from_db()
    for bankroll in guest.bankrolls.all():
        seating.show_balance(bankroll)


def note_visit(guest: Player) -> bool:
    """Record that a guest is not idle, unless that was done lately. Return whether it wrote."""
    now = timezone.now()
    if guest.last_login and now - guest.last_login < VISITS_NOTED_EVERY:
        return False
    Player.objects.filter(pk=guest.pk).update(last_login=now)
    return True


def _free_name() -> str:
    """A name such as Guest 4821. The number grows longer as the short ones fill up."""
    drawn = (f"Guest {1000 + secrets.randbelow(9000 * 2**tries)}" for tries in count())
    return next(name for name in drawn if not Player.objects.named(name).exists())
