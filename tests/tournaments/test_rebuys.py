import csv

import pytest

from tables.engine.errors import RefusalError
from tables.realtime.messages import StaleError
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.frames.results import results_of
from tables.tournaments.frames.room import read_screen
from tables.tournaments.models import EndReason, Entry, TournamentStage
from tables.tournaments.queries.hands import csv_lines, own_entries
from tables.tournaments.services import play
from tests.helpers.sockets import log_in
from tests.tournaments.playing import Event, live


@pytest.fixture(autouse=True)
def audited(db):
    yield
    assert list(audit_tournaments()) == []


@pytest.fixture
def bust(olga, ann, bob):
    """The result of hand 1 of 5, which left Ann 5 chips and Bob 90. A stand wins hand 2."""
    event = Event(live(stack=100, hands=5, allows_rebuys=True), olga, ann, bob)
    return event.start().bet(95, 10).moves("stand", "stand").grade()


def commands(event, player):
    return event.frame(player)["you"]["commands"]


def test_a_rebuy_adds_a_stack_to_what_is_left_and_moves_no_place(bust, ann):
    assert commands(bust, ann) == ["rebuy", "sit_out", "leave"]
    assert "100 chips. They come off" in bust.frame(ann)["you"]["warning"]
    bust.rebuy(ann)
    assert (bust.each("stack"), bust.each("chips")) == ([105, 90], [5, 90])
    assert list(audit_tournaments()) == []
    bust.next_hand().bet(50, 10).time_out_the_hand().grade()
    assert (bust.each("stack"), bust.each("place")) == ([55, 80], [2, 1])
    assert bust.each("chips") == [-45, 80]


def test_a_doubled_tap_buys_one_stack(bust, ann):
    tap = bust.command(ann)
    play.rebuy(**tap)
    with pytest.raises(StaleError):
        play.rebuy(**tap)
    with pytest.raises(RefusalError, match="when you can't make the smallest bet"):
        bust.rebuy(ann)
    assert bust.entry(ann).rebuys == [2]


def test_there_is_no_rebuy_unless_the_organiser_allows_it(olga, ann, bob):
    event = Event(live(stack=100), olga, ann, bob).start().bet(100, 10).moves("stand", "stand")
    assert commands(event, ann) == ["leave"]
    with pytest.raises(RefusalError, match="no rebuys"):
        event.rebuy(ann)


def test_the_room_waits_for_a_rebuy_and_then_for_its_bet(bust, ann):
    bust.next_hand().bet(None, 10)
    assert read_screen(bust.code, set()).frame["progress"]["waiting"] == ["ann"]
    with pytest.raises(RefusalError, match="take a rebuy first"):
        bust.bet(10)
    assert bust.rebuy(ann).stage == TournamentStage.BETTING
    assert bust.frame(ann)["you"]["default_bet"] == 10
    assert bust.bet(10).stage == TournamentStage.PLAYING


def test_the_clock_buys_nothing_and_stops_waiting_after_two_hands(bust, ann):
    for _ in range(2):
        assert bust.next_hand().bet(None, 10).stage == TournamentStage.BETTING
        bust.time_out_the_hand()
    assert bust.next_hand().bet(None, 10).stage != TournamentStage.BETTING
    assert (bust.entry(ann).stack, bust.entry(ann).rebuys) == (5, [])
    bust.time_out_the_hand().rebuy(ann).next_hand().bet(None, 10)
    assert bust.stage == TournamentStage.BETTING
    chart = results_of(bust.time_out_the_hand().tournament).stacks.chart
    [line] = [line for line in chart.legend if "ann" in line]
    assert line.points == [(0, 100), (1, 5), (4, 5), (5, bust.entry(ann).chips)]


def test_sitting_out_holds_nobody_up_and_leaves_the_offer_open(bust, ann):
    play.sit_out(**bust.next_hand().bet(None, 10).command(ann))
    assert bust.stage == TournamentStage.PLAYING
    with pytest.raises(RefusalError, match="between hands"):
        bust.rebuy(ann)
    assert commands(bust.time_out_the_hand(), ann) == ["rebuy", "leave"]


def test_with_everyone_out_it_goes_on_only_if_someone_rebuys(olga, ann, bob):
    for rebuyers, stage in (([ann], TournamentStage.PLAYING), ([], TournamentStage.ENDED)):
        event = Event(live(stack=100, allows_rebuys=True), olga, ann, bob).start()
        event.bet(100, 100).moves("stand", "stand").next_hand().rebuy(*rebuyers)
        assert event.run_out_the_clock().stage == stage
    assert (event.tournament.end_reason, event.tournament.hands_done) == (EndReason.NO_REBUY, 1)
    assert "nobody took a rebuy" in event.frame(ann)["you"]["status"]


def test_there_is_no_rebuy_after_the_last_hand_in_a_pause_or_for_the_removed(bust, olga, ann):
    with pytest.raises(RefusalError, match="paused"):
        bust.organise("pause").rebuy(ann)
    with pytest.raises(RefusalError, match="removed"):
        bust.organise("resume").organise("remove", entry_id=bust.entry(ann).pk).rebuy(ann)
    last = Event(live(stack=100, hands=1, allows_rebuys=True), olga, ann).start().bet(100)
    assert commands(last.moves("stand"), ann) == ["leave"]
    with pytest.raises(RefusalError, match="until the last is dealt"):
        last.rebuy(ann)


def test_an_end_in_mid_hand_calls_off_its_rebuy(bust, ann):
    bust.next_hand().rebuy(ann).bet(50, 10).organise("end")
    entry = bust.entry(ann)
    assert (entry.stack, entry.rebought, entry.rebuys) == (5, 0, [])


def test_a_latecomer_with_too_little_may_rebuy(olga, ann, bob):
    event = Event(live(stack=15, allows_rebuys=True), olga, ann).start().bet(10).moves("hit")
    event.next_hand().join(bob).bet(10)
    assert event.stage == TournamentStage.BETTING
    assert event.rebuy(bob).entry(bob).stack == 20


def test_every_list_of_places_and_every_export_shows_the_subtraction(bust, olga, ann):
    bust.rebuy(ann).next_hand().bet(50, 10).time_out_the_hand().grade()
    screen, working = read_screen(bust.code, {olga.pk}).frame_for(olga.pk), "55 − 100 rebought"
    for shown in (screen["leaders"], screen["roster"]):
        assert working in shown
        assert "−45" in shown
    results = results_of(bust.organise("end").tournament)
    review = log_in(ann).get(f"{bust.url}players/{bust.entry(ann).pk}/").text
    assert all(working in shown for shown in (results.places, results.podium, review))
    assert "−45 chips: a stack of 55, less 100 rebought" in log_in(ann).get(bust.url).text
    rows = csv.DictReader("".join(csv_lines(bust.tournament)).splitlines())
    assert [
        (row["stack"], row["rebought"], row["stack_less_rebuys"])
        for row in rows
        if row["player"] == "ann"
    ] == [("5", "0", "5"), ("55", "100", "-45")]
    [exported] = own_entries(ann)
    assert (exported["rebuys_before_hands"], exported["stack_less_rebuys"]) == ([2], -45)


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ({"rebought": 100}, "wrong sum of rebuys"),
        ({"rebought": 100, "stack": 190, "rebuys_text": "2"}, "could not have taken"),
    ],
)
def test_the_audit_finds_a_false_rebuy(bust, bob, damage, finding):
    entry = bust.entry(bob)
    Entry.objects.filter(pk=entry.pk).update(**damage)
    assert finding in " ".join(audit_tournaments())
    entry.save()
