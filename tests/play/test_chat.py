from datetime import timedelta

import pytest
from django.utils import timezone

from tables.engine.errors import RefusalError
from tables.play.chat import services as chat
from tables.play.models.tables import Table
from tests.helpers.playing import Game, new_player


def test_chat_keeps_the_last_fifty_lines(ann):
    game = Game(ann)
    for number in range(52):
        chat.say(code=game.code, player_id=ann.pk, text=f" line\x00\n{number} ")
        ann.chat_lines.update(said_at=timezone.now() - timedelta(minutes=1))
    lines = list(game.table.chat_lines.order_by("pk").values_list("text", flat=True))
    assert lines == [f"line {number}" for number in range(2, 52)]


def test_chat_refuses_long_empty_and_hurried_lines_and_makes_no_command_stale(ann):
    game = Game(ann)
    version = game.table.version
    for text, cause in [("x" * 201, "200 characters"), (" ", "Type something")]:
        with pytest.raises(RefusalError, match=cause):
            chat.say(code=game.code, player_id=ann.pk, text=text)
    for _ in range(5):
        chat.say(code=game.code, player_id=ann.pk, text="x" * 200)
    with pytest.raises(RefusalError, match="too fast"):
        chat.say(code=game.code, player_id=ann.pk, text="again")
    assert Table.objects.get().version == version


def test_a_guest_chats_anywhere_but_at_a_public_table(ann):
    guest = new_player("Sam", is_guest=True)
    chat.say(code=Game(ann).code, player_id=guest.pk, text="Hello")
    with pytest.raises(RefusalError, match="Sign up to chat"):
        chat.say(code=Game(ann, kind="public").code, player_id=guest.pk, text="Hello")
