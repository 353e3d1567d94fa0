"""The course teaches the learner's own system, and never loses it."""

import re
from dataclasses import replace
from html import unescape
from itertools import islice
from math import floor
from random import Random
from urllib.parse import parse_qs

import pytest

from tables.coach.count_text import parse_system
from tables.coach.own_system import IndexEdits, OwnSystem
from tables.coach.ramps import Ramp
from tables.coach.systems import HI_LO, KO
from tables.engine.errors import RefusalError
from tables.engine.rules import CLASSIC, STRIP
from tables.learning.counting import questions, shoe_questions
from tables.learning.counting.steps import DEVIATIONS, STEPS
from tables.learning.counting.study import Study
from tables.strategy.charts import CHARTS, INDICES
from tests.clubs.people import new_club
from tests.clubs.work import mark_of, set_work
from tests.helpers.sockets import log_in
from tests.learning.counters import answer, cache_strategy, start, take
from tests.solved import chart_for, indices_for

pytestmark = pytest.mark.django_db
LONGEST = "-1.5,0.5,1.5,1.5,2.5,1.5,0.5,0.5,-0.5,-1.5"
UNBALANCED_WITH_ACES = "0,1,1,1,1,0.5,0,0,0,-1+aces"
SYSTEMS = ["ko", "halves", "hiopt2+aces", UNBALANCED_WITH_ACES, "-5,2,3,4,6,1,0,-1,-2,-2"]
WITHOUT_SOLVER = [key for key, step in STEPS.items() if step.deal and step is not DEVIATIONS]


def study(count, rules=STRIP, ramp=None, edits=""):
    system = parse_system(count)
    ramp = Ramp.parse(ramp) if ramp else OwnSystem.starter(system, rules.decks).ramp
    return Study(rules, system, ramp, IndexEdits.parse(edits))


def dealt(deal, studied, many=80):
    return list(islice(deal(Random(1), studied), many))


def figures(question):
    fractions = str.maketrans({"−": "-", "¼": ".25", "½": ".5", "¾": ".75"})
    return {label: float(text.translate(fractions)) for label, text in question.figures}


def save(client, count, ramp=""):
    client.post("/counting/", {"keep": "yes"}, query_params={"count": count, "ramp": ramp})


def edit_indices(client, edits):
    save(client, "hilo")
    session = client.session
    session["my_systems"][-1]["indices"] = edits
    session.save()


def words(page):
    return " ".join(unescape(re.sub("<[^>]+>", " ", page.text)).split())


@pytest.mark.parametrize("count", SYSTEMS)
def test_every_drill_can_be_passed_and_failed_in_any_system(client, count):
    save(client, count)
    for key in WITHOUT_SOLVER:
        assert client.get(f"/counting/{key}/").status_code == 200
        assert "Passed: " in take(client, key).text
    assert "Not yet: " in take(client, "countdown", misses=1).text
    progress = client.get("/counting/").context["progress"]
    assert (str(progress.system), progress.next_step) == (count, DEVIATIONS)


def test_long_tags_fit_in_a_players_rows(ann):
    take(log_in(ann), "countdown", count=LONGEST)
    for row in (ann.course_results.get(), ann.course_tries.get()):
        row.full_clean(exclude=["seconds"])
        assert row.system == LONGEST


@pytest.mark.parametrize(
    ("count", "left_out"),
    [("halves", []), ("ko", ["decks", "true-count"]), (UNBALANCED_WITH_ACES, ["true-count"])],
)
def test_a_course_has_only_the_steps_that_its_system_uses(client, count, left_out):
    page = client.get("/counting/", {"count": count})
    assert [key for key in STEPS if f"/counting/{key}/" not in page.text] == left_out
    assert f"0 of {8 - len(left_out)} passed" in page.text


def test_ko_is_taught_by_the_running_count_throughout(client):
    cache_strategy(STRIP, KO)
    save(client, "ko")
    countdown = words(client.get("/counting/countdown/"))
    assert "starts at −20 after a shuffle of your 6 decks" in countdown
    assert "A whole deck counts to +4" in countdown
    assert take(client, "pairs").context["following"].key == "betting"
    for key in ("tags", "countdown", "pairs", "betting", "deviations"):
        assert "true count" not in words(client.get(f"/counting/{key}/")).lower()
    for key in ("betting", "deviations"):
        question = start(client, key).context["question"]
        assert (list(figures(question)), question.tray) == (["Running count"], None)
    assert "Passed: " in take(client, "deviations").text


def test_a_pupil_who_counts_ko_can_do_an_assigned_step_that_it_never_uses(ann, bob, charts):
    work = set_work(new_club(bob, ann), kind="counting", course_part="true-count")
    client = log_in(ann)
    save(client, "ko")
    assert "no part of your course" in client.get("/counting/true-count/").text
    assert take(client, "true-count").context["following"].key == "betting"
    assert mark_of(work, ann).state.is_done
    assert "0 of 6 passed" in client.get("/counting/").text


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ("1.5", 1.5),
        ("1,5", 1.5),
        ("1½", 1.5),
        ("+1 ½", 1.5),
        ("−½", -0.5),
        ("-2 1/2", -2.5),
        ("-0.5", -0.5),
        (".5", 0.5),
        ("１．５", 1.5),
        ("11½", 11.5),
        ("3.0", 3),
        ("-0", 0),
    ],
)
def test_halves_are_read_as_people_type_them(typed, count):
    assert repr(questions.parse_count(typed)) == repr(count)


@pytest.mark.parametrize(
    "typed", ["", "-", ".", "1.25", "1.7", "11/2", "1,000", "½½", "nan", "1 5"]
)
def test_what_is_neither_whole_nor_a_half_is_refused(typed):
    with pytest.raises(RefusalError, match=r"such as \+3, -2 or 1\.5"):
        questions.parse_count(typed)


def test_each_tag_has_a_button_and_a_key_of_its_own():
    for count in [*SYSTEMS, "hilo", "-9,1,2,3,4,5,6,7,8,-7"]:
        system = parse_system(count)
        buttons = questions.tag_buttons(system)
        keys = [key for button in buttons for key in button.keys.split()]
        assert [float(button.value) for button in buttons] == sorted(set(system.tags))
        assert all(button.keys for button in buttons)
        assert len(keys) == len(set(keys))


@pytest.mark.parametrize("count", SYSTEMS)
@pytest.mark.parametrize("decks", [1, 6])
def test_a_bet_is_the_ramps_at_the_count_that_its_figures_give(count, decks):
    studied = study(count, STRIP.adjusted(decks=decks))
    system, asked = studied.system, dealt(shoe_questions.bets, studied)
    for question in asked:
        given = figures(question)
        count = given["Running count"]
        if system.counts_aces:
            aces_left = 4 * decks - given["Aces seen"]
            assert 0 <= aces_left <= 4 * decks
            count += (system.tags[0] - system.tags[9]) * (aces_left - 4 * given["Decks left"])
        count /= given["Decks left"] if system.is_balanced else 1
        assert question.right == (f"{studied.ramp.bet(floor(count)):g}",)
    assert len({question.right for question in asked}) >= 4


def test_a_ramp_with_boxes_and_sitting_out_is_taught_and_drilled(client):
    ramp = "-1:0,0:1,2:3,4:3x2"
    lesson = client.get("/counting/betting/", {"ramp": ramp})
    assert lesson.context["ramp"][0] == ("−1 or less", "0", "Sit out")
    assert lesson.context["ramp"][-1] == ("+4 or more", "3 on 2 boxes", "$30 each")
    assert "the nearest that" not in lesson.text
    asked = dealt(shoe_questions.bets, study("hilo", ramp=ramp))
    assert [each.label for each in asked[0].choices] == ["Sit out", "1", "3", "3 on 2 boxes"]
    assert {each.right[0] for each in asked} == {"0", "1", "3", "3x2"}
    one_box = dealt(shoe_questions.bets, study("hilo", CLASSIC, ramp))
    assert {each.right[0] for each in one_box} == {"0", "1", "3"}


def test_a_side_count_is_asked_for_after_a_countdown_and_cannot_be_guessed(client):
    page = start(client, "countdown", count="hiopt1+aces")
    question = page.context["question"]
    count, aces = question.right[0].split()
    assert int(aces) == sum(card.points == 1 for card in question.cards)
    assert "how many aces" in answer(client, page, count).json()["text"]
    assert "Not yet: " in answer(client, page, f"{count} {int(aces) + 1}").text
    studied = study("hiopt1+aces")
    decks = [next(questions.countdown(Random(seed), studied)) for seed in range(200)]
    assert all(len(set(each.cards)) == 48 for each in decks)
    seen = [each.right[0].split()[1] for each in decks]
    assert max(map(seen.count, seen)) < 70


def test_edited_indices_are_marked_and_drilled_at_the_learners_own_numbers(client):
    cache_strategy(STRIP, HI_LO)
    ranked = indices_for(STRIP, HI_LO).ranked
    moved, off, rare = ranked[0], ranked[1], ranked[30:33]
    edits = ",".join([f"{moved.key}:9", f"{off.key}:off", *(f"{e.key}:-20" for e in rare)])
    edit_indices(client, edits)
    lesson = words(client.get("/counting/deviations/"))
    assert f"at +9 or above Edited from +{moved.true_count}" in lesson
    assert f"1 turned off, and not drilled {off.cell.title}" in lesson
    assert "To pass: 18 of 20" in lesson
    studied = study("hilo", edits=edits)
    keys = [index.key for index in questions.drilled(studied)]
    assert keys == [index.key for index in (moved, *ranked[2:18], *rare)]
    for question in dealt(questions.deviations, studied, 200):
        if question.why.startswith(moved.cell.title):
            is_above = figures(question)["True count"] >= 9
            assert question.right == (moved.above if is_above else moved.below,)
    assert "Not yet: 17 of 20" in take(client, "deviations", misses=3).text
    assert "Passed: 18 of 20" in take(client, "deviations", misses=2).text


@pytest.mark.parametrize("left", [0, 1, 5])
def test_the_deviations_can_be_passed_with_few_indices_or_none(client, left):
    cache_strategy(STRIP, HI_LO)
    ranked = indices_for(STRIP, HI_LO).ranked
    edit_indices(client, ",".join(f"{index.key}:off" for index in ranked[left:]))
    lesson = client.get("/counting/deviations/")
    assert len(lesson.context["top"]) == left
    assert ("You have turned every index off" in lesson.text) == (left == 0)
    assert "Passed: 18 of 18" in take(client, "deviations").text


@pytest.mark.parametrize("count", ["1,-1,-1,-1,-1,-1,0,0,0,1", "-1,0,0,0,1,0,0,0,0,0"])
def test_the_deviations_can_be_passed_with_tags_that_run_backward_or_ignore_tens(client, count):
    cache_strategy(STRIP, parse_system(count))
    assert client.get("/counting/deviations/", {"count": count}).status_code == 200
    assert "Passed: " in take(client, "deviations", count=count).text


def test_a_game_with_no_index_drills_its_chart(client):
    CHARTS.store(chart_for(STRIP))
    INDICES.store(replace(indices_for(STRIP, HI_LO), ranked=()))
    assert "there is no index" in client.get("/counting/deviations/").text
    for question in dealt(questions.deviations, study("hilo"), 11):
        plays = chart_for(STRIP).plays
        (cell,) = [cell for cell in plays if question.why.startswith(f"{cell.title}:")]
        assert question.right[0] == next(e for e in plays[cell].moves if e in question.moves)


@pytest.mark.parametrize("ramp", ["0:1,2:3x2", "0:5", "-3:0,0:1.5,4:12", "0:1,2:2,3:4,4:6,5:8"])
def test_every_link_and_rules_tab_keeps_a_ramp_from_the_address(client, ramp):
    save(client, "zen", "0:1,6:20")
    query = {"count": "zen", "ramp": ramp}
    pages = [client.get(path, query) for path in ("/counting/", "/counting/betting/")]
    assert f'name="ramp" value="{ramp}"' in pages[0].text
    take(client, "countdown", **query)
    for page in [*pages, client.get("/counting/countdown/drill/")]:
        links = re.findall(
            r'(?:href|action)="((?:/counting/|/simulator/)[^"]*\?|\?)([^"]*)">(.{12})',
            page.text,
            re.S,
        )
        kept = [unescape(link) for _, link, text in links if text != "Use your own"]
        assert len(kept) > 2
        assert {parse_qs(link)["ramp"][0] for link in kept} == {ramp}
    assert str(client.get("/counting/", query).context["study"].ramp) == ramp


def test_a_system_from_an_address_is_saved_only_by_its_button(client):
    query = {"count": "ko", "ramp": "-5:1,0:8"}
    assert "Keep it as mine" in client.get("/counting/betting/", query).text
    assert client.get("/counting/").context["study"].system == HI_LO
    kept = client.post("/counting/betting/", {"keep": "yes"}, query_params=query)
    assert kept.url == "/counting/betting/?rules=strip"
    page = client.get("/counting/")
    assert page.context["study"].own == OwnSystem(KO, Ramp.parse("-5:1,0:8"))
    assert "Keep it as mine" not in page.text
    assert "ramp=" not in page.text


def test_the_way_back_into_a_drill_or_an_exam_outlasts_a_change_of_system_and_rules(client):
    cache_strategy(STRIP, HI_LO)
    page = start(client, "betting", ramp="0:1,2:9")
    answer(client, page, "9")
    frame = start(client, "exam").context["frame"]
    client.post(
        "/counting/exam/table/", {"turn": frame["you"]["turn"], "type": "bet", "amount": 10}
    )
    save(client, "ko")
    client.post("/my-game/", {"rules": "london"})
    ways = {"betting": "/counting/betting/drill/", "exam": "/counting/exam/table/"}
    for key, way in ways.items():
        for path in ("/counting/", f"/counting/{key}/", "/counting/?decks=100"):
            assert f'href="{way}"' in client.get(path).text
    assert str(client.get(ways["betting"]).context["study"].ramp) == "0:1,2:9"


@pytest.mark.parametrize("path", ["/counting/", "/counting/tags/"])
def test_a_saved_count_that_the_shoe_is_too_large_for_gets_a_way_on(client, path):
    save(client, "ko")
    for page in (client.get(f"{path}?decks=100"), client.post(f"{path}?decks=100")):
        assert page.status_code == 400
        assert all(part in page.text for part in ("fewer decks", "/my-system/", "?rules=london"))
