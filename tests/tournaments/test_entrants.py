"""Entrants' names, their ways back in, and what is shown of their hands."""

import csv
import io
import re

import pytest
import segno
from django.contrib.auth import get_user
from django.test import Client

from tables.accounts import services as accounts
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.frames.room import read_screen
from tables.tournaments.queries.hands import csv_lines
from tables.tournaments.queries.standings import standings
from tests.helpers.forms import form_on
from tests.helpers.guests import join, log_in_as
from tests.helpers.playing import new_player
from tests.helpers.sockets import log_in
from tests.tournaments.playing import ACE, BUST, Event, homework, live


def names(event):
    return sorted(line.entry.name for line in standings(event.tournament))


def rows(event):
    return list(csv.DictReader(io.StringIO("".join(csv_lines(event.tournament))[1:])))


def hand_back(event, guest):
    page = f"{event.url}players/{event.entry(guest).pk}/hand-back/"
    return log_in(event.organiser).get(page).context["link"]


def test_a_guest_whose_own_name_is_taken_is_told_the_ways_back(olga, client):
    join(client, event := Event(homework(), olga), "Mia")
    page = Client().post(event.url, {"name": "mia"}).text
    assert "private link" in page
    assert "hand your entry back" in page


def test_the_organiser_hands_an_entry_back_once_with_its_hands(olga, ann, client):
    guest = join(client, event := Event(homework(), olga, ann), "Mia")
    entry = event.move(guest, "stand").entry(guest)
    assert "Hand back" in log_in(olga).get(event.url).text
    assert log_in(ann).get(f"{event.url}players/{entry.pk}/hand-back/").status_code == 403
    link, phone = hand_back(event, guest), Client()
    assert "on their own device" in log_in(olga).post(link).text
    assert "that one stands" in log_in(ann).post(link).text
    assert phone.post(link[:-3] + "x/").status_code == 403
    form = form_on(phone, link, "Go on here")
    assert event.entry(guest) == entry
    assert form.send().url == form.send(once="").url == event.url
    assert (event.entry(get_user(phone)), event.entry(guest)) == (entry, None)
    assert (names(event), event.entry(get_user(phone)).hands_played) == (["Mia", "ann"], 1)
    assert "has been used" in Client().post(link).text


def test_a_guest_who_had_joined_anew_is_warned_and_nobody_waits_for_that_entry(olga, client):
    event, phone = Event(live(), olga), Client()
    lost, found = join(client, event, "Mia"), join(phone, event, "Mia K")
    link = hand_back(event.start(), lost)
    assert "playing as <b><bdi>Mia K" in phone.get(link).text
    phone.post(link)
    event.players.append(found)
    assert (names(event), event.entry(lost), event.bet(10).stage) == (["Mia"], None, "playing")
    assert "Let back in" in log_in(olga).get(event.url).text
    assert list(audit_tournaments()) == []


def test_an_entry_that_the_wrong_account_brought_along_is_seen_and_handed_back(olga, bob, client):
    mia = join(client, event := Event(homework(), olga), "Mia")
    used = hand_back(event, mia)
    log_in_as(client, bob)
    assert "account <bdi>bob" in log_in(olga).get(event.url).text
    assert [(row["player"], row["account"]) for row in rows(event)] == [("Mia", "bob")]
    log_in(mia).post(hand_back(event, bob))
    assert (event.entry(mia).typed_name, event.entry(bob)) == ("Mia", None)
    assert Client().post(used).status_code == 403


def test_an_entry_that_an_account_made_is_never_handed_to_anyone(olga, ann):
    event = Event(homework(), olga, ann)
    assert log_in(olga).get(f"{event.url}players/{event.entry(ann).pk}/hand-back/").url


def test_a_guest_and_an_account_of_one_name_are_told_apart_everywhere(olga, ann, client):
    event = Event(live(hands=1), olga)
    event.players.append(guest := join(client, event, "Ann"))
    event.join(ann).start().bet(10, 10).moves("hit", "hit").grade().next_hand()
    podium = read_screen(event.code, set()).frame["podium"]
    assert "<bdi>Ann (guest)</bdi><bdi>ann</bdi>" in podium
    assert [row["player"] for row in rows(event)] == names(event) == ["Ann (guest)", "ann"]
    accounts.delete(guest)
    assert names(event) == ["Deleted player", "ann"]


def test_a_name_in_letters_that_look_the_same_is_taken(olga, client):
    event = Event(live(), olga, new_player("Coco"))
    assert "already called" in client.post(event.url, {"name": "Сосо"}).text


def test_a_team_may_be_called_sam_and_jo(olga, client):
    join(client, event := Event(live(name="Sam & Jo"), olga), "Sam & Jo")
    assert names(event) == ["Sam & Jo"]
    assert "<title>Sam &amp; Jo" in client.get(event.url).text


@pytest.mark.parametrize(
    "link",
    [
        "http://x/tournaments/bcd234?utm_source=x",
        "http://x/tournaments/bcd234/?utm_source=tournaments/x&fbclid=" + "f" * 300,
        "x/tournaments/BCD234#top",
        "http://x/tournaments/?code=BCD+234&utm_source=x",
    ],
)
def test_a_pasted_link_is_found_whatever_was_added_to_it(link, olga, client):
    event = Event(live(code="bcd234"), olga)
    assert client.get("/tournaments/", {"code": link}).url == event.url


def test_new_homework_requires_accounts_and_says_why(olga):
    homework_form = form_on(
        log_in(olga), "/tournaments/new/?kind=homework", "Create the tournament"
    )
    live_form = form_on(log_in(olga), "/tournaments/new/", "Create the tournament")
    assert ["needs_account" in form.values for form in (homework_form, live_form)] == [True, False]
    assert "could lose the attempt" in log_in(olga).get("/tournaments/new/?kind=homework").text


def test_a_bust_players_review_and_csv_show_the_dealers_hand_that_their_phone_did(olga, ann, bob):
    event = Event(live(BUST), olga, ann, bob).start().bet(10, 10).moves("hit", "stand").grade()
    assert event.frame(ann)["cards"]["dealer"] == ["QH 6H 4S"]
    event.next_hand().bet(10, 10).time_out_the_hand()
    assert [row["dealer_cards"] for row in rows(event) if row["hand"] == "1"] == ["QH 6H 4S"] * 2
    review = log_in(ann).get(f"{event.url}players/{event.entry(ann).pk}/")
    assert str(review.context["hands"][0].layout.dealer) == "QH 6H 4S"


def test_the_csv_has_a_row_for_an_entrant_who_finished_no_hand(olga, ann, bob):
    event = Event(homework(hands=1), olga, ann, bob).finish(ann)
    columns = ("place", "player", "hand", "stack")
    assert [[row[name] for name in columns] for row in rows(event)] == [
        ["1", "ann", "1", "990"],
        ["", "bob", "", "1000"],
    ]


@pytest.mark.parametrize("make", [live, homework])
def test_a_player_who_is_let_back_in_is_told_until_they_act(make, olga, ann, bob):
    event = Event(make(), olga, ann, bob)
    if event.tournament.is_live:
        event.start()
    for removed in (True, False):
        event.organise("remove", entry_id=event.entry(ann).pk, removed=removed)
    assert event.frame(ann)["you"]["warning"] == "The organiser has let you back in."
    event.bet(10) if event.tournament.is_live else event.move(ann, "stand")
    assert event.frame(ann)["you"]["warning"] == ""


def test_a_screens_phase_follows_the_stage_as_a_players_does(olga, ann):
    event = Event(live(ACE), olga, ann).start()

    def phases():
        frames = [read_screen(event.code, set()).frame, event.frame(olga), event.frame(ann)]
        return {frame["phase"] for frame in frames}

    seen = [phases()]
    for step in (
        lambda: event.bet(10),
        lambda: event.moves("decline"),
        lambda: event.moves("stand"),
    ):
        step()
        seen.append(phases())
    assert seen == [{"betting"}, {"insurance"}, {"playing"}, {"betting"}]


def test_the_rooms_answers_are_marked_right_and_wrong_and_not_by_their_move(olga, ann, bob):
    event = Event(live(BUST), olga, ann, bob).start().bet(10, 10).moves("hit", "stand").grade()
    recap = read_screen(event.code, set()).frame["recap"]
    marked = re.findall(r'<tr class="(\w+).*?data-move="(\w+)".*?>([✓✗])<', recap, re.DOTALL)
    assert marked[:2] == [("right", "stand", "✓"), ("wrong", "hit", "✗")]
    assert "move-" not in recap


def test_a_qr_code_has_a_quiet_zone_of_four_modules(olga, client):
    event = Event(live(), olga)
    side, _ = segno.make_qr(f"http://testserver{event.url}").symbol_size(border=0)
    assert f'viewBox="0 0 {side + 8} {side + 8}"' in client.get(f"{event.url}qr.svg").text


def test_word_of_being_let_back_in_does_not_hide_a_timeout(event, ann):
    for removed in (True, False):
        event.organise("remove", entry_id=event.entry(ann).pk, removed=removed)
    event.run_out_the_clock()
    assert event.frame(ann)["you"]["warning"].startswith("Time ran out")
