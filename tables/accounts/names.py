"""Players' names: which are allowed, and which could pass for another."""

import re
import unicodedata
from typing import Any

from confusable_homoglyphs import categories, confusables
from django.core.exceptions import ValidationError
from django.db import models

from tables.common.case_folding import name_key, narrow_key

LONGEST = 30
NAME_HELP = (
    f"Up to {LONGEST} letters of any one alphabet, with digits, spaces and ' _ . - if you like."
)
KEPT_BY_SITE = "The site keeps that name for its own use. Choose another."
_PUNCTUATION = " '_.-·・"
# The scripts that one language writes together: Unicode's "highly restrictive" level (UTS 39).
_WRITTEN_TOGETHER = (
    {"LATIN", "HAN", "HIRAGANA", "KATAKANA"},
    {"LATIN", "HAN", "BOPOMOFO"},
    {"LATIN", "HAN", "HANGUL"},
)
_SITES_OWN = re.compile(r"deleted player|(guest|seat|computer) \d+")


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
    check_accents(name)
    scripts = categories.unique_aliases(name) - {"COMMON", "INHERITED"}
    if len(scripts) > 1 and not any(scripts <= together for together in _WRITTEN_TOGETHER):
        mixed = " and ".join(sorted(script.replace("_", " ").title() for script in scripts))
        raise ValidationError(
            f"That name mixes {mixed} letters, so it could pass for another. Use one alphabet."
        )
    if _SITES_OWN.fullmatch(name_key(latin_look_alike(name))):
        raise ValidationError(KEPT_BY_SITE)


def check_accents(name: str) -> None:
    """Refuse a pile of accents, which would spill over the lines around a name."""
    if "M" * 5 in "".join(unicodedata.category(ch)[0] for ch in name):
        raise ValidationError("That is too many accents on one letter.")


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
