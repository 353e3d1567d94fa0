"""Going on as a guest, and a guest's private link to another device."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from tables.accounts import guests
from tables.accounts.guest_logins import guest_of, key_of, replace_key
from tables.accounts.models import Player
from tables.accounts.visitors import PASSWORD_BACKEND, admitted
from tables.common.links import link_for_others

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
        guests.revoke_keys(guest)
        update_session_auth_hash(request, guest)
        replace_key(request)
        key_of(request, guest)
    messages.success(request, "Here is your new link. Your other devices are logged out.")
    return redirect("guest_link")


def open_link(request: HttpRequest, key: str) -> HttpResponse:
    """Go to the question by an address that holds no key, so that Back can't lead to it again."""
    found = guests.find_key([key])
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


def continue_as_guest(request: HttpRequest) -> HttpResponse:
    """Become a guest, and go on to `next`."""
    address = request.POST.get("next", "")
    if not url_has_allowed_host_and_scheme(address, {request.get_host()}):
        address = reverse("lobby")
    if request.method == "POST" and admitted(request):
        return HttpResponseRedirect(address)
    return redirect_to_login(address)
