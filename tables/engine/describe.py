"""Rule data put into words, for the rules page, the felt and the lobby."""

from typing import NamedTuple

from tables.engine.cards import MAX_DECKS
from tables.engine.declaring import Group
from tables.engine.outcomes import Outcome
from tables.engine.rules import VARIATIONS, DoubleOn, EarlySurrender, Payout, Rules, ShufflePoint
from tables.engine.side_bets import SIDE_BETS
from tables.engine.view import HandView, RoundView

_SHORT_DOUBLES = {
    DoubleOn.NINE_TO_ELEVEN: "Double on 9 to 11",
    DoubleOn.ANY_TWO: "Double on any two",
    DoubleOn.TEN_TO_ELEVEN: "Double on 10 or 11",
}


class RuleLine(NamedTuple):
    """One rule: what it is about, and what it says."""

    topic: str
    text: str


def decks_in_words(decks: int) -> str:
    """1 deck, or 6 decks."""
    return f"{decks} deck" if decks == 1 else f"{decks} decks"


def describe(rules: Rules) -> list[RuleLine]:
    """Every rule that can vary, in the same order for any rule set."""
    boxes = f"Up to {rules.max_boxes}" if rules.max_boxes > 1 else "1"
    side_bets = ", ".join(side_bet.name for side_bet in SIDE_BETS.values())
    lines = {
        "currency": RuleLine(
            "Bankroll at the start", rules.currency.amount(rules.currency.opening)
        ),
        "limits": RuleLine("Bet", rules.limits),
        "max_boxes": RuleLine("Boxes for each player", boxes),
        "side_bets": RuleLine("Side bets", side_bets if rules.side_bets else "No"),
    }
    for variation in rules.in_force():
        if variation.group is not Group.BETS:
            name = variation.needs.partition("=")[0] or variation.name
            lines[name] = RuleLine(VARIATIONS[name].label, variation.wording(rules))
    if rules.choose_decks:
        choice = f"{rules.decks}; the player may choose 1 to {MAX_DECKS}"
        lines["decks"] = lines["decks"]._replace(text=choice)
    return list(lines.values())


def highlights(rules: Rules) -> list[str]:
    """The few rules that a player wants to know before sitting down."""
    early = rules.early_surrender is not EarlySurrender.NO
    notable = {
        decks_in_words(rules.decks): True,
        f"Blackjack pays {rules.blackjack_pays}": rules.blackjack_pays is not Payout.THREE_TO_TWO,
        "Dealer hits soft 17": rules.dealer_hits_soft_17,
        "No hole card": not rules.hole_card,
        _SHORT_DOUBLES[rules.double_on]: True,
        f"Split to {rules.max_hands} hands" if rules.max_hands else "Unlimited splits": True,
        "Resplit aces": rules.resplit_aces and rules.split_aces_one_card,
        "Insurance": rules.insurance,
        "Early surrender" if early else "Surrender": rules.surrender,
        "Shuffled every round": rules.shuffle_point is ShufflePoint.EVERY_ROUND,
    }
    return [words for words, applies in notable.items() if applies]


def play_rules(rules: Rules) -> list[str]:
    """Every rule that bears on how a hand is best played, as a printed chart should name them."""
    not_ace = rules.surrender and rules.early_surrender is EarlySurrender.NOT_ACE
    more = {
        f"Blackjack pays {rules.blackjack_pays}": True,
        "Dealer stands on soft 17": not rules.dealer_hits_soft_17,
        "Double after a split" if rules.double_after_split else "No double after a split": True,
        "Split aces get one card" if rules.split_aces_one_card else "Split aces play on": True,
        "No surrender": not rules.surrender,
        "No surrender against an ace": not_ace,
    }
    return list(dict.fromkeys([*highlights(rules), *(words for words in more if more[words])]))


def shuffle_in_words(rules: Rules) -> str:
    """When the shoe is shuffled, such as "Shuffled once 80% is dealt"."""
    if rules.shuffle_point is ShufflePoint.CUT_CARD:
        return f"Shuffled once {rules.penetration}% is dealt"
    return f"Shuffled {VARIATIONS['shuffle_point'].wording(rules).lower()}"


def in_words(rules: Rules) -> str:
    """The rules of play and the shuffle, to show how typed rules were read."""
    said = (words for words in play_rules(rules) if not words.startswith("Shuffled"))
    return f"{', '.join(said).lower()}. {shuffle_in_words(rules)}."


def summary(rules: Rules) -> str:
    """One short line that tells a rule set from the others."""
    notable = {
        decks_in_words(rules.decks): True,
        f"blackjack pays {rules.blackjack_pays}": rules.blackjack_pays is not Payout.THREE_TO_TWO,
        "dealer hits soft 17": rules.dealer_hits_soft_17,
        "no hole card": not rules.hole_card,
        _SHORT_DOUBLES[rules.double_on].lower(): True,
        "aces resplit": rules.resplit_aces and rules.split_aces_one_card,
        "surrender" if rules.surrender else "no surrender": True,
    }
    return ", ".join(words for words, applies in notable.items() if applies)


def lettering(rules: Rules) -> list[str]:
    """The lines printed on the felt."""
    soft_17 = "Dealer hits soft 17" if rules.dealer_hits_soft_17 else "Dealer stands on all 17s"
    lines = {
        f"Blackjack pays {rules.blackjack_pays}": True,
        soft_17: True,
        "No hole card": not rules.hole_card,
        "Early surrender": rules.early_surrender is not EarlySurrender.NO,
        "Insurance pays 2 to 1": rules.insurance,
    }
    return [words for words, applies in lines.items() if applies]


def why_ended(view: RoundView, hand: HandView) -> str:
    """Why a hand of a settled round won, pushed or lost, such as "Dealer busts with 24"."""
    mine, dealers = hand.total.points, view.dealer.total.points
    causes = {
        f"Bust with {mine}": hand.is_bust,
        "Surrendered for half the bet": hand.outcome is Outcome.SURRENDER,
        "Both have blackjack": hand.is_blackjack and view.dealer.is_blackjack,
        "Dealer has blackjack": view.dealer.is_blackjack,
        "Blackjack": hand.is_blackjack,
        "The shoe ran out": view.ran_out,
        f"Dealer busts with {dealers}": view.dealer.is_bust,
        f"{mine} beats the dealer's {dealers}": mine > dealers,
        f"Dealer's {dealers} beats {mine}": mine < dealers,
    }
    return next((words for words, applies in causes.items() if applies), f"Both have {mine}")
