import re

import pytest

from tables.engine.rules import NAMED_RULES
from tests.helpers.playing import new_player
from tests.helpers.previews import crawl, words_in
from tests.helpers.sockets import log_in
from tests.tournaments.playing import Event, homework, live

pytestmark = pytest.mark.django_db


def main_flow(page):
    return re.sub(r"<(details|script)\b.*?</\1>", "", page.text, flags=re.S)


def test_a_live_tournaments_preview_has_its_name_as_text_and_no_player_or_card(olga, ann):
    name = '"><script>a</script> & co'
    event = Event(live(name=name), olga, ann).start().bet(10)
    tags = crawl(event.url)
    assert (tags["og:title"], tags["og:url"]) == (name, f"http://testserver{event.url}")
    assert tags["og:description"] == (
        "A live blackjack tournament: 3 hands under Vegas Strip rules. "
        "Everyone gets the same cards, and most chips wins."
    )


def test_homework_that_needs_accounts_has_a_preview_and_once_ended_names_no_pupil(olga, ann):
    task = homework()
    task.needs_account = True
    event = Event(task, olga, ann).finish(ann)
    assert crawl(event.url)["og:description"].startswith("Blackjack homework: 2 hands")
    tags = crawl(event.organise("end").url)
    assert "It has ended" in tags["og:description"]
    assert "ann" not in words_in(tags)


def test_a_private_organiser_is_not_named_even_by_the_tournaments_name(client):
    zelda = new_player("zelda", is_private=True)
    offered = log_in(zelda).get("/tournaments/new/").context["form"]["name"].value()
    assert offered == "Blackjack tournament"
    assert "zelda" not in client.get(Event(live(name=offered), zelda).url).text
    event = Event(live(name="ZELDA's night"), zelda)
    assert "zelda" not in words_in(crawl(event.url)).lower()
    assert "zelda" not in words_in(crawl(event.organise("end").url)).lower()


def test_a_homework_score_leads_with_the_hands_right_and_the_cost_follows(olga, ann, bob):
    event = Event(homework(), olga, ann, bob).move(ann, "surrender").finish(ann)
    assert event.frame(ann)["you"]["status"].startswith("You played 1 of 2 right.")
    cost = f"{event.entry(ann).cost_in_bets:.3f}"
    for reader in (ann, olga):
        page = log_in(reader).get(event.url).text
        assert page.index("<b>1 of 2</b>") < page.index(cost)
        assert "0 played" in page
    assert "1 of 2 right" in log_in(ann).get("/tournaments/").text


@pytest.mark.parametrize("make", [live, homework])
def test_the_commitment_and_limits_are_in_a_fold_and_on_the_verify_page(client, make, olga, ann):
    event = Event(make(), olga, ann)
    verify = client.get(f"{event.url}verify/")
    for note in (event.tournament.commitment, "nothing stops neighbours talking"):
        assert note in main_flow(verify)
        for browser in (client, log_in(olga), log_in(ann)):
            page = browser.get(event.url)
            assert note in page.text
            assert note not in main_flow(page)


def test_the_form_offers_every_game_and_folds_its_quotas(olga):
    page = log_in(olga).get("/tournaments/new/")
    assert [rules.key for rules in NAMED_RULES.values() if rules.title not in page.text] == []
    assert "tournaments open at once" in page.text
    assert "tournaments open at once" not in main_flow(page)
