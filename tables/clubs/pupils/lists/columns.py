"""Choosing which columns hold the names, and in what order."""

from collections.abc import Sequence
from typing import NamedTuple

from tables.clubs.pupils.lists.headings import ColumnRole, role_of

_NOT_NAMES = {"m", "f", "male", "female", "boy", "girl", "yes", "no", "present", "absent"}
_FEWEST_TO_COMPARE = 3


class ListColumn(NamedTuple):
    """A column that holds words: its place from 0, its heading if any, and its filled cells."""

    place: int
    heading: str
    texts: tuple[str, ...]

    @property
    def has_whole_names(self) -> bool:
        """Whether most of its cells have several words."""
        return 2 * sum(" " in text for text in self.texts) > len(self.texts)

    @property
    def is_category(self) -> bool:
        """Whether it says the same of everyone, or gives a gender or an answer."""
        values = {text.casefold() for text in self.texts}
        return values <= _NOT_NAMES or (len(values) == 1 and len(self.texts) >= _FEWEST_TO_COMPARE)


class ListLayout(NamedTuple):
    """How a list is read: the columns that make a name, or else that each cell is a pupil."""

    places: tuple[int, ...] = ()
    is_swapped: bool = False
    is_pupil_per_cell: bool = False


def columns_of(rows: Sequence[Sequence[str]], headings: Sequence[str]) -> list[ListColumn]:
    """The columns that have a word in any row."""
    columns = [
        ListColumn(
            place,
            headings[place] if place < len(headings) else "",
            tuple(row[place] for row in rows if place < len(row) and row[place]),
        )
        for place in range(max(map(len, rows), default=0))
    ]
    return [column for column in columns if column.texts]


def by_headings(columns: list[ListColumn]) -> ListLayout | None:
    """The given name and then the family name, if the headings say where they are."""
    places = {
        role: [column.place for column in columns if role_of(column.heading) is role]
        for role in ColumnRole
    }
    given, family, whole = (places[ColumnRole[name]] for name in ("GIVEN", "FAMILY", "WHOLE"))
    given = given or ([] if whole else places[ColumnRole.NICKNAME])
    if len({column.heading for column in columns if column.place in whole}) < len(whole):
        return ListLayout(tuple(whole), is_pupil_per_cell=True)
    # Beside Surname, a column called Name holds the given names, or else the whole ones.
    if whole and not (given and family):
        texts = {column.place: column.texts for column in columns}
        parts = [text for place in (*given, *family) for text in texts[place]]
        repeated = sum(any(part in name for name in texts[whole[0]]) for part in parts)
        if not parts or 2 * repeated > len(parts):
            return ListLayout((whole[0],))
        given, family = (given, whole) if given else (whole, family)
    # A Spanish name has two surnames, and a Dutch one may have a column for its van der.
    surnames = {column.heading: column.place for column in columns[::-1] if column.place in family}
    parts_of_name = (*given[:1], *places[ColumnRole.PARTICLE], *sorted(surnames.values()))
    return ListLayout(parts_of_name) if given or family else None


def may_hold_names(column: ListColumn) -> bool:
    """Whether neither its heading nor its contents say what a column is."""
    return role_of(column.heading) is None and not column.is_category


def by_contents(columns: list[ListColumn], rows: int, *, is_surname_first: bool) -> ListLayout:
    """The likeliest layout of a list with no headings. The teacher is asked to check it."""
    filled = [column for column in columns if 2 * len(column.texts) >= rows] or columns
    unnamed = [column for column in filled if role_of(column.heading) is not ColumnRole.OTHER]
    likely = [column for column in unnamed if not column.is_category] or unnamed
    places = tuple(column.place for column in likely)
    are_whole = [column.has_whole_names for column in likely]
    if len(likely) > 1 and all(are_whole):
        every = tuple(column.place for column in columns if column.has_whole_names)
        return ListLayout(every, is_pupil_per_cell=True)
    if rows == 1 and len(likely) > 2:
        return ListLayout(places, is_pupil_per_cell=True)
    if any(are_whole[:1]) and rows >= _FEWEST_TO_COMPARE:
        return ListLayout(places[:1])
    return ListLayout(places[:2][:: -1 if is_surname_first else 1])
