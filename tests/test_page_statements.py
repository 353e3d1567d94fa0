"""How many SQL statements each main page runs, however much the site holds."""

from datetime import timedelta
from random import Random

from django.db import connection
from django.test import Client
from django.utils import timezone

from tables.accounts.models import Player
from tables.common.rows import Rows
from tables.history.queries import leaderboards
from tables.play.models.tables import TableKind
from tables.tournaments.services.daily import daily_deal, today
from tests.helpers.histories import play_history, seeded_shoes
from tests.helpers.playing import Game, grade_waiting, new_player
from tests.helpers.sockets import log_in
from tests.helpers.statements import counted_statements
from tests.tournaments.playing import Event, live

MOST_STATEMENTS = {
    "a visitor's lobby": 2,
    "a player's lobby": 16,
    "table": 10,
    "player": 29,
    "history": 9,
    "replay": 11,
    "leaderboard": 11,
    "chart": 4,
    # Four or five of these deal a question, to someone who holds none.
    "drill": 11,
    "tournaments": 9,
    # The first reader of these two reads once more for each hand, here 10 and up to 7.
    "daily deal": 24,
    "results": 21,
}


def round_with_a_mistake(reader, others):
    """A round in which the reader stands on 5, since a mistake gives its replay more to show."""
    tens = " 10" * len(others)
    game = Game(reader, *others).stack(f"2{tens} 7 3{tens} 10")
    for player in (reader, *others):
        game.bet(player=player)
    return game.run_to_the_end().live.record


def fill(reader, names, rounds):
    """Add players who meet the reader at a table and in tournaments, and give each page's path."""
    rng, others = Random(1), [new_player(name) for name in names]
    with seeded_shoes(rng):
        game, now = Game(reader, *others, kind=TableKind.PUBLIC), timezone.now()
        play_history(game, [now - timedelta(hours=9 * n) for n in range(rounds, 0, -1)], rng)
    mistake = round_with_a_mistake(reader, others)
    grade_waiting()
    deal = Event(daily_deal(today()))
    for other in others:
        Game(other, kind=TableKind.PUBLIC)
        Event(live(), other, reader)
    for player in [player for player in (reader, *others) if not deal.entry(player)]:
        deal.join(player).finish(player)
    event = Event(live(hands=len(names) + 1), reader, reader, *others).start()
    while not event.tournament.has_ended:
        event.bet(*[10] * len(event.players)).time_out_the_hand().grade().run_out_the_clock()
    return {
        "a visitor's lobby": "/",
        "a player's lobby": "/",
        "table": f"/tables/{game.code}/",
        "player": f"/players/{reader.username}/",
        "history": f"/players/{reader.username}/history/",
        "replay": f"/rounds/{mistake.pk}/",
        "leaderboard": "/leaderboard/",
        "chart": "/strategy/",
        "drill": "/drill/",
        "tournaments": "/tournaments/",
        "daily deal": "/daily/",
        "results": f"{event.url}results/",
    }


def counts_for(reader, paths):
    """The statements of each page, on its first reading since the data changed."""
    counts, browser = {}, log_in(reader)
    for name, path in paths.items():
        with counted_statements() as statements:
            response = (Client() if "visitor" in name else browser).get(path)
        assert response.status_code == 200, name
        counts[name] = len(statements)
    return counts


def test_each_main_page_runs_few_statements_however_full_the_site_is(ann, charts, monkeypatch):
    monkeypatch.setattr(leaderboards, "FEWEST_ROUNDS", 2)
    for names, rounds in ((["bob"], 12), ([f"player{n}" for n in range(6)], 40)):
        counts = counts_for(ann, fill(ann, names, rounds))
        assert {page: n for page, n in counts.items() if n > MOST_STATEMENTS[page]} == {}


def test_statements_are_counted_whichever_way_they_reach_the_driver(ann):
    with counted_statements() as statements:
        Player.objects.count()
        list(Player.objects.iterator())
        Rows().select(Player, "id = %s", [ann.pk])
        connection.cursor().executemany("UPDATE tables_player SET email = %s", [["a"], ["b"]])
    Player.objects.count()
    assert [sql.split()[0] for sql in statements] == ["SELECT"] * 3 + ["UPDATE"] * 2
