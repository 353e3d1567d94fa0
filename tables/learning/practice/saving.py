"""Keeping a practice and an exam in the session, and their scores with the learner."""

from typing import Any

from django.http import HttpRequest

from tables.engine.log import read_bets, read_log, write_bets, write_log
from tables.engine.round import Round
from tables.learning.counting.progress import record_try
from tables.learning.counting.steps import EXAM, PRACTICE
from tables.learning.counting.study import Study
from tables.learning.practice.judge import Drift
from tables.learning.practice.marks import PracticeMarks
from tables.learning.practice.setup import TableSetup
from tables.learning.practice.shoe import PracticeShoe
from tables.learning.practice.table import Awaited, Correction, PracticeTable

_PLAIN_FIELDS = ("funds", "first_turn", "answers", "round", "checked", "query")


def load_table(request: HttpRequest, *, is_exam: bool) -> PracticeTable | None:
    """The latest exam or practice, finished or not. No more than its last round is replayed."""
    stored = request.session.get(_key(is_exam))
    if not stored:
        return None
    study = Study.from_json(stored["study"])
    rules, game = study.rules, stored["game"]
    return PracticeTable(
        study=study,
        setup=TableSetup.from_json(stored["setup"]),
        shoe=PracticeShoe(rules.decks, *stored["shoe"]),
        last_stakes=tuple(stored["last_stakes"]),
        awaited=Awaited(stored["awaited"]),
        game=game and Round.replay(rules, read_bets(game["bets"]), read_log(game["log"])),
        before=tuple(stored["before"]),
        drift=Drift(*stored["drift"]),
        told=stored["told"] and Correction(*stored["told"]),
        marks=PracticeMarks.from_json(stored["marks"], rules),
        **{name: stored[name] for name in _PLAIN_FIELDS},
    )


def save_table(request: HttpRequest, table: PracticeTable) -> None:
    """Keep a table in place of the last of its kind, and any score that it has just given."""
    shoe, game = table.shoe, table.game
    kept = (*_PLAIN_FIELDS, "last_stakes", "awaited", "before", "drift", "told")
    stored: dict[str, Any] = {
        "study": table.study.to_json(),
        "setup": table.setup._asdict(),
        "shoe": [shoe.seed, shoe.shuffles, shoe.cards_gone],
        "game": game and {"bets": write_bets(game.bets.values()), "log": write_log(game.log)},
        "marks": table.marks.to_json(),
    }
    if table.score:
        step = EXAM.key if table.setup.is_exam else PRACTICE
        record_try(request, table.study, step, table.score)
    request.session[_key(table.setup.is_exam)] = stored | {n: getattr(table, n) for n in kept}


def _key(is_exam: bool) -> str:
    """Where a table is in the session."""
    return "exam_table" if is_exam else "practice_table"
