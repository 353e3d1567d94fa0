"""The previews of links to tournaments, and the signed link to a score in the daily deal."""

from datetime import date
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.dateformat import format as format_date

from tables.common.case_folding import name_key
from tables.common.previews import Preview
from tables.tournaments.models import Tournament

SIGNATURE_LENGTH = 20
_DAILY = "The same hands for everyone, and only your decisions count."


class DailyScore(NamedTuple):
    """A day's score. Its link holds no more than this, so it leads to no player and no entry."""

    day: date
    right: int
    hands: int

    def __str__(self) -> str:
        """The score as it is said, such as 8 of 10."""
        return f"{self.right} of {self.hands}"

    @property
    def headline(self) -> str:
        """The score, with what it was made in."""
        return f"{self} in the blackjack daily deal, {_in_words(self.day)}"

    @property
    def path(self) -> str:
        """The address that shows this score. Only the site can make it."""
        return reverse("daily_score", args=[*self, self._signature(settings.SECRET_KEY)])

    @property
    def preview(self) -> Preview:
        """The score and its date, with no word of any hand."""
        return Preview(self.headline, f"{_DAILY} How many can you play right?", self.path)

    def is_signed_by(self, signature: str) -> bool:
        """Whether the site gave out this score with this signature."""
        keys = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
        return any(constant_time_compare(signature, self._signature(key)) for key in keys)

    def _signature(self, key: str | bytes) -> str:
        """The signature under one of the site's keys, cut short to suit a message."""
        signed = salted_hmac("daily-score", f"{self.day} {self}", key, algorithm="sha256")
        return signed.hexdigest()[:SIGNATURE_LENGTH]


def daily_preview(day: date | None) -> Preview:
    """The preview of one day's deal, or of the address that always has today's."""
    if day is None:
        return Preview("The blackjack daily deal", _DAILY, reverse("daily"))
    title = f"The blackjack daily deal, {_in_words(day)}"
    return Preview(title, _DAILY, reverse("past_daily", args=[day]))


def tournament_preview(tournament: Tournament) -> Preview:
    """What a tournament is, with no player, card or score."""
    kind = "A live blackjack tournament" if tournament.is_live else "Blackjack homework"
    hands = f"{tournament.hands} hand{'s' * (tournament.hands != 1)}"
    if tournament.has_ended:
        more = "It has ended: see the results."
    elif tournament.is_live:
        more = "Everyone gets the same cards, and most chips wins."
    else:
        more = "Play at your own pace. Only your decisions count."
    if tournament.admits_bots and not tournament.has_ended:
        more += " Bots may enter."
    return Preview(
        kind if _names_private_organiser(tournament) else tournament.name,
        f"{kind}: {hands} under {tournament.rules.title} rules. {more}",
        tournament.get_absolute_url(),
    )


def _names_private_organiser(tournament: Tournament) -> bool:
    """Whether the tournament is called after someone who is private, as in Ann's homework."""
    organiser = tournament.organiser
    if not (organiser and organiser.is_private):
        return False
    return name_key(organiser.username) in name_key(tournament.name)


def _in_words(day: date) -> str:
    """A date such as 4 May 2026."""
    return format_date(day, "j F Y")
