"""The page that puts runs side by side."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.common.links import link_for_others
from tables.simulations import comparison, presenting
from tables.simulations.lineup import (
    LETTERS,
    MOST_COMPARED,
    comparison_address,
    read_lineup,
    with_others,
)
from tables.simulations.models import RunStatus
from tables.simulations.pricing import Pricing
from tables.simulations.views import own_runs
from tables.simulator import wording


class RunCard(NamedTuple):
    """A compared run in a few words, with the addresses that open it and remove it."""

    letter: str
    game: str
    play: str
    status: str
    address: str
    without: str


@never_cache
@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    """Compare each `run` in the query, which is a token with any prices, or a run's link."""
    lineup = read_lineup(request.GET.getlist("run"))
    lettered, keys = list(zip(LETTERS, lineup.pricings, strict=False)), lineup.keys
    columns = [
        comparison.Contender(letter, each.order, each.forecast) if each.forecast else None
        for letter, each in lettered
    ]
    runs = [run for run in columns if run]
    settings = comparison.settings([each.order for each in lineup.pricings]) if keys else []
    context = {
        "notices": lineup.notices,
        "cards": [_card(letter, each, keys) for letter, each in lettered],
        "verdict": comparison.verdict(runs),
        "remarks": list(comparison.remarks(runs)),
        "differences": [row for row in settings if row.differs],
        "shared": [row for row in settings if not row.differs],
        "figures": comparison.figures(columns),
        "is_dealing": not all(each.run.is_finished for each in lineup.pricings),
        "keys": keys,
        "most": MOST_COMPARED,
        "own": [(run, words) for run, words in own_runs.listed(request) if run.token not in keys],
        "address": comparison_address(keys),
        "link": link_for_others(request, comparison_address(keys)),
        "honesty": wording.HONESTY,
    }
    return render(request, "simulations/compare.html", context)


def _card(letter: str, pricing: Pricing, keys: list[str]) -> RunCard:
    """What is said of one run above the table."""
    run, plan = pricing.run, pricing.order.plan
    others = [key for key in keys if key != pricing.key]
    status = "" if run.status == RunStatus.DONE else presenting.status_words(run)
    return RunCard(
        letter=letter,
        game=plan.rules.title,
        play=wording.play_in_words(plan, wording.Units(pricing.order.unit)),
        status=presenting.new_deal_words(pricing) or status,
        # New prices for it join the comparison while there is room, and else take its place.
        address=with_others(pricing.address, keys if len(keys) < MOST_COMPARED else others),
        without=comparison_address(others),
    )
