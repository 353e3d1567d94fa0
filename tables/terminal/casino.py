"""The Casino dialogue between rounds: the mode, the name, the bet, and whether to go on."""

from tables.engine.errors import Cause, RefusalError
from tables.engine.round import Round
from tables.terminal.casino_round import RESHUFFLING, CasinoRound
from tables.terminal.console import Console, Style, printable
from tables.terminal.game import Game
from tables.terminal.menu import HELP, MenuItem, choose

DEMO = MenuItem("e", "demo", "Demo mode: you type each card")
GAME = MenuItem("g", "game", "Game mode: the shoe chooses the cards")
YES = MenuItem("y", "yes", "play another round")
NO = MenuItem("n", "no", "end the game")
SHUFFLE = MenuItem("s", "shuffle", "shuffle first")


class CasinoDialogue:
    """Plays a game through the Casino questions, which Strip and the presets share."""

    def __init__(self, console: Console, game: Game) -> None:
        """Talk about this game on this console."""
        self.farewell = "Goodbye."
        self._console = console
        self._game = game
        self._money = game.rules.currency.amount

    def play(self) -> None:
        """Play rounds until the player has had enough or can't bet."""
        console, game = self._console, self._game
        mode = console.ask("Do you wish to play in (e)-Demo or (g)-Game mode?", _read_mode)
        game.dealer.demo = mode is DEMO
        if name := console.ask("Enter player name:", printable):
            self.farewell = f"Goodbye, {name}."
        console.say(f"Bankroll: {self._money(game.bankroll)}")
        playing = True
        while playing and not game.is_out_of_money:
            self._play_round()
            playing = not game.is_out_of_money and self._plays_again()
        if game.is_out_of_money:
            console.say("You are out of money.", Style.BAD)

    def _play_round(self) -> None:
        """Take a bet, play it out and show the money."""
        console, game = self._console, self._game
        current = None
        while current is None:
            current = console.ask(f"Bet ({game.rules.limits})?", self._read_bet)
        CasinoRound(console, game, current).play()
        game.settle(current)
        console.say(f"Total winnings: {self._money(game.bankroll - game.opening)}")
        console.say(f"Bankroll: {self._money(game.bankroll)}")

    def _read_bet(self, text: str) -> Round | None:
        """The round that this bet starts, or None if the player shuffled instead."""
        if HELP.answers_to(text.lower()):
            default = self._money(self._game.default_bet)
            raise RefusalError(
                f"Type a bet, nothing to bet {default}, or {SHUFFLE.key} to {SHUFFLE.meaning}.",
                Cause.BAD_AMOUNT,
            )
        if SHUFFLE.answers_to(text.lower()):
            self._shuffle()
            return None
        return self._game.start_round(text)

    def _plays_again(self) -> bool:
        """Shuffle if it is time, and ask about another round."""
        if self._game.is_shoe_low:
            self._shuffle()
        return self._console.ask(
            "Play again (Y/N)?", lambda text: choose(text, (YES, NO)).option is YES
        )

    def _shuffle(self) -> None:
        """Shuffle between rounds, and announce it."""
        self._game.shuffle()
        self._console.say(RESHUFFLING, Style.NOTICE)


def _read_mode(text: str) -> MenuItem:
    """Demo or Game mode. An empty answer means Game."""
    return choose(text or GAME.key, (DEMO, GAME)).option
