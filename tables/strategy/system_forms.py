"""Entering a counting system: its tags, its ramp and its indices."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django import forms

from tables.coach.count_range import CountScale
from tables.coach.count_text import parse_tags, with_side_count
from tables.coach.indices import Index
from tables.coach.own_system import OFF, IndexEdits, OwnSystem, parse_index
from tables.coach.ramps import Ramp, starter_ramp
from tables.coach.systems import SYSTEMS, CountSystem, signed
from tables.common.fields import ParsedField
from tables.engine.errors import RefusalError
from tables.engine.rules import Rules

OWN_TAGS = "tags"
_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
TAGS_HELP = "Ten, from the ace to the ten. Each is whole or a half, such as −1 or 1.5."


def count_menu(saved: Iterable[CountSystem]) -> list[tuple[str, str]]:
    """The named counts, then any other tags that were saved, then a line for typing more."""
    offered = {each.key: each.label for each in (*SYSTEMS.values(), *saved)}
    return [*offered.items(), (OWN_TAGS, "Your own tags")]


class SystemForm(forms.Form):
    """A named count or ten tags, whether aces are counted on the side, and a ramp."""

    system = forms.ChoiceField(label="Count")
    tags = forms.CharField(
        label="Your tags",
        required=False,
        help_text=TAGS_HELP,
        widget=forms.TextInput(_TYPED),
    )
    aces = forms.BooleanField(
        label="Keep a side count of aces for betting",
        required=False,
        help_text="For a count that tags an ace less than a ten, such as Hi-Opt I.",
    )
    ramp = forms.CharField(
        label="Your ramp",
        required=False,
        help_text="Counts with their bets, as 0:1, 2:3 or 0:$10, 2:$30. Or 1,2,4,8, or 1-12. "
        "2:3x2 is two boxes of 3 units from +2. Blank gives the starter ramp.",
        show_hidden_initial=True,
        widget=forms.TextInput(_TYPED),
    )

    chosen: CountSystem

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        rules: Rules,
        shown: CountSystem,
        ramp: Ramp | None,
        saved: Iterable[CountSystem],
    ) -> None:
        """Open on the count that is `shown`. Tags that were `saved` before are in the menu."""
        tags = " ".join(f"{tag:g}" for tag in shown.tags)
        system = shown.key if shown.is_named else OWN_TAGS
        initial = {"system": system, "tags": tags, "aces": shown.counts_aces}
        super().__init__(data, initial=initial | {"ramp": ramp.spaced if ramp else ""})
        self._typed_ramp: Ramp | None = None
        self._rules, self._offered = rules, SYSTEMS | {each.key: each for each in saved}
        self.fields["system"].choices = count_menu(self._offered.values())  # type: ignore[attr-defined]

    def clean(self) -> None:
        """Set `chosen`, or name the field that is wrong."""
        if self.errors:
            return
        typed, field = self.cleaned_data, "tags"
        try:
            offered = self._offered.get(typed["system"])
            self.chosen = (offered or parse_tags(typed["tags"]))._replace(counts_aces=False)
            field = "system"
            scale = CountScale.of(self.chosen, self._rules.decks)
            field = "aces"
            self.chosen = with_side_count(self.chosen) if typed["aces"] else self.chosen
            field = "ramp"
            # A ramp that was left as it was shown belongs to the count that was shown.
            if "ramp" in self.changed_data:
                self._typed_ramp = self._ramp(typed["ramp"], scale)
        except RefusalError as refusal:
            self.add_error(field, str(refusal))

    def change(self, own: OwnSystem) -> OwnSystem:
        """A system with the ramp that was typed, if one was."""
        return replace(own, ramp=self._typed_ramp or own.ramp)

    def _ramp(self, text: str, scale: CountScale) -> Ramp:
        """A typed ramp, whose money is counted in the table's smallest bets, or the starter."""
        unit = self._rules.min_bet
        return Ramp.typed(text, unit=unit, scale=scale) if text else starter_ramp(scale)


class IndexField(ParsedField):
    """The count that a player uses for one index. Blank is the computed one."""

    def __init__(self, index: Index, edits: IndexEdits) -> None:
        """Open on any edit. What it opened on is sent too, so a stale page changes only its own."""
        edit = next((each for each in edits.edits if each.key == index.key), None)
        super().__init__(
            label=f"{index.cell.title}, {index.above}",
            required=False,
            initial=edit and (OFF if edit.at is None else signed(edit.at)),
            show_hidden_initial=True,
            widget=forms.TextInput(_TYPED | {"placeholder": signed(index.true_count)}),
        )
        self.index = index
        self.parse = lambda text: IndexEdits.of({index.key: parse_index(text)})


class IndicesForm(forms.Form):
    """A field for each computed index, under its key."""

    def __init__(
        self, data: Mapping[str, Any] | None, indices: Iterable[Index], edits: IndexEdits
    ) -> None:
        """Open on the edits in use."""
        super().__init__(data)
        self.fields = {index.key: IndexField(index, edits) for index in indices}

    def change(self, own: OwnSystem) -> OwnSystem:
        """A system with the indices that were changed on this form."""
        counts = own.edits.counts
        for key in self.changed_data:
            counts.pop(key, None)
            counts |= typed.counts if (typed := self.cleaned_data[key]) else {}
        return replace(own, edits=IndexEdits.of(counts))

    def reset(self, own: OwnSystem) -> OwnSystem:
        """A system with this form's indices as computed. Edits for other rules stay."""
        others = {key: at for key, at in own.edits.edits if key not in self.fields}
        return replace(own, edits=IndexEdits.of(others))
