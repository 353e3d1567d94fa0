"""The values of a hand when the shoe may run out before the dealer has finished.

The unseen cards lie in no known order, so the dealer's hand depends only on which of them the
player drew, and on how many of the rest come to the dealer. After those, the cards are a new
shoe's, or the hand has won.
"""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from tables.coach.counts import ACE, POINTS, Counts, blackjack_partner
from tables.coach.exact.arrays import Floats, Ints, shares
from tables.coach.exact.dealer import ENDINGS, dealer_hands, unfinished_hands
from tables.coach.exact.draws import draws_within
from tables.coach.exact.hands import Hands, SolvedHands, drawn_hands
from tables.coach.exact.standing import hand_chances
from tables.coach.situation import Situation
from tables.engine.cards import TWENTY_ONE
from tables.engine.rules import RunOut

# Rows of the dealer's endings hold the chance of each total in `ENDINGS`, and then of a blackjack.
WIDTH = len(ENDINGS) + 1


class ShoeEnd:
    """One hand at the end of a shoe, ready to be solved for any share that other hands take."""

    def __init__(self, situation: Situation) -> None:
        """Work out the dealer's endings after each draw, for each number of cards left to them."""
        self._situation, self._rules = situation, situation.rules
        self._reshuffles = self._rules.run_out is RunOut.RESHUFFLE
        self._draws = draws_within(TWENTY_ONE - sum(situation.hand))
        self._unseen = np.array(situation.unseen)
        fits = (self._draws.cards <= self._unseen).all(axis=1)
        self._possible = np.flatnonzero(fits & (self._draws.sizes <= situation.cards_left))
        self._endings = self._endings_by_share()
        self._trees: dict[int, tuple[Hands, Floats]] = {}

    def solve(self, before: int, after: Mapping[int, float]) -> "EndTree":
        """The values if other hands take some cards first, and each number afterwards so often."""
        cards = max(self._situation.cards_left - before, 0)
        if cards not in self._trees:
            self._trees[cards] = self._tree(cards)
        hands, new_endings = self._trees[cards]
        endings = np.zeros((len(self._draws.sizes), WIDTH))
        left, rows = cards - self._draws.sizes[self._possible], np.arange(len(self._possible))
        for taken, chance in after.items():
            share = np.maximum(left - taken, 0) + self._rules.hole_card
            endings[self._possible] += (
                chance * self._endings[np.minimum(share, len(self._endings) - 1), rows]
            )
        return EndTree(self._situation, hands, np.concatenate([endings, new_endings]))

    def _endings_by_share(self) -> Floats:
        """By the dealer's share of the unseen cards, the endings after each possible draw."""
        up, hits_soft_17 = self._situation.up, self._rules.dealer_hits_soft_17
        most = self._situation.cards_left + self._rules.hole_card
        stood = dealer_hands(up, hits_soft_17).within(self._unseen, most)
        drawing = unfinished_hands(up, hits_soft_17).within(self._unseen, most)
        stands = hand_chances(stood, self._unseen, self._draws, self._possible)
        draws_on = hand_chances(drawing, self._unseen, self._draws, self._possible)
        finishes = np.array([self._new_endings(cards, 0)[0] for cards in drawing.cards])
        endings = np.zeros((drawing.sizes.max() + 2, len(self._possible), WIDTH))
        for share, ends in enumerate(endings):
            done, last = stood.sizes <= share, drawing.sizes == share
            ends[:, :-1] = stands[:, done] @ (stood.totals[done, None] == ENDINGS)
            ends += draws_on[:, last] @ finishes[last]
        if partner := blackjack_partner(up):
            unseen = self._unseen - self._draws.cards[self._possible]
            endings[1:, :, -1] = shares(unseen)[:, partner - 1]
        return endings

    def _tree(self, cards: int) -> tuple[Hands, Floats]:
        """The hands that grow from a shoe of so many cards, and the endings of those past it."""
        situation = self._situation
        old = drawn_hands(self._rules, situation.hand, situation.up, self._unseen, cards)
        last = self._possible[self._draws.sizes[self._possible] == cards]
        if not (self._reshuffles and len(last)):
            return old, np.empty((0, WIDTH))
        branches, endings = zip(
            *(self._branch(draw, old.clear[draw]) for draw in last), strict=True
        )
        return old.joined(last, branches), np.concatenate(endings)

    def _branch(self, draw: int, clear: float) -> tuple[Hands, Floats]:
        """The hands that grow from a new shoe after a draw that empties the old, with endings."""
        situation, drawn = self._situation, self._draws.cards[draw]
        hand = (*situation.hand, *np.repeat(POINTS, drawn).tolist())
        shoe, room = np.array(situation.new_shoe), TWENTY_ONE - sum(hand)
        # No card of the new shoe says anything about the hole card, so no check bears on these.
        hands = drawn_hands(self._rules, hand, None, shoe, int(shoe.sum()))
        hands = hands._replace(clear=hands.clear * clear, next_clear=hands.next_clear * clear)
        if not self._rules.hole_card:
            return hands, self._new_endings(np.zeros_like(drawn), room)
        holes = zip(np.eye(len(POINTS), dtype=int), shares(self._unseen - drawn), strict=True)
        endings = [chance * self._new_endings(hole, room) for hole, chance in holes if chance]
        return hands, np.sum(endings, axis=0)

    def _new_endings(self, held: Ints, room: int) -> Floats:
        """The endings of a dealer who holds these cards too, after each draw from the new shoe."""
        up, hard = self._situation.up, self._situation.up + int(held @ POINTS)
        if not self._reshuffles:
            return np.zeros((1, WIDTH))
        if held.sum() == 1 and hard - up == blackjack_partner(up):
            return np.tile(np.eye(WIDTH)[-1], (len(draws_within(room).sizes), 1))
        # Hands with the same points, and an ace or none, end alike.
        first = up if hard == up else ACE if up == ACE or held[0] else 2
        hits_soft_17 = self._rules.dealer_hits_soft_17
        return _finishes(first, hard - first, hits_soft_17, self._situation.new_shoe, room)


class EndTree(SolvedHands):
    """The values of some hands, from how the dealer's hand ends after each."""

    def __init__(self, situation: Situation, hands: Hands, endings: Floats) -> None:
        """Value standing on each hand, and then the rest."""
        totals, blackjack = endings[:, :-1], endings[:, -1]
        costs = np.sign(ENDINGS - hands.totals[:, None]) + 1
        losses = (totals * costs).sum(axis=1)
        super().__init__(situation.rules, hands, losses, blackjack)
        self._first_endings = totals[0]

    def dealer_totals(self) -> Floats:
        """The chance of each total in `ENDINGS`, if the first hand stands."""
        return np.asarray(self._first_endings)


@lru_cache(maxsize=512)
def _finishes(first: int, more: int, hits_soft_17: bool, shoe: Counts, room: int) -> Floats:
    """The endings of a dealer who draws from a shoe, after each draw that the player makes."""
    draws, unseen = draws_within(room), np.array(shoe)
    dealer = dealer_hands(first, hits_soft_17, more).within(unseen, sum(shoe))
    endings = np.zeros((len(draws.sizes), WIDTH))
    possible = np.flatnonzero((draws.cards <= unseen).all(axis=1))
    chances = hand_chances(dealer, unseen, draws, possible)
    endings[possible, :-1] = chances @ (dealer.totals[:, None] == ENDINGS)
    if not more and (partner := blackjack_partner(first)):
        endings[possible, -1] = shares(unseen - draws.cards[possible])[:, partner - 1]
    return endings
