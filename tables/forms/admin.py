"""The admin's forms."""

from django import forms

from tables.engine.parsing import parse_amount
from tables.forms.accounts import NewPlayerForm, time_zones
from tables.forms.edits import EditForm
from tables.forms.fields import ParsedField
from tables.forms.permissions import GrantForm
from tables.models import Player
from tables.models.site import SiteSettings


class AddPlayerForm(NewPlayerForm):
    """An account made by an administrator."""

    class Meta(NewPlayerForm.Meta):
        """An email address may come with it."""

        fields = ["username", "email"]
        labels = {"email": "Email address (optional)"}


class EditPlayerForm(GrantForm[Player]):
    """A player's settings, as an administrator changes them."""

    time_zone = forms.ChoiceField(label="Time zone", choices=time_zones)

    class Meta:
        """Plainer words than Django's."""

        help_texts = {
            "is_staff": "They can open the admin, and do there what is ticked below.",
            "is_superuser": "They can do everything, and hand out these powers.",
        }


class SiteSettingsForm(EditForm[SiteSettings]):
    """The site's switches."""

    @property
    def edited(self) -> list[str]:
        """A script that knows only of sign-ups must not turn guests off by leaving that box out."""
        is_named = "shown" in self.data or "guests_allowed" in self.data
        return [name for name in super().edited if is_named or name != "guests_allowed"]


class SuspensionForm(forms.Form):
    """Why a player is suspended."""

    reason = forms.CharField(
        label="Reason (optional)", required=False, max_length=200, help_text="The player sees this."
    )


def _parse_change(text: str) -> int:
    """Read an amount that may have a sign."""
    if text[0] in "-−":
        return -parse_amount(text[1:])
    return parse_amount(text.removeprefix("+"))


class ChangeField(ParsedField):
    """An amount to add, or with a minus sign to take away."""

    parse = staticmethod(_parse_change)


class AdjustmentForm(forms.Form):
    """A change to a balance, and why."""

    amount = ChangeField(help_text="Such as 100 to add, or -100 to take away.")
    reason = forms.CharField(max_length=200, help_text="The player can read this in their data.")


class VoidForm(forms.Form):
    """The round that the administrator was looking at."""

    round = forms.IntegerField(required=False, widget=forms.HiddenInput)
