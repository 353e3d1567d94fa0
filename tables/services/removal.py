"""The host's removing of people from a table, and letting them back."""

from tables.engine.errors import Cause, RefusalError
from tables.models import Departure, Player
from tables.models.live_table import LiveTable
from tables.models.sittings import LET_BACK
from tables.services import sittings
from tables.services.change import changing, hosting
from tables.services.chat import tidy_line
from tables.services.play import send_off

REASON_LENGTH = 200


def remove(*, code: str, player_id: int, name: str, reason: str = "") -> None:
    """Bar someone from seat and chat, once their hands are settled. A repeat does nothing."""
    reason = tidy_line(reason)
    if len(reason) > REASON_LENGTH:
        raise RefusalError(
            f"A reason holds {REASON_LENGTH} characters, and that is {len(reason)}.", Cause.TOO_LONG
        )
    with changing(code) as live:
        hosting(live, player_id, "remove a player")
        unwanted = _id_of(name)
        if unwanted == player_id:
            raise RefusalError("To give up your own seat, press Leave.", Cause.NOT_ALLOWED)
        if not live.table.barred.filter(pk=unwanted).exists():
            _bar(live, unwanted, f" The reason given: “{reason}”" if reason else "")


def let_back(*, code: str, player_id: int, name: str) -> None:
    """Let someone who was removed sit and chat again. A repeat does nothing."""
    with changing(code) as live:
        hosting(live, player_id, "let a player back")
        welcome = _id_of(name)
        if not live.table.barred.filter(pk=welcome).exists():
            return
        live.table.barred.remove(welcome)
        sitter = live.sitter(welcome)
        if sitter is None:
            sittings.end(
                live, welcome, LET_BACK, "The host has let you back. You may sit down again."
            )
        else:
            sitter.seat.news = ""
            if sitter.seat.departure == Departure.REMOVED:
                sitter.seat.departure = ""


def barred_names(*, code: str, player_id: int) -> list[str]:
    """The names of those removed from a table, which only its host may read."""
    live = LiveTable.load(code)
    hosting(live, player_id, "see who was removed")
    return list(live.table.barred.order_by("name_key").values_list("username", flat=True))


def _id_of(name: str) -> int:
    """The id of the player of this name, or 0."""
    return Player.objects.named(name).values_list("pk", flat=True).first() or 0


def _bar(live: LiveTable, player_id: int, reason: str) -> None:
    """Bar someone who is seated or has spoken, and leave them word of why."""
    sitter, text = live.sitter(player_id), f"{Departure.REMOVED.label}{reason}"
    if sitter is None and not live.table.chat_lines.filter(player_id=player_id).exists():
        raise RefusalError(
            "Nobody of that name is seated here, or has spoken here.", Cause.NO_SUCH_PLAYER
        )
    live.table.barred.add(player_id)
    if sitter is None:
        sittings.end(live, player_id, Departure.REMOVED, text)
    else:
        sitter.seat.news = text
        if not sitter.seat.departure:
            send_off(live, sitter, Departure.REMOVED)
