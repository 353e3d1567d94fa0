"""The simulator's form. The rules have their own, beside it."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from tables.coach.ramps import FLAT, MOST_UNITS, Ramp, starter_ramp
from tables.coach.systems import HI_LO, SYSTEMS, Rounding, parse_whole_true_count
from tables.engine.errors import RefusalError
from tables.engine.rules import Rules, ShufflePoint
from tables.engine.variations import parse_penetration
from tables.forms.fields import ParsedField
from tables.simulations.order import Order
from tables.simulations.queue import MOST_ROUNDS
from tables.simulator.plan import ALL_DEVIATIONS, MOST_OTHER_PLAYERS, Martingale, Plan
from tables.simulator.running import new_seed
from tables.simulator.trips import USUAL_PACE, Trip
from tables.simulator.typed import parse_number, parse_whole

MOST_DOLLARS = 1_000_000_000


class Method(StrEnum):
    """A way of betting."""

    FLAT = "flat"
    COUNT = "count"
    MARTINGALE = "martingale"


# The fields that only one method reads.
OWN_FIELDS = {
    Method.COUNT: ("count", "rounding", "ramp", "sit_out_below", "deviations"),
    Method.MARTINGALE: ("limit",),
}
STARTERS = {key: str(starter_ramp(SYSTEMS[key].level)).replace(",", ", ") for key in SYSTEMS}
USUAL = {
    "unit": "10",
    "bankroll": "1,000",
    "hours": "10",
    "pace": str(USUAL_PACE),
    "count": HI_LO.key,
    "rounding": Rounding.FLOOR.value,
    "deviations": "0",
    "limit": "1,000",
    "others": "0",
    "risk": "5",
    "spread": "12",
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
    """A number within limits, which may be typed with a `mark` such as $."""

    def __init__(self, label: str, least: float, most: float, mark: str = "", **more: Any) -> None:
        """It is whole if `least` is an int."""
        whole = isinstance(least, int)
        parse = parse_whole if whole else partial(parse_number, mark=mark)
        super().__init__(label, parse, "numeric" if whole else "decimal", **more)
        self.least, self.most = least, most

    def validate(self, value: Any) -> None:
        """Refuse a number outside the limits."""
        super().validate(value)
        if value is not None and not self.least <= value <= self.most:
            raise ValidationError(f"Choose {self.least:,g} to {self.most:,}, not {value:,.15g}.")


class OrderForm(forms.Form):
    """Everything but the rules. A field that is not sent has its usual value."""

    method = forms.ChoiceField(choices=[(method.value, method.value) for method in Method])
    unit = NumberField("Betting unit, $", 0.01, MOST_DOLLARS, "$", help_text="Your smallest bet.")
    bankroll = NumberField(
        "Bankroll, $", 0.01, MOST_DOLLARS, "$", help_text="All that you can lose."
    )
    hours = NumberField("Hours of play", 0.01, 10_000)
    pace = NumberField("Rounds an hour", 1, 1000, help_text="About 60 at a full table, 200 alone.")
    count = forms.ChoiceField(choices=[(key, SYSTEMS[key].name) for key in SYSTEMS])
    rounding = forms.ChoiceField(
        label="Round the true count", choices=[(each.value, each.label) for each in Rounding]
    )
    ramp = TypedField(
        "Bet ramp",
        Ramp.parse,
        help_text="Each true count with its bet in units. The first and last bets extend outward.",
    )
    sit_out_below = TypedField(
        "Sit out below",
        parse_whole_true_count,
        required=False,
        help_text="A true count, such as −1. Blank plays every round.",
    )
    deviations = forms.TypedChoiceField(
        choices=[(0, "None"), *((n, f"The top {n}") for n in (5, 10, 20)), (ALL_DEVIATIONS, "All")],
        coerce=int,
        help_text="A counter always insures by the index.",
    )
    limit = NumberField("The table's largest bet, $", 0.01, MOST_DOLLARS, "$")
    others = forms.TypedChoiceField(
        label="Other players",
        choices=[(n, n or "None") for n in range(MOST_OTHER_PLAYERS + 1)],
        coerce=int,
    )
    dealt = TypedField(
        "Penetration, %",
        parse_penetration,
        "numeric",
        required=False,
        help_text="How much of the shoe is dealt, 50 to 90. Blank shuffles as the rules say.",
    )
    risk = NumberField(
        "Risk of ruin to accept, %", 0.01, 99, "%", help_text="A ramp is suggested for it."
    )
    spread = NumberField("That ramp's largest bet", 1, MOST_UNITS, help_text="In units.")
    rounds = NumberField(
        "Rounds to deal", 1000, MOST_ROUNDS, help_text="More give a finer estimate."
    )
    seed = NumberField(
        "Seed", 0, 10**15, required=False, help_text="The same seed deals the same cards."
    )

    def __init__(self, data: Mapping[str, Any]) -> None:
        """Bind to what was sent. A link that names a count opens on counting."""
        sent = {name: text for name, text in data.items() if name in OrderForm.base_fields}
        method = Method.COUNT if "count" in sent else Method.FLAT
        ramp = STARTERS.get(sent.get("count", ""), STARTERS[HI_LO.key])
        super().__init__({**USUAL, "method": method.value, "ramp": ramp, **sent})

    def clean(self) -> None:
        """Check the amounts against each other."""
        chosen = self.cleaned_data
        # The page hides the other methods' fields, so a slip in one is no reason to refuse.
        for method in OWN_FIELDS.keys() - {chosen.get("method")}:
            for name in OWN_FIELDS[method]:
                self.errors.pop(name, None)
        if self.errors:
            return
        if chosen["bankroll"] < chosen["unit"]:
            self.add_error("bankroll", "The bankroll must cover one betting unit.")
        is_martingale = chosen["method"] == Method.MARTINGALE
        if is_martingale and not 1 <= chosen["limit"] / chosen["unit"] <= MOST_UNITS:
            self.add_error("limit", f"The largest bet must be 1 to {MOST_UNITS:,} betting units.")

    def order(self, rules: Rules) -> Order | None:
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
            return Order(self._plan(rules), trip, chosen["unit"], chosen["rounds"], seed)
        except RefusalError as refusal:
            self.add_error(None, str(refusal))
            return None

    def _plan(self, rules: Rules) -> Plan:
        """The game and the player."""
        chosen = self.cleaned_data
        if chosen["dealt"]:
            rules = rules.adjusted(shuffle_point=ShufflePoint.CUT_CARD, penetration=chosen["dealt"])
        at_table = partial(Plan, rules=rules, other_players=chosen["others"])
        if chosen["method"] == Method.FLAT:
            return at_table(betting=FLAT)
        if chosen["method"] == Method.MARTINGALE:
            return at_table(betting=Martingale(chosen["limit"] / chosen["unit"]))
        return at_table(
            betting=chosen["ramp"],
            count=SYSTEMS[chosen["count"]],
            rounding=Rounding(chosen["rounding"]),
            sit_out_below=chosen["sit_out_below"],
            deviations=chosen["deviations"],
        )
