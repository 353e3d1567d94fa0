"""Names in a club: as they are typed, told apart and put in order."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count
from typing import Any

from django.core.exceptions import ValidationError

from tables.accounts.forms import NameField
from tables.accounts.names import check_accents, latin_look_alike
from tables.clubs.limits import LONGEST_NAME
from tables.clubs.models.clubs import Member
from tables.common.case_folding import name_key, tidy_name

_BOTS_MARK = re.compile(r"\(\s*bot\s*\)")


def validate_club_name(name: str) -> None:
    """Refuse a tidied name that can't be read or marks a bot. Any other text will do."""
    if not tidy_name(name).isprintable():
        raise ValidationError("A name can't hold a control character.")
    if not any(character.isalnum() for character in name):
        raise ValidationError("A name needs a letter or a digit.")
    if _BOTS_MARK.search(name_key(latin_look_alike(name))):
        raise ValidationError("Only a bot's name can hold “(bot)”.")
    check_accents(name)


class ClubNameField(NameField):
    """The name of a club, or of someone in it."""

    default_validators = [validate_club_name]

    def __init__(self, **options: Any) -> None:
        """Take a name of up to `LONGEST_NAME` characters."""
        super().__init__(max_length=LONGEST_NAME, **options)
        self.widget.attrs |= {"autocapitalize": "words", "autocomplete": "off"}

    def to_python(self, value: Any) -> str:
        """The name as it would be stored."""
        return tidy_name(value or "", keeps_joiners=True)


def free_name(name: str, taken: Iterable[str], *, longest: int | None = LONGEST_NAME) -> str:
    """The name, numbered if someone has it. A refusal would tell an outsider who is in a club."""
    keys = set(map(name_key, taken))
    endings = ("" if number == 1 else f" ({number})" for number in count(1))
    offers = (name[: longest and longest - len(ending)] + ending for ending in endings)
    return next(offer for offer in offers if name_key(offer) not in keys)


def by_name(members: Iterable[Member]) -> list[Member]:
    """Members as a register lists them: Émile among the Es, and Pupil 2 before Pupil 10."""

    def key(member: Member) -> str:
        """The name without accents, and with its numbers padded."""
        letters = unicodedata.normalize("NFD", name_key(member.name))
        plain = "".join(each for each in letters if not unicodedata.combining(each))
        return re.sub(r"\d+", lambda number: number[0].zfill(9), plain)

    return sorted(members, key=key)
