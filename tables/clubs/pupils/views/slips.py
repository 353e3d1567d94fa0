"""The sheet of slips, and logging in by a slip's QR code."""

import time
from typing import NamedTuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters

from tables.accounts import personal_data
from tables.accounts.guest_logins import guest_of
from tables.accounts.models import Player, key_digest
from tables.accounts.visitors import PASSWORD_BACKEND
from tables.clubs.access import for_leaders, show
from tables.clubs.models.clubs import Member
from tables.clubs.pupils import limits, slips
from tables.clubs.pupils.slips import SlipSheet
from tables.common.links import link_for_others

_COOKIE = "slips"
_SCANNED = "scanned_slip"
# A question that was left open on a shared device must not let the next person in.
_ASKS_FOR_SECONDS = 5 * 60


class PrintedSlip(NamedTuple):
    """What one slip says, and the link in its QR code."""

    member: Member
    password: str
    link: str


def go_to_sheet(reader: Member, sheet: SlipSheet) -> HttpResponse:
    """Hand a sheet's seed to the browser in a cookie. In an address, it could reach a log."""
    address = reverse("club_slips", args=[reader.club.code, sheet.name])
    response = redirect(address)
    response.set_cookie(
        _COOKIE,
        sheet.seed,
        max_age=limits.SHEET_LASTS,
        path=address,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@for_leaders
def sheet_page(request: HttpRequest, reader: Member, name: str) -> HttpResponse:
    """Slips to print. They open for an hour, for the teacher and browser that made them."""
    sheet = SlipSheet(request.COOKIES.get(_COOKIE, ""))
    pupils = slips.pupils_on(sheet, reader) if sheet.name == name else []
    if not pupils:
        messages.error(
            request,
            "Slips open for an hour, and only in the browser that made them. If they were not "
            "printed, make new ones.",
        )
        return redirect("club_pupils", reader.club.code)
    # A browser sends a fragment to no server, so the key is in no log and no Referer.
    scan = link_for_others(request, reverse("scan_slip"))
    printed = [
        PrintedSlip(
            member,
            sheet.password(member.player.username),
            f"{scan}#{sheet.key(member.player.username)}",
        )
        for member in pupils
    ]
    address = link_for_others(request, reverse("login"))
    return show(request, reader, "pupils/slips.html", slips=printed, address=address)


@sensitive_post_parameters()
def scan_page(request: HttpRequest) -> HttpResponse:
    """Take the key that the page's script sends, and go to the question by an address with none."""
    if request.method != "POST":
        return render(request, "clubs/pupils/scan.html")
    request.session[_SCANNED] = [key_digest(request.POST.get("key", "")), time.time()]
    return redirect("slip_login")


def login_page(request: HttpRequest) -> HttpResponse:
    """Ask, and then log in. A preview of the link must log nobody in, even if it runs scripts."""
    digest, scanned_at = request.session.get(_SCANNED, ["", 0])
    if time.time() - scanned_at > _ASKS_FOR_SECONDS:
        return redirect("scan_slip")
    pupil = slips.pupil_with(digest)
    if pupil is None or not pupil.is_active:
        status = 403 if pupil else 404
        return render(request, "clubs/pupils/login.html", {"pupil": pupil}, status=status)
    # The page may be older than the slip that was scanned last.
    if pupil != request.user and request.POST.get("pupil") != str(pupil.pk):
        return render(request, "clubs/pupils/login.html", {"pupil": pupil})
    del request.session[_SCANNED]
    if pupil != request.user:
        _log_in(request, pupil)
    own = pupil.memberships.belonging().filter(club=pupil.managed_by_id).first()
    return redirect(own.club if own else "lobby")


def _log_in(request: HttpRequest, pupil: Player) -> None:
    """Log in. A guest on this device may be someone else, so nothing of theirs comes along."""
    guest = guest_of(request)
    login(request, pupil, PASSWORD_BACKEND)
    if guest:
        personal_data.leave(guest, personal_data.Withdrawal.LOGGED_IN)
