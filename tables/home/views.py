"""The lobby, and the ways from it to a table."""

from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from tables.accounts.models import Player
from tables.accounts.visitors import admitted, player_of
from tables.clubs.queries import agenda_of
from tables.engine.errors import RefusalError
from tables.engine.rules import NAMED_RULES, STRIP, Rules
from tables.engine.variations import rules_key
from tables.home.practice import practice_for
from tables.play import modes
from tables.play.admission.views import sent_to_wait
from tables.play.models.tables import TableKind
from tables.play.queries import LeftOff, Listing, left_off, public_tables, tables_of
from tables.play.services import seating
from tables.strategy.games import GAMES
from tables.strategy.my_game import chosen_game, my_game, remember
from tables.tournaments.queries.loading import tournaments_of

EVENTS_SHOWN = 5


class GameCard(NamedTuple):
    """A game as the lobby offers it, with what the reader has to play it with."""

    rules: Rules
    about: str
    balance: int


def lobby(request: HttpRequest) -> HttpResponse:
    """Playing on, today's deal and what to practise; then any events and tables, and the games."""
    player = request.user if isinstance(request.user, Player) else None
    balances = dict(player.bankrolls.values_list("currency", "balance")) if player else {}

    def card(rules: Rules) -> GameCard:
        """The card of some rules."""
        balance = balances.get(rules.currency, rules.currency.opening)
        return GameCard(rules, GAMES.get(rules, ""), balance)

    seats, remembered = tables_of(player) if player else [], chosen_game(request)
    start = left_off(player, seats, remembered) if player else None
    rules = start.rules if start else remembered or STRIP
    events = [each for each in tournaments_of(request.user.pk) if not each.tournament.has_ended]
    other_seats = [table for table in seats if not start or table != start.table]
    context = {
        "start": card(rules),
        "table": start and start.table,
        "practice": practice_for(request, remembered or rules, is_seated=bool(seats)),
        "agenda": agenda_of(request.user.pk),
        "events": events[:EVENTS_SHOWN],
        "more_events": events[EVENTS_SHOWN:],
        "my_tables": [table for table in other_seats if _has_no_other_way_back(table)],
        "public_tables": public_tables() if not player or player.may_use_public_tables else [],
        "games": [card(rules) for rules in GAMES],
    }
    return render(request, "home/lobby.html", context)


def _has_no_other_way_back(table: Listing) -> bool:
    """Whether a seat needs a line. A club lists its own, and Play returns to a quiet table."""
    is_quiet = table.seated == 1 and not table.awaits_you
    is_behind_play = is_quiet and table.kind == TableKind.OWN and table.rules.key in NAMED_RULES
    return table.kind != TableKind.CLUB and not is_behind_play


@require_POST
@login_required
def leave(request: HttpRequest, code: str) -> HttpResponse:
    """Give up a seat that the lobby lists."""
    player = player_of(request)
    try:
        if player.seats.filter(table__code=code).exists():
            seating.leave_idle_seat(code=code, player_id=player.pk)
    except RefusalError as refusal:
        messages.warning(request, str(refusal))
    return redirect("lobby")


def play(request: HttpRequest) -> HttpResponse:
    """Seat the player: where they left off, at their own table, or at a new demo table.

    A form that sends `guest` makes a visitor a guest, if the site admits them. Any other
    visitor's choice comes back in the address, once they have logged in.
    """
    sent = request.POST or request.GET
    key, is_demo = rules_key(sent.get("rules", "")), "demo" in sent
    rules = my_game(request) if key == "mine" or (is_demo and not key) else NAMED_RULES.get(key)
    if rules is None and "now" not in sent:
        return redirect("lobby")
    was_known = request.user.is_authenticated
    player = admitted(request) if "guest" in request.POST else request.user
    if not isinstance(player, Player):
        return redirect_to_login(_address_of(sent))
    goes_on = was_known and not (rules or is_demo)
    last = left_off(player, tables_of(player), chosen_game(request)) if goes_on else None
    start = last or LeftOff(rules or my_game(request), None)
    if start.table:
        return redirect("table", start.table.code)
    if waiting := sent_to_wait(request, player):
        return waiting
    mode = modes.DEMO if is_demo else modes.REAL
    try:
        table = seating.table_for(player=player, rules=start.rules, mode=mode)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect("lobby")
    if rules and not is_demo:
        remember(request, rules)
    return redirect(table)


def _address_of(sent: QueryDict) -> str:
    """The address that makes the same choice of game as a form did."""
    choice = {name: sent[name] for name in ("rules", "demo", "now") if name in sent}
    return reverse("play", query=choice)
