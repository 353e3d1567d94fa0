"""Opening a table, and voiding a round."""

from django import forms

from tables.play.models.tables import TableKind
from tables.strategy.rules_form import RulesForm


class NewTableForm(RulesForm):
    """The rules, who can find the table, and whether the coach may speak."""

    kind = forms.TypedChoiceField(
        label="Who can join",
        choices=[
            (TableKind.PUBLIC, "Public: listed in the lobby"),
            (TableKind.LINK, "By link only"),
            (TableKind.DEMO, "Demo: you choose the cards, with pretend money"),
        ],
        coerce=TableKind,
        widget=forms.RadioSelect,
    )
    allows_hints = forms.BooleanField(label="Allow hints and the count", required=False)


class VoidForm(forms.Form):
    """The round that the administrator was looking at."""

    round = forms.IntegerField(required=False, widget=forms.HiddenInput)
