"""The admin's pages for creating a class and printing its first passwords."""

from dataclasses import astuple
from datetime import timedelta

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, LogEntry
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from tables.admin.base import may
from tables.admin.steps import StepsAdmin
from tables.engine.errors import RefusalError
from tables.forms.classes import ClassForm
from tables.models import Player
from tables.services.classes import Roll, create_class
from tables.views.links import link_for_others
from tables.views.visitors import player_of

SHEET_LASTS = timedelta(hours=1)


def add_class(pages: StepsAdmin[Player], request: HttpRequest) -> HttpResponse:
    """Ask for the names, make the accounts, and go on to their sheet."""
    if not may(request, "add", Player):
        raise PermissionDenied
    form = ClassForm(request.POST if request.method == "POST" else None)
    teacher = player_of(request)
    if form.is_valid():
        try:
            roll = create_class(form.cleaned_data["names"], time_zone=teacher.time_zone)
        except RefusalError as refusal:
            form.add_error("names", str(refusal))
        else:
            pupils = Player.objects.filter(pk__in=roll.player_ids)
            LogEntry.objects.log_actions(teacher.pk, pupils, ADDITION, "Created with a class.")
            return _go_to_sheet(request, roll)
    return pages.ask(
        request,
        title="Create a class",
        explanation="Each name gets a private account, and a first password on a sheet to print "
        "and cut up. If any line is refused, no account is made. It takes about a second for "
        "three names.",
        form=form,
        back=pages.list_or_front_page(request),
    )


def _go_to_sheet(request: HttpRequest, roll: Roll) -> HttpResponse:
    """Hand the roll to the browser in a cookie. In an address, its seed could reach a log."""
    sheet, number = reverse("admin:tables_player_sheet"), roll.player_ids[0]
    response = redirect(f"{sheet}?class={number}")
    response.set_cookie(
        f"class_{number}",
        signing.dumps(astuple(roll), salt=_salt(request), compress=True),
        max_age=SHEET_LASTS,
        path=sheet,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def password_sheet(request: HttpRequest) -> HttpResponse:
    """A slip for each pupil. Only whoever made the class can open it, and only for an hour."""
    if not may(request, "add", Player):
        raise PermissionDenied
    token = request.COOKIES.get(f"class_{request.GET.get('class')}", "")
    try:
        roll = Roll(*signing.loads(token, salt=_salt(request), max_age=SHEET_LASTS))
    except signing.BadSignature:
        messages.error(
            request,
            "A sheet opens for an hour, and only in the browser that made its class. "
            "To replace a lost password, use Set password on the player's page.",
        )
        return redirect("admin:index")
    context = {
        "title": "First passwords",
        "slips": roll.slips(),
        "address": link_for_others(request, reverse("login")),
    }
    return render(request, "admin/password_sheet.html", admin.site.each_context(request) | context)


def _salt(request: HttpRequest) -> str:
    """What ties a sheet to one administrator."""
    return f"{__name__}:{request.user.pk}"
