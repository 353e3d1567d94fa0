from datetime import UTC, datetime

import pytest

from tables.accounts.models import Player
from tables.tournaments.models import Tournament
from tests.helpers.forms import form_on
from tests.helpers.guests import join
from tests.helpers.sockets import log_in
from tests.tournaments.playing import Event, homework

WEST = "America/Los_Angeles"


def zone_of(player):
    return Player.objects.get(pk=player.pk).time_zone


def test_a_visitor_and_the_guest_that_they_become_read_a_deadline_in_their_own_zone(ann, client):
    event = Event(homework(), ann)
    Tournament.objects.update(deadline=datetime(2999, 5, 8, 6, 59, tzinfo=UTC))
    client.cookies["time_zone"] = WEST
    assert "7 May, 23:59 PDT" in client.get(event.url).text
    guest = join(client, event, "Mia")
    for page in (event.url, "/", "/tournaments/"):
        assert "7 May, 23:59 PDT" in client.get(page).text
    assert zone_of(guest) == WEST


def test_the_first_administrator_takes_their_browsers_zone_and_may_then_choose_utc(
    admin_client, admin_user
):
    admin_client.cookies["time_zone"] = WEST
    admin_client.get("/admin/")
    assert zone_of(admin_user) == WEST
    form_on(admin_client, "/accounts/settings/", "Save").send(time_zone="UTC", follow=True)
    assert zone_of(admin_user) == "UTC"


@pytest.mark.parametrize(("stored", "cookie"), [("Asia/Tokyo", WEST), ("UTC", "../etc/passwd")])
def test_a_chosen_zone_stays_and_an_unknown_one_is_ignored(stored, cookie, ann):
    Player.objects.update(time_zone=stored)
    browser = log_in(ann)
    browser.cookies["time_zone"] = cookie
    assert browser.get("/").status_code == 200
    assert zone_of(ann) == stored


def test_the_leaderboard_says_when_its_week_begins_for_the_reader(db, client):
    client.cookies["time_zone"] = "Asia/Tokyo"
    assert "Monday, 09:00 JST" in client.get("/leaderboard/").text
