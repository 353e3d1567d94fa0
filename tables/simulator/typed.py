"""Reading the simulator's numbers as people type them."""

import re
from decimal import Decimal

from tables.engine.errors import RefusalError
from tables.engine.parsing import plain, quoted

# Digits may be grouped in threes. A comma before one or two digits is a decimal point.
_NUMBER = (
    r"(?P<whole>[1-9][0-9]{0,2}(?:[, _][0-9]{3}){1,6}|[0-9]{0,20})(?:[.,](?P<part>[0-9]{1,2}))?"
)
_POWERS = {"k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "g": 9, "bn": 9, "billion": 9}
_ROUNDS = re.compile(rf"{_NUMBER} ?(?:e\+?(?P<power>[0-9]{{1,2}})|(?P<word>{'|'.join(_POWERS)}))?")


def parse_number(text: str, mark: str = "") -> float:
    """Read a number from 0 up, such as 2.5 or 1,000. A `mark` such as $ or % may go with it.

    >>> parse_number("$2.50", "$"), parse_number("0,5 %", "%"), parse_number("1 000")
    (2.5, 0.5, 1000.0)
    """
    bare = plain(text).removeprefix(mark).removesuffix(mark).strip()
    match = re.fullmatch(_NUMBER, bare)
    if not (match and bare):
        raise RefusalError(
            f"{quoted(plain(text))} is not a number from 0 up with at most two decimals. "
            "Type one such as 10, 2.5 or 1,000."
        )
    return float(_value(match))


def parse_whole(text: str) -> int:
    """Read a whole number from 0 up, such as 1,000,000, 1e6, 1M or 1 million.

    >>> {parse_whole(text) for text in ("2,500,000", "2.5e6", "2.5M", "2500 k")}
    {2500000}
    """
    match = _ROUNDS.fullmatch(plain(text).lower())
    if match and (match["whole"] or match["part"]):
        value = _value(match).scaleb(int(match["power"] or _POWERS.get(match["word"], 0)))
        if value == int(value):
            return int(value)
    raise RefusalError(
        f"{quoted(plain(text))} is not a whole number from 0 up. Type one such as 5, 1,000 or 10M."
    )


def _value(match: re.Match[str]) -> Decimal:
    """The number that the pattern for one has found."""
    return Decimal(f"0{re.sub('[, _]', '', match['whole'])}.{match['part'] or 0}")
