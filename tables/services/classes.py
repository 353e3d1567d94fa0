"""Making a whole class's accounts at once, each with a first password."""

import secrets
from dataclasses import dataclass

from django.db import transaction
from django.utils.crypto import salted_hmac

from tables.engine.errors import Cause, RefusalError
from tables.models import Player
from tables.services import accounts

MOST_PUPILS = 100
# Easy to read from paper and to type on a phone, and with no vowel to spell a rude word.
# Twelve of them hold 48 bits.
_LETTERS = "bcdfghkmnprstwxz"


@dataclass(frozen=True)
class Roll:
    """A new class. Its passwords follow from the seed and the secret key, so none is stored."""

    seed: str
    player_ids: list[int]

    def password(self, place: int) -> str:
        """The first password of the pupil at a place in the roll, such as kmtd-rwpb-xhsn."""
        digest = salted_hmac(__name__, f"{self.seed}:{place}", algorithm="sha256").digest()
        letters = "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest)
        return "-".join(letters[at : at + 4] for at in range(0, 12, 4))

    def slips(self) -> list[tuple[Player, str]]:
        """Each pupil with their first password, unless it may have been changed since."""
        found = Player.objects.in_bulk(self.player_ids)
        return [
            (found[pk], "" if found[pk].login_epoch else self.password(place))
            for place, pk in enumerate(self.player_ids)
            if pk in found
        ]


def create_class(names: list[str], *, time_zone: str) -> Roll:
    """Make every account, each private, or none. All the hashing comes before the transaction."""
    roll = Roll(secrets.token_urlsafe(16), [])
    pupils = [Player(username=name, time_zone=time_zone, is_private=True) for name in names]
    for place, pupil in enumerate(pupils):
        pupil.set_password(roll.password(place))
    with transaction.atomic():
        for pupil in pupils:
            try:
                accounts.store(pupil)
            except RefusalError:
                raise RefusalError(
                    f"Somebody has just taken the name {pupil}, so no account was made.",
                    Cause.NAME_TAKEN,
                ) from None
    return Roll(roll.seed, [pupil.pk for pupil in pupils])
