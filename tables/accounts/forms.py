"""Forms for making an account, logging in, and choosing a password and settings."""

from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    SetPasswordForm,
    UsernameField,
)
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from tables.accounts import services as accounts
from tables.accounts.models import Player
from tables.accounts.time_zones import time_zones
from tables.common.case_folding import tidy_name
from tables.common.forms import EditForm
from tables.engine.errors import RefusalError

PASSWORD_HELP = "At least 8 characters. Not all digits, not a common password, not like the name."
_PASSWORDS = {"password1", "password2"}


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


class NameField(UsernameField):
    """A player's name, tidied before it is measured."""

    def to_python(self, value: Any) -> str:
        """The name as it would be stored."""
        return tidy_name(value or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        """Leave the length to the server. A browser would cut a pasted name without a word."""
        attributes = super().widget_attrs(widget) | {"spellcheck": "false", "dir": "auto"}
        attributes.pop("maxlength", None)
        return attributes


class NewPlayerForm(BaseUserCreationForm[Player]):
    """A free name and a password."""

    class Meta:
        model = Player
        fields = ["username"]
        field_classes = {"username": NameField}

    def __init__(self, *args: Any, guest: Player | None = None, **kwargs: Any) -> None:
        """Keep the advice on passwords short. `guest` is the one who signs up, if any."""
        super().__init__(*args, **kwargs)
        self.guest = guest
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        """The name, unless somebody has it in any letter case."""
        name: str = self.cleaned_data["username"]
        try:
            accounts.check_name_is_free(name)
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None
        return name

    def validate_unique(self) -> None:
        """Skip Django's exact comparison, as `clean_username` has made a wider one."""

    def add_error(self, field: str | None, error: Any) -> None:
        """Keep the passwords in their fields while nothing is wrong with them."""
        super().add_error(field, error)
        for name in _PASSWORDS:
            self.fields[name].widget.render_value = not _PASSWORDS & self.errors.keys()


class SignupForm(NewPlayerForm):
    """A visitor's new account. Their browser fills in its time zone."""

    time_zone = forms.Field(required=False, widget=forms.HiddenInput)

    class Meta(NewPlayerForm.Meta):
        fields = ["username", "time_zone"]

    def clean_time_zone(self) -> str:
        """The browser's zone. One that the server doesn't know must not stop a sign-up."""
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else "UTC"


class LoginForm(AuthenticationForm):
    """A name in any letter case, and its password."""

    username = NameField(widget=forms.TextInput(attrs={"autofocus": True}))
    bring_nothing = forms.BooleanField(
        label="This is a shared computer: bring nothing",
        required=False,
        help_text="The guest keeps everything, and is here again when you log out.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Take off the browser's limit, which counts some letters twice."""
        super().__init__(*args, **kwargs)
        del self.fields["username"].widget.attrs["maxlength"]

    def get_invalid_login_error(self) -> ValidationError:
        """Why the login failed. Only someone who knows the password learns of a suspension."""
        suspended = Player.objects.named(self.cleaned_data["username"]).filter(is_active=False)
        player = None if getattr(self.request, "axes_locked_out", False) else suspended.first()
        if player and player.check_password(self.cleaned_data["password"]):
            return ValidationError(player.suspension_notice)
        return ValidationError("That username and password don't match. Check both, and try again.")


class SettingsForm(EditForm[Player]):
    """What a player chooses about their own account."""

    time_zone = forms.ChoiceField(
        choices=time_zones, help_text="Your history and statistics show times in this zone."
    )

    class Meta:
        model = Player
        fields = ["time_zone", "email", "is_private"]
        labels = {"email": "Email address (optional)", "is_private": "Keep my page private"}
        help_texts = {
            "email": "Used only to reset your password. Other players never see it.",
            "is_private": "Other players can't see your statistics, and you leave the leaderboard.",
        }
        widgets = {"email": forms.EmailInput(attrs={"autocomplete": "email"})}

    def __init__(self, *args: Any, request: HttpRequest | None = None, **kwargs: Any) -> None:
        """Ask a request's player for their password beside the address. A guest has neither.

        A managed pupil stays private, and has no address by which to take the account back.
        """
        super().__init__(*args, **kwargs)
        if self.instance.managed_by_id:
            del self.fields["email"], self.fields["is_private"]
        elif self.instance.is_guest:
            del self.fields["email"]
        elif request:
            self.fields["password"] = OwnPasswordField(request, "Password")
            self.fields["password"].required = False
            self.fields["password"].help_text = "Needed only to change your email address."

    def clean_password(self) -> str:
        """Whoever sets the address can reset the password, so they must know it."""
        password: str = self.cleaned_data["password"]
        if self._changes_email() and not password:
            raise ValidationError("Type your password to change your email address.")
        return password

    def _changes_email(self) -> bool:
        """Whether the address that was sent differs from the one that the page showed."""
        return self.fields["email"].has_changed(self["email"].initial, self["email"].data)
