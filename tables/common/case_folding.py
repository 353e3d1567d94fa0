"""Typed names in one form, and what two share if they differ only in letter case."""

import re
import unicodedata

APOSTROPHES = "’‘ʼ´`"
_PLAIN_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
# Marks that change with the letter case: the dot of İ, and the accent that Greek capitals drop.
_CASE_MARKS = re.compile("(?<=i)\u0307|(?<=[α-ω])\u0301|(?<=[ιυ]\u0308)\u0301")
# Letters and marks that draw nothing. The format characters are found by their category.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# Persian and the scripts of South Asia spell with these.
_JOINER = re.compile("(?<=[\u0620-\u0dff])[\u200c\u200d](?=[\u0620-\u0dff])")
# Normalising is slow on long text, and this much is already far too long for a name.
_LONGEST_READ = 240


def tidy_name(typed: str, *, keeps_joiners: bool = False) -> str:
    """A name in one Unicode form, with plain apostrophes, single spaces and nothing invisible.

    A real name `keeps_joiners` where they are a part of its spelling.
    """
    text = _BLANKS.sub("", typed.strip()[:_LONGEST_READ]).translate(_PLAIN_APOSTROPHES)
    kept = {found.start() for found in _JOINER.finditer(text)} if keeps_joiners else set()
    visible = "".join(
        ch for at, ch in enumerate(text) if at in kept or unicodedata.category(ch) != "Cf"
    )
    return " ".join(unicodedata.normalize("NFKC", visible).split())


def name_key(typed: str) -> str:
    """What two names share if they differ only in Unicode form, or in any language's letter case.

    I is the capital of i in English and of ı in Turkish, so all four of I, i, İ and ı are one.
    """
    letters = unicodedata.normalize("NFD", narrow_key(typed)).replace("ı", "i")
    return unicodedata.normalize("NFC", _CASE_MARKS.sub("", letters))


def narrow_key(typed: str) -> str:
    """Unicode's plain case folding, which tells apart two old accounts that share a `name_key`."""
    return unicodedata.normalize("NFKC", tidy_name(typed).casefold())
