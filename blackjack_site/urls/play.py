"""The lobby, tables, rounds, shoes and rules."""

from django.urls import path

from tables.views import invitations, lobby, rounds, rules, shoes, table

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("play/", lobby.play, name="play"),
    path("tables/new/", lobby.new_table, name="new_table"),
    path("tables/<slug:code>/", table.table_page, name="table"),
    path("tables/<slug:code>/join/", invitations.join, name="join_table"),
    path("tables/<slug:code>/shoes/", shoes.table_shoes, name="table_shoes"),
    path("connection/", table.connection, name="connection"),
    path("rounds/<int:pk>/", rounds.round_page, name="round"),
    path("rounds/<int:pk>/share/", rounds.share, name="share_round"),
    path("shoes/<int:pk>/", shoes.shoe_page, name="shoe"),
    path("shoes/<int:pk>/receipt.json", shoes.receipt, name="receipt"),
    path("rules/", rules.rules_page, name="rules"),
    path("fairness/", rules.fairness_page, name="fairness"),
]
