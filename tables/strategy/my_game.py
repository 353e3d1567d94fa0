"""My game: the rules that someone has chosen to play and study under."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables.accounts.models import Player
from tables.accounts.saved_state import SavedState
from tables.bank.services import check_can_afford_minimum
from tables.engine.errors import RefusalError
from tables.engine.rules import STRIP, Rules
from tables.strategy.rules_form import RulesForm

GAME = "rules"


class SavedGame(SavedState[str, str]):
    """My game as JSON, under the one key `GAME`."""

    session_key = "my_game"

    def load(self, player: Player) -> dict[str, str]:
        """Read the player's own row."""
        return {GAME: player.my_game_json} if player.my_game_json else {}

    def store(self, player: Player, entries: dict[str, str], changed: Collection[str]) -> None:
        """Write the player's own row."""
        player.my_game_json = entries[GAME]
        Player.objects.filter(pk=player.pk).update(my_game_json=entries[GAME])

    def better(self, held: str, offered: str) -> str:
        """The later choice, such as one made just before logging in."""
        return offered

    def from_session(self, session: Mapping[str, Any]) -> dict[str, str]:
        """Read a session's one item."""
        return {GAME: text} if (text := session.get(self.session_key)) else {}

    def to_session(self, entries: dict[str, str]) -> dict[str, Any]:
        """A session's one item."""
        return {self.session_key: entries.get(GAME)}

    def bring_along(self, guest: Player, account: Player) -> None:
        """A guest's choice may be old, so it goes only to an account that has none."""
        if not self.load(account):
            super().bring_along(guest, account)


SAVED_GAME = SavedGame()


def chosen_game(request: HttpRequest) -> Rules | None:
    """The rules that a player or a visitor has saved as My game, if any."""
    text = SAVED_GAME.read(request).get(GAME)
    return Rules.from_json(json.loads(text)) if text else None


def my_game(request: HttpRequest) -> Rules:
    """The rules that pages open on: My game, or Strip until one is chosen."""
    return chosen_game(request) or STRIP


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def my_game_page(request: HttpRequest) -> HttpResponse:
    """Show the rules form, or save it and go back to `next`."""
    saving = request.method == "POST"
    form = RulesForm(request.POST if saving else request.GET, my_game(request))
    if saving and form.is_valid():
        try:
            check_can_afford_minimum(
                form.chosen, request.user if isinstance(request.user, Player) else None
            )
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
        else:
            SAVED_GAME.offer(request, GAME, json.dumps(form.chosen.to_json()))
            messages.success(request, f"My game is now {form.chosen.title}.")
            after = request.GET.get("next", "")
            is_ours = after.startswith("/") and url_has_allowed_host_and_scheme(after, None)
            return redirect(after if is_ours else "/")
    return render(request, "strategy/my_game.html", {"form": form})
