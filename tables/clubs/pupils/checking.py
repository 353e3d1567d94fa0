"""The list as the teacher checks it: each line with its tick, its name as edited, and its notes."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.http import QueryDict

from tables.clubs.models.clubs import Club
from tables.clubs.names import ClubNameField, free_name
from tables.clubs.pupils.lists.reader import ListedName
from tables.common.case_folding import name_key


@dataclass
class CheckedLine:
    """One row of the page. `namesake` says who else has the name, and `error` why it can't be."""

    listed: ListedName
    name: str
    is_kept: bool
    namesake: str = ""
    error: str = ""

    @property
    def is_doubtful(self) -> bool:
        """Whether the teacher should look at it."""
        return bool(self.listed.doubts or self.namesake or self.error)

    @property
    def has_notes(self) -> bool:
        """Whether the line is anything but a plain name."""
        return self.is_doubtful or bool(self.listed.dropped or self.listed.changes)


def as_read(club: Club, lines: Iterable[ListedName]) -> list[CheckedLine]:
    """The rows at first. A pupil whom the class has is unticked, as lists get pasted again."""
    rows = [CheckedLine(line, line.name, is_kept=not line.dropped) for line in lines]
    _annotate(club, rows, unticks=True)
    return rows


def as_edited(club: Club, lines: Iterable[ListedName], sent: QueryDict) -> list[CheckedLine]:
    """The rows as the teacher sent them back. An emptied name is a removed one."""
    rows = []
    for place, line in enumerate(lines):
        name = sent.get(f"name-{place}", line.name)
        rows.append(CheckedLine(line, name, f"keep-{place}" in sent and bool(name.strip())))
    _annotate(club, rows, unticks=False)
    return rows


def _annotate(club: Club, rows: list[CheckedLine], *, unticks: bool) -> None:
    """Tidy each kept name, and note what is wrong with it or who else has it."""
    known = club.members.filter(joined_at__isnull=False).select_related("player")
    taken = [member.name for member in known if member.belongs]
    present = {name_key(each.name): each for each in known if each.belongs or each.is_managed}
    field, earlier = ClubNameField(), list[str]()
    for row in (row for row in rows if row.is_kept):
        try:
            row.name = field.clean(row.name)
        except ValidationError as error:
            row.error = error.messages[0]
        else:
            earlier.append(free_name(row.name, earlier))
            if unticks and (twin := present.get(name_key(earlier[-1]))):
                where = (
                    "is already in the class" if twin.belongs else "has an account, but was removed"
                )
                row.is_kept = False
                row.namesake = f"{twin.name} {where}. Tick this line if it is someone else."
            else:
                taken.append(free_name(row.name, taken))
                if taken[-1] != row.name:
                    row.namesake = f"The name is here twice, so this pupil will be {taken[-1]}."
