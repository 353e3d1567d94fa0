"""A ramp as rows: one for each usual count, with the rare ones at each end together."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tables.coach.count_text import plain_signs
from tables.coach.ramps import MOST_UNITS, Ramp, RampStep, count_span, in_units
from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import has_money_sign, parse_money, parse_number, quoted
from tables.engine.rules import MAX_BOXES
from tables.simulator.plan import EVERY_COUNT
from tables.simulator.results import Result, RoundSums
from tables.simulator.wording import RARE

LOWEST = EVERY_COUNT[0]


class CountGroup(NamedTuple):
    """The counts that share a line."""

    counts: range

    @property
    def first(self) -> int:
        """The lowest of them, which names the row's fields."""
        return self.counts[0]

    @property
    def label(self) -> str:
        """The counts in words."""
        first, last = self.counts[0], self.counts[-1]
        return count_span(
            first if first > LOWEST else None, last if last < EVERY_COUNT[-1] else None
        )

    def sums(self, result: Result) -> RoundSums | None:
        """The rounds that were dealt at these counts, if any were."""
        groups = [result.by_count[count] for count in self.counts if count in result.by_count]
        return RoundSums(*map(sum, zip(*groups, strict=True))) if groups else None


def usual_starts(result: Result) -> range:
    """The counts at which a row starts, whatever the ramp."""
    groups = result.by_count
    usual = [count for count in groups if groups[count].rounds >= RARE * result.rounds]
    return range(min(usual) + 1, max(usual) + 1)


def changes(ramp: Ramp) -> list[int]:
    """The counts at which the bet or the boxes change. Each starts a row, however rare it is."""
    return [span.step.true_count for span in ramp.spans[1:]]


def rows_from(starts: Iterable[int]) -> list[CountGroup]:
    """Rows that start at these counts, and between them hold every count."""
    firsts = sorted({LOWEST, *starts})
    return list(map(CountGroup, map(range, firsts, [*firsts[1:], EVERY_COUNT.stop])))


def row_texts(ramp: Ramp, rows: Sequence[CountGroup]) -> dict[str, str]:
    """What the rows' fields hold for a ramp. One that is the same as the row above is blank."""
    texts, above = {}, ("", "")
    for row in rows:
        step = ramp.step(row.first)
        # Sitting out has no boxes of its own to show.
        boxes = str(step.boxes) if step.units or not above[1] else above[1]
        here = (f"{step.units:.12g}", boxes)
        for name, text, earlier in zip(field_names(row.first), here, above, strict=True):
            texts[name] = "" if text == earlier else text
        above = here
    return texts


def field_names(first: int) -> tuple[str, str]:
    """The names of the bet and the boxes of the row that starts at a count."""
    return f"bet{first}", f"boxes{first}"


def sent_starts(sent: Mapping[str, str]) -> list[int]:
    """The counts of the rows that a page sent."""
    return [count for count in EVERY_COUNT if field_names(count)[0] in sent]


def ramp_of(steps: Sequence[RampStep]) -> Ramp:
    """The ramp with a step for each row, written with as few steps as will do."""
    bets, boxes = ({step.true_count: step[part] for step in steps} for part in (1, 2))
    first, *rest = (span.step for span in Ramp.of(bets, boxes).spans)  # type: ignore[arg-type]
    return Ramp((first._replace(true_count=rest[0].true_count - 1 if rest else 0), *rest))


def parse_bet(text: str, unit: float) -> float:
    """Read a row's bet in units. It may be typed as money, with its sign."""
    text = plain_signs(text).lower()
    try:
        if has_money_sign(text):
            units = in_units(parse_money(text), unit)
        else:
            # A ramp that was typed in money can have more decimals than a person would type.
            is_plain = re.fullmatch(r"[0-9]{0,9}\.[0-9]{1,20}", text)
            units = in_units(float(text), 1) if is_plain else parse_number(text)
    except RefusalError:
        raise RefusalError(
            f"{quoted(text)} is not a bet. Type units such as 4, money such as $50, or 0 to sit "
            "out." + " Boxes go in the next column." * bool(re.search("[x×*]", text)),
            Cause.BAD_AMOUNT,
        ) from None
    if units and not 0.01 <= units <= MOST_UNITS:
        raise RefusalError(
            f"Bet 0.01 to {MOST_UNITS:,} units, or 0 to sit out, not {units:,g}.", Cause.BAD_AMOUNT
        )
    return units


def parse_boxes(text: str) -> int:
    """Read a row's boxes."""
    if (digits := plain_signs(text)) not in map(str, range(1, MAX_BOXES + 1)):
        raise RefusalError(f"Play 1 to {MAX_BOXES} boxes, not {quoted(text)}.", Cause.BAD_STRATEGY)
    return int(digits)
