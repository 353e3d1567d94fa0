"""Handing a guest's entry back to someone who has lost the browser that they joined from."""

from contextlib import suppress
from datetime import timedelta

from django.core import signing

from tables.accounts.models import Player
from tables.engine.errors import Cause, RefusalError
from tables.tournaments.models import Entry
from tables.tournaments.services.change import changing
from tables.tournaments.services.organising import set_removed

TOKEN_LIFE = timedelta(days=3)
USED_UP = "This link has been used or has expired. Ask the organiser for a new one."


def token_for(entry: Entry) -> str:
    """What lets its holder take an entry. It stops working once the entry has changed hands."""
    return _signer(entry).sign("")


def check(entry: Entry, token: str) -> None:
    """Raise `RefusalError` unless a token is good for an entry, loaded through `named`."""
    with suppress(signing.BadSignature):
        _signer(entry).unsign(token, max_age=TOKEN_LIFE)
        if entry.began_as_guest:
            return
    raise RefusalError(USED_UP, Cause.STALE)


def claim(*, code: str, entry_id: int, token: str, player: Player) -> None:
    """Give an entry to a token's holder. A guest who had joined anew has that entry removed."""
    with changing(code) as change:
        tournament = change.tournament
        entry = tournament.entries.named().filter(pk=entry_id).first()
        if entry is None:
            raise RefusalError(USED_UP, Cause.STALE)
        if entry.player_id == player.pk:
            return
        check(entry, token)
        change.need_running()
        if tournament.is_organised_by(player.pk):
            raise RefusalError(
                f"This link is for {entry.name} to open, on their own device.", Cause.NOT_ALLOWED
            )
        newer = tournament.entries.filter(player=player).first()
        if newer and not player.is_guest:
            raise RefusalError(
                "This account has an attempt of its own here, and that one stands.",
                Cause.NOT_ALLOWED,
            )
        if newer:
            # It keeps a name, so that the organiser can let it back in and hand it back too.
            newer.typed_name = newer.typed_name or player.username
            newer.save(update_fields=["typed_name"])
            change.hand_over(newer, None)
        change.hand_over(entry, player)
        if newer:
            set_removed(change, newer, removed=True)


def _signer(entry: Entry) -> signing.TimestampSigner:
    """The signer for one entry while one player holds it."""
    return signing.TimestampSigner(salt=f"hand-back:{entry.pk}:{entry.hand_overs}", sep=".")
