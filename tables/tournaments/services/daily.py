"""The daily deal, one for each date, which the first request for it makes."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from tables.engine.money import Currency
from tables.engine.rules import STRIP, Rules
from tables.tournaments.limits import PRACTICE_DAYS
from tables.tournaments.models import Kind, Tournament
from tables.tournaments.services import organising
from tables.tournaments.services.dealer import TOURNAMENT_CLOCKS

HANDS = 10
FIXED_BET = 10
# More than a hand can lose, so that nobody lacks the chips for the best move.
CHIPS_A_HAND = 100
# From a date's start in UTC. It ends everywhere within 36 hours, and the last to begin get a day.
CLOSES_AFTER = timedelta(hours=36 + 24)


def today() -> date:
    """The date in the reader's time zone."""
    return timezone.localdate()


def self_paced(rules: Rules, *, hands: int, closes: datetime, **settings: object) -> Tournament:
    """An unsaved self-paced tournament, at the fixed bet."""
    tournament = Tournament(
        hands=hands, stack=CHIPS_A_HAND * max(hands, HANDS), deadline=closes, **settings
    )
    tournament.rules = replace(
        rules, currency=Currency.CHIPS, min_bet=FIXED_BET, max_bet=FIXED_BET, bet_step=1
    )
    return tournament


def daily_deal(day: date) -> Tournament | None:
    """A day's deal. One that nobody opened is made now, if it is today's or a recent one."""
    deals = Tournament.objects.filter(day=day)
    if not deals.exists() and 0 <= (today() - day).days <= PRACTICE_DAYS:
        closes = datetime.combine(day, time(), UTC) + CLOSES_AFTER
        name = f"Daily deal, {day.day} {day:%B %Y}"
        deal = self_paced(STRIP, hands=HANDS, closes=closes, name=name, kind=Kind.DAILY, day=day)
        Tournament.objects.bulk_create([organising.seal(deal)], ignore_conflicts=True)
    found = deals.first()
    if found and found.deadline and found.deadline <= timezone.now():
        TOURNAMENT_CLOCKS.expire(found.code)
        found.refresh_from_db()
    return found
