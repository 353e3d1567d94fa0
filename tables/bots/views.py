"""The pages on which a player makes and deletes bots, and looks after their tokens."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts import services as accounts
from tables.accounts.forms import NameField
from tables.accounts.models import Player, SiteSettings, key_digest
from tables.accounts.views.logins import too_many
from tables.accounts.visitors import player_of
from tables.bots import services, tokens
from tables.bots.api import REQUESTS
from tables.bots.models import BotToken
from tables.bots.queries import bots_of
from tables.common.forms import numbers_in
from tables.common.hourly_limits import LimitError
from tables.common.links import link_for_others
from tables.engine.errors import RefusalError
from tables.play.bookkeeping.services import catch_up
from tables.realtime import limits
from tables.tournaments.services.bots import check_may_delete

# Django's error reports hide a cookie that has "token" in its name.
COOKIE = "bot_token"
SHOWN_WITHIN = timedelta(minutes=2)


class NewBotForm(forms.Form):
    """A new bot's name. `services.make` judges it."""

    name = NameField(
        help_text=f"Up to {services.LONGEST_NAME} letters, digits and spaces. "
        "The site adds “(bot)”. It can't be changed.",
        error_messages={"required": "Type a name."},
    )

    def __init__(self, data: QueryDict | None) -> None:
        """Keep the browser from offering the owner's username."""
        super().__init__(data)
        self.fields["name"].widget.attrs["autocomplete"] = "off"


@never_cache
@login_required
def bots_page(request: HttpRequest) -> HttpResponse:
    """A player's bots, and the form that makes another."""
    owner = player_of(request)
    form = NewBotForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            with transaction.atomic():
                bot = services.make(owner, form.cleaned_data["name"])
                return _go_to_token(bot, tokens.issue(bot))
        except LimitError as refusal:
            form.add_error("name", str(refusal))
            return too_many(_list(request, form), refusal)
        except RefusalError as refusal:
            form.add_error("name", str(refusal))
    return _list(request, form)


def for_owner(view: Callable[[HttpRequest, Player], HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view one of the reader's bots, and turn its refusal into a message on the list."""

    @never_cache
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, pk: int) -> HttpResponse:
        """Answer alike for somebody else's bot and for one that is gone."""
        if (bot := player_of(request).bots.filter(pk=pk).first()) is None:
            messages.error(request, services.NO_SUCH_BOT)
            return redirect("bots")
        try:
            return view(request, bot)
        except LimitError as refusal:
            messages.error(request, str(refusal))
            return too_many(_list(request, NewBotForm(None)), refusal)
        except RefusalError as refusal:
            messages.error(request, str(refusal))
            return redirect("bots")

    return guarded


@require_safe
@for_owner
def token_page(request: HttpRequest, bot: Player) -> HttpResponse:
    """Show the cookie's token, if it is the bot's and is new, and drop the cookie."""
    carried, held = request.COOKIES.get(COOKIE, ""), BotToken.objects.filter(bot=bot).first()
    is_new = held and held.created_at > timezone.now() - SHOWN_WITHIN
    context = {
        "bot": bot,
        "token": carried if held and is_new and held.digest == key_digest(carried) else "",
        "token_id": held and held.pk,
        "is_allowed": SiteSettings.current().bots_allowed,
        "origin": link_for_others(request, ""),
    }
    response = render(request, "bots/token.html", context)
    response.delete_cookie(COOKIE, path=request.path, samesite="Lax")
    return response


@for_owner
def new_token(request: HttpRequest, bot: Player) -> HttpResponse:
    """Replace a bot's token. A GET, as after logging in again, only leads to the list."""
    if request.method != "POST":
        return redirect("bots")
    return _go_to_token(bot, services.replace_token(bot, seen=_token_seen(request)))


@for_owner
def revoke(request: HttpRequest, bot: Player) -> HttpResponse:
    """Revoke a bot's token."""
    if request.method == "POST":
        services.revoke_as_seen(bot, seen=_token_seen(request))
        messages.success(request, f"The token of {bot} is revoked, and it has left its tables.")
    return redirect("bots")


@for_owner
def delete_page(request: HttpRequest, bot: Player) -> HttpResponse:
    """Say what would be lost, and then delete a bot."""
    check_may_delete(bot)
    if request.method != "POST":
        return render(request, "bots/delete.html", {"bot": bot})
    accounts.delete(bot)
    messages.success(request, f"{bot} is deleted.")
    return redirect("bots")


def _list(request: HttpRequest, form: NewBotForm) -> HttpResponse:
    """The list, with the bots' latest rounds counted."""
    owner = player_of(request)
    for bot_id in list(owner.bots.values_list("pk", flat=True)):
        catch_up(bot_id)
    context = {
        "form": form,
        "rows": bots_of(owner),
        "is_allowed": SiteSettings.current().bots_allowed,
        "origin": link_for_others(request, ""),
        "most_bots": services.MOST_BOTS,
        "most_tokens": services.NEW_TOKENS.most,
        "most_requests": REQUESTS.most,
        "most_sockets": limits.SOCKETS_A_BOT,
        "most_messages": limits.BOT_MESSAGES_A_SECOND,
    }
    return render(request, "bots/bots.html", context)


def _token_seen(request: HttpRequest) -> int | None:
    """The id of the token that the sender's page told of."""
    return next(iter(numbers_in(request.POST, "seen")), None)


def _go_to_token(bot: Player, token: str) -> HttpResponse:
    """Carry a token to its page in a cookie. An address is logged, and a session is stored."""
    address = reverse("bot_token", args=[bot.pk])
    response = redirect(address)
    response.set_cookie(
        COOKIE,
        token,
        max_age=SHOWN_WITHIN,
        path=address,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
