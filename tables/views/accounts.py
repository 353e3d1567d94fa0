"""Signing up and logging in."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib.auth import login, views
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from tables.engine.errors import RefusalError
from tables.forms.accounts import LoginForm, SignupForm
from tables.models.site import SiteSettings
from tables.services import accounts, allowances, logins
from tables.services.allowances import LimitError


def network(request: HttpRequest) -> str:
    """Who a request counts as, for the limits on one address."""
    return allowances.network_of(request.META.get("REMOTE_ADDR") or "")


def too_many(page: HttpResponse, refusal: LimitError) -> HttpResponse:
    """Mark a page as the refusal of someone who is past a limit."""
    page.status_code = 429
    page["Retry-After"] = refusal.seconds
    return page


@method_decorator([never_cache, sensitive_post_parameters()], name="dispatch")
class Signup(views.RedirectURLMixin, FormView[SignupForm]):
    """Makes an account, logs in to it, and goes on to `next`."""

    form_class = SignupForm
    template_name = "accounts/signup.html"
    next_page = "lobby"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """Show the form only to a visitor, and only while sign-ups are open."""
        if request.user.is_authenticated:
            return redirect(self.get_success_url())
        if not SiteSettings.current().signups_open:
            context = {"next": self.get_redirect_url()}
            status = 403 if request.method == "POST" else 200
            return render(request, "accounts/signups_closed.html", context, status=status)
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """The form, and where the visitor was going."""
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def form_valid(self, form: SignupForm) -> HttpResponse:
        """Make the account, unless the address is past its limit or the name has just gone."""
        address = network(self.request)
        try:
            allowances.check(allowances.SIGNUPS, address)
            accounts.create(form.instance, password=form.cleaned_data["password1"], address=address)
        except LimitError as refusal:
            form.add_error(None, str(refusal))
            return too_many(self.form_invalid(form), refusal)
        except RefusalError as refusal:
            form.add_error("username", str(refusal))
            return self.form_invalid(form)
        login(self.request, form.instance, "django.contrib.auth.backends.ModelBackend")
        return super().form_valid(form)


class Login(views.LoginView):
    """Logs in, and goes on to `next`."""

    form_class = LoginForm
    template_name = "accounts/login.html"


def locked_out(
    request: HttpRequest, response: HttpResponse, credentials: Mapping[str, Any] | None
) -> HttpResponse:
    """What django-axes shows in place of any page that took one wrong password too many."""
    name = logins.throttled_name(request, credentials)
    refusal = LimitError(
        f"There were {settings.AXES_FAILURE_LIMIT} wrong passwords for this name "
        "from your network address.",
        logins.unlocks_at(name=name, address=request.META.get("REMOTE_ADDR")),
    )
    return too_many(render(request, "accounts/locked_out.html", {"refusal": refusal}), refusal)
