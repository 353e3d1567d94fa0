"""What is stored: players, money, tables, shoes, rounds and what is worked out from them."""

from tables.models import (
    admin_history,
    coaching,
    guests,
    notices,
    site,
    sittings,
    stored_indices,
    summaries,
)
from tables.models.bank import Bankroll, EntryKind, LedgerEntry
from tables.models.chat import ChatLine
from tables.models.player import Player
from tables.models.plays import Play
from tables.models.rounds import RoundRecord, RoundStatus
from tables.models.shoes import ShoeRecord
from tables.models.table import Clock, Departure, Seat, Table, TableKind

__all__ = [
    "Bankroll",
    "ChatLine",
    "Clock",
    "Departure",
    "EntryKind",
    "LedgerEntry",
    "Play",
    "Player",
    "RoundRecord",
    "RoundStatus",
    "Seat",
    "ShoeRecord",
    "Table",
    "TableKind",
    "admin_history",
    "coaching",
    "guests",
    "notices",
    "site",
    "sittings",
    "stored_indices",
    "summaries",
]
