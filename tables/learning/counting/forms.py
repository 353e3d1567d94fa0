"""What the pages of the course are asked."""

from django import forms

from tables.coach.count_range import CountScale
from tables.coach.ramps import Ramp, starter_ramp
from tables.coach.systems import HI_LO, CountSystem
from tables.engine.errors import RefusalError
from tables.engine.parsing import tidy
from tables.strategy.forms import CountingForm


class CourseForm(CountingForm):
    """Rules, a count and a ramp, any of which may be left out."""

    ramp = forms.CharField(
        label="Your own ramp",
        required=False,
        help_text="True counts with bets, as 1:1, 2:3 or 1:$10, 2:$30. Or 1,2,4,8, or 1-12.",
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
    )

    def clean(self) -> None:
        """Check the ramp, whose money is counted in the table's smallest bets."""
        super().clean()
        if not self.errors:
            try:
                self.ramp_for(self.cleaned_data["count"] or HI_LO)
            except RefusalError as refusal:
                self.add_error("ramp", str(refusal))

    def ramp_for(self, system: CountSystem) -> Ramp:
        """The ramp that was typed, or else the count's starter."""
        if not (text := tidy(self.cleaned_data["ramp"])):
            return starter_ramp(CountScale.of(system, self.chosen.decks))
        return Ramp.typed(
            text, unit=self.chosen.min_bet, scale=CountScale.of(system, self.chosen.decks)
        )
