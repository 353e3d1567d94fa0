"""The value of standing, hitting and doubling on every hand that can grow from a given one."""

from collections.abc import Iterable, Sequence

import numpy as np

from tables.coach.counts import ACE, blackjack_partner
from tables.coach.exact.arrays import Floats, one_in
from tables.coach.exact.dealer import dealer_hands
from tables.coach.exact.draws import draws_within
from tables.coach.exact.standing import standing_losses
from tables.engine.cards import TWENTY_ONE
from tables.engine.inputs import Move
from tables.engine.rules import Rules


class HandTree:
    """Values for each draw from `unseen` to `hand`. Draw 0 is the hand as it is.

    A value counts a dealer's blackjack as nothing won or lost, which lets the player's cards be
    drawn as if the hole card were still in the shoe. Dividing by `clear`, the chance of no
    blackjack, then gives the value after the dealer's check. With no hole card there is no check:
    `clear` is 1, and a dealer's blackjack is a loss. Running out of cards is a win.
    """

    def __init__(self, rules: Rules, hand: Sequence[int], up: int, unseen: Sequence[int]) -> None:
        """Solve every hand, from the highest down."""
        shoe = np.array(unseen)
        draws = draws_within(TWENTY_ONE - sum(hand))
        hard = draws.points + sum(hand)
        soft = ((draws.cards[:, 0] > 0) | (ACE in hand)) & (hard + 10 <= TWENTY_ONE)
        self.after = draws.after
        self.totals = hard + 10 * soft
        counts = np.maximum(shoe - draws.cards, 0)
        left = counts.sum(axis=1)
        share = counts * one_in(left.astype(float))[:, None]
        partner = blackjack_partner(up)
        self.blackjack: Floats = share[:, partner - 1] if partner else np.zeros(len(left))
        self.clear: Floats = 1 - self.blackjack * rules.hole_card
        dealer = dealer_hands(up, rules.dealer_hits_soft_17)
        self.stand = self.clear - standing_losses(dealer, shoe, draws, self.totals)
        if not rules.hole_card:
            self.stand -= 2 * self.blackjack

        # The last unseen card is the hole card, which nobody can draw.
        hole_cards = int(rules.hole_card)
        self.next_card = share * (left > hole_cards)[:, None]
        self.run_out = self.clear * (left <= hole_cards)
        checked = partner if rules.hole_card else None
        self.next_clear = self.next_card * self._clear_after(counts.astype(float), checked)
        self.bust = (self.next_clear * (draws.after == len(left))).sum(axis=1)
        self.hit = self.run_out - self.bust
        self.best = np.append(self.stand, 0.0)
        may_hit = (self.totals < TWENTY_ONE) | (not rules.stands_on_21)
        for level in reversed(draws.levels):
            self.hit[level] += (self.next_card[level] * self.best[draws.after[level]]).sum(axis=1)
            np.maximum(
                self.best[level], self.hit[level], out=self.best[level], where=may_hit[level]
            )

    def find(self, cards: Iterable[int]) -> int:
        """The draw that these cards make."""
        draw = 0
        for card in cards:
            draw = int(self.after[draw, card - 1])
        return draw

    def double(self, draw: int) -> float:
        """The value of one more card for twice the stake."""
        safe = self.after[draw] < len(self.stand)
        standing = self.next_card[draw, safe] @ self.stand[self.after[draw, safe]]
        return float(2 * (standing + self.run_out[draw] - self.bust[draw]))

    def values(self, draw: int) -> dict[Move, float]:
        """The value of standing, hitting and doubling, before dividing by `clear`."""
        return {
            Move.STAND: float(self.stand[draw]),
            Move.HIT: float(self.hit[draw]),
            Move.DOUBLE: self.double(draw),
        }

    @staticmethod
    def _clear_after(counts: Floats, partner: int | None) -> Floats | float:
        """The chance of no dealer's blackjack, once one more card of each value is gone."""
        if not partner:
            return 1.0
        partners = counts[:, [partner - 1]] - (np.arange(counts.shape[1]) == partner - 1)
        return np.asarray(1 - partners * one_in(counts.sum(axis=1, keepdims=True) - 1))
