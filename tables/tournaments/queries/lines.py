"""The lines of play that a room took. They are few, however many played, and hold every card."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tables.engine.cards import Card
from tables.engine.view import HandView
from tables.tournaments.dealing import SEAT
from tables.tournaments.models import Entry, PlayedHand, Tournament, line_of_play
from tables.tournaments.sharing import shared


class StoredHand(NamedTuple):
    """What a replay needs of a `PlayedHand`, whose instances are slow to make in their hundreds."""

    number: int
    stack: int
    bet: int
    log: str


class Layout(NamedTuple):
    """The cards of a hand that is over, and its outcomes. It holds no stake."""

    hands: tuple[HandView, ...]
    dealer: HandView
    insurance: int

    @property
    def player_cards(self) -> tuple[Card, ...]:
        """The player's cards in the order in which they came."""
        pairs = (
            pair for hand in self.hands for pair in zip(hand.orders, hand.face_up, strict=True)
        )
        return tuple(card for _, card in sorted(pairs))


class MostDrawn(NamedTuple):
    """The most cards that any player was dealt in a hand, and that the dealer showed."""

    player: tuple[Card, ...]
    dealer: tuple[Card, ...]


@shared(4096, key=lambda tournament, hand: (tournament.rules_json, line_of_play(hand.log)))
def layout_of(tournament: Tournament, hand: StoredHand) -> Layout:
    """A hand's cards, from one replay for all who played it alike."""
    view = PlayedHand(**hand._asdict()).game(tournament.rules).view()
    seat = view.seat(SEAT)
    hands = tuple(each._replace(stake=0, returned=0) for each in seat.hands)
    return Layout(hands, view.dealer, seat.insurance)


def most_drawn(tournament: Tournament, own: Entry | None = None) -> dict[int, MostDrawn]:
    """The cards of each hand that is over, by its number. No practice counts but `own`."""
    over = PlayedHand.objects.filter(net__isnull=False)
    # The ungraded come before the samples, so that one that is graded meanwhile is not missed.
    sources = [
        over.filter(entry=own) if own else over.none(),
        over.filter(tournament=tournament, cost__isnull=True, entry__is_practice=False),
        over.filter(pk__in=tournament.tallies.values("sample")),
    ]
    hands = defaultdict(list)
    for source in sources:
        for hand in map(StoredHand._make, source.values_list(*StoredHand._fields)):
            hands[hand.number].append(hand)
    return {number: _longest(tournament, played) for number, played in hands.items()}


@shared(256, key=lambda tournament, hands: (tournament.rules_json, *hands))
def _longest(tournament: Tournament, hands: Iterable[StoredHand]) -> MostDrawn:
    """The most cards among some hands of one number."""
    layouts = [layout_of(tournament, hand) for hand in hands]
    return MostDrawn(
        max((layout.player_cards for layout in layouts), key=len),
        max((layout.dealer.face_up for layout in layouts), key=len),
    )
