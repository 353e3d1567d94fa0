"""Every form acts once, however often it is sent.

A form includes `parts/once.html`, which adds a random token. Its view answers with a redirect
when it has acted, and with a page when it refuses. A later send of the same token and values
never reaches the view: it gets the first one's redirect, with its messages and its login.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.crypto import salted_hmac
from django.utils.decorators import async_only_middleware
from django.utils.http import url_has_allowed_host_and_scheme

from tables.models.site import Submission
from tables.services import submissions

FIELD = "once"
UNSURE = (
    "That form was already sent, and the server can't tell whether it went through. "
    "Check before you send it again."
)
AsyncHandler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


@async_only_middleware
def finish_posts(get_response: AsyncHandler) -> AsyncHandler:
    """Run a POST to its end even if the browser hangs up, as it does on a double click."""

    async def answer(request: HttpRequest) -> HttpResponseBase:
        """Answer a request. Cancelling it would lose the response of a view that has acted."""
        if request.method != "POST":
            return await get_response(request)
        work = asyncio.ensure_future(get_response(request))
        while not work.done():
            with suppress(asyncio.CancelledError):
                await asyncio.shield(work)
        return work.result()

    return answer


class OnceMiddleware:
    """Answers a repeated form as its first send was answered. It wraps sessions and CSRF."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        """Wrap the rest of the site."""
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        """Let the first send through, and any request that has no token."""
        if request.method != "POST" or not request.POST.get(FIELD):
            return self.get_response(request)
        key = _key(request)
        if earlier := submissions.begin(key):
            return _repeat(request, earlier) if earlier.location else _unsure(request)
        response = self.get_response(request)
        if isinstance(response, HttpResponseRedirect):
            _remember(key, request, response)
        elif response.status_code >= 500:
            submissions.finish(key)
        else:
            submissions.release(key)
        return response


def _key(request: HttpRequest) -> str:
    """What identifies a send. The same page sent with other values is a new action."""
    values = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    return _digest(json.dumps([request.path, values]))


def _remember(key: str, request: HttpRequest, response: HttpResponseRedirect) -> None:
    """Store a redirect. A login changes the CSRF cookie, so a repeat may bring either one."""
    name = settings.CSRF_COOKIE_NAME
    renewed = response.cookies.get(name)
    secrets = filter(None, [request.COOKIES.get(name), renewed.value if renewed else None])
    submissions.finish(
        key,
        location=response.url,
        cookies="\n".join(cookie.OutputString() for cookie in response.cookies.values()),
        browsers=" ".join(map(_digest, secrets)),
    )


def _repeat(request: HttpRequest, earlier: Submission) -> HttpResponseBase:
    """The first send's redirect. Its cookies go only to the browser that sent it."""
    response = HttpResponseRedirect(earlier.location)
    if _digest(request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")) in earlier.browsers.split():
        for line in earlier.cookies.splitlines():
            response.cookies.load(line)
    return response


def _unsure(request: HttpRequest) -> HttpResponseBase:
    """Go back to the form, with a warning, when the first send broke off part-way."""
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, {request.get_host()})
    response = HttpResponseRedirect(page if is_ours else "/")
    storage = CookieStorage(request)
    storage.add(messages.WARNING, UNSURE)
    storage.update(response)
    return response


def _digest(text: str) -> str:
    """A keyed hash, from which no password or cookie can be read."""
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()
