"""The pages of the first lesson and of the path."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables.engine.errors import Cause
from tables.engine.inputs import Move
from tables.felt.frames import Frame, felt_frame
from tables.felt.page import felt_context
from tables.learning.drill.services import Learner
from tables.learning.lesson import progress
from tables.learning.lesson.path import next_stage, stages
from tables.learning.lesson.scenes import NEXT_HAND, first_scene, scenes
from tables.learning.lesson.script import HANDS, RULES
from tables.strategy.charts import chart_for
from tables.strategy.my_game import my_game
from tables.strategy.rules_form import rules_query
from tables.strategy.solver import CoachUnavailableError


class CommandForm(forms.Form):
    """What a learner pressed, and the place of the scene in which they did."""

    turn = forms.IntegerField(min_value=0, max_value=len(scenes()) - 1)
    type = forms.ChoiceField(choices=[(name, name) for name in (*Move, NEXT_HAND)])


@never_cache
@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    """The path, with the reader's progress on the chart of My game."""
    rules = my_game(request)
    try:
        mastery = Learner.of(request).mastery(rules, chart_for(rules))
    except CoachUnavailableError as error:
        return render(request, "learning/path.html", {"error": error}, status=503)
    path = stages(request, rules, mastery)
    context = {"rules": rules, "query": rules_query(rules), "stages": path}
    return render(request, "learning/path.html", context | {"next_stage": next_stage(path)})


@never_cache
@require_safe
def lesson(request: HttpRequest) -> HttpResponse:
    """The lesson, from the hand that `hand` numbers, or else the first that is not finished."""
    numbers = {str(number): number for number in range(1, len(HANDS) + 1)}
    number = numbers.get(request.GET.get("hand", ""))
    unfinished = progress.first_unfinished(progress.finished_hands(request))
    number = number or (unfinished if unfinished <= len(HANDS) else 1)
    context = felt_context(RULES, _frame(first_scene(number))) | {"hands": HANDS}
    return render(request, "learning/lesson.html", context)


@require_POST
def command(request: HttpRequest) -> HttpResponse:
    """Answer the right move with the next frame, and any other with the reason that it is wrong."""
    form = CommandForm(request.POST)
    if not form.is_valid():
        text = "That is no move of this lesson. Reload it."
        return JsonResponse({"refusal": text, "code": Cause.BAD_MESSAGE}, status=400)
    turn, sent = form.cleaned_data["turn"], form.cleaned_data["type"]
    scene = scenes()[turn]
    if sent != scene.way_on:
        why = "There is no next hand now." if sent == NEXT_HAND else scene.objection(Move(sent))
        return JsonResponse({"objection": why, "move": scene.way_on})
    if scenes()[turn + 1].view.is_settled:
        progress.finish_hand(request, scene.number)
    return JsonResponse({"frame": _frame(turn + 1)})


def _frame(turn: int) -> Frame:
    """The frame of the scene at a place, with the teacher's words."""
    scene = scenes()[turn]
    frame = felt_frame(
        RULES,
        scene.view,
        names={0: "You"},
        balance=scene.balance,
        commands=scene.commands,
        turn=turn,
        round_id=scene.number,
    )
    said = {"hand": scene.number, "topic": scene.hand.topic, "words": scene.words}
    return frame | {"lesson": said | {"is_over": not scene.way_on}}
