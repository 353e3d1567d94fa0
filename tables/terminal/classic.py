"""The Classic dialogue: one-letter commands at a `>` prompt."""

from collections.abc import Sequence
from functools import partial

from tables.engine.cards import MAX_DECKS
from tables.engine.inputs import Move, ShoeEvent
from tables.engine.notices import Notice
from tables.engine.outcomes import Outcome
from tables.engine.parsing import parse_decks
from tables.engine.round import Round
from tables.engine.view import CardNeed, HandView, RoundView
from tables.terminal.casino_round import NOTICES
from tables.terminal.console import Console, Style
from tables.terminal.game import SEAT, Game
from tables.terminal.menu import HELP, MenuItem, choose
from tables.terminal.moves import make_move, offered_options, read_move

SHUFFLE = MenuItem(
    "s", "shuffle", f"shuffle, with 1 to {MAX_DECKS} decks if you name them", "decks"
)
DEAL = MenuItem("d", "deal", "deal a round, for your last bet unless you name one", "bet")
REPORT = MenuItem("i", "report", "report your credits, your hands and the cards left in the shoe")
QUIT = MenuItem("q", "quit", "quit the game")
BETWEEN_ROUNDS = (SHUFFLE, DEAL, REPORT, QUIT, HELP)
DURING_A_ROUND = (
    MenuItem("h", "hit", "hit: take a card", move=Move.HIT),
    MenuItem("s", "stand", "stand: end this hand", move=Move.STAND),
    MenuItem("d", "double", "double the bet and take exactly one card", move=Move.DOUBLE),
    MenuItem("p", "split", "split the pair into two hands, each with the bet", move=Move.SPLIT),
    HELP,
)
INSURE = MenuItem("i", "insurance", "insure against a dealer's blackjack", move=Move.INSURE)
SURRENDER = MenuItem("q", "surrender", "surrender, and take back half the bet", move=Move.SURRENDER)


class ClassicDialogue:
    """Plays a game through the Classic commands."""

    farewell = "Goodbye."

    def __init__(self, console: Console, game: Game) -> None:
        """Talk about this game on this console."""
        self._console = console
        self._game = game
        self._money = game.rules.currency.title()
        added = [INSURE] * game.rules.insurance + [SURRENDER] * game.rules.surrender
        self._options = (*DURING_A_ROUND[:-1], *added, HELP)

    def play(self) -> None:
        """Take commands until the player quits or has nothing left."""
        game = self._game
        bankroll = game.rules.currency.amount(game.bankroll)
        self._console.say(f"Blackjack, {game.rules.title} rules. You have {bankroll}.")
        playing = True
        while playing and not game.is_out_of_money:
            if game.is_shoe_low:
                self._shuffle(cause=Notice.of_due_shuffle(game.rules))
            playing = self._console.ask(f"Enter command {_keys(BETWEEN_ROUNDS)} >", self._obey)
        if game.is_out_of_money:
            self._console.say(f"You are out of {game.rules.currency}.", Style.BAD)

    def _obey(self, text: str) -> bool:
        """Carry out a command between rounds, and say whether the game goes on."""
        option, argument = choose(text, BETWEEN_ROUNDS)
        if option is SHUFFLE:
            self._shuffle(parse_decks(argument) if argument else None)
        elif option is DEAL:
            self._play_round(self._game.start_round(argument))
        elif option is REPORT:
            self._report()
        return option is not QUIT

    def _shuffle(self, decks: int | None = None, cause: Notice = Notice.SHUFFLE) -> None:
        """Shuffle, and announce it."""
        self._game.shuffle(decks)
        self._console.say(cause.text(self._game.rules.decks), Style.NOTICE)

    def _report(self) -> None:
        """Print the credits, the counts and the cards left."""
        self._console.say(f"{self._money}: {self._game.bankroll}")
        for label, count in self._game.tally.labelled():
            self._console.say(f"{label}: {count}")
        self._console.say(f"Cards left in shoe: {self._game.dealer.shoe.cards_left}")

    def _play_round(self, current: Round) -> None:
        """Deal and ask until the round is settled, then show how it ended."""
        while need := current.need:
            if not isinstance(need, CardNeed):
                self._decide(current, need.hand + 1)
            elif isinstance(entry := self._game.deal(current, need), ShoeEvent):
                self._console.say(NOTICES[entry], Style.NOTICE)
        self._game.settle(current)
        self._show_result(current.view())

    def _decide(self, current: Round, number: int) -> None:
        """Ask for a move on this hand, and make it."""
        keys = _keys(offered_options(self._game, current, self._options))
        move = self._console.ask(
            f"Enter command for player hand {number} {keys} >",
            partial(read_move, self._game, current, self._options),
            before=partial(self._show_table, current.view()),
        )
        make_move(self._console, self._game, current, move)

    def _show_table(self, view: RoundView) -> None:
        """Print all cards in play."""
        self._console.say(f"Dealer: {view.dealer}")
        for number, hand in enumerate(view.seat(SEAT).hands, start=1):
            self._console.say(f"Hand {number}: {_with_total(hand)}, bet {hand.stake}")

    def _show_result(self, view: RoundView) -> None:
        """Print every hand with its outcome, then the credits."""
        seat = view.seat(SEAT)
        self._console.say(f"Dealer: {_with_total(view.dealer)}")
        for number, hand in enumerate(seat.hands, start=1):
            verb = self._console.paint(_verb(hand.outcome), Style.of_net(hand.net))
            self._console.say(f"Hand {number}: {_with_total(hand)} {verb}")
        self._console.say(f"{self._money} bet: {seat.staked}")
        self._console.say(f"{self._money} won: {seat.net}")
        self._console.say(f"{self._money}: {self._game.bankroll}")


def _keys(options: Sequence[MenuItem]) -> str:
    """The letters as a prompt lists them."""
    return f"({', '.join(option.key for option in options)})"


def _with_total(hand: HandView) -> str:
    """Cards and their total. A split hand that still waits for its second card has none."""
    if len(hand.cards) < 2:
        return str(hand)
    if hand.is_blackjack:
        return f"{hand} (blackjack)"
    return f"{hand} ({'bust' if hand.is_bust else hand.total.points})"


def _verb(outcome: Outcome | None) -> str:
    """What a settled hand does."""
    if outcome is Outcome.PUSH:
        return "pushes"
    return "wins" if outcome and outcome.is_win else "loses"
