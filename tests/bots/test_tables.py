"""Bots sit only where a host allows them, and have no say and no chat."""

import json

import pytest

from tables.accounts.models import SiteSettings
from tables.clubs.events import club_tables
from tables.clubs.models.clubs import Club
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import STRIP
from tables.play.admission.places import PLACES
from tables.play.chat import services as chat
from tables.play.frames.picture import Picture
from tables.play.models.tables import Table, TableKind
from tables.play.pupils import Allowed, allowed_to
from tables.play.services import change, host_controls, seating
from tables.play.sockets.commands import carry_out
from tables.realtime.messages import Command
from tests.helpers.bots import new_bot
from tests.helpers.playing import Game
from tests.helpers.sockets import log_in


@pytest.fixture
def bot(bob):
    return new_bot(bob)


def allow(game, allowed=True, by=None):
    host_controls.allow_bots(code=game.code, player_id=(by or game.host).pk, allowed=allowed)
    return game


def seat(game, player):
    seating.sit_down(code=game.code, player=player)
    return game


def frame(game, player):
    return json.loads(Picture.of(game.live).frame_for(player.pk))


def refusal(action, *args, **kwargs):
    with pytest.raises(RefusalError) as refused:
        action(*args, **kwargs)
    return refused.value


@pytest.mark.parametrize("kind", [TableKind.OWN, TableKind.LINK, TableKind.PUBLIC])
def test_a_bot_sits_only_once_the_host_allows_bots(ann, bot, kind):
    game = Game(ann, kind=kind)
    assert "No host at this table allows bots" in str(refusal(seat, game, bot))
    assert frame(game, ann)["bots"] is False
    assert frame(seat(allow(game), bot), ann)["players"] == ["ann", "Robby (bot)"]


def test_only_the_host_allows_bots(ann, cat):
    assert refusal(allow, Game(ann, cat), by=cat).code is Cause.NOT_HOST


def test_no_host_can_allow_bots_on_a_site_without_them(ann):
    SiteSettings(bots_allowed=False).save()
    game = Game(ann)
    assert refusal(allow, game).code is Cause.NOT_ALLOWED
    for address in ("/tables/new/", f"/tables/{game.code}/"):
        assert "Allow bots" not in log_in(ann).get(address).text


@pytest.mark.parametrize("is_ticked", [True, False])
def test_the_new_table_form_allows_bots_and_the_lobby_says_so(ann, is_ticked):
    client = log_in(ann)
    client.post("/tables/new/", {"kind": "public", "rules": "strip", "allows_bots": is_ticked})
    assert Table.objects.get().allows_bots is is_ticked
    assert ("Bots allowed" in client.get("/").text) is is_ticked


def test_turning_bots_off_returns_their_bets_and_their_seats(ann, bot):
    game = seat(allow(Game(ann)), bot).bet(50, bot)
    allow(game, False)
    assert (game.live.sitter(bot.pk), game.balance(bot)) == (None, 1000)


def test_a_bot_that_is_sent_off_in_a_round_stands_and_is_paid(ann, bot):
    game = seat(allow(Game(ann)), bot).stack("10S 10H 9C 9S 10D 8C").bet(10).bet(50, bot)
    allow(game, False).move("stand")
    assert (game.live.sitter(bot.pk), game.balance(bot)) == (None, 1050)


@pytest.mark.parametrize(("kind", "stays"), [(TableKind.LINK, True), (TableKind.PUBLIC, False)])
def test_bots_leave_a_public_table_with_the_last_person(ann, bot, kind, stays):
    game = seat(allow(Game(ann, kind=kind)), bot)
    seating.leave(code=game.code, player_id=ann.pk)
    assert bool(game.live.sitter(bot.pk)) is stays
    if not stays:
        assert refusal(seat, game, bot).code is Cause.NOT_ALLOWED


def test_a_bot_is_marked_in_the_data_and_apart_from_its_name_on_the_felt(ann, bot):
    shown = frame(seat(allow(Game(ann)), bot), ann)
    assert [each["bot"] for each in (*shown["people"], *shown["places"])] == [False, True] * 2
    assert '>Robby</bdi> <span class="note bot">bot</span>' in shown["seats"][1]


def test_a_decision_is_given_as_cards_and_as_a_total(bot):
    game = Game(bot).stack("AS 9H 6D 8C").bet()
    you = frame(game, bot)["you"]
    assert [you[key] for key in ("hand", "up", "total", "soft")] == ["AS 6D", "8C", 17, True]


def test_a_bot_cannot_chat(bot):
    game = Game(bot)
    refused = refusal(chat.say, code=game.code, player_id=bot.pk, text="Hello")
    assert (str(refused), frame(game, bot)["you"]["no_chat"]) == ("Bots can't chat.",) * 2


def test_a_bot_hosts_only_while_no_person_is_seated(ann, cat, bot):
    game = seat(seat(Game(bot), ann), cat)
    assert frame(game, ann)["you"]["news_code"] == "host_bot"
    seating.leave(code=game.code, player_id=ann.pk)
    assert game.table.host == cat
    seating.leave(code=game.code, player_id=cat.pk)
    assert game.table.host == bot


def test_a_bot_that_hosts_has_no_say_in_who_sits(bob, bot):
    game = seat(Game(bot), new_bot(bob, "Other"))
    named = {"code": game.code, "player_id": bot.pk, "name": "Other (bot)"}
    for action in (host_controls.remove_player, host_controls.let_back):
        assert refusal(action, **named).code is Cause.NOT_ALLOWED
    assert refusal(allow, game, False).code is Cause.NOT_ALLOWED


def test_removing_a_player_removes_their_bots_until_they_are_let_back(ann, bob, bot):
    game = seat(seat(allow(Game(ann)), bob), bot)
    named = {"code": game.code, "player_id": ann.pk, "name": "bob"}
    host_controls.remove_player(**named)
    assert frame(game, ann)["players"] == ["ann"]
    for unwanted in (bot, new_bot(bob, "Fresh")):
        assert refusal(seat, game, unwanted).code is Cause.REMOVED
    host_controls.let_back(**named)
    assert seat(game, bot).live.sitter(bot.pk)


def test_a_bot_has_few_seats(bot):
    codes = [Game(bot).code for _ in range(seating.TABLES_A_BOT)]
    refused = refusal(Game, bot)
    assert (refused.code, ", ".join(codes) in str(refused)) == (Cause.TOO_MANY_OPEN, True)


def test_a_pupils_bot_follows_the_teachers_switches(ann, bob, bot):
    bob.managed_by = Club.objects.create(name="7B", kind="class", allows_chat=True)
    bob.save()
    limited = Allowed(chat=False, public_tables=False, side_bets=False, is_bot=True)
    game = Game(bot)
    assert allowed_to([bot.pk])[bot.pk] == game.live.sitter(bot.pk).allowed == limited
    assert Allowed.of(bot) == limited
    assert "public tables off" in str(refusal(seat, allow(Game(ann, kind=TableKind.PUBLIC)), bot))


def test_a_members_bot_sits_at_a_clubs_table_under_a_club_name_until_they_leave(ann, bob, cat, bot):
    club = Club.objects.create(name="Fridays", kind="club")
    leader = club.members.create(player=ann, name="Annie", status="leader")
    member = club.members.create(player=bob, name="Bobby", status="member")
    club_tables.open_table(leader, STRIP, allows_bots=True)
    game = seat(Game.of(ann), bot)
    assert frame(game, ann)["players"] == ["Annie", "Bobby's Robby (bot)"]
    assert "members of a club" in str(refusal(seat, game, new_bot(cat, "Stranger")))
    member.delete()
    change.redraw([game.code])
    assert frame(game, ann)["players"] == ["Annie"]


def test_a_bot_takes_no_place_and_starts_no_round_while_people_wait(ann, bot):
    game = Game(bot).stack("10S 9H 9D 8C")

    def send(name):
        fields = {"type": name, "turn": game.command()["turn"], "seed": "s"}
        carry_out(Command(game.code, bot.pk, name, fields, is_bot=True))

    send("bet")
    PLACES.join_line(ann.pk)
    send("stand")
    assert refusal(send, "bet").code is Cause.SITE_FULL
    assert (PLACES.held, list(PLACES.line)) == ({}, [ann.pk])
