"""What is simulated: the game, the table's limits, and how the player bets and plays."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from tables.coach.count_text import parse_system
from tables.coach.own_system import NO_EDITS, IndexEdits
from tables.coach.ramps import FLAT, MOST_UNITS, Ramp, in_units
from tables.coach.systems import HI_LO, TRUE_COUNT_LIMIT, CountSystem, Rounding
from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import parse_whole, plain
from tables.engine.rules import MAX_BOXES, MAX_SEATS, STRIP, Rules

# More than any rules have, so that a plan with this many uses them all.
ALL_DEVIATIONS = 1000
MOST_OTHER_PLAYERS = MAX_SEATS - 1
EVERY_COUNT = range(-TRUE_COUNT_LIMIT, TRUE_COUNT_LIMIT + 1)


@dataclass(frozen=True, slots=True)
class TableLimits:
    """The bets that a table takes. `largest` is None where there is no limit."""

    smallest: float = 0
    largest: float | None = None

    def __post_init__(self) -> None:
        """Refuse limits that allow no bet."""
        if self.largest is not None and self.largest < self.smallest:
            raise RefusalError(
                "The table's largest bet can't be below its smallest.", Cause.BAD_RULES
            )

    @staticmethod
    def of_money(smallest: float, largest: float | None, unit: float) -> "TableLimits":
        """Limits that are given in money, for a unit of this size."""
        return TableLimits(in_units(smallest, unit), largest and in_units(largest, unit))

    @staticmethod
    def above(rules: Rules, smallest_bet: float) -> "TableLimits":
        """The most that the rules allow a player whose smallest bet, in units, is the table's."""
        return TableLimits(0, rules.max_bet and smallest_bet * rules.max_bet / rules.min_bet)

    def hold(self, bet: float) -> float:
        """The nearest bet that the table takes. Sitting out is always allowed."""
        return bet and min(max(bet, self.smallest), self.largest or float("inf"))


NO_LIMITS = TableLimits()


def parse_deviations(text: str) -> int:
    """Read how many deviations are made: a number, all or none."""
    word = plain(text).lower()
    words = {"all": ALL_DEVIATIONS, "none": 0}
    return words[word] if word in words else min(parse_whole(text), ALL_DEVIATIONS)


class Martingale(NamedTuple):
    """Bet one unit, double it after each loss up to `limit` units, and start again after a win.

    On several `boxes`, each has that bet, and a round is won or lost by their sum.
    """

    limit: float
    boxes: int = 1

    @staticmethod
    def at_table(rules: Rules) -> "Martingale":
        """The Martingale from a table's smallest bet up to its largest."""
        return Martingale.within(TableLimits.above(rules, 1))

    @staticmethod
    def within(limits: TableLimits, boxes: int = 1) -> "Martingale":
        """The Martingale from one unit up to the largest bet that these limits allow."""
        return Martingale(min(max(limits.largest or MOST_UNITS, 1), MOST_UNITS), boxes)

    @property
    def bets(self) -> list[float]:
        """The bet after no losses in a row, after one, and so on up to the limit."""
        doubled = (2.0**losses for losses in range(int(self.limit).bit_length()))
        return [*(bet for bet in doubled if bet < self.limit), self.limit]


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """One player, on the last boxes, who follows the chart. So do the other players.

    With a `count` the player insures by its index, bets by a ramp, and makes as many `deviations`
    as are asked for, those that gain the most first. A ramp's bets are held to the `limits`,
    and `edits` are the player's changes to the computed indices.
    """

    rules: Rules = STRIP
    other_players: int = 0
    betting: Ramp | Martingale = FLAT
    count: CountSystem | None = None
    rounding: Rounding = Rounding.FLOOR
    sit_out_below: int | None = None
    deviations: int = 0
    limits: TableLimits = NO_LIMITS
    edits: IndexEdits = NO_EDITS

    def __post_init__(self) -> None:
        """Refuse a plan that makes no sense."""
        if not 0 <= self.other_players <= MOST_OTHER_PLAYERS:
            raise RefusalError(
                f"A table has room for 0 to {MOST_OTHER_PLAYERS} other players, "
                f"not {self.other_players}.",
                Cause.INVALID,
            )
        if self.deviations < 0:
            raise RefusalError(
                f"Make 0 or more deviations, not {self.deviations}.", Cause.BAD_STRATEGY
            )
        if isinstance(self.betting, Martingale):
            if self.count:
                raise RefusalError(
                    "The Martingale bets by the last result, so it takes no count.",
                    Cause.BAD_STRATEGY,
                )
            if not 1 <= self.betting.limit <= MOST_UNITS:
                raise RefusalError(
                    f"The Martingale's largest bet is 1 to {MOST_UNITS} units.", Cause.BAD_STRATEGY
                )
        self._check_boxes()
        self._check_limits()
        varies = isinstance(self.betting, Ramp) and len(self.betting.steps) > 1
        counted = {
            "A ramp needs a count, such as {}.": varies,
            "Sitting out needs a count, such as {}.": self.sit_out_below is not None,
            "Deviations need a count, such as {}.": self.deviations,
            "Edited indices need a count, such as {}.": self.edits,
        }
        for refusal, applies in counted.items():
            if applies and not self.count:
                raise RefusalError(refusal.format(HI_LO.key), Cause.BAD_STRATEGY)
        if isinstance(self.betting, Ramp) and not self.ramp_bets:
            raise RefusalError(
                "That ramp bets only at counts that you sit out.", Cause.BAD_STRATEGY
            )

    def _check_boxes(self) -> None:
        """Refuse more boxes than the rules allow, or than there are seats for."""
        boxes, others = self.most_boxes, self.other_players
        if not 1 <= boxes <= MAX_BOXES:
            raise RefusalError(f"Play 1 to {MAX_BOXES} boxes, not {boxes}.", Cause.BAD_STRATEGY)
        if boxes > self.rules.max_boxes:
            raise RefusalError(
                f"{self.rules.title} rules let you bet on one box, not {boxes}.", Cause.NOT_ALLOWED
            )
        if boxes + others > MAX_SEATS:
            raise RefusalError(
                f"A table has {MAX_SEATS} seats, so {boxes} boxes leave room for "
                f"{MAX_SEATS - boxes} other players, not {others}.",
                Cause.INVALID,
            )

    def _check_limits(self) -> None:
        """Refuse a Martingale that leaves the limits, or a ramp that lies wholly outside them."""
        betting, limits = self.betting, self.limits
        if isinstance(betting, Martingale):
            is_low, is_high = limits.hold(1) > 1, limits.hold(betting.limit) < betting.limit
        else:
            is_low = limits.hold(betting.largest) > betting.largest
            is_high = limits.hold(betting.smallest) < betting.smallest
        if is_low or is_high:
            side = "below the table's smallest" if is_low else "above the table's largest"
            raise RefusalError(
                f"Your bets are {side}. Change your unit, or the table's limits.",
                Cause.BAD_STRATEGY,
            )

    @property
    def most_boxes(self) -> int:
        """The most boxes that are dealt to the player at once."""
        return self.betting.most_boxes if isinstance(self.betting, Ramp) else self.betting.boxes

    @property
    def ramp_bets(self) -> set[float]:
        """The bets that the ramp places, within the limits."""
        return set(map(self.bet_at, EVERY_COUNT)) - {0}

    @property
    def sits_out(self) -> bool:
        """Whether there is a count at which the player bets nothing."""
        return isinstance(self.betting, Ramp) and not all(map(self.bet_at, EVERY_COUNT))

    @property
    def system(self) -> CountSystem:
        """The count by which rounds are reported: Hi-Lo, for a player who keeps none."""
        return self.count or HI_LO

    def bet_at(self, true_count: int) -> float:
        """Each box's bet at a count, within the limits, or 0 for a round that is sat out."""
        assert isinstance(self.betting, Ramp)
        sits_out = self.sit_out_below is not None and true_count < self.sit_out_below
        return 0 if sits_out else self.limits.hold(self.betting.bet(true_count))

    def boxes_at(self, count: int) -> int:
        """The boxes that are dealt at a count. They are dealt in a round that is sat out too."""
        return self.betting.boxes(count) if isinstance(self.betting, Ramp) else self.most_boxes

    def has_other_boxes(self, dealt: "Plan") -> bool:
        """Whether it bets on other boxes than were dealt. Those that it sits out are anyone's."""
        others = (n for n in EVERY_COUNT if self.boxes_at(n) != dealt.boxes_at(n))
        return any(isinstance(self.betting, Martingale) or self.bet_at(n) for n in others)

    def needs_new_deal(self, dealt: "Plan") -> list[str]:
        """How this plan differs from one that was dealt, in ways that change the cards or plays."""
        is_martingale = any(isinstance(plan.betting, Martingale) for plan in (self, dealt))
        differs = {
            "the rules": self.rules != dealt.rules,
            "the other players": self.other_players != dealt.other_players,
            "the count": (self.count, self.rounding) != (dealt.count, dealt.rounding),
            "the deviations": (self.deviations, self.edits) != (dealt.deviations, dealt.edits),
            "the boxes": self.has_other_boxes(dealt),
            "the Martingale's bets": is_martingale and self.betting != dealt.betting,
        }
        return [what for what, applies in differs.items() if applies]

    def to_json(self) -> dict[str, Any]:
        """The stored form."""
        betting = self.betting
        return {
            "rules": self.rules.to_json(),
            "other_players": self.other_players,
            "ramp": str(betting) if isinstance(betting, Ramp) else None,
            "martingale_limit": betting.limit if isinstance(betting, Martingale) else None,
            "boxes": self.most_boxes,
            "count": self.count and str(self.count),
            "rounding": self.rounding,
            "sit_out_below": self.sit_out_below,
            "deviations": self.deviations,
            "limits": asdict(self.limits),
            "indices": str(self.edits),
        }

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Plan":
        """Read back the stored form. One that has no limits was dealt without any."""
        limit, boxes = stored["martingale_limit"], stored.get("boxes", 1)
        return Plan(
            rules=Rules.from_json(stored["rules"]),
            other_players=stored["other_players"],
            betting=Martingale(limit, boxes) if limit else Ramp.parse(stored["ramp"]),
            count=stored["count"] and parse_system(stored["count"]),
            rounding=Rounding(stored["rounding"]),
            sit_out_below=stored["sit_out_below"],
            deviations=stored["deviations"],
            limits=TableLimits(**stored.get("limits", {})),
            edits=IndexEdits.parse(stored.get("indices", "")),
        )
