"""A player's page: their bankrolls and statistics."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from tables.engine.money import Currency
from tables.forms.filters import RULES_CHOICES, StatisticsFilter
from tables.models import Player
from tables.reports.selection import Selection
from tables.reports.statistics import latest_currency, statistics

_PERIODS = {"Today": 1, "Last 7 days": 7, "Last 30 days": 30}


class Shortcut(NamedTuple):
    """A period that is one click away."""

    label: str
    since: str | None
    is_current: bool


def find_player(name: str) -> Player:
    """The player of a name in an address, in any letter case."""
    player = Player.objects.named(name).first() if name.isprintable() else None
    if player is None:
        raise Http404
    return player


def may_study(request: HttpRequest, player: Player) -> bool:
    """Whether the reader may see a player's rounds, and their page even if it is private."""
    return request.user == player or request.user.is_staff


@require_safe
def player_page(request: HttpRequest, name: str) -> HttpResponse:
    """The page. With no rule set chosen, it shows the currency that was played last."""
    player = find_player(name)
    if player.is_private and not may_study(request, player):
        raise PermissionDenied("This player keeps their page private.")
    latest = latest_currency(player)
    query = request.GET.copy()
    query["rules"] = query.get("rules") or _whole_of(latest or Currency.CREDITS)
    form = StatisticsFilter(query)
    order = list(Currency)
    context: dict[str, Any] = {
        "player": player,
        "is_own": request.user == player,
        "may_study": may_study(request, player),
        "bankrolls": sorted(
            player.bankrolls.all(), key=lambda b: order.index(Currency(b.currency))
        ),
        "has_played": latest is not None,
        "form": form,
    }
    if form.is_valid():
        selection = form.selection()
        context |= {
            "selection": selection,
            "title": dict(RULES_CHOICES)[form.cleaned_data["rules"]],
            "shortcuts": _shortcuts(form),
            "statistics": statistics(player, selection),
            "filters": {name: str(value) for name, value in form.cleaned_data.items() if value},
        }
    return render(request, "players/player.html", context, status=400 if form.errors else 200)


def _whole_of(currency: Currency) -> str:
    """The choice of rules that takes in all play for a currency."""
    first, *others = Selection(currency=currency).rules_keys
    return currency.value if others else first


def _shortcuts(form: StatisticsFilter) -> list[Shortcut]:
    """The usual periods, each running up to now."""
    today = timezone.localdate()
    chosen = form.cleaned_data["since"], form.cleaned_data["until"]
    starts = {label: today - timedelta(days=days - 1) for label, days in _PERIODS.items()}
    return [
        Shortcut("All time", None, chosen == (None, None)),
        *(Shortcut(label, str(day), chosen == (day, None)) for label, day in starts.items()),
    ]
