"""What a player bets on each of their boxes: which bets are allowed, and how they are typed."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import folded, parse_amount, plain, quoted
from tables.engine.rules import MAX_BOXES, Rules
from tables.engine.side_bets import SIDE_BETS, SideStake

_TYPING_HELP = "Type bets such as 50, 50x2 for two boxes, or 50 pairs 10 21+3 10 / 20."
_KEYS = {
    word: key
    for key, bet in SIDE_BETS.items()
    for word in (folded(key), folded(bet.name), folded(bet.name).removesuffix("s"))
}
_NAMES = "|".join("[ _-]?".join(map(re.escape, word)) for word in sorted(_KEYS, reverse=True))
_SIDE_BET_NAME = re.compile(f"(?<![0-9])({_NAMES}) ?[=:]?")
_BETWEEN_BOXES = re.compile(rf"(?:[/;&|]|, |\band\b)(?! ?(?:{_NAMES}))")
_JOINT = re.compile(r"(?:[/;&|,+]| and| with) ?$")
_TIMES = re.compile(r" ?[x×*] ?([0-9]{1,3})(?![0-9])")


class BoxBet(NamedTuple):
    """A box's bet, with any side bets. Its stored form is `50:pairs=10`."""

    amount: int
    sides: tuple[SideStake, ...] = ()

    def __str__(self) -> str:
        """The stored form."""
        return ":".join([str(self.amount), *(f"{key}={amount}" for key, amount in self.sides)])

    @staticmethod
    def of(amount: int, **sides: int) -> "BoxBet":
        """A bet with side bets by their keys. One of 0 is not placed."""
        return BoxBet(amount, tuple(SideStake(k, sides[k]) for k in SIDE_BETS if sides.get(k)))

    @staticmethod
    def read(text: str) -> "BoxBet":
        """Read back the stored form."""
        amount, *sides = text.split(":")
        stakes = (side.partition("=") for side in sides)
        return BoxBet(int(amount), tuple(SideStake(key, int(stake)) for key, _, stake in stakes))

    @property
    def side_total(self) -> int:
        """The money on its side bets."""
        return sum(side.amount for side in self.sides)

    def to_json(self) -> dict[str, int]:
        """The form that a `bet` command takes."""
        return {"amount": self.amount, **dict.fromkeys(SIDE_BETS, 0), **dict(self.sides)}


def total_staked(boxes: Iterable[BoxBet]) -> int:
    """The money on some boxes, side bets included."""
    return sum(box.amount + box.side_total for box in boxes)


def check_boxes(rules: Rules, boxes: Sequence[BoxBet], funds: int) -> None:
    """Refuse one player's bets if the rules don't allow them, or the funds don't cover them."""
    if not 1 <= len(boxes) <= rules.max_boxes:
        allowed = "one box" if rules.max_boxes == 1 else f"1 to {rules.max_boxes} boxes"
        raise RefusalError(
            f"These rules let you bet on {allowed}, not {len(boxes)}.",
            Cause.NOT_ALLOWED if boxes else Cause.BAD_AMOUNT,
        )
    for place, box in enumerate(boxes, start=1):
        try:
            _check_box(rules, box)
        except RefusalError as refusal:
            which = f"Box {place}: " if len(boxes) > 1 else ""
            raise RefusalError(f"{which}{refusal}", refusal.code) from None
    if (total := total_staked(boxes)) > funds:
        money, in_all = rules.currency.amount, " in all" * (total > boxes[0].amount)
        raise RefusalError(
            f"You can't bet {money(total)}{in_all}: you have only {money(funds)}.",
            Cause.NOT_ENOUGH_MONEY,
        )


def _check_box(rules: Rules, box: BoxBet) -> None:
    """Refuse a bet or a side bet that is outside the limits."""
    rules.check_bet(box.amount, funds=box.amount)
    if box.sides and not rules.side_bets:
        raise RefusalError("These rules have no side bets.", Cause.NOT_ALLOWED)
    if len(SIDE_BETS.keys() & dict(box.sides).keys()) < len(box.sides):
        raise RefusalError(f"A box takes one each of: {', '.join(SIDE_BETS)}.", Cause.INVALID)
    money = rules.currency.amount
    for side in box.sides:
        if not rules.min_bet <= side.amount <= box.amount or side.amount % rules.bet_step:
            steps = f", in steps of {money(rules.bet_step)}" if rules.bet_step > 1 else ""
            raise RefusalError(
                f"{side.side_bet.name} can't be {money(side.amount)}. A side bet is from "
                f"{money(rules.min_bet)} up to its box's bet, {money(box.amount)}{steps}.",
                Cause.BAD_AMOUNT,
            )


def parse_boxes(text: str) -> list[BoxBet]:
    """Read typed bets. A slash parts the boxes, x repeats one, and a side bet goes by its name.

    >>> [" ".join(map(str, parse_boxes(text))) for text in ("$50", "50x2", "50 pairs 10 / 20")]
    ['50', '50 50', '50:pairs=10 20']
    """
    typed = " ".join(plain(text).lower().split())
    return [box for part in _BETWEEN_BOXES.split(typed) for box in _parse_box(part.strip())]


def _parse_box(text: str) -> list[BoxBet]:
    """Read one box's bets, as many times over as is asked."""
    times = [int(found) for found in _TIMES.findall(text)] or [1]
    if len(times) > 1 or not 1 <= times[0] <= MAX_BOXES:
        raise RefusalError(
            f"{quoted(text)} is not a bet on 1 to {MAX_BOXES} boxes. {_TYPING_HELP}",
            Cause.BAD_AMOUNT,
        )
    amount, *named = _SIDE_BET_NAME.split(_TIMES.sub("", text))
    keys = [_KEYS[folded(name)] for name in named[::2]]
    if len(set(keys)) < len(keys):
        raise RefusalError(f"A side bet is named twice. {_TYPING_HELP}", Cause.BAD_AMOUNT)
    try:
        main, *sides = (parse_amount(_JOINT.sub("", part)) for part in [amount, *named[1::2]])
    except RefusalError as refusal:
        # A single word was meant as one amount, so it needs no lesson on boxes.
        more = f" {_TYPING_HELP}" if " " in text or not text else ""
        raise RefusalError(f"{refusal}{more}", refusal.code) from None
    return [BoxBet.of(main, **dict(zip(keys, sides, strict=True)))] * times[0]
