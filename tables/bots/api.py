"""The JSON routes that a token opens. They take no cookie, and no other view takes a token."""

import json
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt

from tables.accounts.bots import TOKEN_PREFIX, presented_digest
from tables.accounts.models import Player
from tables.bank.services import check_can_afford_minimum
from tables.bots import entering, tokens
from tables.common import hourly_limits
from tables.common.hourly_limits import LimitError
from tables.common.links import link_for_others
from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import quoted
from tables.engine.shorthand import parse_rules
from tables.history.exports import latest_round_rows
from tables.play.bookkeeping.services import catch_up
from tables.play.services import seating
from tables.tournaments.forms import CodeForm
from tables.tournaments.models import Tournament
from tables.tournaments.queries.hands import latest_entries

Answer = dict[str, Any]

REQUESTS = hourly_limits.Limit(1200, "requests from one bot")
ROUNDS_A_PAGE = 100
ENTRIES_SHOWN = 10
NO_TOKEN = "Send the bot's token in a header: Authorization: Bearer <token>."
TOKEN_IN_ADDRESS = (
    f"A token must not be in an address, where proxies and logs keep it. Replace it. {NO_TOKEN}"
)
_STATUSES = {
    Cause.LOGGED_OUT: HTTPStatus.UNAUTHORIZED,
    Cause.SUSPENDED: HTTPStatus.FORBIDDEN,
    Cause.NOT_ALLOWED: HTTPStatus.FORBIDDEN,
    Cause.REMOVED: HTTPStatus.FORBIDDEN,
    Cause.INVALID: HTTPStatus.BAD_REQUEST,
    Cause.BAD_MESSAGE: HTTPStatus.BAD_REQUEST,
    Cause.BAD_RULES: HTTPStatus.BAD_REQUEST,
    Cause.RATE_LIMITED: HTTPStatus.TOO_MANY_REQUESTS,
}


class StatusError(RefusalError):
    """A refusal with an HTTP status of its own."""

    def __init__(self, text: str, code: Cause, status: HTTPStatus) -> None:
        """Keep the status."""
        super().__init__(text, code)
        self.status = status


def _route(method: str, view: Callable[..., Answer]) -> Callable[..., JsonResponse]:
    """A route for a function that takes the request and the bot, and answers or refuses."""

    @csrf_exempt
    @wraps(view)
    def route(request: HttpRequest, **named: str) -> JsonResponse:
        """Answer a request."""
        try:
            bot = _bot_behind(request)
            if request.method != method:
                text = f"This route takes {method}, not {request.method}."
                raise StatusError(text, Cause.BAD_MESSAGE, HTTPStatus.METHOD_NOT_ALLOWED)
            return JsonResponse(view(request, bot, **named))
        except RefusalError as refusal:
            return _refused(refusal, method)

    return route


def _bot_behind(request: HttpRequest) -> Player:
    """The bot that sent a request, which counts against its limit."""
    if TOKEN_PREFIX in request.get_full_path():
        raise RefusalError(TOKEN_IN_ADDRESS, Cause.LOGGED_OUT)
    if not (digest := presented_digest(request.headers.get("Authorization", ""))):
        raise RefusalError(NO_TOKEN, Cause.LOGGED_OUT)
    bot = tokens.bot_for(digest)
    hourly_limits.spend(REQUESTS, str(bot.pk))
    tokens.note_use(bot)
    return bot


def _refused(refusal: RefusalError, method: str) -> JsonResponse:
    """A refusal as JSON. One with no status of its own conflicts with how things stand."""
    usual = _STATUSES.get(refusal.code, HTTPStatus.CONFLICT)
    status = refusal.status if isinstance(refusal, StatusError) else usual
    response = JsonResponse({"error": str(refusal), "code": refusal.code}, status=status)
    if status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    elif status == HTTPStatus.METHOD_NOT_ALLOWED:
        response["Allow"] = method
    elif isinstance(refusal, LimitError):
        response["Retry-After"] = str(refusal.seconds)
    return response


def open_table(request: HttpRequest, bot: Player) -> Answer:
    """Seat a bot at a table of its own. Asking again for the same rules gives the same table."""
    rules = parse_rules(_rules_text(request)).rules
    check_can_afford_minimum(rules, bot)
    table = seating.own_table(player=bot, rules=rules)
    link = link_for_others(request, table.get_absolute_url())
    return {"code": table.code, "socket": f"/ws/tables/{table.code}/", "url": link}


def _rules_text(request: HttpRequest) -> str:
    """The rules that a request's body asks for. A misplaced or misspelt field is refused."""
    example = 'Send a JSON object such as {"rules": "strip"}.'
    try:
        is_form = request.content_type == "multipart/form-data" or request.GET
        fields = None if is_form else json.loads(request.body or "{}")
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise RefusalError(f"That request's body can't be read. {example}", Cause.BAD_MESSAGE)
    rules = fields.pop("rules", "strip")
    if fields:
        raise RefusalError(f"{quoted(min(fields))} is not a field. {example}", Cause.BAD_MESSAGE)
    if not isinstance(rules, str):
        raise RefusalError(f'"rules" must be text. {example}', Cause.BAD_MESSAGE)
    return rules


def join_tournament(request: HttpRequest, bot: Player, code: str) -> Answer:
    """Enter a bot in a tournament or in homework. Asking again changes nothing."""
    tournament = _tournament(code)
    entering.enter(tournament, bot)
    link = link_for_others(request, tournament.get_absolute_url())
    socket = f"/ws/tournaments/{tournament.code}/"
    return {"code": tournament.code, "socket": socket, "url": link}


def rounds(request: HttpRequest, bot: Player) -> Answer:
    """A bot's rounds at tables, the newest first, with the address of those before them."""
    before = request.GET.get("before", "0")
    if not (before.isascii() and before.isdigit() and len(before) < 19):
        raise RefusalError('"before" is the number of a round.', Cause.BAD_MESSAGE)
    catch_up(bot.pk)
    rows, has_more = latest_round_rows(bot, before=int(before), most=ROUNDS_A_PAGE)
    older = f"{request.path}?before={rows[-1]['round']}" if has_more else None
    return {"rounds": rows, "next": older}


def entries(request: HttpRequest, bot: Player) -> Answer:
    """A bot's latest entries in tournaments, or its entry in the one with a code."""
    code = _tournament(request.GET["code"]).code if "code" in request.GET else ""
    return {"entries": latest_entries(bot, most=ENTRIES_SHOWN, code=code)}


def _tournament(code: str) -> Tournament:
    """The tournament with a code, as people type it."""
    form = CodeForm({"code": code})
    if not form.is_valid():
        raise StatusError(str(form.errors["code"][0]), Cause.INVALID, HTTPStatus.NOT_FOUND)
    found: Tournament = form.cleaned_data["code"]
    return found


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    """Tell a program that mistyped an address which ones there are."""
    text = (
        "There is no such route. Use POST /api/tables/, POST /api/tournaments/<code>/join/, "
        "GET /api/history/ or GET /api/history/tournaments/."
    )
    return _refused(StatusError(text, Cause.UNKNOWN_COMMAND, HTTPStatus.NOT_FOUND), "")


_ROUTES = {
    "tables": _route("POST", open_table),
    "tournaments/<code>/join": _route("POST", join_tournament),
    "history": _route("GET", rounds),
    "history/tournaments": _route("GET", entries),
}
# A redirect would turn a POST into a GET, so the last slash may be left out.
urlpatterns = [
    *(path(address + end, route) for address, route in _ROUTES.items() for end in ("/", "")),
    re_path("", no_such_route),
]
