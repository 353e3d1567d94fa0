"""The lobby, tables, rounds, shoes and rules."""

from django.urls import path

from tables.views import lobby, rules

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("rules/", rules.rules_page, name="rules"),
]
