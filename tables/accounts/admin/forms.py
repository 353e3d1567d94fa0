"""The admin's forms for players and permissions."""

from typing import Any

from django import forms
from django.contrib.auth.models import Permission
from django.db.models import Case, Q, QuerySet, When

from tables.accounts.forms import NewPlayerForm
from tables.accounts.models import Player
from tables.accounts.time_zones import time_zones
from tables.common.forms import EditForm, M

POWERS = ("is_staff", "is_superuser", "groups", "user_permissions")
OFFERED = {
    "view_player": "See players and their email addresses",
    "add_player": "Create accounts, and pupils' accounts while sign-ups are closed",
    "change_player": "Suspend and restore players, and set their passwords and settings",
    "delete_player": "Delete accounts",
    "view_table": "See the tables",
    "change_table": "Close tables",
    "change_roundrecord": "Void a round in play",
    "view_tournament": "See the tournaments",
    "change_tournament": "End tournaments",
    "view_club": "See the list of clubs and classes",
    "change_club": "See clubs' links, appoint their leaders, and put players in classes",
    "delete_club": "Delete clubs and classes",
    "view_chatline": "Read all chat",
    "delete_chatline": "Remove chat lines",
    "view_play": "See and export anyone's history and statistics, private ones too",
    "view_roundrecord": "See and replay any round",
    "view_bankroll": "See balances",
    "change_bankroll": "Adjust players' balances",
    "view_ledgerentry": "See the ledger and the house's result",
    "view_sitesettings": "See the site's settings",
    "change_sitesettings": "Open and close the site to sign-ups, guests and bots",
}


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    """A tick box for each permission."""

    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Permission) -> str:
        """What the permission allows."""
        return OFFERED.get(obj.codename, f"{obj.name} (no longer offered)")


class GrantForm(EditForm[M]):
    """Offers `OFFERED`, and also whatever else the row holds, so that it can be taken away."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Fill in the choices."""
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if isinstance(field, PermissionsField):
                field.queryset = _choices(field.prepare_value(self[name].initial or []))


def _choices(held: Any) -> QuerySet[Permission]:
    """The offered permissions in their order, and then any others that are held."""
    places = [When(codename=codename, then=place) for place, codename in enumerate(OFFERED)]
    return Permission.objects.filter(Q(codename__in=OFFERED) | Q(pk__in=held)).order_by(
        Case(*places, default=len(OFFERED))
    )


class AddPlayerForm(NewPlayerForm):
    """An account made by an administrator."""

    class Meta(NewPlayerForm.Meta):
        fields = ["username", "email"]
        labels = {"email": "Email address (optional)"}


class EditPlayerForm(GrantForm[Player]):
    """A player's settings, as an administrator changes them."""

    time_zone = forms.ChoiceField(label="Time zone", choices=time_zones)

    class Meta:
        help_texts = {
            "is_staff": "They can open the admin, and do there what is ticked below.",
            "is_superuser": "They can do everything, and hand out these powers.",
        }

    def clean(self) -> None:
        """Give no powers to an account whose password a teacher knows."""
        super().clean()
        is_granted = any(self.cleaned_data.get(name) for name in POWERS if name in self.edited)
        if is_granted and self.instance.has_slip_password:
            raise forms.ValidationError(
                "A teacher printed this account's password. Set a new one before giving it powers."
            )


class SuspensionForm(forms.Form):
    """Why a player is suspended."""

    reason = forms.CharField(
        label="Reason (optional)", required=False, max_length=200, help_text="The player sees this."
    )
