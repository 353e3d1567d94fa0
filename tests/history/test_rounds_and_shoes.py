import random

import pytest
from django.core.management import call_command

from tables.coach.solver import advise
from tables.coach.typed import typed_situation
from tables.engine.receipt import Receipt
from tables.engine.rules import STRIP
from tables.history.models.plays import ShareLink
from tables.play.models.tables import TableKind
from tables.play.services import closing, moves
from tests.accounts.staff import staff
from tests.helpers.playing import Game
from tests.helpers.sockets import log_in


@pytest.fixture
def path(ann, bob):
    """A round in which ann stands on 12 against a ten, and bob's time runs out."""
    game = Game(ann, bob).stack("10 10 9 2 K 10").bet(100).bet(player=bob)
    return game.move("stand").run_out_the_clock().live.record.get_absolute_url()


def test_a_round_opens_for_its_players_and_staff_who_may_view_rounds(client, path, ann, bob, cat):
    readers = ann, bob, staff("viewer", "view_roundrecord"), staff("other", "view_play"), cat
    assert [log_in(reader).get(path).status_code for reader in readers] == [200] * 3 + [403] * 2
    assert client.get(path).url.startswith("/accounts/login/")


def test_a_replay_marks_the_clock_and_then_the_cost_of_a_mistake(path, ann):
    page = log_in(ann).get(path).text
    assert 'bob stands <span class="badge">by the clock</span>' in page
    assert "still being graded" in page
    call_command("grade", verbosity=0)
    values = advise(typed_situation(STRIP, hand="10 2", dealer="10", seen="10 K")).values
    cost = 100 * (values["hit"] - values["stand"])
    assert f"Mistake: it cost ${cost:.2f} on average" in log_in(ann).get(path).text


def test_a_replay_opens_on_a_named_decision_and_shows_it_as_it_was_faced(path, ann):
    call_command("grade", verbosity=0)
    [grade] = ann.plays.get().graded.grades
    page = log_in(ann).get(f"{path}?step={grade.step}")
    first, steps, frames = (page.context[name] for name in ("first_step", "steps", "frames"))
    assert (steps[first].text, steps[first].grade.cost) == ("ann stands", grade.cost)
    assert [place["awaited"] for place in frames[first]["places"]] == [True, False]
    assert "cells=hard-12-10" in page.text
    assert log_in(ann).get(f"{path}?step=x").context["first_step"] == len(steps) - 1


def test_a_shared_link_works_until_it_is_withdrawn_and_keeps_privacy(client, path, ann, bob, cat):
    bob.is_private = True
    bob.save()
    assert log_in(cat).post(f"{path}share/").status_code == 403
    log_in(ann).post(f"{path}share/")
    link = ShareLink.objects.get().get_absolute_url()
    page = client.get(link).text
    assert "ann stands" in page
    assert "Seat 2 stands" in page
    assert "bob" not in page
    assert log_in(cat).get(f"{path}?share=wröng").status_code == 403
    log_in(ann).post(f"{path}share/", {"withdraw": ""})
    assert log_in(cat).get(link).status_code == 403
    assert "has stopped sharing it" in client.get(link).text


def test_a_shared_link_opens_on_the_sharers_seat_even_for_a_neighbour(path, ann, bob):
    log_in(bob).post(f"{path}share/")
    page = log_in(ann).get(ShareLink.objects.get().get_absolute_url())
    assert page.context["play"].player == bob
    assert "Follow your own seat" in page.text


def test_a_share_that_is_sent_again_does_not_undo_its_withdrawal(path, ann):
    browser = log_in(ann)
    for sent in ({"once": "a"}, {"once": "b", "withdraw": ""}, {"once": "a"}):
        assert browser.post(f"{path}share/", sent).status_code == 302
    assert not ShareLink.objects.exists()


def test_a_round_with_nothing_to_replay_says_why(ann):
    game = Game(ann).stack("10 10 9 9").bet()
    path = game.live.record.get_absolute_url()
    assert "still in play" in log_in(ann).get(path).text
    closing.void_round(game.code)
    assert "called off" in log_in(ann).get(path).text


def test_anyone_gets_the_receipt_of_a_retired_shoe_but_not_its_tables_link(client, ann):
    game = Game(ann)
    record = game.random_round(random.Random(3))
    path = record.shoe.get_absolute_url()
    assert client.get(f"{path}receipt.json").status_code == 403
    moves.shuffle(**game.command())
    receipt = Receipt.from_json(client.get(f"{path}receipt.json").json())
    assert (receipt.differences(), receipt.player_seeds) == ([], ("seed",))
    page = client.get(path).text
    assert record.get_absolute_url() not in page
    assert record.get_absolute_url() in log_in(ann).get(path).text
    assert game.code not in page
    assert path in client.get(f"/tables/{game.code}/shoes/").text


def test_a_demo_shoe_has_no_page(client, ann):
    shoe = Game(ann, kind=TableKind.DEMO).live.shoe
    assert client.get(shoe.get_absolute_url()).status_code == 404


def test_a_bet_that_was_taken_back_opens_no_replay(ann, bob):
    game = Game(ann, bob).bet(player=bob)
    moves.sit_out(**game.command(bob))
    record = game.round("10 10 9 9", "stand")
    assert log_in(bob).get(record.get_absolute_url()).status_code == 403
