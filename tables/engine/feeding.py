"""Feeding a round from a shoe, with any cards that were typed ahead."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

from tables.engine.cards import Card, CardChoice, Suit
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import ShoeEvent
from tables.engine.notices import Notice
from tables.engine.parsing import MAX_CARDS, parse_cards
from tables.engine.rules import Rules, RunOut

GAP = "?"


class CardSupply(Protocol):
    """A shoe that can be replaced by a new one."""

    @property
    def cards_left(self) -> int:
        """How many cards remain."""

    def draw(self) -> Card:
        """Deal the next card."""

    def take(self, choice: CardChoice) -> Card:
        """Deal a chosen card, or raise `RefusalError` and change nothing."""

    def reshuffle(self) -> None:
        """Bring in a full new shoe in the middle of a round."""


class NextInput(NamedTuple):
    """The round's next input, or None if a person must type a card, and anything to tell them.

    `lacking` lists the typed cards that the notice is about.
    """

    entry: Card | ShoeEvent | None
    notice: Notice | None = None
    lacking: str = ""


class CardQueue:
    """Cards typed ahead. After one that the shoe lacks, the rest wait behind a gap for another."""

    def __init__(self, choices: Iterable[CardChoice] = (), *, has_gap: bool = False) -> None:
        """Queue these cards."""
        self.choices = list(choices)
        self.has_gap = has_gap

    def __str__(self) -> str:
        """The stored form: the cards, after a question mark if there is a gap."""
        return " ".join([GAP] * self.has_gap + list(map(str, self.choices)))

    @staticmethod
    def from_text(text: str) -> "CardQueue":
        """Read back the stored form."""
        return CardQueue(parse_cards(text.removeprefix(GAP)), has_gap=text.startswith(GAP))

    def add(self, typed: Sequence[CardChoice]) -> None:
        """Queue cards that were typed while none is needed."""
        self._check_room(typed)
        self.choices += typed

    def deal_typed(self, supply: CardSupply, typed: Sequence[CardChoice]) -> Card:
        """Deal the first typed card, and queue the others first. A refusal changes nothing."""
        self._check_room(typed)
        first, *ahead = typed
        try:
            card = _take(supply, first, [*ahead, *self.choices])
        except RefusalError as refusal:
            raise RefusalError(f"{refusal} Type another card.", refusal.code) from refusal
        self.choices[:0], self.has_gap = ahead, False
        return card

    def deal_any(self, supply: CardSupply) -> Card:
        """Let the shoe choose the card that a person was asked for."""
        self.has_gap = False
        return supply.draw()

    def _check_room(self, typed: Sequence[CardChoice]) -> None:
        """Refuse no cards, or too many."""
        if not typed:
            raise RefusalError(
                "No card was given. Type one such as 10H, or a list of them.", Cause.BAD_CARDS
            )
        if len(self.choices) + len(typed) > MAX_CARDS:
            raise RefusalError(
                f"That is too many cards ahead: at most {MAX_CARDS}.", Cause.BAD_CARDS
            )


def next_input(
    rules: Rules, supply: CardSupply, queue: CardQueue | None = None, *, demo: bool = False
) -> NextInput:
    """What to give a round that needs a card. Queued cards come first.

    In a `demo` a person types each card, and is asked for another where the shoe lacks a queued
    one. Otherwise the shoe deals, and such a card is skipped.
    """
    if not supply.cards_left:
        return NextInput(run_out(rules, supply.reshuffle))
    card, skipped = None, []
    while not card and queue and queue.choices and not (demo and queue.has_gap):
        choice = queue.choices.pop(0)
        try:
            card = _take(supply, choice, queue.choices)
        except RefusalError:
            if demo:
                queue.has_gap = bool(queue.choices)
                return NextInput(
                    None, Notice.LIST_WAITS if queue.has_gap else Notice.CARD_LACKING, str(choice)
                )
            skipped.append(str(choice))
    card = card or (None if demo else supply.draw())
    return NextInput(card, Notice.CARD_SKIPPED, " ".join(skipped)) if skipped else NextInput(card)


def run_out(rules: Rules, reshuffle: Callable[[], None]) -> ShoeEvent:
    """What becomes of a card that is needed from an empty shoe. A new shoe is brought in."""
    if rules.run_out is RunOut.HANDS_WIN:
        return ShoeEvent.RUN_OUT
    reshuffle()
    return ShoeEvent.RESHUFFLE


def _take(supply: CardSupply, choice: CardChoice, ahead: Iterable[CardChoice]) -> Card:
    """Take a card. A bare rank leaves alone, if it can, the suits named further on."""
    named = {later.suit for later in ahead if later.rank is choice.rank and later.suit}
    if choice.suit is None and named:
        for suit in (suit for suit in Suit if suit not in named):
            with suppress(RefusalError):
                return supply.take(CardChoice(choice.rank, suit))
    return supply.take(choice)
