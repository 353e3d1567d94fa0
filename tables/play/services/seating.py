"""Opening tables, sitting down at them, and leaving."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q, QuerySet

from tables.accounts.models import Player
from tables.bank import services as bank
from tables.bank.models import Bankroll
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import CUSTOM, MAX_SEATS, Rules
from tables.play import modes
from tables.play.access import is_barred, why_kept_away
from tables.play.live_table import LiveTable, Sitter
from tables.play.models.tables import STAKED, Departure, Seat, Table, TableKind
from tables.play.pupils import Allowed
from tables.play.services import closing, sittings
from tables.play.services.change import changing, seated, tell_listers
from tables.play.services.dealer import send_off
from tables.play.shoes import services as shoes

TABLES_A_PLAYER = 20
TABLES_A_BOT = 4
NO_BOTS = "No host at this table allows bots. A host can tick Allow bots on its page."


@transaction.atomic
def open_table(
    *,
    host: Player,
    rules: Rules,
    kind: str,
    allows_hints: bool = True,
    allows_bots: bool = False,
    club_id: int | None = None,
) -> Table:
    """Open a table with its first two shoes committed, and seat its host."""
    if Table.objects.filter(host=host, closed_at=None, club=None).count() >= TABLES_A_PLAYER:
        raise RefusalError(
            f"You already host {TABLES_A_PLAYER} open tables. "
            "Leave one: an empty table closes in a minute.",
            Cause.TOO_MANY_OPEN,
        )
    table = Table(host=host, kind=kind, allows_hints=allows_hints, club_id=club_id)
    table.rules, table.allows_bots = rules.checked(), allows_bots or host.is_bot
    table.save()
    table.shoe, table.next_shoe = shoes.committed_shoe(table), shoes.committed_shoe(table)
    table.shoe.save()
    table.next_shoe.save()
    table.save(update_fields=["shoe", "next_shoe"])
    sit_down(code=table.code, player=host)
    if club_id:
        tell_listers(table)
    return table


@transaction.atomic
def own_table(*, player: Player, rules: Rules) -> Table:
    """The player's unfinished round under these rules, else a table of their own."""
    # Two quick clicks on Play must not open two tables.
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    seats = player.seats.filter(departure="")
    tables = _own_tables(seats, player, rules) if seats.exists() else []
    # Adjusted games all share one key.
    table = next((t for t in tables if rules.key != CUSTOM or t.rules == rules), None)
    return table or open_table(host=player, rules=rules, kind=TableKind.OWN)


def _own_tables(seats: QuerySet[Seat], player: Player, rules: Rules) -> list[Table]:
    """The tables of some seats under these rules: those with a stake, then the player's own."""
    seats = seats.filter(table__rules_key=rules.key, table__kind__in=modes.REAL.kinds)
    if not player.may_use_public_tables:
        seats = seats.exclude(table__kind=TableKind.PUBLIC)
    own = Q(table__kind=TableKind.OWN, table__host=player)
    return [seat.table for it in (STAKED, own) for seat in seats.filter(it).select_related("table")]


def table_for(
    *, player: Player, rules: Rules, mode: modes.Mode, allows_hints: bool = True
) -> Table:
    """A table for one player. With pretend money it is new, and replaces any like it of theirs."""
    if mode is modes.REAL:
        return own_table(player=player, rules=rules)
    seats = player.seats.filter(table__kind__in=mode.kinds, table__rules_key=rules.key)
    for code in list(seats.values_list("table__code", flat=True)):
        with suppress(RefusalError):
            closing.close_table(code)
    return open_table(host=player, rules=rules, kind=mode.kinds[0], allows_hints=allows_hints)


def sit_down(*, code: str, player: Player) -> None:
    """Take a seat, to play from the next deal. Sitting twice changes nothing."""
    with changing(code) as live:
        if live.sitter(player.pk) is None:
            live.sitters.append(_new_sitter(live, player))
            live.sitters.sort(key=lambda sitter: sitter.seat.number)
            live.read_club_names()
            sittings.begin(live, player.pk)


def leave(*, code: str, player_id: int, why: Departure = Departure.LEFT) -> None:
    """Give up a seat: at once between rounds, else standing on every hand until it is paid."""
    with changing(code, even_if_stopped=True) as live:
        sitter = seated(live, player_id)
        # One who is already on the way out keeps the first reason.
        if not sitter.seat.is_absent:
            send_off(live, sitter, why)


def leave_idle_seat(*, code: str, player_id: int) -> None:
    """Give up any seat at a table, unless it has a stake, which an old page can't know of."""
    with changing(code, even_if_stopped=True) as live:
        sitter = live.sitter(player_id)
        if sitter and (sitter.seat.bet or live.has_hand(sitter)):
            raise RefusalError(
                "You have a round in play there, so you kept your seat.", Cause.NOT_NOW
            )
        if sitter and not sitter.seat.is_absent:
            send_off(live, sitter, Departure.LEFT)


def leave_every_table(player: Player, why: Departure = Departure.LEFT) -> None:
    """Give up all of a player's seats. Call it outside a transaction, as it locks each table."""
    for code in list(player.seats.values_list("table__code", flat=True)):
        # The clock may have taken the seat meanwhile.
        with suppress(RefusalError):
            leave(code=code, player_id=player.pk, why=why)


def _new_sitter(live: LiveTable, player: Player) -> Sitter:
    """A seat for a player, unless they may not have one."""
    table, currency = live.table, live.table.rules.currency
    free = _seats_on_offer(live)
    if why := why_kept_away(table, player):
        raise RefusalError(why, Cause.NOT_ALLOWED)
    if not table.mode.seats_others and table.host_id != player.pk:
        name = table.mode.name.lower()
        raise RefusalError(
            f"This {name} table seats only the person who opened it. You may watch.",
            Cause.NOT_ALLOWED,
        )
    if player.is_bot and not live.seats_bots:
        raise RefusalError(NO_BOTS, Cause.NOT_ALLOWED)
    if is_barred(table, player.pk):
        raise RefusalError(Departure.REMOVED.label, Cause.REMOVED)
    if not free:
        raise RefusalError(
            f"All {MAX_SEATS} seats are taken. You may watch until one is free.", Cause.FULL
        )
    _check_may_sit_again(player)
    if table.mode.money_is_pretend:
        bankroll = Bankroll.objects.create(currency=currency, balance=currency.opening)
        bet = table.rules.default_bet
    else:
        bankroll, bet = bank.bankroll_for(player, currency), _usual_bet(player, table.rules)
    table.computers = tuple(number for number in table.computers if number != free[0])
    seat = Seat(
        table_id=table.pk,
        player_id=player.pk,
        bankroll_id=bankroll.pk,
        number=free[0],
        turn=table.version,
        last_bet=bet,
    )
    count = player.shows_count, player.count_system
    choices = *count, player.is_guest, player.coaching, Allowed.of(player)
    return Sitter(live.rows.create(seat), bankroll, player.username, *choices)


def _check_may_sit_again(player: Player) -> None:
    """Refuse one seat too many. A bot has no lobby that lists its seats, so it is told them."""
    if player.seats.count() < (most := TABLES_A_BOT if player.is_bot else TABLES_A_PLAYER):
        return
    text = f"You are already seated at {most} tables. Leave one first."
    if player.is_bot:
        codes = ", ".join(player.seats.order_by("pk").values_list("table__code", flat=True))
        text += f" Their codes are {codes}. A new token frees them all."
    raise RefusalError(text, Cause.TOO_MANY_OPEN)


def _seats_on_offer(live: LiveTable) -> list[int]:
    """Where a person could sit, best first: a free seat, an extra box, or a computer player's."""
    dealt = live.game.bets if live.game and live.in_play else {}
    seated = {sitter.seat.number for sitter in live.sitters}
    free = sorted(live.free_seats, key=lambda number: number in dealt)
    return [*free, *sorted(live.held_seats - seated, reverse=True), *live.table.computers[::-1]]


def _usual_bet(player: Player, rules: Rules) -> int:
    """The player's last bet on a first box in this currency, if these limits allow it."""
    plays = player.plays.filter(currency=rules.currency, box=0).order_by("-number")
    bet = plays.values_list("bet", flat=True).first() or rules.default_bet
    try:
        rules.check_bet(bet, funds=bet)
    except RefusalError:
        return rules.default_bet
    return bet
