"""A round: its rules, its bets and the log of inputs that moves it along."""

import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain

from tables.engine import legal
from tables.engine.boxes import check_boxes, total_staked
from tables.engine.cards import Card, Rank
from tables.engine.errors import Cause, RefusalError
from tables.engine.hand import Hand
from tables.engine.inputs import (
    EARLY_SURRENDER_MOVES,
    INSURANCE_MOVES,
    Bet,
    Decision,
    Input,
    Move,
    ShoeEvent,
)
from tables.engine.outcomes import Outcome, is_decided, judge
from tables.engine.rules import MAX_SEATS, Rules, RunOut
from tables.engine.view import (
    CardNeed,
    DecisionNeed,
    HandView,
    Phase,
    RoundView,
    SeatView,
    SideView,
)

DEALER_STANDS = 17
# Python 3.11 takes ten times as long to find an enum's member as a module's name, and a round
# looks these up at every card.
DEALING, EARLY_SURRENDER, INSURANCE = Phase.DEALING, Phase.EARLY_SURRENDER, Phase.INSURANCE
PLAYING, DEALER, SETTLED = Phase.PLAYING, Phase.DEALER, Phase.SETTLED
ACE, TEN = Rank.ACE.points, Rank.TEN.points
_SEATS = frozenset(range(MAX_SEATS))
_CARD_FOR = {seat: CardNeed(seat) for seat in (*_SEATS, None)}


@cache
def _hand_need(seat: int, hand: int, wants_card: bool) -> CardNeed | DecisionNeed:
    """The need of a seat's hand. Finding one is quicker than making it."""
    return CardNeed(seat, hand) if wants_card else DecisionNeed((seat,), hand)


class Round:
    """One round for up to seven seats. `need` says what it waits for, and `apply` supplies it.

    >>> from tables.engine import STRIP, read_cards
    >>> game = Round(STRIP, [Bet(seat=0, amount=10, funds=990)])
    >>> print(game.play_on(read_cards("10S 9H QD 8C")).view().dealer)
    XX 8C
    >>> game.apply(Decision(0, Move.STAND))
    >>> game.view().seat(0).net
    10
    """

    def __init__(self, rules: Rules, bets: Iterable[Bet]) -> None:
        """Take the bets. No card is dealt yet."""
        bets = sorted(bets)
        self.rules = rules
        self.bets = {bet.seat: bet for bet in bets}
        if not bets or len(self.bets) < len(bets) or not _SEATS.issuperset(self.bets):
            raise RefusalError(
                f"A round takes one bet from each of 1 to {MAX_SEATS} seats.", Cause.INVALID
            )
        for owner in {bet.owner for bet in bets}:
            self._check_bets(owner)
        self.log: list[Input] = []
        self.phase = DEALING
        self.cards_dealt = 0
        # The points of the dealer's up card, once it is dealt.
        self.up = 0
        self._hands = {bet.seat: [Hand(stake=bet.amount)] for bet in bets}
        self._dealer = Hand()
        self._insurance: dict[int, int] = {}
        self._sides = {bet.seat: tuple(SideView(*side) for side in bet.sides) for bet in bets}
        order = [*self.bets, None, *self.bets, *([None] if rules.hole_card else [])]
        self._deal_order = [_CARD_FOR[seat] for seat in order]
        self._playing_on: frozenset[int] = frozenset()
        self._yet_to_play = list(self.bets)
        self._reshuffles: tuple[int, ...] = ()
        self._ran_out = False
        self._view: RoundView | None = None
        self._seat_views: dict[int, tuple[object, SeatView]] = {}
        self.need: CardNeed | DecisionNeed | None = self._deal_order[0]

    @staticmethod
    def replay(rules: Rules, bets: Iterable[Bet], log: Iterable[Input]) -> "Round":
        """The round that this log leads to."""
        return Round(rules, bets).play_on(log)

    def play_on(self, log: Iterable[Input]) -> "Round":
        """Apply these inputs in turn, and return this round."""
        for entry in log:
            self.apply(entry)
        return self

    def fork(self) -> "Round":
        """A copy that can be played on without changing this round."""
        fork = object.__new__(Round)
        fork.__dict__ = self.__dict__.copy()
        fork.log, fork._yet_to_play = self.log.copy(), self._yet_to_play.copy()
        fork._hands = {seat: hands.copy() for seat, hands in self._hands.items()}
        fork._insurance, fork._seat_views = self._insurance.copy(), self._seat_views.copy()
        return fork

    def waits_for(self, seat: int) -> bool:
        """Whether this seat has a decision to make now."""
        return isinstance(self.need, DecisionNeed) and seat in self.need.seats

    def refusal(self, decision: Decision) -> str | None:
        """Why this decision can't be made now, or None if it can."""
        seat = decision.seat
        if self.need is None:
            return "The round is over. Place a bet to play again."
        if seat not in self.bets:
            return "You have no hand in this round."
        if isinstance(self.need, CardNeed):
            return "Wait for the next card."
        if seat not in self.need.seats:
            return "It is not your turn."
        if self.phase is not PLAYING:
            return self._offer_refusal(decision)
        return self._hand_refusal(seat, self.need.hand, decision.move, decision.funds)

    def moves(self, seat: int, funds: int) -> tuple[Move, ...]:
        """The moves that this seat may make now with these unstaked funds."""
        if not (self.need and self.waits_for(seat)):
            return ()
        if self.phase is not PLAYING:
            return tuple(move for move in Move if not self.refusal(Decision(seat, move, funds, 1)))
        hand = self.need.hand
        return tuple([m for m in legal.HAND_MOVES if not self._hand_refusal(seat, hand, m, funds)])

    def moves_after_check(self, seat: int, funds: int) -> tuple[Move, ...]:
        """The moves that a seat will have if the dealer has no blackjack, from its own cards."""
        moves = legal.hand_moves(self.rules, self._hands[seat][0], hands=1, funds=funds, up=self.up)
        early = self.rules.asks_early_surrender(self.up)
        return tuple(move for move in moves if not (early and move is Move.SURRENDER))

    def may_insure(self, seat: int) -> bool:
        """Whether insurance is on offer to a seat, or will be if it does not surrender early."""
        if not (self.phase.asks_all and self.rules.insurance and self.up == ACE):
            return False
        bet = self.bets[seat]
        answered = seat in self._insurance or self._hands[seat][0].surrendered
        return not answered and legal.most_insurance(bet.amount, self._funds_to_insure(bet)) >= 1

    def cost(self, decision: Decision) -> int:
        """The further stake that an allowed decision puts on the table."""
        if decision.move is Move.INSURE:
            return decision.amount
        return self.bets[decision.seat].amount if decision.move in (Move.DOUBLE, Move.SPLIT) else 0

    def apply(self, entry: Input) -> None:
        """Take the next input, or refuse it and change nothing."""
        if isinstance(entry, Decision):
            self._decide(entry)
        elif not isinstance(self.need, CardNeed):
            raise RefusalError("No card is needed now.", Cause.NOT_NOW)
        elif isinstance(entry, Card):
            self._deal(entry, self.need)
        else:
            self._empty_shoe(entry)
        self.log.append(entry)
        self.need, self._view = self._next_need(), None

    def view(self) -> RoundView:
        """What everyone at the table can see."""
        self._view = self._view or self._whole_view()
        return self._view

    # The next three are parts of the view, for a caller that has no time for the whole of it.

    def current_hand(self, seat: int) -> tuple[Hand, int]:
        """The hand that a seat is asked about, or its last once settled, and how many it has."""
        hands = self._hands[seat]
        if self.need is None:
            return hands[-1], len(hands)
        if not self.waits_for(seat):
            raise RefusalError("You have no decision to make now.", Cause.NOT_YOUR_TURN)
        return hands[self.need.hand], len(hands)

    def face_up(self) -> list[Card]:
        """The cards that can be seen, of those from the shoe that is now in use."""
        cards: list[Card] = []
        for hand in chain([self._dealer], *self._hands.values()):
            old = bisect_left(hand.orders, self._reshuffles[-1]) if self._reshuffles else 0
            cards += filter(None, self._shown(hand)[old:])
        return cards

    def net(self, seat: int) -> int:
        """A seat's gain or loss, insurance and side bets included, once the round is settled."""
        if self.need:
            raise RefusalError("The round is not over.", Cause.NOT_NOW)
        net = self._insurance_returned(seat) - self._insurance.get(seat, 0)
        for hand in self._hands[seat]:
            net += self._outcome(hand).returned(self.rules, hand.stake) - hand.stake
        for side in self._sides[seat]:
            net += side.net
        return net

    def _boxes(self, owner: int) -> list[Bet]:
        """The bets of the player whose own seat this is."""
        return [bet for bet in self.bets.values() if bet.owner == owner]

    def _check_bets(self, owner: int) -> None:
        """Refuse a player's bets unless the rules allow them, and one is on their own seat."""
        if owner not in self.bets or self.bets[owner].held_by is not None:
            raise RefusalError("An extra box needs a bet on its player's seat.", Cause.INVALID)
        boxes = [bet.box_bet for bet in self._boxes(owner)]
        check_boxes(self.rules, boxes, total_staked(boxes) + self.bets[owner].funds)

    def _funds_to_insure(self, bet: Bet) -> int:
        """What a box's player has after their side bets are paid and their other boxes insured."""
        seats = [box.seat for box in self._boxes(bet.owner)]
        paid = sum(side.returned for seat in seats for side in self._sides[seat])
        return bet.funds + paid - sum(self._insurance.get(seat, 0) for seat in seats)

    def _hand_refusal(self, seat: int, index: int, move: Move, funds: int) -> str | None:
        """Why a move can't be made on the hand that is in play."""
        if seat in self._playing_on and move is Move.SURRENDER:
            return "You can surrender only before the dealer's check, and you played on."
        hands = self._hands[seat]
        return legal.hand_refusal(
            self.rules, hands[index], move, hands=len(hands), funds=funds, up=self.up
        )

    def _offer_refusal(self, decision: Decision) -> str | None:
        """Why a decision is no answer to the offer of early surrender or insurance."""
        if self.phase is EARLY_SURRENDER:
            return None if decision.move in EARLY_SURRENDER_MOVES else "Surrender or play on first."
        if decision.move is Move.INSURE:
            bet, funds = self.bets[decision.seat].amount, decision.funds
            return legal.insurance_refusal(self.rules, decision.amount, bet=bet, funds=funds)
        return None if decision.move in INSURANCE_MOVES else "Take or decline insurance first."

    def _cause(self, decision: Decision) -> Cause:
        """The code of a refused decision."""
        seat, move = decision.seat, decision.move
        if not self.waits_for(seat):
            return Cause.NOT_YOUR_TURN
        if move in self.moves(seat, decision.funds):
            return Cause.BAD_AMOUNT
        is_legal = move in self.moves(seat, sys.maxsize)
        return Cause.NOT_ENOUGH_MONEY if is_legal else Cause.ILLEGAL_MOVE

    def _whole_view(self) -> RoundView:
        """Work out the public view."""
        dealer = HandView(self._shown(self._dealer), self._dealer.orders)
        hole_card = self.rules.hole_card
        seats = tuple(map(self._seat_view, self.bets))
        return RoundView(
            self.phase, dealer, seats, self.need, self._reshuffles, self._ran_out, hole_card
        )

    def _seat_view(self, seat: int) -> SeatView:
        """One seat's part of the public view."""
        insurance = self._insurance.get(seat, 0)
        playing = self.phase is PLAYING and self._yet_to_play[0] == seat
        active = self.need.hand if playing and self.need else None
        held = tuple(self._hands[seat])
        # A move changes one seat, so the others' views still stand.
        bet, sides = self.bets[seat], self._sides[seat]
        facts = held, active, insurance, sides, self.phase is SETTLED
        known = self._seat_views.get(seat)
        if known and known[0] == facts:
            return known[1]
        hands = tuple([self._hand_view(hand, active=n == active) for n, hand in enumerate(held)])
        returned = self._insurance_returned(seat)
        view = SeatView(seat, bet.amount, hands, insurance, returned, sides, bet.held_by)
        self._seat_views[seat] = facts, view
        return view

    def _hand_view(self, hand: Hand, *, active: bool) -> HandView:
        """One hand's part of the public view."""
        outcome = self._outcome(hand) if self.phase is SETTLED else None
        return HandView(
            self._shown(hand),
            hand.orders,
            hand.stake,
            hand.from_split,
            hand.doubled,
            hand.stood,
            hand.surrendered,
            active,
            outcome,
            outcome.returned(self.rules, hand.stake) if outcome else 0,
        )

    def _shown(self, hand: Hand) -> tuple[Card | None, ...]:
        """A hand's cards, with None for one that is face down."""
        cards = hand.cards
        if self.phase is SETTLED:
            return cards
        if hand is self._dealer:
            is_hidden = cards and self.rules.hole_card and self.phase is not DEALER
            return (None, *cards[1:]) if is_hidden else cards
        is_hidden = hand.doubled and self.rules.double_face_down and len(cards) == 3
        return (*cards[:2], None) if is_hidden else cards

    def _outcome(self, hand: Hand) -> Outcome:
        """How a hand of the settled round ended."""
        beats = self.rules.blackjack_beats_surrender
        return judge(hand, self._dealer, ran_out=self._ran_out, beats_surrender=beats)

    def _insurance_returned(self, seat: int) -> int:
        """What a seat's insurance has paid, with its stake."""
        pays = self.phase is SETTLED and self._dealer.is_blackjack
        return 3 * self._insurance.get(seat, 0) if pays else 0

    def _deal(self, card: Card, need: CardNeed) -> None:
        """Give a card to the hand that needs it."""
        if need.seat is None:
            if len(self._dealer.cards) == (1 if self.rules.hole_card else 0):
                self.up = card.points
            self._dealer = self._dealer.with_card(card, self.cards_dealt)
        else:
            hands = self._hands[need.seat]
            hands[need.hand] = hands[need.hand].with_card(card, self.cards_dealt)
        self.cards_dealt += 1

    def _empty_shoe(self, event: ShoeEvent) -> None:
        """Note a reshuffle, or end the round for want of cards."""
        if (event is ShoeEvent.RESHUFFLE) != (self.rules.run_out is RunOut.RESHUFFLE):
            raise RefusalError(f"These rules have no {event}.", Cause.INVALID)
        if event is ShoeEvent.RESHUFFLE:
            self._reshuffles += (self.cards_dealt,)
        else:
            if self.phase is DEALING:
                self._decide_side_bets(self._returned_side_bet)
            self._ran_out = True
            self.phase = SETTLED

    def _decide_side_bets(self, decide: Callable[[int, SideView], SideView]) -> None:
        """Give every side bet its result. Forks share the old results, so those are replaced."""
        if any(self._sides.values()):
            self._sides = {
                seat: tuple(decide(seat, side) for side in sides)
                for seat, sides in self._sides.items()
            }

    def _returned_side_bet(self, seat: int, side: SideView) -> SideView:
        """A side bet whose deal was never finished."""
        return side._replace(is_decided=True, returned=side.stake)

    def _judged_side_bet(self, seat: int, side: SideView) -> SideView:
        """A side bet, now that the deal is over."""
        hand, side_bet = self._hands[seat][0], side.side_bet
        if side_bet.takes_up_card:
            hand = hand.with_card(self._dealer.cards[-1], self._dealer.orders[-1])
        line = side_bet.best_line(hand.cards)
        return SideView(*side[:2], True, line, side_bet.returned(line, side.stake), hand.orders)

    def _decide(self, decision: Decision) -> None:
        """Carry out a decision, if it is allowed."""
        reason = self.refusal(decision)
        if reason or self.need is None:
            raise RefusalError(reason or "", self._cause(decision))
        hands, index = self._hands[decision.seat], self.need.hand
        hand = hands[index]
        match decision.move:
            case Move.STAND:
                hands[index] = hand.stand()
            case Move.HIT:
                pass
            case Move.DOUBLE:
                hands[index] = hand.double()
            case Move.SPLIT:
                hands[index : index + 1] = hand.split()
            case Move.SURRENDER:
                hands[index] = hand.surrender()
            case Move.INSURE | Move.DECLINE:
                self._insurance[decision.seat] = self.cost(decision)
            case Move.PLAY_ON:
                self._playing_on |= {decision.seat}

    def _next_need(self) -> CardNeed | DecisionNeed | None:
        """Pass through every phase that needs nothing, and say what the next one needs."""
        if self.phase is DEALING:
            if self.cards_dealt < len(self._deal_order):
                return self._deal_order[self.cards_dealt]
            self._decide_side_bets(self._judged_side_bet)
            self.phase = EARLY_SURRENDER
        if self.phase is EARLY_SURRENDER:
            if undecided := self._offered_early_surrender():
                return DecisionNeed(undecided)
            self.phase = INSURANCE
        if self.phase is INSURANCE:
            if undecided := self._offered_insurance():
                return DecisionNeed(undecided)
            self.phase = SETTLED if self._dealer.is_blackjack else PLAYING
        if self.phase is PLAYING:
            if need := self._players_need():
                return need
            self.phase = DEALER
        if self.phase is DEALER and self._dealer_draws():
            return _CARD_FOR[None]
        self.phase = SETTLED
        return None

    def _offered_early_surrender(self) -> tuple[int, ...]:
        """The seats that have yet to answer an offer of early surrender. A blackjack gets none."""
        if not self.rules.asks_early_surrender(self.up):
            return ()
        return tuple(
            seat
            for seat, hands in self._hands.items()
            if seat not in self._playing_on and not is_decided(hands[0])
        )

    def _offered_insurance(self) -> tuple[int, ...]:
        """The seats that have yet to answer an offer of insurance."""
        return tuple(filter(self.may_insure, self.bets)) if self.up == ACE else ()

    def _players_need(self) -> CardNeed | DecisionNeed | None:
        """What the leftmost unfinished hand needs."""
        while self._yet_to_play:
            seat = self._yet_to_play[0]
            hands = self._hands[seat]
            for index, hand in enumerate(hands):
                if not legal.is_finished(self.rules, hand, len(hands)):
                    wants_card = hand.doubled or len(hand.cards) < 2 or self._owes_hit_card()
                    return _hand_need(seat, index, wants_card)
            self._yet_to_play.pop(0)
        return None

    def _owes_hit_card(self) -> bool:
        """Whether the last input was a hit, or the new shoe that its card is to come from."""
        last = self.log[-1]
        if isinstance(last, Decision):
            return last.move is legal.HIT
        return not isinstance(last, Card)

    def _dealer_draws(self) -> bool:
        """Whether the dealer takes another card."""
        points, soft = self._dealer.total
        hits_soft_17 = points == DEALER_STANDS and soft and self.rules.dealer_hits_soft_17
        if points >= DEALER_STANDS and not hits_soft_17:
            return False
        for hands in self._hands.values():
            if not all(map(is_decided, hands)):
                return True
        return len(self._dealer.cards) == 1 and self._blackjack_matters()

    def _blackjack_matters(self) -> bool:
        """Whether a blackjack, a surrender or insurance depends on the dealer's second card."""
        if self.up not in (ACE, TEN):
            return False
        beats = self.rules.blackjack_beats_surrender
        decided = chain.from_iterable(self._hands.values())
        at_stake = any(hand.is_blackjack or (beats and hand.surrendered) for hand in decided)
        return at_stake or any(self._insurance.values())
