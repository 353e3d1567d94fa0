"""Resetting a forgotten password by email."""

import time
from collections.abc import Iterable
from threading import Thread
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views
from django.contrib.auth.forms import PasswordResetForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse_lazy

from tables.accounts import personal_data
from tables.accounts.forms import NewPasswordForm
from tables.accounts.views.logins import too_many
from tables.accounts.visitors import network
from tables.common import hourly_limits
from tables.common.hourly_limits import LimitError
from tables.common.links import link_for_others

ANSWER_SECONDS = 0.25


class ResetForm(PasswordResetForm):
    """Django's form, except that nobody waits for the mail server."""

    def get_users(self, email: str) -> list[Any]:
        """Leave out managed pupils, whose new passwords come from their teachers."""
        users: Iterable[Any] = super().get_users(email)
        return [player for player in users if not player.managed_by_id]

    def send_mail(self, *args: Any, **kwargs: Any) -> None:
        """Send on a thread of its own. The hourly limits bound how many there are."""
        Thread(target=super().send_mail, args=args, kwargs=kwargs, daemon=True).start()


class AskForLink(views.PasswordResetView):
    """Mails a link. The answer and its timing are the same whether or not the address is known."""

    form_class = ResetForm
    template_name = "accounts/reset.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_email.txt"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """Explain what to do instead on a site that sends no mail."""
        if not settings.MAIL_CONFIGURED:
            return render(request, "accounts/reset_without_mail.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        """Send the link, within the limits. Django logs a mail server's failure and goes on."""
        try:
            hourly_limits.spend(hourly_limits.RESETS_BY_ADDRESS, network(self.request))
            hourly_limits.spend(
                hourly_limits.RESETS_BY_MAILBOX, form.cleaned_data["email"].casefold()
            )
        except LimitError as refusal:
            form.add_error(None, str(refusal))
            return too_many(self.form_invalid(form), refusal)
        self.extra_email_context = {"origin": link_for_others(self.request, "")}
        due = time.monotonic() + ANSWER_SECONDS
        response = super().form_valid(form)
        # Even making a token and starting a thread would show, in the mean of many tries.
        time.sleep(max(0, due - time.monotonic()))
        return response


class ChoosePassword(views.PasswordResetConfirmView):
    """The page that a mailed link opens, which asks for a new password."""

    form_class = NewPasswordForm
    template_name = "accounts/reset_choose.html"
    success_url = reverse_lazy("login")

    def get_user(self, uidb64: str) -> Any:
        """The link's player, unless a class has taken their account over since it was sent."""
        player: Any = super().get_user(uidb64)
        return None if player and player.managed_by_id else player

    def form_valid(self, form: NewPasswordForm) -> HttpResponse:
        """Set the password, and say so on the login page."""
        messages.success(self.request, "Your new password is set. Log in with it.")
        response = super().form_valid(form)
        personal_data.password_was_reset(form.user)
        return response
