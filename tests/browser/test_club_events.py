"""A club's table and a pupil's limits, as they reach open pages."""

from playwright.sync_api import expect

from tests.browser.tables import circle, deal, press
from tests.clubs.people import member_of, new_club
from tests.helpers.playing import Game, new_player


def test_a_table_appears_by_itself_seats_a_guest_in_one_tap_and_shuts_out_the_removed(
    server, visit, ann
):
    olga, guest = new_player("olga"), new_player("Mia (guest)", is_guest=True)
    club = new_club(olga, ann, guest, kind="club")
    club.members.filter(player=guest).update(name="Mia Moss")
    phone = visit(server.url, guest, width=360, height=640)
    leader = visit(server.url + club.get_absolute_url(), olga)
    leader.get_by_role("link", name="New table").click()
    press(leader, "Open the table")
    phone.get_by_role("button", name="Sit down").click()
    expect(leader.locator("#people")).to_contain_text("Mia Moss")
    expect(phone.locator("#felt")).to_contain_text("Ms Olsen")

    removal = visit(f"{server.url}{member_of(club, guest).get_absolute_url()}remove/", olga)
    press(removal, "Remove")
    expect(phone.get_by_text("only for the members of a club")).to_be_visible()
    expect(leader.locator("#people")).not_to_contain_text("Mia Moss")


def test_a_teachers_settings_reach_a_pupils_open_table(server, visit, ann, bob):
    olga = new_player("olga")
    ann.managed_by = new_club(olga, ann, allows_chat=True, allows_side_bets=True)
    ann.save()
    game = Game(ann, bob)
    pupil = visit(f"{server.url}/tables/{game.code}/", ann)
    circle(pupil, 1, "Pairs").click()
    pupil.get_by_label("Say something").fill("Hello")
    press(pupil, "Send")
    expect(pupil.locator("#chat-lines")).to_contain_text("Hello")

    teacher = visit(f"{server.url}{ann.managed_by.get_absolute_url()}settings/", olga)
    for name in ("allows_chat", "allows_side_bets"):
        teacher.locator(f"[name={name}]").uncheck()
    press(teacher, "Save")
    expect(pupil.locator("#chat-fold")).to_have_text(
        "Chat Your teacher has turned chat off.", use_inner_text=True
    )
    expect(circle(pupil, 1, "Pairs")).to_be_hidden()
    deal(pupil)
    expect(pupil.locator("#status")).to_contain_text("Your bet is placed")
    assert game.live.sitter(ann.pk).seat.boxes[0].sides == ()
