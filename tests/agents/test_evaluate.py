"""The judge's figures, against reference values, brute force and the engine itself."""

import random
from functools import cache
from statistics import fmean, stdev

import pytest

from tables.agents.evaluation import evaluate
from tables.coach import advise, best_move, compute_chart, seat_situation, typed_situation
from tables.coach.counts import POINTS, full_shoe, without
from tables.engine import CASINO, DECK, STRIP, Bet, CardNeed, Decision, Move, Round, vary
from tests.coach.brute_force import BruteForce, total

ONE_DECK = vary(STRIP, ["decks=1"])


def first_of(situation, *moves):
    return next(move for move in moves if move in situation.moves)


def stand(situation):
    return first_of(situation, Move.STAND, Move.DECLINE, Move.PLAY_ON)


def hit_under(points):
    def policy(situation):
        hits = Move.HIT in situation.moves and situation.total.points < points
        return Move.HIT if hits else stand(situation)

    return policy


def odd(situation):
    points = situation.total.points
    wanted = {
        Move.INSURE: points > 11,
        Move.SURRENDER: points == 15,
        Move.SPLIT: True,
        Move.DOUBLE: 9 < points < 14,
        Move.HIT: points < 10,
    }
    return next((m for m in wanted if wanted[m] and m in situation.moves), None) or stand(situation)


def asked_of(policy, rules):
    asked = []
    result = evaluate(lambda situation: asked.append(situation) or policy(situation), rules)
    return result, asked


@cache
def like_the_dealer():
    return evaluate(hit_under(17), STRIP)


def test_simple_policies_match_a_separate_simulator():
    assert like_the_dealer().value == pytest.approx(-0.05677, abs=0.0002)
    assert evaluate(hit_under(12), "strip").value == pytest.approx(-0.08004, abs=0.0002)


@pytest.mark.parametrize(
    ("rules", "edge"),
    [(CASINO, -0.00162), (vary(STRIP, ["hole_card=no", "early_surrender=not_ace"]), 0.00263)],
)
def test_perfect_play_is_worth_minus_the_house_edge_and_makes_no_mistake(rules, edge):
    result = evaluate(best_move, rules)
    assert result.value == result.best == pytest.approx(-edge, abs=0.0001)
    assert (result.gap, result.mistakes) == (0, ())
    assert str(result).endswith("gap 0.00000\nNo mistakes.")


def test_the_quick_best_move_is_the_best_of_the_advice():
    _, asked = asked_of(odd, vary(ONE_DECK, ["early_surrender=any", "resplit_aces=yes"]))
    for situation in asked[::23]:
        assert best_move(situation) is advise(situation).best
    nearly_all = "A 2 3 4 5 6 7 8 9 10 J Q " * 3 + "A 2 3 7 8 9 10 J Q K K"
    last_cards = typed_situation(CASINO, hand="4 5 K", dealer="6", seen=nearly_all)
    assert last_cards.may_run_out
    assert best_move(last_cards) is advise(last_cards).best


def test_the_chart_loses_a_little_by_looking_only_at_the_total():
    result = evaluate(compute_chart(STRIP).move, STRIP)
    worst = result.mistakes[0]
    assert 0 < result.gap < 0.0001
    assert (worst.hand, worst.up, worst.move, worst.best) == ("Hard 16", 10, Move.HIT, Move.STAND)
    assert len(worst.situation.hand) == 3
    assert "<0.00001" in str(result)


def test_the_mistakes_are_in_order_and_their_costs_add_up_to_the_gap():
    result = like_the_dealer()
    costs = [mistake.cost for mistake in result.mistakes]
    assert costs == sorted(costs, reverse=True)
    assert costs[-1] > 0
    assert sum(costs) == pytest.approx(result.best - result.value)
    assert len({(m.hand, m.up, m.move, m.best) for m in result.mistakes}) == len(costs)


def test_a_mistake_costs_its_chance_times_what_the_coach_says():
    [eights] = (m for m in like_the_dealer().mistakes if (m.hand, m.up) == ("Pair of 8s", 10))
    no_blackjack = 1 - 24 / 309
    assert eights.chance == pytest.approx(96 / 312 * 24 / 311 * 23 / 310 * no_blackjack)
    assert eights.situation == typed_situation(STRIP, hand="8 8", dealer="10")
    shortfall = advise(eights.situation).shortfall(Move.HIT)
    assert (eights.best, eights.cost) == (Move.SPLIT, pytest.approx(eights.chance * shortfall))


def test_a_result_prints_as_a_short_table():
    assert like_the_dealer().report(2).splitlines() == [
        "Vegas Strip: value -0.05676, perfect play -0.00330, gap 0.05345",
        "Hand      Dealer  Move  Best   Chance     Cost",
        "Hard 16   5       Hit   Stand  0.940%  0.00274",
        "Hard 16   6       Hit   Stand  0.927%  0.00256",
        "138 more                               0.04816",
    ]
    assert len(str(like_the_dealer()).splitlines()) == 13
    assert max(len(repr(each)) for each in (like_the_dealer(), *like_the_dealer().mistakes)) < 120


def gain(rules, up, hand, policy):
    """What a policy wins over standing, for each time that one deal comes."""

    def only_there(situation):
        out = without(without(full_shoe(1), [up]), hand)
        # The deal's own cards, and no other first cards, are gone.
        is_there = situation.up == up and (
            situation.unseen == out or len(situation.hand) > 2 or situation.hands > 1
        )
        return policy(situation) if is_there else stand(situation)

    chance, shoe = 1 + (hand[0] != hand[1]), full_shoe(1)
    for card in (up, *hand):
        chance, shoe = chance * shoe[card - 1] / sum(shoe), without(shoe, [card])
    return (evaluate(only_there, rules).value - standing_value(rules)) / chance


@cache
def standing_value(rules):
    return evaluate(stand, rules).value


class HitsUnder18(BruteForce):
    def best(self, hand, worlds):
        return self.hit(hand, worlds) if total(hand) < 18 else self.stand(hand, worlds)


@pytest.mark.parametrize("changes", [["early_surrender=any"], ["hole_card=no"]])
def test_single_moves_match_a_brute_force(changes):
    rules, hand = vary(ONE_DECK, changes), (5, 9)
    brute = HitsUnder18(rules, 10, without(full_shoe(1), (10, *hand)))
    played = brute.clear if rules.hole_card else 1
    standing = played * brute.stand(hand, brute.worlds) - (1 - played)
    hitting = played * brute.hit(hand, brute.worlds) - (1 - played)
    surrendering = brute.surrender(hand, brute.worlds)

    def trying(move):
        return lambda situation: move if move in situation.moves else stand(situation)

    assert gain(rules, 10, hand, hit_under(18)) == pytest.approx(hitting - standing)
    assert gain(rules, 10, hand, trying(Move.SURRENDER)) == pytest.approx(surrendering - standing)
    assert gain(rules, 1, (1, 10), trying(Move.INSURE)) == pytest.approx((3 * 15 / 49 - 1) / 2)


@pytest.mark.parametrize(("card", "most", "error"), [(8, 2, 1e-9), (8, 3, 5e-4), (10, 3, 5e-4)])
def test_a_split_matches_a_brute_force_that_deals_every_second_card(card, most, error):
    @cache
    def standing(hand, unseen):
        brute = BruteForce(ONE_DECK, 9, unseen)
        return brute.stand(hand, brute.worlds)

    def split(unseen, hands, left):
        # A hand's value depends on the cards before it, and on average not on those after it.
        value = 0
        for second in filter(lambda points: unseen[points - 1], POINTS):
            chance, rest = unseen[second - 1] / sum(unseen), without(unseen, [second])
            if second == card and hands < most:
                value += chance * split(rest, hands + 1, left + 1)
            elif hands == most:
                value += chance * left * standing((card, second), rest)
            else:
                later = split(rest, hands, left - 1) if left > 1 else 0
                value += chance * (standing((card, second), rest) + later)
        return value

    def policy(situation):
        splits = Move.SPLIT in situation.moves and situation.hands < most
        return Move.SPLIT if splits else Move.STAND

    unseen = without(full_shoe(1), (9, card, card))
    expected = split(unseen, 2, 2) - standing((card, card), unseen)
    assert gain(ONE_DECK, 9, (card, card), policy) == pytest.approx(expected, abs=error)


def test_splitting_again_too_seldom_and_too_often_are_both_mistakes():
    def policy(situation):
        splits = Move.SPLIT in situation.moves and (situation.hands == 1 or situation.hand[0] == 10)
        return Move.SPLIT if splits else stand(situation)

    found = {(m.hand, m.up): (m.move, m.best) for m in evaluate(policy, STRIP).mistakes}
    assert found["Pair of 8s after a split", 6] == (Move.STAND, Move.SPLIT)
    assert found["Pair of 10s after a split", 6] == (Move.SPLIT, Move.STAND)


@pytest.mark.parametrize(
    "rules",
    [
        vary(ONE_DECK, ["early_surrender=any", "resplit_aces=yes"]),
        vary(CASINO, ["hole_card=no", "blackjack_pays=6:5"]),
    ],
)
def test_rounds_on_the_engine_meet_the_same_situations_and_win_as_much(rules):
    result, asked = asked_of(odd, rules)
    known, dice, funds, nets, met = set(asked), random.Random(1), 10**6, [], set()
    assert len(known) == len(asked)
    for _ in range(3000):
        game, cards = Round(rules, [Bet(0, 10, funds)]), dice.sample(DECK, 40)
        while game.need:
            if isinstance(game.need, CardNeed):
                game.apply(cards.pop())
            else:
                situation = seat_situation(rules, game.view(), full_shoe(1), seat=0, funds=funds)
                # The later hands of a split have seen more cards than the model follows.
                assert situation in known or game.need.hand
                met.add(move := odd(situation))
                game.apply(Decision(0, move, funds, 5 * (move is Move.INSURE)))
        nets.append(game.view().seat(0).net / 10)
    assert met >= set(Move) - {Move.PLAY_ON}
    assert result.value == pytest.approx(fmean(nets), abs=3 * stdev(nets) / len(nets) ** 0.5)


def test_a_policy_is_asked_only_about_hands_that_it_reaches():
    _, asked = asked_of(stand, ONE_DECK)
    hands_but_blackjack, offers_of_insurance = 54 * 10, 55
    assert len(asked) == hands_but_blackjack + offers_of_insurance

    def surrender(situation):
        return first_of(situation, Move.SURRENDER, Move.DECLINE)

    _, asked = asked_of(surrender, vary(ONE_DECK, ["early_surrender=any"]))
    assert [situation.hand for situation in asked if situation.is_insurance] == [(1, 10)]


def test_no_hand_holds_more_of_a_card_than_the_shoe_has():
    def policy(situation):
        return Move.SPLIT if situation.hand == (1, 1) else Move.STAND

    _, asked = asked_of(policy, "classic 1D")
    for situation in asked:
        out = [situation.up, *situation.hand, *[1] * situation.waiting]
        assert sum(situation.unseen) == 52 - len(out)
        assert situation.unseen == without(full_shoe(1), out)
    assert max(situation.hands for situation in asked) == 4


def test_a_random_policy_is_held_to_one_answer_for_each_hand():
    dice, answers = random.Random(1), {}

    def policy(situation):
        assert situation not in answers
        return answers.setdefault(situation, dice.choice(situation.moves))

    result = evaluate(policy, ONE_DECK)
    assert result == evaluate(answers.__getitem__, ONE_DECK)
    assert all(mistake.cost > 0 and mistake.chance > 0 for mistake in result.mistakes)
