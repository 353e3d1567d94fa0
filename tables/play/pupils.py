"""What a player is allowed at tables, read for many in one statement.

A teacher can limit a managed pupil, and so the pupil's bots. No bot has chat.
"""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models.functions import Coalesce

from tables.accounts.models import Player

NO_CHAT = "Your teacher has turned chat off."
NO_BOT_CHAT = "Bots can't chat."
NO_PUBLIC_TABLES = "Your teacher has turned public tables off. You can play at any other table."
NO_SIDE_BETS = "Your teacher has turned side bets off."

# The switches of the class that manages a player, or their owner. All are null for anyone else.
SWITCHES = ("allows_chat", "allows_public_tables", "allows_side_bets")
_OWN_OR_OWNERS = [Coalesce(f"managed_by__{it}", f"owner__managed_by__{it}") for it in SWITCHES]


class Allowed(NamedTuple):
    """A player's `may_chat`, `may_use_public_tables` and `may_side_bet`, at one moment."""

    chat: bool = True
    public_tables: bool = True
    side_bets: bool = True
    is_bot: bool = False

    @staticmethod
    def of(player: Player) -> "Allowed":
        """What a loaded player is allowed."""
        may = player.may_chat, player.may_use_public_tables, player.may_side_bet
        return Allowed(*may, player.is_bot)

    @staticmethod
    def read(owner_id: int | None, switches: list[Any]) -> "Allowed":
        """What the stored `SWITCHES` allow a person, or the bot of an owner."""
        allowed = EVERYTHING if switches[0] is None else Allowed(*map(bool, switches))
        return allowed._replace(chat=False, is_bot=True) if owner_id else allowed

    @property
    def no_chat(self) -> str:
        """Why they may neither read nor write chat, or nothing if they may."""
        return "" if self.chat else NO_BOT_CHAT if self.is_bot else NO_CHAT


EVERYTHING = Allowed()


def allowed_to(player_ids: Collection[int]) -> dict[int, Allowed]:
    """What each of some players is allowed now."""
    players = Player.objects.filter(pk__in=player_ids).exclude(managed_by=None, owner=None)
    rows = players.values_list("pk", "owner", *_OWN_OR_OWNERS)
    limited = {pk: Allowed.read(owner, switches) for pk, owner, *switches in rows}
    return dict.fromkeys(player_ids, EVERYTHING) | limited
