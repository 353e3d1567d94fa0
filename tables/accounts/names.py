"""Players' names: how a typed one is tidied, which are allowed, and which count as the same."""

import re
import unicodedata
from typing import Any

from confusable_homoglyphs import categories, confusables
from django.core.exceptions import ValidationError
from django.db import models

LONGEST = 30
NAME_HELP = (
    f"Up to {LONGEST} letters of any one alphabet, with digits, spaces and ' _ . - if you like."
)
_PUNCTUATION = " '_.-·・"
APOSTROPHES = "’‘ʼ´`"
_PLAIN_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
# Marks that change with the letter case: the dot of İ, and the accent that Greek capitals drop.
_CASE_MARKS = re.compile("(?<=i)\u0307|(?<=[α-ω])\u0301|(?<=[ιυ]\u0308)\u0301")
# Letters and marks that draw nothing. The format characters are found by their category.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# The scripts that one language writes together: Unicode's "highly restrictive" level (UTS 39).
_WRITTEN_TOGETHER = (
    {"LATIN", "HAN", "HIRAGANA", "KATAKANA"},
    {"LATIN", "HAN", "BOPOMOFO"},
    {"LATIN", "HAN", "HANGUL"},
)
_SITES_OWN = re.compile(r"deleted player|(guest|seat|computer) \d+")
# Normalising is slow on long text, and this much is already far too long for a name.
_LONGEST_READ = 8 * LONGEST


def tidy_name(typed: str) -> str:
    """A name in one Unicode form, with plain apostrophes, single spaces and nothing invisible."""
    text = _BLANKS.sub("", typed.strip()[:_LONGEST_READ]).translate(_PLAIN_APOSTROPHES)
    visible = "".join(ch for ch in text if unicodedata.category(ch) != "Cf")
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


def latin_look_alike(name: str) -> str:
    """A name with each letter that looks like one of A to Z replaced by it."""
    return "".join(map(_latin_twin, name))


def validate_name(name: str) -> None:
    """Refuse a tidied name that could break a link or a spreadsheet, or pass for another."""
    if strange := next((ch for ch in name if not _is_allowed(ch)), None):
        shown = f"“{strange}”" if strange.isprintable() else "a control character"
        raise ValidationError(f"A name can't hold {shown}. Use letters, digits, spaces and ' _ . -")
    if not name[:1].isalnum():
        raise ValidationError("Begin the name with a letter or a digit.")
    if "M" * 5 in "".join(unicodedata.category(ch)[0] for ch in name):
        raise ValidationError("That is too many accents on one letter.")
    scripts = categories.unique_aliases(name) - {"COMMON", "INHERITED"}
    if len(scripts) > 1 and not any(scripts <= together for together in _WRITTEN_TOGETHER):
        mixed = " and ".join(sorted(script.replace("_", " ").title() for script in scripts))
        raise ValidationError(
            f"That name mixes {mixed} letters, so it could pass for another. Use one alphabet."
        )
    if _SITES_OWN.fullmatch(name_key(latin_look_alike(name))):
        raise ValidationError("The site keeps that name for its own use. Choose another.")


class NameKeyField(models.CharField[str, str]):
    """The `name_key` of the row's username. It is stored, as SQLite folds only A to Z."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        """Work the key out on every write, `bulk_create` included. A `narrow_key` stays."""
        key: str = getattr(model_instance, self.attname)
        if key != narrow_key(model_instance.username):
            key = name_key(model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


def _is_allowed(character: str) -> bool:
    """Whether a character is a letter, an accent, a digit or a name's punctuation."""
    category = unicodedata.category(character)
    return category[0] == "L" or category in ("Mn", "Mc", "Nd") or character in _PUNCTUATION


def _latin_twin(character: str) -> str:
    """The ASCII letter or digit that a character looks like, or else the character."""
    found = [] if character.isascii() else confusables.is_confusable(character) or []
    twins: list[str] = [glyph["c"] for each in found for glyph in each["homoglyphs"]]
    return next((twin for twin in twins if twin.isascii() and twin.isalnum()), character)
