"""Seasons, and the members' daily deal."""

from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from tables.accounts import services as accounts
from tables.accounts.models import Player
from tables.clubs import services
from tables.clubs.events import seasons, standings
from tables.clubs.events.queries import events_panel
from tables.clubs.members import services as members
from tables.clubs.models.clubs import Member, MemberStatus
from tables.engine.errors import RefusalError
from tables.tournaments.models import Entry, Tournament, TournamentStage
from tables.tournaments.services import organising
from tables.tournaments.services.daily import daily_deal, today
from tests.clubs.people import leader_of, member_of, new_club, outsiders
from tests.helpers.sockets import log_in
from tests.helpers.statements import counted_statements
from tests.tournaments.playing import Event, live


@pytest.fixture
def club(room, cat, charts):
    members.join(room.pk, cat, "Cat Cooper")
    return room


def begin(club, *players, hands=1):
    return Event(live(club=club, hands=hands), leader_of(club).player, *players).start()


def hold(club, **bets):
    """An event of one hand that everyone loses, so that the smallest bet wins."""
    event = begin(club, *(Player.objects.get(username=name) for name in bets))
    return event.bet(*bets.values()).moves(*["stand"] * len(bets)).grade().next_hand()


def summary(table):
    return [(row.place, row.name, row.points) for row in table.rows]


def present(club):
    return events_panel(leader_of(club)).season


def closed(club, number=1):
    return standings.closed_season(club.seasons.get(number=number))


def test_a_season_adds_up_places_and_equal_places_get_equal_points(club, ann):
    first = hold(club, ann=10, bob=20, cat=20)
    hold(club, bob=10, cat=20, ann=30)
    assert summary(present(club)) == [
        (1, "Ann Archer", 4),
        (1, "Bob Baker", 4),
        (3, "Cat Cooper", 3),
    ]
    page = log_in(ann).get(f"{club.get_absolute_url()}season/").text
    assert '<td data-place="3">3</td><td data-place="1">1</td>' in page
    assert f"{first.url}results/" in page
    assert "Leave out" not in page
    assert "Cat Cooper" in log_in(ann).get(club.get_absolute_url()).text


def test_an_event_that_was_called_off_or_had_one_player_gives_no_points(club, ann, bob):
    begin(club, ann, bob).bet(10, 20).organise("end")
    hold(club, ann=10)
    assert [(each.players, each.counts) for each in present(club).fixtures] == [(1, 0), (0, 0)]
    with pytest.raises(RefusalError, match="nothing to close"):
        seasons.close(leader_of(club), 1)


def test_the_removed_and_those_who_played_no_hand_score_nothing(club, olga, ann, bob, cat):
    event = begin(club, ann, bob, cat, hands=2).bet(50, 60, 10).moves(*["stand"] * 3).grade()
    event.organise("remove", entry_id=event.entry(cat).pk).join(olga).organise("end")
    assert event.entry(olga).place == 1
    assert summary(present(club)) == [(1, "Ann Archer", 2), (2, "Bob Baker", 1)]


def test_a_latecomer_who_played_scores_by_their_place(club, ann, bob):
    event = begin(club, ann, hands=2).bet(100).moves("stand").join(bob).next_hand()
    event.bet(10, 10).moves("stand", "stand").grade().next_hand()
    assert summary(present(club)) == [(1, "Bob Baker", 2), (2, "Ann Archer", 1)]


def test_a_season_follows_late_grades_and_cannot_close_before_them(club, ann, bob):
    event = begin(club, ann, bob).bet(20, 10).moves("surrender", "stand").next_hand()
    assert [row.place for row in present(club).rows] == [1, 1]
    with pytest.raises(RefusalError, match="still being graded"):
        seasons.close(leader_of(club), 1)
    event.grade()
    seasons.close(leader_of(club), 1)
    assert summary(closed(club)) == [(1, "Ann Archer", 2), (2, "Bob Baker", 1)]


def test_closing_acts_once_and_a_running_event_counts_in_the_next_season(club, olga, ann, bob):
    hold(club, ann=10, bob=20)
    running, browser = begin(club, ann, bob), log_in(olga)
    closing = f"{club.get_absolute_url()}season/1/close/"
    assert "Ann Archer will have won" in browser.get(closing).text
    assert "Champion" in browser.post(closing, follow=True).text
    running.bet(20, 10).moves("stand", "stand").grade().next_hand()
    browser.post(closing)
    browser.post(closing.replace("/1/", "/3/"))
    assert (club.seasons.count(), present(club).number) == (1, 2)
    assert (closed(club).first, present(club).first) == (["Ann Archer"], ["Bob Baker"])


def test_a_leader_leaves_an_event_out_until_its_season_closes(club, olga):
    hold(club, ann=10, bob=20)
    trial, browser = hold(club, cat=10, bob=20, ann=30), log_in(olga)
    address = f"{club.get_absolute_url()}season/events/{trial.code}/"
    for step, rows in [("leave-out", 2), ("leave-out", 2), ("count", 3), ("leave-out", 2)]:
        browser.post(f"{address}{step}/")
        assert len(present(club).rows) == rows
    seasons.close(leader_of(club), 1)
    assert "Season 1 is closed" in browser.post(f"{address}count/", follow=True).text
    assert [each.counts for each in closed(club).fixtures] == [False, True]
    assert present(club).fixtures == []


def test_a_closed_season_outlasts_its_members_but_a_deleted_name_goes(club, ann, bob, cat):
    for number in (1, 2):
        hold(club, ann=10, bob=20, cat=30)
        if number == 1:
            seasons.close(leader_of(club), 1)
    members.leave(member_of(club, bob))
    accounts.delete(ann)
    assert summary(closed(club)) == [
        (1, "Deleted player", 3),
        (2, "Bob Baker", 2),
        (3, "Cat Cooper", 1),
    ]
    assert summary(present(club)) == [(1, "Cat Cooper", 1)]
    for page in ("", "season/", "season/1/"):
        text = log_in(cat).get(club.get_absolute_url() + page).text
        assert ("Ann Archer" in text, "Deleted player" in text) == (False, True)
    services.delete(club.pk)


def test_only_members_read_a_season_and_only_its_leaders_change_it(client, club, ann, olga):
    event, home = hold(club, ann=10, bob=20), club.get_absolute_url()
    steps = ["season/1/close/", f"season/events/{event.code}/leave-out/"]
    others = outsiders(club)
    for player in [*others.values(), ann]:
        browser = log_in(player) if player else client
        for page in steps if player == ann else [*steps, "season/", "season/1/"]:
            statuses = {send(home + page).status_code for send in (browser.get, browser.post)}
            assert statuses == {403 if player else 302}
    rival = others["another club's leader"]
    theirs = rival.memberships.get().club.get_absolute_url()
    assert "not in this season" in log_in(rival).post(theirs + steps[1], follow=True).text
    assert log_in(ann).get(f"{home}season/2/").status_code == 404
    services.set_archived(leader_of(club), is_archived=True)
    assert all("archived" in log_in(olga).post(home + step, follow=True).text for step in steps)
    assert (len(present(club).rows), club.seasons.count()) == (2, 0)


def fill(club, people, events):
    """Give a club many members and ended events, without playing them."""
    start = Player.objects.count()
    players = Player.objects.bulk_create(
        Player(username=f"p{number}", name_key=f"p{number}")
        for number in range(start, start + people)
    )
    Member.objects.bulk_create(
        Member(club=club, player=player, name=f"Pupil {player.pk}", status=MemberStatus.MEMBER)
        for player in players
    )
    for number in range(events):
        ended = {"stage": TournamentStage.ENDED, "ended_at": timezone.now(), "hands_done": 3}
        event = organising.seal(live(club=club, **ended))
        event.save()
        Entry.objects.bulk_create(
            Entry(tournament=event, player=player, stack=0, hands_played=3, place=place)
            for place, player in enumerate(players[number:] + players[:number], 1)
        )


def test_the_pages_of_a_season_take_as_many_statements_for_250_members_as_for_few(olga):
    def costs(people, events):
        club, browser, counts = new_club(olga), log_in(olga), []
        fill(club, people, events)
        for page in ("", "season/", "season/1/close/", "season/1/", "season/1/?page=2"):
            with counted_statements() as statements:
                assert browser.get(club.get_absolute_url() + page).status_code == 200
            counts.append(len(statements))
            if "close" in page:
                seasons.close(leader_of(club), 1)
        return counts

    assert costs(3, 2) == costs(249, 40)


def test_members_see_each_others_daily_scores_by_name_and_for_their_own_date(club, ann, bob, cat):
    outsider, deal = outsiders(club)["removed member"], Event(daily_deal(today()))
    for player in (cat, bob, outsider):
        deal.join(player).finish(player)
    deal.join(ann).grade()
    board = events_panel(member_of(club, cat)).daily
    assert [(row.member.name, row.scores[-1]) for row in board.rows] == [
        ("Cat Cooper", deal.entry(cat).hands_right),
        ("Bob Baker", deal.entry(bob).hands_right),
    ]
    page = log_in(ann).get(club.get_absolute_url()).text
    assert "2 of 4 have played today" in page
    assert "Go on with today" in page

    Tournament.objects.filter(code=deal.code).update(
        day=timezone.localdate(timezone=ZoneInfo("Etc/GMT+12"))
    )
    for zone, column in [("Etc/GMT+12", -1), ("Etc/GMT-12", -2)]:
        with timezone.override(zone):
            scores = events_panel(member_of(club, cat)).daily.own.scores
            assert [scores[column]] == [score for score in scores if score is not None]
    services.set_archived(leader_of(club), is_archived=True)
    assert "Daily deal</h2>" not in log_in(cat).get(club.get_absolute_url()).text
