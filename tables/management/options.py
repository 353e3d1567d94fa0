"""Command-line options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterable

from django.core.management.base import CommandError

from tables.engine.errors import RefusalError
from tables.engine.rules import Rules
from tables.engine.variations import VARIATIONS, named_rules, vary


def option_reader(parse: Callable[[str], object]) -> Callable[[str], object]:
    """A parser of typed input, made fit for argparse."""

    def read(text: str) -> object:
        """Parse an option, and let argparse report a refusal."""
        try:
            return parse(text)
        except RefusalError as refusal:
            raise ArgumentTypeError(str(refusal)) from refusal

    return read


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


def chosen_rules(name: str, changes: Iterable[str]) -> Rules:
    """The rules that a command line asks for, or a CommandError that lists the right words."""
    try:
        return vary(named_rules(name), changes)
    except RefusalError as refusal:
        raise CommandError(str(refusal)) from refusal
