import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from tables.accounts.models import Player, SiteSettings
from tables.realtime import limits
from tables.realtime.hub import hub
from tables.realtime.logins import VISITOR
from tables.tournaments.frames.results import results_of
from tables.tournaments.frames.room import read_screen
from tables.tournaments.models import Entry
from tables.tournaments.sockets import ScreenSocket
from tests.helpers.sockets import handshake
from tests.server import wait_until
from tests.tournaments.playing import SLOW, Event, live
from tests.tournaments.sockets import TournamentSocket


def test_a_visitor_watches_a_closed_site_and_no_guest_is_made(server, olga, ann):
    SiteSettings.objects.update_or_create(
        pk=1, defaults={"signups_open": False, "guests_allowed": False}
    )
    event, browser = Event(live(**SLOW), olga, ann), Client()
    page = browser.get(f"{event.url}screen/")
    assert (page.status_code, "sessionid" in browser.cookies) == (200, False)
    assert "data-command" not in page.text
    watcher = TournamentSocket(server, event.code, screen=True).reach("open")
    for command in ("start", "play_again", "bet"):
        assert watcher.say(command).expect("refusal")["code"] == "not_allowed"
    TournamentSocket(server, event.code, olga, screen=True).say("start")
    frame = watcher.reach("betting").say("sync").expect("screen")
    assert (frame["commands"], "roster" in frame, Player.objects.count()) == ([], False, 2)
    with pytest.raises(InvalidStatus):
        TournamentSocket(server, event.code)
    with pytest.raises(InvalidStatus):
        connect(**handshake(server.url, f"/ws{event.url}screen/", None, "http://other.example"))


def test_one_address_has_a_limit_on_visitors_that_spares_players(server, olga, ann):
    code = Event(live(), olga).code

    def first_message(player=None):
        socket = TournamentSocket(server, code, player, screen=True)
        opened.append(socket)
        return socket.read()

    opened = []
    assert {first_message()["type"] for _ in range(limits.VISITORS_AN_ADDRESS)} == {"screen"}
    assert first_message()["code"] == "too_many_open"
    with pytest.raises(ConnectionClosedError, match="4429"):
        opened[-1].read()
    assert first_message(ann)["type"] == "screen"
    opened[0].close()
    wait_until(lambda: first_message()["type"] == "screen")


def test_a_process_has_a_limit_on_visitors_from_all_addresses(monkeypatch):
    socket = ScreenSocket()
    socket.login, socket.network = VISITOR, "new"
    crowd = {str(number): {number} for number in range(limits.VISITORS_A_PROCESS)}
    monkeypatch.setattr(hub, "visitors", crowd)
    assert "500 screens on this site" in socket._limit_reached(0)
    del crowd["0"]
    assert socket._limit_reached(0) == ""


def test_a_phone_is_sent_the_leaders_once_while_betting_with_their_bets_left_in(event, ann, bob):
    event.bet(100, 10).moves("hit", "stand").next_hand().bet(437)
    assert "1,100" in event.frame(bob)["leaders"]
    assert "437" not in event.frame(bob)["leaders"]
    assert "leaders" not in event.frame(ann)


def tie_break(event):
    [on_screen, in_results] = (
        " ".join(text.split())
        for text in (
            read_screen(event.code, set()).frame["podium"],
            results_of(event.tournament).podium,
        )
    )
    assert on_screen == in_results
    return on_screen


def test_the_podium_says_that_the_cost_of_mistakes_broke_a_tie(event):
    event.bet(10, 20).moves("stand", "surrender").organise("end")
    assert "The coach is grading the hands that will decide it" in tie_break(event)
    told = tie_break(event.grade())
    assert "Level on 990 chips, so the lower cost of mistakes, in bets, decides" in told
    assert "<b><bdi>bob</bdi></b> 0; <b><bdi>ann</bdi></b> 0.041." in told


def test_the_podium_tells_close_costs_apart(event, bob):
    event.bet(10, 10).moves("stand", "stand").grade()
    Entry.objects.filter(player=bob).update(cost=event.entry(bob).cost + 20)
    told = tie_break(event.organise("end"))
    assert all(f"{cost:.5f}" in told for cost in event.each("cost_in_bets"))


def test_the_podium_explains_a_shared_place_and_is_silent_without_a_tie(event, olga, ann, bob):
    event.bet(10, 10).moves("hit", "hit").grade().organise("end")
    assert "and on the cost of mistakes, so 2 players share 1st." in tie_break(event)
    clear = Event(live(), olga, ann, bob).start().bet(10, 20).moves("hit", "hit").grade()
    assert "Level on" not in tie_break(clear.organise("end"))
