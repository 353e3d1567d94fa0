"""Forms for making an account, logging in and choosing one's settings."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, UsernameField
from django.core.exceptions import ValidationError

from tables.forms.passwords import PASSWORD_HELP
from tables.models import Player
from tables.models.player import NAME_TAKEN


@cache
def time_zones() -> dict[str, str]:
    """Every time zone that can be chosen, with its label."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {name: name.replace("_", " ") for name in names}


class NewPlayerForm(BaseUserCreationForm[Player]):
    """A free name and a password."""

    class Meta:
        """Nothing more is needed."""

        model = Player
        fields = ["username"]
        field_classes = {"username": UsernameField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Keep the advice on passwords short."""
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        """The name, unless somebody has it in any letter case."""
        name: str = self.cleaned_data["username"]
        if Player.objects.named(name).exists():
            raise ValidationError(NAME_TAKEN)
        return name


class SignupForm(NewPlayerForm):
    """A visitor's new account. Their browser fills in its time zone."""

    time_zone = forms.Field(required=False, widget=forms.HiddenInput)

    class Meta(NewPlayerForm.Meta):
        """The zone is stored too."""

        fields = ["username", "time_zone"]

    def clean_time_zone(self) -> str:
        """The browser's zone. One that the server doesn't know must not stop a sign-up."""
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else "UTC"


class LoginForm(AuthenticationForm):
    """A name in any letter case, and its password."""

    def get_invalid_login_error(self) -> ValidationError:
        """Why the login failed. Only someone who knows the password learns of a suspension."""
        suspended = Player.objects.named(self.cleaned_data["username"]).filter(is_active=False)
        player = None if getattr(self.request, "axes_locked_out", False) else suspended.first()
        if player and player.check_password(self.cleaned_data["password"]):
            return ValidationError("This account is suspended. Ask the site's administrator.")
        return ValidationError("That username and password don't match. Check both, and try again.")


class SettingsForm(forms.ModelForm[Player]):
    """What a player chooses about their own account."""

    time_zone = forms.ChoiceField(
        choices=time_zones, help_text="Your history and statistics show times in this zone."
    )

    class Meta:
        """These and no others."""

        model = Player
        fields = ["time_zone", "email", "is_private"]
        labels = {"email": "Email address (optional)", "is_private": "Keep my page private"}
        help_texts = {
            "email": "Used only to reset your password. Other players never see it.",
            "is_private": "Other players can't see your statistics, and you leave the leaderboard.",
        }
        widgets = {"email": forms.EmailInput(attrs={"autocomplete": "email"})}
