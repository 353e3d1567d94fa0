"""The receipt of an ended tournament, made from the cards that its stored hands were dealt."""

from tables.engine import shuffle
from tables.engine.cards import Card
from tables.engine.receipt import Receipt
from tables.tournaments.dealing import player_seed
from tables.tournaments.models import Entry, Tournament
from tables.tournaments.queries.lines import MostDrawn, most_drawn
from tables.tournaments.receipts import HandReceipt, TournamentReceipt
from tables.tournaments.topics import read_topic


def receipt_of(tournament: Tournament, own: Entry | None = None) -> TournamentReceipt:
    """The seed, and for every hand the most cards that any entrant, or `own`, was dealt."""
    assert tournament.has_ended
    count = max(1, tournament.hands_done) if tournament.is_live else tournament.hands
    drawn = most_drawn(tournament, own)
    hands = (_hand_receipt(tournament, n, drawn.get(n)) for n in range(1, count + 1))
    return TournamentReceipt(not tournament.is_live, tuple(hands), read_topic(tournament.topic))


def _hand_receipt(tournament: Tournament, number: int, drawn: MostDrawn | None) -> HandReceipt:
    """One hand's receipt. A hand that nobody played lists no cards."""
    dealt: tuple[Card, ...] = ()
    dealer: tuple[Card, ...] = ()
    if drawn:
        (first, second, *draws), dealer = drawn
        # A dealer with no hole card may never take card 1, which the list still has to pass.
        two = (*dealer, tournament.deal(number).other_card)[:2]
        other, up = two if tournament.rules.hole_card else reversed(two)
        dealt = (first, other, second, up, *draws)
    front = Receipt(
        version=shuffle.VERSION,
        decks=tournament.rules.decks,
        commitment=tournament.commitment,
        server_seed=tournament.server_seed,
        player_seeds=(player_seed(tournament.shoe_number(number)),),
        dealt=dealt,
    )
    return HandReceipt(front, dealer[2:])
