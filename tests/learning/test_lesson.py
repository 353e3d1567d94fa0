import json

import pytest

from tables.accounts.models import Player
from tables.coach.counts import full_shoe
from tables.coach.situation import seat_situation
from tables.engine.cards import read_cards
from tables.engine.rules import LONDON, STRIP
from tables.learning.lesson.progress import FINISHED_HANDS
from tables.learning.lesson.scenes import scenes
from tables.learning.lesson.script import RULES
from tables.learning.models import LessonProgress
from tables.strategy.charts import CHARTS
from tests.helpers.playing import PASSWORD
from tests.helpers.sockets import log_in
from tests.learning.counters import AS_SCRIPT, downloaded
from tests.solved import chart_for

pytestmark = pytest.mark.django_db


def send(client, turn, command):
    return client.post("/learn/lesson/", {"turn": turn, "type": command}, headers=AS_SCRIPT)


def play(client, hands=6, first=1):
    """Make each right move, and return the frames that answer them."""
    moves = [(turn, s.way_on) for turn, s in enumerate(scenes()) if first <= s.number <= hands]
    return [send(client, *move).json()["frame"] for move in moves if move[1]]


def path_of(client):
    CHARTS.store(chart_for(STRIP))
    page = client.get("/learn/")
    return [part.done for part in page.context["path_parts"]], page.context["next_part"].title


def test_every_move_that_is_taught_is_the_charts_and_every_other_offered_is_allowed():
    for scene in filter(lambda scene: scene.taught, scenes()):
        situation = seat_situation(RULES, scene.view, full_shoe(6), seat=0, funds=scene.balance)
        assert chart_for(RULES).move(situation) is scene.taught.move
        assert scene.taught.move not in scene.taught.objections
        assert set(scene.commands) <= set(situation.moves)


def test_each_hand_uses_all_its_cards_and_ends_as_its_words_say():
    ends = [scene for scene in scenes() if not scene.taught]
    for end in ends:
        assert sum(len(hand.cards) for hand in end.view.hands) == len(read_cards(end.hand.cards))
    results = [(end.view.dealer.total.points, end.view.seat(0).net) for end in ends]
    assert results == [(17, 10), (25, 10), (20, -10), (18, 20), (17, 20), (19, 15)]
    assert ends[-1].balance == 165


def test_a_wrong_move_is_explained_and_deals_nothing(client):
    answer = send(client, 0, "hit").json()
    assert (answer["move"], "busts you" in answer["objection"]) == ("stand", True)
    assert "not on offer" in send(client, 0, "split").json()["objection"]
    assert "frame" not in send(client, 0, "next").json()
    assert path_of(client)[0][0] == 0


@pytest.mark.parametrize(("turn", "command"), [(-1, "hit"), (99, "hit"), ("x", "hit"), (0, "bet")])
def test_what_is_no_command_of_the_lesson_is_refused(client, turn, command):
    assert send(client, turn, command).status_code == 400


def test_no_frame_shows_the_hole_card_before_the_hand_is_over(client):
    frames = [client.get("/learn/lesson/").context["frame"], *play(client)]
    for frame, scene in zip(frames, scenes(), strict=True):
        hole = scene.hand.cards.split()[1]
        assert (hole in json.dumps(frame)) == (scene.taught is None)


def test_the_lesson_goes_on_from_the_first_unfinished_hand_and_makes_no_account(client):
    def opens_on(query=""):
        return client.get(f"/learn/lesson/{query}").context["frame"]["lesson"]["hand"]

    play(client, hands=3)
    play(client, hands=1)
    assert [opens_on(), opens_on("?hand=2"), opens_on("?hand=7")] == [4, 2, 4]
    assert play(client)[-1]["lesson"]["is_over"]
    assert (opens_on(), Player.objects.count()) == (1, 0)


def test_progress_follows_a_visitor_to_the_table_and_lasts_in_their_account(client):
    assert path_of(client) == ([0] * 5, "The first lesson")
    play(client)
    assert client.post("/play/", {"rules": "strip", "guest": "yes"}).url.startswith("/tables/")
    guest = Player.objects.get()
    assert path_of(log_in(guest)) == ([6, 0, 0, 0, 0], "Hard totals")
    assert downloaded(guest, "lesson") == [{"hands_done": 6, "later_hands": []}]


@pytest.mark.parametrize("has_account", [False, True])
def test_only_the_hands_that_were_played_count_as_done(client, ann, has_account):
    if has_account:
        client.force_login(ann)
    play(client, first=6)
    assert path_of(client) == ([1, 0, 0, 0, 0], "The first lesson")
    play(client, hands=2)
    client.post("/accounts/login/", {"username": "ann", "password": PASSWORD})
    assert downloaded(ann, "lesson") == [{"hands_done": 2, "later_hands": [6]}]
    assert client.get("/learn/lesson/").context["frame"]["lesson"]["hand"] == 3
    play(client, first=3, hands=5)
    assert path_of(client) == ([6, 0, 0, 0, 0], "Hard totals")


def test_a_guests_hands_are_added_to_an_accounts(ann, bob, cat):
    FINISHED_HANDS.bring_along(cat, ann)
    assert downloaded(ann, "lesson") == []
    LessonProgress.objects.create(player=ann, hands_done=2, later_hands=[6])
    LessonProgress.objects.create(player=bob, hands_done=1, later_hands=[3])
    for _ in range(2):
        FINISHED_HANDS.bring_along(bob, ann)
        assert downloaded(ann, "lesson") == [{"hands_done": 3, "later_hands": [6]}]


def test_the_path_counts_the_squares_that_the_drill_mastered_under_my_game(client):
    CHARTS.store(chart_for(LONDON))
    client.post("/my-game/", {"rules": "london"})
    for deal in range(2):
        client.post("/drill/", {"hand": "8C 8D", "dealer": "6S", "type": "split", "turn": deal})
    assert path_of(client) == ([0, 0, 0, 1, 0], "Hard totals")
    assert "/drill/?rules=london&amp;only=pair" in client.get("/learn/").text
