"""A player's own account: its settings, notices, password and data, and deleting it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from tables.accounts import personal_data
from tables.accounts import services as accounts
from tables.accounts.export import own_data_lines
from tables.accounts.forms import ChangePasswordForm, ConfirmPasswordForm, SettingsForm
from tables.accounts.models import Player
from tables.accounts.views.logins import too_many
from tables.accounts.visitors import player_of
from tables.common import hourly_limits
from tables.common.downloads import download
from tables.common.forms import numbers_in
from tables.common.hourly_limits import LimitError
from tables.engine.errors import RefusalError


@sensitive_post_parameters()
@never_cache
@login_required
def account_settings(request: HttpRequest) -> HttpResponse:
    """Time zone, email address and privacy, with the ways to everything else."""
    player = player_of(request)
    sent = request.POST if request.method == "POST" else None
    form = SettingsForm(sent, instance=player, request=request)
    if not form.is_valid():
        # Staff who set a password could log in with it and dismiss the notice, so all are listed.
        changes = player.staff_notices.exclude(administrator="").order_by("-pk")
        context = {"form": form, "sends_mail": settings.MAIL_CONFIGURED, "changes": changes}
        return render(request, "accounts/settings.html", context)
    form.save_edits()
    messages.success(request, "Your settings are saved.")
    return redirect("account_settings")


@sensitive_post_parameters()
@never_cache
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    """Set a new password. This browser stays logged in, and every other is logged out."""
    if player_of(request).is_guest:
        return redirect("signup")
    form = ChangePasswordForm(request, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    update_session_auth_hash(request, form.save())
    messages.success(request, "Your password is changed, and your other devices are logged out.")
    return redirect("account_settings")


@login_required
def download_data(request: HttpRequest) -> HttpResponseBase:
    """All of the player's data, as one streamed JSON file."""
    player = player_of(request)
    try:
        hourly_limits.spend(hourly_limits.DOWNLOADS, str(player.pk))
    except LimitError as refusal:
        return too_many(render(request, "accounts/no_download.html", {"refusal": refusal}), refusal)
    name = f"blackjack-{player.username}.json"
    return download(own_data_lines(player), filename=name, content_type="application/json")


@sensitive_post_parameters()
@never_cache
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    """Delete the account for good, given its password if it has one. A managed pupil can't."""
    if player_of(request).managed_by_id:
        messages.error(request, "Your class manages this account. Ask your teacher to delete it.")
        return redirect("account_settings")
    sent = request.POST if request.method == "POST" else None
    form = Form(sent) if player_of(request).is_guest else ConfirmPasswordForm(request, sent)
    if form.is_valid():
        try:
            accounts.delete(player_of(request))
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
        else:
            logout(request)
            messages.success(request, "Your account is deleted. Thank you for playing.")
            return redirect("lobby")
    context = {"form": form, "warnings": personal_data.before_deleting(player_of(request))}
    return render(request, "accounts/delete.html", context)


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    """Mark the notices that a page showed as seen, and go back to that page."""
    if isinstance(request.user, Player):
        accounts.dismiss_notices(request.user, numbers_in(request.POST, "notice"))
    page = request.POST.get("next", "")
    return HttpResponseRedirect(page if url_has_allowed_host_and_scheme(page, None) else "/")
