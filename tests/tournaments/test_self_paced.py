from datetime import timedelta

import pytest
from django.utils import timezone

from tables.engine.errors import RefusalError
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.models import Stage, Tournament
from tables.tournaments.reports import daily as reports
from tables.tournaments.reports.receipt import receipt_of
from tables.tournaments.reports.standings import standings
from tables.tournaments.services import joining, play
from tables.tournaments.services.daily import daily_deal, today
from tests.sockets import log_in
from tests.tournaments.playing import BUST, Event, homework

DAY = timedelta(days=1)


def places(event):
    return [(line.entry.name, line.place) for line in standings(event.tournament)]


def test_rank_goes_by_the_cost_of_mistakes_and_not_by_luck(olga, ann, bob, cat):
    event = Event(homework(hands=1), olga, ann, bob, cat)
    event.moves("hit", "surrender", "surrender").grade()
    assert event.each("stack") == [1010, 995, 995]
    assert places(event) == [("bob", 1), ("cat", 1), ("ann", 3)]


def test_each_plays_at_their_own_pace_and_the_coach_speaks_after_each_hand(olga, ann, bob):
    event = Event(homework(BUST), olga, ann, bob).move(ann, "hit").grade()
    assert event.frame(ann)["cards"]["dealer"] == ["QH 6H"]
    assert event.frame(ann)["you"]["coach"]["tone"] == "mistake"
    assert event.frame(bob)["cards"]["dealer"] == ["XX 6H"]
    with pytest.raises(RefusalError, match="Finish this hand first"):
        play.next_hand(**event.command(bob))


def test_the_one_attempt_resumes_where_it_stopped(olga, ann):
    event = Event(homework(), olga, ann).move(ann, "stand")
    play.next_hand(**event.command(ann))
    before = event.frame(ann)
    after = event.join(ann).frame(ann)
    assert (after["tournament"]["hand"], after["cards"]) == (2, before["cards"])
    event.finish(ann).join(ann)
    with pytest.raises(RefusalError, match="every hand"):
        play.next_hand(**event.command(ann))


def test_an_attempt_unfinished_at_the_closing_time_has_no_place(olga, ann, bob, cat):
    event = Event(homework(), olga, ann, bob).finish(ann)
    Tournament.objects.update(deadline=timezone.now())
    for late in (lambda: event.move(bob, "stand"), lambda: event.join(cat)):
        with pytest.raises(RefusalError, match="has ended"):
            late()
    assert event.run_out_the_clock().stage == Stage.ENDED
    assert places(event) == [("ann", 1), ("bob", None)]
    assert list(audit_tournaments()) == receipt_of(event.tournament).differences() == []


def test_the_organiser_who_sees_the_hands_is_not_ranked(olga, ann):
    event = Event(homework(), olga, olga, ann).finish(olga).finish(ann)
    assert (places(event), event.tournament.entrants) == ([("ann", 1)], 1)


def test_the_hands_of_open_homework_are_kept_from_those_who_could_still_play(
    olga, ann, bob, client
):
    event = Event(homework(), olga, ann, bob).finish(ann)
    pages = [f"{event.url}results/", f"{event.url}players/{event.entry(ann).pk}/"]
    for page in pages:
        assert [reader.get(page).status_code for reader in (client, log_in(bob))] == [302, 302]
        assert [log_in(player).get(page).status_code for player in (ann, olga)] == [200, 200]
    assert log_in(olga).get(f"{event.url}receipt.json").status_code == 404
    assert event.tournament.server_seed not in log_in(olga).get(f"{event.url}verify/").text
    event.organise("end")
    assert [client.get(page).status_code for page in pages] == [200, 200]


def test_the_organiser_sees_who_finished_their_scores_and_the_hardest_hands(olga, ann, bob):
    event = Event(homework(BUST, hands=1), olga, ann, bob).move(ann, "hit").grade()
    page = log_in(olga).get(event.url)
    assert "1 of 2 finished" in page.text
    assert f"{event.entry(ann).cost_in_bets:.3f}" in page.text
    assert [hand.name for hand in page.context["hardest"]] == ["Hard 16"]


def test_the_first_visit_makes_the_days_deal_of_ten_strip_hands(db, client):
    assert client.get("/daily/").status_code == client.get("/daily/").status_code == 200
    deal = Tournament.objects.get()
    assert (deal.day, deal.hands, deal.rules.name) == (today(), 10, "Strip")
    assert f"{deal.deadline:%F %T %z}" == f"{today() + DAY} 00:00:00 +0000"


@pytest.mark.parametrize("day", [today() + 2 * DAY, today() - 40 * DAY, "2026-02-30", "0000-01-01"])
def test_a_day_to_come_or_long_gone_is_not_dealt(day, db, client):
    assert client.get(f"/daily/{day}/").status_code == 404
    assert not Tournament.objects.exists()


def test_the_daily_deal_ends_with_a_score_a_place_and_a_line_that_gives_no_card_away(ann, bob):
    event = Event(daily_deal(today()), None, ann, bob).finish(ann).finish(bob)
    page = log_in(ann).get("/daily/")
    squares = "".join("🟥" if hand.cost else "🟩" for hand in page.context["hands"])
    assert page.context["share_line"] == (
        f"Blackjack daily deal {today()} {squares} {squares.count('🟩')}/10 http://testserver/daily/"
    )
    assert [page.context[name] for name in ("place", "field", "streak")] == [1, 2, 1]
    assert [recap.players for _, recap in page.context["reviews"]] == [2] * 10
    assert "1-day streak" in log_in(ann).get("/tournaments/").text
    assert log_in(ann).get(f"/tournaments/{event.code}/results/").status_code == 302


def test_a_streak_counts_back_from_today_or_from_yesterday():
    day = today()
    played = dict.fromkeys([day - DAY, day - 2 * DAY, day - 4 * DAY], 0)
    assert [reports.streak(costs, day) for costs in (played, played | {day: 0}, {})] == [2, 3, 0]
    assert reports.streak(played, day + DAY) == 0


def test_a_past_day_is_played_for_practice_with_no_rank_and_no_streak(ann):
    event, browser = Event(daily_deal(today() - DAY)), log_in(ann)
    assert browser.post(event.url).url == "/daily/"
    for _ in range(2):
        browser.post(event.url, {"practise": "yes"})
        assert event.frame(ann)["tournament"]["hands_left"] == 10
        event.finish(ann)
    page = browser.get(event.url)
    assert (page.context["place"], page.context["streak"], places(event)) == (None, 0, [])
    assert list(audit_tournaments()) == []
    with pytest.raises(RefusalError, match="Only a past daily deal"):
        joining.practise(code=daily_deal(today()).code, player=ann)
