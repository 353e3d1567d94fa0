"""Reading bet ramps and spreads as counters type them."""

import re
from typing import NamedTuple

from tables.coach.count_range import HI_LO_SCALE, CountScale
from tables.coach.count_text import parse_whole_true_count, plain_signs
from tables.coach.systems import TRUE_COUNT_LIMIT, signed
from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import MONEY_SIGNS, has_money_sign, parse_money, quoted
from tables.engine.rules import MAX_BOXES

# The stored form of any ramp fits, so whatever was saved can be read back.
LONGEST_TEXT = 2500
LONGEST_LIST = 25
HELP = "Type counts with their bets, such as 0:1, 1:2, 2:4, or a spread, such as 1-12."
# A common spread of 1 to 8 for Hi-Lo. Any other spread rises in the same shape.
STARTER_BETS = {1: 1, 2: 2, 3: 4, 4: 6, 5: 8}
_SIGN = f"[{MONEY_SIGNS}]"
_UNITS = r"[0-9]{0,20}\.?[0-9]{1,20}"
_BET = rf"{_SIGN}[0-9.]+k?|[0-9.]+k?{_SIGN}|{_UNITS}[ux]?"
_BOXES = "(?:x[0-9]{1,20})?"
_STEP = re.compile(rf"([<>≤≥]?)([-+]?[0-9.]+)\+?:([-+]?)((?:{_BET}){_BOXES})")
_SPREAD = re.compile(rf"({_BET}) ?(?:-|to) ?({_BET})({_BOXES})")


class TypedBets(NamedTuple):
    """Each box's bet by count, in units or in money, and the boxes of the steps that name any."""

    bets: dict[int, float]
    boxes: dict[int, int]
    is_money: bool

    @property
    def smallest(self) -> float:
        """The smallest bet that is placed, if any is."""
        return min(filter(None, self.bets.values()), default=0)


def parse_bets(text: str, scale: CountScale = HI_LO_SCALE) -> TypedBets:
    """Read steps, a list of bets or a spread. The last two rise from Hi-Lo's +1, on a `scale`.

    >>> [parse_bets(text).bets for text in ("<=0:1, 2:4", "1,2,4", "1 to 12")]
    [{0: 1, 2: 4}, {1: 1, 2: 2, 3: 4}, {1: 1, 2: 3, 3: 6, 4: 9, 5: 12}]
    """
    if len(text) > LONGEST_TEXT:
        raise RefusalError(
            f"That ramp is too long: at most {LONGEST_TEXT} characters.", Cause.BAD_STRATEGY
        )
    text = _tidied(text)
    if spread := _SPREAD.fullmatch(text):
        if spread[3]:
            raise RefusalError(
                "A spread does not say at which counts you play more boxes. "
                "Type steps, such as 0:1, 2:3x2 for two boxes of 3 units from +2.",
                Cause.BAD_STRATEGY,
            )
        words, named = [spread[1], spread[2]], {}
        bets = {scale.at(count): bet for count, bet in _rising(*_ends(spread)).items()}
    else:
        words = re.split(r" ?[ ,;/-] ?", text.rstrip(",; "))
        named = _listed(words, scale) if _is_list(words) else _steps(re.findall(r"[^\s,;]+", text))
        words, bets = list(named.values()), {count: _bet(word) for count, word in named.items()}
    kinds = {has_money_sign(word) for word in words if _bet(word)}
    if len(kinds) > 1:
        raise RefusalError(
            "That ramp mixes money and units. Give every bet a money sign, or none.",
            Cause.BAD_STRATEGY,
        )
    boxes = {count: held for count, word in named.items() if (held := _boxes(word))}
    return TypedBets(bets, boxes, any(kinds))


def check_one_reading(text: str) -> None:
    """Ask what a lone step such as 1:12 means. Read as steps, it would be flat bets of 12."""
    step = _STEP.fullmatch(_tidied(text).strip(",; "))
    if not step or step[1] in ("<", "≤") or step[3]:
        return
    count, bet = parse_whole_true_count(step[2]), step[4]
    if count and (_bet(bet) not in (0, 1) or _boxes(bet) > 1):
        could_spread = step[0] == f"{count}:{bet}" and 0 < count < _bet(bet) and not _boxes(bet)
        least = "your smallest bet" if has_money_sign(bet) else "1"
        readings = [
            *[f"{count}-{bet} for a spread"] * (could_spread and not has_money_sign(bet)),
            f"{count - 1}:{least}, {count}:{bet} to raise the bet at {signed(count)}",
            f"or 0:{bet} for flat bets",
        ]
        raise RefusalError(
            f"Which does {quoted(text.strip())} mean? Type {'; '.join(readings)}.",
            Cause.BAD_STRATEGY,
        )


def parse_spread(text: str) -> int:
    """Read a spread from one unit, as its largest bet.

    >>> {parse_spread(text) for text in ("12", "1-12", "1 to 12", "1:12")}
    {12}
    """
    typed = _tidied(text[:LONGEST_TEXT]).replace(":", "-")
    spread = _SPREAD.fullmatch(typed) or _SPREAD.fullmatch(f"1-{typed}")
    if not spread or spread[3] or has_money_sign(typed):
        raise RefusalError(
            f"{quoted(text)} is not a spread in units. Type one such as 1-12.", Cause.BAD_STRATEGY
        )
    low, high = _ends(spread)
    if low != 1 or high % 1:
        like = max(round(high / low), 1)
        raise RefusalError(
            f"A spread runs from 1 unit to a whole number of them, as in 1-{like}.",
            Cause.BAD_STRATEGY,
        )
    return int(high)


def _tidied(text: str) -> str:
    """A typed ramp with a colon in each step, and spaces and commas only between steps."""
    text = " ".join(plain_signs(text).lower().replace("\t", ":").split())
    text = re.sub(r"tc ?| ?units?", "", text).replace("<=", "≤").replace(">=", "≥")
    text = re.sub(r" ?[×*] ?| x ?|(?<=[0-9])x (?=[1-3](?:$|[,;]| [-+0-9]+:))", "x", text)
    text = re.sub(r"(?<=x[0-9]) ?(?:box(?:es)?|hands?|spots?)", "", text)
    text = re.sub(r" ?(?:->|=>|[:=→])[ :]*", ":", text)
    text = re.sub(rf"(?<=[<>≤≥]) |(?<=[-+]) (?=[0-9.]+:)|(?<=:{_SIGN}) ", "", text)
    # A comma groups thousands only in a step's bet or in money: 25,100 is a list of two bets.
    grouped = rf"(?<=[:{MONEY_SIGNS}])[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9:])"
    return re.sub(grouped, lambda number: number[0].replace(",", ""), text)


def _is_list(words: list[str]) -> bool:
    """Whether these are two or more bets. The 000 of 1,000 is not one."""
    bet = f"(?!0[0-9])(?:{_BET}){_BOXES}"
    return len(words) > 1 and all(re.fullmatch(bet, word) for word in words)


def _listed(words: list[str], scale: CountScale) -> dict[int, str]:
    """A list's bets, each from the next count on the scale."""
    counts = [scale.at(place) for place in range(1, LONGEST_LIST + 1)]
    most = sum(count <= TRUE_COUNT_LIMIT for count in counts)
    if len(words) > most:
        raise RefusalError(f"That list is too long: at most {most} bets.", Cause.BAD_STRATEGY)
    return dict(zip(counts, words, strict=False))


def _bet(word: str) -> float:
    """The size of each box's bet, in units or in money."""
    word = word.partition("x")[0]
    size = parse_money(word.lstrip("-")) if has_money_sign(word) else abs(float(word.rstrip("u")))
    size = -size if word.startswith("-") else size
    return int(size) if size.is_integer() else size


def _boxes(word: str) -> int:
    """The boxes that a bet such as 3x2 is placed on, or 0 if it does not say."""
    digits = word.rpartition("x")[2] if "x" in word else ""
    if digits and not 1 <= int(digits) <= MAX_BOXES:
        raise RefusalError(
            f"{quoted(word)} is a bet on {digits} boxes, and you may play 1 to {MAX_BOXES}. "
            "The bet comes first: 3x2 is two boxes of 3 units.",
            Cause.BAD_STRATEGY,
        )
    return int(digits or 0)


def _ends(spread: re.Match[str]) -> tuple[float, float]:
    """A spread's smallest and largest bets."""
    low, high = _bet(spread[1]), _bet(spread[2])
    if not 0 < low <= high:
        raise RefusalError(
            f"{quoted(spread[0])} is not a spread, which rises from a bet above 0. {HELP}",
            Cause.BAD_STRATEGY,
        )
    return low, high


def _rising(low: float, high: float) -> dict[int, float]:
    """A spread as steps, in whole multiples of its smallest bet up to the last."""
    top = max(STARTER_BETS.values())
    bets: dict[int, float] = {}
    for count, usual in STARTER_BETS.items():
        between = low * round(1 + (high / low - 1) * (usual - 1) / (top - 1))
        if (bet := high if usual == top else min(between, high)) not in bets.values():
            bets[count] = bet
    return bets


def _steps(words: list[str]) -> dict[int, str]:
    """The bet from each count up, as it was typed."""
    bets: dict[int, str] = {}
    lowest = {}
    for word in words:
        step = _STEP.fullmatch(word)
        if not step:
            raise RefusalError(
                f"{quoted(word)} is not a step of a ramp. {HELP}", Cause.BAD_STRATEGY
            )
        count = parse_whole_true_count(step[2]) + {"<": -1, ">": 1}.get(step[1], 0)
        count = parse_whole_true_count(str(count))
        bet = step[3].strip("+") + step[4]
        first = bets.setdefault(count, bet)
        if (_bet(first), _boxes(first)) != (_bet(bet), _boxes(bet)):
            raise RefusalError(
                f"The ramp has two bets for a count of {signed(count)}.", Cause.BAD_STRATEGY
            )
        if step[1] in ("<", "≤"):
            lowest[count] = word
    if misplaced := [word for count, word in lowest.items() if count > min(bets)]:
        raise RefusalError(
            f"{quoted(misplaced[0])} is not the lowest step. "
            "Type each of the others with the count where its bet starts, such as 2:4.",
            Cause.BAD_STRATEGY,
        )
    return bets
