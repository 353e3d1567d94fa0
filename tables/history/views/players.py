"""Finding a player's pages, and the part of their profile that is about their play at tables."""

from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest
from django.utils import timezone

from tables.accounts import visitors
from tables.accounts.models import Player
from tables.engine.money import Currency
from tables.history.forms import RULES_CHOICES, StatisticsFilter
from tables.history.queries.selection import PlayedGame, games_played, listed, with_adjusted_title
from tables.history.queries.statistics import latest_currency, running_result, statistics
from tables.play.bookkeeping.services import catch_up

_PERIODS = {"Today": 1, "Last 7 days": 7, "Last 30 days": 30}
# About when mistakes begin to recur, a graph has a shape, and most starting hands have been dealt.
ROUNDS_FOR_MISTAKES, ROUNDS_FOR_RESULTS, ROUNDS_FOR_HANDS = 30, 100, 500


class OpenFolds(NamedTuple):
    """Which parts of the statistics are unfolded when the page opens."""

    mistakes: bool
    results: bool
    hands: bool

    @staticmethod
    def of(rounds: int, is_filtered: bool) -> "OpenFolds":
        """Those that so many rounds give a meaning to, or all if the reader asked for them."""
        needed = ROUNDS_FOR_MISTAKES, ROUNDS_FOR_RESULTS, ROUNDS_FOR_HANDS
        return OpenFolds(*(is_filtered or rounds >= fewest for fewest in needed))


class Shortcut(NamedTuple):
    """A period that is one click away."""

    label: str
    since: str | None
    is_current: bool


def find_player(request: HttpRequest, name: str) -> Player:
    """The player of a name in an address. A reader's own bot comes with its latest rounds."""
    player = Player.objects.named(name).first() if name.isprintable() else None
    if player is None:
        raise Http404
    if player.is_bot and player.owner_id == request.user.pk:
        catch_up(player.pk)
    return player


def may_study(request: HttpRequest, player: Player) -> bool:
    """Whether the reader may see a player's rounds, and their page even if it is private."""
    return visitors.may_study(request.user, player)


def statistics_context(request: HttpRequest, player: Player) -> dict[str, Any]:
    """What `history/statistics.html` shows. With no rule set chosen, it is the last currency."""
    games, query = with_adjusted_title(player, games_played(player)), request.GET.copy()
    is_filtered = any(query.get(name) for name in StatisticsFilter.base_fields)
    query["rules"] = query.get("rules") or _whole_of(latest_currency(player), games)
    form = StatisticsFilter(query)
    bankrolls = {bankroll.currency: bankroll for bankroll in player.bankrolls.all()}
    currencies = dict.fromkeys(game.currency for game in games if game.currency in bankrolls)
    context: dict[str, Any] = {
        "is_filtered": is_filtered,
        "may_replay": visitors.may_replay(request.user, player),
        "bankrolls": [(bankrolls[currency], _names(currency, games)) for currency in currencies],
        # Counts that a bankroll's own panel shows are not repeated among the statistics.
        "whole_tallies": [bankroll.tally for bankroll in bankrolls.values()],
        "games": _choices(games),
        "has_played": bool(games),
        "form": form,
    }
    if form.is_valid():
        context |= _figures(player, form, games)
        context["folds"] = OpenFolds.of(context["statistics"].summary.rounds_dealt, is_filtered)
    return context


def _figures(player: Player, form: StatisticsFilter, games: list[PlayedGame]) -> dict[str, Any]:
    """What the page shows for a valid filter."""
    selection, choice = form.selection(), form.cleaned_data["rules"]
    played_for = (game.currency for game in games if game.rules_key == selection.rules_key)
    selection = replace(selection, currency=next(played_for, selection.currency))
    found, shortcuts = statistics(player, selection), _shortcuts(form)
    rounds = found.summary.rounds
    is_shared = 0 < rounds.played < found.bankroll_rounds
    return {
        "selection": selection,
        "title": _choices(games).get(choice) or dict(RULES_CHOICES)[choice],
        "shortcuts": shortcuts,
        "has_dates": bool(selection.start or selection.end),
        "statistics": found,
        "running_result": is_shared
        and running_result(player, selection, rounds=rounds.played, net=found.summary.net),
        "filters": {name: str(value) for name, value in form.cleaned_data.items() if value},
    }


def _names(currency: Currency, games: list[PlayedGame]) -> str:
    """The games that were played for a currency, in words."""
    return listed(sorted(game.name for game in games if game.currency == currency))


def _whole_of(currency: Currency | None, games: list[PlayedGame]) -> str:
    """The choice of rules that takes in all of a player's rounds in a currency."""
    keys = [game.rules_key for game in games if game.currency == currency]
    return currency.value if currency and len(keys) > 1 else next(iter(keys), RULES_CHOICES[0][0])


def _choices(games: list[PlayedGame]) -> dict[str, str]:
    """The choices of rules that have rounds to show, with their names."""
    together = {_whole_of(game.currency, games): _names(game.currency, games) for game in games}
    return together | {game.rules_key: game.name for game in games}


def _shortcuts(form: StatisticsFilter) -> list[Shortcut]:
    """The usual periods, each running up to now."""
    today = timezone.localdate()
    chosen = form.cleaned_data["since"], form.cleaned_data["until"]
    starts = {label: today - timedelta(days=days - 1) for label, days in _PERIODS.items()}
    return [
        Shortcut("All time", None, chosen == (None, None)),
        *(Shortcut(label, str(day), chosen == (day, None)) for label, day in starts.items()),
    ]
