"""A player's own account: its settings, its password, and deleting it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from tables.engine.errors import RefusalError
from tables.forms.accounts import SettingsForm
from tables.forms.passwords import ChangePasswordForm, ConfirmPasswordForm
from tables.reports.own_data import own_data_lines
from tables.services import accounts, allowances
from tables.services.allowances import LimitError
from tables.services.values import advice_for_download
from tables.views.accounts import too_many
from tables.views.downloads import download, letting_others_download
from tables.views.visitors import player_of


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
        allowances.spend(allowances.DOWNLOADS, str(player.pk))
    except LimitError as refusal:
        return too_many(render(request, "accounts/no_download.html", {"refusal": refusal}), refusal)
    name = f"blackjack-{player.username}.json"
    lines = own_data_lines(player, letting_others_download()(advice_for_download))
    return download(lines, filename=name, content_type="application/json")


@sensitive_post_parameters()
@never_cache
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    """Delete the account for good, given its password if it has one."""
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
    return render(request, "accounts/delete.html", {"form": form})
