"""Guests' keys. A session is signed with the site's secret key, and its cookie is shared by every
site on the host, so it can't be all that a guest has.
"""

from collections.abc import Iterable

from django.db import transaction
from django.utils.crypto import salted_hmac

from tables.models import Player
from tables.models.guests import GuestKey, key_digest
from tables.services import accounts

KEY_LENGTH = 32


def issue(guest: Player, *, session_key: str) -> str:
    """The key for one login. It is the same each time, so a lost answer leaves no spare behind."""
    key = salted_hmac(__name__, f"{guest.pk} {session_key}", algorithm="sha256").hexdigest()
    GuestKey.objects.get_or_create(player=guest, digest=key_digest(key[:KEY_LENGTH]))
    return key[:KEY_LENGTH]


def find(keys: Iterable[str]) -> GuestKey | None:
    """The newest of some keys that belongs to a guest of this site."""
    stored = GuestKey.objects.filter(digest__in=list(map(key_digest, keys)), player__is_guest=True)
    return stored.select_related("player").order_by("pk").last()


@transaction.atomic
def revoke_all(guest: Player) -> None:
    """Stop every key and login of a guest from working."""
    guest.guest_keys.all().delete()
    accounts.end_logins(guest)
