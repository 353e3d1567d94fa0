"""The receipt of an ended tournament, made from the cards that its stored hands were dealt."""

from tables.engine import shuffle
from tables.engine.cards import Card
from tables.engine.inputs import Decision
from tables.engine.log import read_log
from tables.engine.receipt import Receipt
from tables.engine.view import RoundView
from tables.tournaments.dealing import SEAT, player_seed
from tables.tournaments.models import PlayedHand, Tournament
from tables.tournaments.receipts import HandReceipt, TournamentReceipt


def receipt_of(tournament: Tournament) -> TournamentReceipt:
    """The seed, and for every hand the most cards that any player and the dealer drew."""
    assert tournament.has_ended
    count = max(1, tournament.hands_done) if tournament.is_live else tournament.hands
    hands = tuple(_hand_receipt(tournament, number) for number in range(1, count + 1))
    return TournamentReceipt(not tournament.is_live, hands)


def _hand_receipt(tournament: Tournament, number: int) -> HandReceipt:
    """One hand's receipt. A hand that nobody played lists no cards."""
    over = tournament.played_hands.filter(number=number, net__isnull=False)
    # A whole room takes only a few different lines of play, and one replay of each is enough.
    lines = {_line_of_play(play): play for play in over.only("tournament", "stack", "bet", "log")}
    views = [play.game(tournament.rules).view() for play in lines.values()]
    dealt: tuple[Card, ...] = ()
    dealer: tuple[Card, ...] = ()
    if views:
        first, second, *draws = max(map(_player_cards, views), key=len)
        dealer = max((view.dealer.face_up for view in views), key=len)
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


def _line_of_play(play: PlayedHand) -> tuple[object, ...]:
    """A hand's cards and moves, without its amounts."""
    return tuple(
        entry.move if isinstance(entry, Decision) else entry for entry in read_log(play.log)
    )


def _player_cards(view: RoundView) -> list[Card]:
    """A player's cards in the order in which they came."""
    hands = view.seat(SEAT).hands
    ordered = sorted(pair for hand in hands for pair in zip(hand.orders, hand.face_up, strict=True))
    return [card for _, card in ordered]
