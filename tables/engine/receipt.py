"""A retired shoe's receipt, and the check that anyone can make of it."""

import re
from dataclasses import dataclass, fields
from typing import Any

from tables.engine import shuffle
from tables.engine.cards import DECK, MAX_DECKS, Card, read_cards, write_cards
from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import quoted
from tables.engine.rules import MAX_SEATS

LISTED_CARDS = 5
_HEX_DIGITS = re.compile(r"[0-9a-fA-F]{64}")
_CARD_CODES = frozenset(map(str, DECK))


@dataclass(frozen=True, slots=True)
class Receipt:
    """What a shoe was made from, and the cards dealt from it. Both digests are in hex."""

    version: int
    decks: int
    commitment: str
    server_seed: str
    player_seeds: tuple[str, ...]
    dealt: tuple[Card, ...]

    def to_json(self) -> dict[str, Any]:
        """The form that is downloaded."""
        return {
            "version": self.version,
            "decks": self.decks,
            "commitment": self.commitment,
            "server_seed": self.server_seed,
            "player_seeds": list(self.player_seeds),
            "dealt": write_cards(self.dealt),
        }

    @staticmethod
    def from_json(data: object) -> "Receipt":
        """Read any decoded JSON as a receipt, or refuse it and name the cause."""
        if not isinstance(data, dict):
            raise RefusalError("A receipt must be a JSON object.", Cause.BAD_RECEIPT)
        if missing := [field.name for field in fields(Receipt) if field.name not in data]:
            raise RefusalError(f"The receipt has no {', '.join(missing)}.", Cause.BAD_RECEIPT)
        version, decks = data["version"], data["decks"]
        # JSON makes no difference between 1 and 1.0, but true is not a number there.
        if isinstance(version, bool) or version != shuffle.VERSION:
            raise _malformed("version", f"the number {shuffle.VERSION}")
        if isinstance(decks, bool) or decks not in range(1, MAX_DECKS + 1):
            raise _malformed("decks", f"a whole number from 1 to {MAX_DECKS}")
        return Receipt(
            version=shuffle.VERSION,
            decks=int(decks),
            commitment=_read_hex("commitment", data["commitment"]),
            server_seed=_read_hex("server_seed", data["server_seed"]),
            player_seeds=_read_player_seeds(data["player_seeds"]),
            dealt=_read_dealt(data["dealt"]),
        )

    def differences(self) -> list[str]:
        """A sentence for each thing that does not hold. An honest receipt has none."""
        seed = bytes.fromhex(self.server_seed)
        found = []
        if (digest := shuffle.commitment(seed)) != self.commitment:
            found.append(
                f"The server seed does not match the commitment: its SHA-256 is {digest}, "
                f"not {self.commitment}."
            )
        if len(self.player_seeds) > MAX_SEATS:
            found.append(
                f"There are {len(self.player_seeds)} player seeds, "
                f"but a table has only {MAX_SEATS} seats."
            )
        shoe = shuffle.fair_shuffle(seed, self.player_seeds, self.decks)
        if len(self.dealt) > len(shoe):
            found.append(f"{len(self.dealt)} cards were dealt, but the shoe holds {len(shoe)}.")
        wrong = [
            f"Card {place} was dealt as {dealt}, but the seeds give {due}."
            for place, (dealt, due) in enumerate(zip(self.dealt, shoe, strict=False), start=1)
            if dealt != due
        ]
        found += wrong[:LISTED_CARDS]
        if len(wrong) > LISTED_CARDS:
            found.append(f"In all, {len(wrong)} of the {len(self.dealt)} cards dealt differ.")
        return found


def _malformed(field: str, expected: str) -> RefusalError:
    """The refusal of a field that is not what it must be."""
    return RefusalError(f"The receipt's {field} must be {expected}.", Cause.BAD_RECEIPT)


def _read_hex(field: str, value: object) -> str:
    """A seed or a commitment, in lower case."""
    if not isinstance(value, str) or not _HEX_DIGITS.fullmatch(value):
        raise _malformed(field, "64 hexadecimal digits")
    return value.lower()


def _read_player_seeds(value: object) -> tuple[str, ...]:
    """The players' seeds. One with a comma in it could pass for two."""
    if not isinstance(value, list) or not all(
        isinstance(seed, str) and shuffle.PLAYER_SEED.fullmatch(seed) for seed in value
    ):
        raise _malformed("player_seeds", "a list of seeds, each 1 to 64 of A-Z a-z 0-9 _ -")
    return tuple(value)


def _read_dealt(value: object) -> tuple[Card, ...]:
    """The cards dealt."""
    expected = "cards separated by spaces, such as AS 10H"
    if not isinstance(value, str):
        raise _malformed("dealt", expected)
    if wrong := next((code for code in value.split() if code not in _CARD_CODES), None):
        raise _malformed("dealt", f"{expected}, and {quoted(wrong)} is not a card")
    return read_cards(value)
