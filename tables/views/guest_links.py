"""A guest's private link, by which they go on from another device."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from tables.models import Player
from tables.services import guest_keys, guests
from tables.views.guests import guest_of, key_of, replace_key
from tables.views.links import link_for_others
from tables.views.visitors import PASSWORD_BACKEND

_OPENED = "opened_guest_key"


@login_required
def own_link(request: HttpRequest) -> HttpResponse:
    """Show the link, or replace it and log every other device out."""
    guest = guest_of(request)
    if guest is None:
        return redirect("account_settings")
    if request.method != "POST":
        link = link_for_others(request, reverse("open_guest_link", args=[key_of(request, guest)]))
        return render(request, "accounts/guest_link.html", {"link": link})
    with transaction.atomic():
        guest_keys.revoke_all(guest)
        update_session_auth_hash(request, guest)
        replace_key(request)
        key_of(request, guest)
    messages.success(request, "Here is your new link. Your other devices are logged out.")
    return redirect("guest_link")


def open_link(request: HttpRequest, key: str) -> HttpResponse:
    """Go to the question by an address that holds no key, so that Back can't lead to it again."""
    found = guest_keys.find([key])
    request.session[_OPENED] = found.pk if found else None
    return redirect("resume_guest")


def resume(request: HttpRequest) -> HttpResponse:
    """Ask, and then go on as the link's guest. A chat app's preview must log nobody in."""
    opened = request.session.get(_OPENED) or 0
    guest = Player.objects.filter(is_guest=True, guest_keys=opened).first()
    if guest is None or not guest.is_active:
        return render(request, "accounts/open_guest_link.html", {"guest": guest}, status=404)
    # The page may be older than the link that was opened last.
    if guest != request.user and request.POST.get("guest") != str(guest.pk):
        return render(request, "accounts/open_guest_link.html", {"guest": guest})
    del request.session[_OPENED]
    if guest != request.user:
        login(request, guest, PASSWORD_BACKEND)
        request.session.set_expiry(guests.LOGIN_SECONDS)
    messages.success(request, f"You are {guest} on this device.")
    return redirect("lobby")
