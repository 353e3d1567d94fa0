"""What the drill is asked: which hands to deal, and the answer to one."""

from collections.abc import Iterable

from django import forms
from django.core.exceptions import ValidationError
from django.urls import reverse

from tables.coach.cells import Cell
from tables.coach.drills import Question
from tables.engine.cards import Card, read_cards
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import INSURANCE_MOVES, Move
from tables.engine.rules import Rules
from tables.forms.rules import rules_query

MOST_CELLS = 20


def drill_address(rules: Rules, cells: Iterable[Cell]) -> str:
    """The drill of just these hands, in this order. Any past `MOST_CELLS` are left out."""
    return reverse("drill", query={**rules_query(rules), "cells": write_cells(cells)})


def write_cells(cells: Iterable[Cell]) -> str:
    """Some hands as the drill's `cells` parameter."""
    return ",".join(cell.key for cell in list(dict.fromkeys(cells))[:MOST_CELLS])


def read_cells(text: str) -> list[Cell]:
    """The hands that a `cells` parameter lists, or a refusal."""
    keys = list(dict.fromkeys(text.lower().replace(",", " ").split()))
    if len(keys) > MOST_CELLS:
        raise RefusalError(
            f"A drill lists at most {MOST_CELLS} hands, not {len(keys)}.", Cause.INVALID
        )
    try:
        return [Cell.from_key(key) for key in keys]
    except ValueError as error:
        raise RefusalError(
            f"{error}. Write one like hard-16-10, with 1 for an ace.", Cause.INVALID
        ) from None


class DrillAnswerForm(forms.Form):
    """A move, with the question that it answers and a name for that deal."""

    hand = forms.CharField(max_length=20)
    dealer = forms.CharField(max_length=3)
    deal = forms.CharField(max_length=32)
    move = forms.TypedChoiceField(choices=[(move, move.label) for move in Move], coerce=Move)

    question: Question

    def clean(self) -> None:
        """Set `question`, if those are cards."""
        if self.errors:
            return
        sent = self.cleaned_data
        try:
            hand, up = read_cards(sent["hand"]), Card.from_code(sent["dealer"])
        except ValueError as error:
            raise ValidationError(f"{error}.") from None
        self.question = Question(hand, up, is_insurance=sent["move"] in INSURANCE_MOVES)
