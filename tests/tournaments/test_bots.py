import csv
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from tables.accounts import personal_data
from tables.accounts import services as accounts
from tables.accounts.models import Player, SiteSettings
from tables.engine.errors import RefusalError
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.frames.room import draw_leaders, read_screen
from tables.tournaments.models import Entry, Tournament
from tables.tournaments.personal_data import PERSONAL_DATA
from tables.tournaments.queries.hands import csv_lines, latest_entries
from tables.tournaments.queries.profile import decisions_of
from tables.tournaments.services import joining, organising, play, play_again
from tables.tournaments.services.daily import daily_deal, today
from tests.helpers.bots import call, new_bot
from tests.helpers.forms import form_on
from tests.helpers.playing import new_player
from tests.helpers.sockets import Socket, log_in
from tests.tournaments.bots import admitting, connect, entered, play_out, refusal_of, surrender
from tests.tournaments.playing import SLOW, Event, homework, live
from tests.tournaments.sockets import TournamentSocket
from tests.tournaments.test_sockets import secrets_in


@pytest.fixture
def work(olga):
    """Homework of two hands that admits bots."""
    return Event(admitting(homework()), olga)


def new_guest(name="visitor"):
    return Player.objects.create_user(name, is_guest=True)


def names_in(event):
    return [entry.name for entry in event.tournament.entries.named().order_by("pk")]


@pytest.mark.parametrize("kind", ["live", "homework"])
def test_the_form_admits_bots_only_if_asked_and_a_copy_keeps_that(olga, kind):
    browser, address = log_in(olga), f"/tournaments/new/?kind={kind}"
    form_on(browser, address, "Create the tournament").send()
    form_on(browser, address, "Create the tournament").send(admits_bots="on")
    like = f"/tournaments/new/?like={Tournament.objects.latest('pk').code}"
    form_on(browser, like, "Create the tournament").send()
    admits = Tournament.objects.order_by("pk").values_list("admits_bots", flat=True)
    assert list(admits) == [False, True, True]


def test_with_bots_turned_off_no_page_offers_them(olga, ann, work):
    SiteSettings.objects.create(bots_allowed=False)
    assert "Admit bots" not in log_in(olga).get("/tournaments/new/").text
    assert "A bot needs the code" not in log_in(ann).get(work.url).text


def test_an_organiser_who_forgot_admits_bots_and_can_undo_that_until_one_enters(olga, ann):
    event, bot, desk = Event(live(), olga), new_bot(ann), log_in(olga)
    assert refusal_of(event, bot)[0] == "not_allowed"
    assert log_in(ann).post(f"{event.url}bots/", {"admits": "yes"}).status_code == 403
    form_on(desk, event.url, "Admit bots").send()
    form_on(desk, event.url, "Keep bots out").send()
    assert refusal_of(event, bot)[0] == "not_allowed"
    form_on(desk, event.url, "Admit bots").send()
    stale = form_on(desk, event.url, "Keep bots out")
    assert f'id="bot-code">{event.code}<' in log_in(ann).get(event.url).text
    for _ in range(2):
        assert call(bot, f"/api/tournaments/{event.code}/join/", {}).status_code == 200
    stale.send()
    assert event.tournament.admits_bots
    assert names_in(event) == ["Robby (bot)"]


def test_no_way_leads_a_bot_into_the_daily_deal_or_a_guests_entry(olga, ann, work):
    bot, deal = new_bot(ann), Event(daily_deal(today()))
    Tournament.objects.update(admits_bots=True)
    assert refusal_of(deal, bot) == (
        "not_allowed",
        "The daily deal is for people. No bot can play it.",
    )
    entry = work.join(guest := new_guest()).entry(guest)
    token = joining.hand_back_token(entry)
    for way in (
        lambda: joining.join(code=deal.code, player=bot),
        lambda: joining.practise(code=deal.code, player=bot),
        lambda: joining.claim_entry(code=work.code, entry_id=entry.pk, token=token, player=bot),
        lambda: organising.create(live(), bot),
    ):
        with pytest.raises(RefusalError) as refused:
            way()
        assert refused.value.code == "not_allowed"
    assert not Entry.objects.filter(player=bot)


def test_a_bot_is_told_why_it_cannot_enter(olga, ann, bob, cat):
    event = Event(admitting(live()), olga, ann)
    event.organise("remove", entry_id=event.entry(ann).pk)
    assert refusal_of(event, new_bot(ann, "Sneak"))[0] == "removed"
    robby, rude = entered(event, bob), entered(event, bob, "Rude")
    event.organise("remove", entry_id=event.entry(rude).pk)
    assert refusal_of(event, rude)[0] == "removed"
    look_alike = Player.objects.create_user(username="R\u043ebby (bot)", owner=cat)
    assert refusal_of(event, look_alike)[0] == "name_taken"
    late = new_bot(cat, "Late")
    Tournament.objects.update(entrants=300)
    assert refusal_of(event, late)[0] == "full"
    event.organise("end")
    assert refusal_of(event, late)[0] == "closed"
    assert call(robby, f"/api/tournaments/{event.code}/join/", {}).status_code == 200


def test_a_bot_waits_for_its_owners_attempt_and_then_both_are_ranked(ann, work):
    assert "To play it yourself too, do that first." in log_in(ann).get(work.url).text
    work.join(ann)
    assert refusal_of(work, new_bot(ann, "Scout"))[0] == "not_now"
    work.finish(ann)
    own = decisions_of(ann)
    bot = entered(work, ann)
    work.finish(bot, surrender)
    assert [latest_entries(each, most=1)[0]["place"] for each in (bot, ann)] == [1, 2]
    assert decisions_of(ann) == own
    rows = list(csv.DictReader("".join(csv_lines(work.tournament)).splitlines()))
    assert {(row["player"], row["bot"]) for row in rows} == {("Robby (bot)", "yes"), ("ann", "no")}
    assert list(audit_tournaments()) == []


def test_a_csv_has_no_bot_column_where_none_is_admitted(event):
    assert next(csv_lines(event.tournament)).strip().endswith(",account")


def test_nobody_is_ranked_by_hand_after_their_bot_even_once_it_is_deleted(ann, work):
    accounts.delete(entered(work, ann))
    browser = log_in(ann)
    assert "Your bot has begun this homework" in browser.post(work.url).text
    assert names_in(work) == ["Deleted bot"]
    entry = work.join(guest := new_guest()).entry(guest)
    token = joining.hand_back_token(entry)
    with pytest.raises(RefusalError, match="Your bot has begun"):
        joining.claim_entry(code=work.code, entry_id=entry.pk, token=token, player=ann)
    assert personal_data.bring_along(guest, ann) == [
        "In Homework, this account's bot's attempt stands."
    ]
    assert work.entry(ann) is None


def test_an_owner_enters_five_bots_and_deleted_ones_count(ann, work):
    for number in range(5):
        accounts.delete(entered(work, ann, f"Try{number}"))
    assert refusal_of(work, new_bot(ann))[0] == "too_many_open"
    sections = {section.name: list(section.rows) for section in PERSONAL_DATA.export(ann)}
    assert [row["bot"] for row in sections["tournament_entries_of_bots"]] == ["Deleted bot"] * 5


def test_an_organisers_bot_is_ranked_beside_their_unranked_try(olga, work):
    work.join(olga)
    assert not work.entry(entered(work, olga)).is_practice


def test_an_owner_reviews_their_bots_hands_and_sees_the_results_once_it_has_finished(
    ann, bob, work
):
    bot, browser = entered(work, ann), log_in(ann)
    hands = f"{work.url}players/{work.entry(bot).pk}/"
    assert browser.get(hands).status_code == 200
    assert log_in(bob).get(hands).url == browser.get(f"{work.url}results/").url == work.url
    work.finish(bot, surrender)
    page = browser.get(work.url).text
    assert "Your bot has played this homework" in page
    assert "1st · 1 of 2 right" in page
    assert work.url in browser.get("/tournaments/").text
    work.organise("end")
    assert "too late" not in browser.get(work.url).text


def test_a_bots_history_has_its_result_and_no_card_of_a_hand_in_play(olga, ann, work):
    bot, night = entered(work, ann), Event(admitting(live()), olga)
    night.join(bot)
    [begun] = latest_entries(bot, most=5, code=work.code)
    assert (begun["over"], begun["place"], begun["hands"]) == (False, None, [])
    work.finish(bot, surrender)
    newest, done = latest_entries(bot, most=5)
    assert latest_entries(bot, most=1) == [newest]
    assert (done["over"], done["place"], done["hands_right"]) == (True, 1, 1)
    assert done["cost_in_bets"] == work.entry(bot).cost_in_bets > 0
    costs = [hand["cost_in_bets"] for hand in done["hands"]]
    assert (costs[0], sum(costs)) == (0, pytest.approx(done["cost_in_bets"]))
    assert work.tournament.server_seed not in json.dumps(done, default=str)


def test_a_silent_bot_holds_the_room_up_for_one_clock_only(olga, ann, bob):
    event = Event(admitting(live()), olga, ann)
    bot = entered(event, bob)
    event.start().bet(10)
    play.place_bet(**event.command(bot), amount=10)
    event.move(ann, "stand").run_out_the_clock().next_hand()
    assert event.bet(10).stage == "playing"
    assert event.move(ann, "stand").stage == "result"
    play.place_bet(**event.next_hand().command(bot), amount=10)
    assert not event.entry(bot).is_away
    assert list(audit_tournaments()) == []


def test_a_bot_that_was_only_late_is_waited_for_again(server, olga, ann, bob):
    event = Event(admitting(live(**SLOW)), olga, ann)
    bot = entered(event, bob)
    turn = event.start().command(bot)["turn"]
    assert event.bet(10).run_out_the_clock().entry(bot).is_away
    connect(server, event.code, bot).send("bet", turn=turn).expect("stale")
    assert event.move(ann, "stand").stage == "playing"


def test_a_live_screen_marks_bots_and_shows_the_cost_of_mistakes(olga, ann, bob):
    event = Event(admitting(live()), olga, ann, new_bot(bob))
    event.start().bet(10, 10).moves("hit", "stand").grade()
    cost = event.entry(event.players[1]).cost_in_bets
    drawn = draw_leaders(event.tournament)
    assert drawn.count("bot-tag") == 1
    assert f'<small class="bot-tag">bot</small> <small>cost {cost:.3f}<' in drawn


def test_a_room_of_bots_plays_to_the_end_and_follows_play_again(server, olga, ann, bob):
    event = Event(admitting(live(hands=2, **SLOW)), olga)
    bots = [entered(event, ann), entered(event, bob, "Hitter")]
    sockets = [connect(server, event.code, bot) for bot in bots]
    desk = TournamentSocket(server, event.code, olga, screen=True).sync()
    for command in ("start", "pause", "resume", "next_hand", "play_again"):
        assert sockets[0].send(command, hand=0).expect("refusal")["code"] == "not_host"
    with ThreadPoolExecutor() as pool, closing(sockets[0]), closing(sockets[1]):
        playing = [
            pool.submit(play_out, *each) for each in zip(sockets, ("stand", "hit"), strict=True)
        ]
        desk.say("start")
        for hand in (1, 2):
            desk.until(lambda frame, hand=hand: frame["round"] == hand).reach("result")
            desk.say("next_hand", hand=hand)
        ends = [each.result() for each in playing]
    stored = [event.entry(bot) for bot in bots]
    assert [(end["stage"], end["place"], end["cost_in_bets"]) for end in ends] == [
        ("ended", entry.place, entry.cost_in_bets) for entry in stored
    ]
    assert [entry.hands_played for entry in stored] == [2, 2]
    waiting = connect(server, event.code, bots[0]).sync()
    desk.say("play_again")
    following = waiting.until(lambda frame: frame["tournament"]["next"]).table["tournament"]
    assert call(bots[0], f"/api/tournaments/{following['next']}/join/", {}).status_code == 200
    assert play_again.open_next(code=event.code, player_id=olga.pk).entrants == 1
    assert list(audit_tournaments()) == []


def test_after_a_pause_a_bot_is_asked_again_under_a_new_turn(olga, ann):
    event = Event(admitting(live()), olga, bot := new_bot(ann)).start()
    before = event.frame(bot)["you"]
    after = event.organise("pause").organise("resume").frame(bot)["you"]
    assert after["commands"] == before["commands"]
    assert after["turn"] > before["turn"]


def test_a_removed_bot_is_told_that_it_is_over(ann, work):
    bot = entered(work, ann)
    assert not work.frame(bot)["tournament"]["over"]
    frame = work.organise("remove", entry_id=work.entry(bot).pk).frame(bot)
    assert (frame["tournament"]["over"], frame["tournament"]["removed"]) == (True, True)


def test_bots_play_homework_while_its_screen_follows_with_no_card(server, olga, ann, bob, work):
    screen = TournamentSocket(server, work.code, olga, screen=True).sync()
    hitter, quitter = entered(work, ann, "Hitter"), entered(work, bob)
    end = play_out(connect(server, work.code, quitter), "surrender")
    assert (end["hands_right"], end["cost_in_bets"]) == (1, work.entry(quitter).cost_in_bets)
    board = screen.until(lambda frame: frame["homework"]["finished"] == 1).table["leaders"]
    assert board.index("1 of 2 right") < board.index("Hitter") < board.index("0 of 2 played")
    play_out(connect(server, work.code, hitter), "hit")
    screen.until(lambda frame: frame["homework"]["finished"] == 2)
    assert secrets_in("".join(screen.received), "6D 10D KS 9H 5H 4S 6S KD") == []
    assert list(audit_tournaments()) == []


def test_only_the_organiser_sees_the_screen_of_open_homework(server, olga, ann, work):
    bot = entered(work, ann)
    address = f"{work.url}screen/"
    assert [log_in(each).get(address).status_code for each in (olga, ann)] == [200, 403]
    for watcher in (None, ann, bot):
        socket = Socket(server, work.code, watcher, path=f"/ws{address}")
        with pytest.raises(ConnectionClosed, match="4404"):
            socket.expect("screen")
    work.organise("end")
    assert log_in(ann).get(address).status_code == 200


def test_a_crowded_screen_keeps_lines_for_those_still_playing(work):
    now = work.tournament.created_at
    Entry.objects.bulk_create(
        Entry(
            tournament=work.tournament,
            stack=0,
            typed_name=f"P{n}",
            cost=n,
            finished_at=now if n < 200 else None,
        )
        for n in range(300)
    )
    board = read_screen(work.code, set()).frame["leaders"]
    assert (board.count("<li"), board.count('class="unfinished"')) == (48, 12)
    assert "And 164 more finished, and 88 more playing." in board


def test_the_daily_deal_has_no_big_screen(db):
    code = daily_deal(today()).code
    assert log_in(new_player("wes")).get(f"/tournaments/{code}/screen/").status_code == 404
