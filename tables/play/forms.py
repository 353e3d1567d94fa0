"""Opening a table, and voiding a round."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget

from tables.accounts.models import SiteSettings
from tables.play.models.tables import TableKind
from tables.strategy.rules_form import RulesForm

_KINDS = {
    TableKind.PUBLIC: ("Public", "Listed in the lobby, for anyone to join."),
    TableKind.LINK: ("By link only", "For you and the friends that you invite."),
    TableKind.DEMO: ("Demo table", "You choose every card. Nothing counts."),
}


class TableRulesForm(RulesForm):
    """The rules, and whether hints and bots are allowed. A club's table needs no more."""

    allows_hints = forms.BooleanField(label="Allow hints and the count", required=False)
    allows_bots = forms.BooleanField(
        label="Allow bots", required=False, help_text="Players' programs may take seats."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Leave bots out where the site has none."""
        super().__init__(*args, **kwargs)
        if not SiteSettings.current().bots_allowed:
            del self.fields["allows_bots"]

    @property
    def switches(self) -> dict[str, Any]:
        """A valid form's switches, as arguments for opening the table."""
        return {it: self.cleaned_data.get(it, False) for it in ("allows_hints", "allows_bots")}


class NewTableForm(TableRulesForm):
    """Those, and who can find the table."""

    kind = forms.TypedChoiceField(
        label="Kind of table",
        choices=[(kind, name) for kind, (name, _) in _KINDS.items()],
        coerce=TableKind,
        widget=forms.RadioSelect,
    )

    @property
    def kinds(self) -> list[tuple[BoundWidget, str]]:
        """Each kind's radio button, with a line about it."""
        return [(button, _KINDS[button.data["value"]][1]) for button in self["kind"].subwidgets]


class VoidForm(forms.Form):
    """The round that the administrator was looking at."""

    round = forms.IntegerField(required=False, widget=forms.HiddenInput)
