from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from tables.accounts.models import Player
from tables.engine.errors import RefusalError
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.models import Entry, Tournament
from tables.tournaments.queries import daily as reports
from tables.tournaments.services import joining
from tables.tournaments.services.daily import daily_deal, today
from tests.helpers.forms import form_on
from tests.helpers.sockets import log_in
from tests.tournaments.playing import SIXTEEN, Event, sweep_clocks

DAY = timedelta(days=1)
MONDAY = date(2026, 5, 4)


@pytest.fixture
def at(monkeypatch):
    """Sets the site's clock to an hour of a day in May 2026, in UTC."""

    def set_clock(day, hour, minute=0):
        class Stopped(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime(2026, 5, day, hour, minute, tzinfo=UTC)

        monkeypatch.setattr(timezone, "datetime", Stopped)

    return set_clock


def living_in(zone, player):
    Player.objects.filter(pk=player.pk).update(time_zone=zone)
    return log_in(player)


def begin(browser):
    return Event(browser.post("/daily/", follow=True).context["tournament"])


def test_the_first_visit_makes_the_days_deal_of_ten_strip_hands(db, client):
    assert client.get("/daily/").status_code == client.get("/daily/").status_code == 200
    deal = Tournament.objects.get()
    assert (deal.day, deal.hands, deal.rules.name) == (today(), 10, "Vegas Strip")


@pytest.mark.parametrize("day", [today() + 2 * DAY, today() - 40 * DAY, "2026-02-30", "0000-01-01"])
def test_a_day_to_come_or_long_gone_is_not_dealt(day, db, client):
    assert client.get(f"/daily/{day}/").status_code == 404
    assert not Tournament.objects.exists()


def test_each_is_offered_the_deal_of_their_own_date(at, ann, bob):
    at(5, 1)
    west, east = living_in("America/Los_Angeles", ann), living_in("Asia/Tokyo", bob)
    assert [begin(browser).tournament.day for browser in (west, east)] == [MONDAY, MONDAY + DAY]
    assert west.get("/daily/2026-05-05/").status_code == 404
    assert west.post("/daily/2026-05-05/").status_code == 404
    assert east.post("/daily/2026-05-04/").url == "/daily/"
    assert Entry.objects.count() == 2


def test_monday_morning_and_tuesday_evening_in_los_angeles_are_a_streak(at, ann):
    for day, hour in ((4, 16), (6, 1)):
        at(day, hour)
        begin(browser := living_in("America/Los_Angeles", ann)).finish(ann)
    assert browser.get("/daily/").context["streak"] == 2


def test_an_attempt_is_finished_after_midnight_in_the_last_zone_and_only_then_is_the_seed_shown(
    at, ann
):
    at(5, 11, 59)
    event = begin(browser := living_in("Etc/GMT+12", ann))
    receipt = f"/tournaments/{event.code}/receipt.json"
    at(6, 11, 59)
    sweep_clocks()
    assert "Finish Monday's deal" in browser.get("/").text
    assert browser.get("/daily/").url == "/daily/2026-05-04/"
    assert "Finish by <time" in browser.get(event.url).text
    assert "Finish your attempt" in browser.post(event.url, {"practise": "1"}, follow=True).text
    event.finish(ann)
    assert browser.get("/daily/").context["streak"] == 1
    assert browser.get(receipt).status_code == 404
    at(6, 12)
    sweep_clocks()
    assert browser.get(receipt).status_code == 200


def test_the_score_lies_in_a_spread_with_no_place_and_a_line_that_gives_no_card_away(ann, bob, cat):
    daily_deal(today())
    Tournament.objects.update(server_seed=f"{SIXTEEN:064x}", hands=1)
    event = Event(daily_deal(today()), None, ann, bob, cat)
    event.moves("surrender", "stand", "stand").grade()
    page = log_in(bob).get("/daily/")
    line = f"Blackjack daily deal {today()} 🟥 0/1 http://testserver/daily/"
    assert page.context["share_line"] == line
    assert [bar.players for bar in page.context["spread"].bars] == [2, 1]
    assert "Of the 2 others, 1 had more than you, 1 the same and 0 fewer." in page.text
    best = log_in(ann).get("/daily/")
    assert (best.context["spread"].own, best.context["place"]) == (1, None)
    assert "<dt>Place" not in best.text
    assert [recap.players for _, recap in page.context["reviews"]] == [3]
    assert "1-day streak" in log_in(ann).get("/tournaments/").text
    assert log_in(ann).get(f"/tournaments/{event.code}/results/").status_code == 302


def test_a_streak_counts_back_from_today_or_from_yesterday():
    played = dict.fromkeys([MONDAY - DAY, MONDAY - 2 * DAY, MONDAY - 4 * DAY], 0)
    streaks = [reports.streak(costs, MONDAY) for costs in (played, played | {MONDAY: 0}, {})]
    assert streaks == [2, 3, 0]
    assert reports.streak(played, MONDAY + DAY) == 0


@pytest.mark.parametrize("days_ago", [1, 5])
def test_a_past_day_is_played_for_practice_with_no_score_and_no_streak(days_ago, ann):
    event, browser = Event(daily_deal(today() - days_ago * DAY)), log_in(ann)
    assert browser.post(event.url).url == "/daily/"
    for _ in range(2):
        browser.post(event.url, {"practise": "yes"})
        assert event.frame(ann)["tournament"]["hands_left"] == 10
        event.finish(ann)
    page = browser.get(event.url)
    assert (page.context["spread"].players, page.context["streak"]) == (0, 0)
    assert list(audit_tournaments()) == []
    with pytest.raises(RefusalError, match="Only a past daily deal"):
        joining.practise(code=daily_deal(today()).code, player=ann)


def test_practice_leaves_the_real_result_in_view(at, ann):
    at(4, 12)
    event = begin(browser := log_in(ann)).finish(ann)
    real = event.entry(ann)
    at(9, 12)
    practice = form_on(browser, event.url, "Practise").send().url
    assert browser.get(event.url).context["entry"] == real
    assert form_on(browser, event.url, "Go on practising").send().url == practice
    event.finish(ann, choose=lambda moves: "hit")
    assert "Your practice" in browser.get(practice).text
    page = browser.get(event.url)
    assert (page.context["entry"], "share_line" in page.context) == (real, True)
