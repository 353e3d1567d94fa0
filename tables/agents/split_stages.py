"""How many hands of a split are played while the seat holds two hands, three and so on."""

from collections import defaultdict
from typing import NamedTuple, cast

from tables.coach.counts import POINTS, Counts, without
from tables.coach.exact.splits import second_cards
from tables.coach.situation import Situation


class SplitStage(NamedTuple):
    """The hands of a split that are played after so many `resplits`: `hands` of them on average.

    The first of them draws from `unseen`. Later ones know of second cards that made no pair, and
    `average` is their shoe on average, in counts that are not whole. Only in the `last` stage is a
    pair played out.
    """

    resplits: int
    hands: float
    unseen: Counts
    average: Counts
    last: bool


class _Share(NamedTuple):
    """An average number of hands, played after second cards that `paired` and `others`."""

    hands: float
    paired: int
    others: int


def split_stages(pair: Situation, resplits: int) -> list[SplitStage]:
    """The stages of a first split, for one who splits again up to so many times.

    All between the first stage and the last are taken as one, which bounds the work.
    """
    shares: defaultdict[int, list[_Share]] = defaultdict(list)
    if not resplits:
        shares[0].append(_Share(2, 0, 0))
    for paired, others, chance, again in second_cards(pair, hands=2, splits=resplits):
        shares[min(paired, 1)].append(_Share(chance * (1 - again), paired, others))
        if paired + 1 == resplits:
            left = 2 + resplits - others
            shares[resplits].append(_Share(chance * again * left, resplits, others))
    return [_stage(pair, done, each, last=done == resplits) for done, each in shares.items()]


def _stage(pair: Situation, resplits: int, shares: list[_Share], *, last: bool) -> SplitStage:
    """Some shares together."""
    card, hands = pair.hand[0], sum(share.hands for share in shares)
    unseen = without(pair.unseen, [card] * resplits)
    paired = sum(share.hands * (share.paired - resplits) for share in shares) / hands
    others = sum(share.hands * share.others for share in shares) / hands
    kept = 1 - others / (sum(unseen) - unseen[card - 1])
    average = tuple(
        count - paired if points == card else count * kept
        for points, count in zip(POINTS, unseen, strict=True)
    )
    return SplitStage(resplits, hands, unseen, cast(Counts, average), last)
