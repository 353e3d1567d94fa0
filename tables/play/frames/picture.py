"""Whole, numbered pictures of a table. docs/protocol.md describes their fields."""

from typing import Any, NamedTuple

from tables.engine.notices import Notice
from tables.engine.view import RoundView
from tables.felt.frames import felt_part
from tables.felt.parts import encoded
from tables.play.frames.people import people_part, short_names
from tables.play.frames.places import FeltPlaces
from tables.play.frames.private import seat_part, watcher_part
from tables.play.live_table import LiveTable
from tables.play.models.shoes import ShoeRecord
from tables.play.models.tables import Clock
from tables.realtime.messages import to_json


class Picture(NamedTuple):
    """A table as JSON text: a part for everyone, and one for each seated player by their id."""

    version: int
    public: str
    private: dict[str, str]
    watcher: str

    @staticmethod
    def of(live: LiveTable) -> "Picture":
        """Render a table, once for everyone at it."""
        view = live.game.view() if live.game else None
        places = FeltPlaces(live, view)
        private = {
            str(sitter.seat.player_id): to_json(seat_part(live, view, sitter, places))
            for sitter in live.sitters
        }
        for sitter in live.gone:
            is_host = sitter.seat.player_id == live.table.host_id
            private[str(sitter.seat.player_id)] = to_json(
                watcher_part(live, sitter, is_host=is_host)
            )
        if not (live.table.mode.seats_others or live.sitters or live.gone):
            private[str(live.table.host_id)] = to_json(watcher_part(live, is_host=True))
        public = to_json(_public_part(live, view, places))
        return Picture(live.table.version, public, private, to_json(watcher_part(live)))

    def frame_for(self, player_id: int) -> str:
        """The message that one person gets."""
        return f'{self.public[:-1]},"you":{self.private.get(str(player_id), self.watcher)}}}'


def _public_part(live: LiveTable, view: RoundView | None, places: FeltPlaces) -> dict[str, Any]:
    """What everyone at the table is sent."""
    table, shoe = live.table, live.shoe
    deadline = table.deadline if table.clock in (Clock.BETTING, Clock.DECISION) else None
    short = short_names(live)
    shown = [it._replace(name=short[it.name]) if it.name in short else it for it in places.all]
    return felt_part(table.rules, view, shown, part=encoded) | {
        "version": table.version,
        "round": table.round_id,
        "closed": table.closed_at is not None,
        "players": [sitter.name for sitter in live.sitters],
        "people": people_part(live, short),
        "notice": table.notice and Notice(table.notice).text(shoe.decks, table.notice_cards),
        "notice_code": table.notice,
        "hints": table.allows_hints,
        "bots": table.allows_bots,
        "clock": round((deadline - live.now).total_seconds(), 1) if deadline else None,
        "shoe": {
            "id": shoe.pk,
            "commitment": shoe.commitment,
            "decks": shoe.decks,
            "cards_left": shoe.cards_left,
        },
        "next_shoe": {"id": live.next_shoe.pk, "commitment": live.next_shoe.commitment},
        "draws": _draws(live, view),
    }


def _draws(live: LiveTable, view: RoundView | None) -> list[dict[str, int | None]]:
    """Where the round's cards lay: from card `order` on, in `shoe` from `position` on."""
    record = live.record
    if not (record and view):
        return []
    draws = [{"order": 0, "shoe": record.shoe_id, "position": record.first_card}]
    if view.reshuffles:
        later = ShoeRecord.objects.filter(first_round=record).exclude(pk=record.shoe_id or 0)
        ids = later.order_by("pk").values_list("pk", flat=True)
        pairs = zip(view.reshuffles, ids, strict=False)
        draws += [{"order": order, "shoe": shoe, "position": 0} for order, shoe in pairs]
    return draws
