"""Forms that ask for a player's password, or set a new one."""

from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import SetPasswordForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from tables.models import Player
from tables.services import accounts

PASSWORD_HELP = "At least 8 characters. Not all digits, not a common password, not like the name."


class OwnPasswordField(forms.CharField):
    """The password of whoever is logged in. A wrong one counts as a failed login."""

    widget = forms.PasswordInput(attrs={"autocomplete": "current-password"})

    def __init__(self, request: HttpRequest, label: str) -> None:
        """Ask the player behind a request."""
        super().__init__(label=label, strip=False)
        self.request = request

    def clean(self, value: Any) -> Any:
        """The password, if it is right."""
        password = super().clean(value)
        name = self.request.user.get_username()
        if password and authenticate(self.request, username=name, password=password) is None:
            raise ValidationError("That is not your password.")
        return password


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    """A new password, typed twice."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Keep the advice on passwords short."""
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""

    def save(self, commit: bool = True) -> Player:
        """Store the password, and nothing else about the player."""
        player: Player = self.user
        accounts.set_password(player, self.cleaned_data["new_password1"])
        return player


class ChangePasswordForm(NewPasswordForm):
    """The old password and a new one."""

    def __init__(self, request: HttpRequest, data: Any) -> None:
        """Put the old password first."""
        super().__init__(request.user, data)
        self.fields["old_password"] = OwnPasswordField(request, "Old password")
        self.order_fields(["old_password"])


class ConfirmPasswordForm(forms.Form):
    """The password, before a step that can't be undone."""

    def __init__(self, request: HttpRequest, data: Any) -> None:
        """Ask the player behind a request."""
        super().__init__(data)
        self.fields["password"] = OwnPasswordField(request, "Password")
