"""The organiser's pages, and the link by which they hand an entry back."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from tables.accounts.visitors import player_of, player_or_guest
from tables.common.links import link_for_others
from tables.engine.errors import RefusalError
from tables.tournaments.frames.room import read_roster
from tables.tournaments.queries.recaps import hardest, recaps
from tables.tournaments.queries.standings import finishers
from tables.tournaments.services import bots, joining, organising
from tables.tournaments.views.index import find, find_own
from tables.tournaments.views.screens import invitation, screen_context, tv_link


@never_cache
@login_required
def organiser_page(request: HttpRequest, code: str) -> HttpResponse:
    """The link to give out, the players, and the controls."""
    tournament = find_own(request, code)
    if tournament.has_ended or tournament.is_club_homework:
        return redirect(tournament)
    context: dict[str, Any] = {"entry": tournament.entry_of(request.user.pk)}
    if tournament.is_live:
        context |= screen_context(request, tournament, request.user.pk)
        context["tv_link"] = tv_link(request, tournament)
        return render(request, "tournaments/organise_live.html", context)
    context |= invitation(request, tournament) | {
        "roster": read_roster(tournament).draw(),
        "finishers": finishers(tournament),
        "hardest": hardest(recaps(tournament)),
    }
    return render(request, "tournaments/organise_homework.html", context)


@login_required
def admit_bots(request: HttpRequest, code: str) -> HttpResponse:
    """Admit bots after all, or take that back."""
    tournament = find_own(request, code)
    if request.method == "POST":
        admits = request.POST.get("admits") == "yes"
        try:
            bots.admit(code=tournament.code, player_id=player_of(request).pk, admits=admits)
        except RefusalError as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, "Bots are admitted." if admits else "No bot can enter.")
    return redirect("tournament_organise", tournament.code)


@never_cache
@login_required
def end_page(request: HttpRequest, code: str) -> HttpResponse:
    """Ask, and then end the tournament."""
    tournament = find_own(request, code)
    if request.method == "POST":
        organising.end(code=tournament.code, player_id=player_of(request).pk)
    if request.method == "POST" or tournament.has_ended:
        return redirect(tournament)
    return render(request, "tournaments/end.html", {"tournament": tournament})


@never_cache
@login_required
def remove_page(request: HttpRequest, code: str, entry_id: int, removed: bool) -> HttpResponse:
    """Ask, and then remove an entrant or let them back in."""
    tournament = find_own(request, code)
    if tournament.is_club_homework:
        raise Http404
    entry = tournament.entries.named().filter(pk=entry_id).first()
    if entry is None:
        messages.info(request, "That player has already left.")
    elif request.method != "POST":
        context = {"tournament": tournament, "entry": entry, "removed": removed}
        return render(request, "tournaments/remove.html", context)
    else:
        try:
            organising.remove(
                code=tournament.code,
                player_id=player_of(request).pk,
                entry_id=entry_id,
                removed=removed,
            )
        except RefusalError as refusal:
            messages.error(request, str(refusal))
        else:
            done = f"{entry.name} is removed." if removed else f"{entry.name} is back in."
            messages.success(request, done)
    return redirect("tournament_organise", tournament.code)


@login_required
def offer_page(request: HttpRequest, code: str, entry_id: int) -> HttpResponse:
    """The link and its QR code, for the organiser to pass on."""
    tournament = find_own(request, code)
    entry = tournament.entries.named().filter(pk=entry_id).first()
    if not (entry and entry.began_as_guest):
        messages.info(request, "Only a guest's entry is handed back. An account just logs in.")
        return redirect("tournament_organise", tournament.code)
    token = joining.hand_back_token(entry)
    address = reverse("tournament_claim", args=[tournament.code, entry.pk, token])
    context = {
        "tournament": tournament,
        "entry": entry,
        "link": link_for_others(request, address),
        "days": joining.TOKEN_LIFE.days,
    }
    return render(request, "tournaments/hand_back.html", context)


def claim_page(request: HttpRequest, code: str, entry_id: int, token: str) -> HttpResponse:
    """Ask, and then give the entry to the reader, who becomes a guest if need be."""
    tournament = find(request, code)
    entry = get_object_or_404(tournament.entries.named(), pk=entry_id)
    if request.user.is_authenticated and entry.player_id == request.user.pk:
        return redirect(tournament)
    try:
        joining.check_hand_back(entry, token)
        if request.method == "POST":
            player = player_or_guest(request)
            joining.claim_entry(code=tournament.code, entry_id=entry.pk, token=token, player=player)
            return redirect(tournament)
    except RefusalError as refusal:
        refused = {"tournament": tournament, "refusal": refusal}
        return render(request, "tournaments/claim.html", refused, status=403)
    own = tournament.entries.named().filter(player_id=request.user.pk or 0).first()
    context = {"tournament": tournament, "entry": entry, "own": own}
    return render(request, "tournaments/claim.html", context)
