"""Statistics, history, exports and the leaderboard."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
