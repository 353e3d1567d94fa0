"""A guest's private link, by which they go on from another device."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from tables.services import guest_keys, guests
from tables.views.guests import guest_of, key_of, replace_key
from tables.views.links import link_for_others
from tables.views.visitors import PASSWORD_BACKEND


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
    """Ask, and then go on as the link's guest. A chat app's preview must log nobody in."""
    found = guest_keys.find([key])
    guest = found.player if found else None
    if guest is None or not guest.is_active:
        return render(request, "accounts/open_guest_link.html", {"guest": guest}, status=404)
    if guest == request.user:
        messages.info(request, f"You are {guest} on this device.")
    elif request.method == "POST":
        login(request, guest, PASSWORD_BACKEND)
        request.session.set_expiry(guests.LOGIN_SECONDS)
        messages.success(request, f"Welcome back, {guest}.")
    else:
        return render(request, "accounts/open_guest_link.html", {"guest": guest})
    return redirect("lobby")
