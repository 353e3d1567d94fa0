"""The addresses of work."""

from django.urls import URLPattern, path

from tables.clubs.work import views

_ONE = "work/<int:assignment_id>/"

IN_CLUB: list[URLPattern] = [
    path("work/new/", views.new_page, name="club_new_assignment"),
    path(_ONE, views.assignment_page, name="club_assignment"),
    path(f"{_ONE}start/", views.start, name="club_start_work"),
    path(f"{_ONE}edit/", views.edit_page, name="club_edit_work"),
    path(f"{_ONE}delete/", views.delete_page, name="club_delete_work"),
    path(f"{_ONE}more-time/<int:member_id>/", views.more_time_page, name="club_more_time"),
]
ELSEWHERE: list[URLPattern] = [
    path("clubs/work/<slug:code>/", views.homework_page, name="club_homework"),
]
