"""What every page passes through on a hosted site."""

import sys
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from csp.middleware import CSPMiddleware
from django.contrib.sessions import middleware as sessions
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost
from django.core.signals import got_request_exception
from django.db import OperationalError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from blackjack_site.hosting.health import healthz
from blackjack_site.hosting.outages import outage_behind
from tables.common.middleware import Handler

OUTAGE = "blackjack.outage"


def answer_probes(get_response: Handler) -> Handler:
    """Answer /healthz without checking its Host, since a probe may know only an IP address."""

    def answer(request: HttpRequest) -> HttpResponseBase:
        """Answer a request."""
        is_probe = request.path == "/healthz"
        return async_to_sync(healthz)(request) if is_probe else get_response(request)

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
