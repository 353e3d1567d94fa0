from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine.boxes import BoxBet, total_staked
from tables.engine.cards import DECK, Card, read_cards
from tables.engine.errors import RefusalError
from tables.engine.inputs import Bet, Decision, Move, ShoeEvent
from tables.engine.log import read_bets, read_log, write_bets, write_log
from tables.engine.outcomes import Outcome
from tables.engine.round import Round
from tables.engine.rules import CASINO, NAMED_RULES, DoubleOn, EarlySurrender, Payout, Rules, RunOut
from tables.engine.shoe import Shoe
from tables.engine.side_bets import SIDE_BETS
from tables.engine.view import CardNeed, Phase

custom_rules = st.builds(
    replace,
    st.just(CASINO),
    run_out=st.sampled_from(RunOut),
    double_on=st.sampled_from(DoubleOn),
    early_surrender=st.sampled_from(EarlySurrender),
    max_boxes=st.sampled_from([1, 3]),
    max_hands=st.sampled_from([2, 3, 4, None]),
    blackjack_pays=st.sampled_from(Payout),
    **{name: st.booleans() for name, value in CASINO.to_json().items() if type(value) is bool},
).filter(lambda rules: rules.surrender or rules.early_surrender is EarlySurrender.NO)
any_rules = st.sampled_from(list(NAMED_RULES.values())) | custom_rules
# Rich in aces and eights, so that splits and insurance are common.
CARDS = [*DECK, *[card for card in DECK if card.points in (1, 8)] * 3]


def random_bets(rules, rng):
    """The bets of some players, on as many boxes and with such side bets as the rules offer."""
    seats, bets = rng.sample(range(7), rng.randint(1, 7)), []
    while seats:
        boxes = rng.randint(1, rules.max_boxes)
        (owner, *extra), seats, funds = seats[:boxes], seats[boxes:], rng.choice([0, 1, 3, 40, 500])
        for seat in [owner, *extra]:
            tens = rng.randint(1, 5)
            sides = {key: 10 * rng.randint(0, tens) * rules.side_bets for key in SIDE_BETS}
            box = BoxBet.of(10 * tens, **sides)
            bets.append(Bet(seat, box.amount, funds, box.sides, None if seat == owner else owner))
    return bets


def random_round(rules, rng, watch=lambda game, funds: None):
    """Play a round at random, calling `watch` before each input."""
    bets = random_bets(rules, rng)
    funds = {bet.owner: bet.funds for bet in bets}
    shoe = Shoe(rng.sample(CARDS, rng.randint(1, len(CARDS))))
    game, drawn = Round(rules, bets), []
    while game.need:
        assert len(game.log) < 500, "the round never ends"
        watch(game, funds)
        phase = game.phase
        if not isinstance(game.need, CardNeed):
            seat = rng.choice(game.need.seats)
            left = funds[game.bets[seat].owner]
            decision = Decision(seat, rng.choice(game.moves(seat, left)), left, 1)
            game.apply(decision)
            assert game.cost(decision) <= left, "a stake passes the bankroll"
            assert left or phase is not Phase.INSURANCE, "insurance is offered with nothing left"
            funds[game.bets[seat].owner] -= game.cost(decision)
        elif shoe.cards_left:
            drawn.append(shoe.draw())
            game.apply(drawn[-1])
        elif rules.run_out is RunOut.RESHUFFLE:
            game.apply(ShoeEvent.RESHUFFLE)
            shoe = Shoe(rng.sample(CARDS, 20))
        else:
            game.apply(ShoeEvent.RUN_OUT)
        if phase is Phase.DEALING and game.phase is not phase:
            for box in game.view().seats:
                funds[box.owner] += box.side_returned
    return game, drawn, funds


def random_play(test):
    rngs = st.randoms(use_true_random=True)
    return settings(max_examples=150)(given(rules=any_rules, rng=rngs)(test))


@random_play
def test_every_card_drawn_is_on_the_table_once(rules, rng):
    game, drawn, _ = random_round(rules, rng)
    hands = game.view().hands
    assert Counter(card for hand in hands for card in hand.cards) == Counter(drawn)
    assert all(
        drawn[o] == c for hand in hands for o, c in zip(hand.orders, hand.cards, strict=True)
    )


@random_play
def test_money_is_conserved(rules, rng):
    game, _, funds = random_round(rules, rng)
    view = game.view()
    gains = {"win": 1, "push": 0, "loss": -1, "bust": -1, "surrender": -0.5}
    gains[Outcome.BLACKJACK] = {"3 to 2": 1.5, "6 to 5": 1.2, "1 to 1": 1}[rules.blackjack_pays]
    for owner, left in funds.items():
        boxes = view.boxes(owner)
        began = game.bets[owner].funds + total_staked(game.bets[box.seat].box_bet for box in boxes)
        assert left >= 0
        assert left + sum(box.payout for box in boxes) == began + sum(box.net for box in boxes)
    for seat in view.seats:
        insurance = seat.insurance * (2 if view.dealer.is_blackjack else -1)
        hands = sum(round(gains[hand.outcome] * hand.stake) for hand in seat.hands)
        sides = sum(side.stake * side.side_bet.pays.get(side.line, -1) for side in seat.sides)
        was_dealt = game.cards_dealt > 2 * len(view.seats) + rules.hole_card
        assert seat.net == insurance + hands + sides * was_dealt


@random_play
def test_a_move_is_accepted_exactly_when_it_is_offered(rules, rng):
    def state(game):
        # Worked out afresh, since the view that a round remembers would hide a stray change.
        return game._whole_view(), list(game.log)

    def try_a_move(game, funds):
        seats = getattr(game.need, "seats", ())
        seat = rng.choice([*seats, *seats, rng.randrange(7)])
        decision = Decision(seat, rng.choice(list(Move)), funds.get(seat, 100), 1)
        copy, before = game.fork(), state(game)
        try:
            copy.apply(decision)
            accepted = True
        except RefusalError:
            accepted = False
        assert accepted == (decision.move in game.moves(seat, decision.funds))
        assert accepted or state(copy) == before
        assert state(game) == before

    random_round(rules, rng, try_a_move)


@random_play
def test_the_moves_on_offer_are_those_that_the_check_lets_through(rules, rng):
    def compare(game, funds):
        for seat, bet in game.bets.items():
            left = funds[bet.owner]
            allowed = [move for move in Move if not game.refusal(Decision(seat, move, left, 1))]
            assert list(game.moves(seat, left)) == allowed

    random_round(rules, rng, compare)


@random_play
def test_the_parts_of_the_view_agree_with_the_whole(rules, rng):
    def compare(game, funds):
        view = game.view()
        assert game.up == (view.up_card.points if view.up_card else 0)
        assert game.face_up() == [
            card
            for hand in view.hands
            for card, order in zip(hand.cards, hand.orders, strict=True)
            if card and order >= max(view.reshuffles, default=0)
        ]
        for box in view.seats:
            if view.is_settled or game.waits_for(box.seat):
                hand, hands = game.current_hand(box.seat)
                shown = box.hands[-1 if view.is_settled else view.need.hand]
                assert (hand.cards, hands) == (shown.cards, len(box.hands))

    game, _, funds = random_round(rules, rng, compare)
    compare(game, funds)
    assert list(map(game.net, game.bets)) == [box.net for box in game.view().seats]


def test_no_part_of_the_view_gives_away_a_face_down_card():
    game = Round(CASINO, [Bet(0, 10, 10), Bet(1, 10, 10)])
    game.play_on([*read_cards("5S 9S KH 6S 9H 7C"), Decision(0, Move.DOUBLE, 10), DECK[0]])
    for part in (game.current_hand, game.net):
        with pytest.raises(RefusalError):
            part(0)


@random_play
def test_a_stored_log_replays_to_the_same_result(rules, rng):
    game, _, _ = random_round(rules, rng)
    stored, bets = Rules.from_json(rules.to_json()), read_bets(write_bets(game.bets.values()))
    assert Round.replay(stored, bets, read_log(write_log(game.log))).view() == game.view()


@random_play
def test_the_view_is_the_same_whatever_the_face_down_cards_are(rules, rng):
    def swap_hidden_cards(game, funds):
        if game.phase is Phase.DEALER:
            return
        view = game.view()
        hidden = {hand.orders[2] for hand in view.hands[1:] if hand.doubled and hand.orders[2:]}
        hidden = (hidden if rules.double_face_down else set()) | {view.hole_order}
        checked = game.phase is Phase.PLAYING
        # After the check, the hole card is known to make no blackjack.
        others = [card for card in DECK if not (checked and card.points in (1, 10))]
        orders = iter(range(game.cards_dealt))
        log = [
            rng.choice(others) if isinstance(entry, Card) and next(orders) in hidden else entry
            for entry in game.log
        ]
        assert Round.replay(rules, game.bets.values(), log).view() == view

    random_round(rules, rng, swap_hidden_cards)
