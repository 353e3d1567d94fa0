"""The page of the first lesson."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move
from tables.felt.frames import Frame, felt_frame
from tables.felt.page import felt_context
from tables.learning.lesson.progress import FINISHED_HANDS, first_unfinished
from tables.learning.lesson.scenes import NEXT_HAND, first_scene, scenes
from tables.learning.lesson.script import HANDS, RULES
from tables.learning.quiz import Quiz


class LessonQuiz(Quiz):
    """The lesson, from the hand that `hand` numbers, or else the first that is not finished.

    A turn is the place of its scene, and may be played again, since a hand is finished only once.
    """

    objection = ""

    def load(self) -> None:
        """Find the scene to open on."""
        numbers = {str(number): number for number in range(1, len(HANDS) + 1)}
        number = numbers.get(self.request.GET.get("hand", ""))
        number = number or first_unfinished(FINISHED_HANDS.read(self.request))
        self.place = first_scene(number if number <= len(HANDS) else 1)

    def answer(self, turn: str, pressed: str, amount: str) -> None:
        """Go on after the right move, and find the reason that any other is wrong."""
        if turn not in map(str, range(len(scenes()))) or pressed not in (*Move, NEXT_HAND):
            raise RefusalError("That is no move of this lesson. Reload it.", Cause.BAD_MESSAGE)
        self.place = int(turn)
        scene = scenes()[self.place]
        if pressed != scene.way_on:
            self.objection = scene.objection(pressed)
            return
        self.place += 1
        if scenes()[self.place].view.is_settled:
            FINISHED_HANDS.offer(self.request, scene.number, True)

    def step(self) -> dict[str, Any]:
        """The next frame, or the objection with the right move."""
        if self.objection:
            return {"objection": self.objection, "move": scenes()[self.place].way_on}
        return {"frame": _frame(self.place)}

    def page(self) -> HttpResponse:
        """The felt."""
        context = felt_context(RULES, _frame(self.place)) | {"hands": HANDS}
        return render(self.request, "learning/lesson/lesson.html", context)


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
