"""The drill: one decision after another, with no money at stake."""

import secrets
from contextlib import suppress
from random import Random
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from tables.coach.cells import UP_CARDS, Cell
from tables.coach.counts import card_name
from tables.coach.drills import DrillAnswer, DrillQuestion, askable_cells, deal_question
from tables.coach.mastery import RUN_TO_MASTER, Mastery
from tables.coach.sheet import TITLES
from tables.engine.cards import Card, read_cards
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import INSURANCE_MOVES, Move
from tables.engine.rules import Rules
from tables.felt.frames import felt_frame
from tables.felt.page import felt_context
from tables.learning.drill.services import mark, mastery_of, record, score_of
from tables.learning.quiz import Quiz
from tables.strategy.charts import chart_for
from tables.strategy.forms import first_error
from tables.strategy.links import read_cells, write_cells
from tables.strategy.my_game import my_game
from tables.strategy.rules_form import RulesForm

WEAK_SPOTS_SHOWN = 5


class DrillAnswerForm(forms.Form):
    """A move, with the cards that it answers."""

    hand = forms.CharField(max_length=20)
    dealer = forms.CharField(max_length=3)
    type = forms.TypedChoiceField(
        label="Move", choices=[(move, move.label) for move in Move], coerce=Move
    )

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


class DrillQuiz(Quiz):
    """A question, or the marks of an answer. A right one brings the next question with it.

    A turn is a random name for its deal. One that comes again is marked, but not counted.
    docs/learning.md lists the query's parameters.
    """

    marked: DrillAnswer | None = None

    def load(self) -> None:
        """Read the query, and find the chart of its rules."""
        self.form = RulesForm(self.request.GET, my_game(self.request))
        if not self.form.is_valid():
            raise RefusalError(first_error(self.form), Cause.INVALID)
        self.wanted = read_cells(self.request.GET.get("cells", ""))
        self.chart = chart_for(self.form.chosen)

    def answer(self, turn: str, pressed: str, amount: str) -> None:
        """Mark and count the move that was sent."""
        sent, rules, chart = DrillAnswerForm(self.request.POST), self.form.chosen, self.chart
        if not sent.is_valid():
            raise RefusalError(first_error(sent), Cause.INVALID)
        move = sent.cleaned_data["type"]
        self.marked = mark(rules=rules, chart=chart, question=sent.question, move=move)
        record(self.request, self.marked, deal=turn, mastery=mastery_of(self.request, rules, chart))

    def step(self) -> dict[str, Any]:
        """The drill without the page around it."""
        return {"html": render_to_string("learning/drill/step.html", self._context(), self.request)}

    def page(self) -> HttpResponse:
        """The drill, under its heading and its choice of hands and rules."""
        return render(self.request, "learning/drill/drill.html", self._context())

    def refusal_page(self, refusal: RefusalError, status: int) -> HttpResponse:
        """The reason, with the rules to correct or a way to a new hand."""
        context = {"error": refusal, "form": self.form}
        return render(self.request, "learning/drill/error.html", context, status=status)

    def _context(self) -> dict[str, Any]:
        """What the page shows."""
        request, form, answer, wanted = self.request, self.form, self.marked, self.wanted
        rules, mastery = form.chosen, mastery_of(request, form.chosen, self.chart)
        only = next((part for part in TITLES if part == request.GET.get("only")), None)
        cells, misses = askable_cells(rules, only), mastery.misses
        listed = [cell for cell in wanted if cell in cells]
        if answer and not answer.is_right:
            question, cell = answer.question, answer.cell
        else:
            previous = answer.cell if answer else _cell(request, "after")
            cell = _next_cell(
                mastery, cells, listed, asked=_cell(request, "cell"), previous=previous
            )
            question = deal_question(Random(), cell)
        weak_spots = sorted(filter(misses.get, cells), key=misses.__getitem__, reverse=True)
        kept = {"only": only, "cells": write_cells(listed)}
        return _question(rules, question, cell) | {
            "form": form,
            "titles": TITLES.items(),
            "only": only,
            "cells": kept["cells"],
            "rules_query": urlencode(form.query),
            "query": urlencode(form.query | {name: text for name, text in kept.items() if text}),
            "listed": [(each, mastery.knows(each)) for each in listed],
            "knows_listed": bool(listed) and all(map(mastery.knows, listed)),
            "left_out": [each for each in wanted if each not in listed],
            "is_weak_spot": cell in misses,
            "answer": answer,
            "missed": answer and not answer.is_right,
            "score": score_of(request),
            "mastery": mastery,
            "run_to_master": RUN_TO_MASTER,
            "up_cards": [card_name(up) for up in UP_CARDS],
            "asked_square": mastery.square(cell),
            "answered_square": answer and mastery.square(answer.cell),
            "next_row": mastery.next_row(only),
            "weak_spots": weak_spots[:WEAK_SPOTS_SHOWN],
            "all_weak_spots": weak_spots,
        }


def _question(rules: Rules, question: DrillQuestion, cell: Cell) -> dict[str, Any]:
    """A question on the felt, with its buttons."""
    deal = secrets.token_hex(8)
    frame = felt_frame(rules, question.view(rules), names={0: "You"}, round_id=deal)
    felt, allowed = felt_context(rules, frame), question.situation(rules).moves
    moves = INSURANCE_MOVES[::-1] if question.is_insurance else felt["moves"]
    buttons = [(move, move not in allowed) for move in moves]
    return felt | {"question": question, "cell": cell, "deal": deal, "buttons": buttons}


def _next_cell(
    mastery: Mastery,
    cells: list[Cell],
    listed: list[Cell],
    *,
    asked: Cell | None,
    previous: Cell | None,
) -> Cell:
    """The cell that was asked for, the next in a list, or else one that needs practice."""
    others = [other for other in cells if other != previous]
    if asked and asked in others:
        return asked
    if not listed:
        return mastery.choose(Random(), others)
    after = listed.index(previous) + 1 if previous in listed else 0
    in_turn = listed[after:] + listed[:after]
    return next((cell for cell in in_turn if not mastery.knows(cell)), in_turn[0])


def _cell(request: HttpRequest, name: str) -> Cell | None:
    """The cell that a part of the query names, if it names one."""
    with suppress(ValueError):
        return Cell.from_key(request.GET.get(name, ""))
    return None
