import pytest
from django.template import Context, Template

from tables.common.previews import SITE_PREVIEW
from tables.engine.rules import CASINO
from tables.play.services import closing
from tests.helpers.playing import Game, new_player
from tests.helpers.previews import crawl, words_in

pytestmark = pytest.mark.django_db


def test_a_tables_link_previews_its_host_and_game_and_nobody_else(ann, bob):
    path = Game(ann, bob, rules=CASINO).table.get_absolute_url()
    tags = crawl(path)
    assert tags["og:title"] == "ann is playing blackjack"
    assert "Take a seat at a table with Casino rules" in tags["og:description"]
    assert (tags["og:url"], tags["twitter:card"]) == (f"http://testserver{path}", "summary")
    assert "bob" not in words_in(tags)


def test_a_private_host_is_not_named():
    tags = crawl(Game(new_player("zelda", is_private=True)).table.get_absolute_url())
    assert tags["og:title"] == "A blackjack table is open"
    assert "zelda" not in words_in(tags)


def test_a_closed_table_has_only_the_sites_preview(ann):
    game = Game(ann)
    closing.close_table(game.code)
    assert crawl(game.table.get_absolute_url())["og:description"] == SITE_PREVIEW.description


@pytest.mark.parametrize("path", ["/", "/fairness/?secret=1", "/tournaments/", "/no/such/secret/"])
def test_other_pages_preview_the_site_and_not_their_address(path):
    tags = crawl(path)
    assert tags["og:title"] == "Blackjack"
    assert "secret" not in " ".join(tags.values())


def test_behind_a_proxy_a_preview_has_the_public_address(ann, settings):
    settings.PUBLIC_ORIGINS = ["https://cards.example"]
    path = Game(ann).table.get_absolute_url()
    tags = crawl(path)
    assert tags["og:url"] == f"https://cards.example{path}"
    assert tags["og:image"].startswith("https://cards.example/static/")


def test_an_error_page_with_no_request_or_a_refused_host_has_no_preview(rf):
    template, context = Template("{% link_preview %}"), Context()
    assert template.render(context) == ""
    context.request = rf.get("/", headers={"host": "not a host"})
    assert template.render(context) == ""
