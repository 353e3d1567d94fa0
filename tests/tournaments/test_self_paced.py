import pytest
from django.utils import timezone

from tables.engine.errors import RefusalError
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.models import Tournament, TournamentStage
from tables.tournaments.queries.receipt import receipt_of
from tables.tournaments.queries.standings import standings
from tables.tournaments.services import play
from tests.helpers.forms import form_on
from tests.helpers.playing import new_player
from tests.helpers.sockets import log_in
from tests.tournaments.playing import BUST, Event, homework


def places(event):
    return [(line.entry.name, line.place) for line in standings(event.tournament)]


def test_rank_goes_by_the_cost_of_mistakes_and_not_by_luck(olga, ann, bob, cat):
    event = Event(homework(hands=1), olga, ann, bob, cat)
    event.moves("hit", "surrender", "surrender").grade()
    assert event.each("stack") == [1010, 995, 995]
    assert places(event) == [("bob", 1), ("cat", 1), ("ann", 3)]


def test_each_plays_at_their_own_pace_and_the_coach_speaks_after_each_hand(olga, ann, bob):
    event = Event(homework(BUST), olga, ann, bob).move(ann, "hit").grade()
    assert event.frame(ann)["cards"]["dealer"] == ["QH 6H"]
    assert event.frame(ann)["you"]["coach"]["tone"] == "mistake"
    assert event.frame(bob)["cards"]["dealer"] == ["XX 6H"]
    with pytest.raises(RefusalError, match="Finish this hand first"):
        play.next_hand(**event.command(bob))


def test_the_one_attempt_resumes_where_it_stopped(olga, ann):
    event = Event(homework(), olga, ann).move(ann, "stand")
    play.next_hand(**event.command(ann))
    before = event.frame(ann)
    after = event.join(ann).frame(ann)
    assert (after["tournament"]["hand"], after["cards"]) == (2, before["cards"])
    event.finish(ann).join(ann)
    with pytest.raises(RefusalError, match="every hand"):
        play.next_hand(**event.command(ann))


def test_an_attempt_unfinished_at_the_closing_time_has_no_place(olga, ann, bob, cat):
    event = Event(homework(), olga, ann, bob).finish(ann)
    Tournament.objects.update(deadline=timezone.now())
    for late in (lambda: event.move(bob, "stand"), lambda: event.join(cat)):
        with pytest.raises(RefusalError, match="has ended"):
            late()
    assert event.run_out_the_clock().stage == TournamentStage.ENDED
    assert places(event) == [("ann", 1), ("bob", None)]
    assert list(audit_tournaments()) == receipt_of(event.tournament).differences() == []


def test_the_organiser_who_sees_the_hands_is_not_ranked(olga, ann):
    event = Event(homework(), olga, olga, ann).finish(olga).finish(ann)
    assert (places(event), event.tournament.entrants) == ([("ann", 1)], 1)


def test_the_hands_of_open_homework_are_kept_from_those_who_could_still_play(
    olga, ann, bob, client
):
    event = Event(homework(), olga, ann, bob).finish(ann)
    pages = [f"{event.url}results/", f"{event.url}players/{event.entry(ann).pk}/"]
    for page in pages:
        assert [reader.get(page).status_code for reader in (client, log_in(bob))] == [302, 302]
        assert [log_in(player).get(page).status_code for player in (ann, olga)] == [200, 200]
    assert log_in(olga).get(f"{event.url}receipt.json").status_code == 404
    assert event.tournament.server_seed not in log_in(olga).get(f"{event.url}verify/").text
    event.organise("end")
    assert [client.get(page).status_code for page in pages] == [200, 200]


def test_the_organiser_sees_who_finished_their_scores_and_the_hardest_hands(olga, ann, bob):
    event = Event(homework(BUST, hands=1), olga, ann, bob).move(ann, "hit").grade()
    page = log_in(olga).get(event.url)
    assert "2 began, 1 finished" in page.text
    assert f"{event.entry(ann).cost_in_bets:.3f}" in page.text
    assert [hand.name for hand in page.context["hardest"]] == ["Hard 16"]


def test_trying_homework_leaves_its_link_the_organisers_overview(olga, ann):
    event, desk = Event(homework(), olga, ann), log_in(olga)
    assert desk.get(f"{event.url}try/").url == event.url
    assert form_on(desk, event.url, "Try it, unranked").send().url == f"{event.url}try/"
    assert desk.post(event.url).url == f"{event.url}try/"
    assert 'id="felt"' in desk.get(f"{event.url}try/").text
    assert "1 began, 0 finished" in desk.get(event.url).text
    event.finish(olga)
    assert "Unranked" in desk.get(f"{event.url}try/", follow=True).text
    assert "1 began, 0 finished" in desk.get(event.url).text
    assert log_in(ann).post(f"{event.url}try/").status_code == 403


def test_closed_homework_tells_the_late_the_cut_off_and_the_removed(olga, ann, bob, cat):
    event = Event(homework(), olga, ann, bob, rex := new_player("rex")).finish(ann)
    event.move(bob, "stand").organise("remove", entry_id=event.entry(rex).pk).run_out_the_clock()
    told = {player: log_in(player).get(event.url).text for player in (olga, ann, bob, cat, rex)}
    assert "finished 1 of its 2 hands" in told[bob]
    assert "too late to begin" in told[cat]
    assert "removed you" in told[rex]
    assert "notice warning" not in told[ann] + told[olga]
    assert "<h2>Places</h2>" in told[ann]
