"""Handing a guest's entry back to someone who has lost the browser that they joined from."""

from contextlib import suppress
from datetime import timedelta

from django.core import signing

from tables.engine.errors import RefusalError
from tables.models import Player
from tables.tournaments.models import Entry
from tables.tournaments.services.change import changing

TOKEN_LIFE = timedelta(days=3)
USED_UP = "This link has been used or has expired. Ask the organiser for a new one."


def token_for(entry: Entry) -> str:
    """What lets its holder take an entry. It stops working once the entry has changed hands."""
    return _signer(entry).sign("")


def check(entry: Entry, token: str) -> None:
    """Raise `RefusalError` unless a token is good for an entry, loaded through `named`."""
    with suppress(signing.BadSignature):
        _signer(entry).unsign(token, max_age=TOKEN_LIFE)
        if entry.is_guest:
            return
    raise RefusalError(USED_UP)


def claim(*, code: str, entry_id: int, token: str, player: Player) -> None:
    """Give an entry to a token's holder. A guest who has joined anew swaps that entry for it."""
    with changing(code) as change:
        tournament = change.tournament
        entry = tournament.entries.named().filter(pk=entry_id).first()
        if entry is None:
            raise RefusalError(USED_UP)
        if entry.player_id == player.pk:
            return
        check(entry, token)
        if tournament.is_organised_by(player.pk):
            raise RefusalError(f"This link is for {entry.name} to open, on their own device.")
        former, newer = entry.player, tournament.entries.filter(player=player).first()
        if newer and not player.is_guest:
            raise RefusalError("This account has an attempt of its own here, and that one stands.")
        if newer:
            # No player may hold two entries, even for a moment.
            change.hand_over(newer, None)
        change.hand_over(entry, player)
        if newer:
            change.hand_over(newer, former)


def _signer(entry: Entry) -> signing.TimestampSigner:
    """The signer for one entry while one guest holds it."""
    return signing.TimestampSigner(salt=f"hand-back:{entry.pk}:{entry.player_id}", sep=".")
