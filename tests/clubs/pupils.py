"""Pupils' accounts made through the real services or pages, and ways to log in as them."""

from typing import NamedTuple

from django.test import Client

from tables.clubs.pupils.making import make_accounts
from tests.clubs.people import leader_of
from tests.helpers.forms import FormReader, form_on


class Pupil(NamedTuple):
    member: object
    password: str
    key: str

    @property
    def player(self):
        return type(self.member.player).objects.get(pk=self.member.player_id)


def new_pupils(club, *names):
    sheet = make_accounts(leader_of(club), names, address="127.0.0.1")
    members = club.members.filter(player__login_slip__sheet=sheet.name).order_by("pk")
    return [
        Pupil(m, sheet.password(m.player.username), sheet.key(m.player.username)) for m in members
    ]


def pupils_on(sheet):
    return [Pupil(s.member, s.password, s.link.partition("#")[2]) for s in sheet.context["slips"]]


def client_of(player):
    client = Client()
    if player:
        client.force_login(player, "django.contrib.auth.backends.ModelBackend")
    return client


def form_in(client, page, button):
    """The form that a button would send, on a page that answered a POST."""
    reader = FormReader(client, page.request["PATH_INFO"])
    reader.feed(page.text)
    form = next(form for form in reader.forms if button in form.buttons)
    if name := form.buttons[button].get("name"):
        form.values[name] = ""
    return form


def is_logged_in(client):
    return client.get("/accounts/settings/").status_code == 200


def types(pupil, password=None, client=None):
    """Whether a typed password logs a pupil in."""
    sent = {"username": pupil.member.player.username, "password": password or pupil.password}
    return (client or Client()).post("/accounts/login/", sent).status_code == 302


def scans(pupil, client=None):
    """Whether a slip's QR code logs a pupil in."""
    client = client or Client()
    if client.post("/slip/", {"key": pupil.key}, follow=True).status_code != 200:
        return False
    form_on(client, "/slip/login/", "Log in").send()
    return client.session["_auth_user_id"] == str(pupil.member.player_id)
