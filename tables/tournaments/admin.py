"""Tournaments in the admin: the list, and ending one. Nothing here reads a card or a seed."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html

from tables.common.admin.base import HistoryAdmin, may
from tables.common.admin.steps import Step, StepsAdmin, note
from tables.tournaments.models import Tournament
from tables.tournaments.services.organising import end_as_admin


def _end(request: HttpRequest, tournament: Tournament, answer: Any) -> str:
    """End a tournament."""
    end_as_admin(tournament.code)
    return note(request, tournament, "The tournament has ended.")


END = Step[Tournament](
    "end",
    "End tournament",
    "A hand that is still being played does not count. The places become final, "
    "and the seed is revealed.",
    permitted=lambda request, _: may(request, "change", Tournament),
    run=_end,
    applies=lambda tournament: not tournament.has_ended,
)


@admin.register(Tournament)
class TournamentAdmin(StepsAdmin[Tournament], HistoryAdmin[Tournament]):
    """Every tournament, the newest first."""

    list_display = ["name", "kind", "state", "entrants", "organised_by", "created_at"]
    list_filter = ["kind"]
    list_select_related = ["organiser"]
    lookups = ("kind__exact",)
    search_fields = ["code__iexact", "name"]
    search_help_text = "A tournament's code, or a part of its name."
    fields = ["page", "kind", "state", "entrants", "organised_by", "created_at", "ended_at"]
    steps = (END,)

    def state(self, tournament: Tournament) -> str:
        """How far it has come."""
        if tournament.has_ended or not tournament.hand:
            return tournament.get_stage_display()
        paused = ", paused" if tournament.is_paused else ""
        return f"Hand {tournament.hand} of {tournament.hands}{paused}"

    def organised_by(self, tournament: Tournament) -> str:
        """The organiser's name."""
        return tournament.organiser.username if tournament.organiser else "-"

    def page(self, tournament: Tournament) -> str:
        """A link to its page on the site."""
        return format_html('<a href="{0}">{0}</a>', tournament.get_absolute_url())
