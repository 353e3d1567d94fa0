"""The commands that a prompt offers, and reading one of them."""

from collections.abc import Sequence
from typing import NamedTuple

from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move
from tables.engine.parsing import parse_command, quoted

HELP_KEY = "?"


class MenuItem(NamedTuple):
    """A command: its letter, its name in the dialogue, what it does, and what may follow it."""

    key: str
    name: str
    meaning: str
    argument: str = ""
    move: Move | None = None

    @property
    def usage(self) -> str:
        """How it is typed, as in `d [bet]`."""
        return f"{self.key} [{self.argument}]" if self.argument else self.key

    def answers_to(self, word: str) -> bool:
        """Whether a word is this command's letter or name."""
        return word in (self.key, self.name.lower(), self.move)


class TypedItem(NamedTuple):
    """The command that was typed, and the text after it."""

    option: MenuItem
    argument: str = ""


HELP = MenuItem(HELP_KEY, "help", "explain these")


def explain(options: Sequence[MenuItem]) -> str:
    """The help text: a line for each command."""
    width = max(len(option.usage) for option in options)
    return "\n".join(f"  {option.usage:{width}}  {option.meaning}" for option in options)


def reminder(options: Sequence[MenuItem]) -> str:
    """The sentence that says what is allowed."""
    *others, last = (f"{option.key} ({option.name.lower()})" for option in options)
    return f"Type {', '.join(others)} or {last}." if others else f"Type {last}."


def choose(text: str, offered: Sequence[MenuItem], known: Sequence[MenuItem] = ()) -> TypedItem:
    """Read a command that is offered, or merely `known`, for the caller to say why not.

    Help is a refusal too: it changes nothing, and the question is asked again.
    """
    if not text:
        raise RefusalError(f"Nothing was typed. {reminder(offered)}", Cause.UNKNOWN_COMMAND)
    word, argument = parse_command(text)
    if HELP.answers_to(word) and not argument:
        raise RefusalError(explain(offered), Cause.UNKNOWN_COMMAND)
    for option in (*offered, *known):
        if option.answers_to(" ".join(text.lower().split())):
            return TypedItem(option)
        if option.answers_to(word) and option.argument:
            return TypedItem(option, argument)
    raise RefusalError(
        f"{quoted(text)} is not a choice here. {reminder(offered)}", Cause.UNKNOWN_COMMAND
    )
