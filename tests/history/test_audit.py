import random
import re
import threading
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from tables.bank import audit as ledger
from tables.bank import services as bank
from tables.bank.models import Bankroll, LedgerEntry
from tables.engine.parsing import parse_cards
from tables.engine.rules import CASINO, CLASSIC, STRIP, RunOut
from tables.history.models.grades import GradeSum
from tables.history.models.plays import Play, PlayKind
from tables.history.models.summaries import Block, Standing
from tables.management.commands.audit import audit
from tables.play.models.rounds import RoundRecord
from tables.play.models.shoes import ShoeRecord
from tables.play.models.tables import Seat, TableKind
from tables.play.services import closing, demo, moves, seating
from tests.helpers.histories import seeded_shoes
from tests.helpers.playing import Game, new_player


@pytest.fixture(autouse=True)
def the_same_shoes_every_time():
    with seeded_shoes(random.Random(1)):
        yield


def played(*players, rounds=17, rules=CASINO):
    game, rng = Game(*players, rules=rules), random.Random(1)
    for _ in range(rounds):
        game.random_round(rng)
    return game


def in_mid_round(game):
    while not game.bet().live.in_play:
        pass
    return game


def first(model, **where):
    return model.objects.filter(pk=model.objects.filter(**where).earliest("pk").pk)


def test_honest_play_under_every_rule_set_audits_clean(ann, bob):
    for rules in (CLASSIC, CASINO, STRIP, STRIP.adjusted(decks=1)):
        played(ann, bob, rules=rules)
    bankroll = ann.bankrolls.get(currency="credits")
    bank.adjust(bankroll_id=bankroll.pk, amount=-bankroll.balance, reason="x", administrator=bob)
    bank.restart(bankroll.pk)
    assert audit() == []


def test_a_shoe_that_runs_out_in_the_deal_audits_clean(db):
    rules = replace(STRIP.adjusted(decks=1), run_out=RunOut.HANDS_WIN)
    game = Game(*(new_player(f"p{number}") for number in range(7)), rules=rules)
    game.stack("2")
    first(ShoeRecord).update(dealt=38)
    game.random_round(random.Random(1))
    assert {moves.cell for moves in Play.objects.all()} == {""}
    assert audit(shoes=False) == []


def test_stakes_in_play_and_bets_taken_back_are_accounted_for(ann, bob, cat):
    in_mid_round(Game(ann))
    game = Game(bob, cat).bet(30)
    assert audit() == []
    moves.take_back(**game.command())
    moves.sit_out(**game.command())
    game.bet(20, cat)
    assert audit() == []


def test_void_rounds_and_closed_tables_audit_clean(ann, bob):
    game = in_mid_round(Game(ann, rules=CASINO))
    RoundRecord.objects.filter(status="playing").update(log="damaged")
    assert any("does not replay" in finding for finding in audit())
    closing.void_round(game.code)
    closing.close_table(in_mid_round(game).code)
    closing.close_table(Game(ann, bob).bet().code)
    assert audit() == []


def test_demo_tables_and_deleted_accounts_cause_no_finding(ann, bob):
    game = Game(ann, kind=TableKind.DEMO).bet()
    demo.type_cards(**game.command(), cards=parse_cards("10 9 10 8"))
    assert audit() == []
    game.move("stand")
    played(ann, bob)
    seating.leave_every_table(bob)
    bob.delete()
    assert audit() == []
    first(Standing, player=None).delete()
    assert "Deleted accounts" in audit()[0]


def swap_first_cards():
    record = RoundRecord.objects.earliest("pk")
    one, hole, two, *rest = record.log.split()
    first(RoundRecord).update(log=" ".join([two, hole, one, *rest]))


DAMAGE = {
    "entries add up to": lambda: Bankroll.objects.update(balance=F("balance") + 1),
    "leaves a balance of": lambda: first(LedgerEntry, kind="bet").update(balance=1),
    "not a possible entry": lambda: first(LedgerEntry, kind="bet").update(round=None),
    "settled round calls for": lambda: first(LedgerEntry, kind="bet").update(amount=-20),
    "void round calls for": lambda: first(RoundRecord).update(status="void"),
    "playing round calls for": lambda: first(LedgerEntry, round__status="playing").delete(),
    "no round is taking bets": lambda: Seat.objects.update(bet=10),
    "nobody sits there": lambda: Seat.objects.all().delete(),
    "different net": lambda: first(Play).update(net=F("net") + 1),
    "but its payout left": lambda: Play.objects.update(balance=7),
    "has no stored result": lambda: first(Play).delete(),
    "history is damaged": lambda: first(Play).update(hands_text="?"),
    "does not replay": lambda: first(RoundRecord).update(rules_json="{"),
    "stops short": lambda: first(RoundRecord).update(log=""),
    "never settled": lambda: first(RoundRecord).update(status="playing"),
    "hands won is": lambda: Bankroll.objects.update(hands_won=F("hands_won") + 1),
    "summary of dollars plays 1 to 16": lambda: Block.objects.update(text="{}"),
    "standing for all time": lambda: Standing.objects.update(bets=F("bets") + 1),
    "kind that is not listed": lambda: first(PlayKind).delete(),
    "does not match its commitment": lambda: first(ShoeRecord).update(commitment="0" * 64),
    "does not follow from its seeds": lambda: first(ShoeRecord).update(player_seeds="other"),
    "its seed or its order is damaged": lambda: first(ShoeRecord).update(order="ZZ"),
    "cards are gone": lambda: first(ShoeRecord).update(dealt=3),
    "revealed before": lambda: first(ShoeRecord).update(retired_at=None),
    "not the next in shoe": swap_first_cards,
}


def test_each_kind_of_damage_is_named_and_no_secret_is(ann):
    game = in_mid_round(played(ann))
    hole_card, seed = game.live.record.log.split()[1], game.live.shoe.server_seed
    for words, damage in DAMAGE.items():
        point = connection.savepoint()
        damage()
        report = "\n".join(audit())
        assert words in report
        assert seed not in report
        assert hole_card not in report.split()
        connection.savepoint_rollback(point)
    assert audit() == []


def test_damage_is_laid_to_its_owner_alone_among_players_with_and_without_rounds(db):
    players = [new_player(f"p{number}") for number in range(5)]
    for player in (players[3], players[1], players[4]):
        played(player, rounds=3)
        played(player, rounds=2, rules=CLASSIC)
    call_command("grade", verbosity=0)
    assert audit() == []
    own = {"player": players[3]}
    for damage in (
        lambda: first(LedgerEntry, bankroll__player=players[3], kind="bet").update(balance=1),
        lambda: Standing.objects.filter(**own).delete(),
        lambda: PlayKind.objects.filter(**own).delete(),
        lambda: GradeSum.objects.filter(**own).delete(),
        lambda: first(GradeSum, **own).update(net=F("net") + 1),
        lambda: first(Play, **own).update(hands_text="?"),
    ):
        point = connection.savepoint()
        damage()
        assert set(re.findall(r"\((p\d)", " ".join(audit()))) == {"p3"}
        connection.savepoint_rollback(point)


def test_more_players_and_tables_take_no_more_queries(db):
    def queries_with(names):
        for name in names:
            played(new_player(name), rounds=2)
        with CaptureQueriesContext(connection) as queries:
            assert audit() == []
        return len(queries)

    assert queries_with(["ann"]) == queries_with(["bob", "cat", "dan"])


def test_a_terminal_alone_is_shown_each_step_filling_its_bar(ann, monkeypatch):
    played(ann, rounds=3)
    call_command("grade", verbosity=0)

    def shown(is_terminal, verbosity=1):
        errors, out = StringIO(), StringIO()
        errors.isatty = lambda: is_terminal
        monkeypatch.setattr("sys.stderr", errors)
        call_command("audit", stdout=out, verbosity=verbosity)
        assert out.getvalue().startswith("The audit is clean")
        return errors.getvalue()

    full = re.findall(r"of 6, (\w+): 100%", shown(True))
    assert set(full) == {"Ledger", "Rounds", "Summaries", "Grades", "Shoes", "Tournaments"}
    assert shown(False) == shown(True, verbosity=0) == ""


def test_a_rigged_shoe_is_found_unless_shoes_are_left_out(ann):
    Game(ann).round("10 9 10 8", "stand")
    assert audit(shoes=False) == []
    assert "does not follow from its seeds" in audit()[0]


def test_the_command_exits_1_and_names_what_differs(ann):
    out = StringIO()
    call_command("audit", stdout=out)
    assert "clean" in out.getvalue()
    ann.bankrolls.filter(currency="credits").update(balance=7)
    with pytest.raises(CommandError, match="1 fault") as refusal:
        call_command("audit", stdout=out)
    assert refusal.value.returncode == 1
    assert "(ann: credits): the balance is 7, but its entries add up to 500." in out.getvalue()


def test_play_goes_on_during_an_audit_and_does_not_confuse_it(transactional_db, monkeypatch):
    game = played(new_player("ann"), rounds=2)

    def play_a_round():
        game.random_round(random.Random(2))
        connection.close()

    def bankrolls_then_a_round(real=ledger.real_bankrolls):
        bankrolls = list(real())
        table = threading.Thread(target=play_a_round)
        table.start()
        table.join()
        return bankrolls

    monkeypatch.setattr(ledger, "real_bankrolls", bankrolls_then_a_round)
    assert audit() == []
    assert Play.objects.count() == 3
