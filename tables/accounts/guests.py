"""A guest's life: admitted with no password, known by a key, and signed up.

A session is signed with the site's secret key, and its cookie is shared by every site on the host,
so it can't be all that a guest has.
"""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from itertools import count

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.accounts import personal_data
from tables.accounts import services as accounts
from tables.accounts.models import (
    NAME_TAKEN,
    GuestKey,
    Player,
    SiteSettings,
    key_digest,
)
from tables.engine.errors import Cause, RefusalError

IDLE_DAYS = 30
VISITS_NOTED_EVERY = timedelta(hours=1)
# A program that plays as a guest may keep only the session, so that outlasts them too.
LOGIN_SECONDS = int(timedelta(days=IDLE_DAYS + 7).total_seconds())
KEY_LENGTH = 32
NO_GUESTS = "This site doesn't admit guests. Log in to play."
# Signatures outlast an upgrade, so this stays the same wherever the code moves.
_SALT = "tables.services.guest_keys"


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
    personal_data.redraw(guest)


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


def issue_key(guest: Player, *, session_key: str) -> str:
    """The key for one login. It is the same each time, so a lost answer leaves no spare behind."""
    key = salted_hmac(_SALT, f"{guest.pk} {session_key}", algorithm="sha256").hexdigest()
    GuestKey.objects.get_or_create(player=guest, digest=key_digest(key[:KEY_LENGTH]))
    return key[:KEY_LENGTH]


def find_key(keys: Iterable[str]) -> GuestKey | None:
    """The newest of some keys that belongs to a guest of this site."""
    stored = GuestKey.objects.filter(digest__in=list(map(key_digest, keys)), player__is_guest=True)
    return stored.select_related("player").order_by("pk").last()


@transaction.atomic
def revoke_keys(guest: Player) -> None:
    """Stop every key and login of a guest from working."""
    guest.guest_keys.all().delete()
    accounts.end_logins(guest)
