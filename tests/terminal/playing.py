"""Ways to play a text game in a test: in this process, or through the real command."""

import io
import os
import subprocess
import sys
from pathlib import Path

from tables.engine.cards import DECK, write_cards
from tables.engine.parsing import parse_cards
from tables.engine.rules import RULE_SETS
from tables.terminal.console import Console
from tables.terminal.game import Setup
from tables.terminal.launch import play

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


def typed(answers):
    """Input of one line for each answer. Semicolons separate them."""
    return "".join(f"{answer}\n" for answer in answers.split(";"))


def talk(rules, source, cards="", bankroll=None, seed="test"):
    screen = io.StringIO()
    play(
        Console(source, screen), Setup(RULE_SETS[rules], parse_cards(cards), bankroll, seed, rules)
    )
    return screen.getvalue()


def classic(answers, cards="", **options):
    return talk("classic", io.StringIO(typed(answers)), cards, **options)


def casino(answers, cards="", rules="casino", mode="g", **options):
    return talk(rules, io.StringIO(typed(f"{mode};Sam;{answers}")), cards, **options)


def lines(*texts):
    """Whole lines that follow one another, to look for in a transcript."""
    return "\n" + "\n".join(texts) + "\n"


def standing_rounds(count):
    """Cards from one deck for up to 10 rounds in which the dealer stands on two cards."""
    dealer = [card for card in DECK if card.points >= 9]
    player = [card for card in DECK if 2 <= card.points <= 6]
    dealer.sort(key=lambda card: card.points)
    return write_cards(
        card for pair in zip(player[: 2 * count], dealer, strict=False) for card in pair
    )


def environment(**changes):
    unset = ("DJANGO_SETTINGS_MODULE", "NO_COLOR", "PYTHONUNBUFFERED")
    kept = {name: value for name, value in os.environ.items() if name not in unset}
    return kept | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | changes


def manage(*arguments, stdin=b"", **changes):
    return subprocess.run(
        [*MANAGE, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env=environment(**changes),
        timeout=60,
    )
