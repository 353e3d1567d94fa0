"""The results of a tournament, each player's hands, the CSV, and the receipt."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from tables.common import spreadsheets
from tables.common.downloads import download
from tables.play.shoes.views import receipt_download
from tables.tournaments.frames.results import results_of
from tables.tournaments.models import Entry, Tournament
from tables.tournaments.previews import tournament_preview
from tables.tournaments.queries import standings
from tables.tournaments.queries.hands import Review, csv_lines, hands_of
from tables.tournaments.queries.recaps import recaps
from tables.tournaments.queries.receipt import receipt_of
from tables.tournaments.receipts import TournamentReceipt
from tables.tournaments.views.index import find, find_own
from tables.tournaments.views.screens import LEADERS_SEE_MARKS


@never_cache
def results_page(request: HttpRequest, code: str) -> HttpResponse:
    """Places and hands."""
    tournament = find(request, code)
    return show_results(request, tournament, tournament.entry_of(request.user.pk))


def show_results(request: HttpRequest, tournament: Tournament, own: Entry | None) -> HttpResponse:
    """The results. A self-paced tournament's are kept from those who could still play it."""
    if tournament.day or not _may_read(request, tournament, own):
        return redirect(tournament)
    results = results_of(tournament)
    is_organiser = tournament.is_organised_by(request.user.pk)
    shows_places = is_organiser or not tournament.is_club_homework
    context = {
        "tournament": tournament,
        "is_organiser": is_organiser,
        "hides_places": not shows_places,
        "preview": tournament_preview(tournament),
        "own": own,
        "sent_bot": not own and tournament.is_spoiled_for(request.user.pk),
        "is_graded": results.is_graded,
        "places": results.places_marking(own) if shows_places else "",
        "podium": results.podium,
        "chart": results.stacks and results.stacks.picking_out(own),
        "recaps": results.recaps,
        "hardest": results.hardest,
    } | _next_context(request, tournament)
    if own and not tournament.is_live:
        context |= review_context(tournament, own)
    return render(request, "tournaments/results.html", context)


@never_cache
def entry_page(request: HttpRequest, code: str, entry_id: int) -> HttpResponse:
    """One player's hands, with their grades."""
    tournament = find(request, code)
    own = tournament.entry_of(request.user.pk)
    is_own_bot = _entries_of_bots(request, tournament).filter(pk=entry_id).exists()
    if tournament.day or not (is_own_bot or _may_read(request, tournament, own)):
        return redirect(tournament)
    entry = get_object_or_404(tournament.entries.competing().named(), pk=entry_id)
    hides_places = tournament.is_club_homework and not tournament.is_organised_by(request.user.pk)
    if hides_places and entry != own and not is_own_bot:
        raise PermissionDenied(LEADERS_SEE_MARKS)
    context = {"tournament": tournament, "entry": entry, "hides_places": hides_places}
    context |= review_context(tournament, entry) | _next_context(request, tournament)
    return render(request, "tournaments/entry.html", context | {"own": own})


def _next_context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """The tournament that Play again has led to, if any, and whether the reader is in it."""
    if not tournament.next_code:
        return {}
    following = Tournament.objects.get(code=tournament.next_code)
    return {"following": following, "has_followed": bool(following.entry_of(request.user.pk))}


def review_context(tournament: Tournament, entry: Entry) -> dict[str, Any]:
    """An entrant's place, and each of their hands beside how the others played it."""
    by_hand = {recap.number: recap for recap in recaps(tournament)}
    hands = hands_of(tournament, entry)
    return {
        "hands": hands,
        "reviews": [Review(hand, by_hand.get(hand.number)) for hand in hands],
        "right": sum(hand.cost == 0 for hand in hands),
        "is_graded": all(hand.cost is not None for hand in hands),
        "place": standings.place_of(tournament, entry),
        "field": tournament.entrants if tournament.is_live else standings.finishers(tournament),
    }


@login_required
def results_csv(request: HttpRequest, code: str) -> StreamingHttpResponse:
    """A row for each player and hand."""
    tournament = find_own(request, code)
    return download(
        csv_lines(tournament),
        filename=f"tournament-{tournament.code}.csv",
        content_type=spreadsheets.CONTENT_TYPE,
    )


@never_cache
def verify_page(request: HttpRequest, code: str) -> HttpResponse:
    """The commitment, and once the tournament has ended its seed, receipts and Verify."""
    tournament = find(request, code)
    receipt = _receipt(request, tournament) if tournament.has_ended else None
    context = {"tournament": tournament, "receipt": receipt}
    return render(request, "tournaments/verify.html", context)


@never_cache
def receipt_file(request: HttpRequest, code: str) -> HttpResponse:
    """The receipt of an ended tournament, for `verify`."""
    tournament = find(request, code)
    if not tournament.has_ended:
        raise Http404
    receipt = _receipt(request, tournament).to_json()
    return receipt_download(receipt, f"tournament-{tournament.code}.json")


def _receipt(request: HttpRequest, tournament: Tournament) -> TournamentReceipt:
    """The receipt for a reader, which covers their own hands even if those were practice."""
    return receipt_of(tournament, tournament.entry_of(request.user.pk))


def _may_read(request: HttpRequest, tournament: Tournament, own: Entry | None) -> bool:
    """Whether the hands that are over can give nothing away to the reader."""
    is_done = own is not None and not own.is_removed and tournament.is_complete(own)
    is_public = tournament.is_live or tournament.has_ended
    if is_public or is_done or tournament.is_organised_by(request.user.pk):
        return True
    return has_finished_bot(request, tournament)


def has_finished_bot(request: HttpRequest, tournament: Tournament) -> bool:
    """Whether the reader has seen all of some homework's hands through a bot, and not by hand."""
    entries = [] if tournament.is_live else _entries_of_bots(request, tournament)
    return any(map(tournament.is_complete, entries)) and not tournament.entry_of(request.user.pk)


def _entries_of_bots(request: HttpRequest, tournament: Tournament) -> QuerySet[Entry]:
    """The entries of the reader's bots, but those that were removed."""
    if not (tournament.admits_bots and request.user.pk):
        return tournament.entries.none()
    return tournament.entries.competing().filter(owner=request.user.pk)
