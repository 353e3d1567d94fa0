"""A club's table: who gets in, what they are called, and how it follows the club."""

import pytest
from asgiref.sync import async_to_sync
from django.urls import reverse
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tables.bank.services import bankroll_for
from tables.clubs import services
from tables.clubs.events import club_tables
from tables.clubs.events.queries import happenings
from tables.clubs.members import services as members
from tables.clubs.models.clubs import ClubKind, MemberStatus
from tables.engine.errors import RefusalError
from tables.engine.inputs import Move
from tables.engine.rules import STRIP
from tables.engine.variations import vary
from tables.history.views.replay import share_link
from tables.management.commands.audit import audit
from tables.play.admission.places import PLACES
from tables.play.chat import services as chat
from tables.play.models.tables import Table
from tables.play.services import host_controls, moves, seating
from tests.clubs.people import leader_of, member_of, new_club, outsiders
from tests.clubs.serving import post
from tests.helpers.frames import frame_of
from tests.helpers.playing import Game, grade_waiting, new_player
from tests.helpers.sockets import Socket, log_in
from tests.helpers.statements import counted_statements
from tests.tournaments.playing import Event, live

NAMES = ("Ms Olsen", "Ann Archer", "Bob Baker")
# Nobody has a blackjack, whichever two or three are dealt in.
TENS = "10 10 10 10 9 9 9 9"


def club_game(club, *players, rules=STRIP):
    leader = leader_of(club)
    game = Game.__new__(Game)
    game.host, game.code = leader.player, club_tables.open_table(leader, rules).code
    for player in players:
        seating.sit_down(code=game.code, player=player)
    return game


def say(game, player, text):
    chat.say(code=game.code, player_id=player.pk, text=text)


@async_to_sync
async def body_of(download):
    return b"".join([chunk async for chunk in download.streaming_content]).decode()


def offered(club, player):
    return [each.button for each in happenings([member_of(club, player)])]


def remove(club, player):
    members.remove(leader_of(club), member_of(club, player).pk)


def test_a_leader_opens_a_table_with_the_usual_form_and_a_member_sits_in_one_tap(room, olga, ann):
    teacher, pupil = log_in(olga), log_in(ann)
    form = teacher.get(f"/tables/new/?club={room.code}", follow=True)
    assert "New table for <bdi>Year 9 maths" in form.text
    assert "By link only" not in form.text
    opened = teacher.post(form.request["PATH_INFO"], {"rules": "strip", "kind": "public"})
    table = Table.objects.get()
    assert (opened.url, table.kind, table.club) == (table.get_absolute_url(), "club", room)

    tap = f"/tables/{table.code}/join/"
    assert all(f'action="{tap}"' in pupil.get(page).text for page in ("/", room.get_absolute_url()))
    assert [pupil.post(tap).url for _ in range(2)] == [opened.url] * 2
    assert frame_of(Game.of(olga))["players"] == ["Ms Olsen", "Ann Archer"]
    assert offered(room, ann) == ["Return"]


def test_nobody_but_a_member_gets_anything_of_a_clubs_table(client, room, olga, ann):
    game = club_game(room, ann)
    table, club, shoe = f"/tables/{game.code}/", room.get_absolute_url(), game.table.shoe_id
    pages = [table, f"{table}shoes/", f"/shoes/{shoe}/", f"/shoes/{shoe}/receipt.json"]
    leaders_pages = [f"{club}tables/new/", f"{club}tables/{game.code}/close/"]
    assert [log_in(ann).get(page).status_code for page in pages[:3]] == [200] * 3
    assert [log_in(ann).post(page).status_code for page in leaders_pages] == [403] * 2
    for who, player in outsiders(room).items():
        browser = log_in(player) if player else client
        for page in [*pages, f"{table}join/", *leaders_pages, f"{club}season/"]:
            for answer in (browser.get(page, follow=True), browser.post(page, follow=True)):
                is_login = answer.resolver_match.url_name == "login"
                assert answer.status_code == 403 or (is_login and not player), (who, page)
                assert not any(word in answer.text for word in (*NAMES, "Year 9", "olga"))
        if player:
            with pytest.raises(RefusalError, match="only for the members"):
                seating.sit_down(code=game.code, player=player)
            with pytest.raises(RefusalError, match="only for the members"):
                say(game, player, "Hello")
            assert game.code not in browser.get("/").text
    assert "sessionid" not in client.cookies
    assert frame_of(game)["players"] == ["Ms Olsen", "Ann Archer"]


def test_a_leader_cannot_close_the_table_of_another_club(room, cat):
    game, other = club_game(room), new_club(cat, name="Another class")
    closing = log_in(cat).post(f"{other.get_absolute_url()}tables/{game.code}/close/")
    assert (closing.status_code, game.table.closed_at) == (404, None)


def test_only_members_hold_the_socket_and_it_follows_a_rename_and_a_removal(
    start_server, room, olga, ann, bob
):
    game, server = club_game(room, ann, bob), start_server()
    for player in outsiders(room).values():
        with pytest.raises(InvalidStatus):
            Socket(server, game.code, player)
    teacher, pupil = Socket(server, game.code, olga), Socket(server, game.code, ann)
    pupil.send("chat", text="Hello")
    teacher.expect("chat", where=lambda message: "<b>Ann Archer</b>" in message["html"])
    assert pupil.send("me").expect("me")["name"] == "Ann Archer"

    session = log_in(olga).cookies["sessionid"].value
    member = member_of(room, ann).get_absolute_url()
    post(server, session, f"{member}rename/", name="Annie")
    teacher.until(lambda table: "Annie" in table["players"])
    teacher.expect("chat", where=lambda message: "<b>Annie</b>" in message["html"])
    post(server, session, f"{member}remove/")
    teacher.until(lambda table: table["players"] == ["Ms Olsen", "Bob Baker"])
    teacher.expect("chat", where=lambda message: "Hello" not in message["html"])
    with pytest.raises(ConnectionClosed):
        pupil.expect("nothing")
    assert not any(f'"{name}"' in "".join(teacher.received) for name in ("ann", "bob"))


def test_the_hosts_controls_go_by_club_names(room, olga, ann, bob):
    game = club_game(room, ann)
    host = {"code": game.code, "player_id": olga.pk}
    say(game, bob, "Only watching")
    with pytest.raises(RefusalError, match="Nobody of that name"):
        host_controls.remove_player(**host, name="ann")
    for name in ("bob baker", "Ann Archer"):
        host_controls.remove_player(**host, name=name)
    assert host_controls.barred_names(**host) == ["Ann Archer", "Bob Baker"]
    host_controls.let_back(**host, name="Ann Archer")
    seating.sit_down(code=game.code, player=ann)
    assert host_controls.barred_names(**host) == ["Bob Baker"]


def test_a_member_who_became_host_cannot_lock_a_leader_out(room, olga, ann, bob):
    game = club_game(room, ann, bob)
    say(game, olga, "Back soon")
    seating.leave(code=game.code, player_id=olga.pk)
    host = {"code": game.code, "player_id": ann.pk}
    with pytest.raises(RefusalError, match="their own table"):
        host_controls.remove_player(**host, name="Ms Olsen")
    host_controls.remove_player(**host, name="Bob Baker")
    members.promote(leader_of(room), member_of(room, bob).pk)
    seating.sit_down(code=game.code, player=bob)
    say(game, bob, "I lead now")
    assert (game.table.host, frame_of(game, bob)["you"]["news_code"]) == (bob, "host_leads")
    log_in(olga).post(f"{room.get_absolute_url()}tables/{game.code}/close/")
    assert game.table.closed_at


def test_someone_who_leaves_the_club_stands_and_is_paid(room, olga, ann, bob):
    game = club_game(room, ann, bob).stack("10 10 10 10 10 10 10 7")
    game.bet().bet(player=ann).bet(player=bob)
    members.leave(member_of(room, ann))
    assert frame_of(game)["players"] == ["Ms Olsen", "Former member", "Bob Baker"]
    game.move("stand").move("stand", bob).bet(player=bob)
    remove(room, bob)
    assert frame_of(game)["players"] == ["Ms Olsen"]
    assert game.balance(ann) == game.balance(bob) == STRIP.currency.opening + 10
    assert audit(shoes=False) == []


def test_a_removal_whose_signal_was_lost_takes_effect_at_the_next_change(room, ann):
    game = club_game(room, ann)
    room.members.filter(player=ann).update(status=MemberStatus.REMOVED)
    game.bet(player=ann)
    assert (frame_of(game)["players"], audit()) == (["Ms Olsen"], [])
    assert game.balance(ann) == STRIP.currency.opening


@pytest.mark.parametrize("is_deleted", [False, True])
def test_archiving_or_deleting_settles_every_table_and_ends_live_events(
    room, olga, ann, bob, is_deleted
):
    dealt = club_game(room, ann).stack(TENS).bet().bet(player=ann)
    betting = club_game(room, bob).bet(player=bob)
    event, leader = Event(live(club=room), olga, ann).start(), leader_of(room)
    if is_deleted:
        services.delete(room.pk)
        assert log_in(ann).get(f"/tables/{dealt.code}/").status_code == 403
    else:
        services.set_archived(leader, is_archived=True)
        assert event.tournament.has_ended
        with pytest.raises(RefusalError, match="archived"):
            club_tables.open_table(leader, STRIP)
    assert dealt.table.closed_at
    assert betting.table.closed_at
    assert (dealt.table.round.status, betting.balance(bob)) == ("settled", STRIP.currency.opening)
    grade_waiting()
    assert audit(shoes=False) == []
    assert log_in(ann).get(f"/rounds/{dealt.table.round_id}/").status_code == 200


def test_a_replay_has_club_names_for_members_and_for_nobody_else(client, room, olga, ann, bob):
    game = club_game(room, ann, bob).stack(TENS).bet().bet(player=ann).bet(player=bob)
    record = game.run_to_the_end().live.record
    say(game, ann, "Well played")
    shoe = f"/shoes/{record.shoe_id}/"
    assert all(name in log_in(ann).get(record.get_absolute_url()).text for name in NAMES)
    share_link(player=ann, record=record)
    shared = f"{record.get_absolute_url()}?share={record.share_links.get().token}"
    remove(room, bob)
    admin = new_player("root", is_staff=True, is_superuser=True)
    pages = [
        client.get(shared),
        log_in(bob).get(record.get_absolute_url()),
        log_in(bob).get(shoe),
        client.get("/players/ann/"),
        log_in(bob).get("/players/bob/history/"),
        log_in(admin).get(record.get_absolute_url()),
        log_in(admin).get(f"/admin/tables/table/{game.table.pk}/change/"),
        log_in(admin).get("/admin/tables/chatline/"),
    ]
    for page in pages:
        assert page.status_code == 200
        assert not any(name in page.text for name in NAMES), page.request["PATH_INFO"]
    for path in ("/players/bob/history.csv", reverse("download_data")):
        download = log_in(bob).get(path)
        text = body_of(download)
        assert (download.status_code, str(record.pk) in text) == (200, True)
        assert not any(name in text for name in NAMES[:2]), path
    assert not any(word in pages[0].text for word in ("olga", "bob", shoe))


def test_a_tap_watches_at_a_full_table_or_with_too_little_money(room, olga, ann):
    others = [new_player(f"p{number}") for number in range(6)]
    for player in others:
        members.join(room.pk, player, player.username.upper())
    full = club_game(room, *others)
    assert offered(room, ann) == ["Watch"]
    assert "All 7 seats" in log_in(ann).post(f"/tables/{full.code}/join/", follow=True).text
    dear = club_game(room, rules=vary(STRIP, ["min_bet=100"]))
    currency = dear.table.rules.currency
    bankroll_for(ann, currency)
    ann.bankrolls.update(balance=50)
    watching = log_in(ann).post(f"/tables/{dear.code}/join/", follow=True)
    assert f"You need {currency.amount(100)} to play" in watching.text
    assert not ann.seats.exists()


def test_a_tap_waits_in_line_when_the_site_is_full(room, ann, monkeypatch):
    tap, browser = f"/tables/{club_game(room).code}/join/", log_in(ann)
    monkeypatch.setattr(PLACES, "take", lambda *arguments: False)
    assert f'action="{tap}?admitted"' in browser.post(tap, follow=True).text
    assert not ann.seats.exists()


def test_a_club_has_only_so_many_tables(room, monkeypatch):
    monkeypatch.setattr(club_tables, "MOST_TABLES", 1)
    club_game(room)
    with pytest.raises(RefusalError, match="1 open tables"):
        club_game(room)


def test_members_are_told_when_a_table_opens_and_closes(room, ann, monkeypatch):
    told = []
    monkeypatch.setattr("tables.clubs.roll.tell_players", lambda ids: told.extend(ids))
    game = club_game(room)
    seating.sit_down(code=game.code, player=ann)
    assert told.count(ann.pk) == 1
    club_tables.close_table(game.code)
    assert told.count(ann.pk) == 2


def test_a_guest_goes_by_their_club_name_and_joins_a_tournament_in_one_tap(olga):
    guest = new_player("Mia (guest)", is_guest=True)
    club = new_club(olga, kind=ClubKind.CLUB)
    members.join(club.pk, guest, "Mia Moss")
    game, event = club_game(club, guest), Event(live(club=club), olga)
    assert [person["name"] for person in frame_of(game)["people"]] == ["Ms Olsen", "Mia Moss"]
    assert 'id="name-form"' not in log_in(guest).get(f"/tables/{game.code}/").text
    assert (offered(club, guest), offered(club, olga)) == (["Return", "Join"], ["Return", "Open"])
    log_in(guest).post(happenings([member_of(club, guest)])[1].action)
    assert event.entry(guest).typed_name == "Mia Moss"
    assert offered(club, guest) == ["Return", "Return"]


def test_a_tournament_follows_a_rename_a_removal_and_a_return(room, olga, ann, bob):
    event = Event(live(club=room), olga, ann, bob).start()
    members.rename(leader_of(room), member_of(room, ann).pk, "Annie")
    members.leave(member_of(room, bob))
    assert (event.entry(ann).typed_name, event.entry(bob).is_removed) == ("Annie", True)
    members.join(room.pk, bob, "Robert")
    assert (event.entry(bob).typed_name, offered(room, bob)) == ("Robert", [])


def test_what_is_on_takes_three_statements_however_many_clubs_have_events(olga, ann):
    for number in range(4):
        club = new_club(olga, ann, name=f"Class {number}")
        club_game(club, ann)
        Event(live(club=club), olga, ann)
    rows = list(ann.memberships.select_related("club"))
    with counted_statements() as statements:
        assert len(happenings(rows)) == 8
    assert len(statements) == 3


def test_only_a_clubs_table_pays_a_statement_for_its_names(room, olga, ann):
    def cost(game):
        game.stack(TENS).bet().bet(player=ann)
        command = game.command()
        with counted_statements() as statements:
            moves.decide(**command, move=Move.STAND)
        return len(statements)

    assert cost(club_game(room, ann)) == cost(Game(olga, ann)) + 1
