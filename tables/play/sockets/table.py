"""A table's socket, and what it is sent: on opening, after a change, and on falling behind."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Self

from django.dispatch import receiver

from tables.coach.sitting import Ungraded
from tables.coach.situation import Situation
from tables.engine.errors import Cause
from tables.engine.inputs import Move
from tables.play.bookkeeping.notes import Note, read_notes
from tables.play.chat.queries import Chat, read_chat
from tables.play.coach import services as hints
from tables.play.coach import sockets as coach
from tables.play.frames.picture import Picture
from tables.play.live_table import LiveTable
from tables.play.models.sittings import Sitting
from tables.play.models.tables import Table, TableKind
from tables.play.pupils import EVERYTHING, NO_PUBLIC_TABLES, Allowed, allowed_to
from tables.play.rooms import table_room, table_saved
from tables.play.services.host_controls import names_barred_from
from tables.play.sockets.commands import MoveToCheck, carry_out
from tables.realtime.background_tasks import Job, run_in_background
from tables.realtime.hub import Message, announce
from tables.realtime.messages import Command, to_json
from tables.realtime.sockets import CloseCode, GameSocket
from tables.realtime.table_thread import in_database
from tables.strategy.solver_client import CoachUnavailableError


def read_table(code: str) -> Picture:
    """A table as it stands."""
    return Picture.of(LiveTable.load(code))


class Greeting(NamedTuple):
    """A table, its chat, the notes on some players' sittings there, and what each is allowed."""

    picture: Picture
    chat: Chat
    notes: dict[str, Note]
    allowed: dict[int, Allowed]


def read_greeting(code: str, player_ids: Collection[int]) -> Greeting:
    """All that some players' sockets need. If one is seated, the coach gets ready too."""
    live = LiveTable.load(code)
    if any(map(live.sitter, player_ids)):
        coach.get_ready(live.table.rules)
    chat, allowed = read_chat_for(code, player_ids)
    return Greeting(Picture.of(live), chat, read_notes(live.table.pk, player_ids), allowed)


def read_chat_for(code: str, player_ids: Collection[int]) -> tuple[Chat, dict[int, Allowed]]:
    """A table's chat, and then who may read it. So no line follows a teacher's change."""
    return read_chat(code), allowed_to(player_ids)


def read_barred(code: str) -> tuple[int | None, list[str]]:
    """A table's host, and the names of those who are barred."""
    table = Table.objects.only("host", "kind", "club").get(code=code)
    return table.host_id, names_barred_from(table)


@receiver(table_saved)
def announce_table(live: LiveTable, **signal: Any) -> None:
    """Send everyone at a table its new picture, and a note to each whose sitting has changed."""
    room = table_room(live.table.code)
    # Bets that were committed together need only one frame.
    may_wait = bool(live.bettors) and not live.sittings
    announce(room, "picture", lambda: {"picture": Picture.of(live)}, may_wait=may_wait)
    if live.sittings:
        announce(room, "notes", lambda: {"notes": read_notes(live.table.pk, live.sittings)})


class TableSocket(GameSocket):
    """One person's connection to a table, seated or watching."""

    chat_version = -1
    _note_revision = -1
    _is_public = False
    _allowed = EVERYTHING
    # The turn, move and amount that the coach last looked at. To repeat them is to insist.
    _held_back: tuple[int, Move, int] | None = None

    def room_name(self) -> str:
        """The table's room."""
        return table_room(self.code)

    def find_club(self) -> int | None:
        """The table's club. The table of one that was deleted is open to nobody."""
        table = Table.objects.only("kind", "club").filter(code=self.code).first()
        if table and table.is_for_club and not table.club_id:
            raise Table.DoesNotExist
        self._is_public = bool(table and table.kind == TableKind.PUBLIC)
        return table.club_id if table else None

    async def greet(self) -> None:
        """Send the table, its chat, the welcome, and the player's own note."""
        player_id = self.login.player_id
        picture, chat, notes, allowed = await in_database(read_greeting, self.code, {player_id})
        await self._close_unless(allowed[player_id])
        await self._pass_picture([self], picture)
        await self.show_chat(chat, allowed[player_id])
        await self.welcome()
        note = notes.get(str(player_id))
        if note and self.login.is_bot and str(player_id) not in picture.private:
            # A page shows how the last sitting ended, but a program would take it for news.
            self._note_revision = note.revision
        await self._pass_notes([self], notes)

    async def show_chat(self, chat: Chat, allowed: Allowed) -> None:
        """Send the chat if it is news, or say once that it is withheld."""
        await self._close_unless(allowed)
        has_switched = allowed.chat != self._allowed.chat
        is_news = chat.version > self.chat_version
        self._allowed, self.chat_version = allowed, max(chat.version, self.chat_version)
        if has_switched or (is_news and allowed.chat):
            await self.tell(chat.frame if allowed.chat else chat.withheld(allowed.no_chat))

    async def show_note(self, note: Note) -> None:
        """Send the player's note if it is news, and see to any rounds that it leaves ungraded."""
        if note.revision > self._note_revision:
            self._note_revision = note.revision
            await self.tell(note.text)
            if rounds := [Ungraded(*played) for played in note.ungraded]:
                grading = partial(coach.grade_rounds, self.login.player_id, rounds)
                run_in_background(grading, key=(self.code, self.login.player_id))

    async def carry_out(self, command: Command) -> None:
        """Do what a command asks, and see to any answer that is for the sender alone."""
        reply = await self.as_player(carry_out, command)
        if isinstance(reply, Situation):
            self._consult(partial(self._hint, reply, command.answer["turn"]), "hint")
        elif isinstance(reply, MoveToCheck):
            self._consult(partial(self._warn_or_play, reply), command.name)
        elif reply:
            await self.tell(to_json(reply))

    @classmethod
    async def deliver(cls, sockets: Sequence[Self], message: Message) -> None:
        """Pass on a picture or some notes, or have the chat or the barred names read again."""
        if message["type"] == "picture":
            await cls._pass_picture(sockets, Picture(*message["picture"]))
        elif message["type"] == "notes":
            await cls._pass_notes(sockets, message["notes"])
        elif message["type"] == "chat":
            run_in_background(partial(cls._refresh_chat, sockets), key=("chat", message["room"]))
        elif message["type"] == "barred":
            job = partial(cls._refresh_barred, sockets)
            run_in_background(job, key=("barred", message["room"]))

    @classmethod
    async def refresh(cls, sockets: Sequence[Self]) -> None:
        """Send the table as it stands."""
        await cls._pass_picture(sockets, await in_database(read_table, sockets[0].code))

    @classmethod
    def find_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        """Those that lack a change to their table, its chat, their sitting or their limits."""
        allowed = allowed_to({socket.login.player_id for socket in sockets})
        tables = Table.objects.filter(code__in={socket.code for socket in sockets})
        due = {t.code: t for t in tables.values_list("code", "version", "chat_version", named=True)}
        sittings = Sitting.objects.filter(table__in=tables)
        revisions = {
            (code, player_id): revision
            for code, player_id, revision in sittings.values_list(
                "table__code", "player", "revision"
            )
        }
        return [
            socket
            for socket in sockets
            if (table := due.get(socket.code))
            and (
                socket.version < table.version
                or socket.chat_version < table.chat_version
                or socket._allowed != allowed[socket.login.player_id]
                or socket._note_revision < revisions.get((socket.code, socket.login.player_id), -1)
            )
        ]

    @classmethod
    async def resend(cls, sockets: Sequence[Self]) -> None:
        """Send whichever of the table, the notes and the chat is news."""
        players = {socket.login.player_id for socket in sockets}
        picture, chat, notes, allowed = await in_database(read_greeting, sockets[0].code, players)
        behind = [
            socket
            for socket in sockets
            if socket.version < picture.version
            or socket._allowed != allowed[socket.login.player_id]
        ]
        await cls._pass_picture(behind, picture)
        await cls._pass_notes(sockets, notes)
        for socket in sockets:
            await socket.show_chat(chat, allowed[socket.login.player_id])

    @classmethod
    async def _pass_picture(cls, sockets: Sequence[Self], picture: Picture) -> None:
        """Give each socket its own player's frame."""
        for socket in sockets:
            await socket.show(picture.version, picture.frame_for(socket.login.player_id))

    @classmethod
    async def _pass_notes(cls, sockets: Sequence[Self], notes: Mapping[str, Sequence[Any]]) -> None:
        """Give each socket its own player's note, if there is one."""
        for socket in sockets:
            if note := notes.get(str(socket.login.player_id)):
                await socket.show_note(Note(*note))

    @classmethod
    async def _refresh_chat(cls, sockets: Sequence[Self]) -> None:
        """Read a table's chat once, for all its sockets."""
        players = {socket.login.player_id for socket in sockets}
        chat, allowed = await in_database(read_chat_for, sockets[0].code, players)
        for socket in sockets:
            await socket.show_chat(chat, allowed[socket.login.player_id])

    @classmethod
    async def _refresh_barred(cls, sockets: Sequence[Self]) -> None:
        """Tell the host who is barred, after one of them was renamed."""
        host_id, names = await in_database(read_barred, sockets[0].code)
        for socket in sockets:
            if socket.login.player_id == host_id:
                await socket.tell(to_json({"type": "barred", "names": names}))

    async def _close_unless(self, allowed: Allowed) -> None:
        """Close, if this is a public table and the player's teacher allows none."""
        if self.is_open and self._is_public and not allowed.public_tables:
            await self.refuse(NO_PUBLIC_TABLES, Cause.NOT_ALLOWED)
            await self.close(CloseCode.NO_SUCH_GAME)

    def _consult(self, job: Job, command: str) -> None:
        """Wait for the solver in the background, so that the player may act meanwhile."""
        run_in_background(
            lambda: self.attempt(self.unless_stale(job(), command), command), key=self
        )

    async def _hint(self, situation: Situation, turn: int) -> None:
        """Send a hint, once the solver has it."""
        await self.tell(await coach.hint_message(situation, turn))

    async def _warn_or_play(self, check: MoveToCheck) -> None:
        """Warn of a mistake, which counts as a hint, or play a move that is none or is meant."""
        answer, decision = check.command.answer, check.faced.decision
        held, message = (answer["turn"], decision.move, decision.amount), None
        is_repeat, self._held_back = held == self._held_back, held
        try:
            if check.is_asked or not is_repeat:
                message = await coach.warning_message(check.faced, answer["turn"])
        except CoachUnavailableError:
            if not is_repeat:
                raise
        if message:
            await self.as_player(partial(hints.ask_hint, **answer))
            await self.tell(message)
        else:
            await self.as_player(carry_out, check.command)
