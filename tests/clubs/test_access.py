"""Every address of a club, found from the URL patterns, so that a new one is checked too."""

import re
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from django.apps import apps
from django.test import Client
from django.urls import URLResolver
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tables.accounts.models import Player
from tables.clubs import roll, urls
from tables.tournaments.urls import urlpatterns as tournament_patterns
from tests.clubs.marking import stored_assignment
from tests.clubs.people import leader_of, member_of, new_club, outsiders
from tests.helpers.sockets import handshake, log_in, session_of
from tests.tournaments.playing import Event, live

NAMES = ("Archer", "Baker", "Olsen", "Secret work", "Secret night")
OPEN_TO_MEMBERS = {"club", "club_members", "club_leave", "club_season", "club_assignment"}


def routes(patterns, before=""):
    for pattern in patterns:
        route = before + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield pattern.name, route


def addresses(patterns, marker, **values):
    """Each route that holds a marker, filled in. An id that is not given is 1."""
    return {
        name: "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda m: str(values.get(m[1], 1)), route)
        for name, route in routes(patterns)
        if marker in route
    }


def everything_stored():
    models = [*apps.get_app_config("clubs").get_models(), Player]
    models += apps.get_app_config("tournaments").get_models()
    return [list(model.objects.order_by("pk").values()) for model in models]


def tries(client, address):
    return [client.get(address), client.post(address, {"name": "Changed", "names": "Zed"})]


@pytest.fixture
def work(room, bob, charts):
    assignment = stored_assignment(room, "Secret work", days=1, is_homework=True)
    Event(assignment.tournament).join(bob).finish(bob)
    return assignment


@pytest.fixture
def pages(room, work, bob):
    ids = {"member_id": member_of(room, bob).pk, "assignment_id": work.pk}
    found = addresses(urls.urlpatterns, "<club_code:code>", code=room.code, **ids)
    assert len(found) > 30
    return found


@pytest.fixture
def night(room, olga, ann, bob):
    return Event(live(name="Secret night", club=room), olga, ann, bob)


def test_no_page_of_a_club_tells_an_outsider_anything_or_lets_them_change_it(room, pages):
    clients = {who: log_in(p) if p else Client() for who, p in outsiders(room).items()}
    before = everything_stored()
    for who, client in clients.items():
        assert not any(name in client.get(pages["club"]).text for name in NAMES), who
        for name, address in pages.items():
            for response in tries(client, address) if name != "club" else ():
                goes_to = response.get("Location", "").partition("?")[0]
                is_sent_away = goes_to in ("/accounts/login/", "/clubs/")
                assert response.status_code in (403, 405) or is_sent_away, (who, address)
                assert not any(name in response.text for name in NAMES), (who, address)
    assert everything_stored() == before


def test_a_member_opens_no_page_of_the_leaders(room, pages, ann):
    client = log_in(ann)
    before = everything_stored()
    for name, address in pages.items():
        if name in OPEN_TO_MEMBERS:
            page = client.get(address)
            assert page.status_code == 200, address
            assert "Baker" not in page.text or name == "club_members", address
        elif name not in ("club_start_work", "club_past_season"):
            assert {each.status_code for each in tries(client, address)} <= {403, 405}, address
    assert everything_stored() == before


def test_a_leader_reaches_nothing_of_another_club_through_their_own(work, room, bob, cat):
    ids = {"member_id": member_of(room, bob).pk, "assignment_id": work.pk}
    own, client = new_club(cat), log_in(cat)
    before = everything_stored()
    for address in addresses(urls.urlpatterns, "_id>", code=own.code, **ids).values():
        assert {each.status_code for each in tries(client, address)} <= {403, 404, 405}, address
    assert everything_stored() == before


def test_no_page_of_a_clubs_tournaments_opens_to_an_outsider(room, work, night, bob):
    clients = {who: log_in(p) if p else Client() for who, p in outsiders(room).items()}
    before = everything_stored()
    for event in (night, Event(work.tournament)):
        ids = {"code": event.code, "entry_id": event.entry(bob).pk}
        for address in addresses(tournament_patterns, "<tournament_code:code>", **ids).values():
            for who, client in clients.items():
                for response in tries(client, address):
                    is_sent_to_login = response.get("Location", "").startswith("/accounts/login/")
                    assert response.status_code in (403, 404, 405) or is_sent_to_login, (
                        who,
                        address,
                    )
                    assert not any(name in response.text for name in NAMES), (who, address)
    assert everything_stored() == before


def test_a_member_sees_only_their_own_homework_even_once_it_has_ended(room, work, ann, bob, olga):
    event, client = Event(work.tournament).join(ann).finish(ann), log_in(ann)
    event.organiser = olga
    for _ in range(2):
        page = client.get(event.url, follow=True).text
        assert ("played right" in page, "Baker" in page, "Place" in page) == (True, False, False)
        assert client.get(f"{event.url}players/{event.entry(bob).pk}/").status_code == 403
        event.organise("end")


def open_socket(server, path, player):
    return connect(**handshake(server.url, path, player and session_of(player)))


def test_a_clubs_tournament_sockets_refuse_outsiders_and_close_on_removal(server, room, night, ann):
    paths = [f"/ws/tournaments/{night.code}/{end}" for end in ("", "screen/")]
    for player in outsiders(room).values():
        for path in paths:
            with pytest.raises(InvalidStatus), open_socket(server, path, player):
                pass
    with open_socket(server, paths[0], ann) as felt, open_socket(server, paths[1], ann) as screen:
        assert "Ann Archer" in felt.recv(10)
        assert "Bob Baker" in screen.recv(10)
        remove = f"{server.url}{member_of(room, ann).get_absolute_url()}remove/"
        post(remove, leader_of(room).player)
        for socket in (felt, screen):
            with pytest.raises(ConnectionClosed, match="4404"):
                list(iter(lambda socket=socket: socket.recv(5), None))


def test_only_leaders_are_told_of_progress_and_only_members_of_news(
    room, olga, ann, bob, work, monkeypatch
):
    outsiders(room)
    told = []
    monkeypatch.setattr(roll, "announce", lambda room, *_, **__: told.append(room))
    Event(work.tournament).join(ann).finish(ann)
    assert set(told) == {roll.room_of(olga.pk)}
    Event(live(club=room), olga)
    assert set(told) == {roll.room_of(player.pk) for player in (olga, ann, bob)}


def test_the_clubs_socket_needs_a_login_and_says_only_that_something_changed(server, room, olga):
    with pytest.raises(InvalidStatus), open_socket(server, "/ws/clubs/", None):
        pass
    with open_socket(server, "/ws/clubs/", olga) as socket:
        assert socket.recv(10) == '{"type":"clubs"}'
        post(f"{server.url}{room.get_absolute_url()}archive/", olga)
        assert socket.recv(5) == '{"type":"clubs"}'


def post(url, player):
    """Send an empty form to a real server, whose own sockets then hear of it at once."""
    token = "t" * 32
    headers = {"Cookie": f"sessionid={session_of(player)}; csrftoken={token}", "X-CSRFToken": token}
    with build_opener(ProxyHandler({})).open(Request(url, b"", headers), timeout=20) as response:
        assert response.status == 200
