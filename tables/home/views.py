"""The lobby, and the ways from it to a table."""

from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from tables.accounts.models import Player
from tables.accounts.visitors import admitted
from tables.engine.describe import highlights
from tables.engine.errors import RefusalError
from tables.engine.rules import CASINO, CLASSIC, NAMED_RULES, STRIP, Rules
from tables.play import modes
from tables.play.admission.views import sent_to_wait
from tables.play.queries import LeftOff, left_off, public_tables, tables_of
from tables.play.services import seating
from tables.strategy.my_game import chosen_game, my_game

_WHO_IT_SUITS = {
    STRIP: "For most people. The usual casino game, named for the Las Vegas Strip.",
    CLASSIC: "For a simple game. No insurance or surrender to think about, and any size of bet.",
    CASINO: "For card counters. One deck, dealt to its last card, with the best odds here.",
}


class GameCard(NamedTuple):
    """A rule set as the lobby offers it."""

    rules: Rules
    suits: str
    highlights: list[str]
    balance: int


def lobby(request: HttpRequest) -> HttpResponse:
    """One way to start or go on, then the three games, other people's tables and the rest."""
    player = request.user if isinstance(request.user, Player) else None
    balances = dict(player.bankrolls.values_list("currency", "balance")) if player else {}

    def game(rules: Rules) -> GameCard:
        """A rule set, with what the reader has to play it with."""
        balance = balances.get(rules.currency, rules.currency.opening)
        return GameCard(rules, _WHO_IT_SUITS.get(rules, ""), highlights(rules), balance)

    seats = tables_of(player) if player else []
    last = left_off(player, seats) if player else None
    context = {
        "left_off": last,
        "start": game(last.rules if last else my_game(request)),
        "my_game": (chosen := chosen_game(request)) and game(chosen),
        "games": [game(rules) for rules in _WHO_IT_SUITS],
        "my_tables": [table for table in seats if not last or table != last.table],
        "public_tables": public_tables(),
    }
    return render(request, "home/lobby.html", context)


def play(request: HttpRequest) -> HttpResponse:
    """Seat the player: where they left off, at their own table, or at a new demo table.

    A form that sends `guest` makes a visitor a guest, if the site admits them. Any other
    visitor's choice comes back in the address, once they have logged in.
    """
    sent = request.POST or request.GET
    key = sent.get("rules", "")
    rules = my_game(request) if key == "mine" else NAMED_RULES.get(key)
    if rules is None and "now" not in sent:
        return redirect("lobby")
    was_known = request.user.is_authenticated
    player = admitted(request) if "guest" in request.POST else request.user
    if not isinstance(player, Player):
        return redirect_to_login(_address_of(sent))
    last = left_off(player, tables_of(player)) if was_known and not rules else None
    start = last or LeftOff(rules or my_game(request), None)
    if start.table:
        return redirect("table", start.table.code)
    if waiting := sent_to_wait(request, player):
        return waiting
    mode = modes.DEMO if "demo" in sent else modes.REAL
    try:
        return redirect(seating.table_for(player=player, rules=start.rules, mode=mode))
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect("lobby")


def _address_of(sent: QueryDict) -> str:
    """The address that makes the same choice of game as a form did."""
    choice = {name: sent[name] for name in ("rules", "demo", "now") if name in sent}
    return reverse("play", query=choice)
