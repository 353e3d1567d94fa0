"""The sockets of a table and of the lobby."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Self

from tables.coach.sitting import Ungraded
from tables.coach.situation import Situation
from tables.engine.inputs import Move
from tables.felt.page import release
from tables.play.chat.services import Chat, read_chat
from tables.play.coach import services as hints
from tables.play.coach import sockets as coach
from tables.play.coach.notes import Note
from tables.play.frames.picture import Picture
from tables.play.models.tables import Table
from tables.play.queries import table_versions
from tables.play.services.change import StaleError
from tables.play.sockets.broadcast import table_room
from tables.play.sockets.commands import Barred, Doubt, Panel, carry_out
from tables.play.sockets.greeting import read_greeting, read_notes, read_table
from tables.realtime.background_tasks import Job, run_errand
from tables.realtime.hub import Message
from tables.realtime.messages import Command, to_json
from tables.realtime.sockets import CloseCode, PlayerSocket
from tables.realtime.table_thread import in_database
from tables.strategy.solver import CoachUnavailableError


class TableSocket(PlayerSocket):
    """One person's connection to a table, seated or watching."""

    version: int = -1
    chat_version = -1
    _note_revision = -1
    # The turn, move and amount that the coach last looked at. To repeat them is to insist.
    _held_back: tuple[int, Move, int] | None = None

    @property
    def code(self) -> str:
        """The table's code."""
        return str(self.scope["url_route"]["kwargs"]["code"])

    def room_name(self) -> str:
        """The table's room."""
        return table_room(self.code)

    async def greet(self) -> None:
        """Send the table, its chat, the name of this release, and the player's own note."""
        try:
            picture, chat, note = await in_database(read_greeting, self.code, self.login.player_id)
        except Table.DoesNotExist:
            await self.close(CloseCode.NO_SUCH_TABLE)
            return
        await self.show(picture)
        await self.show_chat(chat)
        await self.tell(to_json({"type": "welcome", "release": release()}))
        if note:
            await self.show_note(note)

    async def show(self, picture: Picture) -> None:
        """Send a picture, unless a newer one has gone before it."""
        if picture.version >= self.version:
            self.version = picture.version
            await self.tell(picture.frame_for(self.login.player_id))

    async def show_chat(self, chat: Chat) -> None:
        """Send the chat, if it is news."""
        if chat.version > self.chat_version:
            self.chat_version = chat.version
            await self.tell(chat.frame)

    async def show_note(self, note: Note) -> None:
        """Send the player's note if it is news, and see to any rounds that it leaves ungraded."""
        if note.revision > self._note_revision:
            self._note_revision = note.revision
            await self.tell(note.text)
            if rounds := [Ungraded(*played) for played in note.ungraded]:
                owner = self.code, self.login.player_id
                run_errand(partial(coach.grade_rounds, *owner, rounds), key=owner)

    async def obey(self, text: str) -> None:
        """Carry out a command. A change comes back to its sender as a broadcast."""
        command = Command.read(text, code=self.code, player_id=self.login.player_id)
        self.command_name = command.name[:20]
        job = self._resend_table if command.name == "sync" else partial(self._obey, command)
        await self._unless_stale(job, command.name)

    @classmethod
    async def deliver(cls, sockets: Sequence[Self], message: Message) -> None:
        """Pass on a picture or some notes, or have the chat read again."""
        if message["type"] == "picture":
            picture = Picture(*message["picture"])
            for socket in sockets:
                await socket.show(picture)
        elif message["type"] == "notes":
            await cls._pass_notes(sockets, message["notes"])
        elif message["type"] == "chat":
            run_errand(partial(cls._refresh_chat, sockets), key=("chat", message["room"]))

    @classmethod
    async def catch_up(cls, sockets: Sequence[Self]) -> None:
        """Resend each table or chat that a socket is behind on."""
        tables = defaultdict(list)
        for socket in sockets:
            tables[socket.code].append(socket)
        for table in await in_database(table_versions, list(tables)):
            if behind := [s for s in tables[table.code] if s.version < table.version]:
                picture = await in_database(read_table, table.code)
                for socket in behind:
                    await socket.show(picture)
                players = {socket.login.player_id for socket in behind}
                await cls._pass_notes(behind, await in_database(read_notes, table.code, players))
            if behind := [s for s in tables[table.code] if s.chat_version < table.chat_version]:
                await cls._refresh_chat(behind)

    @classmethod
    async def _pass_notes(cls, sockets: Sequence[Self], notes: Mapping[str, Sequence[Any]]) -> None:
        """Give each socket its own player's note, if there is one."""
        for socket in sockets:
            if note := notes.get(str(socket.login.player_id)):
                await socket.show_note(Note(*note))

    @classmethod
    async def _refresh_chat(cls, sockets: Sequence[Self]) -> None:
        """Read a table's chat once, for all its sockets."""
        chat = await in_database(read_chat, sockets[0].code)
        for socket in sockets:
            await socket.show_chat(chat)

    async def _obey(self, command: Command) -> None:
        """Carry out a command, and send any answer that is for the sender alone."""
        reply = await self.as_player(carry_out, command)
        if isinstance(reply, Panel):
            await self.tell(to_json({"type": reply.name, "html": reply.html}))
        elif isinstance(reply, Barred):
            await self.tell(to_json({"type": "barred", "names": reply.names}))
        elif isinstance(reply, Situation):
            self._consult(partial(self._hint, reply, command.answer["turn"]), "hint")
        elif isinstance(reply, Doubt):
            self._consult(partial(self._warn_or_play, reply), command.name)

    async def _unless_stale(self, job: Job, command: str) -> None:
        """Do a command's job, or say that its turn has passed."""
        try:
            await job()
        except StaleError:
            await self.tell(to_json({"type": "stale", "command": command}))
            await self._resend_table()

    def _consult(self, job: Job, command: str) -> None:
        """Wait for the solver in the background, so that the player may act meanwhile."""
        run_errand(lambda: self.attempt(self._unless_stale(job, command), command), key=self)

    async def _hint(self, situation: Situation, turn: int) -> None:
        """Send a hint, once the solver has it."""
        await self.tell(await coach.hint_message(situation, turn))

    async def _warn_or_play(self, doubt: Doubt) -> None:
        """Warn of a mistake, which counts as a hint, or play a move that is none or is meant."""
        answer, decision = doubt.command.answer, doubt.faced.decision
        held, message = (answer["turn"], decision.move, decision.amount), None
        is_repeat, self._held_back = held == self._held_back, held
        try:
            if doubt.is_asked or not is_repeat:
                message = await coach.warning_message(doubt.faced, answer["turn"])
        except CoachUnavailableError:
            if not is_repeat:
                raise
        if message:
            await self.as_player(partial(hints.ask_hint, **answer))
            await self.tell(message)
        else:
            await self.as_player(carry_out, doubt.command)

    async def _resend_table(self) -> None:
        """Send the table as it stands."""
        await self.show(await in_database(read_table, self.code))
