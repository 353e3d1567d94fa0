"""Whole, numbered pictures of a table. docs/protocol.md describes their fields."""

from functools import partial
from typing import Any, NamedTuple

from tables.coach.computer import computer_name
from tables.engine.notices import Notice
from tables.engine.view import RoundView
from tables.felt.facts import Place
from tables.felt.frames import felt_part
from tables.felt.parts import encoded
from tables.play.frames.private import seat_part, watcher_part
from tables.play.live_table import LiveTable, Sitter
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
        private = {
            str(sitter.seat.player_id): to_json(seat_part(live, view, sitter))
            for sitter in live.sitters
        }
        for sitter in live.gone:
            private[str(sitter.seat.player_id)] = to_json(watcher_part(live, sitter))
        public = to_json(_public_part(live, view))
        return Picture(live.table.version, public, private, to_json(watcher_part(live)))

    def frame_for(self, player_id: int) -> str:
        """The message that one person gets."""
        return f'{self.public[:-1]},"you":{self.private.get(str(player_id), self.watcher)}}}'


def _public_part(live: LiveTable, view: RoundView | None) -> dict[str, Any]:
    """What everyone at the table is sent."""
    table, shoe = live.table, live.shoe
    deadline = table.deadline if table.clock in (Clock.BETTING, Clock.DECISION) else None
    return felt_part(table.rules, view, _places(live, view), part=encoded) | {
        "version": table.version,
        "round": table.round_id,
        "closed": table.closed_at is not None,
        "players": [sitter.name for sitter in live.sitters],
        "notice": table.notice and Notice(table.notice).text(shoe.decks, table.notice_cards),
        "notice_code": table.notice,
        "hints": table.allows_hints,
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


def _places(live: LiveTable, view: RoundView | None) -> list[Place]:
    """Every seat with a player, or with the cards of one who has just gone."""
    rules, record = live.table.rules, live.record
    dealt = {seat.seat: seat for seat in view.seats} if view else {}
    played_by_computer = record.computers if record else ()
    place = partial(Place, currency=rules.currency, doubles_face_down=rules.double_face_down)
    gone = {sitter.seat.number: sitter.name for sitter in live.gone if live.was_dealt_in(sitter)}
    taken = {sitter.seat.number for sitter in live.sitters}
    places = {
        number: place(number, gone.get(number, "Empty seat"), view=dealt[number])
        for number in dealt.keys() - taken
    }
    awaited = [sitter.seat.number for sitter in live.awaited()]
    for sitter in live.sitters:
        seat = sitter.seat
        # A new bet sweeps the last round's cards from its seat.
        shown = dealt.get(seat.number) if live.was_dealt_in(sitter) and not seat.bet else None
        places[seat.number] = place(
            seat.number,
            sitter.name,
            view=shown,
            bet=seat.bet,
            note=_note(live, sitter),
            is_awaited=seat.number in awaited,
            is_guest=sitter.is_guest,
        )
    for number in _computers_shown(live):
        shown = dealt.get(number) if number in played_by_computer else None
        places[number] = place(number, computer_name(number), view=shown, is_computer=True)
    return [places[number] for number in sorted(places)]


def _computers_shown(live: LiveTable) -> set[int]:
    """The computer players' seats. One that has to go stays until its hand is seen to end."""
    record = live.record
    if record and (live.in_play or record.ended_at == live.now):
        return {*record.computers, *live.table.computers}
    return set(live.table.computers)


def _note(live: LiveTable, sitter: Sitter) -> str:
    """The word beside a player's name."""
    if sitter.seat.departure:
        return "leaving"
    if sitter.seat.sits_out:
        return "sits out"
    return "host" if len(live.sitters) > 1 and sitter.seat.player_id == live.table.host_id else ""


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
