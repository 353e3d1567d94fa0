"""The answer to a page for which there is no room. It takes no thread and no database."""

import random
from contextlib import suppress
from functools import cache
from io import BytesIO
from typing import Any

from csp.utils import build_policy
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string

from blackjack_site.hosting.proxies import Scope

# A crowd that was refused together must not come back together.
RETRY_SECONDS = range(5, 16)


async def send_busy(scope: Scope, receive: Any, send: Any) -> None:
    """Answer 503. A page asks again by itself, and a form is handed back to be sent again."""
    seconds = str(random.choice(RETRY_SECONDS))
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Cache-Control": "no-store",
        "Content-Security-Policy": build_policy(),
        "X-Content-Type-Options": "nosniff",
        "Retry-After": seconds,
    }
    if scope["method"] == "POST":
        page = await _with_form(scope, receive)
    else:
        page, headers["Refresh"] = _plain(), seconds
    lines = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": 503, "headers": lines})
    await send({"type": "http.response.body", "body": page.encode()})


@cache
def _plain() -> str:
    """The page without a form."""
    return render_to_string("busy.html")


async def _with_form(scope: Scope, receive: Any) -> str:
    """The page with all that was sent, its own tokens too, so that it still acts only once."""
    parts = [await receive()]
    while parts[-1].get("more_body"):
        parts.append(await receive())
    request = ASGIRequest(scope, BytesIO(b"".join(part.get("body", b"") for part in parts)))
    fields = []
    with suppress(BadRequest, SuspiciousOperation, MultiPartParserError):
        fields = list(request.POST.lists())
    return render_to_string("busy.html", {"is_form": True, "fields": fields})
