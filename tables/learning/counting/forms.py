"""What the pages of the course are asked."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from tables.coach.count_range import CountScale
from tables.coach.count_text import plain_signs
from tables.coach.ramps import Ramp
from tables.coach.systems import CountSystem
from tables.learning.counting.countdown import (
    FASTEST,
    MOST_AT_A_TIME,
    MOST_DECKS,
    SELF_PACED,
    SLOWEST,
    Countdown,
    speed_name,
)
from tables.strategy.forms import CountingForm

_SPEEDS = (SELF_PACED, SLOWEST, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, FASTEST)


class CourseForm(CountingForm):
    """Rules, a count and a ramp, any of which may be left out."""

    ramp = forms.CharField(label="Ramp", required=False)

    def ramp_for(self, system: CountSystem) -> Ramp:
        """The ramp that was given, or a refusal. Its money is counted in the smallest bets."""
        scale = CountScale.of(system, self.chosen.decks)
        return Ramp.typed(self.cleaned_data["ramp"], unit=self.chosen.min_bet, scale=scale)


class CountdownForm(forms.Form):
    """A countdown's setting. Whatever is not sent stays as it was last time."""

    speed = forms.CharField(label="Speed", widget=forms.Select({"form": "start"}))
    # In an address, `decks` is one of the rules.
    shoe = forms.CharField(label="Decks", widget=forms.Select({"form": "start"}))
    at_a_time = forms.CharField(label="Cards at a time", widget=forms.Select({"form": "start"}))

    def __init__(self, sent: Mapping[str, Any], last: Countdown, fewest_at_a_time: int) -> None:
        """Bind to what was sent, over the last setting."""
        held = {"speed": f"{last.speed:g}", "shoe": last.decks, "at_a_time": last.at_a_time}
        super().__init__({name: plain_signs(sent.get(name, "")) or held[name] for name in held})
        self._ranges = {
            "shoe": range(1, MOST_DECKS + 1),
            "at_a_time": range(fewest_at_a_time, MOST_AT_A_TIME + 1),
        }
        for name, numbers in self._ranges.items():
            self.fields[name].widget.choices = [(number, number) for number in numbers]
        # An address may ask for a speed between those of the list.
        speed = last.speed if "speed" in self.errors else self.cleaned_data["speed"]
        self.data = {**self.data, "speed": f"{speed:g}"}
        self.fields["speed"].widget.choices = [
            (f"{each:g}", _speed_label(each)) for each in sorted({*_SPEEDS, speed})
        ]

    @property
    def chosen(self) -> Countdown:
        """The setting of a valid form."""
        return Countdown(*(self.cleaned_data[name] for name in self.fields))

    def clean_speed(self) -> float:
        """Cards a second."""
        text = self.cleaned_data["speed"].lower().replace(",", ".")
        if text in ("self", "self-paced"):
            return SELF_PACED
        if re.fullmatch(r"[0-9]{1,2}|[0-9]{0,2}\.[0-9]{1,2}", text):
            speed = float(text)
            if speed == SELF_PACED or SLOWEST <= speed <= FASTEST:
                return speed
        raise ValidationError(
            f"The speed is {SLOWEST} to {FASTEST} cards a second, or {SELF_PACED} for self-paced."
        )

    def clean_shoe(self) -> int:
        """How many decks are counted."""
        return self._number("shoe", "Count {} to {} decks.")

    def clean_at_a_time(self) -> int:
        """How many cards are turned together."""
        return self._number("at_a_time", "This step turns {} to {} cards at a time.")

    def _number(self, name: str, limits: str) -> int:
        """A field's whole number, if it is within its range."""
        numbers = self._ranges[name]
        if self.cleaned_data[name] not in map(str, numbers):
            raise ValidationError(limits.format(numbers[0], numbers[-1]))
        return int(self.cleaned_data[name])


def _speed_label(speed: float) -> str:
    """A speed, and how long a deck then takes."""
    deck = f" ({Countdown(speed).least_seconds:.0f} s a deck)" if speed else ""
    return speed_name(speed) + deck
