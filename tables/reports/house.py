"""How the house has done: it wins what the players lose."""

from typing import NamedTuple

from django.db.models import Sum
from django.utils import timezone

from tables.engine.money import Currency
from tables.models import RoundRecord, RoundStatus
from tables.models.summaries import ALL_TIME, Standing
from tables.modes import kinds_without


class HouseResult(NamedTuple):
    """The house's result in one currency. `plays` counts each seat of each round."""

    currency: Currency
    plays: int = 0
    staked: int = 0
    net: int = 0

    @property
    def hold(self) -> float | None:
        """The share of all stakes that the house kept."""
        return self.net / self.staked if self.staked else None


def house_results() -> list[HouseResult]:
    """The result in each currency since the site opened, deleted accounts included."""
    totals = (
        Standing.objects.filter(week=ALL_TIME)
        .values_list("currency")
        .annotate(Sum("rounds"), Sum("staked"), Sum("net"))
    )
    found = {currency: (plays, staked, -net) for currency, plays, staked, net in totals}
    return [HouseResult(currency, *found.get(currency, ())) for currency in Currency]


def rounds_today() -> int:
    """How many rounds were settled since midnight in the reader's time zone, demos aside."""
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    rounds = RoundRecord.objects.filter(ended_at__gte=midnight, status=RoundStatus.SETTLED)
    return rounds.exclude(table__kind__in=kinds_without("is_recorded")).count()
