"""A player's bots, and the routes for the bots themselves."""

from django.urls import include, path

urlpatterns = [
    path("api/", include("tables.bots.api")),
]
