"""What a rated question shows beside its cards, and the sentence that explains its answer."""

from typing import NamedTuple

from tables.coach.counts import POINTS, card_name, full_shoe
from tables.coach.explanations import DOING, comparison, correction, short_reason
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
    "soft_17_low": "the dealer hits soft 17 here, and busts too often for the usual {0}",
    "hole_card": "with no hole card, a dealer's blackjack would take both stakes if you {0}",
    "double_after_split": "with no double after a split, there is too little to gain if you {0}",
    "double_on": "these rules allow no double on this hand, and {compared}",
    "early_surrender": "it comes before the dealer's check, so it saves half against a blackjack",
    "decks": "with so few decks, the cards on the table tip the odds against the usual {0}",
    "same_rules": "these rules don't change this play, as {compared}",
    "index": "the Hi-Lo index is to {0} at {1} or above, and the count is {2}",
    "no_index": "the Hi-Lo index is to {0} only at {1} or above, and the count is {2}",
    "bust": "the chart says {0}, but {1}% of the cards left bust you, not the usual {2}%",
    "strong": "the chart says {0}, but {1}% of the cards left make 19–21, not the usual {2}%",
    "dealer": "the chart says {0}, but the dealer now busts {1}% of the time, not the usual {2}%",
    "tens": "{0} of the {1} unseen cards are tens, and insurance pays when over a third are",
    "few_tens": "{0} of the {1} unseen cards are tens, and insurance needs over a third",
    "same_cards": "these cards don't overturn the chart, as {compared}",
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
    best, situation, advice = question.best, question.situation, question.advice
    if question.kind is QuestionKind.CHART:
        if made is not best:
            return correction(question.cell, made, best, advice, question.rules)
        reason = short_reason(best, situation)
        return f"{best.label}: {reason[0].lower()}{reason[1:]}"
    code, *values = question.why.split()
    other = advice.options[1].move if made is best else made
    compared = DOING[best] + comparison(other, advice).removeprefix("it")
    why = SENTENCES[code].format(*values, total=situation.total, compared=compared)
    return f"{best.label}: {why}."


def given_rules(rules: Rules) -> list[GivenRule]:
    """Every rule that bears on the value of a move."""
    usual = _rule_words(STRIP)
    return [GivenRule(words, words not in usual) for words in _rule_words(rules) if words]


def shoe_columns(question: RatedQuestion) -> list[ShoeColumn]:
    """The cards of a short shoe, from the ace to the ten. Any other question has none."""
    counts = zip(POINTS, full_shoe(question.rules.decks), question.unseen, strict=True)
    columns = [ShoeColumn(card_name(points), full - left, left) for points, full, left in counts]
    return columns if question.seen else []


def _rule_words(rules: Rules) -> list[str]:
    """The rules of play in short. Those that are nearly everywhere the same are empty."""
    is_early = rules.early_surrender is not EarlySurrender.NO
    surrender = "Early surrender" if is_early else "Late surrender"
    return [
        decks_in_words(rules.decks),
        "Hits soft 17" if rules.dealer_hits_soft_17 else "Stands on soft 17",
        "" if rules.hole_card else "No hole card",
        _DOUBLES[rules.double_on],
        "Double after split" if rules.double_after_split else "No double after split",
        surrender if rules.surrender else "No surrender",
        "" if rules.max_hands == STRIP.max_hands else f"Split to {rules.max_hands or 'any'} hands",
        "" if rules.split_aces_one_card else "Split aces play on",
        "Resplit aces" if rules.resplit_aces and rules.split_aces_one_card else "",
    ]
