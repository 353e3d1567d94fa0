"""What the tables hold on a person: their seats and their chat."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from tables.accounts.models import Player
from tables.accounts.personal_data import ExportSection, PersonalData, Withdrawal
from tables.play.bookkeeping.services import catch_up
from tables.play.chat import services as chat
from tables.play.chat.queries import export_lines
from tables.play.models.tables import Departure, Seat, Table
from tables.play.rooms import table_room
from tables.play.services import change, seating
from tables.realtime.hub import announce


class PlayData(PersonalData):
    """Neither comes along from a guest."""

    def export(self, player: Player) -> Iterator[ExportSection]:
        """The player's chat."""
        yield ExportSection("chat", export_lines(player))

    def redraw(self, player: Player) -> None:
        """Show their name afresh at each table where they sit, have spoken or are barred."""
        change.redraw(player.seats.values_list("table__code", flat=True))
        chat.redraw_lines(player)
        barring = Table.objects.filter(barred=player, closed_at=None)
        for code in barring.values_list("code", flat=True):
            announce(table_room(code), "barred")

    def leave(self, player: Player, why: Withdrawal) -> None:
        """Give up every seat, and put their last rounds on record."""
        seating.leave_every_table(player, Departure(why))
        catch_up(player.pk)

    def erase(self, player: Player) -> None:
        """Take their lines off the pages that show them."""
        chat.redraw_lines(player)

    def in_use(self) -> Iterator[QuerySet[Any]]:
        """A guest who left a round that is still open can't go yet, and must hold up no other."""
        yield Seat.objects.exclude(departure="")


PERSONAL_DATA = PlayData()
