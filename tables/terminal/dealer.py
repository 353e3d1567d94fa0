"""Where a text game's cards come from: the shoe, a list given ahead, or a person."""

import hashlib
import os
import secrets
from collections.abc import Iterable

from tables.engine.cards import Card, CardChoice
from tables.engine.feeding import CardQueue, next_input
from tables.engine.inputs import ShoeEvent
from tables.engine.parsing import parse_cards
from tables.engine.rules import Rules
from tables.engine.shoe import Shoe
from tables.engine.shuffle import SEED_BYTES, fair_shuffle
from tables.engine.view import CardNeed
from tables.terminal.console import Console, Style


class Dealer:
    """Holds the shoe. The `stacked` cards come out first; in demo mode, typed ones follow."""

    def __init__(
        self, console: Console, decks: int, stacked: Iterable[CardChoice], seed: str | None
    ) -> None:
        """Make the first shuffle. With a seed, every shuffle is repeatable."""
        self.demo = False
        self._console = console
        self._queue = CardQueue(stacked)
        self._seed = seed
        self._shuffles = 0
        self.shuffle(decks)

    def shuffle(self, decks: int) -> None:
        """Start a full new shoe."""
        if self._seed is None:
            server_seed = secrets.token_bytes(SEED_BYTES)
        else:
            server_seed = hashlib.sha256(os.fsencode(f"{self._seed}:{self._shuffles}")).digest()
        self._shuffles += 1
        self._decks = decks
        self.shoe = Shoe(fair_shuffle(server_seed, (), decks))

    @property
    def cards_left(self) -> int:
        """How many cards remain."""
        return self.shoe.cards_left

    def draw(self) -> Card:
        """Deal the shoe's next card."""
        return self.shoe.draw()

    def take(self, choice: CardChoice) -> Card:
        """Deal a chosen card."""
        return self.shoe.take(choice)

    def reshuffle(self) -> None:
        """Replace a shoe that has run out."""
        self.shuffle(self._decks)

    def input_for(self, rules: Rules, need: CardNeed) -> Card | ShoeEvent:
        """The next card, which a person may have to type, or what becomes of an empty shoe."""
        fed = next_input(rules, self, self._queue, demo=self.demo)
        if fed.notice:
            self._console.say(fed.notice.text(self._decks, fed.lacking), Style.NOTICE)
        return fed.entry or self._console.ask(
            "Card for the dealer?" if need.seat is None else "Card for you?",
            lambda text: self._queue.deal_typed(self, parse_cards(text)),
        )
