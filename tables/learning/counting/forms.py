"""What the pages of the course are asked."""

from django import forms

from tables.coach.ramps import Ramp
from tables.forms.coach import CountingForm
from tables.forms.fields import ParsedField


class RampField(ParsedField):
    """A bet ramp."""

    parse = staticmethod(Ramp.parse)
    widget = forms.TextInput(attrs={"autocomplete": "off"})


class CourseForm(CountingForm):
    """Rules, a count and a ramp, any of which may be left out."""

    ramp = RampField(
        label="Your own ramp",
        required=False,
        help_text="Each true count with its bet in units, such as 1:1, 2:3, 3:6.",
    )
