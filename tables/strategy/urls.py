"""The rules, strategy charts, the calculator and the choice of rules."""

from django.urls import path

from tables.strategy import my_game, views

urlpatterns = [
    path("rules/", views.rules_page, name="rules"),
    path("strategy/", views.strategy, name="strategy"),
    path("strategy/edge/", views.edge, name="edge"),
    path("strategy/changes/", views.changes, name="rule_changes"),
    path("strategy/shorthand/", views.shorthand, name="rule_shorthand"),
    path("my-game/", my_game.my_game_page, name="my_game"),
]
