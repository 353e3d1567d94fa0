import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.db import connection

from tables.accounts.models import Player
from tables.management.commands.audit import audit
from tables.play.chat.models import ChatLine
from tables.play.models.rounds import RoundRecord
from tests.helpers.guests import arrive
from tests.helpers.playing import PASSWORD, new_player

NEW = {"new_password1": "another felt 22", "new_password2": "another felt 22"}


def step(row, slug):
    return f"/admin/tables/{row._meta.model_name}/{row.pk}/{slug}/"


def dollars(player):
    return player.bankrolls.get(currency="dollars")


@pytest.mark.parametrize(
    ("row", "slug", "permission", "form"),
    [
        ("player", "password", "change_player", NEW),
        ("player", "suspend", "change_player", {}),
        ("player", "restore", "change_player", {}),
        ("player", "delete", "delete_player", {}),
        ("bankroll", "adjust", "change_bankroll", {"amount": "5", "reason": "prize"}),
        ("table", "close", "change_table", {}),
        ("table", "void", "change_roundrecord", {}),
        ("chatline", "delete", "delete_chatline", {}),
    ],
)
def test_each_step_needs_its_permission_and_a_post(
    game, staff, client, row, slug, permission, form
):
    rows = (game.host, dollars(game.host), game.table, ChatLine.objects.get())
    path = step({each._meta.model_name: each for each in rows}[row], slug)
    assert client.post(path, form).url.startswith("/admin/login/")
    client.force_login(game.host)
    assert client.post(path, form).url.startswith("/admin/login/")
    assert staff(f"view_{row}").post(path, form).status_code == 403
    allowed = staff(permission)
    assert allowed.get(path).status_code == 200
    assert not LogEntry.objects.exists()
    assert allowed.post(path, form).status_code == 302
    assert LogEntry.objects.count() == 1
    assert audit(shoes=False) == []


@pytest.mark.django_db(transaction=True)
def test_an_account_is_made_and_given_a_password_outside_transactions(admin_client, monkeypatch):
    set_password, in_transaction = Player.set_password, []

    def watched(player, password):
        in_transaction.append(connection.in_atomic_block)
        set_password(player, password)

    monkeypatch.setattr(Player, "set_password", watched)
    form = {"username": "Dan", "password1": PASSWORD, "password2": PASSWORD, "is_staff": "on"}
    admin_client.post("/admin/tables/player/add/", form)
    dan = Player.objects.get(username="Dan", is_staff=False)
    assert dollars(dan).balance == 1000
    again = admin_client.post("/admin/tables/player/add/", {**form, "username": "dan"})
    assert "That name is taken" in again.text
    admin_client.post(step(dan, "password"), NEW)
    assert Player.objects.get(pk=dan.pk).check_password("another felt 22")
    assert in_transaction == [False, False]


def test_suspension_stands_the_open_hand_and_restoring_lets_the_player_back(
    game, admin_client, client
):
    login = {"username": "ann", "password": PASSWORD}
    client.post("/accounts/login/", login)
    admin_client.post(step(game.host, "suspend"))
    assert get_user(client).is_anonymous
    assert game.view.is_settled
    assert str(game.view.seat(0).hands[0]) == "5S 6D"
    assert not game.live.sitters
    assert client.post("/accounts/login/", login).status_code == 200
    admin_client.post(step(game.host, "restore"))
    assert client.post("/accounts/login/", login).status_code == 302


def test_a_restored_guest_is_back_as_the_page_says(admin_client, client):
    guest = arrive(client)
    admin_client.post(step(guest, "suspend"))
    assert "logs in again by itself" in admin_client.get(step(guest, "restore")).text
    admin_client.post(step(guest, "restore"))
    assert client.get("/").wsgi_request.user == guest


def test_suspending_many_spares_oneself(ann, bob, admin_client, admin_user):
    chosen = {"action": "suspend", "_selected_action": [ann.pk, bob.pk, admin_user.pk]}
    assert "may not suspend" in admin_client.post("/admin/tables/player/", chosen, follow=True).text
    assert list(Player.objects.filter(is_active=True)) == [admin_user]


def test_staff_cannot_raise_themselves_or_reach_a_superuser(ann, admin_user, staff):
    clerk = staff("change_player", "delete_player")
    for slug in ("password", "suspend", "delete", "change"):
        assert clerk.post(step(admin_user, slug), NEW).status_code == 403
    assert clerk.post("/admin/tables/player/add/").status_code == 403
    clerk.post(step(ann, "change"), {"time_zone": "Asia/Tokyo", "is_superuser": "on"})
    ann.refresh_from_db()
    assert (ann.time_zone, ann.is_superuser) == ("Asia/Tokyo", False)


def test_a_superuser_appoints_staff_and_keeps_their_own_powers(admin_client, admin_user):
    dan = new_player("dan")
    admin_client.post(step(dan, "change"), {"time_zone": "UTC", "is_staff": "on"})
    admin_client.post(step(admin_user, "change"), {"time_zone": "UTC"})
    assert set(Player.objects.filter(is_staff=True)) == {dan, admin_user}


def test_an_adjustment_is_a_signed_ledger_entry_and_redraws_the_table(game, admin_client):
    version = game.table.version
    admin_client.post(step(dollars(game.host), "adjust"), {"amount": "-$100", "reason": "A slip"})
    entry = dollars(game.host).entries.latest("pk")
    assert (entry.kind, entry.amount, entry.balance) == ("adjustment", -100, 900)
    assert (entry.reason, entry.administrator) == ("A slip", "admin")
    assert game.table.version > version


@pytest.mark.parametrize(
    ("amount", "reason", "message"),
    [
        ("-1001", "why", "The balance is only $1000"),
        ("0", "why", "would change nothing"),
        ("1.5", "why", "not a whole number"),
        ("-", "why", "No amount was given"),
        ("9" * 15, "why", "at most 15 digits"),
        ("5", " ", "required"),
    ],
)
def test_a_bad_adjustment_is_explained(ann, admin_client, amount, reason, message):
    page = admin_client.post(step(dollars(ann), "adjust"), {"amount": amount, "reason": reason})
    assert message in page.text
    assert dollars(ann).entries.count() == 1


def test_voiding_a_stuck_round_refunds_it_once(game, admin_client):
    RoundRecord.objects.filter(status="playing").update(log="nonsense")
    form = {"round": game.table.round_id}
    admin_client.post(step(game.table, "void"), form)
    assert "No round is in play" in admin_client.post(step(game.table, "void"), form).text
    assert game.balance() == 1010


def test_voiding_spares_a_round_dealt_after_the_page_was_opened(game, admin_client):
    seen = admin_client.get(step(game.table, "void")).context["form"].initial
    game.move("stand").round("5H 9D 6H 7D")
    assert "nothing was voided" in admin_client.post(step(game.table, "void"), seen).text
    assert game.live.in_play


def test_a_closed_table_moves_to_the_list_of_closed_ones(game, admin_client):
    admin_client.post(step(game.table, "close"))
    assert "already closed" in admin_client.post(step(game.table, "close")).text
    admin_client.get("/admin/")
    assert game.code not in admin_client.get("/admin/tables/table/").text
    assert game.code in admin_client.get("/admin/tables/table/?state=closed").text


def test_removing_a_chat_line_tells_the_table(game, admin_client):
    version, path = game.table.chat_version, step(ChatLine.objects.get(), "delete")
    admin_client.post(path)
    assert not ChatLine.objects.exists()
    assert game.table.chat_version > version
    assert "That chat line no longer exists" in admin_client.post(path, follow=True).text


def test_sign_ups_close_and_open_again(staff, client):
    operator = staff("change_sitesettings")
    path = operator.get("/admin/tables/sitesettings/").url
    assert staff("view_sitesettings").post(path).status_code == 403
    operator.post(path)
    assert "Sign-ups are closed" in client.get("/accounts/signup/").text
    operator.post(path, {"signups_open": "on"})
    assert "Sign-ups are closed" not in client.get("/accounts/signup/").text
