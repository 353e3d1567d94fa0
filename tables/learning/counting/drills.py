"""Dealing the questions of each step. The same random source gives the same questions."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from tables.coach.cells import INSURANCE
from tables.coach.chart import Chart
from tables.coach.indices import Index, Indices
from tables.coach.sheet import TOP_INDICES
from tables.coach.systems import Rounding, signed
from tables.coach.typed import typed_situation
from tables.engine.cards import DECK, Card, Rank, Suit, write_cards
from tables.engine.inputs import INSURANCE_MOVES
from tables.learning.counting.exercises import Choice, Exercise, Figure
from tables.learning.counting.study import Study, decks_figure
from tables.learning.counting.tray import Tray
from tables.strategy.charts import chart_for
from tables.strategy.indices import indices_for

# The keys that answer with each tag.
_TAG_KEYS = {-2: "ArrowDown", -1: "ArrowLeft -", 0: "0", 1: "ArrowRight + =", 2: "ArrowUp"}


def tags(rng: Random, study: Study) -> Iterator[Exercise]:
    """Every rank in turn, shuffled, for its tag."""
    system = study.system
    choices = tuple(Choice(str(n), signed(n), _TAG_KEYS[n]) for n in sorted(set(system.tags)))
    while True:
        for rank in rng.sample(list(Rank), len(Rank)):
            tag = system.tag(rank.points)
            yield Exercise(
                prompt="What is this card's tag?",
                cards=(Card(rank, rng.choice(list(Suit))),),
                choices=choices,
                right=(str(tag),),
                why=f"{rank} counts {signed(tag)}.",
            )


def countdown(rng: Random, study: Study, at_a_time: int = 1) -> Iterator[Exercise]:
    """A deck less a few cards. They are held back so that the count can't be known to end at 0."""
    deck = rng.sample(DECK, len(DECK))
    held_back, shown = deck[:4], tuple(deck[4:])
    running = study.system.count(card.points for card in shown)
    ranks = ", ".join(card.rank for card in held_back)
    yield Exercise(
        prompt="What is the running count?",
        cards=shown,
        at_a_time=at_a_time,
        right=(str(running),),
        why=f"The count is {signed(running)}. The cards held back ({ranks}) bring it to 0.",
    )


def countdown_in_pairs(rng: Random, study: Study) -> Iterator[Exercise]:
    """A deck, two cards at a time."""
    return countdown(rng, study, 2)


def decks(rng: Random, study: Study) -> Iterator[Exercise]:
    """A discard tray, for the decks that are left. The answer on either side is right."""
    marks = _deck_marks(study)
    choices = tuple(Choice(f"{mark:g}", decks_figure(mark)) for mark in marks)
    while True:
        tray = Tray(rng.randint(study.cards // 12, study.cards * 4 // 5), study.rules.decks)
        near = [mark for mark in marks if abs(mark - tray.decks_left) < study.precision]
        yield Exercise(
            prompt="How many decks are left to deal?",
            tray=tray,
            figures=(Figure("Decks in the shoe", str(tray.decks)),),
            choices=choices,
            right=tuple(f"{mark:g}" for mark in near),
            why=(
                f"The tray holds {tray.dealt / len(DECK):.1f} of the {tray.decks}, "
                f"which leaves {tray.decks_left:.1f}."
            ),
        )


def true_counts(rng: Random, study: Study) -> Iterator[Exercise]:
    """A running count and the decks left, for the true count."""
    while True:
        running, left = _count_near(rng, study, rng.uniform(-4, 7) * study.system.level)
        true = Rounding.FLOOR.apply(running / left)
        yield Exercise(
            prompt="What is the true count, rounded down?",
            tray=_tray_leaving(study, left),
            figures=_count_figures(running, left),
            right=(str(true),),
            why=f"{_division(running, left)}.",
        )


def bets(rng: Random, study: Study) -> Iterator[Exercise]:
    """A running count and the decks left, for the ramp's bet."""
    steps = study.ramp.steps
    sizes = sorted({step.units for step in steps})
    choices = tuple(Choice(f"{n:g}", f"{n:g}" if n else "Sit out", f"{n:g}") for n in sizes)
    while True:
        aim = rng.uniform(steps[0].true_count - 2, steps[-1].true_count + 2)
        running, left = _count_near(rng, study, aim)
        units = study.ramp.bet(Rounding.FLOOR.apply(running / left))
        yield Exercise(
            prompt="How many units do you bet?",
            tray=_tray_leaving(study, left),
            figures=_count_figures(running, left),
            choices=choices,
            right=(f"{units:g}",),
            why=f"{_division(running, left)}, so {f'bet {units:g}' if units else 'sit out'}.",
        )


def deviations(rng: Random, study: Study) -> Iterator[Exercise]:
    """Each of the top indices in turn, at a true count just to one side of it."""
    chart, indices = chart_for(study.rules), indices_for(study.rules, study.system)
    top = indices.top(TOP_INDICES).ranked
    for index in cycle(rng.sample(top, len(top))):
        yield _deviation(rng, study, chart, indices, index)


def _deviation(rng: Random, study: Study, chart: Chart, indices: Indices, index: Index) -> Exercise:
    """One hand. Where another move would come before this index, only its two moves are offered."""
    cell, true = index.cell, index.true_count + rng.choice((-2, -1, -1, 0, 0, 1))
    cards: list[Card] = []
    for points in (*rng.choice(cell.hands), cell.up):
        cards.append(rng.choice([c for c in DECK if c.points == points and c not in cards]))
    *hand, up = cards
    move, prompt = index.move(true), "What is your move?"
    if cell == INSURANCE:
        moves, prompt = tuple(INSURANCE_MOVES), "Do you take insurance?"
    else:
        moves = typed_situation(study.rules, hand=write_cards(hand), dealer=str(up)).moves
        top = indices.top(TOP_INDICES)
        if any(known.move(chart, cell, moves, true) is not move for known in (top, indices)):
            moves = tuple(each for each in moves if each in (index.above, index.below))
            first = "Surrender comes first. " if index.surrender_first else ""
            prompt = f"{first}If you may only {index.above} or {index.below}, which is it?"
    return Exercise(
        prompt=prompt,
        cards=tuple(hand),
        up=up,
        figures=(Figure("True count", signed(true)),),
        moves=moves,
        right=(move,),
        why=f"{cell.title}: {str(index).lower()}.",
    )


def _deck_marks(study: Study) -> list[float]:
    """The answers for the decks left, from the fewest to a whole shoe."""
    steps = round(study.rules.decks / study.precision)
    return [step * study.precision for step in range(1, steps + 1)]


def _count_near(rng: Random, study: Study, true: float) -> tuple[int, float]:
    """A running count and a round number of decks left that make about this true count."""
    whole = study.rules.decks
    left = rng.choice([mark for mark in _deck_marks(study) if whole / 5 <= mark < whole])
    return round(true * left), left


def _tray_leaving(study: Study, left: float) -> Tray:
    """The tray when so many decks are left."""
    return Tray(study.cards - round(left * len(DECK)), study.rules.decks)


def _count_figures(running: int, left: float) -> tuple[Figure, ...]:
    """What a true count is worked out from."""
    return Figure("Running count", signed(running)), Figure("Decks left", decks_figure(left))


def _division(running: int, left: float) -> str:
    """The working of a true count."""
    exact, true = running / left, Rounding.FLOOR.apply(running / left)
    rounded = "" if exact == true else f", which rounds down to {signed(true)}"
    return f"{signed(running)} ÷ {decks_figure(left)} is {signed(round(exact, 2))}{rounded}"
