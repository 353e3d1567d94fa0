"""The hand history, exports and replays."""

from django.urls import path

from tables.history.views import hands, replay

urlpatterns = [
    path("players/<name>/history/", hands.history, name="history"),
    path("players/<name>/history.csv", hands.export, {"extension": "csv"}, name="history_csv"),
    path(
        "players/<name>/history.jsonl", hands.export, {"extension": "jsonl"}, name="history_jsonl"
    ),
    path("rounds/<int:pk>/", replay.round_page, name="round"),
    path("rounds/<int:pk>/share/", replay.share, name="share_round"),
]
