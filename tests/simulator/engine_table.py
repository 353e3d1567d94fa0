"""The simulator's table, played slowly by the engine and the coach, to hold the kernel against."""

from itertools import cycle

from tables.coach.counts import unseen_cards
from tables.coach.indices import insurance_index
from tables.coach.situation import seat_situation
from tables.coach.systems import TRUE_COUNT_LIMIT
from tables.engine.cards import DECK
from tables.engine.feeding import next_input
from tables.engine.inputs import Bet, Decision, Move
from tables.engine.round import Round
from tables.engine.shoe import Shoe
from tables.engine.view import CardNeed
from tests.solved import chart_for

BET, FUNDS = 10, 10**6


def shuffled_shoes(rules, random, how_many, clumps=True):
    """Every other shoe has its ranks in clumps, which makes for resplits and extreme counts."""

    def shoe(clumping):
        places = {points: random.random() * clumping for points in range(1, 11)}
        return sorted(DECK * rules.decks, key=lambda card: places[card.points] + random.random())

    return [shoe(3 * (number % 2) * clumps) for number in range(how_many)]


class Shoes:
    """A supply of cards from some shoes in turn."""

    def __init__(self, shoes):
        self.shoes = cycle(shoes)
        self.reshuffle()

    def reshuffle(self):
        self.shoe = Shoe(next(self.shoes))

    def __getattr__(self, name):
        return getattr(self.shoe, name)


def engine_rounds(plan, indices, shoes, rounds):
    """The betting count before each round, and the round. The plan's player has the last boxes.

    As at a real table, a shuffle is due after a round, and again once the next bets are placed.
    """
    rules, own, system = plan.rules, plan.other_players, plan.system
    chart, supply = chart_for(rules), Shoes(shoes)
    insurance = plan.edits.edited(insurance_index(rules, system))

    def whole(count):
        return min(max(plan.rounding.apply(count), -TRUE_COUNT_LIMIT), TRUE_COUNT_LIMIT)

    def move(situation, seat, unseen):
        if seat < own or not plan.count:
            return Move.DECLINE if situation.is_insurance else chart.move(situation)
        count = whole(system.playing_count(unseen))
        if situation.is_insurance:
            return insurance.move(count) if insurance else Move.DECLINE
        return indices.choose(chart, situation, count)

    def shuffle_if_due(seats):
        if not supply.cards_left or rules.needs_shuffle(supply.cards_left, seats):
            supply.reshuffle()

    for _ in range(rounds):
        count = whole(system.betting_count(supply.counts()))
        seats = own + plan.boxes_at(count)
        shuffle_if_due(seats)
        before = supply.counts()
        bets = [Bet(seat, BET, FUNDS, held_by=own if seat > own else None) for seat in range(seats)]
        game = Round(rules, bets)
        while game.need:
            if isinstance(game.need, CardNeed):
                game.apply(next_input(rules, supply).entry)
            else:
                seat = game.need.seats[0]
                situation = seat_situation(rules, game.view(), before, seat=seat, funds=FUNDS)
                made = move(situation, seat, unseen_cards(rules, game.view(), before))
                game.apply(Decision(seat, made, FUNDS, BET // 2 * (made is Move.INSURE)))
        shuffle_if_due(seats)
        yield count, game
