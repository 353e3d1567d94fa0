"""An invitation to a table: what the login page offers a visitor, and accepting it."""

from typing import NamedTuple
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve, reverse

from tables.accounts import guest_names
from tables.accounts.models import Player, SiteSettings
from tables.accounts.visitors import admitted, player_of, suspended_player
from tables.bank.services import check_can_afford_minimum
from tables.common.case_folding import tidy_name
from tables.common.previews import Preview
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import MAX_SEATS
from tables.play.access import check_may_watch
from tables.play.admission.views import sent_to_wait
from tables.play.models.tables import Table, TableKind
from tables.play.queries import Invitation, invitation, names_beside
from tables.play.services import seating


class Offer(NamedTuple):
    """What the login page shows above its form, with any name that was refused, and why."""

    admits_guest: bool
    is_for_table: bool
    invitation: Invitation | None
    name: str = ""
    name_refusal: str = ""
    public_host: str = ""

    @property
    def preview(self) -> Preview | None:
        """The preview of the link to an open table. It names nobody but a host who is public."""
        if self.invitation is None:
            return None
        table, host = self.invitation.table, self.public_host
        verb = "Take a seat" if table.mode.seats_others else "Watch"
        welcome = ", with no sign-up" if self.admits_guest else ""
        return Preview(
            f"{host} is playing blackjack" if host else "A blackjack table is open",
            f"{verb} at a table with {table.rules.title} rules{welcome}. Play money only.",
            reverse("table", args=[table.code]),
        )


def offer_for(request: HttpRequest, address: str) -> Offer | None:
    """What to offer a visitor who was sent to log in on the way to a table, or to New table."""
    try:
        route = resolve(urlsplit(address).path)
    except Resolver404:
        return None
    if route.url_name not in ("table", "new_table") or suspended_player(request):
        return None
    admits = SiteSettings.current().admits_guests
    if route.url_name == "table":
        code, name = route.kwargs["code"], tidy_name(request.GET.get("name", ""))
        invited = invitation(code)
        if not invited and Table.objects.filter(code=code, kind=TableKind.CLUB).exists():
            return None
        return Offer(admits, True, invited, name, _why_refused(name, code), _public_host(invited))
    return Offer(True, False, None) if admits else None


def join(request: HttpRequest, code: str) -> HttpResponse:
    """Accept an invitation: take a seat, or watch if there is none to take."""
    table = reverse("table", args=[code])
    is_known = request.method == "POST" and request.user.is_authenticated
    if found := Table.objects.filter(code=code, closed_at=None).first() if is_known else None:
        check_may_watch(found, request.user)
        if found.is_for_club:
            return _join_as_member(request, found)
    invited = invitation(code) if request.method == "POST" else None
    name = tidy_name(request.POST.get("name", ""))
    # A visitor becomes a guest only once their name will do.
    if invited and request.user.is_anonymous and _why_refused(name, code):
        return redirect(reverse("login", query={"next": table, "name": name}))
    player = admitted(request) if invited else None
    if player and player.is_guest and name:
        try:
            beside = names_beside(code, player.pk)
            guest_names.rename(player.pk, guest_names.checked(name, beside=beside))
            player.refresh_from_db(fields=["username"])
        except RefusalError as refusal:
            messages.warning(request, str(refusal))
    if invited and player and invited.table.mode.seats_others:
        if invited.has_seat and (waiting := sent_to_wait(request, player)):
            return waiting
        try:
            seating.sit_down(code=code, player=player)
        except RefusalError as refusal:
            if not (refusal.code is Cause.FULL and "watch" in request.POST):
                messages.warning(request, str(refusal))
    return redirect(table)


def _join_as_member(request: HttpRequest, table: Table) -> HttpResponse:
    """Seat a member at their club's table. One who finds no seat, or could not bet, watches."""
    player = player_of(request)
    seated = list(table.seats.values_list("player", flat=True))
    if player.pk in seated:
        return redirect(table)
    try:
        check_can_afford_minimum(table.rules, player)
    except RefusalError:
        least = table.rules.currency.amount(table.rules.min_bet)
        messages.warning(request, f"You need {least} to play at this table. You may watch.")
        return redirect(table)
    if len(seated) < MAX_SEATS and (waiting := sent_to_wait(request, player)):
        return waiting
    try:
        seating.sit_down(code=table.code, player=player)
    except RefusalError as refusal:
        messages.warning(request, str(refusal))
    return redirect(table)


def _public_host(invited: Invitation | None) -> str:
    """The name of a table's host, unless they keep their page private."""
    host = invited.table.host if invited else ""
    return host if host and Player.objects.filter(username=host, is_private=False).exists() else ""


def _why_refused(name: str, code: str) -> str:
    """Why a visitor may not join a table under a name, if they typed one and may not."""
    try:
        if name:
            guest_names.checked(name, beside=names_beside(code))
    except RefusalError as refusal:
        return str(refusal)
    return ""
