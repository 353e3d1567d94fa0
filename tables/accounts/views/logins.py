"""Signing up and logging in."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash, views
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from tables.accounts import guest_names, guests, personal_data
from tables.accounts import services as accounts
from tables.accounts.forms import LoginForm, SignupForm
from tables.accounts.guest_logins import drop_key, guest_of
from tables.accounts.models import Player, SiteSettings
from tables.accounts.visitors import PASSWORD_BACKEND, network
from tables.common import hourly_limits
from tables.common.features import declared
from tables.common.hourly_limits import LimitError
from tables.engine.errors import RefusalError

MOST_SAID = 3


def too_many(page: HttpResponse, refusal: LimitError) -> HttpResponse:
    """Mark a page as the refusal of someone who is past a limit."""
    page.status_code = 429
    page["Retry-After"] = refusal.seconds
    return page


@method_decorator([never_cache, sensitive_post_parameters()], name="dispatch")
class SignupView(views.RedirectURLMixin, FormView[SignupForm]):
    """Makes an account, or turns a guest into one, logs in to it, and goes on to `next`."""

    form_class = SignupForm
    template_name = "accounts/signup.html"
    next_page = "lobby"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """Show the form only to a visitor or a guest, and only while sign-ups are open."""
        if request.user.is_authenticated and not guest_of(request):
            # `redirect` would take a bare word for the name of a route.
            return HttpResponseRedirect(self.get_success_url())
        if not SiteSettings.current().signups_open:
            context = {"next": self.get_redirect_url()}
            status = 403 if request.method == "POST" else 200
            return render(request, "accounts/signups_closed.html", context, status=status)
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """The form, and where the visitor was going."""
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def get_initial(self) -> dict[str, Any]:
        """Offer a guest the name that they typed."""
        guest = guest_of(self.request)
        return {"username": guest_names.typed_name(guest)} if guest else {}

    def get_form_kwargs(self) -> dict[str, Any]:
        """Tell the form whether a guest is signing up."""
        return super().get_form_kwargs() | {"guest": guest_of(self.request)}

    def form_valid(self, form: SignupForm) -> HttpResponse:
        """Make the account, unless the address is past its limit or the name has just gone."""
        try:
            if form.guest:
                self._sign_up_guest(form.guest, form.instance, form.cleaned_data["password1"])
            else:
                self._sign_up_visitor(form.instance, form.cleaned_data["password1"])
        except LimitError as refusal:
            form.add_error(None, str(refusal))
            return too_many(self.form_invalid(form), refusal)
        except RefusalError as refusal:
            form.add_error("username", str(refusal))
            return self.form_invalid(form)
        return super().form_valid(form)

    def _sign_up_visitor(self, account: Player, password: str) -> None:
        """Hash first, and then store the account and its login in one commit."""
        address = network(self.request)
        hourly_limits.check(hourly_limits.SIGNUPS, address)
        account.set_password(password)
        with transaction.atomic():
            accounts.store(account, address=address)
            login(self.request, account, PASSWORD_BACKEND)

    def _sign_up_guest(self, guest: Player, account: Player, password: str) -> None:
        """Turn a guest into the account. They were counted against the limit when they came."""
        account.set_password(password)
        guests.sign_up(guest, account=account)
        update_session_auth_hash(self.request, guest)
        self.request.session.set_expiry(None)
        messages.success(self.request, "You are signed up, and all that you had is still yours.")


class LoginView(views.LoginView):
    """Logs in, and goes on to `next`. A guest is told first what comes along and what stays."""

    form_class = LoginForm
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """The form, and what a visitor on their way somewhere is offered in place of it."""
        context = super().get_context_data(**kwargs)
        offers = (each.offer_for(self.request, context["next"]) for each in declared("invitations"))
        if self.request.user.is_anonymous and (offer := next(filter(None, offers), None)):
            # A phone's keyboard would cover the offer.
            context["form"].fields["username"].widget.attrs["autofocus"] = False
            context["offer"] = offer
        if guest := guest_of(self.request):
            context["comes_along"] = personal_data.describe(guest)
        return context

    def form_valid(self, form: Any) -> HttpResponse:
        """Log in, with what this browser's guest brings along, and free the guest's seats."""
        guest = guest_of(self.request)
        with transaction.atomic():
            response = super().form_valid(form)
            if guest and not form.cleaned_data["bring_nothing"]:
                self._bring_along(guest, form.get_user())
                drop_key(self.request, response, guest)
        if guest:
            personal_data.leave(guest, personal_data.Withdrawal.LOGGED_IN)
        return response

    def _bring_along(self, guest: Player, account: Player) -> None:
        """Give the account what the guest has, and say how that went."""
        if personal_data.describe(guest):
            left = personal_data.bring_along(guest, account)
            said = [f"You have all that could come along from {guest}.", *left[:MOST_SAID]]
            if len(left) > MOST_SAID:
                said.append(f"So it is with {len(left) - MOST_SAID} more.")
            messages.success(self.request, " ".join(said))


def locked_out(
    request: HttpRequest, response: HttpResponse, credentials: Mapping[str, Any] | None
) -> HttpResponse:
    """What django-axes shows in place of any page that took one wrong password too many."""
    name = accounts.throttled_name(request, credentials)
    refusal = LimitError(
        f"There were {settings.AXES_FAILURE_LIMIT} wrong passwords for this name "
        "from your network address.",
        accounts.unlocks_at(name=name, address=request.META.get("REMOTE_ADDR")),
    )
    return too_many(render(request, "accounts/locked_out.html", {"refusal": refusal}), refusal)
