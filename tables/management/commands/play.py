"""`manage.py play`: the text games, with no server, account or database."""

from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from tables.engine.parsing import parse_amount, parse_cards
from tables.management.options import add_with_option, chosen_rules, option_reader
from tables.terminal.game import Setup
from tables.terminal.launch import DIALOGUES, play_on_standard_streams


class Command(BaseCommand):
    """Play a text game."""

    help = "Play blackjack in the terminal, from the keyboard or a pipe."
    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def add_arguments(self, parser: CommandParser) -> None:
        """Take the rule set and the options."""
        parser.add_argument(
            "rules", type=str.lower, choices=DIALOGUES, help="the rule set or preset"
        )
        add_with_option(parser)
        parser.add_argument(
            "--cards",
            type=option_reader(parse_cards),
            default=(),
            help='cards to deal first, in order, such as "AS 10H 8"',
        )
        parser.add_argument(
            "--bankroll", type=option_reader(parse_amount), metavar="N", help="the opening amount"
        )
        parser.add_argument("--seed", metavar="TEXT", help="any text, to make shuffles repeatable")

    def handle(self, *args: Any, **options: Any) -> None:
        """Play until the game ends."""
        setup = Setup(
            rules=chosen_rules(options["rules"], options["changes"]),
            dialogue=options["rules"],
            cards=tuple(options["cards"]),
            bankroll=options["bankroll"],
            seed=options["seed"],
        )
        play_on_standard_streams(setup, allow_colour=not options["no_color"])
