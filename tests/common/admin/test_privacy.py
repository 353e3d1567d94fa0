"""What staff may learn of a private player, what the player is told, and what is kept of it."""

import json
import re
from html import unescape

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from tables.accounts import services as accounts
from tables.accounts.export import own_data_lines
from tables.accounts.models import NoticeCode, Player, StaffNotice
from tests.common.admin.test_steps import NEW, dollars, step
from tests.helpers.forms import form_on
from tests.helpers.playing import PASSWORD, Game, new_player
from tests.helpers.sockets import log_in

DAN = {"username": "dan", "password1": PASSWORD, "password2": PASSWORD}


def notices_on(client, path="/"):
    found = re.search(r"staff-notices.*?</form>", client.get(path).text, re.DOTALL)
    return " ".join(unescape(re.sub("<.*?>", "", found[0])).split()) if found else ""


def test_an_account_that_staff_make_is_private(admin_client, client):
    admin_client.post("/admin/tables/player/add/", DAN)
    assert client.get("/players/dan/").status_code == 403


def test_a_moderator_has_no_way_into_a_private_account(ann, staff):
    moderator = staff("change_player")
    opened_while_public = form_on(moderator, step(ann, "change"), "Save")
    opened_while_public.send(is_private="on")
    assert "Only staff who may see private play" in moderator.get(step(ann, "change")).text
    opened_while_public.send(email="moderator@example.org")
    moderator.post(step(ann, "change"), {"time_zone": "Asia/Tokyo", "email": "m@example.org"})
    assert moderator.post(step(ann, "password"), NEW).status_code == 403
    ann.refresh_from_db()
    assert (ann.is_private, ann.email, ann.time_zone) == (True, "", "Asia/Tokyo")
    assert ann.check_password(PASSWORD)


def test_staff_who_may_see_private_play_may_do_all_three(staff):
    dan, head = new_player("dan", is_private=True), staff("change_player", "view_play")
    assert head.post(step(dan, "password"), NEW).status_code == 302
    form_on(head, step(dan, "change"), "Save").send(is_private=[], email="dan@example.org")
    assert Player.objects.get(is_private=False, email="dan@example.org") == dan


def test_staff_replace_the_password_of_an_account_that_they_made_but_make_no_page_public(staff):
    teacher = staff("add_player", "change_player")
    teacher.post("/admin/tables/player/add/", DAN)
    dan = Player.objects.get(username="dan")
    assert staff("change_player", "add_player").post(step(dan, "password"), NEW).status_code == 403
    assert teacher.post(step(dan, "password"), NEW).status_code == 302
    teacher.post(step(dan, "change"), {"time_zone": "UTC"})
    assert Player.objects.get(is_private=True) == dan


def test_a_player_is_told_of_each_change_on_every_page_until_they_dismiss_it(ann, admin_client):
    admin_client.post(step(ann, "password"), NEW)
    form_on(admin_client, step(ann, "change"), "Save").send(
        email="a@example.org", time_zone="Asia/Tokyo", is_private="on", is_staff="on"
    )
    ann.refresh_from_db()
    phone = log_in(ann)
    for path in ("/", "/", f"/tables/{Game(ann).code}/", "/admin/"):
        for words in (
            "the administrator admin set your password",
            "set your email address to a@example.org",
            "changed your time zone from UTC to Asia/Tokyo",
            "made your page private",
            "changed what you may do in the admin",
        ):
            assert words in notices_on(phone, path)

    read = form_on(phone, "/rules/?x=1", "Got it")
    form_on(admin_client, step(ann, "change"), "Save").send(is_private=[])
    assert [read.send().url for _ in range(2)] == ["/rules/?x=1"] * 2
    assert re.findall("administrator admin (.*?)[.]", notices_on(phone)) == [
        "made your page public"
    ]

    kept = json.loads("".join(own_data_lines(ann)))["notices"]
    assert [bool(notice["seen_at"]) for notice in kept] == [True] * 5 + [False]
    assert (kept[2]["code"], kept[2]["values"]) == (
        "time_zone",
        {"old": "UTC", "new": "Asia/Tokyo"},
    )
    accounts.delete(ann)
    assert not StaffNotice.objects.exists()


def test_nobody_is_told_of_their_own_change_or_of_a_save_that_changed_nothing(
    ann, admin_client, admin_user
):
    form_on(admin_client, step(admin_user, "change"), "Save").send(time_zone="Asia/Tokyo")
    stale = form_on(admin_client, step(ann, "change"), "Save")
    Player.objects.update(is_private=True)
    stale.send(is_private="on")
    assert not StaffNotice.objects.exists()


def test_only_its_player_dismisses_a_notice_and_is_never_sent_off_the_site(ann, bob):
    notice = ann.staff_notices.create(code=NoticeCode.PUPIL_MADE_PRIVATE)
    sent = {"notice": [notice.pk, "x", "9" * 30], "next": "https://example.org/"}
    for client in (Client(), log_in(bob)):
        assert client.post("/notices/dismiss/", sent).url == "/"
    assert "Your page is now private" in notices_on(log_in(ann))


def test_admin_history_outlives_its_author_and_names_them(ann, admin_client):
    mo = new_player("Mo", is_staff=True)
    mo.user_permissions.set(Permission.objects.filter(codename__startswith="change_"))
    moderator = log_in(mo)
    form_on(moderator, step(ann, "change"), "Save").send(time_zone="Asia/Tokyo")
    moderator.post(step(dollars(ann), "adjust"), {"amount": "5", "reason": "prize"})
    admin_client.post(step(ann, "suspend"))
    assert moderator.post("/accounts/delete/", {"password": PASSWORD}).url == "/"

    def history(row):
        cells = re.findall("<td.*?>(.*?)</td>", admin_client.get(step(row, "history")).text)
        return [re.sub("<.*?>", "", cell) for place, cell in enumerate(cells) if place % 3]

    gone = "Mo (account deleted)"
    assert history(ann) == ["admin", "The account is suspended.", gone, "Changed Time zone."]
    assert history(dollars(ann)) == [gone, "Adjusted by +$5, to $1005."]


@pytest.mark.parametrize("in_bulk", [True, False])
def test_suspending_again_keeps_the_reason(ann, bob, admin_client, in_bulk):
    admin_client.post(step(ann, "suspend"), {"reason": "Rude chat"})
    if in_bulk:
        chosen = {"action": "suspend", "_selected_action": [ann.pk, bob.pk]}
        page = admin_client.post("/admin/tables/player/", chosen, follow=True)
        assert "“ann”: The account is already suspended" in page.text
    else:
        admin_client.post(step(ann, "suspend"))
    assert Player.objects.get(is_active=False, suspension_reason="Rude chat") == ann


def test_a_notice_that_someone_else_dismissed_is_still_on_the_account_page(ann, admin_client):
    admin_client.post(step(ann, "password"), NEW)
    ann.refresh_from_db()
    form_on(log_in(ann), "/", "Got it").send()
    assert notices_on(log_in(ann)) == ""
    assert "set your password" in log_in(ann).get("/accounts/settings/").text
