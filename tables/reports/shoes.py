"""What may be shown of a shoe."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from tables.engine.cards import Card
from tables.engine.receipt import Receipt
from tables.models import RoundRecord, ShoeRecord


class Dealing(NamedTuple):
    """A round, and the cards that it drew from one shoe."""

    round_id: int
    status: str
    dealt_at: datetime | None
    cards: list[Card]


class ShoeReport(NamedTuple):
    """A shoe. Until it is revealed, this holds only its commitment."""

    pk: int
    commitment: str
    committed_at: datetime
    retired_at: datetime | None = None
    receipt: Receipt | None = None
    order: tuple[Card, ...] = ()
    rounds: tuple[Dealing, ...] = ()


def shoe_report(shoe: ShoeRecord) -> ShoeReport:
    """A shoe, without its secrets unless they are revealed."""
    report = ShoeReport(shoe.pk, shoe.commitment, shoe.committed_at)
    receipt = shoe.receipt()
    if receipt is None:
        return report
    order = shoe.shoe().cards
    return report._replace(
        retired_at=shoe.retired_at,
        receipt=receipt,
        order=tuple(order),
        rounds=tuple(_dealings(shoe, order)),
    )


def _dealings(shoe: ShoeRecord, order: list[Card]) -> list[Dealing]:
    """The rounds dealt from a shoe, with one that came to it in mid-round."""
    drew = Q(shoe=shoe) | Q(pk=shoe.first_round_id or 0)
    records = list(RoundRecord.objects.filter(drew).order_by("pk"))
    starts = [record.first_card if record.shoe_id == shoe.pk else 0 for record in records]
    return [
        Dealing(record.pk, record.status, record.dealt_at, order[start:end])
        for record, start, end in zip(records, starts, [*starts[1:], shoe.dealt], strict=False)
        if end > start
    ]
