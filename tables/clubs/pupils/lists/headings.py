"""Telling a column's heading, or a list's title, from a name."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto


class ColumnRole(Enum):
    """What a heading says that its column holds."""

    GIVEN = auto()
    FAMILY = auto()
    WHOLE = auto()
    PARTICLE = auto()
    NICKNAME = auto()
    OTHER = auto()


_PUPIL = r"(?:student|pupil|learner|child|participant|candidate|member|player)s?"
_GIVEN = (
    r"(?:first|given|fore|christian|f) ?names?|first|given"
    r"|vorname|prenom|voornaam|nombres?|fornamn|fornavn|etunimi|imie|jmeno|ad[iı]?|имя|ім я"
)
_NICKNAME = r"(?:preferred|nick) ?names?|known as"
_FAMILY = (
    r"(?:last|family|sur|second|l) ?names?|last|family"
    r"|nachname|familienname|nom de famille|achternaam|cognome|sobrenome|apelido|nazwisko"
    r"|(?:primer |segundo )?apellidos?(?: [mp]aterno)?|efterna[mv]n|etternavn|sukunimi|prijmeni"
    r"|soyad[iı]?|фамилия|прізвище"
)
_WHOLE = (
    rf"(?:full ?|display )?names?|{_PUPIL}|children|nom|nome|naam|na[mv]n|nimi|nama|ho va ten"
    r"|eleves?|elever|alumn[oa]s?|alunos?|estudiantes?|schuler(?:in|innen)?|leerling(?:en)?"
    r"|(?:nombre|nome) completo|ф ?и ?о|ученик|姓名|氏名|名前|名字|이름|성명|الاسم|שם"
)
_OTHER = (
    r"(?:e ?mail|user ?name|phone|parent|guardian|teacher|tutor|middle)(?: \w+)?"
    r"|id|number|(?:sl|sr|s|roll) no|no|nr|class|form"
    r"|group|year|grade|gender|sex|age|dob|date(?: of birth)?|birthday|notes?|comments?|score"
)
_PATTERNS = {
    ColumnRole.GIVEN: _GIVEN,
    ColumnRole.FAMILY: _FAMILY,
    ColumnRole.WHOLE: rf"{_WHOLE}|(?:{_GIVEN}|{_FAMILY}|{_WHOLE}) (?:and )?(?:{_GIVEN}|{_FAMILY})",
    ColumnRole.PARTICLE: "tussenvoegsels?",
    ColumnRole.NICKNAME: _NICKNAME,
    ColumnRole.OTHER: _OTHER,
}
_HEADINGS = {
    role: re.compile(rf"(?:{_PUPIL} (?:s )?)?(?:legal )?(?:{words})(?: of {_PUPIL})?")
    for role, words in _PATTERNS.items()
}
# These are also names, or answers in a column, so they make no row a heading by themselves.
_TWO_MEANINGS = re.compile(rf"no|last|first|given|ad[iı]?|nama|nimi|{_PUPIL}")
_TITLE = re.compile(
    r":$|^(?:# )?[^\W\d][^:\d]*: |^sep=|^'''|^(?:sub ?|grand )?totals?\b|^(?:boys|girls)$"
    r"|\b(?:class ?list|list of|name list|roster|register|attendance"
    r"|exported|generated|printed|report)\b"
    r"|^(?:class|year|grade|form|period|group|set|term|room|page|sheet|table) ?\d"
    r"|^(?:class|form|group|set|team|table) [a-z]$"
    rf"|^\d+ {_PUPIL}$|^{_PUPIL} list\b|\bclass \d",
    re.IGNORECASE,
)


def role_of(cell: str) -> ColumnRole | None:
    """What a cell heads, if it is a heading."""
    words = _words(cell)
    return next((role for role, pattern in _HEADINGS.items() if pattern.fullmatch(words)), None)


def is_heading_row(cells: Iterable[str]) -> bool:
    """Whether a row names columns. `Julia, Child` and `Ana, Diaz, No` do not."""
    filled = [cell for cell in cells if any(map(str.isalpha, cell))]
    known = [cell for cell in filled if role_of(cell)]
    if any("@" in cell for cell in filled) or not known:
        return False
    sure = [role_of(cell) for cell in known if not _TWO_MEANINGS.fullmatch(_words(cell))]
    names_a_name = any(role is not ColumnRole.OTHER for role in sure)
    return (
        names_a_name or len(known) == len(filled) or (bool(sure) and 2 * len(known) >= len(filled))
    )


def is_title(text: str) -> bool:
    """Whether a line reads like `Year 9 maths`, `Teacher: Ms Olsen` or `Total 30`."""
    return bool(_TITLE.search(text))


def _words(cell: str) -> str:
    """A heading in plain small letters, without what it has in brackets."""
    letters = unicodedata.normalize("NFD", re.sub(r"\(.*?\)", "", cell).casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain)))
