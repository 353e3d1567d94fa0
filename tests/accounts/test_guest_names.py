import pytest
from django.contrib.auth import get_user

from tables.accounts import guest_names, guests
from tables.accounts import services as accounts
from tables.accounts.models import Player
from tables.engine.errors import RefusalError
from tables.play.services import seating
from tests.helpers.forms import form_on
from tests.helpers.frames import frame_of
from tests.helpers.playing import Game, new_player
from tests.tournaments.playing import Event, homework


def guest_called(name):
    guests.admit(guest := guests.new_guest(), address="test")
    guest_names.rename(guest.pk, guest_names.checked(name))
    guest.refresh_from_db()
    return guest


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (" \u200b ", "Type a name"),
        ("x" * 21, "up to 20"),
        ("<b>Mia</b>", "can't hold"),
        ("Mia (guest)", "can't hold"),
        ("=1", "can't hold"),
        ("M\u0456a", "mixes"),
        ("Computer 2", "keeps that name"),
        ("Computer2", "keeps that name"),
        ("Guest 1234", "keeps that name"),
        ("Site_ADMIN", "keeps that name"),
        ("The dealer", "keeps that name"),
        ("Seat 3", "keeps that name"),
        ("COCO", "An account has"),
        ("\u0441\u043e\u0441\u043e", "An account has"),
        ("sam", "already called"),
    ],
)
def test_a_name_that_could_mislead_is_refused(db, typed, why):
    new_player("coco")
    with pytest.raises(RefusalError, match=why):
        guest_names.checked(typed, beside=["Sam (guest 2)"])


@pytest.mark.parametrize("name", ["Badminton", "Ghost", "Young", "李雷", "Mary O'Brien"])
def test_an_ordinary_name_is_kept_with_its_mark(db, name):
    assert guest_called(name).username == f"{name} (guest)"


def test_guests_share_a_name_and_leave_it_free_for_an_account(db):
    names = [guest_called(name).username for name in ("Sam", "SAM", "Sam")]
    assert names == ["Sam (guest)", "SAM (guest 2)", "Sam (guest 3)"]
    accounts.check_name_is_free("Sam")
    longest = [guest_called("x" * guest_names.LONGEST).username for _ in range(10)]
    assert (len(set(longest)), max(map(len, longest))) == (10, 30)


def test_only_a_guest_is_renamed_and_not_without_end(ann):
    with pytest.raises(RefusalError, match="Only a guest"):
        guest_names.rename(ann.pk, "Mia")
    guest = guest_called("Mia")
    for number in range(guest_names.RENAMINGS.most - 1):
        for _ in ("sent", "sent again"):
            guest_names.rename(guest.pk, f"Mia {number}")
    with pytest.raises(RefusalError, match="20 changes of your name"):
        guest_names.rename(guest.pk, "Mia")


def test_the_felt_drops_the_mark_from_a_name_unless_a_namesake_sits_there(db):
    game = Game(guest_called("Sam"))
    assert [(it["name"], it["guest"]) for it in frame_of(game)["places"]] == [("Sam", True)]
    for namesake in (guest_called("Sam"), new_player("sam")):
        seating.sit_down(code=game.code, player=namesake)
    for listing in ("places", "people"):
        names = [it["name"] for it in frame_of(game)[listing]]
        assert names == ["Sam (guest)", "Sam (guest 2)", "sam"]


def test_an_invitation_makes_no_guest_until_the_name_will_do(client, ann):
    game = Game(ann, guest_called("Sam"))
    login = f"/accounts/login/?next=/tables/{game.code}/"
    refused = form_on(client, login, "Sit down").send(name="sam", follow=True)
    assert "Someone here is already called sam" in refused.text
    assert Player.objects.count() == 2
    form_on(client, login, "Sit down").send(name=" Mia ")
    assert frame_of(game)["players"] == ["ann", "Sam (guest)", "Mia (guest)"]
    assert client.get(get_user(client).get_absolute_url()).status_code == 200
    assert 'value="Mia"' in client.get("/accounts/signup/").text


def test_a_stale_invitation_does_not_rename_an_account(client, ann, bob):
    game = Game(ann)
    client.force_login(bob, "django.contrib.auth.backends.ModelBackend")
    client.post(f"/tables/{game.code}/join/", {"name": "Mia"})
    assert frame_of(game)["players"] == ["ann", "bob"]


def test_a_tournament_offers_a_guest_the_name_that_they_typed(client, ann):
    login = f"/accounts/login/?next=/tables/{Game(ann).code}/"
    form_on(client, login, "Sit down").send(name="Mia")
    assert 'value="Mia"' in client.get(f"/tournaments/{Event(homework(), ann).code}/").text
