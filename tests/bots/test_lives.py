"""A bot with its owner, and in the hands of staff and teachers."""

import json
from datetime import timedelta
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from tables.accounts import services as accounts
from tables.accounts.models import Player, key_digest
from tables.bots import tokens
from tables.clubs.pupils import inviting, managing, placing
from tables.engine.errors import RefusalError
from tables.history.models.plays import Play
from tables.play.models.tables import Table
from tables.play.services import seating
from tests.accounts.staff import staff
from tests.clubs.people import leader_of, new_club
from tests.clubs.pupils import client_of, new_pupils
from tests.helpers.bots import new_bot
from tests.helpers.forms import form_on
from tests.helpers.playing import PASSWORD, Game, forget_tables, new_player
from tests.helpers.sockets import Socket
from tests.realtime.test_guards import close_code
from tests.tournaments.test_pages import downloaded

NEW = {"new_password1": "another felt 22", "new_password2": "another felt 22"}


@pytest.fixture
def bot(ann):
    return new_bot(ann)


@pytest.fixture
def boss(db):
    return client_of(new_player("boss", is_staff=True, is_superuser=True))


def works(bot):
    return bool(tokens.in_force([key_digest(bot.secret)]))


def page_of(player, step="change"):
    return f"/admin/tables/player/{player.pk}/{step}/"


def test_bots_are_suspended_and_restored_with_their_owner_unless_by_themselves(ann, bot, boss):
    other = new_bot(ann, "Other")
    Game(bot)
    boss.post(page_of(other, "suspend"))
    assert "Robby (bot), Other (bot)" in boss.get(page_of(ann, "suspend")).text
    boss.post(page_of(ann, "suspend"))
    assert not works(bot)
    assert not bot.seats.exists()
    assert "Suspended with its owner" in boss.get(page_of(bot)).text
    boss.post(page_of(ann, "restore"))
    assert (works(bot), works(other)) == (True, False)


def test_sockets_close_and_seats_are_freed_however_a_bot_is_stopped(server, ann, bob, cat, boss):
    def send(player, path, button, **values):
        """Act through the server, whose own sockets must hear of it."""
        form = form_on(player, path, button)
        cookies = {name: player.cookies[name].value for name in ("sessionid", "csrftoken")}
        post_to(server, form.action, form.values | values, cookies)

    bots = [new_bot(owner, f"Robby {owner.pk}") for owner in (ann, bob, cat)]
    sockets = [Socket(server, Game(bot).code, bot).sync() for bot in bots]
    steps = [
        (client_of(ann), "/bots/", "Revoke"),
        (boss, page_of(bob, "suspend"), "Suspend"),
        (boss, "/admin/tables/sitesettings/1/change/", "Save"),
    ]
    for bot, socket, step in zip(bots, sockets, steps, strict=True):
        send(*step, bots_allowed=[])
        assert close_code(socket) == 4401
        assert not bot.seats.exists()


def post_to(server, path, values, cookies):
    headers = {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}
    body = urlencode(values, doseq=True).encode()
    urlopen(Request(server.url + path, body, headers), timeout=20).close()


def test_tokens_work_again_when_the_switch_is_back_on(bot, boss):
    path = "/admin/tables/sitesettings/1/change/"
    form_on(boss, path, "Save").send(bots_allowed=[])
    assert not works(bot)
    assert "Turned off" in boss.get("/admin/").text
    form_on(boss, path, "Save").send(bots_allowed="on")
    assert works(bot)


def test_deleting_an_owner_warns_of_their_bots_and_erases_them_properly(ann, bot, boss):
    Game(bot).round("10S 9H 10D 8C", "stand")
    boss.post(page_of(bot, "revoke"))
    assert "deleted too: Robby (bot)" in boss.get(page_of(ann, "delete")).text
    client = client_of(ann)
    assert "Robby (bot) is deleted too" in client.get("/accounts/delete/").text
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert Player.objects.get().username == "boss"
    assert Play.objects.get().player is None
    assert LogEntry.objects.get().object_repr == "Deleted player"


def test_nothing_is_deleted_while_a_bots_stake_is_in_play(ann, bob, bot):
    idle, game = new_bot(ann, "Idle"), Game(bob)
    Table.objects.update(allows_bots=True)
    forget_tables()
    seating.sit_down(code=game.code, player=bot)
    game.stack("10 10 9 10 10 8").bet().bet(player=bot)
    for player in (bot, ann):
        with pytest.raises(RefusalError, match=r"Robby \(bot\) still has a stake"):
            accounts.delete(player)
    assert works(bot)
    assert works(idle)
    game.run_to_the_end()
    accounts.delete(ann)
    assert list(Player.objects.all()) == [bob]


def test_a_teacher_deletes_pupils_bots_with_them_or_with_the_class(ann):
    club = new_club(ann)
    mia, leo = new_pupils(club, "Mia", "Leo")
    for pupil in (mia, leo):
        Game(new_bot(pupil.player, f"Robby {pupil.member.pk}"))
    path = reverse("club_delete_pupils", args=[club.code], query={"member": mia.member.pk})
    assert "Their bots are deleted too" in client_of(ann).get(path).text
    form_on(client_of(ann), path, "Delete").send()
    assert Player.objects.exclude(owner=None).get().owner == leo.player
    managing.give_up_accounts(club.pk, deletes=True)
    assert list(Player.objects.all()) == [ann]


def test_changing_ones_password_keeps_tokens_and_every_reset_revokes_them(ann, bob, bot, boss):
    changed = client_of(ann).post("/accounts/password_change/", NEW | {"old_password": PASSWORD})
    assert changed.status_code == 302
    assert works(bot)
    boss.post(page_of(ann, "password"), NEW)
    assert not works(bot)

    bot, client = new_bot(bob, "Mailed"), Client()
    uid = urlsafe_base64_encode(str(bob.pk).encode())
    link = f"/accounts/reset/{uid}/{default_token_generator.make_token(bob)}/"
    client.post(client.get(link).url, NEW)
    assert not works(bot)

    [pupil] = new_pupils(club := new_club(ann), "Mia")
    bot = new_bot(pupil.player, "Slipped")
    managing.reprint(leader_of(club), [pupil.member.pk])
    assert not works(bot)


def test_a_bot_follows_its_owners_time_zone_and_privacy(ann, bot):
    form = form_on(client_of(ann), "/accounts/settings/", "Save")
    form.send(time_zone="Asia/Tokyo", is_private="on")
    new_bot(ann, "Later")
    assert list(ann.bots.values_list("time_zone", "is_private")) == [("Asia/Tokyo", True)] * 2


def test_a_bot_becomes_private_when_a_class_takes_its_owner_over(ann, bob, bot):
    placing.put_in_class(new_club(bob).pk, ann, is_managed=True, administrator=bob)
    assert Client().get(bot.get_absolute_url()).status_code == 403


def test_an_owners_data_lists_their_bots_and_nothing_of_a_token(ann, bot):
    client = client_of(ann)
    text = downloaded(client.get("/accounts/data.json"))
    [listed] = json.loads(text)["bots"]
    assert listed["username"] == "Robby (bot)"
    assert listed["token_made_at"]
    assert client.get(listed["rounds_at"]).status_code == 200
    assert bot.secret not in text
    assert key_digest(bot.secret) not in text


def test_the_admin_keeps_bots_apart_from_people_and_links_them_to_their_owners(ann, bot, boss):
    Player.objects.exclude(username="boss").update(online_until=timezone.now() + timedelta(hours=1))
    front = boss.get("/admin/").context
    assert (front["online"], front["bots"]) == (1, 1)
    for standing, is_listed in {"": False, "online": False, "bots": True}.items():
        page = boss.get("/admin/tables/player/", {"standing": standing} if standing else {})
        assert ("Robby (bot)" in page.text) == is_listed
    assert page_of(ann) in page.text
    assert page_of(bot) in boss.get(page_of(ann)).text
    own = boss.get(page_of(bot)).text
    assert page_of(ann) in own
    assert key_digest(bot.secret) not in own


def test_a_moderator_revokes_a_token_but_not_that_of_staffs_bot(ann, bot):
    moderator = client_of(staff("mod", "change_player"))
    theirs = new_bot(staff("colleague"), "Theirs")
    Game(bot)
    for client, player in [
        (client_of(staff("viewer", "view_player")), bot),
        (moderator, theirs),
        (moderator, ann),
    ]:
        assert client.post(page_of(player, "revoke")).status_code == 403
    form_on(moderator, page_of(bot, "revoke"), "Revoke token").send()
    assert (works(bot), works(theirs), bot.seats.exists()) == (False, True, False)


def test_no_route_gives_a_bot_a_password_an_address_or_powers(bot, boss):
    assert boss.post(page_of(bot, "password"), NEW).status_code == 403
    powers = {"is_staff": "on", "is_superuser": "on", "email": "a@example.org", "time_zone": "UTC"}
    assert boss.post(page_of(bot), powers).status_code == 403
    with pytest.raises(CommandError, match="no password"):
        call_command("changepassword", bot.username)
    with pytest.raises(RefusalError, match="no password"):
        accounts.set_password(bot, PASSWORD)
    bot.refresh_from_db()
    assert not any([bot.has_usable_password(), bot.email, bot.is_staff, bot.is_superuser])
    for password in (bot.secret, bot.password):
        sent = {"username": bot.username, "password": password}
        assert Client().post("/accounts/login/", sent).status_code == 200


def test_no_route_puts_a_bot_on_a_clubs_roll(bob, bot, boss):
    club = new_club(bob)
    [result] = inviting.invite(leader_of(club), [bot.username])
    assert result.answer is inviting.InviteAnswer.UNKNOWN
    sent = {"action": "put_in_class", "_selected_action": bot.pk, "club": club.pk}
    page = boss.post("/admin/tables/player/?standing=bots", sent, follow=True)
    assert "only through its owner" in page.text
    accounts.suspend(bob)
    page = boss.post(f"/admin/clubs/club/{club.pk}/appoint/", {"player": bot.username})
    assert "A guest, a bot" in page.text
    assert not bot.memberships.exists()
