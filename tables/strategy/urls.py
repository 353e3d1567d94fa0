"""The rules, strategy charts, the calculator and the choice of rules and of a count."""

from django.urls import path

from tables.strategy import my_game, system_page, views

urlpatterns = [
    path("rules/", views.rules_page, name="rules"),
    path("strategy/", views.strategy, name="strategy"),
    path("strategy/edge/", views.edge, name="edge"),
    path("strategy/changes/", views.changes, name="rule_changes"),
    path("strategy/shorthand/", views.shorthand, name="rule_shorthand"),
    path("my-game/", my_game.my_game_page, name="my_game"),
    path("my-system/", system_page.my_system_page, name="my_system"),
]
