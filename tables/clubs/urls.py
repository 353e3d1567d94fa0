"""The addresses of clubs."""

from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import StringConverter

from tables.clubs import views
from tables.clubs.events import urls as events
from tables.clubs.members import views as members
from tables.clubs.models.clubs import CODE_LENGTH
from tables.clubs.progress import views as progress
from tables.clubs.pupils import urls as pupils
from tables.clubs.work import urls as work


class ClubCodeConverter(StringConverter):
    """A club's code."""

    regex = f"[A-Za-z0-9]{{{CODE_LENGTH}}}"


register_converter(ClubCodeConverter, "club_code")

_member = [
    path("", progress.member_page, name="club_member"),
    path("rename/", members.rename_page, name="club_rename"),
    path("hand-back/", members.hand_back_page, name="club_hand_back"),
    *(path(f"{n}/", members.step_page, {"name": n}, name=f"club_{n}") for n in members.STEPS),
]
_club: list[URLPattern | URLResolver] = [
    path("", views.club_page, name="club"),
    path("settings/", views.settings_page, name="club_settings"),
    path("link/", views.link_page, name="club_link"),
    path("archive/", views.archive_page, {"is_archived": True}, name="club_archive"),
    path("reopen/", views.archive_page, {"is_archived": False}, name="club_reopen"),
    path("delete/", views.delete_page, name="club_delete"),
    path("leave/", members.leave_page, name="club_leave"),
    path("members/", members.members_page, name="club_members"),
    path("members/let-in/", members.let_in, name="club_let_in"),
    path("members/<int:member_id>/", include(_member)),
    path("progress/", progress.grid_page, name="club_progress"),
    path("progress.csv", progress.grid_csv, name="club_csv"),
    *pupils.IN_CLUB,
    *work.IN_CLUB,
    *events.IN_CLUB,
]
urlpatterns = [
    path("clubs/", views.index, name="clubs"),
    path("clubs/new/", views.new_club, name="new_club"),
    path("clubs/claim/<int:member_id>/<token>/", members.claim_page, name="club_claim"),
    *pupils.ELSEWHERE,
    *work.ELSEWHERE,
    path("clubs/<club_code:code>/", include(_club)),
]
