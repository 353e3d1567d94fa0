import random
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from tables.bank.models import LedgerEntry
from tables.coach.counts import full_shoe
from tables.coach.verdicts import grade_round
from tables.engine.errors import RefusalError
from tables.engine.inputs import Move
from tables.engine.log import read_log
from tables.engine.rules import CASINO, LONDON, STRIP, EarlySurrender
from tables.play.models.rounds import RoundRecord
from tables.realtime import outages
from tables.realtime.messages import StaleError
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.frames.room import read_screen
from tables.tournaments.models import TournamentStage
from tables.tournaments.queries.receipt import receipt_of
from tables.tournaments.queries.standings import best_played
from tables.tournaments.services import joining, organising, play
from tests.helpers.playing import new_player
from tests.solved import chart_for
from tests.tournaments.playing import (
    ACE,
    BLACKJACK,
    BUST,
    EIGHTS,
    EIGHTS_AGAINST_TEN,
    ELEVEN,
    SIXTEEN,
    Event,
    live,
)

EARLY = replace(STRIP, early_surrender=EarlySurrender.ANY)


def test_everyone_gets_the_same_cards_and_the_stage_ends_when_all_have_answered(event, ann, bob):
    ledger = LedgerEntry.objects.count()
    assert event.bet(100).stage == TournamentStage.BETTING
    assert event.bet(None, 50).stage == TournamentStage.PLAYING
    assert event.frame(ann)["cards"] == event.frame(bob)["cards"]
    assert event.frame(ann)["cards"] == {"dealer": ["XX KS"], "0": ["6D 10D"]}
    assert event.move(ann, "hit").stage == TournamentStage.PLAYING
    assert event.move(bob, "stand").stage == TournamentStage.RESULT
    assert event.frame(ann)["cards"] == {"dealer": ["9H KS"], "0": ["6D 10D 5H"]}
    assert (event.each("stack"), event.each("place")) == ([1100, 950], [1, 2])
    assert (LedgerEntry.objects.count(), RoundRecord.objects.count()) == (ledger, 0)


def test_split_hands_draw_in_turn_from_the_front_of_the_shoe(olga, ann, bob):
    event = Event(live(EIGHTS), olga, ann, bob).start().bet(10, 10)
    event.moves("split double stand", "stand")
    assert event.frame(ann)["cards"] == {"dealer": ["10S 6S 4C"], "0": ["8H 2D 7C", "8S 3H"]}
    assert event.frame(bob)["cards"]["dealer"] == ["10S 6S 4C"]


def test_a_player_who_has_bust_sees_the_dealers_cards_only_when_all_have_finished(olga, ann, bob):
    event = Event(live(BUST), olga, ann, bob).start().bet(10, 10).move(ann, "hit")
    assert event.frame(ann)["cards"] == {"dealer": ["XX 6H"], "0": ["6S 10S JH"]}
    assert event.each("stack") == [1000, 1000]
    assert event.move(bob, "stand").frame(ann)["cards"]["dealer"] == ["QH 6H 4S"]


def test_a_face_down_double_stays_down_until_all_have_finished(olga, ann, bob):
    rules = replace(STRIP, double_face_down=True)
    event = Event(live(rules=rules), olga, ann, bob).start().bet(10, 10).move(ann, "double")
    assert event.frame(ann)["cards"]["0"] == ["6D 10D XX"]


@pytest.mark.parametrize("seed", [ACE, BLACKJACK])
def test_nobody_plays_or_learns_of_a_blackjack_until_all_have_answered_insurance(
    seed, olga, ann, bob
):
    event = Event(live(seed), olga, ann, bob).start().bet(100, 100).move(ann, "insure")
    you = event.frame(ann)["you"]
    assert (you["commands"], you["status"], you["balance"]) == (
        ["leave"],
        "Waiting for the others.",
        850,
    )
    with pytest.raises(RefusalError, match="no decision to make now"):
        event.move(ann, "hit")
    event.move(bob, "decline")
    ends = {
        ACE: (TournamentStage.PLAYING, [1000, 1000]),
        BLACKJACK: (TournamentStage.RESULT, [1000, 900]),
    }
    assert (event.stage, event.each("stack")) == ends[seed]


def test_early_surrender_is_asked_of_the_room_before_insurance(olga, ann, bob):
    event = Event(live(BLACKJACK, EARLY), olga, ann, bob).start().bet(100, 100)
    assert event.stage == TournamentStage.SURRENDER
    assert event.moves("surrender", "play_on").stage == TournamentStage.INSURANCE
    assert event.frame(ann)["cards"]["dealer"] == ["XX AS"]
    assert event.move(bob, "decline").each("stack") == [950, 900]


def test_a_missing_bet_is_the_smallest_and_a_missing_decision_stands(event, bob):
    event.bet(100).run_out_the_clock().moves("hit").run_out_the_clock()
    assert event.each("stack") == [1100, 990]
    assert event.frame(bob)["you"]["warning"] == "Time ran out, so the dealer answered for you."
    assert event.run_out_the_clock().tournament.hand == 2


def test_nobody_waits_for_one_who_missed_two_hands_until_they_act_again(olga, ann, bob):
    event = Event(live(hands=5), olga, ann, bob).start()
    for _ in range(2):
        assert event.bet(10).stage == TournamentStage.BETTING
        event.time_out_the_hand().next_hand()
    assert event.bet(10).stage != TournamentStage.BETTING
    play.come_back(code=event.code, player_id=bob.pk)
    event.time_out_the_hand().next_hand()
    play.come_back(code=event.code, player_id=bob.pk)
    assert event.bet(10).stage == TournamentStage.BETTING


def test_nobody_waits_for_one_who_left_until_they_act_again(event, ann, bob):
    event.bet(10)
    play.leave(code=event.code, player_id=bob.pk)
    assert event.move(ann, "hit").stage == TournamentStage.RESULT
    assert event.each("stack") == [1010, 990]
    event.next_hand().bet(None, 20).bet(10).move(ann, "stand")
    assert event.stage == TournamentStage.PLAYING


def test_leaving_before_the_start_withdraws_the_entry(olga, ann):
    event = Event(live(), olga, ann)
    play.leave(code=event.code, player_id=ann.pk)
    assert (event.entry(ann), event.tournament.entrants) == (None, 0)
    with pytest.raises(RefusalError, match="Nobody has joined"):
        event.start()


def test_a_latecomer_pays_the_smallest_bet_for_each_hand_missed(event, cat):
    dan, eve = new_player("dan"), new_player("eve")
    event.bet(10, 10).join(cat)
    assert event.frame(cat)["you"]["status"] == "You join the next hand."
    event.moves("hit", "stand").next_hand().join(dan)
    assert event.each("stack")[2:] == [990, 990]
    assert event.bet(10, 10, 10).stage == TournamentStage.BETTING
    event.time_out_the_hand().next_hand().run_out_the_clock()
    with pytest.raises(RefusalError, match="too late"):
        event.join(eve)


def test_a_player_who_cannot_make_the_smallest_bet_is_out_and_watches(olga, ann, bob):
    event = Event(live(stack=105), olga, ann, bob).start().bet(10, 100).moves("hit", "stand")
    assert event.next_hand().frame(bob)["you"]["commands"] == ["leave"]
    with pytest.raises(RefusalError, match="out of chips"):
        event.bet(None, 10)
    frame = event.bet(10).frame(bob)
    assert (frame["cards"]["0"], frame["you"]["status_code"]) == (["10D KC"], "out_of_money")
    assert event.move(ann, "stand").entry(bob).stack == 5


def test_equal_stacks_go_by_the_cost_of_mistakes_and_then_share_a_place(olga, ann, bob, cat):
    dan = new_player("dan")
    event = Event(live(BUST, hands=1), olga, ann, bob, cat, dan).start().bet(10, 10, 10, 20)
    event.moves("hit", "stand", "stand", "stand").grade().next_hand()
    assert event.each("stack") == [990, 990, 990, 980]
    assert event.each("place") == [3, 1, 1, 4]
    assert event.entry(ann).cost_in_bets == pytest.approx(0.27, abs=0.02)
    assert [line.entry.name for line in best_played(event.tournament)] == ["bob", "cat", "dan"]


def test_best_played_is_among_those_who_played_every_hand(olga, ann, bob, cat):
    event = Event(live(BUST), olga, ann, bob).start().bet(10).run_out_the_clock()
    event.join(cat).moves("hit").run_out_the_clock().grade()
    assert event.each("cost")[1:] == [0, 0]
    assert [line.entry.name for line in best_played(event.tournament)] == ["ann"]


def test_the_coach_speaks_only_once_the_hand_is_over_for_everyone(olga, ann, bob):
    event = Event(live(BUST), olga, ann, bob).start().bet(100, 10).move(ann, "hit").grade()
    assert "coach" not in event.frame(ann)["you"]
    assert "hint" not in event.frame(bob)["you"]["commands"]
    event.move(bob, "stand").grade()
    assert event.frame(ann)["you"]["coach"]["text"].startswith("Hitting 16 cost 2")
    assert event.frame(bob)["you"]["coach"]["tone"] == "good"


def test_a_repeated_command_does_nothing(event, ann, olga):
    bet = event.command(ann)
    play.place_bet(**bet, amount=10)
    event.bet(None, 10)
    hit = event.command(ann)
    play.decide(**hit, move=Move.HIT)
    event.moves("", "stand").next_hand()
    version = event.tournament.version
    for repeat in (
        lambda: play.place_bet(**bet, amount=10),
        lambda: play.decide(**hit, move=Move.HIT),
        lambda: event.organise("next_hand", hand=1),
        lambda: event.organise("resume"),
        event.start,
    ):
        with pytest.raises(StaleError):
            repeat()
    assert event.tournament.version == version


@pytest.mark.parametrize(
    ("amount", "cause"), [(9, "below the smallest"), (501, "above the largest"), (400, "only 300")]
)
def test_a_bet_outside_the_limits_or_the_stack_is_refused(amount, cause, olga, ann):
    with pytest.raises(RefusalError, match=cause):
        Event(live(stack=300), olga, ann).start().bet(amount)


def test_a_bet_can_be_taken_back_until_the_deal(event, ann):
    event.bet(100)
    play.take_back(**event.command(ann))
    assert event.bet(None, 10).stage == TournamentStage.BETTING
    assert event.bet(30).frame(ann)["you"]["balance"] == 970
    with pytest.raises(RefusalError, match="no bet to take back"):
        play.take_back(**event.command(ann))


def test_a_pause_stops_the_clock_and_the_play(event, ann):
    event.organise("pause")
    assert (event.tournament.deadline, event.frame(ann)["you"]["commands"]) == (None, ["leave"])
    with pytest.raises(RefusalError, match="paused"):
        event.bet(10)
    assert event.organise("resume").tournament.seconds_left > 5
    assert event.bet(10, 10).stage == TournamentStage.PLAYING


def test_a_result_with_no_clock_waits_for_the_organiser(olga, ann):
    event = Event(live(result_seconds=0), olga, ann).start().bet(10).moves("hit")
    assert event.tournament.deadline is None
    assert read_screen(event.code, {olga.pk}).frame_for(olga.pk)["commands"] == ["next_hand"]


def test_only_the_organiser_runs_the_tournament(event, ann, bob):
    sender = {"code": event.code, "player_id": ann.pk}
    for command in (organising.start, organising.pause, organising.resume, organising.end):
        with pytest.raises(RefusalError, match="Only the organiser"):
            command(**sender)
    with pytest.raises(RefusalError, match="Only the organiser"):
        organising.remove(**sender, entry_id=event.entry(bob).pk)
    screen = read_screen(event.code, {ann.pk, event.organiser.pk})
    assert "roster" in screen.frame_for(event.organiser.pk)
    assert "roster" not in screen.frame_for(ann.pk)


def test_a_removed_player_is_told_and_stays_out_until_let_back_in(event, ann, bob):
    removal = {"entry_id": event.entry(bob).pk}
    event.bet(10, 500).moves("hit").organise("remove", **removal).organise("remove", **removal)
    assert (event.stage, event.tournament.entrants) == (TournamentStage.RESULT, 1)
    assert "removed you" in event.frame(bob)["you"]["status"]
    joining.join(code=event.code, player=bob)
    with pytest.raises(RefusalError, match="removed you"):
        event.next_hand().bet(None, 10)
    event.bet(10).moves("stand").next_hand().organise("remove", **removal, removed=False)
    assert (event.bet(10).stage, event.entry(bob).stack) == (
        TournamentStage.BETTING,
        1000 - 500 - 10,
    )
    assert list(audit_tournaments()) == []


def test_removing_a_player_and_letting_them_back_in_cancels_no_bet(olga, ann, bob, cat):
    event = Event(live(BUST), olga, ann, bob, cat).start().bet(500, 10, 10).moves("hit")
    for player in (ann, bob):
        for removed in (True, False):
            event.organise("remove", entry_id=event.entry(player).pk, removed=removed)
    assert event.move(cat, "stand").stage == TournamentStage.PLAYING
    assert event.move(bob, "surrender").each("stack") == [500, 995, 990]
    assert list(audit_tournaments()) == []


@pytest.mark.parametrize("seed", [SIXTEEN, ELEVEN, EIGHTS_AGAINST_TEN])
def test_grades_are_the_tables_own_where_playing_on_may_lead_to_a_second_stake(
    seed, olga, ann, bob
):
    event = Event(live(seed, EARLY), olga, ann, bob).start().bet(10, 500)
    rules = event.moves("surrender", "play_on").move(bob, "stand").grade().tournament.rules
    for hand in event.tournament.played_hands.all():
        played = {"bets": [hand.first_bet], "log": read_log(hand.log), "before": full_shoe(6)}
        assert hand.grades == list(grade_round(rules=rules, chart=chart_for(rules), **played))


def test_ending_in_mid_hand_calls_that_hand_off(event, ann, cat):
    event.bet(10, 10).moves("hit", "stand").next_hand().bet(500, 500).join(cat).move(ann, "stand")
    event.organise("end").organise("end")
    assert (event.each("stack"), event.each("place")) == ([1010, 990, 990], [1, 2, 2])
    assert event.frame(ann)["tournament"]["playing"] is False
    assert list(audit_tournaments()) == []


def test_a_clock_that_ran_out_in_an_outage_starts_afresh(event, monkeypatch):
    monkeypatch.setattr(outages, "_watch", outages._Watch())
    outages.note_failure()
    event.run_out_the_clock()
    assert event.stage == TournamentStage.BETTING
    assert event.tournament.deadline > timezone.now() + timedelta(seconds=5)


@pytest.mark.parametrize(
    "rules", [CASINO, LONDON, EARLY], ids=["casino", "london", "early surrender"]
)
def test_a_tournament_of_random_play_and_mishaps_audits_and_verifies(rules, olga, ann, bob, cat):
    rng = random.Random(rules.key + str(rules.hole_card))
    event = Event(live(rng.randrange(10**6), rules, hands=12, stack=400), olga, ann, bob).start()
    while event.stage != TournamentStage.ENDED:
        if event.tournament.hand == 3 and cat not in event.players:
            event.join(cat)
        player = rng.choice(event.players)
        you = event.frame(player)["you"]
        moves = [command for command in you["commands"] if command in list(Move)]
        if event.stage == TournamentStage.RESULT or rng.random() < 0.08:
            event.run_out_the_clock()
        elif "bet" in you["commands"]:
            play.place_bet(**event.command(player), amount=min(rng.randint(10, 99), you["balance"]))
        elif moves:
            event.move(player, rng.choice(moves))
    event.grade()
    assert event.tournament.hands_done > 3
    assert list(audit_tournaments()) == []
    assert receipt_of(event.tournament).differences() == []
    assert event.tournament.played_hands.filter(cost__gt=0).exists()
