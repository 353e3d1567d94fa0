"""What a leader does to a season. A repeat of any of it changes nothing."""

from tables.clubs import roll
from tables.clubs.changes import leading
from tables.clubs.events.standings import SeasonTable, ended_events, present_season
from tables.clubs.models.clubs import Member
from tables.clubs.models.seasons import FinalScore, SeasonEvent
from tables.engine.errors import Cause, RefusalError


def close(leader: Member, number: int) -> None:
    """Fix the standings of the season with this number, which begins the next."""
    with leading(leader) as club:
        present = club.seasons.count() + 1
        if number < present:
            return
        if number > present:
            raise RefusalError(f"Season {number} has not begun.", Cause.NOT_NOW)
        table = present_season(club, list(club.members.belonging()), number)
        check_may_close(table)
        season = club.seasons.create(number=number)
        SeasonEvent.objects.bulk_create(
            [SeasonEvent(tournament_id=fixture.pk, season=season) for fixture in table.fixtures],
            update_conflicts=True,
            update_fields=["season"],
            unique_fields=["tournament"],
        )
        FinalScore.objects.bulk_create(
            FinalScore(season=season, member=member, place=place, points=points, places=places)
            for place, member, points, places in table.rows
        )
        roll.tell(club.pk)


def check_may_close(table: SeasonTable) -> None:
    """Refuse to close a season that has no champion, or whose places may still change."""
    if not table.rows:
        raise RefusalError("Nobody has points yet, so there is nothing to close.", Cause.NOT_NOW)
    for fixture in table.counted:
        if fixture.awaits_grades:
            raise RefusalError(
                f"The last hands of “{fixture.name}” are still being graded, which can change its "
                "places. Try again in a moment.",
                Cause.NOT_NOW,
            )


def set_left_out(leader: Member, code: str, *, is_left_out: bool) -> None:
    """Leave an event out of the open season, or count it again."""
    with leading(leader) as club:
        tournament = ended_events(club).filter(code=code).first()
        if tournament is None:
            raise RefusalError("That event is not in this season.", Cause.NOT_ALLOWED)
        event, _ = SeasonEvent.objects.get_or_create(tournament=tournament)
        if event.season:
            raise RefusalError(f"{event.season} is closed, so its events stand.", Cause.CLOSED)
        event.is_left_out = is_left_out
        event.save(update_fields=["is_left_out"])
        roll.tell(club.pk)
