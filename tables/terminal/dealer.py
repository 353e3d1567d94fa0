"""Where a text game's cards come from: the shoe, a list given ahead, or a person."""

import hashlib
import os
import secrets
from collections import deque
from collections.abc import Iterable
from contextlib import suppress

from tables.engine.cards import Card, CardChoice, Suit
from tables.engine.errors import RefusalError
from tables.engine.parsing import parse_card, parse_cards
from tables.engine.shoe import Shoe
from tables.engine.shuffle import SEED_BYTES, fair_shuffle
from tables.engine.view import CardNeed
from tables.terminal.console import Console, Tone


class Dealer:
    """Holds the shoe. The `stacked` cards come out first; in demo mode, typed ones follow."""

    def __init__(
        self, console: Console, decks: int, stacked: Iterable[CardChoice], seed: str | None
    ) -> None:
        """Make the first shuffle. With a seed, every shuffle is repeatable."""
        self.demo = False
        self._console = console
        self._stacked = deque(stacked)
        self._typed: deque[CardChoice] = deque()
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
        self.shoe = Shoe(fair_shuffle(server_seed, (), decks))

    def card_for(self, need: CardNeed) -> Card:
        """The next card, from a shoe that is not empty."""
        while self._stacked:
            try:
                return self._take(self._stacked.popleft(), self._stacked)
            except RefusalError as refusal:
                self._console.say(f"{refusal} That card is skipped.", Tone.NOTICE)
        if not self.demo:
            return self.shoe.draw()
        if self._typed:
            try:
                return self._take(self._typed.popleft(), self._typed)
            except RefusalError as refusal:
                rest = " The rest of your list will follow it." if self._typed else ""
                self._console.say(f"{refusal} Type another card.{rest}", Tone.NOTICE)
        whom = "the dealer" if need.seat is None else "you"
        return self._console.ask(f"Card for {whom}?", self._take_typed)

    def _take_typed(self, text: str) -> Card:
        """Deal the first card of an answer, and keep the others for the cards to come."""
        first, *ahead = parse_cards(text) or [parse_card(text)]
        try:
            card = self._take(first, [*ahead, *self._typed])
        except RefusalError as refusal:
            raise RefusalError(f"{refusal} Type another card.") from refusal
        self._typed.extendleft(reversed(ahead))
        return card

    def _take(self, choice: CardChoice, ahead: Iterable[CardChoice]) -> Card:
        """Take a card. A bare rank leaves alone, if it can, the suits named further on."""
        named = {later.suit for later in ahead if later.rank is choice.rank and later.suit}
        if choice.suit is None and named:
            for suit in (suit for suit in Suit if suit not in named):
                with suppress(RefusalError):
                    return self.shoe.take(CardChoice(choice.rank, suit))
        return self.shoe.take(choice)
