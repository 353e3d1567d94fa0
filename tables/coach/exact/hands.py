"""The value of standing, hitting and doubling on every hand that can grow from a given one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tables.coach.counts import ACE, blackjack_partner
from tables.coach.exact.arrays import Floats, Ints, one_in, shares
from tables.coach.exact.dealer import ENDINGS, dealer_hands
from tables.coach.exact.draws import BUST, draws_within
from tables.coach.exact.standing import dealer_totals, standing_losses
from tables.engine.cards import TWENTY_ONE
from tables.engine.inputs import Move
from tables.engine.rules import Rules


class Hands(NamedTuple):
    """The hands that can grow from the first, a row for each. `hard` counts aces as 1.

    `after[hand, value - 1]` is the hand that one more card makes, or `BUST`, and `next_card` is
    that card's chance. `clear` is the chance of no blackjack that the dealer checks for, and
    `next_clear` the chance of that together with each next card.
    """

    hard: Ints
    totals: Ints
    after: Ints
    next_card: Floats
    next_clear: Floats
    clear: Floats

    def joined(self, places: Ints, branches: Sequence["Hands"]) -> "Hands":
        """These hands, where those at `places` draw on as the first hand of a branch does."""
        whole = Hands(*map(np.concatenate, zip(self, *branches, strict=True)))
        sizes = [len(part.hard) for part in (self, *branches)]
        starts = np.cumsum([0, *sizes[:-1]])
        whole.after[:] += np.repeat(starts, sizes)[:, None] * (whole.after != BUST)
        for column in (whole.after, whole.next_card, whole.next_clear):
            column[places] = column[starts[1:]]
        return whole


def drawn_hands(
    rules: Rules, hand: Sequence[int], up: int | None, unseen: Ints, cards_left: int
) -> Hands:
    """Each draw to a hand, of at most `cards_left` cards. With no `up`, no check bears on them."""
    draws = draws_within(TWENTY_ONE - sum(hand))
    hard = draws.points + sum(hand)
    soft = ((draws.cards[:, 0] > 0) | (ACE in hand)) & (hard + 10 <= TWENTY_ONE)
    counts = np.maximum(unseen - draws.cards, 0)
    share = shares(counts)
    next_clear = next_card = share * (draws.sizes < cards_left)[:, None]
    clear = np.ones(len(hard))
    if up and rules.hole_card and (partner := blackjack_partner(up)):
        partners = counts[:, [partner - 1]] - (np.arange(counts.shape[1]) == partner - 1)
        next_clear = next_card * (1 - partners * one_in(counts.sum(axis=1, keepdims=True) - 1))
        clear -= share[:, partner - 1]
    return Hands(hard, hard + 10 * soft, draws.after, next_card, next_clear, clear)


class SolvedHands(ABC):
    """The values of some hands. Draw 0 is the hand as it is.

    A value counts a dealer's blackjack as nothing won or lost, which lets the player's cards be
    drawn as if the hole card were still in the shoe. Dividing by `clear`, the chance of no
    blackjack, then gives the value after the dealer's check. With no hole card there is no check:
    `clear` is 1, and a dealer's blackjack is a loss. A hand that can get no card wins.
    """

    def __init__(self, rules: Rules, hands: Hands, losses: Floats, blackjack: Floats) -> None:
        """Solve every hand from the highest down, given what the dealer's totals cost each."""
        hard, self.totals, self.after, self.next_card, self.next_clear, self.clear = hands
        self.blackjack = blackjack
        self.stand = self.clear - losses - 2 * blackjack * (not rules.hole_card)
        self.run_out = self.clear * ~self.next_card.any(axis=1)
        self.bust = (self.next_clear * (self.after == BUST)).sum(axis=1)
        self.hit = self.run_out - self.bust
        # The last entry is what `BUST` looks up.
        self.best = np.append(self.stand, 0.0)
        barred = np.where((self.totals == TWENTY_ONE) & rules.stands_on_21, -np.inf, 0.0)
        for points in range(TWENTY_ONE, hard[0] - 1, -1):
            level = np.flatnonzero(hard == points)
            self.hit[level] += (self.next_card[level] * self.best[self.after[level]]).sum(axis=1)
            self.best[level] = np.maximum(self.best[level], self.hit[level] + barred[level])

    @abstractmethod
    def dealer_totals(self) -> Floats:
        """The chance of each total in `ENDINGS`, if the first hand stands."""

    def find(self, cards: Iterable[int]) -> int:
        """The draw that these cards make."""
        draw = 0
        for card in cards:
            draw = int(self.after[draw, card - 1])
        return draw

    def double(self, draw: int) -> float:
        """The value of one more card for twice the stake."""
        safe = self.after[draw] != BUST
        standing = self.next_card[draw, safe] @ self.stand[self.after[draw, safe]]
        return float(2 * (standing + self.run_out[draw] - self.bust[draw]))

    def values(self, draw: int) -> dict[Move, float]:
        """The value of standing, hitting and doubling, before dividing by `clear`."""
        return {
            Move.STAND: float(self.stand[draw]),
            Move.HIT: float(self.hit[draw]),
            Move.DOUBLE: self.double(draw),
        }


class HandTree(SolvedHands):
    """Values for each draw from `unseen` to `hand`, where the shoe can't run out."""

    def __init__(self, rules: Rules, hand: Sequence[int], up: int, unseen: Sequence[int]) -> None:
        """Value standing on each hand, and then the rest."""
        self._shoe, self._dealer = np.array(unseen), dealer_hands(up, rules.dealer_hits_soft_17)
        draws, partner = draws_within(TWENTY_ONE - sum(hand)), blackjack_partner(up)
        hands = drawn_hands(rules, hand, up, self._shoe, sum(unseen))
        blackjack = hands.next_card[:, partner - 1] if partner else np.zeros(len(hands.hard))
        losses = standing_losses(self._dealer, self._shoe, draws, hands.totals)
        super().__init__(rules, hands, losses, blackjack)

    def dealer_totals(self) -> Floats:
        """The chance of each total in `ENDINGS`, if the first hand stands."""
        return dealer_totals(self._dealer, self._shoe)[ENDINGS]
