from contextlib import suppress
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from tables.accounts import services as accounts
from tables.clubs import services as club_services
from tables.clubs.members import services as members
from tables.clubs.models.clubs import Club, ClubKind
from tables.engine.errors import RefusalError
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.frames.room import read_screen
from tables.tournaments.limits import WRONG_TV_KEYS_AN_HOUR
from tables.tournaments.models import Tournament, TournamentStage
from tables.tournaments.queries.hands import csv_lines
from tables.tournaments.queries.profile import entry_page
from tables.tournaments.services import clubs, grading, play_again
from tables.tournaments.services.dealer import TOURNAMENT_CLOCKS
from tests.clubs.people import leader_of, member_of, new_club, outsiders
from tests.helpers import guests
from tests.helpers.forms import form_on
from tests.helpers.playing import new_player, with_chart
from tests.helpers.sockets import log_in
from tests.tournaments.playing import SLOW, Event, live
from tests.tournaments.sockets import TournamentSocket

CREATE = "Create the tournament"
PAGES = ["", "screen/", "organise/", "results/", "results.csv", "verify/", "qr.svg", "end/"]
PAGES += ["again/", "next/", "tv-link/", "try/"]


@pytest.fixture
def night(room, olga, ann, bob):
    return Event(live(club=room, **SLOW), olga, ann, bob)


def browser_of(player):
    return log_in(player) if player else Client()


def promote(club, player):
    members.promote(leader_of(club), member_of(club, player).pk)


def tv_of(event):
    return f"/tv/{event.tournament.tv_key}/"


def test_a_leader_makes_one_and_a_member_joins_in_one_tap(room, olga, ann):
    address, desk = f"/tournaments/new/?club={room.code}", log_in(olga)
    page = desk.get(address).text
    assert "Require accounts" not in page
    assert f'href="/clubs/{room.code}/work/new/"' in page
    assert desk.get(f"{address}&kind=homework").url == f"/clubs/{room.code}/work/new/"
    link = form_on(desk, address, CREATE).send(needs_account="on").url
    event = Event(Tournament.objects.get(club=room, needs_account=False))
    door = log_in(ann).get(link).text
    assert "You play as <b><bdi>Ann Archer</bdi>" in door
    assert "olga" not in door
    assert log_in(ann).post(link, {"name": "<Someone else>"}).url == link
    assert event.entry(ann).typed_name == "Ann Archer"


def test_only_a_leader_of_an_open_club_makes_one(room, olga, ann):
    address = f"/tournaments/new/?club={room.code}"
    stale = form_on(log_in(olga), address, CREATE)
    for player in (ann, *outsiders(room).values()):
        for send in (browser_of(player).get, browser_of(player).post):
            assert send(address).status_code == (403 if player else 302)
    for code in ("", "nosuch", "%00"):
        assert log_in(olga).get(f"/tournaments/new/?club={code}").status_code == 403
    club_services.set_archived(leader_of(room), is_archived=True)
    assert stale.send().status_code == 403
    with pytest.raises(RefusalError, match="archived"):
        Event(live(club=room), olga)
    assert not Tournament.objects.exists()


def test_every_page_is_refused_to_outsiders(night, room, ann):
    entry = f"players/{night.entry(ann).pk}/"
    paths = [night.url + page for page in [*PAGES, entry, f"{entry}remove/"]]
    paths += [f"/tournaments/new/?{name}={night.code}" for name in ("like", "after")]
    for who, player in outsiders(room).items():
        browser = browser_of(player)
        for path in paths:
            for answer in (browser.get(path), browser.post(path)):
                assert answer.status_code == 403 or "login" in answer.url, (who, path)
                assert "Archer" not in answer.text
                assert "Quiz night" not in answer.text


def test_sockets_are_for_members_and_the_tv_only_watches(server, night, room, olga, ann):
    for player in outsiders(room).values():
        for screen in (True, False):
            with pytest.raises(InvalidStatus):
                TournamentSocket(server, night.code, player, screen=screen)
    key = night.tournament.tv_key
    assert key not in TournamentSocket(server, night.code, ann, screen=True).drain()
    for viewer in (None, olga):
        tv = TournamentSocket(server, key, viewer, tv=True).reach("open")
        assert [each["name"] for each in tv.table["arrivals"]] == ["Bob Baker", "Ann Archer"]
        assert tv.say("start").expect("refusal")["code"] == "not_allowed"
        assert (tv.table["commands"], "roster" in tv.table) == ([], False)
    form_on(log_in(olga), night.url, "Replace the TV link").send()
    for socket in (tv, TournamentSocket(server, key, tv=True)):
        with pytest.raises(ConnectionClosedError, match="4404"):
            socket.expect("nothing")


def test_only_leaders_are_given_the_tv_link_and_it_opens_nothing_else(night, olga, ann):
    link, tv = tv_of(night), Client()
    assert link in log_in(olga).get(night.url).text
    assert not any(link in log_in(ann).get(night.url + page).text for page in ("", "screen/"))
    assert log_in(ann).post(f"{night.url}tv-link/").status_code == 403
    assert "Ann Archer" in tv.get(f"/tv/{night.tournament.tv_key.upper()}", follow=True).text
    assert tv.get(f"{link}qr.svg").status_code == 200
    assert tv.get(f"{night.url}results/").status_code == 403
    assert "data-command" not in log_in(olga).get(link).text


def test_the_tv_link_follows_play_again_and_expires(night, room, olga, ann):
    promote(room, ann)
    link = tv_of(night.organise("end"))
    new, same = (play_again.open_next(code=night.code, player_id=p.pk) for p in (ann, olga))
    assert (new, new.club) == (same, room)
    assert new.spoken_code in Client().get(link).text
    clubs.end_live(room.pk)
    Tournament.objects.update(ended_at=timezone.now() - timedelta(hours=25))
    assert Client().get(link).status_code == 403
    assert tv_of(Event(play_again.open_next(code=new.code, player_id=olga.pk))) != link


def test_play_again_is_not_offered_while_the_club_is_archived(night, room, olga):
    night.organise("end")
    for archived_at, commands in ((None, ["play_again"]), (timezone.now(), [])):
        Club.objects.update(archived_at=archived_at)
        assert read_screen(night.code, {olga.pk}).commands == commands
        assert ("Play again" in log_in(olga).get(night.url).text) == bool(commands)


def test_guessing_tv_links_is_limited(night):
    for _ in range(WRONG_TV_KEYS_AN_HOUR):
        assert "mistyped" in Client().get("/tv/aaaaaaaa/").text
    assert "wrong TV links" in Client().get(tv_of(night)).text
    assert Client().get(tv_of(night), REMOTE_ADDR="127.0.0.2").status_code == 200


def test_a_leaders_copy_stays_the_clubs(night, room, olga):
    form_on(log_in(olga), f"/tournaments/new/?like={night.code}", CREATE).send(
        bet_seconds="30", decision_seconds="30"
    )
    assert room.tournaments.count() == 2


def test_a_guest_member_plays_with_no_mark_and_no_login_name_is_shown(olga, client):
    secret, guest = new_player("secret_login"), guests.arrive(client)
    club = new_club(olga, kind=ClubKind.CLUB)
    members.join(club.pk, secret, "Sid")
    members.join(club.pk, guest, "Gus")
    event = Event(live(club=club), olga, secret)
    assert "You play as <b><bdi>Gus</bdi>" in client.get(event.url).text
    client.post(event.url)
    entry = f"players/{event.entry(guest).pk}/"
    assert log_in(olga).get(f"{event.url}{entry}hand-back/").status_code == 302
    shown = [log_in(olga).get(event.start().time_out_the_hand().url).text]
    event.grade().organise("end")
    shown += [log_in(olga).get(event.url + page).text for page in ("", entry, "screen/")]
    shown += ["".join(csv_lines(event.tournament))]
    for text in shown:
        assert "Gus" in text
        assert not any(
            w in text for w in ("secret_login", guest.username, "guest-mark", "Hand back")
        )
    assert club.get_absolute_url() in shown[0]
    assert club.get_absolute_url() in shown[1]


def test_neither_the_admin_nor_a_profile_shows_a_clubs_result(night, ann):
    night.start().bet(10, 10).moves("hit", "hit").organise("end")
    assert entry_page(ann, is_own=False, most=5).lines == []
    admin = log_in(new_player("root", is_staff=True, is_superuser=True))
    for page in ("", f"{night.tournament.pk}/change/"):
        text = admin.get(f"/admin/tournaments/tournament/{page}").text
        assert "Quiz night" in text
        assert "Archer" not in text
        assert night.tournament.tv_key not in text


def test_one_who_departs_is_withdrawn_and_cannot_be_let_back_in(night, room, olga, ann, bob):
    unstarted = Event(live(club=room), olga, bob)
    night.start().bet(10)
    members.remove(leader_of(room), member_of(room, bob).pk)
    lines = [entry_page(each, is_own=True, most=5).lines[0] for each in (ann, bob)]
    assert [(line.name, line.address) for line in lines] == [
        ("Quiz night", night.url),
        ("Quiz night", ""),
    ]
    for _ in range(2):
        clubs.withdraw(room.pk, bob.pk)
    assert (night.stage, night.tournament.entrants) == (TournamentStage.PLAYING, 1)
    assert (unstarted.entry(bob), unstarted.tournament.entrants) == (None, 0)
    with pytest.raises(RefusalError, match="no longer a member"):
        night.organise("remove", entry_id=night.entry(bob).pk, removed=False)
    assert list(audit_tournaments()) == []


def test_a_new_name_reaches_all_entries_in_the_club_and_no_other(night, room, olga, ann):
    old, plain = Event(live(club=room), olga, ann).organise("end"), Event(live(), olga, ann)
    before = night.tournament.shared_version
    clubs.rename(room.pk, ann.pk, "Annie")
    assert [each.entry(ann).typed_name for each in (night, old, plain)] == ["Annie", "Annie", ""]
    assert night.tournament.shared_version > before
    assert "Annie" in night.frame(ann)["you"]["status"]


def test_deleting_a_club_closes_its_sockets_for_good(server, night, room, ann):
    night.start().bet(10, 10)
    player = TournamentSocket(server, night.code, ann).sync()
    tv = TournamentSocket(server, night.tournament.tv_key, tv=True).sync()
    club_services.delete(room.pk)
    # The server may have closed the socket already.
    with suppress(ConnectionClosedError):
        player.say("hit", turn=0)
    for socket in (player, tv):
        with pytest.raises(ConnectionClosedError, match="4404"):
            socket.expect("nothing")
        assert "server_error" not in "".join(socket.received)


def test_the_grader_and_the_clock_pass_over_a_deleted_tournament(night, room, monkeypatch, caplog):
    with_chart(night.start().bet(10, 10).moves("hit", "hit").tournament.rules)
    store = grading._store
    monkeypatch.setattr(grading, "_store", lambda *it: (club_services.delete(room.pk), store(*it)))
    grading._grade_waiting()
    TOURNAMENT_CLOCKS.expire(night.code)
    assert not Tournament.objects.exists()
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.parametrize("in_club", [False, True])
def test_a_lone_organiser_is_warned_and_the_players_are_told(room, olga, ann, in_club):
    event = Event(live(club=room if in_club else None), olga, ann).start()
    Event(live(name="Over"), olga).organise("end")
    warning = log_in(olga).get("/accounts/delete/").text
    assert "You organise “Quiz night”, which will end at once" in warning
    assert "“Over”" not in warning
    assert "You organise" not in log_in(ann).get("/accounts/delete/").text
    accounts.delete(olga)
    told = [event.frame(ann)["you"]["status"], read_screen(event.code, set()).frame["podium"]]
    for text in [*told, log_in(ann).get(event.url).text]:
        assert "Its organiser deleted their account." in text


def test_a_co_leader_runs_it_on_when_its_maker_is_deleted(night, room, olga, ann):
    promote(room, ann)
    assert "You organise" not in log_in(olga).get("/accounts/delete/").text
    accounts.delete(olga)
    night.organiser = ann
    assert night.start().stage == TournamentStage.BETTING
    assert "You organise “Quiz night”" in log_in(ann).get("/accounts/delete/").text
