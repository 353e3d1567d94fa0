"""Rule sets as data: Classic, Casino, Strip, the presets, and whatever a host makes of them."""

# ruff: noqa: RUF009 (`rule` gives a field, not a default.)

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from enum import EnumType, StrEnum
from functools import lru_cache
from typing import Any

from tables.engine.cards import DECK, MAX_DECKS
from tables.engine.declaring import (
    ANY_VALUE,
    VARIATION,
    WAYS_TO_SAY_NO,
    Group,
    Option,
    Variation,
    no,
    no_limit,
    rule,
    yes,
)
from tables.engine.errors import Cause, RefusalError
from tables.engine.money import Currency
from tables.engine.parsing import PENETRATIONS, parse_amount, parse_decks, parse_penetration

MAX_SEATS = 7
MAX_BOXES = 3
MAX_BET_LIMIT = 1_000_000
CUSTOM = "custom"
LOW_CARDS = 10
LOW_CARDS_PER_SEAT = 5
USUAL_PENETRATION = 75
# Parts of the shorthand's patterns.
_NOT = "(?:no?|no[ -])"
_PEN = "pen(?:etration)?"
_SHARE = r"([0-9.]+/[0-9]+|[0-9]*[.,]?[0-9]+ ?%?)"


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

    `penetration` is the percentage of the shoe that is dealt before a cut card. Each `rule` is
    its whole declaration: forms, `--with`, shorthand, the rules page and cache keys follow from it.

    >>> eight_decks = STRIP.adjusted(decks=8)
    >>> eight_decks.name, eight_decks.limits
    ('Custom', '10 chips to 1000 chips in steps of 10 chips')
    """

    key: str
    currency: Currency
    choose_decks: bool
    max_boxes: int = MAX_BOXES
    side_bets: bool = True
    min_bet: int = rule("Smallest bet", Group.BETS, parse=parse_amount, synonyms=("tablemin",))
    max_bet: int | None = rule(
        "Largest bet", Group.BETS, no_limit(), parse=parse_amount, synonyms=("tablemax",)
    )
    bet_step: int = rule("Bets in steps of", Group.BETS, parse=parse_amount)
    decks: int = rule(
        "Decks",
        Group.SHOE,
        parse=parse_decks,
        key="decks{}",
        terms={
            "([0-9]+)[ -]?(?:decks?|dk|d)": r"\1",
            "sd|single[ -]deck": "1",
            "dd|double[ -]deck": "2",
        },
    )
    shuffle_point: ShufflePoint = rule(
        "Automatic shuffle",
        Group.SHOE,
        Option(
            ShufflePoint.QUARTER,
            "With a quarter left",
            "After a round that leaves a quarter or less",
        ),
        Option(ShufflePoint.CUT_CARD, "At a cut card"),
        Option(
            ShufflePoint.EVERY_ROUND,
            "After every round",
            "After every round, like a shuffling machine",
        ),
        Option(
            ShufflePoint.LOW_CARDS,
            f"At {LOW_CARDS} cards or fewer",
            f"After a round that leaves {LOW_CARDS} cards or fewer",
        ),
        Option(
            ShufflePoint.WHEN_EMPTY,
            "Only when empty",
            "Only when a card is needed and none is left",
        ),
        terms={"csm": "every_round"},
        synonyms=("shuffle", "cutcard"),
    )
    penetration: int = rule(
        "Percent dealt before the cut card",
        Group.SHOE,
        default=USUAL_PENETRATION,
        parse=parse_penetration,
        text="After the round that reaches the cut card, {}% of the way in",
        needs="shuffle_point=cut_card",
        implies={ANY_VALUE: "shuffle_point=cut_card"},
        terms={
            f"{_PEN}[ :=]*{_SHARE}": r"\1",
            f"{_SHARE} ?{_PEN}": r"\1",
            "([0-9.]+/[0-9]+|[0-9]+(?:[.,][0-9]+)? ?%)": r"\1",
        },
        synonyms=("pen",),
    )
    run_out: RunOut = rule(
        "When the shoe runs out",
        Group.SHOE,
        Option(RunOut.RESHUFFLE, "A new shoe comes", "A new shoe comes, and play goes on"),
        Option(RunOut.HANDS_WIN, "Undecided hands win", "Every undecided hand wins its stake"),
    )
    blackjack_pays: Payout = rule(
        "Blackjack pays",
        Group.DEALER,
        *(Option(payout, payout.value, key=payout.replace(" ", "")) for payout in Payout),
        default=Payout.THREE_TO_TWO,
        terms={"(?:bj ?)?([0-9]) ?(?::|to) ?([0-9])(?: ?bj)?": r"\1:\2"},
        synonyms=("bj", "bjpays", "payout", "pays"),
    )
    hole_card: bool = rule(
        "Hole card",
        Group.DEALER,
        yes("Yes, checked first", "Yes, checked for blackjack"),
        no("No, dealt after play", "No", key="nohole"),
        default=True,
        terms={"e?nhc|no hole card": "no", "peek": "yes"},
        synonyms=("hole",),
        place=1,
    )
    dealer_hits_soft_17: bool = rule(
        "Dealer on soft 17",
        Group.DEALER,
        yes("Hits", key="h17"),
        no("Stands", key="s17"),
        default=False,
        terms={"h[ -]?17": "yes", "s[ -]?17": "no"},
        synonyms=("soft17", "hitsoft17", "standsoft17"),
    )
    double_on: DoubleOn = rule(
        "Double on",
        Group.DOUBLING,
        Option(
            DoubleOn.NINE_TO_ELEVEN,
            "A total of 9, 10 or 11",
            key="nine_to_eleven",
            aliases=("9-11", "9 to 11", "9,10,11"),
        ),
        Option(DoubleOn.ANY_TWO, "Any two cards", key="any_two", aliases=("any", "any 2")),
        Option(
            DoubleOn.TEN_TO_ELEVEN,
            "A total of 10 or 11",
            key="ten_to_eleven",
            aliases=("10-11", "10 to 11", "10,11"),
        ),
        terms={
            "doa|da2": "any_two",
            "d9(?:[-–]11)?": "nine_to_eleven",
            "d10(?:[-–]11)?": "ten_to_eleven",
        },
        synonyms=("double",),
    )
    double_after_split: bool = rule(
        "Double after a split",
        Group.DOUBLING,
        yes(key="das"),
        no(key="nodas"),
        default=True,
        terms={"das": "yes", f"{_NOT}das": "no"},
    )
    double_face_down: bool = rule(
        "Doubled card", Group.DOUBLING, yes("Face down", "Face down until the end"), no("Face up")
    )
    max_hands: int | None = rule(
        "Hands after splits",
        Group.SPLITTING,
        *(Option(n, str(n), key=f"hands{n}") for n in (2, 3, 4)),
        no_limit(key="handsany"),
        key="hands{}",
        terms={"sp([2-4])": r"\1"},
        synonyms=("split", "splits", "maxsplits"),
    )
    split_aces_one_card: bool = rule(
        "Split aces",
        Group.SPLITTING,
        yes("One card each", key="aces1"),
        no("Play as any hand", key="acesfree"),
        terms={"hsa": "no", f"{_NOT}hsa": "yes"},
    )
    resplit_aces: bool = rule(
        "Resplit aces",
        Group.SPLITTING,
        yes(text="One card each, may resplit", key="resplitaces"),
        no(text="One card each, no resplit"),
        default=False,
        needs="split_aces_one_card=yes",
        terms={"rsa": "yes", f"{_NOT}rsa": "no"},
    )
    insurance: bool = rule("Insurance", Group.DEALER, yes(), no(), place=1)
    surrender: bool = rule(
        "Surrender",
        Group.ENDING,
        yes(key="surrender", aliases=("late", "early")),
        no(key="nosurrender"),
        implies={"late": "early_surrender=no", "early": "early_surrender=any"},
        terms={
            "lsr?|late surrender": "late",
            f"{_NOT}(?:s|sr|ls|surrender)": "no",
            r"esr|es(?![ -]?10\b)|early surrender": "early",
        },
        synonyms=("surr",),
    )
    early_surrender: EarlySurrender = rule(
        "Early surrender",
        Group.ENDING,
        Option(EarlySurrender.NO, "No", "Yes", aliases=WAYS_TO_SAY_NO),
        Option(
            EarlySurrender.NOT_ACE,
            "Not against an ace",
            "Early, but never against an ace",
            key="early_not_ace",
        ),
        Option(EarlySurrender.ANY, "Against any card", "Early, against any card", key="early_any"),
        default=EarlySurrender.NO,
        needs="surrender=yes",
        terms={"es[ -]?10": "not_ace&surrender=yes"},
    )
    stands_on_21: bool = rule(
        "A hand at 21",
        Group.ENDING,
        yes("Stands by itself"),
        no("You still decide", "The player still decides"),
    )

    @property
    def name(self) -> str:
        """The rule set's or preset's name, or Custom."""
        return rules_name(self.key) if self.key in NAMED_RULES else self.key.title()

    @property
    def title(self) -> str:
        """The name that players see, which says what custom rules are nearest: Adjusted London."""
        return self.name if self.key in NAMED_RULES else f"Adjusted {nearest_named(self).name}"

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
        checks = self.hole_card and up in (1, 10)
        early = checks and self.early_surrender is not EarlySurrender.NO
        return early and self.surrenders_against(up)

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
        custom = replace(changed, key=CUSTOM, currency=Currency.CHIPS, **_table_offers(CUSTOM))
        custom = custom.checked()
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

    def in_force(self) -> list[Variation]:
        """The variations that mean something here, since what each needs holds."""
        held = {"", *(f"{name}={each.word(self)}" for name, each in VARIATIONS.items())}
        return [each for each in VARIATIONS.values() if each.needs in held]

    def to_json(self) -> dict[str, Any]:
        """The stored form."""
        return asdict(self)

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Rules":
        """Read back the stored form. A rule that it lacks has its default."""
        enums = {name: kind(stored[name]) for name, kind in _ENUM_FIELDS.items() if name in stored}
        return Rules(**{**_table_offers(stored["key"]), **stored, **enums})


VARIATIONS: dict[str, Variation] = {
    field.name: replace(field.metadata[VARIATION], name=field.name)
    for field in fields(Rules)
    if field.metadata
}
_ENUM_FIELDS = {
    field.name: field.type for field in fields(Rules) if isinstance(field.type, EnumType)
}

CLASSIC = Rules(
    key="classic",
    currency=Currency.CREDITS,
    min_bet=1,
    max_bet=None,
    bet_step=1,
    decks=2,
    choose_decks=True,
    max_boxes=1,
    side_bets=False,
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
    max_boxes=1,
    side_bets=False,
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
    max_boxes=MAX_BOXES,
    side_bets=True,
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


def _table_offers(key: str) -> dict[str, Any]:
    """The boxes and side bets of a named rule set, or else Strip's. No variation changes them."""
    named = NAMED_RULES.get(key, STRIP)
    return {"max_boxes": named.max_boxes, "side_bets": named.side_bets}


def rules_name(key: str) -> str:
    """The name that players see for a rule set's key. Custom rules are named as a group."""
    names = {STRIP.key: "Vegas Strip", VEGAS.key: "Downtown Vegas", CUSTOM: "Adjusted games"}
    return names.get(key, key.title())


@lru_cache(maxsize=256)
def nearest_named(rules: Rules) -> Rules:
    """The rule set or preset that these rules are, or that they differ from the least."""
    # A tournament sets its own limits, and must not rename the game.
    of_play = [name for name, each in VARIATIONS.items() if each.group is not Group.BETS]

    def distance(named: Rules) -> tuple[int, bool]:
        """How many rules of play differ. Of two as near, Strip comes first."""
        changed = sum(getattr(rules, name) != getattr(named, name) for name in of_play)
        return changed, named is not STRIP

    alike = [named for named in NAMED_RULES.values() if named.choose_decks == rules.choose_decks]
    return NAMED_RULES.get(rules.key) or min(alike, key=distance)
