"""Mistakes in tournaments, homework and daily deals feed their players' weak spots, once each."""

from collections import Counter
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from tables.accounts import services as accounts
from tables.history.models.grades import WeakSpot
from tables.history.rebuild import rebuild
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.models import Entry, PlayedHand
from tables.tournaments.services import dealer, grading, joining
from tables.tournaments.services.daily import daily_deal, today
from tests.helpers.guests import join, log_in_as
from tests.helpers.playing import new_player
from tests.tournaments.playing import Event, homework

SIXTEEN = "hard-16-10"


def spots(player):
    return dict(WeakSpot.objects.filter(player=player, misses__gt=0).values_list("cell", "misses"))


def counts(entry):
    return entry.decisions, entry.mistakes


def mistakes_in(entry):
    grades = [grade for play in entry.played_hands.all() for grade in play.grades]
    return Counter(grade.cell.key for grade in grades if grade.verdict == "mistake")


def hand_back(event, holder, player):
    entry = event.entry(holder)
    token = joining.hand_back_token(entry)
    joining.claim_entry(code=event.code, entry_id=entry.pk, token=token, player=player)


def test_a_live_mistake_counts_only_once_the_hand_is_over_for_everyone(event, ann, bob):
    event.bet(10, 10).move(ann, "stand").grade()
    assert (spots(ann), counts(event.entry(ann))) == ({}, (0, 0))
    event.move(bob, "surrender").grade()
    assert (spots(ann), counts(event.entry(ann))) == ({SIXTEEN: 1}, (1, 1))
    assert (spots(bob), counts(event.entry(bob))) == ({}, (1, 0))


def test_a_hand_that_is_called_off_counts_for_nothing(event, ann):
    event.bet(10, 10).move(ann, "stand").organise("end").grade()
    assert (spots(ann), counts(event.entry(ann))) == ({}, (0, 0))


def test_a_move_by_the_clock_costs_in_the_ranking_but_is_no_weak_spot(event, ann):
    entry = event.bet(10, 10).time_out_the_hand().grade().entry(ann)
    assert (entry.cost > 0, spots(ann), counts(entry)) == (True, {}, (0, 0))


def test_a_kill_a_second_grader_and_a_rebuild_each_leave_one_miss(event, ann):
    event.bet(10, 10).moves("stand", "stand")
    with patch.object(dealer, "rank", side_effect=SystemExit), pytest.raises(SystemExit):
        event.grade()
    assert spots(ann) == {}
    late = list(grading.ungraded())
    for play in late:
        grading._grade(event.tournament, play)
    event.grade()
    grading._store(event.code, late)
    assert (rebuild(), list(audit_tournaments())) == ([], [])
    assert (spots(ann), counts(event.entry(ann))) == ({SIXTEEN: 1}, (1, 1))


def test_homework_and_the_daily_deal_add_to_the_weak_spots_that_there_are(olga, ann):
    WeakSpot.objects.create(player=ann, cell=SIXTEEN, misses=2)
    events = Event(homework(), olga, ann), Event(daily_deal(today()), None, ann)
    made = [mistakes_in(event.finish(ann).entry(ann)) for event in events]
    assert spots(ann) == sum(made, Counter({SIXTEEN: 2}))
    assert spots(ann)[SIXTEEN] > 2


def test_each_practice_adds_its_own_mistakes(ann):
    past = Event(daily_deal(today() - timedelta(days=3)))
    for times in (1, 2):
        joining.practise(code=past.code, player=ann)
        made = mistakes_in(past.finish(ann).entry(ann))
        assert spots(ann) == {cell: times * count for cell, count in made.items()}
        assert list(audit_tournaments()) == []


def test_a_hand_whose_player_has_gone_is_graded_all_the_same(olga, ann):
    Event(homework(hands=1), olga, ann).move(ann, "stand")
    accounts.delete(ann)
    assert not grading.grade_batch(Entry.objects.get().tournament)
    assert (counts(Entry.objects.get()), WeakSpot.objects.count()) == ((1, 1), 0)


@pytest.mark.parametrize("is_graded_first", [True, False])
def test_a_guests_mistake_is_added_once_to_the_account_that_brings_it_along(
    olga, ann, client, is_graded_first
):
    WeakSpot.objects.create(player=ann, cell=SIXTEEN, misses=2)
    guest = join(client, event := Event(homework(), olga), "Mia")
    WeakSpot.objects.create(player=guest, cell="soft-18-9", misses=1)
    event.move(guest, "stand")
    if is_graded_first:
        event.grade()
    log_in_as(client, ann)
    assert counts(event.grade().entry(ann)) == (1, 1)
    assert spots(ann) == {SIXTEEN: 3, "soft-18-9": 1}


def test_a_mistake_that_the_guest_has_drilled_away_does_not_come_back(olga, ann, client):
    guest = join(client, event := Event(homework(), olga), "Mia")
    event.move(guest, "stand").grade()
    WeakSpot.objects.update(misses=0)
    log_in_as(client, ann)
    assert (event.entry(ann).mistakes, spots(ann)) == (1, {})


def test_mistakes_go_with_an_entry_that_is_handed_back(olga, bob, client):
    mia = join(client, event := Event(homework(), olga), "Mia")
    event.move(mia, "stand").grade()
    log_in_as(client, bob)
    hand_back(event, bob, mia)
    assert (spots(mia), spots(bob)) == ({SIXTEEN: 1}, {})


def test_the_audit_finds_a_wrong_count_of_decisions(olga, ann):
    Event(homework(), olga, ann).finish(ann)
    Entry.objects.update(mistakes=0)
    [finding] = audit_tournaments()
    assert "count of decisions or mistakes" in finding


def test_the_migration_counts_stored_hands_as_the_grader_would(event, olga, ann, bob):
    event.bet(10, 10).move(ann, "stand").time_out_the_hand().grade()
    gone, waiting = new_player("gone"), join(Client(), later := Event(homework(), olga), "Mia")
    Event(homework(hands=10), olga, ann, bob, gone).finish(ann).finish(bob).finish(gone)
    accounts.delete(gone)
    later.move(waiting, "stand")
    due = spots(ann), spots(bob), list(map(counts, Entry.objects.order_by("pk")))
    Entry.objects.update(decisions=0, mistakes=0)
    WeakSpot.objects.all().delete()
    WeakSpot.objects.create(player=ann, cell=SIXTEEN, misses=5)
    due[0][SIXTEEN] += 5

    migration = import_module("tables.tournaments.migrations.0005_decisions_and_weak_spots")
    migration.count_graded_hands(apps, SimpleNamespace(connection=connection))
    assert (spots(ann), spots(bob), list(map(counts, Entry.objects.order_by("pk")))) == due
    assert PlayedHand.objects.filter(entry__player=waiting, cost=None).exists()
    later.grade()
    assert (spots(waiting), list(audit_tournaments())) == ({SIXTEEN: 1}, [])
