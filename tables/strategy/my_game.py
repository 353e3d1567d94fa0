"""The rules that someone last played or chose, which their pages open on."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables.accounts.models import Player
from tables.accounts.saved_state import SavedState
from tables.bank.services import check_can_afford_minimum
from tables.common.rows import Rows, marks
from tables.engine.errors import RefusalError
from tables.engine.rules import CUSTOM, NAMED_RULES, STRIP, Rules
from tables.strategy.links import next_path
from tables.strategy.rules_form import RulesForm

GAME, ADJUSTED = "rules", "adjusted"
COLUMNS = {GAME: "my_game_json", ADJUSTED: "adjusted_game_json"}
_SESSION_KEYS = {GAME: "my_game", ADJUSTED: "adjusted_game"}


class SavedGame(SavedState[str, str]):
    """The last rules as JSON under `GAME`, and the last that were adjusted under `ADJUSTED`.

    Those are work to type in, so a look at another game must not lose them.
    """

    def load(self, player: Player) -> dict[str, str]:
        """Read the player's own row."""
        return {key: text for key, column in COLUMNS.items() if (text := getattr(player, column))}

    def store(self, player: Player, entries: dict[str, str], changed: Collection[str]) -> None:
        """Write the player's own row."""
        for key in changed:
            setattr(player, COLUMNS[key], entries[key])
        Player.objects.filter(pk=player.pk).update(
            **{COLUMNS[key]: entries[key] for key in changed}
        )

    def better(self, held: str, offered: str) -> str:
        """The later choice, such as one made just before logging in."""
        return offered

    def from_session(self, session: Mapping[str, Any]) -> dict[str, str]:
        """Read a session's items."""
        return {key: text for key, item in _SESSION_KEYS.items() if (text := session.get(item))}

    def to_session(self, entries: dict[str, str]) -> dict[str, Any]:
        """A session's items."""
        return {item: entries.get(key) for key, item in _SESSION_KEYS.items()}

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
    return _read(request, GAME)


def adjusted_game(request: HttpRequest) -> Rules | None:
    """The adjusted game that someone last played or chose, if any."""
    chosen = chosen_game(request)
    return chosen if chosen and chosen.key == CUSTOM else _read(request, ADJUSTED)


def _read(request: HttpRequest, key: str) -> Rules | None:
    """The rules under one of the keys."""
    text = SAVED_GAME.read(request).get(key)
    return game_of(Rules.from_json(json.loads(text))) if text else None


def my_game(request: HttpRequest) -> Rules:
    """The rules that pages open on: the remembered ones, or else Vegas Strip."""
    return chosen_game(request) or STRIP


def remember(request: HttpRequest, rules: Rules) -> None:
    """Keep the rules that a form chose. A GET may be anyone's link, and so chooses nothing."""
    if request.method == "POST" and chosen_game(request) != rules:
        kept = {GAME: rules, ADJUSTED: rules if rules.key == CUSTOM else adjusted_game(request)}
        texts = {key: _stored(each) for key, each in kept.items() if each}
        SAVED_GAME.update(request, lambda held: texts)


def remember_played(rows: Rows, player_ids: Collection[int], rules: Rules) -> None:
    """Keep the rules under which some locked players have just played a round."""
    text, columns = _stored(rules), COLUMNS.values() if rules.key == CUSTOM else [COLUMNS[GAME]]
    rows.execute(
        f"UPDATE {Player._meta.db_table} SET {', '.join(f'{column} = %s' for column in columns)}"
        f" WHERE id IN ({marks(len(player_ids))}) AND my_game_json <> %s",
        [*[text] * len(columns), *player_ids, text],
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
            return redirect(next_path(request) or "/")
    return render(request, "strategy/my_game.html", {"form": form})
