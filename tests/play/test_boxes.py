"""Several boxes and side bets at a table."""

import pytest

from tables.bank import services as bank
from tables.engine.errors import RefusalError
from tables.engine.parsing import parse_cards
from tables.engine.rules import CASINO, STRIP, EarlySurrender
from tables.management.commands.audit import audit
from tables.play.bookkeeping import services as bookkeeper
from tables.play.coach.pay_table import pay_table
from tables.play.coach.services import allow_hints
from tables.play.models.rounds import RoundRecord
from tables.play.models.tables import TableKind
from tables.play.services import closing, demo, host_controls, moves, seating
from tests.helpers.frames import frame_of
from tests.helpers.playing import Game, forget_tables, new_player, with_chart
from tests.helpers.sockets import Socket
from tests.server import wait_until

# Three boxes hold 8H 8H, 19 and 11, against a 10 with a 7 in the hole.
THREE = "8H 10S 6C 7D 8H 9S 5C 10D"


def you(game, player=None):
    return frame_of(game, player)["you"]


def names(frame):
    return {place["seat"]: place["name"] for place in frame["places"]}


def ledger(player):
    entries = player.bankrolls.get(currency="dollars").entries.exclude(round=None).order_by("pk")
    return list(entries.values_list("kind", "amount"))


def money_findings():
    """What the audit finds, but for the shoes that a test has rigged."""
    return [finding for finding in audit() if "seeds" not in finding]


def add_computers(game, *seats):
    with_chart(game.table.rules)
    host_controls.add_computers(code=game.code, player_id=game.host.pk, seats=seats)


def test_three_boxes_are_played_in_order_and_paid_from_one_bankroll(ann):
    game = Game(ann).stack(f"{THREE} KS").bet_boxes("50 pairs 10 21+3 10 / 20 / 30")
    mine = you(game)
    assert (mine["seat"], mine["boxes"], mine["hand"]) == (0, [0, 1, 2], "8H 8H")
    assert (mine["balance"], mine["undealt_text"]) == (1140, "$880")
    assert mine["status"] == "Your turn on box 1 of 3: 16."
    assert frame_of(game)["places"][0]["side_bets"] == [
        {"key": "pairs", "stake": 10, "line": "Suited pair", "net": 250},
        {"key": "three_card", "stake": 10, "line": None, "net": -10},
    ]
    assert you(game.move("stand"))["seat"] == 1
    assert you(game.move("stand"))["seat"] == 2
    assert money_findings() == []
    mine = you(game.move("double"))
    assert (mine["seat"], mine["net"], mine["balance"]) == (0, 270, 1270)
    assert "Side bets won $240." in mine["result"]
    assert ledger(ann) == [
        ("bet", -100),
        ("side_bet", -20),
        ("side_paid", 260),
        ("double", -30),
        ("payout", 160),
    ]
    assert list(ann.plays.order_by("number").values_list("seat", "net")) == [
        (0, 190),
        (1, 20),
        (2, 60),
    ]
    assert ann.bankrolls.get(currency="dollars").tally[:4] == (3, 2, 0, 1)
    figures = game.table.sittings.get().figures
    assert (figures.rounds, figures.net, figures.sides[:2]) == (1, 270, (20, 240))
    assert figures.sides.cost == pytest.approx(0.61093 + 0.46210, abs=1e-4)
    assert money_findings() == []


def test_a_loss_on_side_bets_is_not_called_a_win(ann):
    game = Game(ann).stack("10S 10H 9D 7C").bet_boxes("10 pairs 10 21+3 10").move("stand")
    assert "Your hand wins, but you lose overall." in you(game)["result"]
    assert 'class="verdict loss"' in you(game)["result"]


@pytest.mark.parametrize(
    ("move", "verdict"), [("stand", "Dealer&#x27;s 17 beats 16."), ("hit", "You bust with 26.")]
)
def test_a_lost_hand_that_a_side_bet_outweighs_is_told_as_both(ann, move, verdict):
    game = Game(ann).stack("8S 10H 8D 7C K").bet_boxes("10 pairs 10").move(move)
    assert f">{verdict} You win overall.<" in you(game)["result"]


def test_deal_repeats_the_last_bets_and_a_plain_amount_is_one_plain_box(ann):
    game = Game(ann).bet_boxes("50 pairs 10 / 20").run_to_the_end()
    assert you(game)["default_boxes"] == [
        {"amount": 50, "pairs": 10, "three_card": 0},
        {"amount": 20, "pairs": 0, "three_card": 0},
    ]
    bets = game.bet(None).run_to_the_end().live.record.bets
    assert [str(bet.box_bet) for bet in bets] == ["50:pairs=10", "20"]
    assert [str(bet.box_bet) for bet in game.bet(30).live.record.bets] == ["30"]


def test_a_refusal_numbers_a_box_as_the_felt_does(ann, bob):
    game = Game(ann, bob)
    seating.leave(code=game.code, player_id=ann.pk)
    assert you(game, bob)["open_boxes"] == [1, 0, 2]
    with pytest.raises(RefusalError, match=r"^Box 1: \$25 "):
        game.bet_boxes("50 / 25 / 30", bob)


def test_extra_boxes_are_the_nearest_free_seats(ann, bob, cat):
    game = Game(ann, bob, cat)
    seating.leave(code=game.code, player_id=bob.pk)
    add_computers(game, 3)
    assert [you(game, player)["open_boxes"] for player in (ann, cat)] == [[0, 1, 4], [2, 1, 4]]
    game.bet_boxes("10 / 20")
    assert you(game, cat)["open_boxes"] == [2, 4, 5]
    with pytest.raises(RefusalError, match="Seat 2 is taken"):
        add_computers(game, 1)
    game.bet_boxes("30 / 40 / 50", cat)
    dealt = [(bet.seat, bet.owner, bet.amount) for bet in game.live.record.bets]
    assert dealt == [(0, 0, 10), (1, 0, 20), (2, 2, 30), (3, 3, 10), (4, 2, 40), (5, 2, 50)]


def test_too_many_boxes_for_the_free_seats_are_refused_but_a_repeat_takes_what_is_free(ann):
    game = Game(ann).bet_boxes("10 / 20 / 30").run_to_the_end()
    add_computers(game, 1, 2, 3, 4, 5)
    balance = game.balance()
    with pytest.raises(RefusalError, match="too few free seats for 3 boxes") as refusal:
        game.bet_boxes("10x3")
    assert (refusal.value.code, game.balance()) == ("full", balance)
    mine = [(bet.seat, bet.amount) for bet in game.bet(None).live.record.bets if bet.owner == 0]
    assert mine == [(0, 10), (6, 20)]


def test_someone_who_sits_at_a_box_in_play_gets_it_from_the_next_round(ann, bob):
    game = Game(ann)
    add_computers(game, 2, 3, 4, 5, 6)
    game.stack("10 10 10 10 10 10 10 9 10 10 10 10 10 10 10 9").bet_boxes("10 / 20")
    seating.sit_down(code=game.code, player=bob)
    frame = frame_of(game, bob)
    assert (frame["you"]["seat"], frame["you"]["boxes"], names(frame)[1]) == (1, [], "ann")
    assert you(game.move("stand"))["seat"] == 1
    with pytest.raises(RefusalError, match="no hand in this round"):
        game.move("hit", bob)
    frame = frame_of(game.move("stand"), bob)
    assert (frame["you"]["boxes"], names(frame)[1], game.balance(bob)) == ([1], "bob", 1000)
    assert "result" not in frame["you"]
    assert (you(game)["open_boxes"], game.balance()) == ([0], 1030)


def test_someone_who_sits_at_a_box_with_a_bet_waits_and_holds_nobody_up(ann, bob, cat):
    game = Game(ann, bob)
    add_computers(game, 3, 4, 5, 6)
    game.stack("2 3 4 5 6 7 8 9 2 3 4 5 6 7 8 9").bet_boxes("10 / 20")
    seating.sit_down(code=game.code, player=cat)
    assert you(game, cat)["status_code"] == "next_round"
    assert "bet" not in you(game, cat)["commands"]
    with pytest.raises(RefusalError, match="You join the next"):
        game.bet(10, cat)
    assert game.bet(10, bob).live.in_play
    assert game.live.sitter(cat.pk).seat.missed_bets == 0
    assert "bet" in you(game.run_to_the_end(), cat)["commands"]


def test_a_newcomer_takes_an_empty_seat_before_an_extra_box(ann, bob):
    game = Game(ann).stack(THREE).bet_boxes("10x3")
    seating.sit_down(code=game.code, player=bob)
    assert you(game, bob)["boxes"] == [3]


def test_a_computer_players_hand_never_becomes_that_of_the_person_who_takes_its_seat(ann, bob):
    game = Game(ann)
    add_computers(game, 1, 2, 3, 4, 5, 6)
    game.stack("10 10 10 10 10 10 10 9 10 10 10 10 10 10 10 9").bet()
    seating.sit_down(code=game.code, player=bob)
    frame = frame_of(game, bob)
    assert (frame["you"]["boxes"], frame["you"]["in_round"]) == ([], False)
    assert [place["leaving"] for place in frame["places"]] == [False] * 6 + [True]
    assert frame_of(game.move("stand"), bob)["places"][6]["hands"] == []


def test_taking_bets_back_frees_the_boxes_and_returns_every_stake(ann, bob):
    game = Game(ann, bob).bet_boxes("50 pairs 10 / 20 21+3 20")
    assert [(p["seat"], p["owner"], p["bet"]) for p in frame_of(game)["places"]] == [
        (0, 0, 50),
        (1, 1, 0),
        (2, 0, 20),
    ]
    assert (game.balance(), audit()) == (900, [])
    moves.take_back(**game.command())
    assert (game.balance(), you(game, bob)["open_boxes"], audit()) == (1000, [1, 2, 3], [])


def test_a_double_on_one_box_leaves_less_for_the_next_and_a_side_bet_can_pay_for_one(ann):
    game = Game(ann).stack("5C 6C 7D 6S 5S 10D 9C").bet_boxes("300 / 300")
    assert "double" not in you(game.move("double"))["commands"]
    other = Game(new_player("dan")).stack("5C 7D 5S 10D").bet_boxes("500 pairs 500")
    assert "double" in you(other)["commands"]


def test_insurance_and_early_surrender_are_asked_for_each_box(ann):
    game = Game(ann, rules=STRIP.adjusted(early_surrender=EarlySurrender.ANY))
    game.stack("10 10 10 KD 6 7 8 AS").bet_boxes("20 / 40 / 60")
    assert you(game)["status"].startswith("Surrender early on box 1 of 3 (16)")
    mine = you(game.move("surrender").move("play_on").move("play_on"))
    assert (mine["seat"], mine["most_insurance"]) == (1, 20)
    mine = you(game.move("insure"))
    assert (mine["seat"], mine["most_insurance"]) == (2, 30)
    assert you(game.move("decline"))["net"] == -10 + 0 - 60


def test_one_clock_answers_an_offer_on_every_box_and_counts_as_one_timeout(ann, bob):
    game = Game(ann, bob).stack("10 10 10 10 7D 6 7 8 9 AS").bet_boxes("10x3").bet(10, bob)
    deadline = game.table.deadline
    assert game.move("decline").move("decline", bob).table.deadline == deadline
    seat = game.run_out_the_clock().live.sitter(ann.pk).seat
    assert (game.view.phase, seat.timeouts, seat.departure) == ("playing", 1, "")


def test_leaving_stands_on_every_box_and_pays_them(ann):
    game = Game(ann).stack(THREE).bet_boxes("50 pairs 10 / 20 / 30")
    seating.leave(code=game.code, player_id=ann.pk)
    bookkeeper.catch_up()
    assert (game.balance(), ann.plays.count(), money_findings()) == (1000 + 200 + 20 - 30, 3, [])


def test_a_round_resumes_from_its_row_without_paying_side_bets_again(ann):
    game = Game(ann).stack(THREE).bet_boxes("50 pairs 10 / 20 / 30").move("stand")
    before = frame_of(game)
    forget_tables()
    assert frame_of(game) == before
    game.run_to_the_end()
    assert [kind for kind, _ in ledger(ann)].count("side_paid") == 1


@pytest.mark.parametrize("is_damaged", [False, True])
def test_voiding_undoes_side_bets(ann, is_damaged):
    game = Game(ann).stack(THREE).bet_boxes("50 pairs 10 21+3 10 / 20 / 30")
    if is_damaged:
        RoundRecord.objects.update(bets_text="?")
        forget_tables()
    closing.void_round(game.code)
    assert ledger(ann)[-2:] == [("refund", 120), ("reversal", -260)]
    assert (game.balance(), money_findings()) == (1000, [])


def test_voiding_never_takes_a_balance_below_zero(ann, bob):
    game = Game(ann).stack(THREE).bet_boxes("50 pairs 50 / 20 / 30")
    bankroll = ann.bankrolls.get(currency="dollars")
    bank.adjust(
        bankroll_id=bankroll.pk, amount=40 - bankroll.balance, reason="x", administrator=bob
    )
    closing.void_round(game.code)
    assert ledger(ann)[-2:] == [("refund", 150), ("reversal", -190)]
    assert (game.balance(), money_findings()) == (0, [])


def test_the_audit_finds_a_side_bet_that_was_paid_wrongly_or_priced_from_other_cards(ann):
    game = Game(ann).stack(THREE).bet_boxes("50 pairs 10 / 20 / 30").run_to_the_end()
    record = game.live.record
    RoundRecord.objects.update(card_counts_text=" ".join(["5"] * 52))
    assert any("not the next in shoe" in finding for finding in audit())
    record.save()
    record.entries.filter(kind="side_paid").update(amount=130)
    assert any("calls for 110 staked and 300 paid" in finding for finding in audit())


def test_a_round_whose_side_bets_can_not_be_priced_holds_up_no_later_one(ann):
    game = Game(ann).stack("10S 10H 9D 7C").bet_boxes("10 pairs 10")
    RoundRecord.objects.update(card_counts_text=" ".join(["0"] * 52))
    forget_tables()
    game.move("stand").round("10S 10H 9D 7C", "stand")
    assert [play.round for play in ann.plays.all()] == [game.live.record]


def test_a_batch_never_splits_a_players_boxes(ann, monkeypatch):
    monkeypatch.setattr(bookkeeper, "BATCH", 1)
    with_chart(STRIP)
    game = Game(ann).stack("10 10 10 7 10 10 10 10").bet_boxes("10x3").run_to_the_end()
    figures = game.table.sittings.get().figures
    assert (figures.rounds, figures.net, figures.decisions) == (1, 30, 3)


def test_a_demo_asks_for_each_boxs_card_and_pays_and_voids_pretend_money(ann):
    game = Game(ann, kind=TableKind.DEMO).bet_boxes("50 pairs 10 / 20")
    asked = []
    for card in parse_cards("8H 10S 7D 8S 9S 10D"):
        asked.append(you(game)["status"])
        demo.type_cards(**game.command(), cards=[card])
    assert asked[:2] == asked[3:5] == ["Card for your box 1", "Card for your box 2"]
    assert you(game)["balance"] == 920 + 70
    closing.void_round(game.code)
    assert (you(game)["balance"], ledger(ann), audit()) == (1000, [], [])


def test_classic_and_casino_offer_neither(ann):
    mine = you(Game(ann, rules=CASINO))
    assert (mine["open_boxes"], mine["side_bets"]) == ([0], [])


def test_starting_again_clears_the_felt_and_the_bets_to_repeat(ann):
    game = Game(ann).stack("10 10 10 6 6 10").bet_boxes("500x2").run_to_the_end()
    moves.start_again(**game.command())
    frame = frame_of(game)
    assert (frame["dealer_hand"], frame["cards"], names(frame)) == (None, {}, {0: "ann"})
    assert frame["you"]["default_boxes"] == [{"amount": 10, "pairs": 0, "three_card": 0}]


def test_the_pay_table_follows_the_shoe_only_between_rounds_and_where_hints_are_allowed(ann):
    def pairs():
        return pay_table(game.live)["side_bets"][0]

    with_chart(STRIP)
    game = Game(ann).stack("10S 10H 9D 7C")
    assert pay_table(game.live)["edge"] == pytest.approx(0.0033, abs=0.0001)
    assert pairs()["edge"] == pairs()["edge_now"] == pytest.approx(0.061093, abs=1e-6)
    game.bet()
    assert pairs()["edge_now"] is None
    game.move("stand")
    assert pairs()["edge_now"] != pairs()["edge"]
    assert f"{pairs()['edge_now']:.2%}" in pay_table(game.live)["html"]
    allow_hints(code=game.code, player_id=ann.pk, allowed=False)
    assert pairs()["edge_now"] is None


def test_a_program_bets_on_boxes_and_gets_one_line_on_them_all(server, ann):
    with_chart(STRIP)
    game = Game(ann).stack("10S 5C 10H 10D 2C KD")
    socket = Socket(server, game.code, ann)
    boxes = [{"amount": 50, "pairs": "$10", "three_card": 0}, {"amount": "20", "pairs": None}]
    turn = socket.sync().you["turn"]
    socket.play("bet", boxes=boxes).send("bet", boxes=boxes, turn=turn).expect("stale")
    assert socket.play("stand").send("hint").expect("hint")["move"] == "hit"
    assert socket.send("stand", check=True).expect("warning")["best"] == "hit"
    told = socket.play("stand").expect("coach", where=lambda message: message["line"])
    assert told["line"]["text"].startswith("Standing on 7 cost $")
    assert told["line"]["text"].endswith(" Side bets cost $0.61 on average.")
    sitting = told["sitting"]
    assert (sitting["rounds"], sitting["net"], sitting["side_net"]) == (1, 40, 60)
    wait_until(lambda: ann.plays.filter(is_graded=True).count() == 2)
    socket.play("typed", text="d 10 21+3 10 / 20x2")
    assert [str(bet.box_bet) for bet in game.live.record.bets] == ["10:three_card=10", "20", "20"]


def test_malformed_boxes_get_their_cause_and_change_nothing(server, ann):
    game = Game(ann)
    socket, version = Socket(server, game.code, ann), game.table.version
    for boxes, cause in [
        ("10", "as a list of objects"),
        ([10], "as a list of objects"),
        ([{"amount": 10, "pair": 10}], "any of: pairs, three_card"),
        ([], "1 to 3 boxes, not 0"),
        ([{"pairs": 10}], "No amount"),
        ([{"amount": 10, "pairs": -10}], "negative"),
        ([{"amount": 10, "pairs": True}], "not an amount"),
        ([{"amount": 10}] * 4, "1 to 3 boxes, not 4"),
    ]:
        assert cause in socket.refused("bet", boxes=boxes)
    assert "not both" in socket.refused("bet", amount=10, boxes=[{"amount": 10}])
    assert (game.table.version, game.balance()) == (version, 1000)
