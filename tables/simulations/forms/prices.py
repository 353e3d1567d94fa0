"""The form that reprices a run. Its ramp comes as rows from the page, or as text in an address."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from django.core.exceptions import ValidationError

from tables.coach.count_range import CountScale
from tables.coach.ramps import Ramp, RampStep
from tables.engine.errors import RefusalError
from tables.simulations import ramp_rows
from tables.simulations.forms.fields import TypedField, refused_at
from tables.simulations.forms.stakes import StakesForm
from tables.simulations.models import Run
from tables.simulations.order import Order
from tables.simulations.order_text import price_texts
from tables.simulations.pricing import Pricing
from tables.simulations.ramp_rows import LOWEST, field_names
from tables.simulator.plan import EVERY_COUNT, Martingale

FIRST_BET = field_names(LOWEST)[0]
# The fields that the page shows, and those that it folds away.
MAIN_FIELDS = ("unit", "bankroll", "hours", "pace")
FOLDED_FIELDS = ("risk", "goal", "confidence", "spread", "minimum", "limit")


class PricesForm(StakesForm):
    """New prices for a run. A field that is not sent keeps the run's own."""

    ramp = TypedField("Bet ramp", str, required=False)

    def __init__(self, data: Mapping[str, str], run: Run) -> None:
        """Bind to what was sent. Rows that were sent are the whole ramp, and override any text."""
        self.run, self._dealt = run, run.order.plan.betting
        self._own = price_texts(run.order)
        sent_rows = ramp_rows.sent_starts(data) if isinstance(self._dealt, Ramp) else []
        self._has_sent_rows = bool(sent_rows)
        names = [*self._own, *(name for first in sent_rows for name in field_names(first))]
        # What was sent of this form's own fields, as it was typed.
        self.sent = {name: data[name] for name in names if name in data}
        super().__init__(self._own | self.sent)
        self.name_count(run.order.plan.system)
        self._order: Order | None = None
        self.rows = self._add_rows(sent_rows)

    def _add_rows(self, sent: list[int]) -> list[ramp_rows.CountGroup]:
        """Give each row its fields. Unless rows were sent, they open on the ramp's text."""
        usual = ramp_rows.usual_starts(self.run.forecast.result) if self.run.forecast else ()
        if not isinstance(self._dealt, Ramp):
            return ramp_rows.rows_from(usual)
        ramp, unit = self._dealt, self.run.order.unit
        with suppress(ValidationError):
            unit = self.fields["unit"].clean(self.data["unit"])
        with suppress(RefusalError):
            ramp = self._typed_ramp(unit)
        rows = ramp_rows.rows_from([*usual, *(sent or ramp_rows.changes(ramp))])
        if not sent:
            self.data = {**self.data, **ramp_rows.row_texts(ramp, rows)}
        above = ("", "1")
        for row in rows:
            bet, boxes = names = field_names(row.first)
            self.fields[bet] = TypedField(f"Units at {row.label}", str, "decimal", required=False)
            self.fields[boxes] = TypedField(
                f"Boxes at {row.label}", ramp_rows.parse_boxes, "numeric", required=False
            )
            for name, text in zip(names, above, strict=True):
                field = self.fields[name]
                field.widget.attrs |= {"aria-label": field.label, "placeholder": text}
            above = (self.data.get(bet) or above[0], self.data.get(boxes) or above[1])
        return rows

    @cached_property
    def pricing(self) -> Pricing | None:
        """The run at these prices, if they are valid."""
        return Pricing(self.run, self._order) if self.is_valid() and self._order else None

    def clean(self) -> None:
        """Work out the order, if the fields make sense together."""
        betting = self._ramp() if isinstance(self._dealt, Ramp) else None
        if not self.errors:
            self.check_stakes()
        if self.errors:
            return
        smallest, largest = (betting.smallest, betting.largest) if betting else (1, 1)
        if missed := self.limit_missed(smallest, largest):
            self.add_error(
                "unit", f"Your bets would be {missed[1]}. Change the unit, or the table's limits."
            )
        else:
            boxes = self.run.order.plan.most_boxes
            sits_out = self.cleaned_data["sit_out_below"] is not None
            with refused_at(self, "sit_out_below" if sits_out else None):
                self._order = self._ordered(betting or Martingale.within(self.limits, boxes))

    def _ordered(self, betting: Ramp | Martingale) -> Order:
        """The run's order with these prices. Bets that follow the count make a player count."""
        dealt, chosen = self.run.order, self.cleaned_data
        varies = isinstance(betting, Ramp) and len(betting.steps) > 1
        below = chosen["sit_out_below"] if isinstance(betting, Ramp) else None
        count = dealt.plan.system if varies or below is not None else dealt.plan.count
        plan = replace(
            dealt.plan, betting=betting, count=count, limits=self.limits, sit_out_below=below
        )
        order = dealt._replace(plan=plan, trip=self.trip, unit=chosen["unit"])
        return dealt if price_texts(order) == self._own else order

    def _ramp(self) -> Ramp | None:
        """The ramp that was sent. One that bets as the run's own did is the run's own."""
        assert isinstance(self._dealt, Ramp)
        ramp, plan = None, self.run.order.plan
        unit = self.cleaned_data.get("unit", self.run.order.unit)
        if self._has_sent_rows:
            ramp = self._ramp_from_rows(unit)
        else:
            with refused_at(self, "ramp"):
                ramp = self._typed_ramp(unit)
                self.check_boxes("ramp", ramp.most_boxes, plan.rules, plan.other_players)
        is_same = ramp and all(ramp.step(n)[1:] == self._dealt.step(n)[1:] for n in EVERY_COUNT)
        return self._dealt if is_same else ramp

    def _typed_ramp(self, unit: float) -> Ramp:
        """The ramp in an address, which may be typed in any of the form's ways."""
        plan = self.run.order.plan
        scale = CountScale.of(plan.system, plan.rules.decks)
        return Ramp.typed(self.data["ramp"] or self._own["ramp"], unit=unit, scale=scale)

    def _ramp_from_rows(self, unit: float) -> Ramp | None:
        """The ramp in the rows, where a blank repeats the row above."""
        chosen, plan, steps = self.cleaned_data, self.run.order.plan, []
        if not chosen[FIRST_BET]:
            self.add_error(FIRST_BET, "The first row needs a bet. Type 0 to sit out.")
        units, held = 0.0, 1
        for row in self.rows:
            bet, boxes = field_names(row.first)
            with refused_at(self, bet):
                units = ramp_rows.parse_bet(text, unit) if (text := chosen.get(bet)) else units
            if typed := chosen.get(boxes):
                held = typed
                self.check_boxes(boxes, held, plan.rules, plan.other_players)
            steps.append(RampStep(row.first, units, held))
        if not (self.errors or any(step.units for step in steps)):
            self.add_error(FIRST_BET, "These rows never bet.")
        return None if self.errors else ramp_rows.ramp_of(steps)
