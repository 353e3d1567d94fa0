"""The sockets of a tournament's players and screens.

An answer goes back to its own player, and as a count to the screens. Only a new stage goes to
everyone, so the bytes sent for a hand grow in step with the players.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Self

from tables.felt.frames import Frame
from tables.felt.page import release
from tables.play.services.change import StaleError
from tables.realtime.background_tasks import run_errand
from tables.realtime.hub import Message
from tables.realtime.messages import Command, to_json
from tables.realtime.sockets import CloseCode, PlayerSocket
from tables.realtime.table_thread import in_database
from tables.tournaments.live.commands import carry_out
from tables.tournaments.live.player_frames import read_frames
from tables.tournaments.live.screen_frames import read_progress, read_screen
from tables.tournaments.models import Tournament
from tables.tournaments.services import grading
from tables.tournaments.services.change import room_of

# A screen is brought up to date no more often than this, however fast the answers come.
SCREEN_PAUSE = 0.2


class TournamentSocket(PlayerSocket):
    """What a player's socket and a screen's share. A subclass defines `concerns` and `refresh`."""

    version: int = -1
    is_behind = False

    @property
    def code(self) -> str:
        """The tournament's code."""
        return str(self.scope["url_route"]["kwargs"]["code"])

    def room_name(self) -> str:
        """The tournament's room."""
        return room_of(self.code)

    async def greet(self) -> None:
        """Send the first frame, and the name of this release."""
        try:
            await self.refresh([self])
            await self.tell(to_json({"type": "welcome", "release": release()}))
        except Tournament.DoesNotExist:
            await self.close(CloseCode.NO_SUCH_TABLE)

    async def obey(self, text: str) -> None:
        """Carry out a command. The change comes back to its sender through the hub."""
        command = Command.read(text, code=self.code, player_id=self.login.player_id)
        self.command_name = command.name[:20]
        try:
            await (
                self.refresh([self])
                if command.name == "sync"
                else self.as_player(carry_out, command)
            )
        except StaleError:
            await self.tell(to_json({"type": "stale", "command": command.name}))
            await self.refresh([self])

    async def show(self, frame: Frame) -> None:
        """Send a frame, unless a newer one has gone before it."""
        if frame["version"] >= self.version:
            self.version = frame["version"]
            await self.tell(to_json(frame))

    @classmethod
    async def deliver(cls, sockets: Sequence[Self], message: Message) -> None:
        """Note whom a change concerns. Changes that come close together share one reading."""
        for socket in sockets:
            socket.is_behind |= message["everyone"] or socket.concerns(message)
        if message["grade"]:
            grading.wake(sockets[0].code)
        run_errand(partial(cls.follow, sockets), key=(cls.__name__, message["room"]))

    @classmethod
    async def catch_up(cls, sockets: Sequence[Self]) -> None:
        """Send a new frame to each socket that a lost message could have left behind."""
        rooms = defaultdict(list)
        for socket in sockets:
            rooms[socket.code].append(socket)
        for code, members in rooms.items():
            versions = await in_database(cls.due_versions, code, members)
            if behind := [s for s, due in zip(members, versions, strict=True) if s.version < due]:
                await cls.refresh(behind)

    @classmethod
    async def follow(cls, sockets: Sequence[Self]) -> None:
        """Refresh those of a room's sockets that are behind."""
        behind = [socket for socket in sockets if socket.is_behind]
        for socket in behind:
            socket.is_behind = False
        if behind:
            await cls.refresh(behind)

    def concerns(self, message: Message) -> bool:
        """Whether a change that is not for everyone calls for a new frame on this socket."""
        raise NotImplementedError

    @classmethod
    def due_versions(cls, code: str, sockets: Sequence[Self]) -> list[int]:
        """The version of the last change that concerned each socket."""
        raise NotImplementedError

    @classmethod
    async def refresh(cls, sockets: Sequence[Self]) -> None:
        """Send a whole frame to some sockets of one tournament."""
        raise NotImplementedError


class EntrantSocket(TournamentSocket):
    """One player's connection to a tournament."""

    def concerns(self, message: Message) -> bool:
        """Whether the change was to this player's own part."""
        return self.login.player_id in message["players"]

    @classmethod
    def due_versions(cls, code: str, sockets: Sequence[Self]) -> list[int]:
        """The later of the last change for everyone and the last to each player's own part."""
        tournament = Tournament.objects.get(code=code)
        players = [socket.login.player_id for socket in sockets]
        entries = tournament.entries.filter(player_id__in=players).order_by("version")
        own = dict(entries.values_list("player", "version"))
        return [max(tournament.shared_version, own.get(player, 0)) for player in players]

    @classmethod
    async def refresh(cls, sockets: Sequence[Self]) -> None:
        """Send each socket its player's frame."""
        players = {socket.login.player_id for socket in sockets}
        frames = await in_database(read_frames, sockets[0].code, players)
        for socket in sockets:
            await socket.show(frames[socket.login.player_id])


class ScreenSocket(TournamentSocket):
    """A big screen, or the organiser's page."""

    def concerns(self, message: Message) -> bool:
        """Whether someone came or went."""
        return bool(message["roster"])

    @classmethod
    def due_versions(cls, code: str, sockets: Sequence[Self]) -> list[int]:
        """Every change concerns a screen."""
        return [Tournament.objects.get(code=code).version] * len(sockets)

    @classmethod
    async def follow(cls, sockets: Sequence[Self]) -> None:
        """Send whole frames where they are due, and otherwise only the count of answers."""
        if any(socket.is_behind for socket in sockets):
            await super().follow(sockets)
        else:
            text = to_json(await in_database(read_progress, sockets[0].code))
            for socket in sockets:
                await socket.tell(text)
        await asyncio.sleep(SCREEN_PAUSE)

    @classmethod
    async def refresh(cls, sockets: Sequence[Self]) -> None:
        """Read the screen once, for all who watch it."""
        viewers = {socket.login.player_id for socket in sockets}
        screen = await in_database(read_screen, sockets[0].code, viewers)
        for socket in sockets:
            await socket.show(screen.frame_for(socket.login.player_id))
