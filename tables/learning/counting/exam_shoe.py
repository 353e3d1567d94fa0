"""The shoes of a table exam, which all follow from its seed."""

from itertools import accumulate
from random import Random

from tables.coach.systems import Rounding, true_count
from tables.engine.cards import DECK, Card, CardChoice
from tables.engine.shoe import Shoe
from tables.learning.counting.study import Study
from tables.learning.counting.tray import Tray

SHUFFLES_TRIED = 8
# About as many cards as an exam deals.
CARDS_WATCHED = 200


class ExamShoe:
    """A `CardSupply` that knows its count."""

    def __init__(self, study: Study, seed: int) -> None:
        """Begin with the shoe, of a few, that most often calls for a raise: flat bets must fail."""
        self._study, self._rng = study, Random(seed)
        self._shoe = Shoe(max((self._shuffled() for _ in range(SHUFFLES_TRIED)), key=self._raises))

    @property
    def cards_left(self) -> int:
        """How many cards remain."""
        return self._shoe.cards_left

    @property
    def tray(self) -> Tray:
        """The cards dealt so far."""
        return Tray(self._study.cards - self.cards_left, self._study.rules.decks)

    def counts(self) -> tuple[int, ...]:
        """How many cards remain of each point value."""
        return self._shoe.counts()

    def draw(self) -> Card:
        """Deal the next card."""
        return self._shoe.draw()

    def take(self, choice: CardChoice) -> Card:
        """Deal a chosen card."""
        return self._shoe.take(choice)

    def reshuffle(self) -> None:
        """Bring in a full new shoe."""
        self._shoe = Shoe(self._shuffled())

    def _shuffled(self) -> list[Card]:
        """A whole shoe in the next random order."""
        return self._rng.sample(DECK * self._study.rules.decks, self._study.cards)

    def _raises(self, cards: list[Card]) -> int:
        """After how many of its first cards a shoe calls for more than the bet of a new one."""
        study = self._study
        watched = cards[: min(CARDS_WATCHED, len(cards) * 2 // 3)]
        running = accumulate(study.system.tag(card.points) for card in watched)
        true = (true_count(count, len(cards) - seen) for seen, count in enumerate(running, 1))
        return sum(study.ramp.bet(Rounding.FLOOR.apply(each)) > study.ramp.bet(0) for each in true)
