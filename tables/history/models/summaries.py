"""Running summaries of plays, for statistics and leaderboards, and their stored form.

Version 1 maps each rule set to a list of lists, and has no mark. Version 2 is marked and names
every figure. To change it, raise `VERSION` and add a reader: `manage.py rebuild` rewrites the rest.
"""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from typing import Any

from django.db import models

from tables.bank.models import CURRENCIES
from tables.history.models.figures import BalanceAfter, Results, Streaks, Summary, Swings
from tables.history.models.plays import Play

VERSION = 2
# What `Summary.to_json` gives, for each rule set.
Summaries = dict[str, list[Any]]
_RECORDS = {"streaks": Streaks, "swings": Swings, "high": BalanceAfter, "low": BalanceAfter}
# Each size is a multiple of the one before, so a block is made of whole smaller blocks.
BLOCK_SIZES = (16, 128, 1024, 8192, 65536)
EVERY_RULE_SET = ""
ALL_TIME = date(1970, 1, 1)
# In place of a rule set, this marks the standing of a player's side bets, which is on no board.
ON_THE_SIDE = "side_bets"


def write_block(summaries: Summaries) -> str:
    """The text in today's version. Results run to hundreds, so their columns are named once."""
    named = {
        key: {"results": results}
        | {name: record._asdict() for name, record in zip(_RECORDS, records, strict=True)}
        for key, (results, *records) in summaries.items()
    }
    stored = {"version": VERSION, "columns": Results._fields, "summaries": named}
    return json.dumps(stored, separators=(",", ":"))


def read_block(text: str) -> Summaries:
    """The summaries in a text of any version. An unknown version is a ValueError."""
    stored = dict(json.loads(text))
    version = stored.get("version", 1)
    if version not in _READERS:
        raise ValueError(f"A summary has the unknown version {version}. Run `manage.py rebuild`.")
    return _READERS[version](stored)


def _read_named(stored: dict[str, Any]) -> Summaries:
    """Version 2."""
    if tuple(stored["columns"]) != Results._fields:
        raise ValueError("A summary has unknown columns. Run `manage.py rebuild`.")
    return {
        key: [named["results"], *(list(kind(**named[name])) for name, kind in _RECORDS.items())]
        for key, named in stored["summaries"].items()
    }


_READERS: dict[int, Callable[[dict[str, Any]], Summaries]] = {1: dict, 2: _read_named}


def week_of(moment: datetime) -> date:
    """The Monday that begins a moment's week, in UTC."""
    day = moment.astimezone(UTC).date()
    return day - timedelta(days=day.weekday())


class Block(models.Model):
    """The summary of `size` plays from number `first`, stored with the last of them."""

    player = models.ForeignKey("Player", models.CASCADE, related_name="+", db_index=False)
    currency = models.CharField(max_length=10, choices=CURRENCIES)
    size = models.PositiveIntegerField()
    first = models.PositiveBigIntegerField(help_text="A multiple of the size.")
    text = models.TextField(
        help_text="JSON: a summary for each rule set and, if there are several, one for them all."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "currency", "size", "first"], name="one_block_a_place"
            )
        ]

    def __str__(self) -> str:
        """The plays that it covers."""
        return f"{self.currency} plays {self.first + 1} to {self.first + self.size}"

    @staticmethod
    def of(parts: "Sequence[Play] | Sequence[Block]") -> "Block":
        """The block that these plays, or these smaller blocks, make up."""
        head = parts[0]
        assert head.player_id is not None
        first, size = (head.number, 1) if isinstance(head, Play) else (head.first, head.size)
        keys = sorted({key for part in parts for key in _rules_keys(part)})
        keys = [EVERY_RULE_SET, *keys] if len(keys) > 1 else keys
        stored = {key: summarise(parts, key).to_json() for key in keys}
        return Block(
            player_id=head.player_id,
            currency=head.currency,
            size=size * len(parts),
            first=first,
            text=write_block(stored),
        )

    @cached_property
    def stored(self) -> dict[str, list[Any]]:
        """The stored summaries by rule set. The first is that of all the block's plays."""
        return read_block(self.text)

    @property
    def levels(self) -> list[BalanceAfter]:
        """The highest and lowest balance, under any rules."""
        return [BalanceAfter(*level) for level in self.stored[min(self.stored)][-2:]]


def summarise(parts: Sequence[Play | Block], rules_key: str) -> Summary:
    """The figures of some plays and blocks that follow one another, under one rule set or all."""
    return Summary.merged(filter(None, (_stored_form(part, rules_key) for part in parts)))


def _stored_form(part: Play | Block, rules_key: str) -> list[Any] | None:
    """The summary of a play or a block under these rules, if it has any play of them."""
    if isinstance(part, Block):
        return part.stored.get(rules_key or min(part.stored))
    if rules_key not in (EVERY_RULE_SET, part.rules_key):
        return None
    summary = Summary()
    summary.add(part)
    return summary.to_json()


def _rules_keys(part: Play | Block) -> list[str]:
    """The rule sets that were played in a play or a block."""
    return [part.rules_key] if isinstance(part, Play) else [*filter(None, part.stored)]


class Standing(models.Model):
    """A player's totals under a rule set and in a currency, in a week or `ALL_TIME`.

    `rounds` counts each box. Side bets have a row of their own, `ON_THE_SIDE` and for all time.
    The row outlives the account, because the house's result is the sum of these.
    """

    player = models.ForeignKey(
        "Player", models.SET_NULL, null=True, related_name="+", db_index=False
    )
    rules_key = models.CharField("rules", max_length=10)
    currency = models.CharField(max_length=10, choices=CURRENCIES)
    week = models.DateField()
    rounds = models.PositiveBigIntegerField()
    staked = models.PositiveBigIntegerField()
    net = models.BigIntegerField()
    bets = models.BigIntegerField(help_text="Bets won, in millionths.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "rules_key", "week", "currency"], name="one_standing"
            )
        ]
        indexes = [models.Index(fields=["week", "rules_key"], name="standings_by_board")]

    def __str__(self) -> str:
        """The rules and the period."""
        return f"{self.rules_key}, {'all time' if self.week == ALL_TIME else self.week}"
