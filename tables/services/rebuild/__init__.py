"""Working out every summary and grade again from the rounds, while play goes on.

The counting is done outside any transaction. Each short transaction then takes the lock that the
usual writer takes, counts what has come in since, and writes whole values. So a rebuild may be
killed, repeated or run twice at once. This loads the solver: the serving process never imports it.
"""

from collections.abc import Callable
from itertools import chain

from tables.models import Bankroll, Play, Player
from tables.models.batches import in_batches
from tables.services.grading import BATCH, Grader
from tables.services.rebuild.grades import rebuild_grade_sums, regrade
from tables.services.rebuild.totals import rebuild_bankroll, rebuild_orphans, replay_plays

# Each play is read for its own row and grades, for its bankroll's summaries and for the grade sums.
PASSES = 3


def rebuild(advance: Callable[[int], object] = lambda _: None) -> list[str]:
    """Rebuild everything, and say what was too damaged. `advance` is told of plays as they pass."""
    grader, faults = Grader(), []
    for plays in in_batches(Play.objects.select_related("round"), size=BATCH):
        faults += replay_plays(plays)
        regrade(grader.mark(plays))
        advance(len(plays))
    for player in chain.from_iterable(in_batches(Player.objects.all())):
        for bankroll in Bankroll.objects.filter(player=player):
            try:
                rebuild_bankroll(bankroll, advance)
            except (ValueError, ZeroDivisionError):
                faults.append(f"{bankroll}: a play is damaged, so its summaries stay as they were.")
        rebuild_grade_sums(player.pk, advance)
    advance((PASSES - 1) * rebuild_orphans())
    return faults
