"""Strategy charts, the calculator and drills."""

from django.urls import path

from tables.views import strategy

urlpatterns = [
    path("strategy/edge/", strategy.edge, name="edge"),
]
