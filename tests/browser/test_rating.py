import pytest
from playwright.sync_api import expect

from tables.coach.rated.bank import bank
from tables.coach.rated.explaining import explanation
from tables.coach.rated.questions import QuestionKind
from tables.learning.drill.queries import rating_of
from tables.learning.drill.rated import DRILL_STATE, STATE
from tests.browser.checks import assert_well_made
from tests.browser.tables import button
from tests.helpers.ratings import dealt_to, hold, rate


def worst(question):
    return list(question.values)[-1]


def answer(page, dealt, *, right):
    expect(page.locator("[name=turn]")).to_have_value(dealt.turn)
    move = dealt.question.best if right else worst(dealt.question)
    page.wait_for_timeout(300)
    page.keyboard.press(move.key)
    expect(page.locator(f"[name=turn][value='{dealt.turn}']")).to_have_count(0)


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 300)])
def test_each_kind_of_question_and_its_reason_fit_a_phone(server, visit, ann, width, height):
    rate(ann)
    page = visit(f"{server.url}/drill/", ann, width=width, height=height)
    parts = (".dealer .cards", ".seat .hands", "#rating", "#givens", ".drill-moves")
    for kind in (
        QuestionKind.SPLIT,
        QuestionKind.RULES,
        QuestionKind.CARDS,
        QuestionKind.COUNT,
        QuestionKind.SHOE,
    ):
        asked = [question for question in bank() if question.kind is kind]
        wordiest = max(asked, key=lambda each: (each.waiting, len(explanation(each, worst(each)))))
        dealt = hold(ann, wordiest)
        page.reload()
        for part in parts:
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        answer(page, dealt, right=False)
        expect(page.locator(".drill-why")).to_have_text(explanation(wordiest, worst(wordiest)))
        expect(page.locator("#rating")).to_have_text(str(rating_of(ann)))
        for part in parts:
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("scrollY") == 0
    if height > width:
        dealt = hold(ann, "hard-12-10")
        page.reload()
        answer(page, dealt, right=True)
        expect(page.locator(".drill-reason")).to_be_in_viewport(ratio=0.99)
    assert_well_made(page)


def test_a_key_that_is_pressed_twice_answers_one_question(server, visit, ann):
    dealt = hold(ann, "hard-12-10")
    page = visit(f"{server.url}/drill/", ann)
    # The second press comes as soon as the next question is there, by a clock that stands still.
    page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    answer(page, dealt, right=True)
    page.keyboard.press("h")
    page.wait_for_timeout(500)
    assert rating_of(ann).answered == 1


def test_a_run_counts_down_and_shows_its_result_when_the_time_is_up(server, visit, ann):
    page = visit(f"{server.url}/drill/", ann, width=360, height=640)
    page.get_by_role("link", name="3-minute run").click()
    assert_well_made(page)
    button(page, "Start the run").click()
    expect(page.get_by_role("timer")).to_contain_text("2:5")
    for right in (True, True, False):
        answer(page, dealt_to(ann, in_run=True), right=right)
    expect(page.get_by_role("img", name="1 of 3")).to_be_visible()
    assert_well_made(page)

    state = DRILL_STATE.load(ann)[STATE]
    left = float(page.get_by_role("timer").get_attribute("data-seconds"))
    run = state.run._replace(ends_at=state.run.ends_at - left + 6)
    DRILL_STATE.store(ann, {STATE: state._replace(run=run)}, [STATE])
    page.reload()
    expect(page.get_by_role("heading", name="A new best")).to_be_visible(timeout=15_000)
    expect(page.locator("#run-score")).to_have_text("2")
    button(page, "Run again").click()
    expect(page.locator("#run-score")).to_have_text("0")
