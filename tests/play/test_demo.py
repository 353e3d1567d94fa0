import pytest

from tables.bank.models import Bankroll, LedgerEntry
from tables.engine.errors import RefusalError
from tables.engine.parsing import parse_cards
from tables.engine.rules import CASINO
from tables.history.models.plays import Play
from tables.management.commands.audit import audit
from tables.play.models.tables import TableKind
from tables.play.services import demo, seating
from tests.helpers.frames import notice_of
from tests.helpers.playing import Game


@pytest.fixture
def game(ann):
    return Game(ann, rules=CASINO, kind=TableKind.DEMO)


def type_cards(game, text):
    demo.type_cards(**game.command(), cards=parse_cards(text))


def test_a_demo_round_touches_nothing_real(game):
    type_cards(game, "AS 9H")
    game.bet(100)
    type_cards(game, "K 7")
    assert game.live.sitters[0].bankroll.balance == 1150
    assert game.balance() == 1000
    assert not Play.objects.exists()
    assert not LedgerEntry.objects.exclude(kind="opening")
    assert game.host.bankrolls.get(currency="dollars").hands_played == 0
    assert game.live.shoe.cards_left == 48
    assert audit() == []


def test_a_card_that_the_shoe_no_longer_holds_is_refused_and_the_list_waits_for_another(game):
    game.bet()
    type_cards(game, "AS")
    with pytest.raises(RefusalError, match="holds no AS"):
        type_cards(game, "AS 2H")
    type_cards(game, "2H AS 3H")
    assert "holds no AS" in notice_of(game)
    assert game.table.cards_ahead == "? 3H"
    type_cards(game, "4H")
    assert (str(game.view.seat(0).hands[0]), str(game.view.dealer)) == ("AS 4H", "XX 3H")
    assert notice_of(game) == game.table.cards_ahead == ""


def test_the_shoe_may_choose_a_card(game):
    game.bet()
    demo.draw_any(**game.command())
    assert game.live.game.cards_dealt == 1


def test_no_other_table_takes_a_typed_card(ann):
    with pytest.raises(RefusalError, match="Only a demo table"):
        type_cards(Game(ann), "AS")


def test_only_its_opener_sits_at_a_demo_table(game, bob):
    with pytest.raises(RefusalError, match="You may watch"):
        seating.sit_down(code=game.code, player=bob)


def test_leaving_a_demo_finishes_its_round_and_drops_the_pretend_money(game):
    game.bet()
    seating.leave(code=game.code, player_id=game.host.pk)
    assert not game.live.in_play
    assert not Bankroll.objects.filter(player=None)
