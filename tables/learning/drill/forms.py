"""What an answer in the drill sends."""

from django import forms
from django.core.exceptions import ValidationError

from tables.coach.drills import DrillQuestion
from tables.engine.cards import Card, read_cards
from tables.engine.inputs import INSURANCE_MOVES, Move


class MoveForm(forms.Form):
    """A move on a rated question, whose cards the server holds."""

    type = forms.TypedChoiceField(
        label="Move", choices=[(move, move.label) for move in Move], coerce=Move
    )


class DrillAnswerForm(MoveForm):
    """A move on a chosen square, with the cards that it answers."""

    hand = forms.CharField(max_length=20)
    dealer = forms.CharField(max_length=3)

    question: DrillQuestion

    def clean(self) -> None:
        """Set `question`, if those are cards."""
        if self.errors:
            return
        sent = self.cleaned_data
        try:
            hand, up = read_cards(sent["hand"]), Card.from_code(sent["dealer"])
        except ValueError as error:
            raise ValidationError(f"{error}.") from None
        self.question = DrillQuestion(hand, up, is_insurance=sent["type"] in INSURANCE_MOVES)
