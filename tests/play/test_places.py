"""The count of places, the line, and the measure of how many places there are."""

import pytest

from tables.engine.errors import RefusalError
from tables.play.admission import capacity
from tables.play.admission import places as limits
from tables.play.admission.capacity import Capacity, Usage
from tables.play.admission.places import Places

EVERYONE = range(10_000)


class Site(Places):
    """Players 1 and 2 hold places, on a clock that the test sets."""

    def __init__(self, *line):
        self.now = 0
        super().__init__(lambda: self.now)
        assert self.take(1, 2)
        assert self.take(2, 2)
        for player in line:
            self.join_line(player)


def test_places_go_in_order_of_arrival_and_asking_again_changes_nothing():
    site = Site(5, 4, 3, 5)
    assert site.advance(2, EVERYONE) == []
    site.release(1)
    assert not site.take(6, 2)
    assert site.advance(2, EVERYONE) == [5]
    assert [site.position(player) for player in (4, 3, 5)] == [1, 2, None]


@pytest.mark.parametrize(
    ("connected", "seconds"), [([1, 3], limits.IDLE_SECONDS), ([3], limits.AWAY_SECONDS)]
)
def test_a_place_falls_free_when_its_player_idles_and_sooner_if_they_go(connected, seconds):
    site = Site(3)
    site.now = seconds
    site.hold(2)
    assert site.advance(2, connected) == []
    site.now += 1
    assert site.advance(2, connected) == [3]
    assert set(site.held) == {2, 3}


def test_someone_who_is_away_keeps_their_position_for_a_while_and_holds_up_nobody():
    site = Site(3, 4, 5)
    site.now = limits.ARRIVING_SECONDS + 1
    assert site.advance(3, [1, 2, 4, 5]) == [4]
    assert list(site.line) == [3, 5]
    site.now = limits.AWAY_SECONDS + 1
    site.advance(3, [1, 2, 4, 5])
    assert list(site.line) == [5]


def test_a_waiter_who_got_a_place_in_another_way_is_told_so():
    site = Site(3, 4)
    site.hold(4)
    assert site.advance(2, EVERYONE) == [4]


def test_a_full_line_refuses_a_newcomer_but_nobody_who_is_in_it():
    site = Site(*range(3, 3 + limits.LONGEST_LINE))
    site.join_line(3)
    with pytest.raises(RefusalError) as refusal:
        site.join_line(9999)
    assert (refusal.value.code, site.position(3), site.position(9999)) == ("line_full", 1, None)


def test_a_long_line_moves_by_degrees_and_only_its_front_hears_of_each_step():
    site = Site(*range(3, 1003))
    assert (len(site.news()), site.news()) == (1000, {})
    assert site.advance(3, EVERYONE) == [3]
    assert site.news() == {player: player - 3 for player in range(4, 13)}
    assert len(site.advance(500, EVERYONE)) == limits.LET_IN_AT_ONCE


def places_after(*samples):
    """Each sample is its seconds, moves, CPU seconds, and the wait for the table thread."""
    measure = Capacity()
    at, cpu = Usage.now()
    for seconds, moves, spent, wait in samples:
        measure.moves, at, cpu = measure.moves + moves, at + seconds, cpu + spent
        measure.observe(Usage(at, cpu), wait)
    return measure.places


def filling(milliseconds):
    """The players whose moves, at this cost each, take the share of a core that is allowed."""
    return pytest.approx(capacity.SHARE * 2000 / milliseconds, rel=0.02)


QUICK, SLOW, SATURATED = (1, 100, 0.3, 0), (1, 50, 0.75, 0), (1, 250, 1, 0.3)


@pytest.mark.parametrize(
    ("samples", "places"),
    [
        ([QUICK], capacity.FIRST_PLACES),
        ([QUICK] * 5, filling(3)),
        ([SLOW] * 3, filling(15)),
        ([SATURATED] * 5, filling(4)),
        ([(1, 100, 0.3, 0.3)] * 5, filling(10)),
        ([(1, 100, 0.3, 0.05)] * 5, filling(6.5)),
        ([QUICK] * 9 + [SLOW], filling(3)),
        ([QUICK] * 9 + [SLOW] * 2, filling(15)),
        ([QUICK] * 9 + [(1, 1, 0.05, 0)] * 500, filling(3)),
        ([(5, 40, 5, 0)] * 9, capacity.FEWEST_PLACES),
    ],
    ids=[
        "cold",
        "quick",
        "slow",
        "unpaced",
        "slow disk",
        "strained",
        "a blip",
        "slowing",
        "idling",
        "floor",
    ],
)
def test_the_places_follow_from_what_a_move_costs(samples, places):
    assert places_after(*samples) == places


def test_places_come_back_slowly_after_the_process_has_been_swamped():
    swamped = [QUICK] * 9 + [(1, 100, 0.3, 0.3)] * 2
    assert places_after(*swamped, *[QUICK] * 5) < 1.2 * places_after(*swamped)
    assert places_after(*swamped, *[QUICK] * 60) == filling(3)


def test_the_operator_may_fix_the_number(settings):
    settings.PLACES = 7
    assert places_after(*[QUICK] * 9) == 7
