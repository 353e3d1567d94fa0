"""Rule data put into words, for the rules page, the felt and the lobby."""

from typing import NamedTuple

from tables.engine.rules import LOW_CARDS, MAX_DECKS, DoubleOn, Rules, RunOut, ShufflePoint

SHUFFLE_POINTS = {
    ShufflePoint.LOW_CARDS: f"After a round that leaves {LOW_CARDS} cards or fewer",
    ShufflePoint.WHEN_EMPTY: "Only when a card is needed and none is left",
    ShufflePoint.QUARTER: "After a round that leaves a quarter or less",
}
RUN_OUTS = {
    RunOut.HANDS_WIN: "Every undecided hand wins its stake",
    RunOut.RESHUFFLE: "A new shoe comes, and play goes on",
}
DOUBLES = {DoubleOn.NINE_TO_ELEVEN: "A total of 9, 10 or 11", DoubleOn.ANY_TWO: "Any two cards"}


class RuleLine(NamedTuple):
    """One rule: what it is about, and what it says."""

    topic: str
    text: str


def decks_in_words(decks: int) -> str:
    """1 deck, or 6 decks."""
    return f"{decks} deck" if decks == 1 else f"{decks} decks"


def describe(rules: Rules) -> list[RuleLine]:
    """Every rule that can vary, in the same order for any rule set."""
    choice = f"; the player may choose 1 to {MAX_DECKS}" if rules.choose_decks else ""
    aces = "One card each, no resplit" if rules.split_aces_one_card else "Play as any hand"
    at_21 = "Stands by itself" if rules.stands_on_21 else "The player still decides"
    return [
        RuleLine("Bankroll at the start", rules.currency.amount(rules.currency.opening)),
        RuleLine("Bet", rules.limits),
        RuleLine("Decks", f"{rules.decks}{choice}"),
        RuleLine("Automatic shuffle", SHUFFLE_POINTS[rules.shuffle_point]),
        RuleLine("When the shoe runs out", RUN_OUTS[rules.run_out]),
        RuleLine("Blackjack pays", rules.blackjack_pays),
        RuleLine("Dealer on soft 17", "Hits" if rules.dealer_hits_soft_17 else "Stands"),
        RuleLine("Double on", DOUBLES[rules.double_on]),
        RuleLine("Double after a split", _yes(rules.double_after_split)),
        RuleLine(
            "Doubled card", "Face down until the end" if rules.double_face_down else "Face up"
        ),
        RuleLine("Hands after splits", str(rules.max_hands or "No limit")),
        RuleLine("Split aces", aces),
        RuleLine("Insurance", _yes(rules.insurance)),
        RuleLine("Surrender", _yes(rules.surrender)),
        RuleLine("A hand at 21", at_21),
    ]


def highlights(rules: Rules) -> list[str]:
    """The few rules that a player wants to know before sitting down."""
    any_two = rules.double_on is DoubleOn.ANY_TWO
    return [
        decks_in_words(rules.decks),
        "Double on any two" if any_two else "Double on 9 to 11",
        f"Split to {rules.max_hands} hands" if rules.max_hands else "Unlimited splits",
        *(["Insurance"] if rules.insurance else []),
        *(["Surrender"] if rules.surrender else []),
    ]


def _yes(allowed: bool) -> str:
    """Yes or No."""
    return "Yes" if allowed else "No"
