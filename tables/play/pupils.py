"""What a teacher allows a managed pupil at tables, read for many players in one statement."""

from collections.abc import Collection
from typing import Any, NamedTuple

from tables.accounts.models import Player

NO_CHAT = "Your teacher has turned chat off."
NO_PUBLIC_TABLES = "Your teacher has turned public tables off. You can play at any other table."
NO_SIDE_BETS = "Your teacher has turned side bets off."

# The switches of the class that manages a player. All are null for anyone else.
SWITCHES = ("allows_chat", "allows_public_tables", "allows_side_bets")


class Allowed(NamedTuple):
    """A player's `may_chat`, `may_use_public_tables` and `may_side_bet`, at one moment."""

    chat: bool = True
    public_tables: bool = True
    side_bets: bool = True

    @staticmethod
    def of(player: Player) -> "Allowed":
        """What a loaded player is allowed."""
        return Allowed(player.may_chat, player.may_use_public_tables, player.may_side_bet)

    @staticmethod
    def read(switches: list[Any]) -> "Allowed":
        """What the stored `SWITCHES` allow."""
        return EVERYTHING if switches[0] is None else Allowed(*map(bool, switches))


EVERYTHING = Allowed()


def allowed_to(player_ids: Collection[int]) -> dict[int, Allowed]:
    """What each of some players is allowed now."""
    pupils = Player.objects.filter(pk__in=player_ids, managed_by__isnull=False)
    rows = pupils.values_list("pk", *(f"managed_by__{name}" for name in SWITCHES))
    limited = {pk: Allowed.read(switches) for pk, *switches in rows}
    return dict.fromkeys(player_ids, EVERYTHING) | limited
