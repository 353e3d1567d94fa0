"""A text game's input and output, for a keyboard or a pipe."""

import re
from collections.abc import Callable
from enum import StrEnum
from typing import TextIO, TypeVar

from tables.engine.errors import RefusalError
from tables.engine.parsing import tidy

Parsed = TypeVar("Parsed")

_RED_CARD = re.compile(r"\b(?:10|[2-9AJQK])[DH]\b")


class Style(StrEnum):
    """How a line looks on a terminal, as an ANSI code."""

    PLAIN = ""
    PROMPT = "1"
    BAD = "31"
    GOOD = "32"
    NOTICE = "33"

    @staticmethod
    def of_net(net: int) -> "Style":
        """The style of a gain, a loss or neither."""
        if net == 0:
            return Style.PLAIN
        return Style.GOOD if net > 0 else Style.BAD


def printable(text: str) -> str:
    """Typed text that is safe to show again: it can't move the cursor or start a colour."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in tidy(text))


class Console:
    """The two streams that a game talks through."""

    def __init__(self, source: TextIO, screen: TextIO, *, colour: bool = False) -> None:
        """Read from `source` and write to `screen`."""
        self._source = source
        self._screen = screen
        self._colour = colour

    def paint(self, text: str, style: Style) -> str:
        """Text in a style, where there is colour."""
        return f"\x1b[{style}m{text}\x1b[0m" if self._colour and style else text

    def say(self, text: str, style: Style = Style.PLAIN) -> None:
        """Print a line. In a plain one, hearts and diamonds are red."""
        if style is Style.PLAIN:
            text = _RED_CARD.sub(lambda card: self.paint(card[0], Style.BAD), text)
        print(self.paint(text, style), file=self._screen, flush=True)

    def ask(
        self,
        prompt: str,
        read: Callable[[str], Parsed],
        before: Callable[[], None] = lambda: None,
    ) -> Parsed:
        """Ask until `read` accepts an answer, calling `before` each time. May raise EOFError."""
        while True:
            before()
            try:
                return read(self._read_line(prompt))
            except RefusalError as refusal:
                self.say(str(refusal), Style.NOTICE)

    def _read_line(self, prompt: str) -> str:
        """One answer. Piped input is echoed, so that the output reads as a transcript."""
        print(self.paint(prompt, Style.PROMPT), end=" ", file=self._screen, flush=True)
        line = self._source.readline()
        if not line:
            raise EOFError
        if not self._source.isatty():
            print(printable(line), file=self._screen, flush=True)
        return tidy(line)
