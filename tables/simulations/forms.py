"""The simulator's form. The rules have their own, beside it."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from enum import StrEnum
from functools import partial
from math import inf
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from tables.coach.count_range import CountScale
from tables.coach.count_text import parse_system, parse_whole_true_count
from tables.coach.ramp_text import parse_spread
from tables.coach.ramps import FLAT, Ramp, starter_ramp
from tables.coach.systems import HI_LO, SYSTEMS, Rounding
from tables.common.fields import ParsedField
from tables.engine.declaring import NO_LIMIT
from tables.engine.errors import RefusalError
from tables.engine.parsing import MONEY_SIGNS, parse_number, parse_penetration, parse_whole, plain
from tables.engine.rules import STRIP, VARIATIONS, Rules, ShufflePoint
from tables.simulations.order import Order
from tables.simulations.queue import MOST_ROUNDS
from tables.simulator import wording
from tables.simulator.plan import (
    ALL_DEVIATIONS,
    MOST_OTHER_PLAYERS,
    Martingale,
    Plan,
    TableLimits,
    parse_deviations,
)
from tables.simulator.running import new_seed
from tables.simulator.trips import USUAL_PACE, Trip

MOST_DOLLARS = 1_000_000_000
USUAL_UNIT, USUAL_BANKROLL_UNITS = 10, 100


class Method(StrEnum):
    """A way of betting."""

    FLAT = "flat"
    COUNT = "count"
    MARTINGALE = "martingale"


# The fields that only a counter's plan reads.
COUNT_FIELDS = ("count", "rounding", "ramp", "sit_out_below", "deviations")
USUAL_DEVIATIONS = (0, 5, 10, 20, ALL_DEVIATIONS)
STARTERS = {key: starter_ramp(CountScale.of(SYSTEMS[key], STRIP.decks)).spaced for key in SYSTEMS}
USUAL = {
    "hours": "10",
    "pace": str(USUAL_PACE),
    "count": HI_LO.key,
    "rounding": Rounding.FLOOR.value,
    "deviations": "0",
    "others": "0",
    "risk": "5",
    "spread": "1-12",
    "rounds": "100,000,000",
}


class TypedField(ParsedField):
    """Text that one of the simulator's parsers reads."""

    def __init__(
        self, label: str, parse: Callable[[str], Any], keys: str = "text", **more: Any
    ) -> None:
        """`keys` is the keyboard that a phone shows."""
        widget = forms.TextInput(attrs={"inputmode": keys, "autocomplete": "off"})
        super().__init__(label=label, widget=widget, **more)
        self.parse = parse


class NumberField(TypedField):
    """A number within limits, which may be typed with one of some `marks`, such as $."""

    def __init__(self, label: str, least: float, most: float, marks: str = "", **more: Any) -> None:
        """It is whole if `least` is an int."""
        whole = isinstance(least, int)
        parse = parse_whole if whole else partial(parse_number, marks=marks)
        super().__init__(label, parse, "numeric" if whole else "decimal", **more)
        self.least, self.most = least, most

    def validate(self, value: Any) -> None:
        """Refuse a number outside the limits."""
        super().validate(value)
        if value is not None and not self.least <= value <= self.most:
            raise ValidationError(f"Choose {self.least:,g} to {self.most:,}, not {value:,.15g}.")


class MenuField(forms.ChoiceField):
    """A menu whose value, in a link, may be typed as on the command line."""

    def __init__(self, parse: Callable[[str], Any], **more: Any) -> None:
        """`parse` gives the value that a text stands for."""
        super().__init__(**more)
        self.parse = parse

    def clean(self, value: Any) -> Any:
        """The value that was typed."""
        try:
            return self.parse(str(value))
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None


def limit_texts(rules: Rules) -> dict[str, str]:
    """What the fields for the table's limits hold for some rules."""
    return {"minimum": f"{rules.min_bet:,}", "limit": f"{rules.max_bet:,}" if rules.max_bet else ""}


def _deviation_choice(how_many: int) -> tuple[int, str]:
    """A line of the menu of deviations."""
    return how_many, {0: "None", ALL_DEVIATIONS: "All"}.get(how_many, f"The top {how_many}")


def _usual_word(name: str, text: str) -> str:
    """A field's text as the form itself writes it, where it can be read."""
    with suppress(RefusalError):
        match name:
            case "count":
                return parse_system(text).key
            case "deviations":
                return str(parse_deviations(text))
            case "dealt":
                return str(parse_penetration(text))
            case "method" | "rounding":
                return plain(text).lower()
            case "limit" if VARIATIONS["max_bet"].spelling(text) == NO_LIMIT:
                return ""
    return text


class OrderForm(forms.Form):
    """Everything but the rules. A field that is not sent has its usual value."""

    method = forms.ChoiceField(choices=[(method.value, method.value) for method in Method])
    unit = NumberField(
        "Betting unit, $", 0.01, MOST_DOLLARS, MONEY_SIGNS, help_text="Your smallest bet."
    )
    bankroll = NumberField(
        "Bankroll, $", 0.01, MOST_DOLLARS, MONEY_SIGNS, help_text="All that you can lose."
    )
    hours = NumberField("Hours of play", 0.01, 10_000)
    pace = NumberField("Rounds an hour", 1, 1000, help_text="About 60 at a full table, 200 alone.")
    count = MenuField(parse_system, choices=[(key, SYSTEMS[key].name) for key in SYSTEMS])
    rounding = forms.ChoiceField(
        label="Round the true count", choices=[(each.value, each.label) for each in Rounding]
    )
    ramp = TypedField(
        "Bet ramp",
        str,
        help_text="True counts with bets, as 1:1, 2:4 or 1:$25, 2:$100. Or 1,2,4,8, or 1-12.",
    )
    sit_out_below = TypedField(
        "Sit out below",
        parse_whole_true_count,
        required=False,
        help_text="A true count, such as −1. Blank plays every round.",
    )
    deviations = MenuField(parse_deviations, help_text="A counter always insures by the index.")
    minimum = NumberField(
        "The table's smallest bet, $", 0.01, MOST_DOLLARS, MONEY_SIGNS, required=False
    )
    limit = NumberField(
        "The table's largest bet, $",
        0.01,
        MOST_DOLLARS,
        MONEY_SIGNS,
        required=False,
        help_text="Blank for no limit.",
    )
    others = forms.TypedChoiceField(
        label="Other players",
        choices=[(n, n or "None") for n in range(MOST_OTHER_PLAYERS + 1)],
        coerce=int,
    )
    dealt = TypedField(
        "Penetration, %",
        parse_penetration,
        required=False,
        help_text="The part that is dealt, such as 75 or 5/6. Blank shuffles as the rules say.",
    )
    risk = NumberField(
        "Risk of ruin to accept, %",
        0.01,
        99,
        "%",
        help_text="The bankrolls needed and a suggested ramp are for it.",
    )
    spread = TypedField("The suggested ramp's spread", parse_spread, help_text="In units.")
    rounds = NumberField(
        "Rounds to deal", 1000, MOST_ROUNDS, help_text="More give a finer estimate."
    )
    seed = NumberField(
        "Seed", 0, 10**15, required=False, help_text="The same seed deals the same cards."
    )

    def __init__(
        self, data: Mapping[str, Any], rules: Rules = STRIP, typed: Collection[str] = ()
    ) -> None:
        """Bind to what was sent, over the rules' limits. A link about counting opens on that.

        `typed` names the variations that were given in shorthand.
        """
        self._typed = set(typed)
        names = [name for name in OrderForm.base_fields if name in data]
        sent = {name: _usual_word(name, data[name]) for name in names}
        method = Method.COUNT if sent.keys() & COUNT_FIELDS else Method.FLAT
        ramp = STARTERS.get(sent.get("count", ""), STARTERS[HI_LO.key])
        unit = min(max(USUAL_UNIT, rules.min_bet), rules.max_bet or MOST_DOLLARS)
        money = {"unit": f"{unit:,}", "bankroll": f"{unit * USUAL_BANKROLL_UNITS:,}"}
        usual = USUAL | money | limit_texts(rules) | {"method": method.value, "ramp": ramp}
        super().__init__(usual | sent)
        self._rules, offered = rules, set(USUAL_DEVIATIONS)
        with suppress(RefusalError):
            offered.add(parse_deviations(self.data["deviations"]))
        self.fields["deviations"].widget.choices = list(map(_deviation_choice, sorted(offered)))

    def clean_ramp(self) -> Ramp | None:
        """The ramp, whose money is in betting units and whose shape may follow the count."""
        chosen = self.cleaned_data
        try:
            scale = CountScale.of(chosen.get("count", HI_LO), self._rules.decks)
            return Ramp.typed(chosen["ramp"], unit=chosen.get("unit"), scale=scale)
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None

    def clean(self) -> None:
        """Check the amounts against each other."""
        chosen = self.cleaned_data
        # The page hides a counter's fields from others, so a slip in one is no reason to refuse.
        for name in COUNT_FIELDS if chosen.get("method") != Method.COUNT else ():
            self.errors.pop(name, None)
        if not self.errors:
            self._check_against_typed_rules()
        if self.errors:
            return
        unit, least, most = chosen["unit"], chosen["minimum"] or 0, chosen["limit"] or inf
        money = wording.Units(1).amount
        if chosen["bankroll"] < unit:
            self.add_error("bankroll", "The bankroll must cover one betting unit.")
        if most < least:
            self.add_error("limit", f"This can't be below the smallest bet, {money(least)}.")
        elif chosen["method"] != Method.COUNT and not least <= unit <= most:
            name, side = ("minimum", "below") if unit < least else ("limit", "above")
            self.add_error(name, f"Your unit of {money(unit)} is {side} this. Change one of them.")

    def _check_against_typed_rules(self) -> None:
        """Refuse a field that would silently overrule what the typed rules say."""
        rules, chosen = self._rules, self.cleaned_data
        cut = rules.penetration if rules.shuffle_point is ShufflePoint.CUT_CARD else None
        names_shuffle = bool(self._typed & {"penetration", "shuffle_point"})
        disagrees = {
            "dealt": names_shuffle and chosen["dealt"] not in (None, cut),
            "minimum": "min_bet" in self._typed and chosen["minimum"] != rules.min_bet,
            "limit": "max_bet" in self._typed and chosen["limit"] != rules.max_bet,
        }
        for name in filter(disagrees.get, disagrees):
            self.add_error(name, "The rules that you typed say otherwise. Change one of them.")

    def ramp_reading(self) -> str:
        """How the ramp was read and held to the limits, unless a field about betting is wrong."""
        if self.errors.keys() & {"method", "unit", "minimum", "limit", *COUNT_FIELDS}:
            return ""
        chosen = self.cleaned_data
        if chosen["method"] != Method.COUNT:
            return ""
        try:
            plan, units = Plan(**self._betting()), wording.Units(chosen["unit"])
        except RefusalError as refusal:
            return str(refusal)
        note = wording.limits_note(plan, units)
        return f"Read as {wording.ramp_in_words(plan, units)}. {note}".rstrip()

    def order(self) -> Order | None:
        """What a valid form asks for. If its fields make no sense together, it gains an error."""
        chosen = self.cleaned_data
        seed = new_seed() if chosen["seed"] is None else chosen["seed"]
        try:
            trip = Trip(
                bankroll=chosen["bankroll"] / chosen["unit"],
                hours=chosen["hours"],
                pace=chosen["pace"],
                risk=chosen["risk"] / 100,
                spread=chosen["spread"],
            )
            return Order(self._plan(), trip, chosen["unit"], chosen["rounds"], seed)
        except RefusalError as refusal:
            self.add_error(None, str(refusal))
            return None

    def _plan(self) -> Plan:
        """The game and the player."""
        chosen, rules = self.cleaned_data, self._rules
        if chosen["dealt"]:
            rules = rules.adjusted(shuffle_point=ShufflePoint.CUT_CARD, penetration=chosen["dealt"])
        return Plan(rules=rules, other_players=chosen["others"], **self._betting())

    def _betting(self) -> dict[str, Any]:
        """The arguments of a plan that say how the player bets and counts."""
        chosen = self.cleaned_data
        limits = TableLimits.of_money(chosen["minimum"] or 0, chosen["limit"], chosen["unit"])
        if chosen["method"] != Method.COUNT:
            is_flat = chosen["method"] == Method.FLAT
            return {"limits": limits, "betting": FLAT if is_flat else Martingale.within(limits)}
        return {
            "limits": limits,
            "betting": chosen["ramp"],
            "count": chosen["count"],
            "rounding": Rounding(chosen["rounding"]),
            "sit_out_below": chosen["sit_out_below"],
            "deviations": chosen["deviations"],
        }
