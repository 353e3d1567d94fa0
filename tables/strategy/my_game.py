"""The rules that someone last played or chose, which their pages open on."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables.accounts.models import Player
from tables.accounts.saved_state import SavedState
from tables.bank.services import check_can_afford_minimum
from tables.common.rows import Rows, marks
from tables.engine.errors import RefusalError
from tables.engine.rules import NAMED_RULES, STRIP, Rules
from tables.strategy.rules_form import RulesForm

GAME = "rules"


class SavedGame(SavedState[str, str]):
    """The remembered rules as JSON, under the one key `GAME`."""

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


def game_of(rules: Rules) -> Rules:
    """The game that a table's rules belong to. Classic is one game, with any number of decks."""
    return NAMED_RULES.get(rules.key, rules)


def chosen_game(request: HttpRequest) -> Rules | None:
    """The rules that are remembered for a player or a visitor, if any."""
    text = SAVED_GAME.read(request).get(GAME)
    return game_of(Rules.from_json(json.loads(text))) if text else None


def my_game(request: HttpRequest) -> Rules:
    """The rules that pages open on: the remembered ones, or else Vegas Strip."""
    return chosen_game(request) or STRIP


def remember(request: HttpRequest, rules: Rules) -> None:
    """Keep the rules that a form chose. A GET may be anyone's link, and so chooses nothing."""
    if request.method == "POST" and chosen_game(request) != rules:
        SAVED_GAME.offer(request, GAME, _stored(rules))


def remember_played(rows: Rows, player_ids: Collection[int], rules: Rules) -> None:
    """Keep the rules under which some locked players have just played a round."""
    text = _stored(rules)
    rows.execute(
        f"UPDATE {Player._meta.db_table} SET my_game_json = %s"
        f" WHERE id IN ({marks(len(player_ids))}) AND my_game_json <> %s",
        [text, *player_ids, text],
    )


def _stored(rules: Rules) -> str:
    """The text that is kept for some rules."""
    return json.dumps(game_of(rules).to_json())


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def my_game_page(request: HttpRequest) -> HttpResponse:
    """Show the rules form, or remember its rules and go back to `next`."""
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
            remember(request, form.chosen)
            after = request.GET.get("next", "")
            is_ours = after.startswith("/") and url_has_allowed_host_and_scheme(after, None)
            return redirect(after if is_ours else "/")
    return render(request, "strategy/my_game.html", {"form": form})
