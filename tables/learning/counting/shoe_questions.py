"""The drills of reading a shoe: the decks left, the true count and the bet."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from tables.coach.count_range import CountScale
from tables.coach.ramps import RampStep
from tables.coach.systems import HI_LO, CountSystem, Rounding, signed
from tables.engine.cards import DECK
from tables.learning.counting.questions import (
    ACES_A_DECK,
    AnswerButton,
    CountingQuestion,
    GivenNumber,
)
from tables.learning.counting.study import Study, Tray, decks_figure


def decks(rng: Random, study: Study) -> Iterator[CountingQuestion]:
    """A discard tray, for the decks that are left. The answer on either side is right."""
    marks = _deck_marks(study)
    choices = tuple(AnswerButton(f"{mark:g}", decks_figure(mark)) for mark in marks)
    while True:
        tray = Tray(rng.randint(study.cards // 12, study.cards * 4 // 5), study.rules.decks)
        near = [mark for mark in marks if abs(mark - tray.decks_left) < study.precision]
        yield CountingQuestion(
            prompt="How many decks are left to deal?",
            tray=tray,
            figures=(GivenNumber("Decks in the shoe", str(tray.decks)),),
            choices=choices,
            right=tuple(f"{mark:g}" for mark in near),
            why=(
                f"The tray holds {tray.dealt / len(DECK):.1f} of the {tray.decks}, "
                f"which leaves {tray.decks_left:.1f}."
            ),
        )


def true_counts(rng: Random, study: Study) -> Iterator[CountingQuestion]:
    """A running count and the decks left, for the true count. Unbalanced tags borrow Hi-Lo's."""
    system = study.system if study.system.is_balanced else HI_LO
    step = CountScale.of(system, study.rules.decks).step
    while True:
        aim, left = rng.uniform(-4, 7) * step, _decks_left(rng, study)
        running = _nearest_count(system, aim * left)
        true = Rounding.FLOOR.apply(running / left)
        yield CountingQuestion(
            prompt="What is the true count, rounded down?",
            tray=_tray_leaving(study, left),
            figures=_count_figures(running, left),
            right=(str(true),),
            why=f"{_division(running, left)}.",
        )


def bets(rng: Random, study: Study) -> Iterator[CountingQuestion]:
    """What a counter knows before a round, for the ramp's bet."""
    steps = study.ramp.steps
    placed = sorted({_placed(study, step) for step in steps}, key=lambda bet: bet[1:])
    sizes = [bet.units for bet in placed]
    buttons = {bet: _bet_button(bet, has_key=sizes.count(bet.units) == 1) for bet in placed}
    while True:
        aim = rng.uniform(steps[0].true_count - 2, steps[-1].true_count + 2)
        shoe = _shoe_near(rng, study, aim)
        bet = _placed(study, study.ramp.step(shoe.betting_count))
        words = f"bet {buttons[bet].label}" if bet.units else "sit out"
        yield CountingQuestion(
            prompt="How many units do you bet?",
            tray=shoe.tray,
            figures=shoe.figures,
            choices=tuple(buttons.values()),
            right=(buttons[bet].value,),
            why=f"{shoe.working}, so {words}.",
        )


def _placed(study: Study, step: RampStep) -> RampStep:
    """A step's bet, whatever its count, on as many of its boxes as the rules allow."""
    return RampStep(0, step.units, min(step.boxes, study.rules.max_boxes))


def _bet_button(bet: RampStep, *, has_key: bool) -> AnswerButton:
    """The answer for a bet."""
    units = f"{bet.units:g}"
    label = units + f" on {bet.boxes} boxes" * (bet.boxes > 1) if bet.units else "Sit out"
    return AnswerButton(units + f"x{bet.boxes}" * (bet.boxes > 1), label, units * has_key)


class ShoeToBet(NamedTuple):
    """What is shown before a bet, the count that the ramp is read at, and how that is found."""

    tray: Tray | None
    figures: tuple[GivenNumber, ...]
    betting_count: int
    working: str


def _shoe_near(rng: Random, study: Study, aim: float) -> ShoeToBet:
    """A shoe whose betting count is about `aim`. It gives only what the system makes use of."""
    system, left = study.system, _decks_left(rng, study)
    aces_gone = round(ACES_A_DECK * (study.rules.decks - left))
    spare = min(aces_gone, 3), min(round(ACES_A_DECK * left), 3)
    extra_aces = rng.randint(-spare[1], spare[0]) if system.counts_aces else 0
    added = system.ace_adjustment * extra_aces
    running = _nearest_count(system, aim * (left if system.is_balanced else 1) - added)
    judges_decks = system.is_balanced or system.counts_aces
    figures = _count_figures(running, left)[: 1 + judges_decks]
    adjusted, working = running + added, ""
    if system.counts_aces:
        figures += (GivenNumber("Aces seen", str(aces_gone - extra_aces)),)
        working = _ace_working(aces_gone, extra_aces, running, adjusted)
    if system.is_balanced:
        count = Rounding.FLOOR.apply(adjusted / left)
        working += "Then " * bool(working) + _division(adjusted, left)
    else:
        count = Rounding.FLOOR.apply(adjusted)
        rounded = f", which rounds down to {signed(count)}" * (count != adjusted)
        working += f"The count is {signed(adjusted)}{rounded}"
    return ShoeToBet(_tray_leaving(study, left) if judges_decks else None, figures, count, working)


def _ace_working(usual: int, extra: int, running: float, adjusted: float) -> str:
    """How the aces seen change a running count, where so many are usually gone."""
    if not extra:
        return f"The aces seen are the usual {usual}. "
    how = f"{abs(extra)} {'fewer' if extra > 0 else 'more'} than the usual {usual}"
    return f"The aces seen are {how}, which makes {signed(running)} into {signed(adjusted)}. "


def _deck_marks(study: Study) -> list[float]:
    """The answers for the decks left, up to a whole shoe at the most."""
    steps = int(study.rules.decks / study.precision)
    return [step * study.precision for step in range(1, steps + 1)]


def _decks_left(rng: Random, study: Study) -> float:
    """A round number of decks that may be left at a bet."""
    whole = study.rules.decks
    return rng.choice([mark for mark in _deck_marks(study) if whole / 5 <= mark < whole])


def _nearest_count(system: CountSystem, count: float) -> float:
    """The nearest running count in whole numbers, or in halves if the tags have them."""
    return round(2 * count) / 2 if system.has_halves else round(count)


def _tray_leaving(study: Study, left: float) -> Tray:
    """The tray when so many decks are left."""
    return Tray(study.cards - round(left * len(DECK)), study.rules.decks)


def _count_figures(running: float, left: float) -> tuple[GivenNumber, ...]:
    """What a true count is worked out from."""
    return GivenNumber("Running count", signed(running)), GivenNumber(
        "Decks left", decks_figure(left)
    )


def _division(running: float, left: float) -> str:
    """The working of a true count."""
    exact, true = running / left, Rounding.FLOOR.apply(running / left)
    rounded = "" if exact == true else f", which rounds down to {signed(true)}"
    return f"{signed(running)} ÷ {decks_figure(left)} is {signed(round(exact, 2))}{rounded}"
