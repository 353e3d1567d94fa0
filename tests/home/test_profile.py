"""The profile: what it opens on, what it folds, and what it lists for whom."""

import html
import random
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from tables.engine.rules import CLASSIC, LONDON, VEGAS
from tables.history.views import players
from tables.home import profile
from tables.learning.models import DrillRating
from tables.learning.next_step import next_step
from tables.strategy.charts import CHARTS
from tables.tournaments.models import Tournament
from tables.tournaments.services import joining
from tables.tournaments.services.daily import daily_deal, today
from tests.accounts.staff import staff
from tests.bench import long_site
from tests.bench.scale import MOST_QUERIES
from tests.helpers.histories import play_history
from tests.helpers.playing import Game, grade_waiting, new_player
from tests.helpers.ratings import rate
from tests.helpers.sockets import log_in
from tests.helpers.statements import counted_statements
from tests.solved import chart_for
from tests.tournaments.playing import Event, homework, live

PAGE, ENTRIES = "/players/ann/", "/players/ann/tournaments/"
RIGHT, WRONG = ("10 10 10 9", "stand"), ("5 10 6 6 4", "stand")


@pytest.fixture
def olga(charts, db):
    return new_player("olga")


def words(markup):
    return " ".join(html.unescape(strip_tags(markup)).split())


def part(page, name):
    return words(re.search(rf'<section[^>]* id="{name}".*?</section>', page.text, re.DOTALL)[0])


def lines(page):
    """Each listed entry in words, without its date."""
    listed = "".join(re.findall(r'<ol class="entry-list">.*?</ol>', page.text, re.DOTALL))
    items = re.findall("<li>(.*?)</li>", re.sub("( · )?<time.*?</time>", "", listed), re.DOTALL)
    return list(map(words, items))


def open_folds(page):
    return re.findall(r'id="(\w+)-fold" open', page.text)


def test_the_page_opens_on_the_rating_the_accuracy_and_the_one_next_step(charts, ann):
    rating = rate(ann, answers=25)
    DrillRating.objects.update(best_run=17)
    Game(ann).round(*WRONG)
    Game(ann, rules=CLASSIC).round(*RIGHT)
    grade_waiting()
    page = log_in(ann).get(PAGE)
    step = next_step(page.wsgi_request, CLASSIC, rating)
    shown = part(page, "overview")
    accuracy = "Accuracy 50.0% 1 of 2 decisions, in all games and events"
    assert f"Rating {rating.value} 25 answers {accuracy} Best run 17" in shown
    assert f"Practise next {step.title} {step.why}" in shown
    assert f'href="{html.escape(step.address)}"' in page.text
    assert (page.text.count("Practise next"), "The rating went from" in page.text) == (1, True)


def test_a_rating_is_marked_while_it_is_provisional_and_absent_before_any_answer(client, ann):
    Game(ann).round(*RIGHT)
    assert "Rating None yet" in part(client.get(PAGE), "overview")
    rating = rate(ann, answers=3)
    assert f"Rating {rating.value}? Provisional" in part(client.get(PAGE), "overview")


def test_each_fold_opens_once_there_are_rounds_enough_or_a_filter_asks(
    client, charts, ann, monkeypatch
):
    game = Game(ann)
    game.round(*WRONG)
    play_history(game, [timezone.now()] * 11, random.Random(1))
    grade_waiting()
    everything = ["mistakes", "luck", "results", "hands", "bankrolls"]
    assert open_folds(page := client.get(PAGE)) == []
    assert "Deepest drawdown" in page.text
    for query in ({"rules": "strip"}, {"since": "2001-01-01"}, {"until": "2999-01-01"}):
        assert open_folds(client.get(PAGE, query)) == everything
    for name, count in (("MISTAKES", 1), ("RESULTS", 3), ("HANDS", 5)):
        monkeypatch.setattr(players, f"ROUNDS_FOR_{name}", 12)
        assert open_folds(client.get(PAGE)) == everything[:count]


def test_a_pupil_who_did_only_homework_has_an_accuracy_a_next_step_and_no_money(olga, ann):
    entry = Event(homework(hands=10), olga, ann).finish(ann).entry(ann)
    grades = [grade for play in entry.played_hands.all() for grade in play.grades]
    right = sum(grade.verdict == "right" for grade in grades)
    page, history = log_in(ann).get(PAGE), log_in(ann).get(f"{PAGE}history/")
    assert f"{right} of {len(grades)} decisions" in part(page, "overview")
    assert "weak spots" in part(page, "overview")
    assert lines(page) == [f"Homework Homework {entry.hands_right} of 10 hands right"]
    assert "No hands yet" not in page.text + history.text + Client().get(PAGE).text
    assert "Net result" not in page.text
    assert ENTRIES in history.text


def test_accuracy_adds_events_to_tables_but_money_does_not(olga, ann):
    Game(ann).round(*RIGHT)
    grade_waiting()
    Event(homework(hands=1), olga, ann).finish(ann)
    page = log_in(ann).get(PAGE)
    assert "50.0% 1 of 2 decisions" in part(page, "overview")
    assert (page.context["report"].total.cost, page.context["statistics"].summary.net) == (0, 10)


def test_a_daily_score_is_the_hands_right_and_practice_is_apart_from_accuracy(olga, ann):
    entry = Event(daily_deal(today()), None, ann).finish(ann).entry(ann)
    past = Event(daily_deal(today() - timedelta(days=2)))
    joining.practise(code=past.code, player=ann)
    practice = past.finish(ann).entry(ann)
    page, real = log_in(ann).get(PAGE), f"Daily deal {entry.hands_right} of 10 hands right"
    assert lines(page) == [f"Daily deal {practice.hands_right} of 10 right, in practice", real]
    assert f'href="{past.url}?practice"' in page.text
    assert f"of {entry.decisions} decisions" in part(page, "overview")
    assert lines(Client().get(PAGE)) == [real]


@pytest.fixture
def events(olga, ann, bob):
    """Ann has an entry in every state."""
    ended = Event(live(hands=1, name="<i>Secret</i> party"), olga, ann, bob).start()
    ended.bet(10, 10).moves("hit", "stand").grade().next_hand()
    done = Event(homework(hands=1), olga, ann).move(ann, "surrender").grade()
    late = Event(homework(), olga, ann).move(ann, "surrender").grade().organise("end")
    removed = Event(live(), olga, ann)
    removed.organise("remove", entry_id=removed.entry(ann).pk, removed=True)
    return [
        ended,
        done,
        late,
        removed,
        Event(live(), olga, ann).organise("end"),
        Event(live(), olga, ann),
        Event(live(), olga, ann, bob).start().bet(10, 10).move(ann, "stand").grade(),
        Event(homework(), olga, ann),
        Event(homework(hands=1), olga, ann).move(ann, "stand"),
    ]


def test_a_player_sees_how_each_of_their_entries_stands_with_its_link(ann, events):
    page = log_in(ann).get(ENTRIES)
    assert lines(page)[::-1] == [
        "<i>Secret</i> party Tournament 1st of 2 players",
        "Homework Homework 1 of 1 hands right",
        "Homework Homework Closed after 1 of 2 hands",
        "Quiz night Tournament Removed",
        "Quiz night Tournament Called off",
        "Quiz night Tournament Not started",
        "Quiz night Tournament Hand 1 of 3",
        "Homework Homework Played 0 of 2 hands so far",
        "Homework Homework Being graded",
    ]
    assert all(f'href="{event.url}"' in page.text for event in events)


def test_others_get_final_results_with_no_homework_name_link_weak_spot_or_open_hand(bob, events):
    for reader in (Client(), log_in(bob), log_in(staff("viewer", "view_play"))):
        for page in map(reader.get, (PAGE, ENTRIES)):
            assert lines(page) == ["Tournament 1st of 2 players"]
            secrets = ["Secret", "Quiz night", "Practise", "Hard 16", *(e.code for e in events)]
            assert [secret for secret in secrets if secret in page.text] == []
        assert "2 of 3 decisions" in part(reader.get(PAGE), "overview")


def test_a_private_players_entries_are_private_too(client, db):
    ann = new_player("ann", is_private=True)
    assert [reader.get(ENTRIES).status_code for reader in (client, log_in(ann))] == [403, 200]


def test_the_list_is_short_and_leads_to_every_older_entry(ann, events, monkeypatch):
    browser = log_in(ann)
    every, page = lines(browser.get(ENTRIES)), browser.get(PAGE)
    assert (lines(page), f'href="{ENTRIES}"' in page.text) == (every[:6], True)
    monkeypatch.setattr(profile, "ENTRIES_A_PAGE", 4)
    pages = [browser.get(ENTRIES)]
    while older := re.search(r'rel="next" href="([^"]*)"', pages[-1].text):
        pages.append(browser.get(ENTRIES + older[1]))
    assert list(map(lines, pages)) == [every[:4], every[4:8], every[8:]]
    for bad in ("x", "-1", "²", "9" * 30):
        assert browser.get(ENTRIES, {"before": bad}).status_code == 404


def test_more_entries_take_no_more_statements(ann, events):
    def counts():
        found = []
        for path in (PAGE, ENTRIES):
            with counted_statements() as statements:
                browser.get(path)
            found.append(len(statements))
        return found

    browser = log_in(ann)
    browser.get(PAGE)
    with_many = counts()
    Tournament.objects.exclude(code=events[0].code).delete()
    assert counts() == with_many


def test_an_adjusted_game_has_its_title_wherever_a_round_or_one_game_is_named(ann):
    london, vegas = LONDON.adjusted(decks=2), VEGAS.adjusted(max_bet=300)
    for rules in (london, vegas):
        CHARTS.store(chart_for(rules))
    Game(ann, rules=london).round("10 9 10 10", "stand")
    own, boss = log_in(ann), log_in(staff("boss", "view_play", "view_player"))
    assert "1 round of Adjusted London" in own.get(PAGE).text
    Game(ann, rules=vegas).round(*RIGHT)
    assert "2 rounds of Adjusted games" in own.get(PAGE).text
    for page in (
        own.get(f"{PAGE}history/"),
        boss.get("/admin/tables/play/"),
        boss.get(f"/admin/tables/player/{ann.pk}/change/"),
    ):
        rows = page.text.partition("<tbody>")[2]
        assert re.findall(r"Adjusted [\w ]*\w|[Cc]ustom", rows) == [vegas.title, london.title]


def test_the_profile_of_a_long_history_keeps_to_its_statements(
    transactional_db, monkeypatch, django_assert_max_num_queries
):
    for queries in ("statistics", "coaching"):
        monkeypatch.setattr(f"tables.history.queries.{queries}.MOST_ROUNDS_READ", 0)
    long_site.fill(300)
    client = log_in(long_site.keenest())
    address = long_site.pages(300)["Statistics: the same, one rule set"]
    with django_assert_max_num_queries(MOST_QUERIES):
        page = client.get(address)
    assert page.context["running_result"].is_by_period
