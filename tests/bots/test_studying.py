"""What people see of a bot's play: its profile, history and replays, and no leaderboard."""

import re
from html import unescape

import pytest
from django.test import Client

from tables.history.queries import leaderboards
from tables.play.models.tables import Table
from tables.play.services import moves, seating
from tests.clubs.pupils import client_of
from tests.helpers.bots import new_bot
from tests.helpers.forms import form_on
from tests.helpers.playing import Game, forget_tables, grade_waiting
from tests.tournaments.playing import Event, homework
from tests.tournaments.test_pages import downloaded

PROFILE = "/players/Robby%20(bot)/"


@pytest.fixture
def bot(ann, charts):
    return new_bot(ann)


def together(person, bot):
    """A table at which a person stands on 20, and then a bot on 5, twice."""
    game = Game(person)
    Table.objects.update(allows_bots=True)
    forget_tables()
    seating.sit_down(code=game.code, player=bot)
    for _ in range(2):
        game.stack("10 2 9 10 3 10").bet().bet(player=bot).run_to_the_end()
    grade_waiting()
    return f"/rounds/{game.live.record.pk}/"


def links_on(page):
    main = page.text.partition("<main")[2]
    return {unescape(link) for link in re.findall(r'<a [^>]*href="(/[^"#]*)', main)}


def test_a_bot_is_on_no_leaderboard(ann, bot, monkeypatch):
    monkeypatch.setattr(leaderboards, "FEWEST_ROUNDS", 1)
    monkeypatch.setattr(leaderboards, "FEWEST_DECISIONS", 1)
    together(ann, bot)
    for by in ("bets", "accuracy"):
        rows = Client().get("/leaderboard/", {"by": by, "week": "all"}).context["rows"]
        assert [row.name for row in rows] == ["ann"]
    for place in (leaderboards.place_of, leaderboards.accuracy_place):
        assert place(bot, rules_key="strip", week=None).rank is None


def test_a_bots_profile_names_no_owner_and_is_as_private_as_theirs(ann, bob, bot):
    page = Client().get(PROFILE).text
    assert "A program" in page
    assert "/players/ann/" not in page
    assert "Hand history" not in page
    ann.is_private = True
    ann.save()
    for path in (PROFILE, PROFILE + "tournaments/"):
        assert client_of(bob).get(path).status_code == 403
        assert "your bots" in client_of(ann).get(path).text


def test_only_its_owner_studies_a_bot(ann, bob, cat, bot):
    replay = together(bob, bot)
    for path in (*(PROFILE + end for end in ("history/", "history.csv", "history.jsonl")), replay):
        assert client_of(ann).get(path).status_code == 200
        assert client_of(cat).get(path).status_code == 403
    assert len(downloaded(client_of(ann).get(PROFILE + "history.jsonl")).splitlines()) == 2
    page = client_of(ann).get(replay)
    assert page.context["play"].player == bot
    assert "Make a link to share" not in page.text
    assert client_of(ann).get(replay, {"seat": 0}).context["play"].player == bot
    assert client_of(bob).get(replay, {"bot": bot.pk}).context["play"].player == bob


def test_every_link_from_a_bots_pages_opens_and_follows_the_bot(ann, bot):
    replay, client = together(ann, bot), client_of(ann)
    assert client.get(replay).context["play"].player == ann
    pages = [client.get(path) for path in (PROFILE, PROFILE + "history/")]
    links = {link for page in pages for link in links_on(page) if "hand=" not in link}
    replays = {link for link in links if link.startswith("/rounds/")}
    assert len(replays) == 5
    assert all(client.get(link).context["play"].player == bot for link in replays)
    others = {link for link in links - replays if not link.startswith("/drill/")}
    assert {client.get(link).status_code for link in others} == {200}


@pytest.mark.parametrize("page", ["list", "history", "replay"])
def test_an_owner_sees_a_bots_round_before_the_bookkeeper_has_come(ann, bot, page):
    game = Game(bot).stack("AS 9H KD 8C")
    moves.place_bet(**game.command(), amount=10, seed="seed")
    assert not bot.plays.exists()
    paths = {"list": "/bots/", "history": PROFILE + "history/"}
    client_of(ann).get(paths.get(page, f"/rounds/{game.live.record.pk}/"))
    assert bot.plays.exists()


def test_a_shared_replay_keeps_a_private_bots_mark_and_hides_its_name(ann, bob, bot):
    ann.is_private = True
    ann.save()
    replay = together(bob, bot)
    link = form_on(client_of(bob), replay, "Make a link to share").send(follow=True).context["link"]
    page = Client().get(link)
    assert list(page.context["names"].values()) == ["bob", "Seat 2 (bot)"]
    assert "Robby" not in page.text


def test_an_owner_sees_a_bots_homework_with_no_link_to_their_own_entry(ann, bob, bot):
    event = Event(homework(), bob)
    type(event.tournament).objects.update(admits_bots=True)
    event.join(bot).finish(bot)
    page = client_of(ann).get(PROFILE)
    assert event.tournament.name in page.text
    assert event.tournament.code not in page.text
    assert not Client().get(PROFILE).context["entries"].lines
