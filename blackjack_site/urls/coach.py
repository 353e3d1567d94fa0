"""Strategy charts, the calculator and drills."""

from django.urls import path

from tables.views import drill, strategy

urlpatterns = [
    path("strategy/", strategy.strategy, name="strategy"),
    path("strategy/edge/", strategy.edge, name="edge"),
    path("drill/", drill.drill, name="drill"),
]
