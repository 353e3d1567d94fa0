"""What every page passes through on a hosted site."""

import asyncio
import logging
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from csp.middleware import CSPMiddleware
from django.contrib.sessions import middleware as sessions
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost
from django.core.signals import got_request_exception
from django.db import OperationalError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.decorators import async_only_middleware
from django.utils.deprecation import MiddlewareMixin

from blackjack_site.backends import PAGES_AT_ONCE
from blackjack_site.hosting.health import healthz
from blackjack_site.hosting.logs import route_of
from blackjack_site.hosting.outages import outage_behind

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]
OUTAGE = "blackjack.outage"
log = logging.getLogger("blackjack_site.requests")


@async_only_middleware
def limit_concurrent_pages(get_response: Handler) -> Handler:
    """Log each page, and run only so many at once that a crowd leaves the tables connections."""
    turns = asyncio.Semaphore(PAGES_AT_ONCE)

    async def answer(request: HttpRequest) -> HttpResponseBase:
        """Answer a request when its turn comes."""
        if request.path == "/healthz":
            # A probe neither waits nor has its Host checked: it may know only an IP address.
            return await healthz(request)
        start = time.monotonic()
        async with turns:
            response = await get_response(request)
        log.info(
            "%s %s %s %d %.0f ms",
            request.META.get("REMOTE_ADDR"),
            request.method,
            route_of(request.path),
            response.status_code,
            (time.monotonic() - start) * 1000,
        )
        return response

    return answer


class PolicyMiddleware(CSPMiddleware):
    """The content security policy, naming the site's own websocket origin."""

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        """Add that origin, which Safari before 15.4 does not count as 'self'."""
        with suppress(DisallowedHost):
            host = request.get_host()
            # A policy has no way to write an IPv6 address.
            if not host.startswith("["):
                origin = f"{'wss' if request.is_secure() else 'ws'}://{host}"
                response._csp_update = {"connect-src": [origin]}
        return super().process_response(request, response)


@receiver(got_request_exception)
def note_outage(request: HttpRequest | None, **details: Any) -> None:
    """Remember an outage that broke a request, whether in its view or in any middleware."""
    if request is not None:
        request.META[OUTAGE] = outage_behind(sys.exception())


class OutageMiddleware(MiddlewareMixin):
    """Answers 503, with the cause, where an outage would have given the general error page."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Render that page without the request, and so without the database."""
        if not (outage := request.META.get(OUTAGE)):
            return response
        page = render_to_string("503.html", {"cause": outage.value})
        headers = {"Retry-After": "10", "Cache-Control": "no-store"}
        return HttpResponse(page, status=503, headers=headers)


class SessionMiddleware(sessions.SessionMiddleware):
    """Django's, except that it does not blame the browser when a session can't be saved."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Let an outage through as what it is."""
        try:
            return super().process_response(request, response)
        except SessionInterrupted as error:
            if outage_behind(error):
                raise OperationalError("The session could not be saved.") from error
            raise
