"""The one reader of what people type: amounts, cards and one-letter commands.

Any text gives a value or a RefusalError that names the cause, in time linear in its length.
"""

import re
from typing import NamedTuple

from tables.engine.cards import CardChoice, Rank, Suit
from tables.engine.errors import RefusalError
from tables.engine.rules import MAX_DECKS

MAX_DIGITS = 15
MAX_CARDS = MAX_DECKS * 52
_QUOTED_LENGTH = 20
_AMOUNT = re.compile(
    r"(?P<minus>-)?\$? ?(?P<whole>[0-9]++|[1-9][0-9]{0,2}(?:,[0-9]{3})++)(?:\.(?P<part>[0-9]++))?"
)
_AMOUNT_HELP = "Type a whole number, such as 50, $50 or 1,000."
_CARD_HELP = "Type a rank (A, 2 to 10, J, Q, K) and, if you like, a suit (C, D, H, S), such as 10H."
_RANKS = {rank.value: rank for rank in Rank} | {"T": Rank.TEN}
_SUITS = (
    {suit.value: suit for suit in Suit}
    | {suit.symbol: suit for suit in Suit}
    | dict(zip("♧♢♡♤", Suit, strict=True))
)
_RUN_TOGETHER = re.compile(f"(?:(?:{'|'.join(_RANKS)})[{''.join(_SUITS)}]?+){{2,}}+")
# Phones add a variation selector to a suit symbol, Windows a byte order mark to a file, and
# pasted text may bring zero-width spaces and direction marks.
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060"))


class TypedCommand(NamedTuple):
    """A command such as `d 20`: its lower-case word, and the text after it."""

    word: str
    argument: str


def tidy(text: str) -> str:
    """Text without the spaces, line ends and invisible marks that never matter."""
    return text.translate(_INVISIBLE).strip()


def quoted(text: str) -> str:
    """A short, printable excerpt of someone's text, to name it in a message."""
    shown = "".join(c if c.isprintable() else "?" for c in text[:_QUOTED_LENGTH])
    return f'"{shown}{"..." if len(text) > _QUOTED_LENGTH else ""}"'


def parse_amount(text: str) -> int:
    """Read a whole amount of money."""
    text = tidy(text)
    if not text:
        raise RefusalError(f"No amount was given. {_AMOUNT_HELP}")
    match = _AMOUNT.fullmatch(text)
    if not match:
        raise RefusalError(f"{quoted(text)} is not an amount. {_AMOUNT_HELP}")
    if match["minus"]:
        raise RefusalError(f"{quoted(text)} is negative. {_AMOUNT_HELP}")
    part = match["part"] or ""
    if part.strip("0"):
        raise RefusalError(f"{quoted(text)} is not a whole number. {_AMOUNT_HELP}")
    if len(part) > 2:
        # In much of the world 1.000 is a thousand, so don't guess.
        raise RefusalError(f"{quoted(text)} could mean two things. {_AMOUNT_HELP}")
    digits = match["whole"].replace(",", "").lstrip("0")
    if len(digits) > MAX_DIGITS:
        raise RefusalError(f"{quoted(text)} is too large: at most {MAX_DIGITS} digits.")
    return int(digits or "0")


def parse_decks(text: str) -> int:
    """Read a number of decks."""
    text = tidy(text)
    if not text:
        raise RefusalError(f"No number of decks was given. Choose 1 to {MAX_DECKS}.")
    if not re.fullmatch(r"[0-9]{1,3}", text) or not 1 <= int(text) <= MAX_DECKS:
        raise RefusalError(f"{quoted(text)} is not a number of decks. Choose 1 to {MAX_DECKS}.")
    return int(text)


def parse_card(text: str) -> CardChoice:
    """Read one card, with or without its suit."""
    text = tidy(text)
    if not text:
        raise RefusalError(f"No card was given. {_CARD_HELP}")
    code = text.upper()
    suit = _SUITS.get(code[-1])
    rank = _RANKS.get(code[:-1] if suit else code)
    if rank is None:
        advice = "Type a space between cards." if _RUN_TOGETHER.fullmatch(code) else _CARD_HELP
        raise RefusalError(f"{quoted(text)} is not a card. {advice}")
    return CardChoice(rank, suit)


def parse_cards(text: str) -> list[CardChoice]:
    """Read cards separated by spaces or commas. Blank text is no cards."""
    words = tidy(text).replace(",", " ").split(maxsplit=MAX_CARDS)
    if len(words) > MAX_CARDS:
        raise RefusalError(f"That is too many cards: at most {MAX_CARDS}.")
    return [parse_card(word) for word in words]


def parse_command(text: str) -> TypedCommand:
    """Split a command from what follows it. `d20` reads as `d 20`."""
    text = tidy(text)
    match = re.match(r"[^\W\d]++|\S?", text)
    word = match[0] if match else ""
    return TypedCommand(word.lower(), text[len(word) :].strip())
