"""A shoe's page and receipt. Anyone may verify a shoe with no login, unless it is a club's."""

from datetime import datetime
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from tables.accounts.memberships import MEMBERS_ONLY
from tables.accounts.visitors import may_open_any_round
from tables.engine.cards import Card
from tables.engine.receipt import Receipt
from tables.play import modes
from tables.play.access import is_outsider
from tables.play.models.rounds import RoundRecord
from tables.play.models.shoes import ShoeRecord
from tables.play.models.tables import Table

SHOES_A_PAGE = 50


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


def _rounds_from(shoe: ShoeRecord) -> QuerySet[RoundRecord]:
    """The rounds dealt from a shoe, with one that came to it in mid-round."""
    return RoundRecord.objects.filter(Q(shoe=shoe) | Q(pk=shoe.first_round_id or 0))


def _dealings(shoe: ShoeRecord, order: list[Card]) -> list[Dealing]:
    """Each round of a shoe, with its cards."""
    records = list(_rounds_from(shoe).order_by("pk"))
    starts = [record.first_card if record.shoe_id == shoe.pk else 0 for record in records]
    return [
        Dealing(record.pk, record.status, record.dealt_at, order[start:end])
        for record, start, end in zip(records, starts, [*starts[1:], shoe.dealt], strict=False)
        if end > start
    ]


def shoe_page(request: HttpRequest, pk: int) -> HttpResponse:
    """A live shoe's commitment, or all about a retired one."""
    shoe = _report(request, pk)
    context = {"shoe": shoe, "receipt": shoe.receipt, "open_rounds": _open_rounds(request, shoe)}
    return render(request, "play/shoes/shoe.html", context)


def receipt(request: HttpRequest, pk: int) -> HttpResponse:
    """A retired shoe's receipt, as a download."""
    shoe = _report(request, pk)
    if shoe.receipt is None:
        raise PermissionDenied("This shoe is still in play. Its receipt comes when it is retired.")
    return receipt_download(shoe.receipt.to_json(), f"shoe-{pk}.json")


def receipt_download(receipt: dict[str, Any], filename: str) -> HttpResponse:
    """A shoe's or a tournament's receipt, as the file that `verify` reads."""
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return JsonResponse(receipt, json_dumps_params={"indent": 2}, headers=headers)


def table_shoes(request: HttpRequest, code: str) -> HttpResponse:
    """The retired shoes of a table, newest first."""
    fair_tables = Table.objects.exclude(kind__in=modes.kinds_without("shoes_are_public"))
    table = get_object_or_404(fair_tables, code=code)
    if is_outsider(table, request.user.pk):
        raise PermissionDenied(MEMBERS_ONLY)
    shoes = table.shoes.filter(revealed_at__isnull=False, dealt__gt=0).order_by("-pk")
    rows = shoes.values("pk", "commitment", "dealt", "decks", "retired_at")
    page = Paginator(rows, SHOES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "play/shoes/table_shoes.html", {"code": code, "page": page})


def _open_rounds(request: HttpRequest, shoe: ShoeReport) -> set[int]:
    """Those of a shoe's rounds whose replay the reader may open."""
    ids = {dealing.round_id for dealing in shoe.rounds}
    if may_open_any_round(request.user):
        return ids
    own = RoundRecord.objects.filter(pk__in=ids, plays__player=request.user.pk or 0)
    return set(own.values_list("pk", flat=True))


def _report(request: HttpRequest, pk: int) -> ShoeReport:
    """What may be shown of a shoe. A demo table's proves nothing, as a person chose its cards."""
    real_shoes = ShoeRecord.objects.exclude(table__kind__in=modes.kinds_without("shoes_are_public"))
    shoe, reader = get_object_or_404(real_shoes.select_related("table"), pk=pk), request.user
    if is_outsider(shoe.table, reader.pk) and not may_open_any_round(reader):
        # Whoever staked money on its cards can still check them, after leaving the club.
        staked_on = _rounds_from(shoe).filter(entries__bankroll__player=reader.pk or 0)
        if not staked_on.exists():
            raise PermissionDenied(MEMBERS_ONLY)
    return shoe_report(shoe)


def fairness_page(request: HttpRequest) -> HttpResponse:
    """What verifying a shoe proves, and what it does not."""
    return render(request, "play/shoes/fairness.html")
