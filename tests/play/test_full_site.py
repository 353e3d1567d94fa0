"""Every way to a seat, on a site with one place."""

import json
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from websockets.sync.client import connect

from tables.engine.rules import CASINO
from tables.play.admission import places
from tables.play.admission.places import PLACES
from tables.play.models.rounds import RoundRecord
from tables.play.models.tables import Seat, Table
from tests.helpers.forms import form_on
from tests.helpers.playing import Game
from tests.helpers.sockets import Socket, handshake, log_in
from tests.hosting.sites import post

HANDS = "10S 10H 10D 9C"


@pytest.fixture
def full(settings, ann):
    settings.PLACES = 1
    PLACES.hold(ann.pk)


def wait_and_sit(client, refused):
    """Wait on the page that a refusal leads to until there is room. Return the seat taken."""
    seats = list(Seat.objects.values_list("pk", flat=True))
    assert refused.url == "/waiting/"
    assert "You are number 1 in line." in client.get("/waiting/").text
    assert form_on(client, "/waiting/", "Take my seat").send().url == "/waiting/"
    assert Seat.objects.count() == len(seats)
    form = form_on(client, "/waiting/", "Take my seat")
    assert len(PLACES.advance(2, PLACES.line)) == 1
    answers = {form.send().url, form.send().url}
    seat = Seat.objects.exclude(pk__in=seats).get()
    assert answers == {seat.table.get_absolute_url()}
    assert client.get("/waiting/").url == "/"
    return seat


@pytest.mark.parametrize(
    ("button", "fields", "chosen"),
    [
        ("Play now", {}, ("strip", "own")),
        ("Play Casino", {}, ("casino", "own")),
        ("Play Classic", {"demo": ""}, ("classic", "demo")),
    ],
)
def test_a_visitor_waits_and_then_gets_the_game_that_they_chose(full, button, fields, chosen):
    client = Client(enforce_csrf_checks=True)
    table = wait_and_sit(client, form_on(client, "/", button).send(**fields)).table
    assert (table.rules_key, table.kind) == chosen


def test_a_choice_made_before_logging_in_waits_too(full, bob):
    client = log_in(bob)
    assert wait_and_sit(client, client.get("/play/?rules=casino")).table.rules == CASINO


def test_a_new_table_is_opened_as_its_form_was_filled_in(full, bob):
    client = log_in(bob)
    form = form_on(client, "/tables/new/", "Open the table")
    table = wait_and_sit(client, form.send(kind="link", allows_hints="")).table
    assert (table.kind, table.allows_hints, table.host) == ("link", False, bob)


def test_an_invitation_leads_to_its_table_after_the_wait(full, ann):
    client, code = Client(), Game(ann).code
    form = form_on(client, f"/accounts/login/?next=/tables/{code}/", "Sit down")
    assert wait_and_sit(client, form.send()).table.code == code


def test_past_the_lines_limit_the_choice_is_still_kept(full, bob, monkeypatch):
    monkeypatch.setattr(places, "LONGEST_LINE", 0)
    client = log_in(bob)
    assert client.get("/play/?rules=casino").url == "/waiting/"
    assert form_on(client, "/waiting/", "Take my seat").values["rules"] == ["casino"]
    assert (PLACES.line, Table.objects.count()) == ({}, 0)


def test_a_round_in_play_and_pages_that_are_not_play_are_never_refused(full, bob):
    game, client = Game(bob).stack(HANDS).bet(), log_in(bob)
    for path in ("/", "/tournaments/", "/learn/", f"/tables/{game.code}/"):
        assert client.get(path).status_code == 200
    assert client.get("/play/?rules=strip").url == f"/tables/{game.code}/"


def site_full(socket, kind, **fields):
    return socket.send(kind, **fields).expect("refusal")["code"] == "site_full"


def test_a_socket_is_refused_a_bet_or_a_seat_and_told_when_to_try_again(
    start_server, ann, bob, cat
):
    first, second = Game(ann), Game(bob)
    server = start_server(BLACKJACK_PLACES="1")
    watcher, seated = Socket(server, second.code, cat).sync(), Socket(server, second.code, bob)
    playing = Socket(server, first.code, ann).play("bet")
    assert site_full(seated, "bet")
    assert site_full(watcher, "sit")
    assert site_full(seated, "typed", text="d")
    assert site_full(watcher, "typed", text="sit")
    assert [socket.expect("waiting")["position"] for socket in (seated, watcher)] == [1, 2]
    seated.send("typed", text="help").expect("help")
    assert site_full(seated, "bet")
    playing.send("leave")
    seated.expect("admitted")
    seated.play("bet")
    assert watcher.expect("waiting", where=lambda message: message["position"] == 1)


def test_after_a_restart_only_someone_who_had_stopped_playing_must_wait(
    start_server, ann, bob, cat
):
    games = {player: Game(player) for player in (ann, bob, cat)}
    games[cat].round(HANDS, "stand")
    RoundRecord.objects.update(ended_at=F("ended_at") - timedelta(seconds=places.IDLE_SECONDS))
    games[ann].stack(HANDS).bet()
    games[bob].round(HANDS, "stand")
    server = start_server(BLACKJACK_PLACES="1")
    sockets = {player: Socket(server, game.code, player) for player, game in games.items()}
    sockets[ann].play("stand").play("bet")
    sockets[bob].play("bet")
    assert site_full(sockets[cat], "bet")


def test_a_place_that_one_process_gave_holds_on_another(cluster):
    ann, bob, cat = cluster.seat(("strip", 1), ("strip", 1), ("strip", 1))
    one, two = (cluster.server(BLACKJACK_PLACES="1").start() for _ in range(2))
    Socket(one, ann.code, session=ann.session).play("bet")
    with connect(**handshake(two.url, "/ws/waiting/", bob.session)) as waiting:
        assert json.loads(waiting.recv(20)) == {"type": "admitted"}
    Socket(one, bob.code, session=bob.session).play("bet")
    assert post(one, "/play/", {"rules": "casino"}, cat.session).headers["Location"] == "/waiting/"
