"""A season's events, and the standings that they add up to."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from tables.clubs.models.clubs import Club, Member
from tables.clubs.models.seasons import FinalScore, Season
from tables.clubs.names import by_name
from tables.tournaments.models import DELETED, Entry, Kind, Tournament, TournamentStage
from tables.tournaments.ranking import RankKey, places
from tables.tournaments.services.grading import ungraded

FEWEST_PLAYERS = 2
# The entries that score. Without a hand of their own, someone could join last and beat the losers.
_SCORES = {"is_bot": False, "is_removed": False, "hands_played__gt": 0, "place__isnull": False}


class Fixture(NamedTuple):
    """A live tournament that has ended, as its season lists it."""

    pk: int
    code: str
    name: str
    ended_at: datetime
    players: int
    is_left_out: bool
    awaits_grades: bool

    @property
    def could_count(self) -> bool:
        """Whether enough people played for a place to mean something."""
        return self.players >= FEWEST_PLAYERS

    @property
    def counts(self) -> bool:
        """Whether it gives points."""
        return self.could_count and not self.is_left_out


class SeasonRow(NamedTuple):
    """A row of the standings. `places` are by the tournament's id, and `member` may be deleted."""

    place: int
    member: Member | None
    points: int
    places: dict[int, int]

    @property
    def name(self) -> str:
        """The member's club name."""
        return self.member.name if self.member else DELETED


class SeasonTable(NamedTuple):
    """A season with its events, the latest first, and its standings."""

    number: int
    closed_at: datetime | None
    fixtures: list[Fixture]
    rows: list[SeasonRow]

    @property
    def counted(self) -> list[Fixture]:
        """The events that give points."""
        return [fixture for fixture in self.fixtures if fixture.counts]

    @property
    def first(self) -> list[str]:
        """The names of those in first place."""
        return [row.name for row in self.rows if row.place == 1]

    def winners_of(self, fixture: Fixture) -> list[str]:
        """The names of those in the standings who won an event."""
        return [row.name for row in self.rows if row.places.get(fixture.pk) == 1]


class PastSeason(NamedTuple):
    """A closed season, with the names of its champions."""

    season: Season
    champions: list[str]


def points_for(place: int, field: list[int]) -> int:
    """One for playing, and one for each who finished behind. `field` is every place, in order.

    >>> [points_for(place, [1, 2, 2, 4]) for place in (1, 2, 4)]
    [4, 2, 1]
    """
    return 1 + len(field) - bisect_right(field, place)


def ended_events(club: Club) -> QuerySet[Tournament]:
    """The club's live tournaments that have ended."""
    return club.tournaments.filter(kind=Kind.LIVE, stage=TournamentStage.ENDED)


def present_season(club: Club, members: list[Member], number: int) -> SeasonTable:
    """The open season, for those who are in the club now. It follows grades that land late."""
    fixtures = _fixtures(ended_events(club).filter(in_season__season=None))
    counted = [fixture.pk for fixture in fixtures if fixture.counts]
    finishes = _finishes(counted)
    fields: dict[int, list[int]] = defaultdict(list)
    for event, _, place in finishes:
        fields[event].append(place)
    points: Counter[int] = Counter()
    finished: dict[int, dict[int, int]] = defaultdict(dict)
    for event, player_id, place in finishes:
        points[player_id] += points_for(place, fields[event])
        finished[player_id][event] = place
    scorers = by_name(member for member in members if member.player_id in points)
    ranks = places({member: RankKey(points[member.player_id], 0) for member in scorers})
    rows = [SeasonRow(ranks[m], m, points[m.player_id], finished[m.player_id]) for m in scorers]
    return SeasonTable(number, None, fixtures, sorted(rows, key=attrgetter("place")))


def closed_season(season: Season) -> SeasonTable:
    """A season as it stood when it closed."""
    scores = season.scores.select_related("member").order_by("pk")
    fixtures = _fixtures(Tournament.objects.filter(in_season__season=season))
    return SeasonTable(season.number, season.closed_at, fixtures, _rows(scores))


def past_seasons(club: Club) -> list[PastSeason]:
    """The club's closed seasons, the latest first. Each has a champion, or it could not close."""
    firsts = FinalScore.objects.filter(season__club=club, place=1)
    champions: dict[Season, list[FinalScore]] = defaultdict(list)
    for score in firsts.select_related("season", "member").order_by("-season__number", "pk"):
        champions[score.season].append(score)
    return [
        PastSeason(season, [row.name for row in _rows(scores)])
        for season, scores in champions.items()
    ]


def number_after(past: list[PastSeason]) -> int:
    """The number of the open season."""
    return past[0].season.number + 1 if past else 1


def _finishes(events: list[int]) -> list[tuple[int, int, int]]:
    """Each event, person and place that scores, the best first, as if no bot had played."""
    entries = Entry.objects.filter(Q(**_SCORES) | Q(is_bot=True), tournament__in=events)
    found = entries.order_by("place").values_list("tournament", "player", "place", "is_bot")
    bots: dict[int, list[int]] = defaultdict(list)
    finishes = []
    for event, player_id, place, is_bot in found:
        if place and is_bot:
            bots[event].append(place)
        elif place:
            finishes.append((event, player_id, place - bisect_left(bots[event], place)))
    return finishes


def _rows(scores: Iterable[FinalScore]) -> list[SeasonRow]:
    """Stored scores as rows."""
    return [
        SeasonRow(it.place, it.member, it.points, {int(pk): at for pk, at in it.places.items()})
        for it in scores
    ]


def _fixtures(events: QuerySet[Tournament]) -> list[Fixture]:
    """Some tournaments, the last to end first."""
    scoring = Q(**{f"entries__{lookup}": value for lookup, value in _SCORES.items()})
    rows = (
        events.values_list("pk", "code", "name", "ended_at", "in_season__is_left_out")
        .annotate(players=Count("entries", filter=scoring))
        .annotate(awaits=Exists(ungraded().filter(tournament=OuterRef("pk"))))
        .order_by("-ended_at", "-pk")
    )
    return [
        Fixture(pk, code, name, ended_at, players, bool(is_left_out), awaits)
        for pk, code, name, ended_at, is_left_out, players, awaits in rows
    ]
