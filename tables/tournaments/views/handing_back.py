"""The organiser's link that hands a guest's entry back, and the page that it opens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from tables.accounts.visitors import player_or_guest
from tables.common.links import link_for_others
from tables.engine.errors import RefusalError
from tables.tournaments.services import handing_back
from tables.tournaments.views.finding import find, find_own


@login_required
def offer_page(request: HttpRequest, code: str, entry_id: int) -> HttpResponse:
    """The link and its QR code, for the organiser to pass on."""
    tournament = find_own(request, code)
    entry = tournament.entries.named().filter(pk=entry_id).first()
    if not (entry and entry.began_as_guest):
        messages.info(request, "Only a guest's entry is handed back. An account just logs in.")
        return redirect("tournament_organise", tournament.code)
    token = handing_back.token_for(entry)
    address = reverse("tournament_claim", args=[tournament.code, entry.pk, token])
    context = {
        "tournament": tournament,
        "entry": entry,
        "link": link_for_others(request, address),
        "days": handing_back.TOKEN_LIFE.days,
    }
    return render(request, "tournaments/hand_back.html", context)


def claim_page(request: HttpRequest, code: str, entry_id: int, token: str) -> HttpResponse:
    """Ask, and then give the entry to the reader, who becomes a guest if need be."""
    tournament = find(code)
    entry = get_object_or_404(tournament.entries.named(), pk=entry_id)
    if request.user.is_authenticated and entry.player_id == request.user.pk:
        return redirect(tournament)
    try:
        handing_back.check(entry, token)
        if request.method == "POST":
            player = player_or_guest(request)
            handing_back.claim(code=tournament.code, entry_id=entry.pk, token=token, player=player)
            return redirect(tournament)
    except RefusalError as refusal:
        refused = {"tournament": tournament, "refusal": refusal}
        return render(request, "tournaments/claim.html", refused, status=403)
    own = tournament.entries.named().filter(player_id=request.user.pk or 0).first()
    context = {"tournament": tournament, "entry": entry, "own": own}
    return render(request, "tournaments/claim.html", context)
