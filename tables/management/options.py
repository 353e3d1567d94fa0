"""Command-line options that several commands share."""

from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from typing import Any

from django.core.management.base import CommandError

from tables.engine.errors import RefusalError
from tables.engine.rules import NAMED_RULES, VARIATIONS, Rules
from tables.engine.shorthand import parse_rules
from tables.engine.variations import vary

RULES_HELP = f"{', '.join(NAMED_RULES)}, or shorthand such as 6D H17 DAS LS 75%% pen"


class RulesAction(Action):
    """Takes a rule set or shorthand, in quotes or not, as one text."""

    def __call__(self, _: ArgumentParser, options: Namespace, words: Any, flag: Any = None) -> None:
        """Store the text, or let argparse report what is wrong with it."""
        if words:
            try:
                parse_rules(text := " ".join(words))
            except RefusalError as refusal:
                raise ArgumentError(self, str(refusal)) from refusal
            setattr(options, self.dest, text)


def option_reader(parse: Callable[[str], object]) -> Callable[[str], object]:
    """A parser of typed input, made fit for argparse."""

    def read(text: str) -> object:
        """Parse an option, and let argparse report a refusal."""
        try:
            return parse(text)
        except RefusalError as refusal:
            raise ArgumentTypeError(str(refusal)) from refusal

    return read


def add_rules_options(parser: ArgumentParser) -> None:
    """Declare `--rules` and `--with`."""
    parser.add_argument(
        "--rules",
        nargs="+",
        action=RulesAction,
        default="strip",
        help=f"{RULES_HELP} (default: strip)",
    )
    add_with_option(parser)


def add_with_option(parser: ArgumentParser) -> None:
    """Declare `--with NAME=VALUE`, whose values arrive as the option `changes`."""
    parser.add_argument(
        "--with",
        dest="changes",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=f"vary a rule; repeat it for more. The names: {', '.join(VARIATIONS)}",
    )


def chosen_rules(text: str, changes: Iterable[str]) -> Rules:
    """The rules that a command line asks for, or a CommandError that lists the right words."""
    try:
        return vary(parse_rules(text).rules, changes)
    except RefusalError as refusal:
        raise CommandError(str(refusal)) from refusal
