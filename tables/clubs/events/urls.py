"""The addresses of a club's seasons and tables."""

from django.urls import path

from tables.clubs.events import views

_EVENT = "season/events/<slug:event>"

IN_CLUB = [
    path("season/", views.season_page, name="club_season"),
    path("season/<int:number>/", views.season_page, name="club_past_season"),
    path("season/<int:number>/close/", views.close_season, name="club_close_season"),
    path(f"{_EVENT}/leave-out/", views.count_event, {"counts": False}, name="club_leave_out"),
    path(f"{_EVENT}/count/", views.count_event, {"counts": True}, name="club_count_event"),
    path("tables/new/", views.new_table, name="club_new_table"),
    path("tables/<slug:table_code>/close/", views.close_table, name="club_close_table"),
]
