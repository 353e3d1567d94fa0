"""Every sentence that releases 1 and 2 stored becomes its code, and is shown as before."""

import json
import sqlite3
from contextlib import closing
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from tables.coach.grade import Grade
from tables.coach.reasons import Reason
from tables.coach.sitting import SittingFigures
from tables.engine.rules import STRIP
from tables.play.bookkeeping.notes import read_notes
from tables.play.models.sittings import Sitting
from tables.play.models.tables import Seat, Table
from tables.play.services import seating
from tables.simulations.models import Problem, Run
from tests.helpers.frames import frame_of, notice_of
from tests.helpers.playing import Game, forget_tables
from tests.server import ROOT

SENTENCES = import_module("tables.migrations.0013_codes_for_sentences")
REASONS = import_module("tables.migrations.0014_codes_for_reasons")
PROBLEMS = import_module("tables.simulations.migrations.0002_problem_codes")
LACKS = "The shoe holds no {}: every one has been dealt."
REMOVED = "The host removed you from this table."
# A reason may itself look like any part of the sentence around it.
WITH_REASON = f"{REMOVED} The reason given: “100% “rude” The reason given: “x””"


def migrate(module):
    module.store_codes(apps, SimpleNamespace(connection=connection))
    forget_tables()


def stored(release, sql):
    with closing(sqlite3.connect(":memory:")) as site:
        site.executescript((ROOT / f"tests/cases/release_{release}.sql").read_text("utf-8"))
        return site.execute(sql).fetchall()


def test_a_tables_notice_reads_as_before(ann):
    game = Game(ann)
    notices = {
        "Shuffling 6 decks.": "shuffle",
        "The shoe is low. Shuffling 6 decks.": "shoe_low",
        "The cut card is out. Shuffling 6 decks.": "cut_card",
        "The shoe ran out, so every undecided hand wins. Shuffling 6 decks.": "ran_out",
        "The round was voided, and every stake refunded. Shuffling 6 decks.": "voided",
        "Reshuffling ...": "reshuffle",
        f"{LACKS.format('10H')} Type another card.": "card_lacking",
        f"{LACKS.format('A')} Type another card. "
        "The rest of your list will follow it.": "list_waits",
        "\n".join(f"{LACKS.format(card)} That card is skipped." for card in "AK"): "card_skipped",
        f"Skipped a card. {LACKS.format('AS')}": "card_skipped",
    }
    reworded = {
        f"Skipped a card. {LACKS.format('AS')}": f"{LACKS.format('AS')} That card is skipped."
    }
    for notice, code in notices.items():
        Table.objects.update(notice=notice)
        Sitting.objects.all().delete()
        migrate(SENTENCES)
        assert (frame_of(game)["notice_code"], notice_of(game)) == (
            code,
            reworded.get(notice, notice),
        )


@pytest.mark.parametrize(
    "news",
    [
        "You are now the host, because the last host left.",
        "You are now the host, because the last host stopped answering and lost their seat.",
    ],
)
def test_a_new_hosts_news_reads_as_before(ann, news):
    game = Game(ann)
    Seat.objects.update(news=news)
    migrate(SENTENCES)
    assert frame_of(game)["you"]["news"] == news


@pytest.mark.parametrize("news", [REMOVED, WITH_REASON])
def test_one_who_was_removed_while_leaving_is_still_known_as_removed(ann, news):
    game = Game(ann)
    Seat.objects.update(news=news, departure="left")
    migrate(SENTENCES)
    assert frame_of(game)["you"]["warning"] == f"{news} Your hands are still paid."


def test_a_farewell_reads_as_before(ann):
    game = Game(ann)
    seating.leave(code=game.code, player_id=ann.pk)
    for ending, text in [
        ("left", "You left the table."),
        ("left", ""),
        ("timed_out", "You lost your seat: time ran out twice in a row."),
        ("missed_bets", "You lost your seat: you missed three bets in a row."),
        ("removed", REMOVED),
        ("removed", WITH_REASON),
        ("let_back", "The host has let you back. You may sit down again."),
    ]:
        Sitting.objects.update(ending=ending, removal_reason=text)
        migrate(SENTENCES)
        farewell = json.loads(read_notes(game.table.pk, [ann.pk])[str(ann.pk)].text)
        assert (farewell["reason"], farewell["text"]) == (ending, text)


def migrated_figures(text):
    return SittingFigures.from_text(SENTENCES.sitting_codes("", "", text)[2])


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (["Well played.", "good", None], "well_played"),
        (["Well played. The right play lost this time.", "good", None], "unlucky"),
        (["You had nothing to decide that round.", "neutral", None], "nothing_to_decide"),
        (
            ["The table decided for you, which is never held against you.", "neutral", None],
            "decided_for",
        ),
        (["Standing on 7 cost $4. Hit: you can't bust.", "mistake", 0], "mistake"),
        (
            ["You won, but standing on 7 cost $4 on average. Hit: you can't bust.", "mistake", 4],
            "lucky_mistake",
        ),
    ],
)
def test_the_coachs_line_reads_as_before(line, code):
    remark = migrated_figures(json.dumps({"line": line})).line
    assert [remark.code, remark.text(STRIP), remark.tone, remark.step] == [code, *line]


def test_a_sittings_reworded_sentences_keep_their_meaning():
    worst = [
        [4.2, 1, 4, "hard-7-10", "Hard 7 against 10: Stand cost $4.20. Best: Hit."],
        [
            0.001,
            1,
            4,
            "insurance-0-1",
            "Insurance: Insurance cost under $0.01. Best: No insurance.",
        ],
        [1, 1, 4, "hard-16-1", "Hard 16 against A: Play on cost 1 credit. Best: Surrender."],
    ]
    line = ["The shoe was too near its end to judge that round.", "neutral", None]
    figures = migrated_figures(json.dumps({"worst": worst, "line": line}))
    moves = [(mistake.move, mistake.best) for mistake in figures.worst]
    assert moves == [("stand", "hit"), ("insure", "decline"), ("play_on", "surrender")]
    assert figures.line.code == "too_rough"


@pytest.mark.parametrize(
    "damaged", ["{", "[]", '{"worst":[[]]}', '{"worst":[[1]]}', '{"line":[1]}']
)
def test_a_sittings_damaged_figures_start_afresh_and_its_ending_stays(damaged):
    ending, reason, figures = SENTENCES.sitting_codes(
        "removed", f"{REMOVED} The reason given: “Rude”", damaged
    )
    assert (ending, reason) == ("removed", "Rude")
    assert SittingFigures.from_text(figures) == SittingFigures()


def test_the_sittings_of_release_2_keep_their_lines():
    texts = [text for (text,) in stored(2, "SELECT figures_json FROM tables_sitting") if text]
    old = [json.loads(text)["line"] for text in texts]
    new = [migrated_figures(text).line for text in texts]
    assert any(old)
    assert [line and [line.text(STRIP), line.tone, line.step] for line in new] == old


@pytest.mark.parametrize(
    ("release", "table"),
    [(1, "tables_gradedplay"), (2, "tables_gradedplay"), (2, "tournaments_playedhand")],
)
def test_every_stored_reason_is_coded_or_still_shown(release, table):
    texts = [text for (text,) in stored(release, f"SELECT grades_json FROM {table}") if text]
    coded = 0
    for text in texts:
        before = list(map(Grade.from_stored, json.loads(text)))
        after = list(map(Grade.from_stored, json.loads(*REASONS.grade_codes(text))))
        for old, new in zip(before, after, strict=True):
            assert new._replace(advice=new.advice.values) == old._replace(advice=old.advice.values)
            for was, now in zip(old.advice.options, new.advice.options, strict=True):
                is_coded = isinstance(now.reason, Reason)
                coded += is_coded
                is_reworded = release == 1 or "can only help" in was.reason
                assert now.reason == was.reason or (is_reworded and is_coded)
                assert is_coded or was.reason.startswith("The next card can't bust you, and")
    assert coded > 10


def test_every_wording_of_a_reason_has_codes_that_keep_its_figures():
    same = 0
    for words in REASONS.CODES:
        old = words.format(*["41", "under 1", "over 99", "33.3"][: words.count("{}")])
        new = Reason.of(REASONS.codes_of(old))
        assert all(value in new for value in ["41", "under 1", "over 99"][: words.count("{}")])
        same += new == old
    assert len(REASONS.CODES) - same == 7, "six of release 1 were reworded, and one of release 2"


@pytest.mark.parametrize(
    "reason",
    [
        "Your soft 18 wins 40% of the time, pushes under 1% and loses 59%.",
        "Blackjack pays 6 to 5, unless the dealer makes one too.",
        "Each A starts a hand that about breaks even, and the dealer never busts. "
        "A dealer's blackjack takes both stakes.",
        "The dealer has blackjack 31% of the time. Counting that, your hand about breaks even.",
    ],
)
def test_a_reason_of_several_sentences_or_odd_values_reads_as_before(reason):
    assert Reason.of(REASONS.codes_of(reason)) == reason


@pytest.mark.parametrize("text", ["[{", '[{"reason":"Blackjack pays 3 to 2. And more."}]'])
def test_grades_that_are_damaged_or_unknown_stay_as_they_are(text):
    assert REASONS.grade_codes(text) == [text]


def test_a_runs_problem_reads_as_before_over_several_batches(db, monkeypatch):
    monkeypatch.setattr(SENTENCES, "BATCH", 2)
    no_numba = "The simulator needs the Python package numba, which is not installed."
    problems = {
        "The server kept stopping during it.": "server_stopped",
        "It reached the limit of 5 minutes.": "time_limit",
        "The simulator's process ended unexpectedly.": "crashed",
        "The simulator could not load numba: {no}\nNumPy": "broken_numba",
        "That ramp never bets.": "other",
        f"{no_numba} numba has no ready-made build for some machines.": "no_numba",
    }
    Run.objects.bulk_create(Run(order_json={}, problem=problem) for problem in problems)
    migrate(PROBLEMS)
    runs = Run.objects.order_by("pk")
    assert [run.problem for run in runs] == list(problems.values())
    shown = [Problem(run.problem).label.format(run.problem_detail) for run in runs]
    assert shown == [*list(problems)[:-1], no_numba]
