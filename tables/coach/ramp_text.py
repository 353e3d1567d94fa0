"""Reading bet ramps and spreads as counters type them."""

import re
from typing import NamedTuple

from tables.coach.systems import parse_whole_true_count, plain_signs, signed
from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import MONEY_SIGNS, has_money_sign, parse_money, quoted

LONGEST_TEXT = 2000
LONGEST_LIST = 25
HELP = "Type true counts with their bets, such as 0:1, 1:2, 2:4, or a spread, such as 1-12."
# A common spread of 1 to 8 for a level-one count. Any other spread rises in the same shape.
STARTER_BETS = {1: 1, 2: 2, 3: 4, 4: 6, 5: 8}
_SIGN = f"[{MONEY_SIGNS}]"
_UNITS = r"[0-9]{0,20}\.?[0-9]{1,20}"
_BET = rf"{_SIGN}[0-9.]+k?|[0-9.]+k?{_SIGN}|{_UNITS}[ux]?"
_STEP = re.compile(rf"([<>≤≥]?)([-+]?[0-9.]+)\+?:([-+]?)({_BET})")
_SPREAD = re.compile(rf"({_BET}) ?(?:-|to) ?({_BET})")


class TypedBets(NamedTuple):
    """Bets by true count, in units or in money."""

    bets: dict[int, float]
    is_money: bool

    @property
    def smallest(self) -> float:
        """The smallest bet that is placed, if any is."""
        return min(filter(None, self.bets.values()), default=0)


def parse_bets(text: str, level: int = 1) -> TypedBets:
    """Read steps, a list of bets or a spread. The last two rise from +1, times a count's `level`.

    >>> [parse_bets(text).bets for text in ("<=0:1, 2:4", "1,2,4", "1 to 12")]
    [{0: 1, 2: 4}, {1: 1, 2: 2, 3: 4}, {1: 1, 2: 3, 3: 6, 4: 9, 5: 12}]
    """
    if len(text) > LONGEST_TEXT:
        raise RefusalError(
            f"That ramp is too long: at most {LONGEST_TEXT} characters.", Cause.BAD_STRATEGY
        )
    text = _tidied(text)
    if spread := _SPREAD.fullmatch(text):
        words, rising = list(spread.groups()), _rising(*_ends(spread))
        bets = {count * level: bet for count, bet in rising.items()}
    elif _is_list(words := re.split(r" ?[ ,;/-] ?", text.rstrip(",; "))):
        bets = {place * level: _bet(word) for place, word in enumerate(words, 1)}
        if len(bets) > LONGEST_LIST:
            raise RefusalError(
                f"That list is too long: at most {LONGEST_LIST} bets.", Cause.BAD_STRATEGY
            )
    else:
        steps = re.findall(r"[^\s,;]+", text)
        words, bets = [step.rpartition(":")[2].lstrip("+-") for step in steps], _steps(steps)
    kinds = {has_money_sign(word) for word in words if _bet(word)}
    if len(kinds) > 1:
        raise RefusalError(
            "That ramp mixes money and units. Give every bet a money sign, or none.",
            Cause.BAD_STRATEGY,
        )
    return TypedBets(bets, any(kinds))


def check_one_reading(text: str) -> None:
    """Ask what a lone step such as 1:12 means. Read as steps, it would be flat bets of 12."""
    step = _STEP.fullmatch(_tidied(text).strip(",; "))
    if not step or step[1] in ("<", "≤") or step[3]:
        return
    count, bet = parse_whole_true_count(step[2]), step[4]
    if count and _bet(bet) not in (0, 1):
        could_spread = step[0] == f"{count}:{bet}" and 0 < count < _bet(bet)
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
    if not spread or has_money_sign(typed):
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
    text = re.sub(r" ?(?:->|=>|[:=→])[ :]*", ":", text)
    text = re.sub(rf"(?<=[<>≤≥]) |(?<=[-+]) (?=[0-9.]+:)|(?<=:{_SIGN}) ", "", text)
    # A comma groups thousands only in a step's bet or in money: 25,100 is a list of two bets.
    grouped = rf"(?<=[:{MONEY_SIGNS}])[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9:])"
    return re.sub(grouped, lambda number: number[0].replace(",", ""), text)


def _is_list(words: list[str]) -> bool:
    """Whether these are two or more bets. The 000 of 1,000 is not one."""
    return len(words) > 1 and all(re.fullmatch(f"(?!0[0-9])(?:{_BET})", word) for word in words)


def _bet(word: str) -> float:
    """The size of a bet, in units or in money."""
    size = parse_money(word) if has_money_sign(word) else float(word.rstrip("ux"))
    return int(size) if size.is_integer() else size


def _ends(spread: re.Match[str]) -> tuple[float, float]:
    """A spread's smallest and largest bets."""
    low, high = map(_bet, spread.groups())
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


def _steps(words: list[str]) -> dict[int, float]:
    """The bet from each true count up."""
    bets: dict[int, float] = {}
    lowest = {}
    for word in words:
        step = _STEP.fullmatch(word)
        if not step:
            raise RefusalError(
                f"{quoted(word)} is not a step of a ramp. {HELP}", Cause.BAD_STRATEGY
            )
        count = parse_whole_true_count(step[2]) + {"<": -1, ">": 1}.get(step[1], 0)
        count = parse_whole_true_count(str(count))
        bet = -_bet(step[4]) if step[3] == "-" else _bet(step[4])
        if bets.setdefault(count, bet) != bet:
            raise RefusalError(
                f"The ramp has two bets for a true count of {signed(count)}.", Cause.BAD_STRATEGY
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
