"""Links that are meant for other people and devices."""

from django.http import HttpRequest


def link_for_others(request: HttpRequest, path: str) -> str:
    """The full address of a page, for an invitation, a QR code or a printed slip."""
    return request.build_absolute_uri(path)
