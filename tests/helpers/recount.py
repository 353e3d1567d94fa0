"""A recount of the stored rounds that shares no code with the engine or the reports.

It reads each log as text, deals the cards out by the printed rules, and pays the hands itself.
"""

import json
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction

from tables.play.models.rounds import RoundRecord


def value(card):
    return {"A": 1, "J": 10, "Q": 10, "K": 10}.get(card[0]) or int(card[:-1])


def total(cards):
    hard = sum(map(value, cards))
    return hard + 10 if hard <= 11 and 1 in map(value, cards) else hard


def pairs_odds(cards):
    (rank, suit), (other_rank, other_suit) = ((card[:-1], card[-1]) for card in cards[:2])
    if rank != other_rank:
        return -1
    return 25 if suit == other_suit else 12 if (suit in "DH") == (other_suit in "DH") else 6


def three_card_odds(cards):
    low, middle, high = sorted(RANKS.index(card[:-1]) for card in cards)
    flush = len({card[-1] for card in cards}) == 1
    if low == high:
        return 100 if flush else 30
    if (middle, high) == (low + 1, low + 2) or (low, middle, high) == (0, 11, 12):
        return 40 if flush else 10
    return 5 if flush else -1


RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
ODDS = {"pairs": pairs_odds, "three_card": three_card_odds}


@dataclass
class Hand:
    cards: list
    stake: int
    doubled: bool = False
    outcome: str = ""
    net: int = 0


@dataclass
class Seat:
    round: int
    at: datetime
    rules: dict
    bet: int
    hands: list
    dealer: list
    dealt: list = field(default_factory=list)
    moves: list = field(default_factory=list)
    insurance: int = 0
    owner: int = 0
    sides: dict = field(default_factory=dict)

    @property
    def side_nets(self):
        cards = [*self.dealt, self.dealer[1]]
        return {key: stake * ODDS[key](cards) for key, stake in self.sides.items()}

    @property
    def side_staked(self):
        return sum(self.sides.values())

    @property
    def side_net(self):
        return sum(self.side_nets.values())

    @property
    def dealer_blackjack(self):
        return total(self.dealer[:2]) == 21

    @property
    def blackjack(self):
        return total(self.dealt) == 21

    @property
    def insurance_net(self):
        return self.insurance * (2 if self.dealer_blackjack else -1)

    @property
    def staked(self):
        return self.insurance + sum(hand.stake for hand in self.hands)

    @property
    def net(self):
        return self.insurance_net + sum(hand.net for hand in self.hands)

    @property
    def bets_won(self):
        return Fraction(self.net, self.bet)

    @property
    def cell(self):
        low, high = sorted(map(value, self.dealt))
        kind = "pair" if low == high else "soft" if low == 1 else "hard"
        return f"{kind}-{low if low == high else total(self.dealt)}-{value(self.dealer[1])}"


def recount(seat_number=0):
    """The boxes of one seat's player in every settled round, in order.

    A box's `staked`, `net` and `bets_won` leave its side bets out.
    """
    records = RoundRecord.objects.filter(status="settled").order_by("ended_at", "id")
    tables = (_deal_out(record) for record in records.exclude(table__kind="demo"))
    return [box for seats in tables for box in seats.values() if box.owner == seat_number]


def _deal_out(record):
    rules, dealer, seats = json.loads(record.rules_json), [], {}
    for word in record.bets_text.split():
        place, amount, _, *sides = word.split(":")
        numbers, bet = [int(number) for number in place.split("@")], int(amount)
        seat = Seat(record.pk, record.ended_at, rules, bet, [Hand([], bet)], dealer)
        seat.sides = {key: int(stake) for key, stake in (side.split("=") for side in sides)}
        seat.owner, seats[numbers[0]] = numbers[-1], seat
    words = record.log.split()
    cards = [word for word in words if word[-1] in "CDHS"]
    decisions = [word.split(":") for word in words if ":" in word]
    for _ in range(2):
        for pile in [*(seat.dealt for seat in seats.values()), dealer]:
            pile.append(cards.pop(0))
    for number, seat in seats.items():
        seat.hands[0].cards = list(seat.dealt)
        mine = [decision for decision in decisions if int(decision[0]) == number]
        seat.moves = [(move, by, hinted == "1") for _, move, _, _, by, hinted, _ in mine]
        seat.insurance = sum(int(decision[3]) for decision in mine)
        moves = [move for move, _, _ in seat.moves if move not in ("insure", "decline")]
        # The list grows as pairs are split, and the loop follows it.
        for place, _ in enumerate(() if seat.dealer_blackjack else seat.hands):
            _play_hand(seat, place, moves, cards, ran_out="run-out" in words)
    dealer += cards
    for seat in seats.values():
        for hand in seat.hands:
            _pay(seat, hand, ran_out="run-out" in words)
    return seats


def _play_hand(seat, place, moves, cards, ran_out):
    hand, rules = seat.hands[place], seat.rules
    while True:
        if len(hand.cards) == 1 and cards:
            hand.cards.append(cards.pop(0))
        split_ace = len(seat.hands) > 1 and hand.cards[0][0] == "A" and rules["split_aces_one_card"]
        is_full = total(hand.cards) > 21 - rules["stands_on_21"]
        if seat.blackjack or split_ace or is_full or (ran_out and not moves):
            return
        move = moves.pop(0)
        if move in ("hit", "double") and cards:
            hand.cards.append(cards.pop(0))
        if move == "split":
            seat.hands.insert(place + 1, Hand([hand.cards.pop()], hand.stake))
        elif move == "double":
            hand.stake, hand.doubled = 2 * hand.stake, True
        elif move == "surrender":
            hand.outcome = "surrender"
        if move not in ("hit", "split"):
            return


def _pay(seat, hand, ran_out):
    mine, dealers = total(hand.cards), total(seat.dealer)
    if seat.dealer_blackjack:
        hand.outcome = "push" if seat.blackjack else "loss"
    elif seat.blackjack or mine > 21:
        hand.outcome = "blackjack" if seat.blackjack else "bust"
    elif not hand.outcome:
        wins = ran_out or dealers > 21 or mine > dealers
        hand.outcome = "win" if wins else "push" if mine == dealers else "loss"
    won, staked = map(int, seat.rules["blackjack_pays"].split(" to "))
    hand.net = {
        "blackjack": hand.stake * won // staked,
        "win": hand.stake,
        "push": 0,
        "surrender": hand.stake // 2 - hand.stake,
    }.get(hand.outcome, -hand.stake)
