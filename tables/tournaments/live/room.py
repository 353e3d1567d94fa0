"""What a whole room may see of a live tournament. Nothing here depends on who is looking."""

from typing import Any, NamedTuple

from django.db.models import Count, Q
from django.template.loader import render_to_string

from tables.engine.cards import read_cards
from tables.engine.view import Phase, RoundView
from tables.tournaments.dealing import common_view
from tables.tournaments.models import Stage, Tournament
from tables.tournaments.reports.recaps import recaps
from tables.tournaments.reports.standings import standings

LEADERS = 8
NAMED_WAITERS = 3
EVERYONE = "Everyone"
DEALT_STAGES = (Stage.SURRENDER, Stage.INSURANCE, Stage.PLAYING, Stage.RESULT)
_PHASES: dict[str, Phase] = {
    Stage.SURRENDER: Phase.EARLY_SURRENDER,
    Stage.INSURANCE: Phase.INSURANCE,
    Stage.PLAYING: Phase.PLAYING,
}


class Progress(NamedTuple):
    """How many have answered in this stage, of how many, and who is left once they are few."""

    answered: int
    asked: int
    waiting: list[str]


def progress(tournament: Tournament) -> Progress:
    """Count the answers. A player who is away counts only once they have answered."""
    playing = tournament.entries.competing().filter(
        stack__gte=tournament.rules.min_bet, first_hand__lte=tournament.hand
    )
    counts = playing.aggregate(answered=Count("pk", filter=Q(owes_answer=False)))
    owing = tournament.entries.present().filter(owes_answer=True)
    left = owing.count()
    waiting = [entry.name for entry in owing.named()] if 0 < left <= NAMED_WAITERS else []
    return Progress(counts["answered"], counts["answered"] + left, waiting)


def room_view(tournament: Tournament) -> RoundView | None:
    """The cards that everyone was dealt, with the dealer's once the hand is over for all."""
    if not tournament.is_live or tournament.stage not in DEALT_STAGES:
        return None
    dealer = read_cards(tournament.dealer_cards) if tournament.stage == Stage.RESULT else ()
    return common_view(tournament.deal(tournament.hand), tournament.rules, dealer)


def phase_of(tournament: Tournament) -> Phase | str:
    """The `phase` of a frame of the common cards. As at a table, a result's is `betting`."""
    return _PHASES.get(tournament.stage, "betting")


def draw_leaders(tournament: Tournament) -> str:
    """The top of the standings. Their bets show between the deal and the result."""
    lines = standings(tournament, LEADERS)
    plays = tournament.played_hands.filter(
        number=tournament.hand, entry__in=[line.entry.pk for line in lines]
    )
    is_result = tournament.stage == Stage.RESULT
    is_dealt = tournament.stage in DEALT_STAGES
    amounts = dict(plays.values_list("entry", "net" if is_result else "bet")) if is_dealt else {}
    context: dict[str, Any] = {
        "lines": [(line, amounts.get(line.entry.pk)) for line in lines],
        "is_result": is_result,
        "others": tournament.entrants - len(lines),
    }
    return render_to_string("tournaments/parts/leaders.html", context)


def draw_recap(tournament: Tournament) -> str:
    """How the room played the hand that is just over, once it has been graded."""
    found = recaps(tournament, tournament.hand) if tournament.stage == Stage.RESULT else []
    return render_to_string("tournaments/parts/polls.html", {"recap": found[0]}) if found else ""


def organiser_commands(tournament: Tournament) -> list[str]:
    """What the organiser of a live tournament may send now."""
    if not tournament.is_live or tournament.has_ended:
        return []
    if tournament.stage == Stage.OPEN:
        return ["start"]
    clock = ["resume"] if tournament.is_paused else ["pause"] if tournament.deadline else []
    return [*clock, *(["next_hand"] if tournament.stage == Stage.RESULT else [])]


def facts(tournament: Tournament) -> dict[str, Any]:
    """The `tournament` part of every frame."""
    return {
        "code": tournament.code,
        "kind": tournament.kind,
        "commitment": tournament.commitment,
        "stage": tournament.stage,
        "paused": tournament.is_paused,
        "hand": tournament.hand,
        "hands": tournament.hands,
        "entrants": tournament.entrants,
    }
