"""Signing up."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tables.forms.accounts import SignupForm
from tables.services.bank import open_bankrolls


def signup(request: HttpRequest) -> HttpResponse:
    """Make an account and log in to it."""
    form = SignupForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/signup.html", {"form": form})
    player = form.save()
    open_bankrolls(player)
    login(request, player, "django.contrib.auth.backends.ModelBackend")
    return redirect("lobby")
