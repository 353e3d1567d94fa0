"""Table chat."""

import unicodedata
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tables.accounts.models import Player
from tables.engine.errors import Cause, RefusalError
from tables.play.access import is_barred, why_kept_away
from tables.play.chat.models import LINE_LENGTH, ChatLine
from tables.play.models.tables import Table, TableKind
from tables.play.pupils import Allowed
from tables.play.rooms import table_room
from tables.realtime.hub import announce

LINES_KEPT = 50
BURST_LINES = 5
BURST = timedelta(seconds=10)
# These would let one line reverse the text around it.
_DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def tidy_line(text: str) -> str:
    """Someone's words as one line, with no control codes."""
    return " ".join("".join(map(_visible, text)).split())


def why_silenced(table: Table, *, is_guest: bool, allowed: Allowed) -> str:
    """Why someone may not chat at a table of this kind, or nothing if they may."""
    if not allowed.chat:
        return allowed.no_chat
    is_silenced = is_guest and table.kind == TableKind.PUBLIC
    return "Guests can't chat at public tables. Sign up to chat." if is_silenced else ""


@transaction.atomic
def say(*, code: str, player_id: int, text: str) -> None:
    """Add a line, and drop the oldest beyond those that are kept."""
    line = tidy_line(text)
    if not line:
        raise RefusalError("Type something to say.", Cause.INVALID)
    if len(line) > LINE_LENGTH:
        raise RefusalError(
            f"A chat line holds {LINE_LENGTH} characters, and that is {len(line)}.", Cause.TOO_LONG
        )
    table = Table.objects.select_for_update(no_key=True).get(code=code)
    if table.closed_at:
        raise RefusalError("This table is closed.", Cause.CLOSED)
    player = Player.objects.select_related("managed_by").get(pk=player_id)
    if why := why_kept_away(table, player):
        raise RefusalError(why, Cause.NOT_ALLOWED)
    if why := why_silenced(table, is_guest=player.is_guest, allowed=Allowed.of(player)):
        raise RefusalError(why, Cause.ACCOUNT_NEEDED if player.may_chat else Cause.NOT_ALLOWED)
    if is_barred(table, player_id):
        raise RefusalError(
            "The host removed you from this table, so you can't chat here.", Cause.REMOVED
        )
    recent = ChatLine.objects.filter(player_id=player_id, said_at__gt=timezone.now() - BURST)
    if recent.count() >= BURST_LINES:
        raise RefusalError(
            f"You are chatting too fast: at most {BURST_LINES} lines in {BURST.seconds} seconds.",
            Cause.RATE_LIMITED,
        )
    table.chat_lines.create(player_id=player_id, text=line)
    surplus = table.chat_lines.order_by("-pk").values_list("pk", flat=True)[LINES_KEPT:]
    table.chat_lines.filter(pk__in=list(surplus)).delete()
    publish(code)


@transaction.atomic
def remove_line(line: ChatLine) -> None:
    """Take a line away from everyone who can see it."""
    publish(line.table.code)
    line.delete()


def redraw_lines(player: Player) -> None:
    """Have the chat read again wherever a player spoke, once they are renamed or deleted."""
    lines = player.chat_lines.filter(table__closed_at=None)
    for code in set(lines.values_list("table__code", flat=True)):
        # Taking a table's lock while holding the player's could deadlock with a line being said.
        transaction.on_commit(partial(publish, code), robust=True)


def publish(code: str) -> None:
    """Raise the chat's version and announce it. The table's own version stays as it is."""
    Table.objects.filter(code=code).update(chat_version=F("chat_version") + 1)
    announce(table_room(code), "chat")


def _visible(character: str) -> str:
    """A character, or a space in place of a control code."""
    hidden = unicodedata.category(character) in ("Cc", "Cs") or character in _DIRECTION_MARKS
    return " " if hidden else character
