"""The lobby and the rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def lobby(request: HttpRequest) -> HttpResponse:
    """The front page."""
    return render(request, "base.html")
