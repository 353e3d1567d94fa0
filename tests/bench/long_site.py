"""A site with one very long history, and the pages that could suffer from it.

Every round is dealt, paid and recorded by the real services, 100 a day up to now, so the longer
history also spans ten times as many days. Only the grades are made up, to save the solver's
minutes. They are stored by the real grader's code, with a mistake in one decision of twelve.
"""

import random
from datetime import timedelta

from django.contrib import admin
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from tables.accounts.models import Player, SiteSettings
from tables.bank.models import LedgerEntry
from tables.coach.advice import Advice
from tables.coach.cells import Cell
from tables.coach.grade import Grade, Verdict
from tables.common.reading import in_batches
from tables.engine.inputs import Move
from tables.engine.rules import CASINO, CLASSIC, STRIP
from tables.history.grading.storing import PlayGrades, store_grades
from tables.history.models.plays import Play
from tests.helpers.histories import play_history, seeded_shoes
from tests.helpers.playing import Game, new_player

ROUNDS_A_DAY = 100
RIVAL_TABLES, RIVAL_ROUNDS = 8, 110


def keenest():
    return Player.objects.get(username="keen")


def fill(rounds):
    rng = random.Random(rounds)
    with seeded_shoes(rng):
        _play(rounds, rng)
    for plays in in_batches(Play.objects.all()):
        store_grades([_made_up_grades(play, rng) for play in plays])
    if connection.vendor == "postgresql":
        # Autovacuum would long since have done this on a site of that age.
        connection.cursor().execute("VACUUM ANALYZE")


def _play(rounds, rng):
    now = timezone.now()
    keen = new_player("keen", is_staff=True, is_superuser=True, time_zone="Asia/Kathmandu")
    gap = timedelta(days=1) / ROUNDS_A_DAY
    moments = [now - gap * left for left in range(rounds, 0, -1)]
    strip, casino = Game(keen, rules=STRIP), Game(keen, rules=CASINO)
    # A few rounds under other rules lie at the far end, where a search from the newest comes last.
    play_history(Game(keen, rules=STRIP.adjusted(decks=8)), moments[:10], rng)
    play_history(Game(keen, rules=CLASSIC), moments[10:100], rng)
    for start in range(100, rounds, 50):
        game = casino if rng.random() < 0.2 else strip
        play_history(game, moments[start : start + 50], rng, whim=0.08)
    for table in range(RIVAL_TABLES):
        rivals = [new_player(f"rival{table}{seat}") for seat in range(7)]
        play_history(Game(*rivals), [now] * RIVAL_ROUNDS, rng)


def _made_up_grades(play, rng):
    grades = []
    for step, (move, by, hinted) in enumerate(play.moves):
        is_wrong = rng.random() < 1 / 12
        better = (Move.STAND if move is Move.HIT else Move.HIT) if is_wrong else move
        verdict, cost = (Verdict.MISTAKE, rng.random()) if is_wrong else (Verdict.RIGHT, 0)
        cell, advice = Cell.from_key(play.cell), Advice((), approximate=False)
        grades.append(Grade(step, play.seat, cell, move, better, advice, verdict, cost, by, hinted))
    return PlayGrades(play, tuple(grades), expected=-0.0033 * play.bet)


def pages(rounds):
    """Each page's address, by name. Periods and depths are shares of the whole history."""
    keen, today = keenest(), timezone.localdate()
    dollars = keen.bankrolls.get(currency="dollars")
    middle = keen.plays.order_by("id")[rounds // 2]
    entry = LedgerEntry.objects.filter(round=middle.round_id)[0]

    def days(first, last):
        since, until = (today - timedelta(int(s * rounds / ROUNDS_A_DAY)) for s in (first, last))
        return f"since={since}&until={until}"

    page, history, board = "/players/keen/?", "/players/keen/history/?", "/leaderboard/?rules=strip"
    lists = {
        f"Admin: {model._meta.verbose_name_plural}": reverse(
            f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
        )
        for model in admin.site._registry
        if model._meta.app_label == "tables" and model is not SiteSettings
    }
    plays, ledger = "/admin/tables/play/?", "/admin/tables/ledgerentry/?"
    return {
        "Statistics": page,
        "Statistics: one of two rule sets": f"{page}rules=casino",
        "Statistics: nearly all the days": f"{page}{days(0.97, 0.03)}",
        "Statistics: the same, one rule set": f"{page}rules=strip&{days(0.97, 0.03)}",
        "Statistics: a third of the days": f"{page}{days(0.7, 0.37)}",
        "Statistics: the last 7 days": f"{page}since={today - timedelta(6)}",
        "Statistics: a rare currency": f"{page}rules=custom",
        "History": history,
        "History: halfway back": f"{history}before={middle.round_id}",
        "History: halfway, towards newer": f"{history}after={middle.round_id}",
        "History: the oldest page": f"{history}after=start",
        "History: old days": f"{history}{days(0.9, 0.6)}",
        "History: a rare rule set": f"{history}rules=custom",
        "History: a common outcome": f"{history}outcome=loss&before={middle.round_id}",
        "History: a rare move": f"{history}move=clock",
        "History: a rare outcome and move": f"{history}outcome=push&move=split",
        "History: filters that match nothing": f"{history}outcome=blackjack&move=surrender",
        "History: the commonest cell": f"{history}rules=dollars&hand=pair-10-10",
        "History: that cell, matching nothing": f"{history}hand=pair-10-10&outcome=blackjack",
        "History: a rare cell": f"{history}rules=strip&hand=pair-8-1",
        "History: mistakes, worst first": f"{history}show=mistakes",
        "History: mistakes on old days": f"{history}show=mistakes&{days(0.9, 0.6)}",
        "Leaderboard: this week": board,
        "Leaderboard: all time": f"{board}&week=all",
        "Leaderboard: accuracy this week": f"{board}&by=accuracy",
        "Leaderboard: accuracy of all time": f"{board}&by=accuracy&week=all",
        "Admin: front page": "/admin/",
        **lists,
        "Admin: the player": f"/admin/tables/player/{keen.pk}/change/",
        "Admin: the bankroll": f"/admin/tables/bankroll/{dollars.pk}/change/",
        "Admin: the table": f"/admin/tables/table/{middle.round.table_id}/change/",
        "Admin: the table's rounds": f"/admin/tables/roundrecord/?table={middle.round.table_id}",
        "Admin: rounds in play": "/admin/tables/roundrecord/?status=playing",
        "Admin: the player's plays, halfway": f"{plays}q=keen&id__lt={middle.pk}",
        "Admin: the ledger, halfway": f"{ledger}bankroll={dollars.pk}&id__lt={entry.pk}",
        "Admin: adjustments, of which there are none": f"{ledger}kind=adjustment",
    }
