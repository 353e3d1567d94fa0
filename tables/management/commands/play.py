"""`manage.py play`: the text games, with no server, account or database."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.engine.describe import in_words
from tables.engine.parsing import parse_amount, parse_cards
from tables.engine.shorthand import parse_rules
from tables.management.options import (
    RULES_HELP,
    RulesAction,
    add_with_option,
    chosen_rules,
    option_reader,
)
from tables.terminal.game import Setup
from tables.terminal.launch import play_on_standard_streams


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
        parser.add_argument("game", nargs="*", action=RulesAction, metavar="rules", help=RULES_HELP)
        parser.add_argument("--rules", nargs="+", action=RulesAction, help="the same, as a flag")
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
        if bool(options["game"]) == bool(options["rules"]):
            raise CommandError(
                "Name the rules once, as in: play strip, or play 6D H17.", returncode=2
            )
        text = options["game"] or options["rules"]
        rules, typed = chosen_rules(text, options["changes"]), parse_rules(text)
        if typed.changes:
            self.stdout.write(f"Rules: {in_words(rules)}")
        setup = Setup(
            rules=rules,
            dialogue=typed.base.key,
            cards=tuple(options["cards"]),
            bankroll=options["bankroll"],
            seed=options["seed"],
        )
        play_on_standard_streams(setup, allow_colour=not options["no_color"])
