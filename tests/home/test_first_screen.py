"""What the lobby opens with, for each kind of reader."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone

from tables.engine.rules import LONDON
from tables.learning.models import CourseResult, DrillProgress, LessonProgress
from tables.play.models.tables import TableKind
from tables.play.services import seating
from tables.tournaments.models import Entry
from tables.tournaments.services.daily import daily_deal, today
from tests.helpers.playing import Game, grade_waiting, with_chart
from tests.helpers.ratings import dealt_to, rate
from tests.helpers.sockets import log_in
from tests.tournaments.playing import Event, homework, live


def part(client, name):
    """The words of one section of the lobby, or None if it is not there."""
    found = re.search(f'<section[^>]* id="{name}"[^>]*>(.*?)</section>', client.get("/").text, re.S)
    return found and " ".join(unescape(re.sub("<[^>]+>", "", found[1])).split())


def test_a_visitor_and_a_new_account_are_offered_the_lesson_and_the_deal(client, ann):
    for reader in (client, log_in(ann)):
        assert "Play blackjack" in part(reader, "play-on")
        assert part(reader, "practice").startswith("New to the game? The first lesson")
        assert part(reader, "daily").endswith("Play today's deal")
        assert part(reader, "events") is None


def played(player):
    Game(player).round("10 10 10 7", "stand")
    seating.leave_every_table(player)


def counted(player):
    score = {"passed": True, "right": 9, "asked": 9, "tried_at": timezone.now()}
    CourseResult.objects.create(player=player, system="hi-lo", step="tags", **score)


@pytest.mark.parametrize(
    "visit",
    [
        played,
        counted,
        lambda player: Event(homework(), player, player).finish(player).organise("end"),
        lambda player: DrillProgress.objects.create(player=player),
        lambda player: LessonProgress.objects.create(player=player, hands_done=6),
        lambda player: rate(player, answers=1),
    ],
)
def test_any_earlier_visit_makes_a_returning_player(ann, charts, visit):
    visit(ann)
    assert "Welcome back" in part(log_in(ann), "play-on")
    assert part(log_in(ann), "practice").startswith("Practise next")
    assert "lesson" not in part(log_in(ann), "practice")


def test_a_visitor_who_has_drilled_is_sent_back_to_the_drill(client, db):
    session = client.session
    session["drill_misses"] = {"hard-16-10": 1}
    session.save()
    assert part(client, "practice").startswith("Practise next Hard 16 against 10")


def test_a_visitor_sees_the_rating_that_their_browser_holds(client, charts):
    client.get("/drill/")
    dealt = dealt_to(client)
    rating = client.post("/drill/", {"turn": dealt.turn, "type": dealt.question.best}).context[
        "rating"
    ]
    assert f"Rating {rating} Find your rating 19 more" in part(client, "practice")


def test_a_lesson_that_was_begun_is_the_thing_to_go_on_with(ann):
    LessonProgress.objects.create(player=ann, hands_done=2)
    assert "The first lesson 2 of 6 hands done Go on" in part(log_in(ann), "practice")


def test_a_weak_spot_is_practised_under_the_last_rules_beside_any_rating(ann):
    with_chart(LONDON)
    Game(ann, rules=LONDON).round("10 10 6 7", "stand")
    grade_waiting()
    client = log_in(ann)
    assert part(client, "practice").startswith("Practise next Hard 16 against 10")
    assert "/drill/?rules=london&amp;cells=hard-16-10" in client.get("/").text
    rating = rate(ann, answers=5)
    assert part(client, "practice").startswith(f"Practise next Rating {rating.value}? Hard 16")


def test_the_deal_shows_the_streak_then_the_hand_then_the_score(ann, charts):
    client, yesterday = log_in(ann), daily_deal(today() - timedelta(days=1))
    done = {"stack": 0, "hands_played": 10, "finished_at": timezone.now()}
    Entry.objects.create(tournament=yesterday, player=ann, **done)
    assert part(client, "daily").startswith("Daily deal1-day streak Today's ten hands")
    deal = Event(daily_deal(today())).join(ann)
    assert "Hand 1 of 10 is waiting for you. Go on" in part(client, "daily")
    right = deal.finish(ann).entry(ann).hands_right
    assert part(client, "daily").startswith(f"Daily deal2-day streak {right} of 10 played")
    assert f'href="{deal.url}"' in client.get("/").text
    Entry.objects.filter(pk=deal.entry(ann).pk).update(finished_at=None)
    assert "are being marked. Review" in part(client, "daily")


def test_events_are_listed_until_they_end(ann, bob, charts):
    client, work = log_in(ann), Event(homework(), bob, ann)
    assert "Homework 0 of 2 hands done · closes" in part(client, "events")
    right = work.finish(ann).entry(ann).hands_right
    assert f"{right} of 2 played right" in part(client, "events")
    work.organise("end")
    assert part(client, "events") is None
    Event(live(name="<i>Quiz"), bob, ann)
    assert "<i>Quiz Live · not started" in part(client, "events")


def test_the_public_tables_take_no_room_until_there_is_one(client, ann):
    assert '"public-title" hidden>' in client.get("/").text
    Game(ann, kind=TableKind.PUBLIC)
    assert '"public-title" hidden>' not in client.get("/").text
