"""The addresses of tournaments and the daily deal."""

from datetime import date

from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import StringConverter

from tables.tournaments.models import CODE_LENGTH
from tables.tournaments.views import (
    daily,
    index,
    new,
    organiser,
    play_again,
    playing,
    results,
    screens,
)


class CodeConverter(StringConverter):
    """A tournament's code."""

    regex = f"[A-Za-z0-9]{{{CODE_LENGTH}}}"


class DayConverter:
    """A date such as 2026-03-14. One that does not exist is not found."""

    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        """The date in an address."""
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        """A date as it stands in an address."""
        return str(value)


register_converter(CodeConverter, "tournament_code")
register_converter(DayConverter, "day")

_entry = [
    path("", results.entry_page, name="tournament_entry"),
    path("remove/", organiser.remove_page, {"removed": True}, name="tournament_remove"),
    path("readmit/", organiser.remove_page, {"removed": False}, name="tournament_readmit"),
    path("hand-back/", organiser.offer_page, name="tournament_hand_back"),
    path("claim/<token>/", organiser.claim_page, name="tournament_claim"),
]
_tournament: list[URLPattern | URLResolver] = [
    path("", playing.tournament_page, name="tournament"),
    path("try/", playing.try_page, name="tournament_try"),
    path("screen/", screens.screen_page, name="tournament_screen"),
    path("organise/", organiser.organiser_page, name="tournament_organise"),
    path("bots/", organiser.admit_bots, name="tournament_bots"),
    path("end/", organiser.end_page, name="tournament_end"),
    path("again/", play_again.open_next, name="tournament_again"),
    path("next/", play_again.follow, name="tournament_next"),
    path("tv-link/", screens.replace_tv_link, name="tournament_tv_link"),
    path("qr.svg", screens.qr_code, name="tournament_qr"),
    path("results/", results.results_page, name="tournament_results"),
    path("results.csv", results.results_csv, name="tournament_csv"),
    path("verify/", results.verify_page, name="tournament_verify"),
    path("receipt.json", results.receipt_file, name="tournament_receipt"),
    path("players/<int:entry_id>/", include(_entry)),
]
urlpatterns = [
    path("tournaments/", index.index, name="tournaments"),
    path("tournaments/new/", new.new_tournament, name="new_tournament"),
    path("tournaments/<tournament_code:code>/", include(_tournament)),
    path("tv/<slug:key>/", screens.tv_page, name="tv"),
    path("tv/<slug:key>/qr.svg", screens.tv_qr_code, name="tv_qr"),
    path("daily/", daily.daily_page, name="daily"),
    path("daily/<day:day>/", daily.daily_page, name="past_daily"),
    path(
        "daily/<day:day>/<int:right>-of-<int:hands>/<slug:signature>/",
        daily.score_page,
        name="daily_score",
    ),
]
