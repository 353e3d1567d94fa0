"""The forms of work: setting it, changing it, and giving a member more time."""

from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from tables.clubs.models.assignments import Assignment, AssignmentKind
from tables.clubs.models.clubs import Club
from tables.clubs.names import ClubNameField
from tables.clubs.work import limits
from tables.clubs.work.homework import HomeworkTopic, dealable, new_homework, topic_of, weak_squares
from tables.clubs.work.picker import PickerTable, picker_tables
from tables.clubs.work.tracking import blank_table
from tables.coach.cells import Cell, Section
from tables.coach.sheet import TITLES
from tables.common.due_times import TIME_PICKER, check_is_coming, end_of_day, zone_help
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import Rules
from tables.learning.counting.steps import STEPS
from tables.learning.lesson.script import HANDS
from tables.strategy.charts import chart_for
from tables.tournaments.forms import offer_bots
from tables.tournaments.limits import MOST_HANDS
from tables.tournaments.topics import FIRST_SQUARES, deciding_squares

USUAL_HANDS = 10
# The fields that each kind of work uses. What the others hold does not matter.
_FIELDS = {
    AssignmentKind.HOMEWORK: ("topic", "squares", "hands"),
    AssignmentKind.CHART: ("chart_part",),
    AssignmentKind.COUNTING: ("course_part",),
}


class DueField(forms.DateTimeField):
    """A time to come, in the reader's zone."""

    default_error_messages = {"invalid": "Give a date and a time, such as 2030-03-14 23:59."}

    def __init__(self, **options: Any) -> None:
        """Use the browser's own picker."""
        super().__init__(widget=TIME_PICKER, **options)

    def to_python(self, value: Any) -> datetime | None:
        """The time, unless a change of the clocks skips it or has it twice."""
        try:
            return super().to_python(value)
        except ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            raise ValidationError(
                "The clocks change at about that time. Choose one an hour earlier or later."
            ) from None


class DueForm(forms.Form):
    """A due time."""

    due = DueField(label="Due")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Say which zone the time is in."""
        super().__init__(*args, **kwargs)
        self.fields["due"].help_text = zone_help()

    def clean_due(self) -> datetime | None:
        """A time in the future, within the limit. In UTC, days added to it are all as long."""
        due: datetime = self.cleaned_data["due"]
        check_is_coming(due, limits.FURTHEST_DUE_DAYS)
        return due.astimezone(UTC)


class EditAssignmentForm(DueForm):
    """A title and a due time. Each is None unless it was edited, so a stale page undoes nothing."""

    title = ClubNameField(label="Title", show_hidden_initial=True)
    due = DueField(label="Due", show_hidden_initial=True)

    field_order = ["title", "due"]

    def __init__(self, sent: Any, assignment: Assignment) -> None:
        """Begin with what the assignment has. Homework whose cards are out keeps its due time."""
        due = assignment.due_at.replace(second=0, microsecond=0)
        super().__init__(sent, initial={"title": assignment.title, "due": due})
        if assignment.is_revealed:
            self.fields["due"].disabled = True
            self.fields["due"].help_text = "Its cards are public now, so this can't change."

    def clean_title(self) -> str | None:
        """The title, if it was edited."""
        return self.cleaned_data["title"] if "title" in self.changed_data else None

    def clean_due(self) -> datetime | None:
        """The due time, if it was edited."""
        return super().clean_due() if "due" in self.changed_data else None


class AssignmentForm(DueForm):
    """What a leader chooses, besides the rules."""

    kind = forms.ChoiceField(
        choices=AssignmentKind, initial=AssignmentKind.HOMEWORK, widget=forms.RadioSelect
    )
    topic = forms.ChoiceField(
        choices=HomeworkTopic, initial=HomeworkTopic.ANY, widget=forms.RadioSelect
    )
    squares = forms.TypedMultipleChoiceField(
        choices=[(cell.key, cell.title) for cell in FIRST_SQUARES],
        coerce=Cell.from_key,
        required=False,
        error_messages={"invalid_choice": "No hand begins on %(value)s."},
    )
    hands = forms.IntegerField(
        label="Hands",
        initial=USUAL_HANDS,
        min_value=1,
        max_value=MOST_HANDS,
        help_text=f"Up to {MOST_HANDS}.",
    )
    chart_part = forms.ChoiceField(
        label="Part", choices=list(TITLES.items()), initial=Section.HARD.value
    )
    course_part = forms.ChoiceField(
        label="Step",
        choices=[(step.key, f"{n}. {step.title}") for n, step in enumerate(STEPS.values(), 1)],
        initial=next(iter(STEPS)),
        help_text="A pass in any counting system counts.",
    )
    due = DueField(label="Due", initial=lambda: end_of_day(7))
    title = ClubNameField(label="Title", required=False, help_text="Optional.")

    def __init__(self, sent: Any, club: Club, initial: dict[str, Any]) -> None:
        """Ask about one club's work."""
        super().__init__(sent, initial=initial)
        self.club = club
        offer_bots(
            self, f"A {club.member_word} may have a bot play it, and its score is their mark."
        )

    @staticmethod
    def settings_of(assignment: Assignment) -> dict[str, Any]:
        """What the fields hold for another assignment like this one."""
        if homework := assignment.tournament:
            topic = topic_of(homework)
            squares = homework.topic.split() if topic is HomeworkTopic.CHOSEN else []
            kept = {"hands": homework.hands, "admits_bots": homework.admits_bots}
            return {"topic": topic, "squares": squares, **kept}
        parts = _FIELDS.get(AssignmentKind(assignment.kind), ())
        return {"kind": assignment.kind, **dict.fromkeys(parts, assignment.part)}

    @property
    def needs_rules(self) -> bool:
        """Whether the kind of work that was chosen depends on the rules."""
        return self["kind"].value() in (AssignmentKind.HOMEWORK, AssignmentKind.CHART)

    @property
    def chosen_keys(self) -> set[str]:
        """The keys of the squares that are ticked."""
        return set(self["squares"].value() or ())

    @property
    def picker(self) -> list[PickerTable]:
        """The chart on which squares are chosen. Insurance is apart from it."""
        return picker_tables(self.chosen_keys)

    def clean(self) -> None:
        """Overlook the fields that the chosen kind does not use."""
        for kind, names in _FIELDS.items():
            for name in names if kind != self.cleaned_data.get("kind") else ():
                self.errors.pop(name, None)

    def work(self, rules: Rules) -> Assignment:
        """The unsaved work of a valid form, or `RefusalError`. It may wait for shoes or a chart."""
        chosen, homework = self.cleaned_data, None
        kind, part = chosen["kind"], ""
        if kind == AssignmentKind.HOMEWORK:
            squares, total = self._squares(rules), chosen["hands"]
            homework = new_homework(rules, total, squares, chosen["due"])
            homework.admits_bots = chosen.get("admits_bots", False)
            title = _homework_title(HomeworkTopic(chosen["topic"]), squares)
        elif kind == AssignmentKind.CHART:
            table = blank_table(rules, chart_for(rules), part := chosen["chart_part"])
            title, total = f"Master the {table.title.lower()}", table.total
        elif kind == AssignmentKind.COUNTING:
            step = STEPS[part := chosen["course_part"]]
            title, total = f"Counting: {step.title.lower()}", 1
        else:
            title, total = AssignmentKind.LESSON.label, len(HANDS)
        assignment = Assignment(
            kind=kind, title=chosen["title"] or title, part=part, total=total, due_at=chosen["due"]
        )
        assignment.rules, assignment.tournament = rules, homework
        return assignment

    def _squares(self, rules: Rules) -> list[Cell]:
        """The squares of the chosen topic. Any hands have none."""
        topic = self.cleaned_data["topic"]
        if topic == HomeworkTopic.WEAK:
            if squares := weak_squares(self.club, rules)[: self.cleaned_data["hands"]]:
                return squares
            raise RefusalError(
                f"This {self.club.kind} has no weak spots that these rules can deal. "
                "Set homework on any hands first, and its mistakes will show them.",
                Cause.INVALID,
            )
        if topic != HomeworkTopic.CHOSEN:
            return [] if topic == HomeworkTopic.ANY else deciding_squares(Section(topic))
        squares = [cell for cell in FIRST_SQUARES if cell in self.cleaned_data["squares"]]
        if not squares:
            raise RefusalError("Choose at least one square on the chart.", Cause.INVALID)
        if dealable(squares, rules) != squares:
            raise RefusalError(
                "These rules offer no insurance. Untick it, or choose other rules.", Cause.BAD_RULES
            )
        return squares


def _homework_title(topic: HomeworkTopic, squares: list[Cell]) -> str:
    """What homework is called if its leader gives it no title."""
    if topic is HomeworkTopic.ANY:
        return AssignmentKind.HOMEWORK.label
    return f"Homework: {squares[0] if len(squares) == 1 else topic.label.lower()}"
