"""The admin's name, and its front page with how the house has done."""

from typing import NamedTuple

from django.contrib import admin
from django.db.models import Q, Sum
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from tables.accounts.models import Player, SiteSettings
from tables.bank.models import LedgerEntry
from tables.common.admin.base import may
from tables.engine.money import Currency
from tables.history.models.summaries import ALL_TIME, ON_THE_SIDE, Standing
from tables.play.models.rounds import RoundRecord, RoundStatus
from tables.play.models.tables import Table
from tables.play.modes import kinds_without

admin.site.site_header = admin.site.site_title = "Blackjack admin"
admin.site.enable_nav_sidebar = False
admin.site.index_title = "The site today"


class HouseResult(NamedTuple):
    """The house's result in one currency. `plays` counts each box of each round.

    `staked` and `net` include side bets.
    """

    currency: Currency
    plays: int = 0
    staked: int = 0
    net: int = 0
    side_staked: int = 0
    side_net: int = 0

    @property
    def hold(self) -> float | None:
        """The share of all stakes that the house kept."""
        return self.net / self.staked if self.staked else None


def house_results() -> list[HouseResult]:
    """The result in each currency since the site opened, deleted accounts included."""
    sides = Q(rules_key=ON_THE_SIDE)
    totals = (
        Standing.objects.filter(week=ALL_TIME)
        .values_list("currency")
        .annotate(
            plays=Sum("rounds", filter=~sides, default=0),
            all_staked=Sum("staked"),
            all_net=-Sum("net"),
            side_staked=Sum("staked", filter=sides, default=0),
            side_net=-Sum("net", filter=sides, default=0),
        )
    )
    found = {currency: figures for currency, *figures in totals}
    return [HouseResult(currency, *found.get(currency, ())) for currency in Currency]


def rounds_today() -> int:
    """How many rounds were settled since midnight in the reader's time zone, demos aside."""
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    rounds = RoundRecord.objects.filter(ended_at__gte=midnight, status=RoundStatus.SETTLED)
    return rounds.exclude(table__kind__in=kinds_without("is_recorded")).count()


admin.site.index_template = "home/admin/front_page.html"


def front_page(request: HttpRequest) -> HttpResponse:
    """Who is here, how much is being played, and how the house has done."""
    site = SiteSettings.current()
    people = Player.objects.filter(owner=None, is_active=True)
    figures = {
        "online": people.filter(online_until__gt=timezone.now()).count(),
        "open_tables": Table.objects.filter(closed_at=None).count(),
        "rounds_today": rounds_today(),
        "signups_open": site.signups_open,
        "admits_guests": site.admits_guests,
        "guests": Player.objects.filter(is_guest=True).count(),
        "bots": Player.objects.filter(owner__isnull=False).count(),
        "bots_allowed": site.bots_allowed,
        "house": house_results() if may(request, "view", LedgerEntry) else [],
    }
    return admin.site.index(request, figures)
