"""Strategy charts, the calculator, My game and drills."""

from django.urls import path

from tables.views import drill, my_game, strategy

urlpatterns = [
    path("strategy/", strategy.strategy, name="strategy"),
    path("strategy/edge/", strategy.edge, name="edge"),
    path("strategy/changes/", strategy.changes, name="rule_changes"),
    path("strategy/shorthand/", strategy.shorthand, name="rule_shorthand"),
    path("my-game/", my_game.my_game_page, name="my_game"),
    path("drill/", drill.drill, name="drill"),
]
