"""The JSON routes, and that a token opens nothing else."""

import pytest
from django.test import Client

from tables.accounts import services as accounts
from tables.accounts.models import SiteSettings
from tables.bots import api, tokens
from tables.bots.models import BotToken
from tables.engine.rules import STRIP
from tables.play.models.tables import Table
from tests.helpers.bots import call, new_bot
from tests.helpers.playing import Game
from tests.helpers.sockets import bearer, log_in


@pytest.fixture
def bot(ann):
    return new_bot(ann)


def outcome(response):
    return response.status_code, response.json().get("code")


def test_only_a_hash_of_the_token_is_stored(bot):
    stored = [*BotToken.objects.values(), *type(bot).objects.values()]
    assert bot.secret.removeprefix("bjbot_") not in str(stored)


def test_a_bot_opens_one_table_however_often_it_asks(bot):
    answers = [call(bot, path, {}).json() for path in ("/api/tables/", "/api/tables")]
    table = Table.objects.get()
    assert (table.rules, table.host, table.allows_bots) == (STRIP, bot, True)
    assert answers[0] == answers[1]
    assert answers[0]["socket"] == f"/ws/tables/{table.code}/"
    assert answers[0]["url"].endswith(table.get_absolute_url())


def test_rules_are_read_as_people_type_them(bot):
    code = call(bot, "/api/tables/", {"rules": " 2d  H17 "}).json()["code"]
    rules = Table.objects.get(code=code).rules
    assert (rules.decks, rules.dealer_hits_soft_17) == (2, True)


def test_a_body_is_json_whatever_its_content_type_says(bot):
    client = Client(headers=bearer(bot.secret))
    kind = "application/x-www-form-urlencoded"
    client.post("/api/tables/", '{"rules": "london"}', content_type=kind)
    assert Table.objects.get().rules_key == "london"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"rules": "stripe"}, "bad_rules"),
        ({"rules": "\0\ud83d"}, "bad_rules"),
        ({"rules": 6}, "bad_message"),
        ({"rule": "london"}, "bad_message"),
        (["london"], "bad_message"),
    ],
)
def test_a_bad_body_opens_no_table(bot, body, code):
    assert outcome(call(bot, "/api/tables/", body)) == (400, code)
    assert not Table.objects.exists()


def test_rules_in_the_wrong_place_are_not_ignored(bot):
    client = Client(headers=bearer(bot.secret))
    for sent in (
        client.post("/api/tables/", {"rules": "london"}),
        client.post("/api/tables/?rules=london", content_type="application/json"),
        client.post("/api/tables/", b"rules=\xff", content_type="text/plain"),
    ):
        assert outcome(sent) == (400, "bad_message")


def test_a_wrong_method_address_or_code_is_named(bot):
    wrong = call(bot, "/api/tables/")
    assert (wrong.status_code, wrong["Allow"]) == (405, "POST")
    assert outcome(call(bot, "/api/table/", {})) == (404, "unknown_command")
    assert outcome(call(bot, "/api/tournaments/bcd234/join/", {})) == (404, "invalid")


def test_the_routes_take_a_token_in_the_header_and_nothing_else(ann, bot):
    for refused in (
        log_in(ann).get("/api/history/"),
        Client(headers=bearer(bot.secret[:-1])).get("/api/history/"),
        Client(headers={"Authorization": bot.secret}).get("/api/history/"),
        Client().get("/api/history/", {"token": bot.secret}),
    ):
        assert (*outcome(refused), refused["WWW-Authenticate"]) == (401, "logged_out", "Bearer")
        assert bot.secret not in refused.text
    pasted = Client(headers={"Authorization": f"bearer  {bot.secret} "}).get("/api/history/")
    assert (pasted.status_code, list(pasted.cookies)) == (200, [])


@pytest.mark.parametrize(
    "page", ["/accounts/settings/", "/accounts/data.json", "/tables/new/", "/admin/"]
)
def test_a_token_opens_no_page(bot, page):
    assert "login" in call(bot, page).url


def test_a_token_stops_when_it_is_replaced_or_revoked(bot):
    newer = tokens.issue(bot)
    assert outcome(call(bot, "/api/history/")) == (401, "logged_out")
    bot.secret = newer
    assert call(bot, "/api/history/").status_code == 200
    tokens.revoke(bot)
    assert outcome(call(bot, "/api/history/")) == (401, "logged_out")


def test_a_bot_is_suspended_and_restored_with_its_owner(ann, bot):
    accounts.suspend(ann)
    assert outcome(call(bot, "/api/history/")) == (403, "suspended")
    accounts.restore(ann)
    assert call(bot, "/api/history/").status_code == 200


def test_the_operator_can_turn_every_token_off(bot):
    SiteSettings(bots_allowed=False).save()
    assert outcome(call(bot, "/api/tables/", {})) == (403, "not_allowed")


def test_requests_are_limited(bot, monkeypatch):
    monkeypatch.setattr(api, "REQUESTS", api.REQUESTS._replace(most=1))
    assert call(bot, "/api/history/").status_code == 200
    refused = call(bot, "/api/history/")
    assert outcome(refused) == (429, "rate_limited")
    assert int(refused["Retry-After"]) > 3500


def test_history_pages_hold_each_box_once_and_never_part_a_round(ann, bot, monkeypatch):
    monkeypatch.setattr(api, "ROUNDS_A_PAGE", 4)
    Game(ann).bet().run_to_the_end()
    game = Game(bot)
    for boxes in ("10", "10 / 10 / 10", "10 / 10", "10"):
        game.bet_boxes(boxes).run_to_the_end()
    game.stack("10S 7H 9D 8C").bet()
    pages, address = [], "/api/history/"
    while address:
        answer = call(bot, address).json()
        pages.append([(row["round"], row["box"]) for row in answer["rounds"]])
        address = answer["next"]
    assert list(map(len, pages)) == [3, 4]
    played = [(play.round_id, play.box + 1) for play in bot.plays.order_by("-pk")]
    assert pages[0] + pages[1] == played


def test_history_goes_on_only_from_a_round_of_the_bots_own(ann, bot):
    theirs = Game(ann).bet().run_to_the_end().table.round_id
    for before in (theirs, "x", "9" * 30):
        assert outcome(call(bot, f"/api/history/?before={before}")) == (400, "bad_message")
