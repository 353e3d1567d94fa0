"""The addresses for pupils' accounts, their slips, and invitations."""

from django.urls import URLPattern, path

from tables.clubs.pupils.views import accounts, adding, inviting, slips

IN_CLUB: list[URLPattern] = [
    path("invite/", inviting.invite_page, name="club_invite"),
    path("pupils/", accounts.accounts_page, name="club_pupils"),
    path("pupils/add/", adding.add_page, name="club_add_pupils"),
    path("pupils/slips/", accounts.reprint_page, name="club_reprint"),
    path("pupils/slips/<slug:name>/", slips.sheet_page, name="club_slips"),
    path("pupils/release/", accounts.release_page, name="club_release"),
    path("pupils/move/", accounts.move_page, name="club_move_pupils"),
    path("pupils/delete/", accounts.delete_page, name="club_delete_pupils"),
]
ELSEWHERE: list[URLPattern] = [
    path("slip/", slips.scan_page, name="scan_slip"),
    path("slip/login/", slips.login_page, name="slip_login"),
]
