"""What the site's sockets have in common: their guards, their room, and a game's commands.

A feature lists its sockets as `ROUTES` in its module `sockets`: each address's pattern, and class.
"""

import asyncio
import json
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from enum import IntEnum
from typing import Any, Self, TypeVar, TypeVarTuple

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.contrib.sessions.models import Session
from django.core.exceptions import ObjectDoesNotExist
from django.db import Error as DatabaseError
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.urls import re_path

from tables.accounts.memberships import MEMBERS_ONLY, OWNER_NO_MEMBER, is_shut_out
from tables.accounts.models import Player
from tables.common.features import declared
from tables.engine.errors import Cause, RefusalError
from tables.felt.page import release
from tables.realtime import limits, outages
from tables.realtime.hub import EVERYONE, Message, announce, hub
from tables.realtime.logins import (
    VISITOR,
    Login,
    header,
    identify,
    identify_bot,
    is_our_origin,
    network_of_socket,
    token_of_socket,
    why_ended,
)
from tables.realtime.messages import Command, StaleError, to_json
from tables.realtime.table_thread import giving_way, in_database, in_shared_commit

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

NOT_SAVED = (
    "The site could not save that, because its database is locked, full or out of reach. "
    "Nothing was changed. Try again in a moment."
)
FAULT = "Something went wrong on the server, and has been logged. Nothing was changed."
TOO_MANY_WATCH = "{} screens {} are watching with no login, the limit. Log in, or wait."
NOT_FOR_BOTS = "A token opens only the sockets of tables and tournaments."
PING = to_json({"type": "ping"})
PONG = to_json({"type": "pong", "command": "ping"})
log = logging.getLogger(__name__)


class LoggedOutError(Exception):
    """The login behind a socket has ended."""


class CloseCode(IntEnum):
    """Why the server closed a socket."""

    LOGGED_OUT = 4401
    NO_SUCH_GAME = 4404
    OVER_LIMIT = 4429
    TRY_LATER = 4503


class PlayerSocket(AsyncWebsocketConsumer):
    """A socket that a logged-in player opened from our own pages, or a bot with its token.

    A subclass defines `room_name` and `greet`, and may define `find_club`, `take_command`,
    `deliver` and `catch_up`. One that `admits_visitors` has `VISITOR` for a missing login.
    """

    admits_visitors = False
    admits_bots = False
    room = ""
    network = ""
    is_open = False
    version: int | None = None
    command_name = ""
    club_id: int | None = None
    login: Login
    rate_limit: limits.RateLimit

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Handle the client's messages in turn.

        The hub brings broadcasts, so there is no channel to wait on. All database work goes
        through `in_database`, so there is no need to hop threads for each message.
        """
        self.scope, self.base_send = scope, send
        self._token_digest = token_of_socket(scope)
        self._paced: set[asyncio.Task[None]] = set()
        self._in_order = asyncio.Lock()
        try:
            with suppress(StopConsumer), giving_way() if self._token_digest else nullcontext():
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            self.is_open = False
            if self.room:
                await hub.leave(self)

    async def websocket_connect(self, message: Any) -> None:
        """Let in a player from our own origin, or a bot, and show them how things stand."""
        self.network = network_of_socket(self.scope)
        try:
            await (self._connect_bot() if self._token_digest else self._connect_person())
        except ObjectDoesNotExist:
            await self.close(CloseCode.NO_SUCH_GAME)
        except DatabaseError as error:
            log.warning("A socket was turned away: the database failed (%s).", type(error).__name__)
            await self.close(CloseCode.TRY_LATER)

    async def websocket_disconnect(self, message: Any) -> None:
        """Stop."""
        raise StopConsumer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Pass on a message that is within the limits."""
        if not self.is_open:
            return
        is_within_limit = self.rate_limit.spend()
        if self.login.is_bot and not self.rate_limit.is_flooded:
            # A task of its own, so that the messages behind it are still counted as they come.
            task = asyncio.create_task(self._take_at(self.rate_limit.free_at, text_data))
            self._paced.add(task)
            task.add_done_callback(self._paced.discard)
        elif is_within_limit:
            await self._take(text_data)
        else:
            await self.refuse(
                f"Too many messages: at most {self.rate_limit.rate} a second.", Cause.RATE_LIMITED
            )
            if self.rate_limit.is_flooded:
                await self.close(CloseCode.OVER_LIMIT)

    async def _take_at(self, moment: float, text_data: str | None) -> None:
        """Take a bot's message in its turn. A program that is only quick is slowed, not refused."""
        async with self._in_order:
            await asyncio.sleep(moment - time.monotonic())
            await self._take(text_data)

    async def _take(self, text_data: str | None) -> None:
        """Answer one message."""
        if text_data is None:
            await self.refuse("A message must be text, not binary.", Cause.BAD_MESSAGE)
        elif len(text_data) > limits.MESSAGE_CHARACTERS:
            await self.refuse(
                f"That is too long: at most {limits.MESSAGE_CHARACTERS} characters.", Cause.TOO_LONG
            )
        elif text_data.replace(" ", "") == PING:
            await self.tell(PONG)
        else:
            self.command_name = ""
            await self.attempt(self.take_command(text_data))

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        """Close, and neither take nor send anything more."""
        self.is_open = False
        await self._send({"type": "websocket.close", **({"code": int(code)} if code else {})})

    async def log_out(self) -> None:
        """Say why the login has ended, and close."""
        if self.is_open:
            with suppress(DatabaseError):
                await self._tell_logged_out(await in_database(why_ended, self.login))
            await self.close(CloseCode.LOGGED_OUT)

    async def tell(self, text: str) -> None:
        """Send a message, unless the socket is closing. This never raises."""
        if self.is_open:
            await self._send({"type": "websocket.send", "text": text, "bytes": None})

    async def refuse(self, text: str, code: Cause, command: str = "") -> None:
        """Say why a message changed nothing."""
        refusal = {"type": "refusal", "code": code, "text": text, "command": command}
        # It may quote half of an emoji, which `to_json` would not take.
        await self.tell(json.dumps(refusal, separators=(",", ":")))

    async def as_player(self, job: Callable[[*Arguments], Result], *args: *Arguments) -> Result:
        """Run a command's job on the table thread, if its sender is still logged in."""

        def run() -> Result:
            """Check the login, and do the job."""
            if not self.login.holds():
                raise LoggedOutError
            return job(*args)

        return await in_shared_commit(run)

    @classmethod
    async def deliver(cls, sockets: Sequence[Self], message: Message) -> None:
        """Act on a message for a room. All rooms wait for this, so read only in the background."""

    @classmethod
    async def catch_up(cls, sockets: Sequence[Self]) -> None:
        """On each heartbeat, resend what any of this class's sockets has missed."""

    def find_club(self) -> int | None:
        """The id of the club whose members alone may listen, if any. It may read the database."""
        return None

    async def shut_out(self) -> None:
        """Close, because the player is no longer in the club."""
        if self.is_open:
            await self.refuse(MEMBERS_ONLY, Cause.NOT_ALLOWED)
            await self.close(CloseCode.NO_SUCH_GAME)

    def room_name(self) -> str:
        """The room that this socket belongs in."""
        raise NotImplementedError

    async def greet(self) -> None:
        """Send the first picture, or raise `ObjectDoesNotExist` if there is nothing to show."""
        raise NotImplementedError

    async def take_command(self, text: str) -> None:
        """Carry out a command."""
        await self.refuse("This socket takes no commands.", Cause.UNKNOWN_COMMAND)

    async def attempt(self, work: Awaitable[None], command: str = "") -> None:
        """Do the work of a command, by default the latest, or say why it changed nothing."""
        try:
            await work
        except RefusalError as refusal:
            await self.refuse(str(refusal), refusal.code, command or self.command_name)
        except LoggedOutError:
            await self.log_out()
        except DatabaseError as error:
            outages.note_failure()
            # The error's own text can quote a row, and so a face-down card.
            log.error("A command was not saved: the database failed (%s).", type(error).__name__)
            await self.refuse(NOT_SAVED, Cause.NOT_SAVED, command or self.command_name)
        except Exception:
            log.exception("A command failed.")
            await self.refuse(FAULT, Cause.SERVER_ERROR, command or self.command_name)

    async def _send(self, event: Any) -> None:
        """Pass an event to the server. A failure ends this socket, and never a loop over many."""
        try:
            await self.base_send(event)
        except Disconnected:
            self.is_open = False
        except Exception:
            self.is_open = False
            log.exception("A socket failed.")

    def identify(self, cookies: str) -> Login | None:
        """The login in some cookies, unless its player may not listen here."""
        login = identify(cookies) or (VISITOR if self.admits_visitors else None)
        self.club_id = self.find_club() if login else None
        return None if login and is_shut_out(self.club_id, login.player_id) else login

    async def _connect_person(self) -> None:
        """Let in a browser on one of our own pages."""
        cookies = header(self.scope, b"cookie")
        may_ask = is_our_origin(self.scope) and (cookies or self.admits_visitors)
        login = await in_database(self.identify, cookies) if may_ask else None
        await (self._enter(login) if login else self.close())

    async def _connect_bot(self) -> None:
        """Let in a bot, or tell it why not. No page can send a token, so any origin will do."""
        try:
            login = await in_database(self._identify_bot)
        except RefusalError as refusal:
            await self.accept()
            self.is_open = True
            await self._tell_logged_out(refusal)
            await self.close(CloseCode.LOGGED_OUT)
        else:
            await self._enter(login)

    def _identify_bot(self) -> Login:
        """The login in the socket's token, unless its bot may not listen here."""
        login = identify_bot(self._token_digest)
        if not self.admits_bots:
            raise RefusalError(NOT_FOR_BOTS, Cause.NOT_ALLOWED)
        self.club_id = self.find_club()
        if is_shut_out(self.club_id, login.player_id):
            raise RefusalError(OWNER_NO_MEMBER, Cause.NOT_ALLOWED)
        return login

    async def _tell_logged_out(self, why: RefusalError) -> None:
        """Say why there is no login."""
        await self.tell(to_json({"type": "logged_out", "code": why.code, "text": str(why)}))

    async def _enter(self, login: Login) -> None:
        """Accept a login and join the room, before reading it, so that no change is missed."""
        await self.accept()
        self.login, self.is_open = login, True
        others = hub.players.get(login.player_id, set())
        if too_many := self._limit_reached(len(others)):
            await self.refuse(too_many, Cause.TOO_MANY_OPEN)
            await self.close(CloseCode.OVER_LIMIT)
            return
        rate = limits.BOT_MESSAGES_A_SECOND if login.is_bot else limits.MESSAGES_A_SECOND
        self.rate_limit = next(iter(others)).rate_limit if others else limits.RateLimit(rate)
        self.room = self.room_name()
        await hub.join(self)
        await self.greet()

    def _limit_reached(self, own: int) -> str:
        """Why there is no room for this socket beside its player's own others, if there is none."""
        if self.login.is_bot and own >= limits.SOCKETS_A_BOT:
            return f"This bot has {own} sockets open, the limit. Close one."
        if own >= limits.SOCKETS_A_PLAYER:
            return f"You have {own} live pages open, the limit. Close one."
        if self.login is not VISITOR:
            return ""
        if len(hub.visitors.get(self.network, ())) >= limits.VISITORS_AN_ADDRESS:
            return TOO_MANY_WATCH.format(limits.VISITORS_AN_ADDRESS, "from your network")
        if sum(map(len, hub.visitors.values())) >= limits.VISITORS_A_PROCESS:
            return TOO_MANY_WATCH.format(limits.VISITORS_A_PROCESS, "on this site")
        return ""


class GameSocket(PlayerSocket):
    """A socket on a table or a tournament: commands come up it, and numbered frames go down.

    A subclass defines `room_name`, `carry_out`, `refresh`, `find_behind` and `deliver`.
    """

    admits_bots = True
    version: int = -1

    @property
    def code(self) -> str:
        """The game's code."""
        return str(self.scope["url_route"]["kwargs"]["code"])

    async def greet(self) -> None:
        """Send the first frame, and the welcome."""
        await self.refresh([self])
        await self.welcome()

    async def welcome(self) -> None:
        """Send the name of this release, by which an open page notices an upgrade."""
        await self.tell(to_json({"type": "welcome", "release": release()}))

    async def show(self, version: int, frame: str) -> None:
        """Send a frame, unless a newer one has gone before it."""
        if version >= self.version:
            self.version = version
            await self.tell(frame)

    async def take_command(self, text: str) -> None:
        """Carry out a command. A change comes back to its sender through the hub."""
        login = self.login
        command = Command.read(text, code=self.code, player_id=login.player_id, is_bot=login.is_bot)
        self.command_name = command.name[:20]
        work = self.refresh([self]) if command.name == "sync" else self.carry_out(command)
        await self.unless_stale(work, command.name)

    async def unless_stale(self, work: Awaitable[object], command: str) -> None:
        """Do a command's work, or say that its turn has passed and send the game as it stands."""
        try:
            await work
        except StaleError:
            await self.tell(to_json({"type": "stale", "command": command}))
            await self.refresh([self])

    @classmethod
    async def catch_up(cls, sockets: Sequence[Self]) -> None:
        """Bring up to date each socket that a lost message has left behind, a game at a time."""
        games = defaultdict(list)
        for socket in await in_database(cls.find_behind, sockets):
            games[socket.code].append(socket)
        for behind in games.values():
            await cls.resend(behind)

    @classmethod
    async def resend(cls, sockets: Sequence[Self]) -> None:
        """Send some sockets of one game all that they may have missed."""
        await cls.refresh(sockets)

    async def carry_out(self, command: Command) -> None:
        """Do what a command asks, through `as_player`."""
        raise NotImplementedError

    @classmethod
    async def refresh(cls, sockets: Sequence[Self]) -> None:
        """Read one game once, and `show` it to some of its sockets."""
        raise NotImplementedError

    @classmethod
    def find_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        """Those of some sockets, of any games, that lack a change. It runs on the table thread."""
        raise NotImplementedError


@receiver([post_save, post_delete], sender=Player)
@receiver(post_delete, sender=Session)
def recheck_logins(instance: Player | Session, **signal: Any) -> None:
    """Have a player's sockets checked after any change that could end a login.

    Listening to the rows covers every route there: the site, the admin and the command line.
    """
    is_player = isinstance(instance, Player)
    player = instance.pk if is_player else instance.get_decoded().get("_auth_user_id")  # type: ignore[union-attr]
    if player:
        recheck_sockets(int(player))


def recheck_sockets(player_id: int) -> None:
    """Once this change commits, close those of a player's sockets that they may no longer hold."""
    announce(EVERYONE, "logins", lambda: {"player": player_id})


class NoSocket(AsyncWebsocketConsumer):
    """Any address that no feature has."""

    channel_layer_alias = ""

    async def connect(self) -> None:
        """Refuse the handshake."""
        await self.close()


ROUTES = {"": NoSocket}


def socket_urls() -> list[Any]:
    """Every feature's sockets. Higher features come first, so that `NoSocket` is tried last."""
    routes = [route for module in reversed(declared("sockets")) for route in module.ROUTES.items()]
    return [re_path(pattern, socket.as_asgi()) for pattern, socket in routes]
