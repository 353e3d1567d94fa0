"""Forms that save only what their reader changed, and the ids that a form sends."""

import json
import re
from contextlib import suppress
from typing import Any, TypeVar

from django import forms
from django.core import signing
from django.db import models, transaction
from django.http import QueryDict

M = TypeVar("M", bound=models.Model)
# Signatures outlast an upgrade, so this stays the same wherever the code moves.
_SALT = "tables.forms.edits"
_NUMBER = re.compile(r"[0-9]{1,18}")


def numbers_in(sent: QueryDict, name: str) -> list[int]:
    """The different whole numbers sent under a name, in their order."""
    return list(dict.fromkeys(map(int, filter(_NUMBER.fullmatch, sent.getlist(name)))))


class ShownField(forms.CharField):
    """The values that a page showed, signed."""

    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        """It is never an edit itself, so it stays out of the admin's history."""
        return False


class EditForm(forms.ModelForm[M]):
    """Carries the values that its page showed, and takes any difference from those as the edit."""

    shown = ShownField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Compare with the page's values. A send that lacks them is compared with the row."""
        super().__init__(*args, **kwargs)
        signer = signing.Signer(salt=f"{_SALT}:{self.instance._meta.label}:{self.instance.pk}")
        with suppress(signing.BadSignature):
            self.initial |= json.loads(signer.unsign(self.data.get("shown", "")))
        values = {name: self[name].field.prepare_value(self[name].initial) for name in self._stored}
        self.initial["shown"] = signer.sign(json.dumps(values))

    @property
    def _stored(self) -> list[str]:
        """The form's fields that are the row's."""
        options = self.instance._meta
        names = {field.name for field in [*options.concrete_fields, *options.many_to_many]}
        return [name for name in self.fields if name in names]

    @property
    def edited(self) -> list[str]:
        """The row's fields that the reader changed."""
        return [name for name in self.changed_data if name in self._stored]

    @transaction.atomic
    def save_edits(self) -> None:
        """Write the edits. In a list, only the entries that were ticked or unticked change."""
        row = self.instance
        lists = [name for name in self.edited if row._meta.get_field(name).many_to_many]
        row.save(update_fields=None if row._state.adding else set(self.edited) - set(lists))
        for name in lists:
            before = set(self.fields[name].prepare_value(self[name].initial or []))
            after = {entry.pk for entry in self.cleaned_data[name]}
            getattr(row, name).add(*(after - before))
            getattr(row, name).remove(*(before - after))
