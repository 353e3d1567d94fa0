"""An ended tournament's receipt, and the check that anyone can make of it without Django."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tables.coach.cells import Cell
from tables.engine.cards import Card, read_cards, write_cards
from tables.engine.errors import Cause, RefusalError
from tables.engine.receipt import Receipt
from tables.tournaments.dealing import deal_of, kept_shoes, player_seed
from tables.tournaments.limits import MOST_HANDS
from tables.tournaments.topics import ShoeSearch, read_topic, write_topic

KIND = "tournament"


class HandReceipt(NamedTuple):
    """A shoe's receipt for the cards from its front, and the dealer's draws from its back."""

    front: Receipt
    dealer_draws: tuple[Card, ...]

    def to_json(self) -> dict[str, Any]:
        """The form that is downloaded, which by itself is also a shoe's receipt."""
        return {**self.front.to_json(), "dealer_draws": write_cards(self.dealer_draws)}

    @staticmethod
    def from_json(data: Any) -> "HandReceipt":
        """Read decoded JSON as a hand's receipt, or refuse it and name the cause."""
        front = Receipt.from_json(data)
        try:
            return HandReceipt(front, read_cards(data["dealer_draws"]))
        except (AttributeError, KeyError, ValueError):
            raise RefusalError(
                "The receipt's dealer_draws must be cards separated by spaces, such as AS 10H.",
                Cause.BAD_RECEIPT,
            ) from None


@dataclass(frozen=True, slots=True)
class TournamentReceipt:
    """The receipts of a tournament's hands, in order, and the squares of any topic."""

    is_self_paced: bool
    hands: tuple[HandReceipt, ...]
    topic: tuple[Cell, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """The form that is downloaded."""
        hands = [hand.to_json() for hand in self.hands]
        topic = {"topic": write_topic(self.topic)} if self.topic else {}
        return {"kind": KIND, "self_paced": self.is_self_paced, **topic, "hands": hands}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "TournamentReceipt":
        """Read a decoded JSON object as a tournament's receipt, or refuse it and name the cause."""
        is_self_paced, listed = data.get("self_paced"), data.get("hands")
        if not isinstance(is_self_paced, bool):
            raise RefusalError("The receipt's self_paced must be true or false.", Cause.BAD_RECEIPT)
        if not isinstance(listed, list) or not 1 <= len(listed) <= MOST_HANDS:
            raise RefusalError(
                f"The receipt's hands must be a list of 1 to {MOST_HANDS} receipts.",
                Cause.BAD_RECEIPT,
            )
        hands = []
        for number, hand in enumerate(listed, start=1):
            try:
                hands.append(HandReceipt.from_json(hand))
            except RefusalError as refusal:
                raise RefusalError(f"Hand {number}: {refusal}", Cause.BAD_RECEIPT) from None
        try:
            topic = read_topic(data.get("topic", ""))
        except (AttributeError, ValueError):
            raise RefusalError(
                "The receipt's topic must be different squares that a hand can begin on, "
                "separated by spaces, such as hard-16-10 pair-8-1.",
                Cause.BAD_RECEIPT,
            ) from None
        receipt = TournamentReceipt(is_self_paced, tuple(hands), topic)
        if topic:
            receipt._search().check_size()
        return receipt

    def differences(self) -> list[str]:
        """A sentence for each thing that does not hold. An honest receipt has none."""
        first, shoes = self.hands[0].front, self._shoes()
        return [
            f"Hand {number}: {difference}"
            for number, (hand, shoe) in enumerate(zip(self.hands, shoes, strict=True), start=1)
            for difference in _hand_differences(hand, first, shoe)
        ]

    def confirmation(self) -> str:
        """What to say of a receipt that holds."""
        cards = sum(len(hand.front.dealt) + len(hand.dealer_draws) for hand in self.hands)
        hands = "1 hand" if len(self.hands) == 1 else f"{len(self.hands)} hands"
        topic = write_topic(self.topic)
        return (
            f"The receipt holds. The server seed matches {self.hands[0].front.commitment}.\n"
            f"Every card dealt ({cards} in {hands}) is the one that the seed gives."
        ) + (f"\nThe hands are those that it gives for the topic {topic}." if topic else "")

    def _shoes(self) -> Sequence[int]:
        """The number of the shoe that the seed gives each hand."""
        search = self._search()
        if self.topic:
            return search.shoes()
        if self.is_self_paced:
            return kept_shoes(search.seed, search.decks, search.hands)
        return range(1, search.hands + 1)

    def _search(self) -> ShoeSearch:
        """What decides the shoes, as the first hand has it."""
        first = self.hands[0].front
        seed = bytes.fromhex(first.server_seed)
        return ShoeSearch(seed, first.decks, len(self.hands), self.topic)


def _hand_differences(hand: HandReceipt, first: Receipt, shoe_number: int) -> list[str]:
    """What is wrong with one hand, which must come from the first hand's seed and this shoe."""
    front, due = hand.front, player_seed(shoe_number)
    if (front.server_seed, front.decks) != (first.server_seed, first.decks):
        return ["Its server seed or its decks are not those of hand 1."]
    if front.player_seeds != (due,):
        return [f"Its one player seed must be {due}."]
    shoe = deal_of(bytes.fromhex(front.server_seed), front.decks, shoe_number).shoe
    back = shoe[::-1][: len(hand.dealer_draws)]
    found = front.differences()
    if hand.dealer_draws != back:
        drawn = write_cards(hand.dealer_draws)
        found.append(f"The dealer drew {drawn}, but the seed gives {write_cards(back)}.")
    return found
