"""What a learner is counting under, and the discard tray by which they judge the decks."""

from collections.abc import Mapping
from math import ceil
from typing import Any, NamedTuple

from tables.coach.chart import Chart
from tables.coach.count_range import CountScale
from tables.coach.count_text import parse_system
from tables.coach.indices import Indices
from tables.coach.own_system import NO_EDITS, IndexEdits, OwnSystem
from tables.coach.ramps import Ramp, table_bet
from tables.coach.systems import CountSystem, Rounding
from tables.engine.cards import DECK
from tables.engine.rules import Rules
from tables.learning.counting.countdown import Countdown
from tables.strategy.charts import chart_and_indices
from tables.strategy.rules_form import rules_query

# The picture's units. A whole shoe fills the tray from FLOOR up to FLOOR - HEIGHT.
FLOOR = 196
HEIGHT = 180
MOST_MARKS = 8


class Study(NamedTuple):
    """The rules, the count, the bet ramp, the edits to the indices, and any countdown's setting."""

    rules: Rules
    system: CountSystem
    ramp: Ramp
    edits: IndexEdits = NO_EDITS
    countdown: Countdown = Countdown()

    @property
    def own(self) -> OwnSystem:
        """All but the rules."""
        return OwnSystem(self.system, self.ramp, self.edits)

    def strategy(self) -> tuple[Chart, Indices]:
        """The chart, and the indices as edited. If they are new, the calling thread waits."""
        chart, indices = chart_and_indices(self.rules, self.system)
        return chart, self.edits.apply(indices)

    @property
    def query(self) -> dict[str, str]:
        """The query that opens a page of the course on this study, whatever has been saved."""
        return {**rules_query(self.rules), "count": str(self.system), "ramp": str(self.ramp)}

    @property
    def scale(self) -> CountScale:
        """How the counts of this system in this shoe compare with Hi-Lo's."""
        return CountScale.of(self.system, self.rules.decks)

    @property
    def start(self) -> float:
        """The running count of a new shoe."""
        return self.system.start(self.rules.decks)

    @property
    def cards(self) -> int:
        """How many cards a full shoe holds."""
        return self.rules.decks * len(DECK)

    @property
    def precision(self) -> float:
        """How closely the decks left are judged."""
        return _precision(self.rules.decks)

    def fair_true_counts(self, running: float, unseen: int) -> list[int]:
        """The floored true count, then the others that a fair judgement of the decks could give."""
        decks = max(unseen, 1) / len(DECK)
        guesses = (decks, max(decks - self.precision, decks / 2), decks + self.precision)
        exact, *ends = (Rounding.FLOOR.apply(running / guess) for guess in guesses)
        return [exact, *(count for count in range(min(ends), max(ends) + 1) if count != exact)]

    def bet(self, true_count: int) -> int:
        """The ramp's bet in money, within the table's limits. A unit is the smallest bet."""
        return table_bet(self.rules, self.ramp.bet(true_count))

    @property
    def changes_bets(self) -> bool:
        """Whether the table's limits or steps change any bet of the ramp."""
        return self.ramp.is_changed_by(self.rules)

    def to_json(self) -> dict[str, Any]:
        """The stored form."""
        texts = {"system": self.system, "ramp": self.ramp, "indices": self.edits}
        stored = {"rules": self.rules.to_json(), "countdown": self.countdown}
        return stored | {name: str(texts[name]) for name in texts}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Study":
        """Read back the stored form."""
        rules = Rules.from_json(stored["rules"])
        edits = IndexEdits.parse(stored.get("indices", ""))
        system, ramp = parse_system(stored["system"]), Ramp.parse(stored["ramp"])
        return Study(rules, system, ramp, edits, Countdown(*stored.get("countdown", ())))


def _precision(decks: int) -> float:
    """How closely decks are judged: to a quarter in a small shoe, and a half in a usual one."""
    return 0.25 if decks <= 2 else 0.5 if decks <= 8 else float(round(decks / 10))


def decks_figure(decks: float) -> str:
    """A number of decks to the nearest quarter, such as 2½."""
    whole, quarters = divmod(round(decks * 4), 4)
    return f"{whole or ''}{['', '¼', '½', '¾'][quarters]}" or "0"


class TrayMark(NamedTuple):
    """The height that so many decks reach."""

    decks: int
    y: str


class Tray(NamedTuple):
    """The cards that have been dealt from a shoe of so many decks."""

    dealt: int
    decks: int

    @property
    def share(self) -> float:
        """How full the tray is."""
        return self.dealt / (self.decks * len(DECK))

    @property
    def decks_left(self) -> float:
        """How many decks have yet to be dealt."""
        return self.decks - self.dealt / len(DECK)

    @property
    def height(self) -> str:
        """The height of the pile in the picture."""
        return f"{HEIGHT * self.share:.1f}"

    @property
    def top(self) -> str:
        """Where the top of the pile is in the picture."""
        return f"{FLOOR - HEIGHT * self.share:.1f}"

    @property
    def marks(self) -> list[TrayMark]:
        """A scale of whole decks in the answers' own steps. A question hides it."""
        step = ceil(_precision(self.decks))
        gap = step * ceil(self.decks / step / MOST_MARKS)
        return [
            TrayMark(decks, f"{FLOOR - HEIGHT * decks / self.decks:.1f}")
            for decks in range(gap, self.decks + 1, gap)
        ]
