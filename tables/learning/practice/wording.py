"""The practice table's corrections, in words."""

from collections.abc import Sequence

from tables.coach.cells import UP_CARDS, Cell
from tables.coach.counts import card_name
from tables.coach.remarks import cost_text
from tables.coach.systems import signed
from tables.engine.money import Currency
from tables.learning.practice.exam import ExamPart
from tables.learning.practice.judge import Judge, Stakes, betting_counts, playing_counts
from tables.learning.practice.misses import Miss, WrongBet, WrongPlay


def stakes_text(stakes: Stakes, currency: Currency) -> str:
    """Some bets: $20, $20 on each of 2 boxes, or $20 and $10."""
    if len(stakes) > 1 and len(set(stakes)) == 1:
        return f"{currency.amount(stakes[0])} on each of {len(stakes)} boxes"
    return " and ".join(map(currency.amount, stakes))


def bet_text(judge: Judge, bet: WrongBet) -> str:
    """What the ramp called for, and what was bet."""
    system, currency = judge.study.system, judge.study.rules.currency
    count = betting_counts(judge.study, bet.unseen)[0]
    right = judge.stakes(count)
    called = f"bets {stakes_text(right, currency)}" if right else "sits out"
    done = f"bet {stakes_text(bet.stakes, currency)}" if bet.stakes else "sat out"
    with_aces = ", with the aces," * bool(system.ace_adjustment)
    return f"At {signed(count)}{with_aces} the ramp {called}. You {done}."


def play_text(judge: Judge, play: WrongPlay) -> str:
    """What the system called for, and what was played. A hidden total goes by its cards."""
    faced, chosen = play.faced, play.chosen
    hand = Cell.of(faced).title
    if not (judge.setup.shows_totals or faced.is_insurance):
        cards = sorted(faced.hand, key=UP_CARDS.index, reverse=True)
        hand = f"{'-'.join(map(card_name, cards))} against {card_name(faced.up)}"
    # Naming a count that makes no difference would suggest an index where there is none.
    has_index = judge.required.of(Cell.of(faced)) or play.right is not judge.chart.move(faced)
    at = f" at {signed(playing_counts(judge.study, faced.unseen)[0])}" * bool(has_index)
    first = f" Surrender comes first, before the index to {chosen}."
    if faced.is_insurance:
        return f"{hand}{at}: {play.right}. You chose to {chosen}."
    return (
        f"{hand}{at}: {play.right.label.lower()}. You chose {chosen.label.lower()}."
        + first * judge.yields_to_surrender(faced, chosen)
    )


def count_text(truth: float, answer: float) -> str:
    """The running count, and any other that was given."""
    return f"The running count is {signed(truth)}{f', not {signed(answer)}' * (answer != truth)}."


def aces_text(truth: int, answer: int) -> str:
    """The aces seen, and any other number that was given."""
    aces = "1 ace has" if truth == 1 else f"{truth} aces have"
    return f"{aces} been dealt{f', not {answer}' * (answer != truth)}."


def followers_text(followers: Sequence[Miss]) -> str:
    """The errors that a wrong count explains."""
    if len(followers) == 1:
        [miss] = followers
        return f" That explains your {miss.part.removesuffix('s')} in round {miss.round}."
    return f" That explains {len(followers)} of your errors since round {followers[0].round}."


def price_text(miss: Miss, currency: Currency) -> str:
    """An error's price in a word or two. A wrong count has none of its own."""
    if miss.part is ExamPart.COUNTS:
        return ""
    return "Not priced" if miss.cost is None else cost_text(miss.cost, currency)


def correction_text(miss: Miss, currency: Currency) -> str:
    """An error as it is told at once, with its price if it has one by then."""
    price = f" It costs {cost_text(miss.cost, currency)} on average." if miss.cost else ""
    return miss.text + price
