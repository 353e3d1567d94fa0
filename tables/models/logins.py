"""What the database says of some logins, in one prepared query."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone

from tables.models.player import Player
from tables.models.rows import Rows, marks


class Credentials(NamedTuple):
    """The keys of unexpired sessions, and each active player's password hash and login epoch."""

    session_keys: set[str]
    accounts: dict[int, tuple[str, int]]


def read_credentials(session_keys: Collection[str], player_ids: Collection[int]) -> Credentials:
    """What is still in force among these sessions and players. Give at least one of each."""
    rows = Rows()
    found = rows.query(
        f"SELECT 0, session_key, 0 FROM {Session._meta.db_table}"
        f" WHERE expire_date > %s AND session_key IN ({marks(len(session_keys))})"
        f" UNION ALL SELECT id, password, login_epoch FROM {Player._meta.db_table}"
        f" WHERE is_active AND id IN ({marks(len(player_ids))})",
        [rows.moment(timezone.now()), *session_keys, *player_ids],
    )
    return Credentials(
        {text for player_id, text, _ in found if not player_id},
        {player_id: (text, epoch) for player_id, text, epoch in found if player_id},
    )
