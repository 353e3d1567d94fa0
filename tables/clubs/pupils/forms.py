"""The forms for a class list, invitations, and what becomes of pupils' accounts."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from tables.clubs.models.clubs import Club, Member
from tables.clubs.pupils import limits
from tables.clubs.pupils.lists.columns import ListLayout
from tables.clubs.pupils.lists.reader import ClassList, read_list
from tables.clubs.pupils.managing import accounts_of, other_classes
from tables.common.case_folding import name_key, tidy_name
from tables.common.forms import numbers_in


class PastedField(forms.CharField):
    """A box for a list. The server measures it, as a browser would cut it without a word."""

    def __init__(self, *, rows: int, **options: Any) -> None:
        """Keep the text as it is, since a first empty cell counts."""
        attributes = {"rows": rows, "spellcheck": "false", "autofocus": True}
        super().__init__(strip=False, widget=forms.Textarea(attributes), **options)

    def validate(self, value: str) -> None:
        """Refuse what is far too long to be a list of names."""
        super().validate(value)
        lines = [line for line in value.splitlines() if line.strip(" \t,;")]
        is_wide = any(len(line) > limits.LONGEST_LINE for line in value.splitlines())
        has_many_cells = sum(map(value.count, "\t,;|，、،；")) > limits.MOST_CELLS
        is_long = len(lines) > limits.MOST_LINES or len(value) > limits.LONGEST_LIST
        if is_long or is_wide or has_many_cells:
            raise ValidationError(
                f"That is too long. Paste up to {limits.MOST_IN_A_LIST} names at a time, and "
                "leave out the other columns."
            )


class ClassListForm(forms.Form):
    """A pasted list, and the layout that the teacher chose for it, if they have."""

    names = PastedField(
        rows=9,
        label="Names",
        help_text=f"Up to {limits.MOST_IN_A_LIST} at a time. Numbering, bullets, headings and "
        "other columns can stay in.",
    )

    def clean_names(self) -> ClassList:
        """The list as it is read."""
        read = read_list(self.cleaned_data["names"], self._layout())
        if not read.lines:
            raise ValidationError("No name was found. Type or paste one on each line.")
        if len(read.names) > limits.MOST_IN_A_LIST and not read.question:
            raise ValidationError(
                f"That is {len(read.names)} names. Add up to {limits.MOST_IN_A_LIST} at a time."
            )
        if len(read.lines) > 2 * limits.MOST_LINES:
            raise ValidationError(f"Add up to {limits.MOST_IN_A_LIST} names at a time.")
        return read

    def _layout(self) -> ListLayout | None:
        """The layout that the page sent. Its button Swap turns the order round."""
        if "layout" not in self.data or not isinstance(self.data, QueryDict):
            return None
        is_swapped = ("swapped" in self.data) != ("swap" in self.data)
        return ListLayout(tuple(numbers_in(self.data, "column")), is_swapped, "each" in self.data)


class InviteForm(forms.Form):
    """Usernames, on lines of their own or between commas."""

    logins = PastedField(
        rows=6,
        label="Usernames",
        help_text=f"One on each line, and up to {limits.MOST_INVITED_AT_ONCE} at a time.",
    )

    def clean_logins(self) -> list[str]:
        """Each name once."""
        typed = re.split(r"[\r\n\t,;]", self.cleaned_data["logins"])
        logins = {name_key(name): name for each in typed if (name := tidy_name(each).lstrip("@"))}
        if not 0 < len(logins) <= limits.MOST_INVITED_AT_ONCE:
            raise ValidationError(
                f"Give 1 to {limits.MOST_INVITED_AT_ONCE} usernames. That is {len(logins)}."
            )
        return list(logins.values())


class MovePupilsForm(forms.Form):
    """Another of a teacher's classes."""

    to = forms.ModelChoiceField(Club.objects.none(), label="To the class", empty_label=None)

    def __init__(self, leader: Member, data: Any) -> None:
        """Offer the open classes that they teach."""
        super().__init__(data)
        field = self.fields["to"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = other_classes(leader)


class AccountsFateForm(forms.Form):
    """What becomes of a class's accounts when it is deleted. With none, it asks nothing."""

    accounts = forms.ChoiceField(required=False)

    def __init__(self, club: Club, data: Any) -> None:
        """Count the accounts."""
        super().__init__(data)
        if count := accounts_of(club.pk).count():
            self.fields["accounts"] = forms.ChoiceField(
                label=f"The {count} accounts that it manages" if count > 1 else "Its one account",
                error_messages={"required": "This class now manages accounts. Choose, and go on."},
                choices={"release": "Release to the pupils", "delete": "Delete for good"},
                help_text="A released account keeps its password, and may chat and play anywhere. "
                "A deleted one takes its bots with it.",
            )
        else:
            del self.fields["accounts"]

    @property
    def deletes(self) -> bool:
        """Whether the valid form asks for the accounts to be deleted."""
        return bool(self.cleaned_data.get("accounts") == "delete")
