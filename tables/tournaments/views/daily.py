"""The daily deal's page, for today or a past day, and the page of a shared score."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts.visitors import player_or_guest
from tables.common.links import link_for_others
from tables.engine.errors import RefusalError
from tables.tournaments.limits import PRACTICE_DAYS
from tables.tournaments.models import Entry, Tournament
from tables.tournaments.previews import DailyScore, daily_preview
from tables.tournaments.queries import daily
from tables.tournaments.queries.standings import finishers
from tables.tournaments.services import grading, joining
from tables.tournaments.services.daily import daily_deal, today
from tables.tournaments.views.playing import play_page
from tables.tournaments.views.results import review_context

PRACTICE = "practice"


@never_cache
def daily_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """The way in, the felt, or the score, whichever the reader has reached."""
    if day is None and request.method != "POST":
        earlier = daily.unfinished(request.user.pk, today())
        if earlier and not daily.attempt_on(request.user.pk, today()):
            return redirect(earlier.tournament)
    tournament = daily_deal(day or today())
    if tournament is None:
        raise Http404
    own = tournament.entries.filter(player_id=request.user.pk or 0)
    attempt, practice = (own.filter(is_practice=flag).first() for flag in (False, True))
    # A date that has begun further east is not this reader's to see yet.
    if day and day > today() and not attempt:
        raise Http404
    if request.method == "POST":
        return _begin(request, tournament, attempt)
    entry = practice if practice and (PRACTICE in request.GET or not attempt) else attempt
    if entry and tournament.is_playing(entry):
        return play_page(request, tournament, entry)
    context = _score(request, tournament, entry) | {
        "preview": daily_preview(day),
        "attempt": attempt,
        "practice": practice,
        "is_practising": practice and tournament.is_playing(practice),
    }
    if entry and tournament.is_complete(entry):
        context["spread"] = daily.spread(tournament, attempt)
    else:
        context["finishers"] = finishers(tournament)
    return render(request, "tournaments/daily.html", context)


@never_cache
@require_safe
def score_page(
    request: HttpRequest, day: date, right: int, hands: int, signature: str
) -> HttpResponse:
    """A score that someone has shared, and the way to its deal, whatever the reader's date."""
    score = DailyScore(day, right, hands)
    if not score.is_signed_by(signature):
        return redirect("daily")
    context = {
        "score": score,
        "preview": score.preview,
        "today": today(),
        "attempt": daily.attempt_on(request.user.pk, day),
    }
    return render(request, "tournaments/daily_score.html", context)


def _score(request: HttpRequest, tournament: Tournament, entry: Entry | None) -> dict[str, Any]:
    """The reader's record, with the review of an attempt or a practice that they have finished."""
    scores = daily.scores_by_day(request.user.pk)
    context: dict[str, Any] = {
        "tournament": tournament,
        "entry": entry,
        "is_past": tournament.is_past(today()),
        "streak": daily.streak(scores, today()),
        "past_days": daily.past_days(scores, today(), PRACTICE_DAYS),
    }
    if entry and tournament.is_complete(entry):
        context |= (review := review_context(tournament, entry))
        if tournament.day and entry.finished_at and not entry.is_practice:
            score = DailyScore(tournament.day, entry.hands_right, tournament.hands)
            context["share_line"] = daily.share_line(score, review["hands"])
            context["link"] = link_for_others(request, score.path)
    return context


def _begin(request: HttpRequest, tournament: Tournament, attempt: Entry | None) -> HttpResponse:
    """Begin today's one attempt, or practice at a past day."""
    address = tournament.get_absolute_url()
    try:
        if "practise" in request.POST:
            joining.practise(code=tournament.code, player=player_or_guest(request))
            address += f"?{PRACTICE}"
        elif not tournament.is_past(today()):
            joining.join(code=tournament.code, player=player_or_guest(request))
        elif not attempt and tournament.day != today():
            messages.info(request, "That day is over. Here is today's deal.")
            return redirect("daily")
        grading.prepare(tournament.rules)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
    return redirect(address)
