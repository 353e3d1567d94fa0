"""Adding an entry's mistakes to its player's weak spots, and moving them when it changes hands."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from tables.accounts.models import lock_players
from tables.coach.grade import Grade
from tables.history.grading.storing import Additions
from tables.history.models.grades import WeakSpot
from tables.tournaments.models import Entry
from tables.tournaments.queries.bulk import values_at_once
from tables.tournaments.services.change import Change, changing


@contextmanager
def changing_with_players(code: str, entries: QuerySet[Entry], *others: int) -> Iterator[Change]:
    """A change that may write the weak spots of these entries' players, and of some others.

    The players are locked before the tournament, as a login and the deletion of an account do.
    """
    players = [player_id for [player_id] in values_at_once(entries, "player_id")]
    with transaction.atomic():
        lock_players([*players, *others])
        with changing(code) as change:
            yield change


def misses_in(grades: Iterable[Grade]) -> Counter[str]:
    """The mistakes by the key of their cell. A move by the clock is nobody's mistake."""
    return Counter(grade.cell.key for grade in grades if grade.is_charged)


def add(misses: Iterable[tuple[int | None, Mapping[str, int]]]) -> None:
    """Add to some players' weak spots, each given by its id. A deleted account's add to nothing."""
    spots = Additions(WeakSpot)
    for player_id, cells in misses:
        for cell, times in cells.items() if player_id else ():
            spots.add(player_id=player_id, cell=cell, misses=times)
    spots.write()


def take_from_holder(entry: Entry) -> Counter[str]:
    """Take out of its player's weak spots what an entry put there, less what they drilled away."""
    made = misses_in(grade for play in entry.played_hands.all() for grade in play.grades)
    if entry.player_id is None:
        return made
    spots = list(WeakSpot.objects.filter(player_id=entry.player_id, cell__in=list(made)))
    taken = made & Counter({spot.cell: spot.misses for spot in spots})
    for spot in spots:
        spot.misses -= taken[spot.cell]
    WeakSpot.objects.bulk_update(spots, ["misses"])
    return taken
