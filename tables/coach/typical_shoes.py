"""The cards that are left, on average, at a count."""

from collections.abc import Sequence
from dataclasses import replace

from tables.coach.counts import POINTS, Counts, full_shoe, without
from tables.coach.situation import Situation
from tables.coach.systems import CountSystem, signed
from tables.engine.cards import DECK
from tables.engine.errors import Cause, RefusalError


def tilted(system: CountSystem, shoe: Sequence[float], true: float) -> tuple[float, ...]:
    """A neutral shoe as it is on average at this true count: its cards shift by their tags."""
    shift = true / len(DECK) / system.variance
    tags = zip(system.centred_tags, shoe, strict=True)
    return tuple(held * (1 - shift * tag) for tag, held in tags)


def shoe_at(system: CountSystem, decks: int, count: float, out: Sequence[int] = ()) -> Counts:
    """The unseen cards of a typical half-dealt shoe at this playing count.

    `out` lists, by their points, cards that are known to be seen and counted.
    """
    most = without(full_shoe(decks), out)
    half = [held * min(26 * decks / sum(most), 1) for held in most]
    true = count if system.is_balanced else system.true_at(count, max(sum(half), 1))
    ideal = tilted(system, half, true - system.true(most))
    wanted = f"a {system.count_name} of {signed(count)}"
    if min(ideal) < 0:
        raise RefusalError(f"A half-dealt shoe hardly ever reaches {wanted}.", Cause.BAD_STRATEGY)

    def distance(counts: Counts) -> float:
        """How far whole cards are from the ideal. The count matters most."""
        shares = zip(counts, ideal, half, strict=True)
        apart = sum((held - aim) ** 2 / max(usual, 1) for held, aim, usual in shares)
        return apart + 100 * (system.playing_count(counts) - count) ** 2

    best = tuple(min(round(aim), limit) for aim, limit in zip(ideal, most, strict=True))
    while (closer := min(_neighbours(best, most), key=distance)) != best:
        best = closer
    if abs(system.playing_count(best) - count) > 1:
        raise RefusalError(f"The cards that are left can't make {wanted}.", Cause.BAD_STRATEGY)
    return best


def at_true_count(situation: Situation, system: CountSystem, true: float) -> Situation:
    """The same decision from a typical half-dealt shoe, whose count takes in the cards shown.

    For an unbalanced system, `true` is the running count.
    """
    decks = situation.rules.decks
    held = zip(POINTS, full_shoe(decks), situation.unseen, strict=True)
    out = [points for points, full, unseen in held for _ in range(full - unseen)]
    return replace(situation, unseen=shoe_at(system, decks, true, out))


def _neighbours(counts: Counts, most: Counts) -> list[Counts]:
    """These counts, then all that are one card more, one card less, or both."""
    changes = [(0, 0), *((more, less) for more in (0, *POINTS) for less in (0, *POINTS))]
    changed = (
        tuple(held + (p == more) - (p == less) for p, held in zip(POINTS, counts, strict=True))
        for more, less in changes
    )
    return [
        each for each in changed if all(0 <= n <= top for n, top in zip(each, most, strict=True))
    ]
