"""The daily deal's page, for today or a past day."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from tables.engine.errors import RefusalError
from tables.tournaments.limits import PRACTICE_DAYS
from tables.tournaments.models import Tournament
from tables.tournaments.reports import daily
from tables.tournaments.reports.standings import finishers
from tables.tournaments.services import grading, joining
from tables.tournaments.services.daily import daily_deal, today
from tables.tournaments.views.playing import play_page
from tables.tournaments.views.results import review_context
from tables.views.links import link_for_others
from tables.views.visitors import player_or_guest


@never_cache
def daily_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """The way in, the felt, or the score, whichever the reader has reached."""
    day = day or today()
    tournament = daily_deal(day)
    if tournament is None:
        raise Http404
    if request.method == "POST":
        return _begin(request, tournament)
    entry = tournament.entry_of(request.user.pk)
    if entry and tournament.is_playing(entry):
        return play_page(request, tournament, entry)
    costs = daily.costs_by_day(request.user.pk)
    context: dict[str, Any] = {
        "tournament": tournament,
        "entry": entry,
        "finishers": finishers(tournament),
        "streak": daily.streak(costs, today()),
        "past_days": daily.past_days(costs, today(), PRACTICE_DAYS),
    }
    if entry and tournament.is_complete(entry):
        context |= (review := review_context(tournament, entry))
        link = link_for_others(request, reverse("daily"))
        if entry.finished_at and not entry.is_practice:
            context["share_line"] = daily.share_line(day, review["hands"], link)
    return render(request, "tournaments/daily.html", context)


def _begin(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Begin today's one attempt, or practice at a past day."""
    try:
        if "practise" in request.POST:
            joining.practise(code=tournament.code, player=player_or_guest(request))
        elif tournament.has_ended:
            messages.info(request, "That day's deal has closed. Here is today's.")
            return redirect("daily")
        else:
            joining.join(code=tournament.code, player=player_or_guest(request))
        grading.prepare(tournament.rules)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
    return redirect(tournament)
