"""The runs that an address puts side by side."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import parse_qsl

from django.urls import reverse

from tables.engine.parsing import quoted
from tables.simulations import presenting, queue
from tables.simulations.forms.prices import PricesForm
from tables.simulations.models import Run
from tables.simulations.order_text import query_of
from tables.simulations.pricing import Pricing
from tables.strategy.forms import first_error

LETTERS = "ABCD"
MOST_COMPARED = len(LETTERS)
# An address is read this far, which bounds the work of one page.
MOST_READ = 12
# A run's token or its whole link, and any prices.
_KEY = re.compile(r"(?:\S*/)?([0-9a-f]{16})/?(?:\?([^#]*))?(?:#.*)?")


class Lineup(NamedTuple):
    """Up to four different pricings, and what was wrong with the rest of what was asked for."""

    pricings: list[Pricing]
    notices: list[str]

    @property
    def keys(self) -> list[str]:
        """What names each in an address."""
        return [pricing.key for pricing in self.pricings]


def read_lineup(texts: Sequence[str]) -> Lineup:
    """The pricings that some keys or links name, in their order."""
    asked = [(text, _KEY.fullmatch(text)) for text in filter(None, map(str.strip, texts))]
    asked, tokens = asked[:MOST_READ], [key[1] for _, key in asked[:MOST_READ] if key]
    runs = {run.token: run for run in Run.objects.filter(token__in=tokens)}
    lineup = Lineup([], [])
    for text, key in asked:
        if not key:
            notice = f"{quoted(text)} is not the link of a run."
        elif key[1] not in runs:
            days = queue.KEPT_FOR.days
            notice = f"A run is left out, since it is gone: each is kept for up to {days} days."
        else:
            notice = _join(lineup, PricesForm(dict(parse_qsl(key[2], True)), runs[key[1]]))
        if notice and notice not in lineup.notices:
            lineup.notices.append(notice)
    return lineup


def _join(lineup: Lineup, form: PricesForm) -> str:
    """Add a run at a form's prices, or else say why not."""
    if not (pricing := form.pricing):
        return f"A run is left out, since its prices can't be read. {first_error(form)}"
    if pricing.key in lineup.keys:
        letter = LETTERS[lineup.keys.index(pricing.key)]
        return f"That run is here already, at the same prices, as {letter}."
    if len(lineup.pricings) == MOST_COMPARED:
        words = f"{pricing.order.plan.rules.title} rules. {presenting.player_words(pricing.order)}"
        return f"There is room for {MOST_COMPARED} runs. Remove one to add this: {words}"
    lineup.pricings.append(pricing)
    return ""


def comparison_address(keys: Iterable[str]) -> str:
    """The page that compares some pricings."""
    query = query_of(("run", key) for key in keys)
    return f"{reverse('simulator_compare')}?{query}".removesuffix("?")


def with_others(address: str, keys: Iterable[str]) -> str:
    """A run's address that also holds the runs that it is being compared with."""
    query = query_of(("beside", key) for key in keys)
    return f"{address}{'&' if '?' in address else '?'}{query}" if query else address
