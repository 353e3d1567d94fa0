"""The Casino dialogue during a round: cards, decisions, insurance and the result."""

from functools import partial

from tables.engine.cards import FACE_DOWN
from tables.engine.inputs import Move, ShoeEvent
from tables.engine.outcomes import Outcome
from tables.engine.round import Round
from tables.engine.view import CardNeed, HandView, Phase, SeatView
from tables.terminal.console import Console, Style
from tables.terminal.game import SEAT, Game
from tables.terminal.menu import MenuItem
from tables.terminal.moves import make_move, offered_options, read_move

RESHUFFLING = "Reshuffling ..."
RAN_OUT = "The shoe has run out. Every undecided hand wins."
NOTICES = {ShoeEvent.RESHUFFLE: RESHUFFLING, ShoeEvent.RUN_OUT: RAN_OUT}
GAME_OVER = "Game over."
OPTIONS = (
    MenuItem("h", "Hit", "take a card", move=Move.HIT),
    MenuItem("s", "Stand", "end this hand", move=Move.STAND),
    MenuItem("d", "Double Down", "double the bet and take exactly one card", move=Move.DOUBLE),
    MenuItem("p", "Split", "split the pair into two hands, each with the bet", move=Move.SPLIT),
    MenuItem(
        "i", "Insurance", "a side bet that pays 2 to 1 on a dealer blackjack", move=Move.INSURE
    ),
    MenuItem("q", "Quit", "surrender the hand, and take back half the bet", move=Move.SURRENDER),
)
RESULTS: dict[Outcome | None, str] = {
    Outcome.BLACKJACK: "Blackjack! You win.",
    Outcome.WIN: "You win.",
    Outcome.PUSH: "Push.",
    Outcome.LOSS: "Dealer wins.",
    Outcome.BUST: "Dealer wins.",
    Outcome.SURRENDER: "You surrender.",
}


class CasinoRound:
    """Plays one round aloud."""

    def __init__(self, console: Console, game: Game, current: Round) -> None:
        """Take over a round that has its bet and no cards."""
        self._console = console
        self._game = game
        self._round = current
        self._money = game.rules.currency.amount

    @property
    def _seat(self) -> SeatView:
        """The player's part of the public view."""
        return self._round.view().seat(SEAT)

    def play(self) -> None:
        """Deal and ask until the round is settled, then show how it ended."""
        self._show_stake(0)
        while need := self._round.need:
            if isinstance(need, CardNeed):
                self._deal(need)
            else:
                self._decide(need.hand)
        self._show_result()

    def _deal(self, need: CardNeed) -> None:
        """Deal a card, and show what the player has not seen yet."""
        opening = self._round.phase is Phase.DEALING
        if isinstance(entry := self._game.deal(self._round, need), ShoeEvent):
            self._console.say(NOTICES[entry], Style.NOTICE)
        elif opening and self._round.waits_for(SEAT):
            self._show_table()
        elif not opening and need.seat is not None:
            self._show_draw(need.hand)

    def _decide(self, index: int) -> None:
        """Ask for a move on this hand, and make it."""
        offered = offered_options(self._game, self._round, OPTIONS)
        prompt = " ".join(f"({option.key})-{option.name}" for option in offered) + "?"
        move = self._console.ask(prompt, partial(read_move, self._game, self._round, OPTIONS))
        made = make_move(self._console, self._game, self._round, move)
        if made and move in (Move.DOUBLE, Move.SPLIT):
            self._show_stake(index + 1 if move is Move.SPLIT else index)

    def _owner(self, index: int) -> str:
        """How a line about this hand starts."""
        return f"Hand {index + 1}" if len(self._seat.hands) > 1 else "Your"

    def _show_stake(self, index: int) -> None:
        """Print a hand's stake."""
        self._console.say(f"{self._owner(index)} bet: {self._money(self._seat.hands[index].stake)}")

    def _show_hand(self, index: int) -> None:
        """Print one of the player's hands."""
        self._console.say(f"{self._owner(index)} cards: {_with_total(self._seat.hands[index])}")

    def _show_table(self) -> None:
        """Print the dealer's hand and all the player's."""
        self._console.say(f"Dealer's cards: {_with_total(self._round.view().dealer)}")
        for index in range(len(self._seat.hands)):
            self._show_hand(index)

    def _show_draw(self, index: int) -> None:
        """Print the card that a hand just got, or the whole of a split hand as its turn comes."""
        hand = self._seat.hands[index]
        if len(hand.cards) == 2:
            self._show_hand(index)
        elif hand.doubled and self._game.rules.double_face_down:
            # The view may show it already, if this card settled the round.
            self._console.say(f"You drew: [?] {FACE_DOWN}")
        else:
            self._console.say(f"You drew: [{hand.total.points}] {hand.cards[-1]}")
            if hand.is_bust:
                self._console.say("Player busts.", Style.BAD)

    def _show_result(self) -> None:
        """Print every hand face up, each result, and what became of the insurance."""
        say, seat, dealer = self._console.say, self._seat, self._round.view().dealer
        self._show_table()
        if dealer.is_bust:
            say("Dealer busts.", Style.GOOD)
        if len(seat.hands) == 1:
            hand = seat.hands[0]
            beaten = dealer.is_blackjack and hand.outcome is Outcome.LOSS
            cause = "Dealer has blackjack. " if beaten else ""
            say(f"{cause}{RESULTS[hand.outcome]} {GAME_OVER}", Style.of_net(hand.net))
        else:
            if dealer.is_blackjack:
                say("Dealer has blackjack.", Style.BAD)
            for number, hand in enumerate(seat.hands, start=1):
                say(f"Hand {number}: {RESULTS[hand.outcome]}", Style.of_net(hand.net))
            say(GAME_OVER)
        if seat.insurance_returned:
            won = self._money(seat.insurance_returned - seat.insurance)
            say(f"Insurance pays {won}.", Style.GOOD)
        elif seat.insurance:
            say("Insurance is lost.", Style.BAD)


def _with_total(hand: HandView) -> str:
    """A total and its cards. The total is unknown while a card is face down."""
    return f"[{'?' if hand.has_face_down else hand.total.points}] {hand}"
