"""One player's game: a bankroll, a shoe and round after round on the engine."""

from typing import NamedTuple

from tables.engine.cards import CardChoice
from tables.engine.inputs import Bet, Decision, Input, Move
from tables.engine.outcomes import Tally
from tables.engine.parsing import parse_amount
from tables.engine.round import Round
from tables.engine.rules import Rules
from tables.engine.view import CardNeed
from tables.terminal.console import Console
from tables.terminal.dealer import Dealer

SEAT = 0


class Setup(NamedTuple):
    """What the command line chose. With no bankroll, the rules' opening amount is used.

    `dialogue` is the key of the rule set that `rules` vary, whose dialogue is used.
    """

    rules: Rules
    cards: tuple[CardChoice, ...]
    bankroll: int | None
    seed: str | None
    dialogue: str


class Game:
    """What lasts from round to round. A round changes the bankroll only when it is settled."""

    def __init__(self, console: Console, setup: Setup) -> None:
        """Open the bankroll and shuffle."""
        self.rules = setup.rules
        self.opening = self.rules.currency.opening if setup.bankroll is None else setup.bankroll
        self.bankroll = self.opening
        self.default_bet = self.rules.default_bet
        self.tally = Tally()
        self.dealer = Dealer(console, self.rules.decks, setup.cards, setup.seed)

    @property
    def is_out_of_money(self) -> bool:
        """Whether the smallest bet is beyond the player."""
        return self.bankroll < self.rules.min_bet

    @property
    def is_shoe_low(self) -> bool:
        """Whether the rules call for a shuffle before the next round."""
        return self.rules.needs_shuffle(self.dealer.shoe.cards_left)

    def shuffle(self, decks: int | None = None) -> None:
        """Start a new shoe. A number of decks is kept for later shuffles."""
        if decks is not None:
            self.rules = self.rules.with_decks(decks)
        self.dealer.shuffle(self.rules.decks)

    def start_round(self, typed_bet: str) -> Round:
        """Start a round with this bet, or with the default bet if none was typed."""
        bet = parse_amount(typed_bet) if typed_bet else self.default_bet
        current = Round(self.rules, [Bet(SEAT, bet, self.bankroll - bet)])
        self.default_bet = bet
        return current

    def funds(self, current: Round) -> int:
        """The money that is not staked in this round."""
        return self.bankroll - current.view().seat(SEAT).staked

    def decision(self, current: Round, move: Move, amount: int = 0) -> Decision:
        """The player's move, as the engine takes it."""
        return Decision(SEAT, move, self.funds(current), amount)

    def deal(self, current: Round, need: CardNeed) -> Input:
        """Give the round its card, or tell it that the shoe is empty. Returns which it was."""
        entry = self.dealer.input_for(self.rules, need)
        current.apply(entry)
        return entry

    def settle(self, current: Round) -> None:
        """Add a finished round to the bankroll and the counts."""
        view = current.view()
        self.bankroll += view.seat(SEAT).net
        self.tally = self.tally.plus(view.tally(SEAT))
