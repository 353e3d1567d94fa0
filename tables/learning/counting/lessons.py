"""What the lesson of each step shows, worked out for the learner's rules and count."""

from typing import Any, NamedTuple

from tables.coach.sheet import TOP_INDICES
from tables.coach.systems import CountSystem, signed
from tables.engine.cards import Card, Rank, Suit, read_cards
from tables.learning.counting.steps import CourseStep
from tables.learning.counting.study import Study, Tray, decks_figure
from tables.learning.practice import exam
from tables.strategy.charts import indices_for

_RUN = read_cards("5H KS 3D 8C 6S AD")
_PAIRS = (read_cards("5H KS"), read_cards("4D 3C"), read_cards("QH 10C"), read_cards("8S 2H"))


class CountedCards(NamedTuple):
    """Some cards, and the count that goes with them."""

    cards: tuple[Card, ...]
    total: float


class RampRow(NamedTuple):
    """The true counts of one step of a ramp, and its bet in units and in money."""

    counts: str
    units: str
    money: str


def context_for(step: CourseStep, study: Study) -> dict[str, Any]:
    """The examples and tables in the lessons. Only the deviations wait for the solver."""
    system, decks = study.system, study.rules.decks
    context: dict[str, Any] = {
        "tag_groups": tag_groups(system),
        "run": [
            CountedCards((card,), _count(system, _RUN[:seen])) for seen, card in enumerate(_RUN, 1)
        ],
        "pairs": [CountedCards(pair, _count(system, pair)) for pair in _PAIRS],
        "trays": [Tray(study.cards * quarters // 4, decks) for quarters in (1, 2, 3)],
        "precision": decks_figure(study.precision),
        "ramp": ramp_rows(study),
        "rounds": exam.ROUNDS,
        "counts_asked": exam.COUNTS_ASKED,
    }
    if step.key == "deviations":
        ranked = indices_for(study.rules, system).ranked
        top, rest = ranked[:TOP_INDICES], ranked[TOP_INDICES:]
        share = sum(index.gain for index in top) / sum(index.gain for index in ranked)
        context |= {"top": top, "rest": rest, "top_percent": round(100 * share)}
    return context


def tag_groups(system: CountSystem) -> list[CountedCards]:
    """A card of each rank, grouped by tag, the highest tag first."""
    ranks = sorted(Rank, key=lambda rank: rank is Rank.ACE)
    cards = [Card(rank, list(Suit)[place % len(Suit)]) for place, rank in enumerate(ranks)]
    return [
        CountedCards(tuple(card for card in cards if system.tag(card.points) == tag), tag)
        for tag in sorted(set(system.tags), reverse=True)
    ]


def ramp_rows(study: Study) -> list[RampRow]:
    """The ramp as a table."""
    steps = study.ramp.steps
    starts = [None, *(step.true_count for step in steps[1:])]
    ends = [*(step.true_count - 1 for step in steps[1:]), None]
    money = study.rules.currency.amount
    return [
        RampRow(_span(start, end), f"{step.units:g}", money(study.bet(step.true_count)))
        for step, start, end in zip(steps, starts, ends, strict=True)
    ]


def _span(start: int | None, end: int | None) -> str:
    """A run of true counts in words. None leaves that end open."""
    if start is None:
        return "Any" if end is None else f"{signed(end)} or below"
    if end is None:
        return f"{signed(start)} or above"
    return signed(start) if start == end else f"{signed(start)} to {signed(end)}"


def _count(system: CountSystem, cards: tuple[Card, ...]) -> float:
    """The running count of some cards."""
    return system.count(card.points for card in cards)
