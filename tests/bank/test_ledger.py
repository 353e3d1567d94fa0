import pytest
from django.db import IntegrityError, transaction

from tables.bank.models import Bankroll, LedgerEntry
from tables.engine.errors import RefusalError
from tables.engine.outcomes import Tally
from tables.engine.rules import CASINO
from tables.history.models.plays import Play
from tables.play.models.rounds import RoundStatus
from tables.play.services import moves
from tests.helpers.playing import Game


def ledger(player, currency="dollars"):
    entries = player.bankrolls.get(currency=currency).entries.order_by("pk")
    return list(entries.values_list("kind", "amount", "balance"))


def test_each_stake_and_the_payout_is_a_ledger_entry(ann):
    record = Game(ann).round("8 6 8 A 3 K 10 A", "insure", "split", "double", "stand", bet=20)
    assert ledger(ann) == [
        ("opening", 1000, 1000),
        ("bet", -20, 980),
        ("insurance", -10, 970),
        ("split", -20, 950),
        ("double", -20, 930),
        ("payout", 120, 1050),
    ]
    assert record.entries.count() == 5
    assert record.status == RoundStatus.SETTLED
    assert ann.bankrolls.get(currency="dollars").tally == Tally(2, 2, 0, 0, 0, 0)
    assert record.plays.values_list("bet", "staked", "net", "balance").get() == (20, 70, 50, 1050)


def test_the_same_money_cannot_be_staked_at_two_tables(ann):
    first, second = Game(ann).stack("5 10 6 7"), Game(ann).stack("10 10 9 9")
    first.bet(400)
    second.bet(400)
    with pytest.raises(RefusalError, match=r"need \$400 more to double, and you have \$200"):
        first.move("double")


def test_the_database_refuses_debt_and_a_second_settlement(ann):
    record = Game(ann).round("10 10 K 9", "stand")
    with pytest.raises(IntegrityError), transaction.atomic():
        Bankroll.objects.update(balance=-1)
    for row in (Play.objects.get(), LedgerEntry.objects.get(round=record, kind="payout")):
        row.pk = None
        with pytest.raises(IntegrityError), transaction.atomic():
            row.save()


def test_a_player_starts_again_only_when_spent_with_nothing_in_play(ann):
    game, other = Game(ann), Game(ann, rules=CASINO)
    with pytest.raises(RefusalError, match="only when out of money"):
        moves.start_again(**game.command())
    game.stack("10 10 6 10").bet(1000)
    with pytest.raises(RefusalError, match="stake in play"):
        moves.start_again(**other.command())
    game.move("stand")
    moves.start_again(**other.command())
    assert ledger(ann)[-1] == ("restart", 1000, 1000)
