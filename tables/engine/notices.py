"""What a dealer announces about the shoe, as codes and in words."""

from enum import StrEnum, auto

from tables.engine.describe import decks_in_words
from tables.engine.rules import Rules, ShufflePoint


class Notice(StrEnum):
    """A shuffle and its cause, or what becomes of a typed card that the shoe lacks."""

    SHUFFLE = auto()
    SHOE_LOW = auto()
    CUT_CARD = auto()
    RAN_OUT = auto()
    VOIDED = auto()
    RESHUFFLE = auto()
    CARD_LACKING = auto()
    LIST_WAITS = auto()
    CARD_SKIPPED = auto()

    @staticmethod
    def of_due_shuffle(rules: Rules) -> "Notice":
        """Why these rules shuffle the shoe unasked."""
        causes = {ShufflePoint.CUT_CARD: Notice.CUT_CARD, ShufflePoint.EVERY_ROUND: Notice.SHUFFLE}
        return causes.get(rules.shuffle_point, Notice.SHOE_LOW)

    def text(self, decks: int, cards: str = "") -> str:
        """The words for a shoe of so many decks, with a line for each card that it lacks."""
        shoe = decks_in_words(decks)
        return "\n".join(_WORDS[self].format(decks=shoe, card=card) for card in cards.split(" "))


_LACKS = "The shoe holds no {card}: every one has been dealt."
_WORDS = {
    Notice.SHUFFLE: "Shuffling {decks}.",
    Notice.SHOE_LOW: "The shoe is low. Shuffling {decks}.",
    Notice.CUT_CARD: "The cut card is out. Shuffling {decks}.",
    Notice.RAN_OUT: "The shoe ran out, so every undecided hand wins. Shuffling {decks}.",
    Notice.VOIDED: "The round was voided, and every stake refunded. Shuffling {decks}.",
    Notice.RESHUFFLE: "Reshuffling ...",
    Notice.CARD_LACKING: f"{_LACKS} Type another card.",
    Notice.LIST_WAITS: f"{_LACKS} Type another card. The rest of your list will follow it.",
    Notice.CARD_SKIPPED: f"{_LACKS} That card is skipped.",
}
