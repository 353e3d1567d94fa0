"""What is held on a person through their bots."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F
from django.http import HttpRequest
from django.urls import reverse

from tables.accounts import personal_data
from tables.accounts.models import Player
from tables.accounts.personal_data import ExportSection, PersonalData, Withdrawal
from tables.bots import services
from tables.bots.models import BotToken
from tables.realtime.sockets import recheck_sockets


class BotData(PersonalData):
    """A bot goes where its owner goes. `accounts.services` erases it with them."""

    def export(self, player: Player) -> Iterator[ExportSection]:
        """Each bot. Its rounds may run to millions, so they stay in its own export."""
        bots = player.bots.annotate(token_made_at=F("token__created_at")).order_by("pk")
        yield ExportSection("bots", map(_exported, bots))

    def admin_context(self, request: HttpRequest, player: Player) -> dict[str, Any]:
        """A person's bots, or a bot's token."""
        if player.is_bot:
            return {"token": BotToken.objects.filter(bot=player).values("created_at").first()}
        return {"bots": list(player.bots.order_by("pk"))}

    def redraw(self, player: Player) -> None:
        """What a pupil may do, their bots may."""
        for bot in player.bots.all():
            personal_data.redraw(bot)

    def leave(self, player: Player, why: Withdrawal) -> None:
        """Take their bots out of play too."""
        for bot in player.bots.all():
            recheck_sockets(bot.pk)
            personal_data.leave(bot, why)

    def password_was_reset(self, player: Player) -> None:
        """Whoever had the old password could have made a token."""
        for bot in player.bots.all():
            services.stop(bot)

    def before_deleting(self, player: Player) -> Iterator[str]:
        """Their bots."""
        for bot in player.bots.order_by("pk"):
            yield f"{bot} is deleted too, with its bankrolls and statistics."


def _exported(bot: Any) -> dict[str, Any]:
    """One bot as a JSON object."""
    return {
        "username": bot.username,
        "date_joined": bot.date_joined,
        "last_used": bot.last_login,
        "token_made_at": bot.token_made_at,
        "is_suspended": not bot.is_active,
        "suspension_reason": bot.suspension_reason,
        "bankrolls": list(bot.bankrolls.order_by("pk").values("currency", "balance")),
        "rounds_at": reverse("history_jsonl", args=[bot.username]),
    }


PERSONAL_DATA = BotData()
