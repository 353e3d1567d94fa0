"""Letting a player in, or putting them in the line. Each process counts its own players."""

from collections.abc import Callable, Collection, Mapping
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from tables.common.models import Allowance
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move
from tables.play.admission.capacity import CAPACITY
from tables.play.admission.places import IDLE_SECONDS, PLACES
from tables.play.models.tables import STAKED, Seat
from tables.realtime.hub import hub
from tables.realtime.messages import Command, Reply

SITE_FULL = "The site is full just now. You are in line for the next free place."
PEOPLE_FIRST = "The site is full, and people are waiting. Try again in a minute."
_LATELY = timedelta(seconds=IDLE_SECONDS)
_NEED_PLACE = {"bet", "sit"}
_PLAY = {*_NEED_PLACE, *Move}


def require_place(player_id: int) -> None:
    """See that a player has a place. Otherwise put them in the line, and raise `RefusalError`."""
    if player_id in PLACES.held:
        return
    if PLACES.take(player_id, CAPACITY.places):
        vouch_for([player_id])
    elif _is_playing(player_id):
        PLACES.hold(player_id)
    else:
        PLACES.join_line(player_id)
        raise RefusalError(SITE_FULL, Cause.SITE_FULL)


def dispatch_admitted(
    command: Command, handlers: Mapping[str, Callable[[Command], Reply]]
) -> Reply:
    """Carry out a table's command. A bet or a seat needs a place, and a move keeps one."""
    if command.is_bot:
        return _dispatch_for_bot(command, handlers)
    if command.name in _NEED_PLACE:
        require_place(command.player_id)
    reply = command.dispatch(handlers)
    # A move that has a reply was held back for the coach, and may come through again.
    if command.name in _PLAY and reply is None:
        PLACES.hold(command.player_id)
        CAPACITY.moves += 1
    elif command.name == "leave":
        PLACES.release(command.player_id)
    return reply


def _dispatch_for_bot(
    command: Command, handlers: Mapping[str, Callable[[Command], Reply]]
) -> Reply:
    """A bot's commands give way, so it needs no place. It starts no round while people wait."""
    if command.name in _NEED_PLACE and PLACES.line:
        raise RefusalError(PEOPLE_FIRST, Cause.SITE_FULL)
    reply = command.dispatch(handlers)
    # Its moves cost time like any others, and would otherwise make those of people look dearer.
    CAPACITY.moves += command.name in _PLAY and reply is None
    return reply


def vouch_for(player_ids: Collection[int]) -> None:
    """Have other processes honour these new places, since a player's next request may go to any."""
    if hub.is_shared:
        passes = [Allowance(key=_key(pk), renews_at=timezone.now() + _LATELY) for pk in player_ids]
        Allowance.objects.bulk_create(
            passes, update_conflicts=True, update_fields=["renews_at"], unique_fields=["key"]
        )


def _is_playing(player_id: int) -> bool:
    """Whether a player is in a round, has just ended one, or was just let in by another process.

    The database remembers this when a server restarts, or a socket reconnects to another.
    """
    now = timezone.now()
    seats = Seat.objects.filter(STAKED | Q(round__ended_at__gt=now - _LATELY), player=player_id)
    passes = Allowance.objects.filter(key=_key(player_id), renews_at__gt=now)
    return seats.exists() or (hub.is_shared and passes.exists())


def _key(player_id: int) -> str:
    """The key of the row that says that a player was let in."""
    return f"place.{player_id}"
