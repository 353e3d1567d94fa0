from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from tables.accounts.models import Player
from tables.engine.errors import RefusalError
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.models import Entry, Tournament
from tables.tournaments.previews import DailyScore
from tables.tournaments.queries import daily as reports
from tables.tournaments.services import joining
from tables.tournaments.services.daily import daily_deal, today
from tests.helpers.forms import form_on
from tests.helpers.previews import crawl, words_in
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
    line = f"0 of 1 in the blackjack daily deal, {today().day} {today():%B %Y} 🟥"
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
    streaks = [reports.streak(days, MONDAY) for days in (played, played | {MONDAY: 0}, {})]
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


@pytest.fixture
def shared(at, ann):
    """Ann's score on Monday, made in Tokyo while it is still Sunday in UTC, and its link."""
    at(3, 20)
    event = begin(browser := living_in("Asia/Tokyo", ann)).finish(ann)
    return f"{event.entry(ann).hands_right} of 10", browser.get("/daily/").context["link"]


def test_a_score_leads_its_page_and_stands_among_the_past_days(shared, at, ann):
    page = log_in(ann).get("/daily/").text
    assert page.index(f"<b>{shared[0]}</b>") < page.index("Mistakes cost")
    at(6, 12)
    assert f"4 May <b>{shared[0]}</b>" in log_in(ann).get("/daily/").text


def test_a_shared_score_previews_itself_and_its_date_even_where_that_has_not_begun(shared, client):
    score, link = shared
    tags = crawl(link)
    assert tags["og:title"] == f"{score} in the blackjack daily deal, 4 May 2026"
    assert tags["og:url"] == link
    assert "ann" not in words_in(tags)
    assert "That day has not begun where you are" in client.get(link).text
    assert Tournament.objects.count() == 1


def test_a_shared_score_leads_to_the_same_deal_on_its_day_and_to_practice_later(
    shared, at, bob, cat
):
    at(4, 12)
    form_on(browser := log_in(bob), shared[1], "Start").send()
    assert "You have begun the same hands" in browser.get(shared[1]).text
    event = Event(daily_deal(MONDAY)).finish(bob)
    assert f"Your own score is <b>{shared[0]}</b>" in browser.get(shared[1]).text
    stale = form_on(late := log_in(cat), shared[1], "Start")
    at(5, 12)
    assert stale.send().url == "/daily/"
    form_on(late, shared[1], "Practise").send()
    assert (event.entry(bob).is_practice, event.entry(cat).is_practice) == (False, True)


@pytest.mark.parametrize(
    ("true", "false"), [("/8-of", "/9-of"), ("of-10/", "of-8/"), ("05-04", "05-03"), ("0/", "0/a")]
)
def test_an_altered_score_leads_to_todays_deal_with_no_score(true, false, db, client):
    path = DailyScore(MONDAY, 8, 10).path
    assert client.get(path).status_code == 200
    assert client.get(path.replace(true, false, 1)).url == "/daily/"


def test_a_shared_score_outlasts_a_change_of_key_only_while_the_old_one_is_kept(
    db, client, settings
):
    path = DailyScore(MONDAY, 8, 10).path
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "new", [settings.SECRET_KEY]
    assert client.get(path).status_code == 200
    settings.SECRET_KEY_FALLBACKS = []
    assert client.get(path).url == "/daily/"
