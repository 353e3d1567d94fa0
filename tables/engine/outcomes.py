"""How hands end, what they pay, and how they are counted."""

from enum import StrEnum
from typing import NamedTuple

from tables.engine.hand import Hand
from tables.engine.rules import Rules


class Outcome(StrEnum):
    """How one hand ended."""

    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSS = "loss"
    BUST = "bust"
    SURRENDER = "surrender"

    @property
    def is_win(self) -> bool:
        """Whether it counts as a hand won."""
        return self in (Outcome.BLACKJACK, Outcome.WIN)

    @property
    def is_loss(self) -> bool:
        """Whether it counts as a hand lost."""
        return self in (Outcome.LOSS, Outcome.BUST, Outcome.SURRENDER)

    def returned(self, rules: Rules, stake: int) -> int:
        """What goes back to the player, stake included, rounded down."""
        if self in _HALVES_RETURNED:
            return stake * _HALVES_RETURNED[self] // 2
        return stake + rules.blackjack_pays.winnings(stake)


# How many halves of its stake a hand gets back. What a blackjack gets is one of the rules.
_HALVES_RETURNED = {
    Outcome.WIN: 4,
    Outcome.PUSH: 2,
    Outcome.SURRENDER: 1,
    Outcome.LOSS: 0,
    Outcome.BUST: 0,
}


def is_decided(hand: Hand) -> bool:
    """Whether the dealer's draws can't matter to this hand."""
    return hand.surrendered or hand.is_bust or hand.is_blackjack


def judge(hand: Hand, dealer: Hand, *, ran_out: bool, beats_surrender: bool) -> Outcome:
    """The outcome of a hand at the end of a round.

    With `beats_surrender`, a dealer's blackjack takes the whole bet of a hand that surrendered.
    """
    if hand.surrendered and not (beats_surrender and dealer.is_blackjack):
        return Outcome.SURRENDER
    if hand.is_bust:
        return Outcome.BUST
    if dealer.is_blackjack:
        return Outcome.PUSH if hand.is_blackjack else Outcome.LOSS
    if hand.is_blackjack:
        return Outcome.BLACKJACK
    if ran_out or dealer.is_bust or hand.total.points > dealer.total.points:
        return Outcome.WIN
    return Outcome.PUSH if hand.total.points == dealer.total.points else Outcome.LOSS


class Tally(NamedTuple):
    """The counts in a player's report."""

    hands_played: int = 0
    hands_won: int = 0
    hands_pushed: int = 0
    hands_lost: int = 0
    player_blackjacks: int = 0
    dealer_blackjacks: int = 0

    def plus(self, other: "Tally") -> "Tally":
        """Both tallies together."""
        return Tally(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def labelled(self) -> list[tuple[str, int]]:
        """Each count under its name in the report."""
        return [(name.replace("_", " ").capitalize(), n) for name, n in self._asdict().items()]
