"""The forms of a club: making it, its settings, its code, and a name in it."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from tables.clubs.models.clubs import CODE_LENGTH, Club
from tables.clubs.names import ClubNameField
from tables.common.forms import EditForm
from tables.tournaments.forms import CODE_WIDGET, typed_code

_APPROVAL = "Approve each person who joins by the link"
_PUPILS_MAY = ("allows_chat", "allows_public_tables", "allows_side_bets", "allows_other_clubs")


class NewClubForm(forms.Form):
    """All that a club needs to begin."""

    name = ClubNameField(label="Name")
    leader_name = ClubNameField(label="What they call you", required=False)
    needs_approval = forms.BooleanField(label=_APPROVAL, required=False)


class ClubSettingsForm(EditForm[Club]):
    """A club's name and approval, and what the pupils of a class may do."""

    name = ClubNameField(label="Name")

    class Meta:
        model = Club
        fields = ["name", "needs_approval", *_PUPILS_MAY]
        labels = {
            "needs_approval": _APPROVAL,
            "allows_chat": "Chat at tables",
            "allows_public_tables": "Public tables",
            "allows_side_bets": "Side bets",
            "allows_other_clubs": "Other people's clubs, and clubs of their own",
        }

    def __init__(self, *args: Any, instance: Club, **kwargs: Any) -> None:
        """Leave out what only a class has."""
        super().__init__(*args, instance=instance, **kwargs)
        for name in () if instance.is_class else _PUPILS_MAY:
            del self.fields[name]

    @property
    def pupils_may(self) -> list[forms.BoundField]:
        """The switches for the accounts that a class made."""
        return [self[name] for name in _PUPILS_MAY if name in self.fields]


class ClubCodeForm(forms.Form):
    """A club's code as people type it, or its whole link."""

    code = forms.CharField(label="Code", max_length=2000, widget=CODE_WIDGET)

    def clean_code(self) -> Club:
        """The club that it names."""
        code = typed_code(self.cleaned_data["code"], "clubs")
        if len(code) != CODE_LENGTH:
            raise ValidationError(
                f"A club's code has {CODE_LENGTH} letters and digits, such as BCDF 2347. "
                "A tournament's is shorter, and is typed under Tournaments."
            )
        if found := Club.objects.filter(code=code).first():
            return found
        raise ValidationError(
            f"No club has the code {code.upper()}. Check it, or ask whether it has changed."
        )


class MemberNameForm(forms.Form):
    """What someone is called in a club."""

    name = ClubNameField(label="Name")
