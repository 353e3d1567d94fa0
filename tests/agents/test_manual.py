"""The manual's learner and its session with the judge, run from the page itself."""

import doctest

from tests.helpers.manual import example


def test_the_learner_trains_and_is_judged_as_the_page_shows(capsys):
    exec(example("agents.md", "ROUNDS = 100_000"), {})
    assert capsys.readouterr().out == example("agents.md", "perfect play -0.00330")


def test_the_session_with_the_judge_runs():
    text = example("agents.md", ">>> evaluate(best_move")
    session = doctest.DocTestParser().get_doctest(text, {}, "agents.md", "docs/agents.md", 0)
    assert tuple(doctest.DocTestRunner().run(session)) == (0, 6)
