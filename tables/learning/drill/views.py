"""The drill: one decision after another, with no money at stake."""

from contextlib import suppress
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone

from tables.coach.cells import UP_CARDS, Cell
from tables.coach.counts import card_name
from tables.coach.drills import DrillAnswer, askable_cells, weakest_first
from tables.coach.mastery import RUN_TO_MASTER, Mastery
from tables.coach.rated.dealing import RatedAnswer
from tables.coach.sheet import TITLES
from tables.engine.errors import Cause, RefusalError
from tables.learning.drill import rated
from tables.learning.drill.forms import DrillAnswerForm, MoveForm
from tables.learning.drill.queries import rating_chart
from tables.learning.drill.scenes import chosen_scene, next_cell, rated_scene, run_scene
from tables.learning.drill.services import mark, mastery_of, record, score_of
from tables.learning.quiz import Quiz
from tables.strategy.charts import chart_for
from tables.strategy.forms import first_error
from tables.strategy.links import read_cells, write_cells
from tables.strategy.my_game import my_game
from tables.strategy.rules_form import RulesForm

WEAK_SPOTS_SHOWN = 5


class DrillQuiz(Quiz):
    """A question, or the marks of an answer. A right one brings the next question with it.

    Questions are rated, unless the query chooses squares or a timed run. docs/learning.md lists
    its parameters. A turn is a random name for its deal, and counts once.
    """

    marked: DrillAnswer | None = None
    rated_answer: RatedAnswer | None = None
    is_late = False

    def load(self) -> None:
        """Read the query, and find the chart of its rules."""
        query = self.request.GET
        self.form = RulesForm(query, my_game(self.request))
        if not self.form.is_valid():
            raise RefusalError(first_error(self.form), Cause.INVALID)
        self.rules, self.wanted = self.form.chosen, read_cells(query.get("cells", ""))
        self.only = next((part for part in TITLES if part == query.get("only")), None)
        self.cells = askable_cells(self.rules, self.only)
        self.listed = [cell for cell in self.wanted if cell in self.cells]
        self.is_run = query.get("run") == "1" and not (self.only or self.listed)
        self.chart = chart_for(self.rules)

    def answer(self, turn: str, pressed: str, amount: str) -> None:
        """Start a run, or mark and count the move that was sent."""
        request, mastery = self.request, mastery_of(self.request, self.rules, self.chart)
        if pressed == "start" and self.is_run:
            rated.start_run(request, mastery, token=turn)
            return
        sent = (DrillAnswerForm if "hand" in request.POST else MoveForm)(request.POST)
        if not sent.is_valid():
            raise RefusalError(first_error(sent), Cause.INVALID)
        move = sent.cleaned_data["type"]
        if isinstance(sent, DrillAnswerForm):
            self.marked = mark(
                rules=self.rules, chart=self.chart, question=sent.question, move=move
            )
            record(request, self.marked, deal=turn, mastery=mastery)
            return
        last = rated.answer(request, mastery, turn=turn, move=move).last
        # A repeat is shown the marks of the answer that counted.
        if last and last.dealt.turn == turn:
            self.rated_answer, self.marked = last, last.marked
        self.is_late = not self.marked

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

    @cached_property
    def mastery(self) -> Mastery:
        """The learner's chart, once any answer is counted."""
        return mastery_of(self.request, self.rules, self.chart)

    @property
    def is_missed(self) -> bool:
        """Whether a wrong answer came with the request."""
        return bool(self.marked and not self.marked.is_right)

    def _context(self) -> dict[str, Any]:
        """What the page shows."""
        scene, answer, mastery = self._scene(), self.marked, self.mastery
        kept = {"only": self.only, "cells": write_cells(self.listed), "run": self.is_run and "1"}
        weak_spots = weakest_first(self.cells, mastery.misses)
        last = self.rated_answer
        is_square = answer and (not last or last.dealt.question.is_on(self.chart))
        return scene | {
            "form": self.form,
            "titles": TITLES.items(),
            "only": self.only,
            "cells": kept["cells"],
            "is_run": self.is_run,
            "rules_query": urlencode(self.form.query),
            "query": urlencode(self.form.query | {name: kept[name] for name in kept if kept[name]}),
            "listed": [(each, mastery.knows(each)) for each in self.listed],
            "knows_listed": bool(self.listed) and all(map(mastery.knows, self.listed)),
            "left_out": [each for each in self.wanted if each not in self.listed],
            "is_weak_spot": scene.get("is_on_chart") and scene["cell"] in mastery.misses,
            "answer": answer,
            "rated_answer": last,
            "missed": self.is_missed,
            "is_late": self.is_late,
            "score": score_of(self.request),
            "rating_chart": rating_chart(scene["rating"]),
            "mastery": mastery,
            "run_to_master": RUN_TO_MASTER,
            "up_cards": [card_name(up) for up in UP_CARDS],
            "asked_square": "cell" in scene and mastery.square(scene["cell"]),
            "answered_square": answer and is_square and mastery.square(answer.cell),
            "next_row": mastery.next_row(self.only),
            "weak_spots": weak_spots[:WEAK_SPOTS_SHOWN],
            "all_weak_spots": weak_spots,
        }

    def _scene(self) -> dict[str, Any]:
        """The rating, and the felt: a missed question once more, or else the next one."""
        if self.is_run:
            state = rated.state_of(self.request)
            scene = run_scene(state.run, timezone.now())
        elif cell := self._chosen_cell():
            state, scene = rated.state_of(self.request), chosen_scene(self.rules, cell)
        else:
            state = rated.with_question(self.request, self.mastery)
            scene = rated_scene(state.dealt) if state.dealt else {}
        if self.rated_answer and self.is_missed:
            scene |= rated_scene(self.rated_answer.dealt)
        elif self.marked and self.is_missed:
            scene = chosen_scene(self.rules, self.marked.cell, self.marked.question)
        return scene | {"rating": state.rating}

    def _chosen_cell(self) -> Cell | None:
        """The square to ask next, if the query chooses squares."""
        first = _cell(self.request, "cell")
        previous = self.marked.cell if self.marked else _cell(self.request, "after")
        if first in self.cells and first != previous:
            return first
        if self.only or self.listed:
            return next_cell(self.mastery, self.cells, self.listed, previous)
        return None


def _cell(request: HttpRequest, name: str) -> Cell | None:
    """The cell that a part of the query names, if it names one."""
    with suppress(ValueError):
        return Cell.from_key(request.GET.get(name, ""))
    return None
