"""The six set hands of the first lesson, and all that the teacher says about them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from tables.engine.inputs import Move
from tables.engine.rules import STRIP

# Surrender is left for the drill.
RULES = replace(STRIP, surrender=False)
BET = 10
OPENING_BALANCE = 100


class TaughtMove(NamedTuple):
    """One decision: what is taught, the right move, and why each other move on offer is wrong."""

    teaching: str
    move: Move
    objections: Mapping[Move, str]


class SetHand(NamedTuple):
    """A hand of the lesson. `cards` are in the order dealt, and `moral` follows its result."""

    topic: str
    cards: str
    moves: tuple[TaughtMove, ...]
    moral: str


_STAND_ON_19 = {Move.HIT: "Only an ace or a 2 would help 19. Any other card busts you. Stand."}
_ONE_CARD_TOO_MANY = "Doubling takes one more card, and this hand is strong as it is. Stand."

HANDS = (
    SetHand(
        "The goal",
        "KS 10D 9H 7C",
        (
            TaughtMove(
                "Get closer to 21 than the dealer, without going over. A card counts its number, "
                "and J, Q and K count 10. Hit to take a card, or stand to keep your 19.",
                Move.STAND,
                _STAND_ON_19,
            ),
        ),
        "The dealer turned up the hidden card and had 17. Your 19 is closer to 21, so your "
        "$10 bet wins $10. A tie would have given it back.",
    ),
    SetHand(
        "Hit or stand",
        "5D QH 3S 6C 5H 9S",
        (
            TaughtMove(
                "Going over 21 is a bust, and loses at once. You have 8, so no card can bust you. "
                "What do you do?",
                Move.HIT,
                {Move.STAND: "Another card can only improve 8. Hit."},
            ),
            TaughtMove(
                "Now a 9 or a ten busts you. The dealer must draw to 17 or more, and with a 2 to 6 "
                "showing often busts. Who should take the risk?",
                Move.STAND,
                {Move.HIT: "If you bust, you lose even when the dealer busts too. Stand."},
            ),
        ),
        "The dealer had to draw on 16, and bust. Against a weak card, 2 to 6, stand on 13 or more.",
    ),
    SetHand(
        "Aces",
        "AC JD 5S 10H 9D 4C",
        (
            TaughtMove(
                "An ace counts 11, or 1 if 11 would bust you. So this is a soft 16, and no card "
                "can bust it.",
                Move.HIT,
                {Move.STAND: "16 wins only if the dealer busts, and a card risks nothing. Hit."},
            ),
            TaughtMove(
                "Your ace now counts 1, for a hard 15. Against a strong card, 7 to ace, the dealer "
                "usually makes 17 or more.",
                Move.HIT,
                {Move.STAND: "The dealer's ten seldom busts, so 15 usually loses. Take the risk."},
            ),
            TaughtMove("That makes 19. From a hard 17 up, stop.", Move.STAND, _STAND_ON_19),
        ),
        "You played it right and lost. That happens often: good play loses less, but no play wins "
        "every hand.",
    ),
    SetHand(
        "Doubling",
        "6H KC 5C 5D 9S 3H",
        (
            TaughtMove(
                "Double doubles your bet, and you get exactly one more card. It pays when you "
                "are ahead. Your 11 can't bust, and the dealer's 5 is weak.",
                Move.DOUBLE,
                {
                    Move.HIT: "One card is likely enough, so take it for twice the bet. Double.",
                    Move.STAND: "No card can bust 11, and any ten makes 21. Double.",
                },
            ),
        ),
        "Twice the bet won twice as much. Double on 10 or 11 when the dealer's card is lower.",
    ),
    SetHand(
        "Splitting",
        "8S 10C 8D 7H QD JS",
        (
            TaughtMove(
                "Two cards of one value can be split into two hands, each with its own bet. "
                "16 is the worst total there is, but 8 is a fair start.",
                Move.SPLIT,
                {
                    Move.HIT: "Most cards bust 16. Two hands that start on 8 do better. Split.",
                    Move.STAND: "16 loses unless the dealer busts. Two 8s do better. Split.",
                    Move.DOUBLE: "That puts more money on a bad total. Split it instead.",
                },
            ),
            TaughtMove(
                "You play the hands one after the other. The first has 18.",
                Move.STAND,
                {Move.HIT: "Most cards bust a hard 18. Stand.", Move.DOUBLE: _ONE_CARD_TOO_MANY},
            ),
            TaughtMove(
                "The second has 18 too.",
                Move.STAND,
                {Move.HIT: "From a hard 17 up, stop. Stand.", Move.DOUBLE: _ONE_CARD_TOO_MANY},
            ),
        ),
        "One losing hand became two winners. Split aces and 8s, and keep two tens together.",
    ),
    SetHand(
        "Insurance",
        "AS 8C JH AD",
        (
            TaughtMove(
                "An ace and a ten-card are a blackjack, which pays 3 to 2. The dealer's ace brings "
                "an offer of insurance: a side bet, at 2 to 1, that the hidden card is a ten.",
                Move.DECLINE,
                {Move.INSURE: "Only 4 cards in 13 are tens, too few for 2 to 1. Always say no."},
            ),
        ),
        "Insurance loses over time, since fewer than a third of the cards are tens. That is all "
        "you need. At a table, the coach reviews each hand for you.",
    ),
)
