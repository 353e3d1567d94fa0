"""Who a socket's player is. A page asks, since another tab may have changed it."""

from tables.accounts import guest_names
from tables.accounts.models import Player
from tables.engine.errors import Cause, RefusalError
from tables.play.access import FORMER_MEMBER, names_at
from tables.play.bookkeeping.notes import read_tallies
from tables.play.models.tables import Table
from tables.play.queries import names_beside
from tables.realtime.hub import Message
from tables.realtime.messages import Command


def describe_sender(command: Command) -> Message:
    """The sender's name and standing, with the counts of their hands if they are seated."""
    player = Player.objects.only("username", "is_guest").get(pk=command.player_id)
    table = Table.objects.only("kind", "club").get(code=command.code)
    return {
        "type": "me",
        "id": player.pk,
        "username": player.username,
        "name": names_at(table, {player.pk: player.username}).get(player.pk, FORMER_MEMBER),
        "guest": player.is_guest,
        "bot": command.is_bot,
        "typed_name": guest_names.typed_name(player),
        "tally": read_tallies(table.pk, [player.pk]).get(player.pk),
    }


def rename_sender(command: Command) -> Message:
    """Give a guest the name that they typed."""
    if Table.objects.only("kind").get(code=command.code).is_for_club:
        raise RefusalError(
            "Here you go by your club name, which a leader can change.", Cause.NOT_ALLOWED
        )
    beside = names_beside(command.code, command.player_id)
    name = guest_names.checked(command.text("name"), beside=beside)
    guest_names.rename(command.player_id, name)
    return describe_sender(command)
