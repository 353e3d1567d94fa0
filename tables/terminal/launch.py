"""Starting a text game, and exiting cleanly on Ctrl-C or the end of input."""

import io
import os
import sys

from tables.engine.rules import CLASSIC
from tables.terminal.casino import CasinoDialogue
from tables.terminal.classic import ClassicDialogue
from tables.terminal.console import Console
from tables.terminal.game import Game, Setup


def play(console: Console, setup: Setup) -> None:
    """Play a game to its end, to the end of the input, or to Ctrl-C."""
    kind = ClassicDialogue if setup.dialogue == CLASSIC.key else CasinoDialogue
    dialogue = kind(console, Game(console, setup))
    try:
        dialogue.play()
    except (EOFError, KeyboardInterrupt):
        console.say(f"\n{dialogue.farewell}")


def play_on_standard_streams(setup: Setup, *, allow_colour: bool = True) -> None:
    """Play on this process's input and output."""
    # Python gives None for a stream that was closed before it started.
    source, screen = sys.stdin or io.StringIO(), sys.stdout or io.StringIO()
    for stream in (source, screen):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", newline=None)
    unwanted = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    try:
        play(
            Console(source, screen, colour=allow_colour and screen.isatty() and not unwanted), setup
        )
    except BrokenPipeError:
        # The reader has gone. Python's last flush would fail too, unless it has somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), screen.fileno())
