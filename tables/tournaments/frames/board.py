"""Homework on the big screen: who has finished at what cost, and how far the others are.

It reads entries alone, so it can show no card and no answer.
"""

from datetime import datetime

from django.db.models import Max
from django.template.loader import render_to_string
from django.utils import timezone

from tables.felt.frames import Frame
from tables.tournaments.models import Tournament
from tables.tournaments.queries.standings import podium, standings

# The lines that can be read from across a room, and those of them that are kept for the unfinished.
LINES = 48
LINES_OF_UNFINISHED = 12


def homework_parts(tournament: Tournament) -> Frame:
    """What a screen's frame has for homework."""
    everyone = standings(tournament)
    placed = [line for line in everyone if line.place]
    unfinished = everyone[len(placed) :]
    top = placed[: LINES - min(len(unfinished), LINES_OF_UNFINISHED)]
    lines = [*top, *unfinished[: LINES - len(top)]]
    closes = _closing_time(tournament)
    closes_in = max(0, (closes - timezone.now()).total_seconds()) if closes else 0
    context = {
        "tournament": tournament,
        "lines": lines,
        "more_finished": len(placed) - len(top),
        "more_unfinished": len(unfinished) + len(top) - len(lines),
        "is_closed": not closes_in,
    }
    finale = {"podium": podium(tournament, placed)}
    return {
        "leaders": render_to_string("tournaments/parts/board.html", context),
        "podium": render_to_string("tournaments/parts/podium.html", finale),
        "homework": {"finished": len(placed), "closes_in": closes_in},
    }


def _closing_time(tournament: Tournament) -> datetime | None:
    """When play stops. A club's homework ends much later, so that more time can be given."""
    if tournament.has_ended or not tournament.club_id:
        return tournament.deadline
    unfinished = tournament.entries.competing().filter(finished_at=None)
    due_at = tournament.assignment.due_at
    return max(due_at, unfinished.aggregate(last=Max("closes_at"))["last"] or due_at)
