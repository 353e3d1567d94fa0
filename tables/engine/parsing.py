"""The one reader of what people type: amounts, numbers, cards and one-letter commands.

Any text gives a value or a RefusalError that names the cause, in time linear in its length.
"""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from tables.engine.cards import MAX_DECKS, CardChoice, Rank, Suit
from tables.engine.errors import Cause, RefusalError

MAX_DIGITS = 15
PENETRATIONS = range(50, 91)
MAX_CARDS = MAX_DECKS * 52
_QUOTED_LENGTH = 20
# All money is play money, so these signs mean the same.
MONEY_SIGNS = "$£€¥"
_POWERS = {"k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "g": 9, "bn": 9, "billion": 9}
_POWER = f"(?: ?(?P<word>{'|'.join(_POWERS)}))?"
# Thousands are grouped by commas or by spaces, and a money sign goes before or after.
_AMOUNT = re.compile(
    rf"(?P<minus>[-−])?(?P<before>[{MONEY_SIGNS}] ?)?"
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[, ])[0-9]{3}(?:(?P=gap)[0-9]{3})*+|[0-9]++)"
    rf"(?:\.(?P<part>[0-9]++))?{_POWER}(?(before)|(?: ?[{MONEY_SIGNS}])?)"
)
# Digits may be grouped in threes. A comma before one or two digits is a decimal point.
_DIGITS = (
    r"(?P<whole>[1-9][0-9]{0,2}(?:[, _][0-9]{3}){1,6}|[0-9]{0,20})(?:[.,](?P<part>[0-9]{1,2}))?"
)
_NUMBER = re.compile(rf"{_DIGITS}(?: ?e\+?(?P<power>[0-9]{{1,2}})|{_POWER})")
_DECIMAL = r"[0-9]{0,3}[.,][0-9]{1,20}|[0-9]{1,3}"
_PENETRATION = re.compile(rf"({_DECIMAL}) ?(?:(%|percent)|(?:/|of) ?([1-9][0-9]{{0,3}}))?")
_AMOUNT_HELP = "Type a whole number, such as 50, $50, 1,000 or 10k."
_CARD_HELP = "Type a rank (A, 2 to 10, J, Q, K) and, if you like, a suit (C, D, H, S), such as 10H."
_RANKS = {rank.value: rank for rank in Rank} | {"T": Rank.TEN}
_SUITS = (
    {suit.value: suit for suit in Suit}
    | {suit.symbol: suit for suit in Suit}
    | dict(zip("♧♢♡♤", Suit, strict=True))
)
_CARD = re.compile(f"({'|'.join(_RANKS)})([{''.join(_SUITS)}])?+")
_RUN_TOGETHER = re.compile(f"(?:{_CARD.pattern})++")
_BETWEEN_CARDS = re.compile(r"[\s,、+‐–—-]++")
# A total that is no card, such as 16 or "soft 18". 22 is two twos, and 10 a ten.
_TOTAL = re.compile(r"(?:hard|soft) ?[0-9]{1,2}|1[1-9]|2[01]", re.IGNORECASE)
# Phones add a variation selector to a suit symbol, Windows a byte order mark to a file, and
# pasted text may bring zero-width spaces and direction marks.
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060"))
# Keyboards for Chinese and Japanese type full-width forms, and many group digits by a fixed space.
_PLAIN = (
    _INVISIBLE
    | {wide: unicodedata.normalize("NFKC", chr(wide)) for wide in range(0xFF01, 0xFF5F)}
    | str.maketrans("￡￥", "£¥")
    | dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000"), " ")
)


class TypedCommand(NamedTuple):
    """A command such as `d 20`: its lower-case word, and the text after it."""

    word: str
    argument: str


def tidy(text: str) -> str:
    """Text without the spaces, line ends and invisible marks that never matter."""
    return text.translate(_INVISIBLE).strip()


def plain(text: str) -> str:
    """Tidy text, with full-width characters and unusual spaces as their plain forms."""
    return text.translate(_PLAIN).strip()


def folded(text: str) -> str:
    """A name or value without its case and separators, so that 6:5 reads as "6 to 5"."""
    return re.sub(r"[\s_–-]+", "", plain(text).lower().replace(":", "to"))


def quoted(text: str) -> str:
    """A short, printable excerpt of someone's text, to name it in a message."""
    shown = "".join(c if c.isprintable() else "?" for c in text[:_QUOTED_LENGTH])
    return f'"{shown}{"..." if len(text) > _QUOTED_LENGTH else ""}"'


def parse_amount(text: str) -> int:
    """Read a whole amount of money.

    >>> [parse_amount(text) for text in ("50", "$50", "50$", "£50.00", "1,000", "1 000", "2.5k")]
    [50, 50, 50, 50, 1000, 1000, 2500]
    """
    text = plain(text)
    if not text:
        raise RefusalError(f"No amount was given. {_AMOUNT_HELP}", Cause.BAD_AMOUNT)
    match = _AMOUNT.fullmatch(text.lower())
    if not match:
        raise RefusalError(f"{quoted(text)} is not an amount. {_AMOUNT_HELP}", Cause.BAD_AMOUNT)
    if match["minus"]:
        raise RefusalError(f"{quoted(text)} is negative. {_AMOUNT_HELP}", Cause.BAD_AMOUNT)
    part, power = match["part"] or "", _POWERS.get(match["word"], 0)
    if part[power:].strip("0"):
        raise RefusalError(
            f"{quoted(text)} is not a whole number. {_AMOUNT_HELP}", Cause.BAD_AMOUNT
        )
    if len(part) > 2:
        # In much of the world 1.000 is a thousand, so don't guess.
        raise RefusalError(
            f"{quoted(text)} could mean two things. {_AMOUNT_HELP}", Cause.BAD_AMOUNT
        )
    digits = (re.sub("[, ]", "", match["whole"]) + part[:power].ljust(power, "0")).lstrip("0")
    if len(digits) > MAX_DIGITS:
        raise RefusalError(
            f"{quoted(text)} is too large: at most {MAX_DIGITS} digits.", Cause.BAD_AMOUNT
        )
    return int(digits or "0")


def parse_number(text: str, marks: str = "") -> float:
    """Read a number from 0 up, such as 2.5 or 10k. One of the `marks`, such as %, may go with it.

    >>> parse_number("€2.50", MONEY_SIGNS), parse_number("0,5 %", "%"), parse_number("1 000")
    (2.5, 0.5, 1000.0)
    """
    text = plain(text)
    bare = text[1:] if text.startswith(tuple(marks)) else text
    bare = text[:-1] if text.endswith(tuple(marks)) else bare
    if (value := _number(bare.strip())) is None:
        raise RefusalError(
            f"{quoted(text)} is not a number from 0 up with at most two decimals. "
            "Type one such as 10, 2.5 or 1,000.",
            Cause.BAD_AMOUNT,
        )
    return float(value)


def parse_money(text: str) -> float:
    """Read an amount of money that need not be whole, such as $2.50 or £10k."""
    return parse_number(text, MONEY_SIGNS)


def has_money_sign(text: str) -> bool:
    """Whether something is typed as money, where it could also be in units."""
    return any(sign in plain(text) for sign in MONEY_SIGNS)


def parse_whole(text: str) -> int:
    """Read a whole number from 0 up, such as 1,000,000, 1e6, 1M or 1 million.

    >>> {parse_whole(text) for text in ("2,500,000", "2.5e6", "2.5M", "2500 k")}
    {2500000}
    """
    text = plain(text)
    if (value := _number(text)) is None or value != int(value):
        raise RefusalError(
            f"{quoted(text)} is not a whole number from 0 up. Type one such as 5, 1,000 or 10M.",
            Cause.BAD_AMOUNT,
        )
    return int(value)


def _number(text: str) -> Decimal | None:
    """The number that this text is, if it is one."""
    match = _NUMBER.fullmatch(text.lower())
    if not (match and (match["whole"] or match["part"])):
        return None
    digits = Decimal(f"0{re.sub('[, _]', '', match['whole'])}.{match['part'] or 0}")
    return digits.scaleb(int(match["power"] or _POWERS.get(match["word"], 0)))


def parse_decks(text: str) -> int:
    """Read a number of decks."""
    text = plain(text)
    if not text:
        raise RefusalError(
            f"No number of decks was given. Choose 1 to {MAX_DECKS}.", Cause.BAD_RULES
        )
    if not re.fullmatch(r"[0-9]{1,3}", text) or not 1 <= int(text) <= MAX_DECKS:
        raise RefusalError(
            f"{quoted(text)} is not a number of decks. Choose 1 to {MAX_DECKS}.", Cause.BAD_RULES
        )
    return int(text)


def parse_penetration(text: str) -> int:
    """Read how much of the shoe is dealt before the cut card, to the nearest whole percent.

    >>> [parse_penetration(text) for text in ("75", "0.75", "75.00%", "83.3", "5/6", "4.5/6")]
    [75, 75, 75, 83, 83, 75]
    """
    percent = Fraction(0)
    if match := _PENETRATION.fullmatch(plain(text).lower()):
        number = Fraction(match[1].replace(",", "."))
        is_share = match[3] or (number < 1 and not match[2])
        percent = 100 * number / int(match[3] or 1) if is_share else number
    if not PENETRATIONS[0] <= percent <= PENETRATIONS[-1]:
        raise RefusalError(
            f"{quoted(plain(text))} is not a place for the cut card. Choose {PENETRATIONS[0]} to "
            f"{PENETRATIONS[-1]} percent dealt, typed as 75, 0.75 or 4.5/6.",
            Cause.BAD_RULES,
        )
    return int(percent + Fraction(1, 2))


def parse_cards(text: str) -> list[CardChoice]:
    """Read cards that are run together, or parted by spaces, commas, - or +. Blank is no cards.

    >>> [" ".join(map(str, parse_cards(text))) for text in ("A7", "106", "AhKd", "10-6", "t♠, 5")]
    ['A 7', '10 6', 'AH KD', '10 6', '10S 5']
    """
    text = plain(text)
    if _TOTAL.fullmatch(text):
        raise RefusalError(
            f"{quoted(text)} is a total, so name the cards that make it. Type them as 10 6 or A 7.",
            Cause.BAD_CARDS,
        )
    cards: list[CardChoice] = []
    for word in filter(None, _BETWEEN_CARDS.split(text)):
        # No rank is 0 or 1 and no suit is a rank, so a run of cards has only one reading.
        if not _RUN_TOGETHER.fullmatch(code := word.upper()):
            raise RefusalError(f"{quoted(word)} is not a card. {_CARD_HELP}", Cause.BAD_CARDS)
        cards += (CardChoice(_RANKS[rank], _SUITS.get(suit)) for rank, suit in _CARD.findall(code))
        if len(cards) > MAX_CARDS:
            raise RefusalError(f"That is too many cards: at most {MAX_CARDS}.", Cause.BAD_CARDS)
    return cards


def parse_command(text: str) -> TypedCommand:
    """Split a command from what follows it. `d20` reads as `d 20`."""
    text = plain(text)
    match = re.match(r"[^\W\d]++|\S?", text)
    word = match[0] if match else ""
    return TypedCommand(word.lower(), text[len(word) :].strip())
