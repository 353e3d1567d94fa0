"""The solver's questions beyond the chart. `make questions` writes them to the bank.

Each kind has questions whose answer is not the usual move, and others that only look as if it
might not be. The two are equally hard, so that neither always nor never following the chart pays.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement, islice, product
from math import log
from random import Random

from tables.coach.cells import CELLS, INSURANCE, UP_CARDS, Cell, Section
from tables.coach.chart_builder import compute_chart
from tables.coach.counts import ACE, POINTS, TEN, card_name, count_points, full_shoe, total_of
from tables.coach.drills import hands_in
from tables.coach.index_search import compute_indices
from tables.coach.rated.bank import BANK_FILE
from tables.coach.rated.evidence import evidence
from tables.coach.rated.questions import CLEAR_MARGIN, QuestionKind, RatedQuestion
from tables.coach.solver import advise
from tables.coach.systems import HI_LO, signed
from tables.coach.typed import typed_situation
from tables.coach.typical_shoes import at_true_count
from tables.engine.inputs import Move
from tables.engine.round import DEALER_STANDS
from tables.engine.rules import CASINO, STRIP, VEGAS
from tables.engine.variations import vary

SEED = 21
# Nobody can work a short shoe out as finely as they can learn a chart.
SHOE_MARGIN = 0.05
SHOE_QUESTIONS = 900
UNSEEN_IN_A_SHORT_SHOE = range(17, 25)
INDICES_ASKED = 32
CLOSE_CALL = 0.15
OTHER_CASINOS = (
    "dealer_hits_soft_17=yes",
    "dealer_hits_soft_17=yes decks=8 surrender=no",
    "dealer_hits_soft_17=yes decks=2",
    "hole_card=no surrender=no",
    "hole_card=no surrender=no double_on=nine_to_eleven",
    "hole_card=no early_surrender=not_ace",
    "early_surrender=any",
    "double_after_split=no",
    "double_after_split=no dealer_hits_soft_17=yes decks=1 surrender=no",
    "decks=2",
    "decks=1",
)
ONE_DECK = vary(STRIP, ["decks=1"])

_chart, _indices = cache(compute_chart), cache(compute_indices)


def solved(question: RatedQuestion, *, is_insurance: bool = False) -> RatedQuestion:
    """A question with the values of its moves. One that the solver is unsure of has none."""
    typed = typed_situation(
        question.rules,
        hand=" ".join(map(card_name, question.hand)),
        dealer=card_name(question.up),
        hands=question.waiting + 1,
        insurance=is_insurance,
    )
    situation = replace(typed, unseen=question.unseen, waiting=question.waiting)
    if question.true_count is not None:
        situation = at_true_count(situation, HI_LO, question.true_count)
    advice = advise(situation)
    return question._replace(values={} if advice.approximate else advice.values)


def split_hands(rng: Random) -> Iterator[RatedQuestion]:
    """A split hand with its second card, where the rules for splits decide what it may do."""
    games = (STRIP, vary(STRIP, ["double_after_split=no"]), CASINO)
    for rules, first, up, second in product(games, range(2, TEN), UP_CARDS, POINTS):
        if _chart(rules).plays[Cell(Section.PAIR, first, up)].move is Move.SPLIT:
            for waiting in {1, (rules.max_hands or 2) - 1} if first == second else {1}:
                asked = RatedQuestion(
                    QuestionKind.SPLIT, rules, (first, second), up, {}, waiting=waiting
                )
                question = solved(asked)
                is_wanted = _is_charts(question) and question.margin < 2 * CLOSE_CALL
                why = _split_reason(question) if is_wanted else ""
                if why and (why != "may_double" or rng.random() < 0.4):
                    yield _rated(question, why, 1400, 1700)


def other_casinos(rng: Random) -> Iterator[RatedQuestion]:
    """The hands that some casino's rules play otherwise than Vegas Strip's."""
    games = {changes: vary(STRIP, changes.split()) for changes in OTHER_CASINOS}
    differing = [
        cell for cell in CELLS if any(_cause(cell, changes.split()) for changes in OTHER_CASINOS)
    ]
    for (changes, rules), cell in product(games.items(), differing):
        why = _cause(cell, changes.split())
        is_same = _chart(rules).plays[cell].move is _chart(STRIP).plays[cell].move
        if hands_in(cell, 2) and (why or (is_same and rng.random() < 0.2)):
            hand = rng.choice(hands_in(cell, 2))
            question = solved(RatedQuestion(QuestionKind.RULES, rules, hand, cell.up, {}))
            if _is_charts(question) and (why or question.margin < CLOSE_CALL):
                yield _rated(question, why or "same_rules", 1450, 1750)


def hands_that_cannot_double(rng: Random) -> Iterator[RatedQuestion]:
    """Three or four cards whose square says double or surrender."""
    for rules, cell in product((STRIP, VEGAS), CELLS):
        lost = _chart(rules).plays[cell].move
        hands = [hand for cards in (3, 4) for hand in _drawn_hands(cards) if _is_in(hand, cell)]
        is_easy = cell.row < DEALER_STANDS and lost is Move.DOUBLE
        if lost in (Move.DOUBLE, Move.SURRENDER) and not is_easy:
            for hand in rng.sample(hands, min(len(hands), 4)):
                question = solved(RatedQuestion(QuestionKind.CARDS, rules, hand, cell.up, {}))
                if _is_charts(question) and _could_be_drawn(question):
                    yield _rated(question, f"cards_no_{lost}", 1400, 1650)


def hands_whose_cards_matter(rng: Random) -> Iterator[RatedQuestion]:
    """Three or four cards from one deck or two, near the line between hitting and standing."""
    games = (ONE_DECK, vary(ONE_DECK, ["dealer_hits_soft_17=yes"]), vary(STRIP, ["decks=2"]))
    asked = (
        RatedQuestion(QuestionKind.CARDS, rules, hand, up, {Move.HIT: 0, Move.STAND: 0})
        for rules, cards, up in product(games, (3, 4), UP_CARDS)
        for hand in _drawn_hands(cards)
        if (*hand, up).count(up) <= 4 * rules.decks
    )
    close = (
        solved(each) for each in asked if _chart_margin(each) < CLOSE_CALL and _could_be_drawn(each)
    )
    clear = list(filter(_is_clear, close))
    overturned = [each for each in clear if not _is_charts(each) and _evidence(each)]
    # These have the same decks and total, so that only the cards tell them apart.
    alike = {(each.rules.decks, each.cell.row) for each in overturned}
    upheld = [
        each
        for each in clear
        if _is_charts(each) and (each.rules.decks, each.cell.row) in alike and each.margin < 0.05
    ]
    for question in overturned + rng.sample(upheld, min(len(upheld), len(overturned) * 2 // 3)):
        yield _rated(question, _evidence(question), 1850, 2200)


def true_counts(rng: Random) -> Iterator[RatedQuestion]:
    """Hi-Lo's most valuable indices, each at counts on both sides of it."""
    for rules in (STRIP, VEGAS, vary(STRIP, ["surrender=no"])):
        indices = _indices(rules, HI_LO)
        for (rank, index), apart in product(
            enumerate(indices.ranked[:INDICES_ASKED]), range(-5, 6)
        ):
            cell, count = index.cell, index.true_count + apart
            hand = rng.choice([each for each in hands_in(cell, 2) if total_of(each).points < 21])
            asked = RatedQuestion(QuestionKind.COUNT, rules, hand, cell.up, {}, true_count=count)
            question = solved(asked, is_insurance=cell == INSURANCE)
            counted = indices.choose(_chart(rules), question.situation, count)
            is_settled = _is_clear(question) and question.best is counted is index.move(count)
            is_wanted = counted is index.deviation or rng.random() < 0.5
            if apart and abs(count) <= 10 and is_settled and is_wanted:
                code = "index" if count >= index.true_count else "no_index"
                why = f"{code} {index.above} {signed(index.true_count)} {signed(count)}"
                easiest = 1750 + 250 * rank // INDICES_ASKED
                yield _rated(question, why, easiest, easiest + 150)


def short_shoes(rng: Random) -> Iterator[RatedQuestion]:
    """Close calls late in one deck. Those that Hi-Lo's indices get wrong are the hardest."""
    chart, indices = _chart(ONE_DECK), _indices(ONE_DECK, HI_LO)
    while True:
        deck = [points for points in POINTS for _ in range(full_shoe(1)[points - 1])]
        rng.shuffle(deck)
        first, second, up, *rest = deck
        seen = count_points(rest[rng.choice(UNSEEN_IN_A_SHORT_SHOE) :])
        asked = RatedQuestion(QuestionKind.SHOE, ONE_DECK, (first, second), up, {}, seen=seen)
        if total_of(asked.hand).points < 21 and (up != ACE or asked.unseen[TEN - 1]):
            question = solved(asked, is_insurance=up == ACE and rng.random() < 0.3)
            if _is_clear(question, SHOE_MARGIN) and (why := _evidence(question)):
                situation = question.situation
                counted = indices.choose(chart, situation, HI_LO.true(situation.unseen))
                easiest = 2050 if counted is question.best else 2300
                is_tempting = _chart_margin(question) < CLOSE_CALL and rng.random() < 0.4
                is_wanted = counted is not question.best or rng.random() < 0.5
                if is_wanted and (is_tempting or not _is_charts(question)):
                    yield _rated(question, why, easiest, easiest + 300, narrowest=SHOE_MARGIN)


def make_bank() -> Iterable[RatedQuestion]:
    """Every question, the easiest first."""
    makers = (
        split_hands,
        other_casinos,
        hands_that_cannot_double,
        hands_whose_cards_matter,
        true_counts,
    )
    made = [question for maker in makers for question in maker(Random(SEED))]
    made += islice(short_shoes(Random(SEED)), SHOE_QUESTIONS)
    return sorted(made, key=lambda question: question.difficulty)


def _rated(
    question: RatedQuestion, why: str, easiest: int, hardest: int, narrowest: float = CLEAR_MARGIN
) -> RatedQuestion:
    """A question with its reason and its difficulty, which falls as its margin widens tenfold."""
    ease = min(log(question.margin / narrowest, 10), 1)
    return question._replace(why=why, difficulty=round(hardest - ease * (hardest - easiest)))


def _is_clear(question: RatedQuestion, margin: float = CLEAR_MARGIN) -> bool:
    """Whether there is a choice, and no near tie."""
    return len(question.values) > 1 and question.margin >= margin


def _is_charts(question: RatedQuestion) -> bool:
    """Whether the chart of its rules gives its clear best move."""
    return _is_clear(question) and question.best is _chart(question.rules).move(question.situation)


def _chart_margin(question: RatedQuestion) -> float:
    """How far the chart puts the best of the allowed moves above the next."""
    play = _chart(question.rules).plays[question.cell]
    values = zip(play.moves, play.values, strict=True)
    best, second, *_ = (value for move, value in values if move in question.values)
    return best - second


def _evidence(question: RatedQuestion) -> str:
    """Why the cards that are left do or don't overturn the chart."""
    return evidence(question, _chart(question.rules).move(question.situation))


def _split_reason(question: RatedQuestion) -> str:
    """What the split has to do with the answer, if anything."""
    lost = _chart(STRIP).plays[question.cell].move
    reasons = {
        "again": question.best is Move.SPLIT,
        "no_room": question.hand[0] == question.hand[1],
        "may_double": question.best is Move.DOUBLE,
        "split_no_surrender": lost is Move.SURRENDER,
        "split_no_double": lost is Move.DOUBLE and not question.rules.double_after_split,
    }
    return next(filter(reasons.get, reasons), "")


def _cause(cell: Cell, changes: list[str]) -> str:
    """The one rule that gives a cell another move than Vegas Strip's, if one does."""
    usual, move = (_chart(vary(STRIP, each)).plays[cell].move for each in ([], changes))
    alone = [each for each in changes if _chart(vary(STRIP, [each])).plays[cell].move is move]
    # That a hand can't surrender is plain from its buttons.
    names = [each.partition("=")[0] for each in alone if each != "surrender=no"]
    names.sort(key=lambda name: name != "early_surrender")
    name = names[0] if names and move is not usual else ""
    if name == "dealer_hits_soft_17":
        name = "soft_17_ace" if cell.up == ACE else "soft_17_low"
    return name and f"{name} {usual}"


@cache
def _drawn_hands(cards: int) -> list[tuple[int, ...]]:
    """The hands of so many cards that have a choice, each with its highest card last."""
    hands = combinations_with_replacement(POINTS, cards)
    return [hand for hand in hands if total_of(hand).points < 21]


def _is_in(hand: tuple[int, ...], cell: Cell) -> bool:
    """Whether a hand of three cards or more is played by a cell."""
    points, soft = total_of(hand)
    return (cell.section, cell.row) == (Section.SOFT if soft else Section.HARD, points)


def _could_be_drawn(question: RatedQuestion) -> bool:
    """Whether a sensible player could have hit at each step, and so come to hold the hand."""
    hand = question.hand
    earlier = [total_of(hand[:cards]) for cards in range(2, len(hand))]
    stands_from = 13 if question.up in range(2, 7) else 17
    return all(points < (18 if soft else stands_from) for points, soft in earlier)


def write_bank() -> None:
    """Write the bank's file, a question to a line."""
    lines = (
        json.dumps(each.to_json(), separators=(",", ":"), ensure_ascii=False)
        for each in make_bank()
    )
    BANK_FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write_bank()
