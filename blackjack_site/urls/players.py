"""Statistics, history, exports, the leaderboard, and a player's notices."""

from django.urls import path

from tables.views import history, leaderboard, notices, players

urlpatterns = [
    path("players/<name>/", players.player_page, name="player"),
    path("players/<name>/history/", history.history, name="history"),
    path("players/<name>/history.csv", history.export, {"extension": "csv"}, name="history_csv"),
    path(
        "players/<name>/history.jsonl", history.export, {"extension": "jsonl"}, name="history_jsonl"
    ),
    path("leaderboard/", leaderboard.leaderboard_page, name="leaderboard"),
    path("notices/dismiss/", notices.dismiss, name="dismiss_notices"),
]
