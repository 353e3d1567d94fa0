"""Players' hands with their grades: for a page, a spreadsheet and a player's own data."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import QuerySet

from tables.accounts.models import Player
from tables.coach.grade import Grade
from tables.common.reading import in_batches
from tables.engine.cards import Card, write_cards
from tables.engine.inputs import Decider
from tables.engine.round import DEALER_STANDS
from tables.engine.view import HandView, SeatView
from tables.tournaments.dealing import SEAT, with_dealer
from tables.tournaments.models import Entry, PlayedHand, Tournament
from tables.tournaments.queries.standings import standings
from tables.tournaments.ranking import in_bets

# Without it, a spreadsheet reads the file in its computer's own code page and garbles names.
BYTE_ORDER_MARK = "\ufeff"
_NOT_TEXT = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ .-]*\d[\d .-]*", re.I
)


class GradedHand(NamedTuple):
    """A hand that is over. `cost` is in bets, and None until the hand has been graded."""

    play: PlayedHand
    seat: SeatView
    dealer: HandView
    grades: list[Grade]
    cost: float | None

    @property
    def stack(self) -> int:
        """The chips after it."""
        return self.play.stack + self.seat.net

    @property
    def costs(self) -> list[tuple[Grade, float]]:
        """Each decision's grade, with its cost in bets."""
        return [(grade, grade.cost / self.play.bet) for grade in self.grades]


class EntrantHandRow(NamedTuple):
    """The columns that describe one player's hand. Split hands share their row."""

    hand: int
    bet: int
    cards: str
    dealer_cards: str
    moves: str
    insurance: int
    outcome: str
    net: int
    stack: int
    mistakes: int | None
    cost_in_bets: str

    @staticmethod
    def of(hand: GradedHand) -> "EntrantHandRow":
        """The row of a hand."""
        moves = [
            decision.move + f"({decision.by})" * (decision.by is not Decider.PLAYER)
            for decision in hand.play.decisions
        ]
        return EntrantHandRow(
            hand=hand.play.number,
            bet=hand.play.bet,
            cards=" / ".join(map(str, hand.seat.hands)),
            dealer_cards=write_cards(hand.dealer.cards),
            moves=" ".join(moves),
            insurance=hand.seat.insurance,
            outcome=" / ".join(str(own.outcome) for own in hand.seat.hands),
            net=hand.seat.net,
            stack=hand.stack,
            mistakes=None if hand.cost is None else sum(grade.cost > 0 for grade in hand.grades),
            cost_in_bets="" if hand.cost is None else f"{hand.cost:.6f}",
        )


def hands_of(tournament: Tournament, entry: Entry) -> list[GradedHand]:
    """An entrant's hands that are over, in order."""
    over: QuerySet[PlayedHand] = entry.played_hands.filter(net__isnull=False).order_by("number")
    return [_graded(tournament, play) for play in over]


def csv_lines(tournament: Tournament) -> Iterator[str]:
    """The heading, then a line for each player and hand, in the order of the standings."""
    rows: Iterator[list[Any]] = (
        [place, as_text(entry.name), "yes" if entry.is_guest else "no", *row, _account(entry)]
        for entry, place, _ in standings(tournament)
        for row in _rows_of(tournament, entry)
    )
    text = io.StringIO()
    text.write(BYTE_ORDER_MARK)
    for row in chain([["place", "player", "guest", *EntrantHandRow._fields, "account"]], rows):
        csv.writer(text).writerow(row)
        yield text.getvalue()
        text.seek(0)
        text.truncate()


def as_text(name: str) -> str:
    """A name, behind an apostrophe if a spreadsheet could read a formula, number or date in it."""
    return name if name[:1].isalpha() and not _NOT_TEXT.fullmatch(name) else f"'{name}"


def own_entries(player: Player) -> Iterator[dict[str, Any]]:
    """A JSON object for each tournament that a player entered, for the download of their data."""
    entries = player.tournament_entries.select_related("tournament")
    for entry in chain.from_iterable(in_batches(entries)):
        tournament = entry.tournament
        yield {
            "tournament": tournament.name,
            "code": tournament.code,
            "joined": entry.joined_at,
            "typed_name": entry.typed_name,
            "practice": entry.is_practice,
            "stack": entry.stack,
            "cost_in_bets": entry.cost_in_bets,
            "hands": [EntrantHandRow.of(hand)._asdict() for hand in hands_of(tournament, entry)],
        }


def own_tournaments(player: Player) -> Iterator[dict[str, Any]]:
    """A JSON object for each tournament that a player organised, without its seed."""
    fields = ("name", "code", "kind", "hands", "entrants", "created_at", "ended_at")
    for tournament in chain.from_iterable(in_batches(player.tournaments.all())):
        yield {field: getattr(tournament, field) for field in fields}


def _account(entry: Entry) -> str:
    """The account behind an entry, as text. A guest has none."""
    return entry.account and as_text(entry.account)


def _rows_of(tournament: Tournament, entry: Entry) -> Sequence[Sequence[object]]:
    """An entrant's hands as rows. One who finished none gets a row with only their stack."""
    if hands := hands_of(tournament, entry):
        return list(map(EntrantHandRow.of, hands))
    return [[entry.stack if column == "stack" else None for column in EntrantHandRow._fields]]


def _graded(tournament: Tournament, play: PlayedHand) -> GradedHand:
    """A stored hand, replayed."""
    view = play.game(tournament.rules).view()
    if tournament.is_live and view.dealer.total.points <= DEALER_STANDS:
        view = with_dealer(view, _dealer_cards(tournament, tournament.commitment, play.number))
    cost = None if play.cost is None else in_bets(play.cost)
    return GradedHand(play, view.seat(SEAT), view.dealer, play.grades, cost)


@lru_cache(maxsize=1024)
def _dealer_cards(tournament: Tournament, commitment: str, number: int) -> tuple[Card, ...]:
    """The dealer's cards in a live hand that is over. They are the same for all, and final."""
    return tournament.dealer_cards_of(number)
