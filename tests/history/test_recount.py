"""Every figure, search and export, against the independent recount of one long, mixed history."""

import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from itertools import accumulate, groupby, product

import pytest
from django.db import connection, transaction

from tables.bank.models import LedgerEntry
from tables.bank.personal_data import ledger_rows
from tables.engine.money import Currency
from tables.engine.rules import CASINO, CLASSIC, STRIP, Payout
from tables.history import exports
from tables.history.forms import MOVE_CHOICES, OUTCOME_CHOICES
from tables.history.models.plays import Mark
from tables.history.queries.leaderboards import FEWEST_ROUNDS, leaderboard
from tables.history.queries.plays import graded_plays_of, history_page
from tables.history.queries.selection import Selection
from tables.history.queries.statistics import statistics
from tables.home.admin import house_results
from tables.management.commands.audit import audit
from tests.helpers.histories import play_history, seeded_shoes
from tests.helpers.playing import Game, new_player
from tests.helpers.recount import recount

pytestmark = pytest.mark.django_db
BEGINNING = datetime(2025, 3, 1, tzinfo=UTC)
SCOPES = [("", "dollars"), ("casino", "dollars"), ("strip", "dollars"), ("", "credits")]


@pytest.fixture(scope="module")
def played(django_db_setup, django_db_blocker):
    """Ann, her recounted rounds and Bob's. They come in pairs that end at the same moment."""
    rng = random.Random(5)
    with django_db_blocker.unblock(), transaction.atomic(), seeded_shoes(rng):
        ann, bob = new_player("ann"), new_player("bob")
        custom = STRIP.adjusted(blackjack_pays=Payout.SIX_TO_FIVE, min_bet=1, bet_step=1)
        games = [Game(ann, rules=rules) for rules in (CASINO, STRIP, CASINO, CLASSIC, custom)]
        games.append(Game(ann, bob))
        for start in range(0, 1800, 30):
            moments = [BEGINNING + timedelta(hours=n // 2) for n in range(start, start + 30)]
            play_history(rng.choice(games), moments, rng, whim=0.5)
        # Autovacuum can't see inside this transaction, and PostgreSQL would plan for empty tables.
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE")
        yield ann, recount(), recount(1)
        transaction.set_rollback(True)


def periods(count):
    rng = random.Random(count)
    hours = [sorted(rng.sample(range(-20, 920), 2)) for _ in range(count)]
    return [(None, None), *((BEGINNING + timedelta(hours=h) for h in pair) for pair in hours)]


def selected(seats, selection):
    return [
        seat
        for seat in seats
        if selection.rules_key in ("", seat.rules["key"])
        and selection.currency in (None, seat.rules["currency"])
        and (selection.start or seat.at) <= seat.at
        and (selection.end is None or seat.at < selection.end)
        and selection.cell in ("", seat.cell)
    ]


def stakes_by_topic(seats):
    stakes = defaultdict(list)
    for seat in seats:
        topics = ["rounds", seat.cell]
        topics += ["player_blackjacks"] * seat.blackjack
        for topic in topics + ["dealer_blackjacks"] * seat.dealer_blackjack:
            stakes[topic].append((seat.staked, seat.net, seat.bet))
        if seat.insurance:
            stakes["insurance"].append((seat.insurance, seat.insurance_net, seat.bet))
        for hand in seat.hands:
            topics = [hand.outcome, *["doubles"] * hand.doubled]
            for topic in topics + ["splits"] * (len(seat.hands) > 1):
                stakes[topic].append((hand.stake, hand.net, seat.bet))
    return stakes


def assert_results(summary, seats):
    expected = stakes_by_topic(seats)
    assert summary.results.keys() == expected.keys()
    for topic, stakes in expected.items():
        results, nets = summary.about(topic), [net for _, net, _ in stakes]
        assert results.played == len(stakes)
        assert (results.won, results.pushed) == (sum(net > 0 for net in nets), nets.count(0))
        assert (results.staked, results.net) == (sum(stake for stake, _, _ in stakes), sum(nets))
        assert abs(results.bets_won - sum(net / bet for _, net, bet in stakes)) < 0.001


def assert_order(summary, nets):
    running = [0, *accumulate(nets)]
    falls = [peak - now for peak, now in zip(accumulate(running, max), running, strict=True)]
    runs = [len([*run]) * (1 if won else -1) for won, run in groupby(n > 0 for n in nets if n)]
    swings, streaks = summary.swings, summary.streaks
    assert swings.drawdown == max(falls)
    assert (swings.biggest_win, swings.biggest_loss) == (max([0, *nets]), min([0, *nets]))
    assert (streaks.winning, -streaks.losing) == (max([0, *runs]), min([0, *runs]))
    assert streaks.last == [0, *runs][-1]


def test_the_history_holds_every_case_and_audits_clean(played):
    _, seats, _ = played
    topics = {"doubles", "splits", "insurance", "surrender", "bust", "dealer_blackjacks"}
    assert topics <= stakes_by_topic(seats).keys()
    assert len(selected(seats, Selection(currency="dollars"))) > 1024
    assert LedgerEntry.objects.filter(kind="restart").count() > 3
    assert audit() == []


@pytest.mark.parametrize(("rules_key", "currency"), [*SCOPES, ("custom", "chips")])
def test_every_figure_matches_the_recount_in_any_period(played, rules_key, currency):
    ann, seats, _ = played
    restarts = LedgerEntry.objects.filter(
        kind="restart", bankroll__player=ann, bankroll__currency=currency
    )
    for start, end in periods(15):
        selection = Selection(rules_key=rules_key, currency=currency, start=start, end=end)
        found, mine = statistics(ann, selection), selected(seats, selection)
        assert_results(found.summary, mine)
        assert_order(found.summary, [seat.net for seat in mine])
        assert found.restarts == sum(not start or start <= e.created_at < end for e in restarts)
        outcomes = [hand.outcome for seat in mine for hand in seat.hands]
        assert found.summary.tally == (
            len(outcomes),
            outcomes.count("win") + outcomes.count("blackjack"),
            outcomes.count("push"),
            sum(map(outcomes.count, ("loss", "bust", "surrender"))),
            sum(seat.blackjack for seat in mine),
            sum(seat.dealer_blackjack for seat in mine),
        )


def test_the_bankroll_graph_passes_through_true_balances_and_both_extremes(played):
    ann, seats, _ = played
    balance, timeline = 1000, []
    for seat in selected(seats, Selection(currency="dollars")):
        balance = (balance if balance >= 10 else 1000) + seat.net
        timeline.append((seat.at, balance))
    drawn = statistics(ann, Selection(rules_key="casino", currency="dollars")).timeline
    points = [(point.at, point.balance) for point in drawn[1:] if not point.event]
    assert drawn[0].balance == 1000
    assert set(points) <= set(timeline)
    assert points[-1] == timeline[-1]
    for extreme in (min, max):
        assert extreme(b for _, b in points) == extreme(b for _, b in timeline)


def has(seat, name):
    outcomes = {hand.outcome for hand in seat.hands}
    return {
        "": True,
        "win": outcomes & {"win", "blackjack"},
        "loss": outcomes & {"loss", "bust", "surrender"},
        "blackjack": seat.blackjack,
        "dealer_blackjack": seat.dealer_blackjack,
        "hinted": any(hinted for _, _, hinted in seat.moves),
        "clock": any(by == "clock" for _, by, _ in seat.moves),
    }.get(name, name in outcomes or name in [move for move, _, _ in seat.moves])


def test_every_pair_of_outcome_and_move_finds_the_recounted_rounds(played):
    ann, seats, _ = played
    for names in product(["", *dict(OUTCOME_CHOICES)], ["", *dict(MOVE_CHOICES)]):
        marks = sum({Mark[name.upper()] for name in names if name})
        page = history_page(ann, Selection(marks=marks))
        expected = [seat.round for seat in seats[::-1] if all(has(seat, name) for name in names)]
        assert [play.round_id for play in page.plays] == expected[:25], names
        assert page.has_older == (len(expected) > 25)


@pytest.mark.parametrize("cell", ["", "pair-10-10"])
def test_paging_either_way_shows_each_selected_round_once(played, cell):
    ann, seats, _ = played
    for (start, end), forwards in zip(periods(3), [False, True, False, True], strict=True):
        selection = Selection(currency="dollars", start=start, end=end, cell=cell)
        page = history_page(ann, selection, forwards=forwards)
        shown = page.plays
        while page.has_newer if forwards else page.has_older:
            edge = page.plays[0 if forwards else -1]
            page = history_page(ann, selection, beyond=edge, forwards=forwards)
            shown = page.plays + shown if forwards else shown + page.plays
        expected = [seat.round for seat in selected(seats, selection)]
        assert [play.round_id for play in reversed(shown)] == expected
        assert [play.round_id for play, _ in graded_plays_of(ann, selection)] == expected


def test_the_exports_hold_every_hand_and_add_up_to_the_result(played):
    ann, seats, _ = played
    rows = [
        (row.round, row.cards, row.dealer_cards, row.stake, row.outcome, row.net)
        for row in exports.hand_rows(ann)
    ]
    assert rows == [
        (s.round, " ".join(h.cards), " ".join(s.dealer), h.stake, h.outcome, h.net + side)
        for s in seats
        for h, side in zip(s.hands, [s.insurance_net, *[0] * len(s.hands)], strict=False)
    ]
    for row, seat in zip(exports.round_rows(ann), seats, strict=True):
        assert (row["bet"], row["staked"], row["net"]) == (seat.bet, seat.staked, seat.net)
        assert [tuple(decision.values())[:3] for decision in row["decisions"]] == seat.moves
    held = sum(bankroll.balance for bankroll in ann.bankrolls.all())
    assert sum(row["amount"] for row in ledger_rows(ann)) == held


def test_every_board_matches_the_recount(played):
    _, anns, bobs = played
    mondays = [datetime(2025, 2, 24, tzinfo=UTC) + timedelta(weeks=n) for n in range(7)]
    for key, start in product(("classic", "casino", "strip"), [None, *mondays]):
        week = Selection(rules_key=key, start=start, end=start and start + timedelta(weeks=1))
        expected = sorted(
            (-float(sum(seat.bets_won for seat in mine)), name, len(mine))
            for name, seats in (("ann", anns), ("bob", bobs))
            if len(mine := selected(seats, week)) >= FEWEST_ROUNDS
        )
        rows = leaderboard(rules_key=key, week=start and start.date())
        assert [(-row.bets_won, row.name, row.rounds) for row in rows] == [
            (pytest.approx(bets, abs=0.001), name, rounds) for bets, name, rounds in expected
        ]


def test_the_house_wins_what_the_players_lose(played):
    _, anns, bobs = played
    for currency, result in zip(Currency, house_results(), strict=True):
        seats = selected(anns + bobs, Selection(currency=currency))
        staked, net = sum(seat.staked for seat in seats), sum(seat.net for seat in seats)
        assert result == (currency, len(seats), staked, -net, 0, 0)
