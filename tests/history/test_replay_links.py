import pytest

from tables.history.models.plays import ShareLink
from tests.helpers.forms import form_on
from tests.helpers.playing import Game, grade_waiting
from tests.helpers.previews import crawl, words_in
from tests.helpers.sockets import log_in

STAND = 4


@pytest.fixture
def path(ann):
    """A round in which ann stands on 12 against a ten, and loses to a 7 in the hole."""
    record = Game(ann).round("10 7 2 10", "stand")
    grade_waiting()
    return record.get_absolute_url()


def link_from(browser, address):
    return form_on(browser, address, "Make a link to share").send(follow=True).context["link"]


def opening_step(client, link):
    page = client.get(link)
    return page.context["steps"][page.context["first_step"]]


@pytest.mark.parametrize(
    ("step", "text"),
    [(STAND, "ann stands"), (0, "ann gets"), ("start", "Bets are placed"), ("x", "Dealer ends")],
)
def test_a_link_opens_on_the_step_from_which_it_was_made(client, path, ann, step, text):
    link = link_from(log_in(ann), f"{path}?step={step}")
    assert opening_step(client, link).text.startswith(text)
    assert ("step=" in link) == (step != "x")


def test_a_link_opens_on_a_mistake_in_another_box_or_on_the_side_bets(client, ann):
    game = Game(ann).stack("10S 10D 9H 10H 2D KC")
    game.bet_boxes("20 pairs 10 / 20").move("stand").move("stand")
    grade_waiting()
    link = link_from(log_in(ann), f"{game.live.record.get_absolute_url()}?seat=1&step=7")
    step = opening_step(client, link)
    assert (step.text, step.grade.is_charged) == ("ann (box 2) stands", True)
    assert opening_step(client, link.replace("step=7", "step=sides")).paid


def test_stopping_a_share_keeps_the_step_and_any_step_stays_a_parameter(path, ann):
    link_from(browser := log_in(ann), path)
    form = form_on(browser, f"{path}?step={STAND}", "Stop sharing")
    assert form.send().url == f"{path}?step={STAND}#share"
    assert form.send(step="//a&b#\n").url == f"{path}?step=%2F%2Fa%26b%23%0A#share"


def test_the_preview_of_a_mistake_asks_its_question_and_tells_nothing_else(path, ann):
    tags = crawl(link := link_from(log_in(ann), f"{path}?step={STAND}"))
    assert (tags["og:title"], tags["og:url"]) == ("Hard 12 against 10: what would you do?", link)
    shown = words_in(tags | {"title": ""})
    assert [secret for secret in ("ann", "7", "$", "990", "stand") if secret in shown] == []
    assert crawl(link.partition("&")[0])["og:title"] == "A round of blackjack, replayed"


def test_a_replay_that_is_not_or_no_longer_shared_has_no_preview_of_its_own(path, ann):
    assert crawl(f"{path}?step={STAND}")["og:title"] == "Blackjack"
    link = link_from(log_in(ann), f"{path}?step={STAND}")
    assert "og:title" not in crawl(f"{path}?share=wrong&step={STAND}")
    assert "og:url" not in log_in(ann).get(f"{path}?share=wrong").text
    ShareLink.objects.all().delete()
    assert "og:title" not in crawl(link)


@pytest.mark.parametrize("is_private", [True, False])
def test_a_link_shows_a_stranger_no_private_players_balance(client, path, ann, is_private):
    ann.is_private = is_private
    ann.save()
    own = log_in(ann)
    form_on(own, path, "Make a link to share").send()
    page = client.get(path, {"share": ShareLink.objects.get().token}).text
    assert ("Balance" in page, "$990" in page) == (not is_private,) * 2
    assert ("Balance" in own.get(path).text, ">Drill " in page) == (True, True)
