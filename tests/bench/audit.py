"""What `manage.py audit` takes for each round, beside a bare replay of the same rounds.

The site has regulars who play alone, full tables, and visitors who leave after a few rounds. Every
round is dealt from a real shoe by the real dealer, and graded by the real grader and solver.
"""

import os
import random
import sys
import tempfile
from datetime import timedelta
from io import StringIO
from statistics import median
from time import perf_counter, process_time

import django
from django.core.management import call_command
from django.utils import timezone

from tests.bench.report import judged
from tests.bench.sites import Site

# How many tables, with how many players, who play how many rounds.
TABLES = ((14, 1, 200), (2, 7, 100), (100, 1, 3))
ROUNDS_A_SITTING = 50
TURNS = 3
MOST_MILLISECONDS = 1


def fill():
    from tables.engine.rules import CASINO, STRIP
    from tests.helpers.histories import play_history, seeded_shoes
    from tests.helpers.playing import Game, new_player

    rng, start = random.Random(1), timezone.now() - timedelta(days=30)
    shapes = [(seats, rounds) for count, seats, rounds in TABLES for _ in range(count)]
    with seeded_shoes(rng):
        for table, (seats, rounds) in enumerate(shapes):
            players = [new_player(f"player{table}-{seat}") for seat in range(seats)]
            moments = [
                start + timedelta(days=7 * (n // ROUNDS_A_SITTING), seconds=20 * n)
                for n in range(rounds)
            ]
            rules = CASINO if table % 5 == 4 else STRIP
            play_history(Game(*players, rules=rules), moments, rng, whim=0.08)
    call_command("grade", verbosity=0)


def timed(work, rounds):
    """The milliseconds that some work takes for each round: by the clock, and of CPU."""
    began, spent = perf_counter(), process_time()
    work()
    return 1000 * (perf_counter() - began) / rounds, 1000 * (process_time() - spent) / rounds


def measure():
    from tables.accounts.models import Player
    from tables.history.models.grades import GradedPlay
    from tables.history.models.plays import Play
    from tables.play.models.rounds import RoundRecord, RoundStatus

    records = list(RoundRecord.objects.filter(status=RoundStatus.SETTLED))
    plays = Play.objects.count()
    assert GradedPlay.objects.filter(is_damaged=False).count() == plays
    print(f"{len(records):,} rounds, {plays:,} graded plays, {Player.objects.count()} players")

    def audit():
        call_command("audit", stdout=StringIO(), verbosity=0)

    def replay():
        assert all(record.replay().view().is_settled for record in records)

    turns = [(*timed(audit, len(records)), *timed(replay, len(records))) for _ in range(TURNS)]
    audited, cpu, _, replay_cpu = map(median, zip(*turns, strict=True))
    print(f"bare replay: {replay_cpu:.3f} ms of CPU a round")
    print(f"audit: {cpu:.2f} ms of CPU a round, or {cpu / replay_cpu:.1f} replays")
    figure, target = f"audit: {audited:.2f} ms a round", f"at most {MOST_MILLISECONDS}"
    return judged(figure, target, audited <= MOST_MILLISECONDS)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(Site(folder).env, DJANGO_SETTINGS_MODULE="tests.server_settings")
        django.setup()
        call_command("migrate", verbosity=0)
        fill()
        return 0 if measure() else 1


if __name__ == "__main__":
    sys.exit(main())
