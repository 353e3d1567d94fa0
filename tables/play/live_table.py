"""A table with everything at it, loaded together and kept in memory between changes.

The database still decides: memory is used only at the version and stamp that the table's row has.
So change a table's seats, shoes or round only through `services.change`.
"""

from dataclasses import dataclass, field
from datetime import datetime
from random import getrandbits
from threading import Lock
from typing import Any, NamedTuple

from django.utils import timezone

from tables.accounts.models import Player
from tables.bank import services as bank
from tables.bank.models import Bankroll, EntryKind
from tables.common.rows import Rows, Values, shape_of
from tables.engine.round import Round
from tables.engine.rules import MAX_SEATS
from tables.engine.view import CardNeed, DecisionNeed
from tables.play.access import FORMER_MEMBER, members_among
from tables.play.models.rounds import DamagedRoundError, RoundRecord, RoundStatus
from tables.play.models.shoes import ShoeRecord
from tables.play.models.sittings import Sitting
from tables.play.models.tables import STAKED, Seat, Table, TableKind
from tables.play.pupils import SWITCHES, Allowed

TABLES_KEPT = 1000
_OF_ACCOUNT = ("username", "shows_count", "count_system", "is_guest", "coaching", "owner_id")
_OF_PLAYER = (*_OF_ACCOUNT, *SWITCHES)


@dataclass(slots=True)
class Sitter:
    """A seated player: their seat, their money, their name and their choices.

    The bankroll's counters are the bookkeeper's, and may be out of date here. At a club's table
    `name` is the club name, and the last two fields say how they stand in the club.
    """

    seat: Seat
    bankroll: Bankroll
    name: str
    shows_count: bool
    count_system: str
    is_guest: bool
    coaching: str
    allowed: Allowed
    is_leader: bool = False
    is_outsider: bool = False

    @staticmethod
    def read(seat: Seat, bankroll: Bankroll, of_player: list[Any]) -> "Sitter":
        """A sitter, given the columns that `_OF_PLAYER` names."""
        name, count, system, guest, coaching, owner_id, *switches = of_player
        allowed = Allowed.read(owner_id, switches)
        return Sitter(seat, bankroll, name, bool(count), system, bool(guest), coaching, allowed)

    @property
    def is_bot(self) -> bool:
        """Whether a program plays this seat."""
        return self.allowed.is_bot

    def has_stake_in_play(self) -> bool:
        """Whether any of their money is on this table or another."""
        return self.bankroll.seats.filter(STAKED).exists()


@dataclass(slots=True)
class LiveTable:
    """A table as one moment found it. It holds secrets, so templates never get it.

    `game` is the round on the felt, replayed. `gone` holds those unseated by this change, and
    `sittings` the sittings that it has changed, by the player's id.
    """

    rows: Rows
    now: datetime
    table: Table
    sitters: list[Sitter]
    shoe: ShoeRecord
    next_shoe: ShoeRecord
    record: RoundRecord | None = None
    game: Round | None = None
    gone: list[Sitter] = field(default_factory=list)
    sittings: dict[int, Sitting] = field(default_factory=dict)

    @staticmethod
    def load(code: str, *, lock: bool = False) -> "LiveTable":
        """Read a table. With `lock`, lock it first and then its bankrolls in id order."""
        live = LiveTable._read(code, lock=lock)
        # A change that commits between the reads would mix two moments. A shoe that has dealt,
        # beside a table that is still betting, would put the hole card into the count.
        while not lock and live._is_outdated():
            live = LiveTable._read(code, lock=False)
        live.read_club_names()
        return live

    def read_club_names(self) -> None:
        """At a club's table, give everyone their name and standing in the club."""
        if not self.table.is_for_club:
            return
        members = members_among(self.table, [sitter.seat.player_id for sitter in self.sitters])
        for sitter in self.sitters:
            member = members.get(sitter.seat.player_id)
            sitter.name, sitter.is_leader = member or (FORMER_MEMBER, False)
            sitter.is_outsider = member is None

    def save(self) -> None:
        """Write a change, and keep the table in memory. Nothing may change it afterwards.

        The stamp tells this change from one that took the same version and was undone.
        """
        self.table.stamp = getrandbits(63)
        self.rows.flush()
        with _memory_lock:
            _memory.pop(self.table.pk, None)
            if not (self.table.closed_at or self.is_damaged):
                _memory[self.table.pk] = KeptTable.of(self)
            if len(_memory) > TABLES_KEPT:
                del _memory[next(iter(_memory))]

    def _is_outdated(self) -> bool:
        """Whether the table has changed since its row was read."""
        sql = f"SELECT version FROM {Table._meta.db_table} WHERE id = %s"
        return self.rows.query(sql, [self.table.pk]) != [(self.table.version,)]

    @staticmethod
    def _read(code: str, *, lock: bool) -> "LiveTable":
        """Read a table's own row, and then whatever memory does not hold at that version."""
        rows = Rows()
        found = rows.select(Table, "code = %s", [code], lock=lock)
        if not found:
            raise Table.DoesNotExist
        table = found[0]
        kept = _memory.get(table.pk)
        if kept and (kept.version, kept.stamp) == (table.version, table.stamp):
            return kept.copy(rows, table, lock=lock)
        sitters = _load_sitters(rows, table, lock=lock)
        shoes = rows.select(ShoeRecord, "id IN (%s, %s)", [table.shoe_id, table.next_shoe_id])
        shoes.sort(key=lambda shoe: shoe.pk)
        # A closed table loses the shoes that it never dealt from.
        blank = ShoeRecord(table_id=table.pk, decks=table.rules.decks) if len(shoes) < 2 else None
        shoes += [blank] if blank else []
        live = LiveTable(rows, timezone.now(), table, sitters, shoes[0], shoes[-1])
        if table.round_id:
            [live.record] = rows.select(RoundRecord, "id = %s", [table.round_id])
            live.game = _replay(live.record, table, live.shoe)
        return live

    @property
    def in_play(self) -> bool:
        """Whether a round has been dealt and not yet ended."""
        return self.record is not None and self.record.status == RoundStatus.PLAYING

    @property
    def is_damaged(self) -> bool:
        """Whether the round in play can't be replayed, which stops the table."""
        return self.game is None and self.in_play

    @property
    def seats_bots(self) -> bool:
        """Whether bots may sit. A public table needs a person too, or they could keep it full."""
        people = (s for s in self.sitters if not (s.is_bot or s.seat.departure))
        return self.table.allows_bots and (self.table.kind != TableKind.PUBLIC or any(people))

    @property
    def bettors(self) -> list[Sitter]:
        """Those with a bet on the next round."""
        return [sitter for sitter in self.sitters if sitter.seat.bet]

    @property
    def free_seats(self) -> list[int]:
        """The seats that no person, computer player or bet has for the next round."""
        taken = {*self.table.computers, *self.held_seats, *(s.seat.number for s in self.sitters)}
        return [number for number in range(MAX_SEATS) if number not in taken]

    @property
    def held_seats(self) -> set[int]:
        """The extra boxes that have a bet on the next round."""
        return {int(number) for sitter in self.sitters for number in sitter.seat.extra_seats_text}

    def open_boxes(self, sitter: Sitter) -> list[int]:
        """The seats that a player may bet on: their own, then free ones, the nearest first."""
        own = sitter.seat.number
        nearest = sorted(self.free_seats, key=lambda number: abs(number - own))
        return [own, *nearest[: self.table.rules.max_boxes - 1]]

    def is_kept_out(self, sitter: Sitter) -> bool:
        """Whether a player sat down at another's extra box, and must wait for the round after."""
        return sitter.seat.number in self.held_seats

    def sitter(self, player_id: int | None) -> Sitter | None:
        """This player's place at the table, if they have one."""
        return next((s for s in self.sitters if s.seat.player_id == player_id), None)

    def was_dealt_in(self, sitter: Sitter) -> bool:
        """Whether the round on the felt includes this player."""
        return self.record is not None and sitter.seat.round_id == self.record.id

    def has_hand(self, sitter: Sitter) -> bool:
        """Whether this player has a hand that is not yet settled."""
        return self.in_play and self.was_dealt_in(sitter)

    def move_stake(
        self, sitter: Sitter, kind: EntryKind, amount: int, round_id: int | None
    ) -> None:
        """Take a stake from a seat's bankroll (a negative amount), or pay it."""
        bank.move_stake(self.rows, sitter.bankroll, kind, amount, round_id, self.now)

    def awaited(self) -> list[Sitter]:
        """Those whose decision the round is waiting for."""
        owners = {self.game.bets[seat].owner for seat in self._awaited_seats() if self.game}
        return [s for s in self.sitters if s.seat.number in owners and self.was_dealt_in(s)]

    def box_asked(self, sitter: Sitter) -> int:
        """A player's first box with a decision to make, or else their own seat."""
        game, own = self.game, sitter.seat.number
        seats = self._awaited_seats() if self.was_dealt_in(sitter) else ()
        return next((seat for seat in seats if game and game.bets[seat].owner == own), own)

    def awaited_computer(self) -> int | None:
        """The seat of a computer player whose decision the round is waiting for, if any."""
        computers = self.record.computers if self.record else ()
        return next((seat for seat in self._awaited_seats() if seat in computers), None)

    def _awaited_seats(self) -> tuple[int, ...]:
        """The seats that have a decision to make."""
        need = self.game and self.game.need
        return need.seats if isinstance(need, DecisionNeed) else ()


class KeptTable(NamedTuple):
    """What was at a table after one change. Threads share it, so it is only ever copied."""

    version: int
    stamp: int
    sitters: dict[int, Sitter]
    shoe: ShoeRecord
    next_shoe: ShoeRecord
    record: RoundRecord | None
    game: Round | None

    @staticmethod
    def of(live: LiveTable) -> "KeptTable":
        """A table that has just been saved. Its sitters are found by their seat's id."""
        if live.game:
            # Copies share the view, which the next frame and the next decision both need.
            live.game.view()
        table, sitters = live.table, {sitter.seat.pk: sitter for sitter in live.sitters}
        return KeptTable(
            table.version, table.stamp, sitters, live.shoe, live.next_shoe, live.record, live.game
        )

    def copy(self, rows: Rows, table: Table, *, lock: bool) -> LiveTable:
        """The table to change. Balances, names and choices change elsewhere too, so are read."""
        found = _query_sitters(rows, table, f"{Seat._meta.db_table}.id, balance", lock=lock)
        sitters = [
            Sitter.read(rows.copy(kept.seat), rows.copy(kept.bankroll, balance=balance), of_player)
            for seat_id, balance, *of_player in found
            # Without the lock, someone may have sat down since. `load` then reads again.
            if (kept := self.sitters.get(seat_id))
        ]
        sitters.sort(key=lambda sitter: sitter.seat.number)
        shoes = rows.copy(self.shoe), rows.copy(self.next_shoe)
        record, game = self.record and rows.copy(self.record), self.game and self.game.fork()
        return LiveTable(rows, timezone.now(), table, sitters, *shoes, record, game)


# By the table's id, with the longest unchanged first.
_memory: dict[int, KeptTable] = {}
_memory_lock = Lock()


def _query_sitters(rows: Rows, table: Table, columns: str, *, lock: bool) -> list[Values]:
    """Some columns of each seat and its bankroll, and then those of `_OF_PLAYER`."""
    seats, bankrolls, players = (model._meta.db_table for model in (Seat, Bankroll, Player))
    classes = Player.managed_by.field.target_field.model._meta.db_table
    locking = rows.lock_clause(Bankroll) if lock else ""
    return rows.query(
        f"SELECT {columns}, {', '.join(_OF_PLAYER)} FROM {seats}"
        f" JOIN {bankrolls} ON {bankrolls}.id = bankroll_id"
        f" JOIN {players} ON {players}.id = {seats}.player_id"
        f" LEFT JOIN {classes} ON {classes}.id = COALESCE(managed_by_id,"
        f" (SELECT managed_by_id FROM {players} person WHERE person.id = {players}.owner_id))"
        f" WHERE table_id = %s{locking and ' ORDER BY bankroll_id'}{locking}",
        [table.pk],
    )


def _load_sitters(rows: Rows, table: Table, *, lock: bool) -> list[Sitter]:
    """Everyone seated at a table, from the left."""
    seats = shape_of(Seat)
    found = _query_sitters(rows, table, f"{seats.columns}, {shape_of(Bankroll).columns}", lock=lock)
    width, player = len(seats.names), -len(_OF_PLAYER)
    sitters = [
        Sitter.read(rows.adopt(Seat, row), rows.adopt(Bankroll, row[width:]), list(row[player:]))
        for row in found
    ]
    return sorted(sitters, key=lambda sitter: sitter.seat.number)


def _replay(record: RoundRecord, table: Table, shoe: ShoeRecord) -> Round | None:
    """The round, or None if its log is damaged or stops where no round in play can."""
    try:
        game = record.replay()
    except DamagedRoundError:
        return None
    if record.status != RoundStatus.PLAYING:
        return game
    if game.need is None or (isinstance(game.need, CardNeed) and not table.mode.cards_are_typed):
        return None
    fits = shoe.pk != record.shoe_id or shoe.dealt == record.first_card + game.cards_dealt
    return game if fits else None
