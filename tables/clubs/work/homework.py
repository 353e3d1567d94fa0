"""What homework can be on, and making its tournament."""

import threading
import time
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db import models

from tables.clubs.models.clubs import Club
from tables.clubs.work import limits
from tables.clubs.work.weak_spots import weak_spots_of
from tables.coach.cells import CELLS, HAND_SECTIONS, INSURANCE, Cell
from tables.common.child_processes import Child, ChildEndedError
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import Rules
from tables.tournaments import topics
from tables.tournaments.limits import MOST_DECKS
from tables.tournaments.models import Kind, Tournament
from tables.tournaments.services.daily import self_paced

WEAK_SPOTS_SET = 8
BUSY = "The site is too busy to find those hands just now. Try again in a moment."

_searches = threading.BoundedSemaphore(limits.SEARCHES_AT_ONCE)
# They take turns, since two running together slow the tables of a machine with two cores.
_searching = threading.Lock()


class HomeworkTopic(models.TextChoices):
    """What homework keeps to. A part of the chart has its section's value."""

    ANY = "any", "Any hands"
    HARD = "hard", "Hard totals"
    SOFT = "soft", "Soft totals"
    PAIR = "pair", "Pairs"
    CHOSEN = "chosen", "Chosen squares"
    WEAK = "weak", "Weak spots"


def topic_of(tournament: Tournament) -> HomeworkTopic:
    """What some homework is on. Weak spots, once set, are squares like any others."""
    squares = set(topics.read_topic(tournament.topic))
    parts = (part for part in HAND_SECTIONS if squares == set(topics.deciding_squares(part)))
    return HomeworkTopic(next(parts, HomeworkTopic.CHOSEN if squares else HomeworkTopic.ANY))


def dealable(squares: Iterable[Cell], rules: Rules) -> list[Cell]:
    """Those of some squares that a hand can begin on under these rules."""
    return [
        cell
        for cell in squares
        if cell in topics.FIRST_SQUARES and (rules.insurance or cell != INSURANCE)
    ]


def weak_squares(club: Club, rules: Rules) -> list[Cell]:
    """The club's weakest spots that homework can deal, the weakest first."""
    spots = weak_spots_of(club, len(CELLS))
    return dealable((spot.cell for spot in spots), rules)[:WEAK_SPOTS_SET]


def new_homework(rules: Rules, hands: int, squares: Sequence[Cell], due_at: datetime) -> Tournament:
    """An unsaved tournament. Its shoes may take seconds to find, so call this under no lock."""
    if rules.decks > MOST_DECKS:
        raise RefusalError(
            f"Homework is dealt from at most {MOST_DECKS} decks, not {rules.decks}.",
            Cause.BAD_RULES,
        )
    closes = due_at + limits.SECRET_FOR
    tournament = self_paced(rules, hands=hands, closes=closes, kind=Kind.HOMEWORK)
    if squares:
        seed = bytes.fromhex(tournament.server_seed)
        shoes = _find(topics.ShoeSearch(seed, rules.decks, hands, tuple(squares)))
        tournament.topic = topics.write_topic(squares)
        tournament.shoes_text = topics.write_shoes(shoes)
    return tournament


def _find(search: topics.ShoeSearch) -> tuple[int, ...]:
    """A search's shoes, from a process of its own, since shuffling here would slow every table."""
    search.check_size()
    deadline = time.monotonic() + limits.LONGEST_SEARCH_SECONDS
    if not _searches.acquire(blocking=False):
        raise RefusalError(BUSY, Cause.BUSY)
    try:
        # At low priority, a busy machine would starve it past its deadline.
        with _searching, Child("homework", topics.__name__, is_low_priority=False) as child:
            child.ask(search)
            shoes: tuple[int, ...] | None = child.listen(max(0, deadline - time.monotonic()))
    except ChildEndedError:
        shoes = None
    finally:
        _searches.release()
    if shoes is None:
        raise RefusalError(BUSY, Cause.BUSY)
    return shoes
