"""Who a socket's player is. A page asks, since another tab may have changed it."""

from tables.accounts import guest_names
from tables.accounts.models import Player
from tables.play.bookkeeping.notes import read_tallies
from tables.play.models.tables import Table
from tables.play.queries import names_beside
from tables.realtime.hub import Message
from tables.realtime.messages import Command


def describe_sender(command: Command) -> Message:
    """The sender's name and standing, with the counts of their hands if they are seated."""
    player = Player.objects.only("username", "is_guest").get(pk=command.player_id)
    table_id = Table.objects.values_list("pk", flat=True).get(code=command.code)
    return {
        "type": "me",
        "id": player.pk,
        "username": player.username,
        "guest": player.is_guest,
        "typed_name": guest_names.typed_name(player),
        "tally": read_tallies(table_id, [player.pk]).get(player.pk),
    }


def rename_sender(command: Command) -> Message:
    """Give a guest the name that they typed."""
    beside = names_beside(command.code, command.player_id)
    name = guest_names.checked(command.text("name"), beside=beside)
    guest_names.rename(command.player_id, name)
    return describe_sender(command)
