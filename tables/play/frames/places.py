"""What a table's felt shows at each seat, and whose it is.

A seat can have two claims at once: a box that is being played, and someone who has just sat down
there. The box is shown until its hand is seen to end.
"""

from tables.coach.computer import computer_name
from tables.engine.rules import MAX_SEATS
from tables.engine.view import RoundView, SeatView
from tables.felt.facts import Place
from tables.play.live_table import LiveTable, Sitter


class FeltPlaces:
    """The places on a table's felt, from the left."""

    def __init__(self, live: LiveTable, view: RoundView | None) -> None:
        """Work out every seat."""
        self._live, self._rules = live, live.table.rules
        self._boxes: dict[int, list[int]] = {}
        self._dealt = {seat.seat: seat for seat in view.seats} if view else {}
        self._seated = {sitter.seat.number: sitter for sitter in live.sitters}
        self._players = {s.seat.number: s for s in live.sitters + live.gone if live.was_dealt_in(s)}
        self._bettors = {number: s for s in live.bettors for number in s.seat.boxes}
        self._asked = {live.box_asked(sitter) for sitter in live.awaited()}
        self._computers = live.record.computers if live.record else ()
        self._is_current = live.in_play or bool(live.record and live.record.ended_at == live.now)
        self.all = list(filter(None, map(self._place, range(MAX_SEATS))))

    def boxes_of(self, sitter: Sitter) -> list[int]:
        """The seats where a player's own name, bets or cards are shown."""
        return self._boxes.get(sitter.seat.player_id, [])

    def _place(self, number: int) -> Place | None:
        """One seat, unless it has neither a player nor cards."""
        box = self._dealt.get(number)
        if box and self._is_current:
            return self._played(box)
        if bettor := self._bettors.get(number):
            bet = bettor.seat.boxes[number]
            return self._persons(number, bettor)._replace(bet=bet.amount, sides=bet.sides)
        if sitter := self._seated.get(number):
            return self._persons(number, sitter, box if number in self._players else None)
        if number in self._live.table.computers:
            return self._computers_place(number, box if number in self._computers else None)
        return self._left_over(box) if box else None

    def _played(self, box: SeatView) -> Place:
        """A box of the round that is in play, or has only just ended."""
        if box.seat in self._computers:
            return self._computers_place(box.seat, box)
        player = self._players.get(box.owner)
        return self._persons(box.seat, player, box) if player else self._leavers(box)

    def _left_over(self, box: SeatView) -> Place | None:
        """A box of the last round at a seat that nobody has. Its player's new bet sweeps it."""
        if player := self._players.get(box.owner):
            return None if player.seat.bet else self._persons(box.seat, player, box)
        return None if box.owner in self._seated else self._leavers(box)

    def _persons(self, number: int, sitter: Sitter, box: SeatView | None = None) -> Place:
        """A person's own seat, or an extra box of theirs."""
        seat, is_own = sitter.seat, number == sitter.seat.number
        self._boxes.setdefault(seat.player_id, []).append(number)
        return self._named(number, box, sitter.name)._replace(
            note=self._note(sitter) if self._seated.get(number) is sitter else "",
            is_awaited=number in self._asked,
            is_guest=sitter.is_guest,
            held_by=None if is_own else seat.number,
            is_leaving=bool(seat.departure),
        )

    def _computers_place(self, number: int, box: SeatView | None) -> Place:
        """A computer player's seat."""
        is_leaving = number not in self._live.table.computers
        return self._named(number, box, computer_name(number))._replace(
            note="leaving" * is_leaving, is_computer=True, is_leaving=is_leaving
        )

    def _leavers(self, box: SeatView) -> Place:
        """The cards of someone who has gone, and whose name went with their seat."""
        return self._named(box.seat, box, f"Seat {box.seat + 1}")._replace(note="has left")

    def _named(self, number: int, box: SeatView | None, name: str) -> Place:
        """A seat with a name and any cards."""
        rules = self._rules
        return Place(number, name, rules.currency, box, doubles_face_down=rules.double_face_down)

    def _note(self, sitter: Sitter) -> str:
        """The word beside a player's name."""
        live, seat = self._live, sitter.seat
        if seat.departure:
            return "leaving"
        if seat.sits_out:
            return "sits out"
        return "host" if len(live.sitters) > 1 and seat.player_id == live.table.host_id else ""
