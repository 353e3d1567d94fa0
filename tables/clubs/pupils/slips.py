"""Slips: a password and a QR code's key for each pupil, of which the server keeps only hashes.

Both follow from the seed of their sheet, and only the teacher's browser holds that.
"""

import secrets
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.accounts import hashing
from tables.accounts.models import Player, key_digest
from tables.clubs.models.clubs import Member
from tables.clubs.models.slips import LoginSlip
from tables.clubs.names import by_name
from tables.clubs.pupils import limits

_SALT = "tables.clubs.slips"
_KEY_BYTES = 18


@dataclass(frozen=True)
class SlipSheet:
    """The slips that are printed together."""

    seed: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)

    @property
    def name(self) -> str:
        """What its address and its rows call it. That gives nothing of the seed away."""
        return key_digest(self.seed)[:16]

    def password(self, login: str) -> str:
        """A pupil's password."""
        return hashing.slip_password(self._secret("password", login))

    def key(self, login: str) -> str:
        """The secret in a pupil's QR code."""
        return urlsafe_b64encode(self._secret("key", login)[:_KEY_BYTES]).decode()

    def hashed_password(self, login: str) -> str:
        """A pupil's password as it is stored. Work it out before any transaction."""
        return hashing.hash_slip_password(self.password(login))

    def store(self, pupils: list[Player], teacher_id: int) -> None:
        """Make these the pupils' only slips."""
        LoginSlip.objects.filter(player__in=pupils).delete()
        LoginSlip.objects.bulk_create(
            LoginSlip(
                player=pupil,
                digest=key_digest(self.key(pupil.username)),
                sheet=self.name,
                printed_by_id=teacher_id,
            )
            for pupil in pupils
        )

    def _secret(self, purpose: str, login: str) -> bytes:
        """Bytes that nobody can work out without the seed."""
        return salted_hmac(_SALT, f"{purpose} {login}", self.seed, algorithm="sha256").digest()


class RecentSheet(NamedTuple):
    """A sheet that can still be opened."""

    name: str
    printed_at: datetime
    slips: int


def working_slips() -> QuerySet[LoginSlip]:
    """The slips that log in. A chosen password, a release or a place on the staff ends one."""
    return LoginSlip.objects.filter(
        player__password__startswith=hashing.SLIP_PREFIX,
        player__managed_by__isnull=False,
        player__is_staff=False,
        player__is_superuser=False,
    )


def pupil_with(digest: str) -> Player | None:
    """The pupil whose QR code has the key with this digest, suspended or not."""
    slip = working_slips().filter(digest=digest).select_related("player").first()
    return slip.player if slip else None


def pupils_on(sheet: SlipSheet, leader: Member) -> list[Member]:
    """Those whose slips on a sheet still work, in the register's order."""
    players = _printed_lately(leader).filter(sheet=sheet.name).values("player")
    return by_name(leader.club.members.filter(player__in=players).select_related("player"))


def recent_sheets(leader: Member) -> Iterable[RecentSheet]:
    """The sheets that a teacher can still open, the newest first."""
    sheets = _printed_lately(leader).values_list("sheet")
    rows = sheets.annotate(at=Max("printed_at"), slips=Count("pk")).order_by("-at")
    return [RecentSheet(*row) for row in rows]


def _printed_lately(leader: Member) -> QuerySet[LoginSlip]:
    """The working slips that a teacher has just made for a class."""
    return working_slips().filter(
        player__managed_by=leader.club_id,
        printed_by=leader.player_id,
        printed_at__gt=timezone.now() - limits.SHEET_LASTS,
    )
