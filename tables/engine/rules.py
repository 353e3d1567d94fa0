"""Rule sets as data: Classic, Casino, Strip, the presets, and whatever a host makes of them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any

from tables.engine.cards import DECK
from tables.engine.errors import Cause, RefusalError
from tables.engine.money import Currency

MAX_SEATS = 7
MAX_DECKS = 100
MAX_BET_LIMIT = 1_000_000
CUSTOM = "custom"
LOW_CARDS = 10
LOW_CARDS_PER_SEAT = 5
PENETRATIONS = range(50, 91)
USUAL_PENETRATION = 75


class ShufflePoint(StrEnum):
    """When the shoe is shuffled by itself."""

    LOW_CARDS = "low_cards"
    WHEN_EMPTY = "when_empty"
    QUARTER = "quarter"
    CUT_CARD = "cut_card"
    EVERY_ROUND = "every_round"


class RunOut(StrEnum):
    """What happens when a card is needed and none is left."""

    HANDS_WIN = "hands_win"
    RESHUFFLE = "reshuffle"


class DoubleOn(StrEnum):
    """Which two-card hands may double."""

    NINE_TO_ELEVEN = "nine_to_eleven"
    ANY_TWO = "any_two"
    TEN_TO_ELEVEN = "ten_to_eleven"

    def allows(self, points: int) -> bool:
        """Whether a two-card hand with this best total may double."""
        lowest = 10 if self is DoubleOn.TEN_TO_ELEVEN else 9
        return self is DoubleOn.ANY_TWO or lowest <= points <= 11


class EarlySurrender(StrEnum):
    """Against which up cards a surrender gets half back even from a dealer's blackjack."""

    NO = "no"
    NOT_ACE = "not_ace"
    ANY = "any"


class Payout(StrEnum):
    """What a blackjack wins."""

    THREE_TO_TWO = "3 to 2"
    SIX_TO_FIVE = "6 to 5"
    EVEN = "1 to 1"

    def winnings(self, stake: int) -> int:
        """The win on this stake, rounded down."""
        won, staked = self.split(" to ")
        return stake * int(won) // int(staked)

    @property
    def ratio(self) -> float:
        """The win for each unit staked, before rounding."""
        return self.winnings(10) / 10


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """One rule set. `max_bet` and `max_hands` are None where there is no limit.

    `penetration` is the percentage of the shoe that is dealt before a cut card.

    >>> eight_decks = STRIP.adjusted(decks=8)
    >>> eight_decks.name, eight_decks.limits
    ('Custom', '10 chips to 1000 chips in steps of 10 chips')
    """

    key: str
    currency: Currency
    min_bet: int
    max_bet: int | None
    bet_step: int
    decks: int
    choose_decks: bool
    shuffle_point: ShufflePoint
    run_out: RunOut
    double_on: DoubleOn
    double_face_down: bool
    max_hands: int | None
    split_aces_one_card: bool
    insurance: bool
    surrender: bool
    stands_on_21: bool
    dealer_hits_soft_17: bool = False
    double_after_split: bool = True
    blackjack_pays: Payout = Payout.THREE_TO_TWO
    hole_card: bool = True
    early_surrender: EarlySurrender = EarlySurrender.NO
    resplit_aces: bool = False
    penetration: int = USUAL_PENETRATION

    @property
    def name(self) -> str:
        """The name that players see."""
        return rules_name(self.key)

    @property
    def default_bet(self) -> int:
        """The bet offered before a player has made one: the allowed bet nearest below 10."""
        most = min(10, self.max_bet or 10)
        return max(self.min_bet, most - most % self.bet_step)

    @property
    def limits(self) -> str:
        """The allowed bets, in words."""
        amount = self.currency.amount
        top = "up to the whole bankroll" if self.max_bet is None else f"to {amount(self.max_bet)}"
        steps = f" in steps of {amount(self.bet_step)}" if self.bet_step > 1 else ""
        return f"{amount(self.min_bet)} {top}{steps}"

    def check_bet(self, bet: int, funds: int) -> None:
        """Refuse a first bet that is outside the limits or the player's means."""
        amount = self.currency.amount
        if bet < self.min_bet:
            raise RefusalError(
                f"{amount(bet)} is below the smallest bet. Bet {self.limits}.", Cause.BAD_AMOUNT
            )
        if self.max_bet is not None and bet > self.max_bet:
            raise RefusalError(
                f"{amount(bet)} is above the largest bet. Bet {self.limits}.", Cause.BAD_AMOUNT
            )
        if bet % self.bet_step:
            step = amount(self.bet_step)
            raise RefusalError(
                f"{amount(bet)} is not a multiple of {step}. Bet {self.limits}.", Cause.BAD_AMOUNT
            )
        if bet > funds:
            raise RefusalError(
                f"You can't bet {amount(bet)}: you have only {amount(funds)}.",
                Cause.NOT_ENOUGH_MONEY,
            )

    def needs_shuffle(self, cards_left: int, seats: int = 1) -> bool:
        """Whether the shoe is too low for a round with this many betting seats."""
        cards = self.decks * len(DECK)
        match self.shuffle_point:
            case ShufflePoint.LOW_CARDS:
                return cards_left <= LOW_CARDS + LOW_CARDS_PER_SEAT * (seats - 1)
            case ShufflePoint.QUARTER:
                return cards_left * 4 <= cards
            case ShufflePoint.CUT_CARD:
                return (cards - cards_left) * 100 >= cards * self.penetration
            case ShufflePoint.EVERY_ROUND:
                return cards_left < cards
            case ShufflePoint.WHEN_EMPTY:
                return False

    def surrenders_against(self, up: int) -> bool:
        """Whether a hand may surrender against an up card of these points (an ace is 1)."""
        return self.surrender and not (up == 1 and self.early_surrender is EarlySurrender.NOT_ACE)

    def asks_early_surrender(self, up: int) -> bool:
        """Whether all seats are asked about surrender before the dealer checks this up card."""
        early = self.hole_card and self.early_surrender is not EarlySurrender.NO
        return early and up in (1, 10) and self.surrenders_against(up)

    @property
    def blackjack_beats_surrender(self) -> bool:
        """Whether a hand that has surrendered still loses its whole bet to a dealer's blackjack."""
        return not self.hole_card and self.early_surrender is EarlySurrender.NO

    def with_decks(self, decks: int) -> "Rules":
        """These rules with the number of decks that a player chose."""
        if not self.choose_decks and decks != self.decks:
            raise RefusalError(
                f"These rules fix the number of decks at {self.decks}.", Cause.BAD_RULES
            )
        return replace(self, decks=decks).checked()

    def adjusted(self, **changes: Any) -> "Rules":
        """A variation. Any real change makes custom rules, or a preset, which play for chips."""
        changed = replace(self, **changes)
        if changed.shuffle_point is not ShufflePoint.CUT_CARD:
            changed = replace(changed, penetration=USUAL_PENETRATION)
        if changed == self:
            return self
        custom = replace(changed, key=CUSTOM, currency=Currency.CHIPS).checked()
        same = (preset for preset in PRESETS.values() if replace(preset, key=CUSTOM) == custom)
        return next(same, custom)

    def checked(self) -> "Rules":
        """These rules, unless they make no sense."""
        limits = [self.min_bet] if self.max_bet is None else [self.min_bet, self.max_bet]
        if not 1 <= self.decks <= MAX_DECKS:
            raise RefusalError(f"Choose 1 to {MAX_DECKS} decks, not {self.decks}.", Cause.BAD_RULES)
        if not all(1 <= limit <= MAX_BET_LIMIT for limit in [*limits, self.bet_step]):
            raise RefusalError(
                f"Bet limits and steps must be from 1 to {MAX_BET_LIMIT}.", Cause.BAD_RULES
            )
        if limits != sorted(limits):
            raise RefusalError("The largest bet can't be below the smallest.", Cause.BAD_RULES)
        if any(limit % self.bet_step for limit in limits):
            raise RefusalError(
                f"The bet limits must be multiples of the step, {self.bet_step}.", Cause.BAD_RULES
            )
        if self.max_hands is not None and self.max_hands < 2:
            raise RefusalError("A split makes two hands, so allow at least 2.", Cause.BAD_RULES)
        if self.shuffle_point is ShufflePoint.WHEN_EMPTY and self.run_out is RunOut.HANDS_WIN:
            raise RefusalError(
                "A shoe that is shuffled only when it is empty must reshuffle when it runs out.",
                Cause.BAD_RULES,
            )
        if self.early_surrender is not EarlySurrender.NO and not self.surrender:
            raise RefusalError(
                "Early surrender needs surrender: allow both (surrender=yes).", Cause.BAD_RULES
            )
        if self.penetration not in PENETRATIONS:
            raise RefusalError(
                f"The cut card comes after {PENETRATIONS[0]} to {PENETRATIONS[-1]} percent "
                f"of the shoe, not {self.penetration}.",
                Cause.BAD_RULES,
            )
        return self

    def to_json(self) -> dict[str, Any]:
        """The stored form."""
        return asdict(self)

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Rules":
        """Read back the stored form. A rule that it lacks has its default."""
        enums = {name: kind(stored[name]) for name, kind in _ENUM_FIELDS.items() if name in stored}
        return Rules(**{**stored, **enums})


_ENUM_FIELDS: dict[str, type[StrEnum]] = {
    "currency": Currency,
    "shuffle_point": ShufflePoint,
    "run_out": RunOut,
    "double_on": DoubleOn,
    "blackjack_pays": Payout,
    "early_surrender": EarlySurrender,
}

CLASSIC = Rules(
    key="classic",
    currency=Currency.CREDITS,
    min_bet=1,
    max_bet=None,
    bet_step=1,
    decks=2,
    choose_decks=True,
    shuffle_point=ShufflePoint.LOW_CARDS,
    run_out=RunOut.HANDS_WIN,
    double_on=DoubleOn.NINE_TO_ELEVEN,
    double_face_down=False,
    max_hands=None,
    split_aces_one_card=False,
    insurance=False,
    surrender=False,
    stands_on_21=False,
)
CASINO = Rules(
    key="casino",
    currency=Currency.DOLLARS,
    min_bet=10,
    max_bet=1000,
    bet_step=10,
    decks=1,
    choose_decks=False,
    shuffle_point=ShufflePoint.WHEN_EMPTY,
    run_out=RunOut.RESHUFFLE,
    double_on=DoubleOn.NINE_TO_ELEVEN,
    double_face_down=True,
    max_hands=2,
    split_aces_one_card=False,
    insurance=True,
    surrender=True,
    stands_on_21=False,
)
STRIP = replace(
    CASINO,
    key="strip",
    decks=6,
    shuffle_point=ShufflePoint.QUARTER,
    double_on=DoubleOn.ANY_TWO,
    double_face_down=False,
    max_hands=4,
    split_aces_one_card=True,
    stands_on_21=True,
)
RULE_SETS = {rules.key: rules for rules in (CLASSIC, CASINO, STRIP)}

_FOR_CHIPS = replace(STRIP, currency=Currency.CHIPS, min_bet=5, max_bet=500, bet_step=5)
VEGAS = replace(_FOR_CHIPS, key="vegas", dealer_hits_soft_17=True, resplit_aces=True)
LONDON = replace(_FOR_CHIPS, key="london", hole_card=False, surrender=False)
EUROPEAN = replace(LONDON, key="european", double_on=DoubleOn.NINE_TO_ELEVEN)
PRESETS = {rules.key: rules for rules in (VEGAS, LONDON, EUROPEAN)}
NAMED_RULES = RULE_SETS | PRESETS


def rules_name(key: str) -> str:
    """The name that players see for a rule set's key, custom rules included."""
    return "Las Vegas" if key == VEGAS.key else key.title()
