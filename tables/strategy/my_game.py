"""My game: the rules that someone has chosen to play and study under."""

import json
from typing import Any

from django.contrib import messages
from django.contrib.auth import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables.accounts.models import Player
from tables.bank.services import check_can_afford_minimum
from tables.engine.errors import RefusalError
from tables.engine.rules import STRIP, Rules
from tables.strategy.rules_form import RulesForm

_SESSION_KEY = "my_game"


def chosen_game(request: HttpRequest) -> Rules | None:
    """The rules that a player or a visitor has saved as My game, if any."""
    user = request.user
    text = user.my_game_json if isinstance(user, Player) else request.session.get(_SESSION_KEY)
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
            _save(request, form.chosen)
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"My game is now {form.name}.")
            after = request.GET.get("next", "")
            is_ours = after.startswith("/") and url_has_allowed_host_and_scheme(after, None)
            return redirect(after if is_ours else "/")
    return render(request, "strategy/my_game.html", {"form": form})


def _save(request: HttpRequest, rules: Rules) -> None:
    """Remember rules with the account, or for a visitor with the session."""
    player = request.user if isinstance(request.user, Player) else None
    check_can_afford_minimum(rules, player)
    text = json.dumps(rules.to_json())
    if player:
        Player.objects.filter(pk=player.pk).update(my_game_json=text)
    else:
        request.session[_SESSION_KEY] = text


@receiver(user_logged_in)
def _keep_visitors_game(request: HttpRequest, user: Player, **_: Any) -> None:
    """A game that was chosen just before logging in, or becoming a guest, goes to the account."""
    if text := request.session.pop(_SESSION_KEY, None):
        user.my_game_json = text
        user.save(update_fields=["my_game_json"])
