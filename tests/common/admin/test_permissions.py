import re
from html import unescape
from importlib import import_module
from types import SimpleNamespace
from urllib.parse import urljoin

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.test import Client

from tables.accounts.admin.forms import OFFERED
from tables.accounts.models import Player, SiteSettings
from tables.clubs.models.clubs import Club
from tests.common.admin.test_steps import dollars, step
from tests.helpers.forms import form_on
from tests.helpers.playing import new_player
from tests.tournaments.playing import Event, live

BUTTONS = {
    "add_player": "/player/add/",
    "change_club": "/club/[0-9]+/appoint/",
    "delete_club": "/club/[0-9]+/delete/",
    "change_player": "/suspend/",
    "delete_player": "/player/[0-9]+/delete/",
    "change_table": "/close/",
    "change_roundrecord": "/void/",
    "change_tournament": "/tournament/[0-9]+/end/",
    "delete_chatline": "/chatline/[0-9]+/delete/",
    "change_bankroll": "/adjust/",
    "change_sitesettings": "/sitesettings/",
}


def crawl(client):
    """The status of every page that the admin's links lead to. Sorting a list is left out."""
    statuses, waiting = {}, ["/admin/"]
    while waiting:
        path = waiting.pop()
        if path not in statuses and not re.search(r"[?&]o=|_changelist_filters", path):
            page = client.get(path, follow=True)
            statuses[path] = page.status_code
            links = re.findall(r'<a [^>]*href="([^"#]+)', page.text) if "/admin/" in path else []
            waiting += [urljoin(path, unescape(link)) for link in links]
    return statuses


@pytest.mark.parametrize("permission", OFFERED)
def test_each_permission_alone_leads_to_its_button_and_to_no_refusal(game, staff, permission):
    Event(live(), game.host)
    Club.objects.create(name="Leaderless", kind="club")
    Player.objects.update(is_private=True)
    statuses = crawl(staff(permission))
    assert {path for path, status in statuses.items() if status != 200} == set()
    wanted = BUTTONS.get(permission, f"/admin/.*/{permission.partition('_')[2]}/")
    assert any(re.search(wanted, path) for path in statuses)


def test_the_house_and_private_play_take_their_permissions(game, staff):
    Player.objects.update(is_private=True)
    assert "house" not in staff().get("/admin/").text
    assert "−$10" in staff("view_ledgerentry").get("/admin/").text
    voider = staff("change_roundrecord")
    assert voider.get("/admin/tables/roundrecord/").status_code == 403


def test_a_moderator_adjusts_neither_their_own_balance_nor_a_superusers(ann, admin_user, staff):
    clerk, form = staff("change_bankroll"), {"amount": "5", "reason": "prize"}
    owners = (ann, admin_user, Player.objects.get(is_staff=True, is_superuser=False))
    statuses = [clerk.post(step(dollars(owner), "adjust"), form).status_code for owner in owners]
    assert statuses == [302, 403, 403]


def test_only_permissions_that_do_something_are_offered_and_only_by_a_superuser(
    ann, admin_client, staff
):
    for path in (step(ann, "change"), "/admin/auth/group/add/"):
        page = unescape(admin_client.get(path).text)
        assert all(words in page for words in OFFERED.values())
        assert len(re.findall('name="(?:user_)?permissions"', page)) == len(OFFERED)
    assert staff("change_group").get("/admin/auth/group/").status_code == 403


def test_the_moderator_group_is_ready_and_needs_staff_status(game, bob, admin_client, client):
    # Tests that commit have emptied the tables that the migration filled.
    migration = import_module("tables.migrations.0005_names_and_guests")
    migration.add_moderators(apps, SimpleNamespace(connection=connection))
    group = Group.objects.get(name="Moderator")
    assert {permission.codename for permission in group.permissions.all()} <= set(OFFERED)
    form = form_on(admin_client, step(bob, "change"), "Save")
    assert "also tick Staff status" in form.send(follow=True, groups=group.pk).text
    form.send(groups=group.pk, is_staff="on")
    client.force_login(bob)
    reached = " ".join(crawl(client))
    assert all(button in reached for button in ("/suspend/", "/close/", "/void/", "/delete/"))
    assert "/adjust/" not in reached


def test_a_stale_player_page_saves_only_what_was_edited_on_it(admin_client):
    dan, group = new_player("dan", is_staff=True), Group.objects.create(name="Helpers")
    tables, chat, rounds = (
        Permission.objects.get(codename=f"view_{n}") for n in ("table", "chatline", "roundrecord")
    )
    dan.groups.add(group)
    dan.user_permissions.add(tables)
    form = form_on(admin_client, step(dan, "change"), "Save")
    meanwhile = {"email": "dan@example.org", "is_private": True, "is_staff": False}
    Player.objects.filter(pk=dan.pk).update(**meanwhile)
    dan.groups.clear()
    dan.user_permissions.set([rounds])
    form.send(time_zone="Asia/Tokyo", user_permissions=[tables.pk, chat.pk])
    assert Player.objects.get(**meanwhile, time_zone="Asia/Tokyo") == dan
    assert (set(dan.groups.all()), set(dan.user_permissions.all())) == (set(), {chat, rounds})


def test_a_stale_group_or_settings_page_undoes_nothing(admin_client):
    view = Permission.objects.get(codename="view_table")
    form_on(admin_client, "/admin/auth/group/add/", "Save").send(name="Aides", permissions=view.pk)
    group = Group.objects.get(name="Aides", permissions=view)
    stale = form_on(admin_client, f"/admin/auth/group/{group.pk}/change/", "Save")
    group.permissions.clear()
    stale.send(name="Helpers")
    assert not Group.objects.get(name="Helpers").permissions.exists()

    path = "/admin/tables/sitesettings/1/change/"
    first, second = (form_on(admin_client, path, "Save") for _ in range(2))
    first.send(signups_open=[])
    second.send(guests_allowed=[])
    assert SiteSettings.objects.filter(signups_open=False, guests_allowed=False).exists()


def test_a_suspended_player_is_told_why_and_restoring_revives_no_login(ann, admin_client):
    phone = Client()
    phone.force_login(ann)
    admin_client.post(step(ann, "restore"))
    assert phone.get("/accounts/settings/").status_code == 200
    admin_client.post(step(ann, "suspend"), {"reason": "Rude <chat>"})
    assert "Rude &lt;chat&gt;" in phone.get("/accounts/settings/", follow=True).text
    admin_client.post(step(ann, "restore"))
    assert phone.get("/accounts/settings/").url.startswith("/accounts/login/")
