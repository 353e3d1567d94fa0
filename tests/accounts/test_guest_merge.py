"""What a guest brings to the account that they log in to."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client

from tables.engine.rules import CASINO
from tables.history.models.grades import WeakSpot
from tables.learning.models import CourseResult, DrillProgress, LessonProgress
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.services import joining
from tables.tournaments.services.daily import daily_deal, today
from tests.helpers.guests import arrive, join, log_in_as
from tests.helpers.playing import PASSWORD, Game, new_player
from tests.tournaments.playing import Event, homework, live

pytestmark = pytest.mark.django_db


@pytest.fixture
def event():
    return Event(homework(), new_player("olga"))


def test_the_page_lists_both_and_entries_and_streak_come_along_but_money_stays(client, ann, event):
    guest = join(client, event, "Mia")
    entry = event.finish(guest).entry(guest)
    Event(daily_deal(today()), None, guest).finish(guest)
    Game(guest, rules=CASINO).round("10S 9H 10D 8C", "stand")
    comes, stays = client.get("/accounts/login/").text.split("Stays behind")
    assert "The entry of Mia in Homework" in comes
    assert "1 daily deal, with a 1-day streak" in comes
    assert "$1010" in stays

    assert "1-day streak" in log_in_as(client, ann).text
    client.post(event.url)
    assert (event.entry(ann), event.tournament.entrants) == (entry, 1)
    assert event.tournament.entries.named().get().name == "Mia"
    assert (ann.plays.count(), ann.bankrolls.filter(balance=1010).count()) == (0, 0)
    assert list(audit_tournaments()) == []
    client.post("/accounts/logout/")
    assert client.get("/").context["user"].is_anonymous


def test_a_live_hand_goes_on_under_the_account(client, ann):
    event = Event(live(), new_player("olga"))
    event.players.append(join(client, event, "Mia"))
    event.start().bet(100)
    log_in_as(client, ann)
    assert event.move(ann, "hit").entry(ann).stack == 1100


def test_where_both_have_an_attempt_the_accounts_stands(client, ann, event):
    own = event.join(ann).entry(ann)
    guest = join(client, event, "Mia")
    event.finish(guest)
    assert "own attempt stands" in log_in_as(client, ann).text
    assert (event.entry(ann), event.entry(guest).hands_played) == (own, 2)


def test_an_organiser_gains_no_ranked_entry_in_their_own_homework(client, event):
    join(client, event, "Mia")
    assert "You organise Homework" in log_in_as(client, event.organiser).text
    assert event.entry(event.organiser) is None


def test_the_better_record_of_learning_is_kept(client, ann):
    guest = arrive(client)
    for player, hands, runs, right in ((guest, 4, {"a": 3, "b": 1}, 9), (ann, 2, {"b": 2}, 5)):
        LessonProgress.objects.create(player=player, hands_done=hands)
        DrillProgress.objects.create(player=player, runs=runs)
        score = {"passed": False, "right": right, "asked": 20, "tried_at": guest.date_joined}
        CourseResult.objects.create(player=player, system="hilo", step="tags", **score)
    WeakSpot.objects.create(player=guest, cell="hard-16-10", misses=2)
    page = client.get("/accounts/login/").text
    assert all(part in page for part in ("first lesson", "in the drill", "counting course"))
    client.post("/accounts/login/", {"username": "ann", "password": PASSWORD})
    assert LessonProgress.objects.get(player=ann).hands_done == 4
    assert DrillProgress.objects.get(player=ann).runs == {"a": 3, "b": 2}
    assert (ann.course_results.get().right, WeakSpot.objects.get(player=ann).misses) == (9, 2)


def test_on_a_shared_computer_nothing_moves_and_the_guest_is_there_afterwards(client, ann, event):
    guest = join(client, event, "Mia")
    log_in_as(client, ann, bring_nothing="on")
    assert (get_user(client), event.entry(ann)) == (ann, None)
    client.post("/accounts/logout/")
    assert client.get(event.url).context["entry"].player == guest


def test_a_wrong_password_moves_nothing(client, ann, event):
    guest = join(client, event, "Mia")
    client.post("/accounts/login/", {"username": "ann", "password": "wrong"})
    assert (get_user(client), event.entry(ann)) == (guest, None)


def test_the_admins_login_sends_a_guest_to_the_page_that_lists_it_all():
    arrive(browser := Client())
    page = browser.get("/admin/", follow=True).text
    assert 'href="/accounts/login/?next=/admin/"' in page
    assert 'name="password"' not in page


def test_an_unfinished_daily_attempt_goes_on_though_the_account_had_practised_that_day(client, ann):
    deal = Event(daily_deal(today() - timedelta(days=1)), None, guest := arrive(client))
    attempt = deal.entry(guest)
    joining.practise(code=deal.code, player=ann)
    log_in_as(client, ann)
    assert deal.finish(ann).entry(ann) == attempt
    assert client.get("/daily/").context["streak"] == 1
