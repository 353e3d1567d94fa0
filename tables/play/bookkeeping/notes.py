"""What one person is told of their own sitting: the coach's line, the figures and the farewell."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone

from tables.accounts.models import Coaching, Player
from tables.bank.models import Bankroll
from tables.coach.cells import Cell
from tables.coach.remarks import cost_text, on_side_bets, signed_cost_text
from tables.coach.sitting import WORST_KEPT, SittingFigures
from tables.common.models import read_rules
from tables.common.rows import Rows, marks, shape_of
from tables.engine.outcomes import Tally
from tables.engine.rules import Rules
from tables.play.models.pending import PendingPlay
from tables.play.models.rounds import RoundRecord
from tables.play.models.sittings import CLOSED, LET_BACK, Sitting
from tables.play.models.tables import Departure, Seat, Table
from tables.play.modes import mode_of
from tables.realtime.messages import to_json
from tables.strategy.links import drill_address


class Addressee(NamedTuple):
    """A sitting, with what its note needs to know of the table and the player."""

    sitting: Sitting
    code: str
    rules: Rules
    is_recorded: bool
    coaching: str
    farewell_waits: bool


class Note(NamedTuple):
    """A message for one person, and the rounds in it that wait for the solver, as plain data."""

    revision: int
    text: str
    ungraded: list[list[int]]


def load_addressees(
    rows: Rows, owners: Collection[tuple[int, int]], *, lock: bool = False
) -> list[Addressee]:
    """The stored sittings of some owners, each the id of a table and of a player."""
    sittings = shape_of(Sitting)
    tables, players, rounds, queue = (
        model._meta.db_table for model in (Table, Player, RoundRecord, PendingPlay)
    )
    table_ids, player_ids = {table for table, _ in owners}, {player for _, player in owners}
    found = rows.query(
        f"SELECT {sittings.columns}, code, rules_json, kind, coaching,"
        f" ending <> '' AND EXISTS (SELECT 1 FROM {queue} JOIN {rounds}"
        f" ON {rounds}.id = {queue}.round_id"
        f" WHERE {queue}.player_id = {players}.id AND {rounds}.table_id = {tables}.id)"
        f" FROM {sittings.table} JOIN {tables} ON {tables}.id = table_id"
        f" JOIN {players} ON {players}.id = player_id"
        f" WHERE player_id IN ({marks(len(player_ids))}) AND table_id IN ({marks(len(table_ids))})"
        f"{rows.lock_clause(Sitting) if lock else ''}",
        [*player_ids, *table_ids],
    )
    addressees = (
        Addressee(
            rows.adopt(Sitting, row),
            code,
            read_rules(rules),
            mode_of(kind).is_recorded,
            coaching,
            bool(waits),
        )
        for *row, code, rules, kind, coaching, waits in found
    )
    return [to for to in addressees if (to.sitting.table_id, to.sitting.player_id) in owners]


def read_tallies(table_id: int, player_ids: Collection[int]) -> dict[int, dict[str, int]]:
    """The counts of hands on the bankrolls of some players who sit at a table, by their ids."""
    seats, bankrolls = Seat._meta.db_table, Bankroll._meta.db_table
    found = Rows().query(
        f"SELECT {seats}.player_id, {', '.join(Tally._fields)} FROM {seats}"
        f" JOIN {bankrolls} ON {bankrolls}.id = bankroll_id"
        f" WHERE table_id = %s AND {seats}.player_id IN ({marks(len(player_ids))})",
        [table_id, *player_ids],
    )
    return {player_id: Tally(*counts)._asdict() for player_id, *counts in found}


def read_notes(table_id: int, player_ids: Collection[int]) -> dict[str, Note]:
    """The notes that are due to some players at a table, by the player's id as text."""
    found = load_addressees(Rows(), {(table_id, player_id) for player_id in player_ids})
    return notes_to((to, to.sitting.figures) for to in found)


def notes_to(sittings: Iterable[tuple[Addressee, SittingFigures]]) -> dict[str, Note]:
    """The notes on some sittings at one table, by the player's id as text.

    A farewell waits for the bookkeeper, so that its recap has the last round.
    """
    due = {to.sitting.player_id: (to, figures) for to, figures in sittings if not to.farewell_waits}
    seated = [to.sitting for to, _ in due.values() if not to.sitting.ending]
    tallies = read_tallies(seated[0].table_id, due) if seated else {}
    return {str(pk): _note(to, figures, tallies.get(pk)) for pk, (to, figures) in due.items()}


def _note(to: Addressee, figures: SittingFigures, tally: dict[str, int] | None) -> Note:
    """The `coach` message for a seated player, or the `farewell` for one who has gone."""
    sitting = to.sitting
    if not sitting.ending:
        figures = SittingFigures() if sitting.has_lapsed(timezone.now()) else figures
        message = {
            "type": "coach",
            "version": sitting.version,
            "line": None if to.coaching == Coaching.OFF else _line(to, figures),
            "sitting": _totals(to, figures),
            "tally": tally,
        }
    else:
        message = {
            "type": "farewell",
            "reason": Departure.LEFT if sitting.ending == CLOSED else sitting.ending,
            "text": _farewell(sitting),
            "barred": sitting.ending == Departure.REMOVED,
            "recap": _recap(to, figures) if figures.rounds else None,
        }
    return Note(sitting.revision, to_json(message), list(map(list, figures.ungraded)))


def _farewell(sitting: Sitting) -> str:
    """How a sitting ended. A table that has closed says so itself."""
    if sitting.ending in Departure.values:
        return Departure(sitting.ending).text(sitting.removal_reason)
    return (
        "The host has let you back. You may sit down again." if sitting.ending == LET_BACK else ""
    )


def _line(to: Addressee, figures: SittingFigures) -> dict[str, Any] | None:
    """The coach's line on the last round, once there is one."""
    if (line := figures.line) is None:
        return None
    sides = figures.last_sides
    on_sides = f" {on_side_bets(sides.cost, to.rules.currency)}" if sides.staked else ""
    return {
        "round": figures.last_round,
        "code": line.code,
        "text": line.text(to.rules) + on_sides,
        "tone": line.tone,
        "url": None if line.step is None else _replay_url(to, figures.last_round, line.step),
    }


def _totals(to: Addressee, figures: SittingFigures) -> dict[str, Any]:
    """The figures of the sitting's panel."""
    currency, has_replay = to.rules.currency, to.is_recorded and figures.rounds
    return {
        "rounds": figures.rounds,
        "net": figures.net,
        "net_text": currency.signed(figures.net),
        "trail": figures.results,
        "decisions": figures.decisions,
        "mistakes": figures.mistakes,
        "accuracy": figures.accuracy,
        "cost": figures.cost,
        "cost_text": cost_text(figures.cost, currency),
        "review_url": reverse("round", args=[figures.last_round]) if has_replay else None,
        "side_staked": figures.sides.staked,
        "side_net": figures.sides.net,
        "side_net_text": currency.signed(figures.sides.net),
        "side_cost": figures.sides.cost,
        "side_cost_text": signed_cost_text(figures.sides.cost, currency),
    }


def _recap(to: Addressee, figures: SittingFigures) -> dict[str, Any]:
    """The figures, with links to the worst hands and to a drill of them."""
    currency = to.rules.currency
    cells = [Cell.from_key(mistake.cell) for mistake in figures.worst]
    return _totals(to, figures) | {
        "worst": [
            {
                "text": mistake.text(currency),
                "url": _replay_url(to, mistake.round_id, mistake.step),
            }
            for mistake in figures.worst[:WORST_KEPT]
        ],
        "drill_url": drill_address(to.rules, cells) if cells else None,
    }


def _replay_url(to: Addressee, round_id: int, step: int) -> str | None:
    """The replay of a round, opened on one decision. A round that is not recorded has none."""
    return reverse("round", args=[round_id], query={"step": step}) if to.is_recorded else None
