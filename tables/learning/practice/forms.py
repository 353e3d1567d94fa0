"""The practice table's settings, from its page or its address."""

from collections.abc import Mapping
from typing import Any

from django import forms

from tables.coach.sheet import TOP_INDICES
from tables.engine.rules import MAX_BOXES, MAX_SEATS
from tables.learning.counting.study import Study
from tables.learning.practice.setup import Correcting, IndicesPlayed, TableSetup

PACES = {1.5: "Very slow", 1: "Slow", 0.8: "Steady", 0.5: "Casino", 0.35: "Fast", 0.2: "Very fast"}
BY_RAMP, SHOWN, HIDDEN, AT_SHUFFLE = "ramp", "shown", "hidden", "shoe"


class SettingChoice(forms.ChoiceField):
    """One setting, each of whose words stands for a value."""

    def __init__(
        self, label: str, sets: str, *options: tuple[Any, Any, str], note: str = ""
    ) -> None:
        """Offer each word, value and label for the field of `TableSetup` that it `sets`."""
        self.sets, self.values = sets, {str(word): value for word, value, _ in options}
        super().__init__(
            label=label,
            choices=[(str(word), name) for word, _, name in options],
            help_text=note,
            error_messages=dict.fromkeys(
                ("required", "invalid_choice"), f"Choose one of: {', '.join(self.values)}."
            ),
        )

    def to_python(self, value: Any) -> str:
        """The word, in any case."""
        return str(value or "").strip().lower()

    def word(self, setup: TableSetup) -> str:
        """The word for a setup's value."""
        return next(word for word in self.values if self.values[word] == getattr(setup, self.sets))


_SHOWING = ((SHOWN, True, "Shown"), (HIDDEN, False, "Hidden"))
SETTINGS = {
    "others": SettingChoice(
        "Other players", "others", *((n, n, str(n or "None")) for n in range(MAX_SEATS))
    ),
    "boxes": SettingChoice(
        "Your boxes",
        "boxes",
        (BY_RAMP, 0, "By the ramp"),
        *((n, n, f"Always {n}") for n in range(1, MAX_BOXES + 1)),
    ),
    "pace": SettingChoice(
        "Dealer's pace",
        "pace",
        *((pace, pace, f"{name}: {pace} s") for pace, name in PACES.items()),
        note="Seconds for each card.",
    ),
    "totals": SettingChoice("Hand totals", "shows_totals", *_SHOWING),
    "crib": SettingChoice("Crib sheet", "shows_crib", *_SHOWING, note="Tags, ramp and indices."),
    "indices": SettingChoice(
        "Indices you play",
        "indices",
        (IndicesPlayed.NONE, IndicesPlayed.NONE, "None"),
        (IndicesPlayed.TOP, IndicesPlayed.TOP, f"The top {TOP_INDICES}"),
        (IndicesPlayed.ALL, IndicesPlayed.ALL, "All"),
        note="And any that you edited.",
    ),
    "ask": SettingChoice(
        "Ask the count",
        "count_every",
        (1, 1, "Every round"),
        *((n, n, f"One round in {n}") for n in (3, 6)),
        (AT_SHUFFLE, 0, "As the shoe ends"),
    ),
    "correct": SettingChoice(
        "Correct me",
        "correcting",
        (Correcting.AT_ONCE, Correcting.AT_ONCE, "At once"),
        (Correcting.COUNTS_AT_ONCE, Correcting.COUNTS_AT_ONCE, "Only counts at once"),
        (Correcting.END_OF_SHOE, Correcting.END_OF_SHOE, "As the shoe ends"),
    ),
}


class SetupForm(forms.Form):
    """The settings. One that is not sent keeps its last value, as far as the table has room."""

    setup: TableSetup

    def __init__(self, sent: Mapping[str, Any], study: Study, last: TableSetup) -> None:
        """Bind to what was sent."""
        self._study = study
        last = last._replace(boxes=last.boxes if last.boxes <= study.rules.max_boxes else 0)
        last = last._replace(others=min(last.others, MAX_SEATS - last.most_boxes(study)))
        super().__init__({name: sent.get(name, SETTINGS[name].word(last)) for name in SETTINGS})

    def clean(self) -> None:
        """Set `setup`, if everyone has a seat."""
        if self.errors:
            return
        chosen = {each.sets: each.values[self.cleaned_data[n]] for n, each in SETTINGS.items()}
        self.setup, rules = TableSetup(**chosen), self._study.rules
        boxes = self.setup.most_boxes(self._study)
        if self.setup.boxes > rules.max_boxes:
            allowed = "one box" if rules.max_boxes == 1 else f"{rules.max_boxes} boxes"
            self.add_error("boxes", f"These rules allow {allowed}.")
        elif self.setup.others + boxes > MAX_SEATS:
            self.add_error(
                "others",
                f"A table has {MAX_SEATS} seats, so beside your {boxes} boxes there is room for "
                f"{MAX_SEATS - boxes} others.",
            )


SetupForm.declared_fields.update(SETTINGS)
