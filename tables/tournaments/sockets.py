"""The sockets of a tournament's players and screens.

An answer goes back to its own player, and as a count to the screens. Only a new stage goes to
everyone, so the bytes sent for a hand grow in step with the players. A room acts all at once, so
its work on the table thread gives way to the tables'.
"""

import asyncio
from collections import ChainMap
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, Self

from tables.common.hourly_limits import LimitError
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move
from tables.realtime.background_tasks import run_in_background
from tables.realtime.hub import Message, hub
from tables.realtime.logins import VISITOR, Login
from tables.realtime.messages import Command, StaleError, to_json
from tables.realtime.sockets import CloseCode, GameSocket
from tables.realtime.table_thread import giving_way, in_database
from tables.tournaments.frames.player import read_frames
from tables.tournaments.frames.room import Screen, read_progress, read_screen
from tables.tournaments.models import Entry, Kind, Tournament
from tables.tournaments.queries.bulk import values_at_once
from tables.tournaments.services import grading, organising, play, play_again, tv_links
from tables.tournaments.services.change import room_of

# A screen is brought up to date no more often than this, however fast the answers come.
SCREEN_PAUSE = 0.2
# Homework's is drawn whole each time, and its lines need a moment to slide into place.
HOMEWORK_PAUSE = 1.0
# The frames that one job reads. Tables move between one such job and the next.
FRAMES_A_JOB = 40


def carry_out(command: Command) -> None:
    """Do what a command asks."""
    if command.name == "hint":
        raise RefusalError(
            "A tournament has no hints. The coach speaks when the hand is over.", Cause.HINTS_OFF
        )
    command.dispatch(_HANDLERS)


def _bet(command: Command) -> None:
    """Place a bet, which may be sent as one plain box."""
    boxes = command.boxes()
    if boxes is not None and (len(boxes) != 1 or boxes[0].sides):
        raise RefusalError("A tournament takes one box, and no side bets.", Cause.NOT_ALLOWED)
    play.place_bet(**command.answer, amount=boxes[0].amount if boxes else command.amount())


def _decide(command: Command) -> None:
    """Make a move."""
    play.decide(**command.answer, move=Move(command.name), amount=command.amount())


def _next_hand(command: Command) -> None:
    """Go on: a self-paced entrant alone, or a live tournament's organiser with the whole room."""
    hand = command.fields.get("hand")
    if not Tournament.objects.filter(code=command.code, kind=Kind.LIVE).exists():
        play.next_hand(**command.answer)
    elif type(hand) is int:
        organising.next_hand(**command.sender, hand=hand)
    else:
        raise RefusalError(
            'That command needs "hand": the number of the hand that is over.', Cause.BAD_MESSAGE
        )


_HANDLERS: dict[str, Callable[[Command], object]] = {
    **dict.fromkeys(Move, _decide),
    "bet": _bet,
    "take_back": lambda c: play.take_back(**c.answer),
    "rebuy": lambda c: play.rebuy(**c.answer),
    "sit_out": lambda c: play.sit_out(**c.answer),
    "leave": lambda c: play.leave(**c.sender),
    "come_back": lambda c: play.come_back(**c.sender),
    "next_hand": _next_hand,
    "start": lambda c: organising.start(**c.sender),
    "pause": lambda c: organising.pause(**c.sender),
    "resume": lambda c: organising.resume(**c.sender),
    "play_again": lambda c: play_again.open_next(**c.sender),
}


class TournamentSocket(GameSocket):
    """What players' and screens' sockets share. A subclass defines `concerns` and `send_frames`."""

    is_behind = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Serve the connection."""
        with giving_way():
            await super().__call__(scope, receive, send)

    def room_name(self) -> str:
        """The tournament's room."""
        return room_of(self.code)

    def find_club(self) -> int | None:
        """The tournament's club."""
        return Tournament.objects.filter(code=self.code).values_list("club", flat=True).first()

    async def carry_out(self, command: Command) -> None:
        """Do what a command asks."""
        try:
            await self.as_player(carry_out, command)
        except Tournament.DoesNotExist:
            await self.close(CloseCode.NO_SUCH_GAME)

    @classmethod
    async def refresh(cls, sockets: Sequence[Self]) -> None:
        """Send some sockets of one tournament their frames, or close them if it is not there."""
        try:
            await cls.send_frames(sockets)
        except Tournament.DoesNotExist:
            for socket in sockets:
                await socket.cut_off()

    @classmethod
    async def send_frames(cls, sockets: Sequence[Self]) -> None:
        """Read the tournament, and show it to some of its sockets."""
        raise NotImplementedError

    async def cut_off(self) -> None:
        """Close for good, as there is nothing more for this socket to see."""
        if self.is_open:
            await self.close(CloseCode.NO_SUCH_GAME)

    @classmethod
    async def deliver(cls, sockets: Sequence[Self], message: Message) -> None:
        """Note whom a change concerns. Changes that come close together share one reading."""
        for socket in sockets:
            socket.is_behind |= message["everyone"] or socket.concerns(message)
        if message["grade"]:
            grading.wake()
        cls.follow_soon(sockets)

    @classmethod
    def follow_soon(cls, sockets: Sequence[Any]) -> None:
        """Have `follow` run for all of this class's sockets in a room, after any present run."""
        with giving_way():
            run_in_background(partial(cls.follow, sockets), key=(cls.__name__, sockets[0].room))

    @classmethod
    async def catch_up(cls, sockets: Sequence[Self]) -> None:
        """Bring up to date each socket that a lost message has left behind."""
        with giving_way():
            await super().catch_up(sockets)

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


class EntrantSocket(TournamentSocket):
    """One player's connection to a tournament."""

    async def carry_out(self, command: Command) -> None:
        """Do what a command asks. A bot's stale one at least shows that it is running."""
        try:
            await super().carry_out(command)
        except StaleError:
            if self.login.is_bot:
                await self.as_player(partial(play.note_late_answer, **command.sender))
            raise

    def concerns(self, message: Message) -> bool:
        """Whether the change was to this player's own part."""
        return self.login.player_id in message["players"]

    @classmethod
    def find_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        """Those that lack the last change for everyone, or the last to their player's own part."""
        tournaments = Tournament.objects.filter(code__in={socket.code for socket in sockets})
        shared = dict(tournaments.values_list("code", "shared_version"))
        players = {socket.login.player_id for socket in sockets}
        entries = Entry.objects.filter(tournament__in=tournaments, player__in=players)
        versions = values_at_once(
            entries.order_by("version"), "tournament__code", "player", "version"
        )
        own = {(code, player): version for code, player, version in versions}
        return [
            socket
            for socket in sockets
            if socket.version < shared.get(socket.code, -1)
            or socket.version < own.get((socket.code, socket.login.player_id), -1)
        ]

    @classmethod
    async def send_frames(cls, sockets: Sequence[Self]) -> None:
        """Send each socket its player's frame."""
        players = list({socket.login.player_id for socket in sockets})
        jobs = [
            in_database(read_frames, sockets[0].code, players[start : start + FRAMES_A_JOB])
            for start in range(0, len(players), FRAMES_A_JOB)
        ]
        frames = dict(ChainMap(*await asyncio.gather(*jobs)))
        for socket in sockets:
            frame = frames[socket.login.player_id]
            await socket.show(frame["version"], to_json(frame))


class ScreenSocket(TournamentSocket):
    """A big screen, a spectator, or the organiser's page."""

    admits_visitors = True
    # It is known from the first frame, before which nothing else may be sent.
    is_live = False

    async def take_command(self, text: str) -> None:
        """Carry out a command. A visitor can only `sync`, which shares the room's next reading."""
        if self.login is not VISITOR:
            await super().take_command(text)
            return
        self.command_name = Command.read(text, code=self.code, player_id=0).name[:20]
        if self.command_name != "sync":
            raise RefusalError("This screen only watches.", Cause.NOT_ALLOWED)
        self.is_behind = True
        self.follow_soon([each for each in hub.rooms[self.room] if type(each) is type(self)])

    def may_see(self, screen: Screen) -> bool:
        """Whether it may be shown this screen. Homework's has everyone's marks."""
        return not screen.is_for_organisers or self.login.player_id in screen.organiser_ids

    def concerns(self, message: Message) -> bool:
        """Whether someone came or went, or some homework was graded."""
        return bool(message["roster"])

    @classmethod
    def find_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        """Those that lack any change at all, or whose tournament has been deleted."""
        tournaments = Tournament.objects.filter(code__in={socket.code for socket in sockets})
        due = dict(tournaments.values_list("code", "version"))
        return [socket for socket in sockets if socket.version < due.get(socket.code, inf)]

    @classmethod
    async def follow(cls, sockets: Sequence[Self]) -> None:
        """Send whole frames where they are due, and otherwise only the count of answers."""
        if any(socket.is_behind for socket in sockets):
            await super().follow(sockets)
        elif live := [socket for socket in sockets if socket.is_live]:
            with suppress(Tournament.DoesNotExist):
                text = to_json(await in_database(read_progress, live[0].code))
                for socket in live:
                    await socket.tell(text)
        is_live = any(socket.is_live for socket in sockets)
        await asyncio.sleep(SCREEN_PAUSE if is_live else HOMEWORK_PAUSE)

    @classmethod
    async def send_frames(cls, sockets: Sequence[Self]) -> None:
        """Read the screen once, for all who watch it."""
        viewers = {socket.login.player_id for socket in sockets}
        screen = await in_database(read_screen, sockets[0].code, viewers)
        version, for_all = screen.frame["version"], to_json(screen.frame)
        for socket in sockets:
            socket.is_live = screen.frame["tournament"]["kind"] == Kind.LIVE
            if not socket.may_see(screen):
                await socket.cut_off()
            elif screen.roster and socket.login.player_id in screen.organiser_ids:
                # The roster takes too long to draw on the table thread or the event loop.
                frame = await asyncio.to_thread(screen.frame_for, socket.login.player_id)
                await socket.show(version, to_json(frame))
            else:
                await socket.show(version, for_all)


class TvSocket(ScreenSocket):
    """A club's big screen, opened by its TV link. It only watches, whoever is logged in."""

    admits_bots = False
    _code = ""

    @property
    def key(self) -> str:
        """The key in the link."""
        return str(self.scope["url_route"]["kwargs"]["key"])

    @property
    def code(self) -> str:
        """The code of the tournament that the key opened, if any."""
        return self._code

    def identify(self, cookies: str) -> Login | None:
        """A visitor. With a wrong key they find no tournament, which tells the page to give up."""
        try:
            tournament = tv_links.shown_by(self.key, address=self.network)
        except LimitError:
            return None
        self._code = tournament.code if tournament else ""
        return VISITOR

    def may_see(self, screen: Screen) -> bool:
        """Whether the key has not been replaced."""
        return screen.tv_key == self.key


_ADDRESS = r"^ws/tournaments/(?P<code>[a-z0-9]{6})/"
ROUTES = {
    f"{_ADDRESS}$": EntrantSocket,
    f"{_ADDRESS}screen/$": ScreenSocket,
    r"^ws/tv/(?P<key>[a-z0-9]{8})/$": TvSocket,
}
