"""Dismissing the notices of what staff changed."""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from tables.models import Player
from tables.services import notices

_ID = re.compile(r"[0-9]{1,18}")


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    """Mark the notices that a page showed as seen, and go back to that page."""
    if isinstance(request.user, Player):
        ids = filter(_ID.fullmatch, request.POST.getlist("notice"))
        notices.dismiss(request.user, list(map(int, ids)))
    page = request.POST.get("next", "")
    return HttpResponseRedirect(page if url_has_allowed_host_and_scheme(page, None) else "/")
