"""A long history of several boxes and side bets, against the independent recount."""

import random
from collections import Counter
from datetime import timedelta
from itertools import accumulate, groupby, product
from operator import attrgetter

import pytest
from django.db import connection, transaction

from tables.engine.rules import CASINO, NAMED_RULES, STRIP
from tables.history import exports
from tables.history.models.figures import side_key
from tables.history.models.plays import Mark
from tables.history.queries import statistics as queries
from tables.history.queries.leaderboards import leaderboard
from tables.history.queries.plays import history_page, next_costliest
from tables.history.queries.selection import Selection, games_played
from tables.history.queries.statistics import running_result, statistics
from tables.home.admin import house_results
from tables.management.commands.audit import audit
from tables.play.models.rounds import RoundRecord
from tests.coach.recount import report_on
from tests.helpers.histories import play_history, seeded_shoes
from tests.helpers.playing import Game, grade_waiting, new_player, with_chart
from tests.helpers.recount import ODDS, RANKS, recount
from tests.history.test_recount import BEGINNING, assert_order, selected, stakes_by_topic
from tests.solved import chart_for

pytestmark = pytest.mark.django_db
DOLLARS = Selection(currency="dollars")


@pytest.fixture(scope="module")
def played(django_db_setup, django_db_blocker):
    """Ann, her recounted boxes and Bob's. Rounds come in pairs that end at the same moment."""
    rng = random.Random(7)
    with django_db_blocker.unblock(), transaction.atomic(), seeded_shoes(rng):
        ann, bob = new_player("ann"), new_player("bob")
        for rules in (CASINO, STRIP):
            with_chart(rules)
        games = [Game(ann), Game(ann, rules=CASINO), Game(ann, bob)]
        for turn, start in enumerate(range(0, 270, 30)):
            moments = [BEGINNING + timedelta(hours=n // 2) for n in range(start, start + 30)]
            play_history(games[turn % 3], moments, rng, spread=0.8)
        grade_waiting()
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE")
        yield ann, recount(), recount(1)
        transaction.set_rollback(True)


def selections():
    rng = random.Random(1)
    hours = [(-1, 200), *(sorted(rng.sample(range(135), 2)) for _ in range(8))]
    for key, pair in product(("", "strip"), hours):
        start, end = (BEGINNING + timedelta(hours=hour) for hour in pair)
        yield Selection(rules_key=key, currency="dollars", start=start, end=end)


def round_nets(boxes):
    rounds = groupby(boxes, attrgetter("round"))
    return [sum(box.net + box.side_net for box in own) for _, own in rounds]


def test_the_history_holds_every_case_and_audits_clean(played):
    ann, boxes, bobs = played
    assert set(Counter(box.round for box in boxes).values()) == {1, 2, 3}
    assert all(any(box.side_nets.get(key, 0) > 0 for box in boxes) for key in ODDS)
    assert len(boxes) > 3 * 128
    assert any(box.sides for box in bobs)
    assert [game.rules_key for game in games_played(ann)] == ["strip", "casino"]
    assert audit() == []


def test_side_bets_are_in_the_result_and_in_no_figure_of_the_hands(played):
    ann, boxes, _ = played
    for selection in selections():
        summary, mine = statistics(ann, selection).summary, selected(boxes, selection)
        for topic, stakes in stakes_by_topic(mine).items():
            results = summary.about(topic)
            assert results.played == len(stakes)
            assert results.won == sum(net > 0 for _, net, _ in stakes)
            assert results.staked == sum(stake for stake, _, _ in stakes)
            assert results.net == sum(net for _, net, _ in stakes)
            assert abs(results.bets_won - sum(net / bet for _, net, bet in stakes)) < 0.001
        for key in ODDS:
            results, made = summary.about(side_key(key)), [b for b in mine if key in b.sides]
            assert (results.played, results.staked) == (len(made), sum(b.sides[key] for b in made))
            assert results.net == sum(box.side_nets[key] for box in made)
        nets = round_nets(mine)
        assert (summary.net, summary.rounds_dealt) == (sum(nets), len(nets))
        assert summary.staked == sum(box.staked + box.side_staked for box in mine)
        assert_order(summary, nets)


def test_the_graphs_move_once_a_round(played, monkeypatch):
    ann, boxes, _ = played
    monkeypatch.setattr(queries, "MOST_POINTS", 1000)
    timeline = statistics(ann, DOLLARS).timeline
    balance, balances = 1000, [1000]
    for net in round_nets(boxes):
        balances.append(balance := (balance if balance >= 10 else 1000) + net)
    assert [point.balance for point in timeline if not point.event] == balances

    strip = Selection(rules_key="strip", currency="dollars")
    mine = selected(boxes, strip)
    running = [0, *accumulate(round_nets(mine))]
    drawn = running_result(ann, strip, rounds=len(mine), net=running[-1])
    assert [point.balance for point in drawn.points] == running
    monkeypatch.setattr(queries, "MOST_ROUNDS_READ", 0)
    by_period = running_result(ann, strip, rounds=len(mine), net=running[-1])
    assert {point.balance for point in by_period.points} <= set(running)


def test_the_parts_add_up_and_side_bets_keep_their_own_luck(played):
    ann, boxes, _ = played
    for selection in selections():
        mine = selected(boxes, selection)
        parts = report_on(ann, selection.rules_key, "dollars", selection.start, selection.end).parts
        edge = sum(box.bet * chart_for(NAMED_RULES[box.rules["key"]]).house_edge for box in mine)
        costs = ann.plays.filter(round__in={box.round for box in mine}).values_list("side_cost")
        assert float(parts.good_play) == pytest.approx(-edge, abs=0.00501)
        assert float(parts.side_edge) == pytest.approx(-sum(c for (c,) in costs), abs=0.00501)
        assert parts.good_play + parts.mistakes + parts.luck == sum(box.net for box in mine)
        assert parts.side_edge + parts.side_luck == sum(box.side_net for box in mine)


def average_net(key, left):
    """What a unit on a side bet wins, over every way to draw three cards in turn."""
    won = ways = 0
    for cards in product(left, repeat=3):
        a, b, c = cards
        count = left[a] * (left[b] - (b == a)) * (left[c] - (c == a) - (c == b))
        won, ways = won + count * ODDS[key](cards), ways + count
    return won / ways


def test_a_plays_cost_is_exact_for_the_cards_that_were_left(played):
    ann, _, _ = played
    both = ann.plays.filter(sides_text__contains=",", round__first_card__gt=100)
    for play in (both.earliest("pk"), both.latest("pk")):
        record = RoundRecord.objects.get(pk=play.round_id)
        gone = Counter(record.shoe.order.split()[: record.first_card])
        left = {rank + suit: 6 - gone[rank + suit] for rank in RANKS for suit in "CDHS"}
        due = -sum(side.stake * average_net(side.key, left) for side in play.side_bets)
        assert play.side_cost == pytest.approx(due, abs=1e-9)


def test_the_board_leaves_side_bets_out_and_the_house_takes_them_in(played):
    _, anns, bobs = played
    rows = {row.name: row for row in leaderboard(rules_key="strip", week=None)}
    for name, boxes in (("ann", anns), ("bob", bobs)):
        mine = selected(boxes, Selection(rules_key="strip"))
        assert rows[name].rounds == len(mine)
        assert rows[name].bets_won == pytest.approx(float(sum(b.bets_won for b in mine)), abs=0.001)
    every = anns + bobs
    staked, net = sum(box.side_staked for box in every), sum(box.side_net for box in every)
    whole = sum(box.staked for box in every) + staked, -sum(round_nets(every))
    assert ("dollars", len(every), *whole, staked, -net) in house_results()


def test_the_exports_hold_every_box_and_add_up_to_the_result(played):
    ann, boxes, _ = played
    for row, box in zip(exports.round_rows(ann), boxes, strict=True):
        assert (row["staked"], row["net"]) == (box.staked + box.side_staked, box.net + box.side_net)
        assert {side["key"]: side["net"] for side in row["side_bets"]} == box.side_nets
    rows = list(exports.hand_rows(ann))
    assert len({(row.round, row.box, row.hand) for row in rows}) == len(rows)
    assert sum(row.net for row in rows) == sum(round_nets(boxes))
    assert sum(row.side_net for row in rows) == sum(box.side_net for box in boxes)


def test_a_search_finds_the_boxes_with_side_bets(played):
    ann, boxes, _ = played
    found = history_page(ann, Selection(marks=Mark.SIDE_BET)).plays
    due = [(box.round, box.side_net) for box in reversed(boxes) if box.sides]
    assert [(play.round_id, play.side_net) for play in found] == due[:25]


def test_going_on_from_mistake_to_mistake_comes_to_each_round_once(played):
    ann, _, _ = played
    wrong = ann.plays.filter(graded__mistakes__gt=0).order_by("-graded__cost_in_bets", "-pk")
    due = list(dict.fromkeys(play.round_id for play in wrong))
    assert len(due) < len(wrong)
    seen, play = [], wrong[0]
    while play and len(seen) <= len(due):
        seen.append(play.round_id)
        play = next_costliest(ann, ann.plays.get(round=play.round_id, box=0))
    assert seen == due
