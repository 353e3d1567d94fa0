"""The fields that put a price on rounds. A new run has them, and so has one that is repriced."""

from math import inf

from django import forms

from tables.coach.count_text import parse_whole_true_count
from tables.coach.ramp_text import parse_spread
from tables.coach.systems import CountSystem
from tables.engine.rules import MAX_SEATS, Rules
from tables.simulations.forms.fields import (
    DollarsField,
    HoursField,
    LimitField,
    NumberField,
    TypedField,
    refused_at,
)
from tables.simulator.plan import TableLimits
from tables.simulator.trips import Trip
from tables.simulator.wording import Units

_money = Units(1).amount


class StakesForm(forms.Form):
    """The unit, the table's limits, and the trip."""

    unit = DollarsField("Betting unit", help_text="Your smallest bet.")
    bankroll = DollarsField("Bankroll", help_text="All that you can lose.")
    hours = HoursField("Hours of play", 0.01, 10_000)
    pace = NumberField("Rounds an hour", 1, 1000, help_text="About 60 at a full table, 200 alone.")
    risk = NumberField(
        "Risk of ruin to accept, %",
        0.01,
        99,
        "%",
        help_text="The bankrolls needed and a suggested ramp are for it.",
    )
    goal = DollarsField("Goal", required=False, help_text="A win. Blank doubles the bankroll.")
    confidence = NumberField(
        "Chance of being ahead, %", 50.01, 99.99, "%", help_text="The hours needed are for it."
    )
    spread = TypedField("The suggested ramp's spread", parse_spread, help_text="In units.")
    minimum = DollarsField("The table's smallest bet", required=False)
    limit = LimitField("The table's largest bet", required=False, help_text="Blank for no limit.")
    sit_out_below = TypedField(
        "Sit out below this true count",
        parse_whole_true_count,
        required=False,
        help_text="Blank plays every round.",
    )

    trip: Trip
    limits: TableLimits

    def name_count(self, system: CountSystem) -> None:
        """Have the labels say which count a system is read at."""
        self.fields["sit_out_below"].label = f"Sit out below this {system.count_name}"

    def check_stakes(self) -> None:
        """Set `trip` and `limits` from fields that are each valid, or name the one at fault."""
        chosen = dict(self.cleaned_data)
        unit, least, most = chosen["unit"], chosen["minimum"] or 0, chosen["limit"]
        if (most or inf) < least:
            self.add_error("limit", f"This can't be below the smallest bet, {_money(least)}.")
        else:
            self.limits = TableLimits.of_money(least, most, unit)
        if chosen["bankroll"] < unit:
            self.add_error("bankroll", "The bankroll must cover one betting unit.")
            return
        # Each field has its own range, which leaves only the trip's length to be refused.
        with refused_at(self, "hours"):
            self.trip = Trip(
                bankroll=chosen["bankroll"] / unit,
                hours=chosen["hours"],
                pace=chosen["pace"],
                risk=chosen["risk"] / 100,
                spread=chosen["spread"],
                goal=chosen["goal"] and chosen["goal"] / unit,
                confidence=chosen["confidence"] / 100,
            )

    def limit_missed(self, smallest: float, largest: float) -> tuple[str, str] | None:
        """The limit's field and the words for it, if bets of these many units all lie outside."""
        amount, limits = Units(self.cleaned_data["unit"]).amount, self.limits
        if limits.hold(largest) > largest:
            return "minimum", f"below the table's smallest, {amount(limits.smallest)}"
        if limits.largest and limits.hold(smallest) < smallest:
            return "limit", f"above the table's largest, {amount(limits.largest)}"
        return None

    def check_boxes(self, name: str, boxes: int, rules: Rules, others: int) -> None:
        """Refuse, at a field, more boxes than the rules allow or the other players leave."""
        if boxes > rules.max_boxes:
            self.add_error(name, f"{rules.title} rules allow one box only.")
        elif boxes + others > MAX_SEATS:
            self.add_error(
                name, f"{others} other players leave you {MAX_SEATS - others} of the table's seats."
            )
