"""A tournament's one link, which leads each person to their own page of it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from tables.accounts.guest_names import typed_name
from tables.accounts.memberships import membership
from tables.accounts.models import Player
from tables.accounts.visitors import player_of, player_or_guest
from tables.engine.describe import highlights
from tables.engine.errors import RefusalError
from tables.felt.page import felt_context
from tables.tournaments.forms import JoinForm
from tables.tournaments.frames.player import read_frames
from tables.tournaments.frames.room import draw_leaders
from tables.tournaments.models import Entry, Tournament
from tables.tournaments.previews import tournament_preview
from tables.tournaments.services import bots, joining
from tables.tournaments.services.change import REMOVED
from tables.tournaments.views.index import find, find_own
from tables.tournaments.views.organiser import organiser_page
from tables.tournaments.views.results import has_finished_bot, show_results


@never_cache
def tournament_page(request: HttpRequest, code: str) -> HttpResponse:
    """The felt for a player, the controls for the organiser, the results, or the way in."""
    tournament = find(request, code)
    if tournament.day:
        return redirect(tournament)
    entry = tournament.entry_of(request.user.pk)
    is_organiser = tournament.is_organised_by(request.user.pk)
    if tournament.is_club_homework and (is_organiser or not _has_attempt(tournament, entry)):
        return redirect("club_homework", tournament.code)
    if request.method == "POST":
        is_trying = is_organiser and not tournament.is_live
        return try_page(request, tournament.code) if is_trying else _join(request, tournament)
    if is_organiser and not (tournament.is_live or tournament.has_ended):
        return organiser_page(request, tournament.code)
    if entry and tournament.is_playing(entry) and not tournament.has_ended:
        return play_page(request, tournament, entry)
    if (
        tournament.has_ended
        or (entry and not entry.is_removed)
        or has_finished_bot(request, tournament)
    ):
        return show_results(request, tournament, entry)
    if is_organiser:
        return organiser_page(request, tournament.code)
    name = typed_name(request.user) if isinstance(request.user, Player) else ""
    form = JoinForm(initial={"name": name})
    return _join_page(request, tournament, form, REMOVED if entry else "")


@never_cache
@login_required
def try_page(request: HttpRequest, code: str) -> HttpResponse:
    """An organiser's unranked attempt at their homework. Its own link stays their overview."""
    tournament = find_own(request, code)
    if tournament.is_live or tournament.has_ended:
        return redirect(tournament)
    if request.method == "POST":
        try:
            joining.join(code=tournament.code, player=player_of(request))
        except RefusalError as refusal:
            messages.error(request, str(refusal))
        return redirect("tournament_try", tournament.code)
    entry = tournament.entry_of(request.user.pk)
    if entry and tournament.is_playing(entry):
        return play_page(request, tournament, entry)
    return redirect("tournament_results", tournament.code) if entry else redirect(tournament)


def _has_attempt(tournament: Tournament, entry: Entry | None) -> bool:
    """Whether a member has homework to go on with or to review, and so was not cut off."""
    if entry is None:
        return False
    return tournament.is_complete(entry) or (
        tournament.is_playing(entry) and not tournament.has_ended
    )


def play_page(request: HttpRequest, tournament: Tournament, entry: Entry) -> HttpResponse:
    """The felt, drawn from the same frame that its socket would send."""
    player_id = player_of(request).pk
    frame = read_frames(tournament.code, [player_id])[player_id]
    context = felt_context(tournament.rules, frame) | {
        "tournament": tournament,
        "entry": entry,
        "is_organiser": tournament.is_organised_by(player_id),
        "leaders": draw_leaders(tournament) if tournament.hands_done else "",
        "highlights": highlights(tournament.rules),
    }
    return render(request, "tournaments/play.html", context)


def _is_guest(request: HttpRequest) -> bool:
    """Whether the reader has no account."""
    return not isinstance(request.user, Player) or request.user.is_guest


def _join(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Enter the reader. A visitor becomes a guest only once nothing else stands in the way."""
    is_guest = _is_guest(request) and not tournament.club_id
    form = JoinForm(request.POST if is_guest else {})
    if tournament.entry_of(request.user.pk):
        return redirect(tournament)
    if form.is_valid():
        name = form.cleaned_data["name"]
        try:
            joining.check_open(tournament, is_guest=is_guest, typed_name=name)
            joining.join(code=tournament.code, player=player_or_guest(request), typed_name=name)
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(tournament)
    return _join_page(request, tournament, form)


def _join_page(
    request: HttpRequest, tournament: Tournament, form: JoinForm, closed: str = ""
) -> HttpResponse:
    """What the tournament is, and Join, or the reason why the reader can't."""
    try:
        joining.check_open(tournament, is_guest=False)
    except RefusalError as refusal:
        closed = closed or str(refusal)
    if not closed and tournament.is_spoiled_for(request.user.pk):
        closed = bots.SPOILED
    member = membership(tournament.club_id, request.user.pk)
    context = {
        "tournament": tournament,
        "club_name": member.name if member else "",
        "preview": tournament_preview(tournament),
        "form": form,
        "closed": closed,
        "is_removed": closed == REMOVED,
        "is_guest": _is_guest(request) and not member,
        "highlights": highlights(tournament.rules),
        "stack": tournament.stack_from(tournament.first_open_hand),
    }
    return render(request, "tournaments/join.html", context)
