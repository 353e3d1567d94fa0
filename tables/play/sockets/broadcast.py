"""Committed changes become messages to rooms here, in whichever process made them."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from tables.accounts.models import Player
from tables.play.coach.notes import notes_for
from tables.play.frames.picture import Picture
from tables.play.live_table import LiveTable
from tables.play.signals import chat_changed, sittings_changed, table_changed
from tables.realtime.hub import EVERYONE, hub
from tables.realtime.table_thread import supersede


def table_room(code: str) -> str:
    """The room of everyone at a table."""
    return f"table.{code}"


@receiver(table_changed)
def send_table(live: LiveTable, **signal: Any) -> None:
    """Send everyone at a table its new picture."""
    room = table_room(live.table.code)

    def send() -> None:
        """Draw the picture, and publish it."""
        hub.publish(room, {"type": "picture", "picture": Picture.of(live)})

    # Bets that were committed together need only one frame.
    if hub.may_reach(room):
        supersede(room, send, may_wait=bool(live.bettors) and not live.sittings)


@receiver(sittings_changed)
def send_notes(live: LiveTable, **signal: Any) -> None:
    """Send each player whose sitting has changed their own note."""
    room = table_room(live.table.code)
    if hub.may_reach(room):
        hub.publish(room, {"type": "notes", "notes": notes_for(live, live.sittings)})


@receiver(chat_changed)
def send_chat(code: str, **signal: Any) -> None:
    """Have a table's chat read again."""
    hub.publish(table_room(code), {"type": "chat"})


@receiver([post_save, post_delete], sender=Player)
@receiver(post_delete, sender=Session)
def recheck_logins(instance: Player | Session, **signal: Any) -> None:
    """Have a player's sockets checked after any change that could end a login.

    Listening to the rows covers every route there: the site, the admin and the command line.
    """
    is_player = isinstance(instance, Player)
    player = instance.pk if is_player else instance.get_decoded().get("_auth_user_id")  # type: ignore[union-attr]
    if player:
        message = {"type": "logins", "player": int(player)}
        transaction.on_commit(lambda: hub.publish(EVERYONE, message), robust=True)
