"""Searching text in any letter case. SQLite, and PostgreSQL in some locales, fold only A to Z."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from django.db.models import CharField
from django.db.models.lookups import Regex

from tables.common.case_folding import APOSTROPHES, name_key

# No letter beyond this has two cases.
_LAST_CASED = 0x1F000


class ContainsFolded(Regex):
    """Finds text as names are compared, with a pattern that spells out each letter's cases."""

    NAME = "contains_folded"

    def get_prep_lookup(self) -> str:
        """The pattern for the words that are sought."""
        return "".join(map(_pattern, re.findall("ss|.", name_key(self.rhs))))


CharField.register_lookup(ContainsFolded, ContainsFolded.NAME)


def _pattern(letters: str) -> str:
    """What matches one folded letter, or the ss that may stand for ß."""
    forms = {letters, *_spellings().get(letters, ())}
    forms |= {unicodedata.normalize("NFD", form) for form in forms}
    choices = sorted(map(re.escape, forms))
    if len(letters) > 1:
        choices.append("".join(map(_pattern, letters)))
    return f"(?:{'|'.join(choices)})"


@cache
def _spellings() -> dict[str, list[str]]:
    """For each folded letter, the characters that fold to it."""
    cased = (each for each in map(chr, range(_LAST_CASED)) if each.lower() != each.upper())
    spellings = defaultdict(list)
    for character in (*cased, *APOSTROPHES):
        spellings[name_key(character)].append(character)
    return dict(spellings)
