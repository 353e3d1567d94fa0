"""Statistics, history, exports, replays and the leaderboard."""

from django.urls import path

from tables.history.views import hands, leaderboard, players, replay

urlpatterns = [
    path("players/<name>/", players.player_page, name="player"),
    path("players/<name>/history/", hands.history, name="history"),
    path("players/<name>/history.csv", hands.export, {"extension": "csv"}, name="history_csv"),
    path(
        "players/<name>/history.jsonl", hands.export, {"extension": "jsonl"}, name="history_jsonl"
    ),
    path("rounds/<int:pk>/", replay.round_page, name="round"),
    path("rounds/<int:pk>/share/", replay.share, name="share_round"),
    path("leaderboard/", leaderboard.leaderboard_page, name="leaderboard"),
]
