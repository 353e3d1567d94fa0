"""The lobby and the way from it to a table, a player's profile, and the leaderboard."""

from django.urls import path

from tables.home import leaderboard, profile, views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("play/", views.play, name="play"),
    path("tables/<slug:code>/leave/", views.leave, name="leave_table"),
    path("players/<name>/", profile.profile_page, name="player"),
    path("players/<name>/tournaments/", profile.entries_page, name="player_entries"),
    path("leaderboard/", leaderboard.leaderboard_page, name="leaderboard"),
]
