"""What the lesson of each step shows, worked out for the learner's rules and count."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from tables.coach.indices import Index
from tables.coach.ramps import RampSpan
from tables.coach.systems import CountSystem
from tables.engine.cards import Card, Rank, Suit, read_cards
from tables.learning.counting.countdown import CARDS_SHOWN, HELD_BACK
from tables.learning.counting.questions import drilled, tag_buttons
from tables.learning.counting.steps import DEVIATIONS, CourseStep, time_limit
from tables.learning.counting.study import Study, Tray, decks_figure
from tables.strategy.charts import indices_for

_RUN = read_cards("5H KS 3D 8C 6S AD")
_PAIRS = (read_cards("5H KS"), read_cards("4D 3C"), read_cards("QH 10C"), read_cards("8S 2H"))


class CountedCards(NamedTuple):
    """Some cards, and the count that goes with them."""

    cards: tuple[Card, ...]
    total: float


class RampRow(NamedTuple):
    """The counts of one step of a ramp, and its bet in units and in money."""

    counts: str
    units: str
    money: str


def context_for(step: CourseStep, study: Study) -> dict[str, Any]:
    """The examples and tables in the lessons. Only the deviations wait for the solver."""
    system, decks = study.system, study.rules.decks
    context: dict[str, Any] = {
        "tag_groups": tag_groups(system),
        "has_letter_keys": bool(tag_buttons(system)[0].shown_key),
        "run": [
            CountedCards((card,), study.start + _count(system, _RUN[:seen]))
            for seen, card in enumerate(_RUN, 1)
        ],
        "held_back": HELD_BACK,
        "cards_shown": CARDS_SHOWN,
        "seconds_singly": time_limit(system, 1),
        "seconds_in_groups": time_limit(system, 2),
        "pairs": [CountedCards(pair, _count(system, pair)) for pair in _PAIRS],
        "trays": [Tray(study.cards * quarters // 4, decks) for quarters in (1, 2, 3)],
        "precision": decks_figure(study.precision),
        "ramp": ramp_rows(study),
        "sits_out": not all(each.units for each in study.ramp.steps),
        "ace_example": 3 + system.ace_adjustment,
    }
    return context | (_indices_context(study) if step is DEVIATIONS else {})


def _indices_context(study: Study) -> dict[str, Any]:
    """The indices that are drilled, the others in use, and those that are turned off."""
    computed = indices_for(study.rules, study.system)
    used, top = study.edits.apply(computed).ranked, drilled(study)
    gain = _gain(used)
    return {
        "top": top,
        "rest": [index for index in used if index not in top],
        "turned_off": [index for index in computed.ranked if not study.edits.edited(index)],
        "has_edited": any(index.computed is not None for index in top),
        "top_percent": round(100 * _gain(top) / gain) if gain else 0,
    }


def _gain(indices: Iterable[Index]) -> float:
    """What some indices gain together."""
    return sum(max(index.gain, 0) for index in indices)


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
    return [_ramp_row(study, span) for span in study.ramp.spans]


def _ramp_row(study: Study, span: RampSpan) -> RampRow:
    """One step, on as many of its boxes as the rules allow."""
    counts, step = span
    if not step.units:
        return RampRow(counts, "0", "Sit out")
    units, money = f"{step.units:g}", study.rules.currency.amount(study.bet(step.true_count))
    if (boxes := min(step.boxes, study.rules.max_boxes)) > 1:
        return RampRow(counts, f"{units} on {boxes} boxes", f"{money} each")
    return RampRow(counts, units, money)


def _count(system: CountSystem, cards: tuple[Card, ...]) -> float:
    """The running count of some cards."""
    return system.count(card.points for card in cards)
