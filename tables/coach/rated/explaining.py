"""What a rated question shows beside its cards, and the sentence that explains its answer."""

from typing import NamedTuple

from tables.coach.counts import POINTS, card_name, full_shoe
from tables.coach.explanations import DOING, comparison, correction
from tables.coach.rated.questions import QuestionKind, RatedQuestion
from tables.engine.describe import decks_in_words
from tables.engine.inputs import Move
from tables.engine.rules import STRIP, DoubleOn, EarlySurrender, Rules

# Each takes the values stored after its code. `compared` sets the best move beside the next.
SENTENCES = {
    "again": "there is room for another hand, and a pair worth splitting is worth splitting again",
    "no_room": "you hold as many hands as these rules allow, so the pair is played as {total}",
    "may_double": "these rules let a split hand double, and {total} is worth it against this card",
    "split_no_double": "a split hand can't double here, and {compared}",
    "split_no_surrender": "a split hand can't surrender, and {compared}",
    "cards_no_double": "only two cards can double, and {compared}",
    "cards_no_surrender": "only two cards can surrender, and {compared}",
    "soft_17_ace": "the dealer hits soft 17 here, which tips it against the usual {0}",
    "soft_17_low": "the dealer hits soft 17 here, and so busts more often, which makes it pay",
    "hole_card": "with no hole card, a dealer's blackjack would take both stakes if you {0}",
    "double_after_split": "with no double after a split, there is too little to gain if you {0}",
    "double_on": "these rules allow no double on this hand, and {compared}",
    "early_surrender": "it is early here, so it saves half even against a dealer's blackjack",
    "decks": "with so few decks, the cards on the table tip the odds against the usual {0}",
    "same_rules": "these rules don't change this play, as {compared}",
    "index": "the Hi-Lo index is to {0} at {1} or above, and the count is {2}",
    "no_index": "the Hi-Lo index is to {0} only at {1} or above, and the count is {2}",
    "bust": "{chart} says {0}, but {1}% of the cards left bust you, not the usual {2}%",
    "strong": "{chart} says {0}, but {1}% of the cards left make 19–21, not the usual {2}%",
    "dealer": "{chart} says {0}, but the dealer now busts {1}% of the time, not the usual {2}%",
    "tens": "{0} of the {1} unseen cards are tens, and insurance pays when over a third are",
    "few_tens": "{0} of the {1} unseen cards are tens, and insurance needs over a third",
    "same_cards": "these cards don't overturn {chart}, as {compared}",
}
_SURRENDERS = {
    EarlySurrender.NO: "Late surrender",
    EarlySurrender.NOT_ACE: "Early surrender, never to an ace",
    EarlySurrender.ANY: "Early surrender",
}
_DOUBLES = {
    DoubleOn.ANY_TWO: "Double any two",
    DoubleOn.NINE_TO_ELEVEN: "Double 9–11",
    DoubleOn.TEN_TO_ELEVEN: "Double 10–11",
}


class GivenRule(NamedTuple):
    """A rule in a few words, and whether it differs from the usual game's."""

    words: str
    is_unusual: bool


class ShoeColumn(NamedTuple):
    """How many cards of one value have been seen, those on the table too, and how many have not."""

    name: str
    seen: int
    unseen: int


def explanation(question: RatedQuestion, made: Move) -> str:
    """The best move and why, in one sentence, for someone who answered with the move `made`."""
    best, advice, rules = question.best, question.advice, question.rules
    other = advice.options[1].move if made is best else made
    if question.kind is QuestionKind.CHART:
        return correction(question.cell, other, best, advice, rules)
    code, *values = question.why.split()
    why = SENTENCES[code].format(
        *values,
        total=question.situation.total,
        compared=DOING[best] + comparison(other, advice).removeprefix("it"),
        chart=f"the {rules.decks}-deck chart",
    )
    return f"{best.label}: {why}."


def given_rules(question: RatedQuestion) -> list[GivenRule]:
    """Every rule that bears on the value of a move."""
    is_split = bool(question.waiting)
    usual, given = (_rule_words(rules, is_split) for rules in (STRIP, question.rules))
    return [GivenRule(words, words not in usual) for words in given if words]


def shoe_columns(question: RatedQuestion) -> list[ShoeColumn]:
    """The cards of a short shoe, from the ace to the ten. Any other question has none."""
    counts = zip(POINTS, full_shoe(question.rules.decks), question.unseen, strict=True)
    columns = [ShoeColumn(card_name(points), full - left, left) for points, full, left in counts]
    return columns if question.seen else []


def _rule_words(rules: Rules, is_split: bool) -> list[str]:
    """The rules of play in short. Those that are nearly everywhere the same are empty."""
    tells_hands = is_split or rules.max_hands != STRIP.max_hands
    return [
        decks_in_words(rules.decks),
        "Hits soft 17" if rules.dealer_hits_soft_17 else "Stands on soft 17",
        "" if rules.hole_card else "No hole card",
        _DOUBLES[rules.double_on],
        "Double after split" if rules.double_after_split else "No double after split",
        _SURRENDERS[rules.early_surrender] if rules.surrender else "No surrender",
        f"Split to {rules.max_hands or 'any'} hands" if tells_hands else "",
        "" if rules.split_aces_one_card else "Split aces play on",
        "Resplit aces" if rules.resplit_aces and rules.split_aces_one_card else "",
    ]
