import re
from datetime import timedelta

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.accounts.models import Player
from tables.bank.models import LedgerEntry
from tables.common.admin.base import ReadOnlyAdmin
from tables.history.models.plays import Play
from tables.play.models.rounds import RoundRecord
from tables.play.services import closing
from tests.helpers.playing import forget_tables

MODELS = [model for model in admin.site._registry if model._meta.app_label == "tables"]


def list_of(model):
    return f"/admin/tables/{model._meta.model_name}/"


def every_page():
    rows = [row for model in MODELS for row in model.objects.all()]
    return ["/admin/", *map(list_of, MODELS), *(f"{list_of(row)}{row.pk}/change/" for row in rows)]


def test_every_page_opens_with_no_secret_and_nothing_inline(game, admin_client):
    live = game.live
    secrets = [live.shoe.server_seed, live.next_shoe.server_seed, live.record.log, "<b>rude"]
    for path in every_page():
        page = admin_client.get(path, follow=True)
        assert page.status_code == 200, path
        assert not [secret for secret in secrets if secret in page.text], path
        assert not re.search(r"\bQH\b|Q♥|<style| style=|<script>", page.text), path


def test_a_settled_round_shows_its_cards_and_a_voided_one_never_does(game, admin_client):
    closing.void_round(game.code)
    settled, void = (
        admin_client.get(f"{list_of(record)}{record.pk}/change/").text
        for record in RoundRecord.objects.order_by("pk")
    )
    assert "9♥" in settled
    assert "mini-card" not in void


def test_strangers_players_and_staff_without_permissions_see_nothing(game, client, bob, staff):
    clerk = staff()
    pages = every_page()
    assert {clerk.get(path).status_code for path in pages[1:]} == {403}
    assert all(client.get(path).url.startswith("/admin/login/") for path in pages)
    client.force_login(bob)
    assert all(client.get(path).url.startswith("/admin/login/") for path in pages)


@pytest.mark.parametrize(
    "query",
    [
        "roundrecord/?log__contains=QH",
        "roundrecord/?counts_text__startswith=2",
        "roundrecord/?shoe__order__startswith=5",
        "roundrecord/?table__shoe__server_seed__gt=8",
        "roundrecord/?_to_field=log",
        "table/?round__log__contains=QH",
        "table/?cards_ahead__contains=q",
        "ledgerentry/?round__log__contains=q",
        "ledgerentry/?bankroll=" + "9" * 30,
        "play/?round__shoe__order__contains=q",
        "player/?password__startswith=m",
    ],
)
def test_a_query_string_cannot_ask_about_secrets(game, admin_client, query):
    assert admin_client.get(f"/admin/tables/{query}").status_code == 400


def test_odd_searches_orders_and_filters_break_no_list(game, admin_client):
    queries = ["q=%00", "q=²", "q=" + "9" * 5000, "o=9.-1.x", "p=999", "id__lt=x", "kind=x"]
    queries += ["bankroll=x", "status=x", "state=x", "standing=x", "all=", "_facets=1"]
    for path in map(list_of, MODELS):
        assert {admin_client.get(f"{path}?{q}").status_code for q in queries} <= {200, 302, 400}


def test_rounds_are_found_by_number_table_status_and_player_but_not_by_card(game, admin_client):
    def found(query):
        return list(admin_client.get(f"/admin/tables/{query}").context["cl"].result_list)

    settled, playing = RoundRecord.objects.order_by("pk")
    assert found(f"roundrecord/?q={settled.pk}") == [settled]
    assert found(f"roundrecord/?q={game.code}&o=3") == [playing, settled]
    assert found("roundrecord/?status=playing") == [playing]
    assert found("roundrecord/?q=QH") == found("play/?q=bob") == []
    assert found("play/?q=ANN") == [Play.objects.get()]
    assert found("player/?q=AN") == [game.host]


def test_not_even_a_superuser_edits_history_or_money(game, admin_client):
    read_only = [m for m in MODELS if isinstance(admin.site.get_model_admin(m), ReadOnlyAdmin)]
    assert {RoundRecord, Play, LedgerEntry} < set(read_only)
    for model in read_only:
        row = model.objects.first()
        paths = ["add/", f"{row.pk}/change/", f"{row.pk}/delete/"]
        for path in paths[:2] if model.__name__ == "ChatLine" else paths:
            assert admin_client.post(list_of(model) + path, {"post": "yes"}).status_code == 403
        bulk = {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
        admin_client.post(list_of(model), bulk)
        assert model.objects.filter(pk=row.pk).exists()


@pytest.mark.parametrize("damage", [{"log": "nonsense"}, {"rules_json": "{"}, {"first_card": 99}])
def test_a_damaged_round_breaks_no_page_and_flags_its_table(game, admin_client, damage):
    assert "Stuck" not in admin_client.get("/admin/tables/table/").text
    RoundRecord.objects.update(**damage)
    forget_tables()
    assert {admin_client.get(path, follow=True).status_code for path in every_page()} == {200}
    assert "Stuck" in admin_client.get("/admin/tables/table/").text


def test_long_lists_page_by_id_without_counting_or_skipping(game, admin_client):
    RoundRecord.objects.bulk_create(RoundRecord(table=game.table) for _ in range(148))
    seen, sql, query = [], [], "?"
    while query:
        with CaptureQueriesContext(connection) as queries:
            page = admin_client.get(f"/admin/tables/roundrecord/{query}").context["cl"]
        sql += [query["sql"] for query in queries]
        seen += [record.pk for record in page.result_list]
        query = page.older_url
    assert seen == list(RoundRecord.objects.order_by("-pk").values_list("pk", flat=True))
    assert len(sql) < 3 * 8
    assert not [text for text in sql if "COUNT(" in text or "OFFSET" in text]


def test_the_front_page_counts_players_rounds_and_the_house(game, bob, admin_client):
    minute = timedelta(minutes=1)
    Player.objects.filter(username="ann").update(online_until=timezone.now() + minute)
    Player.objects.filter(username="bob").update(online_until=timezone.now() - minute)
    page = admin_client.get("/admin/")
    assert [page.context[name] for name in ("online", "open_tables", "rounds_today")] == [1, 1, 1]
    assert "−$10" in page.text


def test_a_players_page_shows_only_what_the_reader_may_see(game, admin_client, staff):
    path = f"/admin/tables/player/{game.host.pk}/change/"
    parts = ("500 credits", "Recent rounds", "Payout")
    assert all(part in admin_client.get(path).text for part in parts)
    page = staff("view_player").get(path)
    assert page.status_code == 200
    assert not any(part in page.text for part in (*parts, "/suspend/"))
