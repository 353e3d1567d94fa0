"""Players' hands with their grades: for a page, a spreadsheet and a player's own data."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

from tables.accounts.models import Player
from tables.coach.grade import Grade
from tables.common.reading import in_batches
from tables.common.spreadsheets import BYTE_ORDER_MARK, as_csv, as_text
from tables.engine.cards import write_cards
from tables.engine.inputs import Decider, Decision
from tables.engine.log import read_log
from tables.engine.round import DEALER_STANDS
from tables.tournaments.models import Entry, PlayedHand, Tournament, line_of_play, read_grades
from tables.tournaments.queries.lines import Layout, MostDrawn, StoredHand, layout_of, most_drawn
from tables.tournaments.queries.recaps import Recap
from tables.tournaments.queries.standings import is_graded, is_over_for, place_for_player, standings
from tables.tournaments.ranking import in_bets
from tables.tournaments.sharing import shared

PLAYERS_A_QUERY = 10


class GradedHand(NamedTuple):
    """A `PlayedHand` that is over, with no word of its player. Its cards and grades are read late.

    `cost_units` is None until the hand has been graded.
    """

    tournament: Tournament
    number: int
    stack: int
    bet: int
    log: str
    bet_by: str
    net: int
    cost_units: int | None
    grades_json: str

    @property
    def cost(self) -> float | None:
        """The cost of its mistakes, in bets."""
        return None if self.cost_units is None else in_bets(self.cost_units)

    @property
    def costs(self) -> list[tuple[Grade, float]]:
        """Each decision's grade, with its cost in bets."""
        return [(grade, grade.cost / self.bet) for grade in read_grades(self.grades_json)]

    @property
    def layout(self) -> Layout:
        """Its cards. In a live hand the dealer may have drawn on, for other players."""
        tournament = self.tournament
        layout = layout_of(tournament, StoredHand(self.number, self.stack, self.bet, self.log))
        if tournament.is_live and layout.dealer.total.points <= DEALER_STANDS:
            cards = _live_cards(tournament, max(self.number, tournament.hands_done))[self.number]
            return layout._replace(dealer=layout.dealer._replace(cards=cards.dealer))
        return layout

    @property
    def line(self) -> tuple[str, int, str]:
        """What it shares with the hands that were played alike, whatever their stakes."""
        return self.tournament.code, self.number, line_of_play(self.log)


class Review(NamedTuple):
    """A player's hand, beside how everyone played it."""

    hand: GradedHand
    recap: Recap | None

    @property
    def key(self) -> Hashable:
        """All that is shown of the hand itself."""
        hand = self.hand
        return hand.line, hand.bet, hand.bet_by, hand.grades_json, bool(self.recap)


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
        row = _row_of_line(hand)
        return row._replace(bet=hand.bet, net=hand.net, stack=hand.stack + hand.net)


def hands_of(tournament: Tournament, entry: Entry) -> list[GradedHand]:
    """An entrant's hands that are over, in order."""
    return _hands_by_entry(tournament, [entry.pk])[entry.pk]


def csv_lines(tournament: Tournament) -> Iterator[str]:
    """The heading, then each player's lines, one for a hand, in the order of the standings."""
    of_rebuys = ["rebought", "stack_less_rebuys"] if tournament.allows_rebuys else []
    of_bots = ["bot"] if tournament.admits_bots else []
    yield BYTE_ORDER_MARK + as_csv(
        [["place", "player", "guest", *EntrantHandRow._fields, "account", *of_rebuys, *of_bots]]
    )
    ahead = iter(standings(tournament))
    while lines := list(islice(ahead, PLAYERS_A_QUERY)):
        hands = _hands_by_entry(tournament, [line.entry.pk for line in lines])
        for entry, place, _ in lines:
            guest = "" if tournament.club_id else "yes" if entry.is_guest else "no"
            who = place, as_text(entry.name), guest
            account = entry.account and as_text(entry.account)
            own, bot = hands[entry.pk], ["yes" if entry.is_bot else "no" for _ in of_bots]
            rows = zip_longest(_rows_of(entry, own), own)
            yield as_csv(
                (*who, *row, account, *_rebuy_cells(tournament, entry, hand), *bot)
                for row, hand in rows
            )


def _rebuy_cells(tournament: Tournament, entry: Entry, hand: GradedHand | None) -> Sequence[int]:
    """The chips rebought up to a hand, and the stack after it less those, if there are rebuys."""
    if not tournament.allows_rebuys:
        return ()
    if hand is None:
        return entry.rebought, entry.chips
    rebought = tournament.rebought_by(entry, hand.number)
    return rebought, hand.stack + hand.net - rebought


def own_entries(player: Player) -> Iterator[dict[str, Any]]:
    """A JSON object for each tournament that a player entered, for the download of their data."""
    entries = player.tournament_entries.select_related("tournament")
    return map(_exported, chain.from_iterable(in_batches(entries)))


def latest_entries(player: Player, *, most: int, code: str = "") -> list[dict[str, Any]]:
    """The newest of `own_entries`, or with a code the one in that tournament, if any."""
    entries = player.tournament_entries.select_related("tournament").order_by("-pk")
    wanted = entries.filter(tournament__code=code) if code else entries
    return list(map(_exported, wanted[:most]))


def bot_entries(owner: Player) -> Iterator[dict[str, Any]]:
    """The same for a person's bots, deleted ones too, each with the bot's name."""
    entries = Entry.objects.filter(owner=owner).named().select_related("tournament")
    for entry in chain.from_iterable(in_batches(entries)):
        yield {"bot": entry.name} | _exported(entry)


def _exported(entry: Entry) -> dict[str, Any]:
    """An entry as its player may know it. It has only the hands that are over."""
    tournament = entry.tournament
    return {
        "tournament": tournament.name,
        "code": tournament.code,
        "kind": tournament.kind,
        "joined": entry.joined_at,
        "typed_name": entry.typed_name,
        "practice": entry.is_practice,
        "removed": entry.is_removed,
        "over": is_over_for(tournament, entry, partial(is_graded, tournament)),
        "place": place_for_player(tournament, entry),
        "stack": entry.stack,
        "rebuys_before_hands": entry.rebuys,
        "stack_less_rebuys": entry.chips,
        "hands_played": entry.hands_played,
        "hands_right": entry.hands_right,
        "cost_in_bets": entry.cost_in_bets,
        "hands": [
            EntrantHandRow.of(hand)._asdict() | {"cost_in_bets": hand.cost}
            for hand in hands_of(tournament, entry)
        ],
    }


def own_tournaments(player: Player) -> Iterator[dict[str, Any]]:
    """A JSON object for each tournament that a player organised, without its seed."""
    fields = ("name", "code", "kind", "hands", "entrants", "created_at", "ended_at")
    for tournament in chain.from_iterable(in_batches(player.tournaments.all())):
        yield {field: getattr(tournament, field) for field in fields}


def _rows_of(entry: Entry, hands: list[GradedHand]) -> Sequence[Sequence[object]]:
    """An entrant's hands as rows. One who finished none gets a row with only their stack."""
    if hands:
        return list(map(EntrantHandRow.of, hands))
    return [[entry.stack if column == "stack" else None for column in EntrantHandRow._fields]]


def _hands_by_entry(tournament: Tournament, entries: list[int]) -> dict[int, list[GradedHand]]:
    """The hands that are over of each of some entries, in order."""
    columns = ("number", "stack", "bet", "log", "bet_by", "net", "cost", "grades_json")
    over: Any = PlayedHand.objects.filter(entry__in=entries, net__isnull=False)
    hands: dict[int, list[GradedHand]] = {entry: [] for entry in entries}
    for entry, *values in over.order_by("entry", "number").values_list("entry", *columns):
        hands[entry].append(GradedHand(tournament, *values))
    return hands


@shared(4096, key=lambda hand: (*hand.line, hand.cost_units))
def _row_of_line(hand: GradedHand) -> EntrantHandRow:
    """The row of all who played a hand alike at the same cost, without their bets and chips."""
    layout, cost = hand.layout, hand.cost
    moves = [
        decision.move + f"({decision.by})" * (decision.by is not Decider.PLAYER)
        for decision in read_log(hand.log)
        if isinstance(decision, Decision)
    ]
    return EntrantHandRow(
        hand=hand.number,
        bet=0,
        cards=" / ".join(map(str, layout.hands)),
        dealer_cards=write_cards(layout.dealer.cards),
        moves=" ".join(moves),
        insurance=layout.insurance,
        outcome=" / ".join(str(own.outcome) for own in layout.hands),
        net=0,
        stack=0,
        mistakes=None if cost is None else sum(each > 0 for _, each in hand.costs),
        cost_in_bets="" if cost is None else f"{cost:.6f}",
    )


@shared(32, key=lambda tournament, hands_done: (tournament.code, hands_done))
def _live_cards(tournament: Tournament, hands_done: int) -> dict[int, MostDrawn]:
    """The cards of a live tournament's first hands, which are over, and so final."""
    return most_drawn(tournament)
