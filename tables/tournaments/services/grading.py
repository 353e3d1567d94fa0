"""Giving the hands that are over their grades, and adding those to the entries and weak spots."""

import json
import logging
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import QuerySet

from tables.coach.chart import Chart
from tables.coach.counts import Counts, full_shoe
from tables.coach.grade import Grade
from tables.common.job_threads import JobThread
from tables.common.rows import Rows
from tables.engine.inputs import Bet
from tables.engine.rules import Rules
from tables.strategy.charts import CHARTS
from tables.strategy.grade_rounds import grade_seats
from tables.strategy.solver_client import TABLES, CoachUnavailableError
from tables.tournaments.dealing import SEAT, opening
from tables.tournaments.models import Entry, PlayedHand, Tournament
from tables.tournaments.queries.bulk import load_at_once, values_at_once
from tables.tournaments.ranking import cost_of
from tables.tournaments.services import dealer, tallies, weak_spots

BATCH = 600
log = logging.getLogger(__name__)


class _FinishedHand(NamedTuple):
    """An entrant's hand as grading reads it. Each is dealt from a full shoe."""

    pk: int
    rules: Rules
    bets: list[Bet]
    log: str
    counts: Counts

    def __str__(self) -> str:
        """Its name in the log."""
        return f"Tournament hand {self.pk}"


def ungraded() -> QuerySet[PlayedHand]:
    """The hands that are over and have no grades yet."""
    return PlayedHand.objects.filter(net__isnull=False, cost__isnull=True)


def wake() -> None:
    """Have the waiting hands graded in the background."""
    _thread.wake()


def prepare(rules: Rules) -> None:
    """Have the chart for some rules made now, so that the first hand's grades do not wait."""
    transaction.on_commit(partial(CHARTS.fetch, rules))


def grade_batch(tournament: Tournament) -> bool:
    """Grade some of a tournament's hands, and say whether there may be more."""
    plays = load_at_once(ungraded().filter(tournament=tournament).order_by("pk")[:BATCH])
    for play in plays:
        _grade(tournament, play)
    if plays:
        _store(tournament.code, plays)
    return len(plays) == BATCH


def _grade_waiting() -> bool:
    """Grade a batch of each tournament. One that fails, or lacks its chart, holds up no other."""
    has_more = False
    for tournament in Tournament.objects.filter(pk__in=ungraded().values("tournament")):
        try:
            if CHARTS.ready(tournament.rules):
                has_more |= grade_batch(tournament)
            else:
                CHARTS.fetch(tournament.rules).add_done_callback(_wake_if_made)
        except (DatabaseError, CoachUnavailableError):
            raise
        except Tournament.DoesNotExist:
            log.info("A tournament was deleted with its club while it was being graded.")
        except Exception:
            log.exception("A tournament could not be graded.")
    return has_more


_thread = JobThread("Grading of tournaments", _grade_waiting)


def _wake_if_made(chart: Future[Chart]) -> None:
    """Go on once a new chart has come. If it failed, the sweeper asks for it again."""
    if not chart.exception():
        wake()


def _grade(tournament: Tournament, play: PlayedHand) -> None:
    """Give a hand its grades, with the values that its recap shows. A damaged one gets none."""
    rules = tournament.rules
    played = _FinishedHand(play.pk, rules, [play.first_bet], play.log, full_shoe(rules.decks))
    grades = grade_seats(played, [SEAT], TABLES, all_values=True)[SEAT].grades
    is_early = rules.asks_early_surrender(tournament.deal(play.number).up_card.points)
    answers = opening([grade.move for grade in grades], asks_early_surrender=is_early)
    play.opening, play.cost = " ".join(answers.values()), cost_of(grades, play.bet)
    play.grades_json = json.dumps([grade.to_stored() for grade in grades], separators=(",", ":"))


def _store(code: str, marked: list[PlayedHand]) -> None:
    """Store the grades that no other process has, and add them to all that counts them."""
    # Reading grades back takes time, and on SQLite the transaction holds up every table.
    own = {play.pk: [grade for grade in play.grades if grade.counts] for play in marked}
    erring = Entry.objects.filter(pk__in={play.entry_id for play in marked if play.cost})
    with weak_spots.changing_with_players(code, erring) as change:
        tournament = change.tournament
        waiting = ungraded().filter(tournament=tournament)
        ids = {pk for [pk] in values_at_once(waiting.filter(pk__in=[p.pk for p in marked]), "pk")}
        plays = [play for play in marked if play.pk in ids]
        Rows().save_all(plays, "cost", "opening", "grades_json")
        graded = Entry.objects.filter(pk__in={play.entry_id for play in plays})
        entries = {entry.pk: entry for entry in load_at_once(graded)}
        for play in plays:
            _count(entries[play.entry_id], play, own[play.pk])
        weak_spots.add(
            (entries[play.entry_id].player_id, weak_spots.misses_in(own[play.pk])) for play in plays
        )
        ranked = [play for play in plays if not entries[play.entry_id].is_practice]
        tallies.add(tournament, [p for p in ranked if not entries[p.entry_id].is_removed], each=1)
        tallies.add(tournament, [p for p in ranked if entries[p.entry_id].is_removed], each=0)
        unfinished = {pk for [pk] in values_at_once(waiting.filter(entry__in=graded), "entry")}
        for entry in entries.values():
            change.concerns(entry)
            is_done = not tournament.is_live and tournament.is_complete(entry)
            if is_done and entry.pk not in unfinished:
                entry.finished_at = change.now
        fields = ("cost", "hands_right", "decisions", "mistakes", "finished_at", "version")
        Rows().save_all(list(entries.values()), *fields)
        change.brings_grades = bool(plays)
        if tournament.is_live and plays:
            dealer.rank(tournament)
            change.is_for_everyone = True


def _count(entry: Entry, play: PlayedHand, own: list[Grade]) -> None:
    """Add a graded hand to its entry, given the grades of the player's own decisions."""
    entry.cost += play.cost or 0
    entry.hands_right += not play.cost
    entry.decisions += len(own)
    entry.mistakes += sum(grade.is_charged for grade in own)
