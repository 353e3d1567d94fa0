"""How the lesson, the drill, the counting drills and the exam take an answer and show what follows.

quiz.js asks for JSON, and gets the next step or a refusal. Any other request gets a whole page, so
a quiz that is a form works before its script has come.
"""

from abc import ABC, abstractmethod
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.cache import never_cache

from tables.engine.errors import Cause, RefusalError

LONGEST_AMOUNT = 40


class AnswerForm(forms.Form):
    """A command as the felt sends it: the turn that it answers, what was pressed and any amount."""

    turn = forms.CharField(max_length=32)
    type = forms.CharField(max_length=LONGEST_AMOUNT)
    amount = forms.CharField(required=False)


@method_decorator(never_cache, name="dispatch")
class Quiz(View, ABC):
    """A page that asks one thing after another. A refusal, from any method, must change nothing."""

    http_method_names = ["get", "head", "post"]

    @abstractmethod
    def load(self) -> HttpResponse | None:
        """Find where the learner is. Return a redirect if there is nothing here to answer."""

    def is_open(self, turn: str) -> bool:
        """Whether a turn still waits for its answer. A stale one only gets the present step."""
        return True

    @abstractmethod
    def answer(self, turn: str, pressed: str, amount: str) -> None:
        """Mark and save the answer to an open turn."""

    @abstractmethod
    def step(self) -> dict[str, Any]:
        """What quiz.js shows: a `frame` for the felt, or the `html` of #quiz."""

    @abstractmethod
    def page(self) -> HttpResponse:
        """The whole page."""

    def refusal_page(self, refusal: RefusalError, status: int) -> HttpResponse:
        """The whole page that says why a request came to nothing."""
        return HttpResponse(str(refusal), content_type="text/plain; charset=utf-8", status=status)

    def get(self, request: HttpRequest, **_: str) -> HttpResponse:
        """Take any answer that was posted, and show the step that the learner is then at."""
        wants_step = request.headers.get("Accept") == "application/json"
        try:
            if elsewhere := self.load():
                return elsewhere
            if request.method == "POST":
                self._take_answer()
            return JsonResponse(self.step()) if wants_step else self.page()
        except RefusalError as refusal:
            status = 503 if refusal.code is Cause.BUSY else 400
            refused = {"type": "refusal", "code": refusal.code, "text": str(refusal)}
            return (
                JsonResponse(refused, status=status)
                if wants_step
                else self.refusal_page(refusal, status)
            )

    post = get

    def _take_answer(self) -> None:
        """Pass on the answer that was posted, unless its turn is over."""
        form = AnswerForm(self.request.POST)
        if not form.is_valid():
            raise RefusalError("That is no answer. Reload the page to go on.", Cause.BAD_MESSAGE)
        sent = form.cleaned_data
        if len(sent["amount"]) > LONGEST_AMOUNT:
            raise RefusalError(
                f"That is too long: type at most {LONGEST_AMOUNT} characters.", Cause.TOO_LONG
            )
        if self.is_open(sent["turn"]):
            self.answer(sent["turn"], sent["type"], sent["amount"])
